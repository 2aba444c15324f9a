//! Graphs of cards, which conversations and the story are both drawn as.

mod chart;
mod curve;
mod layered;
mod paint;

use egui::emath::TSTransform;
use egui::{Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

pub(crate) use self::chart::{Arrow, Card, Chart};
pub(crate) use self::paint::Marks;
use super::widgets;
use crate::graphics::{Camera, Wheel};
use crate::theme;

const SMALLEST_READABLE: f32 = 0.85;
const OVERVIEW_WIDTH: f32 = 76.0;
/// A view that is narrower has no room for the overview.
const LEAST_WIDTH_WITH_OVERVIEW: f32 = 560.0;

/// A view of a chart that can be panned and zoomed.
pub(super) struct Viewer {
    camera: Camera,
    pub(super) wanted_framing: Option<Framing>,
}

/// What one frame has drawn.
pub(super) struct Drawn {
    pub(super) stage: Rect,
    pub(super) screen_from_chart: TSTransform,
    /// The cards that are in view.
    pub(super) cards: Vec<(usize, Response)>,
}

impl Drawn {
    /// The card that the pointer is on, or that was clicked, with what was done to it.
    pub(super) fn touched(&self) -> Option<(usize, Response)> {
        self.cards
            .iter()
            .rfind(|it| it.1.hovered() || it.1.clicked())
            .cloned()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Framing {
    Start,
    All,
    Card(usize),
    /// Moves only if the card is out of view.
    Reveal(usize),
    /// All, if that can be read, or else this card.
    AllOr(usize),
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            camera: Camera::new(0.02..=2.5),
            wanted_framing: None,
        }
    }
}

impl Viewer {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        name: &str,
        chart: &Chart,
        mut marks: Marks<'_>,
    ) -> Drawn {
        let view = widgets::view_ui(ui, name);
        let has_overview = view.rect.width() >= LEAST_WIDTH_WITH_OVERVIEW;
        let (stage, overview) = view.rect.split_left_right_at_x(
            view.rect.right() - if has_overview { OVERVIEW_WIDTH } else { 0.0 },
        );
        self.camera
            .follow_pointer(&view.clone().with_new_rect(stage), Wheel::Scrolls);
        self.frame(chart, stage);
        if has_overview {
            self.overview_ui(ui, chart, overview, stage);
        }

        let screen_from_chart = self.camera.screen_from_world(stage);
        let mut cards = Vec::new();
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
            if response.hovered() || response.clicked() {
                marks.marked = Some(index);
            }
            cards.push((index, response));
        }
        let painter = ui.painter_at(stage);
        painter.rect_filled(stage, 0.0, theme::WELL);
        paint::paint(&painter, chart, screen_from_chart, &marks);
        Drawn {
            stage,
            screen_from_chart,
            cards,
        }
    }

    fn frame(&mut self, chart: &Chart, stage: Rect) {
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
            Some(Framing::AllOr(card)) => {
                self.camera.fit(chart.bounds, stage, 1.0);
                if self.camera.zoom() < SMALLEST_READABLE * 0.8 {
                    self.center_on(chart, card);
                }
            }
            Some(Framing::Reveal(card))
                if chart.cards.get(card).is_some_and(|it| {
                    self.camera
                        .visible(stage)
                        .shrink(50.0)
                        .contains_rect(it.rect)
                }) => {}
            Some(Framing::Card(card) | Framing::Reveal(card)) => self.center_on(chart, card),
            None => {}
        }
        // The chart cannot be lost by scrolling past it, nor by an edit that shortens it.
        let slack = (self.camera.visible(stage).size() / 2.0 - Vec2::splat(20.0)).max(Vec2::ZERO);
        self.camera.center = chart.bounds.expand2(slack).clamp(self.camera.center);
    }

    fn center_on(&mut self, chart: &Chart, card: usize) {
        self.camera.center = chart
            .cards
            .get(card)
            .map_or(self.camera.center, |it| it.rect.center());
        self.camera
            .set_zoom(self.camera.zoom().max(SMALLEST_READABLE));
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

/// A whole chart at full size, for making a picture of it.
pub(crate) struct Poster(pub(crate) Chart);

impl Poster {
    const MARGIN: f32 = 32.0;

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
            &Marks::default(),
        );
    }
}
