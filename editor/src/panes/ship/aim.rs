//! Where hardpoints point, how far they turn and where they are blind: drawn, and dragged.

use egui::{
    Color32, CursorIcon, Key, Mesh, Painter, Pos2, Rect, Role, Sense, Shape, Ui, WidgetInfo, vec2,
};
use glam::DVec2;
use skywright_flight::Angle;
use skywright_universe::{Hardpoint, Sweep, WeaponKind};

use crate::graphics::bounded;
use crate::theme;

/// In points of the screen, so that handles stay apart at any zoom.
const HUB: f32 = 13.0;
const SMALL_FAN: f32 = 36.0;
const BLINDSPOT_HANDLES: f32 = 48.0;
const LARGE_FAN: f32 = 72.0;
const ANGLE_HANDLE: f32 = 92.0;
/// An arc whose ends come this near to each other, in degrees, is no limit any more.
const CLOSED: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Handle {
    Angle,
    Arc(End),
    Blindspot(usize, End),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum End {
    Start,
    End,
}

impl End {
    const BOTH: [Self; 2] = [Self::Start, Self::End];

    fn of(self, sweep: Sweep) -> f64 {
        match self {
            Self::Start => sweep.from,
            Self::End => sweep.to,
        }
    }
}

impl Handle {
    fn all(hardpoint: &Hardpoint) -> impl Iterator<Item = Self> + use<> {
        let turns = hardpoint.kind == WeaponKind::Turret || hardpoint.arc.is_some();
        let arc = End::BOTH.map(Self::Arc).into_iter().filter(move |_| turns);
        let blindspots = (0..hardpoint.blindspots.len())
            .flat_map(|nth| End::BOTH.map(|end| Self::Blindspot(nth, end)));
        arc.chain(blindspots).chain([Self::Angle])
    }

    fn name(self) -> String {
        match self {
            Self::Angle => "Angle".to_owned(),
            Self::Arc(end) => format!("{end:?} of the arc"),
            Self::Blindspot(nth, end) => format!("{end:?} of blind spot {}", nth + 1),
        }
    }

    /// Its degrees from where the hardpoint points, its distance, and its colour.
    fn look(self, hardpoint: &Hardpoint) -> (f64, f32, Color32) {
        /// With no arc, its ends would lie on each other.
        const WHOLE: Sweep = Sweep {
            from: -172.0,
            to: 172.0,
        };
        match self {
            Self::Angle => (0.0, ANGLE_HANDLE, theme::BRIGHT),
            Self::Arc(end) => (
                end.of(hardpoint.arc.unwrap_or(WHOLE)),
                LARGE_FAN,
                theme::YELLOW,
            ),
            Self::Blindspot(nth, end) => (
                end.of(hardpoint.blindspots[nth]),
                BLINDSPOT_HANDLES,
                theme::RED,
            ),
        }
    }

    /// The hardpoint once this is dragged to a bearing from the bow. With `is_even`, the other end
    /// of an arc follows.
    fn dragged(self, mut hardpoint: Hardpoint, bearing: Angle, is_even: bool) -> Hardpoint {
        let turn_from = |degrees| Angle::from_degrees(degrees).turn_to(bearing).round();
        let turn = turn_from(hardpoint.mount.angle);
        match self {
            Self::Angle => {
                hardpoint.mount.angle = Some(turn_from(0.0))
                    .filter(|&it| it > -180.0)
                    .unwrap_or(180.0)
            }
            Self::Arc(end) => hardpoint.arc = dragged_arc(hardpoint.arc, end, turn, is_even),
            Self::Blindspot(nth, End::Start) => hardpoint.blindspots[nth].from = turn,
            Self::Blindspot(nth, End::End) => hardpoint.blindspots[nth].to = turn,
        }
        hardpoint
    }
}

/// The game warns of an arc that does not hold the hardpoint's angle, so an end stops there.
fn dragged_arc(arc: Option<Sweep>, end: End, turn: f64, is_even: bool) -> Option<Sweep> {
    let arc = match (arc.filter(|_| !is_even), end) {
        (None, _) => Sweep {
            from: -turn.abs(),
            to: turn.abs(),
        },
        (Some(arc), End::Start) => mirrored_sweep(with_end(mirrored_sweep(arc), -turn)),
        (Some(arc), End::End) => with_end(arc, turn),
    };
    (arc.to - arc.from < 360.0 - CLOSED).then_some(arc)
}

fn with_end(arc: Sweep, turn: f64) -> Sweep {
    let back = (-arc.from).rem_euclid(360.0);
    let to = match turn.rem_euclid(360.0) {
        // Within the part before the angle, it has overshot whichever limit is nearer.
        to if to > 360.0 - back / 2.0 => 0.0,
        to => to,
    };
    Sweep { from: -back, to }
}

fn mirrored_sweep(sweep: Sweep) -> Sweep {
    Sweep {
        from: -sweep.to,
        to: -sweep.from,
    }
}

/// `twin`, aimed as the mirror image of `hardpoint`.
pub(super) fn mirrored(hardpoint: &Hardpoint, twin: &Hardpoint) -> Hardpoint {
    let (mut twin, angle) = (twin.clone(), hardpoint.mount.angle);
    twin.mount.angle = if angle == 180.0 { angle } else { -angle };
    twin.arc = hardpoint.arc.map(mirrored_sweep);
    twin.blindspots = hardpoint
        .blindspots
        .iter()
        .copied()
        .map(mirrored_sweep)
        .collect();
    twin
}

/// A handle on its way.
pub(super) struct Drag {
    pub(super) aimed: Hardpoint,
    pub(super) is_released: bool,
}

/// The handles of a hardpoint whose marker is at `center`. `is_given_up` remembers an Escape.
pub(super) fn handles_ui(
    ui: &Ui,
    view: Rect,
    center: Pos2,
    hardpoint: &Hardpoint,
    mirrors: bool,
    is_given_up: &mut bool,
) -> Option<Drag> {
    let mount = hardpoint.mount;
    let is_even = mirrors && mount.position.x == 0.0 && mount.angle % 180.0 == 0.0;
    let mut drag = None;
    for handle in Handle::all(hardpoint) {
        let (turn, distance, _) = handle.look(hardpoint);
        let place = handle_place(view, center, mount.angle + turn, distance);
        let rect = Rect::from_center_size(place, vec2(18.0, 18.0)).intersect(view);
        let response = ui.interact(
            rect,
            egui::Id::unique(("ship handle", handle)),
            Sense::drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, handle.name()));
        let response = response
            .on_hover_cursor(CursorIcon::Grab)
            .on_hover_text(handle.name());
        if response.drag_started() {
            *is_given_up = false;
        }
        *is_given_up |= ui.input(|it| it.key_pressed(Key::Escape));
        let is_held = response.dragged() || response.drag_stopped();
        // A click on a handle, which is wider than a degree, must not nudge it.
        let has_moved = ui.input(|it| {
            !it.pointer.any_click()
                && (response.drag_stopped() || it.pointer.is_decidedly_dragging())
        });
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| is_held && has_moved && !*is_given_up)
        {
            let offset = pointer - center;
            let bearing = Angle::of(DVec2::new(offset.x.into(), offset.y.into()));
            drag = Some(Drag {
                aimed: handle.dragged(hardpoint.clone(), bearing, is_even),
                is_released: response.drag_stopped(),
            });
        }
    }
    drag
}

/// A turret that turns all the way round shows its fan only while it is selected.
pub(super) fn paint(painter: &Painter, center: Pos2, hardpoint: &Hardpoint, is_selected: bool) {
    let radius = if is_selected { LARGE_FAN } else { SMALL_FAN };
    let angle = hardpoint.mount.angle;
    let fan = |from: f64, width, radius, color| {
        paint_fan(painter, center, [angle + from, width], radius, color)
    };
    match hardpoint.arc {
        Some(arc) => fan(arc.from, arc.width(), radius, theme::YELLOW),
        None if is_selected && hardpoint.kind == WeaponKind::Turret => {
            fan(0.0, 360.0, radius, theme::YELLOW)
        }
        None => {}
    }
    for spot in &hardpoint.blindspots {
        fan(
            spot.from,
            spot.width(),
            radius * BLINDSPOT_HANDLES / LARGE_FAN,
            theme::RED,
        );
    }
    let ray = |length| [HUB, length].map(|it| center + direction(angle) * it);
    if !is_selected {
        if hardpoint.kind == WeaponKind::Turret {
            painter.line_segment(ray(HUB + 9.0), (2.0, theme::YELLOW));
        }
        return;
    }
    painter.line_segment(ray(ANGLE_HANDLE), (3.5, theme::SPACE.gamma_multiply(0.6)));
    painter.line_segment(ray(ANGLE_HANDLE), (1.5, theme::BRIGHT));
    for handle in Handle::all(hardpoint) {
        let (turn, distance, color) = handle.look(hardpoint);
        painter.circle(
            handle_place(painter.clip_rect(), center, angle + turn, distance),
            5.0,
            color,
            (1.5, theme::SPACE),
        );
    }
}

/// Its figures, as the data gives them.
pub(super) fn caption(hardpoint: &Hardpoint) -> String {
    let degrees = |it: f64| format!("{}°", skywright_assist::figures::number(it));
    let sweep = |noun, it: &Sweep| format!(", {noun} {} to {}", degrees(it.from), degrees(it.to));
    let noun = match hardpoint.kind {
        WeaponKind::Gun => "Gun",
        WeaponKind::Turret => "Turret",
    };
    let mut text = format!("{noun}: angle {}", degrees(hardpoint.mount.angle));
    text.extend(hardpoint.arc.iter().map(|it| sweep("arc", it)));
    text.extend(hardpoint.blindspots.iter().map(|it| sweep("blind", it)));
    text
}

fn paint_fan(
    painter: &Painter,
    center: Pos2,
    [from, width]: [f64; 2],
    radius: f32,
    color: Color32,
) {
    const STEPS: u32 = 48;
    let rim = |radius: f32| {
        let step =
            move |it| center + direction(from + width * f64::from(it) / f64::from(STEPS)) * radius;
        (0..=STEPS).map(step)
    };
    // Hulls are pale and space is dark, and it must show on both.
    let fill = theme::SPACE.lerp_to_gamma(color, 0.6).gamma_multiply(0.4);
    let mut mesh = Mesh::default();
    for point in rim(HUB).zip(rim(radius)).flat_map(<[Pos2; 2]>::from) {
        mesh.colored_vertex(point, fill);
    }
    (0..STEPS * 2).for_each(|it| mesh.add_triangle(it, it + 1, it + 2));
    painter.add(mesh);
    let stroke = (1.2, color);
    painter.add(Shape::line(rim(radius).collect(), stroke));
    for edge in [from, from + width].into_iter().filter(|_| width < 360.0) {
        painter.line_segment(
            [HUB, radius].map(|it| center + direction(edge) * it),
            stroke,
        );
    }
}

/// A handle comes nearer rather than leave the view, as that of a gun on the bow would.
fn handle_place(view: Rect, center: Pos2, degrees: f64, distance: f32) -> Pos2 {
    let (room, direction) = (view.shrink(8.0), direction(degrees));
    let at = |distance: u16| center + direction * f32::from(distance);
    let mut places = (HUB as u16 + 8..=distance as u16).rev().map(at);
    places
        .find(|&it| room.contains(it))
        .unwrap_or(center + direction * distance)
}

fn direction(degrees: f64) -> egui::Vec2 {
    bounded(Angle::from_degrees(degrees).unit())
        .to_array()
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_stays_in_view() {
        let (view, gun) = (
            Rect::from_min_size(Pos2::ZERO, vec2(400.0, 400.0)),
            Pos2::new(200.0, 40.0),
        );
        assert_eq!(handle_place(view, gun, 0.0, 92.0), Pos2::new(200.0, 8.0));
        assert_eq!(handle_place(view, gun, 90.0, 92.0), Pos2::new(292.0, 40.0));
    }

    #[test]
    fn an_end_of_an_arc_stops_at_the_angle_and_opens_the_arc_at_the_other_end() {
        let arc = Some(Sweep {
            from: -40.0,
            to: 60.0,
        });
        let dragged =
            |arc, end, turn| dragged_arc(arc, end, turn, false).map(|it| [it.from, it.to]);
        assert_eq!(dragged(arc, End::End, -120.0), Some([-40.0, 240.0]));
        assert_eq!(dragged(arc, End::Start, 170.0), Some([-190.0, 60.0]));
        assert_eq!(dragged(arc, End::End, -10.0), Some([-40.0, 0.0]));
        assert_eq!(dragged(arc, End::Start, 10.0), Some([0.0, 60.0]));
        assert_eq!(dragged(arc, End::End, -43.0), None);
        assert_eq!(dragged(None, End::Start, -75.0), Some([-75.0, 75.0]));
    }
}
