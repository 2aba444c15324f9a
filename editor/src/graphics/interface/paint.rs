//! Drawing an interface as the game does. It knows nothing of where that is shown.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Color32, Pos2, Rect, Shape, Stroke};
use glam::{DVec2, Vec2};
use skywright_shaders::{Color, Fill, Line, Picture, Pointer};
use skywright_universe::{self as universe, Area, Caption, Element, Figure, Gauge, Id};
use skywright_universe::{Interface, Look, State, Universe};
use skywright_workspace::Snapshot;

use super::feed::{Feed, Level};
use super::lettering::Lettering;
use crate::graphics::{Canvas, Images, Unavailable};

/// Text and rings go through egui, and so lie over every picture, whatever their order.
pub(crate) struct Painter<'a> {
    pub(crate) canvas: &'a mut Canvas,
    pub(crate) images: &'a mut Images,
    pub(crate) snapshot: &'a Arc<Snapshot>,
    /// The one that the interface is from, which has its colours.
    pub(crate) universe: &'a Universe,
    pub(crate) feed: &'a Feed,
    /// The size of the game's screen, in its pixels.
    pub(crate) screen: DVec2,
    /// From those pixels, counted from the middle of the screen, to egui's points.
    pub(crate) view_from_game: TSTransform,
    pub(crate) pointer: Option<Pos2>,
}

/// An element that is visible.
pub(crate) struct Painted<'a> {
    pub(crate) element: &'a Element,
    /// What its picture or its text covers, in the game's pixels.
    pub(crate) content: Area,
    /// A sprite that it needs, and that has no file which can be read.
    pub(crate) missing: Option<Arc<str>>,
}

impl Painter<'_> {
    pub(crate) fn paint<'a>(&mut self, interface: &'a Interface) -> Vec<Painted<'a>> {
        let flags = &self.feed.flags;
        let elements = interface.elements.iter();
        elements
            .filter(|it| it.is_visible(|flag| flags.contains(flag)))
            .map(|it| self.paint_element(it))
            .collect()
    }

    /// Where an area of the game's screen is shown.
    pub(crate) fn rect(&self, area: Area) -> Rect {
        let (corner, size) = (area.corner.as_vec2(), area.size.as_vec2());
        self.view_from_game
            * Rect::from_min_size(egui::pos2(corner.x, corner.y), egui::vec2(size.x, size.y))
    }

    fn paint_element<'a>(&mut self, element: &'a Element) -> Painted<'a> {
        let bounds = self.rect(element.bounds(self.screen));
        let state = match element.is_active(|flag| self.feed.flags.contains(flag)) {
            false => State::Inactive,
            true if self.pointer.is_some_and(|it| bounds.contains(it)) => State::Hovered,
            true => State::Active,
        };
        let mut content = element.content(self.screen, DVec2::ZERO);
        let (rect, mut missing) = (self.rect(content), None);
        let size = Vec2::new(rect.width(), rect.height());
        match &element.look {
            Look::Mark => {}
            Look::Figure(figure) => match self.paint_figure(element, figure, state) {
                Ok(area) => content = area.unwrap_or(content),
                Err(sprite) => missing = Some(sprite),
            },
            Look::Caption(caption) => content = self.paint_caption(element, caption, state),
            Look::Gauge(gauge) => match self.feed.levels.get(&element.name) {
                Some(&level) if gauge.is_ring => self.paint_ring(gauge, level, rect),
                Some(&level) => self.paint_bar(gauge, level, rect),
                None => {}
            },
            Look::Pointer { color, direction } if size.min_element() > 0.0 => {
                self.canvas.list.pointer(Pointer {
                    tip: self.canvas.local(rect.center()),
                    direction: direction.as_vec2(),
                    length: size.y,
                    width: size.x,
                    color: self.color(*color),
                });
            }
            Look::Pointer { .. } => {}
            Look::Fill(color) => self.canvas.list.fill(Fill {
                top_left: self.canvas.local(rect.min),
                size,
                color: self.color(*color),
            }),
        }
        Painted {
            element,
            content,
            missing,
        }
    }

    /// Gives what it covers, or else the sprite that it lacks.
    fn paint_figure(
        &mut self,
        element: &Element,
        figure: &Figure,
        state: State,
    ) -> Result<Option<Area>, Arc<str>> {
        let (sprite, up, color) = match (&figure.sprites, self.feed.portraits.get(&element.name)) {
            (Some(sprites), _) => (&sprites[state as usize], Vec2::NEG_Y, Color::WHITE),
            (None, Some(it)) if figure.is_outline && figure.is_colored => {
                (&it.sprite, it.up, it.color)
            }
            (None, Some(it)) => (&it.sprite, it.up, Color::WHITE),
            (None, None) => return Ok(None),
        };
        let texture = match self.images.get(self.snapshot, sprite, 0) {
            Ok(texture) => texture,
            Err(Unavailable::Loading) => return Ok(None),
            Err(_) => return Err(Arc::clone(sprite)),
        };
        let area = element.content(self.screen, texture.size().as_dvec2());
        let rect = self.rect(area);
        let center = self.canvas.local(rect.center());
        let mut picture = Picture::upright(center, Vec2::new(rect.width(), rect.height()));
        (picture.up, picture.color) = (up, color);
        match figure.is_outline {
            true => self.canvas.list.outline(&texture, picture),
            false => self.canvas.list.sprite(&texture, picture),
        }
        Ok(Some(area))
    }

    fn paint_caption(&mut self, element: &Element, caption: &Caption, state: State) -> Area {
        let text = match caption.is_supplied {
            true => self.feed.strings.get(&element.name).map_or("", |it| it),
            false => &element.name,
        };
        let zoom = self.view_from_game.scaling;
        let lettering = Lettering {
            painter: &self.canvas.painter,
            caption,
            width: element.text_width(self.screen).map(|it| it as f32 * zoom),
            zoom,
        };
        let galley = lettering.lay_out(text);
        let natural = Vec2::new(galley.size().x, galley.size().y) / zoom;
        let area = element.content(self.screen, natural.as_dvec2());
        // Lines are set about the point that they are aligned to.
        let rect = self.rect(area);
        let origin = rect.min + egui::vec2(rect.width() * galley.job.halign.to_factor(), 0.0);
        let color = egui_color(self.color(caption.colors[state as usize]));
        self.canvas.painter.galley(origin, galley, color);
        area
    }

    fn paint_bar(&mut self, gauge: &Gauge, level: Level, rect: Rect) {
        let mut ends = [rect.max, rect.min].map(|it| self.canvas.local(it));
        if gauge.is_reversed {
            ends.reverse();
        }
        let (length, width) = (ends[0].distance(ends[1]), self.thickness(gauge));
        if length <= 0.0 || width <= 0.0 {
            return;
        }
        let [empty, full] = gauge.colors.map(|it| self.color(it).0);
        let color =
            |along: f32| Color([0, 1, 2, 3].map(|it| egui::lerp(empty[it]..=full[it], along)));
        for [from, to] in pieces(level, width / 2.0 / length) {
            // Its round ends stay within the piece.
            let inset = (width / 2.0 / length).min((to - from) / 2.0);
            self.canvas.list.line(Line {
                start_color: color(from),
                ..Line::solid(
                    ends[0].lerp(ends[1], from + inset),
                    ends[0].lerp(ends[1], to - inset),
                    width,
                    color(to),
                )
            });
        }
    }

    fn paint_ring(&mut self, gauge: &Gauge, level: Level, rect: Rect) {
        const DEGREES_A_STEP: f32 = 3.0;
        let (radius, width) = (rect.width() / 2.0, self.thickness(gauge));
        if radius <= 0.0 || width <= 0.0 {
            return;
        }
        let stroke = Stroke::new(width, egui_color(self.color(gauge.colors[0])));
        let (start, span) = (gauge.start_angle as f32, gauge.span_angle as f32);
        for [from, to] in pieces(level, width / (radius * span.max(1.0).to_radians())) {
            let steps = ((to - from) * span / DEGREES_A_STEP).ceil().max(1.0);
            let points = (0..=steps as usize).map(|step| {
                let angle = start - span * egui::lerp(from..=to, step as f32 / steps);
                rect.center() + egui::Vec2::angled((angle - 90.0).to_radians()) * radius
            });
            self.canvas
                .painter
                .add(Shape::line(points.collect(), stroke));
        }
    }

    /// The game's strokes reach `size` to each side, and fade out over their last pixel.
    fn thickness(&self, gauge: &Gauge) -> f32 {
        let size = gauge.size as f32;
        (size * 2.0 - 1.0).max(size * size.min(1.0).abs()) * self.view_from_game.scaling
    }

    /// One that is not defined is white, so that what has it can be seen.
    fn color(&self, id: Id<universe::Color>) -> Color {
        self.universe.get(id).map_or(Color::WHITE, shader_color)
    }
}

/// A colour from a data file, whose channels may be any numbers at all.
pub(crate) fn shader_color(color: &universe::Color) -> Color {
    let bounded = |it: f32| if it > 0.0 { it.min(1.0) } else { 0.0 };
    let [red, green, blue] = color.rgb;
    Color([red, green, blue, color.alpha].map(bounded))
}

pub(crate) fn egui_color(color: Color) -> Color32 {
    let [red, green, blue, alpha] = color.0.map(|it| (it * 255.0).round() as u8);
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

/// The stretches of a gauge that are lit. They and `gap` are fractions of its whole length.
fn pieces(level: Level, gap: f32) -> impl Iterator<Item = [f32; 2]> {
    /// More would run together at any size.
    const MOST: f32 = 200.0;
    let is_divided = (1.0..=MOST).contains(&level.segments) && gap * level.segments < 1.0;
    let (count, gap) = match is_divided {
        true => (level.segments, gap),
        false => (1.0, 0.0),
    };
    let (pitch, end) = ((1.0 + gap) / count, level.fraction.clamp(0.0, 1.0));
    (0..count.ceil() as usize)
        .map(move |it| it as f32 * pitch)
        .take_while(move |&from| from < end)
        .map(move |from| [from, (from + pitch - gap).min(end)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lit(fraction: f32, segments: f32) -> Vec<[f32; 2]> {
        pieces(Level { fraction, segments }, 0.25).collect()
    }

    #[test]
    fn a_gauge_is_lit_piece_by_piece_up_to_its_level() {
        assert_eq!(lit(0.75, 2.0), [[0.0, 0.375], [0.625, 0.75]]);
        assert_eq!(lit(0.5, 2.0), [[0.0, 0.375]]);
        assert_eq!(lit(9.0, 0.0), [[0.0, 1.0]]);
        assert_eq!(lit(0.5, f32::INFINITY), [[0.0, 0.5]]);
        assert!(lit(f32::NAN, 2.0).is_empty());
    }
}
