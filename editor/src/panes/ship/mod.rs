//! The ship preview.

mod marker;
mod sheet;
mod workbench;

use std::sync::Arc;

use egui::{Align2, ComboBox, Frame, Margin, Panel, Rect, Response, ScrollArea, Ui};
use glam::Vec2;
use skywright_flight::{Angle, Controls};
use skywright_schema::Kind;
use skywright_shaders::{Line, Picture, Texture};
use skywright_universe::{Loadout, Ship, Universe};
use skywright_workspace::Snapshot;

use self::marker::{Fitting, Marker};
use self::workbench::Workbench;
use super::balance::balance_ui;
use super::last_good::LastGood;
use super::{Command, PaneContext, widgets};
use crate::graphics::ship::{Pose, SpritePainter};
use crate::graphics::{Camera, Canvas, Images, Unavailable, Wheel, bounded, ink};
use crate::theme;

pub(crate) struct ShipPane {
    last_good: LastGood,
    camera: Camera,
    /// The ship that the camera is set for. Until the user moves it, it keeps that ship in frame.
    framed: Option<Arc<str>>,
    is_camera_moved: bool,
    shows_markers: bool,
    shows_outline: bool,
    shows_flares: bool,
    workbench: Workbench,
    /// Whether it is in a window that has a plugin to write to.
    is_editable: bool,
}

impl Default for ShipPane {
    fn default() -> Self {
        Self {
            last_good: LastGood::default(),
            camera: Camera::new(0.05..=16.0),
            framed: None,
            is_camera_moved: false,
            shows_markers: true,
            shows_outline: false,
            shows_flares: false,
            workbench: Workbench::default(),
            is_editable: false,
        }
    }
}

impl ShipPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        self.is_editable = context.snapshot.checked_plugins().next().is_some();
        if let Some(name) = &context.selection.ship {
            widgets::toolbar_ui(ui, |ui| {
                variants_ui(ui, name, context);
                ui.checkbox(&mut self.shows_markers, "Markers");
                ui.checkbox(&mut self.shows_outline, "Outline");
                ui.checkbox(&mut self.shows_flares, "Flares");
                ui.checkbox(&mut self.workbench.mirrors, "Mirror").on_hover_text("Drag a marker, or click the hull with the right button. With this, the other side follows.");
                self.is_camera_moved &= !ui.button("Fit").clicked();
                if ui.button("Fly this ship").clicked() {
                    context.commands.push(Command::Fly);
                }
            });
        }
        self.view_ui(ui, context);
    }

    pub(crate) fn view_ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        let name = context.selection.ship.clone().unwrap_or_default();
        let snapshot = self.last_good.snapshot_ui(ui, context.snapshot, |it| {
            it.universe.find::<Ship>(&name).is_some()
        });
        let universe = &snapshot.universe;
        let Some(loadout) = universe
            .find::<Ship>(&name)
            .and_then(|(id, _)| Loadout::of(universe, id))
        else {
            return widgets::placeholder_ui(ui, "Pick a ship in the browser.");
        };
        let sheet = Panel::right("ship sheet")
            .default_size(260.0)
            .size_range(160.0..=(ui.available_width() / 2.0).clamp(160.0, 420.0))
            .frame(Frame::NONE);
        sheet.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let frame = Frame::new().inner_margin(Margin {
                    right: 14,
                    ..Margin::same(10)
                });
                frame.show(ui, |ui| {
                    sheet::sheet_ui(ui, universe, &name, &loadout, self.is_editable, context);
                    balance_ui(ui, &snapshot, Kind::Ship, &name);
                });
            });
        });

        let view = widgets::view_ui(ui, "Ship preview");
        // Images always come from the present, even when the ship is from the past.
        let hull = hull_texture(&loadout, context.snapshot, &mut context.graphics.images);
        let mut markers = marker::all(&loadout, universe);
        if self.framed.replace(Arc::clone(&name)).as_ref() != Some(&name) {
            self.is_camera_moved = false;
        }
        let hull_from_screen = self.camera.screen_from_world(view.rect).inverse();
        if self.is_editable
            && self.shows_markers
            && self
                .workbench
                .ui(&view, hull_from_screen, &name, &mut markers, context)
        {
            self.is_camera_moved = true;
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
        if self.shows_outline
            && let (Ok(texture), Some(sprite)) = (&hull, &loadout.ship.sprite)
        {
            let picture = Picture {
                color: ink(theme::BLUE),
                ..pose.picture(sprite, texture.size())
            };
            canvas.list.outline(texture, picture);
        } else {
            let controls = Controls {
                thrust: f64::from(u8::from(self.shows_flares)),
                ..Controls::default()
            };
            let mut painter = SpritePainter {
                snapshot: context.snapshot,
                images: &mut context.graphics.images,
                seconds: 0.0,
            };
            painter.ship(&mut canvas.list, &loadout, pose, controls);
        }
        if self.shows_markers {
            marker::markers_ui(&mut canvas, &view, &markers, pose);
            legend_ui(ui, view.rect, &markers);
        }
        canvas.finish(&context.graphics.renderer);
        if let Err(Some(reason)) = hull {
            widgets::overlay_ui(ui, view.rect, Align2::LEFT_TOP, |ui| {
                drop(ui.colored_label(theme::YELLOW, reason))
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

/// The hull's image or else, unless it is only loading, why there is none.
fn hull_texture(
    loadout: &Loadout,
    snapshot: &Arc<Snapshot>,
    images: &mut Images,
) -> Result<Texture, Option<String>> {
    let name = &loadout
        .ship
        .sprite
        .as_ref()
        .ok_or_else(|| "This ship has no sprite.".to_owned())?
        .name;
    images
        .get(snapshot, name, 0)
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

/// Picks among a model and its variants.
fn variants_ui(ui: &mut Ui, name: &str, context: &mut PaneContext<'_>) {
    let universe: &Universe = &context.snapshot.universe;
    let model = universe
        .find::<Ship>(name)
        .map(|(id, ship)| ship.base.unwrap_or(id));
    let picker = ComboBox::from_id_salt("variant")
        .selected_text(name)
        .width(190.0)
        .truncate()
        .show_ui(ui, |ui| {
            for (id, ship) in universe.all::<Ship>() {
                let other = universe.name(id);
                if Some(ship.base.unwrap_or(id)) == model
                    && ui.selectable_label(other == name, other).clicked()
                {
                    context.select(Kind::Ship, other);
                }
            }
        });
    widgets::name_input(&picker.response, "Variant");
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

fn legend_ui(ui: &mut Ui, view: Rect, markers: &[Marker]) {
    if markers.is_empty() {
        return;
    }
    widgets::overlay_ui(ui, view, Align2::LEFT_BOTTOM, |ui| {
        for fitting in Fitting::ALL {
            let count = markers
                .iter()
                .filter(|marker| marker.fitting == fitting)
                .count();
            if count > 0 {
                widgets::legend_ui(
                    ui,
                    fitting.color(),
                    &skywright_assist::figures::counted(count, fitting.noun()),
                );
            }
        }
    });
}
