//! Putting texts into the words that a player reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_analysis::Mission;
use skywright_schema::tables::{EventKey, MissionKey, RootKey};
use skywright_schema::{Kind, Statement};
use skywright_script::{Dice, Host, InsertKind, Phrase, Phrasebook, fill, numeral};
use skywright_syntax::Node;
use skywright_workspace::Snapshot;
use uuid::Uuid;

use crate::terms::{model_name, planet_name, system_name};
use crate::{Pilot, calendar};

/// The text of each placeholder, by its name with the brackets.
pub(crate) type Placeholders = BTreeMap<String, String>;

pub(crate) fn phrasebook(snapshot: &Arc<Snapshot>, seed: u64) -> Phrasebook<'static> {
    let snapshot = Arc::clone(snapshot);
    let source = move |name: &str| {
        let (index, mut nodes) = (&snapshot.index, Vec::new());
        for (file, definition) in index.roots(Kind::Phrase, name) {
            if definition.overwrites {
                nodes.clear();
            }
            nodes.push(index.files()[file].tree().node(definition.node));
        }
        (!nodes.is_empty()).then(|| Phrase::parse(nodes))
    };
    Phrasebook::new(source, Dice::new(seed))
}

/// A text with its phrases drawn, and those placeholders filled that `lookup` knows.
pub(crate) fn expand(
    text: &str,
    phrases: &mut Phrasebook<'_>,
    lookup: impl Fn(&str) -> Option<String>,
) -> String {
    /// How many times over a placeholder may stand for another.
    const DEEPEST: usize = 4;
    let mut text = text.to_owned();
    for _ in 0..DEEPEST {
        let expanded = phrases.expand(&text);
        text = fill(&expanded, InsertKind::Placeholder, |name, _| lookup(name));
        if text == expanded {
            break;
        }
    }
    text
}

/// A text with the values of the conditions that it shows.
pub(crate) fn with_values(text: &str, host: &mut impl Host) -> String {
    fill(text, InsertKind::Condition, |name, format| {
        Some(numeral::formatted(format, host.get(name)))
    })
}

/// Such as "a, b, and c", if there are any.
pub(crate) fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    match &items.collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(only.clone()),
        [first, second] => Some(format!("{first} and {second}")),
        [others @ .., last] => Some(format!("{}, and {last}", others.join(", "))),
    }
}

impl Pilot {
    /// A book whose draws differ from those of the last.
    pub(crate) fn phrases(&mut self) -> Phrasebook<'static> {
        phrasebook(&self.snapshot, self.dice.roll(u64::MAX))
    }

    /// A text as it is shown now. `ship` is the one that it is about, if not the flagship.
    pub(crate) fn worded(&mut self, text: &str, ship: Option<Uuid>) -> String {
        let mut placeholders = match text.contains(['<', '$']) {
            true => self.substitutions(None, |it| self.passes(it)),
            false => return with_values(text, self),
        };
        if let Some(ship) = ship.and_then(|it| self.vessel(it)) {
            placeholders.insert("<ship>".to_owned(), ship.name.to_string());
            placeholders.insert(
                "<model>".to_owned(),
                model_name(self, &ship.model).to_owned(),
            );
        }
        let text = expand(text, &mut self.phrases(), |name| {
            placeholders.get(name).cloned().or_else(|| self.about(name))
        });
        with_values(&text, self)
    }

    /// What `substitutions` give. Of those with one name, the last whose conditions hold counts.
    pub(crate) fn substitutions(
        &self,
        mission: Option<&Mission<'_>>,
        mut holds: impl FnMut(Node<'_>) -> bool,
    ) -> Placeholders {
        let blocks = self
            .roots(RootKey::Substitutions)
            .chain(
                self.changed_lines()
                    .filter(|it| it.is(EventKey::Substitutions)),
            )
            .chain(
                mission
                    .into_iter()
                    .flat_map(|it| it.all(&[MissionKey::Substitutions]).copied()),
            );
        let is_in_force = |line: &Statement<'_>| !line.node.has_children() || holds(line.node);
        let lines = blocks.flat_map(|it| it.children()).filter(is_in_force);
        lines
            .filter_map(|it| Some((it.text(0)?.to_owned(), it.text(1)?.to_owned())))
            .collect()
    }

    /// What a placeholder says of the pilot. One who has no ship is lent a name for it.
    pub(crate) fn about(&self, name: &str) -> Option<String> {
        let (pilot, past) = (self, &self.past);
        let original = past.original_name.as_ref().unwrap_or(&pilot.name);
        let planet =
            |it: &Option<Arc<str>>| it.as_deref().map(|it| planet_name(pilot, it).to_owned());
        Some(match name {
            "<first>" => pilot.name[0].to_string(),
            "<last>" => pilot.name[1].to_string(),
            "<original first>" => original[0].to_string(),
            "<original last>" => original[1].to_string(),
            "<ship>" | "<flagship>" => pilot
                .flagship()
                .map_or("Test Ship", |it| &it.name)
                .to_owned(),
            "<model>" | "<flagship model>" => pilot
                .flagship()
                .map_or("ship", |it| model_name(pilot, &it.model))
                .to_owned(),
            "<system>" | "<current system>" => system_name(pilot, &pilot.here.system).to_owned(),
            "<previous system>" => system_name(pilot, &past.previous.system).to_owned(),
            "<start system>" => system_name(pilot, &past.start_place.system).to_owned(),
            "<current planet>" => planet(&pilot.here.planet)?,
            "<previous planet>" => planet(&past.previous.planet)?,
            "<start planet>" => planet(&past.start_place.planet)?,
            "<date>" => calendar::short(pilot.date),
            "<day>" => calendar::long(pilot.date),
            "<start date>" => calendar::short(past.start_date),
            "<start long date>" => calendar::long(past.start_date),
            "<start credits>" => numeral::credits(past.start_account.credits),
            "<start credit score>" => past.start_account.score.to_string(),
            "<start debt>" => numeral::credits(past.start_account.total_debt()),
            _ => return None,
        })
    }
}
