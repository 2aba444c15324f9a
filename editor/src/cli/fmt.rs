//! `skywright fmt`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, anyhow, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::Args;
use skywright_assist::figures::counted;
use skywright_syntax::{FaultKind, Tree};
use skywright_workspace::{is_game, read_data_file};
use walkdir::WalkDir;

use super::{Status, note, print};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "fmt my-plugin",
    "fmt --check my-plugin/data/story.txt",
]))]
pub(super) struct Arguments {
    /// Change nothing; list the files that are untidy, and fail if there are any
    #[arg(long)]
    check: bool,
    /// Files, or folders. Of a folder, the .txt files under any data/ are taken, and plugin.txt
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let mut files = Vec::new();
    for path in &arguments.paths {
        files.extend(data_files(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    let (mut untidy, mut status) = (0, Status::Fine);
    for file in &files {
        match tidy(file, arguments.check) {
            Ok(false) => {}
            Ok(true) => {
                untidy += 1;
                print(&format!("{}\n", file.display()))?;
            }
            Err(error) => {
                note(format_args!(
                    "error: cannot format {}: {error:#}",
                    file.display()
                ));
                status = Status::CouldNotRun;
            }
        }
    }
    let verb = if arguments.check {
        "would change"
    } else {
        "changed"
    };
    note(format_args!(
        "{verb} {untidy} of {}",
        counted(files.len(), "file")
    ));
    Ok(match status {
        Status::Fine if arguments.check && untidy > 0 => Status::Faulty,
        status => status,
    })
}

/// A licence or a list of credits is text too, and its spaces must stay.
fn data_files(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.metadata()?.is_dir() {
        ensure!(
            path.extension().is_some_and(|it| it == "txt"),
            "a data file's name ends in .txt"
        );
        return Ok(vec![path.to_owned()]);
    }
    let is_data = path
        .canonicalize()?
        .ancestors()
        .take(3)
        .any(|it| it.ends_with("data"))
        && !path.join("data").is_dir();
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        // A link could lead out of the folder.
        let (is_file, file) = (entry.file_type().is_file(), entry.into_path());
        let is_in_data = is_data || file.strip_prefix(path)?.iter().any(|part| part == "data");
        if is_file
            && (file.ends_with("plugin.txt")
                || (is_in_data && file.extension().is_some_and(|it| it == "txt")))
        {
            files.push(file);
        }
    }
    ensure!(
        !files.is_empty(),
        "it holds no data files; name them one by one if they are not under data/"
    );
    Ok(files)
}

/// Says whether the file was untidy.
fn tidy(path: &Path, is_dry_run: bool) -> anyhow::Result<bool> {
    let tree = Tree::from_bytes(read_data_file(path)?);
    tree.excess().map_or(Ok(()), Err)?;
    let tidied = skywright_syntax::format(&tree).map_err(|fault| {
        let cause = if fault.kind == FaultKind::NotUtf8 {
            "is not UTF-8"
        } else {
            "has a carriage return inside it"
        };
        anyhow!(
            "line {} {cause}",
            tree.position(fault.span.start()).line + 1
        )
    })?;
    if tidied == tree.text() || is_dry_run {
        return Ok(tidied != tree.text());
    }
    let target = path.canonicalize()?;
    let is_games = |folder: &Path| is_game(folder) && target.starts_with(folder.join("data"));
    ensure!(
        !target.ancestors().any(is_games),
        "it belongs to the game, whose files are never changed"
    );
    ensure!(
        !target.metadata()?.permissions().readonly(),
        "it is marked read-only"
    );
    let is_mixed = |kind| {
        matches!(
            kind,
            FaultKind::SpacesAmongTabs | FaultKind::TabsAmongSpaces
        )
    };
    if let Some(fault) = tree.faults().iter().find(|it| is_mixed(it.kind)) {
        let line = tree.position(fault.span.start()).line + 1;
        note(format_args!(
            "note: {}:{line} mixed tabs and spaces; it now shows the nesting that the game reads",
            path.display()
        ));
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(tidied.as_bytes())?;
    file.commit()?;
    Ok(true)
}
