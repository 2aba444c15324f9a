//! Saying which game has been found, and letting the user pick another.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use egui::{Color32, Ui};
use rfd::FileDialog;
use skywright_workspace::{Game, GameChoice, choose_game, game_in, is_game, read_data_file};

use crate::app::dialogs::finding_ui;
use crate::app::fields::{path_ui, typed_path};
use crate::theme;

pub(super) struct GameField {
    /// Empty if the game is to be looked for.
    text: String,
    first_text: String,
    /// What is there, which is looked up only when the text changes.
    finding: (Color32, String),
}

impl GameField {
    pub(super) fn new(current: &Game) -> Self {
        let is_missing = || choose_game(None, Path::new(".")).is_ok_and(|it| it.is_last_resort);
        let text = match current {
            Game::Folder(folder) => folder.display().to_string(),
            Game::Starter if !is_missing() => "starter".to_owned(),
            Game::Starter | Game::Absent => String::new(),
        };
        Self {
            finding: finding(&text),
            first_text: text.clone(),
            text,
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui) {
        let (before, hint) = (self.text.clone(), "Where Endless Sky is installed");
        path_ui(
            ui,
            "Game folder",
            &mut self.text,
            hint,
            FileDialog::pick_folder,
        );
        if self.text != before {
            self.finding = finding(&self.text);
        }
        finding_ui(ui, self.finding.0, &self.finding.1);
    }

    /// The game for the plugin in `project`, whose settings may name one.
    pub(super) fn game(&self, project: &Path) -> anyhow::Result<Game> {
        Ok(choice(&self.text, project)?.game)
    }

    /// The copy of Endless Sky that the user has put in the place of what was found.
    pub(super) fn picked(&self) -> Option<PathBuf> {
        game_in(&typed_path(&self.text).filter(|_| self.text != self.first_text)?)
    }
}

fn choice(text: &str, project: &Path) -> anyhow::Result<GameChoice> {
    let typed = typed_path(text).map(|it| game_in(&it).unwrap_or(it));
    let choice = choose_game(typed, project)?;
    if let Game::Folder(folder) = &choice.game {
        let place = folder.display();
        ensure!(folder.is_dir(), "There is no such folder: {place}");
        ensure!(
            folder.join("data").is_dir(),
            "The game is not in {place}. Pick the folder that holds its data/ and images/."
        );
    }
    Ok(choice)
}

fn finding(text: &str) -> (Color32, String) {
    let choice = match choice(text, Path::new(".")) {
        Ok(choice) => choice,
        Err(error) => return (theme::RED, format!("{error:#}")),
    };
    let (color, text) = match &choice.game {
        Game::Folder(folder) if is_game(folder) => {
            let version = version_of(folder).unwrap_or_default();
            let place = choice.notice.map(|_| format!(" in {}", folder.display()));
            let text = format!("Found Endless Sky{version}{}.", place.unwrap_or_default());
            return (theme::GREEN, text);
        }
        Game::Folder(_) => (
            theme::YELLOW,
            "This folder has data, but is no whole copy of Endless Sky.",
        ),
        _ if choice.is_last_resort => (
            theme::YELLOW,
            "Endless Sky was not found. Pick its folder, or go on in Skywright's own small universe.",
        ),
        _ => (
            theme::BLUE,
            "This is Skywright's own small universe, which needs no game.",
        ),
    };
    (color, text.to_owned())
}

/// With the space before it. The game states it near the top of its credits.
fn version_of(game: &Path) -> Option<String> {
    let credits = String::from_utf8(read_data_file(&game.join("credits.txt")).ok()?).ok()?;
    let mut lines = credits.lines().take(5);
    let version = lines.find_map(|it| it.strip_prefix("version"))?;
    Some(version.trim_end().to_owned())
}
