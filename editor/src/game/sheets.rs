//! What several screens say of a ship, an outfit or a mission.

use egui::Ui;
use skywright_assist::figures::{self, counted, number};
use skywright_campaign::{Contract, Load, Pilot, Vessel, planet_name, short_date, system_name};
use skywright_schema::attribute;
use skywright_schema::tables::WeaponKey;
use skywright_script::numeral::{self, grouped};
use skywright_universe::{FRAMES_PER_SECOND, Government, Outfit, Paragraphs, Universe};

use super::widgets::{figure_ui, gap_ui, prose_ui, section_ui};
use crate::theme;

pub(super) fn ship_picture(ship: &Vessel) -> Option<&str> {
    let model = &ship.loadout.ship;
    Some(&model.thumbnail.as_ref().or(model.sprite.as_ref())?.name)
}

pub(super) fn outfit_name<'a>(universe: &'a Universe, name: &'a str) -> &'a str {
    let shown = universe
        .find::<Outfit>(name)
        .and_then(|it| it.1.display_name.as_deref());
    shown.unwrap_or(name)
}

pub(super) fn government_name<'a>(pilot: &'a Pilot, name: &'a str) -> &'a str {
    let government = pilot.universe().find::<Government>(name);
    government
        .and_then(|it| it.1.display_name.as_deref())
        .unwrap_or(name)
}

/// The paragraphs that this pilot is shown.
pub(super) fn description(pilot: &Pilot, paragraphs: &Paragraphs) -> String {
    paragraphs.shown(|it| pilot.allows(it)).join("\n")
}

pub(super) fn load(load: Load) -> String {
    let bunks = counted(load.people.max(0) as usize, "bunk");
    format!("{}, {bunks}", numeral::tons(load.tons))
}

pub(super) fn ship_figures_ui(ui: &mut Ui, universe: &Universe, ship: &Vessel) {
    for fault in ship.flight_faults(universe) {
        let color = if fault.is_grounding() {
            theme::RED
        } else {
            theme::YELLOW
        };
        prose_ui(ui, fault.meaning, color);
    }
    let (loadout, total) = (&ship.loadout, |name| number(ship.total(name)));
    let figures = [
        ("Shields", number(loadout.shields())),
        ("Hull", number(loadout.hull())),
        ("Mass", total(attribute::MASS)),
        ("Cargo space", total(attribute::CARGO_SPACE)),
        (
            "Crew / bunks",
            format!("{} / {}", ship.required_crew(), ship.bunks()),
        ),
        ("Fuel", total(attribute::FUEL_CAPACITY)),
    ];
    for (name, value) in figures
        .iter()
        .chain(&figures::movement(&loadout.performance()))
    {
        figure_ui(ui, name, value);
    }
    section_ui(ui, "Free space");
    let spaces = [
        ("Outfit space", attribute::OUTFIT_SPACE),
        ("Weapon capacity", attribute::WEAPON_CAPACITY),
        ("Engine capacity", attribute::ENGINE_CAPACITY),
        ("Gun ports", attribute::GUN_PORTS),
        ("Turret mounts", attribute::TURRET_MOUNTS),
    ];
    for (name, attribute) in spaces {
        let whole = ship.loadout.ship.hull.attributes.get(attribute);
        figure_ui(
            ui,
            name,
            &format!("{} of {}", number(ship.total(attribute)), number(whole)),
        );
    }
}

pub(super) fn ship_outfits_ui(ui: &mut Ui, universe: &Universe, ship: &Vessel) {
    section_ui(ui, "Outfits");
    for (name, count) in ship.outfits(universe) {
        figure_ui(ui, outfit_name(universe, name), &grouped(count));
    }
}

pub(super) fn outfit_figures_ui(ui: &mut Ui, universe: &Universe, outfit: &Outfit) {
    for (name, value) in outfit
        .attributes
        .iter()
        .filter(|it| it.0 != attribute::COST)
    {
        let value = match attribute::find(name).is_some_and(|it| it.unit.ends_with(" a frame")) {
            true => format!("{}/s", number(value * FRAMES_PER_SECOND)),
            false => number(value),
        };
        figure_ui(ui, name, &value);
    }
    if let Some(weapon) = &outfit.weapon {
        let shots = FRAMES_PER_SECOND / weapon.get(WeaponKey::Reload).max(1.0);
        let damage = |key| format!("{}/s", number(weapon.damage(key, universe) * shots));
        section_ui(ui, "Weapon");
        figure_ui(ui, "range", &number(weapon.range(universe)));
        figure_ui(ui, "shots", &format!("{}/s", number(shots)));
        figure_ui(ui, "shield damage", &damage(WeaponKey::ShieldDamage));
        figure_ui(ui, "hull damage", &damage(WeaponKey::HullDamage));
    }
}

pub(super) fn mission_ui(ui: &mut Ui, pilot: &Pilot, mission: &Contract) {
    ui.colored_label(theme::BRIGHT, &mission.title);
    gap_ui(ui, 0.3);
    prose_ui(ui, &mission.description, theme::TEXT);
    let planet = planet_name(pilot, &mission.destination);
    let place = match pilot.home_of(&mission.destination) {
        Some(system) => format!("{planet}, {}", system_name(pilot, system)),
        None => planet.to_owned(),
    };
    let facts = [
        ("Destination", Some(place)),
        ("Deadline", mission.deadline.map(short_date)),
        (
            "Takes",
            Some(mission.load)
                .filter(|&it| it != Load::default())
                .map(load),
        ),
        (
            "Pays",
            Some(mission.payment())
                .filter(|&it| it > 0)
                .map(numeral::credits),
        ),
    ];
    for (name, value) in facts.iter().filter_map(|it| Some((it.0, it.1.as_ref()?))) {
        figure_ui(ui, name, value);
    }
}
