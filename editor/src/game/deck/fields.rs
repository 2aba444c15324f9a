//! The inputs that the tools share.

use std::str::FromStr;

use egui::{Align2, TextEdit, Ui};
use skywright_playtest::Game;
use skywright_schema::Kind;

use crate::panes::picker::{picker_ui, ranked};
use crate::panes::widgets;
use crate::theme;

/// Shows a value that the game may change meanwhile. Gives another once that is typed and entered.
pub(super) fn value_ui<T: FromStr + ToString + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &T,
    width: f32,
) -> Option<T> {
    let id = ui.scope_id().with(name);
    let typed = ui.data_mut(|it| it.remove_temp::<String>(id));
    let mut text = typed.unwrap_or_else(|| value.to_string());
    let read = |text: &str| text.replace([',', ' '], "").parse::<T>().ok();
    let color = read(&text).is_none().then(|| theme::on(ui, theme::RED));
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .desired_width(width)
        .align(Align2::RIGHT_CENTER)
        .text_color_opt(color);
    let mut field = field.show(ui);
    widgets::name_input(&field.response, name);
    if field.response.gained_focus() {
        let all = egui::text::CCursorRange::select_all(&field.galley);
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), id);
    }
    let is_entered = widgets::is_entered(&field.response);
    let entered = read(&text).filter(|it| is_entered && it != value);
    if field.response.has_focus() {
        ui.data_mut(|it| it.insert_temp(id, text));
    }
    entered
}

/// A button that lists the objects of a kind. Gives the one that is picked.
pub(super) fn name_ui(ui: &mut Ui, title: &str, kind: Kind, game: &Game) -> Option<String> {
    picker_ui(&ui.button(title), false, |typed| {
        let definitions = game
            .files()
            .index
            .files()
            .iter()
            .flat_map(|it| it.definitions().iter().chain(it.changes()));
        let names = std::collections::BTreeSet::from_iter(
            definitions.filter(|it| it.kind == kind).map(|it| &*it.name),
        );
        ranked(typed, names)
    })
}
