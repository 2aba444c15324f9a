//! Stand-ins for what the game would tell an interface.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, Vec2};
use skywright_shaders::Color;
use skywright_universe::{Area, Element, Interface, Look, Ship};
use skywright_workspace::Snapshot;

use crate::graphics::interface::{Feed, Level, Portrait};
use crate::selection::Selection;

/// A string whose name has one of these words is a figure.
const FIGURES: [&str; 20] = [
    "acceleration",
    "attack",
    "bunks",
    "cargo",
    "casualties",
    "count",
    "crew",
    "defense",
    "energy",
    "extra",
    "fuel",
    "gun",
    "heat",
    "passengers",
    "range",
    "required",
    "turnrate",
    "turret",
    "unused",
    "velocity",
];

/// Something for each string, gauge and image that it asks for, and no flags.
pub(super) fn feed(
    interface: &Interface,
    fraction: f32,
    snapshot: &Snapshot,
    selection: &Selection,
) -> Feed {
    let mut feed = Feed::default();
    for element in &interface.elements {
        let name = Arc::clone(&element.name);
        match &element.look {
            Look::Caption(caption) if caption.is_supplied => {
                feed.strings.insert(name, string(&element.name, selection));
            }
            Look::Gauge(_) => drop(feed.levels.insert(name, level(&element.name, fraction))),
            Look::Figure(figure) if figure.sprites.is_none() => {
                let sprite = sprite(&name, snapshot, selection);
                feed.portraits.extend(sprite.map(|sprite| {
                    let (up, color) = (Vec2::NEG_Y, Color::rgb(0.4, 0.6, 1.0));
                    (name, Portrait { sprite, up, color })
                }));
            }
            _ => {}
        }
    }
    feed
}

/// One that is not known here shows its own name.
fn string(name: &str, selection: &Selection) -> String {
    let text = match name {
        "location" | "system" => selection.system.as_deref().unwrap_or(name),
        "ship" | "target type" => selection.ship.as_deref().unwrap_or(name),
        "date" | "today" => "Sat, 16 Nov 3013",
        "credits" | "debt" => "131,000 credits",
        "navigation mode" => "Navigation:",
        "destination" => "no destination",
        "port name" => "Spaceport",
        "target name" => "Test Ship",
        "target government" => "Merchant",
        "pilot" => "Ada Wren",
        "playtime" => "3h 20m",
        "attack odds" | "defense odds" | "cpu" | "gpu" => "40%",
        _ if name.split(' ').any(|it| FIGURES.contains(&it)) => "24",
        _ => name,
    };
    text.to_owned()
}

/// The game draws some gauges over others, where a full one would hide the one beneath.
fn level(name: &str, fraction: f32) -> Level {
    let share = match name {
        _ if name.starts_with("overheat") || name.ends_with("disabled hull") => 0.3,
        _ if name.ends_with(" low") => 0.6,
        _ => 1.0,
    };
    let segments = match name {
        "fuel" => 4.0,
        _ if name.ends_with("hull") => 20.0,
        _ => 1.0,
    };
    Level {
        fraction: fraction * share,
        segments,
    }
}

/// The selected ship, unless the game shows some other kind of picture there.
fn sprite(name: &str, snapshot: &Snapshot, selection: &Selection) -> Option<Arc<str>> {
    let folder = match name {
        "land" | "port" => Some("land/"),
        "portrait" => Some("portrait/"),
        "thumbnail" => Some("scene/"),
        _ => None,
    };
    let first_in = |folder| snapshot.images.names().find(|it| it.starts_with(folder));
    let ship = || {
        let (_, ship) = snapshot.universe.find::<Ship>(selection.ship.as_ref()?)?;
        Some(Arc::clone(&ship.sprite.as_ref()?.name))
    };
    (folder.and_then(first_in).map(Arc::from))
        .or_else(ship)
        .or_else(|| first_in("ship/").map(Arc::from))
}

/// Each flag that it tests, and whether that is set until the user says otherwise.
///
/// Many flags choose among texts for one spot, so a flag is left unset if its text would fall on
/// that of an earlier one. So is one that is ever tested for being unset.
pub(super) fn usual_flags(interface: &Interface, screen: DVec2) -> Vec<(Arc<str>, bool)> {
    /// More texts than these are not held against one another.
    const MOST_TEXTS: usize = 500;
    let mut flags = indexmap::IndexMap::<_, bool>::new();
    let mut texts = BTreeMap::<_, Vec<Area>>::new();
    for (number, element) in interface.elements.iter().enumerate() {
        for flag in [&element.visible_if, &element.active_if]
            .into_iter()
            .flatten()
        {
            *flags.entry(Arc::clone(&flag.name)).or_insert(true) &= !flag.is_negated;
        }
        if let Some(flag) = element.visible_if.as_ref().filter(|_| number < MOST_TEXTS) {
            let areas = texts.entry(&flag.name).or_default();
            areas.extend(text_area(element, screen));
        }
    }
    let mut taken = Vec::<Area>::new();
    for (name, is_set) in &mut flags {
        let areas = texts.remove(name).unwrap_or_default();
        let meets = |a: &Area, b: &Area| {
            let reach = (a.size + b.size) / 2.0;
            (a.center() - b.center()).abs().cmplt(reach).all()
        };
        *is_set &= !areas.iter().any(|a| taken.iter().any(|b| meets(a, b)));
        taken.extend(areas.into_iter().filter(|_| *is_set));
    }
    flags.into_iter().collect()
}

/// The least that a text covers.
fn text_area(element: &Element, screen: DVec2) -> Option<Area> {
    let has_text = matches!(element.look, Look::Caption(_)) && !element.name.is_empty();
    has_text.then(|| element.content(screen, DVec2::new(30.0, 14.0)))
}
