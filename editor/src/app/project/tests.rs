use std::time::{Duration, Instant};

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::*;
use crate::Editor;

struct Window {
    harness: Harness<'static, Editor>,
    _plugin: TempDir,
}

impl Window {
    /// With the comment "#1" typed and not saved.
    fn with_an_edit() -> Self {
        let plugin = tempfile::tempdir().unwrap();
        std::fs::create_dir(plugin.path().join("data")).unwrap();
        std::fs::write(plugin.path().join("data/a.txt"), "").unwrap();
        let sources = Sources {
            plugins: vec![plugin.path().into()],
            ..Sources::default()
        };
        let builder = Harness::builder().with_size([1400.0, 800.0]).wgpu();
        let mut window = Self {
            harness: builder.build_eframe(|it| Editor::new(it, sources).unwrap()),
            _plugin: plugin,
        };
        window.clicks("File text");
        window.types("#1");
        window.waits_for_text("#1");
        window
    }

    fn project(&mut self) -> &mut Project {
        &mut self.harness.state_mut().project
    }

    #[track_caller]
    fn waits_until(&mut self, holds: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(60));
            self.harness.step();
        }
    }

    #[track_caller]
    fn waits_for(&mut self, label: &str) {
        self.waits_until(|it| it.harness.query_all_by_label_contains(label).count() > 0);
    }

    #[track_caller]
    fn waits_for_text(&mut self, text: &str) {
        self.waits_until(|it| {
            let file = it.project().snapshot.index.files().last();
            file.is_some_and(|it| it.tree().text() == text)
        });
    }

    fn clicks(&mut self, label: &str) {
        self.waits_for(label);
        self.harness.run_steps(3);
        self.harness.get_by_label(label).click();
        self.harness.run_steps(3);
    }

    fn types(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.harness.run_steps(2);
    }
}

#[test]
fn a_workspace_that_has_panicked_is_replaced_and_given_the_unsaved_text() {
    let mut window = Window::with_an_edit();
    window.project().workspace.read(|_| panic!("a bug"));
    window.waits_for("stopped the loading of files");
    window.types("2");
    let gesture = Command::Edit(Box::new(|_| Ok(None)));
    window.project().commands.push(gesture);
    window.waits_for("load the files afresh first");
    window.clicks("Close");
    window.clicks("Load them afresh");
    window.waits_for_text("#12");
    assert!(!window.project().workspace.has_crashed());
}

#[test]
fn a_gesture_that_panics_changes_nothing() {
    let mut window = Window::with_an_edit();
    let gesture = Command::Edit(Box::new(|_| panic!("a bug")));
    window.project().commands.push(gesture);
    window.waits_for("Nothing was changed: Skywright failed: a bug");
    assert_eq!(window.project().panes.text.unsaved_texts()[0].text, "#1");
}
