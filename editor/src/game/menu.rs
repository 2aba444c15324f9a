//! The main menu, and the lists of pilots and of starts.

use std::sync::Arc;

use egui::{Align2, Ui};
use skywright_campaign::{Origin, Pilot, planet_name, short_date, system_name};
use skywright_playtest::{Input, Key};
use skywright_script::numeral;
use skywright_syntax::Tree;
use skywright_universe::System;

use super::sheets;
use super::sound::Sound;
use super::stage::{Button, Errand, Fit, Stage};
use super::widgets::{
    BUTTON_HEIGHT, Cut, figure_ui, gap_ui, has_changed, heading_ui, line_ui, prose_ui, row_ui,
};
use crate::theme;

pub(super) fn menu_ui(ui: &mut Ui, stage: &mut Stage<'_>, sound: &Sound) {
    stage.paint_backdrop(ui);
    let (pilot, can_resume) = (stage.pilot, stage.game.can_resume());
    let mut page = stage.page(46.0, 23.0);
    let mut left = page.left(19.0);
    sound.controls_ui(ui, stage, left.bottom(BUTTON_HEIGHT + 1.8));
    line_ui(
        ui,
        left.top(3.6).rect,
        Align2::LEFT_CENTER,
        "Skywright",
        3.4,
        theme::BRIGHT,
    );
    let motto = if pilot.is_dead() {
        "Your pilot has died."
    } else {
        "The whole game, with your plugins."
    };
    line_ui(
        ui,
        left.top(2.5).rect,
        Align2::LEFT_TOP,
        motto,
        1.0,
        theme::BLUE,
    );
    left.right(3.0);
    let first = match pilot.is_dead() {
        true => Button::new("Load the last save", 'r'),
        false => Button::new("Enter ship", 'e').enabled(can_resume),
    };
    let new = Button::new("New pilot", 'n').lit(!can_resume && !pilot.is_dead());
    for button in [first.lit(true), new, Button::new("Load a pilot", 'l')] {
        stage.button_ui(ui, left.top(BUTTON_HEIGHT * 1.2).rect, button);
    }
    page.left(2.0);
    if can_resume {
        page.panel(ui)
            .column_ui(ui, "pilot", |ui| pilot_ui(ui, stage, pilot));
    } else if let Some(planet) = any_planet(pilot) {
        stage.paint_picture(ui, page.rect, planet, Fit::Within);
    }
}

pub(super) fn pilots_ui(ui: &mut Ui, stage: &mut Stage<'_>, row: usize) {
    let (mut page, saves) = (list_page(ui, stage, "Pilots"), stage.game.saves());
    let selected = saves.iter().nth(row).map(|it| it.1);
    let buttons = [
        Button::new("Back", 'b'),
        Button::new("New pilot", 'n'),
        Button::asking("Open a file…", Some(Errand::Import)),
        Button::asking("Export…", selected.cloned().map(Errand::Export)),
        Button::new("Delete", 'D').enabled(selected.is_some()),
        Button::new("Snapshot", 'a').enabled(selected.is_some() && stage.game.can_resume()),
        Button::new("Load", 'l')
            .enabled(selected.is_some())
            .lit(true),
    ];
    stage.buttons_ui(ui, page.footer(), buttons);
    page.left(24.0).panel(ui).scroll_ui(ui, "pilots", "", |ui| {
        for (index, (name, _)) in saves.iter().enumerate() {
            let (name, snapshot) = name.split_once('~').unwrap_or((name, ""));
            let response = row_ui(ui, (name, theme::TEXT), snapshot, index == row);
            stage
                .inputs
                .extend(response.clicked().then_some(Input::Select(index)));
            stage.inputs.extend(
                response
                    .double_clicked()
                    .then_some(Input::Press('l'.into())),
            );
        }
        if saves.iter().len() == 0 {
            prose_ui(
                ui,
                "There are no pilots yet. One is saved at each take-off.",
                theme::DIM,
            );
        }
    });
    page.panel(ui).column_ui(ui, "pilot", |ui| {
        match selected.map(|it| saved_pilot(ui, stage, it)) {
            Some(Ok(pilot)) => pilot_ui(ui, stage, &pilot),
            Some(Err(reason)) => prose_ui(ui, &reason, theme::RED),
            None => prose_ui(
                ui,
                "You can also open a pilot of the real game. Its file is only read.",
                theme::DIM,
            ),
        }
    });
}

pub(super) fn starts_ui(ui: &mut Ui, stage: &mut Stage<'_>, row: usize) {
    let (mut page, openings) = (list_page(ui, stage, "New pilot"), stage.pilot.openings());
    let selected = openings.get(row);
    let mut footer = page.bottom(BUTTON_HEIGHT);
    stage.button_ui(ui, footer.left(9.0).rect, Button::new("Back", 'b'));
    let begin = Button::new("Begin", Key::Return).lit(true);
    stage.button_ui(
        ui,
        footer.right(9.0).rect,
        begin.enabled(selected.is_some_and(|it| it.is_unlocked)),
    );
    page.left(18.0).panel(ui).scroll_ui(ui, "starts", "", |ui| {
        for (index, opening) in openings.iter().enumerate() {
            let (color, detail) = match opening.is_unlocked {
                true => (theme::TEXT, ""),
                false => (theme::DIM, "locked"),
            };
            if row_ui(ui, (&opening.title, color), detail, index == row).clicked() {
                stage.inputs.push(Input::Select(index));
            }
        }
    });
    let subject = selected.map_or("", |it| &it.start);
    page.panel(ui).scroll_ui(ui, "start", subject, |ui| {
        let Some(opening) = selected else {
            return prose_ui(ui, "No `start` is defined.", theme::DIM);
        };
        if let Some(thumbnail) = &opening.thumbnail {
            stage.picture_ui(ui, thumbnail, 13.0);
            gap_ui(ui, 0.6);
        }
        heading_ui(ui, &opening.title);
        gap_ui(ui, 0.4);
        prose_ui(ui, &opening.description.join("\n"), theme::TEXT);
    });
}

fn list_page(ui: &Ui, stage: &mut Stage<'_>, title: &str) -> Cut {
    stage.paint_backdrop(ui);
    let mut page = stage.page(60.0, 36.0);
    line_ui(
        ui,
        page.top(2.2).rect,
        Align2::LEFT_CENTER,
        title,
        1.8,
        theme::BRIGHT,
    );
    page
}

fn pilot_ui(ui: &mut Ui, stage: &mut Stage<'_>, pilot: &Pilot) {
    heading_ui(ui, &pilot.name());
    if let Some(picture) = pilot.flagship().and_then(sheets::ship_picture) {
        stage.picture_ui(ui, picture, 11.5);
    }
    gap_ui(ui, 0.5);
    let here = pilot.here();
    figure_ui(
        ui,
        "Flagship",
        pilot.flagship().map_or("none", |it| &it.name),
    );
    figure_ui(ui, "System", system_name(pilot, &here.system));
    figure_ui(
        ui,
        "Planet",
        here.planet
            .as_ref()
            .map_or("in flight", |it| planet_name(pilot, it)),
    );
    figure_ui(ui, "Credits", &numeral::grouped(pilot.account().credits));
    figure_ui(ui, "Date", &short_date(pilot.date()));
}

/// A long career takes longer than a frame to read, so the one that is selected is kept.
fn saved_pilot(ui: &Ui, stage: &Stage<'_>, game: &Arc<Tree>) -> Result<Arc<Pilot>, String> {
    let (id, snapshot) = (ui.scope_id().with("saved pilot"), stage.pilot.snapshot());
    let is_stale = has_changed(ui, id, (Arc::as_ptr(game).addr(), snapshot.revision));
    let kept = ui.data(|it| it.get_temp(id)).filter(|_| !is_stale);
    kept.unwrap_or_else(|| {
        let pilot = Origin::Save(Arc::clone(game)).pilot(snapshot).map(Arc::new);
        let pilot = pilot.map_err(|error| format!("It cannot be loaded: {error}."));
        ui.data_mut(|it| it.insert_temp(id, pilot.clone()));
        pilot
    })
}

/// The picture of the first world that has people on it.
fn any_planet(pilot: &Pilot) -> Option<&str> {
    let universe = pilot.universe();
    let mut objects = universe.all::<System>().flat_map(|it| &it.1.objects);
    objects.find_map(|object| {
        let is_settled = universe.get(object.planet?)?.is_inhabited();
        Some(&*object.sprite.as_ref().filter(|_| is_settled)?.name)
    })
}
