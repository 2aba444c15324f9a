//! Taking the readings of a game in flight.

mod fleet;
mod places;
mod ships;
mod target;

use glam::{DVec2, Vec2};
use skywright_campaign::{Pilot, short_date, system_name};
use skywright_playtest::Space;
use skywright_universe::Sprite;

use super::neighborhood::Neighborhood;
use super::readings::Readings;
use crate::graphics::{Images, bounded};

pub(super) struct Survey<'a> {
    pub(super) pilot: &'a Pilot,
    pub(super) space: &'a Space,
    pub(super) frame: u64,
    pub(super) images: &'a mut Images,
}

impl Survey<'_> {
    pub(super) fn readings(mut self, around: &Neighborhood) -> Readings {
        let pilot = self.pilot;
        let mut readings = Readings {
            frame: self.frame,
            location: system_name(pilot, &pilot.here().system).to_owned(),
            date: short_date(pilot.date()),
            credits: pilot.account().credits,
            ..Readings::default()
        };
        self.read_worlds(&mut readings);
        self.read_course(&mut readings, around);
        self.read_flagship(&mut readings);
        self.read_traffic(&mut readings);
        self.read_target(&mut readings);
        self.read_lodes(&mut readings);
        self.read_escorts(&mut readings);
        readings
    }

    fn offset(&self, position: DVec2) -> Vec2 {
        bounded(position - self.space.flagship().position())
    }

    /// That of its image, or a middling one while there is none.
    fn size(&mut self, sprite: Option<&Sprite>) -> Vec2 {
        const STAND_IN: Vec2 = Vec2::splat(80.0);
        let size = sprite.and_then(|it| {
            let texture = self.images.get(self.pilot.snapshot(), &it.name, 0).ok()?;
            Some(texture.size() * bounded(it.scale).abs())
        });
        size.unwrap_or(STAND_IN)
    }
}
