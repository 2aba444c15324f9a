//! A planet: its picture, its doors, and what is behind those that open in place.

use egui::{Align2, Rect, StrokeKind, Ui};
use skywright_campaign::{News, Pilot, planet_name, short_date, system_name};
use skywright_playtest::{PlanetView, Tab};
use skywright_script::numeral;
use skywright_universe::{Paragraphs, Service};

use super::stage::{Button, Fit, Stage};
use super::widgets::{BUTTON_HEIGHT, Cut, line_ui, prose_ui, section_ui};
use super::{counters, sheets};
use crate::theme;

const SIDE_WIDTH: f32 = 10.0;
const TEXT_HEIGHT: f32 = 19.0;

pub(super) fn planet_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &PlanetView) {
    stage.paint_backdrop(ui);
    let pilot = stage.pilot;
    let mut page = stage.page(64.0, 43.0);
    let (mut left, mut right) = (page.left(SIDE_WIDTH), page.right(SIDE_WIDTH));
    doors_ui(ui, stage, view.tab, [&mut left, &mut right]);
    place_ui(ui, pilot, left.top(12.0).panel(ui));
    purse_ui(ui, pilot, right.top(12.0).panel(ui));

    let text = page.bottom(TEXT_HEIGHT).panel(ui);
    landscape_ui(ui, stage, view, page);
    let Some(planet) = pilot.planet() else {
        return text.column_ui(ui, "text", |ui| {
            prose_ui(ui, "This planet is no longer defined.", theme::DIM)
        });
    };
    match view.tab {
        Tab::Description => description_ui(ui, pilot, &planet.description, text),
        Tab::Port => description_ui(ui, pilot, &planet.port.description, text),
        Tab::Trading => counters::trading_ui(ui, stage, view.row, text),
        Tab::Bank => counters::bank_ui(ui, stage, view.row, text),
        Tab::Hiring => counters::hiring_ui(ui, stage, text),
    }
}

fn doors_ui(ui: &Ui, stage: &mut Stage<'_>, tab: Tab, sides: [&mut Cut; 2]) {
    let pilot = stage.pilot;
    let port = pilot.planet().and_then(|it| it.port.name.as_deref());
    let door =
        |text, key: char, service| Button::new(text, key).enabled(pilot.has_service(service));
    // In the hiring hall, its key hires.
    let hiring = match tab {
        Tab::Hiring => Button::sending("Hire crew", None).enabled(true).lit(true),
        _ => door("Hire crew", 'h', Service::Crew),
    };
    let left = [
        Button::new("Planet", 'l').lit(tab == Tab::Description),
        Button::new(port.unwrap_or("Spaceport"), 'p')
            .enabled(port.is_some() && pilot.has_services())
            .lit(tab == Tab::Port),
        door("Trading", 't', Service::Trading).lit(tab == Tab::Trading),
        door("Job board", 'j', Service::Jobs),
        door("Bank", 'b', Service::Bank).lit(tab == Tab::Bank),
        hiring,
    ];
    let right = [
        Button::new("Shipyard", 's').enabled(pilot.has_shipyard()),
        Button::new("Outfitter", 'o').enabled(pilot.has_outfitter()),
        Button::new("Map", 'm'),
        Button::new("Player info", 'i'),
        Button::new("Menu", skywright_playtest::Key::Escape),
        Button::new("Depart", 'd'),
    ];
    for (side, buttons) in sides.into_iter().zip([left, right]) {
        for button in buttons.into_iter().rev() {
            stage.button_ui(ui, side.bottom(BUTTON_HEIGHT * 1.31).rect, button);
        }
    }
}

fn place_ui(ui: &mut Ui, pilot: &Pilot, room: Cut) {
    let here = pilot.here();
    let planet = here.planet.as_deref().unwrap_or_default();
    let owner = pilot
        .owner_of(planet)
        .map(|it| sheets::government_name(pilot, it));
    let facts = [
        ("Landed on", planet_name(pilot, planet)),
        ("System", system_name(pilot, &here.system)),
        ("Government", owner.unwrap_or("None")),
    ];
    facts_ui(ui, room, facts);
}

fn purse_ui(ui: &mut Ui, pilot: &Pilot, room: Cut) {
    let free = pilot.free_room();
    let facts = [
        ("Date", &*short_date(pilot.date())),
        ("Credits", &numeral::grouped(pilot.account().credits)),
        ("Free room", &sheets::load(free)),
    ];
    facts_ui(ui, room, facts);
}

fn facts_ui(ui: &mut Ui, room: Cut, facts: [(&str, &str); 3]) {
    room.column_ui(ui, facts[0].0, |ui| {
        for (title, value) in facts {
            section_ui(ui, title);
            ui.colored_label(theme::BRIGHT, value);
        }
    });
}

fn landscape_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &PlanetView, room: Cut) {
    let (pilot, is_in_port) = (stage.pilot, view.tab == Tab::Port);
    let of_port = pilot.planet().and_then(|it| it.port.landscape.as_ref());
    match of_port.filter(|_| is_in_port).or(view.landscape.as_ref()) {
        Some(landscape) => stage.paint_picture(ui, room.rect, landscape, Fit::Cover),
        None => paint_globe(ui, stage, room.rect.shrink(stage.em)),
    }
    ui.painter()
        .rect_stroke(room.rect, 0.0, (1.0, theme::BORDER), StrokeKind::Inside);
    if let Some(news) = view.news.as_ref().filter(|_| is_in_port) {
        let mut inside = stage.cut(room.rect.shrink(stage.em * 0.6));
        let card = inside.bottom(8.0).panel(ui);
        news_ui(ui, stage, news, card);
    }
}

/// Stands in for a landscape.
fn paint_globe(ui: &Ui, stage: &mut Stage<'_>, rect: Rect) {
    let pilot = stage.pilot;
    let is_here = |id| Some(pilot.universe().name(id)) == pilot.here().planet.as_deref();
    let mut objects = pilot.system().into_iter().flat_map(|it| &it.objects);
    let globe = objects.find(|it| it.planet.is_some_and(is_here));
    if let Some(sprite) = globe.and_then(|it| it.sprite.as_ref()) {
        stage.paint_picture(ui, rect, &sprite.name, Fit::Within);
    }
}

fn news_ui(ui: &mut Ui, stage: &mut Stage<'_>, news: &News, mut room: Cut) {
    if let Some(portrait) = &news.portrait {
        let side = room.size().y;
        stage.paint_picture(ui, room.left(side).rect, portrait, Fit::Cover);
        room.left(0.0);
    }
    line_ui(
        ui,
        room.top(1.0).rect,
        Align2::LEFT_CENTER,
        &news.speaker,
        1.0,
        theme::BLUE,
    );
    room.scroll_ui(ui, "news", &news.message, |ui| {
        prose_ui(ui, &news.message, theme::TEXT)
    });
}

fn description_ui(ui: &mut Ui, pilot: &Pilot, paragraphs: &Paragraphs, room: Cut) {
    let text = sheets::description(pilot, paragraphs);
    room.scroll_ui(ui, "description", &text, |ui| {
        prose_ui(ui, &text, theme::TEXT)
    });
}
