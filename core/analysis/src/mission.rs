//! A mission as it is written.

use skywright_schema::tables::{ActionKey, DialogKey, MissionKey, NpcKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;
use skywright_universe::{Filter, Planet, Route, Service};

/// The lines of one mission.
#[derive(Clone, Debug)]
pub struct Mission<'tree> {
    /// Its first line.
    pub node: Node<'tree>,
    pub(crate) lines: Vec<(MissionKey, Statement<'tree>)>,
}

/// Where a mission is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    /// On entering the spaceport.
    Spaceport,
    /// As one of the job board's list.
    Job,
    /// On landing.
    Landing,
    /// On repairing a ship.
    Assisting,
    /// On boarding a ship.
    Boarding,
    /// On entering the shipyard.
    Shipyard,
    /// On entering the outfitter.
    Outfitter,
    /// On opening the job board.
    JobBoard,
    /// In flight, once the pilot is in a system.
    Entering,
    /// In the middle of a jump or a take-off.
    Transition,
}

impl Venue {
    pub(crate) fn of(key: MissionKey) -> Option<Self> {
        Some(match key {
            MissionKey::Job => Self::Job,
            MissionKey::Landing => Self::Landing,
            MissionKey::Assisting => Self::Assisting,
            MissionKey::Boarding => Self::Boarding,
            MissionKey::Shipyard => Self::Shipyard,
            MissionKey::Outfitter => Self::Outfitter,
            MissionKey::JobBoard => Self::JobBoard,
            MissionKey::Entering => Self::Entering,
            MissionKey::Transition => Self::Transition,
            _ => return None,
        })
    }

    /// Whether a ship makes the offer.
    pub fn is_a_ship(self) -> bool {
        matches!(self, Self::Assisting | Self::Boarding)
    }

    /// Whether the pilot is flying, so that no planet makes the offer.
    pub fn is_in_space(self) -> bool {
        self.is_a_ship() || matches!(self, Self::Entering | Self::Transition)
    }

    /// The attribute that a planet needs to make the offer, and what it stands for.
    pub fn facility(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Spaceport => (Service::Missions.attribute(), "a port that offers missions"),
            Self::Job | Self::JobBoard => (Service::Jobs.attribute(), "a job board"),
            Self::Shipyard => (Planet::SHIPYARD, "a shipyard"),
            Self::Outfitter => (Planet::OUTFITTER, "an outfitter"),
            _ => return None,
        })
    }
}

/// One of the places of a mission, which is named or is picked by a filter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leg<'tree> {
    /// What the place is for.
    pub kind: LegKind,
    /// The line that asks for it.
    pub line: Node<'tree>,
    /// The place, if it is named.
    pub name: Option<&'tree str>,
    /// Otherwise, the lines of the filter.
    pub tests: Vec<Node<'tree>>,
}

/// The kinds of [`Leg`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LegKind {
    /// Where it is offered.
    Source,
    /// A system to pass through.
    Waypoint,
    /// A planet to land on.
    Stopover,
    /// Where it ends.
    Destination,
}

impl<'tree> Leg<'tree> {
    /// What a place must pass.
    pub fn filter(&self) -> Filter<'tree> {
        match (self.name, self.kind) {
            (Some(name), LegKind::Waypoint) => Filter::for_system(name),
            (Some(name), _) => Filter::for_planet(name),
            (None, _) => Filter::of_lines(self.tests.iter().copied()),
        }
    }

    fn of(kind: LegKind, line: &Statement<'tree>) -> Self {
        let name = line.text(0);
        let tests = line.node.children().filter(|_| name.is_none()).collect();
        Self {
            kind,
            line: line.node,
            name,
            tests,
        }
    }
}

impl<'tree> Mission<'tree> {
    /// Reads the lines under a `mission` node.
    pub fn parse(node: Node<'tree>) -> Self {
        let mut lines = Vec::with_capacity(node.children().count());
        lines.extend(read::<MissionKey>(node));
        Self { node, lines }
    }

    /// The name that conditions know it by.
    pub fn name(&self) -> &'tree str {
        self.node.token(1).map_or("", |it| it.text)
    }

    /// Its lines that have any of these keys, in order.
    pub fn all(&self, keys: &[MissionKey]) -> impl DoubleEndedIterator<Item = &Statement<'tree>> {
        self.lines
            .iter()
            .filter(|(key, _)| keys.contains(key))
            .map(|(_, line)| line)
    }

    /// Its last line with this key.
    pub fn last(&self, key: MissionKey) -> Option<&Statement<'tree>> {
        self.lines
            .iter()
            .rfind(|(it, _)| *it == key)
            .map(|(_, line)| line)
    }

    /// Whether it has a line with any of these keys.
    pub fn has(&self, keys: &[MissionKey]) -> bool {
        self.all(keys).next().is_some()
    }

    /// Where it is offered.
    pub fn venue(&self) -> Venue {
        let mut venues = self.lines.iter().filter_map(|&(key, _)| Venue::of(key));
        venues.next_back().unwrap_or(Venue::Spaceport)
    }

    /// How many times it can be offered, unless there is no limit.
    pub fn most_offers(&self) -> Option<i64> {
        let written = self
            .last(MissionKey::Repeat)
            .map(|it| it.number(0).unwrap_or(0.0) as i64);
        Some(written.unwrap_or(1)).filter(|&it| it != 0)
    }

    /// What the pilot is shown when it is offered: a conversation, or else a dialog.
    pub fn offer(&self) -> Option<Statement<'tree>> {
        speech_of(
            self.all(&[MissionKey::OnOffer])
                .flat_map(|it| it.children()),
        )
    }

    /// Where it is offered, if it says.
    pub fn source(&self) -> Option<Leg<'tree>> {
        self.end(
            LegKind::Source,
            MissionKey::Source,
            MissionKey::SourceFilter,
        )
    }

    /// The waypoints and stopovers and then, if it has one, the destination.
    pub fn legs(&self) -> Vec<Leg<'tree>> {
        use MissionKey::*;
        let stops = self.lines.iter().filter_map(|(key, line)| match key {
            Waypoint | WaypointFilter => Some(Leg::of(LegKind::Waypoint, line)),
            Stopover | StopoverFilter => Some(Leg::of(LegKind::Stopover, line)),
            _ => None,
        });
        stops
            .chain(self.end(LegKind::Destination, Destination, DestinationFilter))
            .collect()
    }

    /// The days that it allows, and the days more for each jump, if it has such a deadline.
    pub fn deadline(&self) -> Option<[i64; 2]> {
        let terms = self
            .all(&[MissionKey::Deadline])
            .map(|line| match line.number(0) {
                Some(days) => [days, line.number(1).unwrap_or(0.0)],
                None => [0.0, 2.0],
            });
        let sum = terms.reduce(|a, b| [a[0] + b[0], a[1] + b[1]])?;
        Some(sum.map(|days| i64::from(days as i32))).filter(|&it| it != [0, 0])
    }

    /// How its jumps are counted.
    pub fn route(&self) -> Route {
        let settings = self.all(&[MissionKey::DistanceCalculationSettings]);
        settings.fold(Route::default(), |route, line| route.amended(line.node))
    }

    fn end(&self, kind: LegKind, named: MissionKey, filtered: MissionKey) -> Option<Leg<'tree>> {
        let mut leg = Leg::of(kind, self.last(named).or(self.last(filtered))?);
        if leg.name.is_none() {
            leg.tests = self
                .all(&[filtered])
                .flat_map(|it| it.node.children())
                .collect();
        }
        Some(leg).filter(|it| it.name.is_some() || !it.tests.is_empty())
    }
}

/// Of the lines of an action, the one that the pilot is shown: a conversation, or else a dialog.
pub fn speech_of<'tree>(lines: impl Iterator<Item = Statement<'tree>>) -> Option<Statement<'tree>> {
    lines
        .filter(|it| is_conversation(it) || is_dialog(it))
        .max_by_key(is_conversation)
}

pub(crate) fn is_conversation(line: &Statement<'_>) -> bool {
    line.is(ActionKey::OwnConversation)
        || line.is(ActionKey::Conversation)
        || line.is(NpcKey::OwnConversation)
        || line.is(NpcKey::Conversation)
}

pub(crate) fn is_dialog(line: &Statement<'_>) -> bool {
    line.spec.opens::<DialogKey>()
}
