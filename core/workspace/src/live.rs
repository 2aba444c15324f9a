//! A workspace on its own thread, following the disk.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::review::{Review, Reviewer};
use crate::watch::{Notice, Watches};
use crate::{Change, Snapshot, Sources, Workspace};

/// Saving is often several steps (truncate and write, or write and rename), so the disk is read
/// only once it has been quiet for this long.
const QUIET_TIME: Duration = Duration::from_millis(25);
/// A disk that is never quiet is read this often.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

/// All is checked again once typing has paused for this long.
const PAUSE: Duration = Duration::from_millis(20);

/// A handle to a [`Workspace`] that keeps itself up to date. Dropping it ends the thread.
#[derive(Debug)]
pub struct LiveWorkspace {
    inbox: Sender<Message>,
    has_crashed: Arc<AtomicBool>,
    /// It ends with the last revision that it gave out.
    thread: Option<JoinHandle<u64>>,
}

type Reader = Box<dyn FnOnce(Arc<Snapshot>) + Send>;

enum Message {
    /// From the watcher, which may be in the middle of a save.
    Noticed(Notice),
    Change(Change),
    Adopt(PathBuf),
    Read(Reader),
    Reviewed(Box<std::thread::Result<Review>>),
    Stop,
}

impl LiveWorkspace {
    /// Starts loading and returns at once. `on_snapshot` gets the first snapshot and each later one.
    pub fn spawn(
        sources: Sources,
        on_snapshot: impl FnMut(Arc<Snapshot>) + Send + 'static,
    ) -> Self {
        Self::spawn_after(None, sources, on_snapshot)
    }

    /// Likewise, but loading waits until `previous` has been dropped, and revisions count on from
    /// its last. Of many that replace each other at once, only the first and the last are then
    /// loaded, and never side by side.
    pub fn spawn_after(
        previous: Option<&mut Self>,
        sources: Sources,
        mut on_snapshot: impl FnMut(Arc<Snapshot>) + Send + 'static,
    ) -> Self {
        let previous = previous.and_then(|it| it.thread.take());
        let (inbox, messages) = mpsc::channel();
        let has_crashed = Arc::new(AtomicBool::new(false));
        let (own_inbox, crash_flag) = (inbox.clone(), Arc::clone(&has_crashed));
        let thread = std::thread::spawn(move || {
            let revision = previous.and_then(|it| it.join().ok()).unwrap_or_default();
            // The handle has the only other reference.
            if Arc::strong_count(&crash_flag) == 1 {
                return revision;
            }
            let mut last = Arc::<Snapshot>::default();
            let work = AssertUnwindSafe(|| {
                let workspace = Workspace::unread(&sources).counting_from(revision);
                serve(workspace, &own_inbox, &messages, |it| {
                    on_snapshot(Arc::clone(&it));
                    last = it;
                });
            });
            if catch_unwind(work).is_err() {
                crash_flag.store(true, Ordering::Release);
                on_snapshot(Arc::clone(&last));
            }
            revision.max(last.revision)
        });
        Self {
            inbox,
            has_crashed,
            thread: Some(thread),
        }
    }

    /// Whether a bug has ended its thread. To wake whoever waits, `on_snapshot` is then given the
    /// last snapshot once more, or an empty one.
    pub fn has_crashed(&self) -> bool {
        self.has_crashed.load(Ordering::Acquire)
    }

    /// Queues a change.
    pub fn send(&self, change: Change) {
        self.post(Message::Change(change));
    }

    /// If `file` is under the `data/` of a plugin that is not loaded, loads that plugin last,
    /// until its last open file is closed.
    pub fn adopt(&self, file: PathBuf) {
        self.post(Message::Adopt(file));
    }

    /// Calls `reader` with a snapshot that holds every change sent so far, and no later one.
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
    inbox: &Sender<Message>,
    messages: &Receiver<Message>,
    mut on_snapshot: impl FnMut(Arc<Snapshot>),
) {
    // Watching always comes before reading, so that no change falls between the two.
    let mut watches = Watches::default();
    watch(&mut watches, &mut workspace, inbox);
    workspace.read_all();
    on_snapshot(workspace.snapshot());
    let mut noticed = Noticed::default();
    let (mut reviewer, mut changed_at) = (Reviewer::new(), Instant::now());
    loop {
        // Dependencies are known only once they are read, so they are read again.
        if watches.roots != workspace.real_roots() {
            let watched = watches.roots.clone();
            watch(&mut watches, &mut workspace, inbox);
            for path in watches.roots.iter().filter(|it| !watched.contains(it)) {
                noticed.add(Notice::new(path, false));
            }
        }
        let is_review_due = workspace.snapshot().is_draft && !reviewer.is_busy();
        let pause = is_review_due.then(|| changed_at + PAUSE);
        let first = match noticed.deadline().into_iter().chain(pause).min() {
            Some(deadline) => messages
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .ok(),
            None => messages.recv().ok(),
        };
        let (mut changes, mut reader) = (Vec::new(), None);
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Noticed(notice) => noticed.add(notice),
                Message::Change(change) => changes.push(change),
                Message::Adopt(file) => {
                    if let Some(root) = workspace.add_plugin_around(&file) {
                        watch(&mut watches, &mut workspace, inbox);
                        changes.push(Change::Disk(root));
                    }
                }
                Message::Read(first) => {
                    // It must not see the changes that were sent after it.
                    reader = Some(first);
                    break;
                }
                Message::Reviewed(outcome) => {
                    reviewer.release();
                    if workspace.conclude(outcome.unwrap_or_else(|it| resume_unwind(it))) {
                        on_snapshot(workspace.snapshot());
                    }
                }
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
                watch(&mut watches, &mut workspace, inbox);
            }
            changes.extend(paths.into_iter().map(Change::Disk));
        }
        if !changes.is_empty() {
            reviewer.call_off();
        }
        if workspace.draft(changes) {
            on_snapshot(workspace.snapshot());
            changed_at = Instant::now();
        }
        if let Some(reader) = reader {
            reader(workspace.snapshot());
        }
        if workspace.snapshot().is_draft && !reviewer.is_busy() && changed_at.elapsed() >= PAUSE {
            let inbox = inbox.clone();
            reviewer.start(workspace.review(workspace.snapshot()), move |outcome| {
                drop(inbox.send(Message::Reviewed(Box::new(outcome))));
            });
        }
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

fn watch(watches: &mut Watches, workspace: &mut Workspace, inbox: &Sender<Message>) {
    let inbox = inbox.clone();
    watches.renew(&workspace.real_roots(), move |notice| {
        drop(inbox.send(Message::Noticed(notice)))
    });
    workspace.watch_faults = std::mem::take(&mut watches.faults);
}
