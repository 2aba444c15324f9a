//! The story so far. Each step links to its line.

use egui::{CursorIcon, Label, RichText, ScrollArea, Sense, Ui};
use skywright_campaign::short_date;
use skywright_playtest::{Entry, Topic};

use super::Booth;
use crate::panes::widgets;
use crate::theme;

/// Each is laid out in every frame. A search finds earlier ones.
const MOST_SHOWN: usize = 200;

#[derive(Default)]
pub(super) struct LogView {
    search: String,
}

impl LogView {
    pub(super) fn ui(&mut self, ui: &mut Ui, booth: &mut Booth<'_>) {
        widgets::search_ui(ui, &mut self.search, "Search the log", f32::INFINITY);
        let wanted = self.search.to_lowercase();
        let found = booth
            .director
            .log()
            .rev()
            .filter(|it| wanted.is_empty() || it.text.to_lowercase().contains(&wanted));
        let entries = Vec::from_iter(found.take(MOST_SHOWN));
        let (mut day, mut clicked) = (None, None);
        ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .show(ui, |ui| {
                match entries.len() {
                    0 if wanted.is_empty() => drop(ui.weak(
                        "Offers, answers, events and conditions are listed here as they happen.",
                    )),
                    0 => drop(ui.weak("Nothing matches.")),
                    MOST_SHOWN => drop(ui.weak("Search to find earlier steps.")),
                    _ => {}
                }
                for entry in entries.iter().rev() {
                    if day.replace(entry.date) != Some(entry.date) {
                        widgets::section_ui(ui, &short_date(entry.date));
                    }
                    if entry_ui(ui, entry) {
                        clicked.clone_from(&entry.anchor);
                    }
                }
            });
        clicked.inspect(|it| booth.show(it));
    }
}

/// Says whether it is clicked.
fn entry_ui(ui: &mut Ui, entry: &Entry) -> bool {
    let color = theme::on(
        ui,
        match entry.topic {
            Topic::Story => theme::BRIGHT,
            Topic::Failure => theme::RED,
            Topic::Intervention => theme::VIOLET,
            Topic::Travel => theme::GREEN,
            _ => theme::DIM,
        },
    );
    let label = Label::new(RichText::new(&entry.text).color(color)).wrap();
    if entry.anchor.is_none() {
        ui.add(label);
        return false;
    }
    let link = ui
        .add(label.sense(Sense::CLICK))
        .on_hover_cursor(CursorIcon::PointingHand);
    if link.hovered() {
        ui.painter()
            .hline(link.rect.x_range(), link.rect.bottom(), (1.0, color));
    }
    link.clicked()
}
