//! A project's `skywright.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use skywright_analysis::{Code, Diagnostic, Severity, did_you_mean};
use toml::Spanned;

use crate::Game;

/// The file that holds a project's settings.
pub const SETTINGS_FILE: &str = "skywright.toml";

/// A project's `skywright.toml` exists but is of no use.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {reason}", path.display())]
pub struct SettingsError {
    path: PathBuf,
    reason: String,
}

impl SettingsError {
    pub(crate) fn diagnostic(&self) -> Diagnostic {
        let message = format!("this cannot be read: {}", self.reason);
        Diagnostic::for_path(Code::UnreadableFile, &*self.path, message)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub(crate) game: Option<Game>,
    /// Plugins to load with this one.
    pub(crate) dependencies: Vec<PathBuf>,
    levels: BTreeMap<Code, Level>,
}

/// The file as it is written. Its paths are relative to its folder.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    game: Option<PathBuf>,
    dependencies: Vec<PathBuf>,
    levels: BTreeMap<Spanned<String>, Level>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Off,
    Hint,
    Warning,
    Error,
}

/// The text of a [`SETTINGS_FILE`] that names this game, if a file can.
pub fn settings_naming(game: &Game) -> Option<String> {
    let name = match game {
        Game::Folder(folder) => dunce::canonicalize(folder).ok()?.to_str()?.to_owned(),
        Game::Starter => "starter".to_owned(),
        Game::Absent => return None,
    };
    Some(format!("game = {}\n", toml::Value::from(name)))
}

impl Settings {
    /// Those of the file in `project` or in the nearest folder above it, if there is one.
    pub(crate) fn around(project: &Path) -> Result<Self, SettingsError> {
        let project = dunce::canonicalize(project).unwrap_or_else(|_| project.to_owned());
        let Some(folder) = project
            .ancestors()
            .find(|it| it.join(SETTINGS_FILE).is_file())
        else {
            return Ok(Self::default());
        };
        let path = folder.join(SETTINGS_FILE);
        Self::read(&path, folder).map_err(|reason| SettingsError { path, reason })
    }

    fn read(path: &Path, folder: &Path) -> Result<Self, String> {
        let bytes = crate::read_data_file(path).map_err(|error| error.to_string())?;
        let text = String::from_utf8(bytes).map_err(|_| "it is not saved as UTF-8")?;
        let written: Written = toml::from_str(&text).map_err(|error| error.to_string())?;
        let levels = written.levels.into_iter().map(|(name, level)| {
            let start = name.span().start;
            let name = name.into_inner();
            let code = Code::named(&name).ok_or_else(|| {
                let line = text[..start].matches('\n').count() + 1;
                let advice = did_you_mean(&name, Code::ALL.iter().map(|code| code.name()));
                format!("line {line}: there is no code {name:?}{advice}")
            });
            Ok((code?, level))
        });
        Ok(Self {
            levels: levels.collect::<Result<_, String>>()?,
            dependencies: written
                .dependencies
                .iter()
                .map(|it| folder.join(it))
                .collect(),
            game: written.game.map(|game| match game.into() {
                Game::Folder(game) => Game::Folder(folder.join(game)),
                other => other,
            }),
        })
    }

    /// How much a code matters here. None, if it is turned off.
    pub(crate) fn severity(&self, code: Code) -> Option<Severity> {
        match self.levels.get(&code) {
            // That a command could not run is not a matter of taste.
            _ if code == Code::UnusableSource => Some(code.severity()),
            None => Some(code.severity()),
            Some(Level::Off) => None,
            Some(Level::Hint) => Some(Severity::Hint),
            Some(Level::Warning) => Some(Severity::Warning),
            Some(Level::Error) => Some(Severity::Error),
        }
    }
}
