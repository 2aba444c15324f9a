//! What the server knows of one client: its folders, its options and its open documents.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use skywright_schema::Key;
use skywright_schema::tables::RootKey;
use skywright_syntax::Tree;
use skywright_workspace::{Change, LiveWorkspace, Snapshot, Sources};
use tokio::sync::{oneshot, watch};
use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, Url};

use crate::capabilities::Abilities;
use crate::sources::{self, Options};
use crate::view::View;
use crate::{lines, pages};

/// Clones share one state.
#[derive(Clone, Default)]
pub(crate) struct Shared(Arc<Mutex<Session>>);

impl Shared {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts again whenever a plugin comes into the folders, or goes. Watching would take in all
    /// that they hold, and one may be the user's whole home.
    pub(crate) fn follow_folders(self) {
        const PERIOD: Duration = Duration::from_secs(1);
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(PERIOD);
                let folders = self.lock().folders.clone();
                let plugins = sources::plugins_in(&folders);
                let mut session = self.lock();
                if session.folders == folders && session.sources.plugins != plugins {
                    session.start();
                }
            }
        });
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
    was_restarted: bool,
}

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    /// Tells one opening of a file from the next, whose versions begin anew.
    pub(crate) opening: u64,
    version: i32,
    text: String,
}

impl Document {
    /// Gives its text to the workspace and, if it `may_adopt`, its plugin too.
    fn send(&self, workspace: &LiveWorkspace, may_adopt: bool) {
        if may_adopt && self.looks_like_data() {
            workspace.adopt(self.path.clone());
        }
        workspace.send(Change::Buffer {
            path: self.path.clone(),
            version: self.version,
            text: self.text.clone(),
        });
    }

    /// Many projects have a folder called `data`.
    fn looks_like_data(&self) -> bool {
        let starts_a_root = |line: &str| {
            let tree = Tree::parse(line);
            !line.starts_with([' ', '\t'])
                && tree.roots().any(|it| RootKey::table().parse(it).is_some())
        };
        self.text.trim().is_empty() || self.text.lines().any(starts_a_root)
    }
}

impl Session {
    /// Loads what the folders and options name, in the place of all that was loaded.
    pub(crate) fn start(&mut self) {
        (self.sources, self.lack) = sources::find(&self.folders, &self.options);
        let (snapshots, starts) = (self.snapshots.clone(), Arc::clone(&self.starts));
        let start = starts.fetch_add(1, Ordering::Relaxed) + 1;
        snapshots.send_replace(Arc::default());
        let workspace = LiveWorkspace::spawn_after(
            self.workspace.as_mut(),
            self.sources.clone(),
            move |snapshot| {
                if starts.load(Ordering::Relaxed) == start {
                    snapshots.send_replace(snapshot);
                }
            },
        );
        for document in self.documents.values() {
            document.send(&workspace, true);
        }
        self.workspace = Some(workspace);
    }

    pub(crate) fn open(&mut self, uri: Url, version: i32, text: String) {
        let Some(path) = uri.to_file_path().ok().filter(|it| !pages::holds(it)) else {
            return;
        };
        self.openings += 1;
        self.restart_if_crashed();
        let document = Document {
            path,
            opening: self.openings,
            version,
            text,
        };
        self.workspace.iter().for_each(|it| document.send(it, true));
        self.documents.insert(uri, document);
    }

    pub(crate) fn change(
        &mut self,
        uri: &Url,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) {
        self.restart_if_crashed();
        let Some(document) = self.documents.get_mut(uri) else {
            return;
        };
        let was_passed_over = !document.looks_like_data();
        document.version = version;
        for change in changes {
            lines::apply_change(&mut document.text, change, self.abilities.encoding);
        }
        self.workspace
            .iter()
            .for_each(|it| document.send(it, was_passed_over));
    }

    pub(crate) fn close(&mut self, uri: &Url) {
        let Some((Document { path, .. }, workspace)) =
            self.documents.remove(uri).zip(self.workspace.as_ref())
        else {
            return;
        };
        let real = path.canonicalize().ok();
        workspace.send(Change::Disk(path.clone()));
        // Through a link, one file can be open twice.
        match self
            .documents
            .values()
            .find(|it| real.is_some() && it.path.canonicalize().ok() == real)
        {
            Some(twin) => twin.send(workspace, false),
            None => workspace.send(Change::Closed(path)),
        }
    }

    /// A view that holds every edit received so far. None, if the workspace is replaced meanwhile.
    pub(crate) fn next_view(&mut self) -> impl Future<Output = Option<View>> + use<> {
        let (sender, snapshot) = oneshot::channel();
        self.restart_if_crashed();
        if let Some(workspace) = &self.workspace {
            workspace.read(move |snapshot| drop(sender.send(snapshot)));
        }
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

    /// Whether a bug has ever stopped the workspace.
    pub(crate) fn has_met_a_bug(&self) -> bool {
        self.was_restarted
            || self
                .workspace
                .as_ref()
                .is_some_and(LiveWorkspace::has_crashed)
    }

    fn restart_if_crashed(&mut self) {
        self.was_restarted = self.has_met_a_bug();
        if self
            .workspace
            .as_ref()
            .is_none_or(LiveWorkspace::has_crashed)
        {
            self.start();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_workspace_that_has_panicked_starts_again_with_the_unsaved_text() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("data")).unwrap();
        let uri = Url::from_file_path(folder.path().join("data/a.txt")).unwrap();
        let mut session = Session::default();
        session.options.game = Some("starter".into());
        session
            .folders
            .push(Url::from_file_path(folder.path()).unwrap());
        session.open(uri.clone(), 1, "system Unsaved\n".to_owned());
        let mut snapshots = session.snapshots.subscribe();
        assert!(!session.has_met_a_bug());

        session
            .workspace
            .as_ref()
            .unwrap()
            .read(|_| panic!("a bug"));
        let runtime = tokio::runtime::Builder::new_current_thread().build();
        let view = runtime.unwrap().block_on(async {
            while !session.has_met_a_bug() {
                snapshots.changed().await.unwrap();
            }
            session.next_view().await.unwrap()
        });
        assert_eq!(view.file(&uri).unwrap().tree().text(), "system Unsaved\n");
        assert!(session.has_met_a_bug());
    }
}
