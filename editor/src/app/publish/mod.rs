//! The dialog in which a plugin is described and packed.

mod manifest_form;
mod packing;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use egui::{Id, Modal, RichText, Ui, vec2};
use skywright_analysis::Severity;
use skywright_assist::figures::counted;
use skywright_publishing::Release;
use skywright_workspace::Snapshot;

use self::manifest_form::ManifestForm;
pub(super) use self::packing::Packing;
use super::dialogs::{dialog_frame, finding_ui, fitted_ui, main_button};
use super::preferences::Preferences;
use super::project::Project;
use crate::panes::widgets::section_ui;
use crate::theme;

pub(super) struct Publish {
    plugin: PathBuf,
    form: ManifestForm,
    progress: Progress,
}

enum Progress {
    Idle,
    /// Until all that has been typed is checked.
    Waiting,
    Packing(Receiver<anyhow::Result<String>>),
    Done(anyhow::Result<String>),
}

impl Publish {
    /// For the plugin that takes edits, if one is open.
    pub(super) fn new(snapshot: &Snapshot) -> Option<Self> {
        Some(Self {
            plugin: snapshot.own_plugins().pop()?.to_owned(),
            form: ManifestForm::new(),
            progress: Progress::Idle,
        })
    }

    /// Says whether the user has done with it.
    pub(super) fn ui(
        &mut self,
        context: &egui::Context,
        project: &mut Project,
        preferences: &mut Preferences,
    ) -> bool {
        let snapshot = Arc::clone(&project.snapshot);
        let (plugin, is_settled) = (self.plugin.clone(), project.is_settled());
        let Ok(release) = Release::of(&snapshot, &plugin) else {
            project.mishap = Some(format!("{} is no longer there.", plugin.display()));
            return true;
        };
        let packing = preferences.packing_of(&plugin);
        if is_settled {
            self.form.follow(&release);
        }
        self.advance(project, packing, context);
        let modal = Modal::new(Id::unique("publish")).frame(dialog_frame(context));
        let shown = modal.show(context, |ui| {
            fitted_ui(ui, 900.0, |ui| {
                let title = RichText::new(format!("Publish {}", release.name()));
                ui.label(title.size(24.0).color(theme::on(ui, theme::BRIGHT)));
                self.columns_ui(ui, &release, &snapshot, packing);
                ui.add_space(14.0);
                self.footer_ui(ui)
            })
        });
        let closes = shown.inner || shown.should_close();
        let takes_all = closes || matches!(self.progress, Progress::Waiting);
        let edits = self.form.take_edits(&release, takes_all);
        if !edits.is_empty() && matches!(self.progress, Progress::Done(_)) {
            self.progress = Progress::Idle;
        }
        project.commands.extend(edits);
        closes
    }

    fn columns_ui(
        &mut self,
        ui: &mut Ui,
        release: &Release<'_>,
        snapshot: &Snapshot,
        packing: &mut Packing,
    ) {
        let usual = ui.spacing().item_spacing;
        ui.spacing_mut().item_spacing.x = 32.0;
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| {
                ui.spacing_mut().item_spacing = usual;
                section_ui(ui, "What plugin.txt says");
                self.form.ui(ui);
            });
            right.vertical(|ui| {
                ui.spacing_mut().item_spacing = usual;
                section_ui(ui, "The release");
                packing.ui(ui, release);
                section_ui(ui, "Checks");
                checks_ui(ui, release, snapshot);
            });
        });
        ui.spacing_mut().item_spacing = usual;
    }

    /// Says whether the dialog is to close.
    fn footer_ui(&mut self, ui: &mut Ui) -> bool {
        let is_busy = matches!(self.progress, Progress::Waiting | Progress::Packing(_));
        ui.spacing_mut().button_padding = vec2(12.0, 5.0);
        let row = ui.horizontal(|ui| {
            let can_pack = !is_busy && self.form.is_writable();
            if ui
                .add_enabled(can_pack, main_button("Save and pack"))
                .clicked()
            {
                self.progress = Progress::Waiting;
                ui.request_repaint();
            }
            let closes = ui.button("Close").clicked();
            let (color, report) = match &self.progress {
                Progress::Idle => (
                    theme::DIM,
                    "The fields edit plugin.txt, and can be undone.".into(),
                ),
                Progress::Waiting | Progress::Packing(_) => (theme::DIM, "Packing…".into()),
                Progress::Done(Ok(report)) => (theme::GREEN, report.clone()),
                Progress::Done(Err(error)) => (theme::RED, format!("Not packed: {error:#}.")),
            };
            ui.add(egui::Label::new(RichText::new(report).color(theme::on(ui, color))).wrap());
            closes
        });
        row.inner
    }

    fn advance(&mut self, project: &mut Project, packing: &Packing, context: &egui::Context) {
        let snapshot = &project.snapshot;
        match &self.progress {
            Progress::Waiting if project.is_settled() && !snapshot.is_draft => {
                let refusal = |reason| Progress::Done(Err(anyhow::Error::msg(reason)));
                self.progress = if !project.panes.text.save_all(snapshot) {
                    refusal("a file could not be saved; the text pane says why")
                } else if count(snapshot, Severity::Error) > 0 {
                    refusal("mend the errors first")
                } else {
                    Progress::Packing(packing.start(snapshot, &self.plugin, context))
                };
            }
            Progress::Waiting if project.workspace.has_crashed() => {
                self.progress = Progress::Done(Err(anyhow::anyhow!("checking has stopped")));
            }
            Progress::Waiting => context.request_repaint(),
            Progress::Packing(outcome) => {
                if let Ok(outcome) = outcome.try_recv() {
                    self.progress = Progress::Done(outcome);
                }
            }
            Progress::Idle | Progress::Done(_) => {}
        }
    }
}

fn count(snapshot: &Snapshot, severity: Severity) -> usize {
    let faults = snapshot.diagnostics.iter();
    faults.filter(|it| it.severity == severity).count()
}

fn checks_ui(ui: &mut Ui, release: &Release<'_>, snapshot: &Snapshot) {
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|it| count(snapshot, it));
    let faults = format!(
        "It has {} and {}; see Problems.",
        counted(errors, "error"),
        counted(warnings, "warning")
    );
    match (errors, warnings) {
        (0, 0) => finding_ui(ui, theme::GREEN, "It has no errors and no warnings."),
        (0, _) => finding_ui(ui, theme::YELLOW, &faults),
        _ => finding_ui(ui, theme::RED, &faults),
    }
    for lack in release.lacks() {
        finding_ui(ui, theme::YELLOW, &format!("It has {lack}."));
    }
}
