//! The galaxy map.

mod chart;
mod labels;
mod paint;

use std::sync::Arc;

use egui::{Align2, Key, Pos2, Rect, Response, Ui};
use skywright_schema::Kind;

pub(super) use self::chart::government_color;
use self::chart::{Chart, Star};
use self::paint::Emphasis;
use super::PaneContext;
use super::widgets::{self, Row};
use crate::graphics::{Camera, Wheel};
use crate::theme;
use skywright_assist::figures::counted;

pub(crate) struct MapPane {
    camera: Camera,
    chart: Option<Arc<Chart>>,
    search: String,
    /// The selected system that the camera has already been brought to.
    followed: Option<Arc<str>>,
    wanted_framing: Option<Framing>,
}

#[derive(Clone, Copy)]
enum Framing {
    All,
    /// The galaxy of the selected system.
    Galaxy,
    Plugin,
    Star(Pos2),
}

impl Default for MapPane {
    fn default() -> Self {
        Self {
            camera: Camera::new(0.001..=8.0),
            chart: None,
            search: String::new(),
            followed: None,
            wanted_framing: None,
        }
    }
}

impl MapPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let chart = self.chart(context);
        widgets::toolbar_ui(ui, |ui| {
            self.search_ui(ui, &chart, context);
            for (text, framing) in [("Show galaxy", Framing::Galaxy), ("Show all", Framing::All)] {
                if ui.button(text).clicked() {
                    self.wanted_framing = Some(framing);
                }
            }
            if chart.stars.iter().any(|star| star.is_from_plugin)
                && ui.button("Show plugin").clicked()
            {
                self.wanted_framing = Some(Framing::Plugin);
            }
            ui.weak(counted(chart.stars.len(), "system"));
        });
        self.view_ui(ui, context);
    }

    /// Has the next frame show the whole galaxy of the selected system.
    pub(crate) fn frame_galaxy(&mut self) {
        self.wanted_framing = Some(Framing::Galaxy);
    }

    pub(crate) fn view_ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let chart = self.chart(context);
        if chart.stars.is_empty() {
            return widgets::placeholder_ui(ui, "No system has a position yet.");
        }
        let view = widgets::view_ui(ui, "Galaxy map");
        let selected = chart
            .stars
            .iter()
            .position(|star| Some(&star.name) == context.selection.system.as_ref());
        self.move_camera(&view, &chart, selected);

        let hovered = view
            .hover_pos()
            .and_then(|pointer| self.star_at(&chart, view.rect, pointer));
        if let Some(star) = hovered.map(|index| &chart.stars[index]) {
            ui.set_cursor_icon(egui::CursorIcon::PointingHand);
            if view.double_clicked() {
                context.open(Kind::System, &star.name);
            } else if view.clicked() {
                self.followed = Some(Arc::clone(&star.name));
                context.select(Kind::System, &star.name);
            }
        }

        let emphasis = Emphasis {
            selected,
            hovered,
            matches: self.matches(&chart),
        };
        paint::paint(ui, view.rect, &self.camera, &chart, &emphasis, context);
        self.legend_ui(ui, view.rect, &chart);
    }

    fn chart(&mut self, context: &PaneContext<'_>) -> Arc<Chart> {
        self.chart
            .take_if(|chart| chart.revision != context.snapshot.revision);
        let draw_up = || Arc::new(Chart::new(context.snapshot, &context.graphics.renderer));
        Arc::clone(self.chart.get_or_insert_with(draw_up))
    }

    fn move_camera(&mut self, view: &Response, chart: &Chart, selected: Option<usize>) {
        const CLOSE_UP: f32 = 1.5;
        if let Some(star) = selected.map(|index| &chart.stars[index])
            && self.followed.as_ref() != Some(&star.name)
        {
            let is_first = self.followed.replace(Arc::clone(&star.name)).is_none();
            if is_first
                || !self
                    .camera
                    .visible(view.rect.shrink(60.0))
                    .contains(star.position)
            {
                self.camera.center = star.position;
                self.wanted_framing
                    .get_or_insert(Framing::Star(star.position));
            }
        }
        let bounds = |wanted: fn(&&Star) -> bool| {
            Rect::from_points(
                &chart
                    .stars
                    .iter()
                    .filter(wanted)
                    .map(|star| star.position)
                    .collect::<Vec<_>>(),
            )
        };
        match self.wanted_framing.take() {
            Some(Framing::All) => self.camera.fit(bounds(|_| true), view.rect, CLOSE_UP),
            Some(Framing::Galaxy) => {
                let nearest = || Some(chart.nearest_star(self.camera.center)?.0);
                let galaxy = selected.or_else(nearest).map(|star| chart.galaxy_of(star));
                self.camera.fit(
                    Rect::from_points(&galaxy.unwrap_or_default()),
                    view.rect,
                    CLOSE_UP,
                );
            }
            Some(Framing::Plugin) => {
                self.camera
                    .fit(bounds(|star| star.is_from_plugin), view.rect, CLOSE_UP)
            }
            Some(Framing::Star(position)) => {
                self.camera.center = position;
                self.camera.set_zoom(self.camera.zoom().max(CLOSE_UP));
            }
            None => self.camera.follow_pointer(view, Wheel::Zooms),
        }
    }

    fn star_at(&self, chart: &Chart, view: Rect, pointer: Pos2) -> Option<usize> {
        const REACH: f32 = 14.0;
        let (star, distance) =
            chart.nearest_star(self.camera.screen_from_world(view).inverse() * pointer)?;
        (distance * self.camera.zoom() <= REACH).then_some(star)
    }

    /// The stars whose names, or whose planets' names, hold the search text; the best first.
    fn matches(&self, chart: &Chart) -> Vec<usize> {
        let wanted = self.search.trim().to_lowercase();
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

    fn search_ui(&mut self, ui: &mut Ui, chart: &Chart, context: &mut PaneContext<'_>) {
        const LISTED: usize = 10;
        let field = widgets::search_ui(ui, &mut self.search, "Find a system or planet", 220.0);
        let matches = self.matches(chart);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut picked = matches.first().filter(|_| is_entered);
        let is_open = !self.search.trim().is_empty();
        egui::Popup::from_response(&field)
            .open(is_open)
            .width(260.0)
            .show(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if matches.is_empty() {
                    ui.weak("Nothing matches.");
                }
                for index in matches.iter().take(LISTED) {
                    let star = &chart.stars[*index];
                    let detail = match star.best_match(&self.search.trim().to_lowercase()) {
                        Some((_, term)) if term != &*star.name => term,
                        _ => &star.government,
                    };
                    if Row::new(&star.name, detail).ui(ui).clicked() {
                        picked = Some(index);
                    }
                }
            });
        if let Some(star) = picked.map(|&index| &chart.stars[index]) {
            self.wanted_framing = Some(Framing::Star(star.position));
            context.select(Kind::System, &star.name);
        }
        if picked.is_some() || (is_open && ui.input(|input| input.key_pressed(Key::Escape))) {
            self.search.clear();
        }
    }

    /// The governments that hold most of what is in view.
    fn legend_ui(&self, ui: &mut Ui, view: Rect, chart: &Chart) {
        const LISTED: usize = 8;
        let visible = self.camera.visible(view);
        let mut stars: Vec<_> = chart
            .stars
            .iter()
            .filter(|star| visible.contains(star.position))
            .collect();
        stars.sort_by_key(|star| &star.government);
        let mut holdings: Vec<_> = stars
            .chunk_by(|a, b| a.government == b.government)
            .collect();
        holdings.sort_by_key(|held| std::cmp::Reverse(held.len()));
        if holdings.is_empty() || view.width() < 360.0 {
            return;
        }
        widgets::overlay_ui(ui, view, Align2::LEFT_BOTTOM, |ui| {
            for held in holdings.iter().take(LISTED) {
                widgets::legend_ui(ui, held[0].color, &held[0].government);
            }
            if stars.iter().any(|star| star.is_from_plugin) {
                ui.small(egui::RichText::new("Names in gold are a plugin's").color(theme::YELLOW));
            }
        });
    }
}
