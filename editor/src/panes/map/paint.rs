//! Drawing the map, from the back to the front.

use egui::emath::TSTransform;
use egui::{Color32, FontId, Rect, Ui};
use glam::Vec2;
use skywright_flight::Angle;
use skywright_shaders::{Fog, Line, Pointer, Ring};

use super::chart::Chart;
use crate::graphics::ship::{Pose, SpritePainter};
use crate::graphics::{Camera, Canvas, LabelPlacer, ink};
use crate::panes::PaneContext;
use crate::theme;

/// The stars that stand out, as indices of [`Chart::stars`].
pub(super) struct Emphasis {
    pub(super) selected: Option<usize>,
    pub(super) hovered: Option<usize>,
    pub(super) matches: Vec<usize>,
    /// All that are selected, in order, and how far a drag has taken them.
    pub(super) chosen: Vec<usize>,
    pub(super) shift: egui::Vec2,
    pub(super) route: Vec<usize>,
    /// Whether the selected one shows how far a jump drive reaches.
    pub(super) shows_range: bool,
}

/// The chart as one frame shows it.
struct Scene<'a> {
    chart: &'a Chart,
    emphasis: &'a Emphasis,
    screen_from_galaxy: TSTransform,
    /// Where each star is on the canvas.
    points: Vec<Vec2>,
    star_radius: f32,
}

pub(super) fn paint(
    ui: &Ui,
    view: Rect,
    camera: &Camera,
    chart: &Chart,
    emphasis: &Emphasis,
    context: &mut PaneContext<'_>,
) {
    let mut canvas = Canvas::new(ui, view, Color32::BLACK);
    let screen_from_galaxy = camera.screen_from_world(view);
    let points = chart
        .stars
        .iter()
        .enumerate()
        .map(|(index, star)| {
            star.position
                + emphasis
                    .chosen
                    .binary_search(&index)
                    .map_or(egui::Vec2::ZERO, |_| emphasis.shift)
        })
        .map(|position| canvas.local(screen_from_galaxy * position))
        .collect();
    let star_radius = (camera.zoom().sqrt() * 4.5).clamp(1.5, 7.0);
    let scene = Scene {
        chart,
        emphasis,
        screen_from_galaxy,
        points,
        star_radius,
    };
    scene.backdrops(&mut canvas, context);
    scene.links(&mut canvas);
    scene.ways(&mut canvas);
    scene.stars(&mut canvas);
    scene.labels(&canvas);
    canvas.finish(&context.graphics.renderer);
}

impl Scene<'_> {
    fn backdrops(&self, canvas: &mut Canvas, context: &mut PaneContext<'_>) {
        // A picture's size is unknown until it is loaded, and far-off galaxies should not be.
        const LARGEST_HALF_SIDE: f32 = skywright_assets::MAX_IMAGE_SIDE as f32 / 2.0;
        let scale = self.screen_from_galaxy.scaling;
        let mut painter = SpritePainter {
            snapshot: context.snapshot,
            images: &mut context.graphics.images,
            seconds: 0.0,
        };
        for (position, sprite) in &self.chart.backdrops {
            let center = canvas.local(self.screen_from_galaxy * *position);
            if canvas.shows(center, LARGEST_HALF_SIDE * scale) {
                painter.sprite(
                    &mut canvas.list,
                    sprite,
                    Pose {
                        center,
                        facing: Angle::default(),
                        scale,
                    },
                );
            }
        }
        if let Some((mask, covered)) = &self.chart.fog_mask {
            let covered = self.screen_from_galaxy * *covered;
            let mask_top_left = canvas.local(covered.min);
            let mask_size = canvas.local(covered.max) - mask_top_left;
            canvas.list.fog(
                mask,
                Fog {
                    mask_top_left,
                    mask_size,
                    color: ink(theme::SPACE).faded(0.5),
                },
            );
        }
    }

    fn links(&self, canvas: &mut Canvas) {
        let mut arrowheads = Vec::new();
        for link in &self.chart.links {
            let (from, to) = (self.points[link.from], self.points[link.to]);
            let gap = self.star_radius + 2.0;
            if from.distance(to) <= gap * 2.0 {
                continue;
            }
            let direction = (to - from).normalize();
            let is_selected = [Some(link.from), Some(link.to)].contains(&self.emphasis.selected);
            let color = |star: usize| match is_selected {
                true => ink(theme::BRIGHT),
                false => ink(self.chart.stars[star]
                    .shade
                    .color
                    .lerp_to_gamma(theme::TEXT, 0.5))
                .faded(0.5),
            };
            let (start, end) = (from + direction * gap, to - direction * gap);
            canvas.list.line(Line {
                start,
                end,
                width: 1.2,
                start_color: color(link.from),
                end_color: color(link.to),
            });
            if link.is_one_way {
                let (length, color) = (self.star_radius * 1.8, ink(theme::ORANGE));
                arrowheads.push(Pointer {
                    tip: end,
                    direction,
                    length,
                    width: length * 0.8,
                    color,
                });
            }
        }
        for arrowhead in arrowheads {
            canvas.list.pointer(arrowhead);
        }
    }

    /// Wormholes, the route, and the reach of a jump drive.
    fn ways(&self, canvas: &mut Canvas) {
        // Drawn whole, the long ones would cross out the map, so each is a stub until it is asked about.
        const STUB: f32 = 46.0;
        for &[from, to] in &self.chart.wormholes {
            let is_whole = [self.emphasis.selected, self.emphasis.hovered]
                .iter()
                .any(|it| [Some(from), Some(to)].contains(it));
            let (start, way) = (self.points[from], self.points[to] - self.points[from]);
            let end = start
                + if is_whole {
                    way
                } else {
                    way.clamp_length_max(STUB)
                };
            let color = ink(theme::VIOLET);
            canvas.list.line(Line {
                start,
                end,
                width: 1.4,
                start_color: color,
                end_color: color.faded(if is_whole { 0.5 } else { 0.0 }),
            });
        }
        for &[from, to] in self.emphasis.route.array_windows() {
            canvas.list.line(Line::solid(
                self.points[from],
                self.points[to],
                3.0,
                ink(theme::GREEN),
            ));
        }
        if let Some(star) = self.emphasis.selected.filter(|_| self.emphasis.shows_range) {
            let radius = self.chart.stars[star].jump_range * self.screen_from_galaxy.scaling;
            canvas.list.ring(Ring::circle(
                self.points[star],
                radius,
                1.0,
                ink(theme::TEXT).faded(0.25),
            ));
        }
        for &star in self.chart.lit.iter().flatten() {
            canvas.list.ring(Ring::disc(
                self.points[star],
                self.star_radius * 2.2,
                ink(theme::GREEN).faded(0.35),
            ));
        }
    }

    fn stars(&self, canvas: &mut Canvas) {
        let radius = self.star_radius;
        for (star, &center) in self.chart.stars.iter().zip(&self.points) {
            if canvas.shows(center, radius * 2.0) {
                let color = ink(star.shade.color).faded(if star.is_hidden { 0.45 } else { 1.0 });
                canvas
                    .list
                    .ring(Ring::circle(center, radius * 0.85, radius * 0.36, color));
                if star.has_planet {
                    canvas.list.ring(Ring::disc(center, radius * 0.38, color));
                }
            }
        }
        let Emphasis {
            selected,
            hovered,
            matches,
            ..
        } = self.emphasis;
        for &star in matches.iter().chain(hovered) {
            canvas.list.ring(Ring::circle(
                self.points[star],
                radius + 4.0,
                1.5,
                ink(theme::BLUE),
            ));
        }
        for &star in self.emphasis.chosen.iter().chain(selected) {
            canvas.list.ring(Ring::circle(
                self.points[star],
                radius + 5.0,
                2.0,
                ink(theme::BRIGHT),
            ));
        }
    }

    fn labels(&self, canvas: &Canvas) {
        /// Farther out, the names of a crowded map would hide it.
        const NAMING_ZOOM: f32 = 0.45;
        const FEW: usize = 40;
        let Emphasis {
            selected,
            hovered,
            matches,
            ..
        } = self.emphasis;
        let stars = &self.chart.stars;
        // Stars just out of view take part, or labels would jump about during a drag.
        let mut visible: Vec<_> = (0..stars.len())
            .filter(|&star| canvas.shows(self.points[star], 150.0))
            .collect();
        let mut placer = LabelPlacer::new(
            visible.iter().map(|&star| canvas.screen(self.points[star])),
            self.star_radius,
        );
        let is_sought = |star: usize| *selected == Some(star) || matches.contains(&star);
        if self.screen_from_galaxy.scaling < NAMING_ZOOM && visible.len() > FEW {
            let is_own = |&star: &usize| stars[star].is_from_plugin;
            let names_own = visible.iter().copied().filter(is_own).count() <= FEW;
            visible
                .retain(|&it| is_sought(it) || *hovered == Some(it) || (names_own && is_own(&it)));
        }
        visible.sort_by_cached_key(|&it| {
            (
                *selected != Some(it),
                !is_sought(it),
                !stars[it].is_from_plugin,
                !stars[it].has_planet,
            )
        });
        for index in visible {
            let star = &stars[index];
            let color = match star {
                _ if star.is_from_plugin => theme::YELLOW,
                _ if is_sought(index) => theme::BRIGHT,
                _ if star.has_planet => theme::TEXT,
                _ => theme::TEXT.lerp_to_gamma(theme::DIM, 0.6),
            };
            let galley = canvas.painter.layout_no_wrap(
                star.name.to_string(),
                FontId::proportional(12.5),
                color,
            );
            let (point, size) = (canvas.screen(self.points[index]), galley.size());
            let placed = placer.place(point, size, *selected == Some(index));
            let forced = || (*hovered == Some(index)).then(|| placer.place(point, size, true))?;
            if let Some(rect) = placed.or_else(forced) {
                // A dark patch keeps the name clear of links and of a bright backdrop.
                canvas.painter.rect_filled(
                    rect.expand2(egui::vec2(2.0, 0.0)),
                    3.0,
                    theme::SPACE.gamma_multiply(0.6),
                );
                canvas.painter.galley(rect.min, galley, color);
            }
        }
    }
}
