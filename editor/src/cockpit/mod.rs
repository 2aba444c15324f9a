//! What free flight and the whole game share: the view of space, its dials, the helm and the clock.

mod afterimage;
mod bodies;
mod crowd;
mod dial;
mod scene;
#[cfg(test)]
mod scene_tests;
mod sky;

use egui::{InputState, Key, Response, Ui};
use skywright_flight::Controls;
use skywright_universe::FRAMES_PER_SECOND;

pub(crate) use self::afterimage::Afterimage;
pub(crate) use self::bodies::Bodies;
use self::crowd::Crowd;
pub(crate) use self::dial::Dial;
pub(crate) use self::scene::{Scene, paint_flash};
pub(crate) use self::sky::paint_sky;

/// Turns frames of any length into the game's steps.
#[derive(Default)]
pub(crate) struct Clock {
    /// Time that has passed and is yet to be simulated, in steps.
    backlog: f64,
}

impl Clock {
    pub(crate) fn steps_due(&mut self, ui: &Ui) -> u32 {
        self.steps_due_at(ui, 1.0)
    }

    /// For a game that goes so many times as fast as it should.
    pub(crate) fn steps_due_at(&mut self, ui: &Ui, speed: f32) -> u32 {
        // A frame that is laid out twice has passed only once.
        let is_repeat = ui.ctx().current_pass_index() > 0;
        self.advance(
            ui.input(|it| it.stable_dt),
            if is_repeat { 0.0 } else { speed },
        )
    }

    fn advance(&mut self, seconds: f32, speed: f32) -> u32 {
        /// After a stall the game slows down rather than leap ahead.
        const LONGEST_FRAME_SECONDS: f32 = 0.25;
        self.backlog += f64::from(seconds.min(LONGEST_FRAME_SECONDS) * speed) * FRAMES_PER_SECOND;
        let steps = self.backlog.floor();
        self.backlog -= steps;
        steps as u32
    }
}

pub(crate) fn held_controls(input: &InputState) -> Controls {
    let held = |key| f64::from(u8::from(input.key_down(key)));
    Controls {
        thrust: held(Key::ArrowUp) - held(Key::ArrowDown),
        turn: held(Key::ArrowRight) - held(Key::ArrowLeft),
        afterburner: input.key_down(Key::A),
    }
}

/// Lets the wheel zoom a view of space.
pub(crate) fn follow_wheel(view: &Response, zoom: &mut f32) {
    if view.contains_pointer() {
        let factor = view
            .ctx
            .input(|it| it.zoom_delta() * (it.smooth_scroll_delta().y / 240.0).exp());
        *zoom = (*zoom * factor).clamp(0.25, 2.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_is_sixty_steps_at_any_frame_rate() {
        for rate in [8_u16, 32, 64, 256] {
            let mut clock = Clock::default();
            let steps = (0..rate).map(|_| clock.advance(1.0 / f32::from(rate), 1.0));
            assert_eq!(steps.sum::<u32>(), 60, "at {rate} frames a second");
        }
    }
}
