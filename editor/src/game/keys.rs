//! The window's keyboard, as the game's.

use egui::{Event, InputState, Modifiers};
use skywright_playtest::{Director, Input, Key, Steering, Stroke};

use crate::cockpit;

/// Sends the keys of a frame. Says whether there were any.
pub(super) fn send(events: &[Event], director: &mut Director) -> bool {
    let mut has_sent = false;
    // A letter comes as a key and then as text, and the key may have opened a field.
    let mut is_text_spent = false;
    for event in events {
        match event {
            &Event::Key {
                key,
                pressed: true,
                repeat,
                modifiers,
                ..
            } => {
                let Some(key) = translated(key) else { continue };
                let is_letter = matches!(key, Key::Char(_));
                is_text_spent = is_letter && !director.game().is_typing();
                if (!is_letter || is_text_spent) && (!repeat || may_repeat(key)) {
                    director.send(Input::Press(with_modifiers(key.into(), modifiers)));
                    has_sent = true;
                }
            }
            Event::Text(text) | Event::Paste(text)
                if !std::mem::take(&mut is_text_spent) && director.game().is_typing() =>
            {
                let letters = text.chars().filter(|it| !it.is_control());
                letters.for_each(|it| director.send(Input::Press(it.into())));
                has_sent = true;
            }
            _ => {}
        }
    }
    has_sent
}

pub(super) fn steering(input: &InputState) -> Steering {
    let held = cockpit::held_controls(input);
    // Shift and Down is the order to stop, which steering would call off.
    let is_order = input.modifiers.shift && held.thrust < 0.0;
    // A tap may begin and end within one frame.
    let is_down = |key| input.key_down(key) || input.key_pressed(key);
    Steering {
        controls: if is_order { Default::default() } else { held },
        primary: is_down(egui::Key::Tab),
        secondary: is_down(egui::Key::Q),
        scan: is_down(egui::Key::S),
    }
}

/// Lets Plus and Minus zoom the view of space.
pub(super) fn zoom(input: &InputState, zoom: &mut f32) {
    let presses = |key| input.num_presses(key) as f32;
    let notches = presses(egui::Key::Plus) + presses(egui::Key::Equals) - presses(egui::Key::Minus);
    *zoom = (*zoom * (notches / 2.0).exp2()).clamp(0.25, 2.0);
}

pub(super) fn with_modifiers(stroke: Stroke, held: Modifiers) -> Stroke {
    Stroke {
        key: stroke.key,
        shift: stroke.shift || held.shift,
        control: stroke.control || held.command,
        alt: stroke.alt || held.alt,
    }
}

/// What a button calls its key.
pub(super) fn caption(stroke: Stroke) -> String {
    let key = match stroke.key {
        Key::Char(letter) => letter.to_ascii_uppercase().to_string(),
        Key::Return => "Enter".to_owned(),
        Key::Escape => "Esc".to_owned(),
        Key::Erase => "Del".to_owned(),
        other => format!("{other:?}"),
    };
    if stroke.shift {
        format!("Shift+{key}")
    } else {
        key
    }
}

fn translated(key: egui::Key) -> Option<Key> {
    Some(match key {
        egui::Key::ArrowUp => Key::Up,
        egui::Key::ArrowDown => Key::Down,
        egui::Key::ArrowLeft => Key::Left,
        egui::Key::ArrowRight => Key::Right,
        egui::Key::Minus => Key::Char('-'),
        other => Key::named(other.symbol_or_name()).filter(|&it| it != Key::Other)?,
    })
}

/// A held Return would skip what is yet to be read, and a held letter or trigger would act on the
/// next screen.
fn may_repeat(key: Key) -> bool {
    !matches!(key, Key::Return | Key::Escape | Key::Tab | Key::Char(' ' | 'a'..='z' | '0'..='9' | '/'))
}
