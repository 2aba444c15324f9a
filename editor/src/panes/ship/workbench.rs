//! Moving, adding and removing the places on a hull.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Key, PointerButton, Pos2, Response};
use glam::DVec2;

use super::marker::{Fitting, Marker};
use crate::panes::PaneContext;

pub(super) struct Workbench {
    /// Whether what is done on one side of the hull is done on the other too.
    pub(super) mirrors: bool,
    /// The marker that is being dragged, and where it has got to. Escape leaves it nowhere.
    drag: Option<(usize, Option<DVec2>)>,
    /// Where the menu was asked for, and the marker there.
    menu: (DVec2, Option<usize>),
}

impl Default for Workbench {
    fn default() -> Self {
        Self {
            mirrors: true,
            drag: None,
            menu: (DVec2::ZERO, None),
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
        self.menu = now
            .filter(|_| view.secondary_clicked())
            .unwrap_or(self.menu);
        view.context_menu(|ui| self.menu_ui(ui, ship, markers, context));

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
        moves
            .into_iter()
            .for_each(|(marker, to)| markers[marker].mount.position = to);
        true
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
        ui: &mut egui::Ui,
        ship: &Arc<str>,
        markers: &[Marker],
        context: &mut PaneContext<'_>,
    ) {
        let (point, marker) = self.menu;
        if let Some(marker) = marker.filter(|&it| it < markers.len()) {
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
