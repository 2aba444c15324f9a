//! A duel that is fought while the editor goes on.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use skywright_playtest::duel::{Duel, Plan, Progress, Report};
use skywright_workspace::Snapshot;

/// A duel that has been fought.
pub(super) struct Outcome {
    pub(super) duel: Duel,
    pub(super) report: Report,
}

impl Outcome {
    /// Whether the two show the same, as they do after an edit that has no bearing on the fights.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let costs = |it: &Self| it.duel.teams.each_ref().map(|it| it.cost);
        self.duel.plan == other.duel.plan
            && self.report == other.report
            && costs(self) == costs(other)
    }
}

/// Dropping it calls the duel off.
pub(super) struct Job {
    progress: Arc<Progress>,
    result: Receiver<Result<Outcome, String>>,
}

impl Job {
    pub(super) fn start(snapshot: &Arc<Snapshot>, plan: &Plan) -> Self {
        let (progress, (sender, result)) = (Arc::<Progress>::default(), mpsc::channel());
        let (snapshot, plan, shared) = (Arc::clone(snapshot), plan.clone(), Arc::clone(&progress));
        std::thread::spawn(move || {
            let fight = || {
                let duel = Duel::new(&snapshot, plan)?;
                // Files are loaded on the global pool, and must not wait behind the fights.
                let pool = rayon::ThreadPoolBuilder::new().build()?;
                let report = pool.install(|| duel.run(&shared));
                anyhow::Ok(report.map(|report| Outcome { duel, report }))
            };
            if let Some(result) = fight().map_err(|it| it.to_string()).transpose() {
                _ = sender.send(result);
            }
        });
        Self { progress, result }
    }

    pub(super) fn fought(&self) -> u32 {
        self.progress.fought()
    }

    pub(super) fn result(&self) -> Option<Result<Outcome, String>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("a bug has stopped them".to_owned())),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
