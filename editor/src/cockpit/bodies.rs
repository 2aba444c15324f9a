//! All that flies in a system, in the game's order: rocks, flotsam, ships, shots and effects.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, Vec3};
use skywright_flight::{Asteroid, Model, Motion, Ship, ShipId, Side, Sky};
use skywright_schema::tables::WeaponKey;
use skywright_shaders::{Color, Layer, Picture};
use skywright_universe::{FRAMES_PER_SECOND, Mount, Sprite, Swizzle};

use super::sky::chances;
use super::{Afterimage, Crowd, Scene, paint_flash};
use crate::graphics::ship::{Figure, SpritePainter};
use crate::graphics::{Canvas, Look};

/// The moving part of a scene.
pub(crate) struct Bodies<'a> {
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) sky: &'a Sky,
    pub(crate) flagship: ShipId,
    /// The colours of a ship's government, which it flies unless it has its own.
    pub(crate) livery: &'a dyn Fn(ShipId) -> Option<&'a Swizzle>,
    pub(crate) afterimage: &'a Afterimage,
}

impl<'a> Bodies<'a> {
    pub(crate) fn paint(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        // Images load in the order in which they are asked for, and ships matter most.
        let (others, flagship) = self.crowds(canvas, painter);
        self.paint_rocks(canvas, painter);
        self.paint_flotsam(canvas, painter);
        others.paint(&mut canvas.list);
        flagship.paint(&mut canvas.list);
        self.paint_shots(canvas, painter);
        self.paint_effects(canvas, painter);
        self.paint_cloak_outlines(canvas, painter);
        paint_flash(canvas, self.afterimage.flash());
        self.preload(painter);
    }

    fn ships(&self) -> impl Iterator<Item = (ShipId, &'a Ship)> + use<'a> {
        self.sky.ships().filter(|it| it.1.is_present())
    }

    /// The flagship has one to itself, since it lies over all the others.
    fn crowds(&self, canvas: &Canvas, painter: &mut SpritePainter<'_>) -> (Crowd, Crowd) {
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

    /// For what can be hit, whose outline is that of the frame which its age picks.
    fn aged_look(&self, canvas: &Canvas, motion: Motion, age: f64) -> Look<'a> {
        Look {
            seconds: Some(age / FRAMES_PER_SECOND),
            ..self.scene.look(canvas, motion)
        }
    }

    fn paint_rocks(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        /// Bounds the work for a view of any size.
        const MOST_COPIES_TO_A_SIDE: f32 = 4.0;
        let periods = canvas.size() / 2.0 / self.scene.zoom / Asteroid::PERIOD as f32;
        // The nearest copy is within half a period, and a rock is far smaller than a quarter.
        let reach = (periods + 0.75)
            .map(|it| it.min(MOST_COPIES_TO_A_SIDE))
            .as_ivec2();
        let mut layer = Layer::default();
        for rock in self.sky.asteroids() {
            let nearest = rock.position_near(self.scene.motion.position);
            for (x, y) in
                (-reach.y..=reach.y).flat_map(|y| (-reach.x..=reach.x).map(move |x| (x, y)))
            {
                let position = nearest + DVec2::new(x.into(), y.into()) * Asteroid::PERIOD;
                if self.shows(canvas, position, rock.shape.reach) {
                    let look = self.aged_look(
                        canvas,
                        Motion {
                            position,
                            ..rock.motion
                        },
                        rock.age,
                    );
                    painter.body(&mut layer, &rock.shape.sprite, look);
                }
            }
        }
        canvas.list.layer(std::mem::take(&mut layer));
        for (_, lode) in self.sky.lodes() {
            if self.shows(canvas, lode.motion.position, lode.shape.reach) {
                let look = self.aged_look(canvas, lode.motion, lode.age);
                painter.body(&mut layer, &lode.shape.sprite, look);
            }
        }
        canvas.list.layer(layer);
    }

    fn paint_flotsam(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        let mut layer = Layer::default();
        for flotsam in self.sky.flotsam() {
            let look = self.aged_look(canvas, flotsam.motion, flotsam.age);
            painter.body(&mut layer, &flotsam.sprite, look);
        }
        canvas.list.layer(layer);
    }

    fn paint_shots(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        let mut layer = Layer::default();
        for shot in self.sky.projectiles() {
            let Some(sprite) = &shot.munition.weapon.sprite else {
                continue;
            };
            // A beam is as long as a frame's way, so its middle is halfway along that.
            let position = shot.motion.position + shot.motion.velocity / 2.0;
            let look = Look {
                opacity: shot.opacity() as f32,
                luck: chances((self.afterimage.birth(shot.age), shot.side.0))[0],
                ..self.aged_look(
                    canvas,
                    Motion {
                        position,
                        ..shot.motion
                    },
                    shot.age,
                )
            };
            add_glimpse(&mut layer, canvas, sprite, look, shot.clip as f32, painter);
        }
        canvas.list.layer(layer);
    }

    fn paint_effects(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        let mut layer = Layer::default();
        for visual in self.sky.visuals() {
            let velocity = visual.motion.velocity.to_array().map(f64::to_bits);
            let mut look = Look {
                luck: chances((self.afterimage.birth(visual.age), velocity))[0],
                ..self.aged_look(canvas, visual.motion, visual.age)
            };
            look.pose.scale *= visual.zoom as f32;
            add_glimpse(&mut layer, canvas, &visual.sprite, look, 1.0, painter);
        }
        canvas.list.layer(layer);
    }

    fn paint_cloak_outlines(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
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

    fn shows(&self, canvas: &Canvas, position: DVec2, reach: f64) -> bool {
        /// For its blur.
        const MARGIN: f32 = 100.0;
        canvas.shows(
            self.scene.point(canvas, position),
            reach as f32 * self.scene.zoom + MARGIN,
        )
    }

    /// Asks for the images of what may come into view at any moment, and be gone before they load.
    fn preload(&self, painter: &mut SpritePainter<'_>) {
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

/// Adds a shot or an effect, which is neither blurred nor recoloured.
fn add_glimpse(
    layer: &mut Layer,
    canvas: &Canvas,
    sprite: &Sprite,
    look: Look<'_>,
    shown: f32,
    painter: &mut SpritePainter<'_>,
) {
    let seconds = look.seconds.filter(|_| sprite.starts_with_body);
    if let Some(placed) = painter.place(sprite, Look { seconds, ..look })
        && canvas.shows(placed.picture.center, placed.picture.size.length() / 2.0)
    {
        layer.clipped(&placed.texture, placed.picture, shown);
    }
}
