//! What governments and planets say, take and resent.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_schema::tables::{PenaltyKey, TributeHailKey, TributeKey};
use skywright_schema::{Statement, read};

use super::{Fleet, merge};
use crate::Id;
use crate::id::Names;

/// What a deed costs a pilot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Penalty {
    /// The reputation, for each of the ship's crew.
    pub cost: f64,
    /// What else follows.
    pub reaction: Reaction,
}

/// What a government does about a deed, besides thinking less of the pilot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    /// Nothing.
    None,
    /// It attacks for the rest of the day.
    Provoke,
    /// It forgets all that the pilot has done for it.
    Atrocity,
}

pub(super) type Penalties = BTreeMap<PenaltyKey, Penalty>;

impl Penalty {
    pub(super) fn usual(deed: PenaltyKey) -> Self {
        let (cost, reaction) = match deed {
            PenaltyKey::Assist => (-0.1, Reaction::None),
            PenaltyKey::Disable => (0.5, Reaction::None),
            PenaltyKey::Board => (0.3, Reaction::None),
            PenaltyKey::Capture | PenaltyKey::Destroy => (1.0, Reaction::None),
            PenaltyKey::Scan => (0.0, Reaction::None),
            PenaltyKey::Provoke => (0.0, Reaction::Provoke),
            PenaltyKey::Atrocity => (10.0, Reaction::Atrocity),
        };
        Self { cost, reaction }
    }

    pub(super) fn load(penalties: &mut Penalties, block: &Statement<'_>) {
        for (deed, line) in read::<PenaltyKey>(block.node) {
            let reaction = match line.text(1) {
                Some("none") => Reaction::None,
                Some("provoke") => Reaction::Provoke,
                Some("atrocity") => Reaction::Atrocity,
                _ => Self::usual(deed).reaction,
            };
            penalties.extend(line.number(0).map(|cost| (deed, Self { cost, reaction })));
        }
    }
}

/// Whether, and for how much, a pilot's offences are overlooked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Venality {
    /// Scales the bribe, if it is not the usual one.
    pub scale: Option<f64>,
    /// The reputation below which none is taken.
    pub threshold: Option<f64>,
}

/// The phrases with which a demand for tribute is answered.
#[derive(Clone, Debug, Default)]
pub struct TributeHails(BTreeMap<TributeHailKey, Arc<str>>);

impl TributeHails {
    /// The one for an occasion.
    pub fn get(&self, occasion: TributeHailKey) -> Option<&Arc<str>> {
        self.0.get(&occasion)
    }

    pub(super) fn load(&mut self, block: &Statement<'_>) {
        for (occasion, line) in read::<TributeHailKey>(block.node) {
            match line.text(0).filter(|_| !line.removes()) {
                Some(phrase) => self.0.insert(occasion, phrase.into()),
                None => self.0.remove(&occasion),
            };
        }
    }
}

/// What a planet pays to a pilot who has beaten its defenders.
#[derive(Clone, Debug, Default)]
pub struct Tribute {
    /// The credits of each day.
    pub credits: f64,
    /// The combat rating that it takes to be heard, if not the usual one.
    pub threshold: Option<f64>,
    /// Its defenders, each with how many times it takes off.
    pub fleets: Vec<(Id<Fleet>, f64)>,
    /// The reputation that each day of it costs.
    pub penalty: f64,
}

impl Tribute {
    pub(super) fn load(&mut self, block: &Statement<'_>, names: &mut Names) {
        if block.clears {
            *self = Self::default();
        }
        self.credits = block.number(0).unwrap_or(self.credits);
        for (key, line) in read::<TributeKey>(block.node) {
            match key {
                TributeKey::Threshold => self.threshold = line.number(0),
                TributeKey::DailyReputationPenalty => {
                    self.penalty = line.number(0).unwrap_or(self.penalty)
                }
                TributeKey::Fleet => merge::add_counted(&mut self.fleets, &line, names),
            }
        }
    }
}
