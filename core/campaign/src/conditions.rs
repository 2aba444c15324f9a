//! A pilot's conditions, as scripts read and set them.

use std::collections::BTreeMap;

use skywright_schema::condition::{self, LICENSE_PREFIX, REPUTATION_PREFIX};
use skywright_script::{Deed, Dice, Form, Host, Library, Test};
use skywright_syntax::Node;
use skywright_universe::Proviso;

use crate::{Occurrence, Pilot, derived};

/// What stands before a condition that all of a player's pilots share.
pub(crate) const GLOBAL_PREFIX: &str = "global: ";

impl Pilot {
    /// The value of a condition. There is none for a roll of the dice, for the strength of ships in
    /// space while the pilot is landed, or for the ship of a pilot who has yet to buy one.
    pub fn value(&self, name: &str) -> Option<i64> {
        if let Some(government) = name.strip_prefix(REPUTATION_PREFIX) {
            Some(self.reputation(government) as i64)
        } else if let Some(&value) = self.conditions.get(name) {
            Some(value)
        } else if is_derived(name) {
            derived::value(self, name)
        } else {
            Some(0)
        }
    }

    /// The sum of the conditions that a test reads. One that has no value counts as 0.
    pub(crate) fn sum_of(&self, test: &Test) -> i64 {
        test.sum(|name| self.value(name).unwrap_or(0))
    }

    /// Whether all the tests of a proviso hold.
    pub fn allows(&self, proviso: &Proviso) -> bool {
        proviso.blocks().all(|it| self.passes(it))
    }

    /// Whether the tests under a line hold. Asking again gives the same, since no dice are used up.
    pub(crate) fn passes(&self, tests: Node<'_>) -> bool {
        Library::default().evaluate(Form::Set, tests, &mut Glance(self, self.dice.clone())) != 0
    }

    /// Likewise, but with a new roll each time.
    pub(crate) fn tries(&mut self, tests: Node<'_>) -> bool {
        Library::default().evaluate(Form::Set, tests, self) != 0
    }

    /// The conditions of one family that are not 0, without their prefix.
    pub(crate) fn with_prefix(&self, prefix: &str) -> BTreeMap<&str, i64> {
        let set = self.conditions.iter().filter(|it| *it.1 != 0);
        set.filter_map(|(name, &value)| Some((name.strip_prefix(prefix)?, value)))
            .collect()
    }
}

pub(crate) fn is_derived(name: &str) -> bool {
    condition::built_in(name).is_some_and(|it| it.is_read_only)
}

/// A pilot who is only looked at.
struct Glance<'a>(&'a Pilot, Dice);

impl Host for Glance<'_> {
    fn get(&mut self, name: &str) -> i64 {
        match derived::sides(self.0, name) {
            Some(sides) => self.1.roll(sides) as i64,
            None => self.0.value(name).unwrap_or(0),
        }
    }

    fn set(&mut self, _: &str, _: i64) {}
}

impl Host for Pilot {
    fn get(&mut self, name: &str) -> i64 {
        match derived::sides(self, name) {
            Some(sides) => self.dice.roll(sides) as i64,
            None => self.value(name).unwrap_or(0),
        }
    }

    fn set(&mut self, name: &str, value: i64) {
        let watched = |pilot: &Self| pilot.journal.as_ref().and_then(|_| pilot.value(name));
        let before = watched(self);
        if let Some(government) = name.strip_prefix(REPUTATION_PREFIX) {
            self.set_reputation(government, value as f64);
        } else if name == condition::SEED {
            self.set_fortune(value);
        } else if name.starts_with(LICENSE_PREFIX) {
            self.conditions.insert(name.into(), (value != 0).into());
        } else if !is_derived(name) {
            self.conditions.insert(name.into(), value);
        }
        if let Some(value) = watched(self).filter(|&it| Some(it) != before) {
            let occurrence = Occurrence::Condition(name.into(), value);
            self.note(|cause| (occurrence, cause.map(|it| it.at_word(name))));
        }
    }

    fn perform(&mut self, deed: &Deed) {
        self.carry_out(deed, None);
    }
}
