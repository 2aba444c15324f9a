//! The instruments of flight, laid out by the data's interface "hud".
//!
//! `survey` takes [`Readings`] of the game, and the rest draw those.

mod escorts;
mod feed;
mod kit;
mod markers;
mod messages;
mod minimap;
mod neighborhood;
mod pen;
mod planets;
mod radar;
mod readings;
mod scanners;
mod survey;
mod weapons;

use egui::{Rect, Response, Role, Sense, Ui, WidgetInfo};
use glam::DVec2;
use skywright_playtest::{Input, Key, Space};

use self::kit::Layout;
use self::neighborhood::Neighborhood;
use self::pen::Pen;
use self::readings::Readings;
use self::survey::Survey;
use super::stage::{Button, Stage};

/// Draws over a view of space that has the flagship in its middle, and `zoom` points to a unit.
pub(super) fn hud_ui(ui: &Ui, stage: &mut Stage<'_>, space: &Space, view: &Response, zoom: f32) {
    if let Some(pointer) = view
        .interact_pointer_pos()
        .filter(|_| view.secondary_clicked())
    {
        let offset = (pointer - view.rect.center()) / zoom;
        let place = space.flagship().position() + DVec2::new(offset.x.into(), offset.y.into());
        stage.inputs.push(Input::SendEscorts(place));
    }
    let (game, pilot, graphics) = (stage.game, stage.pilot, &mut *stage.graphics);
    let neighborhood = Neighborhood::kept(ui, pilot);
    let survey = Survey {
        pilot,
        space,
        frame: game.frame(),
        images: &mut graphics.images,
    };
    let readings = survey.readings(&neighborhood);
    // Text goes over all else on its canvas, and a planet's name belongs under the dials.
    let mut marks = Pen::new(ui, stage.rect, zoom, &mut graphics.images, pilot.snapshot());
    paint_marks_in_space(&mut marks, &readings);
    marks.canvas.finish(&graphics.renderer);

    let mut pen = Pen::new(ui, stage.rect, zoom, &mut graphics.images, pilot.snapshot());
    let Some(hud) = pen.layout("hud") else { return };
    messages::messages_ui(ui, &pen, hud, game);
    paint_dials(&mut pen, hud, &readings);
    minimap::paint(&mut pen, hud, &neighborhood, &readings);
    weapons::weapons_ui(ui, &mut pen, hud, &readings.weapons);
    let escort = escorts::escorts_ui(ui, &mut pen, hud, &readings.escorts);
    let buttons = pen.place(hud, "buttons").map(|it| pen.shown(it));
    pen.canvas.finish(&graphics.renderer);

    stage.inputs.extend(escort.map(Input::SelectId));
    for line in readings.spoken() {
        announce_ui(ui, Rect::from_pos(stage.rect.min), &line);
    }
    if let Some(room) = buttons {
        buttons_ui(ui, stage, room);
    }
}

fn paint_marks_in_space(pen: &mut Pen<'_>, readings: &Readings) {
    planets::paint(pen, &readings.worlds);
    if let Some(target) = &readings.target {
        markers::paint_scans(pen, target);
    }
    for bracket in &readings.brackets {
        markers::paint_bracket(pen, bracket);
    }
}

fn paint_dials(pen: &mut Pen<'_>, hud: Layout<'_>, readings: &Readings) {
    let attitude = readings.target.as_ref().map(|it| it.attitude);
    let outline = pen.color(&format!(
        "ship target outline {}",
        attitude.unwrap_or_default().word()
    ));
    let screen = Rect::from_center_size(egui::Pos2::ZERO, pen.screen.to_array().into());
    pen.interface(hud, &feed::feed(readings, outline), screen);
    radar::paint(pen, hud, readings);
    if let Some(target) = &readings.target {
        markers::paint_direction(pen, hud, target);
        markers::paint_faction(pen, hud, target);
    }
}

fn buttons_ui(ui: &Ui, stage: &mut Stage<'_>, room: Rect) {
    let rows = [
        [Button::new("Info", 'i'), Button::new("Menu", Key::Escape)],
        [Button::new("Map", 'm'), Button::new("Board", 'b')],
        [Button::new("Target", 'n'), Button::new("Hail", 't')],
        [Button::new("Land", 'l'), Button::new("Jump", 'j')],
    ];
    let mut room = stage.cut(room);
    for row in rows {
        stage.buttons_ui(ui, room.footer(), row);
    }
}

/// Tells screen readers of something that is painted.
fn announce_ui(ui: &Ui, rect: Rect, text: &str) {
    let id = ui.scope_id().with((text, rect.top() as i32));
    let response = ui.interact(rect, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}
