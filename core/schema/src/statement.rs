//! Reading lines through a table.

use skywright_syntax::{Node, Span, Token, Tree};
use smallvec::SmallVec;

use crate::tables::{ConditionKey, RootKey};
use crate::{Argument, Body, Key, KeySpec, Modifier, Repeat, Table};

/// A line that a table recognises, split into modifier, key and arguments.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'tree> {
    /// The line.
    pub node: Node<'tree>,
    /// The word beside the key.
    pub modifier: Option<Modifier>,
    /// What the schema says of the key.
    pub spec: &'static KeySpec,
    /// Whether the list that the key belongs to is emptied before this line is applied.
    pub clears: bool,
    table: &'static Table,
    index: u16,
    first_argument: u16,
}

/// What a table makes of a line. It fits in a register, where a whole statement would be copied.
#[derive(Clone, Copy)]
struct Reading {
    index: u16,
    first_argument: u16,
    modifier: Option<Modifier>,
    clears: bool,
}

impl Table {
    /// Reads one line on its own.
    #[inline]
    pub fn parse<'tree>(&'static self, node: Node<'tree>) -> Option<Statement<'tree>> {
        Some(self.statement(node, self.recognise(node)?))
    }

    #[inline]
    fn statement<'tree>(&'static self, node: Node<'tree>, reading: Reading) -> Statement<'tree> {
        Statement {
            node,
            modifier: reading.modifier,
            spec: &self.keys[usize::from(reading.index)],
            clears: reading.clears,
            table: self,
            index: reading.index,
            first_argument: reading.first_argument,
        }
    }

    fn recognise(&'static self, node: Node<'_>) -> Option<Reading> {
        let word = |index| node.token(index).map_or("", |it| it.text);
        let first = word(0);
        if self.modifiers.is_empty() || Modifier::leading(first).is_none() {
            let index = (self.find)(first, &|| [word(1), word(2)])?;
            let spec = &self.keys[index];
            if !spec.yields_if_incomplete && !self.modifiers.contains(&Modifier::Clear) {
                return Some(Reading {
                    index: index as u16,
                    first_argument: spec.words.len() as u16,
                    modifier: None,
                    clears: false,
                });
            }
        }
        self.recognise_unusual(node)
    }

    /// For a line that may have a modifier, or whose key has several forms.
    #[inline(never)]
    fn recognise_unusual(&'static self, node: Node<'_>) -> Option<Reading> {
        let word = |index| node.token(index).map_or("", |it| it.text);
        let mut first = word(0);
        let mut modifier = None;
        if !self.modifiers.is_empty() && node.tokens().len() > 1 {
            modifier = Modifier::leading(first).filter(|it| self.modifiers.contains(it));
        }
        let skipped = usize::from(modifier.is_some());
        if modifier.is_some() {
            first = word(1);
        }
        let at = |index: usize| Reading {
            index: index as u16,
            first_argument: (skipped + self.keys[index].words.len()) as u16,
            modifier,
            clears: false,
        };
        let mut reading = at((self.find)(first, &|| {
            [word(skipped + 1), word(skipped + 2)]
        })?);
        let mut line = self.statement(node, reading);
        while line.spec.yields_if_incomplete && !line.is_complete() {
            reading = at(line.index() + 1);
            line = self.statement(node, reading);
        }
        let is_cleared = modifier.is_none()
            && self.modifiers.contains(&Modifier::Clear)
            && line.text(0) == Some(Modifier::Clear.keyword());
        if is_cleared {
            reading.modifier = Some(Modifier::Clear);
            reading.first_argument += 1;
            line = self.statement(node, reading);
        }
        // What `remove object` takes out is written under it.
        let names_an_item = || {
            line.argument(0).is_some()
                || (line.spec.repeat == Repeat::Lists
                    && line.spec.required.is_empty()
                    && node.has_children())
        };
        reading.clears = line.removes() && !names_an_item();
        Some(reading)
    }

    /// The lines among `nodes` that the table recognises, read as one definition.
    pub fn read<'tree>(
        &'static self,
        nodes: impl Iterator<Item = Node<'tree>>,
    ) -> impl Iterator<Item = Statement<'tree>> {
        let mut restarted = SmallVec::<[usize; 4]>::new();
        nodes.filter_map(move |node| {
            let mut statement = self.parse(node)?;
            if let (None, Some(list)) = (statement.modifier, statement.spec.restarts)
                && !restarted.contains(&list)
            {
                restarted.push(list);
                statement.clears = true;
            }
            Some(statement)
        })
    }
}

impl<'tree> Statement<'tree> {
    /// The key, if the line belongs to the table `K`.
    #[inline]
    pub fn key<K: Key>(&self) -> Option<K> {
        self.table.is::<K>().then(|| K::ALL[self.index()])
    }

    /// Whether the line is a use of `key`.
    #[inline]
    pub fn is<K: Key>(&self, key: K) -> bool {
        self.key() == Some(key)
    }

    /// The table that recognised the line.
    #[inline]
    pub fn table(&self) -> &'static Table {
        self.table
    }

    /// The table of a line that is to be added under it.
    pub fn table_below(&self) -> Option<&'static Table> {
        // Until it has such a line, a key with two forms reads as the one that has no block.
        let forms = self.table.keys.iter().filter(|it| {
            it.words == self.spec.words
                && !self.node.has_children()
                && self
                    .arguments()
                    .len()
                    .checked_sub(1)
                    .is_none_or(|last| it.argument(last).is_some())
        });
        match self.is(ConditionKey::Test) {
            true => Some(self.table),
            false => std::iter::once(self.spec)
                .chain(forms)
                .find_map(KeySpec::children),
        }
    }

    /// Equal for the lines of one table that fill the same list or field.
    pub fn slot(&self) -> usize {
        self.spec.restarts.unwrap_or_else(|| {
            let is_alike = |other: &&KeySpec| other.words == self.spec.words;
            let earlier = self.table.keys[..self.index()].iter().rev();
            self.index() - earlier.take_while(is_alike).count()
        })
    }

    /// Whether the line takes something away, by `remove` or by `clear`.
    #[inline]
    pub fn removes(&self) -> bool {
        matches!(self.modifier, Some(Modifier::Remove | Modifier::Clear))
    }

    /// Whether the game skips the line for its modifier.
    #[inline]
    pub fn is_refused(&self) -> bool {
        self.modifier
            .is_some_and(|it| self.spec.refused.contains(&it))
    }

    /// Whether it has every argument that it needs, and a block if it needs one.
    #[inline]
    pub fn is_complete(&self) -> bool {
        let has_arguments = self.arguments().len() >= self.spec.required.len();
        match self.spec.body {
            Body::Required => has_arguments && self.node.has_children(),
            Body::OrArguments => has_arguments || self.node.has_children(),
            Body::Optional | Body::Opaque => has_arguments,
        }
    }

    /// The modifier and the key, or the first token for a key that has no spelling.
    #[inline]
    pub fn key_span(&self) -> Span {
        let last = self.node.token(self.first_argument().saturating_sub(1));
        let first = self.node.first().span;
        last.map_or(first, |last| first.cover(last.span))
    }

    /// The tokens after the key.
    #[inline]
    pub fn arguments(
        &self,
    ) -> impl ExactSizeIterator<Item = Token<'tree>> + DoubleEndedIterator + use<'tree> {
        self.node.tokens_from(self.first_argument())
    }

    /// The token at `index` after the key.
    #[inline]
    pub fn argument(&self, index: usize) -> Option<Token<'tree>> {
        self.node.token(self.first_argument() + index)
    }

    /// The argument at `index`, as text.
    #[inline]
    pub fn text(&self, index: usize) -> Option<&'tree str> {
        self.argument(index).map(|token| token.text)
    }

    /// The argument at `index`, as a number. As in the game, one that is not a number is zero.
    #[inline]
    pub fn number(&self, index: usize) -> Option<f64> {
        self.argument(index)
            .map(|token| token.number().unwrap_or(0.0))
    }

    /// Each argument that the schema describes, with its description.
    #[inline]
    pub fn typed_arguments(&self) -> impl Iterator<Item = (Argument, Token<'tree>)> + use<'tree> {
        let spec = self.spec;
        let mut arguments = self.arguments().enumerate();
        // `map_while` is not inlined, and takes several times as long.
        std::iter::from_fn(move || {
            let (index, token) = arguments.next()?;
            Some((spec.argument(index)?, token))
        })
    }

    /// The lines under it that the schema recognises.
    #[inline]
    pub fn children(&self) -> impl Iterator<Item = Self> + use<'tree> {
        let table = self.spec.children();
        let nodes = self.node.children().take_while(move |_| table.is_some());
        table.unwrap_or(self.table).read(nodes)
    }

    /// The arguments, then those of each line under it: a list may be written either way.
    pub fn items(&self) -> impl Iterator<Item = Token<'tree>> + use<'tree> {
        let below = self.children().flat_map(|line| line.typed_arguments());
        self.arguments().chain(below.map(|(_, token)| token))
    }

    #[inline]
    fn first_argument(&self) -> usize {
        self.first_argument.into()
    }

    #[inline]
    fn index(&self) -> usize {
        self.index.into()
    }
}

/// The children of `node` that the table `K` recognises, read as one definition.
pub fn read<K: Key>(node: Node<'_>) -> impl Iterator<Item = (K, Statement<'_>)> {
    let lines = K::table().read(node.children());
    lines.map(|line| (K::ALL[line.index()], line))
}

/// The roots of `tree` that the game recognises.
pub fn read_roots(tree: &Tree) -> impl Iterator<Item = (RootKey, Statement<'_>)> {
    let lines = RootKey::table().read(tree.roots());
    lines.map(|line| (RootKey::ALL[line.index()], line))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::{ShipKey, SystemKey};

    fn lines<K: Key>(text: &str) -> Vec<(K, bool)> {
        let tree = Tree::parse(text);
        read::<K>(tree.roots().next().unwrap())
            .map(|(key, statement)| (key, statement.clears))
            .collect()
    }

    #[test]
    fn only_the_first_plain_mention_or_a_bare_remove_clears_a_list() {
        let text = "system A\n\tadd link B\n\tlink C\n\tlink D\n\tremove link C\n\tremove link";
        let clearing: Vec<_> = lines::<SystemKey>(text).iter().map(|it| it.1).collect();
        assert_eq!(clearing, [false, true, false, false, true]);
    }

    #[test]
    fn guns_and_turrets_share_a_list_and_may_lack_their_place() {
        let text = "ship A\n\tturret 1 2\n\tgun 3 4 Laser\n\tgun Laser\n\tengine 5 6";
        let expected = [
            (ShipKey::Turret, true),
            (ShipKey::Gun, false),
            (ShipKey::UnplacedGun, false),
            (ShipKey::Engine, true),
        ];
        assert_eq!(lines::<ShipKey>(text), expected);
    }
}
