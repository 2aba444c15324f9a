//! The lines of an object that are left once all its definitions have been read.
//!
//! This follows the schema alone, so it serves every kind of object, and tells where each of its
//! values comes from and what each line did to those before it.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;
use skywright_schema::tables::{OutfitterKey, ShipyardKey, SystemKey};
use skywright_schema::{Modifier, Repeat, Statement};
use skywright_syntax::{Node, NodeId, Token};
use smallvec::SmallVec;

use crate::StellarObject;
use crate::id::Names;

/// The surviving lines of one object, or of one block in it. `O` says where a line comes from.
#[derive(Clone, Debug)]
pub struct Merged<'tree, O> {
    /// In the order read. A part that is gone leaves a gap.
    parts: Vec<Option<Part<'tree, O>>>,
    /// For each slot of the table, the parts of each item in it.
    slots: FxHashMap<usize, FxHashMap<&'tree str, SmallVec<[usize; 1]>>>,
    /// The lines that a `remove` could describe, in order, each with the index of its part. They are
    /// gathered only once there is such a `remove`.
    likenesses: FxHashMap<Likeness<'tree>, VecDeque<(usize, Node<'tree>)>>,
    /// How many of the parts those are from.
    likened: usize,
}

/// All that the game compares of an item which is removed by describing it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Likeness<'tree> {
    /// A stellar object's sprite and orbit.
    Object(String, [u64; 3]),
    /// A slot, and how many of each name are listed, as for the ships of a fleet's variant.
    Tally(usize, BTreeMap<&'tree str, u64>),
}

/// One value of an object.
#[derive(Clone, Debug)]
pub struct Part<'tree, O> {
    /// Where it was read.
    pub origin: O,
    /// The line that gave it.
    pub line: Statement<'tree>,
    /// Which of the line's words it is, if each is an item of its own.
    pub word: Option<Token<'tree>>,
    /// What is left under it, if several blocks can be merged there. Else all its lines count.
    pub block: Option<Merged<'tree, O>>,
    /// Lines under it that have been taken out.
    pub omitted: Vec<NodeId>,
}

/// What a line did to those before it.
#[derive(Clone, Debug)]
pub enum Consequence<'tree, O> {
    /// Without `remove`, it emptied a list that held these.
    Restarted(Statement<'tree>, Vec<Part<'tree, O>>),
    /// It took the place of this.
    Replaced(Statement<'tree>, Part<'tree, O>),
    /// It was to remove something that is not there: this word, or else the whole of what it names.
    Missed(Statement<'tree>, Option<Token<'tree>>),
}

impl<O> Default for Merged<'_, O> {
    fn default() -> Self {
        Self {
            parts: Vec::new(),
            slots: FxHashMap::default(),
            likenesses: FxHashMap::default(),
            likened: 0,
        }
    }
}

impl<'tree, O> Part<'tree, O> {
    /// What tells it from others in its list: as a rule its first argument.
    pub fn item(&self) -> &'tree str {
        self.word.map_or_else(|| item(&self.line), |word| word.text)
    }
}

impl<'tree, O: Copy> Merged<'tree, O> {
    /// What is left, in the order in which it was read.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = &Part<'tree, O>> {
        self.parts.iter().flatten()
    }

    /// Whether an item is in the list that `line` belongs to.
    pub fn holds(&self, line: &Statement<'_>, item: &str) -> bool {
        let found = self
            .slots
            .get(&line.slot())
            .and_then(|items| items.get(item));
        found.is_some_and(|parts| !parts.is_empty())
    }

    /// How many items are in the list that `line` belongs to.
    pub fn count(&self, line: &Statement<'_>) -> usize {
        let items = self.slots.get(&line.slot()).into_iter();
        let indices = items.flat_map(|it| it.values().flatten());
        indices.filter(|&&it| self.parts[it].is_some()).count()
    }

    /// Reads the lines under `parent` as one more definition.
    pub fn apply(&mut self, origin: O, parent: &Statement<'tree>) -> Vec<Consequence<'tree, O>> {
        self.apply_lines(origin, parent.children())
    }

    /// Likewise, for only some of those lines.
    pub fn apply_lines(
        &mut self,
        origin: O,
        lines: impl Iterator<Item = Statement<'tree>>,
    ) -> Vec<Consequence<'tree, O>> {
        let mut effects = Vec::new();
        for line in lines.filter(|line| !line.is_refused()) {
            self.apply_line(origin, line, &mut effects);
        }
        effects
    }

    fn apply_line(
        &mut self,
        origin: O,
        line: Statement<'tree>,
        effects: &mut Vec<Consequence<'tree, O>>,
    ) {
        let is_any =
            |ships, outfits| line.is::<ShipyardKey>(ships) || line.is::<OutfitterKey>(outfits);
        let is_stock = is_any(ShipyardKey::Stock, OutfitterKey::Stock);
        if is_any(ShipyardKey::Clear, OutfitterKey::Clear)
            || is_any(ShipyardKey::Remove, OutfitterKey::Remove)
        {
            self.empty(ShipyardKey::Item as usize);
            return;
        }
        if line.clears {
            let dropped = self.empty(line.slot());
            if line.removes() {
                return;
            }
            effects.extend((!dropped.is_empty()).then_some(Consequence::Restarted(line, dropped)));
        }
        let part = |line, word| Part {
            origin,
            line,
            word,
            block: None,
            omitted: Vec::new(),
        };
        let has_words = line.spec.is_open_ended && line.argument(0).is_some();
        match line.spec.repeat {
            _ if is_stock => {
                for item in line.children().filter(|item| !item.is_refused()) {
                    self.push(line.slot(), part(item, None));
                }
            }
            Repeat::Lists if has_words && line.removes() => {
                let missed = line
                    .arguments()
                    .filter(|word| self.take(&line, word.text).is_empty());
                effects.extend(missed.map(|word| Consequence::Missed(line, Some(word))));
            }
            Repeat::Lists if line.removes() => {
                effects.extend((!self.remove(&line)).then_some(Consequence::Missed(line, None)));
            }
            Repeat::Lists if has_words => {
                line.arguments()
                    .for_each(|word| self.push(line.slot(), part(line, Some(word))));
            }
            Repeat::Merges => {
                let mut earlier = self.take(&line, item(&line)).pop();
                let mut block = earlier
                    .as_mut()
                    .and_then(|it| it.block.take())
                    .unwrap_or_default();
                effects.extend(block.apply(origin, &line));
                // A block that gives no value keeps the one that stood beside the earlier.
                let head = earlier.filter(|it| it.line.arguments().len() > line.arguments().len());
                self.push(
                    line.slot(),
                    Part {
                        block: Some(block),
                        ..head.unwrap_or(part(line, None))
                    },
                );
            }
            // What `add` and `remove` do to a single value is shown best by keeping their line.
            Repeat::Replaces | Repeat::ReplacesItem if line.modifier.is_none() => {
                let replaced = self.take(&line, item(&line));
                effects.extend(
                    replaced
                        .into_iter()
                        .map(|it| Consequence::Replaced(line, it)),
                );
                self.push(line.slot(), part(line, None));
            }
            _ => self.push(line.slot(), part(line, None)),
        }
    }

    fn push(&mut self, slot: usize, part: Part<'tree, O>) {
        let items = self.slots.entry(slot).or_default();
        items.entry(part.item()).or_default().push(self.parts.len());
        self.parts.push(Some(part));
    }

    fn empty(&mut self, slot: usize) -> Vec<Part<'tree, O>> {
        let items = self.slots.remove(&slot).unwrap_or_default();
        let mut indices: Vec<_> = items.into_values().flatten().collect();
        indices.sort_unstable();
        indices
            .into_iter()
            .filter_map(|index| self.parts[index].take())
            .collect()
    }

    fn take(&mut self, line: &Statement<'_>, item: &str) -> Vec<Part<'tree, O>> {
        let indices = self
            .slots
            .get_mut(&line.slot())
            .and_then(|items| items.remove(item));
        indices
            .into_iter()
            .flatten()
            .filter_map(|index| self.parts[index].take())
            .collect()
    }

    /// Says whether there was anything to remove.
    fn remove(&mut self, line: &Statement<'tree>) -> bool {
        if line.is(SystemKey::Object) {
            return self.remove_object(line);
        }
        // An item with figures, such as a fleet with its period, may be listed and go many times.
        if line.spec.required.len() > 1 {
            let indices = self
                .slots
                .get_mut(&line.slot())
                .and_then(|it| it.get_mut(item(line)));
            let first = indices.filter(|it| !it.is_empty()).map(|it| it.remove(0));
            return first.and_then(|index| self.parts[index].take()).is_some();
        }
        if !line.spec.required.is_empty() {
            return !self.take(line, item(line)).is_empty();
        }
        self.liken();
        let alike = self.likenesses.remove(&tally(line)).into_iter().flatten();
        alike.filter_map(|it| self.parts[it.0].take()).count() > 0
    }

    fn remove_object(&mut self, line: &Statement<'tree>) -> bool {
        self.liken();
        let pattern = StellarObject::read(line, &mut Names::default().closed()).0;
        let Some(alike) = self.likenesses.get_mut(&Likeness::of(&pattern)) else {
            return false;
        };
        while let Some((index, node)) = alike.pop_front() {
            match &mut self.parts[index] {
                None => continue,
                Some(part) if node.ancestors().any(|it| part.omitted.contains(&it.id())) => {
                    continue;
                }
                Some(part) if part.line.node.id() != node.id() => part.omitted.push(node.id()),
                part => *part = None,
            }
            return true;
        }
        false
    }

    fn liken(&mut self) {
        let mut names = Names::default().closed();
        let parts = self.parts.iter().enumerate().skip(self.likened);
        for (index, line) in parts.filter_map(|(index, it)| Some((index, it.as_ref()?.line))) {
            let mut note = |likeness, node| {
                self.likenesses
                    .entry(likeness)
                    .or_default()
                    .push_back((index, node));
            };
            if !line.is(SystemKey::Object) {
                note(tally(&line), line.node);
                continue;
            }
            let mut pending = vec![line];
            while let Some(next) = pending.pop() {
                let (object, moons) = StellarObject::read(&next, &mut names);
                note(Likeness::of(&object), next.node);
                pending.extend(moons.into_iter().rev());
            }
        }
        self.likened = self.parts.len();
    }
}

impl Likeness<'_> {
    fn of(object: &StellarObject) -> Self {
        // Adding 0 turns -0 into 0.
        let orbit = [object.distance, object.period, object.offset].map(|it| (it + 0.0).to_bits());
        Self::Object(object.sprite_name().to_owned(), orbit)
    }
}

impl<O> Part<'_, O> {
    /// Whether an `add` on its line has done its work, and would mislead in a merged listing.
    pub fn is_spent_add(&self) -> bool {
        let is_list = self.line.spec.repeat == Repeat::Lists || self.line.spec.restarts.is_some();
        is_list && self.line.modifier == Some(Modifier::Add)
    }
}

fn item<'tree>(line: &Statement<'tree>) -> &'tree str {
    let is_keyed = matches!(line.spec.repeat, Repeat::Lists | Repeat::ReplacesItem);
    line.text(0)
        .filter(|_| is_keyed || line.spec.words.is_empty())
        .unwrap_or_default()
}

fn tally<'tree>(block: &Statement<'tree>) -> Likeness<'tree> {
    let mut counts = BTreeMap::<_, u64>::new();
    for line in block.node.children() {
        let count = line.token(1).and_then(Token::number).unwrap_or(1.0);
        let total = counts.entry(line.first().text).or_default();
        *total = total.saturating_add((count as u64).max(1));
    }
    Likeness::Tally(block.slot(), counts)
}
