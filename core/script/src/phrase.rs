//! Texts that are put together by chance.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skywright_schema::tables::PhraseKey;
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use crate::{Dice, InsertKind, fill};

/// Phrases within more phrases than this give no text.
const DEEPEST: usize = 64;
/// One text draws no more phrases than this.
const MOST_DRAWS: usize = 10_000;
/// The text of a phrase stops growing once it has this many bytes.
const LONGEST: usize = 65_536;

/// Finds a phrase by its name.
type Source<'a> = dyn Fn(&str) -> Option<Phrase> + Send + Sync + 'a;

/// All the definitions of one phrase, of which one is picked each time.
#[derive(Debug, Default)]
pub struct Phrase(Vec<Vec<Part>>);

#[derive(Debug)]
enum Part {
    Word(Weighted),
    Phrase(Weighted),
    Replace(Vec<[Box<str>; 2]>),
}

/// Texts, each with the sum of the weights up to and with its own.
#[derive(Debug)]
struct Weighted(Vec<(u64, Box<str>)>);

impl Phrase {
    /// Reads the `phrase` nodes of one name.
    pub fn parse<'tree>(definitions: impl IntoIterator<Item = Node<'tree>>) -> Self {
        let sentence = |node| {
            let lines = read::<PhraseKey>(node).filter(|(_, line)| line.node.has_children());
            let parts = lines.map(|(key, line)| match key {
                PhraseKey::Word => Part::Word(Weighted::read(&line)),
                PhraseKey::Phrase => Part::Phrase(Weighted::read(&line)),
                PhraseKey::Replace => {
                    let pair =
                        |it: Statement<'_>| [0, 1].map(|at| it.text(at).unwrap_or("").into());
                    Part::Replace(line.children().map(pair).collect())
                }
            });
            Some(parts.collect::<Vec<_>>()).filter(|parts| !parts.is_empty())
        };
        Self(definitions.into_iter().filter_map(sentence).collect())
    }
}

impl Weighted {
    fn read(block: &Statement<'_>) -> Self {
        let mut total = 0;
        let entry = |line: Statement<'_>| {
            total += u64::from(line.number(1).map_or(1, |it| it as u32).max(1));
            (total, line.node.first().text.into())
        };
        Self(block.children().map(entry).collect())
    }

    fn pick(&self, dice: &mut Dice) -> &str {
        let roll = dice.roll(self.0.last().map_or(0, |&(total, _)| total));
        let index = self.0.partition_point(|&(sum, _)| sum <= roll);
        self.0.get(index).map_or("", |(_, text)| text)
    }
}

/// Draws phrases by their names, reading each from `source` when it is first wanted.
#[derive(Clone)]
pub struct Phrasebook<'a> {
    source: Arc<Source<'a>>,
    known: FxHashMap<Box<str>, Option<Arc<Phrase>>>,
    dice: Dice,
    /// The phrases that are being drawn. One that includes itself gives no text there.
    open: Vec<Box<str>>,
    draws: usize,
}

impl<'a> Phrasebook<'a> {
    /// A book whose draws follow from `dice`.
    pub fn new(source: impl Fn(&str) -> Option<Phrase> + Send + Sync + 'a, dice: Dice) -> Self {
        Self {
            source: Arc::new(source),
            known: FxHashMap::default(),
            dice,
            open: Vec::new(),
            draws: 0,
        }
    }

    /// One text of a phrase, if it is defined.
    pub fn draw(&mut self, name: &str) -> Option<String> {
        self.draws = 0;
        self.draw_within(name)
    }

    /// One text of a phrase that has no name.
    pub fn draw_from(&mut self, phrase: &Phrase) -> String {
        let mut text = String::new();
        self.draws = 0;
        self.add_alternative(phrase, &mut text);
        text
    }

    /// The text with each `${phrase}` drawn. One that is not defined leaves its name.
    pub fn expand(&mut self, text: &str) -> String {
        self.draws = 0;
        fill(text, InsertKind::Phrase, |name, _| {
            Some(self.draw_within(name).unwrap_or_else(|| name.to_owned()))
        })
    }

    fn draw_within(&mut self, name: &str) -> Option<String> {
        let read = || (self.source)(name).map(Arc::new);
        let phrase = self.known.entry(name.into()).or_insert_with(read).clone()?;
        let mut text = String::new();
        self.draws += 1;
        let is_open = self.open.iter().any(|it| **it == *name);
        if is_open || self.open.len() >= DEEPEST || self.draws > MOST_DRAWS {
            return Some(text);
        }
        self.open.push(name.into());
        self.add_alternative(&phrase, &mut text);
        self.open.pop();
        Some(text)
    }

    fn add_alternative(&mut self, phrase: &Phrase, text: &mut String) {
        for part in self.dice.pick(&phrase.0).into_iter().flatten() {
            self.add(part, text);
            text.truncate(text.floor_char_boundary(LONGEST));
        }
    }

    fn add(&mut self, part: &Part, text: &mut String) {
        match part {
            Part::Word(words) => {
                let word = words.pick(&mut self.dice);
                text.push_str(&fill(word, InsertKind::Phrase, |name, _| {
                    Some(self.draw_within(name).unwrap_or_default())
                }));
            }
            Part::Phrase(names) => {
                let name = names.pick(&mut self.dice);
                text.extend(self.draw_within(name));
            }
            Part::Replace(pairs) => {
                for [old, new] in pairs.iter().filter(|[old, _]| !old.is_empty()) {
                    *text = text.replacen(&**old, new, LONGEST / new.len().max(1) + 1);
                    text.truncate(text.floor_char_boundary(LONGEST));
                }
            }
        }
    }
}
