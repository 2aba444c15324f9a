//! The instruments over the view.

use chrono::NaiveDate;
use egui::{Align2, RichText, Ui};
use glam::Vec2;
use skywright_flight::{Flight, Travel};
use skywright_shaders::{Picture, Pointer, Ring};
use skywright_universe::{FRAMES_PER_SECOND, Id, System, Universe};

use crate::graphics::ship::Pose;
use crate::graphics::{Canvas, bounded, ink};
use crate::panes::{PaneContext, widgets};
use crate::theme;
use skywright_assist::figures::{self, number};

const TITLE_WIDTH: f32 = 170.0;
const DIAL_RADIUS: f32 = 62.0;
const DIAL_INSET: f32 = DIAL_RADIUS + 22.0;

pub(super) fn hud_ui(
    ui: &mut Ui,
    canvas: &mut Canvas,
    flight: &Flight,
    destination: Option<Id<System>>,
    context: &mut PaneContext<'_>,
) {
    let universe = &context.snapshot.universe;
    // In a narrow pane the dials would lie under the title, or over the ship.
    if canvas.size().x >= DIAL_INSET * 4.0 + TITLE_WIDTH {
        paint_radar(canvas, flight, destination, universe);
        paint_ship_dial(canvas, flight, context);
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

fn paint_dial(canvas: &mut Canvas, center: Vec2) {
    canvas.list.ring(Ring::disc(
        center,
        DIAL_RADIUS,
        ink(theme::WELL).faded(0.85),
    ));
    canvas
        .list
        .ring(Ring::circle(center, DIAL_RADIUS, 1.2, ink(theme::BORDER)));
}

fn paint_radar(
    canvas: &mut Canvas,
    flight: &Flight,
    destination: Option<Id<System>>,
    universe: &Universe,
) {
    const RANGE: f32 = 2500.0;
    let center = Vec2::splat(DIAL_INSET);
    paint_dial(canvas, center);
    canvas.list.ring(Ring::circle(
        center,
        DIAL_RADIUS / 2.0,
        1.0,
        ink(theme::RAISED),
    ));
    let system = flight.system();
    for (object, position) in system
        .objects
        .iter()
        .zip(system.object_positions(flight.day()))
    {
        let offset = (bounded(position - flight.motion().position) / RANGE).clamp_length_max(0.94)
            * DIAL_RADIUS;
        let color = if object.planet.is_some() {
            theme::BLUE
        } else {
            theme::DIM
        };
        canvas
            .list
            .ring(Ring::circle(center + offset, 2.4, 1.2, ink(color)));
    }
    canvas.list.ring(Ring::disc(center, 2.0, ink(theme::GREEN)));
    for (link, heading) in flight.links(universe) {
        let (length, color) = if Some(link) == destination {
            (13.0, theme::BRIGHT)
        } else {
            (8.0, theme::DIM)
        };
        let direction = bounded(heading.unit());
        let tip = center + direction * (DIAL_RADIUS + 3.0 + length);
        canvas.list.pointer(Pointer {
            tip,
            direction,
            length,
            width: length * 0.8,
            color: ink(color),
        });
    }
}

/// The ship's outline and course, in an arc that shows how near it is to its top speed.
fn paint_ship_dial(canvas: &mut Canvas, flight: &Flight, context: &mut PaneContext<'_>) {
    let center = Vec2::new(canvas.size().x - DIAL_INSET, DIAL_INSET);
    paint_dial(canvas, center);
    let (motion, color) = (flight.motion(), ink(theme::BLUE));
    if let Some(direction) = bounded(motion.velocity).try_normalize() {
        let top_speed = flight.loadout().performance().top_speed();
        let fraction = top_speed.map_or(1.0, |top| motion.velocity.length() / top) as f32;
        canvas.list.ring(Ring {
            fraction,
            ..Ring::circle(center, DIAL_RADIUS - 5.0, 3.0, color)
        });
        let tip = center + direction * (DIAL_RADIUS + 13.0);
        canvas.list.pointer(Pointer {
            tip,
            direction,
            length: 10.0,
            width: 9.0,
            color,
        });
    }
    if let Some(sprite) = &flight.loadout().ship.sprite
        && let Ok(texture) = context
            .graphics
            .images
            .get(context.snapshot, &sprite.name, 0)
    {
        let scale = (DIAL_RADIUS - 8.0) * 2.0 / (texture.size() * bounded(sprite.scale)).length();
        let picture = Pose {
            center,
            facing: motion.facing,
            scale,
        }
        .picture(sprite, texture.size());
        canvas.list.outline(
            &texture,
            Picture {
                color: ink(theme::TEXT),
                ..picture
            },
        );
    }
}
