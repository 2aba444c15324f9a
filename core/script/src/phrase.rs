//! Texts that are put together by chance.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skywright_schema::tables::PhraseKey;
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use crate::{Dice, InsertKind, fill};

/// Phrases within more phrases than this give no text.
const DEEPEST: usize = 64;
/// The most work for one text. Each phrase, word and replacement is a step, and so is each kilobyte
/// that one of them goes through.
const MOST_STEPS: usize = 100_000;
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
    steps: usize,
    /// The first limit that the text has met: its amount, and of what.
    limit: Option<(usize, &'static str)>,
}

impl<'a> Phrasebook<'a> {
    /// A book whose draws follow from `dice`.
    pub fn new(source: impl Fn(&str) -> Option<Phrase> + Send + Sync + 'a, dice: Dice) -> Self {
        Self {
            source: Arc::new(source),
            known: FxHashMap::default(),
            dice,
            open: Vec::new(),
            steps: 0,
            limit: None,
        }
    }

    /// One text of a phrase, if it is defined.
    pub fn draw(&mut self, name: &str) -> Option<String> {
        let text = self.draw_within(name)?;
        Some(self.finish(text))
    }

    /// One text of a phrase that has no name.
    pub fn draw_from(&mut self, phrase: &Phrase) -> String {
        let mut text = String::new();
        self.add_alternative(phrase, &mut text);
        self.finish(text)
    }

    /// The text with each `${phrase}` drawn. One that is not defined leaves its name.
    pub fn expand(&mut self, text: &str) -> String {
        let text = fill(text, InsertKind::Phrase, |name, _| {
            Some(self.draw_within(name).unwrap_or_else(|| name.to_owned()))
        });
        self.finish(text)
    }

    /// A text that has met a limit says so, wherever it is read.
    fn finish(&mut self, text: String) -> String {
        self.steps = 0;
        match self.limit.take() {
            Some((amount, unit)) => format!("{text} [cut short at the limit of {amount} {unit}]"),
            None => text,
        }
    }

    /// Counts a step that goes through so many bytes. Says whether it may be taken.
    fn step(&mut self, bytes: usize) -> bool {
        self.steps += 1 + bytes / 1024;
        if self.steps > MOST_STEPS {
            self.limit.get_or_insert((MOST_STEPS, "steps for a phrase"));
        }
        self.steps <= MOST_STEPS
    }

    fn cut(&mut self, text: &mut String) {
        if text.len() > LONGEST {
            text.truncate(text.floor_char_boundary(LONGEST));
            self.limit.get_or_insert((LONGEST, "bytes in a phrase"));
        }
    }

    fn draw_within(&mut self, name: &str) -> Option<String> {
        let read = || (self.source)(name).map(Arc::new);
        let phrase = self.known.entry(name.into()).or_insert_with(read).clone()?;
        let mut text = String::new();
        if self.open.len() >= DEEPEST {
            self.limit
                .get_or_insert((DEEPEST, "phrases within each other"));
        } else if self.step(0) && self.open.iter().all(|it| **it != *name) {
            self.open.push(name.into());
            self.add_alternative(&phrase, &mut text);
            self.open.pop();
        }
        Some(text)
    }

    fn add_alternative(&mut self, phrase: &Phrase, text: &mut String) {
        for part in self.dice.pick(&phrase.0).into_iter().flatten() {
            if self.add(part, text).is_none() {
                break;
            }
        }
    }

    /// Gives none once the steps have run out.
    fn add(&mut self, part: &Part, text: &mut String) -> Option<()> {
        let added = match part {
            Part::Word(words) => {
                let word = words.pick(&mut self.dice);
                self.step(word.len()).then(|| {
                    fill(word, InsertKind::Phrase, |name, _| {
                        Some(self.draw_within(name).unwrap_or_default())
                    })
                })?
            }
            Part::Phrase(names) => {
                let name = names.pick(&mut self.dice);
                self.step(name.len())
                    .then(|| self.draw_within(name).unwrap_or_default())?
            }
            Part::Replace(pairs) => {
                for [old, new] in pairs {
                    self.step(text.len() + old.len() + new.len())
                        .then_some(())?;
                    if !old.is_empty() {
                        *text = text.replacen(&**old, new, LONGEST / new.len().max(1) + 1);
                        self.cut(text);
                    }
                }
                String::new()
            }
        };
        text.push_str(&added);
        self.cut(text);
        self.step(added.len()).then_some(())
    }
}
