//! Directions, as the game counts them.

use glam::DVec2;
use skywright_script::Dice;

/// A direction, in degrees clockwise from straight up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angle(f64);

impl Angle {
    /// The direction that is so many degrees clockwise from straight up.
    pub fn from_degrees(degrees: f64) -> Self {
        Self(degrees.rem_euclid(360.0))
    }

    /// The direction of a vector.
    pub fn of(vector: DVec2) -> Self {
        Self::from_degrees(libm::atan2(vector.x, -vector.y).to_degrees())
    }

    /// From 0 to 360.
    pub fn degrees(self) -> f64 {
        self.0
    }

    /// The vector of length one that points this way.
    pub fn unit(self) -> DVec2 {
        let (sine, cosine) = libm::sincos(self.0.to_radians());
        DVec2::new(sine, -cosine)
    }

    /// Where a point on an upright body goes when the body faces this way.
    pub fn rotate(self, point: DVec2) -> DVec2 {
        self.unit().perp().rotate(point)
    }

    /// This direction, turned clockwise.
    #[must_use]
    pub fn turned(self, degrees: f64) -> Self {
        Self::from_degrees(self.0 + degrees)
    }

    /// Any direction.
    pub fn random(dice: &mut Dice) -> Self {
        Self(dice.fraction() * 360.0)
    }

    /// The shorter turn to `target`, in degrees, positive if clockwise.
    pub fn turn_to(self, target: Self) -> f64 {
        (target.0 - self.0 + 180.0).rem_euclid(360.0) - 180.0
    }
}
