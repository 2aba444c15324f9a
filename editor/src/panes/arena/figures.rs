//! A duel's result in words, for the pane and for the command.

use skywright_assist::figures::number;
use skywright_playtest::duel::{Corner, Duel, Rate, Report, Spread, Standing};

/// One row of the table of results.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Wins,
    TimeToDisable,
    TimeToKill,
    ShipsLost,
    Cost,
}

impl Figure {
    pub(crate) const ALL: [Self; 5] = [
        Self::Wins,
        Self::TimeToDisable,
        Self::TimeToKill,
        Self::ShipsLost,
        Self::Cost,
    ];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Wins => "Wins",
            Self::TimeToDisable => "Time to disable",
            Self::TimeToKill => "Time to kill",
            Self::ShipsLost => "Ships lost",
            Self::Cost => "Cost",
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Wins => "The share of the fights that it won, and the 95% interval of that",
            Self::TimeToDisable => {
                "In its wins, until every enemy was disabled: the median, and the middle 80%"
            }
            Self::TimeToKill => "Likewise, until every enemy was destroyed",
            Self::ShipsLost => "Those that were disabled or destroyed, on average",
            Self::Cost => "That of its hulls and outfits, on average",
        }
    }

    pub(crate) fn text(self, duel: &Duel, report: &Report, corner: Corner) -> String {
        let (team, standing) = (
            &duel.teams[corner as usize],
            &report.standings[corner as usize],
        );
        match self {
            Self::Wins => rate(&standing.wins),
            Self::TimeToDisable | Self::TimeToKill => match self.times(standing) {
                Some(it) => format!("{} ({:.0} to {:.0})", seconds(it.median), it.low, it.high),
                None => "never".to_owned(),
            },
            Self::ShipsLost => match team.ships {
                [fewest, most] if fewest == most => format!("{:.2} of {most}", standing.ships_lost),
                [fewest, most] => format!("{:.2} of {fewest} to {most}", standing.ships_lost),
            },
            Self::Cost => number(team.cost.round()),
        }
    }

    /// How it has changed since an earlier duel, if by enough to be seen.
    pub(super) fn change(
        self,
        [before, now]: [(&Duel, &Report); 2],
        corner: Corner,
    ) -> Option<String> {
        let value = |(duel, report): (&Duel, &Report)| {
            let standing = &report.standings[corner as usize];
            match self {
                Self::Wins => Some(100.0 * standing.wins.share),
                Self::TimeToDisable | Self::TimeToKill => Some(self.times(standing)?.median),
                Self::ShipsLost => Some(standing.ships_lost),
                Self::Cost => Some(duel.teams[corner as usize].cost),
            }
        };
        let steps = if self == Self::ShipsLost { 100.0 } else { 10.0 };
        let change = ((value(now)? - value(before)?) * steps).round() / steps;
        let unit = match self {
            Self::Wins => " points",
            Self::TimeToDisable | Self::TimeToKill => " s",
            Self::ShipsLost | Self::Cost => "",
        };
        let sign = if change > 0.0 { "+" } else { "" };
        (change != 0.0).then(|| format!("{sign}{}{unit}", number(change)))
    }

    fn times(self, standing: &Standing) -> Option<Spread> {
        match self {
            Self::TimeToKill => standing.time_to_kill,
            _ => standing.time_to_disable,
        }
    }
}

pub(crate) fn draws(duel: &Duel, report: &Report) -> String {
    let (both, late) = (report.draws.count - report.timeouts, report.timeouts);
    let causes = [
        (late > 0).then(|| format!("{late} undecided after {} s", duel.plan.time_limit)),
        (both > 0).then(|| format!("{both} in which both sides fell")),
    ];
    match Vec::from_iter(causes.into_iter().flatten()).join(", ") {
        causes if causes.is_empty() => "none".to_owned(),
        causes => format!("{}: {causes}", percent(report.draws.share)),
    }
}

/// Only none and all are rounded to 0% and 100%.
pub(crate) fn percent(share: f64) -> String {
    match share * 100.0 {
        it if it > 0.0 && it < 0.95 => format!("{:.1}%", it.max(0.1)),
        it if it > 99.05 && it < 100.0 => format!("{:.1}%", it.min(99.9)),
        it => format!("{it:.0}%"),
    }
}

pub(crate) fn seconds(seconds: f64) -> String {
    format!("{seconds:.1} s")
}

fn rate(rate: &Rate) -> String {
    let [low, high] = rate.interval.map(percent);
    format!("{} ({low} to {high})", percent(rate.share))
}
