//! The galaxy map.

mod chart;
mod outlook;
mod paint;
mod shading;
mod tools;

use std::sync::Arc;

use egui::{Align2, Key, Pos2, Rect, Response, Ui};
use skywright_analysis::{Leg, LegKind};
use skywright_schema::Kind;
use skywright_universe::Planet;

pub(crate) use self::chart::government_color;
use self::chart::{Chart, Star};
use self::outlook::Outlook;
use self::paint::Emphasis;
use self::tools::{Aim, Drag, Tools};
use super::PaneContext;
use super::widgets::{self, Row};
use crate::graphics::{Camera, Wheel};
use crate::selection::Subject;
use crate::theme;
use skywright_assist::figures::counted;

pub(crate) struct MapPane {
    camera: Camera,
    chart: Option<Arc<Chart>>,
    search: String,
    /// The selected system that the camera has already been brought to.
    followed: Option<Arc<str>>,
    wanted_framing: Option<Framing>,
    outlook: Outlook,
    tools: Tools,
    /// Whether it is in a window, rather than being made into a picture.
    is_live: bool,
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
            outlook: Outlook::default(),
            tools: Tools::default(),
            is_live: false,
        }
    }
}

impl MapPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let chart = self.chart(context);
        widgets::toolbar_ui(ui, |ui| {
            self.search_ui(ui, &chart, context);
            let has_plugin = chart.stars.iter().any(|star| star.is_from_plugin);
            for (text, framing, is_enabled) in [
                ("Show galaxy", Framing::Galaxy, true),
                ("Show all", Framing::All, true),
                ("Show plugin", Framing::Plugin, has_plugin),
            ] {
                if ui
                    .add_enabled(is_enabled, egui::Button::new(text))
                    .clicked()
                {
                    self.wanted_framing = Some(framing);
                }
            }
            self.outlook.bar_ui(ui, context.snapshot);
            ui.end_row();
            if self.is_editable(context) {
                self.tools.bar_ui(ui, &chart, context);
            }
            self.outlook.filter_ui(ui);
        });
        self.outlook.banner_ui(ui);
        self.is_live = true;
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
        let selected = context
            .selection
            .system
            .as_ref()
            .and_then(|it| chart.star(it));
        if self.followed != context.selection.system
            && let Some(name) = selected.map(|it| &chart.stars[it].name)
            && !self.tools.chosen.contains(name)
        {
            self.tools.chosen = [Arc::clone(name)].into();
        }
        let world_from_screen = self.camera.screen_from_world(view.rect).inverse();
        let aim = |pointer| {
            const REACH: f32 = 14.0;
            let point = world_from_screen * pointer;
            let near = chart
                .nearest_star(point)
                .filter(|it| it.1 <= REACH * world_from_screen.scaling);
            Aim {
                point,
                star: near.map(|it| it.0),
            }
        };
        let hovered = view
            .ctx
            .pointer_latest_pos()
            .filter(|_| view.contains_pointer())
            .and_then(|it| aim(it).star);
        let is_editable = self.is_editable(context);
        let is_taken = self
            .tools
            .follow_pointer(&view, &chart, aim, is_editable, context);
        if is_editable {
            self.tools.actions_ui(&view, &chart, context);
        } else if let Some(name) = &context.selection.system {
            view.context_menu(|ui| {
                ui.weak(&**name);
                context.play_from_ui(ui, Subject::Object(Kind::System, Arc::clone(name)));
            });
        }
        self.move_camera(&view, &chart, selected, is_taken);
        if let Some(star) = hovered.map(|index| &chart.stars[index]) {
            ui.set_cursor_icon(egui::CursorIcon::PointingHand);
            if view.double_clicked() {
                context.open(Kind::System, &star.name);
            } else if view.clicked() {
                self.followed = Some(Arc::clone(&star.name));
            }
        }

        let chosen = Vec::from_iter(self.tools.chosen.iter().filter_map(|it| chart.star(it)));
        let route = match (&chosen[..], selected) {
            (&[a, b], Some(last)) => Some(chart.route(if last == a { b } else { a }, last)),
            _ => self.mission_route(&chart, context),
        };
        let mut emphasis = Emphasis {
            selected,
            hovered,
            matches: self.matches(&chart),
            shift: self.tools.shift(&chart),
            route: route.clone().flatten().unwrap_or_default(),
            shows_range: self.is_live,
            chosen,
        };
        if let Some(Drag::Paint(painted)) = &self.tools.drag {
            emphasis
                .matches
                .extend(painted.iter().filter_map(|it| chart.star(it)));
        }
        paint::paint(ui, view.rect, &self.camera, &chart, &emphasis, context);
        self.drag_ui(ui, view.rect, &chart);
        self.legend_ui(ui, view.rect, &chart);
        let notes = [
            route.map(|it| {
                it.map_or("No route by links and wormholes".to_owned(), |it| {
                    format!("Route: {}", counted(it.len() - 1, "jump"))
                })
            }),
            chart
                .lit
                .as_ref()
                .map(|it| format!("The filter lights up {}", counted(it.len(), "system"))),
        ];
        if notes.iter().any(Option::is_some) {
            widgets::overlay_ui(ui, view.rect, Align2::RIGHT_TOP, |ui| {
                notes
                    .into_iter()
                    .flatten()
                    .for_each(|it| drop(ui.label(it)))
            });
        }
    }

    /// The way of the selected mission through those of its places that are named, and not left to a filter.
    fn mission_route(
        &self,
        chart: &Chart,
        context: &PaneContext<'_>,
    ) -> Option<Option<Vec<usize>>> {
        let (kind, name) = context.selection.latest.as_ref()?.owner();
        let (universe, mission) = (
            &context.snapshot.universe,
            context.snapshot.index.story().find(kind, name)?.mission()?,
        );
        let star = |leg: Leg<'_>| match leg.kind {
            LegKind::Waypoint => chart.star(leg.name?),
            _ => chart.star(
                universe.name(
                    *universe
                        .homes(universe.find::<Planet>(leg.name?)?.0)
                        .first()?,
                ),
            ),
        };
        let stops = Vec::from_iter(
            mission
                .source()
                .into_iter()
                .chain(mission.legs())
                .filter_map(star)
                .take(16),
        );
        let mut way = vec![*stops.first().filter(|_| stops.len() > 1)?];
        let whole = stops
            .array_windows()
            .try_for_each(|&[from, to]| chart.route(from, to).map(|it| way.extend(&it[1..])));
        Some(whole.map(|()| way))
    }

    fn is_editable(&self, context: &PaneContext<'_>) -> bool {
        self.outlook.events.is_empty() && context.snapshot.checked_plugins().next().is_some()
    }

    /// The box or the link that is being drawn.
    fn drag_ui(&self, ui: &Ui, view: Rect, chart: &Chart) {
        let (painter, screen_from_galaxy) =
            (ui.painter_at(view), self.camera.screen_from_world(view));
        match &self.tools.drag {
            Some(Drag::Box { from, to }) => {
                let rect = screen_from_galaxy * Rect::from_two_pos(*from, *to);
                painter.rect(
                    rect,
                    0.0,
                    theme::BLUE.gamma_multiply(0.12),
                    (1.0, theme::BLUE),
                    egui::StrokeKind::Inside,
                );
            }
            Some(Drag::Link { from, to }) => {
                let start = chart.star(from).map_or(*to, |it| chart.stars[it].position);
                painter.line_segment(
                    [start, *to].map(|it| screen_from_galaxy * it),
                    (2.0, theme::BLUE),
                );
            }
            _ => {}
        }
    }

    fn chart(&mut self, context: &PaneContext<'_>) -> Arc<Chart> {
        self.chart.take_if(|chart| {
            chart.revision != context.snapshot.revision || chart.outlook != self.outlook
        });
        let draw_up = || {
            Arc::new(Chart::new(
                context.snapshot,
                &self.outlook,
                &context.graphics.renderer,
            ))
        };
        Arc::clone(self.chart.get_or_insert_with(draw_up))
    }

    fn move_camera(
        &mut self,
        view: &Response,
        chart: &Chart,
        selected: Option<usize>,
        is_held: bool,
    ) {
        const CLOSE_UP: f32 = 1.5;
        if let Some(star) = selected.map(|index| &chart.stars[index])
            && self.followed.as_ref() != Some(&star.name)
        {
            let is_first = self.followed.replace(Arc::clone(&star.name)).is_none();
            if is_first
                || !self.tools.is_busy()
                    && !self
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
            None if is_held => {}
            None => self.camera.follow_pointer(view, Wheel::Zooms),
        }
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
        let field = widgets::search_ui(ui, &mut self.search, "Find a system or planet", 170.0);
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

    /// What the colours stand for that are most in view.
    fn legend_ui(&self, ui: &mut Ui, view: Rect, chart: &Chart) {
        const LISTED: usize = 8;
        let visible = self.camera.visible(view);
        let mut stars: Vec<_> = chart
            .stars
            .iter()
            .filter(|star| visible.contains(star.position))
            .collect();
        stars.sort_by_key(|star| &star.shade.name);
        let mut holdings: Vec<_> = stars
            .chunk_by(|a, b| a.shade.name == b.shade.name)
            .collect();
        holdings.sort_by_key(|held| (held[0].shade.rank, std::cmp::Reverse(held.len())));
        if holdings.is_empty() || view.width() < 360.0 {
            return;
        }
        widgets::overlay_ui(ui, view, Align2::LEFT_BOTTOM, |ui| {
            for held in holdings.iter().take(LISTED) {
                widgets::legend_ui(ui, held[0].shade.color, &held[0].shade.name);
            }
            if stars.iter().any(|star| star.is_from_plugin) {
                ui.small(egui::RichText::new("Names in gold are a plugin's").color(theme::YELLOW));
            }
        });
    }
}
