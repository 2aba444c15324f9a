//! Free flight: the selected ship in the selected system, with no pilot and no story.

use egui::{Align2, ComboBox, EventFilter, Key, Response, Ui};
use skywright_flight::{Flight, JumpRefusal, Travel};
use skywright_schema::Kind;
use skywright_universe::{FRAMES_PER_SECOND, Id, Ship, System, Universe};

use super::hud;
use crate::cockpit::{self, Clock, Scene};
use crate::graphics::Canvas;
use crate::graphics::ship::SpritePainter;
use crate::panes::{PaneContext, widgets};
use crate::theme;

pub(crate) struct Sandbox {
    flight: Option<Flight>,
    /// The snapshot that the flight has its figures from.
    revision: u64,
    destination: Option<Id<System>>,
    refusal: Option<JumpRefusal>,
    clock: Clock,
    zoom: f32,
    is_time_lapse: bool,
    wants_focus: bool,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self {
            flight: None,
            revision: 0,
            destination: None,
            refusal: None,
            clock: Clock::default(),
            zoom: 1.0,
            is_time_lapse: true,
            wants_focus: false,
        }
    }
}

impl Sandbox {
    /// Takes the keyboard on the next frame, which sets the flight going.
    pub(super) fn focus(&mut self) {
        self.wants_focus = true;
    }

    /// The controls that it adds to the pane's toolbar.
    pub(super) fn controls_ui(&mut self, ui: &mut Ui, context: &PaneContext<'_>) {
        self.follow_selection(context);
        self.toolbar_ui(ui, &context.snapshot.universe);
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        self.warning_ui(ui, &context.snapshot.universe);
        let Some(view) = self.view_ui(ui, context) else {
            return;
        };
        let help = match view.has_focus() {
            true => &[
                "Arrows: fly",
                "A: afterburner",
                "N: next link",
                "J: jump",
                "Esc: pause",
            ][..],
            false => &["Paused.", "Click here to fly."],
        };
        // It shares the bottom edge with the ship's figures.
        let help = help.join(if view.rect.width() < 640.0 {
            "\n"
        } else {
            "    "
        });
        widgets::overlay_ui(ui, view.rect, Align2::RIGHT_BOTTOM, |ui| {
            drop(ui.small(help))
        });
    }

    pub(crate) fn view_ui(
        &mut self,
        ui: &mut Ui,
        context: &mut PaneContext<'_>,
    ) -> Option<Response> {
        self.follow_selection(context);
        if self.flight.is_none() {
            widgets::placeholder_ui(ui, "Pick a ship and a system to fly it in.");
            return None;
        }
        let view = widgets::view_ui(ui, "Flight view");
        if std::mem::take(&mut self.wants_focus) || widgets::is_pressed(&view) {
            view.request_focus();
        }
        cockpit::follow_wheel(&view, &mut self.zoom);
        // It runs only while it has the keyboard, so an editor that is left alone does no work.
        if view.has_focus() {
            let arrows = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..EventFilter::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(view.id, arrows));
            self.run(ui, context);
            ui.request_repaint();
        }

        let flight = self.flight.as_ref()?;
        let mut canvas = Canvas::new(ui, view.rect, egui::Color32::BLACK);
        let scene = Scene {
            universe: &context.snapshot.universe,
            system: flight.system(),
            day: flight.day(),
            motion: flight.motion(),
            zoom: self.zoom,
        };
        let painter = &mut SpritePainter {
            snapshot: context.snapshot,
            images: &mut context.graphics.images,
            seconds: flight.frame() as f64 / FRAMES_PER_SECOND,
        };
        scene.paint(&mut canvas, painter);
        scene.paint_names(&mut canvas, painter);
        scene.paint_lone_ship(&mut canvas, flight.loadout(), flight.controls(), painter);
        cockpit::paint_flash(&mut canvas, flight.travel().depth().powi(12) as f32 * 0.8);
        hud::hud_ui(ui, &mut canvas, flight, &scene, self.destination, painter);
        canvas.finish(&context.graphics.renderer);
        Some(view)
    }

    fn follow_selection(&mut self, context: &PaneContext<'_>) {
        let (universe, selection) = (&context.snapshot.universe, context.selection);
        let ship = selection
            .ship
            .as_ref()
            .and_then(|name| Some(universe.find::<Ship>(name)?.0));
        let system = selection
            .system
            .as_ref()
            .and_then(|name| Some(universe.find::<System>(name)?.0));
        let is_reloaded =
            std::mem::replace(&mut self.revision, context.snapshot.revision) != self.revision;
        match (&mut self.flight, ship, system) {
            (Some(flight), _, _) if system.is_none_or(|it| it == flight.system_id()) => {
                let ship = ship.unwrap_or(flight.ship_id());
                if is_reloaded || ship != flight.ship_id() {
                    flight.change_ship(universe, ship);
                    self.refusal = None;
                }
            }
            (flight, Some(ship), Some(system)) => *flight = Flight::new(universe, ship, system),
            _ => {}
        }
        let links: Vec<_> = self
            .flight
            .iter()
            .flat_map(|flight| flight.links(universe))
            .map(|(id, _)| id)
            .collect();
        self.destination = self
            .destination
            .filter(|id| links.contains(id))
            .or(links.first().copied());
    }

    fn run(&mut self, ui: &Ui, context: &mut PaneContext<'_>) {
        const TIME_LAPSE_DAYS_PER_SECOND: f64 = 1.0;
        let universe = &context.snapshot.universe;
        let controls = ui.input(cockpit::held_controls);
        if ui.input(|input| input.key_pressed(Key::N)) {
            self.pick_next_link(universe);
        }
        if ui.input(|input| input.key_pressed(Key::J)) {
            self.jump(universe);
        }

        let Some(flight) = &mut self.flight else {
            return;
        };
        let origin = flight.system_id();
        for _ in 0..self.clock.steps_due(ui) {
            flight.step(universe, controls);
            if self.is_time_lapse {
                flight.pass_days(TIME_LAPSE_DAYS_PER_SECOND / FRAMES_PER_SECOND);
            }
        }
        if flight.system_id() != origin {
            context.select(Kind::System, universe.name(flight.system_id()));
        }
    }

    fn pick_next_link(&mut self, universe: &Universe) {
        let links = self
            .flight
            .iter()
            .flat_map(|flight| flight.links(universe))
            .map(|(id, _)| id);
        // Past the last link there is none, and the next frame starts again from the first.
        self.destination = links.skip_while(|&id| Some(id) != self.destination).nth(1);
    }

    fn jump(&mut self, universe: &Universe) {
        if let Some(flight) = &mut self.flight {
            let outcome = self
                .destination
                .ok_or(JumpRefusal::NoLink)
                .and_then(|it| flight.jump(universe, it));
            self.refusal = outcome
                .err()
                .filter(|&refusal| refusal != JumpRefusal::Busy);
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, universe: &Universe) {
        let Some(flight) = &self.flight else { return };
        let (ship, system, is_free) = (
            flight.ship_id(),
            flight.system_id(),
            flight.travel() == Travel::Free,
        );
        let chosen = self.destination.map_or("No links", |id| universe.name(id));
        let picker = ComboBox::from_id_salt("destination")
            .selected_text(chosen)
            .width(150.0)
            .truncate()
            .show_ui(ui, |ui| {
                for (id, _) in flight.links(universe) {
                    ui.selectable_value(&mut self.destination, Some(id), universe.name(id));
                }
            });
        widgets::name_input(&picker.response, "Destination");
        if ui.add_enabled(is_free, egui::Button::new("Jump")).clicked() {
            self.jump(universe);
            self.focus();
        }
        if ui.button("Restart").clicked() {
            self.flight = Flight::new(universe, ship, system).or(self.flight.take());
            self.focus();
        }
        let time_lapse = ui.checkbox(&mut self.is_time_lapse, "Time-lapse orbits");
        time_lapse.on_hover_text(
            "A day passes each second. In the game, one passes only with a jump or a take-off.",
        );
    }

    fn warning_ui(&self, ui: &mut Ui, universe: &Universe) {
        let Some(flight) = &self.flight else { return };
        let performance = flight.loadout().performance();
        let warning = if universe.get(flight.ship_id()).is_none()
            || universe.get(flight.system_id()).is_none()
        {
            "The ship or the system is no longer defined. Its last version is in use.".to_owned()
        } else if let Some(refusal) = self.refusal {
            format!("Cannot jump: {refusal}.")
        } else if performance.forward_acceleration() <= 0.0 {
            "This ship cannot move: it needs thrust and mass.".to_owned()
        } else if performance.turn_rate <= 0.0 {
            "This ship cannot turn: it has no steering.".to_owned()
        } else {
            return;
        };
        widgets::banner_ui(ui, theme::YELLOW, &warning, |_| {});
    }
}
