//! Copies of a game's past, in bounded memory: many of the last minutes, and ever fewer of what came before.

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_campaign::Uuid;
use skywright_workspace::Snapshot;

use crate::{Game, Screen};

const MOST_MOMENTS: usize = 600;
/// The most that all moments may weigh, in bytes as [`Game::weight`] estimates them.
const MOST_WEIGHT: usize = 128 << 20;
/// A moment keeps its version of the files alive, and that costs more than the game does.
const MOST_VERSIONS: usize = 16;
/// The moments before so many of the latest offers are the last to go.
const MOST_OFFERS: usize = 100;

/// The moments that can be gone back to.
#[derive(Debug, Default)]
pub struct Timeline {
    moments: Vec<Moment>,
    /// The one that has been gone back to, until the game moves on.
    shown: Option<usize>,
}

/// A game as it once was.
#[derive(Debug)]
pub struct Moment {
    game: Game,
    /// Counts the moments that have been taken before it, kept or not.
    serial: u64,
    weight: usize,
    /// The missions that were offered before the next one.
    offers: Vec<Uuid>,
    pub(super) log_end: usize,
    pub(super) tape_end: usize,
}

impl Moment {
    pub(super) fn new(game: &Game, log_end: usize, tape_end: usize) -> Self {
        let mut game = game.clone();
        // Those of the present stand in for them.
        game.saves = Default::default();
        Self {
            weight: game.weight(),
            game,
            serial: 0,
            offers: Vec::new(),
            log_end,
            tape_end,
        }
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether a mission was offered just after it.
    pub fn precedes_an_offer(&self) -> bool {
        !self.offers.is_empty()
    }

    fn version(&self) -> *const skywright_analysis::Index {
        Arc::as_ptr(&self.game.files().index)
    }
}

impl Timeline {
    /// The moments, the earliest first.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// The number of the one that has been gone back to, until the game moves on from it.
    pub fn position(&self) -> Option<usize> {
        self.shown
    }

    /// The number of the last moment before a game that is shown.
    pub fn previous(&self, game: &Game) -> usize {
        let present = self
            .moments
            .len()
            .saturating_sub(usize::from(!self.is_behind(game)));
        self.shown.unwrap_or(present).saturating_sub(1)
    }

    /// An estimate of the bytes that the moments take up, besides the files that they share.
    pub fn weight(&self) -> usize {
        self.moments.iter().map(|it| it.weight).sum()
    }

    /// The number of the moment before a mission's offer, if that is still there.
    pub fn offer_of(&self, mission: Uuid) -> Option<usize> {
        let past = &self.moments[..self.shown.map_or(self.moments.len(), |it| it + 1)];
        past.iter().rposition(|it| it.offers.contains(&mission))
    }

    pub(super) fn shown(&self) -> Option<&Moment> {
        self.moments.get(self.shown?)
    }

    pub(super) fn show(&mut self, index: usize) -> Option<Game> {
        let game = self.moments.get(index)?.game.clone();
        self.shown = Some(index);
        Some(game)
    }

    /// Drops all that follows the moment which is shown, and gives that one.
    pub(super) fn branch(&mut self) -> Option<&Moment> {
        self.moments.truncate(self.shown.take()? + 1);
        self.moments.last()
    }

    pub(super) fn is_behind(&self, game: &Game) -> bool {
        self.moments
            .last()
            .is_none_or(|it| it.game.frame() != game.frame())
    }

    pub(super) fn pin_offer(&mut self, mission: Uuid) {
        if let Some(latest) = self.moments.last_mut() {
            latest.offers.push(mission);
        }
        let pinned = self
            .moments
            .iter_mut()
            .rev()
            .filter(|it| it.precedes_an_offer());
        pinned.skip(MOST_OFFERS).for_each(|it| it.offers.clear());
    }

    /// Of many presses that move nothing on but a screen's own state, the first and the last are enough.
    pub(super) fn drop_if_superseded(&mut self, game: &Game) {
        let is_alike = |it: &Moment| {
            let names = |game: &Game| Vec::from_iter(game.screens.iter().map(Screen::name));
            it.game.frame() == game.frame() && names(&it.game) == names(game)
        };
        if let [.., before, last] = &self.moments[..]
            && is_alike(before)
            && is_alike(last)
            && before.log_end == last.log_end
            && !last.precedes_an_offer()
        {
            self.moments.pop();
        }
    }

    /// Adds a moment, and leaves the numbers of the others as they are.
    pub(super) fn append(&mut self, mut moment: Moment) {
        moment.serial = self.moments.last().map_or(0, |it| it.serial + 1);
        self.moments.push(moment);
    }

    /// Adds one, and thins the others out as far as the limits ask.
    pub(super) fn push(&mut self, moment: Moment, files: &Arc<Snapshot>) {
        self.append(moment);
        self.retire_old_files(files);
        while self.moments.len() > 1
            && (self.moments.len() > MOST_MOMENTS || self.weight() > MOST_WEIGHT)
        {
            self.moments.remove(self.least_missed());
        }
    }

    /// The one that leaves the smallest gap for its age.
    fn least_missed(&self) -> usize {
        let now = self.moments.last().map_or(0, |it| it.serial);
        let losses = self.moments.windows(3).zip(1..).map(|(it, index)| {
            let gap = (it[2].serial - it[0].serial) as f64 / (now - it[1].serial) as f64;
            (it[1].precedes_an_offer(), gap, index)
        });
        let least = losses.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        least.map_or(0, |it| it.2)
    }

    /// Of the moments with the oldest files, the first and those before offers take up the newest. The rest go.
    fn retire_old_files(&mut self, files: &Arc<Snapshot>) {
        if BTreeSet::from_iter(self.moments.iter().map(Moment::version)).len() <= MOST_VERSIONS {
            return;
        }
        let oldest = self
            .moments
            .iter()
            .min_by_key(|it| it.game.files().revision)
            .map(Moment::version);
        let mut is_first = true;
        self.moments.retain_mut(|it| {
            let is_old = Some(it.version()) == oldest;
            let is_kept = !is_old || std::mem::take(&mut is_first) || it.precedes_an_offer();
            if is_old && is_kept {
                it.game.reload(files);
            }
            is_kept
        });
    }
}
