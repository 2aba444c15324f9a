//! A ship as the game shows it: flares, hull and weapons, each in its layer.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use skywright_flight::{Angle, Controls};
use skywright_shaders::{DrawList, Picture};
use skywright_universe::{Engine, EngineKind, Layer, Loadout, Mount, Outfit, Sprite, Swizzle};
use skywright_workspace::Snapshot;

use super::{Images, bounded};

/// Where a body is on a canvas.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub(crate) center: Vec2,
    pub(crate) facing: Angle,
    /// Points of the canvas for each pixel of the body's image.
    pub(crate) scale: f32,
}

impl Pose {
    /// The pose of what is mounted on this body.
    pub(crate) fn of(self, mount: Mount) -> Self {
        Self {
            center: self.center + bounded(self.facing.rotate(mount.position)) * self.scale,
            facing: Angle::from_degrees(self.facing.degrees() + mount.angle),
            scale: self.scale,
        }
    }

    pub(crate) fn up(self) -> Vec2 {
        bounded(self.facing.unit())
    }

    pub(crate) fn picture(self, sprite: &Sprite, image_size: Vec2) -> Picture {
        let size = image_size * bounded(sprite.scale) * self.scale;
        Picture {
            up: self.up(),
            ..Picture::upright(self.center, size)
        }
    }
}

/// Draws sprites as they are at one moment of their animations.
pub(crate) struct SpritePainter<'a> {
    pub(crate) snapshot: &'a Arc<Snapshot>,
    pub(crate) images: &'a mut Images,
    pub(crate) seconds: f64,
}

impl SpritePainter<'_> {
    /// Gives the size that the sprite is drawn at, if it is drawn.
    pub(crate) fn sprite(
        &mut self,
        list: &mut DrawList,
        sprite: &Sprite,
        pose: Pose,
    ) -> Option<Vec2> {
        self.swizzled(list, sprite, pose, None)
    }

    fn swizzled(
        &mut self,
        list: &mut DrawList,
        sprite: &Sprite,
        pose: Pose,
        swizzle: Option<&Swizzle>,
    ) -> Option<Vec2> {
        let frames = self.snapshot.images.frames(&sprite.name).count();
        let frame = sprite.frame_at(self.seconds, frames);
        let texture = self.images.get(self.snapshot, &sprite.name, frame).ok()?;
        let picture = pose.picture(sprite, texture.size());
        match swizzle {
            Some(swizzle) => {
                let mask = self.images.swizzle_mask(self.snapshot, &sprite.name, frame);
                let mask = mask.filter(|_| !swizzle.overrides_mask);
                list.swizzled(&texture, mask.as_ref(), picture, swizzle.mix);
            }
            None => list.sprite(&texture, picture),
        }
        Some(picture.size)
    }

    /// Says whether the hull was drawn.
    pub(crate) fn ship(
        &mut self,
        list: &mut DrawList,
        loadout: &Loadout,
        pose: Pose,
        controls: Controls,
    ) -> bool {
        let own = loadout
            .ship
            .swizzle
            .and_then(|id| self.snapshot.universe.get(id));
        self.swizzled_ship(list, loadout, pose, controls, own)
    }

    /// Likewise, in other colours than its own.
    pub(crate) fn swizzled_ship(
        &mut self,
        list: &mut DrawList,
        loadout: &Loadout,
        pose: Pose,
        controls: Controls,
        swizzle: Option<&Swizzle>,
    ) -> bool {
        self.fittings(list, loadout, pose, controls, Layer::Under);
        let hull = loadout
            .ship
            .sprite
            .as_ref()
            .and_then(|sprite| self.swizzled(list, sprite, pose, swizzle));
        self.fittings(list, loadout, pose, controls, Layer::Over);
        hull.is_some()
    }

    fn fittings(
        &mut self,
        list: &mut DrawList,
        loadout: &Loadout,
        pose: Pose,
        controls: Controls,
        layer: Layer,
    ) {
        let universe = &self.snapshot.universe;
        for engine in loadout
            .ship
            .engines
            .iter()
            .filter(|it| it.mount.layer == layer)
        {
            let scale = pose.scale * bounded(DVec2::splat(engine.zoom)).x;
            let pose = Pose {
                scale,
                ..pose.of(engine.mount)
            };
            for flare in loadout
                .parts(universe)
                .filter_map(|(outfit, _)| lit_flare(outfit, engine, controls))
            {
                self.sprite(list, flare, pose);
            }
        }
        for hardpoint in loadout
            .ship
            .hardpoints
            .iter()
            .filter(|it| it.mount.layer == layer)
        {
            let outfit = hardpoint.outfit.and_then(|id| universe.get(id));
            if let Some(sprite) =
                outfit.and_then(|outfit| outfit.weapon.as_ref()?.hardpoint_sprite.as_ref())
            {
                self.sprite(list, sprite, pose.of(hardpoint.mount));
            }
        }
    }
}

fn lit_flare<'a>(outfit: &'a Outfit, engine: &Engine, controls: Controls) -> Option<&'a Sprite> {
    let (flare, is_lit) = match engine.kind {
        EngineKind::Forward => (&outfit.flare, controls.thrust > 0.0 || controls.afterburner),
        EngineKind::Reverse => (&outfit.reverse_flare, controls.thrust < 0.0),
        EngineKind::Steering { left, right } => (
            &outfit.steering_flare,
            (left && controls.turn < 0.0) || (right && controls.turn > 0.0),
        ),
    };
    flare.as_ref().filter(|_| is_lit)
}
