//! The arrangement of the panes, which the user can drag about.

use egui::{Color32, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree,
    UiResponse,
};

use crate::panes::Pane;

const STORAGE_KEY: &str = "dock";

pub(super) struct Dock(Tree<Pane>);

impl Default for Dock {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let mut tabs = |panes: &[Pane]| {
            let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
            tiles.insert_tab_tile(panes)
        };
        let views = tabs(&[
            Pane::Map,
            Pane::System,
            Pane::Ship,
            Pane::Conversation,
            Pane::Story,
            Pane::Interface,
            Pane::PlayTest,
            Pane::Arena,
        ]);
        let text = tabs(&[Pane::Text, Pane::Form]);
        let [browser, inspector, problems] =
            [Pane::Browser, Pane::Inspector, Pane::Problems].map(|pane| tabs(&[pane]));
        let mut split = |direction, halves, share| {
            tiles.insert_container(Linear::new_binary(direction, halves, share))
        };
        let side = split(LinearDir::Vertical, [browser, inspector], 0.55);
        let work = split(LinearDir::Horizontal, [views, text], 0.61);
        let main = split(LinearDir::Vertical, [work, problems], 0.81);
        let root = split(LinearDir::Horizontal, [side, main], 0.16);
        Self(Tree::new(egui::Id::unique("dock"), root, tiles))
    }
}

impl Dock {
    /// The arrangement that was left last time, if it can be read.
    pub(super) fn load(storage: &dyn eframe::Storage) -> Option<Self> {
        Self::completed(eframe::get_value(storage, STORAGE_KEY)?)
    }

    /// Panes that are newer than an arrangement join the tabs of its play-test.
    fn completed(mut tree: Tree<Pane>) -> Option<Self> {
        let tiles = &mut tree.tiles;
        let tabs = tiles.parent_of(tiles.find_pane(&Pane::PlayTest)?)?;
        for pane in Pane::ALL {
            if tiles.find_pane(&pane).is_none() {
                let tile = tiles.insert_pane(pane);
                let Some(Tile::Container(tabs)) = tiles.get_mut(tabs) else {
                    return None;
                };
                tabs.add_child(tile);
            }
        }
        Some(Self(tree))
    }

    pub(super) fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, STORAGE_KEY, &self.0);
    }

    /// Brings a pane to the front of its tabs.
    pub(super) fn show(&mut self, pane: Pane) {
        self.0
            .make_active(|_, tile| matches!(tile, Tile::Pane(it) if *it == pane));
    }

    /// Whether a pane is at the front of its tabs.
    pub(super) fn shows(&self, pane: Pane) -> bool {
        self.0
            .tiles
            .find_pane(&pane)
            .is_some_and(|tile| self.0.active_tiles().contains(&tile))
    }

    /// Where a pane and its tabs were last drawn.
    pub(super) fn place_of(&self, pane: Pane) -> Option<egui::Rect> {
        let tiles = &self.0.tiles;
        tiles.rect(tiles.parent_of(tiles.find_pane(&pane)?)?)
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, pane_ui: impl FnMut(&mut Ui, Pane)) {
        self.0.ui(&mut Docking(pane_ui), ui);
    }
}

struct Docking<F>(F);

impl<F: FnMut(&mut Ui, Pane)> Behavior<Pane> for Docking<F> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        ui.shrink_clip_rect(ui.max_rect());
        ui.painter()
            .rect_filled(ui.max_rect(), 0.0, ui.visuals().panel_fill);
        // Bars, lists and views meet without a seam.
        ui.spacing_mut().item_spacing.y = 0.0;
        (self.0)(ui, *pane);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.title().into()
    }

    fn simplification_options(&self) -> SimplificationOptions {
        // A tab is the handle by which a pane is dragged.
        SimplificationOptions {
            all_panes_must_have_tabs: true,
            ..SimplificationOptions::default()
        }
    }

    fn min_size(&self) -> f32 {
        90.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }

    fn tab_title_spacing(&self, _: &Visuals) -> f32 {
        12.0
    }

    fn tab_bar_color(&self, visuals: &Visuals) -> Color32 {
        visuals.extreme_bg_color
    }

    fn tab_outline_stroke(
        &self,
        visuals: &Visuals,
        _: &Tiles<Pane>,
        _: TileId,
        state: &TabState,
    ) -> Stroke {
        if state.active {
            visuals.window_stroke
        } else {
            Stroke::NONE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_arrangement_stays_and_gains_the_new_panes() {
        let mut older = Dock::default();
        older.show(Pane::Story);
        let arena = older.0.tiles.find_pane(&Pane::Arena).unwrap();
        older.0.remove_recursively(arena);
        assert!(older.0.tiles.find_pane(&Pane::Arena).is_none());

        let mut dock = Dock::completed(older.0).unwrap();
        assert!(dock.shows(Pane::Story));
        dock.show(Pane::Arena);
        assert!(dock.shows(Pane::Arena) && !dock.shows(Pane::Story));
    }
}
