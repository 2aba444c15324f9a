//! The commands behind lenses and actions.

use std::ffi::OsString;
use std::path::Path;
use std::process::{self, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use skywright_analysis::Code;
use skywright_assets::ImageFile;
use skywright_assist::{Cursor, Links, is_playable_at, mission_at, why_page};
use skywright_campaign::Origin;
use skywright_workspace::{Game, Sources};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    self as protocol, ExecuteCommandParams, TextDocumentPositionParams, Url,
};

use crate::server::refusal;
use crate::view::View;
use crate::{features, pages};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    ShowUses,
    Play,
    PlayFromHere,
    Why,
    Open,
    Explain,
}

/// What is left for the server to do.
pub(crate) enum Outcome {
    Done(Option<Value>),
    Show(Url),
}

impl Command {
    pub(crate) const ALL: [Self; 6] = [
        Self::ShowUses,
        Self::Play,
        Self::PlayFromHere,
        Self::Why,
        Self::Open,
        Self::Explain,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::ShowUses => "skywright.showUses",
            Self::Play => "skywright.play",
            Self::PlayFromHere => "skywright.playFromHere",
            Self::Why => "skywright.why",
            Self::Open => "skywright.open",
            Self::Explain => "skywright.explain",
        }
    }

    /// `Explain` takes a code, and the others a place.
    pub(crate) fn with(self, title: impl Into<String>, argument: Value) -> protocol::Command {
        protocol::Command::new(title.into(), self.name().to_owned(), Some(vec![argument]))
    }
}

pub(crate) fn execute(
    view: &View,
    sources: &Sources,
    params: ExecuteCommandParams,
) -> Result<Outcome> {
    let command = Command::ALL
        .into_iter()
        .find(|it| it.name() == params.command);
    let command = command
        .ok_or_else(|| Error::invalid_params(format!("there is no command {}", params.command)))?;
    let place = || argument::<TextDocumentPositionParams>(&params);
    let cursor = || {
        view.cursor(&place()?)
            .ok_or_else(|| refusal("this is no data file of a plugin or of the game"))
    };
    let page = match command {
        Command::ShowUses => {
            return Ok(Outcome::Done(Some(json!(
                features::references(view, &place()?, false).unwrap_or_default()
            ))));
        }
        Command::Play | Command::Open => {
            return open_editor(cursor()?, sources, &[]).map(|()| Outcome::Done(None));
        }
        Command::PlayFromHere => {
            let cursor = Some(cursor()?).filter(|&it| is_playable_at(it)).ok_or_else(|| {
                refusal("put the cursor in a mission, conversation, system, planet, ship, fleet or event")
            })?;
            return open_editor(cursor, sources, &["--play"]).map(|()| Outcome::Done(None));
        }
        Command::Explain => pages::explanation(
            Code::named(&argument::<String>(&params)?)
                .ok_or_else(|| refusal("there is no such code"))?,
        ),
        Command::Why => {
            let mission =
                mission_at(cursor()?).ok_or_else(|| refusal("put the cursor in a mission"))?;
            let pilot = Origin::UsualStart.pilot(&view.snapshot).map_err(refusal)?;
            let path =
                pages::place_of_why(mission).ok_or_else(|| refusal("there is no cache folder"))?;
            let page = why_page(&pilot, mission, &RelativeLinks { view, page: &path });
            pages::write(
                &path,
                &page.ok_or_else(|| refusal("the game does not load this mission"))?,
            )
        }
    };
    page.map(Outcome::Show)
        .ok_or_else(|| refusal("the page cannot be written to the cache folder"))
}

/// A preview of Markdown follows a link to a file only if that is relative.
struct RelativeLinks<'a> {
    view: &'a View,
    page: &'a Path,
}

impl Links for RelativeLinks<'_> {
    fn line(&self, path: &Path, line: usize) -> Option<String> {
        Url::from_file_path(self.page)
            .ok()?
            .make_relative(&self.view.line(path, line)?.parse().ok()?)
    }

    fn image(&self, _: &ImageFile) -> Option<String> {
        None
    }
}

fn argument<T: DeserializeOwned>(params: &ExecuteCommandParams) -> Result<T> {
    let first = params.arguments.first().cloned().unwrap_or_default();
    serde_json::from_value(first).map_err(|error| {
        Error::invalid_params(format!(
            "the argument of {} is wrong: {error}",
            params.command
        ))
    })
}

/// Starts this program as the editor. If one is open on the same plugins, that takes over.
fn open_editor(
    Cursor {
        snapshot,
        file,
        offset,
    }: Cursor<'_>,
    sources: &Sources,
    flags: &[&str],
) -> Result<()> {
    /// An editor that cannot open a window has said so by then.
    const PATIENCE: Duration = Duration::from_secs(2);
    if snapshot
        .status(file.path())
        .is_some_and(|it| it.on_disk.is_none())
    {
        return Err(refusal("save this file first"));
    }
    let position = snapshot.saved_position(file, offset);
    let mut place = OsString::from(file.path().as_os_str());
    place.push(format!(":{}:{}", position.line + 1, position.column + 1));

    let mut editor = process::Command::new(std::env::current_exe().map_err(refusal)?);
    match &sources.game {
        Game::Folder(folder) => editor.arg("--game").arg(folder),
        Game::Starter | Game::Absent => editor.args(["--game", "starter"]),
    };
    editor.args([
        "--assets",
        if sources.trust_asset_lists {
            "names"
        } else {
            "files"
        },
    ]);
    editor
        .arg("--at")
        .arg(place)
        .args(flags)
        .arg("--")
        .args(snapshot.checked_plugins());
    // Its own streams must not be the protocol's, and it must outlive the server.
    editor
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut editor, 0);
    let child = editor
        .spawn()
        .map_err(|error| refusal(format!("cannot start the editor: {error}")))?;

    let (sender, end) = mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait_with_output()));
    match end.recv_timeout(PATIENCE) {
        Ok(Ok(output)) if !output.status.success() => {
            let said = String::from_utf8_lossy(&output.stderr);
            Err(refusal(
                said.lines()
                    .last()
                    .unwrap_or("the editor has stopped")
                    .trim_start_matches("error: "),
            ))
        }
        _ => Ok(()),
    }
}
