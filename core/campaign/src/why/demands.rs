//! What a mission's first actions and its load ask of the pilot.

use skywright_analysis::Venue;
use skywright_analysis::story::Beat;
use skywright_schema::Statement;
use skywright_schema::tables::{ActionKey, MissionKey};
use skywright_script::{Action, Deed, ShipGift};
use skywright_syntax::Node;
use skywright_universe::Filter;

use super::{Clause, Inquiry, Verdict};
use crate::Pilot;

/// The game offers no mission unless it could do each of its first actions, and has room for it.
pub(crate) fn demands(pilot: &Pilot, beat: Beat<'_>) -> Vec<Clause> {
    use MissionKey::{Cargo, OnAccept, OnDecline, OnDefer, OnOffer, Passengers};
    let Some(inquiry) = Inquiry::new(pilot, beat) else {
        return Vec::new();
    };
    let (mission, mut clauses) = (&inquiry.mission, Vec::new());
    for trigger in mission.all(&[OnOffer, OnAccept, OnDecline, OnDefer]) {
        let deeds = Action::parse_trigger(trigger.node).deeds;
        let takings = deeds
            .iter()
            .filter_map(|(line, deed)| inquiry.taking(*line, deed));
        let parts: Vec<_> = trigger
            .children()
            .filter_map(|it| inquiry.restriction(&it))
            .chain(takings)
            .collect();
        if !parts.is_empty() {
            let verdict = Verdict::of_all(&parts);
            clauses.push(Clause {
                parts,
                ..inquiry.clause(trigger.node, verdict)
            });
        }
    }
    let load = pilot.cargo.mission_load();
    // A job is listed whether or not it fits.
    let rooms = [
        (Cargo, 1, "cargo space"),
        (Passengers, 0, "passenger space"),
    ];
    for ((key, argument, room), taken) in rooms.into_iter().zip([load.tons, load.people]) {
        let load = mission.last(key).filter(|_| mission.venue() != Venue::Job);
        clauses.extend(load.and_then(|it| {
            let clause = inquiry.at_least(
                it.node,
                room.to_owned(),
                taken.saturating_add(it.number(argument)? as i64),
            );
            Some(if taken > 0 {
                clause.noting(format!("other missions take {taken}"))
            } else {
                clause
            })
        }));
    }
    clauses
}

impl Inquiry<'_> {
    fn restriction(&self, line: &Statement<'_>) -> Option<Clause> {
        let here = &self.pilot.here;
        let places = || self.pilot.matches(&Filter::parse(line.node), None);
        Some(
            match (line.key()?, line.number(1).map_or(1, |it| it as i64)) {
                (ActionKey::Require, 0) => {
                    let counts = ["all installed", "all cargo"]
                        .map(|it| format!("outfit ({it}): {}", line.text(0).unwrap_or_default()));
                    let values = counts
                        .map(|it| (it.clone(), self.pilot.value(&it)))
                        .to_vec();
                    let has_none = values.iter().all(|it| it.1 == Some(0));
                    Clause {
                        values,
                        ..self.clause(line.node, has_none)
                    }
                }
                (ActionKey::Require, count) => self.aboard(line.node, line.text(0)?, count),
                (ActionKey::System, _) => {
                    self.clause(line.node, places().systems().any(|it| it == &*here.system))
                }
                (ActionKey::Planet, _) => self.clause(
                    line.node,
                    places()
                        .planets()
                        .any(|it| Some(it) == here.planet.as_deref()),
                ),
                _ => return None,
            },
        )
    }

    fn taking(&self, line: Node<'_>, deed: &Deed) -> Option<Clause> {
        Some(match *deed {
            Deed::Outfit(ref outfit, count @ ..0) => {
                self.aboard(line, outfit, count.saturating_neg())
            }
            Deed::Ship(ShipGift {
                ref model,
                count: count @ ..0,
                ..
            }) => self.at_least(
                line,
                format!("ship model (all): {model}"),
                count.saturating_neg(),
            ),
            Deed::Payment {
                base: base @ ..0, ..
            } => self.at_least(line, "credits".to_owned(), base.saturating_neg()),
            _ => return None,
        })
    }

    /// What is installed in the flagship counts, and what is in any hold here.
    fn aboard(&self, line: Node<'_>, outfit: &str, count: i64) -> Clause {
        let held = ["flagship installed", "cargo"].map(|it| {
            self.pilot
                .value(&format!("outfit ({it}): {outfit}"))
                .unwrap_or(0)
        });
        let held = held[0].saturating_add(held[1]);
        self.clause(line, held >= count)
            .noting(format!("the pilot has {held}"))
    }

    fn at_least(&self, line: Node<'_>, condition: String, least: i64) -> Clause {
        let value = self.pilot.value(&condition);
        let verdict = value.map_or(Verdict::Unknown, |it| (it >= least).into());
        Clause {
            values: vec![(condition, value)],
            ..self.clause(line, verdict)
        }
    }
}
