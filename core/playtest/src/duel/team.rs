//! The ships that entries stand for.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::Pilot;
use skywright_flight::{Catalog, Gallery, Model, Motion, Phase, Pictures, Shape, Ship, Side};
use skywright_schema::{Kind, attribute};
use skywright_script::Dice;
use skywright_universe::{Fleet, Loadout, Personality, Sprite, Trait};
use skywright_workspace::Snapshot;

use super::{DuelError, Entry, MOST_SHIPS};

/// The traits that say how a ship fights. Others say whether it does, and here all must.
const KEPT_TRAITS: [Trait; 5] = [
    Trait::Decloaked,
    Trait::Frugal,
    Trait::Opportunistic,
    Trait::Ramming,
    Trait::Vindictive,
];
const GIVEN_TRAITS: [Trait; 4] = [
    Trait::Daring,
    Trait::Hunting,
    Trait::Staying,
    Trait::Unconstrained,
];

/// One side of a duel.
#[derive(Clone, Debug)]
pub struct Team {
    /// Its entries, in words.
    pub name: String,
    /// The fewest and the most ships that it may have.
    pub ships: [u32; 2],
    /// What they cost, on average.
    pub cost: f64,
    /// One for each copy of each entry.
    squads: Vec<Arc<[Lineup]>>,
}

/// One set of ships that an entry may be.
#[derive(Debug)]
struct Lineup {
    weight: f64,
    recruits: Vec<Recruit>,
}

#[derive(Clone, Debug)]
pub(super) struct Recruit {
    pub(super) model: Arc<Model>,
    pub(super) personality: Personality,
    is_carried: bool,
    is_armed: bool,
}

impl Team {
    /// The ships of one fight, with one variant of each fleet.
    pub(super) fn draw(&self, dice: &mut Dice) -> Vec<&Recruit> {
        let lineups = self.squads.iter();
        let drawn = lineups.filter_map(|it| dice.weigh(it, |it| it.weight));
        drawn.flat_map(|it| &it.recruits).collect()
    }

    pub(super) fn is_armed(&self) -> bool {
        let mut lineups = self.squads.iter().flat_map(|it| it.iter());
        lineups.any(|it| it.recruits.iter().any(|it| it.is_armed))
    }
}

/// Builds each model once, and notes what is odd about it.
pub(super) struct Yard {
    pub(super) catalog: Catalog,
    pub(super) notes: Vec<String>,
    pilot: Pilot,
    built: BTreeMap<String, Recruit>,
}

impl Yard {
    pub(super) fn new(snapshot: &Arc<Snapshot>) -> Self {
        Self {
            catalog: Catalog::new(&snapshot.universe, &crate::gallery(snapshot)),
            notes: Vec::new(),
            pilot: Pilot::blank(snapshot, 0),
            built: BTreeMap::new(),
        }
    }

    pub(super) fn team(&mut self, entries: &[Entry]) -> Result<Team, DuelError> {
        let mut team = Team {
            name: Vec::from_iter(entries.iter().map(Entry::to_string)).join(" + "),
            ships: [0; 2],
            cost: 0.0,
            squads: Vec::new(),
        };
        for entry in entries {
            let lineups: Arc<[_]> = self.lineups(entry)?.into();
            let sizes = || lineups.iter().map(|it| it.recruits.len() as u32);
            for (total, size) in team.ships.iter_mut().zip([sizes().min(), sizes().max()]) {
                *total = total.saturating_add(size.unwrap_or(0).saturating_mul(entry.count));
            }
            if team.ships[1] > MOST_SHIPS {
                return Err(DuelError::TooManyShips(team.name));
            }
            team.cost += mean_cost(&lineups) * f64::from(entry.count);
            team.squads
                .extend(std::iter::repeat_n(lineups, entry.count as usize));
        }
        match team.squads.is_empty() {
            true => Err(DuelError::NoShips),
            false => Ok(team),
        }
    }

    fn lineups(&mut self, entry: &Entry) -> Result<Vec<Lineup>, DuelError> {
        let (snapshot, name) = (Arc::clone(self.pilot.snapshot()), &*entry.name);
        let is_ship = snapshot
            .universe
            .find::<skywright_universe::Ship>(name)
            .is_some();
        match (entry.kind, snapshot.universe.find::<Fleet>(name)) {
            (Some(Kind::Fleet), Some((_, fleet))) => self.variants(name, fleet),
            (None, Some((_, fleet))) if !is_ship => self.variants(name, fleet),
            (None | Some(Kind::Ship), fleet) if is_ship => {
                if entry.kind.is_none() && fleet.is_some() {
                    self.note(format!(
                        "\"{name}\" is taken for the ship; \"fleet:{name}\" names the fleet"
                    ));
                }
                let recruit = self.recruit(name)?;
                match grounding_fault(&self.pilot, name) {
                    Some(fault) if !recruit.is_armed => {
                        Err(DuelError::Helpless(name.to_owned(), fault))
                    }
                    _ => Ok(vec![Lineup {
                        weight: 1.0,
                        recruits: vec![recruit],
                    }]),
                }
            }
            (Some(kind), _) => Err(DuelError::Unknown(snapshot.index.no_such(kind, name))),
            (None, _) => Err(unknown(&snapshot, name)),
        }
    }

    /// A ship that is not defined is left out, as it is when the fleet comes into a system.
    fn variants(&mut self, name: &str, fleet: &Fleet) -> Result<Vec<Lineup>, DuelError> {
        let (universe, mut lineups) = (self.catalog.universe.clone(), Vec::new());
        for variant in &fleet.variants {
            if variant.models().nth(MOST_SHIPS as usize).is_some() {
                return Err(DuelError::TooManyShips(format!("fleet \"{name}\"")));
            }
            let mut recruits = Vec::new();
            for model in variant.models().map(|it| universe.name(it)) {
                match self.recruit(model) {
                    Ok(mut recruit) => {
                        let own = fleet.fighter_personality.filter(|_| recruit.is_carried);
                        recruit.personality = fighting(own.unwrap_or(fleet.personality));
                        recruits.push(recruit);
                    }
                    Err(error) => self.note(format!("fleet \"{name}\" lacks a ship: {error}")),
                }
            }
            lineups.extend((!recruits.is_empty()).then_some(Lineup {
                weight: variant.weight,
                recruits,
            }));
        }
        match lineups.is_empty() {
            true => Err(DuelError::EmptyFleet(name.to_owned())),
            false => Ok(lineups),
        }
    }

    fn recruit(&mut self, name: &str) -> Result<Recruit, DuelError> {
        if let Some(recruit) = self.built.get(name) {
            return Ok(recruit.clone());
        }
        let unknown = || DuelError::Unknown(self.pilot.snapshot().index.no_such(Kind::Ship, name));
        let vessel = self.pilot.stock_ship(name).ok_or_else(unknown)?;
        let mut model = self.catalog.model(&vessel.loadout);
        if model.capacity.hull <= 0.0 {
            return Err(DuelError::NoHull(name.to_owned()));
        }
        if let Some(model) = Arc::get_mut(&mut model).filter(|it| it.shape.size == DVec2::ZERO) {
            model.shape = stand_in(&vessel.loadout);
            self.note(format!(
                "\"{name}\" has no picture, so it is hit as a disc that suits its mass"
            ));
        }
        if let Some(fault) = grounding_fault(&self.pilot, name) {
            self.note(format!("\"{name}\" {fault}"));
        }
        let universe = &self.catalog.universe;
        let outfits = vessel.loadout.ship.outfits.keys();
        let undefined = outfits.filter(|&&it| universe.get(it).is_none());
        let notes = Vec::from_iter(undefined.map(|&it| {
            format!(
                "\"{name}\" lacks the undefined outfit \"{}\"",
                universe.name(it)
            )
        }));
        notes.into_iter().for_each(|it| self.note(it));
        let sample = Ship::new(
            Arc::clone(&model),
            Side(1),
            Motion::default(),
            Phase::Flying,
        );
        let recruit = Recruit {
            model,
            personality: fighting(Personality::default()),
            is_carried: self.pilot.is_carried(&vessel),
            is_armed: sample.is_armed(),
        };
        self.built.insert(name.to_owned(), recruit.clone());
        Ok(recruit)
    }

    fn note(&mut self, text: String) {
        if !self.notes.contains(&text) {
            self.notes.push(text);
        }
    }
}

fn grounding_fault(pilot: &Pilot, ship: &str) -> Option<&'static str> {
    let mut faults = pilot.stock_ship(ship)?.flight_faults(pilot.universe());
    Some(faults.find(|it| it.is_grounding())?.meaning)
}

fn unknown(snapshot: &Snapshot, name: &str) -> DuelError {
    let universe = &snapshot.universe;
    let ships = universe.all::<skywright_universe::Ship>();
    let fleets = universe.all::<Fleet>().map(|it| universe.name(it.0));
    let names = ships.map(|it| universe.name(it.0)).chain(fleets);
    let advice = skywright_analysis::did_you_mean(name, names);
    DuelError::Unknown(format!("there is no ship or fleet \"{name}\"{advice}"))
}

fn mean_cost(lineups: &[Lineup]) -> f64 {
    let cost = |it: &Lineup| it.recruits.iter().map(|it| it.model.cost).sum::<f64>();
    let weighted: f64 = lineups.iter().map(|it| it.weight * cost(it)).sum();
    weighted / lineups.iter().map(|it| it.weight).sum::<f64>()
}

fn fighting(own: Personality) -> Personality {
    let mut personality = Personality::default();
    personality.confusion = own.confusion;
    let kept = KEPT_TRAITS.into_iter().filter(|&it| own.is(it));
    kept.chain(GIVEN_TRAITS)
        .fold(personality, |all, it| all.with(it, true))
}

/// With no outline, nothing could hit a ship whose picture is missing or has yet to be drawn.
fn stand_in(loadout: &Loadout) -> Shape {
    let mass = loadout.totals.get(attribute::MASS).clamp(1.0, 1e6);
    // Square roots come out the same on every platform.
    let radius = 15.0 * mass.sqrt().sqrt();
    let sprite = Sprite::named(loadout.ship.sprite.as_ref().map_or("", |it| &it.name));
    Gallery::new(Disc(radius)).shape(Some(&sprite))
}

/// Its radius is in pixels of a picture.
struct Disc(f64);

impl Pictures for Disc {
    fn measure(&self, _: &str) -> Option<(DVec2, usize)> {
        Some((DVec2::splat(2.0 * self.0), 1))
    }

    fn trace(&self, _: &str, _: usize) -> Vec<[DVec2; 2]> {
        const SIDES: u8 = 16;
        let corner = |index| {
            let degrees = 360.0 * f64::from(index % SIDES) / f64::from(SIDES);
            skywright_flight::Angle::from_degrees(degrees).unit() * self.0
        };
        (0..SIDES).map(|it| [corner(it), corner(it + 1)]).collect()
    }
}
