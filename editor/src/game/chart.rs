//! The galaxy as the pilot knows it, under both the map and the job board.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Color32, FontId, Pos2, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo};
use glam::Vec2;
use skywright_campaign::{Contract, Pilot, system_name};
use skywright_flight::Angle;
use skywright_playtest::{Board, Input};
use skywright_shaders::{Fog, Line, Pointer, Ring, Texture};
use skywright_universe::{Galaxy, System};

use super::counters::{price_color, price_share};
use super::stage::Stage;
use super::widgets::has_changed;
use crate::graphics::ship::Pose;
use crate::graphics::{Camera, Canvas, LabelPlacer, Wheel, bounded, fog_mask, ink};
use crate::panes::map::government_color;
use crate::theme;

pub(super) const JOB_COLOR: Color32 = theme::YELLOW;
pub(super) const MISSION_COLOR: Color32 = theme::BLUE;

/// How the player has set the view.
pub(super) struct Chart {
    /// The commodity whose prices colour the systems. With none, governments do.
    pub(super) commodity: Option<Arc<str>>,
    camera: Camera,
    stars: BTreeMap<Arc<str>, Star>,
    fog: Option<(Texture, Rect)>,
}

/// What stands out.
pub(super) struct Focus<'a> {
    pub(super) system: Option<&'a str>,
    pub(super) mission: Option<&'a Contract>,
    /// Where on the stage the chart is.
    pub(super) window: Rect,
}

/// A system that the pilot has seen.
struct Star {
    position: Pos2,
    is_explored: bool,
    is_named: bool,
}

/// The chart as one frame shows it.
struct Sheet<'a> {
    chart: &'a Chart,
    pilot: &'a Pilot,
    canvas: Canvas,
    screen_from_galaxy: TSTransform,
    radius: f32,
}

impl Default for Chart {
    fn default() -> Self {
        Self {
            commodity: None,
            camera: Camera::new(0.2..=5.0),
            stars: BTreeMap::new(),
            fog: None,
        }
    }
}

impl Chart {
    /// A click on a system sets a course for it.
    pub(super) fn ui(&mut self, ui: &Ui, stage: &mut Stage<'_>, focus: &Focus<'_>) {
        let pilot = stage.pilot;
        ui.painter().rect_filled(stage.rect, 0.0, theme::SPACE);
        let view = ui.interact(
            focus.window,
            ui.scope_id().with("chart"),
            Sense::CLICK | Sense::DRAG,
        );
        view.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Star chart"));
        let missions = (
            pilot.jobs().len(),
            pilot.missions().len(),
            focus.mission.map(|it| it.id),
        );
        if has_changed(ui, view.id, (pilot.snapshot().revision, missions)) {
            self.survey(stage);
        }
        if has_changed(ui, view.id.with("framing"), missions.2) {
            self.frame(stage, focus);
        }
        self.camera.follow_pointer(&view, Wheel::Zooms);
        let mut sheet = Sheet {
            chart: self,
            pilot,
            canvas: Canvas::new(ui, focus.window, Color32::BLACK),
            screen_from_galaxy: self.camera.screen_from_world(focus.window),
            radius: stage.em * (self.camera.zoom().sqrt() * 0.3).clamp(0.2, 0.45),
        };
        let hovered = sheet.stars_ui(ui, stage, focus.window);
        sheet.paint_backdrop(stage);
        sheet.paint_ways();
        sheet.paint_stars([focus.system, hovered]);
        sheet.paint_missions(focus.mission);
        sheet.paint_names(focus.system, stage.em);
        sheet.canvas.finish(&stage.graphics.renderer);
        let edge = (1.0, theme::BORDER);
        ui.painter()
            .rect_stroke(focus.window, 0.0, edge, StrokeKind::Inside);
    }

    fn survey(&mut self, stage: &Stage<'_>) {
        const CLEARING_RADIUS: f32 = 170.0;
        let pilot = stage.pilot;
        let star = |name: &str| {
            let position = pilot.universe().find::<System>(name)?.1.position?;
            let star = Star {
                position: bounded(position).to_array().into(),
                is_explored: pilot.has_explored(name),
                is_named: pilot.knows_name(name),
            };
            Some((name.into(), star))
        };
        self.stars = pilot.seen_systems().into_iter().filter_map(star).collect();
        let explored = self.stars.values().filter(|it| it.is_explored);
        let clearings = Vec::from_iter(explored.map(|it| it.position));
        self.fog = fog_mask(&clearings, CLEARING_RADIUS, &stage.graphics.renderer);
    }

    /// Shows where the pilot is, and where the mission leads.
    fn frame(&mut self, stage: &Stage<'_>, focus: &Focus<'_>) {
        let here = &*stage.pilot.here().system;
        let goals = focus
            .mission
            .into_iter()
            .flat_map(|it| it.systems(stage.pilot));
        let stars = goals.chain([here]).filter_map(|it| self.stars.get(it));
        let bounds = Rect::from_points(&Vec::from_iter(stars.map(|it| it.position)));
        self.camera
            .fit(bounds.expand(30.0), focus.window, stage.em / 9.0);
    }
}

impl<'a> Sheet<'a> {
    fn point(&self, system: &str) -> Option<Vec2> {
        let position = self.chart.stars.get(system)?.position;
        Some(self.canvas.local(self.screen_from_galaxy * position))
    }

    /// Makes a button of each system, and gives the one under the pointer.
    fn stars_ui(&self, ui: &Ui, stage: &mut Stage<'_>, window: Rect) -> Option<&'a str> {
        let mut hovered = None;
        for (name, star) in &self.chart.stars {
            let center = self.screen_from_galaxy * star.position;
            if !window.contains(center) {
                continue;
            }
            let rect = Rect::from_center_size(center, egui::Vec2::splat(self.radius * 4.0));
            let response = ui.interact(rect, ui.scope_id().with(("star", name)), Sense::CLICK);
            response.widget_info(|| {
                let shown = if star.is_named {
                    system_name(self.pilot, name)
                } else {
                    "Unexplored"
                };
                WidgetInfo::labeled(Role::Button, ui.is_enabled(), format!("{shown} system"))
            });
            hovered = response.hovered().then_some(&**name).or(hovered);
            if response.clicked() {
                let (system, extends) = (Arc::clone(name), ui.input(|it| it.modifiers.shift));
                stage.inputs.push(Input::Plot(system, extends));
            }
        }
        hovered
    }

    fn paint_backdrop(&mut self, stage: &mut Stage<'_>) {
        // A picture's size is unknown until it is loaded, and far-off galaxies should not be.
        const LARGEST_HALF_SIDE: f32 = skywright_assets::MAX_IMAGE_SIDE as f32 / 2.0;
        let (canvas, scale) = (&mut self.canvas, self.screen_from_galaxy.scaling);
        for (_, galaxy) in self.pilot.universe().all::<Galaxy>() {
            let position = Pos2::from(bounded(galaxy.position).to_array());
            let center = canvas.local(self.screen_from_galaxy * position);
            if let Some(sprite) = &galaxy.sprite
                && canvas.shows(center, LARGEST_HALF_SIDE * scale)
            {
                let pose = Pose {
                    center,
                    facing: Angle::default(),
                    scale,
                };
                stage.painter().sprite(&mut canvas.list, sprite, pose);
            }
        }
        if let Some((mask, covered)) = &self.chart.fog {
            let covered = self.screen_from_galaxy * *covered;
            let mask_top_left = canvas.local(covered.min);
            let fog = Fog {
                mask_top_left,
                mask_size: canvas.local(covered.max) - mask_top_left,
                color: ink(theme::SPACE).faded(0.7),
            };
            canvas.list.fog(mask, fog);
        }
    }

    /// The links and wormholes out of explored systems, and the course.
    fn paint_ways(&mut self) {
        let (pilot, universe) = (self.pilot, self.pilot.universe());
        for (name, _) in self.chart.stars.iter().filter(|it| it.1.is_explored) {
            for &link in universe
                .find::<System>(name)
                .iter()
                .flat_map(|it| &it.1.links)
            {
                self.paint_way(name, universe.name(link), 1.2, theme::DIM);
            }
            let wormholes = pilot
                .flagship()
                .into_iter()
                .flat_map(|it| pilot.wormholes(it, name));
            for (_, exit) in wormholes.filter(|it| pilot.has_landed_on(it.0)) {
                self.paint_way(name, exit, 1.2, theme::VIOLET);
            }
        }
        let mut from = &pilot.here().system;
        for to in pilot.course().systems.iter().rev() {
            self.paint_way(from, to, 3.0, theme::GREEN);
            from = to;
        }
    }

    fn paint_way(&mut self, from: &str, to: &str, width: f32, color: Color32) {
        if let Some((from, to)) = self.point(from).zip(self.point(to)) {
            let gap = (to - from).clamp_length_max(self.radius + 2.0);
            self.canvas
                .list
                .line(Line::solid(from + gap, to - gap, width, ink(color)));
        }
    }

    fn paint_stars(&mut self, ringed: [Option<&str>; 2]) {
        let radius = self.radius;
        for (name, star) in &self.chart.stars {
            let center = self.canvas.local(self.screen_from_galaxy * star.position);
            let color = match star.is_explored {
                true => self.color_of(name),
                false => theme::DIM.gamma_multiply(0.6),
            };
            self.canvas.list.ring(Ring::circle(
                center,
                radius * 0.85,
                radius * 0.36,
                ink(color),
            ));
            if *name == self.pilot.here().system {
                self.canvas
                    .list
                    .ring(Ring::disc(center, radius * 0.45, ink(theme::BRIGHT)));
            }
            if ringed.contains(&Some(name)) {
                self.canvas
                    .list
                    .ring(Ring::circle(center, radius * 1.7, 1.5, ink(theme::BRIGHT)));
            }
        }
    }

    fn color_of(&self, system: &str) -> Color32 {
        let (pilot, universe) = (self.pilot, self.pilot.universe());
        match pilot
            .commodities()
            .find(|it| Some(&it.name) == self.chart.commodity.as_ref())
        {
            Some(commodity) => {
                let price = pilot.price(system, &commodity.name);
                price_color(price.and_then(|it| price_share(commodity, it)))
            }
            None => government_color(
                universe,
                universe
                    .find::<System>(system)
                    .and_then(|it| it.1.government),
            ),
        }
    }

    /// An arrow for each mission that leads to a system, fanned out around it.
    fn paint_missions(&mut self, selected: Option<&Contract>) {
        const MOST_ARROWS: u8 = 6;
        let pilot = self.pilot;
        let is_selected = |it: &Contract| selected.is_some_and(|selected| selected.id == it.id);
        let jobs = pilot.jobs().iter().map(|it| (it, JOB_COLOR));
        let listed = Board::accepted(pilot)
            .map(|it| (it, MISSION_COLOR))
            .chain(jobs);
        let first = selected
            .filter(|it| it.is_visible)
            .map(|it| (it, theme::BRIGHT));
        let mut arrows = BTreeMap::<&str, u8>::new();
        for (mission, color) in first
            .into_iter()
            .chain(listed.filter(|it| !is_selected(it.0)))
        {
            for system in mission.systems(pilot) {
                let count = arrows.entry(system).or_default();
                let Some(center) = self.point(system).filter(|_| *count < MOST_ARROWS) else {
                    continue;
                };
                let direction = Vec2::from_angle(1.6 - f32::from(*count) * 0.65);
                *count += 1;
                self.canvas.list.pointer(Pointer {
                    tip: center - direction * self.radius * 1.7,
                    direction,
                    length: self.radius * 2.2,
                    width: self.radius * 1.6,
                    color: ink(color),
                });
            }
        }
    }

    fn paint_names(&self, selected: Option<&str>, em: f32) {
        let Self { canvas, .. } = self;
        let points = self
            .chart
            .stars
            .iter()
            .map(|(name, star)| (name, star, self.screen_from_galaxy * star.position));
        let mut visible = Vec::from_iter(points.filter(|it| canvas.rect.contains(it.2)));
        let mut placer = LabelPlacer::new(visible.iter().map(|it| it.2), self.radius * 1.5);
        visible.sort_by_key(|it| selected != Some(it.0));
        for (name, star, point) in visible.into_iter().filter(|it| it.1.is_named) {
            let color = if star.is_explored {
                theme::TEXT
            } else {
                theme::DIM
            };
            let text = system_name(self.pilot, name).to_owned();
            let galley = canvas
                .painter
                .layout_no_wrap(text, FontId::proportional(em * 0.9), color);
            if let Some(rect) = placer.place(point, galley.size(), selected == Some(name)) {
                canvas
                    .painter
                    .rect_filled(rect.expand(1.0), 3.0, theme::SPACE.gamma_multiply(0.6));
                canvas.painter.galley(rect.min, galley, color);
            }
        }
    }
}
