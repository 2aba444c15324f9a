//! The view of the hull, with all that is marked on it.

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Response, Ui};
use glam::Vec2;
use skywright_assets::Mask;
use skywright_assist::figures::counted;
use skywright_flight::{Angle, Controls};
use skywright_shaders::{Line, Picture, Ring, Texture};
use skywright_universe::{Loadout, Sprite, Universe};
use skywright_workspace::Snapshot;

use super::marker::{self, Fitting, Marker};
use super::{ShipPane, aim};
use crate::graphics::ship::{Deck, Figure, Pose, SpritePainter};
use crate::graphics::{Canvas, Images, Look, Unavailable, Wheel, bounded, ink};
use crate::panes::{PaneContext, widgets};
use crate::theme;

impl ShipPane {
    pub(super) fn hull_ui(
        &mut self,
        ui: &mut Ui,
        name: &Arc<str>,
        mut loadout: Loadout,
        universe: &Universe,
        context: &mut PaneContext<'_>,
    ) {
        let view = widgets::view_ui(ui, "Ship preview");
        // Images always come from the present, even when the ship is from the past.
        let hull = hull_texture(
            &loadout,
            self.playback.seconds,
            context.snapshot,
            &mut context.graphics.images,
        );
        let screen_from_hull = self.camera.screen_from_world(view.rect);
        let is_working = self.is_editable && self.shows_markers;
        if is_working {
            self.workbench.aim_ui(
                ui,
                &view,
                screen_from_hull,
                name,
                &mut loadout.ship.hardpoints,
                context,
            );
        }
        let mut markers = marker::all(&loadout, universe);
        let hardpoints = &mut loadout.ship.hardpoints;
        if is_working
            && self.workbench.ui(
                &view,
                screen_from_hull.inverse(),
                name,
                &mut markers,
                hardpoints,
                context,
            )
        {
            self.is_camera_moved = true;
            for (hardpoint, marker) in hardpoints.iter_mut().zip(&markers) {
                hardpoint.mount = marker.mount;
            }
        } else {
            self.move_camera(&view, &loadout, hull.as_ref().ok(), &markers);
        }

        let mut canvas = Canvas::new(ui, view.rect, theme::WELL);
        let center = canvas.local(self.camera.screen_from_world(view.rect) * egui::Pos2::ZERO);
        let pose = Pose {
            center,
            facing: Angle::default(),
            scale: self.camera.zoom(),
        };
        paint_grid(&mut canvas, pose);
        self.paint_ship(&mut canvas, &loadout, pose, hull.as_ref().ok(), context);
        let frames = hull.as_ref().map_or(0, Texture::frames);
        let mut warning = hull.err().flatten();
        let mut legend = Vec::new();
        if self.shows_markers {
            legend.extend(Fitting::ALL.into_iter().filter_map(|fitting| {
                let count = markers.iter().filter(|it| it.fitting == fitting).count();
                (count > 0).then(|| (fitting.color(), counted(count, fitting.noun())))
            }));
        }
        if let Some(sprite) = loadout
            .ship
            .sprite
            .as_ref()
            .filter(|_| self.shows_collision)
        {
            let frame = sprite.frame_at(self.playback.seconds, frames);
            if let Some(mask) = context.graphics.images.mask(&sprite.name, frame) {
                paint_mask(&mut canvas, &mask, sprite, pose);
                legend.push((theme::VIOLET, counted(mask.segments().count(), "corner")));
            } else if !Mask::is_made_for(&sprite.name) {
                warning.get_or_insert_with(|| {
                    "Shots pass through it, since its sprite is not under images/ship/.".to_owned()
                });
            }
        }
        if self.shows_markers {
            self.markers_ui(ui, &mut canvas, &view, &loadout, &markers, pose);
        }
        canvas.finish(&context.graphics.renderer);
        notes_ui(ui, view.rect, &legend, warning);
    }

    fn paint_ship(
        &self,
        canvas: &mut Canvas,
        loadout: &Loadout,
        pose: Pose,
        hull: Option<&Texture>,
        context: &mut PaneContext<'_>,
    ) {
        if self.shows_outline
            && let (Some(texture), Some(sprite)) = (hull, &loadout.ship.sprite)
        {
            let picture = Picture {
                color: ink(theme::BLUE),
                ..pose.picture(sprite, texture.size())
            };
            return canvas.list.outline(texture, picture);
        }
        let controls = Controls {
            thrust: f64::from(u8::from(self.shows_flares)),
            ..Controls::default()
        };
        let universe = &context.snapshot.universe;
        let swizzle = self
            .livery
            .swizzle(loadout, universe)
            .and_then(|id| universe.get(id));
        let mut painter = SpritePainter {
            snapshot: context.snapshot,
            images: &mut context.graphics.images,
            seconds: self.playback.seconds,
        };
        let look = Look {
            swizzle,
            ..Look::at(pose)
        };
        let mut deck = Deck::default();
        deck.add(
            &Figure::at_rest(loadout, look, controls.into(), universe),
            &mut painter,
        );
        deck.paint(&mut canvas.list);
    }

    fn markers_ui(
        &self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        view: &Response,
        loadout: &Loadout,
        markers: &[Marker],
        pose: Pose,
    ) {
        marker::markers_ui(canvas, view, markers, pose);
        let (hardpoints, selected) = (&loadout.ship.hardpoints, self.workbench.selected);
        for (number, hardpoint) in hardpoints.iter().enumerate() {
            let center = canvas.screen(pose.of(hardpoint.mount).center);
            aim::paint(&canvas.painter, center, hardpoint, selected == Some(number));
        }
        if let Some(hardpoint) = selected.and_then(|it| hardpoints.get(it)) {
            widgets::overlay_ui(ui, view.rect, Align2::RIGHT_TOP, |ui| {
                drop(ui.small(aim::caption(hardpoint)))
            });
        }
    }

    fn move_camera(
        &mut self,
        view: &Response,
        loadout: &Loadout,
        hull: Option<&Texture>,
        markers: &[Marker],
    ) {
        const CLOSEST_FIT: f32 = 3.0;
        let before = self.camera.screen_from_world(view.rect);
        self.camera.follow_pointer(view, Wheel::Zooms);
        self.is_camera_moved |= before != self.camera.screen_from_world(view.rect);
        if !self.is_camera_moved {
            let sprite = hull
                .zip(loadout.ship.sprite.as_ref())
                .map(|(texture, sprite)| texture.size() * bounded(sprite.scale));
            let places = markers
                .iter()
                .map(|marker| bounded(marker.mount.position).abs() * 2.0);
            let size = places.chain(sprite).fold(Vec2::ONE, Vec2::max);
            self.camera.fit(
                Rect::from_center_size(egui::Pos2::ZERO, size.to_array().into()),
                view.rect,
                CLOSEST_FIT,
            );
        }
    }
}

fn notes_ui(ui: &mut Ui, view: Rect, legend: &[(Color32, String)], warning: Option<String>) {
    if !legend.is_empty() {
        widgets::overlay_ui(ui, view, Align2::LEFT_BOTTOM, |ui| {
            for (color, text) in legend {
                widgets::legend_ui(ui, *color, text);
            }
        });
    }
    if let Some(warning) = warning {
        widgets::overlay_ui(ui, view, Align2::LEFT_TOP, |ui| {
            ui.colored_label(theme::YELLOW, warning);
        });
    }
}

/// The hull's image or else, unless it is only loading, why there is none.
fn hull_texture(
    loadout: &Loadout,
    seconds: f64,
    snapshot: &Arc<Snapshot>,
    images: &mut Images,
) -> Result<Texture, Option<String>> {
    let sprite = loadout.ship.sprite.as_ref();
    let sprite = sprite.ok_or_else(|| "This ship has no sprite.".to_owned())?;
    let name = &sprite.name;
    images
        .get(snapshot, name, 0)
        .map(|it| {
            let frame = sprite.blended_frame_at(seconds, it.frames(), 0.0);
            it.at_frame(frame as f32)
        })
        .map_err(|reason| match reason {
            Unavailable::Loading => None,
            Unavailable::Missing => Some(format!("There is no file for the sprite images/{name}.")),
            Unavailable::OnlyListed => Some(format!(
                "The sprite {name} is in assets.list, but its file is not here."
            )),
            Unavailable::Corrupt(fault) => {
                Some(format!("{}: {}", fault.path.display(), fault.message))
            }
        })
}

fn paint_mask(canvas: &mut Canvas, mask: &Mask, sprite: &Sprite, pose: Pose) {
    let place = |corner| pose.center + bounded(corner * sprite.scale) * pose.scale;
    let (color, shadow) = (ink(theme::VIOLET), ink(theme::SPACE).faded(0.7));
    for (width, color) in [(3.5, shadow), (1.5, color)] {
        for [start, end] in mask.segments().map(|it| it.map(place)) {
            canvas.list.line(Line::solid(start, end, width, color));
        }
    }
    for [corner, _] in mask.segments() {
        canvas.list.ring(Ring::disc(place(corner), 2.2, color));
    }
}

/// Lines at round numbers of the sprite's pixels, in which the data gives places.
fn paint_grid(canvas: &mut Canvas, pose: Pose) {
    let spacing = [10.0, 50.0, 100.0, 1000.0]
        .map(|pixels| pixels * pose.scale)
        .into_iter()
        .find(|&it| it >= 24.0);
    let Some(spacing) = spacing else { return };
    let size = canvas.size();
    for (axis, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        let origin = pose.center.dot(axis);
        for step in (-origin / spacing).ceil() as i32..=((size.dot(axis) - origin) / spacing) as i32
        {
            let start = axis * ((origin + step as f32 * spacing).floor() + 0.5);
            let color = ink(theme::BORDER).faded(if step == 0 { 1.0 } else { 0.3 });
            canvas
                .list
                .line(Line::solid(start, start + across * size, 1.0, color));
        }
    }
}
