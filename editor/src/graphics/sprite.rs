//! One sprite, as it is at one moment of its animation.

use std::sync::Arc;

use glam::Vec2;
use skywright_flight::Angle;
use skywright_shaders::{Color, DrawList, Finish, Layer, Picture, Texture};
use skywright_universe::{Mount, Sprite, Swizzle};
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

/// How one body shows its sprite.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub(crate) pose: Pose,
    /// Multiplies its width and height.
    pub(crate) stretch: Vec2,
    pub(crate) opacity: f32,
    /// From one end of its motion blur to the other.
    pub(crate) smear: Vec2,
    pub(crate) swizzle: Option<&'a Swizzle>,
    /// How long its animation has played, unless that is as long as the painter's.
    pub(crate) seconds: Option<f64>,
    /// From 0 to 1, and the same for as long as the body lasts. It picks a random start frame.
    pub(crate) luck: f64,
}

impl Look<'_> {
    pub(crate) fn at(pose: Pose) -> Self {
        Self {
            pose,
            stretch: Vec2::ONE,
            opacity: 1.0,
            smear: Vec2::ZERO,
            swizzle: None,
            seconds: None,
            luck: 0.0,
        }
    }
}

/// Draws sprites. One that has no image yet is left out.
pub(crate) struct SpritePainter<'a> {
    pub(crate) snapshot: &'a Arc<Snapshot>,
    pub(crate) images: &'a mut Images,
    pub(crate) seconds: f64,
}

/// A sprite that is ready to be drawn.
pub(crate) struct Placed {
    pub(crate) texture: Texture,
    pub(crate) picture: Picture,
    frame: f32,
    scale: f32,
}

impl SpritePainter<'_> {
    /// Draws one as it is, and gives the size that it is drawn at.
    pub(crate) fn sprite(
        &mut self,
        list: &mut DrawList,
        sprite: &Sprite,
        pose: Pose,
    ) -> Option<Vec2> {
        let placed = self.place(sprite, Look::at(pose))?;
        list.sprite(&placed.texture, placed.picture);
        Some(placed.picture.size)
    }

    /// Draws one with its blur and its colours.
    pub(crate) fn body(&mut self, layer: &mut Layer, sprite: &Sprite, look: Look<'_>) {
        let Some(placed) = self.place(sprite, look) else {
            return;
        };
        let mask = look
            .swizzle
            .filter(|it| !it.overrides_mask)
            .and_then(|_| {
                self.images
                    .swizzle_mask(self.snapshot, &sprite.name, placed.scale)
            })
            .map(|it| it.at_frame(placed.frame));
        let finish = Finish {
            smear: look.smear,
            swizzle: look.swizzle.copied().unwrap_or_default().mix,
            mask: mask.as_ref(),
        };
        layer.sprite(&placed.texture, placed.picture, finish);
    }

    pub(crate) fn place(&mut self, sprite: &Sprite, look: Look<'_>) -> Option<Placed> {
        let scale = look.pose.scale * bounded(sprite.scale).max_element();
        let texture = self
            .images
            .scaled(self.snapshot, &sprite.name, scale)
            .ok()?;
        let seconds = look.seconds.unwrap_or(self.seconds);
        let frame = sprite.blended_frame_at(seconds, texture.frames(), look.luck) as f32;
        Some(Placed {
            picture: Picture {
                color: Color::WHITE.faded(look.opacity),
                ..look.pose.picture(sprite, texture.size() * look.stretch)
            },
            texture: texture.at_frame(frame),
            frame,
            scale,
        })
    }
}
