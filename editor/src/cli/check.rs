//! `skywright check`

use std::mem::ManuallyDrop;
use std::sync::{Arc, mpsc};

use clap::{Args, ValueEnum};
use skywright_analysis::{Code, Severity};
use skywright_assist::figures::counted;
use skywright_workspace::{Change, LiveWorkspace, Snapshot, Sources, Workspace};

use super::{SourceArguments, Status, note, report, save_all, try_print};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "check my-plugin",
    "check my-plugin --watch",
    "check --game ../endless-sky my-plugin --strict --format github",
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    #[command(flatten)]
    output: Output,
    /// Mend the faults that have a safe fix, such as outdated syntax, and report the rest
    #[arg(long)]
    fix: bool,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
}

#[derive(Args, Clone, Copy)]
struct Output {
    /// How to write the faults
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Leave out hints
    #[arg(long)]
    no_hints: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// With excerpts of the source
    #[default]
    Text,
    /// As one array
    Json,
    /// As annotations for GitHub Actions
    Github,
    /// As SARIF 2.1.0
    Sarif,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        sources,
        output,
        fix,
        watch,
    } = arguments;
    let sources = sources.resolve()?;
    anyhow::ensure!(
        !(fix && sources.plugins.is_empty()),
        "--fix needs a plugin: the game's files are never changed"
    );
    if watch {
        if fix {
            mend(&mut Workspace::open(&sources))?;
        }
        return follow(sources, output);
    }
    let mut workspace = Workspace::open(&sources);
    if fix {
        mend(&mut workspace)?;
    }
    // The process is about to end, and the system frees memory far sooner.
    let snapshot = ManuallyDrop::new(workspace).snapshot();
    output.write(&snapshot)?;
    Ok(output.status(&snapshot))
}

/// Reports errors and warnings as plain `check` does, for a command that goes on only if it passes.
pub(super) fn screen(snapshot: &Snapshot, strict: bool) -> anyhow::Result<Status> {
    let output = Output {
        format: Format::Text,
        strict,
        no_hints: true,
    };
    output.write(snapshot)?;
    Ok(output.status(snapshot))
}

fn mend(workspace: &mut Workspace) -> anyhow::Result<()> {
    /// One fix can uncover another, or wait for its neighbour. Real files need two rounds.
    const MOST_ROUNDS: usize = 10;
    let mut total = 0;
    for _ in 0..MOST_ROUNDS {
        let snapshot = workspace.snapshot();
        let (changes, counts): (Vec<_>, Vec<usize>) = (snapshot.diagnostics.by_path())
            .filter_map(|faults| skywright_authoring::safe_fixes(&snapshot.index, faults))
            .unzip();
        save_all(&snapshot, &changes)?;
        total += counts.iter().sum::<usize>();
        if !workspace.apply(
            changes
                .iter()
                .map(|it| Change::Disk(it.file.path().to_path_buf())),
        ) {
            break;
        }
    }
    note(format_args!("mended {}", counted(total, "fault")));
    Ok(())
}

/// Reports each new state of the files, until no one reads the output.
fn follow(sources: Sources, output: Output) -> anyhow::Result<Status> {
    let (sender, snapshots) = mpsc::channel::<Arc<Snapshot>>();
    let _workspace = LiveWorkspace::spawn(sources, move |snapshot| {
        if !snapshot.is_draft && snapshot.revision > 0 {
            drop(sender.send(snapshot));
        }
    });
    while let Ok(first) = snapshots.recv() {
        let latest = snapshots.try_iter().last().unwrap_or(first);
        if !output.write(&latest)? {
            return Ok(output.status(&latest));
        }
        note("watching for changes; Ctrl+C stops\n");
    }
    anyhow::bail!("the files are no longer being followed")
}

impl Output {
    /// Says whether anyone is still reading.
    fn write(self, snapshot: &Snapshot) -> anyhow::Result<bool> {
        let index = &snapshot.index;
        let faults: Vec<_> = snapshot
            .diagnostics
            .iter()
            .filter(|it| !self.no_hints || it.severity != Severity::Hint)
            .collect();
        let is_read = try_print(&match self.format {
            Format::Text => faults
                .iter()
                .map(|fault| report::text(fault, index))
                .collect(),
            Format::Json => report::json(&faults, index)?,
            Format::Github => faults.iter().map(|fault| report::github(fault)).collect(),
            Format::Sarif => report::sarif(&faults, index)?,
        })?;
        if self.format == Format::Text {
            let count = |severity| faults.iter().filter(|it| it.severity == severity).count();
            let [errors, warnings, hints] = [Severity::Error, Severity::Warning, Severity::Hint]
                .map(|it| counted(count(it), &it.to_string()));
            let files = counted(
                index.files().iter().filter(|it| it.is_checked()).count(),
                "file",
            );
            note(format_args!("{errors}, {warnings} and {hints} in {files}"));
        } else {
            let unusable = faults.iter().filter(|it| it.code == Code::UnusableSource);
            unusable.for_each(|fault| note(report::text(fault, index).trim_end()));
        }
        Ok(is_read)
    }

    fn status(self, snapshot: &Snapshot) -> Status {
        let mildest_failure = if self.strict {
            Severity::Warning
        } else {
            Severity::Error
        };
        let faults = || snapshot.diagnostics.iter();
        if faults().any(|it| it.code == Code::UnusableSource) {
            Status::CouldNotRun
        } else if faults().any(|it| it.severity <= mildest_failure) {
            Status::Faulty
        } else {
            Status::Fine
        }
    }
}
