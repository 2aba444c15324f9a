//! Following places from one version of a text to the next.

use crate::span::narrow;
use crate::{Node, NodeId, Span};

/// The one stretch in which two texts differ. All before it and all after it is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The stretch in the earlier text.
    pub old: Span,
    /// What has taken its place.
    pub new: Span,
}

impl Splice {
    /// The shortest stretch that turns `old` into `new`.
    pub fn between(old: &str, new: &str) -> Self {
        // Comparing blocks first is many times faster than comparing bytes.
        const BLOCK: usize = 256;
        let (a, b) = (old.as_bytes(), new.as_bytes());
        let same = BLOCK * count_alike(a.chunks_exact(BLOCK), b.chunks_exact(BLOCK));
        let start = old.floor_char_boundary(same + count_alike(&a[same..], &b[same..]));
        let (a, b) = (&a[start..], &b[start..]);
        let same = BLOCK * count_alike(a.rchunks_exact(BLOCK), b.rchunks_exact(BLOCK));
        let tail = same
            + count_alike(
                a[..a.len() - same].iter().rev(),
                b[..b.len() - same].iter().rev(),
            );
        let tail = old.len() - old.ceil_char_boundary(old.len() - tail);
        Self {
            old: (start..old.len() - tail).into(),
            new: (start..new.len() - tail).into(),
        }
    }

    /// From the later text to the earlier.
    pub fn reversed(self) -> Self {
        Self {
            old: self.new,
            new: self.old,
        }
    }

    /// Where a span of the earlier text is now, unless the change touches it.
    pub fn follow(self, span: Span) -> Option<Span> {
        let moved = |offset: usize| offset - self.old.end() + self.new.end();
        if span.end() < self.old.start() {
            Some(span)
        } else {
            (span.start() > self.old.end()).then(|| (moved(span.start())..moved(span.end())).into())
        }
    }
}

fn count_alike<T: PartialEq>(
    a: impl IntoIterator<Item = T>,
    b: impl IntoIterator<Item = T>,
) -> usize {
    a.into_iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Leads from the places under one node to those under a node with the same text.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    /// Both wrap around, and so may stand for a step back.
    bytes: u32,
    nodes: u32,
}

impl Shift {
    /// The two may be of different trees.
    pub fn between(from: Node<'_>, to: Node<'_>) -> Self {
        Self {
            bytes: narrow(to.span().start()).wrapping_sub(narrow(from.span().start())),
            nodes: to.id().0.wrapping_sub(from.id().0),
        }
    }

    /// The same text in its new place.
    #[inline]
    pub fn span(self, span: Span) -> Span {
        let moved = |offset| narrow(offset).wrapping_add(self.bytes) as usize;
        (moved(span.start())..moved(span.end())).into()
    }

    /// The same node in its new place.
    pub fn node(self, node: NodeId) -> NodeId {
        NodeId(node.0.wrapping_add(self.nodes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_splice_is_short_and_cuts_no_letter_in_two() {
        let padding = "x".repeat(700);
        for (old, new, gone, come) in [
            ("abc", "abc", "", ""),
            ("aa", "aaa", "", "a"),
            ("aéb", "aèb", "é", "è"),
            ("éa", "ũa", "é", "ũ"),
            ("a", "", "a", ""),
        ] {
            let [old, new] = [old, new].map(|it| format!("{padding}{it}{padding}"));
            let splice = Splice::between(&old, &new);
            assert_eq!(
                (&old[splice.old.range()], &new[splice.new.range()]),
                (gone, come)
            );
        }
    }

    #[test]
    fn only_untouched_spans_are_followed() {
        let splice = Splice::between("ab cd ef", "ab cdXX ef");
        let followed = [0..2, 3..5, 6..8].map(|it| splice.follow(it.into()).map(Span::range));
        assert_eq!(followed, [Some(0..2), None, Some(8..10)]);
    }
}
