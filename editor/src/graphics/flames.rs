//! How far a ship's engines are lit.

use skywright_flight::Controls;
use skywright_universe::EngineKind;

/// For each way that a ship can push, from 0 for no flare to 1 for one of full size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Flames {
    forward: f32,
    reverse: f32,
    left: f32,
    right: f32,
}

impl From<Controls> for Flames {
    fn from(controls: Controls) -> Self {
        let lit = |is_lit| f32::from(u8::from(is_lit));
        Self {
            forward: lit(controls.thrust > 0.0),
            reverse: lit(controls.thrust < 0.0),
            left: lit(controls.turn < 0.0),
            right: lit(controls.turn > 0.0),
        }
    }
}

impl Flames {
    /// As they are once the controls have been held for so many frames.
    pub(crate) fn after(self, controls: Controls, frames: u64) -> Self {
        /// From nothing to full size, and back.
        const FRAMES_TO_GROW: f32 = 12.0;
        let (goal, most) = (Self::from(controls), frames as f32 / FRAMES_TO_GROW);
        let toward = |now: f32, goal: f32| goal.clamp(now - most, now + most);
        Self {
            forward: toward(self.forward, goal.forward),
            reverse: toward(self.reverse, goal.reverse),
            left: toward(self.left, goal.left),
            right: toward(self.right, goal.right),
        }
    }

    pub(super) fn of(self, engine: EngineKind) -> f32 {
        match engine {
            EngineKind::Forward => self.forward,
            EngineKind::Reverse => self.reverse,
            EngineKind::Steering { left, right } => {
                let lit = |size, is_used| if is_used { size } else { 0.0 };
                f32::max(lit(self.left, left), lit(self.right, right))
            }
        }
    }

    /// The share of its angle by which a gimbal turns clockwise. It works only under thrust.
    pub(super) fn lean(self) -> f32 {
        (self.left - self.right) * self.forward.max(self.reverse)
    }
}
