//! Where an element is, on a screen of any size.

use glam::DVec2;
use skywright_schema::tables::BoxKey;
use skywright_schema::{Statement, read};
use skywright_syntax::{Node, Token};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// Its top left corner.
    pub corner: DVec2,
    /// Its width and height, which are never negative.
    pub size: DVec2,
}

impl Area {
    /// Its middle.
    pub fn center(self) -> DVec2 {
        self.corner + self.size / 2.0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    corners: [Spot; 2],
    /// The side of its bounds that the content keeps to.
    alignment: DVec2,
    pub(super) padding: DVec2,
}

/// A point that moves with a side of the screen.
#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    anchor: DVec2,
    offset: DVec2,
}

impl Spot {
    fn moved(self, by: DVec2) -> Self {
        Self {
            offset: self.offset + by,
            ..self
        }
    }
}

impl Placement {
    /// Every kind of element has the keys of a box. `anchor` is for corners that name none.
    pub(super) fn read(element: Node<'_>, anchor: DVec2) -> Self {
        let origin = Spot {
            anchor,
            offset: DVec2::ZERO,
        };
        let (mut from, mut to, mut size) = (origin, origin, DVec2::ZERO);
        let (mut is_centered, mut has_end) = (false, false);
        let mut placement = Self::default();
        for (key, line) in read::<BoxKey>(element).filter(|it| it.1.is_complete()) {
            let words = || line.arguments().skip(line.spec.required.len());
            let spot = |old: Spot, first| Spot {
                anchor: words().next().map_or(old.anchor, |_| side(words())),
                offset: pair(&line, first),
            };
            match key {
                BoxKey::Align => placement.alignment = side(line.arguments()),
                BoxKey::Pad => placement.padding = pair(&line, 0),
                BoxKey::Dimensions => size = pair(&line, 0),
                BoxKey::Width => size.x = measure(&line, 0),
                BoxKey::Height => size.y = measure(&line, 0),
                BoxKey::Center => {
                    (from, to, is_centered) = (spot(from, 0), spot(to, 0), true);
                    placement.alignment = DVec2::ZERO;
                }
                BoxKey::FromTo if line.text(2) == Some("to") => {
                    (from, to, has_end) = (spot(from, 0), spot(to, 3), true);
                }
                BoxKey::From | BoxKey::FromTo => from = spot(from, 0),
                BoxKey::To => (to, has_end) = (spot(to, 0), true),
            }
        }
        placement.corners = match (is_centered, has_end) {
            (true, _) => [from.moved(size / -2.0), to.moved(size / 2.0)],
            (false, true) => [from, to],
            (false, false) => [from, from.moved(size)],
        };
        placement
    }

    pub(super) fn bounds(&self, screen: DVec2) -> Area {
        let [a, b] = self.corners.map(|it| it.offset + it.anchor * screen / 2.0);
        Area {
            corner: a.min(b),
            size: (a - b).abs(),
        }
    }

    /// Where content of this size lies.
    pub(super) fn aligned(&self, screen: DVec2, size: DVec2) -> Area {
        let bounds = self.bounds(screen);
        let play = (bounds.size - size) / 2.0 - self.padding;
        Area {
            corner: bounds.center() + play * self.alignment - size / 2.0,
            size,
        }
    }
}

/// The side that words such as `top left` name: -1, 0 or 1 on each axis.
pub(super) fn side<'a>(words: impl Iterator<Item = Token<'a>>) -> DVec2 {
    words.fold(DVec2::ZERO, |side, word| match word.text {
        "left" => side.with_x(-1.0),
        "right" => side.with_x(1.0),
        "top" => side.with_y(-1.0),
        "bottom" => side.with_y(1.0),
        _ => side,
    })
}

/// An argument, kept within what can be reckoned and drawn with.
pub(super) fn measure(line: &Statement<'_>, index: usize) -> f64 {
    const LIMIT: f64 = 1e6;
    let number = line.number(index).filter(|it| !it.is_nan());
    number.unwrap_or_default().clamp(-LIMIT, LIMIT)
}

pub(super) fn pair(line: &Statement<'_>, first: usize) -> DVec2 {
    DVec2::new(measure(line, first), measure(line, first + 1))
}
