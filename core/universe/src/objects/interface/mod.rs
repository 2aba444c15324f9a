//! The layout of one of the game's screens.

mod look;
mod placement;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use skywright_schema::tables::InterfaceKey;
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

pub use self::look::{Caption, Figure, Gauge, Justification, Look, State, Truncation};
pub use self::placement::Area;
use self::placement::{Placement, side};
use crate::id::Names;
use crate::universe::Load;

/// A screen, or a part of one. Its places are in pixels from the middle of the screen, with y down.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// In the order in which they are drawn.
    pub elements: Vec<Element>,
    /// Numbers for the game to read.
    pub values: BTreeMap<String, f64>,
    /// Lists of numbers for the game to read.
    pub lists: BTreeMap<String, Vec<f64>>,
}

/// Something that an interface draws, or a place that it names.
#[derive(Clone, Debug)]
pub struct Element {
    /// The key that makes it.
    pub key: InterfaceKey,
    /// Its sprite or its text, or the name by which the game supplies or finds it.
    pub name: Arc<str>,
    /// How it is drawn.
    pub look: Look,
    /// What must hold for it to be drawn.
    pub visible_if: Option<Flag>,
    /// What must hold for it to work.
    pub active_if: Option<Flag>,
    /// How many lines below the heading of its interface it is written.
    pub line: usize,
    placement: Placement,
}

/// A test of something that the game tells an interface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag {
    /// Without any `!` before it.
    pub name: Arc<str>,
    /// Whether it is to be unset.
    pub is_negated: bool,
}

impl Interface {
    /// The area of a named point or box on a screen of this size.
    pub fn area(&self, name: &str, screen: DVec2) -> Option<Area> {
        let mut marks = self.elements.iter().filter(|it| it.look == Look::Mark);
        Some(marks.rfind(|it| *it.name == *name)?.bounds(screen))
    }
}

impl Element {
    /// The room that it is given on a screen of this size.
    pub fn bounds(&self, screen: DVec2) -> Area {
        self.placement.bounds(screen)
    }

    /// Where it is drawn, if its picture or its text measures `natural`. A picture is scaled to
    /// its bounds, and text is not.
    pub fn content(&self, screen: DVec2, natural: DVec2) -> Area {
        let room = self.bounds(screen).size;
        let size = match &self.look {
            Look::Figure(_) => fitted(natural, room),
            Look::Caption(caption) if caption.wrapping.is_some() => natural.with_x(room.x),
            Look::Caption(_) => natural,
            Look::Mark | Look::Gauge(_) | Look::Pointer { .. } | Look::Fill(_) => room,
        };
        self.placement.aligned(screen, size)
    }

    /// The width past which its text is wrapped or cut, if it has been given one.
    pub fn text_width(&self, screen: DVec2) -> Option<f64> {
        let margin = match &self.look {
            Look::Caption(Caption { wrapping: None, .. }) => self.placement.padding.x,
            _ => 0.0,
        };
        Some(self.bounds(screen).size.x - margin).filter(|&it| it > 0.0)
    }

    /// Whether it is drawn, given which flags are set. A named place is always there.
    pub fn is_visible(&self, is_set: impl Fn(&str) -> bool) -> bool {
        holds(self.visible_if.as_ref(), is_set)
    }

    /// Whether it works, given which flags are set.
    pub fn is_active(&self, is_set: impl Fn(&str) -> bool) -> bool {
        holds(self.active_if.as_ref(), is_set)
    }
}

fn holds(flag: Option<&Flag>, is_set: impl Fn(&str) -> bool) -> bool {
    flag.is_none_or(|it| is_set(&it.name) != it.is_negated)
}

/// As large as fits with its shape kept. A side of the room that is zero sets no limit.
fn fitted(natural: DVec2, room: DVec2) -> DVec2 {
    if natural.min_element() <= 0.0 {
        return DVec2::ZERO;
    }
    let scales = (room / natural).to_array().into_iter();
    natural
        * scales
            .filter(|&it| it > 0.0)
            .reduce(f64::min)
            .unwrap_or(1.0)
}

impl Flag {
    fn read(line: &Statement<'_>) -> Option<Self> {
        let text = line.text(1).filter(|_| line.text(0) == Some("if"))?;
        let name = text.trim_start_matches('!');
        (!text.is_empty()).then(|| Self {
            name: name.into(),
            is_negated: (text.len() - name.len()) % 2 == 1,
        })
    }
}

impl Load for Interface {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use InterfaceKey as Key;
        // Definitions of an interface do not merge: the last is all that counts.
        self.reset();
        let mut anchor = side(node.tokens().skip(2));
        let (mut visible_if, mut active_if) = (None, None);
        for (key, line) in read::<Key>(node).filter(|it| it.1.is_complete()) {
            let first = line.text(0).unwrap_or_default();
            let look = match key {
                Key::Anchor => {
                    anchor = side(line.arguments());
                    continue;
                }
                Key::Visible => {
                    visible_if = Flag::read(&line);
                    continue;
                }
                Key::Active => {
                    active_if = Flag::read(&line);
                    continue;
                }
                Key::Value => {
                    self.values
                        .extend(line.number(1).map(|it| (first.to_owned(), it)));
                    continue;
                }
                Key::List => {
                    let numbers = line.node.children().map(|it| it.first().number());
                    let list = self.lists.entry(first.to_owned()).or_default();
                    list.extend(numbers.map(Option::unwrap_or_default));
                    continue;
                }
                Key::Point | Key::Box => Look::Mark,
                Key::Sprite | Key::Image | Key::Outline => Look::Figure(Figure::read(key, &line)),
                Key::Label
                | Key::String
                | Key::Button
                | Key::DynamicButton
                | Key::WrappedLabel
                | Key::WrappedString
                | Key::WrappedButton
                | Key::WrappedDynamicButton => Look::Caption(Caption::read(key, &line, names)),
                Key::Bar | Key::Ring => Look::Gauge(Gauge::read(key, &line, names)),
                Key::Pointer => Look::read_pointer(&line, names),
                Key::Fill | Key::Line => Look::read_fill(&line, names),
            };
            let name = match &look {
                Look::Caption(it) if it.is_button => line.text(1).unwrap_or_default(),
                _ => first,
            };
            let is_drawn = look != Look::Mark;
            self.elements.push(Element {
                key,
                name: name.into(),
                look,
                visible_if: visible_if.clone().filter(|_| is_drawn),
                active_if: active_if.clone().filter(|_| is_drawn),
                line: line.node.line() - node.line(),
                placement: Placement::read(line.node, anchor),
            });
        }
    }
}
