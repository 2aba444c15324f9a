//! What the server knows of one client: its sources and its open documents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use skywright_analysis::Location;
use skywright_syntax::Span;
use skywright_workspace::{
    FileStatus, SettingsError, Snapshot, Sources, choose_game, sources_in_folder,
};
use tower_lsp::lsp_types::{self as protocol, InitializeParams, Url};

use crate::convert;

/// The sources that a client's folders and options name, and anything to tell the user of them.
pub(crate) fn sources(
    params: &InitializeParams,
) -> Result<(Sources, Option<String>), SettingsError> {
    let uris: Vec<&Url> = match &params.workspace_folders {
        Some(folders) if !folders.is_empty() => folders.iter().map(|folder| &folder.uri).collect(),
        _ => params.root_uri.iter().collect(),
    };
    let folders: Vec<PathBuf> = uris
        .iter()
        .filter_map(|uri| uri.to_file_path().ok())
        .collect();
    let (mut opened_game, mut plugins) = (None, Vec::new());
    for folder in &folders {
        let (game, more) = sources_in_folder(folder);
        opened_game = opened_game.or(game);
        plugins.extend(more);
    }
    let option = params
        .initialization_options
        .as_ref()
        .and_then(|it| it.get("game")?.as_str());
    let requested = opened_game.or(option.filter(|game| !game.is_empty()).map(PathBuf::from));
    let choice = choose_game(
        requested,
        folders.last().map_or(Path::new("."), PathBuf::as_path),
    )?;
    Ok((
        Sources {
            game: choice.game,
            plugins,
            ..Sources::default()
        },
        choice.notice,
    ))
}

/// The text of each document that the client has open. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Documents(Arc<Mutex<BTreeMap<Url, String>>>);

impl Documents {
    pub(crate) fn lock(&self) -> MutexGuard<'_, BTreeMap<Url, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the client calls a file: the very URI that it opened it by, if it did. Files inside a
    /// zip or the starter universe have none.
    pub(crate) fn uri(&self, snapshot: &Snapshot, file: &FileStatus) -> Option<Url> {
        if file.buffer_version.is_none() {
            let path = std::path::absolute(&file.path)
                .ok()
                .filter(|path| path.is_file())?;
            return Url::from_file_path(path).ok();
        }
        let names_file = |uri: &&Url| status(snapshot, uri).is_some_and(|it| it.path == file.path);
        self.lock().keys().find(names_file).cloned()
    }

    pub(crate) fn location(
        &self,
        snapshot: &Snapshot,
        location: Location<'_>,
    ) -> Option<protocol::Location> {
        let file = snapshot.status(location.file.path())?;
        Some(protocol::Location::new(
            self.uri(snapshot, file)?,
            range(snapshot, file, location.span)?,
        ))
    }
}

pub(crate) fn status<'a>(snapshot: &'a Snapshot, uri: &Url) -> Option<&'a FileStatus> {
    snapshot.status(&uri.to_file_path().ok()?)
}

pub(crate) fn range(snapshot: &Snapshot, file: &FileStatus, span: Span) -> Option<protocol::Range> {
    let tree = snapshot.index.file(&file.path)?.tree();
    Some(convert::range(tree, span, file.buffer_version.is_some()))
}
