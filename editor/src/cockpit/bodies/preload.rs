//! Images that are loaded before they are seen.

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_flight::Model;
use skywright_schema::tables::WeaponKey;

use super::Bodies;
use crate::graphics::ship::SpritePainter;

impl Bodies<'_> {
    /// Asks for the images of what may come into view at any moment, and be gone before they load.
    pub(super) fn preload(&self, painter: &mut SpritePainter<'_>) {
        let universe = self.scene.universe;
        let mut models = BTreeSet::<*const Model>::new();
        let ships = self.ships().map(|it| it.1);
        let rocks = self.sky.asteroids().iter().map(|it| &it.shape.sprite);
        let mut sprites = BTreeSet::from_iter(rocks.map(|it| &it.name));
        for ship in ships.filter(|it| models.insert(Arc::as_ptr(&it.model))) {
            let hull = &ship.model.loadout.ship;
            let mut effects = vec![&hull.explosions[..], &hull.final_explosions];
            for weapon in ship.batteries().map(|it| &it.munition.weapon) {
                sprites.extend(weapon.sprite.as_ref().map(|it| &it.name));
                effects.extend(
                    [WeaponKey::FireEffect, WeaponKey::HitEffect].map(|it| weapon.effects(it)),
                );
            }
            let effects = effects.into_iter().flatten();
            sprites
                .extend(effects.filter_map(|it| Some(&universe.get(it.0)?.sprite.as_ref()?.name)));
        }
        for sprite in sprites {
            _ = painter.images.get(painter.snapshot, sprite, 0);
        }
    }
}
