//! Chance that does not depend on how the ship was flown, so that a script can repeat a story.

use chrono::Datelike;
use skywright_script::Dice;

use crate::Pilot;

impl Pilot {
    /// From now on, the chance of each take-off, jump and landing follows from the day, the place and
    /// the number that this gives.
    pub fn fix_fortune(&mut self) -> i64 {
        let fortune = self
            .fortune
            .unwrap_or_else(|| self.dice.between(0, 999_999));
        self.set_fortune(fortune);
        fortune
    }

    pub(crate) fn set_fortune(&mut self, fortune: i64) {
        self.fortune = Some(fortune);
        self.renew_luck();
    }

    pub(crate) fn renew_luck(&mut self) {
        if let Some(fortune) = self.fortune {
            // A recorded test must roll the same on every platform, which no library's hash promises.
            let day = self.date.num_days_from_ce().unsigned_abs().into();
            let parts = [day]
                .into_iter()
                .chain(self.here.name().bytes().map(u64::from));
            self.dice = parts.fold(Dice::new(fortune as u64), |mut dice, it| {
                Dice::new(dice.roll(u64::MAX) ^ it)
            });
        }
    }
}
