//! Watching one fight.

use std::sync::Arc;

use egui::{Align2, Color32, Ui};
use glam::DVec2;
use skywright_flight::{Motion, ShipId};
use skywright_playtest::duel::{Corner, Fight, Gauge};
use skywright_shaders::Ring;
use skywright_universe::{FRAMES_PER_SECOND, System};

use super::job::Outcome;
use super::{color_of, figures};
use crate::cockpit::{Afterimage, Bodies, Clock, Scene};
use crate::graphics::ship::SpritePainter;
use crate::graphics::{Canvas, ink};
use crate::panes::{PaneContext, widgets};
use crate::theme;

const SPEEDS: [u32; 3] = [1, 2, 4];
/// For the last explosion to fade.
const EPILOGUE_FRAMES: u32 = 150;

pub(super) struct Replay {
    outcome: Arc<Outcome>,
    number: u32,
    fight: Fight,
    /// The frames since the fight was over.
    epilogue: u32,
    clock: Clock,
    speed: u32,
    is_paused: bool,
    afterimage: Afterimage,
    /// The middle and the size of what is kept in view.
    framing: [DVec2; 2],
}

impl Replay {
    pub(super) fn new(outcome: &Arc<Outcome>, number: u32) -> Self {
        let fight = outcome.duel.fight(number);
        Self {
            outcome: Arc::clone(outcome),
            number,
            framing: framing(&fight).unwrap_or_default(),
            fight,
            epilogue: 0,
            clock: Clock::default(),
            speed: 1,
            is_paused: false,
            afterimage: Afterimage::default(),
        }
    }

    /// Begins the fight of the same number in a newer duel.
    pub(super) fn restart(&mut self, outcome: &Arc<Outcome>) {
        *self = Self {
            speed: self.speed,
            ..Self::new(outcome, self.number)
        };
    }

    /// Says whether it is still open.
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) -> bool {
        let mut is_open = true;
        widgets::toolbar_ui(ui, |ui| {
            is_open = !ui.button("Back to the results").clicked();
            self.controls_ui(ui);
        });
        if !self.is_paused && self.epilogue < EPILOGUE_FRAMES {
            (0..self.clock.steps_due(ui) * self.speed).for_each(|_| self.step());
            ui.request_repaint();
        }
        let view = widgets::view_ui(ui, "Fight view").rect;
        self.paint(ui, view, context);
        for (corner, place) in Corner::BOTH
            .into_iter()
            .zip([Align2::LEFT_TOP, Align2::RIGHT_TOP])
        {
            widgets::overlay_ui(ui, view, place, |ui| self.gauges_ui(ui, corner));
        }
        if let Some(verdict) = self.fight.verdict() {
            let time = figures::seconds(verdict.seconds);
            let text = match verdict.winner {
                Some(it) => format!(
                    "{} wins after {time}",
                    self.outcome.duel.teams[it as usize].name
                ),
                None => format!("A draw after {time}"),
            };
            widgets::overlay_ui(ui, view, Align2::CENTER_BOTTOM, |ui| drop(ui.strong(text)));
        }
        is_open
    }

    fn controls_ui(&mut self, ui: &mut Ui) {
        if ui.button("Restart").clicked() {
            self.restart(&Arc::clone(&self.outcome));
        }
        widgets::switch_ui(ui, &mut self.is_paused, "Pause");
        for speed in SPEEDS {
            ui.selectable_value(&mut self.speed, speed, format!("{speed}×"));
        }
        let (number, runs) = (self.number + 1, self.outcome.duel.plan.runs);
        let time = figures::seconds(self.fight.seconds());
        ui.weak(format!("Fight {number} of {runs}, at {time}"));
    }

    fn step(&mut self) {
        /// The share of the way to the ships that the camera goes in a frame.
        const EASING: f64 = 0.06;
        self.epilogue += u32::from(self.fight.is_over());
        self.fight.step();
        for (now, wanted) in self
            .framing
            .iter_mut()
            .zip(framing(&self.fight).into_iter().flatten())
        {
            *now = now.lerp(wanted, EASING);
        }
    }

    fn paint(&mut self, ui: &Ui, view: egui::Rect, context: &mut PaneContext<'_>) {
        let (sky, [middle, size]) = (self.fight.sky(), self.framing);
        self.afterimage.follow(sky, self.fight.frame(), &"".into());
        let mut canvas = Canvas::new(ui, view, Color32::BLACK);
        let scene = Scene {
            universe: self.outcome.duel.universe(),
            system: &System::default(),
            day: 0.0,
            motion: Motion {
                position: middle,
                ..Motion::default()
            },
            zoom: (canvas.size() / size.as_vec2())
                .min_element()
                .clamp(0.1, 1.0),
        };
        let painter = &mut SpritePainter {
            snapshot: context.snapshot,
            images: &mut context.graphics.images,
            seconds: self.fight.frame() as f64 / FRAMES_PER_SECOND,
        };
        scene.paint(&mut canvas, painter);
        let bodies = Bodies {
            scene: &scene,
            sky,
            flagship: ShipId::default(),
            livery: &|_| None,
            afterimage: &self.afterimage,
        };
        bodies.paint(&mut canvas, painter);
        for (_, ship) in sky
            .ships()
            .filter(|it| it.1.is_present() && !it.1.is_destroyed())
        {
            let color = ink(color_of(self.fight.corner_of(ship)));
            let color = color.faded(if ship.is_disabled() { 0.25 } else { 0.8 });
            let radius = ship.model.shape.reach as f32 * scene.zoom + 4.0;
            let center = scene.point(&canvas, ship.position());
            canvas.list.ring(Ring::circle(center, radius, 1.2, color));
        }
        canvas.finish(&context.graphics.renderer);
    }

    fn gauges_ui(&self, ui: &mut Ui, corner: Corner) {
        ui.set_width(150.0);
        let name = egui::RichText::new(&self.outcome.duel.teams[corner as usize].name);
        ui.add(egui::Label::new(name.color(color_of(corner))).truncate());
        let ships = self.fight.fighters(corner).count().to_string();
        widgets::figure_ui(ui, "Fighting", &ships, theme::TEXT);
        for gauge in Gauge::ALL {
            let reading = self.fight.reading(corner, gauge);
            let reading = reading.map(|it| format!("{:.0}%", 100.0 * it));
            widgets::figure_ui(ui, gauge.title(), &reading.unwrap_or_default(), theme::TEXT);
        }
    }
}

/// The middle and the size of a box around the ships that fight, and what they fire at.
fn framing(fight: &Fight) -> Option<[DVec2; 2]> {
    const MARGIN: f64 = 260.0;
    let fighters = Corner::BOTH.into_iter().flat_map(|it| fight.fighters(it));
    let ships = fighters.flat_map(|it| {
        [
            Some(it),
            it.target_ship().and_then(|it| fight.sky().ship(it)),
        ]
    });
    let boxes = ships.flatten().map(|it| {
        let reach = it.model.shape.reach + MARGIN;
        [it.position() - reach, it.position() + reach]
    });
    let [low, high] = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    Some([low.midpoint(high), high - low]).filter(|it| it.iter().all(|it| it.is_finite()))
}
