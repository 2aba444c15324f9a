//! What every screen is given: the game, the room that it has, and a queue for what is clicked.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Key, Rect, Response, Role, Sense, StrokeKind, Style, TextStyle, Ui,
    WidgetInfo, vec2,
};
use glam::{DVec2, Vec2};
use skywright_campaign::{Pilot, Uuid};
use skywright_flight::Motion;
use skywright_playtest::{Director, Game, Input, Stroke};
use skywright_shaders::Picture;
use skywright_syntax::Tree;
use skywright_universe::{FRAMES_PER_SECOND, System};

use super::keys;
use super::sound::Adjustment;
use super::widgets::{Cut, paint_line};
use crate::graphics::ship::SpritePainter;
use crate::graphics::{Canvas, Graphics, Unavailable};
use crate::{cockpit, theme};

/// What a click asks of the window, and not of the game.
#[derive(Clone)]
pub(super) enum Errand {
    Adjust(Adjustment),
    Import,
    Export(Arc<Tree>),
    Inspect(Uuid),
}

pub(super) struct Stage<'a> {
    pub(super) game: &'a Game,
    pub(super) pilot: &'a Pilot,
    pub(super) graphics: &'a mut Graphics,
    pub(super) rect: Rect,
    /// The size of plain text, in which all layout is measured.
    pub(super) em: f32,
    /// What is clicked is done once the screens have been drawn.
    pub(super) inputs: Vec<Input>,
    pub(super) errands: Vec<Errand>,
    /// Whether the game is a moment that has been gone back to.
    pub(super) is_past: bool,
    has_keyboard: bool,
}

/// How a picture takes up a rectangle of another shape.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    Within,
    Cover,
}

pub(super) struct Button<'a> {
    text: &'a str,
    inputs: Vec<Input>,
    errand: Option<Errand>,
    is_enabled: bool,
    is_lit: bool,
}

impl<'a> Button<'a> {
    /// One that stands for a key.
    pub(super) fn new(text: &'a str, stroke: impl Into<Stroke>) -> Self {
        Self::sending(text, Some(Input::Press(stroke.into())))
    }

    /// With nothing to send, it is greyed out.
    pub(super) fn sending(text: &'a str, input: Option<Input>) -> Self {
        Self {
            text,
            is_enabled: input.is_some(),
            inputs: Vec::from_iter(input),
            errand: None,
            is_lit: false,
        }
    }

    /// Likewise.
    pub(super) fn asking(text: &'a str, errand: Option<Errand>) -> Self {
        Self {
            is_enabled: errand.is_some(),
            errand,
            ..Self::sending(text, None)
        }
    }

    pub(super) fn after(mut self, input: Input) -> Self {
        self.inputs.insert(0, input);
        self
    }

    pub(super) fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub(super) fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    fn key(&self) -> Option<String> {
        match (self.inputs.last(), &self.errand) {
            (Some(&Input::Press(stroke)), _) => Some(keys::caption(stroke)),
            (_, Some(Errand::Adjust(adjustment))) => Some(adjustment.key().name().to_owned()),
            _ => None,
        }
    }
}

impl<'a> Stage<'a> {
    pub(super) fn new(
        director: &'a Director,
        graphics: &'a mut Graphics,
        view: &Response,
        style: &Style,
    ) -> Self {
        Self {
            game: director.game(),
            pilot: director.game().pilot(),
            is_past: director.timeline().position().is_some(),
            graphics,
            rect: view.rect,
            has_keyboard: view.has_focus(),
            em: TextStyle::Body.resolve(style).size,
            inputs: Vec::new(),
            errands: Vec::new(),
        }
    }

    /// The middle of the stage, clear of its edges, and at most so many ems wide and high.
    pub(super) fn page(&self, width: f32, height: f32) -> Cut {
        let room = self.rect.shrink(self.em * 0.6);
        let size = room.size().min(vec2(width, height) * self.em);
        self.cut(Rect::from_center_size(room.center(), size))
    }

    pub(super) fn cut(&self, rect: Rect) -> Cut {
        Cut { rect, em: self.em }
    }

    pub(super) fn painter(&mut self) -> SpritePainter<'_> {
        SpritePainter {
            snapshot: self.pilot.snapshot(),
            images: &mut self.graphics.images,
            seconds: self.game.frame() as f64 / FRAMES_PER_SECOND,
        }
    }

    /// Lets Page Up and Page Down scroll a long text of the top screen.
    pub(super) fn follow_page_keys(&self, ui: &Ui) {
        let presses = |key| ui.input(|it| it.num_presses(key)) as f32;
        let pages = presses(Key::PageUp) - presses(Key::PageDown);
        if self.has_keyboard && ui.is_enabled() && pages != 0.0 {
            ui.scroll_with_delta(vec2(0.0, pages * ui.clip_rect().height() * 0.8));
        }
    }

    /// The stars behind a screen.
    pub(super) fn paint_backdrop(&mut self, ui: &Ui) {
        /// Between the clouds of the haze, so that none is bright behind the text.
        const CAMERA: DVec2 = DVec2::splat(825.0);
        let mut canvas = Canvas::new(ui, self.rect, theme::SPACE);
        let nowhere = System::default();
        let system = self.pilot.system().unwrap_or(&nowhere);
        let camera = Motion {
            position: CAMERA,
            ..Motion::default()
        };
        cockpit::paint_sky(&mut canvas, system, camera, 1.0, &mut self.painter());
        canvas.finish(&self.graphics.renderer);
    }

    /// An image that is missing or corrupt is named in its place, since the player may be its author.
    pub(super) fn paint_picture(&mut self, ui: &Ui, rect: Rect, name: &str, fit: Fit) {
        /// A small image is enlarged only as much as the text is.
        const USUAL_EM: f32 = 13.0;
        if !ui.is_rect_visible(rect) || !rect.is_positive() {
            return;
        }
        let texture = match self
            .graphics
            .images
            .get(self.pilot.snapshot(), &name.into(), 0)
        {
            Ok(texture) => texture,
            Err(Unavailable::Loading) => return,
            Err(_) => {
                let text = format!("No image \"{name}\"");
                paint_line(ui, rect, Align2::CENTER_CENTER, &text, 0.85, theme::DIM);
                return;
            }
        };
        let room = Vec2::new(rect.width(), rect.height()) / texture.size();
        let scale = match fit {
            Fit::Within => room.min_element().min(self.em / USUAL_EM),
            Fit::Cover => room.max_element(),
        };
        let mut canvas = Canvas::new(ui, rect, Color32::TRANSPARENT);
        let picture = Picture::upright(canvas.local(rect.center()), texture.size() * scale);
        canvas.list.sprite(&texture, picture);
        canvas.finish(&self.graphics.renderer);
    }

    /// A picture across a column, so many ems high.
    pub(super) fn picture_ui(&mut self, ui: &mut Ui, name: &str, height: f32) {
        let size = vec2(ui.available_width(), (height * self.em).round());
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        self.paint_picture(ui, rect, name, Fit::Within);
    }

    /// Buttons of one width, side by side.
    pub(super) fn buttons_ui<'b>(
        &mut self,
        ui: &Ui,
        rect: Rect,
        buttons: impl IntoIterator<Item = Button<'b>>,
    ) {
        let buttons = Vec::from_iter(buttons);
        let places = self.cut(rect).columns(buttons.len());
        for (button, rect) in buttons.into_iter().zip(places) {
            self.button_ui(ui, rect, button);
        }
    }

    pub(super) fn button_ui(&mut self, ui: &Ui, rect: Rect, button: Button<'_>) {
        // It never takes the keyboard, whose Return and Space belong to the game.
        let sense = if button.is_enabled {
            Sense::CLICK
        } else {
            Sense::hover()
        };
        let response = ui.interact(rect, ui.scope_id().with(button.text), sense);
        let is_enabled = button.is_enabled && ui.is_enabled();
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, button.text));
        let (fill, edge, ink) = match () {
            () if !button.is_enabled => {
                (theme::WELL, theme::RAISED, theme::DIM.gamma_multiply(0.6))
            }
            () if button.is_lit => (theme::SELECTED, theme::BLUE, theme::BRIGHT),
            () if response.hovered() => (theme::BORDER, theme::DIM, theme::BRIGHT),
            () => (theme::RAISED, theme::BORDER, theme::TEXT),
        };
        let painter = ui.painter();
        painter.rect(rect, self.em * 0.25, fill, (1.0, edge), StrokeKind::Inside);
        let inner = rect.shrink2(vec2(self.em * 0.6, 0.0));
        let text =
            painter.layout_no_wrap(button.text.to_owned(), FontId::proportional(self.em), ink);
        let key = button.key().map(|key| {
            painter.layout_no_wrap(
                key,
                FontId::proportional(self.em * 0.8),
                ink.gamma_multiply(0.55),
            )
        });
        let spare = inner.width() - text.size().x - self.em * 0.4;
        let place = |align: Align2, size| align.align_size_within_rect(size, inner).min;
        match key.filter(|it| it.size().x <= spare) {
            Some(key) => {
                painter.galley(place(Align2::RIGHT_CENTER, key.size()), key, ink);
                painter.galley(place(Align2::LEFT_CENTER, text.size()), text, ink);
            }
            None => painter.galley(place(Align2::CENTER_CENTER, text.size()), text, ink),
        }
        if is_enabled && response.clicked() {
            let held = ui.input(|it| it.modifiers);
            self.errands.extend(button.errand);
            self.inputs
                .extend(button.inputs.into_iter().map(|input| match input {
                    Input::Press(stroke) => Input::Press(keys::with_modifiers(stroke, held)),
                    other => other,
                }));
        }
    }
}
