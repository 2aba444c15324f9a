//! Exploring the story beside the frames, and the list of what that has found.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use egui::{CollapsingHeader, Color32, Label, RichText, ScrollArea, Ui};
use skywright_assist::figures::counted;
use skywright_campaign::explore::{
    Certainty, Exploration, Finding, MoveKind, Progress, Reach, Settings, explore,
};
use skywright_schema::Kind;

use super::plot::Plot;
use super::report::{bullet_ui, go_to, page_ui, row_ui};
use super::scope::Topic;
use crate::panes::pilot::{PilotChoice, PilotPicker};
use crate::panes::{Command, PaneContext, widgets};
use crate::selection::Subject;
use crate::theme;

/// More would make every frame slow. The command line prints them all.
const MOST_ROWS: usize = 200;

const LEGEND: [(Color32, &str); 4] = [
    (theme::GREEN, "All seen"),
    (theme::YELLOW, "Partly"),
    (theme::DIM, "Never reached"),
    (theme::RED, "Dead end"),
];

/// The revision of the files, and the pilot.
type Question = (u64, PilotChoice);

#[derive(Default)]
pub(super) struct ExplorePanel {
    picker: PilotPicker,
    pending: Option<Pending>,
    answer: Option<(Question, Result<Report, String>)>,
    /// The finding whose steps are shown.
    opened: Option<(&'static str, usize)>,
}

struct Pending {
    question: Question,
    progress: Arc<Progress>,
    receiver: Receiver<Result<Exploration, String>>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

struct Report {
    exploration: Exploration,
    colors: BTreeMap<(Kind, Arc<str>), Color32>,
}

impl Report {
    fn of(exploration: Exploration) -> Self {
        let [all, partly, never, dead] = LEGEND.map(|it| it.0);
        let mut colors = BTreeMap::from_iter(exploration.coverage.iter().map(|it| {
            let color = if it.reach == Reach::Never { never } else { all };
            (it.subject.clone(), color)
        }));
        for finding in exploration.findings.iter().rev() {
            let color = colors.entry(finding.subject.clone()).or_insert(partly);
            if finding.kind.is_dead_end() {
                *color = dead;
            } else if *color == all {
                *color = partly;
            }
        }
        Self {
            exploration,
            colors,
        }
    }
}

/// How the cards of a plot are marked.
pub(super) struct Stripes {
    pub(super) colors: Vec<Option<Color32>>,
    pub(super) unreached: BTreeSet<usize>,
}

fn question(context: &PaneContext<'_>) -> Question {
    (context.snapshot.revision, context.selection.pilot.clone())
}

impl ExplorePanel {
    /// Explores, unless that has been done or is being done.
    pub(super) fn open(&mut self, egui: &egui::Context, context: &PaneContext<'_>) {
        if self.pending.is_none() && self.answer.is_none() {
            self.start(egui, context);
        }
    }

    fn start(&mut self, egui: &egui::Context, context: &PaneContext<'_>) {
        let ((sender, receiver), progress) = (channel(), Arc::<Progress>::default());
        let (snapshot, egui) = (Arc::clone(context.snapshot), egui.clone());
        let origin = Arc::clone(&context.selection.pilot.origin);
        self.pending = Some(Pending {
            question: question(context),
            progress: Arc::clone(&progress),
            receiver,
        });
        std::thread::spawn(move || {
            let pilot = origin
                .pilot(&snapshot)
                .map_err(|error| format!("No pilot: {error}"));
            let outcome = pilot.and_then(|pilot| {
                explore(&pilot, Settings::default(), &progress).map_err(|error| error.to_string())
            });
            if sender.send(outcome).is_ok() {
                egui.request_repaint();
            }
        });
    }

    /// Takes in a report that is ready.
    pub(super) fn update(&mut self) {
        let Some(pending) = &self.pending else {
            return;
        };
        let outcome = match pending.receiver.try_recv() {
            Err(TryRecvError::Empty) => return,
            Err(TryRecvError::Disconnected) => Err("Exploring has failed.".to_owned()),
            Ok(outcome) => outcome.map(Report::of),
        };
        self.answer = Some((pending.question.clone(), outcome));
        (self.pending, self.opened) = (None, None);
    }

    /// Those of a report that is out of date are faint.
    pub(super) fn stripes(&self, context: &PaneContext<'_>, plot: &Plot) -> Option<Stripes> {
        let (asked, report) = self.answer.as_ref()?;
        let report = report.as_ref().ok()?;
        let colors = Vec::from_iter(plot.topics.iter().map(|topic| match topic {
            Topic::Beat(kind, name) => report.colors.get(&(*kind, Arc::clone(name))).copied(),
            Topic::Condition(_) => None,
        }));
        let strength = if *asked == question(context) {
            1.0
        } else {
            0.4
        };
        Some(Stripes {
            unreached: (0..colors.len())
                .filter(|&it| colors[it] == Some(theme::DIM))
                .collect(),
            colors: colors
                .iter()
                .map(|it| Some((*it)?.gamma_multiply(strength)))
                .collect(),
        })
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PaneContext<'_>) {
        widgets::toolbar_ui(ui, |ui| {
            match &self.pending {
                Some(pending)
                    if ui
                        .button("Stop")
                        .on_hover_text("Report what has been found so far")
                        .clicked() =>
                {
                    pending.progress.cancel();
                }
                None if ui.button("Explore again").clicked() => self.start(ui.ctx(), context),
                _ => {}
            }
            self.picker.ui(ui, context);
        });
        if let Some(pending) = &self.pending {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
            let moves = counted(pending.progress.moves() as usize, "move");
            return widgets::busy_ui(ui, &format!("Playing the story: {moves}"));
        }
        let (asked, report) = match &self.answer {
            None => return,
            Some((_, Err(error))) => return widgets::placeholder_ui(ui, error),
            Some((asked, Ok(report))) => (asked, &report.exploration),
        };
        if *asked != question(context) {
            let text = "Out of date: the files or the pilot have changed.";
            widgets::banner_ui(ui, theme::YELLOW, text, |_| {});
        }
        let contents = |ui: &mut Ui| {
            summary_ui(ui, report);
            for (heading, findings) in report.sections() {
                let header = CollapsingHeader::new(format!("{heading} ({})", findings.len()));
                let is_short = findings[0].kind.is_dead_end() || findings.len() <= 10;
                header
                    .id_salt(heading)
                    .default_open(is_short)
                    .show_unindented(ui, |ui| {
                        for (index, finding) in findings.iter().enumerate().take(MOST_ROWS) {
                            let is_open = self.opened == Some((heading, index));
                            if finding_ui(ui, context, finding, is_open) {
                                self.opened = (!is_open).then_some((heading, index));
                            }
                        }
                        rest_ui(ui, findings.len());
                    });
            }
            let header = CollapsingHeader::new(format!("Assumed ({})", report.assumptions.len()));
            header.id_salt("assumed").show_unindented(ui, |ui| {
                for assumption in report.assumptions.iter().take(MOST_ROWS) {
                    bullet_ui(ui, assumption);
                }
                rest_ui(ui, report.assumptions.len());
            });
        };
        ScrollArea::vertical()
            .id_salt("findings")
            .auto_shrink(false)
            .show(ui, |ui| page_ui(ui, contents));
    }
}

fn rest_ui(ui: &mut Ui, rows: usize) {
    if rows > MOST_ROWS {
        ui.weak(format!(
            "`skywright explore` lists {} more.",
            rows - MOST_ROWS
        ));
    }
}

fn summary_ui(ui: &mut Ui, report: &Exploration) {
    let (text, color) = match report.dead_ends().count() {
        0 => ("No dead end was found".to_owned(), theme::GREEN),
        count => (counted(count, "dead end"), theme::RED),
    };
    ui.label(RichText::new(text).size(15.0).color(theme::on(ui, color)));
    let moves = counted(report.moves as usize, "move");
    let ending = match report.is_cut_short {
        true => RichText::new(format!("Stopped after {moves}, with more to try"))
            .color(theme::on(ui, theme::YELLOW)),
        false => RichText::new(format!("Nothing was left to try after {moves}")).weak(),
    };
    ui.add(Label::new(ending.small()).wrap());
    for (share, what) in report.shares() {
        ui.label(format!("{share} {what}"));
    }
    ui.horizontal_wrapped(|ui| {
        for (color, text) in LEGEND {
            widgets::legend_ui(ui, color, text);
        }
    });
    ui.add_space(4.0);
}

/// Says whether it was clicked.
fn finding_ui(
    ui: &mut Ui,
    context: &mut PaneContext<'_>,
    finding: &Finding,
    is_open: bool,
) -> bool {
    let color = match finding.certainty {
        _ if finding.kind.is_dead_end() => theme::RED,
        Certainty::Proved => theme::ORANGE,
        Certainty::NotReached | Certainty::OutOfBudget => theme::YELLOW,
    };
    let file = finding.spot.path.file_name().unwrap_or_default().display();
    let note = format!(
        "{}, {file}:{}",
        finding.certainty.word(),
        finding.spot.position.line + 1
    );
    let shade = if is_open { theme::BRIGHT } else { theme::TEXT };
    let text = RichText::new(&finding.message).color(theme::on(ui, shade));
    let is_clicked = row_ui(
        ui,
        16.0,
        RichText::new("•").color(theme::on(ui, color)),
        text,
        [note].into_iter(),
    );
    if is_clicked {
        let (kind, name) = finding.subject.clone();
        context
            .commands
            .push(Command::Select(Subject::Object(kind, name)));
        go_to(context, &finding.spot);
    }
    if is_open {
        ui.indent("steps", |ui| steps_ui(ui, context, finding));
        ui.add_space(4.0);
    }
    is_clicked
}

fn steps_ui(ui: &mut Ui, context: &mut PaneContext<'_>, finding: &Finding) {
    let details = finding.details.iter().take(MOST_ROWS);
    let details = details.map(|(text, spot)| ("–".to_owned(), text, theme::TEXT, spot));
    let skipped = finding.steps.len().saturating_sub(MOST_ROWS);
    let steps = finding
        .steps
        .iter()
        .zip(1..)
        .skip(skipped)
        .map(|(step, number)| {
            let color = match step.kind {
                MoveKind::Deed => theme::TEXT,
                MoveKind::Result => theme::BLUE,
                MoveKind::Assumption => theme::YELLOW,
            };
            (format!("{number}."), &step.text, color, &step.spot)
        });
    for (mark, text, color, spot) in details.chain(steps) {
        let text = RichText::new(text).color(theme::on(ui, color));
        let is_clicked = row_ui(
            ui,
            32.0,
            RichText::new(mark).weak(),
            text,
            std::iter::empty(),
        );
        if let Some(spot) = spot.as_ref().filter(|_| is_clicked) {
            go_to(context, spot);
        }
    }
}
