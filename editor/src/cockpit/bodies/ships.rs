//! The ships: their colours, turrets, bays and cloaks.

use glam::Vec3;
use skywright_flight::{Ship, ShipId, Side};
use skywright_shaders::{Color, Picture};
use skywright_universe::{Mount, Swizzle};

use super::Bodies;
use crate::cockpit::Crowd;
use crate::cockpit::sky::chances;
use crate::graphics::ship::{Figure, SpritePainter};
use crate::graphics::{Canvas, Look};

/// These two are for a universe that does not say how a cloak looks.
const CLOAK_OUTLINE: Color = Color([0.5, 0.05, 0.05, 0.6]);
const GHOST: Swizzle = Swizzle {
    mix: [
        [0.3, 0.3, 0.3, 0.0],
        [0.3, 0.3, 0.3, 0.0],
        [0.3, 0.3, 0.3, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ],
    overrides_mask: true,
};

impl<'a> Bodies<'a> {
    /// The flagship has one to itself, since it lies over all the others.
    pub(super) fn crowds(
        &self,
        canvas: &Canvas,
        painter: &mut SpritePainter<'_>,
    ) -> (Crowd, Crowd) {
        let [mut others, mut flagship] = [(); 2].map(|()| Crowd::new(canvas.size()));
        for (id, ship) in self
            .ships()
            .filter(|(_, it)| it.cloak < 1.0 || it.side == Side::PLAYER)
        {
            let crowd = if id == self.flagship {
                &mut flagship
            } else {
                &mut others
            };
            crowd.add(&self.figure(canvas, id, ship), painter);
        }
        (others, flagship)
    }

    fn figure(&self, canvas: &Canvas, id: ShipId, ship: &'a Ship) -> Figure<'a> {
        let (universe, loadout) = (self.scene.universe, &*ship.model.loadout);
        let weapons = ship.batteries().filter_map(|it| {
            let mount = Mount {
                // From units of space to pixels of the hull's image.
                position: it.place * 2.0,
                angle: it.aim.degrees(),
                layer: it.layer,
            };
            Some((mount, it.munition.weapon.hardpoint_sprite.as_ref()?))
        });
        let carried = ship.carried().filter_map(|id| {
            let guest = self.sky.ship(id)?;
            let bay = loadout.ship.bays.get(guest.berth()?.1)?;
            Some((
                bay.mount,
                guest.model.loadout.ship.sprite.as_ref()?,
                self.swizzle(id, guest),
            ))
        });
        let is_ghost = ship.cloak > 0.0 && ship.side == Side::PLAYER;
        Figure {
            loadout,
            look: self.hull_look(canvas, id, ship),
            flames: self.afterimage.flames(id),
            weapons: weapons.collect(),
            carried: carried.collect(),
            ghost: is_ghost.then(|| universe.find("cloak fancy base").map_or(&GHOST, |it| it.1)),
        }
    }

    fn hull_look(&self, canvas: &Canvas, id: ShipId, ship: &Ship) -> Look<'a> {
        let mut look = Look {
            opacity: 1.0 - ship.cloak as f32,
            swizzle: self.swizzle(id, ship),
            luck: chances(id)[0],
            ..self.aged_look(canvas, ship.craft.motion, ship.age)
        };
        look.pose.scale *= ship.craft.phase.height() as f32;
        look
    }

    fn swizzle(&self, id: ShipId, ship: &Ship) -> Option<&'a Swizzle> {
        let own = ship.model.loadout.ship.swizzle;
        own.and_then(|it| self.scene.universe.get(it))
            .or_else(|| (self.livery)(id))
    }

    pub(super) fn paint_cloak_outlines(
        &self,
        canvas: &mut Canvas,
        painter: &mut SpritePainter<'_>,
    ) {
        let color = self
            .scene
            .universe
            .find::<skywright_universe::Color>("cloak highlight");
        let color = color.map_or(CLOAK_OUTLINE, |(_, it)| {
            Color(Vec3::from(it.rgb).extend(it.alpha).to_array())
        });
        for (id, ship) in self
            .ships()
            .filter(|(_, it)| it.cloak > 0.0 && it.side == Side::PLAYER)
        {
            let look = self.hull_look(canvas, id, ship);
            if let Some(hull) = painter.place(&ship.model.shape.sprite, look) {
                let color = color.faded(ship.cloak as f32);
                canvas.list.outline(
                    &hull.texture,
                    Picture {
                        color,
                        ..hull.picture
                    },
                );
            }
        }
    }
}
