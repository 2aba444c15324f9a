//! The ship workshop.

mod aim;
mod hull;
mod livery;
mod marker;
mod playback;
mod sheet;
mod slipway;
mod variants;
mod workbench;

use std::path::Path;
use std::sync::Arc;

use egui::{Frame, Panel, ScrollArea, Ui};
use skywright_schema::Kind;
use skywright_universe::{Loadout, Ship};

use self::livery::Livery;
use self::playback::Playback;
use self::slipway::Slipway;
use self::variants::Variants;
use self::workbench::Workbench;
use super::balance::balance_ui;
use super::last_good::LastGood;
use super::{Command, PaneContext, widgets};
use crate::graphics::Camera;
use crate::selection::Subject;

pub(crate) struct ShipPane {
    last_good: LastGood,
    camera: Camera,
    /// The ship that the camera is set for. Until the user moves it, it keeps that ship in frame.
    framed: Option<Arc<str>>,
    is_camera_moved: bool,
    shows_markers: bool,
    shows_outline: bool,
    shows_collision: bool,
    shows_flares: bool,
    workbench: Workbench,
    variants: Variants,
    livery: Livery,
    playback: Playback,
    slipway: Option<Slipway>,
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
            shows_collision: false,
            shows_flares: false,
            workbench: Workbench::default(),
            variants: Variants::default(),
            livery: Livery::default(),
            playback: Playback::default(),
            slipway: None,
            is_editable: false,
        }
    }
}

impl ShipPane {
    /// Offers to start a ship from a picture, when the pane is next shown. An empty path asks for one.
    pub(crate) fn start_from(&mut self, picture: &Path) {
        self.slipway = Some(Slipway::with(picture));
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        self.is_editable = context.has_plugin();
        let ship = context.selection.ship.as_ref();
        widgets::toolbar_ui(ui, |ui| {
            if let Some(name) = ship {
                self.variants.ui(ui, name, self.is_editable, context);
            }
            let start = ui.button("New ship from a picture…");
            if start
                .on_hover_text("Or drop a PNG on the window.")
                .clicked()
            {
                self.start_from(Path::new(""));
            }
            if ship.is_some() && ui.button("Fly this ship").clicked() {
                context.commands.push(Command::Fly);
            }
            if let Some(name) = ship {
                context.play_from_ui(ui, Subject::Object(Kind::Ship, name.clone()));
            }
        });
        self.slipway.take_if(|it| it.ui(ui, context));
        self.workshop_ui(ui, true, context);
    }

    /// The ship and its figures, with no controls.
    pub(crate) fn view_ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        self.workshop_ui(ui, false, context);
    }

    fn workshop_ui(&mut self, ui: &mut Ui, has_controls: bool, context: &mut PaneContext<'_>) {
        let name = context.selection.ship.clone().unwrap_or_default();
        let snapshot = self.last_good.snapshot_ui(ui, context.snapshot, |it| {
            it.universe.find::<Ship>(&name).is_some()
        });
        let universe = &snapshot.universe;
        let Some(loadout) = universe
            .find::<Ship>(&name)
            .and_then(|(id, _)| Loadout::of(universe, id))
        else {
            return widgets::placeholder_ui(ui, "Pick a ship in the browser, or drop a PNG here.");
        };
        if self.framed.replace(Arc::clone(&name)).as_ref() != Some(&name) {
            self.is_camera_moved = false;
            self.workbench.selected = None;
        }
        let sheet = Panel::right("ship sheet")
            .default_size(260.0)
            .size_range(160.0..=(ui.available_width() / 2.0).clamp(160.0, 420.0))
            .frame(Frame::NONE);
        sheet.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let frame = Frame::new().inner_margin(widgets::SCROLLED_MARGIN);
                frame.show(ui, |ui| {
                    sheet::sheet_ui(ui, universe, &name, &loadout, self.is_editable, context);
                    balance_ui(ui, &snapshot, Kind::Ship, &name);
                });
            });
        });
        if has_controls {
            let controls = Panel::bottom("ship controls")
                .resizable(false)
                .frame(Frame::NONE);
            controls.show(ui, |ui| {
                widgets::toolbar_ui(ui, |ui| self.controls_ui(ui, &name, &loadout, context))
            });
        }
        self.hull_ui(ui, &name, loadout, universe, context);
    }

    fn controls_ui(
        &mut self,
        ui: &mut Ui,
        name: &Arc<str>,
        loadout: &Loadout,
        context: &mut PaneContext<'_>,
    ) {
        ui.checkbox(&mut self.shows_markers, "Markers");
        ui.checkbox(&mut self.shows_collision, "Collision")
            .on_hover_text("The outline that shots hit");
        ui.checkbox(&mut self.shows_outline, "Outline")
            .on_hover_text("The line drawing that shows it as a target");
        ui.checkbox(&mut self.shows_flares, "Flares");
        let help = "Drag a marker or a handle, or click the hull with the right button. \
                    With this, the other side follows.";
        ui.checkbox(&mut self.workbench.mirrors, "Mirror")
            .on_hover_text(help);
        self.is_camera_moved &= !ui.button("Fit").clicked();
        ui.end_row();
        self.livery.ui(ui, name, loadout, self.is_editable, context);
        if let Some(sprite) = &loadout.ship.sprite {
            self.playback.ui(
                ui,
                name,
                sprite,
                self.shows_flares,
                self.is_editable,
                context,
            );
        }
    }
}
