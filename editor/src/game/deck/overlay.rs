//! What is drawn over the view of space: outlines, ranges and arcs.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Ui};
use glam::DVec2;
use skywright_flight::{Battery, Motion};
use skywright_playtest::{Contact, Space};

use super::{Deck, ship};
use crate::theme;

#[derive(Default)]
pub(in crate::game) struct Overlays {
    outlines: bool,
    ranges: bool,
    arcs: bool,
}

impl Overlays {
    pub(super) fn menu_ui(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.outlines, "Outlines")
            .on_hover_text("What shots hit");
        ui.checkbox(&mut self.ranges, "Ranges")
            .on_hover_text("Of the flagship, and of the ship that was clicked");
        ui.checkbox(&mut self.arcs, "Arcs")
            .on_hover_text("Where their weapons point and can turn");
    }
}

/// Draws in the coordinates of space.
struct Pen<'a> {
    painter: &'a Painter,
    center: DVec2,
    zoom: f32,
}

impl Deck {
    pub(in crate::game) fn paint_overlays(&self, painter: &Painter, space: &Space, zoom: f32) {
        let (flagship, other) = (space.flagship(), ship::inspected(space, self.inspected));
        let pen = Pen {
            painter,
            center: flagship.position(),
            zoom,
        };
        if self.overlays.outlines {
            for ship in space.others().chain([flagship]) {
                pen.outline(&ship.model.shape, ship.craft.motion, ship.age, theme::GREEN);
            }
            for rock in space.sky().asteroids() {
                let motion = Motion {
                    position: rock.position_near(pen.center),
                    ..rock.motion
                };
                pen.outline(&rock.shape, motion, rock.age, theme::DIM);
            }
            space
                .sky()
                .lodes()
                .for_each(|(_, it)| pen.outline(&it.shape, it.motion, it.age, theme::YELLOW));
        }
        let armed = [(flagship, theme::BLUE), (other, theme::ORANGE)];
        for &(ship, color) in &armed[..1 + usize::from(other.key != flagship.key)] {
            if self.overlays.ranges {
                pen.ranges(ship, color);
            }
            ship.batteries()
                .filter(|_| self.overlays.arcs)
                .for_each(|it| pen.arc(ship.craft.motion, it, color));
        }
        if self.is_inspecting() {
            pen.circle(
                other.position(),
                other.model.shape.reach + 6.0,
                Stroke::new(1.0, theme::BRIGHT.gamma_multiply(0.5)),
            );
        }
    }
}

impl Pen<'_> {
    /// Nothing is drawn farther than this many points away, whatever the data says.
    const FARTHEST: f64 = 100_000.0;

    fn point(&self, position: DVec2) -> Pos2 {
        let offset = ((position - self.center) * f64::from(self.zoom))
            .clamp_length_max(Self::FARTHEST)
            .as_vec2();
        self.painter.clip_rect().center() + egui::vec2(offset.x, offset.y)
    }

    fn circle(&self, center: DVec2, radius: f64, stroke: Stroke) {
        let radius =
            Some(radius * f64::from(self.zoom)).filter(|it| (1.0..Self::FARTHEST).contains(it));
        radius.inspect(|&it| {
            _ = self
                .painter
                .circle_stroke(self.point(center), it as f32, stroke)
        });
    }

    fn outline(&self, shape: &skywright_flight::Shape, motion: Motion, age: f64, color: Color32) {
        // An outline is traced when it is first asked for, so those out of sight are not.
        if self
            .painter
            .clip_rect()
            .expand(shape.reach as f32 * self.zoom)
            .contains(self.point(motion.position))
        {
            let place = |it| self.point(motion.position + motion.facing.rotate(it));
            self.painter.extend(
                shape
                    .outline(age)
                    .map(|it| Shape::line_segment(it.map(place), (1.5, color))),
            );
        }
    }

    fn ranges(&self, ship: Contact<'_>, color: Color32) {
        let mut ranges = Vec::from_iter(ship.batteries().map(|it| it.munition.range));
        ranges.sort_by(f64::total_cmp);
        ranges.dedup();
        ranges.into_iter().for_each(|it| {
            self.circle(
                ship.position(),
                it,
                Stroke::new(1.0, color.gamma_multiply(0.6)),
            )
        });
    }

    /// A line along its aim, the directions to which it turns, and in red those in which it holds its fire.
    fn arc(&self, ship: Motion, battery: Battery<'_>, color: Color32) {
        /// Arcs show directions, and would leave the view if they were as long as the range.
        const RADIUS: f64 = 140.0;
        let origin = ship.position + ship.facing.rotate(battery.place);
        let toward =
            |degrees: f64, length| self.point(origin + ship.facing.turned(degrees).unit() * length);
        let aim = [
            self.point(origin),
            toward(
                battery.aim.degrees(),
                battery.munition.range.min(Self::FARTHEST),
            ),
        ];
        self.painter
            .line_segment(aim, (1.0, color.gamma_multiply(0.5)));
        let blind = battery
            .blindspots
            .iter()
            .map(|it| (it.from, it.width(), theme::RED));
        for (from, width, color) in battery
            .sweep
            .map(|[from, to]| (from, to - from, color))
            .into_iter()
            .chain(blind)
        {
            let rim = (0..=36).map(|it| {
                toward(
                    battery.heading + from + width * f64::from(it) / 36.0,
                    RADIUS,
                )
            });
            let hub = (width < 360.0).then(|| self.point(origin));
            let points = Vec::from_iter(rim.chain(hub));
            if points.iter().all(|it| it.is_finite()) {
                self.painter
                    .add(Shape::closed_line(points, (1.0, color.gamma_multiply(0.8))));
            }
        }
    }
}
