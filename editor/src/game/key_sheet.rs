//! The keys of flight, which has no buttons to show them.

use egui::{Align2, Key, Rect, Ui, vec2};

use super::stage::Stage;
use super::widgets::{figure_ui, paint_line, section_ui};
use crate::theme;

pub(super) const KEY: Key = Key::F1;

type Section = (&'static str, &'static [(&'static str, &'static str)]);

const COLUMNS: [[Section; 3]; 2] = [
    [
        (
            "Flying",
            &[
                ("Steer", "Arrows"),
                ("Stop", "Shift+Down"),
                ("Afterburner", "A"),
                ("Land", "L"),
                ("Jump", "J"),
                ("Jump with the fleet", "Shift+J"),
            ],
        ),
        (
            "Fighting",
            &[
                ("Fire", "Tab"),
                ("Pick a secondary weapon", "W"),
                ("Fire that", "Q"),
                ("Cloak", "C"),
            ],
        ),
        (
            "Screens",
            &[
                ("Map", "M"),
                ("Player info", "I"),
                ("Messages", "/"),
                ("Main menu", "Esc"),
            ],
        ),
    ],
    [
        (
            "Targets",
            &[
                ("Next ship", "N"),
                ("Next escort", "Shift+N"),
                ("Nearest enemy", "R"),
                ("Nearest asteroid", "V"),
                ("Scan", "S"),
                ("Board", "B"),
                ("Hail", "T"),
                ("Hail the planet", "Shift+T"),
            ],
        ),
        (
            "Fleet",
            &[
                ("Launch or recall", "D"),
                ("Fight the target", "F"),
                ("Gather", "G"),
                ("Hold position", "H"),
                ("Hold fire", "Y"),
                ("Use ammunition", "U"),
                ("Collect flotsam", "Z"),
            ],
        ),
        (
            "Play-test",
            &[
                ("Tools", "F2"),
                ("Slower, faster", "F3, F4"),
                ("Mute, quieter, louder", "F6, F7, F8"),
                ("Pause, step", "F9, F10"),
            ],
        ),
    ],
];

pub(super) fn key_sheet_ui(ui: &mut Ui, stage: &Stage<'_>, is_open: bool) {
    if !is_open {
        let line = Rect::from_min_size(stage.rect.min, vec2(stage.rect.width(), stage.em * 1.6));
        let color = theme::DIM.gamma_multiply(0.6);
        paint_line(
            ui,
            line,
            Align2::CENTER_CENTER,
            "F1 shows the keys",
            0.75,
            color,
        );
        return;
    }
    let page = stage.page(40.0, 32.0).panel(ui);
    for (sections, rect) in COLUMNS.iter().zip(page.columns(COLUMNS.len())) {
        let column = stage.cut(rect.shrink2(vec2(stage.em * 0.5, 0.0)));
        column.column_ui(ui, sections[0].0, |ui| {
            for (title, keys) in sections {
                section_ui(ui, title);
                keys.iter().for_each(|(deed, key)| figure_ui(ui, deed, key));
            }
        });
    }
}
