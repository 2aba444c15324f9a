//! What the editor draws over an interface: named places, missing sprites and what is pointed at.

use egui::{Align2, Color32, FontId, Pos2, Rect, RichText, Stroke, StrokeKind, Ui, vec2};
use glam::DVec2;
use skywright_assist::figures::number;
use skywright_schema::Key;
use skywright_universe::Look;

use crate::graphics::interface::{Painted, Painter};
use crate::selection::Place;
use crate::theme;

/// In points. Anything thinner could not be pointed at.
const LEAST_SIDE: f32 = 8.0;

/// Gives the element under the pointer: of several, the smallest, and of those the last drawn.
pub(super) fn paint<'a>(
    painter: &Painter<'_>,
    painted: &'a [Painted<'a>],
    shows_places: bool,
    pointer: Option<Pos2>,
) -> Option<&'a Painted<'a>> {
    let shown = || {
        let all = painted.iter().map(|it| (it, extent(painter, it)));
        all.filter(|it| shows_places || it.0.element.look != Look::Mark)
    };
    let texts = painted
        .iter()
        .filter(|it| matches!(it.element.look, Look::Caption(_)));
    let mut taken = Vec::from_iter(texts.map(|it| painter.rect(it.content)));
    for (it, rect) in shown() {
        let (name, color) = match &it.missing {
            Some(sprite) => (sprite, theme::RED),
            None if it.element.look == Look::Mark => (&it.element.name, theme::GREEN),
            None => continue,
        };
        outline(painter, rect, (name, color), &mut taken);
    }
    let under = shown().filter(|it| pointer.is_some_and(|pointer| it.1.contains(pointer)));
    let (pointed, rect) = under.rev().min_by_key(|it| it.1.area().round() as u64)?;
    let stroke = Stroke::new(1.5, theme::YELLOW);
    let pen = &painter.canvas.painter;
    pen.rect_stroke(rect, 0.0, stroke, StrokeKind::Outside);
    Some(pointed)
}

/// Its bounds and its content together, in the view.
fn extent(painter: &Painter<'_>, painted: &Painted<'_>) -> Rect {
    let bounds = painter.rect(painted.element.bounds(painter.screen));
    let rect = bounds.union(painter.rect(painted.content));
    Rect::from_center_size(rect.center(), rect.size().max(vec2(LEAST_SIDE, LEAST_SIDE)))
}

/// Its name goes where no text is yet, or else is left to the pointer.
fn outline(
    painter: &Painter<'_>,
    rect: Rect,
    (name, color): (&str, Color32),
    taken: &mut Vec<Rect>,
) {
    let (pen, view) = (&painter.canvas.painter, painter.canvas.rect);
    let stroke = Stroke::new(1.0, color.gamma_multiply(0.6));
    pen.rect_stroke(rect, 0.0, stroke, StrokeKind::Inside);
    if !rect.intersects(view) {
        return;
    }
    let galley = pen.layout_no_wrap(name.to_owned(), FontId::proportional(10.5), color);
    let (size, inner) = (galley.size(), rect.shrink(2.0));
    let inside = [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM]
        .map(|it| it.align_size_within_rect(size, inner));
    let below = Align2::CENTER_TOP.anchor_size(rect.center_bottom(), size);
    let beside = (0..8).map(|step| {
        let anchor = rect.right_center() + vec2(2.0 + step as f32 * 12.0, 0.0);
        Align2::LEFT_CENTER.anchor_size(anchor, size)
    });
    let mut spots = (inside.into_iter().filter(|it| inner.contains_rect(*it)))
        .chain([below])
        .chain(beside)
        .map(|it| Rect::from_min_size(it.min.min(view.max - size).max(view.min), size));
    let Some(backing) = spots.find(|spot| !taken.iter().any(|it| it.intersects(*spot))) else {
        return;
    };
    taken.push(backing);
    pen.rect_filled(backing, 2.0, Color32::from_black_alpha(170));
    pen.galley(backing.min, galley, color);
}

pub(super) fn description_ui(
    ui: &mut Ui,
    painted: &Painted<'_>,
    screen: DVec2,
    place: Option<&Place>,
) {
    let element = painted.element;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let name = &element.name[..element.name.floor_char_boundary(60)];
    let title = format!("{} {name}", element.key.spec().words.join(" "));
    ui.label(RichText::new(title.trim_end()).color(theme::on(ui, theme::BRIGHT)));
    if let Some(sprite) = &painted.missing {
        ui.colored_label(
            theme::on(ui, theme::RED),
            format!("No image can be read for {sprite}."),
        );
    }
    let area = Some(element.bounds(screen)).filter(|it| it.size != DVec2::ZERO);
    let area = area.unwrap_or(painted.content);
    let [left, top] = (area.corner + screen / 2.0).to_array().map(number);
    let [width, height] = area.size.round().to_array().map(number);
    ui.weak(format!(
        "{width} × {height}, {left} from the left and {top} from the top"
    ));
    for (key, flag) in [
        ("visible", &element.visible_if),
        ("active", &element.active_if),
    ] {
        if let Some(flag) = flag {
            let not = if flag.is_negated { "not " } else { "" };
            ui.weak(format!("{key} if {not}{}", flag.name));
        }
    }
    if let Some(place) = place {
        let file = place.path.file_name().unwrap_or_default().display();
        ui.weak(format!(
            "Click for {file}, line {}",
            place.position.line + 1
        ));
    }
}
