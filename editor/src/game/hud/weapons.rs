//! The secondary weapons, each with the shots that it has left.

use egui::{Align2, Rect, Ui, vec2};
use glam::Vec2;

use super::announce_ui;
use super::kit::Layout;
use super::pen::{Pen, SMALL};
use super::readings::Secondary;

pub(super) fn weapons_ui(ui: &Ui, pen: &mut Pen<'_>, hud: Layout<'_>, weapons: &[Secondary]) {
    let Some(room) = pen.place(hud, "ammo") else {
        return;
    };
    let width = hud.value("ammo icon width").unwrap_or(80.0);
    let height = hud.value("ammo icon height").unwrap_or(30.0);
    let room = room.shrink((room.width() - width) / 2.0);
    let rows = (1_u16..).map(|row| {
        let top = room.bottom() - height * f32::from(row);
        Rect::from_min_size(egui::pos2(room.left(), top), vec2(width, height))
    });
    for (weapon, row) in weapons
        .iter()
        .zip(rows.take_while(|it| it.top() >= room.top()))
    {
        paint_weapon(pen, weapon, row);
        let shots = weapon.shots.map_or("ready".to_owned(), |it| it.to_string());
        let mark = if weapon.is_selected { ", selected" } else { "" };
        announce_ui(
            ui,
            pen.shown(row),
            &format!("{}: {shots}{mark}", weapon.name),
        );
    }
}

fn paint_weapon(pen: &mut Pen<'_>, weapon: &Secondary, row: Rect) {
    let (frame, color) = match weapon.is_selected {
        true => ("ui/ammo selected", pen.color("bright")),
        false => ("ui/ammo unselected", pen.color("dim")),
    };
    let [left, right] = [row.left(), row.right()].map(|x| Vec2::new(x, row.center().y));
    let inset = Vec2::X * row.height() / 2.0;
    if let Some(icon) = pen.texture(&weapon.icon) {
        let size = icon.size() * (row.height() / icon.size().max_element()).min(1.0);
        let picture = pen.picture(left + inset, size);
        pen.canvas.list.sprite(&icon, picture);
    }
    match pen.texture(frame) {
        Some(frame) => {
            let picture = pen.picture(right - Vec2::X * frame.size().x / 2.0, frame.size());
            pen.canvas.list.sprite(&frame, picture);
        }
        None => pen.pointer(right - Vec2::X * 10.0, Vec2::NEG_X, 9.0, color),
    }
    if let Some(shots) = weapon.shots {
        let count = pen.set_line(&shots.to_string(), SMALL);
        pen.write(count, right - inset, Align2::RIGHT_CENTER, color);
    }
}
