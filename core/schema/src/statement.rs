//! Reading lines through a table.

use skywright_syntax::{Node, Token, Tree};

use crate::tables::RootKey;
use crate::{Argument, Key, KeySpec, Modifier, Table};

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
}

impl<'tree> Statement<'tree> {
    /// Reads one line on its own. The index is that of the key in the table.
    pub(crate) fn parse(table: &'static Table, node: Node<'tree>) -> Option<(usize, Self)> {
        let first = node.first().text;
        let modifier = (table.modifiers.iter().copied())
            .filter(|&modifier| modifier != Modifier::Clear)
            .find(|modifier| modifier.keyword() == first && node.tokens().len() > 1);
        let start = usize::from(modifier.is_some());
        let words = [start, start + 1].map(|index| node.token(index).map_or("", |it| it.text));
        let index = (table.find)(&words)?;
        let mut statement = Self {
            node,
            modifier,
            spec: &table.keys[index],
            clears: false,
        };
        if modifier.is_none()
            && table.modifiers.contains(&Modifier::Clear)
            && statement.text(0) == Some(Modifier::Clear.keyword())
        {
            statement.modifier = Some(Modifier::Clear);
        }
        statement.clears =
            statement.removes() && statement.argument(0).is_none() && !node.has_children();
        Some((index, statement))
    }

    /// Whether the line takes something away, by `remove` or by `clear`.
    pub fn removes(&self) -> bool {
        matches!(self.modifier, Some(Modifier::Remove | Modifier::Clear))
    }

    /// The tokens after the key.
    pub fn arguments(&self) -> impl Iterator<Item = Token<'tree>> + use<'tree> {
        self.node.tokens().skip(self.first_argument())
    }

    /// The token at `index` after the key.
    pub fn argument(&self, index: usize) -> Option<Token<'tree>> {
        self.node.token(self.first_argument() + index)
    }

    /// The argument at `index`, as text.
    pub fn text(&self, index: usize) -> Option<&'tree str> {
        self.argument(index).map(|token| token.text)
    }

    /// The argument at `index`, as a number. As in the game, one that is not a number is zero.
    pub fn number(&self, index: usize) -> Option<f64> {
        self.argument(index)
            .map(|token| token.number().unwrap_or(0.0))
    }

    /// Each argument that the schema describes, with its description.
    pub fn typed_arguments(&self) -> impl Iterator<Item = (Argument, Token<'tree>)> + use<'tree> {
        let mut expected = self.spec.arguments;
        self.arguments().map_while(move |token| {
            let (&argument, rest) = expected.split_first()?;
            match argument {
                Argument::Names(_) | Argument::Sprites => {}
                Argument::NameAfterNumbers(_) if token.number().is_some() => {
                    return Some((Argument::Number, token));
                }
                _ => expected = rest,
            }
            Some((argument, token))
        })
    }

    fn first_argument(&self) -> usize {
        usize::from(self.modifier.is_some()) + self.spec.words.len()
    }
}

/// The children of `node` that the table `K` recognises, read as one definition.
pub fn read<K: Key>(node: Node<'_>) -> impl Iterator<Item = (K, Statement<'_>)> {
    read_lines(node.children())
}

/// The roots of `tree` that the game recognises.
pub fn read_roots(tree: &Tree) -> impl Iterator<Item = (RootKey, Statement<'_>)> {
    read_lines(tree.roots())
}

fn read_lines<'tree, K: Key>(
    nodes: impl Iterator<Item = Node<'tree>>,
) -> impl Iterator<Item = (K, Statement<'tree>)> {
    let mut restarted = Vec::new();
    nodes.filter_map(move |node| {
        let (index, mut statement) = Statement::parse(K::table(), node)?;
        if let (None, Some(list)) = (statement.modifier, statement.spec.restarts)
            && !restarted.contains(&list)
        {
            restarted.push(list);
            statement.clears = true;
        }
        Some((K::ALL[index], statement))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;
    use crate::tables::{ShipKey, SystemKey};

    fn clearing<K: Key>(text: &str) -> Vec<bool> {
        let tree = Tree::parse(text);
        read::<K>(tree.roots().next().unwrap())
            .map(|(_, statement)| statement.clears)
            .collect()
    }

    #[test]
    fn only_the_first_plain_mention_or_a_bare_remove_clears_a_list() {
        let text = "system A\n\tadd link B\n\tlink C\n\tlink D\n\tremove link C\n\tremove link";
        assert_eq!(
            clearing::<SystemKey>(text),
            [false, true, false, false, true]
        );
    }

    #[test]
    fn guns_and_turrets_share_a_list() {
        let text = "ship A\n\tturret 1 2\n\tgun 3 4\n\tengine 5 6";
        assert_eq!(clearing::<ShipKey>(text), [true, false, true]);
    }

    #[test]
    fn a_name_may_follow_optional_numbers() {
        let tree = Tree::parse("ship A\n\tgun 1 2 Laser\n\tgun Laser");
        for (_, gun) in read::<ShipKey>(tree.roots().next().unwrap()) {
            let (argument, token) = gun.typed_arguments().last().unwrap();
            assert_eq!(
                (argument, token.text),
                (Argument::NameAfterNumbers(Kind::Outfit), "Laser")
            );
        }
    }
}
