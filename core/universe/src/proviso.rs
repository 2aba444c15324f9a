//! What objects hold that only a pilot's conditions can decide.

use std::ops::Deref;

use skywright_schema::Statement;
use skywright_schema::tables::DisplayKey;
use skywright_syntax::{Excerpt, Node};

/// Blocks of lines that must all hold: of conditions, or of a location filter. With none, it holds.
#[derive(Clone, Debug, Default)]
pub struct Proviso(Vec<Excerpt>);

impl Proviso {
    /// The lines that the tests are under.
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        self.0.iter().map(Excerpt::node)
    }

    /// Whether it tests nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn load(&mut self, line: &Statement<'_>) {
        if line.removes() {
            self.0.clear();
        } else if line.node.has_children() {
            self.0.push(Excerpt::of(line.node));
        }
    }
}

/// Paragraphs, of which some may be hidden. As a slice, it is all of them.
#[derive(Clone, Debug, Default)]
pub struct Paragraphs {
    texts: Vec<String>,
    provisos: Vec<Proviso>,
}

impl Paragraphs {
    /// Those whose `to display` holds.
    pub fn shown(&self, holds: impl Fn(&Proviso) -> bool) -> Vec<&str> {
        let pairs = self.texts.iter().zip(&self.provisos);
        pairs
            .filter(|it| holds(it.1))
            .map(|it| it.0.as_str())
            .collect()
    }

    /// Adds the line's paragraph.
    pub(crate) fn load(&mut self, line: &Statement<'_>) {
        if line.clears {
            *self = Self::default();
        }
        // Of several tokens, the game keeps the last.
        if let Some(text) = line.arguments().last().filter(|_| !line.removes()) {
            let mut proviso = Proviso::default();
            line.children()
                .filter(|it| it.is(DisplayKey::ToDisplay))
                .for_each(|it| proviso.load(&it));
            self.texts.push(text.text.to_owned());
            self.provisos.push(proviso);
        }
    }
}

impl Deref for Paragraphs {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.texts
    }
}
