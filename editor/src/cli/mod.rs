//! The command line.

mod check;
mod render;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand, ValueEnum};
use skywright_workspace::{Sources, choose_game};

/// An IDE for Endless Sky plugins. With no command, it opens the editor on the last plugin given.
#[derive(Parser)]
#[command(name = "skywright", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    sources: SourceArguments,
}

#[derive(Subcommand)]
enum Command {
    /// Report faults in the plugins or, with no plugin, in the game itself
    Check(check::Arguments),
    /// Save one of the editor's views as a picture
    Render(render::Arguments),
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted for the clients that always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

#[derive(Args)]
struct SourceArguments {
    /// The folder that holds the game's data/ and images/, or "starter" for the built-in universe
    ///
    /// Without it: $SKYWRIGHT_GAME, then the project's skywright.toml, then an installed game, then
    /// the starter universe.
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    /// What shows that a plugin's images exist
    #[arg(long, value_enum, default_value_t)]
    assets: Assets,
    /// Plugin folders or zips, which load after the game in this order
    #[arg(value_name = "PLUGIN")]
    plugins: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Assets {
    /// Their files
    #[default]
    Files,
    /// Their files, or their paths in the plugin's assets.list
    Names,
}

impl SourceArguments {
    fn resolve(self) -> anyhow::Result<Sources> {
        let project = self.plugins.last().map_or(Path::new("."), PathBuf::as_path);
        let choice = choose_game(self.game, project)?;
        if let Some(notice) = choice.notice {
            note(format_args!("note: {notice}"));
        }
        Ok(Sources {
            game: choice.game,
            plugins: self.plugins,
            trust_asset_lists: self.assets == Assets::Names,
        })
    }
}

/// How a command ended.
#[derive(Clone, Copy)]
enum Status {
    Fine = 0,
    Faulty = 1,
    CouldNotRun = 2,
}

/// Does what the process's arguments say, and gives its exit status.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    if let (None, [first, _, ..]) = (&cli.command, cli.sources.plugins.as_slice())
        && !first.exists()
    {
        note(format_args!(
            "error: {} is neither a command nor a plugin; see `skywright --help`",
            first.display()
        ));
        return ExitCode::from(Status::CouldNotRun as u8);
    }
    let outcome = match cli.command {
        None => cli
            .sources
            .resolve()
            .and_then(crate::app::run)
            .map(|()| Status::Fine),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Lsp { .. }) => skywright_lsp::serve_stdio()
            .map(|()| Status::Fine)
            .map_err(Into::into),
    };
    let status = outcome.unwrap_or_else(|error| {
        note(format_args!("error: {error:#}"));
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}

/// Writes a line to standard error. If that is closed, there is no one to tell.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Writes results to standard output. A reader that stops early is no failure.
fn print(results: &str) -> io::Result<()> {
    let mut output = anstream::stdout().lock();
    match output
        .write_all(results.as_bytes())
        .and_then(|()| output.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}
