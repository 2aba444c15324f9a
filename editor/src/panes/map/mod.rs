//! The galaxy map.

mod chart;
mod outlook;
mod overlays;
mod paint;
mod route;
mod search;
mod shading;
mod tools;

use std::sync::Arc;

use egui::{Pos2, Rect, Response, Ui};
use skywright_schema::Kind;

pub(crate) use self::chart::government_color;
use self::chart::{Chart, Star};
use self::outlook::Outlook;
use self::paint::Emphasis;
use self::route::Route;
use self::search::Search;
use self::tools::{Aim, Drag, Tools};
use super::{PaneContext, widgets};
use crate::graphics::{Camera, Wheel};
use crate::selection::Subject;

pub(crate) struct MapPane {
    camera: Camera,
    chart: Option<Arc<Chart>>,
    search: Search,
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
            search: Search::default(),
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
            // They come first, so that no wrap splits them.
            if self.is_editable(context) {
                self.tools.bar_ui(ui, &chart, context);
                ui.separator();
            }
            if let Some(star) = self.search.ui(ui, &chart).map(|it| &chart.stars[it]) {
                self.wanted_framing = Some(Framing::Star(star.position));
                context.select(Kind::System, &star.name);
            }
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
            (&[a, b], Some(last)) => {
                Some(Route::between(if last == a { b } else { a }, last, &chart))
            }
            _ => Route::of_mission(&chart, context),
        };
        let route_caption = route.as_ref().map(Route::caption);
        let mut emphasis = Emphasis {
            selected,
            hovered,
            matches: self.search.matches(&chart),
            shift: self.tools.shift(&chart),
            route: route.map(Route::into_stars).unwrap_or_default(),
            shows_range: self.is_live,
            chosen,
        };
        if let Some(Drag::Paint(painted)) = &self.tools.drag {
            emphasis
                .matches
                .extend(painted.iter().filter_map(|it| chart.star(it)));
        }
        paint::paint(ui, view.rect, &self.camera, &chart, &emphasis, context);
        if let Some(drag) = &self.tools.drag {
            overlays::paint_drag(ui, view.rect, &self.camera, &chart, drag);
        }
        overlays::legend_ui(ui, view.rect, &self.camera, &chart);
        overlays::notes_ui(ui, view.rect, &chart, route_caption);
    }

    fn is_editable(&self, context: &PaneContext<'_>) -> bool {
        self.outlook.events.is_empty() && context.has_plugin()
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
}
