//! A workspace on its own thread, following the disk.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crate::watch::{Notice, Watches};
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
    Noticed(Notice),
    Change(Change),
    Adopt(PathBuf),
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
        std::thread::spawn(move || serve(&sources, &watcher_inbox, &messages, on_snapshot));
        Self { inbox }
    }

    /// Queues a change.
    pub fn send(&self, change: Change) {
        self.post(Message::Change(change));
    }

    /// If `file` is under the `data/` of a plugin that is not loaded, loads that plugin last.
    pub fn adopt(&self, file: PathBuf) {
        self.post(Message::Adopt(file));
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
    sources: &Sources,
    inbox: &Sender<Message>,
    messages: &Receiver<Message>,
    mut on_snapshot: impl FnMut(Arc<Snapshot>),
) {
    let mut workspace = Workspace::unread(sources);
    // Watching always comes before reading, so that no change falls between the two.
    let mut watches = watch(&mut workspace, inbox);
    workspace.read_all();
    on_snapshot(workspace.snapshot());
    let mut noticed = Noticed::default();
    loop {
        // Dependencies are known only once they are read, so they are read again.
        if watches.roots != workspace.real_roots() {
            let watched = std::mem::replace(&mut watches, watch(&mut workspace, inbox)).roots;
            for path in watches.roots.iter().filter(|it| !watched.contains(it)) {
                noticed.add(Notice {
                    path: path.clone(),
                    outdates_watches: false,
                });
            }
        }
        let first = match noticed.deadline() {
            Some(deadline) => messages
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => messages.recv().ok(),
        };
        let (mut changes, mut readers) = (Vec::new(), Vec::new());
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Noticed(notice) => noticed.add(notice),
                Message::Change(change) => changes.push(change),
                Message::Adopt(file) => {
                    if let Some(root) = workspace.add_plugin_around(&file) {
                        watches = watch(&mut workspace, inbox);
                        changes.push(Change::Disk(root));
                    }
                }
                Message::Read(reader) => readers.push(reader),
                Message::Stop => return,
            }
        }
        if noticed
            .deadline()
            .is_some_and(|deadline| deadline <= Instant::now())
        {
            let Noticed {
                paths,
                outdates_watches,
                ..
            } = std::mem::take(&mut noticed);
            if outdates_watches {
                watches = watch(&mut workspace, inbox);
            }
            changes.extend(paths.into_iter().map(Change::Disk));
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
    paths: BTreeSet<PathBuf>,
    outdates_watches: bool,
    first_and_last: Option<(Instant, Instant)>,
}

impl Noticed {
    fn add(&mut self, notice: Notice) {
        let now = Instant::now();
        self.paths.insert(notice.path);
        self.outdates_watches |= notice.outdates_watches;
        self.first_and_last = Some((self.first_and_last.map_or(now, |(first, _)| first), now));
    }

    fn deadline(&self) -> Option<Instant> {
        self.first_and_last
            .map(|(first, last)| (first + LONGEST_WAIT).min(last + QUIET_TIME))
    }
}

fn watch(workspace: &mut Workspace, inbox: &Sender<Message>) -> Watches {
    let inbox = inbox.clone();
    let mut watches = Watches::new(&workspace.real_roots(), move |notice| {
        drop(inbox.send(Message::Noticed(notice)))
    });
    workspace.watch_faults = std::mem::take(&mut watches.faults);
    watches
}
