//! A ship or a planet that has been hailed.

use egui::{Align2, Ui};
use skywright_campaign::{Callee, Pilot};
use skywright_playtest::HailView;
use skywright_universe::Planet;

use super::sheets;
use super::stage::{Button, Fit, Stage};
use super::widgets::{line_ui, prose_ui};
use crate::theme;

pub(super) fn hail_ui(ui: &mut Ui, stage: &mut Stage<'_>, view: &HailView) {
    let pilot = stage.pilot;
    let mut page = stage.page(46.0, 16.0).panel(ui);
    if let Some(picture) = picture(pilot, &view.callee) {
        stage.paint_picture(ui, page.left(13.0).rect, picture, Fit::Within);
        page.left(0.3);
    }
    line_ui(
        ui,
        page.top(1.9).rect,
        Align2::LEFT_CENTER,
        &view.title,
        1.3,
        theme::BRIGHT,
    );
    let needs_help = stage
        .game
        .space()
        .is_some_and(|it| view.can_ask_for_help(pilot, it));
    let request = match &view.callee {
        Callee::Ship(_) => Button::new("Ask for help", 'h').enabled(needs_help),
        Callee::Planet(it) if pilot.dominates(it) => Button::new("Give up tribute", 't'),
        Callee::Planet(_) => Button::new("Demand tribute", 't').enabled(view.is_understood),
    };
    let bribe = Button::new("Offer a bribe", 'b').enabled(view.can_bribe(pilot));
    stage.buttons_ui(
        ui,
        page.footer(),
        [request, bribe, Button::new("Done", 'd').lit(true)],
    );
    page.scroll_ui(ui, "words", &view.text, |ui| {
        prose_ui(ui, &view.text, theme::TEXT)
    });
}

fn picture<'a>(pilot: &'a Pilot, callee: &Callee) -> Option<&'a str> {
    match callee {
        Callee::Ship(id) => sheets::ship_picture(pilot.vessel(*id)?),
        Callee::Planet(name) => {
            let (id, _) = pilot.universe().find::<Planet>(name)?;
            let mut objects = pilot.system()?.objects.iter();
            Some(
                &objects
                    .find(|it| it.planet == Some(id))?
                    .sprite
                    .as_ref()?
                    .name,
            )
        }
    }
}
