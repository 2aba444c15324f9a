use skywright_schema::attribute;

use crate::Attributes;

/// How a ship moves, in pixels, degrees and frames. Every figure is finite, whatever the data says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Performance {
    /// Speed gained in a frame of thrust.
    pub acceleration: f64,
    /// Speed gained in a frame of reverse thrust.
    pub reverse_acceleration: f64,
    /// Speed gained in a frame of afterburner.
    pub afterburner_acceleration: f64,
    /// The share of its velocity that drag takes in a frame under power.
    pub drag: f64,
    /// Degrees turned in a frame.
    pub turn_rate: f64,
}

impl Performance {
    pub(crate) fn of(totals: &Attributes, cargo: f64) -> Self {
        let boost = |name| 1.0 + totals.get(name);
        let inertia = (totals.get(attribute::MASS) + cargo) / boost(attribute::INERTIA_REDUCTION);
        let over_inertia = |force: f64| finite(force / inertia);
        let responsiveness = boost(attribute::ACCELERATION_MULTIPLIER);
        let acceleration = |name| over_inertia(totals.get(name) * responsiveness);
        let drag = over_inertia(totals.get(attribute::DRAG) / boost(attribute::DRAG_REDUCTION));
        Self {
            acceleration: acceleration(attribute::THRUST),
            reverse_acceleration: acceleration(attribute::REVERSE_THRUST),
            afterburner_acceleration: acceleration(attribute::AFTERBURNER_THRUST),
            // The multiplier makes a ship reach its top speed sooner, and does not raise it.
            drag: finite(drag.min(1.0) * responsiveness),
            turn_rate: over_inertia(
                totals.get(attribute::TURN) * boost(attribute::TURN_MULTIPLIER),
            ),
        }
    }

    /// What "forward" gives: thrust or, for a ship with none, its afterburner.
    pub fn forward_acceleration(&self) -> f64 {
        if self.acceleration == 0.0 {
            self.afterburner_acceleration
        } else {
            self.acceleration
        }
    }

    /// The speed at which drag balances "forward". A ship without drag has none.
    pub fn top_speed(&self) -> Option<f64> {
        Some(self.forward_acceleration() / self.drag).filter(|speed| speed.is_finite())
    }
}

fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}
