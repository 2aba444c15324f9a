//! Running the real game, and the small window that tells how that goes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use egui::{Align2, Button, Frame, RichText, ScrollArea, TextEdit, Ui, Window};
use skywright_playtest::Export;
use skywright_workspace::{GameExit, Launch, LaunchError, LaunchOptions, Snapshot};

use crate::panes::widgets::{is_entered, name_input};
use crate::theme;

#[derive(Default)]
pub(super) struct RealGame {
    /// Where the config folder is made, if not in the usual place.
    pub(super) scratch: Option<PathBuf>,
    run: Option<Run>,
}

/// The latest launch. An earlier game goes on by itself.
struct Run {
    news: Receiver<State>,
    state: State,
    pilot: String,
    is_shown: bool,
}

enum State {
    Preparing,
    Running { notes: Vec<String> },
    Ended(GameExit),
    Failed(LaunchError),
}

impl RealGame {
    /// `program` is what the user has typed for a game whose own is not found.
    pub(super) fn start(
        &mut self,
        snapshot: &Arc<Snapshot>,
        pilot: Export,
        program: &str,
        context: &egui::Context,
    ) {
        let options = LaunchOptions {
            save: pilot.save,
            fallback_program: Some(program.trim())
                .filter(|it| !it.is_empty())
                .map(PathBuf::from),
            scratch: self.scratch.clone(),
        };
        let ((sender, news), snapshot, context) =
            (mpsc::channel(), Arc::clone(snapshot), context.clone());
        std::thread::spawn(move || {
            let tell = |state| {
                _ = sender.send(state);
                context.request_repaint();
            };
            let launch = Launch::prepare(&snapshot, &options);
            drop(snapshot);
            let exit = launch.and_then(|launch| {
                let mut notes = launch.notes.clone();
                notes.push(format!(
                    "it saves in {}, apart from your own games",
                    launch.folder().display()
                ));
                tell(State::Running { notes });
                launch.run()
            });
            tell(exit.map_or_else(State::Failed, State::Ended));
        });
        self.run = Some(Run {
            news,
            state: State::Preparing,
            pilot: pilot.note,
            is_shown: true,
        });
    }

    /// Says whether the user wants to try again.
    pub(super) fn ui(&mut self, context: &egui::Context, program: &mut String) -> bool {
        let Some(run) = &mut self.run else {
            return false;
        };
        for state in run.news.try_iter() {
            run.is_shown = match &state {
                State::Ended(exit) => !exit.status.success() || !exit.complaints.is_empty(),
                _ => true,
            };
            run.state = state;
        }
        let window = Window::new("The real game")
            .title_bar(false)
            .resizable(false)
            .frame(Frame::popup(&context.global_style()).inner_margin(16))
            .anchor(Align2::RIGHT_BOTTOM, [-16.0, -40.0]);
        let shown = run
            .is_shown
            .then(|| window.show(context, |ui| run.ui(ui, program)));
        shown.flatten().and_then(|it| it.inner).unwrap_or(false)
    }
}

impl Run {
    fn ui(&mut self, ui: &mut Ui, program: &mut String) -> bool {
        ui.set_width(480.0);
        let mut retries = false;
        match &self.state {
            State::Preparing => drop(ui.heading("Starting the real game…")),
            State::Running { notes } => {
                ui.heading("The real game is running");
                for note in [&self.pilot].into_iter().chain(notes) {
                    ui.label(sentence(note));
                }
            }
            State::Ended(exit) => exit_ui(ui, exit),
            State::Failed(error) => {
                ui.heading("The real game was not started");
                ui.colored_label(theme::on(ui, theme::RED), sentence(&error.to_string()));
                if matches!(error, LaunchError::NoProgram(_) | LaunchError::Start(..)) {
                    let field =
                        TextEdit::singleline(program).hint_text("The path of the game's program");
                    let field = ui.add(field.desired_width(f32::INFINITY));
                    name_input(&field, "The game's program");
                    retries = is_entered(&field);
                }
            }
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            self.is_shown = !ui.button("Close").clicked();
            let is_over = matches!(self.state, State::Ended(_) | State::Failed(_));
            retries |= is_over && ui.add(Button::new("Run it again")).clicked();
        });
        retries
    }
}

fn exit_ui(ui: &mut Ui, exit: &GameExit) {
    ui.heading(match exit.status.success() {
        true => "The real game had complaints".to_owned(),
        false => format!("The real game has failed ({})", exit.status),
    });
    let area = ScrollArea::vertical()
        .max_height(260.0)
        .auto_shrink([false, true]);
    area.show(ui, |ui| {
        ui.label(RichText::new(&exit.complaints).monospace())
    });
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
