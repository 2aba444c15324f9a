//! Changing a conversation in its graph: text in the cards, arrows by their handles, the rest by menu.

use egui::emath::TSTransform;
use egui::{
    Area, Frame, Id, Key, KeyboardShortcut, Modifiers, Order, Rect, Response, Role, Sense,
    TextEdit, Ui, Vec2, WidgetInfo,
};
use skywright_assist::figures;
use skywright_authoring::{Desk, DeskError, Destination, LineRef, NewStep};
use skywright_script::{Ending, Route};
use skywright_syntax::quote;

use super::Flow;
use super::flow::Shape;
use crate::panes::{PaneContext, widgets};
use crate::theme;

const KEEP: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Enter);

/// The conversation as this frame shows it.
pub(super) struct Board<'a> {
    pub(super) flow: &'a Flow,
    pub(super) conversation: LineRef,
    pub(super) stage: Rect,
    pub(super) screen_from_chart: TSTransform,
}

#[derive(Default)]
pub(super) struct Editing {
    draft: Option<Draft>,
}

/// The text of a card, while it is being written.
struct Draft {
    card: usize,
    /// What the card said, by which it is found again when the file changes.
    original: Shape,
    text: String,
    had_keyboard: bool,
}

impl Board<'_> {
    fn edit(
        &self,
        context: &mut PaneContext<'_>,
        gesture: impl FnOnce(&mut Desk, &LineRef) -> Result<(), DeskError> + 'static,
    ) {
        let conversation = self.conversation.clone();
        context.edit(move |desk| gesture(desk, &conversation));
    }

    fn rect(&self, card: usize) -> Rect {
        self.screen_from_chart * self.flow.chart.cards[card].rect
    }
}

impl Editing {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        board: &Board<'_>,
        cards: &[(usize, Response)],
        context: &mut PaneContext<'_>,
    ) {
        for (card, response) in cards {
            if response.double_clicked() {
                self.begin(board, *card);
            }
            response.context_menu(|ui| self.menu_ui(ui, board, *card, context));
        }
        for &(card, _) in cards
            .iter()
            .filter(|_| board.screen_from_chart.scaling > 0.5)
        {
            handles_ui(ui, board, card, context);
        }
        self.draft_ui(ui, board, context);
    }

    pub(super) fn cancel(&mut self) {
        self.draft = None;
    }

    fn begin(&mut self, board: &Board<'_>, card: usize) {
        if let Shape::Text(text) = &board.flow.facts[card].shape {
            self.draft = Some(Draft {
                card,
                original: Shape::Text(text.clone()),
                text: text.clone(),
                had_keyboard: false,
            });
        }
    }

    fn menu_ui(
        &mut self,
        ui: &mut Ui,
        board: &Board<'_>,
        card: usize,
        context: &mut PaneContext<'_>,
    ) {
        let shape = &board.flow.facts[card].shape;
        if matches!(shape, Shape::Text(_)) && ui.button("Write its text").clicked() {
            self.begin(board, card);
        }
        let additions: &[_] = match shape {
            Shape::End => &[],
            Shape::Choice => &[("Add an answer", NewStep::Text)],
            _ => &[
                ("Add text after", NewStep::Text),
                ("Add a choice after", NewStep::Choice),
                ("Add a branch after", NewStep::Branch),
                ("Add an action after", NewStep::Action),
            ],
        };
        for &(_, new) in additions.iter().filter(|it| ui.button(it.0).clicked()) {
            board.edit(context, move |desk, it| desk.insert_step(it, card, new));
        }
        for &(route, name) in shape.ways() {
            ui.menu_button(format!("End here{name}"), |ui| {
                for ending in Ending::ALL
                    .into_iter()
                    .filter(|&it| ui.button(figures::ending(it)).clicked())
                {
                    board.edit(context, move |desk, it| {
                        desk.direct(it, card, route, Destination::End(ending))
                    });
                }
            });
        }
        let facts = &board.flow.facts;
        let moves = [
            (
                "Move earlier",
                facts.iter().position(|it| it.follower == Some(card)),
            ),
            ("Move later", facts[card].follower.map(|_| card)),
        ];
        for (text, first) in moves {
            if let Some(first) = first.filter(|_| ui.button(text).clicked()) {
                board.edit(context, move |desk, it| desk.swap_steps(it, first));
            }
        }
        if *shape == Shape::End {
            ui.weak("Drag the arrow that leads here to somewhere else.");
        } else if *shape != Shape::Start && ui.button("Delete").clicked() {
            board.edit(context, move |desk, it| desk.delete_step(it, card));
        }
    }

    fn draft_ui(&mut self, ui: &Ui, board: &Board<'_>, context: &mut PaneContext<'_>) {
        let Some(draft) = &mut self.draft else {
            return;
        };
        let facts = &board.flow.facts;
        let card = (0..facts.len())
            .filter(|&it| facts[it].shape == draft.original)
            .min_by_key(|it| it.abs_diff(draft.card));
        let rect = card.map_or(board.stage.shrink(40.0), |it| board.rect(it));
        let area = Area::new(Id::unique("card text"))
            .order(Order::Foreground)
            .fixed_pos(rect.min)
            .constrain_to(board.stage);
        let shown = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                draft.ui(ui, card.is_some(), rect.width().clamp(340.0, 600.0))
            })
        });
        if ui.input(|it| it.key_pressed(Key::Escape)) {
            return self.cancel();
        }
        if let Some(card) = card
            && let Some(Draft { text, original, .. }) = self.draft.take_if(|_| shown.inner.inner)
            && original != Shape::Text(text.clone())
        {
            board.edit(context, move |desk, it| {
                desk.write_step(
                    it,
                    card,
                    &Vec::from_iter(text.lines().filter(|it| !it.trim().is_empty())),
                )
            });
        }
    }
}

impl Draft {
    /// Says whether it is finished. One that cannot be kept stays open, so that it is not lost.
    fn ui(&mut self, ui: &mut Ui, has_card: bool, width: f32) -> bool {
        let is_done = ui.input_mut(|it| it.consume_shortcut(&KEEP));
        let id = Id::unique("card text field");
        if !self.had_keyboard {
            TextEdit::store_state(ui.ctx(), id, Default::default());
        }
        let field = ui.add(
            TextEdit::multiline(&mut self.text)
                .id(id)
                .desired_rows(3)
                .desired_width(width),
        );
        widgets::name_input(&field, "Text of the step");
        let obstacle = match has_card {
            true => self
                .text
                .lines()
                .any(|it| quote(it, None).is_none())
                .then_some("A paragraph cannot hold both \" and `."),
            false => Some("The file no longer has this step. Copy your text, then press Esc."),
        };
        match obstacle {
            Some(reason) => ui.colored_label(theme::on(ui, theme::YELLOW), reason),
            None => ui.small(format!(
                "A line is a paragraph. {} keeps it, and Esc does not.",
                ui.format_shortcut(&KEEP)
            )),
        };
        let is_left = self.had_keyboard && !field.has_focus();
        self.had_keyboard |= field.has_focus();
        if !self.had_keyboard {
            field.request_focus();
        }
        obstacle.is_none() && (is_done || is_left)
    }
}

/// A dot under a card for each way that it leads on, which is dragged to where that is to lead.
fn handles_ui(ui: &mut Ui, board: &Board<'_>, card: usize, context: &mut PaneContext<'_>) {
    let (ways, rect, painter) = (
        board.flow.facts[card].shape.ways(),
        board.rect(card),
        ui.painter_at(board.stage),
    );
    for (&(route, name), number) in ways.iter().zip(1_u8..) {
        let center = rect.lerp_inside([f32::from(number) / (ways.len() + 1) as f32, 1.0]);
        let place = Rect::from_center_size(center, Vec2::splat(14.0)).intersect(board.stage);
        let handle = ui.interact(place, Id::unique(("handle", card, number)), Sense::drag());
        handle.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                format!("Arrow from {}{name}", board.flow.chart.cards[card].text),
            )
        });
        if handle.dragged() || ui.rect_contains_pointer(rect.expand(8.0)) {
            painter.circle(
                center,
                5.0,
                if route == Route::IfFalse {
                    theme::ORANGE
                } else {
                    theme::BLUE
                },
                (1.0, theme::WELL),
            );
        }
        let Some(pointer) = handle
            .clone()
            .on_hover_text(format!("Drag to where it is to lead{name}"))
            .interact_pointer_pos()
        else {
            continue;
        };
        let target =
            (0..board.flow.facts.len()).find(|&it| it != card && board.rect(it).contains(pointer));
        painter.line_segment([center, pointer], (2.0, theme::BLUE));
        if let Some(target) = target {
            painter.rect_stroke(
                board.rect(target),
                5.0,
                (2.0, theme::BLUE),
                egui::StrokeKind::Outside,
            );
            if handle.drag_stopped() {
                board.edit(context, move |desk, it| {
                    desk.direct(it, card, route, Destination::Step(target))
                });
            }
        }
    }
}
