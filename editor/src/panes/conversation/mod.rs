//! The conversation graph.

mod chart;
mod layered;
mod paint;

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
use skywright_analysis::{ConversationName, SourceFile};
use skywright_workspace::Snapshot;

use self::chart::{Chart, Notice};
use super::last_good::LastGood;
use super::{Command, PaneContext, widgets};
use crate::figures::counted;
use crate::graphics::{Camera, Wheel};
use crate::selection::Place;
use crate::theme;

pub(crate) const TOO_LARGE: &str = "This conversation has too many steps or jumps to draw.";
const OVERVIEW_WIDTH: f32 = 76.0;

pub(crate) struct ConversationPane {
    last_good: LastGood,
    camera: Camera,
    shown: Option<Shown>,
    /// The card that was last clicked or jumped to.
    marked: Option<usize>,
    wanted_framing: Option<Framing>,
}

struct Shown {
    name: ConversationName,
    file: Arc<SourceFile>,
    chart: Option<Arc<Chart>>,
}

#[derive(Clone, Copy)]
enum Framing {
    Start,
    All,
    Card(usize),
}

impl Default for ConversationPane {
    fn default() -> Self {
        Self {
            last_good: LastGood::default(),
            camera: Camera::new(0.02..=2.5),
            shown: None,
            marked: None,
            wanted_framing: None,
        }
    }
}

impl ConversationPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        const NOTHING_PICKED: &str = "Pick a conversation or a mission in the browser.";
        let Some(name) = &context.selection.conversation else {
            return widgets::placeholder_ui(ui, NOTHING_PICKED);
        };
        let snapshot = self.last_good.snapshot_ui(ui, context.snapshot, |it| {
            it.index.conversation(name).is_some()
        });
        let Some(shown) = self.refresh(ui.ctx(), &snapshot, name) else {
            return widgets::placeholder_ui(ui, NOTHING_PICKED);
        };
        let (path, Some(chart)) = (Arc::clone(shown.file.path()), shown.chart.clone()) else {
            return widgets::placeholder_ui(ui, TOO_LARGE);
        };
        widgets::toolbar_ui(ui, |ui| self.toolbar_ui(ui, name, &chart));
        if let Some(card) = self.view_ui(ui, &chart) {
            self.marked = Some(card);
            context.commands.push(Command::GoTo(Place {
                path,
                position: chart.cards[card].position,
            }));
        }
    }

    fn refresh(
        &mut self,
        context: &egui::Context,
        snapshot: &Snapshot,
        name: &ConversationName,
    ) -> Option<&Shown> {
        let (file, node) = snapshot.index.conversation(name)?;
        if self.shown.as_ref().is_none_or(|shown| shown.name != *name) {
            (self.wanted_framing, self.marked) = (Some(Framing::Start), None);
        }
        self.shown
            .take_if(|shown| shown.name != *name || !Arc::ptr_eq(&shown.file, file));
        Some(self.shown.get_or_insert_with(|| Shown {
            name: name.clone(),
            file: Arc::clone(file),
            chart: Chart::new(context, file.tree(), node).map(Arc::new),
        }))
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, name: &ConversationName, chart: &Chart) {
        ui.label(RichText::new(name.to_string()).color(theme::BRIGHT));
        ui.weak(counted(chart.cards.len(), "step"));
        ui.end_row();
        for (text, framing) in [("To the start", Framing::Start), ("Show all", Framing::All)] {
            if ui.button(text).clicked() {
                self.wanted_framing = Some(framing);
            }
        }
        let cards = || chart.cards.iter().enumerate();
        let labels: Vec<_> = cards()
            .flat_map(|(index, card)| card.labels.iter().map(move |label| (index, label)))
            .collect();
        let mut picked = None;
        ui.add_enabled_ui(!labels.is_empty(), |ui| {
            ui.menu_button("To a label", |ui| {
                egui::ScrollArea::vertical()
                    .max_height(360.0)
                    .show(ui, |ui| {
                        for &(card, label) in &labels {
                            picked = picked.or(ui.button(label).clicked().then_some(card));
                        }
                    });
            });
        });
        for notice in Notice::ALL {
            let found: Vec<_> = cards()
                .filter(|(_, card)| card.notice == Some(notice))
                .map(|(index, _)| index)
                .collect();
            let text = RichText::new(counted(found.len(), notice.noun())).color(notice.color());
            if !found.is_empty()
                && ui
                    .button(text)
                    .on_hover_text("Go to the next one")
                    .clicked()
            {
                picked = found
                    .iter()
                    .find(|&&card| Some(card) > self.marked)
                    .or(found.first())
                    .copied();
            }
        }
        if let Some(card) = picked {
            (self.marked, self.wanted_framing) = (Some(card), Some(Framing::Card(card)));
        }
    }

    /// Gives the card that was clicked.
    fn view_ui(&mut self, ui: &mut Ui, chart: &Chart) -> Option<usize> {
        let view = widgets::view_ui(ui, "Conversation graph");
        let (stage, overview) = view
            .rect
            .split_left_right_at_x(view.rect.right() - OVERVIEW_WIDTH);
        self.camera
            .follow_pointer(&view.clone().with_new_rect(stage), Wheel::Scrolls);
        self.frame(chart, stage);
        self.overview_ui(ui, chart, overview, stage);

        let screen_from_chart = self.camera.screen_from_world(stage);
        let (mut clicked, mut hovered) = (None, None);
        for (index, card) in chart.cards.iter().enumerate() {
            let rect = (screen_from_chart * card.rect).intersect(stage);
            if !rect.is_positive() {
                continue;
            }
            let mut response = ui
                .interact(rect, view.id.with(index), Sense::click())
                .on_hover_cursor(egui::CursorIcon::PointingHand);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &card.text));
            if card.is_shortened || self.camera.zoom() < 0.7 {
                response = response.on_hover_text(&card.text);
            }
            clicked = clicked.or(response.clicked().then_some(index));
            hovered = hovered.or(response.hovered().then_some(index));
        }
        let painter = ui.painter_at(stage);
        painter.rect_filled(stage, 0.0, theme::WELL);
        paint::paint(&painter, chart, screen_from_chart, hovered.or(self.marked));
        clicked
    }

    fn frame(&mut self, chart: &Chart, stage: Rect) {
        const SMALLEST_READABLE: f32 = 0.85;
        match self.wanted_framing.take() {
            Some(Framing::Start) => {
                self.camera.fit(chart.bounds, stage, 1.0);
                if self.camera.zoom() < SMALLEST_READABLE {
                    self.camera.set_zoom(1.0);
                }
                let visible = self.camera.visible(stage);
                let x = if visible.width() < chart.bounds.width() {
                    chart.cards[0].rect.center().x
                } else {
                    visible.center().x
                };
                self.camera.center =
                    pos2(x, chart.cards[0].rect.top() + visible.height() / 2.0 - 24.0);
            }
            Some(Framing::All) => self.camera.fit(chart.bounds, stage, 1.0),
            Some(Framing::Card(card)) => {
                self.camera.center = chart.cards[card].rect.center();
                self.camera
                    .set_zoom(self.camera.zoom().max(SMALLEST_READABLE));
            }
            None => {}
        }
        // The chart cannot be lost by scrolling past it, nor by an edit that shortens it.
        let slack = (self.camera.visible(stage).size() / 2.0 - Vec2::splat(20.0)).max(Vec2::ZERO);
        self.camera.center = chart.bounds.expand2(slack).clamp(self.camera.center);
    }

    /// The whole chart in a strip at the side, which can be clicked like a scroll bar.
    fn overview_ui(&mut self, ui: &mut Ui, chart: &Chart, strip: Rect, stage: Rect) {
        let response = ui.interact(
            strip,
            ui.scope_id().with("overview"),
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::ScrollBar, true, "Overview"));
        let scale = ((strip.size() - vec2(12.0, 12.0)) / chart.bounds.size())
            .min_elem()
            .clamp(1e-4, 0.15);
        let top = strip.center_top() + vec2(0.0, 6.0);
        let screen_from_chart = TSTransform::new(top - chart.bounds.center_top() * scale, scale);
        if let Some(pointer) = response.interact_pointer_pos() {
            self.camera.center = chart.bounds.clamp(screen_from_chart.inverse() * pointer);
        }
        paint::paint_overview(
            &ui.painter_at(strip),
            chart,
            screen_from_chart,
            self.camera.visible(stage),
        );
    }
}

/// A whole conversation at full size, for making a picture of it.
pub(crate) struct Poster(Chart);

impl Poster {
    const MARGIN: f32 = 32.0;

    /// Gives `None` if there is no such conversation, or it is [`TOO_LARGE`].
    pub(crate) fn new(
        context: &egui::Context,
        snapshot: &Snapshot,
        name: &ConversationName,
    ) -> Option<Self> {
        let (file, node) = snapshot.index.conversation(name)?;
        Chart::new(context, file.tree(), node).map(Self)
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.0.bounds.expand(Self::MARGIN).size()
    }

    /// Fills `ui` with the part that starts `offset` points from the top left, at `zoom`.
    pub(crate) fn paint(&self, ui: &Ui, offset: Vec2, zoom: f32) {
        let top_left = self.0.bounds.expand(Self::MARGIN).min.to_vec2();
        ui.painter().rect_filled(ui.clip_rect(), 0.0, theme::WELL);
        paint::paint(
            ui.painter(),
            &self.0,
            TSTransform::new(-top_left * zoom - offset, zoom),
            None,
        );
    }
}
