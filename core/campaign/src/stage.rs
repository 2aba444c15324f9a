//! A pilot in a conversation, which puts its texts into words and keeps note of what it does.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_analysis::Mission;
use skywright_script::{Deed, Dice, Form, Host, Library, Phrasebook, is_chance};
use skywright_syntax::Node;
use skywright_workspace::Snapshot;

use crate::Pilot;
use crate::conditions::is_derived;
use crate::terms::Terms;
use crate::wording::{expand, phrasebook, with_values};

/// Values that stand in for those of the pilot's conditions.
pub(crate) type Overrides = BTreeMap<Arc<str>, i64>;

#[derive(Clone)]
pub(crate) struct Stage {
    pub(crate) pilot: Pilot,
    /// What has been done since this was last emptied, in words.
    pub(crate) effects: Vec<String>,
    /// The overrides of conditions that cannot be assigned.
    pinned: Overrides,
    pub(crate) terms: Terms,
    phrases: Phrasebook<'static>,
}

/// Some texts of a phrase, if it is defined. The same seed gives the same ones.
pub fn phrase_samples(
    snapshot: &Arc<Snapshot>,
    name: &str,
    count: usize,
    seed: u64,
) -> Option<Vec<String>> {
    let mut phrases = phrasebook(snapshot, seed);
    (0..count).map(|_| phrases.draw(name)).collect()
}

impl Stage {
    /// Sets the scene for a conversation, which `trigger` of `mission` may be the one to show.
    pub(crate) fn new(
        mut pilot: Pilot,
        mission: Option<&Mission<'_>>,
        trigger: Option<Node<'_>>,
        overrides: &Overrides,
        seed: u64,
    ) -> Self {
        // Words have dice of their own, so that an edit to a text changes no roll of a branch.
        let (phrases, mut dice) = (phrasebook(&pilot.snapshot, seed), Dice::new(seed));
        pilot.dice = Dice::new(seed.wrapping_add(1));
        let mut pinned = overrides.clone();
        pinned.retain(|name, &mut value| {
            // Payments must go on from there.
            if &**name == "credits" {
                pilot.account.credits = value;
                return false;
            }
            pilot.set(name, value);
            is_derived(name)
        });
        let source = mission.and_then(|it| {
            pilot
                .nearest_source(it)
                .or_else(|| pilot.sources(it).into_iter().next())
        });
        if let Some(source) = source.filter(|it| it.name() != pilot.here.name()) {
            pilot.move_to(source);
        }
        let terms = mission
            .map(|it| Terms::draw(&pilot, it, trigger, &mut dice))
            .unwrap_or_default();
        let mut stage = Self {
            pilot,
            effects: Vec::new(),
            pinned,
            terms,
            phrases,
        };
        let drawn = std::mem::take(&mut stage.terms.placeholders);
        let (pilot, mut library) = (stage.pilot.clone(), Library::default());
        stage.terms.placeholders = pilot.substitutions(mission, |it| {
            library.evaluate(Form::Set, it, &mut stage) != 0
        });
        stage.terms.placeholders.extend(drawn);
        stage
    }

    pub(crate) fn value(&self, name: &str) -> Option<i64> {
        self.pinned
            .get(name)
            .copied()
            .or_else(|| self.pilot.value(name).filter(|_| !is_chance(name)))
    }
}

impl Host for Stage {
    fn get(&mut self, name: &str) -> i64 {
        self.pinned
            .get(name)
            .copied()
            .unwrap_or_else(|| self.pilot.get(name))
    }

    fn set(&mut self, name: &str, value: i64) {
        self.pilot.set(name, value);
        self.effects.extend(
            self.pilot
                .value(name)
                .map(|value| format!("\"{name}\" is now {value}")),
        );
    }

    fn perform(&mut self, deed: &Deed) {
        if let Deed::Payment { base, rate } = *deed {
            let base = self.terms.payment(base, rate);
            self.effects.push(format!("payment {base}"));
            self.pilot.perform(&Deed::Payment { base, rate: 0 });
        } else {
            self.effects.push(deed.to_string());
            self.pilot.perform(deed);
        }
    }

    fn word(&mut self, text: &str) -> String {
        let lookup = |name: &str| {
            self.terms
                .placeholders
                .get(name)
                .cloned()
                .or_else(|| self.pilot.about(name))
        };
        let text = expand(text, &mut self.phrases, lookup);
        with_values(&text, self)
    }
}
