//! What the colours of the systems stand for.

use std::collections::{BTreeSet, HashMap};

use egui::Color32;
use skywright_assist::figures::number;
use skywright_schema::Kind;
use skywright_universe::{Fleet, Id, System, Universe};
use skywright_workspace::Snapshot;

use super::chart::government_color;
use crate::theme;

#[derive(Clone, Default, PartialEq)]
pub(super) enum Shading {
    #[default]
    Government,
    Price(String),
    Danger,
    Shops,
    Source,
}

/// A colour, what the legend calls it, and its place there if the colours are a scale.
#[derive(Clone)]
pub(super) struct Shade {
    pub(super) color: Color32,
    pub(super) name: String,
    pub(super) rank: Option<usize>,
}

const SCALE: [Color32; 5] = [
    theme::BLUE,
    theme::GREEN,
    theme::YELLOW,
    theme::ORANGE,
    theme::RED,
];

impl Shading {
    pub(super) fn title(&self) -> String {
        match self {
            Self::Government => "government".to_owned(),
            Self::Price(commodity) => format!("price of {commodity}"),
            Self::Danger => "danger".to_owned(),
            Self::Shops => "shops".to_owned(),
            Self::Source => "plugin".to_owned(),
        }
    }

    pub(super) fn all(universe: &Universe) -> Vec<Self> {
        let commodities =
            BTreeSet::from_iter(universe.all::<System>().flat_map(|it| it.1.prices.keys()));
        let prices = commodities
            .into_iter()
            .map(|it| Self::Price(it.to_string()));
        [Self::Government, Self::Danger, Self::Shops, Self::Source]
            .into_iter()
            .chain(prices)
            .collect()
    }

    /// The shade of each of some systems of `universe`, which may be that of `snapshot` after events.
    pub(super) fn shades(
        &self,
        snapshot: &Snapshot,
        universe: &Universe,
        systems: &[(Id<System>, &System)],
    ) -> Vec<Shade> {
        let shade = |color, name: &str| Shade {
            color,
            name: name.to_owned(),
            rank: None,
        };
        let each = |shade: &dyn Fn(Id<System>, &System) -> Shade| {
            systems.iter().map(|&(id, it)| shade(id, it)).collect()
        };
        match self {
            Self::Government => each(&|_, it| {
                shade(
                    government_color(universe, it.government),
                    it.government
                        .map_or("No government", |id| universe.name(id)),
                )
            }),
            Self::Price(commodity) => scale(
                &Vec::from_iter(
                    systems
                        .iter()
                        .map(|it| it.1.prices.get(commodity.as_str()).copied()),
                ),
                "credits",
                "Not traded",
            ),
            Self::Danger => {
                let mut threats = HashMap::new();
                let mut danger = |system: &'_ System| {
                    let each = system.fleets.iter().map(|it| {
                        *threats
                            .entry(it.id)
                            .or_insert_with(|| threat(universe, it.id))
                            / it.period
                    });
                    Some(each.sum::<f64>()).filter(|&it| it > 0.0)
                };
                scale(
                    &Vec::from_iter(systems.iter().map(|it| danger(it.1))),
                    "in danger",
                    "No hostile fleets",
                )
            }
            Self::Shops => each(&|_, system| {
                let planets = || {
                    system
                        .objects
                        .iter()
                        .filter_map(|it| universe.get(it.planet?))
                };
                match (
                    planets().any(|it| !it.shipyards.is_empty()),
                    planets().any(|it| !it.outfitters.is_empty()),
                ) {
                    (true, true) => shade(theme::GREEN, "Shipyard and outfitter"),
                    (true, false) => shade(theme::BLUE, "Shipyard"),
                    (false, true) => shade(theme::YELLOW, "Outfitter"),
                    (false, false) => shade(theme::DIM, "No shops"),
                }
            }),
            Self::Source => each(&|id, _| {
                let mut sources = snapshot
                    .index
                    .roots(Kind::System, universe.name(id))
                    .map(|it| snapshot.files[it.0].source);
                let first = sources.next().unwrap_or_default();
                match sources.next_back().unwrap_or(first) {
                    0 => shade(theme::DIM, "The game's alone"),
                    last if last == first => shade(
                        SCALE[(last + 1) % SCALE.len()],
                        &format!("Made by {}", snapshot.source_name(last)),
                    ),
                    last => shade(
                        SCALE[(last + 1) % SCALE.len()].lerp_to_gamma(theme::VIOLET, 0.7),
                        &format!("Changed by {}", snapshot.source_name(last)),
                    ),
                }
            }),
        }
    }
}

/// Sorts values into bands that hold about as many each.
fn scale(values: &[Option<f64>], unit: &str, lack: &str) -> Vec<Shade> {
    let mut sorted = Vec::from_iter(values.iter().flatten().copied());
    sorted.sort_by(f64::total_cmp);
    let shade = |value: &Option<f64>| {
        let Some(value) = *value else {
            return Shade {
                color: theme::DIM,
                name: lack.to_owned(),
                rank: Some(0),
            };
        };
        let least = |band: usize| sorted[band * sorted.len() / SCALE.len()];
        let band = (0..SCALE.len())
            .rfind(|&it| least(it) <= value)
            .unwrap_or_default();
        Shade {
            color: SCALE[band],
            name: format!("From {} {unit}", number(least(band))),
            rank: Some(band + 1),
        }
    };
    values.iter().map(shade).collect()
}

/// What a fleet's ships cost on average, if it is hostile to a new pilot.
fn threat(universe: &Universe, fleet: Id<Fleet>) -> f64 {
    let is_hostile = |fleet: &&Fleet| {
        let owner = fleet.government.and_then(|it| universe.get(it));
        owner.is_some_and(|it| it.first_reputation < 0.0)
    };
    universe
        .get(fleet)
        .filter(is_hostile)
        .map_or(0.0, |it| it.strength(universe))
}
