//! Keeping a panic to the part of a window in which it happens.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::anyhow;
use egui::{Frame, Label, RichText, Ui};

use crate::panes::widgets::banner_ui;
use crate::theme;

/// Turns a panic into an error. What `work` was changing is then not to be trusted.
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> anyhow::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied());
        anyhow!("Skywright failed: {}", message.unwrap_or("no reason given"))
    })
}

/// Stands in the place of what has crashed. Says whether the user wants that started afresh.
pub(crate) fn crash_ui(ui: &mut Ui, what: &str, crash: &anyhow::Error) -> bool {
    /// A failed assertion can quote a whole file.
    const MOST_LETTERS: usize = 400;
    // The very text that could not be drawn may be in it.
    let details = crash.to_string();
    let details = details.chars().take(MOST_LETTERS);
    let details = String::from_iter(details.map(|it| if it.is_ascii() { it } else { '?' }));
    let notice = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        let headline = format!("A bug has stopped {what}. No edit is lost.");
        ui.colored_label(theme::on(ui, theme::RED), headline);
        let restarts = ui.button("Start it afresh").clicked();
        ui.add(Label::new(RichText::new(details).monospace().weak()).selectable(true));
        restarts
    };
    Frame::new().inner_margin(16).show(ui, notice).inner
}

/// A banner for a workspace that has crashed. Says whether the user wants a new one.
pub(crate) fn stalled_ui(ui: &mut Ui) -> bool {
    let notice = "A bug has stopped the loading of files, so what you see is out of date.";
    let mut restarts = false;
    banner_ui(ui, theme::RED, notice, |ui| {
        restarts = ui.button("Load them afresh").clicked();
    });
    restarts
}
