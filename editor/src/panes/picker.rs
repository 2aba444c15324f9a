//! Choosing a name from a long list, and asking for a new one.

use egui::{
    Align2, Id, Key, Modal, Popup, PopupCloseBehavior, Rect, Response, ScrollArea, TextEdit, Ui,
};
use skywright_shaders::Picture;
use skywright_syntax::quote;

use super::PaneContext;
use super::widgets::{self, ROW_HEIGHT, Row};
use crate::graphics::Canvas;
use crate::theme;

/// Why no token can hold a text, if none can.
pub(super) fn unwritable(text: &str) -> Option<&'static str> {
    quote(text, None)
        .is_none()
        .then(|| match text.contains(['\n', '\r', '\0']) {
            true => "A text cannot hold a line break. Give each paragraph a line of its own.",
            false => "A text cannot hold both \" and `. Take one kind out.",
        })
}

/// A name, and a few words on it.
pub(crate) type Choice = (String, String);

/// A list with a search field, which opens under `button`. Gives what is picked.
///
/// `choices` is given what is typed. If `takes_any`, that can be picked as it is too.
pub(crate) fn picker_ui(
    button: &Response,
    takes_any: bool,
    choices: impl Fn(&str) -> Vec<Choice>,
) -> Option<String> {
    list_ui(button, takes_any, choices, plain_row_ui, |_, _| {})
}

/// Likewise, with something that `end_ui` draws of each name in `size` at the end of its row.
pub(super) fn illustrated_picker_ui(
    button: &Response,
    choices: impl Fn(&str) -> Vec<Choice>,
    size: egui::Vec2,
    mut end_ui: impl FnMut(&Ui, Rect, &str),
) -> Option<String> {
    let row_ui = |ui: &mut Ui, (name, _): &Choice| {
        let mut row = Row::new(name, "");
        let margin = egui::vec2(row.end_margin, 0.0);
        row.end_margin += size.x;
        let row = row.ui(ui);
        let end = Align2::RIGHT_CENTER.align_size_within_rect(size, row.rect.shrink2(margin));
        end_ui(ui, end, name);
        row
    };
    list_ui(button, true, choices, row_ui, |_, _| {})
}

fn plain_row_ui(ui: &mut Ui, (name, detail): &Choice) -> Response {
    Row::new(name, detail).ui(ui)
}

/// Likewise for sprites, with a picture of the one under the pointer.
pub(super) fn sprite_picker_ui(
    button: &Response,
    choices: impl Fn(&str) -> Vec<Choice>,
    context: &mut PaneContext<'_>,
) -> Option<String> {
    list_ui(button, true, choices, plain_row_ui, |ui, sprite| {
        sprite_ui(ui, sprite, egui::vec2(ui.available_width(), 130.0), context)
    })
}

/// A sprite, made to fit.
pub(super) fn sprite_ui(
    ui: &mut Ui,
    sprite: &str,
    size: egui::Vec2,
    context: &mut PaneContext<'_>,
) {
    let (_, rect) = ui.allocate_space(size);
    if !ui.is_rect_visible(rect) {
        return;
    }
    let mut canvas = Canvas::new(ui, rect, theme::WELL);
    if let Ok(texture) = context
        .graphics
        .images
        .get(context.snapshot, &sprite.into(), 0)
    {
        let scale = (canvas.size() / texture.size()).min_element().min(1.0);
        canvas.list.sprite(
            &texture,
            Picture::upright(canvas.size() / 2.0, texture.size() * scale),
        );
    }
    canvas.finish(&context.graphics.renderer);
}

fn list_ui(
    button: &Response,
    takes_any: bool,
    choices: impl Fn(&str) -> Vec<Choice>,
    mut row_ui: impl FnMut(&mut Ui, &Choice) -> Response,
    preview_ui: impl FnOnce(&mut Ui, &str),
) -> Option<String> {
    let popup = Popup::from_toggle_button_response(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.width(320.0).show(|ui| {
        let id = button.id.with("search");
        let known = ui
            .data(|it| it.get_temp::<(String, Vec<Choice>)>(id))
            .filter(|_| !button.clicked());
        let (mut typed, mut listed) = known.unwrap_or_else(|| (String::new(), choices("")));
        let field = widgets::search_ui(ui, &mut typed, "Search", ui.available_width());
        let is_entered = ui.input(|it| it.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && !field.has_focus() && !is_entered {
            field.request_focus();
        }
        let refusal = unwritable(&typed);
        let is_writable = refusal.is_none();
        if let Some(reason) = refusal.filter(|_| takes_any) {
            ui.colored_label(theme::on(ui, theme::RED), reason);
        }
        if field.changed() {
            listed = choices(&typed);
            if takes_any
                && is_writable
                && !typed.is_empty()
                && listed.iter().all(|it| it.0 != typed)
            {
                listed.insert(listed.len().min(8), (typed.clone(), "as typed".to_owned()));
            }
        }
        let mut picked = listed.first().filter(|_| is_entered);
        let mut pointed = listed.first();
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ROW_HEIGHT * listed.len().clamp(1, 12) as f32;
        ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
                for choice in &listed[rows] {
                    let row = row_ui(ui, choice);
                    picked = row.clicked().then_some(choice).or(picked);
                    pointed = row.hovered().then_some(choice).or(pointed);
                }
            });
        preview_ui(ui, pointed.map_or("", |it| &it.0));
        let picked = picked.map(|it| it.0.clone());
        ui.data_mut(|it| it.insert_temp(id, (typed, listed)));
        picked.inspect(|_| ui.close())
    });
    shown?.inner
}

/// Names that have no words on them, best first.
pub(crate) fn ranked<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<Choice> {
    let ranked = skywright_assist::rank(typed, names, |it| it);
    ranked
        .into_iter()
        .map(|it| (it.to_owned(), String::new()))
        .collect()
}

/// A question for a name, and what the answer is for.
pub(super) struct Prompt<T> {
    title: String,
    text: String,
    purpose: T,
    is_new: bool,
}

impl<T> Prompt<T> {
    pub(super) fn new(title: impl Into<String>, text: &str, purpose: T) -> Self {
        Self {
            title: title.into(),
            text: text.to_owned(),
            purpose,
            is_new: true,
        }
    }
}

/// Shows the question, if there is one, and gives the answer once there is one that is not taken.
pub(super) fn prompt_ui<T>(
    ui: &Ui,
    slot: &mut Option<Prompt<T>>,
    is_taken: impl Fn(&T, &str) -> bool,
) -> Option<(T, String)> {
    let prompt = slot.as_mut()?;
    let frame = egui::Frame::popup(ui.style()).inner_margin(20);
    let shown = Modal::new(Id::unique("name prompt"))
        .frame(frame)
        .show(ui.ctx(), |ui| {
            ui.set_width(320.0);
            ui.heading(&prompt.title);
            ui.add_space(6.0);
            let mut field = TextEdit::singleline(&mut prompt.text)
                .hint_text("Name")
                .desired_width(f32::INFINITY)
                .show(ui);
            widgets::name_input(&field.response, "Name");
            if !ui.is_sizing_pass() && std::mem::take(&mut prompt.is_new) {
                field
                    .state
                    .cursor
                    .set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
                field.state.store(ui.ctx(), field.response.id);
            }
            field.response.request_focus();
            let name = prompt.text.trim();
            let is_free = !is_taken(&prompt.purpose, name);
            ui.weak(if is_free { "" } else { "That name is taken." });
            let buttons = ui.horizontal(|ui| {
                let is_fit = is_free && !name.is_empty();
                let is_done = ui.add_enabled(is_fit, egui::Button::new("OK")).clicked()
                    || is_fit && ui.input(|it| it.key_pressed(Key::Enter));
                (is_done, ui.button("Cancel").clicked())
            });
            buttons.inner
        });
    let (is_done, is_cancelled) = shown.inner;
    let ended = slot.take_if(|_| is_done || is_cancelled || shown.should_close());
    ended
        .filter(|_| is_done)
        .map(|it| (it.purpose, it.text.trim().to_owned()))
}
