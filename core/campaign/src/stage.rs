//! A pilot in a conversation, which puts its texts into words and keeps note of what it does.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_analysis::Mission;
use skywright_schema::tables::{EventKey, MissionKey, RootKey};
use skywright_schema::{Kind, Statement};
use skywright_script::{
    Deed, Dice, Form, Host, InsertKind, Library, Phrase, Phrasebook, fill, is_chance, numeral,
};
use skywright_syntax::Node;
use skywright_workspace::Snapshot;

use crate::pilot::is_derived;
use crate::terms::{Placeholders, Terms, model_name, planet_name, system_name};
use crate::{Pilot, calendar};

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

fn phrasebook(snapshot: &Arc<Snapshot>, seed: u64) -> Phrasebook<'static> {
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
        stage.terms.placeholders = stage.substitutions(mission);
        stage.terms.placeholders.extend(drawn);
        stage
    }

    pub(crate) fn value(&self, name: &str) -> Option<i64> {
        self.pinned
            .get(name)
            .copied()
            .or_else(|| self.pilot.value(name).filter(|_| !is_chance(name)))
    }

    /// Of those with one name, the last whose conditions hold counts.
    fn substitutions(&mut self, mission: Option<&Mission<'_>>) -> Placeholders {
        let pilot = self.pilot.clone();
        let blocks = pilot
            .roots(RootKey::Substitutions)
            .chain(
                pilot
                    .changed_lines()
                    .filter(|it| it.is(EventKey::Substitutions)),
            )
            .chain(
                mission
                    .into_iter()
                    .flat_map(|it| it.all(&[MissionKey::Substitutions]).copied()),
            );
        let mut library = Library::default();
        let holds = |line: &Statement<'_>| {
            !line.node.has_children() || library.evaluate(Form::Set, line.node, self) != 0
        };
        let lines = blocks.flat_map(|it| it.children()).filter(holds);
        lines
            .filter_map(|it| Some((it.text(0)?.to_owned(), it.text(1)?.to_owned())))
            .collect()
    }

    /// What a placeholder says of the pilot. One who has no ship is lent a name for it.
    fn about_pilot(&self, name: &str) -> Option<String> {
        let (pilot, past) = (&self.pilot, &self.pilot.past);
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
        /// How many times over a placeholder may stand for another.
        const DEEPEST: usize = 4;
        let mut text = text.to_owned();
        for _ in 0..DEEPEST {
            let expanded = self.phrases.expand(&text);
            text = fill(&expanded, InsertKind::Placeholder, |name, _| {
                self.terms
                    .placeholders
                    .get(name)
                    .cloned()
                    .or_else(|| self.about_pilot(name))
            });
            if text == expanded {
                break;
            }
        }
        fill(&text, InsertKind::Condition, |name, format| {
            Some(numeral::formatted(format, self.get(name)))
        })
    }
}
