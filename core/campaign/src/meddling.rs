//! What a play-tester may do to a pilot, outside the rules.

use chrono::NaiveDate;

use crate::Pilot;

impl Pilot {
    /// Makes the pilot's credits this sum.
    pub fn set_credits(&mut self, credits: i64) {
        self.account.credits = credits;
    }

    /// Turns the calendar. Going forward, events happen and deadlines pass, but no one is paid.
    pub fn set_date(&mut self, date: NaiveDate) {
        if date > self.date {
            self.wait_until(date);
            self.age_missions();
        }
        self.date = date;
        self.stock_shops();
    }

    /// Makes an event happen now, rather than on any day that it is set for.
    pub fn fire_event(&mut self, name: &str) {
        self.agenda.retain(|it| *it.1 != *name);
        self.undergo(&name.into());
        self.stock_shops();
    }

    /// Adds a ship to the fleet. Says whether there was room for one more.
    pub fn grant_ship(&mut self, variant: &str) -> bool {
        self.commission(variant, None).is_some()
    }

    /// Gives outfits, or takes them, as a mission would.
    pub fn grant_outfit(&mut self, name: &str, count: i32) {
        self.give_outfit(name, count.into());
    }

    /// Mends and refuels every ship of the pilot's that is not lost.
    pub fn repair_fleet(&mut self) {
        let fleet = std::sync::Arc::make_mut(&mut self.fleet).iter_mut();
        fleet
            .filter(|it| !it.is_destroyed())
            .for_each(|it| it.recharge(|_| true, true));
    }

    /// Every condition that is stored and is not 0, in order.
    pub fn stored_conditions(&self) -> impl Iterator<Item = (&str, i64)> {
        self.with_prefix("").into_iter()
    }
}
