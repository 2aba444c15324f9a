//! The play-test pane: the selected ship, flown in the selected system.

mod hud;
mod scene;
mod starfield;

use egui::{Align2, ComboBox, EventFilter, Key, Response, Ui};
use skywright_flight::{Controls, Flight, JumpRefusal, Travel};
use skywright_schema::Kind;
use skywright_universe::{FRAMES_PER_SECOND, Id, Ship, System, Universe};

use super::{PaneContext, widgets};
use crate::graphics::Canvas;
use crate::theme;

pub(crate) struct FlightPane {
    flight: Option<Flight>,
    /// The snapshot that the flight has its figures from.
    revision: u64,
    destination: Option<Id<System>>,
    refusal: Option<JumpRefusal>,
    /// Time that has passed and is yet to be simulated, in frames of the game.
    backlog: f64,
    zoom: f32,
    is_time_lapse: bool,
    wants_focus: bool,
}

impl Default for FlightPane {
    fn default() -> Self {
        Self {
            flight: None,
            revision: 0,
            destination: None,
            refusal: None,
            backlog: 0.0,
            zoom: 1.0,
            is_time_lapse: true,
            wants_focus: false,
        }
    }
}

impl FlightPane {
    /// Takes the keyboard on the next frame, which sets the flight going.
    pub(crate) fn focus(&mut self) {
        self.wants_focus = true;
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        self.follow_selection(context);
        if self.flight.is_some() {
            widgets::toolbar_ui(ui, |ui| self.toolbar_ui(ui, &context.snapshot.universe));
            self.warning_ui(ui, &context.snapshot.universe);
        }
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
        if view.contains_pointer() {
            let factor = ui
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 240.0).exp());
            self.zoom = (self.zoom * factor).clamp(0.25, 2.0);
        }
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
        scene::paint(&mut canvas, flight, self.zoom, context);
        hud::hud_ui(ui, &mut canvas, flight, self.destination, context);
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
        /// After a stall the game slows down rather than leap ahead.
        const LONGEST_STEP_SECONDS: f32 = 0.25;
        const TIME_LAPSE_DAYS_PER_SECOND: f64 = 1.0;
        let universe = &context.snapshot.universe;
        let held = |key| f64::from(u8::from(ui.input(|input| input.key_down(key))));
        let controls = Controls {
            thrust: held(Key::ArrowUp) - held(Key::ArrowDown),
            turn: held(Key::ArrowRight) - held(Key::ArrowLeft),
            afterburner: held(Key::A) > 0.0,
        };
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
        self.backlog += f64::from(ui.input(|input| input.stable_dt).min(LONGEST_STEP_SECONDS))
            * FRAMES_PER_SECOND;
        while self.backlog >= 1.0 {
            self.backlog -= 1.0;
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
