//! Playing a ship's animation.

use std::sync::Arc;

use egui::{Button, DragValue, Ui, vec2};
use skywright_universe::Sprite;

use crate::panes::{PaneContext, widgets};

/// It starts paused, so that an idle editor draws nothing.
#[derive(Default)]
pub(super) struct Playback {
    pub(super) seconds: f64,
    is_playing: bool,
    /// A frame rate that is being dragged or typed.
    draft_rate: Option<f64>,
}

impl Playback {
    /// Flares may be animated on a hull that is not.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        ship: &Arc<str>,
        sprite: &Sprite,
        shows_flares: bool,
        is_editable: bool,
        context: &mut PaneContext<'_>,
    ) {
        let texture = context
            .graphics
            .images
            .get(context.snapshot, &sprite.name, 0);
        let frames = texture.map_or(0, |it| it.frames());
        if frames < 2 && !shows_flares {
            self.is_playing = false;
            return;
        }
        ui.end_row();
        let text = if self.is_playing { "Pause" } else { "Play" };
        if ui
            .add(Button::new(text).min_size(vec2(52.0, 0.0)))
            .clicked()
        {
            self.is_playing ^= true;
            if self.is_playing && !sprite.repeats {
                self.seconds = 0.0;
            }
        }
        if self.is_playing {
            self.seconds += f64::from(ui.input(|it| it.stable_dt));
            ui.request_repaint();
        }
        if frames < 2 {
            return;
        }
        if ui
            .add_enabled(sprite.frame_rate.is_normal(), Button::new("Next frame"))
            .clicked()
        {
            self.is_playing = false;
            // Just past the start of the frame, where rounding cannot fall short of it.
            self.seconds =
                ((self.seconds * sprite.frame_rate).floor() + 1.0001) / sprite.frame_rate;
        }
        self.rate_ui(ui, ship, sprite, is_editable, context);
        ui.weak(format!(
            "Frame {} of {frames}",
            sprite.frame_at(self.seconds, frames) + 1
        ));
    }

    fn rate_ui(
        &mut self,
        ui: &mut Ui,
        ship: &Arc<str>,
        sprite: &Sprite,
        is_editable: bool,
        context: &mut PaneContext<'_>,
    ) {
        let mut rate = self.draft_rate.unwrap_or(sprite.frame_rate);
        let field = DragValue::new(&mut rate)
            .range(0.0..=600.0)
            .clamp_existing_to_range(false);
        let field = ui.add_enabled(
            is_editable,
            field
                .speed(0.1)
                .max_decimals(2)
                .update_while_editing(false)
                .suffix(" a second"),
        );
        widgets::name_input(&field, "Frame rate");
        self.draft_rate = field.changed().then_some(rate).or(self.draft_rate);
        let rate = self.draft_rate.take_if(|_| !field.dragged());
        if let Some(rate) =
            rate.filter(|it| it.is_finite() && !ui.input(|it| it.key_pressed(egui::Key::Escape)))
        {
            let ship = Arc::clone(ship);
            context.edit(move |desk| desk.set_frame_rate(&ship, rate));
        }
    }
}
