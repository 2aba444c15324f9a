//! One fight, frame by frame.

use glam::DVec2;
use skywright_flight::{Angle, Climate, Levels, Motion, Phase, Ship, ShipId, Side, Sky};
use skywright_script::Dice;
use skywright_universe::FRAMES_PER_SECOND;

use super::{Duel, Plan, Team};

/// How far apart the two front ranks begin.
const GAP: f64 = 2000.0;
/// The room that each ship has in the ranks, beyond its own size.
const ELBOW_ROOM: f64 = 100.0;

/// Which of the two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Corner {
    Left,
    Right,
}

impl Corner {
    /// In the order of every pair in this module.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opponent's.
    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// One of the levels that are followed through a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    /// As a share of what the team began with.
    Shields,
    /// Likewise.
    Hull,
    /// As a share of what the ships that still fight can hold.
    Energy,
    /// As a share of the heat at which those overheat.
    Heat,
}

impl Gauge {
    /// In the order of every four in this module.
    pub const ALL: [Self; 4] = [Self::Shields, Self::Hull, Self::Energy, Self::Heat];

    /// What it is called.
    pub fn title(self) -> &'static str {
        match self {
            Self::Shields => "Shields",
            Self::Hull => "Hull",
            Self::Energy => "Energy",
            Self::Heat => "Heat",
        }
    }

    fn of(self, levels: &Levels) -> f64 {
        match self {
            Self::Shields => levels.shields,
            Self::Hull => levels.hull,
            Self::Energy => levels.energy,
            Self::Heat => levels.heat,
        }
    }
}

/// How a fight has come out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// None for a draw: the time ran out, or the last ships of both teams fell together.
    pub winner: Option<Corner>,
    /// When that was settled.
    pub seconds: f64,
}

/// Each team's gauges at one moment, in hundredths.
pub(super) type Sample = [[u8; 4]; 2];

/// What is kept of a fight.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) verdict: Verdict,
    /// When the last of the loser's ships was destroyed, if it was.
    pub(super) kill_seconds: Option<f64>,
    /// The ships of each team that were out of the fight at the verdict.
    pub(super) losses: [usize; 2],
    /// One for each [`sample_period`] up to the verdict, and then one of that.
    pub(super) samples: Vec<Sample>,
}

/// The frames from one sample to the next, which bounds the memory that a long fight takes.
pub(super) fn sample_period(plan: &Plan) -> u64 {
    30 * u64::from(plan.time_limit.div_ceil(300))
}

/// A fight. It is won once every ship of the other team is disabled, and over once they are destroyed.
#[derive(Clone, Debug)]
pub struct Fight {
    sky: Sky,
    teams: [Vec<ShipId>; 2],
    /// The side of each team in the sky.
    sides: [Side; 2],
    /// The shields and hull that each began with.
    full: [Levels; 2],
    frame: u64,
    last_frame: u64,
    sample_period: u64,
    samples: Vec<Sample>,
    outcome: Option<(Verdict, [usize; 2])>,
    kill_seconds: Option<f64>,
}

impl Fight {
    pub(super) fn new(duel: &Duel, number: u32) -> Self {
        let plan = &duel.plan;
        let seed = Dice::new(plan.seed).roll(u64::MAX);
        let mut sky = Sky::new(duel.catalog.clone(), seed.wrapping_add(number.into()));
        sky.climate = Climate::plain();
        sky.politics.set_war(Side(1), Side(2), true);
        // Ships that come first act first in each frame, so the teams take turns at that. Which has the
        // first turn goes by their names, so that changing their corners changes no fight.
        let first = usize::from((plan.teams[0] > plan.teams[1]) != (number % 2 == 1));
        let (mut teams, mut sides) = (<[Vec<_>; 2]>::default(), [Side(1); 2]);
        sides[1 - first] = Side(2);
        let axis = Angle::random(sky.dice());
        for (corner, facing) in [(first, axis), (1 - first, axis.turned(180.0))] {
            teams[corner] = form_up(&duel.teams[corner], sides[corner], facing, &mut sky);
        }
        sky.survey();
        let total = |ids: &Vec<ShipId>| {
            let ships = ids.iter().filter_map(|&it| sky.ship(it));
            ships.fold(Levels::default(), |sum, it| sum + it.capacity())
        };
        let mut fight = Self {
            full: teams.each_ref().map(total),
            sky,
            teams,
            sides,
            frame: 0,
            last_frame: u64::from(plan.time_limit) * FRAMES_PER_SECOND as u64,
            sample_period: sample_period(plan),
            samples: Vec::new(),
            outcome: None,
            kill_seconds: None,
        };
        fight.take_sample();
        fight
    }

    /// Lets a frame pass. It can go on after the fight is over, which changes no result.
    pub fn step(&mut self) {
        let was_over = self.is_over();
        for id in Vec::from_iter(self.sky.ships().map(|it| it.0)) {
            self.sky.think(id);
        }
        self.sky.step();
        self.frame += 1;
        if self.outcome.is_none() {
            self.judge();
        }
        let loser = self.verdict().and_then(|it| it.winner).map(Corner::other);
        if !was_over && loser.is_some_and(|it| self.ships(it).all(Ship::is_destroyed)) {
            self.kill_seconds = Some(self.seconds());
        }
    }

    /// Whether nothing more is to be learnt from it.
    pub fn is_over(&self) -> bool {
        let is_drawn = self.verdict().is_some_and(|it| it.winner.is_none());
        is_drawn || self.kill_seconds.is_some() || self.frame >= self.last_frame
    }

    /// How it has come out, once that is settled.
    pub fn verdict(&self) -> Option<Verdict> {
        self.outcome.map(|it| it.0)
    }

    /// All that flies in it.
    pub fn sky(&self) -> &Sky {
        &self.sky
    }

    /// The frames so far.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The time so far.
    pub fn seconds(&self) -> f64 {
        self.frame as f64 / FRAMES_PER_SECOND
    }

    /// Whose a ship is.
    pub fn corner_of(&self, ship: &Ship) -> Corner {
        Corner::BOTH[usize::from(ship.side == self.sides[1])]
    }

    /// The ships of a team that can still fight. One in a bay can for as long as its carrier can.
    pub fn fighters(&self, corner: Corner) -> impl Iterator<Item = &Ship> {
        let is_able = |it: &Ship| !it.is_disabled() && !it.is_destroyed();
        self.ships(corner).filter(move |ship| {
            let carrier = ship.berth().and_then(|it| self.sky.ship(it.0));
            is_able(ship) && carrier.is_none_or(is_able)
        })
    }

    /// A team's level just now, in which 1 is full. None if it has no ship to read that from.
    pub fn reading(&self, corner: Corner, gauge: Gauge) -> Option<f64> {
        let level = |it: &Ship| gauge.of(&it.levels).max(0.0);
        let (has, most): (f64, f64) = match gauge {
            Gauge::Shields | Gauge::Hull => (
                self.ships(corner)
                    .filter(|it| !it.is_destroyed())
                    .map(level)
                    .sum(),
                gauge.of(&self.full[corner as usize]),
            ),
            Gauge::Energy | Gauge::Heat => (
                self.fighters(corner).map(level).sum(),
                self.fighters(corner)
                    .map(|it| gauge.of(&it.capacity()))
                    .sum(),
            ),
        };
        // A sum of nothing is a negative zero.
        (most > 0.0).then(|| has.abs() / most)
    }

    pub(super) fn into_record(self) -> Record {
        let undecided = Verdict {
            winner: None,
            seconds: self.seconds(),
        };
        let (verdict, losses) = self.outcome.unwrap_or((undecided, [0; 2]));
        Record {
            verdict,
            kill_seconds: self.kill_seconds,
            losses,
            samples: self.samples,
        }
    }

    fn ships(&self, corner: Corner) -> impl Iterator<Item = &Ship> {
        let team = &self.teams[corner as usize];
        team.iter().filter_map(|&it| self.sky.ship(it))
    }

    fn judge(&mut self) {
        let stands = Corner::BOTH.map(|it| self.fighters(it).next().is_some());
        let is_settled = stands != [true; 2] || self.frame >= self.last_frame;
        if is_settled || self.frame.is_multiple_of(self.sample_period) {
            self.take_sample();
        }
        if is_settled {
            let winner = (stands[0] != stands[1]).then_some(Corner::BOTH[usize::from(stands[1])]);
            let seconds = self.seconds();
            let losses =
                Corner::BOTH.map(|it| self.teams[it as usize].len() - self.fighters(it).count());
            self.outcome = Some((Verdict { winner, seconds }, losses));
        }
    }

    fn take_sample(&mut self) {
        let mut sample = self.samples.last().copied().unwrap_or_default();
        for corner in Corner::BOTH {
            for gauge in Gauge::ALL {
                if let Some(share) = self.reading(corner, gauge) {
                    sample[corner as usize][gauge as usize] = (100.0 * share).round() as u8;
                }
            }
        }
        self.samples.push(sample);
    }
}

/// Puts a team into loose ranks, at rest, with all that fits in a bay there.
fn form_up(team: &Team, side: Side, facing: Angle, sky: &mut Sky) -> Vec<ShipId> {
    let recruits = team.draw(sky.dice());
    let largest = recruits.iter().map(|it| it.model.shape.reach);
    let spacing = ELBOW_ROOM + 2.0 * largest.fold(0.0, f64::max);
    let ids = Vec::from_iter(recruits.into_iter().map(|recruit| {
        let mut ship = Ship::new(
            recruit.model.clone(),
            side,
            Motion::default(),
            Phase::Flying,
        );
        ship.personality = recruit.personality;
        sky.add(ship)
    }));
    sky.fill_bays(&ids);
    let is_out = |it: &ShipId| sky.ship(*it).is_some_and(|it| it.berth().is_none());
    let flying = Vec::from_iter(ids.iter().copied().filter(is_out));
    let files = (2 * flying.len()).isqrt().max(1);
    for (index, &id) in flying.iter().enumerate() {
        let dice = sky.dice();
        let across = (index % files) as f64 - (files - 1) as f64 / 2.0 + dice.fraction() - 0.5;
        let back = (index / files) as f64 + dice.fraction() - 0.5;
        let motion = Motion {
            position: facing.rotate(DVec2::new(across, back) * spacing + DVec2::Y * GAP / 2.0),
            facing: facing.turned(180.0 * (dice.fraction() - 0.5)),
            velocity: DVec2::ZERO,
        };
        if let Some(ship) = sky.ship_mut(id) {
            ship.craft.motion = motion;
            ship.leader = flying.first().copied().filter(|_| index > 0);
        }
    }
    ids
}
