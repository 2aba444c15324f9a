//! Shots and effects.

use skywright_flight::Motion;
use skywright_shaders::Layer;
use skywright_universe::Sprite;

use super::Bodies;
use crate::cockpit::sky::chances;
use crate::graphics::ship::SpritePainter;
use crate::graphics::{Canvas, Look};

impl Bodies<'_> {
    pub(super) fn paint_shots(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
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

    pub(super) fn paint_effects(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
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
}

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
