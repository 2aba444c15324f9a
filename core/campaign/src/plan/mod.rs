//! The chain of missions and events that makes a mission offer.
//!
//! An [`Estimate`] finds, for each milestone that could matter, the fewest missions and events that
//! lead to it, as if none ever closed a door. A [`Walk`] follows those figures, but plays each step
//! on a copy of the pilot, through the script machine. Where one step shuts out a later one, the walk
//! is made again in another order, or without that step.
//!
//! So every chain has been played. It is the shortest that this search finds, which need not be the
//! shortest there is: that problem is NP-hard.

mod estimate;
mod need;
mod site;
mod speech;
mod walk;
mod wishes;
mod world;

use std::fmt;
use std::sync::Arc;

use skywright_analysis::story::{Beat, BeatId, Moment};
use skywright_analysis::{Mission, Venue};
use skywright_schema::Kind;

use self::estimate::Estimate;
use self::need::Needs;
use self::site::Site;
pub(crate) use self::site::{founding_events, well_liked};
use self::walk::{Lessons, Walk};
use self::world::{Played, World};
use crate::{Pilot, Spot};

/// A beat, and something that can befall it.
type Milestone = (BeatId, Moment);

/// What a pilot can do to be offered a mission.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Chain {
    /// What to do, in order. The last step is to go where it is offered.
    pub steps: Vec<Step>,
    /// If there are no steps, why not: each line follows from the next.
    pub obstacles: Vec<String>,
}

/// One thing to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Whether it is about a mission or an event.
    pub kind: Kind,
    /// The name of that.
    pub name: Arc<str>,
    /// What to do, in words.
    pub text: String,
    /// How many times over.
    pub times: usize,
    /// Lines that must hold by then, and that only play can make hold.
    pub assumes: Vec<String>,
    /// Where the mission or event is written.
    pub spot: Spot,
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.times {
            1 => formatter.write_str(&self.text),
            times => write!(formatter, "{}, {times} times", self.text),
        }
    }
}

impl Chain {
    pub(crate) fn find(pilot: &Pilot, target: Beat<'_>) -> Self {
        let found = target
            .mission()
            .ok_or_else(Vec::new)
            .and_then(|it| search(pilot, target, &it));
        match found {
            Ok(steps) => Self {
                steps,
                ..Self::default()
            },
            Err(obstacles) => Self {
                obstacles: abridged(obstacles),
                ..Self::default()
            },
        }
    }
}

/// A pilot who has played all that leads to a mission's offer or an event, and the steps of that.
pub(crate) fn play_up_to(pilot: &Pilot, target: Beat<'_>) -> Option<(Pilot, Vec<Step>)> {
    let (needs, mission) = (Needs::new(pilot), target.mission());
    let moment = mission.as_ref().map_or(Moment::Happen, |_| Moment::Offer);
    let goal = (target.id(), moment);
    let world = reach(&needs, pilot, goal, &[]).ok()?;
    let later = mission
        .filter(|it| Site::find(&world.pilot, it).is_none())
        .and_then(|it| site::founding_events(&world.pilot, &it))
        .and_then(|events| reach(&needs, pilot, goal, &events).ok());
    let world = later.unwrap_or(world);
    let mut steps = tell(&needs, &world.played);
    steps.pop();
    Some((world.pilot, steps))
}

/// Keeps the two ends of a long trail.
fn abridged(mut lines: Vec<String>) -> Vec<String> {
    const KEPT: usize = 10;
    let left_out = lines.len().saturating_sub(2 * KEPT);
    if left_out > 1 {
        lines.splice(
            KEPT..KEPT + left_out,
            [format!("and so on, through {left_out} more")],
        );
    }
    lines
}

fn search(
    pilot: &Pilot,
    target: Beat<'_>,
    mission: &Mission<'_>,
) -> Result<Vec<Step>, Vec<String>> {
    let needs = Needs::new(pilot);
    let goal = (target.id(), Moment::Offer);
    let mut world = reach(&needs, pilot, goal, &[])?;
    let mut site = Site::find(&world.pilot, mission);
    if site.is_none()
        && let Some(events) = site::founding_events(&world.pilot, mission)
    {
        let names: Vec<_> = events
            .iter()
            .map(|&it| format!("\"{}\"", needs.story.beat(it).name()))
            .collect();
        let why = format!(
            "it has no source or no route until after {}",
            names.join(" and ")
        );
        world = reach(&needs, pilot, goal, &events).map_err(|rest| [vec![why], rest].concat())?;
        site = Site::find(&world.pilot, mission);
    }
    let site = site.ok_or_else(|| {
        vec!["no place can both offer it and find its stops and destination".to_owned()]
    })?;
    let mut steps = tell(&needs, &world.played);
    if let Some(last) = steps.last_mut() {
        last.text = visit(mission.venue(), site.source.name());
        last.assumes.extend(
            site.needs_standing
                .then(|| "the reputation to land where it leads".to_owned()),
        );
    }
    Ok(steps)
}

/// Plays up to the goal, by way of some events.
fn reach<'a>(
    needs: &Needs<'a>,
    pilot: &Pilot,
    goal: Milestone,
    events: &[BeatId],
) -> Result<World, Vec<String>> {
    const MOST_WALKS: usize = 16;
    let start = World::new(pilot.clone());
    let goals: Vec<_> = events
        .iter()
        .map(|&it| (it, Moment::Happen))
        .chain([goal])
        .collect();
    let estimate = Estimate::new(needs, &start, &goals);
    if let Some(&stuck) = goals.iter().find(|&&it| estimate.is_out_of_reach(it)) {
        return Err(estimate.explain(needs, stuck));
    }
    let (mut lessons, mut first_obstacle) = (Lessons::default(), None);
    for _ in 0..MOST_WALKS {
        let failure = match Walk::new(needs, &estimate, &lessons, &start).to(&goals) {
            Ok(world) => return Ok(world),
            Err(failure) => failure,
        };
        first_obstacle.get_or_insert(failure.reason);
        if !failure.clash.is_some_and(|it| lessons.learn(it, goal)) {
            break;
        }
    }
    Err(
        ["each step is within reach, but the search found no way to take them all".to_owned()]
            .into_iter()
            .chain(first_obstacle)
            .collect(),
    )
}

/// The steps that matter, with a mission's start and end as one, and repeats counted.
fn tell(needs: &Needs<'_>, played: &imbl::Vector<Played>) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let mut told = played.iter().filter(|it| it.is_told).peekable();
    while let Some(first) = told.next() {
        let beat = needs.story.beat(first.milestone.0);
        let end = told.next_if(|it| {
            it.milestone == (beat.id(), Moment::Complete) && first.milestone.1 == Moment::Accept
        });
        let step = Step {
            kind: beat.kind(),
            name: Arc::clone(beat.name()),
            text: describe(beat, end.unwrap_or(first)),
            times: 1,
            assumes: first
                .assumes
                .iter()
                .chain(end.into_iter().flat_map(|it| &it.assumes))
                .cloned()
                .collect(),
            spot: beat.location().into(),
        };
        match steps.last_mut() {
            Some(last) if last.text == step.text => last.times += 1,
            _ => steps.push(step),
        }
    }
    steps
}

fn describe(beat: Beat<'_>, played: &Played) -> String {
    let name = beat.name();
    let text = match played.milestone.1 {
        Moment::Offer => format!("Be offered \"{name}\""),
        Moment::Accept => format!("Accept \"{name}\""),
        Moment::Decline => format!("Decline \"{name}\""),
        Moment::Defer => format!("Put off \"{name}\""),
        Moment::Complete => format!("Complete \"{name}\""),
        Moment::Fail => format!("Let \"{name}\" fail"),
        Moment::Abort => format!("Give up \"{name}\""),
        Moment::Happen => format!("Wait for the event \"{name}\""),
        Moment::Underway(line) => format!(
            "In \"{name}\", set off `{}`",
            beat.node().tree().node(line).text()
        ),
    };
    match &played.answer {
        Some(answer) => format!("{text}, answering {answer}"),
        None => text,
    }
}

fn visit(venue: Venue, place: &str) -> String {
    match venue {
        Venue::Spaceport => format!("Visit the spaceport on {place}"),
        Venue::Job | Venue::JobBoard => format!("Open the job board on {place}"),
        Venue::Landing => format!("Land on {place}"),
        Venue::Shipyard => format!("Visit the shipyard on {place}"),
        Venue::Outfitter => format!("Visit the outfitter on {place}"),
        Venue::Entering | Venue::Transition => format!("Fly into {place}"),
        Venue::Assisting => "Repair a ship that passes its `source`".to_owned(),
        Venue::Boarding => "Board a ship that passes its `source`".to_owned(),
    }
}
