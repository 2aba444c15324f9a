//! The widget for one value.

use std::sync::Arc;

use egui::{Atom, Button, Key, KeyboardShortcut, Modifiers, RichText, TextEdit, TextStyle, Ui};
use skywright_analysis::SourceFile;
use skywright_assist::{Cursor, choices};
use skywright_schema::tables::{
    ConditionKey, ConversationKey, FilterKey, ParagraphKey, PlanetKey, SystemKey, WordListKey,
};
use skywright_schema::{Argument, Statement, Symbol, attribute};
use skywright_syntax::{Token, parse_number};
use skywright_workspace::Snapshot;

use super::lines::title;
use super::sounds::{self, Sounds};
use crate::panes::picker::{
    illustrated_picker_ui, picker_ui, ranked, sprite_picker_ui, unwritable,
};
use crate::panes::{PaneContext, widgets};
use crate::theme;

pub(super) struct Field<'a> {
    pub(super) snapshot: &'a Arc<Snapshot>,
    pub(super) file: &'a SourceFile,
    pub(super) line: &'a Statement<'a>,
    /// Which of the line's arguments it is.
    pub(super) index: usize,
    pub(super) token: Token<'a>,
    /// The room for a name that stands where other rows have their key.
    pub(super) key_width: f32,
}

/// What the user has done with a field.
pub(super) enum Outcome {
    /// Has finished with it, and this is its new text.
    Changed(String),
    /// Has typed what cannot be written, for this reason. It stays in the field.
    Refused(&'static str),
}

enum Shape {
    Number,
    Text,
    /// One of a few words that no table lists.
    OneOf(&'static [&'static str]),
    /// What completion offers in its place.
    Name,
}

impl Field<'_> {
    pub(super) fn ui(
        &self,
        ui: &mut Ui,
        sounds: &mut Sounds,
        context: &mut PaneContext<'_>,
    ) -> Option<Outcome> {
        let name = match self.index {
            0 => title(self.line),
            index => format!("{} {}", title(self.line), index + 1),
        };
        let picked = match self.shape() {
            Shape::Number => return self.text_ui(ui, &name, true),
            Shape::Text => return self.text_ui(ui, &name, false),
            Shape::OneOf(words) => picker_ui(&self.button_ui(ui, &name), false, |typed| {
                ranked(typed, words.iter().copied())
            }),
            Shape::Name => {
                let cursor = Cursor {
                    snapshot: self.snapshot,
                    file: self.file,
                    offset: self.token.text_span().end(),
                };
                let choices = |typed: &str| {
                    choices(cursor, typed)
                        .into_iter()
                        .map(|it| (it.label, it.detail))
                        .collect()
                };
                match self.line.spec.argument(self.index) {
                    Some(Argument::Uses(Symbol::Image)) => {
                        sprite_picker_ui(&self.button_ui(ui, &name), choices, context)
                    }
                    Some(Argument::Uses(Symbol::Sound)) => {
                        let button = self.button_ui(ui, &name);
                        illustrated_picker_ui(&button, choices, sounds::SMALL, |ui, rect, sound| {
                            sounds.ui(ui, rect, sound, self.snapshot);
                        })
                    }
                    _ => picker_ui(&self.button_ui(ui, &name), true, choices),
                }
            }
        };
        picked
            .filter(|it| it != self.token.text)
            .map(Outcome::Changed)
    }

    /// About how much of a row it needs.
    pub(super) fn least_width(&self, ui: &Ui) -> f32 {
        match self.shape() {
            Shape::Number => 72.0,
            Shape::Text if self.is_long() => 200.0,
            Shape::Text => 118.0,
            Shape::OneOf(_) | Shape::Name => {
                let font = TextStyle::Button.resolve(ui.style());
                let text =
                    ui.painter()
                        .layout_no_wrap(self.token.text.to_owned(), font, theme::BLUE);
                text.size().x + ui.spacing().button_padding.x * 2.0 + 12.0
            }
        }
    }

    /// Whether its text takes the rest of the row, and wraps.
    fn is_long(&self) -> bool {
        self.line.arguments().len() == 1 || self.token.text.len() > 14
    }

    fn is_script(&self) -> bool {
        self.line.is(ConditionKey::Test) || self.line.spec.is_assignment
    }

    fn shape(&self) -> Shape {
        const WORDS: [&[&str]; 7] = [
            &["has", "not"],
            &["or", "and", "min", "max", "never"],
            &["set", "clear"],
            &["==", "!=", "<", "<=", ">", ">="],
            &["=", "+=", "-=", "*=", "/=", "<?=", ">?="],
            &["+", "-", "*", "/", "%"],
            &["(", ")"],
        ];
        let line = self.line;
        let names_something = matches!(
            line.key(),
            Some(ConversationKey::Goto | ConversationKey::Branch)
        ) || line.key::<ParagraphKey>().is_some()
            || line.key::<WordListKey>().is_some()
            || line.is(FilterKey::Attributes)
            || line.is(PlanetKey::Attributes)
            || line.is(SystemKey::Attributes);
        match line.spec.argument(self.index) {
            _ if self.is_script()
                && self.token.text.contains(|it: char| it.is_ascii_digit())
                && self.token.number().is_some() =>
            {
                Shape::Number
            }
            _ if self.is_script() => WORDS
                .into_iter()
                .find(|it| it.contains(&self.token.text))
                .map_or(Shape::Name, Shape::OneOf),
            Some(Argument::Number(_)) => Shape::Number,
            Some(Argument::Text) if names_something => Shape::Name,
            None
            | Some(
                Argument::Text
                | Argument::Prose
                | Argument::Defines(_)
                | Argument::Declares(Symbol::Placeholder),
            ) => Shape::Text,
            Some(_) => Shape::Name,
        }
    }

    fn button_ui(&self, ui: &mut Ui, name: &str) -> egui::Response {
        let text = match self.token.text {
            "" => RichText::new("Choose…").color(theme::on(ui, theme::ORANGE)),
            text => RichText::new(text),
        };
        // Names with figures after them make a column.
        let has_figures = matches!(
            self.line.spec.argument(self.index + 1),
            Some(Argument::Number(_))
        ) && self.index == 0;
        let width = if has_figures { self.key_width } else { 0.0 };
        let button = ui.add(Button::new((text, Atom::grow())).min_size(egui::vec2(width, 0.0)));
        widgets::name_input(&button, &format!("{name}: {}", self.token.text));
        let is_attribute =
            self.line.spec.argument(self.index) == Some(Argument::Declares(Symbol::Attribute));
        match attribute::find(self.token.text).filter(|_| is_attribute) {
            Some(it) => button.on_hover_text(format!("{} In {}.", it.help, it.unit)),
            None => button,
        }
    }

    /// What is typed is kept aside until the field is left, so that it is one step of the history.
    fn text_ui(&self, ui: &mut Ui, name: &str, is_number: bool) -> Option<Outcome> {
        let id = ui.scope_id().with("draft");
        let draft = ui
            .data(|it| it.get_temp::<(String, String)>(id))
            .filter(|it| it.0 == self.token.text);
        let mut text = draft.map_or_else(|| self.token.text.to_owned(), |it| it.1);
        let is_wrong = is_number && !self.is_script() && parse_number(text.trim()).is_none();
        let number_width = (text.len() as f32 * 8.0 + 14.0).clamp(64.0, 160.0);
        let widget = match is_number {
            true => TextEdit::singleline(&mut text)
                .desired_width(number_width)
                .text_color_opt(is_wrong.then_some(theme::on(ui, theme::RED))),
            false if self.is_long() => TextEdit::multiline(&mut text)
                .desired_rows(1)
                .return_key(None::<KeyboardShortcut>)
                .desired_width(ui.available_size_before_wrap().x.max(120.0) - 10.0),
            false => TextEdit::singleline(&mut text).desired_width(110.0),
        };
        let hint = self
            .line
            .spec
            .argument(self.index)
            .map(|it| it.to_string())
            .unwrap_or_default();
        let field = ui.add(widget.hint_text(&hint)).on_hover_text(&hint);
        widgets::name_input(&field, name);
        let is_entered =
            field.has_focus() && ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Enter));
        if is_entered {
            field.surrender_focus();
        }
        let is_left = field.lost_focus() || is_entered;
        let is_given_up = is_left && ui.input(|it| it.key_pressed(Key::Escape));
        let new = match is_number {
            true => text.trim().to_owned(),
            // What is copied from a page often ends with its line.
            false => text.trim_matches(['\r', '\n']).to_owned(),
        };
        let is_changed = new != self.token.text && !is_given_up;
        let is_typing = field.has_focus() && !is_left;
        let refusal = match is_number && !self.is_script() && !new.is_empty() {
            // Half a number is no fault while it is being typed.
            true if !is_typing && parse_number(&new).is_none() => Some("This is no number."),
            _ => None,
        };
        let refusal = unwritable(&new).or(refusal).filter(|_| is_changed);
        match is_typing || refusal.is_some() {
            true => ui.data_mut(|it| {
                it.insert_temp(id, (self.token.text.to_owned(), text));
            }),
            false => ui.data_mut(|it| it.remove::<(String, String)>(id)),
        }
        refusal
            .map(Outcome::Refused)
            .or((is_left && is_changed).then_some(Outcome::Changed(new)))
    }
}
