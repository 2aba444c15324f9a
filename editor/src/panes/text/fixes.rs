//! The menu of fixes and overrides at the cursor, for the mouse and for the keyboard.

use std::sync::Arc;

use egui::{Button, Event, Key, Modifiers, Popup, Pos2, Response, Ui};
use skywright_assist::{self as assist, Action, Cursor};

use crate::panes::PaneContext;
use crate::selection::Subject;

#[derive(Default)]
pub(super) struct FixMenu {
    /// Only while a menu that a key has opened is shown.
    keyed: Option<Keyed>,
}

struct Keyed {
    corner: Pos2,
    /// How many rows down the user has gone. It wraps around.
    picked: isize,
    is_entered: bool,
    is_dismissed: bool,
}

impl FixMenu {
    pub(super) fn has_keys(&self) -> bool {
        self.keyed.is_some()
    }

    /// Takes the keys that belong to the menu, before the text gets them.
    pub(super) fn take_keys(&mut self, ui: &Ui) {
        let Some(keyed) = &mut self.keyed else {
            return;
        };
        ui.input_mut(|input| {
            let mut take = |key| input.consume_key(Modifiers::NONE, key);
            keyed.picked += isize::from(take(Key::ArrowDown)) - isize::from(take(Key::ArrowUp));
            keyed.is_entered |= take(Key::Enter);
            keyed.is_dismissed |= input.events.iter().any(|it| matches!(it, Event::Text(_)));
        });
    }

    /// `cursor` is given once the snapshot has caught up with the buffer.
    pub(super) fn ui(
        &mut self,
        ui: &Ui,
        view: &Response,
        cursor: Option<Cursor<'_>>,
        corner: Option<Pos2>,
        context: &mut PaneContext<'_>,
    ) {
        let mut menu = Popup::context_menu(view);
        let id = menu.get_id();
        let is_asked_for = || ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::Period));
        if let Some(corner) = corner.filter(|_| view.has_focus() && is_asked_for()) {
            Popup::open_id(ui.ctx(), id);
            self.keyed = Some(Keyed {
                corner,
                picked: 0,
                is_entered: false,
                is_dismissed: false,
            });
        } else if view.secondary_clicked() {
            self.keyed = None;
        }
        if let Some(keyed) = &self.keyed {
            menu = menu.at_position(keyed.corner);
        }
        menu.show(|ui| cursor.map(|it| self.rows_ui(ui, it, context)));
        self.keyed.take_if(|_| !Popup::is_id_open(ui.ctx(), id));
    }

    fn rows_ui(&self, ui: &mut Ui, cursor: Cursor<'_>, context: &mut PaneContext<'_>) {
        let (actions, keyed) = (actions_at(cursor), self.keyed.as_ref());
        if actions.is_empty() {
            ui.weak("Nothing to fix here.");
        }
        let picked = keyed.and_then(|it| it.picked.checked_rem_euclid(actions.len() as isize));
        let is_entered = keyed.is_some_and(|it| it.is_entered);
        for (row, action) in (0..).zip(actions) {
            let is_picked = picked == Some(row);
            let button = ui.add(Button::new(&action.title).selected(is_picked));
            if button.clicked() || (is_picked && is_entered) {
                let index = Arc::clone(&cursor.snapshot.index);
                let (path, edits) = (action.path, action.edits);
                context.edit(move |desk| desk.apply(&index, path, &edits));
            }
        }
        if let Some(subject) =
            Subject::at(cursor.file, cursor.offset).filter(|it| it.shortcut().is_some())
        {
            ui.separator();
            context.play_from_ui(ui, subject);
        }
        if is_entered || keyed.is_some_and(|it| it.is_dismissed) {
            ui.close();
        }
    }
}

/// With no fault under the cursor, those elsewhere on its line count.
fn actions_at(cursor: Cursor<'_>) -> Vec<Action<'_>> {
    let mut actions = assist::actions(cursor, cursor.offset);
    if actions.iter().all(|it| it.fault.is_none())
        && let Some(line) = cursor.node().map(|it| it.span())
    {
        let start = Cursor {
            offset: line.start(),
            ..cursor
        };
        let on_line = assist::actions(start, line.end());
        actions.extend(on_line.into_iter().filter(|it| it.fault.is_some()));
    }
    actions
}
