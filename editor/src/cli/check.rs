//! `skywright check`

use clap::{Args, ValueEnum};
use skywright_analysis::{Code, Severity};
use skywright_workspace::Workspace;

use super::{SourceArguments, Status, note, print, report};
use crate::figures::counted;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// How to write the faults
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// With excerpts of the source
    #[default]
    Text,
    /// As one array
    Json,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let sources = arguments.sources.resolve()?;
    let snapshot = Workspace::open(&sources).snapshot();
    let faults = &snapshot.diagnostics;
    let count = |severity| faults.iter().filter(|it| it.severity() == severity).count();
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    let unusable: Vec<_> = faults
        .iter()
        .filter(|it| it.code == Code::UnusableSource)
        .collect();
    match arguments.format {
        Format::Text => {
            print(
                &faults
                    .iter()
                    .map(|fault| report::text(fault, &snapshot.index))
                    .collect::<String>(),
            )?;
            let checked = snapshot
                .files
                .iter()
                .filter(|it| it.is_plugin || sources.plugins.is_empty())
                .count();
            note(format_args!(
                "{} and {} in {}",
                counted(errors, "error"),
                counted(warnings, "warning"),
                counted(checked, "file")
            ));
        }
        Format::Json => {
            print(&report::json(faults)?)?;
            unusable
                .iter()
                .for_each(|fault| note(report::text(fault, &snapshot.index).trim_end()));
        }
    }
    Ok(if !unusable.is_empty() {
        Status::CouldNotRun
    } else if errors > 0 || (arguments.strict && warnings > 0) {
        Status::Faulty
    } else {
        Status::Fine
    })
}
