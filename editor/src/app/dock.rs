//! The arrangement of the panes, which the user can drag about.

use egui::{Button, Color32, Stroke, Ui, Vec2, Visuals, WidgetText, vec2};
use egui_tiles::{
    Behavior, Linear, LinearDir, SimplificationOptions, TabState, Tabs, Tile, TileId, Tiles, Tree,
    UiResponse,
};

use crate::panes::Pane;
use crate::panes::widgets::name_input;

const STORAGE_KEY: &str = "dock";

pub(super) struct Dock {
    tree: Tree<Pane>,
    /// The tabs that fill the window for now.
    enlarged: Option<TileId>,
}

impl Default for Dock {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let mut tabs = |panes: &[Pane]| {
            let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
            tiles.insert_tab_tile(panes)
        };
        let (writing, alone) = (
            [Pane::Text, Pane::Form],
            [Pane::Browser, Pane::Inspector, Pane::Problems],
        );
        let is_view = |pane: &Pane| !writing.contains(pane) && !alone.contains(pane);
        let views = tabs(&Vec::from_iter(Pane::ALL.into_iter().filter(is_view)));
        let text = tabs(&writing);
        let [browser, inspector, problems] = alone.map(|pane| tabs(&[pane]));
        let mut split = |direction, halves, share| {
            tiles.insert_container(Linear::new_binary(direction, halves, share))
        };
        let side = split(LinearDir::Vertical, [browser, inspector], 0.55);
        let work = split(LinearDir::Horizontal, [views, text], 0.61);
        let main = split(LinearDir::Vertical, [work, problems], 0.81);
        let root = split(LinearDir::Horizontal, [side, main], 0.16);
        Self::of(Tree::new(egui::Id::unique("dock"), root, tiles))
    }
}

impl Dock {
    fn of(tree: Tree<Pane>) -> Self {
        let enlarged = None;
        Self { tree, enlarged }
    }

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
        Some(Self::of(tree))
    }

    pub(super) fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, STORAGE_KEY, &self.tree);
    }

    /// Brings a pane to the front of its tabs.
    pub(super) fn show(&mut self, pane: Pane) {
        self.tree
            .make_active(|_, tile| matches!(tile, Tile::Pane(it) if *it == pane));
        let tiles = &self.tree.tiles;
        let tabs = tiles.find_pane(&pane).and_then(|it| tiles.parent_of(it));
        self.enlarged.take_if(|it| Some(*it) != tabs);
    }

    /// Whether a pane is at the front of its tabs.
    pub(super) fn shows(&self, pane: Pane) -> bool {
        self.tree
            .tiles
            .find_pane(&pane)
            .is_some_and(|tile| self.tree.active_tiles().contains(&tile))
    }

    /// Where a pane and its tabs were last drawn.
    pub(super) fn place_of(&self, pane: Pane) -> Option<egui::Rect> {
        let tiles = &self.tree.tiles;
        tiles.rect(tiles.parent_of(tiles.find_pane(&pane)?)?)
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, pane_ui: impl FnMut(&mut Ui, Pane)) {
        // They are hidden only for the frame, so the arrangement that is saved stays whole.
        let hidden = self.crowded_out();
        for &tile in &hidden {
            self.tree.set_visible(tile, false);
        }
        let enlarged = &mut self.enlarged;
        self.tree.ui(&mut Docking { pane_ui, enlarged }, ui);
        for tile in hidden {
            self.tree.set_visible(tile, true);
        }
    }

    /// The tiles beside the enlarged tabs, and beside each tile around those.
    fn crowded_out(&self) -> Vec<TileId> {
        let tiles = &self.tree.tiles;
        let kept = Vec::from_iter(std::iter::successors(self.enlarged, |&it| {
            tiles.parent_of(it)
        }));
        let around = kept
            .iter()
            .skip(1)
            .filter_map(|&it| tiles.get_container(it));
        let children = around.flat_map(|it| it.children().copied());
        children.filter(|it| !kept.contains(it)).collect()
    }
}

struct Docking<'a, F> {
    pane_ui: F,
    enlarged: &'a mut Option<TileId>,
}

impl<F: FnMut(&mut Ui, Pane)> Behavior<Pane> for Docking<'_, F> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        ui.shrink_clip_rect(ui.max_rect());
        ui.painter()
            .rect_filled(ui.max_rect(), 0.0, ui.visuals().panel_fill);
        // Bars, lists and views meet without a seam.
        ui.spacing_mut().item_spacing.y = 0.0;
        (self.pane_ui)(ui, *pane);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.title().into()
    }

    fn top_bar_right_ui(
        &mut self,
        _: &Tiles<Pane>,
        ui: &mut Ui,
        tabs: TileId,
        _: &Tabs,
        _: &mut f32,
    ) {
        let is_enlarged = *self.enlarged == Some(tabs);
        let name = match is_enlarged {
            true => "Bring back the other panes",
            false => "Fill the window",
        };
        let button = Button::selectable(is_enlarged, "").min_size(Vec2::splat(20.0));
        let button = ui.add(button.small()).on_hover_text(name);
        // No font that is built in has a sign for it.
        let stroke = Stroke::new(1.0, ui.style().interact(&button).text_color());
        for way in [
            vec2(1.0, 1.0),
            vec2(1.0, -1.0),
            vec2(-1.0, 1.0),
            vec2(-1.0, -1.0),
        ] {
            let corner = button.rect.center() + 4.5 * way;
            let [across, along] = [Vec2::X, Vec2::Y].map(|it| corner - 3.0 * way * it);
            ui.painter().line(vec![across, corner, along], stroke);
        }
        name_input(&button, name);
        if button.clicked() {
            *self.enlarged = (!is_enlarged).then_some(tabs);
        }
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
        let arena = older.tree.tiles.find_pane(&Pane::Arena).unwrap();
        older.tree.remove_recursively(arena);
        assert!(older.tree.tiles.find_pane(&Pane::Arena).is_none());

        let mut dock = Dock::completed(older.tree).unwrap();
        assert!(dock.shows(Pane::Story));
        dock.show(Pane::Arena);
        assert!(dock.shows(Pane::Arena) && !dock.shows(Pane::Story));
    }
}
