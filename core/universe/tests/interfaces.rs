//! Where the elements of an interface lie, and how they look.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use glam::{DVec2, dvec2};
use skywright_syntax::Tree;
use skywright_universe::*;

const SCREEN: DVec2 = dvec2(1000.0, 600.0);

fn load(text: &str) -> (Universe, Interface) {
    let tree = Tree::parse(text);
    let definitions = Definition::all_in(&tree);
    let all = Vec::from_iter(definitions.iter().map(|it| (&tree, it)));
    let universe = Universe::default().rebuilt(&all);
    let interface = universe.find::<Interface>("I").unwrap().1.clone();
    (universe, interface)
}

/// The one element of an interface. Its settings are separated by commas.
fn element(lines: &str) -> Element {
    let text = format!("interface I\n {}", lines.replace(", ", "\n  "));
    load(&text).1.elements.remove(0)
}

/// Left, top, width and height.
fn sides(area: Area) -> [f64; 4] {
    [area.corner.x, area.corner.y, area.size.x, area.size.y]
}

#[test]
fn every_way_to_give_a_rectangle() {
    for (lines, expected) in [
        ("center 10 20, dimensions 40 10", [-10, 15, 40, 10]),
        ("center 0 0 bottom, width 8, height 4", [-4, 298, 8, 4]),
        ("from 10 20 to -10 50", [-10, 20, 20, 30]),
        ("from 1 2 to 4 6 top left", [-499, -298, 3, 4]),
        ("from 10 0 top left, to -10 0 right", [-490, -300, 980, 300]),
        ("from -5 5 right, dimensions 0 -100", [495, -95, 0, 100]),
        ("from 3 4, to 9", [3, 4, 0, 0]),
    ] {
        let bounds = element(&format!("box B, {lines}")).bounds(SCREEN);
        assert_eq!(sides(bounds), expected.map(f64::from), "{lines}");
    }
}

#[test]
fn an_anchor_holds_until_the_next_and_follows_the_screen() {
    let (_, interface) = load(
        "interface I top right\n point a\n  from -10 10\n anchor bottom\n point b\n  from 0 -5\n\
         \x20anchor\n point c\n  center 1 2\n",
    );
    let at = |name, screen| interface.area(name, screen).map(Area::center);
    assert_eq!(at("a", SCREEN), Some(dvec2(490.0, -290.0)));
    assert_eq!(at("a", SCREEN * 2.0), Some(dvec2(990.0, -590.0)));
    assert_eq!(at("b", SCREEN), Some(dvec2(0.0, 295.0)));
    assert_eq!(at("c", SCREEN), Some(dvec2(1.0, 2.0)));
    assert_eq!(at("d", SCREEN), None);
}

#[test]
fn content_is_aligned_and_padded_and_only_pictures_are_scaled() {
    for (lines, expected) in [
        ("label A, from 0 0", [-20, -10, 40, 20]),
        ("label A, from 0 0, align top right", [-40, 0, 40, 20]),
        ("label A, align left, center 0 0", [-20, -10, 40, 20]),
        (
            "label A, from 0 0 to 100 40, align right, pad 10 5",
            [50, 10, 40, 20],
        ),
        (
            "\"wrapped label\" A, from 0 0, width 90, align top",
            [0, 0, 90, 20],
        ),
        ("sprite A, from 0 0, align top left", [0, 0, 40, 20]),
        ("sprite A, from 0 0 to 80 80", [0, 20, 80, 40]),
        ("image A, center 0 0, height 10", [-10, -5, 20, 10]),
        ("fill, from 0 0 to 8 6, align left, pad 2 2", [2, 0, 8, 6]),
    ] {
        let content = element(lines).content(SCREEN, dvec2(40.0, 20.0));
        assert_eq!(sides(content), expected.map(f64::from), "{lines}");
    }
}

#[test]
fn flags_hold_for_all_that_is_drawn_after_them() {
    let (_, interface) = load(
        "interface I\n visible if armed\n label a\n point p\n visible if !armed\n active if ready\n\
         \x20button k b\n visible\n active\n label c\n",
    );
    let shown = |set: &str| {
        let is_set = |flag: &str| flag == set;
        let visible = interface.elements.iter().filter(|it| it.is_visible(is_set));
        Vec::from_iter(visible.map(|it| (&*it.name, it.is_active(is_set))))
    };
    assert_eq!(shown("armed"), [("a", true), ("p", true), ("c", true)]);
    assert_eq!(shown("ready"), [("p", true), ("b", true), ("c", true)]);
    assert_eq!(shown(""), [("p", true), ("b", false), ("c", true)]);
}

#[test]
fn text_takes_its_colours_from_its_kind_or_from_the_one_that_is_given() {
    let (universe, interface) = load(
        "color medium .5 .5 .5 0\ninterface I\n label a\n string b\n button k c\n\
         \x20button k d\n  color red\n  hover pink\n",
    );
    let colors = interface.elements.iter().map(|it| match &it.look {
        Look::Caption(caption) => caption.colors.map(|id| universe.name(id)).join(" "),
        _ => String::new(),
    });
    assert_eq!(
        Vec::from_iter(colors),
        [
            "medium medium medium",
            "bright bright bright",
            "inactive active hover",
            "red red pink"
        ]
    );
    assert_eq!(universe.find::<Color>("medium").unwrap().1.alpha, 0.0);
}

#[test]
fn the_last_definition_is_the_only_one() {
    let (_, interface) = load(
        "interface I\n value old 1\n label old\ninterface I\n value scale .5\n\
         \x20list zooms\n  1\n  2.5\n # note\n label new\n",
    );
    assert_eq!(interface.values, [("scale".to_owned(), 0.5)].into());
    assert_eq!(interface.lists["zooms"], [1.0, 2.5]);
    let elements = interface.elements.iter().map(|it| (&*it.name, it.line));
    assert_eq!(Vec::from_iter(elements), [("new", 6)]);
}

#[test]
fn wild_numbers_and_empty_pictures_give_finite_places() {
    let wild = element("sprite A, center 1e999 0e999, dimensions -1e999 x");
    for natural in [DVec2::ZERO, DVec2::ONE] {
        assert!(sides(wild.content(SCREEN, natural)).map(f64::is_finite) == [true; 4]);
    }
    let pointer = element("pointer, \"orientation vector\" 0 0");
    assert!(matches!(pointer.look, Look::Pointer { direction, .. } if direction == DVec2::NEG_Y));
}
