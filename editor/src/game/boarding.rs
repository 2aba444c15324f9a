//! A ship that the pilot has boarded.

use egui::Ui;
use skywright_campaign::{Uuid, model_name};

use super::sheets;
use super::stage::{Button, Stage};
use super::widgets::{BUTTON_HEIGHT, figure_ui, heading_ui};

pub(super) fn boarding_ui(ui: &mut Ui, stage: &mut Stage<'_>, ship: Uuid) {
    let pilot = stage.pilot;
    let mut page = stage.page(28.0, 30.0).panel(ui);
    let done = page.bottom(BUTTON_HEIGHT).right(8.0);
    stage.button_ui(ui, done.rect, Button::new("Done", 'd').lit(true));
    let Some(ship) = pilot.vessel(ship) else {
        return page.column_ui(ui, "ship", |ui| {
            heading_ui(ui, "You leave the ship behind.")
        });
    };
    page.scroll_ui(ui, "ship", &ship.name, |ui| {
        heading_ui(ui, &format!("Aboard the {}", ship.name));
        if let Some(picture) = sheets::ship_picture(ship) {
            stage.picture_ui(ui, picture, 10.0);
        }
        figure_ui(ui, "Model", model_name(pilot, &ship.model));
        figure_ui(ui, "Crew", &ship.crew.to_string());
        sheets::ship_outfits_ui(ui, pilot.universe(), ship);
    });
}
