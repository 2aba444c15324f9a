//! Checking all that a draft has left out, on threads of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};
use skywright_analysis::{Checker, Diagnostic, World};
use skywright_universe::Universe;

use crate::Snapshot;

/// A snapshot with all else that the rules read. It needs nothing of its workspace.
pub(crate) struct Review {
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) checker: Checker,
    /// The universe that the rules see, if the snapshot's keeps what a damaged file has lost.
    pub(crate) as_written: Option<Universe>,
    pub(crate) dependencies: Vec<(usize, usize)>,
    /// What it has found, once it has run to its end.
    pub(crate) faults: Option<Vec<Diagnostic>>,
}

impl Review {
    pub(crate) fn run(mut self, is_called_off: &AtomicBool) -> Self {
        let mut checker = std::mem::take(&mut self.checker);
        let faults = self.with_world(|world| checker.check_unless(world, is_called_off));
        Self {
            checker,
            faults,
            ..self
        }
    }

    pub(crate) fn with_world<T>(&self, read: impl FnOnce(World<'_>) -> T) -> T {
        let snapshot = &self.snapshot;
        read(World {
            index: &snapshot.index,
            universe: self.as_written.as_ref().unwrap_or(&snapshot.universe),
            images: &snapshot.images,
            sounds: &snapshot.sounds,
            sources: &Vec::from_iter(snapshot.files.iter().map(|it| it.source)),
            dependencies: &self.dependencies,
        })
    }
}

/// Runs one review at a time. Parts of one cannot be called off, and in the common pool the next
/// draft would wait for them.
pub(crate) struct Reviewer {
    pool: ThreadPool,
    /// What calls off the one that is under way.
    running: Option<Arc<AtomicBool>>,
}

impl Reviewer {
    pub(crate) fn new() -> Self {
        // One core is left for the next draft.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new()
            .num_threads(cores.max(2) - 1)
            .build();
        Self {
            pool: pool.expect("the system starts threads"),
            running: None,
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// `deliver` gets the review back, or its panic.
    pub(crate) fn start(
        &mut self,
        review: Review,
        deliver: impl FnOnce(std::thread::Result<Review>) + Send + 'static,
    ) {
        let flag = Arc::clone(self.running.insert(Arc::default()));
        let work = AssertUnwindSafe(move || review.run(&flag));
        self.pool.spawn(move || deliver(catch_unwind(work)));
    }

    pub(crate) fn call_off(&self) {
        if let Some(flag) = &self.running {
            flag.store(true, Ordering::Relaxed);
        }
    }

    /// Takes note that its review has been delivered.
    pub(crate) fn release(&mut self) {
        self.running = None;
    }
}

impl Drop for Reviewer {
    fn drop(&mut self) {
        self.call_off();
    }
}
