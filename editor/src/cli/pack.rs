//! `skywright pack`

use std::path::PathBuf;

use anyhow::Context as _;
use clap::Args;
use skywright_assist::figures::counted;
use skywright_publishing::{Hosting, Release};
use skywright_workspace::Workspace;

use super::{SourceArguments, Status, check, note, printable};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "pack far-light -o far-light.zip",
    "pack far-light -o far-light.zip --index-entry far-light.yaml \\
      --homepage https://github.com/you/far-light --license GPL-3.0-or-later",
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// The zip to write, of the last plugin given
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
    /// Write nothing if there are warnings, such as that the icon is missing
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    index: IndexArguments,
}

#[derive(Args)]
#[command(next_help_heading = "The game's plugin index")]
struct IndexArguments {
    /// Also write the plugin's entry for the index
    #[arg(long, value_name = "FILE.yaml", requires_all = ["homepage", "license"])]
    index_entry: Option<PathBuf>,
    /// The plugin's web page or repository
    #[arg(long, value_name = "URL", requires = "index_entry")]
    homepage: Option<String>,
    /// An SPDX identifier, or ALL-RIGHTS-RESERVED
    #[arg(long, value_name = "ID", requires = "index_entry")]
    license: Option<String>,
    /// Where the zip will be; without it, among the releases of a homepage on GitHub
    #[arg(long, value_name = "URL", requires = "index_entry")]
    url: Option<String>,
    /// The release's tag; without it, "v" and the version in plugin.txt
    #[arg(long, requires = "index_entry")]
    tag: Option<String>,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        sources,
        output,
        strict,
        index,
    } = arguments;
    let sources = sources.resolve()?;
    let folder = sources.plugins.last().context("name the plugin to pack")?;
    let snapshot = Workspace::open(&sources).snapshot();
    let release = Release::of(&snapshot, folder)?;
    let mut status = check::screen(&snapshot, strict)?;
    for lack in release.lacks() {
        note(format_args!("warning: it has {lack}"));
        if strict && matches!(status, Status::Fine) {
            status = Status::Faulty;
        }
    }
    if !matches!(status, Status::Fine) {
        note("nothing was packed");
        return Ok(status);
    }
    if sources.trust_asset_lists {
        note("warning: images and sounds that only assets.list names will not be in the zip");
    }
    let hosting = Hosting {
        homepage: index.homepage.unwrap_or_default(),
        license: index.license.unwrap_or_default(),
        download: index.url.unwrap_or_default(),
        tag: index.tag.unwrap_or_default(),
    };
    let entry = index.index_entry.as_deref();
    let packed = release.pack(&output, entry.map(|it| (it, &hosting)))?;
    if !packed.left_out.is_empty() {
        let names = Vec::from_iter(packed.left_out.iter().map(|it| it.to_string_lossy()));
        note(printable(&format!("note: left out {}", names.join(", "))));
    }
    note(format_args!(
        "packed {} into {} ({} kB)",
        counted(packed.files, "file"),
        output.display(),
        packed.bytes.div_ceil(1000)
    ));
    if let Some(entry) = entry {
        note(format_args!("wrote the index entry {}", entry.display()));
    }
    Ok(Status::Fine)
}
