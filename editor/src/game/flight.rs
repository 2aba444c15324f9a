//! Flight: the ships in the flagship's system, and the instruments over them.

use chrono::Datelike;
use egui::{Color32, Role, Sense, Ui, WidgetInfo};
use glam::Vec2;
use skywright_campaign::{Course, Pilot};
use skywright_playtest::{Input, Space};
use skywright_universe::{Government, System};

use super::deck::Deck;
use super::hud::hud_ui;
use super::stage::{Errand, Stage};
use crate::cockpit::{self, Afterimage, Bodies, Scene};
use crate::graphics::Canvas;

/// How near to the edge of a ship a click picks it.
const CLICK_REACH: f32 = 24.0;

pub(super) fn flight_ui(ui: &mut Ui, stage: &mut Stage<'_>, zoom: &mut f32, deck: &Deck) {
    let pilot = stage.pilot;
    let Some(space) = stage.game.space() else {
        return stage.paint_backdrop(ui);
    };
    let view = ui.interact(stage.rect, ui.scope_id().with("space"), Sense::CLICK);
    view.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Space"));
    cockpit::follow_wheel(&view, zoom);
    let undefined = System::default();
    // The view closes in on a ship that lands.
    let closeness = 1.0 + (1.0 - space.flagship().craft.phase.height() as f32).powi(2);
    let scene = Scene {
        universe: pilot.universe(),
        system: pilot.system().unwrap_or(&undefined),
        day: pilot.date().num_days_from_ce().into(),
        motion: space.flagship().craft.motion,
        zoom: *zoom * (stage.em / 15.0).min(1.0) * closeness,
    };
    let mut canvas = Canvas::new(ui, stage.rect, Color32::BLACK);
    paint_space(ui, &mut canvas, stage, space, &scene);
    if let Some(pointer) = view.interact_pointer_pos().filter(|_| view.clicked()) {
        let input = pick(&canvas, pilot, space, &scene, canvas.local(pointer));
        if let Some(Input::SelectId(ship)) = input {
            stage.errands.push(Errand::Inspect(ship));
        }
        // Looking at the past must not change it.
        let is_own = matches!(input, Some(Input::SelectId(it)) if it == space.flagship().body.id);
        stage
            .inputs
            .extend(input.filter(|_| !is_own && !stage.is_past));
    }
    canvas.finish(&stage.graphics.renderer);
    deck.paint_overlays(&ui.painter_at(stage.rect), space, scene.zoom);
    hud_ui(ui, stage, space, &view, scene.zoom);
}

fn paint_space(
    ui: &Ui,
    canvas: &mut Canvas,
    stage: &mut Stage<'_>,
    space: &Space,
    scene: &Scene<'_>,
) {
    let memory = ui.scope_id().with("afterimage");
    let mut afterimage: Afterimage = ui.data_mut(|it| it.remove_temp(memory)).unwrap_or_default();
    afterimage.follow(space.sky(), stage.game.frame(), &stage.pilot.here().system);
    let universe = scene.universe;
    let livery = |ship| {
        let (_, government) = universe.find::<Government>(&space.contact(ship)?.body.government)?;
        universe.get(government.swizzle?)
    };
    let bodies = Bodies {
        scene,
        sky: space.sky(),
        flagship: space.flagship().key,
        livery: &livery,
        afterimage: &afterimage,
    };
    let painter = &mut stage.painter();
    scene.paint(canvas, painter);
    bodies.paint(canvas, painter);
    ui.data_mut(|it| it.insert_temp(memory, afterimage));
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
        .chain([space.flagship()])
        .filter(|it| it.is_targetable())
        .map(|it| {
            let radius = it.model.shape.radius() as f32 * scene.zoom;
            (it.body.id, distance(it.position()) - radius)
        });
    // The flagship has just left a planet as often as not, and a click beside it is meant for that.
    let reach = |ship| {
        if ship == space.flagship().body.id {
            0.0
        } else {
            CLICK_REACH
        }
    };
    let ship = ships
        .filter(|it| it.1 < reach(it.0))
        .min_by(|a, b| a.1.total_cmp(&b.1));
    let lode = || {
        let mut lodes = space.sky().lodes();
        let found = lodes.find(|(_, it)| {
            distance(it.motion.position) - it.shape.radius() as f32 * scene.zoom < CLICK_REACH
        });
        found.map(|it| Input::SelectLode(it.0))
    };
    ship.map(|it| Input::SelectId(it.0))
        .or_else(lode)
        .or_else(|| {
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
