//! A ship that the pilot has boarded: its loot, and the fight for it.

use egui::{Align, Align2, Ui};
use skywright_assist::figures::number;
use skywright_campaign::{Loot, Odds, Pilot, Vessel, model_name};
use skywright_playtest::{BoardingView, Fray, Input};
use skywright_schema::attribute;
use skywright_script::numeral::{grouped, tons};

use super::sheets;
use super::stage::{Button, Stage};
use super::table::{header_ui, table_row_ui};
use super::widgets::{Cut, figure_ui, gap_ui, has_changed, line_ui, prose_ui};
use crate::theme;

pub(super) fn boarding_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &BoardingView) {
    let pilot = stage.pilot;
    let Some(ship) = pilot.vessel(view.ship) else {
        return;
    };
    let mut page = stage.page(56.0, 33.0).panel(ui);
    let model = model_name(pilot, &ship.model);
    let title = match &*ship.name {
        _ if view.fray == Fray::Won => format!("The {model} joins your fleet"),
        "" => format!("Aboard the {model}"),
        name => format!("Aboard the {name} ({model})"),
    };
    line_ui(
        ui,
        page.top(1.9).rect,
        Align2::LEFT_CENTER,
        &title,
        1.4,
        theme::BRIGHT,
    );
    let crews = page.right(22.0);
    page.right(0.4);
    loot_ui(ui, stage, view, page);
    fray_ui(ui, stage, view, ship, crews);
}

fn loot_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &BoardingView, mut room: Cut) {
    const ENDS: [f32; 4] = [0.54, 0.66, 0.86, 1.0];
    let (pilot, is_calm) = (stage.pilot, view.fray == Fray::Calm);
    let loot = pilot.loot(view.ship);
    let free = pilot.flagship().map_or(0.0, |it| {
        it.total(attribute::CARGO_SPACE) - it.hold.mass(pilot.universe())
    });
    let buttons = [
        Button::new("Take", 't').enabled(is_calm && view.row < loot.len()),
        Button::new("Capture", 'c').enabled(is_calm),
        Button::new("Done", 'd')
            .enabled(view.fray != Fray::Fighting)
            .lit(!is_calm),
    ];
    stage.buttons_ui(ui, room.footer(), buttons);
    let hold = format!("Free in your hold: {}", tons(free.max(0.0) as i64));
    line_ui(
        ui,
        room.bottom(1.3).rect,
        Align2::LEFT_CENTER,
        &hold,
        1.0,
        theme::DIM,
    );
    room.scroll_ui(ui, "loot", "", |ui| {
        header_ui(ui, ENDS, ["Loot", "Count", "Value", "Tons"]);
        for (index, it) in loot.iter().enumerate() {
            let color = if is_calm && it.mass <= free {
                theme::TEXT
            } else {
                theme::DIM
            };
            let cells = cells(pilot, it).map(|it| (it, color));
            let row = table_row_ui(ui, ENDS, cells, is_calm && index == view.row);
            stage
                .inputs
                .extend(row.clicked().then_some(Input::Select(index)));
        }
        if loot.is_empty() {
            ui.weak("There is nothing to take.");
        }
    });
}

fn cells(pilot: &Pilot, loot: &Loot) -> [String; 4] {
    let name = match loot.is_outfit {
        true => sheets::outfit_name(pilot.universe(), &loot.name),
        false => &loot.name,
    };
    [
        name.to_owned(),
        grouped(loot.count),
        grouped(loot.value),
        number(loot.mass),
    ]
}

fn fray_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &BoardingView, ship: &Vessel, mut room: Cut) {
    let is_fighting = view.fray == Fray::Fighting;
    let buttons = [Button::new("Attack", 'a'), Button::new("Defend", 'd')];
    stage.buttons_ui(ui, room.footer(), buttons.map(|it| it.enabled(is_fighting)));
    let is_open = matches!(view.fray, Fray::Calm | Fray::Fighting);
    let odds = is_open.then(|| stage.pilot.odds(view.ship)).flatten();
    room.top(if is_open { 16.0 } else { 8.5 })
        .column_ui(ui, "crews", |ui| {
            if let Some(picture) = sheets::ship_picture(ship) {
                stage.picture_ui(ui, picture, 8.0);
            }
            if let Some(odds) = odds {
                odds_ui(ui, odds);
            }
        });
    room.panel(ui).scroll_ui(ui, "log", "", |ui| {
        if view.log.is_empty() {
            prose_ui(
                ui,
                "Take what fits in your hold, or fight the crew for the ship.",
                theme::DIM,
            );
        }
        for (number, line) in (1..).zip(&view.log) {
            let color = if number == view.log.len() {
                theme::BRIGHT
            } else {
                theme::DIM
            };
            prose_ui(ui, line, color);
        }
        if has_changed(ui, ui.scope_id().with("lines"), view.log.len()) {
            ui.scroll_to_cursor(Some(Align::Max));
        }
    });
}

fn odds_ui(ui: &mut Ui, odds: Odds) {
    const ENDS: [f32; 4] = [0.3, 0.5, 0.75, 1.0];
    header_ui(ui, ENDS, ["", "Crew", "Attack", "Defence"]);
    for (side, name) in ["Yours", "Theirs"].into_iter().enumerate() {
        let [attack, defense] = [odds.attack, odds.defense].map(|it| format!("{:.1}", it[side]));
        let cells = [name.to_owned(), grouped(odds.crews[side]), attack, defense];
        table_row_ui(ui, ENDS, cells.map(|it| (it, theme::TEXT)), false);
    }
    gap_ui(ui, 0.5);
    let percent = |chance: f64| format!("{:.1}%", chance * 100.0);
    figure_ui(ui, "Chance to take the ship", &percent(odds.capture));
    figure_ui(ui, "Chance to survive an attack", &percent(odds.survival));
}
