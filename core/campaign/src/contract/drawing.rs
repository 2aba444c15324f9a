//! Drawing up a contract, and drawing it up again from an edited mission.

use std::sync::Arc;

use skywright_analysis::Mission;
use skywright_schema::tables::RootKey;
use skywright_script::Dice;
use skywright_syntax::Excerpt;

use super::Contract;
use super::draft::Draft;
use crate::Pilot;
use crate::scribe::Scribe;
use crate::terms::Terms;
use crate::wording::phrasebook;

/// All that chance has decided about a contract.
#[derive(Debug)]
pub(crate) struct Drawing {
    /// The pilot's dice before.
    luck: Dice,
    terms: Terms,
    phrase_seed: u64,
    /// For what is drawn as the text is written, such as ships.
    dice: Dice,
}

/// Gives none if a place that the mission needs cannot be found, or a name in it is not defined.
pub(crate) fn draw_up(pilot: &mut Pilot, mission: &Mission<'_>) -> Option<Contract> {
    let (drawing, dice) = Drawing::new(pilot, mission, pilot.dice.clone());
    pilot.dice = dice;
    drawing.terms.destination.as_ref()?;
    let contract = Contract::read(drawing.text(pilot, mission)?, pilot)?;
    Some(Contract {
        drawing: Some(Arc::new(drawing)),
        ..contract
    })
}

/// The same offer from a newer text. What that leaves alone is drawn as before.
pub(crate) fn redraw(pilot: &mut Pilot, mission: &Mission<'_>, old: &Contract) -> Option<Contract> {
    let dice = pilot.dice.clone();
    pilot.dice = old.drawing.as_ref().map_or(&dice, |it| &it.luck).clone();
    let new = draw_up(pilot, mission);
    pilot.dice = dice;
    Some(Contract {
        id: old.id,
        has_been_blocked: old.has_been_blocked,
        is_presented: old.is_presented,
        ..new?
    })
}

impl Drawing {
    /// Also gives the dice as that leaves them.
    fn new(pilot: &Pilot, mission: &Mission<'_>, luck: Dice) -> (Self, Dice) {
        let mut left = luck.clone();
        let (phrase_seed, mut dice) = (left.roll(u64::MAX), Dice::new(left.roll(u64::MAX)));
        let mut terms = Terms::draw(pilot, mission, None, &mut dice);
        let host = pilot.missions.host.filter(|_| mission.venue().is_a_ship());
        if let Some(host) = host.and_then(|it| pilot.vessel(it)) {
            terms.put("<origin>", &*host.name);
        }
        (
            Self {
                luck,
                terms,
                phrase_seed,
                dice,
            },
            left,
        )
    }

    /// That of a contract or, for one from a saved game, as much of it as its own text tells.
    pub(crate) fn of(contract: &Contract, pilot: &Pilot) -> Arc<Self> {
        contract.drawing.clone().unwrap_or_else(|| {
            let (mut drawing, _) = Self::new(pilot, &contract.terms(), Dice::new(0));
            drawing.terms.set_deadline(contract.deadline);
            Arc::new(drawing)
        })
    }

    pub(crate) fn text(&self, pilot: &Pilot, mission: &Mission<'_>) -> Option<Excerpt> {
        let mut terms = self.terms.clone();
        let drawn = std::mem::take(&mut terms.placeholders);
        terms.placeholders = pilot.substitutions(Some(mission), |it| pilot.passes(it));
        terms.placeholders.extend(drawn);
        let mut draft = Draft {
            pilot,
            terms,
            phrases: phrasebook(&pilot.snapshot, self.phrase_seed),
            dice: self.dice.clone(),
        };
        Scribe::excerpt(|out| {
            out.open(RootKey::Mission, &[&mission.name()], |out| {
                draft.mission(out, mission)
            })
        })
    }
}
