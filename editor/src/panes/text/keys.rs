//! What the keyboard does to a buffer.

use egui::{Event, ImeEvent, Key, Modifiers};

use super::buffer::{Buffer, Motion};

/// What is left for the view to do, since only it knows the rows.
pub(super) enum Outcome {
    Ignored,
    Handled,
    MoveByRows(isize),
    MoveByPages(isize),
}

pub(super) fn apply(
    context: &egui::Context,
    event: &Event,
    buffer: &mut Buffer,
    is_editable: bool,
) -> Outcome {
    let selected = &buffer.text()[buffer.selection()];
    if matches!(event, Event::Copy | Event::Cut) && !selected.is_empty() {
        context.copy_text(selected.to_owned());
    }
    match event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } => match navigate(*key, *modifiers, buffer) {
            Outcome::Ignored if is_editable => edit(*key, *modifiers, buffer),
            outcome => outcome,
        },
        _ if !is_editable => Outcome::Ignored,
        Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) if !text.is_empty() => {
            buffer.type_text(text);
            Outcome::Handled
        }
        Event::Paste(text) => {
            buffer.insert(text);
            Outcome::Handled
        }
        Event::Cut if !selected.is_empty() => {
            buffer.insert("");
            Outcome::Handled
        }
        _ => Outcome::Ignored,
    }
}

fn navigate(key: Key, modifiers: Modifiers, buffer: &mut Buffer) -> Outcome {
    let (by_word, selection) = (modifiers.ctrl || modifiers.alt, buffer.selection());
    let collapses = !selection.is_empty() && !modifiers.shift;
    let offset = match key {
        Key::ArrowUp if modifiers.mac_cmd => 0,
        Key::ArrowDown if modifiers.mac_cmd => usize::MAX,
        Key::ArrowUp => return Outcome::MoveByRows(-1),
        Key::ArrowDown => return Outcome::MoveByRows(1),
        Key::PageUp => return Outcome::MoveByPages(-1),
        Key::PageDown => return Outcome::MoveByPages(1),
        Key::A if modifiers.command && !modifiers.alt => {
            buffer.select(0..usize::MAX);
            return Outcome::Handled;
        }
        Key::ArrowLeft if modifiers.mac_cmd => buffer.destination(Motion::LineStart),
        Key::ArrowRight if modifiers.mac_cmd => buffer.destination(Motion::LineEnd),
        Key::ArrowLeft if by_word => buffer.destination(Motion::WordLeft),
        Key::ArrowRight if by_word => buffer.destination(Motion::WordRight),
        Key::ArrowLeft if collapses => selection.start,
        Key::ArrowRight if collapses => selection.end,
        Key::ArrowLeft => buffer.destination(Motion::Left),
        Key::ArrowRight => buffer.destination(Motion::Right),
        Key::Home if modifiers.command => 0,
        Key::End if modifiers.command => usize::MAX,
        Key::Home => buffer.destination(Motion::LineStart),
        Key::End => buffer.destination(Motion::LineEnd),
        _ => return Outcome::Ignored,
    };
    buffer.move_to(offset, modifiers.shift);
    Outcome::Handled
}

fn edit(key: Key, modifiers: Modifiers, buffer: &mut Buffer) -> Outcome {
    let by_word = modifiers.ctrl || modifiers.alt;
    match key {
        Key::Enter => buffer.break_line(),
        Key::Tab if modifiers.is_none() => buffer.indent(),
        Key::Tab if modifiers.shift_only() => buffer.outdent(),
        Key::Backspace if modifiers.mac_cmd => buffer.delete(Motion::LineStart),
        Key::Backspace => buffer.delete(if by_word {
            Motion::WordLeft
        } else {
            Motion::Left
        }),
        Key::Delete => buffer.delete(if by_word {
            Motion::WordRight
        } else {
            Motion::Right
        }),
        _ => return Outcome::Ignored,
    }
    Outcome::Handled
}
