//! Ending the program when a window can no longer be painted.
//!
//! eframe mends a lost surface by itself, but a lost device is a panic in its painting. That drops
//! the application, and then the surface, which would panic again and abort.

use std::io::{self, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant};

use skywright_workspace::{Game, Sources};

/// A window that breaks sooner than this is not replaced, as the next would only do the same.
const SHORTEST_LIFE: Duration = Duration::from_secs(10);

/// Acts if a panic drops it. As an application's last field, it lets the others write their files.
pub(crate) struct Bailout {
    /// What a new editor is then started on.
    pub(crate) sources: Option<Sources>,
    start: Instant,
}

impl Bailout {
    pub(crate) fn new(sources: Option<Sources>) -> Self {
        Self {
            sources,
            start: Instant::now(),
        }
    }
}

impl Drop for Bailout {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            return;
        }
        let sources = self.sources.as_ref();
        let sequel = match sources
            .filter(|_| self.start.elapsed() > SHORTEST_LIFE)
            .map(relaunch)
        {
            Some(Ok(())) => "; opening another".to_owned(),
            Some(Err(error)) => format!("; no other can be opened: {error}"),
            None => String::new(),
        };
        let _ = writeln!(
            io::stderr(),
            "error: the window cannot be drawn, as when the graphics device is lost{sequel}"
        );
        process::exit(2);
    }
}

/// It takes a new process, since the windowing library gives each only one event loop.
fn relaunch(sources: &Sources) -> io::Result<()> {
    let mut editor = Command::new(std::env::current_exe()?);
    match &sources.game {
        Game::Folder(folder) => editor.arg("--game").arg(folder),
        Game::Starter | Game::Absent => editor.args(["--game", "starter"]),
    };
    if sources.trust_asset_lists {
        editor.args(["--assets", "names"]);
    }
    editor.arg("--").args(&sources.plugins).spawn().map(drop)
}
