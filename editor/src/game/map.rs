//! The map, with what is known of the system that is selected.

use std::sync::Arc;

use egui::{Align2, Ui};
use skywright_assist::figures::counted;
use skywright_campaign::{Course, Pilot, planet_name, system_name};
use skywright_playtest::{Input, Key, MapView};
use skywright_script::numeral::grouped;
use skywright_universe::{Planet, System};

use super::chart::{Chart, Focus};
use super::counters::{price_color, price_share};
use super::sheets;
use super::stage::{Button, Stage};
use super::widgets::{BUTTON_HEIGHT, gap_ui, heading_ui, line_ui, prose_ui, row_ui, section_ui};
use crate::theme;

pub(super) fn map_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &MapView, chart: &mut Chart) {
    let pilot = stage.pilot;
    let mut page = stage.page(f32::INFINITY, f32::INFINITY);
    let (side, mut footer) = (page.left(16.0), page.bottom(BUTTON_HEIGHT));
    let mission = view.mission.and_then(|it| pilot.mission(it));
    chart.ui(
        ui,
        stage,
        &Focus {
            system: Some(&view.system),
            mission,
            window: page.rect,
        },
    );

    let has_course = *pilot.course() != Course::default();
    let buttons = [
        Button::new("Clear course", Key::Erase).enabled(has_course),
        Button::new("Missions", 'i'),
        Button::new("Done", 'd'),
    ];
    stage.buttons_ui(ui, footer.right(27.0).rect, buttons);
    let status = match pilot.course().systems.len() {
        0 => "Click a system to set a course.".to_owned(),
        jumps => format!("Course set: {}.", counted(jumps, "jump")),
    };
    line_ui(
        ui,
        footer.rect,
        Align2::LEFT_CENTER,
        &status,
        1.0,
        theme::TEXT,
    );
    side.panel(ui).scroll_ui(ui, "system", &view.system, |ui| {
        system_ui(ui, stage, &view.system, chart)
    });
}

fn system_ui(ui: &mut Ui, stage: &mut Stage<'_>, name: &str, chart: &mut Chart) {
    let (pilot, universe) = (stage.pilot, stage.pilot.universe());
    heading_ui(
        ui,
        if pilot.knows_name(name) {
            system_name(pilot, name)
        } else {
            "Unexplored"
        },
    );
    let Some((_, system)) = universe
        .find::<System>(name)
        .filter(|_| pilot.has_explored(name))
    else {
        return prose_ui(ui, "You have not been to this system.", theme::DIM);
    };
    let government = system
        .government
        .map(|it| sheets::government_name(pilot, universe.name(it)));
    ui.weak(government.unwrap_or("No government"));
    section_ui(ui, "Planets");
    let planets = system
        .objects
        .iter()
        .filter_map(|it| Some((universe.name(it.planet?), universe.get(it.planet?)?)));
    let mut planets = Vec::from_iter(planets.filter(|it| {
        pilot
            .flagship()
            .is_none_or(|ship| pilot.can_reach(ship, it.1))
    }));
    planets.dedup_by_key(|it| it.0);
    for &(planet_name, planet) in &planets {
        planet_ui(ui, stage, name, planet_name, planet);
    }
    if planets.is_empty() {
        ui.weak("There is nowhere to land.");
    }
    prices_ui(ui, pilot, name, &mut chart.commodity);
}

/// A click makes it the end of the course.
fn planet_ui(ui: &mut Ui, stage: &mut Stage<'_>, system: &str, name: &str, planet: &Planet) {
    let (pilot, course) = (stage.pilot, stage.pilot.course());
    let color = if pilot.may_land(name) {
        theme::BRIGHT
    } else {
        theme::RED
    };
    let is_goal = course.planet.as_deref() == Some(name);
    let detail = if pilot.has_landed_on(name) {
        "visited"
    } else {
        ""
    };
    let is_on_course = **course.systems.first().unwrap_or(&pilot.here().system) == *system;
    if row_ui(ui, (planet_name(pilot, name), color), detail, is_goal).clicked() && is_on_course {
        stage.inputs.push(Input::Course(Course {
            planet: Some(name.into()),
            ..course.clone()
        }));
    }
    let services = [
        planet.port.name.as_deref(),
        (!planet.shipyards.is_empty()).then_some("Shipyard"),
        (!planet.outfitters.is_empty()).then_some("Outfitter"),
    ];
    let services = Vec::from_iter(services.into_iter().flatten()).join(", ");
    ui.horizontal_wrapped(|ui| {
        gap_ui(ui, 0.4);
        let text = if services.is_empty() {
            "No port"
        } else {
            &services
        };
        ui.label(egui::RichText::new(text).small().color(theme::DIM));
    });
}

/// Away from here, each price comes with how much more it is.
fn prices_ui(ui: &mut Ui, pilot: &Pilot, system: &str, shown: &mut Option<Arc<str>>) {
    let prices = pilot
        .commodities()
        .filter_map(|it| Some((it, pilot.price(system, &it.name)?)));
    for (index, (commodity, price)) in prices.enumerate() {
        if index == 0 {
            section_ui(ui, "Prices");
        }
        let here = pilot.price(&pilot.here().system, &commodity.name);
        let detail = match here.filter(|_| *pilot.here().system != *system) {
            Some(here) => format!("{} ({:+})", grouped(price), price - here),
            None => grouped(price),
        };
        let is_shown = shown.as_ref() == Some(&commodity.name);
        let color = price_color(price_share(commodity, price));
        if row_ui(ui, (&commodity.name, color), &detail, is_shown).clicked() {
            *shown = (!is_shown).then(|| Arc::clone(&commodity.name));
        }
    }
}
