//! Drawing a system from above.

use egui::{Align2, FontId, Pos2, Rect, Ui};
use glam::DVec2;
use skywright_flight::Angle;
use skywright_shaders::Ring;
use skywright_universe::System;

use crate::graphics::ship::{Pose, SpritePainter};
use crate::graphics::{Camera, Canvas, LabelPlacer, bounded, ink};
use crate::panes::{PaneContext, widgets};
use crate::theme;

pub(super) fn paint(
    ui: &mut Ui,
    view: Rect,
    camera: &Camera,
    system: &System,
    positions: &[DVec2],
    picked: Option<usize>,
    context: &mut PaneContext<'_>,
) {
    /// Any smaller, and a moon could not be told from its orbit.
    const LEAST_SCALE: f32 = 0.12;
    let mut canvas = Canvas::new(ui, view, theme::SPACE);
    let (zoom, middle) = (
        camera.zoom(),
        canvas.local(camera.screen_from_world(view) * Pos2::ZERO),
    );
    let at = |position: DVec2| middle + bounded(position) * zoom;
    let habitable = system.habitable.unwrap_or(1000.0) as f32 * zoom;
    // The game calls what is within half of this hot, and what is past twice it cold.
    canvas.list.ring(Ring::circle(
        middle,
        habitable * 1.25,
        habitable * 1.5,
        ink(theme::GREEN).faded(0.06),
    ));
    canvas.list.ring(Ring::circle(
        middle,
        habitable,
        1.0,
        ink(theme::GREEN).faded(0.5),
    ));
    for (object, &position) in system.objects.iter().zip(positions) {
        let center = object.parent.map_or(DVec2::ZERO, |it| positions[it]);
        canvas.list.ring(Ring::circle(
            at(center),
            at(center).distance(at(position)),
            1.0,
            ink(theme::BORDER),
        ));
    }
    let mut labels = LabelPlacer::new([], 0.0);
    let mut painter = SpritePainter {
        snapshot: context.snapshot,
        images: &mut context.graphics.images,
        seconds: 0.0,
    };
    for (number, (object, &position)) in system.objects.iter().zip(positions).enumerate() {
        // Planets turn their lit side to the star.
        let facing = if position == DVec2::ZERO {
            Angle::default()
        } else {
            Angle::of(position)
        };
        let pose = Pose {
            center: at(position),
            facing,
            scale: zoom.max(LEAST_SCALE),
        };
        let size = object
            .sprite
            .as_ref()
            .and_then(|it| painter.sprite(&mut canvas.list, it, pose));
        let radius = size.map_or(5.0, |it| it.max_element() / 2.0);
        if size.is_none() {
            canvas
                .list
                .ring(Ring::disc(pose.center, radius, ink(theme::DIM)));
        }
        if picked == Some(number) {
            canvas.list.ring(Ring::circle(
                pose.center,
                radius + 4.0,
                2.0,
                ink(theme::BRIGHT),
            ));
        }
        if let Some(planet) = object.planet {
            let (name, font) = (
                context.snapshot.universe.name(planet),
                FontId::proportional(13.0),
            );
            let text = canvas
                .painter
                .layout_no_wrap(name.to_owned(), font, theme::BRIGHT);
            let (center, is_picked) = (canvas.screen(pose.center), picked == Some(number));
            if let Some(place) = labels.place_beside(center, radius, text.size(), is_picked) {
                canvas.painter.galley(place.min, text, theme::BRIGHT);
            }
        }
    }
    canvas.finish(&context.graphics.renderer);
    widgets::overlay_ui(ui, view, Align2::LEFT_BOTTOM, |ui| {
        widgets::legend_ui(ui, theme::GREEN, "Neither too hot nor too cold")
    });
}
