//! The interfaces and colours of the instruments: the data's, or else plain ones of our own.

use std::sync::LazyLock;

use skywright_shaders::Color;
use skywright_syntax::Tree;
use skywright_universe::{self as universe, Definition, Interface, Universe};

use crate::graphics::interface::shader_color;

static PLAIN: LazyLock<Universe> = LazyLock::new(|| {
    let tree = Tree::parse(include_str!("plain.txt"));
    let definitions = Definition::all_in(&tree);
    Universe::default().rebuilt(&Vec::from_iter(definitions.iter().map(|it| (&tree, it))))
});

/// An interface, with the universe that has its colours.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub(super) interface: &'a Interface,
    pub(super) universe: &'a Universe,
}

impl<'a> Layout<'a> {
    pub(super) fn named(data: &'a Universe, name: &str) -> Option<Self> {
        [data, &PLAIN].into_iter().find_map(|universe| {
            let (_, interface) = universe.find(name)?;
            Some(Self {
                interface,
                universe,
            })
        })
    }

    /// One of its values, kept within what can be drawn with.
    pub(super) fn value(self, name: &str) -> Option<f32> {
        let value = self.interface.values.get(name).filter(|it| it.is_finite());
        value.map(|it| it.clamp(0.0, 10_000.0) as f32)
    }
}

pub(super) fn color(data: &Universe, name: &str) -> Color {
    let mut found = [data, &PLAIN]
        .into_iter()
        .filter_map(|it| it.find::<universe::Color>(name));
    found.next().map_or(Color::WHITE, |it| shader_color(it.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_universe_with_no_hud_gets_the_plain_one_and_its_colors() {
        let bare = Universe::default();
        let hud = Layout::named(&bare, "hud").unwrap();
        assert_eq!(hud.value("radar radius"), Some(82.0));
        assert!(hud.interface.elements.iter().any(|it| &*it.name == "fuel"));
        assert!(hud.universe.find::<universe::Color>("fuel").is_some());
    }
}
