//! A ship as the game shows it: carried ships, flares, weapons and hull, each in its layer.

use glam::{DVec2, vec2};
use skywright_shaders::{DrawList, Layer};
use skywright_universe::{EngineKind, Layer as Side, Loadout, Mount, Sprite, Swizzle, Universe};

pub(crate) use super::sprite::{Pose, SpritePainter};
use super::{Flames, Look, bounded};

/// All that decides how a ship is drawn.
pub(crate) struct Figure<'a> {
    pub(crate) loadout: &'a Loadout,
    /// That of its hull.
    pub(crate) look: Look<'a>,
    pub(crate) flames: Flames,
    /// Its guns and turrets, each as it points now.
    pub(crate) weapons: Vec<(Mount, &'a Sprite)>,
    /// The ships in its bays, each in its own colours.
    pub(crate) carried: Vec<(Mount, &'a Sprite, Option<&'a Swizzle>)>,
    /// The colours of a faint copy that stays when the ship itself fades, for its owner to see.
    pub(crate) ghost: Option<&'a Swizzle>,
}

impl<'a> Figure<'a> {
    /// A ship whose weapons point as they are mounted, and whose bays are empty.
    pub(crate) fn at_rest(
        loadout: &'a Loadout,
        look: Look<'a>,
        flames: Flames,
        universe: &'a Universe,
    ) -> Self {
        let weapons = loadout.ship.hardpoints.iter().filter_map(|hardpoint| {
            let weapon = universe.get(hardpoint.outfit?)?.weapon.as_deref()?;
            Some((hardpoint.mount, weapon.hardpoint_sprite.as_ref()?))
        });
        Self {
            loadout,
            look,
            flames,
            weapons: weapons.collect(),
            carried: Vec::new(),
            ghost: None,
        }
    }

    /// The look of something on it.
    fn mounted(&self, mount: Mount, sprite: &Sprite) -> Look<'a> {
        Look {
            pose: self.look.pose.of(mount),
            swizzle: self.look.swizzle.filter(|_| sprite.inherits_swizzle),
            seconds: None,
            ..self.look
        }
    }
}

/// The layers that any number of ships share. Where two overlap, their parts are interleaved.
#[derive(Default)]
pub(crate) struct Deck {
    under: Fittings,
    hulls: Layer,
    over: Fittings,
}

#[derive(Default)]
struct Fittings {
    carried: Layer,
    flares: Layer,
    weapons: Layer,
}

impl Deck {
    pub(crate) fn add(&mut self, figure: &Figure<'_>, painter: &mut SpritePainter<'_>) {
        self.under.add(figure, Side::Under, painter);
        self.over.add(figure, Side::Over, painter);
        if let Some(sprite) = &figure.loadout.ship.sprite {
            add_solid(&mut self.hulls, sprite, figure.look, figure.ghost, painter);
        }
    }

    pub(crate) fn paint(self, list: &mut DrawList) {
        let Self { under, hulls, over } = self;
        let layers = [
            under.carried,
            under.flares,
            under.weapons,
            hulls,
            over.weapons,
            over.flares,
            over.carried,
        ];
        layers.into_iter().for_each(|it| list.layer(it));
    }
}

impl Fittings {
    fn add(&mut self, figure: &Figure<'_>, side: Side, painter: &mut SpritePainter<'_>) {
        for &(mount, sprite, swizzle) in figure.carried.iter().filter(|it| it.0.layer == side) {
            let look = Look {
                swizzle,
                ..figure.mounted(mount, sprite)
            };
            add_solid(&mut self.carried, sprite, look, figure.ghost, painter);
        }
        for &(mount, sprite) in figure.weapons.iter().filter(|it| it.0.layer == side) {
            let look = figure.mounted(mount, sprite);
            add_solid(&mut self.weapons, sprite, look, figure.ghost, painter);
        }
        let (universe, engines) = (&painter.snapshot.universe, &figure.loadout.ship.engines);
        for engine in engines.iter().filter(|it| it.mount.layer == side) {
            let size = figure.flames.of(engine.kind);
            if size == 0.0 {
                continue;
            }
            let mut mount = engine.mount;
            mount.angle += engine.gimbal * f64::from(figure.flames.lean());
            for sprite in flares(figure.loadout, engine.kind, universe) {
                let mut look = figure.mounted(mount, sprite);
                look.pose.scale *= bounded(DVec2::splat(engine.zoom)).x;
                // It widens before it lengthens.
                look.stretch = vec2(size.powi(2), size.powi(3));
                painter.body(&mut self.flares, sprite, look);
            }
        }
    }
}

/// Adds a part that a cloak turns into a ghost.
fn add_solid(
    layer: &mut Layer,
    sprite: &Sprite,
    look: Look<'_>,
    ghost: Option<&Swizzle>,
    painter: &mut SpritePainter<'_>,
) {
    if ghost.is_some() {
        let look = Look {
            swizzle: ghost,
            opacity: 0.5,
            ..look
        };
        painter.body(layer, sprite, look);
    }
    painter.body(layer, sprite, look);
}

/// What an engine shows while it is lit. Several thrusters of a kind make it brighter, up to a point.
fn flares<'a>(
    loadout: &'a Loadout,
    kind: EngineKind,
    universe: &'a Universe,
) -> impl Iterator<Item = &'a Sprite> {
    const MOST_COPIES: u32 = 3;
    loadout.parts(universe).flat_map(move |(outfit, count)| {
        let flare = match kind {
            EngineKind::Forward => &outfit.flare,
            EngineKind::Reverse => &outfit.reverse_flare,
            EngineKind::Steering { .. } => &outfit.steering_flare,
        };
        flare.iter().cycle().take(count.min(MOST_COPIES) as usize)
    })
}
