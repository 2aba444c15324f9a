//! A short walk round the window, which stays in working order meanwhile.

use egui::{
    Align2, Area, Color32, Frame, Id, Key, Modifiers, Order, Pos2, Rect, RichText, Sides,
    StrokeKind, Ui, vec2,
};

use super::action::{Action, keys_text};
use super::dialogs::main_button;
use super::dock::Dock;
use crate::panes::Pane;
use crate::theme;

const CARD_WIDTH: f32 = 340.0;

struct Stop {
    pane: Pane,
    title: &'static str,
    text: &'static str,
    /// What is worth knowing the keys for here.
    actions: &'static [Action],
}

const STOPS: [Stop; 6] = [
    Stop {
        pane: Pane::Browser,
        title: "Everything, by name",
        text: "Your plugin's systems, ships and missions are listed here, and the game's if you ask. \
               Click one to see it and its text.",
        actions: &[Action::GoToAnything],
    },
    Stop {
        pane: Pane::Map,
        title: "See it, and change it",
        text: "Each of these tabs is a view of what you have selected. With a plugin open, add a \
               system or draw a link here, and Skywright writes the lines for you.",
        actions: &[Action::Undo],
    },
    Stop {
        pane: Pane::Text,
        title: "The files are the plugin",
        text: "Every view follows your typing, before you save. Point at a word for its help. \
               If you would rather not type, the Form tab has the same lines as fields.",
        actions: &[Action::Save, Action::OpenInTextEditor],
    },
    Stop {
        pane: Pane::Problems,
        title: "Faults, as you make them",
        text: "A misspelt name, a mission that can never be offered, a ship that cannot take off: \
               each is listed here at once. Click one to go to its line.",
        actions: &[],
    },
    Stop {
        pane: Pane::Conversation,
        title: "Follow the story",
        text: "A conversation is drawn as its flow, and can be played right here. The Story tab \
               shows which mission leads to which, and why one is not offered.",
        actions: &[],
    },
    Stop {
        pane: Pane::PlayTest,
        title: "Play it, then publish it",
        text: "Fly a ship or play the whole game, and your edits reach it as it runs. When the \
               plugin is ready, File > Publish… packs it for players.",
        actions: &[Action::PlayFromHere, Action::Commands],
    },
];

pub(super) struct Tour {
    stop: usize,
    /// The panes that were in front, and are again afterwards.
    shown_before: Vec<Pane>,
    has_just_moved: bool,
}

impl Tour {
    pub(super) fn begin(dock: &Dock) -> Self {
        Self {
            stop: 0,
            shown_before: Pane::ALL.into_iter().filter(|&it| dock.shows(it)).collect(),
            has_just_moved: true,
        }
    }

    /// Says whether it is over.
    pub(super) fn ui(&mut self, context: &egui::Context, dock: &mut Dock) -> bool {
        let (screen, pane) = (context.content_rect(), STOPS[self.stop].pane);
        if self.has_just_moved {
            dock.show(pane);
        }
        let target = dock.place_of(pane).unwrap_or(screen);
        let (pivot, position) = card_place(target, screen);
        let area = Area::new(Id::unique("tour"))
            .order(Order::Middle)
            .pivot(pivot)
            .fixed_pos(position)
            .constrain_to(screen.shrink(8.0));
        let shown = area.show(context, |ui| {
            spotlight(ui, target, screen);
            let frame = Frame::popup(ui.style()).stroke((1.0, theme::on(ui, theme::BLUE)));
            frame.inner_margin(16).show(ui, |ui| self.card_ui(ui)).inner
        });
        let escapes = context.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Escape));
        let next = shown.inner.filter(|&it| it < STOPS.len() && !escapes);
        if next != Some(self.stop) {
            self.has_just_moved = true;
            context.request_repaint();
        }
        match next {
            Some(stop) => self.stop = stop,
            None => self.shown_before.iter().for_each(|&it| dock.show(it)),
        }
        next.is_none()
    }

    /// Gives the stop to be at, unless the rest is skipped.
    fn card_ui(&mut self, ui: &mut Ui) -> Option<usize> {
        let (stop, is_last) = (&STOPS[self.stop], self.stop + 1 == STOPS.len());
        ui.set_width(CARD_WIDTH);
        let count = format!("{} of {}", self.stop + 1, STOPS.len());
        let title = RichText::new(stop.title).color(theme::on(ui, theme::BRIGHT));
        Sides::new().show(ui, |ui| ui.heading(title), |ui| ui.weak(count));
        ui.add_space(4.0);
        ui.label(stop.text);
        ui.add_space(4.0);
        for (action, keys) in stop
            .actions
            .iter()
            .filter_map(|it| Some((it, it.shortcut()?)))
        {
            let keys = RichText::new(keys_text(ui, keys)).color(theme::on(ui, theme::BLUE));
            Sides::new().show(ui, |ui| ui.weak(action.label()), |ui| ui.label(keys));
        }
        ui.add_space(8.0);
        ui.spacing_mut().button_padding = vec2(10.0, 4.0);
        let (skips, (onward, goes_back)) = Sides::new().show(
            ui,
            |ui| !is_last && ui.button("Skip the tour").clicked(),
            |ui| {
                let onward = ui.add(main_button(if is_last { "Finish" } else { "Next" }));
                (onward, self.stop > 0 && ui.button("Back").clicked())
            },
        );
        // So that Enter goes on. What is only being measured cannot take the keyboard.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.has_just_moved) {
            onward.request_focus();
        }
        (!skips).then(|| self.stop + usize::from(onward.clicked()) - usize::from(goes_back))
    }
}

/// Beside the pane if there is room, or else above it or in it.
fn card_place(target: Rect, screen: Rect) -> (Align2, Pos2) {
    const GAP: f32 = 14.0;
    const ROOM: f32 = CARD_WIDTH + 60.0;
    if screen.right() - target.right() > ROOM {
        (Align2::LEFT_CENTER, target.right_center() + vec2(GAP, 0.0))
    } else if target.left() - screen.left() > ROOM {
        (Align2::RIGHT_CENTER, target.left_center() - vec2(GAP, 0.0))
    } else if target.top() > screen.center().y {
        (Align2::CENTER_BOTTOM, target.center_top() - vec2(0.0, GAP))
    } else {
        (Align2::RIGHT_BOTTOM, target.right_bottom() - vec2(GAP, GAP))
    }
}

/// Darkens all but `target`.
fn spotlight(ui: &Ui, target: Rect, screen: Rect) {
    let painter = ui.ctx().layer_painter(ui.layer_id());
    let band = Rect::from_x_y_ranges(screen.x_range(), target.y_range());
    for part in [
        screen.with_max_y(target.top()),
        screen.with_min_y(target.bottom()),
        band.with_max_x(target.left()),
        band.with_min_x(target.right()),
    ] {
        painter.rect_filled(part, 0.0, Color32::from_black_alpha(150));
    }
    let stroke = (2.0, theme::on(ui, theme::BLUE));
    painter.rect_stroke(target, 3.0, stroke, StrokeKind::Inside);
}
