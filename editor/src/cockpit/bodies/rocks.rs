//! What drifts: asteroids, minables and flotsam.

use glam::DVec2;
use skywright_flight::{Asteroid, Motion};
use skywright_shaders::Layer;

use super::Bodies;
use crate::graphics::Canvas;
use crate::graphics::ship::SpritePainter;

impl Bodies<'_> {
    pub(super) fn paint_rocks(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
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

    pub(super) fn paint_flotsam(&self, canvas: &mut Canvas, painter: &mut SpritePainter<'_>) {
        let mut layer = Layer::default();
        for flotsam in self.sky.flotsam() {
            let look = self.aged_look(canvas, flotsam.motion, flotsam.age);
            painter.body(&mut layer, &flotsam.sprite, look);
        }
        canvas.list.layer(layer);
    }

    fn shows(&self, canvas: &Canvas, position: DVec2, reach: f64) -> bool {
        /// For its blur.
        const MARGIN: f32 = 100.0;
        canvas.shows(
            self.scene.point(canvas, position),
            reach as f32 * self.scene.zoom + MARGIN,
        )
    }
}
