//! A ship's figures and outfits.

use egui::{RichText, Ui};
use skywright_schema::{Kind, attribute};
use skywright_universe::{Loadout, Universe};

use crate::panes::PaneContext;
use crate::panes::widgets::{Row, figure_ui, section_ui};
use crate::theme;
use skywright_assist::figures::{self, number};

pub(super) fn sheet_ui(
    ui: &mut Ui,
    universe: &Universe,
    name: &str,
    loadout: &Loadout,
    context: &mut PaneContext<'_>,
) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let ship = &loadout.ship;
    ui.heading(RichText::new(name).color(theme::BRIGHT));
    let category = ship.hull.category.as_deref().unwrap_or("No category");
    match ship.base {
        Some(base) => ui.weak(format!("{category}, a variant of {}", universe.name(base))),
        None => ui.weak(category),
    };

    ui.add_space(8.0);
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
            ship.hull.attributes.get(attribute),
        );
        let color = if free < 0.0 { theme::RED } else { theme::TEXT };
        figure_ui(
            ui,
            name,
            &format!("{} of {}", number(free), number(whole)),
            color,
        );
    }

    section_ui(ui, "Outfits");
    ui.spacing_mut().item_spacing.y = 0.0;
    if ship.outfits.is_empty() {
        ui.weak("None installed");
    }
    for (&id, count) in &ship.outfits {
        let (outfit, is_defined) = (universe.name(id), universe.get(id).is_some());
        let detail = if is_defined {
            count.to_string()
        } else {
            "not defined".to_owned()
        };
        let color = if is_defined { theme::TEXT } else { theme::RED };
        if (Row {
            color,
            indent: 0.0,
            end_margin: 0.0,
            ..Row::new(outfit, &detail)
        })
        .ui(ui)
        .clicked()
            && is_defined
        {
            context.open(Kind::Outfit, outfit);
        }
    }
}
