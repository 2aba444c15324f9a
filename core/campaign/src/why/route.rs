//! The source, the stops and the destination.

use skywright_analysis::{Leg, LegKind, Venue};
use skywright_syntax::Node;
use skywright_universe::{Filter, Planet};

use super::{Clause, Inquiry, Verdict};
use crate::pilot::Whereabouts;
use crate::places::may_be_dropped;

impl Inquiry<'_> {
    pub(super) fn route(&self) -> Vec<Clause> {
        /// Each takes a search of the map, and real missions have far fewer.
        const MOST_LEGS: usize = 100;
        let (pilot, mission) = (self.pilot, &self.mission);
        let sources = pilot.sources(mission);
        let is_here = |it: &&Whereabouts| {
            it.system == pilot.here.system
                && it
                    .planet
                    .as_ref()
                    .is_none_or(|it| Some(it) == pilot.here.planet.as_ref())
        };
        let here = sources.iter().find(is_here);
        let mut clauses = vec![self.source(&sources, here.is_some())];
        let elsewhere = || pilot.nearest_source(mission).or(sources.first().cloned());
        let from = here
            .cloned()
            .or_else(elsewhere)
            .unwrap_or_else(|| pilot.here.clone());
        let legs = mission.legs();
        clauses.extend(legs.iter().take(MOST_LEGS).map(|leg| self.leg(leg, &from)));
        if mission.venue().is_in_space()
            && legs.last().is_none_or(|it| it.kind != LegKind::Destination)
        {
            clauses.push(
                self.clause(mission.node, false)
                    .called("destination")
                    .noting("a mission that is offered in space needs one"),
            );
        }
        clauses
    }

    fn source(&self, sources: &[Whereabouts], is_here: bool) -> Clause {
        let (leg, venue, here) = (
            self.mission.source(),
            self.mission.venue(),
            &self.pilot.here,
        );
        let line = leg.as_ref().map_or(self.mission.node, |it| it.line);
        let clause = self.clause(line, is_here);
        let mut clause = if leg.is_some() {
            clause
        } else {
            clause.called("source")
        };
        if venue.is_a_ship() {
            return Clause {
                verdict: Verdict::Unknown,
                ..clause.noting("it depends on the ship that is boarded")
            };
        }
        let passes = |lines: Vec<Node<'_>>| {
            let places = self
                .pilot
                .matches(&Filter::of_lines(lines.iter().copied()), None);
            let (holds, count) = match venue.is_in_space() {
                true => (
                    places.systems().any(|it| it == &*here.system),
                    counted(places.systems(), "system"),
                ),
                false => (
                    places
                        .planets()
                        .any(|it| Some(it) == here.planet.as_deref()),
                    counted(places.planets(), "planet"),
                ),
            };
            self.filter_clause(&lines, holds).noting(count)
        };
        clause.parts = Filter::clauses(leg.into_iter().flat_map(|it| it.tests))
            .into_iter()
            .map(passes)
            .collect();
        clause.parts.extend(self.facility(venue, line));
        let noun = if venue.is_in_space() {
            "system"
        } else {
            "planet"
        };
        match is_here {
            true => clause.noting(format!("the pilot is at {}", here.name())),
            false => clause.noting(format!(
                "the pilot is at {}; {}",
                here.name(),
                counted(sources.iter().map(Whereabouts::name), noun)
            )),
        }
    }

    /// That the pilot's planet lacks what the mission is offered in, if it does.
    fn facility(&self, venue: Venue, line: Node<'_>) -> Option<Clause> {
        let (attribute, facility) = venue.facility()?;
        let (_, planet) = self
            .pilot
            .universe()
            .find::<Planet>(self.pilot.here.planet.as_ref()?)?;
        (!planet.attributes.contains(attribute))
            .then(|| self.clause(line, false).called(format!("has {facility}")))
    }

    fn leg(&self, leg: &Leg<'_>, from: &Whereabouts) -> Clause {
        let pilot = self.pilot;
        let noun = if leg.kind == LegKind::Waypoint {
            "system"
        } else {
            "planet"
        };
        let count = |filter: &Filter<'_>| {
            let places = pilot.matches(filter, Some(&from.system));
            let names: Vec<_> = if leg.kind == LegKind::Waypoint {
                places.systems().collect()
            } else {
                places.planets().collect()
            };
            (!names.is_empty(), counted(names.into_iter(), noun))
        };
        let candidates = pilot.candidates(&self.mission, leg, &from.system);
        let note = match (leg.name, candidates.is_empty()) {
            (Some(_), false) => String::new(),
            (Some(_), true) => format!("this {noun} is nowhere on the map yet"),
            (None, false) => format!(
                "from {}, {}",
                from.name(),
                counted(candidates.iter().copied(), noun)
            ),
            (None, true) => match count(&leg.filter()) {
                (true, passing) => format!(
                    "from {}, {passing}; none has a port where the pilot may land",
                    from.name()
                ),
                (false, _) => format!("from {}, no {noun} passes every line", from.name()),
            },
        };
        let passes = |lines: Vec<Node<'_>>| {
            let (holds, passing) = count(&Filter::of_lines(lines.iter().copied()));
            self.filter_clause(&lines, holds).noting(passing)
        };
        Clause {
            parts: Filter::clauses(leg.tests.iter().copied())
                .into_iter()
                .map(passes)
                .collect(),
            ..self
                .clause(
                    leg.line,
                    !candidates.is_empty() || may_be_dropped(leg, from),
                )
                .noting(note)
        }
    }

    /// `lines` is not empty.
    fn filter_clause(&self, lines: &[Node<'_>], holds: bool) -> Clause {
        let all = lines
            .iter()
            .flat_map(|&line| std::iter::once(line).chain(line.descendants()));
        let text: Vec<_> = all.map(Node::text).collect();
        self.clause(lines[0], holds).called(text.join(" / "))
    }
}

/// Such as "5 planets pass: A, B, C, ...".
fn counted<'a>(names: impl Iterator<Item = &'a str>, noun: &str) -> String {
    const SHOWN: usize = 3;
    let names: Vec<_> = names.collect();
    match names.len() {
        0 => format!("no {noun} passes"),
        1 => format!("only {} passes", names[0]),
        count @ ..=SHOWN => format!("{count} {noun}s pass: {}", names.join(", ")),
        count => format!("{count} {noun}s pass: {}, ...", names[..SHOWN].join(", ")),
    }
}
