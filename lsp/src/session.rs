//! What the server knows of one client: its folders, its options and its open documents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use skywright_workspace::{
    Change, Game, LiveWorkspace, Snapshot, Sources, choose_game, is_plugin, sources_in_folder,
};
use tokio::sync::{oneshot, watch};
use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, Url};

use crate::capabilities::Abilities;
use crate::view::View;
use crate::{lines, pages};

/// From `initializationOptions`, or from the `skywright` section of the client's settings.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    game: Option<PathBuf>,
    assets: Option<String>,
}

/// Clones share one state.
#[derive(Clone, Default)]
pub(crate) struct Shared(Arc<Mutex<Session>>);

impl Shared {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(crate) struct Session {
    pub(crate) abilities: Abilities,
    pub(crate) folders: Vec<Url>,
    pub(crate) options: Options,
    /// What those came to.
    pub(crate) sources: Sources,
    /// Why there is no game, if there is none.
    pub(crate) lack: Option<String>,
    /// The newest snapshot. Each start begins with an empty one.
    pub(crate) snapshots: watch::Sender<Arc<Snapshot>>,
    pub(crate) documents: BTreeMap<Url, Document>,
    workspace: Option<LiveWorkspace>,
    /// Counts the starts, so that a workspace which has been replaced is not heard.
    starts: Arc<AtomicU64>,
    openings: u64,
}

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    /// Tells one opening of a file from the next, whose versions begin anew.
    pub(crate) opening: u64,
    version: i32,
    text: String,
}

impl Document {
    fn as_change(&self) -> Change {
        Change::Buffer {
            path: self.path.clone(),
            version: self.version,
            text: self.text.clone(),
        }
    }
}

impl Session {
    /// Loads what the folders and options name, in the place of all that was loaded.
    pub(crate) fn start(&mut self) {
        self.find_sources();
        let (snapshots, starts) = (self.snapshots.clone(), Arc::clone(&self.starts));
        let start = starts.fetch_add(1, Ordering::Relaxed) + 1;
        snapshots.send_replace(Arc::default());
        let workspace = LiveWorkspace::spawn(self.sources.clone(), move |snapshot| {
            if starts.load(Ordering::Relaxed) == start {
                snapshots.send_replace(snapshot);
            }
        });
        for document in self.documents.values() {
            workspace.adopt(document.path.clone());
            workspace.send(document.as_change());
        }
        self.workspace = Some(workspace);
    }

    pub(crate) fn open(&mut self, uri: Url, version: i32, text: String) {
        let Some(path) = uri.to_file_path().ok().filter(|it| !pages::holds(it)) else {
            return;
        };
        self.openings += 1;
        let document = Document {
            path,
            opening: self.openings,
            version,
            text,
        };
        self.with_workspace(|it| {
            it.adopt(document.path.clone());
            it.send(document.as_change());
        });
        self.documents.insert(uri, document);
    }

    pub(crate) fn change(
        &mut self,
        uri: &Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        let Some(document) = self.documents.get_mut(uri) else {
            return;
        };
        document.version = version;
        for change in changes {
            lines::apply_change(&mut document.text, change, self.abilities.encoding);
        }
        let change = document.as_change();
        self.with_workspace(|it| it.send(change));
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        if let Some(Document { path, .. }) = self.documents.remove(uri) {
            self.with_workspace(|it| {
                it.send(Change::Disk(path.clone()));
                it.send(Change::Closed(path));
            });
        }
    }

    /// A view that holds every edit received so far. None, if the workspace is replaced meanwhile.
    pub(crate) fn next_view(&mut self) -> impl Future<Output = Option<View>> + use<> {
        let (sender, snapshot) = oneshot::channel();
        self.with_workspace(|it| it.read(move |snapshot| drop(sender.send(snapshot))));
        let view = self.view(Arc::default());
        async move {
            Some(View {
                snapshot: snapshot.await.ok()?,
                ..view
            })
        }
    }

    pub(crate) fn view(&self, snapshot: Arc<Snapshot>) -> View {
        let open = self
            .documents
            .iter()
            .map(|(uri, it)| (uri.clone(), it.path.clone()));
        View {
            snapshot,
            abilities: self.abilities,
            open: open.collect(),
        }
    }

    fn with_workspace(&mut self, act: impl FnOnce(&LiveWorkspace)) {
        if self
            .workspace
            .as_ref()
            .is_none_or(LiveWorkspace::has_crashed)
        {
            self.start();
        }
        if let Some(workspace) = &self.workspace {
            act(workspace);
        }
    }

    fn find_sources(&mut self) {
        let (mut opened_game, mut plugins) = (None, Vec::new());
        let folders = Vec::from_iter(self.folders.iter().filter_map(|it| it.to_file_path().ok()));
        for (game, more) in folders.iter().map(|it| sources_in_folder(it)) {
            opened_game = opened_game.or(game);
            // A folder of something else may well be open beside a plugin.
            plugins.extend(more.into_iter().filter(|it| is_plugin(it) || it.is_file()));
        }
        let project = plugins
            .last()
            .or(folders.last())
            .map_or(Path::new("."), PathBuf::as_path);
        let checks_game = Some(opened_game.is_some());
        let option = self
            .options
            .game
            .clone()
            .filter(|it| !it.as_os_str().is_empty());
        let requested =
            opened_game.or(
                option.map(|game| match (Game::from(game.clone()), folders.first()) {
                    (Game::Folder(_), Some(folder)) => folder.join(game),
                    _ => game,
                }),
            );
        let found = match choose_game(requested, project) {
            Ok(choice) if choice.is_last_resort => Err("Endless Sky was not found".to_owned()),
            Ok(choice) => match choice.game {
                Game::Folder(folder) if !folder.join("data").is_dir() => {
                    Err(format!("Endless Sky is not in {}", folder.display()))
                }
                game => Ok(game),
            },
            Err(error) => Err(error.to_string()),
        };
        self.lack = found.as_ref().err().cloned();
        self.sources = Sources {
            game: found.unwrap_or(Game::Absent),
            plugins,
            checks_game,
            trust_asset_lists: self.options.assets.as_deref() == Some("names"),
            ..Sources::default()
        };
    }
}
