//! The arena: two teams fight many times, and again after each edit.

pub(crate) mod figures;
mod job;
mod plots;
mod replay;
mod results;
mod teams;

use std::sync::Arc;
use std::time::Duration;

use egui::{Button, Color32, DragValue, Frame, Margin, ProgressBar, ScrollArea, Ui};
use skywright_playtest::duel::{Corner, LONGEST_FIGHT, MOST_RUNS, Plan};
use skywright_workspace::Snapshot;

use self::job::{Job, Outcome};
use self::replay::Replay;
use self::teams::Teams;
use super::{PaneContext, widgets};
use crate::theme;

#[derive(Default)]
pub(crate) struct ArenaPane {
    plan: Plan,
    teams: Teams,
    /// Whether each change of the plan or of the files is fought out.
    is_live: bool,
    /// The plan and the revision that were last sent to fight.
    asked: Option<(Plan, u64)>,
    job: Option<Job>,
    refusal: Option<String>,
    latest: Option<Arc<Outcome>>,
    /// What that is compared with: the last result that differed, unless it is pinned.
    baseline: Option<Arc<Outcome>>,
    is_pinned: bool,
    replay: Option<Replay>,
}

impl ArenaPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        self.teams.follow_selection(&mut self.plan.teams, context);
        self.take_result();
        if let Some(replay) = &mut self.replay {
            let is_open = replay.ui(ui, context);
            self.replay.take_if(|_| !is_open);
        } else {
            self.teams.ui(ui, &mut self.plan.teams, context);
            widgets::toolbar_ui(ui, |ui| self.toolbar_ui(ui));
            self.outcome_ui(ui);
        }
        self.keep_up(context.snapshot);
        if self.job.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(80));
        }
    }

    /// A draft is followed in a moment by a snapshot of the same text, so it is not worth fighting.
    fn keep_up(&mut self, snapshot: &Arc<Snapshot>) {
        let is_asked = |it: &(Plan, u64)| it.0 == self.plan && it.1 == snapshot.revision;
        if self.is_live && !snapshot.is_draft && !self.asked.as_ref().is_some_and(is_asked) {
            self.asked = Some((self.plan.clone(), snapshot.revision));
            self.job = Some(Job::start(snapshot, &self.plan));
        }
    }

    fn take_result(&mut self) {
        let Some(result) = self.job.as_ref().and_then(Job::result) else {
            return;
        };
        (self.job, self.refusal) = (None, result.as_ref().err().cloned());
        let Ok(outcome) = result.map(Arc::new) else {
            return;
        };
        if let Some(before) = self.latest.replace(Arc::clone(&outcome)) {
            if before.is_like(&outcome) {
                return;
            }
            if !self.is_pinned {
                self.baseline = Some(before).filter(|it| it.duel.plan == outcome.duel.plan);
            }
        }
        if let Some(replay) = &mut self.replay {
            replay.restart(&outcome);
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui) {
        let button = Button::new(if self.is_live { "Stop" } else { "Fight" });
        let button = ui.add(button.selected(!self.is_live).min_size([56.0, 0.0].into()));
        if button.clicked() {
            (self.is_live, self.asked, self.job) = (!self.is_live, None, None);
            self.teams.settle();
        }
        let plan = &mut self.plan;
        let fields = [
            (
                "Fights",
                DragValue::new(&mut plan.runs).range(1..=MOST_RUNS),
            ),
            (
                "Seed",
                DragValue::new(&mut plan.seed)
                    .range(0..=u32::MAX)
                    .speed(0.1),
            ),
            (
                "Draw after",
                DragValue::new(&mut plan.time_limit)
                    .range(1..=LONGEST_FIGHT)
                    .suffix(" s"),
            ),
        ];
        for (name, field) in fields {
            let label = ui.label(name);
            ui.add(field.update_while_editing(false))
                .labelled_by(label.id);
        }
        if self.latest.is_some() {
            let pin = widgets::switch_ui(ui, &mut self.is_pinned, "Pin").on_hover_text(
                "Compare all later results with this one, even those of other ships",
            );
            if pin.clicked() {
                self.baseline = self.latest.clone().filter(|_| self.is_pinned);
            }
        }
        if let Some(job) = &self.job {
            let (fought, runs) = (job.fought(), self.plan.runs);
            let bar = ProgressBar::new(fought as f32 / runs as f32).desired_width(150.0);
            ui.add(bar.text(format!("Fought {fought} of {runs}")));
        } else if self.is_live {
            ui.weak("It fights again after each edit.");
        }
    }

    fn outcome_ui(&mut self, ui: &mut Ui) {
        if let Some(refusal) = &self.refusal {
            widgets::banner_ui(ui, theme::RED, &format!("No fights: {refusal}."), |_| {});
        }
        let Some(latest) = &self.latest else {
            return match self.job {
                Some(_) => widgets::busy_ui(ui, "Fighting…"),
                None => widgets::placeholder_ui(ui, "Pick the two sides, and click Fight."),
            };
        };
        let baseline = self.baseline.as_deref().filter(|it| !it.is_like(latest));
        let height = ui.available_height();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let bottom = ui.cursor().top() + height - 12.0;
            if self.job.is_some() || self.refusal.is_some() || latest.duel.plan != self.plan {
                ui.multiply_opacity(0.55);
            }
            Frame::new()
                .inner_margin(Margin::symmetric(10, 4))
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    if let Some(number) = results::results_ui(ui, latest, baseline, self.is_pinned)
                    {
                        self.replay = Some(Replay::new(latest, number));
                    }
                    let room = bottom - ui.cursor().top();
                    plots::plots_ui(ui, room, &latest.report, baseline.map(|it| &it.report));
                });
        });
    }
}

fn color_of(corner: Corner) -> Color32 {
    match corner {
        Corner::Left => theme::BLUE,
        Corner::Right => theme::ORANGE,
    }
}
