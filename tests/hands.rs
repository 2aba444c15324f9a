//! The gestures by which a [`User`] changes things.

use egui::{PointerButton, Pos2};

use crate::user::User;

impl User {
    pub(crate) fn drags(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.harness.run_steps(3);
        self.harness.drop_at(to);
        self.harness.run_steps(8);
    }

    pub(crate) fn right_clicks_at(&mut self, pos: Pos2) {
        self.taps(pos, PointerButton::Secondary);
    }

    pub(crate) fn picks(&mut self, button: &str, choice: &str) {
        self.clicks(button);
        self.enters(choice);
    }
}
