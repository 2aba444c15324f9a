//! Manoeuvres, as functions from a ship's state to the controls that a pilot would use.

use skywright_universe::Performance;

use crate::{Angle, Controls, Motion};

/// Turns toward `target` without overshooting it.
pub(crate) fn face(target: Angle, motion: &Motion, performance: &Performance) -> Controls {
    let turn = motion.facing.turn_to(target) / performance.turn_rate;
    Controls {
        turn: if turn.is_nan() {
            0.0
        } else {
            turn.clamp(-1.0, 1.0)
        },
        ..Controls::default()
    }
}

/// Turns against the direction of travel.
pub(crate) fn turn_around(motion: &Motion, performance: &Performance) -> Controls {
    if motion.velocity.length() == 0.0 {
        return Controls::default();
    }
    face(Angle::of(-motion.velocity), motion, performance)
}

/// Turns around, and thrusts once that slows the ship.
pub(crate) fn stop(motion: &Motion, performance: &Performance) -> Controls {
    const CLOSE_ENOUGH_DEGREES: f64 = 10.0;
    let is_braking =
        motion.facing.turn_to(Angle::of(-motion.velocity)).abs() < CLOSE_ENOUGH_DEGREES;
    // The last frame takes only as much thrust as is left to lose.
    let needed = motion.velocity.length() / performance.forward_acceleration();
    let thrust = if is_braking {
        needed.clamp(0.0, 1.0)
    } else {
        0.0
    };
    Controls {
        thrust,
        ..turn_around(motion, performance)
    }
}
