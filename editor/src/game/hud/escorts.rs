//! The list of escorts, in which ships of a kind are stacked when there is no room for each.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use glam::Vec2;
use skywright_campaign::Uuid;

use super::kit::Layout;
use super::pen::{Pen, SMALL};
use super::readings::{Escort, EscortState, Store, Vitals};
use crate::graphics::interface::Feed;

/// Escorts that share a row. It is never empty.
type Stack<'a> = Vec<&'a Escort>;

/// Gives the escort that is clicked.
pub(super) fn escorts_ui(
    ui: &Ui,
    pen: &mut Pen<'_>,
    hud: Layout<'_>,
    escorts: &[Escort],
) -> Option<Uuid> {
    let (room, element) = (pen.place(hud, "escorts")?, pen.layout("escort element")?);
    let width = element.value("width").unwrap_or(120.0);
    let basic_height = element.value("basic height").unwrap_or(30.0);
    let label_height = element.value("system label height").unwrap_or(15.0);
    let height = |it: &Escort| basic_height + label_height * f32::from(it.elsewhere.is_some());
    let (stacks, left_out) = stacked(escorts, room.height(), height);
    let (mut top, mut clicked) = (room.bottom(), None);
    for stack in stacks {
        top -= height(stack[0]);
        let row = Rect::from_min_size(pos2(room.left(), top), vec2(width, height(stack[0])));
        pen.interface(element, &feed(pen, &stack), row);
        let response = ui.interact(
            pen.shown(row),
            ui.scope_id().with(stack[0].id),
            Sense::CLICK,
        );
        let label = || format!("Escort {}", stack[0].name);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label()));
        if response.clicked() {
            let next = stack
                .iter()
                .position(|it| it.is_selected)
                .map_or(0, |it| it + 1);
            clicked = Some(stack[next % stack.len()].id);
        }
    }
    if left_out > 0 {
        let text = pen.set_line(&format!("{left_out} more"), SMALL);
        let corner = Vec2::new(room.left() + 10.0, top - 2.0);
        pen.write(text, corner, Align2::LEFT_BOTTOM, pen.color("medium"));
    }
    clicked
}

/// The rows that fit in `room`, and how many ships are in none. The least important stack first.
fn stacked(
    escorts: &[Escort],
    room: f32,
    height: impl Fn(&Escort) -> f32,
) -> (Vec<Stack<'_>>, usize) {
    let is_like = |a: &Escort, b: &Escort| {
        (&a.sprite, &a.elsewhere, a.state) == (&b.sprite, &b.elsewhere, b.state)
    };
    let mut needed: f32 = escorts.iter().map(&height).sum();
    let mut stacks = Vec::<Stack<'_>>::new();
    for escort in escorts.iter().rev() {
        match stacks.iter_mut().find(|it| is_like(it[0], escort)) {
            Some(stack) if needed > room => {
                stack.push(escort);
                needed -= height(escort);
            }
            _ => stacks.push(vec![escort]),
        }
    }
    // The count of those that are left out takes the place of one more.
    let spare = if needed > room { SMALL } else { 0.0 };
    let tops = stacks.iter().rev().scan(spare, |taken, stack| {
        *taken += height(stack[0]);
        Some(*taken)
    });
    let left_out = tops.filter(|&it| it > room).count();
    let left_out = stacks.drain(..left_out).map(|it| it.len()).sum();
    stacks.reverse();
    (stacks, left_out)
}

fn feed(pen: &Pen<'_>, stack: &Stack<'_>) -> Feed {
    let (mut feed, first) = (Feed::default(), stack[0]);
    let is_selected = stack.iter().any(|it| it.is_selected);
    let color = match first.state {
        EscortState::Present if is_selected => "escort selected",
        EscortState::Present => "escort present",
        EscortState::Blocked => "escort blocked",
        EscortState::Elsewhere => "escort elsewhere",
        EscortState::Hostile => "escort hostile",
        EscortState::Disabled => "escort disabled",
    };
    feed.set_portrait("icon", &first.sprite, Vec2::NEG_Y, pen.color(color));
    feed.set_flag("selected", is_selected);
    feed.set_flag("multiple", stack.len() > 1);
    feed.set_string("count", stack.len().to_string());
    feed.set_flag("other system", first.elsewhere.is_some());
    feed.set_string("system", first.elsewhere.clone().unwrap_or_default());
    let mut feed_spread = |name, store: fn(Vitals) -> Store| {
        let shares = || stack.iter().map(|it| store(it.vitals).share());
        feed.set_level(&format!("{name} low"), shares().fold(1.0, f32::min), 1.0);
        feed.set_level(&format!("{name} high"), shares().fold(0.0, f32::max), 1.0);
    };
    feed_spread("shields", |it| it.shields);
    feed_spread("hull", |it| it.hull);
    feed_spread("energy", |it| it.energy);
    feed_spread("heat", |it| it.heat);
    feed_spread("fuel", |it| it.fuel);
    feed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_ships_are_stacked_and_then_left_out_as_room_runs_short() {
        let escorts = ["hawk", "hawk", "wren", "wren", "moth", "moth"].map(|it| Escort {
            sprite: it.into(),
            ..Escort::default()
        });
        let rows = |room| {
            let (stacks, left_out) = stacked(&escorts, room, |_| 30.0);
            (Vec::from_iter(stacks.iter().map(Vec::len)), left_out)
        };
        assert_eq!(rows(180.0), (vec![1; 6], 0));
        assert_eq!(rows(150.0), (vec![1, 1, 1, 1, 2], 0));
        assert_eq!(rows(90.0), (vec![2, 2, 2], 0));
        assert_eq!(rows(60.0), (vec![2], 4));
        assert_eq!(rows(0.0), (vec![], 6));
    }
}
