//! The pilot, the fleet, and one ship of it.

use egui::Ui;
use skywright_assist::figures::number;
use skywright_campaign::{Pilot, Vessel, model_name, planet_name, short_date, system_name};
use skywright_playtest::Input;
use skywright_script::numeral::{self, grouped};
use skywright_universe::Government;

use super::sheets;
use super::stage::{Button, Stage};
use super::widgets::{figure_ui, heading_ui, prose_ui, row_ui, section_ui};
use crate::theme;

pub(super) fn info_ui(ui: &mut Ui, stage: &mut Stage<'_>, row: usize) {
    stage.paint_backdrop(ui);
    let pilot = stage.pilot;
    let mut page = stage.page(72.0, 46.0);
    let ship = pilot.fleet().get(row);
    let can_change = ship.is_some() && stage.game.space().is_none();
    let park = if ship.is_some_and(|it| it.is_parked) {
        "Unpark"
    } else {
        "Park"
    };
    let buttons = [
        Button::new("Logbook", 'l'),
        Button::new("Missions", 'm'),
        Button::new("Make flagship", 'f').enabled(can_change),
        Button::new(park, 'k').enabled(can_change),
        Button::new("Rename", 'r').enabled(can_change),
        Button::new("Done", 'd'),
    ];
    stage.buttons_ui(ui, page.footer(), buttons);
    let third = page.size().x / 3.0;
    page.left(third)
        .panel(ui)
        .scroll_ui(ui, "pilot", "", |ui| pilot_ui(ui, pilot));
    page.right(third)
        .panel(ui)
        .scroll_ui(ui, "ship", &row.to_string(), |ui| match ship {
            Some(ship) => ship_ui(ui, stage, ship),
            None => prose_ui(ui, "You have no ship.", theme::DIM),
        });
    page.panel(ui).scroll_ui(ui, "fleet", "", |ui| {
        section_ui(ui, "Fleet");
        let flagship = pilot.flagship().map(|it| it.id);
        for (index, ship) in pilot.fleet().iter().enumerate() {
            let state = match () {
                () if flagship == Some(ship.id) => "flagship",
                () if ship.is_disabled() => "disabled",
                () if ship.is_parked => "parked",
                () => model_name(pilot, &ship.model),
            };
            if row_ui(ui, (&ship.name, theme::TEXT), state, index == row).clicked() {
                stage.inputs.push(Input::Select(index));
            }
        }
        cargo_ui(ui, pilot);
    });
}

fn pilot_ui(ui: &mut Ui, pilot: &Pilot) {
    let (account, universe) = (pilot.account(), pilot.universe());
    heading_ui(ui, &pilot.name());
    figure_ui(ui, "Date", &short_date(pilot.date()));
    let debt = account
        .loans
        .iter()
        .map(|it| it.principal)
        .fold(0, i64::saturating_add);
    let sums = [
        ("Credits", account.credits),
        ("Debt", debt),
        ("Net worth", account.net_worth()),
        ("Credit score", account.score),
        ("Salaries each day", pilot.upkeep().salaries),
    ];
    for (name, sum) in sums {
        figure_ui(ui, name, &grouped(sum));
    }
    let licenses = pilot.licenses();
    if !licenses.is_empty() {
        section_ui(ui, "Licences");
        ui.label(licenses.join("\n"));
    }
    section_ui(ui, "Reputation");
    let owner = pilot.system().and_then(|it| it.government);
    for (id, government) in universe.all::<Government>() {
        let (name, reputation) = (universe.name(id), pilot.reputation(universe.name(id)));
        if owner == Some(id) || reputation != government.first_reputation {
            figure_ui(ui, name, &number(reputation));
        }
    }
}

fn cargo_ui(ui: &mut Ui, pilot: &Pilot) {
    let cargo = pilot.cargo();
    section_ui(ui, "Cargo");
    for (name, tons) in cargo.goods.iter() {
        figure_ui(ui, name, &numeral::tons(tons));
    }
    for (name, count) in cargo.outfits.iter() {
        figure_ui(
            ui,
            sheets::outfit_name(pilot.universe(), name),
            &grouped(count),
        );
    }
    figure_ui(ui, "Missions", &sheets::load(cargo.mission_load()));
    figure_ui(ui, "Free", &sheets::load(pilot.free_room()));
}

fn ship_ui(ui: &mut Ui, stage: &mut Stage<'_>, ship: &Vessel) {
    let pilot = stage.pilot;
    heading_ui(ui, &ship.name);
    if let Some(picture) = sheets::ship_picture(ship) {
        stage.picture_ui(ui, picture, 9.0);
    }
    let planet = ship.place.planet.as_ref().map(|it| planet_name(pilot, it));
    figure_ui(ui, "Model", model_name(pilot, &ship.model));
    figure_ui(
        ui,
        "At",
        planet.unwrap_or(system_name(pilot, &ship.place.system)),
    );
    sheets::ship_figures_ui(ui, pilot.universe(), ship);
    sheets::ship_outfits_ui(ui, pilot.universe(), ship);
}
