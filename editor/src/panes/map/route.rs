//! The way between two selected systems, or through the places of a mission.

use skywright_analysis::{Leg, LegKind};
use skywright_assist::figures::counted;
use skywright_universe::Planet;

use super::chart::Chart;
use crate::panes::PaneContext;

/// Its stars in order, unless links and wormholes do not join its stops.
pub(super) struct Route(Option<Vec<usize>>);

impl Route {
    pub(super) fn between(from: usize, to: usize, chart: &Chart) -> Self {
        Self(chart.route(from, to))
    }

    /// Through those places of the selected mission that are named, and not left to a filter.
    pub(super) fn of_mission(chart: &Chart, context: &PaneContext<'_>) -> Option<Self> {
        const MOST_STOPS: usize = 16;
        let (kind, name) = context.selection.latest.as_ref()?.owner();
        let mission = context.snapshot.index.story().find(kind, name)?.mission()?;
        let universe = &context.snapshot.universe;
        let star = |leg: Leg<'_>| match leg.kind {
            LegKind::Waypoint => chart.star(leg.name?),
            _ => {
                let (planet, _) = universe.find::<Planet>(leg.name?)?;
                chart.star(universe.name(*universe.homes(planet).first()?))
            }
        };
        let legs = mission.source().into_iter().chain(mission.legs());
        let stops = Vec::from_iter(legs.filter_map(star).take(MOST_STOPS));
        let mut way = vec![*stops.first().filter(|_| stops.len() > 1)?];
        for &[from, to] in stops.array_windows() {
            let Some(part) = chart.route(from, to) else {
                return Some(Self(None));
            };
            way.extend(&part[1..]);
        }
        Some(Self(Some(way)))
    }

    pub(super) fn caption(&self) -> String {
        match &self.0 {
            Some(stars) => format!("Route: {}", counted(stars.len() - 1, "jump")),
            None => "No route by links and wormholes".to_owned(),
        }
    }

    pub(super) fn into_stars(self) -> Vec<usize> {
        self.0.unwrap_or_default()
    }
}
