//! Pausing, stepping, the speed, and the timeline.

use egui::{Button, ComboBox, Key, Modifiers, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use skywright_campaign::{short_date, system_name};
use skywright_playtest::{Director, Game, Screen, Steering};
use skywright_universe::FRAMES_PER_SECOND;

use super::{Booth, Deck};
use crate::panes::widgets;
use crate::theme;

const SPEEDS: [(f32, &str); 7] = [
    (0.125, "⅛×"),
    (0.25, "¼×"),
    (0.5, "½×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (16.0, "16×"),
];
const USUAL_SPEED: usize = 3;

pub(in crate::game) struct Transport {
    is_paused: bool,
    speed: usize,
    /// Whether flight goes on while something else has the keyboard.
    pub(in crate::game) runs_unattended: bool,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            is_paused: false,
            speed: USUAL_SPEED,
            runs_unattended: false,
        }
    }
}

impl Transport {
    /// How fast flight is to go, unless it is to stand still.
    pub(in crate::game) fn speed(&self, director: &Director) -> Option<f32> {
        (!self.is_paused && director.halt().is_none()).then_some(SPEEDS[self.speed].0)
    }

    pub(in crate::game) fn play(&mut self, director: &mut Director) {
        self.is_paused = false;
        director.resume();
    }

    fn rewind(&mut self, director: &mut Director, moment: usize) {
        self.is_paused = true;
        director.rewind(moment);
    }
}

impl Deck {
    pub(super) fn transport_ui(&mut self, ui: &mut Ui, booth: &mut Booth<'_>, has_keyboard: bool) {
        let hears = |ui: &Ui, modifiers, key| {
            has_keyboard && ui.input_mut(|it| it.consume_key(modifiers, key))
        };
        let (transport, director) = (&mut self.transport, &mut *booth.director);
        ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
        if let Some(moment) = timeline_ui(ui, director) {
            transport.rewind(director, moment);
        }
        ui.horizontal(|ui| {
            let is_running = transport.speed(director).is_some();
            let toggle =
                Button::new(if is_running { "Pause" } else { "Play" }).min_size(vec2(52.0, 0.0));
            if ui.add(toggle).on_hover_text("F9").clicked() || hears(ui, Modifiers::NONE, Key::F9) {
                match is_running {
                    true => transport.is_paused = true,
                    false => transport.play(director),
                }
                booth.has_acted |= !is_running;
            }
            if ui
                .button("Back")
                .on_hover_text("To the moment before (Shift+F10)")
                .clicked()
                || hears(ui, Modifiers::SHIFT, Key::F10)
            {
                transport.rewind(director, director.timeline().previous(director.game()));
            }
            if ui.button("Step").on_hover_text("One frame (F10)").clicked()
                || hears(ui, Modifiers::NONE, Key::F10)
            {
                transport.is_paused = true;
                director.resume();
                director.step(Steering::default());
            }
            let (slower, faster) = (
                hears(ui, Modifiers::NONE, Key::F3),
                hears(ui, Modifiers::NONE, Key::F4),
            );
            transport.speed = (transport.speed + usize::from(faster))
                .saturating_sub(slower.into())
                .min(SPEEDS.len() - 1);
            let speed = ComboBox::from_id_salt("speed")
                .width(48.0)
                .selected_text(SPEEDS[transport.speed].1)
                .show_ui(ui, |ui| {
                    for (index, (_, title)) in SPEEDS.iter().enumerate() {
                        ui.selectable_value(&mut transport.speed, index, *title);
                    }
                });
            widgets::name_input(&speed.response.on_hover_text("Speed (F3, F4)"), "Speed");
            ui.menu_button("Options", |ui| {
                self.overlays.menu_ui(ui);
                ui.separator();
                ui.checkbox(
                    &mut transport.runs_unattended,
                    "Fly on while I type elsewhere",
                );
            });
            self.shows_tools ^= hears(ui, Modifiers::NONE, Key::F2);
            widgets::switch_ui(ui, &mut self.shows_tools, "Tools").on_hover_text("F2");
            let state = match () {
                () if director.timeline().position().is_some() => {
                    format!("Rewound to {}", caption(director.game()))
                }
                () if transport.speed(director).is_none() => {
                    format!("Paused at frame {}", director.game().frame())
                }
                () if !has_keyboard && !transport.runs_unattended => {
                    "Paused. Click the game to play on.".to_owned()
                }
                () => String::new(),
            };
            ui.add(egui::Label::new(egui::RichText::new(state).weak()).truncate());
        });
    }
}

/// A bar with a place for each moment. Gives the one that is clicked or dragged to.
fn timeline_ui(ui: &mut Ui, director: &Director) -> Option<usize> {
    let (timeline, moments) = (director.timeline(), director.timeline().moments());
    let (rect, bar) =
        ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::CLICK | Sense::DRAG);
    let (track, last) = (
        rect.shrink2(vec2(5.0, 5.0)),
        moments.len().saturating_sub(1),
    );
    let shown = timeline.position().unwrap_or(last);
    bar.widget_info(|| WidgetInfo {
        value: Some(shown as f64),
        ..WidgetInfo::labeled(Role::Slider, true, "Timeline")
    });
    let x_of =
        |index: usize| track.right() - track.width() * (last - index) as f32 / last.max(1) as f32;
    let index_at = |x: f32| {
        (((x - track.left()) / track.width()).clamp(0.0, 1.0) * last as f32).round() as usize
    };

    let painter = ui.painter();
    painter.rect_filled(track, 2.0, theme::on(ui, theme::RAISED));
    // What is flown is blue, and what is done on the ground is grey.
    for (index, pair) in moments.windows(2).enumerate() {
        let color = theme::on(
            ui,
            if pair[0].game().space().is_some() {
                theme::BLUE
            } else {
                theme::DIM
            },
        );
        let stretch = Rect::from_x_y_ranges(x_of(index)..=x_of(index + 1), track.y_range());
        painter.rect_filled(
            stretch,
            0.0,
            color.gamma_multiply(if index < shown { 0.7 } else { 0.25 }),
        );
    }
    for (index, _) in moments
        .iter()
        .enumerate()
        .filter(|it| it.1.precedes_an_offer())
    {
        painter.vline(
            x_of(index),
            rect.shrink(1.0).y_range(),
            (2.0, theme::on(ui, theme::YELLOW)),
        );
    }
    painter.circle_filled(
        pos2(x_of(shown), track.center().y),
        5.0,
        theme::on(ui, theme::BRIGHT),
    );

    let picked = bar.interact_pointer_pos().map(|it| index_at(it.x));
    if let Some(moment) = bar.hover_pos().and_then(|it| moments.get(index_at(it.x))) {
        let offer = if moment.precedes_an_offer() {
            "\nA mission is about to be offered."
        } else {
            ""
        };
        bar.on_hover_text_at_pointer(caption(moment.game()) + offer);
    }
    picked.filter(|&it| Some(it) != timeline.position())
}

/// Where and when a game is.
fn caption(game: &Game) -> String {
    let pilot = game.pilot();
    let (date, seconds) = (
        short_date(pilot.date()),
        game.frame() as f64 / FRAMES_PER_SECOND,
    );
    match (game.screens().last(), &pilot.here().planet) {
        (Some(screen), _) if !game.can_resume() => screen.name().to_owned(),
        (Some(Screen::Planet(_)), Some(planet)) => format!("{planet}, {date}"),
        (Some(screen), Some(planet)) => format!("{} on {planet}, {date}", screen.name()),
        _ => format!(
            "{}, {date}, after {seconds:.1} s of flight",
            system_name(pilot, &pilot.here().system)
        ),
    }
}
