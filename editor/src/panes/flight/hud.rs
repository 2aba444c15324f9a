//! The instruments over the view.

use chrono::NaiveDate;
use egui::{Align2, RichText, Ui};
use glam::Vec2;
use skywright_assist::figures::{self, number};
use skywright_flight::{Flight, Travel};
use skywright_universe::{FRAMES_PER_SECOND, Id, System};

use crate::cockpit::{Dial, Scene};
use crate::graphics::Canvas;
use crate::graphics::ship::SpritePainter;
use crate::panes::widgets;
use crate::theme;

const TITLE_WIDTH: f32 = 170.0;
const DIAL_RADIUS: f32 = 62.0;
const DIAL_INSET: f32 = DIAL_RADIUS + 22.0;

pub(super) fn hud_ui(
    ui: &mut Ui,
    canvas: &mut Canvas,
    flight: &Flight,
    scene: &Scene<'_>,
    destination: Option<Id<System>>,
    painter: &mut SpritePainter<'_>,
) {
    let universe = scene.universe;
    // In a narrow pane the dials would lie under the title, or over the ship.
    if canvas.size().x >= DIAL_INSET * 4.0 + TITLE_WIDTH {
        let [radar, ship] = [DIAL_INSET, canvas.size().x - DIAL_INSET].map(|x| Dial {
            center: Vec2::new(x, DIAL_INSET),
            radius: DIAL_RADIUS,
        });
        radar.paint_radar(canvas, scene);
        for (link, heading) in flight.links(universe) {
            radar.paint_bearing(canvas, heading, Some(link) == destination);
        }
        ship.paint_ship(canvas, flight.loadout(), flight.motion(), painter);
    }

    widgets::overlay_ui(ui, canvas.rect, Align2::CENTER_TOP, |ui| {
        ui.set_width(TITLE_WIDTH);
        ui.vertical_centered(|ui| {
            ui.heading(RichText::new(universe.name(flight.system_id())).color(theme::BRIGHT));
            match flight.travel() {
                Travel::Aligning { destination } | Travel::Leaving { destination, .. } => ui
                    .colored_label(
                        theme::BLUE,
                        format!("Jumping to {}", universe.name(destination)),
                    ),
                Travel::Free | Travel::Arriving { .. } => {
                    let date = NaiveDate::from_num_days_from_ce_opt(flight.day() as i32)
                        .unwrap_or_default();
                    ui.weak(date.format("%a, %-d %b %Y").to_string())
                }
            };
        });
    });
    widgets::overlay_ui(ui, canvas.rect, Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(170.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.colored_label(theme::BRIGHT, universe.name(flight.ship_id()));
        let speed = (flight.motion().velocity.length() * FRAMES_PER_SECOND).round();
        widgets::figure_ui(ui, "Speed", &number(speed), theme::BLUE);
        for (name, value) in figures::movement(&flight.loadout().performance()) {
            widgets::figure_ui(ui, name, &value, theme::TEXT);
        }
    });
}
