//! One ship in flight: its figures now, what its pilot means to do, and where it is written.

use std::collections::BTreeMap;

use egui::{RichText, ScrollArea, Ui};
use skywright_campaign::{Anchor, Uuid};
use skywright_flight::{Affliction, Ship};
use skywright_playtest::{Contact, Space};
use skywright_schema::Kind;
use skywright_script::numeral::grouped;
use skywright_universe::{FRAMES_PER_SECOND, Universe};

use super::Booth;
use crate::panes::widgets::{figure_ui, section_ui};
use crate::theme;

/// The ship with this id while it is there, and otherwise the flagship.
pub(super) fn inspected(space: &Space, id: Option<Uuid>) -> Contact<'_> {
    space
        .others()
        .find(|it| Some(it.body.id) == id)
        .unwrap_or(space.flagship())
}

pub(super) fn ship_ui(ui: &mut Ui, booth: &mut Booth<'_>, id: Option<Uuid>) {
    let (game, mut clicked) = (booth.director.game(), None);
    let Some(space) = game.space() else {
        return drop(
            ui.weak("Take off, and click any ship to see what it has and what it is about."),
        );
    };
    let (ship, pilot) = (inspected(space, id), game.pilot());
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label(RichText::new(ship.title(pilot)).color(theme::on(ui, theme::BRIGHT)));
        ui.add(
            egui::Label::new(
                RichText::new(space.purpose(ship, pilot)).color(theme::on(ui, theme::ORANGE)),
            )
            .truncate(),
        );
        let traits = Vec::from_iter(ship.personality.words());
        if !traits.is_empty() {
            ui.weak(traits.join(", "));
        }
        section_ui(ui, "Written in");
        for (kind, name) in ship.definitions(pilot) {
            if ui.link(format!("{kind} \"{name}\"")).clicked() {
                clicked = Some(Anchor::root(kind, &name));
            }
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        levels_ui(ui, &ship);
        motion_ui(ui, &ship);
        clicked = weapons_ui(ui, &ship, pilot.universe()).or(clicked.take());
    });
    clicked.inspect(|it| booth.show(it));
}

fn whole(number: f64) -> String {
    grouped(number.round() as i64)
}

fn levels_ui(ui: &mut Ui, ship: &Ship) {
    section_ui(ui, "Levels");
    let (now, most) = (ship.levels, ship.capacity());
    for (name, now, most, color) in [
        ("Shields", now.shields, most.shields, theme::BLUE),
        ("Hull", now.hull, most.hull, theme::YELLOW),
        ("Energy", now.energy, most.energy, theme::GREEN),
        ("Heat", now.heat, most.heat, theme::RED),
        ("Fuel", now.fuel, most.fuel, theme::VIOLET),
    ] {
        figure_ui(
            ui,
            name,
            &format!("{} of {}", whole(now), whole(most)),
            theme::TEXT,
        );
        let (_, bar) = ui.allocate_space(egui::vec2(ui.available_width(), 3.0));
        let share = if most > 0.0 {
            (now / most).clamp(0.0, 1.0) as f32
        } else {
            0.0
        };
        ui.painter()
            .rect_filled(bar, 1.0, theme::on(ui, theme::RAISED));
        ui.painter().rect_filled(
            bar.with_max_x(bar.left() + bar.width() * share),
            1.0,
            theme::on(ui, color),
        );
    }
    figure_ui(
        ui,
        "Disabled below",
        &format!("{} hull", whole(ship.model.least_hull)),
        theme::TEXT,
    );
    for affliction in Affliction::ALL.into_iter().filter(|&it| now[it] > 0.01) {
        figure_ui(
            ui,
            &format!("{affliction:?}"),
            &format!("{:.2}", now[affliction]),
            theme::ORANGE,
        );
    }
}

fn motion_ui(ui: &mut Ui, ship: &Ship) {
    section_ui(ui, "Motion");
    let (performance, per_second) = (ship.craft.performance, |it: f64| {
        whole(it * FRAMES_PER_SECOND)
    });
    let speed = per_second(ship.craft.motion.velocity.length());
    for (name, value) in [
        (
            "Speed",
            performance
                .top_speed()
                .map_or(speed.clone(), |it| format!("{speed} of {}", per_second(it))),
        ),
        (
            "Acceleration",
            per_second(performance.forward_acceleration() * FRAMES_PER_SECOND),
        ),
        (
            "Turning",
            format!("{}° a second", per_second(performance.turn_rate)),
        ),
        ("Mass", format!("{} t", whole(ship.mass()))),
        ("Crew", ship.crew.to_string()),
    ] {
        figure_ui(ui, name, &value, theme::TEXT);
    }
}

/// Gives the definition that is clicked.
fn weapons_ui(ui: &mut Ui, ship: &Ship, universe: &Universe) -> Option<Anchor> {
    let (mut kinds, mut clicked) = (BTreeMap::new(), None);
    for battery in ship.batteries() {
        kinds
            .entry(universe.name(battery.outfit))
            .or_insert((0, battery.munition))
            .0 += 1;
    }
    if !kinds.is_empty() {
        section_ui(ui, "Weapons");
    }
    for (name, (count, munition)) in kinds {
        let ammunition = ship
            .ammunition()
            .iter()
            .find(|it| Some(it.0) == munition.weapon.ammo);
        let left = ammunition
            .map(|it| format!(", {} left", it.1))
            .unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            if ui.link(format!("{count} × {name}")).clicked() {
                clicked = Some(Anchor::root(Kind::Outfit, name));
            }
            ui.weak(format!("range {}{left}", whole(munition.range)));
        });
    }
    clicked
}
