//! How loud a sound is in each ear, given where its sources are.

use glam::DVec2;

/// The listener hovers this far above space, so that no source is ever at the ear.
const HEIGHT: f64 = 500.0;
/// A sound with less power than this is not worth a voice.
const FAINTEST: f64 = 1e-3;

/// All the sources of one sound, heard as one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    /// What reaches the left and the right, where a source right below gives a half to each.
    power: DVec2,
}

impl Placement {
    pub(super) fn add(&mut self, offset: DVec2) {
        let ray = (offset / HEIGHT).extend(1.0);
        let rightward = ray.x / ray.length();
        let power = DVec2::new(1.0 - rightward, 1.0 + rightward) / 2.0 / ray.length_squared();
        if power.is_finite() {
            self.power += power;
        }
    }

    /// For the left and the right, if it can be heard. A crowd is no louder than one close by.
    pub(super) fn gains(self) -> Option<[f32; 2]> {
        let total = self.power.element_sum();
        let shares = (self.power / total.max(1.0)).as_vec2();
        (total >= FAINTEST).then(|| shares.to_array().map(f32::sqrt))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gains(sources: &[[f64; 2]]) -> Option<[f32; 2]> {
        let mut placement = Placement::default();
        sources.iter().for_each(|&it| placement.add(it.into()));
        placement.gains()
    }

    #[test]
    fn a_source_is_louder_on_its_own_side() {
        let [left, right] = gains(&[[600.0, 0.0]]).unwrap();
        assert!(right > left * 2.0);
        assert_eq!(gains(&[[-600.0, 0.0]]), Some([right, left]));
        assert_eq!(gains(&[[0.0, 0.0]]), Some([0.5_f32.sqrt(); 2]));
    }

    #[test]
    fn far_away_twice_the_distance_is_half_the_gain() {
        let [near, far] = [4000.0, 8000.0].map(|it| gains(&[[0.0, it]]).unwrap()[0]);
        assert!((near / far - 2.0).abs() < 0.02);
        assert_eq!(gains(&[[0.0, 50_000.0]]), None);
    }

    #[test]
    fn sources_add_up_to_a_limit_and_those_that_are_nowhere_count_for_nothing() {
        let [one, four] = [1, 4].map(|count| gains(&vec![[0.0, 3000.0]; count]).unwrap()[0]);
        assert!((four / one - 2.0).abs() < 1e-4);
        let crowd = [
            &[[0.0, 0.0]; 64][..],
            &[[f64::NAN, 0.0], [f64::INFINITY, 0.0]],
        ];
        assert_eq!(gains(&crowd.concat()), gains(&[[0.0, 0.0]]));
    }
}
