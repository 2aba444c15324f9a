//! Writing lines in the game's format.

use std::fmt::Display;

use skywright_schema::Key;
use skywright_syntax::{Excerpt, Node, quote};

pub(crate) type Values<'a> = &'a [&'a dyn Display];

#[derive(Default)]
pub(crate) struct Scribe {
    text: String,
    depth: usize,
}

impl Scribe {
    pub(crate) fn put(&mut self, key: impl Key, values: Values<'_>) {
        let words = key.spec().words.iter().map(|&it| it.to_owned());
        self.tokens(words.chain(values.iter().map(|it| it.to_string())));
    }

    /// A line with no values, if it holds.
    pub(crate) fn flag(&mut self, key: impl Key, holds: bool) {
        if holds {
            self.put(key, &[]);
        }
    }

    /// A line for each value.
    pub(crate) fn each(&mut self, key: impl Key, values: impl IntoIterator<Item = impl Display>) {
        values.into_iter().for_each(|it| self.put(key, &[&it]));
    }

    pub(crate) fn open(&mut self, key: impl Key, values: Values<'_>, body: impl FnOnce(&mut Self)) {
        self.put(key, values);
        self.under(body);
    }

    /// Names with their numbers, under a line that is left out if there are none.
    pub(crate) fn tally(
        &mut self,
        key: impl Key,
        values: Values<'_>,
        pairs: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) {
        let mut pairs = pairs.into_iter().peekable();
        if pairs.peek().is_some() {
            self.open(key, values, |out| {
                pairs.for_each(|(name, number)| out.tokens([name.to_string(), number.to_string()]))
            });
        }
    }

    pub(crate) fn under(&mut self, body: impl FnOnce(&mut Self)) {
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    pub(crate) fn tokens(&mut self, tokens: impl IntoIterator<Item = impl AsRef<str>>) {
        self.text.extend(std::iter::repeat_n('\t', self.depth));
        for (index, token) in tokens.into_iter().enumerate() {
            // A name that is put into a text can leave it with both marks, which no token holds.
            let mended = || {
                quote(
                    &token
                        .as_ref()
                        .replace('`', "'")
                        .replace(['\r', '\n', '\0'], " "),
                    None,
                )
            };
            self.text.extend((index > 0).then_some(" "));
            self.text
                .extend(quote(token.as_ref(), None).or_else(mended));
        }
        self.text.push('\n');
    }

    /// A line, and all that is under it.
    pub(crate) fn copy(&mut self, node: Node<'_>) {
        self.copy_as(node, |_| {});
    }

    pub(crate) fn copy_below(&mut self, node: Node<'_>) {
        self.under(|out| node.children().for_each(|it| out.copy(it)));
    }

    /// Likewise, but `change` has each line's tokens first.
    pub(crate) fn copy_as<'a>(&mut self, node: Node<'a>, change: impl Fn(&mut Vec<&'a str>)) {
        let (depth, mut pending) = (self.depth, vec![(node, self.depth)]);
        while let Some((node, depth)) = pending.pop() {
            let mut tokens = Vec::from_iter(node.tokens().map(|it| it.text));
            change(&mut tokens);
            self.depth = depth;
            self.tokens(tokens);
            let first = pending.len();
            pending.extend(node.children().map(|it| (it, depth + 1)));
            pending[first..].reverse();
        }
        self.depth = depth;
    }

    pub(crate) fn finish(self) -> String {
        self.text
    }

    /// The first line that `body` writes, with those under it.
    pub(crate) fn excerpt(body: impl FnOnce(&mut Self)) -> Option<Excerpt> {
        let mut scribe = Self::default();
        body(&mut scribe);
        Excerpt::parse(scribe.text)
    }
}

/// A number of things. It is kept small enough that no sum of such numbers overflows.
pub(crate) fn count(number: f64) -> i64 {
    i64::from(number as i32)
}

/// A number with few enough places that it is written the same once it has been read back.
pub(crate) fn decimal(number: f64) -> f64 {
    Some((number * 1e9).round() / 1e9)
        .filter(|it| it.is_finite())
        .unwrap_or(number)
}
