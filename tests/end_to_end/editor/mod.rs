//! The editor, driven through its real widgets.

mod editing;
mod flight;
mod previews;
mod story;
mod text;
mod views;
mod window;

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use image::RgbaImage;
use skywright::Editor;
use skywright_workspace::Sources;

use crate::plugin::Plugin;

struct User {
    harness: Harness<'static, Editor>,
}

impl User {
    fn opens(plugin: &Plugin) -> Self {
        Self::starts(Sources {
            plugins: vec![plugin.path("")],
            ..Sources::default()
        })
    }

    fn starts(sources: Sources) -> Self {
        Self::starts_with(sources, |it| it)
    }

    fn starts_with(sources: Sources, set_up: impl FnOnce(Editor) -> Editor) -> Self {
        let builder = Harness::builder()
            .with_size([1400.0, 800.0])
            .with_step_dt(0.1)
            .with_render_cursor(false);
        let harness = builder
            .wgpu()
            .build_eframe(|creation| set_up(Editor::new(creation, sources).unwrap()));
        let mut user = Self { harness };
        user.waits_for("Galaxy map");
        user
    }

    fn sees(&self, label: &str) -> bool {
        self.harness
            .query_all_by_label_contains(label)
            .next()
            .is_some()
    }

    #[track_caller]
    fn waits_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            self.harness.step();
            if holds(self) {
                return;
            }
            assert!(
                Instant::now() < deadline,
                "gave up waiting for {what}\n{:#?}",
                self.harness.root()
            );
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    fn waits_for(&mut self, label: &str) {
        self.waits_until(label, |user| user.sees(label));
    }

    /// The widget with this label, or else the first whose label holds it.
    #[track_caller]
    fn finds<'a>(&'a self, label: &'a str) -> Node<'a> {
        let exact = self.harness.query_all_by_label(label).next();
        exact.unwrap_or_else(|| {
            self.harness
                .get_all_by_label_contains(label)
                .next()
                .unwrap()
        })
    }

    #[track_caller]
    fn clicks(&mut self, label: &str) {
        self.waits_for(label);
        self.clicks_at(self.finds(label).rect().center());
    }

    fn clicks_at(&mut self, pos: Pos2) {
        self.harness.hover_at(pos);
        self.harness.step();
        // Down and up within one frame, as a tap on a touchpad is.
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness
            .input_mut()
            .events
            .extend([true, false].map(button));
        // Long enough that the next click is not a double one.
        self.harness.run_steps(8);
    }

    fn drags(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.harness.run_steps(3);
        self.harness.drop_at(to);
        self.harness.run_steps(8);
    }

    fn types(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.harness.run_steps(2);
    }

    fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(2);
    }

    /// Opens a file, and selects some of its text by way of the find bar.
    fn selects_text(&mut self, file: &str, text: &str) {
        self.clicks("Files");
        self.clicks(file);
        self.presses(Modifiers::COMMAND, Key::F);

        self.types(text);
        self.presses(Modifiers::NONE, Key::Escape);
    }

    /// The pixels of one widget.
    fn looks_at(&mut self, label: &str) -> RgbaImage {
        let rect = self.finds(label).rect();
        let [x, y, width, height] =
            [rect.left(), rect.top(), rect.width(), rect.height()].map(|it| it as u32);
        image::imageops::crop_imm(&self.harness.render().unwrap(), x, y, width, height).to_image()
    }
}
