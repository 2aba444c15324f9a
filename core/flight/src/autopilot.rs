//! Manoeuvres, as functions from a ship's state to the controls that a pilot would use.

use glam::DVec2;
use skywright_universe::Performance;

use crate::{Angle, Controls, Motion};

/// Some drives allow no speed at all, and the autopilot never comes to a perfect stop.
pub(crate) const NEARLY_STILL: f64 = 0.05;
pub(crate) const ON_COURSE_DEGREES: f64 = 0.01;

/// As in the game, "back" turns a ship around if it has no reverse thruster, and "forward" lights the
/// afterburner of one that has no other engine.
pub(crate) fn interpret(
    mut pilot: Controls,
    motion: &Motion,
    performance: &Performance,
) -> Controls {
    pilot.afterburner |= pilot.thrust > 0.0 && performance.acceleration == 0.0;
    if pilot.thrust >= 0.0 || performance.reverse_acceleration != 0.0 {
        return pilot;
    }
    let turn = if pilot.turn == 0.0 {
        turn_around(motion, performance).turn
    } else {
        pilot.turn
    };
    Controls {
        thrust: 0.0,
        turn,
        ..pilot
    }
}

/// Makes for a moving point, no faster than leaves room to turn around and brake.
pub(crate) fn close_in(
    point: DVec2,
    drift: DVec2,
    motion: &Motion,
    performance: &Performance,
) -> Controls {
    /// Drag and corrections take the rest of the thrust.
    const BRAKING_SHARE: f64 = 0.8;
    const ALIGNED_DEGREES: f64 = 25.0;
    let (gap, acceleration) = (point - motion.position, performance.forward_acceleration());
    let braking = acceleration * BRAKING_SHARE;
    let turning = motion.facing.turn_to(Angle::of(-gap)).abs() / performance.turn_rate;
    let speed = braking * ((turning * turning + 2.0 * gap.length() / braking).sqrt() - turning);
    // Wishing for more than it can reach would leave it no thrust for steering.
    let speed = speed.min(performance.top_speed().unwrap_or(f64::MAX) * 1.2);
    let change = drift + gap.normalize_or_zero() * speed - motion.velocity;
    if !change.is_finite() {
        return Controls::default();
    }
    let heading = Angle::of(change);
    let is_aligned = motion.facing.turn_to(heading).abs() < ALIGNED_DEGREES;
    let thrust = if is_aligned {
        (change.length() / acceleration).min(1.0)
    } else {
        0.0
    };
    Controls {
        thrust,
        ..face(heading, motion, performance)
    }
}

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
fn turn_around(motion: &Motion, performance: &Performance) -> Controls {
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
