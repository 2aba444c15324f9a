//! Who fights whom.

/// A government, by its number in one [`Politics`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side(pub usize);

impl Side {
    /// That of the pilot's own ships.
    pub const PLAYER: Self = Self(0);
}

/// The wars between sides, and how strong each is in the system.
#[derive(Clone, Debug, Default)]
pub struct Politics {
    enemies: Vec<Vec<bool>>,
    strengths: Vec<f64>,
    /// For each side, whether any of its ships there is disabled.
    casualties: Vec<bool>,
    /// For each side, that of all its enemies, and that of all who fight those.
    balances: Vec<[f64; 2]>,
}

impl Politics {
    /// Says whether two sides are at war from now on.
    pub fn set_war(&mut self, a: Side, b: Side, is_war: bool) {
        let count = self.enemies.len().max(a.0.max(b.0) + 1);
        self.enemies.resize_with(count, Vec::new);
        for (one, other) in [(a, b), (b, a)] {
            self.enemies[one.0].resize(count, false);
            self.enemies[one.0][other.0] = is_war && a != b;
        }
    }

    /// Whether they are.
    pub fn are_enemies(&self, a: Side, b: Side) -> bool {
        self.enemies.get(a.0).and_then(|it| it.get(b.0)) == Some(&true)
    }

    /// What a side's ships in the system cost, without those that are disabled.
    fn strength(&self, side: Side) -> f64 {
        self.strengths.get(side.0).copied().unwrap_or(0.0)
    }

    /// That of all its enemies.
    pub fn enemy_strength(&self, side: Side) -> f64 {
        self.balances.get(side.0).map_or(0.0, |it| it[0])
    }

    /// That of all who fight any of those, itself among them.
    pub fn ally_strength(&self, side: Side) -> f64 {
        self.balances.get(side.0).map_or(0.0, |it| it[1])
    }

    /// Whether any ship there is disabled that is a side's enemy, or else one that is not.
    pub(crate) fn has_casualties(&self, side: Side, of_enemies: bool) -> bool {
        let mut sides = self.casualties.iter().zip((0..).map(Side));
        sides.any(|(&has_any, it)| has_any && self.are_enemies(side, it) == of_enemies)
    }

    /// Whether any ship there is an enemy's, even a disabled one.
    pub(crate) fn has_enemies_present(&self, side: Side) -> bool {
        self.enemy_strength(side) > 0.0 || self.has_casualties(side, true)
    }

    /// A ship with no strength is disabled.
    pub(crate) fn count(&mut self, ships: impl Iterator<Item = (Side, Option<f64>)>) {
        (self.strengths, self.casualties) = (
            vec![0.0; self.enemies.len()],
            vec![false; self.enemies.len()],
        );
        for (Side(side), strength) in ships {
            if side >= self.strengths.len() {
                self.strengths.resize(side + 1, 0.0);
                self.casualties.resize(side + 1, false);
            }
            self.strengths[side] += strength.unwrap_or(0.0);
            self.casualties[side] |= strength.is_none();
        }
        let sides = || (0..self.strengths.len()).map(Side);
        let present = Vec::from_iter(sides().filter(|&it| self.strength(it) > 0.0));
        let total = |is_counted: &dyn Fn(Side) -> bool| {
            present
                .iter()
                .filter(|&&it| is_counted(it))
                .map(|&it| self.strength(it))
                .sum()
        };
        let balance = |side| {
            let is_ally = |other| {
                present
                    .iter()
                    .any(|&it| self.are_enemies(side, it) && self.are_enemies(other, it))
            };
            [total(&|it| self.are_enemies(side, it)), total(&is_ally)]
        };
        self.balances = sides().map(balance).collect();
    }
}
