//! The commands behind lenses and actions.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use skywright_analysis::Code;
use skywright_assets::ImageFile;
use skywright_assist::{Links, is_playable_at, mission_at, why_page};
use skywright_campaign::Origin;
use skywright_workspace::Sources;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    self as protocol, ExecuteCommandParams, TextDocumentPositionParams, Url,
};

use crate::server::refusal;
use crate::view::View;
use crate::{editor, features, pages};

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
            let uses = features::references(view, &place()?, false).unwrap_or_default();
            return Ok(Outcome::Done(Some(json!(uses))));
        }
        Command::Play | Command::Open => {
            return editor::open(cursor()?, sources, &[]).map(|()| Outcome::Done(None));
        }
        Command::PlayFromHere => {
            const ADVICE: &str =
                "put the cursor in a mission, conversation, system, planet, ship, fleet or event";
            let cursor = cursor()?;
            if !is_playable_at(cursor) {
                return Err(refusal(ADVICE));
            }
            return editor::open(cursor, sources, &["--play"]).map(|()| Outcome::Done(None));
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
