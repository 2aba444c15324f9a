//! Playing from here: beginning with a shortcut, and showing what that has assumed.

use std::sync::Arc;

use chrono::NaiveDate;
use egui::{CollapsingHeader, Frame, Margin, Panel, RichText, ScrollArea, Ui};
use skywright_assist::figures::counted;
use skywright_campaign::{Assumption, Origin};
use skywright_playtest::Shortcut;
use skywright_workspace::Snapshot;

use super::GameView;
use crate::theme;

/// A view that is wider than this, for its height, has the list at its side.
const WIDE: f32 = 1.6;

/// How the game that is being played was begun.
pub(super) struct Briefing {
    origin: Origin,
    shortcut: Shortcut,
    assumptions: Vec<Assumption>,
    is_open: bool,
    /// The day that it began, until the pilot has moved on from that.
    first_day: Option<NaiveDate>,
}

impl GameView {
    /// Saves the pilot who is playing, and turns to a scratch one. If that fails, nothing changes.
    pub(crate) fn play_from(
        &mut self,
        snapshot: &Arc<Snapshot>,
        origin: &Origin,
        shortcut: &Shortcut,
    ) -> anyhow::Result<&[Assumption]> {
        self.director.save();
        let mut game = self.director.game().clone();
        game.reload(snapshot);
        game.begin(origin)?;
        let assumptions = self.director.take_shortcut(game, shortcut)?.assumptions;
        self.deck.transport.play(&mut self.director);
        self.is_unsettled = true;
        let briefing = Briefing {
            origin: origin.clone(),
            shortcut: shortcut.clone(),
            assumptions,
            is_open: (self.briefing.as_ref()).is_none_or(|it| it.is_open || it.first_day.is_none()),
            first_day: Some(self.director.game().pilot().date()),
        };
        Ok(&self.briefing.insert(briefing).assumptions)
    }

    /// A new game with the same seed and pilots, begun by the same shortcut if this one was.
    pub(super) fn afresh(&self, snapshot: &Arc<Snapshot>) -> Self {
        let mut fresh = Self::new(snapshot, self.seed, self.folder.clone());
        if let Some(briefing) = &self.briefing
            && let Err(error) = fresh.play_from(snapshot, &briefing.origin, &briefing.shortcut)
        {
            fresh.refuse(format!("Cannot play from there again: {error}."));
        }
        fresh
    }

    /// A bar above the game and a list by it, for as long as the scratch pilot plays.
    pub(super) fn briefing_ui(&mut self, ui: &mut Ui) {
        self.briefing
            .take_if(|_| !self.director.game().is_from_shortcut());
        let Some(briefing) = &mut self.briefing else {
            return;
        };
        // "You are on…" no longer holds, and the flight has better use for the room.
        let today = self.director.game().pilot().date();
        briefing.is_open &= briefing.first_day.take_if(|it| *it != today).is_none();
        let (was_open, frame) = (briefing.is_open, Frame::new().fill(ui.visuals().panel_fill));
        let bar = Panel::top("briefing").frame(frame.inner_margin(Margin::symmetric(8, 3)));
        let restarts = bar.show(ui, |ui| briefing.bar_ui(ui)).inner;
        if briefing.is_open && briefing.assumptions.len() > 1 {
            // It goes where the game has room to spare.
            let room = ui.available_size();
            let panel = match room.x > WIDE * room.y {
                true => Panel::right("assumed beside").exact_size((room.x * 0.22).min(300.0)),
                false => {
                    let rows = (briefing.assumptions.len() + 1) as f32;
                    Panel::bottom("assumed below").exact_size((room.y * 0.2).min(rows * 22.0))
                }
            };
            panel
                .frame(frame.inner_margin(8))
                .resizable(false)
                .show(ui, |ui| briefing.list_ui(ui));
        }
        self.wants_focus |= restarts || was_open != briefing.is_open;
        if restarts {
            let shortcut = briefing.shortcut.clone();
            self.play_again(&shortcut);
        }
    }

    /// Takes a shortcut with the files as they are now, and the pilot that the last one began with.
    pub(super) fn play_again(&mut self, shortcut: &Shortcut) {
        let origin = self.briefing.as_ref().map(|it| it.origin.clone());
        let snapshot = Arc::clone(self.director.game().files());
        if let Err(error) = self.play_from(&snapshot, &origin.unwrap_or_default(), shortcut) {
            self.refuse(format!("Cannot play from {shortcut}: {error}."));
        }
    }
}

impl Briefing {
    /// Says whether it is to be begun again.
    fn bar_ui(&mut self, ui: &mut Ui) -> bool {
        let bar = ui.horizontal_wrapped(|ui| {
            let title = RichText::new(format!("From {}", self.shortcut));
            ui.label(title.color(theme::on(ui, theme::BRIGHT)));
            let again = ui
                .button("Begin again")
                .on_hover_text("With the files as they are now");
            ui.toggle_value(
                &mut self.is_open,
                counted(self.assumptions.len(), "assumption"),
            );
            // A list of one is not worth the room that it would take from the game.
            if let ([only], true) = (&self.assumptions[..], self.is_open) {
                ui.label(format!("{only}."));
            }
            if matches!(self.assumptions.last(), Some(Assumption::Forced(_))) {
                ui.colored_label(theme::on(ui, theme::YELLOW), "The offer is forced.");
            }
            again.clicked()
        });
        bar.inner
    }

    /// A long story would push the rest out of sight, so it comes last, and folded.
    fn list_ui(&self, ui: &mut Ui) {
        const MOST_UNFOLDED: usize = 8;
        let (story, others): (Vec<_>, Vec<_>) =
            (self.assumptions.iter()).partition(|it| matches!(it, Assumption::Played(_)));
        let area = ScrollArea::vertical().min_scrolled_height(0.0);
        area.auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 16.0;
            for assumption in others {
                let color = match assumption {
                    Assumption::Forced(_) => theme::YELLOW,
                    _ => theme::TEXT,
                };
                ui.colored_label(theme::on(ui, color), format!("{assumption}."));
            }
            if !story.is_empty() {
                CollapsingHeader::new(format!("{} played", counted(story.len(), "step")))
                    .default_open(story.len() <= MOST_UNFOLDED)
                    .show_unindented(ui, |ui| {
                        for (number, step) in (1..).zip(story) {
                            ui.label(format!("{number}. {step}"));
                        }
                    });
            }
        });
    }
}
