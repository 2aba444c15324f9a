//! The command line.

mod check;
mod completions;
mod duel;
mod explain;
mod explore;
mod fmt;
mod help;
mod new;
mod pack;
mod play;
mod real;
mod rename;
mod render;
mod report;
mod show;
mod table;
mod talk;
mod test;
mod why;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use skywright_analysis::Code;
use skywright_authoring::FileEdit;
use skywright_campaign::{Origin, OriginError, Pilot};
use skywright_lsp::Parting;
use skywright_workspace::{Snapshot, Sources, Workspace, choose_game};

use self::help::examples;
use crate::handover::Errand;
use crate::selection::Place;
use crate::window::{alert, leave_console};

/// An IDE for Endless Sky plugins. With no command, it opens the editor on the last plugin given.
#[derive(Parser)]
#[command(name = "skywright", version, args_conflicts_with_subcommands = true)]
#[command(after_help = examples(&[
    "my-plugin",
    "my-plugin --at my-plugin/data/story.txt:14",
    "check my-plugin",
    "help check",
]))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    sources: SourceArguments,
    /// Opens the editor on what is written there, or has one that is open on these plugins go there
    #[arg(long, value_name = "FILE[:LINE[:COLUMN]]")]
    at: Option<Place>,
    /// Plays the game from what is written at that place
    #[arg(long, requires = "at")]
    play: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Make a plugin from a template
    New(new::Arguments),
    /// Report faults in the plugins or, with no plugin, in the game itself
    Check(check::Arguments),
    /// Explain a diagnostic's code, or the keys under a node such as "system" or "mission/npc"
    Explain(explain::Arguments),
    /// Tidy the whitespace of data files, without changing what the game reads
    Fmt(fmt::Arguments),
    /// Print an object as it stands after all files have loaded, and where each line comes from
    Show(show::Arguments),
    /// Rename an object or a condition, and every use of it, in the plugins
    Rename(rename::Arguments),
    /// Print one of the game's own tables
    Table(table::Arguments),
    /// Play a conversation, or a mission's offer, with answers as numbers on standard input
    Talk(talk::Arguments),
    /// Say why a mission is not offered to a pilot, and what would make it
    Why(why::Arguments),
    /// Play the plugins' story by itself, and report its dead ends and what is never reached
    Explore(explore::Arguments),
    /// Run the game's test scripts, with no window
    Test(test::Arguments),
    /// Play the game alone in a window, which takes up the files as they are saved
    Play(play::Arguments),
    /// Have two ships or fleets fight many times, with no window, and say how often each wins
    Duel(duel::Arguments),
    /// Save one of the editor's views as a picture
    Render(render::Arguments),
    /// Check a plugin, and zip it for release
    Pack(pack::Arguments),
    /// Run the language server on standard input and output
    #[command(after_help = examples(&["lsp"]))]
    Lsp {
        /// Accepted for the clients that always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the script with which a shell completes commands and flags
    Completions(completions::Arguments),
}

#[derive(Args)]
struct SourceArguments {
    /// The folder that holds the game's data/ and images/, or "starter" for the built-in universe
    ///
    /// Without it: $SKYWRIGHT_GAME, then the project's skywright.toml, then an installed game, then
    /// the starter universe.
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    game: Option<PathBuf>,
    /// What shows that a plugin's images and sounds exist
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
            ..Sources::default()
        })
    }
}

/// How a report is written.
#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
struct PilotArguments {
    /// A saved game to take the pilot from; without it, a new game
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The start of that new game, if not the usual one
    #[arg(long, value_name = "NAME", conflicts_with = "save")]
    start: Option<String>,
}

impl PilotArguments {
    fn pilot(&self, snapshot: &Arc<Snapshot>) -> anyhow::Result<Pilot> {
        self.with_origin(|origin| origin.pilot(snapshot))
    }

    /// Makes something of the origin that was asked for. An error names the saved game.
    fn with_origin<T>(
        &self,
        make: impl FnOnce(&Origin) -> Result<T, OriginError>,
    ) -> anyhow::Result<T> {
        let Some(path) = &self.save else {
            let origin = self
                .start
                .as_deref()
                .map_or(Origin::UsualStart, |it| Origin::Start(it.into()));
            return Ok(make(&origin)?);
        };
        let load = || anyhow::Ok(make(&Origin::read_save(path)?)?);
        load().with_context(|| format!("cannot load {}", path.display()))
    }
}

/// Loads the sources for a command whose answer would be wrong if any part were missing.
fn load_whole(sources: &Sources) -> anyhow::Result<Arc<Snapshot>> {
    require_whole(Workspace::open(sources).snapshot())
}

fn require_whole(snapshot: Arc<Snapshot>) -> anyhow::Result<Arc<Snapshot>> {
    for fault in snapshot.diagnostics.iter() {
        match fault.code {
            Code::UnusableSource | Code::UnreadableFile => {
                anyhow::bail!("{}: {}", fault.path.display(), fault.message)
            }
            Code::IgnoredZip
            | Code::PluginClash
            | Code::MissingDependency
            | Code::NotUtf8
            | Code::InvisibleCharacter
            | Code::CurlyQuote
            | Code::CarriageReturn => note(report::text(fault, &snapshot.index).trim_end()),
            _ => {}
        }
    }
    Ok(snapshot)
}

/// Writes edited files: all of them or, if any is seen to be unfit beforehand, none.
fn save_all(snapshot: &Snapshot, changes: &[FileEdit<'_>]) -> anyhow::Result<()> {
    let cannot = |it: &FileEdit<'_>| format!("cannot change {}", it.file.path().display());
    for change in changes {
        let (path, tree) = (change.file.path(), change.file.tree());
        snapshot
            .check_writable(path)
            .and_then(|_| snapshot.confined_target(path))
            .with_context(|| cannot(change))?;
        ensure!(tree.is_utf8(), "{}: it is not UTF-8", cannot(change));
        ensure!(
            snapshot.read(path)? == tree.text().as_bytes(),
            "{}: another program has just done so",
            cannot(change)
        );
    }
    for (number, change) in changes.iter().enumerate() {
        let Err(error) = snapshot.save(change.file.path(), &change.result()) else {
            continue;
        };
        // Half a rename would leave names that lead nowhere.
        for FileEdit { file, .. } in changes[..number].iter().rev() {
            if let Err(error) = snapshot.save(file.path(), file.tree().text()) {
                let path = file.path().display();
                note(format_args!(
                    "error: cannot put {path} back as it was: {error}"
                ));
            }
        }
        return Err(error).with_context(|| cannot(change));
    }
    Ok(())
}

/// Reads one of some words, which a shell can then complete, as what it stands for.
fn one_of<T: Copy + Send + Sync + 'static>(
    meanings: impl Iterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let meanings = BTreeMap::from_iter(meanings);
    PossibleValuesParser::new(meanings.keys().copied()).map(move |word| meanings[word.as_str()])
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
        None => {
            let plays = cli.play;
            edit(cli.sources, cli.at.map(|place| Errand { place, plays }))
        }
        Some(Command::New(arguments)) => new::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Explain(arguments)) => explain::run(&arguments),
        Some(Command::Fmt(arguments)) => fmt::run(&arguments),
        Some(Command::Show(arguments)) => show::run(arguments),
        Some(Command::Rename(arguments)) => rename::run(arguments),
        Some(Command::Table(arguments)) => table::run(arguments),
        Some(Command::Talk(arguments)) => talk::run(arguments),
        Some(Command::Why(arguments)) => why::run(arguments),
        Some(Command::Explore(arguments)) => explore::run(arguments),
        Some(Command::Test(arguments)) => test::run(arguments),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Duel(arguments)) => duel::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Pack(arguments)) => pack::run(arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments),
        Some(Command::Lsp { .. }) => skywright_lsp::serve_stdio()
            .map(|parting| match parting {
                Parting::Orderly => Status::Fine,
                Parting::Abrupt => Status::Faulty,
            })
            .map_err(Into::into),
    };
    let status = outcome.unwrap_or_else(|error| {
        note(format_args!("error: {error:#}"));
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}

fn edit(sources: SourceArguments, errand: Option<Errand>) -> anyhow::Result<Status> {
    if leave_console() {
        return Ok(Status::Fine);
    }
    // A text editor that asks for a place shows what goes wrong by itself.
    let is_alone = errand.is_none();
    let outcome = sources.resolve().and_then(|it| crate::app::run(it, errand));
    if is_alone && let Err(error) = &outcome {
        alert(error);
    }
    outcome.map(|()| Status::Fine)
}

/// A user's text with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(
        |it: char| it.is_control() && !matches!(it, '\n' | '\t'),
        "\u{fffd}",
    )
}

/// Writes a line to standard error. If that is closed, there is no one to tell.
fn note(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Writes results to standard output. A reader that stops early is no failure.
fn print(results: &str) -> io::Result<()> {
    try_print(results).map(drop)
}

/// Likewise, and says whether anyone is still reading.
fn try_print(results: &str) -> io::Result<bool> {
    let mut output = anstream::stdout().lock();
    match output
        .write_all(results.as_bytes())
        .and_then(|()| output.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        outcome => outcome.map(|()| true),
    }
}
