//! Finding a system by its name, or by that of a planet.

use egui::{Key, Popup, Ui};

use super::chart::{Chart, Star};
use crate::panes::widgets::{self, Row};

#[derive(Default)]
pub(super) struct Search {
    text: String,
}

impl Search {
    /// The stars whose names, or whose planets' names, hold the search text; the best first.
    pub(super) fn matches(&self, chart: &Chart) -> Vec<usize> {
        let wanted = self.text.trim().to_lowercase();
        if wanted.is_empty() {
            return Vec::new();
        }
        let rank = |star: &Star| star.best_match(&wanted).map(|(rank, _)| rank);
        let mut ranked: Vec<_> = chart
            .stars
            .iter()
            .zip(0..)
            .filter_map(|(star, index)| Some((rank(star)?, index)))
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, index)| index).collect()
    }

    /// Gives the star that is picked.
    pub(super) fn ui(&mut self, ui: &mut Ui, chart: &Chart) -> Option<usize> {
        const LISTED: usize = 10;
        let field = widgets::search_ui(ui, &mut self.text, "Find a system or planet", 170.0);
        let matches = self.matches(chart);
        let is_entered = widgets::is_entered(&field);
        let mut picked = matches.first().filter(|_| is_entered);
        let is_open = !self.text.trim().is_empty();
        Popup::from_response(&field)
            .open(is_open)
            .width(260.0)
            .show(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if matches.is_empty() {
                    ui.weak("Nothing matches.");
                }
                for index in matches.iter().take(LISTED) {
                    let star = &chart.stars[*index];
                    let detail = match star.best_match(&self.text.trim().to_lowercase()) {
                        Some((_, term)) if term != &*star.name => term,
                        _ => &star.government,
                    };
                    if Row::new(&star.name, detail).ui(ui).clicked() {
                        picked = Some(index);
                    }
                }
            });
        if picked.is_some() || (is_open && ui.input(|input| input.key_pressed(Key::Escape))) {
            self.text.clear();
        }
        picked.copied()
    }
}
