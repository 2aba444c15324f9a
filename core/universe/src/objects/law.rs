use std::collections::BTreeMap;

use skywright_schema::tables::ContrabandKey;
use skywright_schema::{Kind, Modifier, Statement, attribute};

use crate::{Attributes, Proviso};

/// What a government punishes, and where.
#[derive(Clone, Debug, Default)]
pub struct Law {
    /// Filters, of which any one must pass a place for the law to hold there. With none, it holds everywhere.
    pub zones: Proviso,
    /// Multiplies its fines, if it is not 1.
    pub severity: Option<f64>,
    /// The conversation with which it puts a pilot to death.
    pub death_sentence: Option<String>,
    /// What it fines for.
    pub illegals: Bans<i64>,
    /// What it puts to death for, with any conversation of its own. An entry of `None` is allowed.
    pub atrocities: Bans<Option<Option<String>>>,
}

/// A list of ships and outfits, with what each brings on a pilot.
#[derive(Clone, Debug, Default)]
pub struct Bans<T> {
    /// Whether what is banned everywhere is allowed here, unless it is listed.
    pub ignores_universal: bool,
    listed: BTreeMap<(Kind, String), T>,
}

/// What a pilot gets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sentence {
    /// So many credits, which may be none.
    Fine(i64),
    /// Death, with a conversation that is not the government's usual one.
    Death(Option<String>),
}

impl Law {
    /// What it gives for having a ship or an outfit of this name and these attributes.
    pub fn sentence(&self, kind: Kind, name: &str, attributes: &Attributes) -> Sentence {
        let key = (kind, name.to_owned());
        let is_universal =
            !self.atrocities.ignores_universal && attributes.get(attribute::ATROCITY) > 0.0;
        let listed = self.atrocities.listed.get(&key).cloned();
        if let Some(conversation) = listed.unwrap_or(is_universal.then_some(None)) {
            return Sentence::Death(conversation);
        }
        let universal =
            attributes.get(attribute::ILLEGAL) as i64 * i64::from(!self.illegals.ignores_universal);
        match self.illegals.listed.get(&key).copied().unwrap_or(universal) {
            _ if self.severity == Some(0.0) => Sentence::Fine(0),
            ..0 => Sentence::Death(None),
            fine => Sentence::Fine(fine),
        }
    }
}

impl<T: Default> Bans<T> {
    pub(super) fn load(&mut self, block: &Statement<'_>, ban: impl Fn(&Statement<'_>) -> T) {
        if block.clears {
            self.listed.clear();
        }
        for line in block.children() {
            let kind = match line.key() {
                Some(ContrabandKey::Ship) => Kind::Ship,
                Some(ContrabandKey::Outfit) => Kind::Outfit,
                Some(ContrabandKey::IgnoreUniversal) | None => {
                    self.ignores_universal = !line.removes();
                    continue;
                }
            };
            let key = (kind, line.text(0).unwrap_or_default().to_owned());
            match line.modifier {
                Some(Modifier::Remove) => self.listed.remove(&key),
                Some(_) => self.listed.insert(key, T::default()),
                None => self.listed.insert(key, ban(&line)),
            };
        }
    }
}
