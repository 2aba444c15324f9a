//! Flight: the ships in the flagship's system, and the instruments over them.

use chrono::Datelike;
use egui::{Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use glam::Vec2;
use skywright_assist::figures::number;
use skywright_campaign::{Course, Pilot, model_name, planet_name, short_date, system_name};
use skywright_flight::Angle;
use skywright_playtest::{Allegiance, Contact, Key, Space};
use skywright_schema::attribute;
use skywright_script::numeral::grouped;
use skywright_universe::{FRAMES_PER_SECOND, Government, System};

use super::stage::{Button, Input, Stage};
use super::widgets::{Cut, em, figure_ui, paint_line, paragraph};
use crate::cockpit::{self, Afterimage, Bodies, Dial, Scene};
use crate::graphics::Canvas;
use crate::theme;

const PANEL_WIDTH: f32 = 14.0;
const DIAL_RADIUS: f32 = 4.2;
/// How near to the edge of a ship a click picks it.
const CLICK_REACH: f32 = 24.0;

pub(super) fn flight_ui(ui: &mut Ui, stage: &mut Stage<'_>, zoom: &mut f32) {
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
    if let Some(point) = view.interact_pointer_pos().map(|it| canvas.local(it)) {
        if view.clicked() {
            stage
                .inputs
                .extend(pick(&canvas, pilot, space, &scene, point));
        } else if view.secondary_clicked() {
            stage
                .inputs
                .push(Input::SendEscorts(scene.position(&canvas, point)));
        }
    }

    let mut page = stage.page(f32::INFINITY, f32::INFINITY);
    let (mut left, mut right) = (page.left(PANEL_WIDTH), page.right(PANEL_WIDTH));
    let status = right.top(9.6);
    let dials = [
        left.top(DIAL_RADIUS * 2.0 + 2.0),
        right.top(DIAL_RADIUS * 2.0 + 2.0),
    ]
    .map(|room| Dial {
        center: canvas.local(room.rect.center()),
        radius: DIAL_RADIUS * stage.em,
    });
    paint_dials(&mut canvas, stage, space, &scene, dials);
    canvas.finish(&stage.graphics.renderer);

    status
        .panel(ui)
        .column_ui(ui, "status", |ui| status_ui(ui, pilot));
    navigation_ui(ui, pilot, space, left);
    let rows = [
        [Button::new("Info", 'i'), Button::new("Menu", Key::Escape)],
        [Button::new("Map", 'm'), Button::new("Board", 'b')],
        [Button::new("Land", 'l'), Button::new("Jump", 'j')],
    ];
    rows.into_iter()
        .for_each(|row| stage.buttons_ui(ui, right.footer(), row));
    messages_ui(ui, stage, page.rect.with_min_x(left.rect.left()));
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

fn paint_dials(
    canvas: &mut Canvas,
    stage: &mut Stage<'_>,
    space: &Space,
    scene: &Scene<'_>,
    [radar, ship]: [Dial; 2],
) {
    let pilot = stage.pilot;
    radar.paint_radar(canvas, scene);
    for body in space.others() {
        radar.paint_contact(
            canvas,
            scene,
            body.craft.motion.position,
            color_of(body, pilot),
        );
    }
    for &link in &scene.system.links {
        let there = scene.universe.get(link).and_then(|it| it.position);
        if let Some((there, here)) = there.zip(scene.system.position) {
            let is_next = next_system(pilot, space) == Some(scene.universe.name(link));
            radar.paint_bearing(canvas, Angle::of(there - here), is_next);
        }
    }
    ship.paint_ship(
        canvas,
        &space.flagship().model.loadout,
        scene.motion,
        &mut stage.painter(),
    );
}

fn color_of(body: Contact<'_>, pilot: &Pilot) -> Color32 {
    match body.body.allegiance {
        Allegiance::Own => theme::GREEN,
        _ if body.is_hostile(pilot) => theme::RED,
        _ => theme::YELLOW,
    }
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
    let ships = space.others().filter(|it| it.is_targetable()).map(|it| {
        let radius = it.model.shape.radius() as f32 * scene.zoom;
        (it.body.id, distance(it.position()) - radius)
    });
    let ship = ships
        .filter(|it| it.1 < CLICK_REACH)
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

fn next_system<'a>(pilot: &'a Pilot, space: &'a Space) -> Option<&'a str> {
    space
        .next_system(pilot)
        .or(pilot.course().systems.last())
        .map(|it| &**it)
}

fn status_ui(ui: &mut Ui, pilot: &Pilot) {
    figure_ui(ui, "System", system_name(pilot, &pilot.here().system));
    figure_ui(ui, "Date", &short_date(pilot.date()));
    figure_ui(ui, "Credits", &grouped(pilot.account().credits));
    if let Some(ship) = pilot.flagship() {
        gauge_ui(
            ui,
            "Shields",
            [ship.shields, ship.loadout.shields()],
            theme::BLUE,
        );
        gauge_ui(ui, "Hull", [ship.hull, ship.loadout.hull()], theme::YELLOW);
        gauge_ui(
            ui,
            "Fuel",
            [ship.fuel, ship.total(attribute::FUEL_CAPACITY)],
            theme::ORANGE,
        );
    }
}

fn gauge_ui(ui: &mut Ui, name: &str, [level, full]: [f64; 2], color: Color32) {
    let em = em(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), em * 1.25), Sense::hover());
    let reading = number(level.round());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {reading}")));
    paint_line(ui, rect, Align2::LEFT_CENTER, name, 1.0, theme::DIM);
    paint_line(ui, rect, Align2::RIGHT_CENTER, &reading, 1.0, theme::TEXT);
    let bar = rect.shrink2(vec2(em * 3.8, em * 0.42));
    let share = if full > 0.0 {
        (level / full).clamp(0.0, 1.0)
    } else {
        0.0
    };
    ui.painter().rect_filled(bar, 2.0, theme::RAISED);
    ui.painter().rect_filled(
        bar.with_max_x(bar.left() + bar.width() * share as f32),
        2.0,
        color,
    );
}

fn navigation_ui(ui: &mut Ui, pilot: &Pilot, space: &Space, mut room: Cut) {
    let known = |it| {
        if pilot.knows_name(it) {
            system_name(pilot, it)
        } else {
            "unexplored"
        }
    };
    let target = space.target().and_then(|it| pilot.vessel(it.body.id));
    let speed = space.flagship().craft.motion.velocity.length() * FRAMES_PER_SECOND;
    let speed = number(speed.round());
    let lines = [
        ("Speed", Some(&*speed)),
        ("Next", next_system(pilot, space).map(known)),
        (
            "Landing",
            space.berth().map(|it| planet_name(pilot, &it.planet)),
        ),
        ("Target", target.map(|it| &*it.name)),
        ("Model", target.map(|it| model_name(pilot, &it.model))),
    ];
    let lines = Vec::from_iter(
        lines
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    room.top(1.55 + lines.len() as f32 * 1.35)
        .panel(ui)
        .column_ui(ui, "navigation", |ui| {
            lines
                .into_iter()
                .for_each(|(name, value)| figure_ui(ui, name, value));
        });
}

/// The latest few, from the bottom up, each fading in its last seconds.
fn messages_ui(ui: &mut Ui, stage: &Stage<'_>, room: Rect) {
    const MOST: usize = 6;
    const SECONDS: f64 = 12.0;
    let mut bottom = room.bottom();
    for message in stage.game.messages().rev().take(MOST) {
        let age = stage.game.frame().saturating_sub(message.frame) as f64 / FRAMES_PER_SECOND;
        if age >= SECONDS {
            break;
        }
        let color = theme::BRIGHT.gamma_multiply(((SECONDS - age) / 3.0).min(1.0) as f32);
        let galley = paragraph(ui, &message.text, room.width(), color);
        bottom -= galley.size().y;
        let place = Rect::from_min_size(egui::pos2(room.left(), bottom), galley.size());
        ui.place(place, egui::Label::new(galley));
    }
}
