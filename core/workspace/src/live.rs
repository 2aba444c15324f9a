//! A workspace on its own thread, following the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use skywright_analysis::{Code, Diagnostic};

use crate::{Change, Snapshot, Sources, Workspace};

/// Saving is often several steps (truncate and write, or write and rename), so the disk is read
/// only once it has been quiet for this long.
const QUIET_TIME: Duration = Duration::from_millis(25);
/// A disk that is never quiet is read this often.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

/// A handle to a [`Workspace`] that keeps itself up to date. Dropping it ends the thread.
#[derive(Debug)]
pub struct LiveWorkspace {
    inbox: Sender<Message>,
}

type Reader = Box<dyn FnOnce(Arc<Snapshot>) + Send>;

enum Message {
    /// From the watcher, which may be in the middle of a save.
    Noticed(PathBuf),
    Change(Change),
    Read(Reader),
    Stop,
}

impl LiveWorkspace {
    /// Starts loading and returns at once. `on_snapshot` gets the first snapshot and each later one.
    pub fn spawn(
        sources: Sources,
        on_snapshot: impl FnMut(Arc<Snapshot>) + Send + 'static,
    ) -> Self {
        let (inbox, messages) = mpsc::channel();
        let watcher_inbox = inbox.clone();
        std::thread::spawn(move || {
            let mut workspace = Workspace::unread(&sources);
            // Watching starts first, so that no change falls between it and the first read.
            let _watchers = watch(&mut workspace, &watcher_inbox);
            workspace.read_all();
            serve(workspace, &messages, on_snapshot);
        });
        Self { inbox }
    }

    /// Queues a change.
    pub fn send(&self, change: Change) {
        self.post(Message::Change(change));
    }

    /// Calls `reader` with a snapshot that holds every change sent so far.
    pub fn read(&self, reader: impl FnOnce(Arc<Snapshot>) + Send + 'static) {
        self.post(Message::Read(Box::new(reader)));
    }

    fn post(&self, message: Message) {
        // This fails only if the thread has panicked, which it has then reported itself.
        let _ = self.inbox.send(message);
    }
}

impl Drop for LiveWorkspace {
    fn drop(&mut self) {
        self.post(Message::Stop);
    }
}

fn serve(
    mut workspace: Workspace,
    messages: &Receiver<Message>,
    mut on_snapshot: impl FnMut(Arc<Snapshot>),
) {
    on_snapshot(workspace.snapshot());
    let mut noticed = Noticed::default();
    loop {
        let first = match noticed.deadline() {
            Some(deadline) => messages
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => messages.recv().ok(),
        };
        let (mut changes, mut readers) = (Vec::new(), Vec::new());
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Noticed(path) => noticed.add(path),
                Message::Change(change) => changes.push(change),
                Message::Read(reader) => readers.push(reader),
                Message::Stop => return,
            }
        }
        if noticed
            .deadline()
            .is_some_and(|deadline| deadline <= Instant::now())
        {
            changes.extend(
                std::mem::take(&mut noticed)
                    .paths
                    .into_iter()
                    .map(Change::Disk),
            );
        }
        if workspace.apply(changes) {
            on_snapshot(workspace.snapshot());
        }
        readers
            .into_iter()
            .for_each(|reader| reader(workspace.snapshot()));
    }
}

/// Paths that the watcher has reported and that are yet to be read.
#[derive(Default)]
struct Noticed {
    paths: Vec<PathBuf>,
    first_and_last: Option<(Instant, Instant)>,
}

impl Noticed {
    fn add(&mut self, path: PathBuf) {
        let now = Instant::now();
        self.paths.push(path);
        self.first_and_last = Some((self.first_and_last.map_or(now, |(first, _)| first), now));
    }

    fn deadline(&self) -> Option<Instant> {
        self.first_and_last
            .map(|(first, last)| (first + LONGEST_WAIT).min(last + QUIET_TIME))
    }
}

fn watch(workspace: &mut Workspace, inbox: &Sender<Message>) -> Vec<RecommendedWatcher> {
    let mut watchers = Vec::new();
    for root in workspace
        .real_roots()
        .into_iter()
        .filter(|root| root.exists())
    {
        match watch_root(&root, inbox.clone()) {
            Ok(watcher) => watchers.push(watcher),
            Err(error) => {
                let message = format!("changes here will not be noticed: {error}");
                workspace.add_standing_diagnostic(Diagnostic::for_path(
                    Code::NotWatched,
                    root,
                    message,
                ));
            }
        }
    }
    watchers
}

fn watch_root(root: &Path, inbox: Sender<Message>) -> notify::Result<RecommendedWatcher> {
    let whole_source = root.to_owned();
    let handler = move |event: notify::Result<Event>| {
        let paths = match event {
            Ok(event) if !event.need_rescan() => event.paths,
            // Events were lost, so anything may have changed.
            _ => vec![whole_source.clone()],
        };
        for path in paths {
            let _ = inbox.send(Message::Noticed(path));
        }
    };
    // By default reading a file is an event too, and reloading would never end.
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(handler, config)?;
    match root.parent() {
        // A zip is replaced rather than changed, which only its folder shows.
        Some(folder) if root.is_file() => watcher.watch(folder, RecursiveMode::NonRecursive)?,
        _ => watcher.watch(root, RecursiveMode::Recursive)?,
    }
    Ok(watcher)
}
