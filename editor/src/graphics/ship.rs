//! A ship as the game shows it: carried ships, flares, weapons and hull, each in its layer.

use glam::DVec2;
use skywright_flight::Controls;
use skywright_shaders::{DrawList, Layer};
use skywright_universe::{
    Engine, EngineKind, Layer as Side, Loadout, Mount, Outfit, Sprite, Swizzle, Universe,
};

use super::bounded;
use super::sprite::Look;
pub(crate) use super::sprite::{Pose, SpritePainter};

/// All that decides how a ship is drawn.
pub(crate) struct Figure<'a> {
    pub(crate) loadout: &'a Loadout,
    /// That of its hull.
    pub(crate) look: Look<'a>,
    pub(crate) controls: Controls,
    /// Degrees from the bow for each hardpoint. One that has none points as it is mounted.
    pub(crate) aims: Vec<f64>,
    /// The ships in its bays.
    pub(crate) carried: Vec<(Mount, &'a Sprite)>,
    /// The colours of a faint copy that stays when the ship itself fades, for its owner to see.
    pub(crate) ghost: Option<&'a Swizzle>,
}

impl<'a> Figure<'a> {
    /// A ship with its weapons at rest and its bays empty.
    pub(crate) fn new(loadout: &'a Loadout, look: Look<'a>, controls: Controls) -> Self {
        Self {
            loadout,
            look,
            controls,
            aims: Vec::new(),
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
        let (universe, ship) = (&painter.snapshot.universe, &figure.loadout.ship);
        for &(mount, sprite) in figure.carried.iter().filter(|it| it.0.layer == side) {
            let look = Look {
                swizzle: figure.look.swizzle,
                ..figure.mounted(mount, sprite)
            };
            add_solid(&mut self.carried, sprite, look, figure.ghost, painter);
        }
        for engine in ship.engines.iter().filter(|it| it.mount.layer == side) {
            for sprite in flares(figure, engine, universe) {
                let mut look = figure.mounted(engine.mount, sprite);
                look.pose.scale *= bounded(DVec2::splat(engine.zoom)).x;
                painter.body(&mut self.flares, sprite, look);
            }
        }
        let hardpoints = ship.hardpoints.iter().enumerate();
        for (index, hardpoint) in hardpoints.filter(|it| it.1.mount.layer == side) {
            let weapon = hardpoint
                .outfit
                .and_then(|id| universe.get(id)?.weapon.as_ref());
            if let Some(sprite) = weapon.and_then(|it| it.hardpoint_sprite.as_ref()) {
                let mut mount = hardpoint.mount;
                mount.angle = figure.aims.get(index).copied().unwrap_or(mount.angle);
                let look = figure.mounted(mount, sprite);
                add_solid(&mut self.weapons, sprite, look, figure.ghost, painter);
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

/// What an engine shows now. Several thrusters of a kind make it brighter, up to a point.
fn flares<'a>(
    figure: &Figure<'a>,
    engine: &Engine,
    universe: &'a Universe,
) -> impl Iterator<Item = &'a Sprite> + use<'a> {
    const MOST_COPIES: u32 = 3;
    let (controls, kind) = (figure.controls, engine.kind);
    let is_lit = match kind {
        EngineKind::Forward => controls.thrust > 0.0 || controls.afterburner,
        EngineKind::Reverse => controls.thrust < 0.0,
        EngineKind::Steering { left, right } => {
            (left && controls.turn < 0.0) || (right && controls.turn > 0.0)
        }
    };
    let flare = move |outfit: &'a Outfit| match kind {
        EngineKind::Forward => outfit.flare.as_ref(),
        EngineKind::Reverse => outfit.reverse_flare.as_ref(),
        EngineKind::Steering { .. } => outfit.steering_flare.as_ref(),
    };
    let parts = is_lit.then(|| figure.loadout.parts(universe));
    let parts = parts.into_iter().flatten();
    parts
        .filter_map(move |(outfit, count)| Some((flare(outfit)?, count.min(MOST_COPIES))))
        .flat_map(|(sprite, copies)| std::iter::repeat_n(sprite, copies as usize))
}
