//! What many fights add up to.

use skywright_universe::FRAMES_PER_SECOND;

use super::fight::{Record, sample_period};
use super::{Corner, Gauge, Plan};

/// The result of a duel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The left team's first.
    pub standings: [Standing; 2],
    /// The fights that neither won.
    pub draws: Rate,
    /// How many of those ran out of time. In the others, the last ships fell together.
    pub timeouts: u32,
    /// The number of one draw.
    pub sample_draw: Option<u32>,
    /// The seconds from one point of a curve to the next.
    pub curve_step: f64,
}

/// How one team has done.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The fights that it won.
    pub wins: Rate,
    /// In those, the seconds until every enemy was disabled.
    pub time_to_disable: Option<Spread>,
    /// And until every one was destroyed, where that was within the time limit.
    pub time_to_kill: Option<Spread>,
    /// The number of the win whose time is the median.
    pub typical_win: Option<u32>,
    /// Its ships that were disabled or destroyed, on average.
    pub ships_lost: f64,
    /// For each [`Gauge`], until nine fights in ten are settled. One that is keeps its last values.
    pub curves: [Vec<Band>; 4],
}

/// How often something has happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rate {
    /// In so many fights.
    pub count: u32,
    /// As a share of all.
    pub share: f64,
    /// The 95% Wilson interval of that.
    pub interval: [f64; 2],
}

impl Rate {
    fn of(count: usize, runs: usize) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        let (hits, tries) = (count as f64, runs as f64);
        let middle = (hits + Z * Z / 2.0) / (tries + Z * Z);
        let reach = Z * (hits * (tries - hits) / tries + Z * Z / 4.0).sqrt() / (tries + Z * Z);
        let share = hits / tries;
        Self {
            count: count as u32,
            share,
            interval: [
                (middle - reach).clamp(0.0, share),
                (middle + reach).clamp(share, 1.0),
            ],
        }
    }

    /// Whether the two differ by more than chance explains, at 95% by Newcombe's interval.
    pub fn differs_from(&self, other: &Self) -> bool {
        let (low, high) = match self.share < other.share {
            true => (self, other),
            false => (other, self),
        };
        let doubts = [low.interval[1] - low.share, high.share - high.interval[0]];
        high.share - low.share > doubts[0].hypot(doubts[1])
    }
}

/// How some times are spread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// How many there are.
    pub count: u32,
    /// Half are shorter.
    pub median: f64,
    /// A tenth are shorter.
    pub low: f64,
    /// A tenth are longer.
    pub high: f64,
}

impl Spread {
    fn of(times: impl Iterator<Item = f64>) -> Option<Self> {
        let mut times = Vec::from_iter(times);
        times.sort_by(f64::total_cmp);
        Some(Self {
            count: times.len() as u32,
            median: percentile(&times, 50)?,
            low: percentile(&times, 10)?,
            high: percentile(&times, 90)?,
        })
    }
}

/// A level at one moment of all the fights, in which 1 is full.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Band {
    /// On average.
    pub mean: f64,
    /// In a tenth it is lower.
    pub low: f64,
    /// In a tenth it is higher.
    pub high: f64,
}

impl Report {
    pub(super) fn of(records: &[Record], plan: &Plan) -> Self {
        let mut lengths = Vec::from_iter(records.iter().map(|it| it.samples.len()));
        lengths.sort_unstable();
        let points = percentile(&lengths, 90).unwrap_or(0);
        let limit = f64::from(plan.time_limit);
        let draws = || {
            (0..)
                .zip(records)
                .filter(|it| it.1.verdict.winner.is_none())
        };
        Self {
            standings: Corner::BOTH.map(|it| Standing::of(it, records, points)),
            draws: Rate::of(draws().count(), records.len()),
            timeouts: draws().filter(|it| it.1.verdict.seconds >= limit).count() as u32,
            sample_draw: draws().next().map(|it| it.0),
            curve_step: sample_period(plan) as f64 / FRAMES_PER_SECOND,
        }
    }

    /// The seconds that the curves cover.
    pub fn curve_seconds(&self) -> f64 {
        self.standings[0].curves[0].len().saturating_sub(1) as f64 * self.curve_step
    }
}

impl Standing {
    fn of(corner: Corner, records: &[Record], points: usize) -> Self {
        let numbered = (0_u32..).zip(records);
        let mut wins = Vec::from_iter(numbered.filter(|it| it.1.verdict.winner == Some(corner)));
        wins.sort_by(|a, b| a.1.verdict.seconds.total_cmp(&b.1.verdict.seconds));
        let losses: usize = records.iter().map(|it| it.losses[corner as usize]).sum();
        let curve = |gauge| Vec::from_iter((0..points).map(|it| band(records, it, corner, gauge)));
        Self {
            wins: Rate::of(wins.len(), records.len()),
            time_to_disable: Spread::of(wins.iter().map(|it| it.1.verdict.seconds)),
            time_to_kill: Spread::of(wins.iter().filter_map(|it| it.1.kill_seconds)),
            typical_win: percentile(&wins, 50).map(|it| it.0),
            ships_lost: losses as f64 / records.len() as f64,
            curves: Gauge::ALL.map(curve),
        }
    }
}

fn band(records: &[Record], point: usize, corner: Corner, gauge: Gauge) -> Band {
    let samples = records
        .iter()
        .filter_map(|it| it.samples.get(point).or(it.samples.last()));
    let mut levels = Vec::from_iter(samples.map(|it| it[corner as usize][gauge as usize]));
    levels.sort_unstable();
    let share = |percent| percentile(&levels, percent).map_or(0.0, f64::from) / 100.0;
    Band {
        mean: levels.iter().copied().map(f64::from).sum::<f64>() / levels.len() as f64 / 100.0,
        low: share(10),
        high: share(90),
    }
}

/// By the nearest rank.
fn percentile<T: Copy>(sorted: &[T], percent: usize) -> Option<T> {
    let rank = (sorted.len() * percent).div_ceil(100);
    sorted.get(rank.saturating_sub(1)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        for (count, runs, expected) in [
            (81, 263, [2553.0, 3662.0]),
            (0, 20, [0.0, 1611.0]),
            (29, 29, [8830.0, 10_000.0]),
        ] {
            let interval = Rate::of(count, runs).interval;
            assert_eq!(interval.map(|it| (it * 1e4).round()), expected);
        }
    }

    #[test]
    fn a_small_change_is_put_down_to_chance() {
        let rate = |count| Rate::of(count, 200);
        assert!(!rate(100).differs_from(&rate(115)) && !rate(200).differs_from(&rate(200)));
        assert!(rate(100).differs_from(&rate(125)) && rate(125).differs_from(&rate(100)));
    }
}
