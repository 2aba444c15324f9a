//! Flight: the ships in the flagship's system, and the instruments over them.

use chrono::Datelike;
use egui::{Color32, Role, Sense, Ui, WidgetInfo};
use glam::Vec2;
use skywright_campaign::{Course, Pilot};
use skywright_playtest::Space;
use skywright_universe::System;

use super::hud::hud_ui;
use super::stage::{Input, Stage};
use crate::cockpit::{self, Scene};
use crate::graphics::Canvas;

/// How near to a ship a click picks it.
const TARGET_RADIUS: f32 = 44.0;

pub(super) fn flight_ui(ui: &mut Ui, stage: &mut Stage<'_>, zoom: &mut f32) {
    let pilot = stage.pilot;
    let Some(space) = stage.game.space() else {
        return stage.paint_backdrop(ui);
    };
    let view = ui.interact(stage.rect, ui.scope_id().with("space"), Sense::CLICK);
    view.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Space"));
    cockpit::follow_wheel(&view, zoom);
    let undefined = System::default();
    let scene = Scene {
        universe: pilot.universe(),
        system: pilot.system().unwrap_or(&undefined),
        day: pilot.date().num_days_from_ce().into(),
        motion: space.flagship().craft.motion,
        zoom: *zoom * (stage.em / 15.0).min(1.0),
    };
    let mut canvas = Canvas::new(ui, stage.rect, Color32::BLACK);
    paint_space(&mut canvas, stage, space, &scene);
    if let Some(pointer) = view.interact_pointer_pos().filter(|_| view.clicked()) {
        stage
            .inputs
            .extend(pick(&canvas, pilot, space, &scene, canvas.local(pointer)));
    }
    canvas.finish(&stage.graphics.renderer);
    hud_ui(ui, stage, space, &view, scene.zoom);
}

fn paint_space(canvas: &mut Canvas, stage: &mut Stage<'_>, space: &Space, scene: &Scene<'_>) {
    let painter = &mut stage.painter();
    scene.paint(canvas, painter);
    for body in space.others().chain([space.flagship()]) {
        let craft = &body.craft;
        let height = craft.phase.height() as f32;
        scene.paint_ship(
            canvas,
            &body.model.loadout,
            (craft.motion, craft.controls),
            height,
            painter,
        );
    }
    cockpit::paint_flash(canvas, space.flagship().craft.phase.depth());
}

/// What a click on a point of the canvas picks: a ship, or else a planet to land on.
fn pick(
    canvas: &Canvas,
    pilot: &Pilot,
    space: &Space,
    scene: &Scene<'_>,
    point: Vec2,
) -> Option<Input> {
    let distance = |position| scene.point(canvas, position).distance(point);
    let ships = space
        .others()
        .map(|it| (it.body.id, distance(it.craft.motion.position)));
    let ship = ships
        .filter(|it| it.1 < TARGET_RADIUS)
        .min_by(|a, b| a.1.total_cmp(&b.1));
    ship.map(|it| Input::SelectId(it.0)).or_else(|| {
        let site = space
            .sites()
            .iter()
            .find(|it| distance(it.position) < it.radius as f32 * scene.zoom)?;
        Some(Input::Course(Course {
            planet: Some(site.planet.clone()),
            ..pilot.course().clone()
        }))
    })
}
