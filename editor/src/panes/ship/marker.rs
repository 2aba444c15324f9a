//! Marks for the places on a hull.

use egui::{Color32, Response};
use skywright_schema::tables::ShipKey;
use skywright_shaders::{Fill, Line, Pointer, Ring};
use skywright_universe::{EngineKind, Loadout, Mount, Universe, WeaponKind};

use crate::graphics::ship::Pose;
use crate::graphics::{Canvas, ink};
use crate::theme;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fitting {
    Gun,
    Turret,
    Engine,
    Bay,
}

impl Fitting {
    pub(super) const ALL: [Self; 4] = [Self::Gun, Self::Turret, Self::Engine, Self::Bay];

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Turret => "turret",
            Self::Engine => "engine",
            Self::Bay => "bay",
        }
    }

    /// The keys that put one at a place.
    pub(super) fn keys(self) -> &'static [ShipKey] {
        match self {
            Self::Gun => &[ShipKey::Gun],
            Self::Turret => &[ShipKey::Turret],
            Self::Engine => &[
                ShipKey::Engine,
                ShipKey::ReverseEngine,
                ShipKey::SteeringEngine,
            ],
            Self::Bay => &[ShipKey::Bay, ShipKey::Fighter, ShipKey::Drone],
        }
    }

    pub(super) fn color(self) -> Color32 {
        match self {
            Self::Gun => theme::RED,
            Self::Turret => theme::YELLOW,
            Self::Engine => theme::BLUE,
            Self::Bay => theme::GREEN,
        }
    }
}

pub(super) struct Marker {
    pub(super) fitting: Fitting,
    pub(super) mount: Mount,
    /// What is in it, or what it is for.
    detail: String,
}

/// The hardpoints come first, so each has the same number as its marker.
pub(super) fn all(loadout: &Loadout, universe: &Universe) -> Vec<Marker> {
    let ship = &loadout.ship;
    let weapons = ship.hardpoints.iter().map(|hardpoint| {
        let fitting = match hardpoint.kind {
            WeaponKind::Gun => Fitting::Gun,
            WeaponKind::Turret => Fitting::Turret,
        };
        (
            fitting,
            hardpoint.mount,
            hardpoint.outfit.map_or("empty", |id| universe.name(id)),
        )
    });
    let engines = ship.engines.iter().map(|engine| {
        let purpose = match engine.kind {
            EngineKind::Forward => "thrust",
            EngineKind::Reverse => "reverse",
            EngineKind::Steering { .. } => "steering",
        };
        (Fitting::Engine, engine.mount, purpose)
    });
    let bays = ship
        .bays
        .iter()
        .map(|bay| (Fitting::Bay, bay.mount, bay.category.as_str()));
    let marker = |(fitting, mount, detail): (_, _, &str)| Marker {
        fitting,
        mount,
        detail: detail.to_owned(),
    };
    weapons.chain(engines).chain(bays).map(marker).collect()
}

/// Draws the markers, and describes those under the pointer.
pub(super) fn markers_ui(canvas: &mut Canvas, view: &Response, markers: &[Marker], ship: Pose) {
    const REACH: f32 = 12.0;
    let pointer = view.hover_pos().map(|pointer| canvas.local(pointer));
    let mut hovered = Vec::new();
    for marker in markers {
        let pose = ship.of(marker.mount);
        let is_hovered = pointer.is_some_and(|pointer| pointer.distance(pose.center) <= REACH);
        if is_hovered {
            let (noun, place) = (marker.fitting.noun(), marker.mount.position.as_vec2());
            hovered.push(format!("{noun} {} {}: {}", place.x, place.y, marker.detail));
        }
        paint(
            canvas,
            marker.fitting,
            pose,
            if is_hovered {
                theme::BRIGHT
            } else {
                marker.fitting.color()
            },
        );
    }
    if !hovered.is_empty() {
        view.clone().on_hover_text_at_pointer(hovered.join("\n"));
    }
}

fn paint(canvas: &mut Canvas, fitting: Fitting, pose: Pose, color: Color32) {
    let (center, color, list) = (pose.center, ink(color), &mut canvas.list);
    let shadow = ink(theme::SPACE).faded(0.7);
    match fitting {
        Fitting::Gun | Fitting::Engine => {
            let direction = if fitting == Fitting::Gun {
                pose.up()
            } else {
                -pose.up()
            };
            list.line(Line::solid(center, center + direction * 18.0, 1.5, color));
            list.pointer(Pointer {
                tip: center + direction * 26.0,
                direction,
                length: 10.0,
                width: 9.0,
                color,
            });
        }
        Fitting::Turret => {
            list.ring(Ring::circle(center, 11.0, 4.0, shadow));
            list.ring(Ring::circle(center, 11.0, 1.8, color));
        }
        Fitting::Bay => {
            for (half_side, color) in [(8.5, shadow), (7.0, color), (5.0, shadow)] {
                list.fill(Fill {
                    top_left: center - half_side,
                    size: glam::Vec2::splat(half_side * 2.0),
                    color,
                });
            }
        }
    }
    list.ring(Ring::disc(center, 4.0, shadow));
    list.ring(Ring::disc(center, 2.6, color));
}
