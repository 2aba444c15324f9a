//! The latest messages, each fading from when it came.

use egui::{Align2, Ui};
use glam::Vec2;
use skywright_playtest::Game;

use super::announce_ui;
use super::kit::Layout;
use super::pen::{Pen, SMALL, glow};

/// The steps until one has faded away.
const LIFETIME: f32 = 1000.0;

pub(super) fn messages_ui(ui: &Ui, pen: &Pen<'_>, hud: Layout<'_>, game: &Game) {
    let Some(room) = pen.place(hud, "messages") else {
        return;
    };
    let is_reversed = hud.value("messages reversed").is_some_and(|it| it > 0.0);
    let (edge, onward, align) = match is_reversed {
        true => (room.top(), 1.0, Align2::LEFT_TOP),
        false => (room.bottom(), -1.0, Align2::LEFT_BOTTOM),
    };
    let (color, mut taken) = (pen.color("message category normal"), 0.0);
    for message in game.messages().rev() {
        let strength = 1.0 - game.frame().saturating_sub(message.frame) as f32 / LIFETIME;
        let text = pen.set(&message.text, SMALL, room.width());
        let anchor = Vec2::new(room.left(), edge + onward * taken);
        taken += text.size.y;
        if strength <= 0.0 || taken > room.height() {
            break;
        }
        let rect = pen.write(text, anchor, align, glow(color, strength));
        announce_ui(ui, rect, &message.text);
    }
}
