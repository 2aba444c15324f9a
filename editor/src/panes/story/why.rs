//! Why a mission is not offered, worked out beside the frames.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{Color32, Label, RichText, ScrollArea, Ui};
use skywright_assist::figures::outlook;
use skywright_campaign::{Chain, Clause, Verdict, Why};
use skywright_schema::Kind;

use super::report::{bullet_ui, go_to, page_ui, row_ui};
use crate::crash::contain;
use crate::panes::pilot::{PilotChoice, PilotPicker};
use crate::panes::{PaneContext, widgets};
use crate::theme;

/// More would make every frame slow. The command line prints them all.
const MOST_ROWS: usize = 400;

#[derive(Default)]
pub(super) struct WhyPanel {
    picker: PilotPicker,
    /// The revision of the files, the mission and the pilot that were last asked about.
    asked: Option<(u64, Arc<str>, PilotChoice)>,
    pending: Option<Receiver<Answer>>,
    answer: Option<Answer>,
}

struct Answer {
    mission: Arc<str>,
    /// With who the pilot is.
    outcome: Result<(Why, String), String>,
}

impl WhyPanel {
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>, mission: &Arc<str>) {
        self.update(ui.ctx(), context, mission);
        widgets::toolbar_ui(ui, |ui| self.picker.ui(ui, context));
        let (why, pilot) = match self
            .answer
            .as_ref()
            .filter(|it| it.mission == *mission)
            .map(|it| &it.outcome)
        {
            None => return widgets::busy_ui(ui, "Working it out…"),
            Some(Err(error)) => return widgets::placeholder_ui(ui, error),
            Some(Ok(answer)) => answer,
        };
        let contents = |ui: &mut Ui| {
            ui.add(
                Label::new(
                    RichText::new(format!("{mission} {}", outlook(why.verdict)))
                        .size(15.0)
                        .color(theme::on(ui, color(why.verdict))),
                )
                .wrap(),
            );
            ui.add(Label::new(RichText::new(pilot).small().weak()).wrap());
            widgets::section_ui(ui, "What the game tests");
            let mut pending: Vec<_> = why.clauses.iter().rev().map(|it| (0, it)).collect();
            for _ in 0..MOST_ROWS {
                let Some((depth, clause)) = pending.pop() else {
                    break;
                };
                clause_ui(ui, context, depth, clause);
                pending.extend(clause.parts.iter().rev().map(|it| (depth + 1, it)));
            }
            chain_ui(ui, context, &why.chain);
        };
        ScrollArea::vertical()
            .id_salt(mission)
            .auto_shrink(false)
            .show(ui, |ui| page_ui(ui, contents));
    }

    /// Takes in an answer, and asks again if anything has changed. One question runs at a time.
    fn update(&mut self, egui: &egui::Context, context: &PaneContext<'_>, mission: &Arc<str>) {
        match self.pending.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(received) => (self.answer, self.pending) = (received.ok(), None),
            None => {}
        }
        let question = (
            context.snapshot.revision,
            Arc::clone(mission),
            context.selection.pilot.clone(),
        );
        if self.asked.as_ref() == Some(&question) {
            return;
        }
        let (_, mission, choice) = self.asked.insert(question).clone();
        let ((sender, receiver), snapshot, egui) =
            (channel(), Arc::clone(context.snapshot), egui.clone());
        self.pending = Some(receiver);
        std::thread::spawn(move || {
            let pilot = choice
                .origin
                .pilot(&snapshot)
                .map_err(|error| format!("No pilot: {error}"));
            let outcome = pilot.and_then(|pilot| {
                let why = contain(|| Why::ask(&pilot, &mission))
                    .map_err(|crash| crash.to_string())?
                    .ok_or_else(|| snapshot.index.no_such(Kind::Mission, &mission))?;
                Ok((why, pilot.summary()))
            });
            if sender.send(Answer { mission, outcome }).is_ok() {
                egui.request_repaint();
            }
        });
    }
}

fn color(verdict: Verdict) -> Color32 {
    match verdict {
        Verdict::True => theme::GREEN,
        Verdict::Chance => theme::BLUE,
        Verdict::Unknown => theme::YELLOW,
        Verdict::False => theme::RED,
    }
}

fn clause_ui(ui: &mut Ui, context: &mut PaneContext<'_>, depth: usize, clause: &Clause) {
    let mark = RichText::new(clause.verdict.word()).color(theme::on(ui, color(clause.verdict)));
    let text = RichText::new(&clause.text).color(if clause.verdict == Verdict::True {
        theme::on(ui, theme::TEXT)
    } else {
        theme::on(ui, theme::BRIGHT)
    });
    if row_ui(
        ui,
        68.0 + 12.0 * depth.min(6) as f32,
        mark,
        text,
        [clause.detail()].into_iter(),
    ) {
        go_to(context, &clause.spot);
    }
}

fn chain_ui(ui: &mut Ui, context: &mut PaneContext<'_>, chain: &Chain) {
    widgets::section_ui(
        ui,
        if chain.steps.is_empty() {
            "No way to it was found"
        } else {
            "The shortest way found"
        },
    );
    for obstacle in chain.obstacles.iter().take(MOST_ROWS) {
        bullet_ui(ui, obstacle);
    }
    for (step, number) in chain.steps.iter().zip(1..=MOST_ROWS) {
        let text = RichText::new(step.to_string()).color(if step.kind == Kind::Event {
            theme::on(ui, theme::ORANGE)
        } else {
            theme::on(ui, theme::TEXT)
        });
        let assumes = step.assumes.iter().map(|it| format!("also needs: {it}"));
        if row_ui(
            ui,
            32.0,
            RichText::new(format!("{number}.")).weak(),
            text,
            assumes,
        ) {
            go_to(context, &step.spot);
        }
    }
}
