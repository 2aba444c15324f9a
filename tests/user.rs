//! Someone who works the editor through its real widgets.

use std::time::{Duration, Instant};

use eframe::CreationContext;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use skywright::Editor;
use skywright_workspace::Sources;

pub(crate) struct User {
    pub(crate) harness: Harness<'static, Editor>,
}

impl User {
    pub(crate) fn starts(sources: Sources) -> Self {
        Self::starts_with(sources, |it| it)
    }

    pub(crate) fn starts_with(sources: Sources, set_up: impl FnOnce(Editor) -> Editor) -> Self {
        Self::starts_by(|creation| set_up(Editor::new(creation, sources).unwrap()))
    }

    pub(crate) fn starts_by(create: impl FnOnce(&mut CreationContext<'_>) -> Editor) -> Self {
        let builder = Harness::builder()
            .with_size([1400.0, 800.0])
            .with_step_dt(0.1)
            .with_render_cursor(false);
        let harness = builder.wgpu().build_eframe(create);
        let mut user = Self { harness };
        user.waits_for("Galaxy map");
        user
    }

    pub(crate) fn sees(&self, label: &str) -> bool {
        self.harness
            .query_all_by_label_contains(label)
            .next()
            .is_some()
    }

    #[track_caller]
    pub(crate) fn waits_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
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
    pub(crate) fn waits_for(&mut self, label: &str) {
        self.waits_until(label, |user| user.sees(label));
    }

    /// The widget with this label, or else the first whose label holds it.
    #[track_caller]
    pub(crate) fn finds<'a>(&'a self, label: &'a str) -> Node<'a> {
        let exact = self.harness.query_all_by_label(label).next();
        exact.unwrap_or_else(|| {
            self.harness
                .get_all_by_label_contains(label)
                .next()
                .unwrap()
        })
    }

    #[track_caller]
    pub(crate) fn clicks(&mut self, label: &str) {
        self.waits_for(label);
        self.clicks_at(self.finds(label).rect().center());
    }

    pub(crate) fn clicks_at(&mut self, pos: Pos2) {
        self.taps(pos, PointerButton::Primary);
    }

    pub(crate) fn taps(&mut self, pos: Pos2, button: PointerButton) {
        self.harness.hover_at(pos);
        self.harness.step();
        // Down and up within one frame, as a tap on a touchpad is.
        let button = |pressed| Event::PointerButton {
            pos,
            button,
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

    pub(crate) fn types(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.harness.run_steps(2);
    }

    pub(crate) fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(2);
    }

    /// Types into whatever has the keyboard, and ends with Enter.
    pub(crate) fn enters(&mut self, text: &str) {
        self.types(text);
        self.presses(Modifiers::NONE, Key::Enter);
        self.harness.run_steps(3);
    }

    pub(crate) fn goes_to(&mut self, name: &str) {
        self.presses(Modifiers::COMMAND, Key::P);
        self.enters(name);
    }
}

/// The editor contains its panics, and none may go unnoticed for that.
impl Drop for User {
    fn drop(&mut self) {
        let bugs = ["A bug has stopped", "Skywright failed"];
        assert!(std::thread::panicking() || !bugs.iter().any(|it| self.sees(it)));
    }
}
