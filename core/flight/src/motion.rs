//! Thrust, turning and drag.

use glam::DVec2;
use skywright_universe::Performance;

use crate::Angle;

/// What a pilot, or an autopilot, asks of a ship for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From full reverse at -1 to full ahead at 1.
    pub thrust: f64,
    /// From hard left at -1 to hard right at 1.
    pub turn: f64,
    /// Whether the afterburner is lit.
    pub afterburner: bool,
}

/// Where a ship is, and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// From the centre of the system.
    pub position: DVec2,
    /// Pixels in a frame.
    pub velocity: DVec2,
    /// Where the bow points.
    pub facing: Angle,
}

impl Motion {
    /// Advances by one frame.
    pub(crate) fn step(&mut self, controls: Controls, performance: &Performance) {
        self.facing =
            Angle::from_degrees(self.facing.degrees() + controls.turn * performance.turn_rate);

        // Drag acts only under power: a ship that coasts keeps its speed for ever.
        let push = self.facing.unit() * controls.acceleration(performance);
        if let Some(direction) = push.try_normalize() {
            let change = push - self.velocity * performance.drag;
            // Drag fades out as it comes to oppose the engines, so that a ship moving faster
            // than its top speed is not slowed by thrusting.
            let agreement = direction.dot(change.normalize_or_zero()).midpoint(1.0);
            self.velocity += change * agreement;
        }
        self.position += self.velocity;
    }

    /// Absurd figures, such as negative drag, stop a ship rather than lose it at infinity.
    pub(crate) fn stop_if_lost(&mut self, before: Self) {
        if !(self.position.length_squared() + self.velocity.length_squared()).is_finite() {
            *self = Self {
                velocity: DVec2::ZERO,
                ..before
            };
        }
    }
}

impl Controls {
    fn acceleration(self, performance: &Performance) -> f64 {
        let engines = if self.thrust < 0.0 {
            performance.reverse_acceleration
        } else {
            performance.acceleration
        };
        self.thrust * engines
            + if self.afterburner {
                performance.afterburner_acceleration
            } else {
                0.0
            }
    }
}
