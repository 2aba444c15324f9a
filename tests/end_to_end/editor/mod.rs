//! The editor, driven through its real widgets.

mod arena;
mod cockpit;
mod deck;
#[cfg(target_os = "linux")]
mod disk;
mod editing;
mod first_run;
mod flight;
mod game;
mod launch;
mod letters;
mod previews;
mod publishing;
#[cfg(unix)]
mod real_game;
mod story;
mod surviving;
mod text;
mod undoing;
mod views;
mod window;
mod workshop;

use egui::{Key, Modifiers};
use image::RgbaImage;

use crate::plugin::Plugin;
use crate::user::User;

impl User {
    fn opens(plugin: &Plugin) -> Self {
        Self::starts(plugin.sources())
    }

    /// Opens a file, and selects some of its text by way of the find bar.
    fn selects_text(&mut self, file: &str, text: &str) {
        self.clicks("Files");
        self.clicks(file);
        self.presses(Modifiers::COMMAND, Key::F);

        self.types(text);
        self.presses(Modifiers::NONE, Key::Escape);
    }

    /// Types over all that a field holds.
    fn fills(&mut self, field: &str, text: &str) {
        self.clicks(field);
        self.presses(Modifiers::COMMAND, Key::A);
        self.types(text);
    }

    /// The pixels of one widget.
    fn looks_at(&mut self, label: &str) -> RgbaImage {
        let rect = self.finds(label).rect();
        let [x, y, width, height] =
            [rect.left(), rect.top(), rect.width(), rect.height()].map(|it| it as u32);
        image::imageops::crop_imm(&self.harness.render().unwrap(), x, y, width, height).to_image()
    }

    /// Saves until a file holds this text. A gesture is made only once the one before has come round.
    #[track_caller]
    fn saves(&mut self, plugin: &Plugin, file: &str, text: &str) {
        self.waits_until(text, |user| {
            user.presses(Modifiers::COMMAND, Key::S);
            std::fs::read_to_string(plugin.path(file)).unwrap_or_default() == text
        });
    }
}
