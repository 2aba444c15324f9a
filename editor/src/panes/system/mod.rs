//! One system, with its orbits on any day.

mod paint;

use std::sync::Arc;

use chrono::Datelike;
use egui::{Key, PointerButton, Pos2, Rect, Response, Slider, Ui};
use glam::DVec2;
use skywright_assist::template;
use skywright_authoring::Orbit;
use skywright_campaign::FIRST_DAY;
use skywright_flight::Angle;
use skywright_schema::{Kind, Symbol};
use skywright_universe::System;

use super::picker::{Prompt, prompt_ui, ranked, sprite_picker_ui};
use super::{PaneContext, widgets};
use crate::graphics::{Camera, Wheel};

pub(crate) struct SystemPane {
    camera: Camera,
    /// The system that the camera is set for.
    framed: Option<Arc<str>>,
    days: i32,
    /// The object that is being dragged, and where to. Escape leaves it nowhere.
    drag: Option<(usize, Option<DVec2>)>,
    /// The object that was last clicked.
    picked: Option<usize>,
    /// A sprite that the next click places.
    brush: Option<String>,
    prompt: Option<Prompt<usize>>,
    seed: u64,
    is_editable: bool,
}

impl Default for SystemPane {
    fn default() -> Self {
        Self {
            camera: Camera::new(0.005..=2.0),
            framed: None,
            days: 0,
            drag: None,
            picked: None,
            brush: None,
            prompt: None,
            seed: 0,
            is_editable: false,
        }
    }
}

impl SystemPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        self.is_editable = context.has_plugin();
        if let Some((name, system)) = selected(context) {
            widgets::toolbar_ui(ui, |ui| self.toolbar_ui(ui, name, system, context));
        }
        self.view_ui(ui, context);
    }

    pub(crate) fn view_ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let Some((name, system)) = selected(context) else {
            return widgets::placeholder_ui(ui, "Pick a system on the map.");
        };
        let view = widgets::view_ui(ui, "System view");
        let mut positions = system.object_positions(self.day());
        if self.framed.replace(Arc::clone(name)).as_ref() != Some(name) {
            let radius = positions
                .iter()
                .map(|it| it.length())
                .fold(system.habitable.unwrap_or(1000.0), f64::max)
                .min(1e6)
                + 150.0;
            self.camera.fit(
                Rect::from_center_size(Pos2::ZERO, egui::Vec2::splat(radius as f32 * 2.0)),
                view.rect,
                1.0,
            );
            (self.picked, self.drag) = (None, None);
        }
        if !self.follow_pointer(&view, name, system, &positions, context) {
            self.camera.follow_pointer(&view, Wheel::Zooms);
        }
        if let Some((object, Some(to))) = self.drag.filter(|it| it.0 < positions.len()) {
            let (shift, followers) = (
                to - positions[object],
                system.objects[object + 1..]
                    .iter()
                    .take_while(|it| it.parent >= Some(object))
                    .count(),
            );
            positions[object..=object + followers]
                .iter_mut()
                .for_each(|it| *it += shift);
        }
        paint::paint(
            ui,
            view.rect,
            &self.camera,
            system,
            &positions,
            self.picked,
            context,
        );
    }

    fn day(&self) -> f64 {
        f64::from(FIRST_DAY.num_days_from_ce() + self.days)
    }

    fn toolbar_ui(
        &mut self,
        ui: &mut Ui,
        name: &Arc<str>,
        system: &System,
        context: &mut PaneContext<'_>,
    ) {
        let snapshot = context.snapshot;
        let date = |days: f64, _| {
            (FIRST_DAY + chrono::Duration::days(days as i64))
                .format("%-d %b %Y")
                .to_string()
        };
        ui.strong(&**name);
        widgets::name_input(
            &ui.add(Slider::new(&mut self.days, 0..=3650).custom_formatter(date)),
            "Date",
        );
        self.framed.take_if(|_| ui.button("Fit").clicked());
        if !self.is_editable {
            return;
        }
        ui.end_row();
        let sprites = |typed: &str| {
            ranked(
                typed,
                snapshot
                    .images
                    .names()
                    .filter(|it| it.starts_with("planet/") || it.starts_with("star/")),
            )
        };
        let button = ui
            .button("Add…")
            .on_hover_text("Pick a sprite, then click where it goes. Near a planet, it is a moon.");
        self.brush = sprite_picker_ui(&button, sprites, context).or(self.brush.take());
        let is_empty = system.objects.iter().all(|it| it.planet.is_none());
        if ui
            .add_enabled(is_empty, egui::Button::new("Generate"))
            .on_hover_text("Replaces its objects with new ones")
            .on_disabled_hover_text("This would take its planets away")
            .clicked()
        {
            self.seed += 1;
            let (snapshot, name, seed) = (
                Arc::clone(snapshot),
                Arc::clone(name),
                self.seed + name.bytes().map(u64::from).sum::<u64>() * 1000,
            );
            context.edit(move |desk| desk.generate_system(&snapshot.universe, &name, seed));
        }
        if let Some(sprite) = &self.brush {
            ui.weak(format!("Click where {sprite} goes."));
        } else if let Some((number, object)) = self
            .picked
            .and_then(|it| Some((it, system.objects.get(it)?)))
        {
            if object.planet.is_none()
                && !object.is_star()
                && ui.button("Make it a place to land…").clicked()
            {
                self.prompt = Some(Prompt::new("New planet", "", number));
            }
            if ui.button("Remove it").clicked() {
                let name = Arc::clone(name);
                context.edit(move |desk| desk.remove(&desk.object_line(&name, number)?));
                self.picked = None;
            }
        }
        if let Some((object, planet)) = prompt_ui(ui, &mut self.prompt, |_, it| {
            snapshot.index.is_defined(Symbol::Object(Kind::Planet), it)
        }) {
            let name = Arc::clone(name);
            context.edit_and_select(Kind::Planet, &planet.clone(), move |desk| {
                desk.name_object(&name, object, &planet)?;
                desk.create(Kind::Planet, &planet, &template(Kind::Planet))
            });
        }
    }

    /// Says whether the camera must leave the drag alone.
    fn follow_pointer(
        &mut self,
        view: &Response,
        name: &Arc<str>,
        system: &System,
        positions: &[DVec2],
        context: &mut PaneContext<'_>,
    ) -> bool {
        /// How near a planet something new must be, to go round that and not the star.
        const MOON_REACH: f64 = 350.0;
        let world_from_screen = self.camera.screen_from_world(view.rect).inverse();
        let point = |pointer: Pos2| {
            DVec2::from(<[f32; 2]>::from(world_from_screen * pointer).map(f64::from))
        };
        let nearest = |point: DVec2, reach: f64, is_fit: &dyn Fn(usize) -> bool| {
            let distances = positions
                .iter()
                .map(|it| it.distance(point))
                .enumerate()
                .filter(|it| it.1 <= reach && is_fit(it.0));
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
        };
        let under = |point| {
            nearest(
                point,
                f64::from(14.0 * world_from_screen.scaling).max(70.0),
                &|_| true,
            )
        };
        let (day, name) = (self.day(), Arc::clone(name));
        let orbit_through = |parent: Option<usize>, point: DVec2| {
            let way = point - parent.map_or(DVec2::ZERO, |it| positions[it]);
            Orbit::beside(system, parent, way.length()).passing(Angle::of(way).degrees(), day)
        };
        let (origin, escapes) = view
            .ctx
            .input(|it| (it.pointer.press_origin(), it.key_pressed(Key::Escape)));
        let now = view.interact_pointer_pos().map(point);
        self.brush.take_if(|_| escapes);
        match (
            now.filter(|_| view.clicked()),
            self.brush.take_if(|_| view.clicked()),
        ) {
            (Some(now), Some(sprite)) => {
                let is_star = sprite.starts_with("star/");
                let parent = nearest(now, MOON_REACH, &|it| {
                    !is_star && system.objects[it].parent.is_none() && !system.objects[it].is_star()
                });
                let is_central = is_star && system.objects.iter().all(|it| !it.is_star());
                let orbit = if is_central {
                    Orbit {
                        distance: 0.0,
                        period: 10.0,
                        offset: 0.0,
                    }
                } else {
                    orbit_through(parent, now)
                };
                context.edit(move |desk| desk.add_object(&name, parent, &sprite, orbit));
                return false;
            }
            (Some(now), None) => {
                self.picked = under(now);
                match self.picked.and_then(|it| system.objects[it].planet) {
                    Some(planet) => {
                        context.select(Kind::Planet, context.snapshot.universe.name(planet))
                    }
                    None => context.select(Kind::System, &name),
                }
            }
            (None, _) => {}
        }
        if self.is_editable && view.drag_started_by(PointerButton::Primary) {
            self.drag = origin
                .map(point)
                .and_then(|it| Some((under(it)?, Some(it))));
        }
        let Some((object, to)) = self.drag.as_mut().filter(|it| it.0 < positions.len()) else {
            return false;
        };
        *to = to.filter(|_| !escapes).map(|last| now.unwrap_or(last));
        self.picked = Some(*object);
        if let Some((object, Some(to))) = self.drag.take_if(|_| !view.dragged()) {
            let orbit = orbit_through(system.objects[object].parent, to);
            context.edit(move |desk| desk.move_object(&name, object, orbit));
        }
        true
    }
}

fn selected<'a>(context: &PaneContext<'a>) -> Option<(&'a Arc<str>, &'a System)> {
    let name = context.selection.system.as_ref()?;
    Some((name, context.snapshot.universe.find::<System>(name)?.1))
}
