//! `skywright rename`

use clap::Args;
use skywright_assist::figures::counted;
use skywright_schema::{Kind, Symbol};

use super::{SourceArguments, Status, load_whole, note, one_of, print, save_all};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "rename my-plugin --kind ship --from Kite --to Windhover --dry-run",
    r#"rename my-plugin --kind condition --from "met her" --to "met the keeper""#,
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// The keyword that defines it, such as "ship" or "mission", or "condition"
    #[arg(long, value_parser = one_of(symbols()))]
    kind: Symbol,
    /// Its name now
    #[arg(long, value_name = "OLD")]
    from: String,
    /// Its name from now on
    #[arg(long, value_name = "NEW")]
    to: String,
    /// List the lines that would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

fn symbols() -> impl Iterator<Item = (&'static str, Symbol)> {
    let objects = Kind::ALL
        .iter()
        .map(|&it| (it.keyword(), Symbol::Object(it)));
    objects.chain([("condition", Symbol::Condition)])
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let sources = arguments.sources.resolve()?;
    anyhow::ensure!(
        !sources.plugins.is_empty(),
        "name a plugin: the game's files are never changed"
    );
    let snapshot = load_whole(&sources)?;
    let changes = skywright_authoring::rename(
        &snapshot.index,
        arguments.kind,
        &arguments.from,
        &arguments.to,
    )?;
    if !arguments.dry_run {
        save_all(&snapshot, &changes)?;
    }
    let places = changes.iter().flat_map(|change| {
        let lines = change
            .edits
            .iter()
            .map(|edit| change.file.tree().position(edit.span.start()).line + 1);
        lines.map(|line| format!("{}:{line}\n", change.file.path().display()))
    });
    let places: Vec<_> = places.collect();
    print(&places.concat())?;
    let verb = if arguments.dry_run {
        "would rename"
    } else {
        "renamed"
    };
    note(format_args!(
        "{verb} it in {} in {}",
        counted(places.len(), "place"),
        counted(changes.len(), "file")
    ));
    Ok(Status::Fine)
}
