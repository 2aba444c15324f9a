//! Deadlines that no pilot can meet.

use skywright_schema::attribute;
use skywright_schema::tables::MissionKey;
use skywright_universe::{Atlas, Route};

use super::{Context, Subject};
use crate::findings::Findings;
use crate::{Code, Leg, LegKind, Mission};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for mission in subject.live_missions(|it| it.has_deadline, findings) {
        check_mission(context, &mission, findings);
    }
}

fn check_mission(
    context: &Context<'_>,
    mission: &Mission<'_>,
    findings: &mut Findings,
) -> Option<()> {
    /// With this many, no route is worth measuring.
    const AMPLE_DAYS: i64 = 100;
    /// Each takes a search of the map, and real missions have far fewer.
    const MOST_LEGS: usize = 32;
    let [days, per_jump] = mission.deadline().filter(|it| it[0] < AMPLE_DAYS)?;
    let line = mission.last(MissionKey::Deadline)?.node.span();
    let mut legs = mission.legs();
    // Where the pilot is not told of it, or nothing comes of meeting it, a deadline is a timer.
    let is_timer = mission.has(&[MissionKey::Invisible])
        || (mission.has(&[MissionKey::OnFail]) && !mission.has(&[MissionKey::OnComplete]));
    if legs.is_empty() || is_timer || mission.has(&[MissionKey::CompleteAt]) {
        return None;
    }
    let destination = legs.pop_if(|it| it.kind == LegKind::Destination);
    let source = mission.source().filter(|_| !mission.venue().is_a_ship());
    let allowed = match (per_jump, &source, &destination) {
        (0, ..) => days,
        (
            _,
            Some(Leg {
                name: Some(from), ..
            }),
            Some(Leg { name: Some(to), .. }),
        ) if legs.is_empty() => {
            let counted = |atlas: &Atlas| {
                let (from, to) = (atlas.homes(from).next()?, atlas.homes(to).next()?);
                atlas.jumps_between(from, to, mission.route())
            };
            // With no route by its own settings, the game counts -1.
            let jumps = counted(context.atlas()).or_else(|| counted(context.foreseen()));
            days + per_jump * i64::from(jumps.unwrap_or(-1))
        }
        _ => return None,
    };
    legs.truncate(MOST_LEGS);
    let trip = Trip {
        atlas: context.foreseen(),
        source: source.as_ref(),
        destination: destination.as_ref(),
        stops: &legs,
        in_space: mission.venue().is_in_space(),
    };
    let mut route = Route::THROUGH_WORMHOLES;
    route.has_jump_drive = mission.route().has_jump_drive || mentions_jump_drive(mission);
    let jumps = trip.fewest_jumps(route).or_else(|| {
        route.has_jump_drive = true;
        trip.fewest_jumps(route)
    })?;
    // Taking off costs a day too.
    let needed = i64::from(jumps) + i64::from(!trip.in_space);
    if jumps > 0 && allowed < needed {
        findings.report(Code::ShortDeadline, line, || {
            let drive = if route.has_jump_drive {
                "with a jump drive"
            } else {
                "by hyperdrive"
            };
            format!("the shortest route {drive} takes {needed} days, and this allows {allowed}")
        });
    }
    Some(())
}

/// A mission that requires one, tests for one or speaks of one is meant to be flown with it.
fn mentions_jump_drive(mission: &Mission<'_>) -> bool {
    let mut lines = mission.node.descendants();
    lines.any(|it| {
        it.text()
            .to_ascii_lowercase()
            .contains(attribute::JUMP_DRIVE)
    })
}

struct Trip<'a> {
    atlas: &'a Atlas,
    source: Option<&'a Leg<'a>>,
    destination: Option<&'a Leg<'a>>,
    stops: &'a [Leg<'a>],
    in_space: bool,
}

impl Trip<'_> {
    /// The least that it can take with the luckiest picks, by its farthest stop.
    fn fewest_jumps(&self, route: Route) -> Option<i32> {
        let asked = self
            .stops
            .iter()
            .chain(self.destination)
            .map(|it| it.filter().least_distance())
            .max();
        let Some(source) = self.source else {
            return asked;
        };
        let (starts, ends) = (
            self.systems(source),
            self.systems(self.destination.unwrap_or(source)),
        );
        let between = |from: &[&str], to: &[&str]| self.atlas.fewest_jumps_between(from, to, route);
        let mut fewest = between(&starts, &ends)?.max(asked?);
        for stop in self.stops.iter().map(|it| self.systems(it)) {
            fewest = fewest.max(between(&starts, &stop)? + between(&stop, &ends)?);
        }
        Some(fewest)
    }

    fn systems(&self, leg: &Leg<'_>) -> Vec<&str> {
        let places = leg.filter().matches(self.atlas);
        match leg.kind {
            LegKind::Waypoint => places.systems().collect(),
            LegKind::Source if self.in_space => places.systems().collect(),
            _ => places
                .planets()
                .flat_map(|it| self.atlas.homes(it))
                .collect(),
        }
    }
}
