use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skywright_schema::tables::{GovernmentKey, PenaltyKey, ReputationKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use super::diplomacy::Penalties;
use super::{Law, Penalty, Raid, Reaction, Swizzle, TributeHails, Venality, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Proviso, Universe};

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
    penalties: Penalties,
    /// The governments for whose sake it has penalties of its own, and those whose own it applies.
    custom_penalties: BTreeMap<String, Penalties>,
    foreign_penalties: BTreeSet<String>,
    is_provoked_on_scan: bool,
    /// The strength of one of its crew in attack, if not the usual.
    pub crew_attack: Option<f64>,
    /// Likewise in defence.
    pub crew_defense: Option<f64>,
    /// What its ships take to leave a pilot alone.
    pub venality: Venality,
    /// What a pilot must know to understand it.
    pub language: Option<String>,
    /// Whether its ships hail pilots who do not.
    pub sends_untranslated_hails: bool,
    hails: BTreeMap<GovernmentKey, Arc<str>>,
    /// Its planets' answers to a demand for tribute.
    pub tribute_hails: TributeHails,
    /// The fleets that raid its systems.
    pub raids: Vec<Raid>,
    /// Parts of one filter, of the places where its ships do not go.
    pub travel_restrictions: Proviso,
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

    /// What it makes of a deed against a ship of the government of this name, which may be itself.
    pub fn penalty_for(&self, deed: PenaltyKey, (name, victim): (&str, &Self)) -> Penalty {
        let judge = if self.foreign_penalties.contains(name) {
            victim
        } else {
            self
        };
        let custom = self.custom_penalties.get(name).and_then(|it| it.get(&deed));
        let penalty = custom
            .or(judge.penalties.get(&deed))
            .copied()
            .unwrap_or(Penalty::usual(deed));
        match deed == PenaltyKey::Scan && victim.is_provoked_on_scan {
            true => Penalty {
                reaction: Reaction::Provoke,
                ..penalty
            },
            false => penalty,
        }
    }

    /// The phrase that one of its keys names.
    pub fn hail(&self, key: GovernmentKey) -> Option<&Arc<str>> {
        self.hails.get(&key)
    }

    fn load_custom_penalties(&mut self, block: &Statement<'_>) {
        if block.clears {
            self.custom_penalties.clear();
        }
        for line in block.children() {
            let name = line.text(0).unwrap_or_default().to_owned();
            match line.removes() {
                true => _ = self.custom_penalties.remove(&name),
                false => Penalty::load(self.custom_penalties.entry(name).or_default(), &line),
            }
        }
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
                Key::PenaltyFor => Penalty::load(&mut self.penalties, &line),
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
                Key::ForeignPenaltiesFor if line.removes() => self.foreign_penalties.clear(),
                Key::ForeignPenaltiesFor => self
                    .foreign_penalties
                    .extend(line.items().map(|it| it.text.to_owned())),
                Key::CustomPenaltiesFor => self.load_custom_penalties(&line),
                Key::CrewAttack => self.crew_attack = line.number(0).map(|it| it.max(0.0)),
                Key::CrewDefense => self.crew_defense = line.number(0).map(|it| it.max(0.0)),
                Key::Bribe => self.venality.scale = line.number(0),
                Key::BribeThreshold => {
                    merge::set(&mut self.venality.threshold, &line, line.number(0))
                }
                Key::ProvokedOnScan => self.is_provoked_on_scan = !line.removes(),
                Key::Language => merge::set(&mut self.language, &line, merge::text(&line)),
                Key::SendUntranslatedHails => self.sends_untranslated_hails = !line.removes(),
                Key::FriendlyHail
                | Key::FriendlyDisabledHail
                | Key::HostileHail
                | Key::HostileDisabledHail
                | Key::ShipBribeAcceptanceHail
                | Key::ShipBribeRejectionHail
                | Key::PlanetBribeAcceptanceHail
                | Key::PlanetBribeRejectionHail => match line.text(0).filter(|_| !line.removes()) {
                    Some(phrase) => _ = self.hails.insert(key, phrase.into()),
                    None => _ = self.hails.remove(&key),
                },
                Key::TributeHails => self.tribute_hails.load(&line),
                Key::Raid => Raid::load(&mut self.raids, &line, names),
                Key::TravelRestrictions => {
                    if line.clears {
                        self.travel_restrictions = Proviso::default();
                    }
                    self.travel_restrictions.load(&line);
                }
                Key::Trusted => {}
            }
        }
    }
}
