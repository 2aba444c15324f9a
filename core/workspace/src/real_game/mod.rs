//! Starting the installed game on what is loaded here, in a config folder that is not the user's.

mod plugins;
mod program;
mod scratch;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use self::program::{PROGRAM_VARIABLE, Program};
use self::scratch::Scratch;
use crate::{Snapshot, discovery, read_data_file};

/// Where the game writes its complaints, and where all that it prints is put.
const ERRORS: &str = "errors.txt";
const OUTPUT: &str = "output.txt";

/// What to start the game with, besides the plugins.
#[derive(Clone, Debug, Default)]
pub struct LaunchOptions {
    /// A saved game, for it to go on with.
    pub save: Option<String>,
    /// The program to take if none is named by `$SKYWRIGHT_GAME_PROGRAM` or found by the game's folder.
    pub fallback_program: Option<PathBuf>,
    /// Where to make the config folder, if not in the user's cache.
    pub scratch: Option<PathBuf>,
}

/// Why the game was not started, or has failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LaunchError {
    /// There is no game folder.
    #[error(
        "the starter universe is not the real game and has no program; \
         install Endless Sky, or name its folder with --game"
    )]
    Starter,
    /// No install is known to keep its data there.
    #[error(
        "no program was found for the game in {}; name it with ${PROGRAM_VARIABLE}",
        .0.display()
    )]
    NoProgram(PathBuf),
    /// The config folder could not be made.
    #[error("cannot make a config folder for the game: {0}")]
    Scratch(io::Error),
    /// The system refused.
    #[error("cannot start {}: {}", .0.display(), .1)]
    Start(PathBuf, io::Error),
}

/// The game, ready to start.
#[derive(Debug)]
pub struct Launch {
    /// What the user should know of it.
    pub notes: Vec<String>,
    program: Program,
    scratch: Scratch,
}

/// How the game has ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameExit {
    /// What it told the system.
    pub status: ExitStatus,
    /// The last of its own words on what was wrong, if anything was.
    pub complaints: String,
}

impl Launch {
    /// Finds the program, and fills a config folder with the plugins as they are in `snapshot`.
    pub fn prepare(snapshot: &Snapshot, options: &LaunchOptions) -> Result<Self, LaunchError> {
        let program = Program::find(snapshot, options.fallback_program.as_deref())?;
        let fill = || {
            let usual = || program.scratch_root();
            let root = options.scratch.clone().or_else(usual);
            let scratch =
                Scratch::claim(&root.ok_or_else(|| io::Error::other("there is no home folder"))?)?;
            let notes = plugins::install(snapshot, &scratch.folder.join("plugins"))?;
            if let Some(config) = program.user_config() {
                scratch.copy_settings(&config)?;
            }
            if let Some(save) = &options.save {
                scratch.make_recent(save)?;
            }
            Ok((scratch, notes))
        };
        let (scratch, mut notes) = fill().map_err(LaunchError::Scratch)?;
        let bundled = discovery::plugins_in(&program.game.join("plugins"));
        let names = Vec::from_iter(bundled.iter().filter_map(|it| it.file_name()?.to_str()));
        notes.extend((!names.is_empty()).then(|| {
            let names = names.join(", ");
            format!("the game first loads the plugins in its own folder, and skips any copy of them: {names}")
        }));
        Ok(Self {
            notes,
            program,
            scratch,
        })
    }

    /// The program that is started.
    pub fn program(&self) -> &Path {
        &self.program.path
    }

    /// The config folder. It stays, with all that the game saves, until a later launch needs it.
    pub fn folder(&self) -> &Path {
        &self.scratch.folder
    }

    /// Starts the game, and waits for it to end. It outlives this program if need be.
    pub fn run(self) -> Result<GameExit, LaunchError> {
        let folder = self.folder();
        let run = || {
            let output = File::create(folder.join(OUTPUT))?;
            self.program
                .command(folder)
                .stdin(self.scratch.lock.try_clone()?)
                .stdout(output.try_clone()?)
                .stderr(output)
                .status()
        };
        let status = run().map_err(|it| LaunchError::Start(self.program.path.clone(), it))?;
        // What a library prints matters only if it has stopped the game.
        let logs: &[_] = if status.success() {
            &[ERRORS]
        } else {
            &[OUTPUT, ERRORS]
        };
        let mut texts = logs.iter().map(|it| last_lines(&folder.join(it)));
        Ok(GameExit {
            status,
            complaints: texts.find(|it| !it.is_empty()).unwrap_or_default(),
        })
    }
}

fn last_lines(log: &Path) -> String {
    const MOST_LINES: usize = 60;
    let bytes = read_data_file(log).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines = Vec::from_iter(text.trim().lines().filter_map(complaint));
    match lines.len().saturating_sub(MOST_LINES) {
        0 => lines.join("\n"),
        skipped => format!(
            "({skipped} earlier lines are in {})\n{}",
            log.display(),
            lines[skipped..].join("\n")
        ),
    }
}

/// The game begins a line with the time and a letter for its level, which is `I` for mere information.
fn complaint(line: &str) -> Option<&str> {
    match Vec::from_iter(line.splitn(3, " | "))[..] {
        [_, "I", _] => None,
        [_, "W" | "E", text] => Some(text),
        _ => Some(line),
    }
}
