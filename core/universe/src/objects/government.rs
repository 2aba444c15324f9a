use std::collections::BTreeMap;

use skywright_schema::read;
use skywright_schema::tables::{GovernmentKey, PenaltyKey, ReputationKey};
use skywright_syntax::Node;

use super::{Law, Swizzle, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Universe};

/// A colour, whose channels go from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    /// The red, green and blue that it adds.
    pub rgb: [f32; 3],
    /// How much it hides of what is behind it.
    pub alpha: f32,
}

impl Load for Color {
    fn load(&mut self, node: Node<'_>, _: &mut Names) {
        let channel = |index| Some(node.token(index)?.number().unwrap_or(0.0) as f32);
        if let [Some(red), Some(green), Some(blue)] = [2, 3, 4].map(channel) {
            self.rgb = [red, green, blue];
            self.alpha = channel(5).unwrap_or(1.0);
        }
    }
}

/// A faction.
#[derive(Clone, Debug, Default)]
pub struct Government {
    /// The name that players see, if it is not the government's own.
    pub display_name: Option<String>,
    /// What it thinks of a new pilot.
    pub first_reputation: f64,
    /// What it punishes.
    pub law: Law,
    attitudes: BTreeMap<String, f64>,
    default_attitude: f64,
    penalties: BTreeMap<PenaltyKey, f64>,
    /// How its ships are recoloured.
    pub swizzle: Option<Id<Swizzle>>,
    least_reputation: Option<f64>,
    most_reputation: Option<f64>,
    paint: Option<Paint>,
}

#[derive(Clone, Copy, Debug)]
enum Paint {
    Literal(Color),
    Named(Id<Color>),
}

impl Government {
    /// The nearest reputation to `wanted` that it allows.
    pub fn bounded_reputation(&self, wanted: f64) -> f64 {
        wanted
            .min(self.most_reputation.unwrap_or(f64::MAX))
            .max(self.least_reputation.unwrap_or(f64::MIN))
    }

    /// How much it likes another government, from -1 to 1.
    pub fn attitude_toward(&self, other: &str) -> f64 {
        self.attitudes
            .get(other)
            .copied()
            .unwrap_or(self.default_attitude)
    }

    /// The reputation that a deed against one of its ships costs, for each of the crew.
    pub fn penalty_for(&self, deed: PenaltyKey) -> f64 {
        self.penalties.get(&deed).copied().unwrap_or(match deed {
            PenaltyKey::Assist => -0.1,
            PenaltyKey::Disable => 0.5,
            PenaltyKey::Board => 0.3,
            PenaltyKey::Capture | PenaltyKey::Destroy => 1.0,
            PenaltyKey::Scan | PenaltyKey::Provoke => 0.0,
            PenaltyKey::Atrocity => 10.0,
        })
    }

    fn load_reputation(&mut self, node: Node<'_>) {
        for (key, line) in read::<ReputationKey>(node) {
            let value = line.number(0);
            match key {
                ReputationKey::PlayerReputation => {
                    self.first_reputation = value.unwrap_or(self.first_reputation)
                }
                ReputationKey::Max => self.most_reputation = value,
                ReputationKey::Min => self.least_reputation = value,
            }
        }
    }

    /// Its colour on the map, if it has one that is defined.
    pub fn color(&self, universe: &Universe) -> Option<Color> {
        match self.paint? {
            Paint::Literal(color) => Some(color),
            Paint::Named(id) => universe.get(id).copied(),
        }
    }
}

impl Load for Government {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use GovernmentKey as Key;
        for (key, line) in read::<Key>(node).filter(|(_, line)| !line.is_refused()) {
            match key {
                Key::DisplayName => merge::set(&mut self.display_name, &line, merge::text(&line)),
                Key::Rgb => {
                    let channel = |index| line.number(index).unwrap_or_default() as f32;
                    self.paint = Some(Paint::Literal(Color {
                        rgb: [0, 1, 2].map(channel),
                        alpha: 1.0,
                    }));
                }
                Key::Color => {
                    let named = line.text(0).map(|name| Paint::Named(names.intern(name)));
                    merge::set(&mut self.paint, &line, named);
                }
                Key::PlayerReputation => {
                    self.first_reputation = line.number(0).unwrap_or(self.first_reputation)
                }
                Key::Reputation => self.load_reputation(line.node),
                Key::AttitudeToward => self.attitudes.extend(
                    line.children()
                        .filter_map(|it| merge::text(&it).zip(it.number(1))),
                ),
                Key::DefaultAttitude => {
                    self.default_attitude = line.number(0).unwrap_or(self.default_attitude)
                }
                Key::PenaltyFor => self.penalties.extend(
                    line.children()
                        .filter_map(|it| it.key::<PenaltyKey>().zip(it.number(0))),
                ),
                Key::Fine => self.law.severity = line.number(0).or(self.law.severity),
                Key::DeathSentence => {
                    merge::set(&mut self.law.death_sentence, &line, merge::text(&line))
                }
                Key::Enforces => self.law.zones.load(&line),
                Key::EnforcesAll => self.law.zones = Default::default(),
                Key::Illegals => self
                    .law
                    .illegals
                    .load(&line, |it| it.number(1).unwrap_or(0.0) as i64),
                Key::Atrocities | Key::AtrocitiesWithSentence => self
                    .law
                    .atrocities
                    .load(&line, |_| Some(merge::text(&line))),
                Key::Swizzle => merge::set_name(&mut self.swizzle, &line, names),
                Key::ForeignPenaltiesFor
                | Key::CustomPenaltiesFor
                | Key::Trusted
                | Key::CrewAttack
                | Key::CrewDefense
                | Key::Bribe
                | Key::BribeThreshold
                | Key::ProvokedOnScan
                | Key::Language
                | Key::SendUntranslatedHails
                | Key::FriendlyHail
                | Key::FriendlyDisabledHail
                | Key::HostileHail
                | Key::HostileDisabledHail
                | Key::ShipBribeAcceptanceHail
                | Key::ShipBribeRejectionHail
                | Key::PlanetBribeAcceptanceHail
                | Key::PlanetBribeRejectionHail
                | Key::TributeHails
                | Key::Raid
                | Key::TravelRestrictions => {}
            }
        }
    }
}
