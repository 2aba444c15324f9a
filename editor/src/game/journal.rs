//! The logbook and the messages.

use egui::{Align2, Ui};
use skywright_campaign::{Page, short_date};
use skywright_script::LogEntry;

use super::stage::{Button, Stage};
use super::widgets::{BUTTON_HEIGHT, Cut, line_ui, prose_ui, section_ui};
use crate::theme;

pub(super) fn logbook_ui(ui: &mut Ui, stage: &mut Stage<'_>) {
    let logbook = stage.pilot.logbook();
    let (topics, days): (Vec<_>, Vec<_>) = logbook
        .iter()
        .partition(|it| matches!(it.0, Page::Topic(_)));
    page_ui(ui, stage, "Logbook").scroll_ui(ui, "pages", "", |ui| {
        stage.follow_page_keys(ui);
        for (page, entries) in days.into_iter().rev().chain(topics) {
            match page {
                Page::Day(date) => section_ui(ui, &short_date(*date)),
                Page::Topic([category, heading]) => {
                    section_ui(ui, &format!("{category}: {heading}"))
                }
            }
            for entry in entries {
                match entry {
                    LogEntry::Text(text) => prose_ui(ui, text, theme::TEXT),
                    LogEntry::Scene(image) => stage.picture_ui(ui, image, 12.0),
                }
            }
        }
        if logbook.is_empty() {
            ui.weak("Nothing is written here yet.");
        }
    });
}

pub(super) fn messages_ui(ui: &mut Ui, stage: &mut Stage<'_>) {
    let messages = stage.game.messages();
    page_ui(ui, stage, "Messages, the latest first").scroll_ui(ui, "messages", "", |ui| {
        stage.follow_page_keys(ui);
        if messages.len() == 0 {
            ui.weak("There are none yet.");
        }
        messages
            .rev()
            .for_each(|it| prose_ui(ui, &it.text, theme::TEXT));
    });
}

/// Draws all but the text, and gives the room for that.
fn page_ui(ui: &Ui, stage: &mut Stage<'_>, title: &str) -> Cut {
    stage.paint_backdrop(ui);
    let mut page = stage.page(42.0, 46.0).panel(ui);
    line_ui(
        ui,
        page.top(1.8).rect,
        Align2::LEFT_CENTER,
        title,
        1.4,
        theme::BRIGHT,
    );
    let done = page.bottom(BUTTON_HEIGHT).right(8.0);
    stage.button_ui(ui, done.rect, Button::new("Done", 'd'));
    page
}
