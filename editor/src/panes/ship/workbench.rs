//! Moving, aiming, adding and removing the places on a hull.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Key, PointerButton, Pos2, Response, Ui};
use glam::DVec2;
use skywright_flight::Angle;
use skywright_universe::{Hardpoint, Sweep, WeaponKind};

use super::aim;
use super::marker::{Fitting, Marker};
use crate::graphics::bounded;
use crate::panes::PaneContext;

pub(super) struct Workbench {
    /// Whether what is done on one side of the hull is done on the other too.
    pub(super) mirrors: bool,
    /// The marker that is being dragged, and where it has got to. Escape leaves it nowhere.
    drag: Option<(usize, Option<DVec2>)>,
    /// Where the menu was asked for, and the marker there.
    menu: (DVec2, Option<usize>),
    /// The marker that was last clicked or dragged. If it is a hardpoint, it has handles.
    pub(super) selected: Option<usize>,
    is_aim_given_up: bool,
}

impl Default for Workbench {
    fn default() -> Self {
        Self {
            mirrors: true,
            drag: None,
            menu: (DVec2::ZERO, None),
            selected: None,
            is_aim_given_up: false,
        }
    }
}

const MIRROR: DVec2 = DVec2::new(-1.0, 1.0);

impl Workbench {
    /// Moves the markers as far as they are dragged. Says whether the camera must leave the drag alone.
    pub(super) fn ui(
        &mut self,
        view: &Response,
        hull_from_screen: TSTransform,
        ship: &Arc<str>,
        markers: &mut [Marker],
        hardpoints: &[Hardpoint],
        context: &mut PaneContext<'_>,
    ) -> bool {
        const REACH: f64 = 12.0;
        let aim = |pointer: Pos2| {
            let point = hull_from_screen * pointer;
            let point = DVec2::new(point.x.into(), point.y.into());
            let distances = markers
                .iter()
                .map(|it| it.mount.position.distance(point))
                .enumerate();
            let near = distances
                .filter(|it| it.1 <= REACH * f64::from(hull_from_screen.scaling))
                .min_by(|a, b| a.1.total_cmp(&b.1));
            // The middle of an image may lie between two pixels.
            ((point * 2.0).round() / 2.0, near.map(|it| it.0))
        };
        let (origin, escapes) = view
            .ctx
            .input(|it| (it.pointer.press_origin(), it.key_pressed(Key::Escape)));
        let now = view.interact_pointer_pos().map(aim);
        if view.drag_started_by(PointerButton::Primary) {
            self.drag = origin
                .map(aim)
                .and_then(|(point, marker)| Some((marker?, Some(point))));
        }
        if view.clicked() || view.secondary_clicked() {
            self.selected = now.and_then(|it| it.1);
        }
        self.selected = self.drag.map(|it| it.0).or(self.selected);
        self.menu = now
            .filter(|_| view.secondary_clicked())
            .unwrap_or(self.menu);
        view.context_menu(|ui| self.menu_ui(ui, ship, markers, hardpoints, context));

        let Some((marker, to)) = self.drag.as_mut().filter(|it| it.0 < markers.len()) else {
            return false;
        };
        *to = to
            .filter(|_| !escapes)
            .map(|last| now.map_or(last, |it| it.0));
        let (marker, to) = (*marker, *to);
        let moves = to
            .map(|to| self.with_twin(markers, marker, to))
            .unwrap_or_default();
        if self.drag.take_if(|_| !view.dragged()).is_some() {
            move_all(
                ship,
                markers,
                moves.iter().map(|&(marker, to)| (marker, Some(to))),
                context,
            );
        }
        for (marker, to) in moves {
            markers[marker].mount.position = to;
        }
        true
    }

    /// Turns the selected hardpoint, and its twin, as far as its handles are dragged.
    pub(super) fn aim_ui(
        &mut self,
        ui: &Ui,
        view: &Response,
        screen_from_hull: TSTransform,
        ship: &Arc<str>,
        hardpoints: &mut [Hardpoint],
        context: &mut PaneContext<'_>,
    ) {
        let Some(selected) = self
            .selected
            .filter(|&it| it < hardpoints.len() && self.drag.is_none())
        else {
            return;
        };
        let hardpoint = &hardpoints[selected];
        let center = screen_from_hull * Pos2::from(bounded(hardpoint.mount.position).to_array());
        let Some(drag) = aim::handles_ui(
            ui,
            view.rect,
            center,
            hardpoint,
            self.mirrors,
            &mut self.is_aim_given_up,
        ) else {
            return;
        };
        let changes = self.with_aimed_twin(hardpoints, selected, drag.aimed);
        if drag.is_released {
            aim_all(ship, hardpoints, changes.clone(), context);
        }
        for (number, aimed) in changes {
            hardpoints[number] = aimed;
        }
    }

    /// A hardpoint as it is to be, and its mirror image likewise.
    fn with_aimed_twin(
        &self,
        hardpoints: &[Hardpoint],
        number: usize,
        aimed: Hardpoint,
    ) -> Vec<(usize, Hardpoint)> {
        let own = &hardpoints[number];
        let facing = Angle::from_degrees(-own.mount.angle);
        let is_across = |it: &Hardpoint| {
            it.kind == own.kind && it.mount.position == own.mount.position * MIRROR
        };
        let twins = hardpoints.iter().enumerate();
        let twins =
            twins.filter(|it| self.mirrors && own.mount.position.x != 0.0 && is_across(it.1));
        // Several may share a place, and fan out from it.
        let twin = twins.min_by_key(|it| Angle::from_degrees(it.1.mount.angle) != facing);
        let twin = twin.map(|(number, twin)| (number, aim::mirrored(&aimed, twin)));
        [(number, aimed)].into_iter().chain(twin).collect()
    }

    /// A marker and its mirror image, each with its new place. One on the middle line stays on it.
    fn with_twin(&self, markers: &[Marker], marker: usize, to: DVec2) -> Vec<(usize, DVec2)> {
        let (fitting, from) = (markers[marker].fitting, markers[marker].mount.position);
        match markers.iter().position(|it| {
            self.mirrors && it.fitting == fitting && it.mount.position == from * MIRROR
        }) {
            None => vec![(marker, to)],
            Some(_) if from.x == 0.0 => vec![(marker, to.with_x(0.0))],
            Some(twin) => vec![(marker, to), (twin, to * MIRROR)],
        }
    }

    fn menu_ui(
        &self,
        ui: &mut Ui,
        ship: &Arc<str>,
        markers: &[Marker],
        hardpoints: &[Hardpoint],
        context: &mut PaneContext<'_>,
    ) {
        let (point, marker) = self.menu;
        if let Some(marker) = marker.filter(|&it| it < markers.len()) {
            if let Some(aimed) = hardpoints.get(marker).and_then(|it| aim_menu_ui(ui, it)) {
                aim_all(
                    ship,
                    hardpoints,
                    self.with_aimed_twin(hardpoints, marker, aimed),
                    context,
                );
            }
            if ui
                .button(format!("Remove this {}", markers[marker].fitting.noun()))
                .clicked()
            {
                move_all(
                    ship,
                    markers,
                    self.with_twin(markers, marker, point)
                        .into_iter()
                        .map(|it| (it.0, None)),
                    context,
                );
            }
            return;
        }
        for fitting in Fitting::ALL
            .into_iter()
            .filter(|it| ui.button(format!("New {} here", it.noun())).clicked())
        {
            let points = match self.mirrors {
                true if point.x.abs() < 2.0 => vec![point.with_x(0.0)],
                true => vec![point, point * MIRROR],
                false => vec![point],
            };
            let (ship, key) = (Arc::clone(ship), fitting.keys()[0]);
            context.edit(move |desk| {
                points
                    .iter()
                    .try_for_each(|it| desk.add_mount(&ship, key, it.to_array().map(f64::from)))
            });
        }
    }
}

/// What no handle can do. Gives the hardpoint as it is to be.
fn aim_menu_ui(ui: &mut Ui, hardpoint: &Hardpoint) -> Option<Hardpoint> {
    const ASTERN: Sweep = Sweep {
        from: 150.0,
        to: -150.0,
    };
    let mut aimed = hardpoint.clone();
    if aimed.kind == WeaponKind::Turret && ui.button("Add a blind spot").clicked() {
        aimed.blindspots.push(ASTERN);
    } else if !aimed.blindspots.is_empty() && ui.button("Remove its last blind spot").clicked() {
        aimed.blindspots.pop();
    } else if aimed.arc.is_some() && ui.button("Remove its arc").clicked() {
        aimed.arc = None;
    } else {
        return None;
    }
    Some(aimed)
}

fn aim_all(
    ship: &Arc<str>,
    hardpoints: &[Hardpoint],
    mut changes: Vec<(usize, Hardpoint)>,
    context: &mut PaneContext<'_>,
) {
    // The desk counts guns and turrets apart.
    for (number, aimed) in &mut changes {
        *number = hardpoints[..*number]
            .iter()
            .filter(|it| it.kind == aimed.kind)
            .count();
    }
    let ship = Arc::clone(ship);
    context.edit(move |desk| {
        changes
            .iter()
            .try_for_each(|(nth, aimed)| desk.aim_hardpoint(&ship, *nth, aimed))
    });
}

fn move_all(
    ship: &Arc<str>,
    markers: &[Marker],
    moves: impl Iterator<Item = (usize, Option<DVec2>)>,
    context: &mut PaneContext<'_>,
) {
    let moves = Vec::from_iter(moves.map(|(marker, to)| {
        (
            markers[marker].fitting.keys(),
            markers[marker].mount.position,
            to,
        )
    }));
    let ship = Arc::clone(ship);
    context.edit(move |desk| {
        moves.into_iter().try_for_each(|(keys, from, to)| {
            desk.move_mount(&ship, keys, from.into(), to.map(Into::into))
        })
    });
}
