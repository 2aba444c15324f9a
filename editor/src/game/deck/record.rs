//! Writing what has been played as a test, into a new file of the plugin.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::{Button, ScrollArea, Ui};
use skywright_playtest::{Recording, Script};

use super::{Booth, Request};
use crate::panes::widgets;
use crate::selection::Place;
use crate::{data_file, theme};

const PURPOSE: &str = "What you play can become a test script, which presses your keys, flies \
                       your route and asserts the story's conditions.";

#[derive(Default)]
pub(super) struct Recorder {
    name: String,
    job: Option<Receiver<Outcome>>,
    outcome: Option<Outcome>,
}

/// The test, with the file that holds it unless that could not be written.
type Outcome = Result<(Recording, anyhow::Result<PathBuf>), String>;

impl Recorder {
    pub(super) fn ui(&mut self, ui: &mut Ui, booth: &mut Booth<'_>) {
        match self.job.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => {}
            Some(outcome) => {
                let crashed = |_| Err("the recorder has crashed".to_owned());
                (self.job, self.outcome) = (None, Some(outcome.unwrap_or_else(crashed)));
            }
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.label(PURPOSE);
            let start = booth.director.recording_start().map(str::to_owned);
            widgets::section_ui(ui, "Recorded since");
            ui.label(
                start
                    .as_deref()
                    .unwrap_or("Nothing yet. A recording begins on a planet."),
            );
            if ui.button("Start over from here").clicked() {
                booth.director.restart_recording();
            }
            widgets::section_ui(ui, "Test");
            widgets::search_ui(ui, &mut self.name, "Name of the test", f32::INFINITY);
            let is_ready = start.is_some() && self.job.is_none() && !self.name.trim().is_empty();
            if ui
                .add_enabled(is_ready, Button::new("Write the test"))
                .clicked()
            {
                self.start(booth.director.script(), ui.ctx().clone());
            }
            self.outcome_ui(ui, booth);
        });
    }

    fn start(&mut self, script: Script, window: egui::Context) {
        let ((sender, job), name) = (mpsc::channel(), self.name.trim().to_owned());
        (self.job, self.outcome) = (Some(job), None);
        std::thread::spawn(move || {
            let outcome = script.write(&name).map(|recording| {
                let file =
                    data_file::make(&format!("tests/{name}"), &recording.text, script.files());
                (recording, file)
            });
            _ = sender.send(outcome.map_err(|it| it.to_string()));
            window.request_repaint();
        });
    }

    fn outcome_ui(&self, ui: &mut Ui, booth: &mut Booth<'_>) {
        let say =
            |ui: &mut Ui, color, text: &str| drop(ui.colored_label(theme::on(ui, color), text));
        match &self.outcome {
            None if self.job.is_some() => {
                drop(ui.horizontal(|ui| (ui.spinner(), ui.weak("Playing it through…"))))
            }
            None => {}
            Some(Err(reason)) => say(ui, theme::RED, &format!("No test was written: {reason}.")),
            Some(Ok((recording, file))) => {
                say(ui, theme::GREEN, "The test passes.");
                match file {
                    Ok(path) => {
                        let name = path.file_name().unwrap_or_default().display();
                        if ui.link(format!("data/tests/{name}")).clicked() {
                            booth
                                .requests
                                .push(Request::Show(Place::start_of(path.as_path().into())));
                        }
                    }
                    Err(error) => say(ui, theme::RED, &format!("It was not saved. {error:#}.")),
                }
                for caveat in &recording.caveats {
                    say(ui, theme::YELLOW, caveat);
                }
                if ui.button("Copy its text").clicked() {
                    ui.copy_text(recording.text.clone());
                }
            }
        }
    }
}
