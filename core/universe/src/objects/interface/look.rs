//! How each kind of element is drawn.

use std::sync::Arc;

use glam::DVec2;
use skywright_schema::tables::{
    CaptionKey, FillKey, GaugeKey, InterfaceKey, PictureKey, PointerKey,
};
use skywright_schema::{Key, Statement, read};

use super::placement::{measure, pair};
use crate::id::Names;
use crate::{Color, Id};

/// The keys of a table that `Placement` reads.
macro_rules! placing {
    ($table:ident) => {
        $table::Align
            | $table::Dimensions
            | $table::Width
            | $table::Height
            | $table::Center
            | $table::FromTo
            | $table::From
            | $table::To
            | $table::Pad
    };
}

/// What an element draws.
#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    /// Nothing: it is a named point or box, where the game draws by itself.
    Mark,
    /// A picture.
    Figure(Figure),
    /// Text.
    Caption(Caption),
    /// A bar or a ring.
    Gauge(Gauge),
    /// An arrowhead, with its tip in the middle of its area.
    Pointer {
        /// Its colour.
        color: Id<Color>,
        /// Where it points, as a vector of length one.
        direction: DVec2,
    },
    /// Its whole area, in a colour.
    Fill(Id<Color>),
}

/// Which of its sprites or colours an element shows. It indexes arrays of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It does not work.
    Inactive,
    /// It works.
    Active,
    /// It works, and is under the pointer.
    Hovered,
}

/// A `sprite`, an `image` or an `outline`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// One for each [`State`], unless the game supplies the picture.
    pub sprites: Option<[Arc<str>; 3]>,
    /// Whether only the picture's edges are drawn.
    pub is_outline: bool,
    /// Whether the game supplies a colour for those. Else they are white.
    pub is_colored: bool,
}

/// A label, a string or a button.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// Whether the game supplies the text.
    pub is_supplied: bool,
    /// Whether a click on it presses a key.
    pub is_button: bool,
    /// The size of its font.
    pub size: f64,
    /// One for each [`State`].
    pub colors: [Id<Color>; 3],
    /// Where text that is too long is cut, if it is.
    pub truncation: Option<Truncation>,
    /// How its lines are set, if it runs over several.
    pub wrapping: Option<Justification>,
}

/// The part of a text that gives way to an ellipsis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truncation {
    /// Its start.
    Front,
    /// Its middle.
    Middle,
    /// Its end.
    Back,
}

/// How wrapped lines are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Justification {
    /// Against the left edge.
    Left,
    /// About the middle.
    Center,
    /// Against the right edge.
    Right,
    /// Stretched to both edges.
    Justified,
}

/// A `bar`, which fills from its bottom right corner, or a `ring`, which fills anticlockwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    /// Whether it is round.
    pub is_ring: bool,
    /// At its empty end, and at its full one. A ring has only the first.
    pub colors: [Id<Color>; 2],
    /// About half its thickness.
    pub size: f64,
    /// Where a ring begins, in degrees clockwise from the top.
    pub start_angle: f64,
    /// How many degrees a full ring spans.
    pub span_angle: f64,
    /// Whether a bar fills from its top left corner.
    pub is_reversed: bool,
}

/// The lines under an element that have all their values.
fn settings<'tree, K: Key>(
    element: &Statement<'tree>,
) -> impl Iterator<Item = (K, Statement<'tree>)> + use<'tree, K> {
    read::<K>(element.node).filter(|it| it.1.is_complete())
}

impl Look {
    pub(super) fn read_pointer(element: &Statement<'_>, names: &mut Names) -> Self {
        let (mut color, mut direction) = (None, DVec2::ZERO);
        for (key, line) in settings(element) {
            match key {
                PointerKey::Color => color = line.text(0),
                PointerKey::OrientationAngle => {
                    let (sine, cosine) = libm::sincos(measure(&line, 0).to_radians());
                    direction = DVec2::new(sine, -cosine);
                }
                PointerKey::OrientationVector => direction = pair(&line, 0),
                placing!(PointerKey) => {}
            }
        }
        Self::Pointer {
            color: names.intern(color.unwrap_or("medium")),
            direction: direction.normalize_or(DVec2::NEG_Y),
        }
    }

    pub(super) fn read_fill(element: &Statement<'_>, names: &mut Names) -> Self {
        let mut color = None;
        for (key, line) in settings(element) {
            match key {
                FillKey::Color => color = line.text(0),
                placing!(FillKey) => {}
            }
        }
        Self::Fill(names.intern(color.unwrap_or("medium")))
    }
}

impl Figure {
    pub(super) fn read(kind: InterfaceKey, element: &Statement<'_>) -> Self {
        let (mut inactive, mut hovered, mut is_colored) = (None, None, false);
        for (key, line) in settings(element) {
            match key {
                PictureKey::Inactive => inactive = line.text(0),
                PictureKey::Hover => hovered = line.text(0),
                PictureKey::Colored => is_colored = true,
                placing!(PictureKey) => {}
            }
        }
        let own = element.text(0).filter(|_| kind == InterfaceKey::Sprite);
        Self {
            sprites: own.map(|own| [inactive, None, hovered].map(|it| it.unwrap_or(own).into())),
            is_outline: kind == InterfaceKey::Outline,
            is_colored,
        }
    }
}

impl Caption {
    pub(super) fn read(kind: InterfaceKey, element: &Statement<'_>, names: &mut Names) -> Self {
        use InterfaceKey::{
            Button, Label, String, WrappedButton, WrappedDynamicButton, WrappedLabel, WrappedString,
        };
        let is_supplied = !matches!(kind, Label | Button | WrappedLabel | WrappedButton);
        let is_button = !matches!(kind, Label | String | WrappedLabel | WrappedString);
        let is_wrapped = matches!(
            kind,
            WrappedLabel | WrappedString | WrappedButton | WrappedDynamicButton
        );
        let (mut inactive, mut active, mut hovered) = (None, None, None);
        let (mut size, mut truncation, mut justification) = (14.0, None, Justification::Left);
        for (key, line) in settings(element) {
            match key {
                CaptionKey::Size => size = measure(&line, 0),
                CaptionKey::Color => active = line.text(0),
                CaptionKey::Inactive => inactive = line.text(0),
                CaptionKey::Hover => hovered = line.text(0),
                CaptionKey::Truncate => {
                    truncation = match line.text(0) {
                        Some("front") => Some(Truncation::Front),
                        Some("middle") => Some(Truncation::Middle),
                        Some("back") => Some(Truncation::Back),
                        _ => None,
                    }
                }
                CaptionKey::Alignment => {
                    justification = match line.text(0) {
                        Some("center") => Justification::Center,
                        Some("right") => Justification::Right,
                        Some("justified") => Justification::Justified,
                        _ => Justification::Left,
                    }
                }
                placing!(CaptionKey) => {}
            }
        }
        let usual = match active {
            Some(color) => [color; 3],
            None if is_button => ["inactive", "active", "hover"],
            None if is_supplied => ["bright"; 3],
            None => ["medium"; 3],
        };
        let given = [inactive, active, hovered];
        Self {
            is_supplied,
            is_button,
            size,
            colors: [0, 1, 2].map(|state| names.intern(given[state].unwrap_or(usual[state]))),
            truncation,
            wrapping: is_wrapped.then_some(justification),
        }
    }
}

impl Gauge {
    pub(super) fn read(kind: InterfaceKey, element: &Statement<'_>, names: &mut Names) -> Self {
        let mut gauge = Self {
            is_ring: kind == InterfaceKey::Ring,
            colors: [names.intern("active"); 2],
            size: 2.0,
            start_angle: 0.0,
            span_angle: 360.0,
            is_reversed: false,
        };
        for (key, line) in settings(element) {
            match key {
                GaugeKey::Color => {
                    let colors = [line.text(0), line.text(1).or(line.text(0))];
                    gauge.colors = colors.map(|it| names.intern(it.unwrap_or_default()));
                }
                GaugeKey::Size => gauge.size = measure(&line, 0),
                GaugeKey::StartAngle => gauge.start_angle = measure(&line, 0).clamp(0.0, 360.0),
                GaugeKey::SpanAngle => gauge.span_angle = measure(&line, 0).clamp(0.0, 360.0),
                GaugeKey::Reversed => gauge.is_reversed = true,
                placing!(GaugeKey) => {}
            }
        }
        gauge
    }
}
