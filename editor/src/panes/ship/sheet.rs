//! A ship's figures and outfits.

use egui::{Align, Button, Layout, RichText, Ui};
use skywright_assist::figures::{self, number};
use skywright_assist::rank;
use skywright_schema::tables::WeaponKey;
use skywright_schema::{Kind, attribute};
use skywright_universe::{FRAMES_PER_SECOND, Loadout, Outfit, Universe, Weapon};

use crate::panes::PaneContext;
use crate::panes::picker::{Choice, picker_ui};
use crate::panes::widgets::{ROW_HEIGHT, Row, figure_ui, name_input, section_ui};
use crate::theme;

pub(super) fn sheet_ui(
    ui: &mut Ui,
    universe: &Universe,
    name: &str,
    loadout: &Loadout,
    is_editable: bool,
    context: &mut PaneContext<'_>,
) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let ship = &loadout.ship;
    ui.heading(RichText::new(name).color(theme::on(ui, theme::BRIGHT)));
    let category = ship.hull.category.as_deref().unwrap_or("No category");
    match ship.base {
        Some(base) => ui.weak(format!("{category}, a variant of {}", universe.name(base))),
        None => ui.weak(category),
    };

    ui.add_space(8.0);
    figures_ui(ui, loadout);
    space_ui(ui, loadout);
    power_ui(ui, universe, loadout);
    outfits_ui(ui, universe, name, loadout, is_editable, context);
}

fn figures_ui(ui: &mut Ui, loadout: &Loadout) {
    let total = |name| number(loadout.totals.get(name));
    let figures = [
        ("Cost", total(attribute::COST)),
        ("Shields", number(loadout.shields())),
        ("Hull", number(loadout.hull())),
        ("Mass", total(attribute::MASS)),
        (
            "Crew / bunks",
            format!(
                "{} / {}",
                number(loadout.required_crew()),
                total(attribute::BUNKS)
            ),
        ),
        ("Cargo", total(attribute::CARGO_SPACE)),
        ("Fuel", total(attribute::FUEL_CAPACITY)),
    ];
    for (name, value) in figures
        .iter()
        .chain(&figures::movement(&loadout.performance()))
    {
        figure_ui(ui, name, value, theme::TEXT);
    }
}

fn space_ui(ui: &mut Ui, loadout: &Loadout) {
    section_ui(ui, "Free space");
    for (name, attribute) in [
        ("Outfit space", attribute::OUTFIT_SPACE),
        ("Weapon capacity", attribute::WEAPON_CAPACITY),
        ("Engine capacity", attribute::ENGINE_CAPACITY),
        ("Gun ports", attribute::GUN_PORTS),
        ("Turret mounts", attribute::TURRET_MOUNTS),
    ] {
        let (free, whole) = (
            loadout.totals.get(attribute),
            loadout.ship.hull.attributes.get(attribute),
        );
        let color = if free < 0.0 { theme::RED } else { theme::TEXT };
        figure_ui(
            ui,
            name,
            &format!("{} of {}", number(free), number(whole)),
            color,
        );
    }
}

fn outfits_ui(
    ui: &mut Ui,
    universe: &Universe,
    name: &str,
    loadout: &Loadout,
    is_editable: bool,
    context: &mut PaneContext<'_>,
) {
    section_ui(ui, "Outfits");
    let ship = &loadout.ship;
    let mut change = None;
    let count_of = |name: &str| {
        universe
            .find::<Outfit>(name)
            .and_then(|it| ship.outfits.get(&it.0).copied())
            .unwrap_or_default()
    };
    if is_editable {
        change = picker_ui(&ui.button("Install…"), false, |typed| {
            installable(typed, universe)
        })
        .map(|it| (count_of(&it).saturating_add(1), it));
    }
    ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
    if ship.outfits.is_empty() {
        ui.weak("None installed");
    }
    for (&id, &count) in &ship.outfits {
        let (outfit, is_defined) = (universe.name(id), universe.get(id).is_some());
        let (detail, color) = if is_defined {
            (count.to_string(), theme::TEXT)
        } else {
            ("not defined".to_owned(), theme::RED)
        };
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                for (sign, word, new) in [
                    ("+", "more", count.saturating_add(1)),
                    ("−", "less", count.saturating_sub(1)),
                ]
                .into_iter()
                .filter(|_| is_editable)
                {
                    let button = ui.add(Button::new(sign).frame_when_inactive(false));
                    name_input(&button, &format!("One {outfit} {word}"));
                    change = button
                        .clicked()
                        .then(|| (new, outfit.to_owned()))
                        .or(change.take());
                }
                let row = Row {
                    color,
                    indent: 0.0,
                    end_margin: 4.0,
                    ..Row::new(outfit, &detail)
                };
                if row.ui(ui).clicked() && is_defined {
                    context.open(Kind::Outfit, outfit);
                }
            },
        );
    }
    if let Some((count, outfit)) = change {
        let (name, installed) = (
            name.to_owned(),
            Vec::from_iter(
                ship.outfits
                    .iter()
                    .map(|(&id, &count)| (universe.name(id).to_owned(), count)),
            ),
        );
        context.edit(move |desk| desk.install(&name, &outfit, count, &installed));
    }
}

fn installable(typed: &str, universe: &Universe) -> Vec<Choice> {
    let size = |it: &Outfit| {
        format!(
            "{} space",
            number(-it.attributes.get(attribute::OUTFIT_SPACE))
        )
    };
    let all = universe
        .all::<Outfit>()
        .filter(|it| it.1.category.is_some())
        .map(|(id, it)| (universe.name(id), it));
    rank(typed, all, |it| it.0)
        .into_iter()
        .map(|(name, it)| (name.to_owned(), size(it)))
        .collect()
}

/// What it makes, spends and deals in a second.
fn power_ui(ui: &mut Ui, universe: &Universe, loadout: &Loadout) {
    use attribute::*;
    let total = |name| loadout.totals.get(name);
    let mounted = loadout.ship.hardpoints.iter();
    let weapons =
        Vec::from_iter(mounted.filter_map(|it| universe.get(it.outfit?)?.weapon.as_deref()));
    let firing = |key| {
        let figure = |it: &Weapon| match key {
            WeaponKey::FiringEnergy | WeaponKey::FiringHeat => it.get(key),
            _ => it.damage(key, universe),
        };
        weapons
            .iter()
            .map(|it| figure(it) / it.get(WeaponKey::Reload))
            .sum::<f64>()
    };
    let moving =
        |[forward, back, turning]: [_; 3]| total(forward).max(total(back)) + total(turning);
    let idle_energy = total(ENERGY_GENERATION) + total(SOLAR_COLLECTION) + total(FUEL_ENERGY)
        - total(ENERGY_CONSUMPTION)
        - total(COOLING_ENERGY);
    let idle_heat = total(HEAT_GENERATION) + total(SOLAR_HEAT) + total(FUEL_HEAT)
        - total(COOLING)
        - total(ACTIVE_COOLING);
    let rows = [
        ("Energy / heat, idle", [idle_energy, idle_heat]),
        (
            "Moving",
            [
                -moving([THRUSTING_ENERGY, REVERSE_THRUSTING_ENERGY, TURNING_ENERGY]),
                moving([THRUSTING_HEAT, REVERSE_THRUSTING_HEAT, TURNING_HEAT]),
            ],
        ),
        (
            "Firing",
            [
                -firing(WeaponKey::FiringEnergy),
                firing(WeaponKey::FiringHeat),
            ],
        ),
    ];
    section_ui(ui, "Each second");
    for (name, pair) in rows {
        let pair = pair.map(|it| number(it * FRAMES_PER_SECOND)).join(" / ");
        figure_ui(ui, name, &pair, theme::TEXT);
    }
    for (name, key) in [
        ("Shield damage", WeaponKey::ShieldDamage),
        ("Hull damage", WeaponKey::HullDamage),
    ] {
        figure_ui(
            ui,
            name,
            &number(firing(key) * FRAMES_PER_SECOND),
            theme::TEXT,
        );
    }
}
