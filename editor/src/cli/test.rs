//! `skywright test`

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use clap::Args;
use rayon::prelude::*;
use skywright_playtest::script::{self, Report, Status as Expected, Test};
use skywright_playtest::{Preferences, Screen};
use skywright_schema::Kind;
use skywright_syntax::Tree;
use skywright_workspace::read_data_file;

use super::{SourceArguments, Status, load_whole, print, printable};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "test my-plugin",
    r#"test my-plugin --name "the parcel arrives" --seed 7"#,
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// A test to run; without it, all those of the plugins that are not partial or broken
    #[arg(long, value_name = "NAME")]
    name: Vec<String>,
    /// Print the names of the tests, and run none
    #[arg(long)]
    list: bool,
    /// Decides all chance; the same seed gives the same run
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// A file like the game's preferences.txt, which says what help has been seen
    #[arg(long, value_name = "FILE")]
    preferences: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let sources = arguments.sources.resolve()?;
    let read = |path: &PathBuf| {
        read_data_file(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let bytes = arguments.preferences.as_ref().map(read).transpose()?;
    let preferences = Preferences::parse(&Tree::from_bytes(bytes.unwrap_or_default()));
    let snapshot = load_whole(&sources)?;
    let all = script::tests(&snapshot);
    let named = |name: &String| {
        all.iter()
            .find(|it| *it.name == **name)
            .with_context(|| snapshot.index.no_such(Kind::Test, name))
    };
    let is_runnable = |it: &&Test| {
        matches!(it.status, Expected::Active | Expected::KnownFailure)
            && (it.is_from_plugin || sources.plugins.is_empty())
    };
    let chosen: Vec<&Test> = match arguments.name.is_empty() {
        true => all.iter().filter(is_runnable).collect(),
        false => arguments.name.iter().map(named).collect::<Result<_, _>>()?,
    };
    if arguments.list {
        print(&printable(&String::from_iter(
            chosen.iter().map(|it| format!("{}\n", it.name)),
        )))?;
        return Ok(Status::Fine);
    }
    ensure!(!chosen.is_empty(), "there is no `test` to run");
    let run = |test: &&Test| {
        let report = script::run(&snapshot, test, arguments.seed, preferences.clone());
        Ok((report.failure.is_some(), describe(test, &report)?))
    };
    let outcomes: Vec<_> = chosen
        .par_iter()
        .map(run)
        .collect::<Result<_, std::fmt::Error>>()?;
    let failed = outcomes.iter().filter(|it| it.0).count();
    let text = String::from_iter(outcomes.iter().map(|it| &*it.1));
    print(&printable(&format!(
        "{text}{} passed, {failed} failed\n",
        outcomes.len() - failed
    )))?;
    Ok(if failed == 0 {
        Status::Fine
    } else {
        Status::Faulty
    })
}

fn describe(test: &Test, report: &Report) -> Result<String, std::fmt::Error> {
    /// A test that calls itself has a long way back.
    const MOST_CALLS: usize = 10;
    let mut text = format!(
        "{} {}\n",
        if report.failure.is_some() {
            "FAILED"
        } else {
            "ok    "
        },
        test.name
    );
    report
        .printed
        .iter()
        .try_for_each(|it| writeln!(text, "  {it}"))?;
    let Some(failure) = &report.failure else {
        return Ok(text);
    };
    writeln!(text, "  {}", failure.reason)?;
    for place in failure.trace.iter().take(MOST_CALLS) {
        writeln!(
            text,
            "  {}:{}: {}",
            place.path.display(),
            place.line,
            place.text
        )?;
    }
    failure
        .values
        .iter()
        .try_for_each(|(name, value)| writeln!(text, "  \"{name}\" is {value}"))?;
    let game = &report.game;
    if game.can_resume() {
        writeln!(text, "  pilot: {}", game.pilot().summary())?;
    }
    match game.screens().last() {
        Some(Screen::Dialog(dialog)) => writeln!(
            text,
            "  on screen: a dialog: {}",
            dialog.text.lines().next().unwrap_or_default()
        )?,
        screen => writeln!(
            text,
            "  on screen: {}",
            screen.map_or("flight", Screen::name)
        )?,
    }
    Ok(text)
}
