//! All that flies in one system, and the order in which a frame moves it.

use glam::DVec2;
use skywright_script::Dice;
use skywright_universe::{Hazard, Id, System};

use crate::ai::{Outlook, Wish};
use crate::arms::{Targets, detonate, fire, intercept};
use crate::field::{Jetsam, Rocks, Storm};
use crate::grid::Grid;
use crate::ship::{Ships, board, scan, tend_bays};
use crate::show::Show;
use crate::{
    Asteroid, Catalog, Climate, Flotsam, Lode, LodeId, Motion, Noise, Politics, Projectile,
    Salvage, Scan, Ship, ShipId, Side, Visual,
};

/// No more hazards break out while there are so many.
const MOST_STORMS: usize = 1000;

/// Something that has happened in a frame, of which the owner of a [`Sky`] may have to take note.
#[derive(Clone, Debug, PartialEq)]
#[expect(
    missing_docs,
    reason = "`ship` is the one that it befalls, and `by` who does it"
)]
pub enum Event {
    /// A ship has come to harm, at the hands of a side if any.
    Harmed {
        ship: ShipId,
        harm: Harm,
        by: Option<Side>,
    },
    /// Nothing is left of a wreck. It is taken out of the sky as the next frame begins.
    Exploded { ship: ShipId },
    /// A scan is complete.
    Scanned {
        ship: ShipId,
        by: ShipId,
        scan: Scan,
    },
    /// An enemy has come aboard a disabled ship.
    Boarded { ship: ShipId, by: ShipId },
    /// A friend has, and has patched it up if it needed that.
    Assisted { ship: ShipId, by: ShipId },
    /// A ship has left its bay.
    Launched { ship: ShipId },
    /// It has come back to one.
    Docked { ship: ShipId },
    /// A ship has picked up flotsam.
    Collected {
        by: ShipId,
        salvage: Salvage,
        count: i64,
    },
    /// A ship wants to throw out cargo, to get its attackers off.
    Appeases { ship: ShipId },
}

/// How badly a ship has been harmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// Enough to make an enemy of a friend.
    Provoked,
    /// It can no longer fly.
    Disabled,
    /// It has begun to break up.
    Destroyed,
}

/// What every phase of a frame needs besides its own data.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub(crate) catalog: Catalog,
    pub(crate) dice: Dice,
    pub(crate) show: Show,
    pub(crate) events: Vec<Event>,
}

/// One system in flight.
#[derive(Clone, Debug)]
pub struct Sky {
    /// Who fights whom.
    pub politics: Politics,
    /// What holds throughout it.
    pub climate: Climate,
    /// Where it is seen from. Nothing but what is shown depends on that.
    pub viewer: DVec2,
    pub(crate) ships: Ships,
    /// The ships that can be hit.
    grid: Grid<ShipId>,
    /// Those that have bays.
    carriers: Vec<ShipId>,
    shots: Vec<Projectile>,
    rocks: Rocks,
    jetsam: Jetsam,
    storms: Vec<Storm>,
    stage: Stage,
}

impl Sky {
    /// An empty one. The seed decides all chance in it.
    pub fn new(catalog: Catalog, seed: u64) -> Self {
        Self {
            politics: Politics::default(),
            climate: Climate::default(),
            viewer: DVec2::ZERO,
            ships: Ships::default(),
            grid: Grid::new(16_384.0),
            carriers: Vec::new(),
            shots: Vec::new(),
            rocks: Rocks::default(),
            jetsam: Jetsam::default(),
            storms: Vec::new(),
            stage: Stage {
                catalog,
                dice: Dice::new(seed),
                show: Show::new(seed),
                events: Vec::new(),
            },
        }
    }

    /// Becomes a system with its rocks, and nothing else but the ships that there were.
    pub fn enter(&mut self, system: &System, climate: Climate) {
        (self.climate, self.shots, self.storms) = (climate, Vec::new(), Vec::new());
        self.jetsam.0.clear();
        self.stage.show.visuals.clear();
        self.scatter(system);
    }

    /// Replaces its rocks with new ones of a system's.
    pub fn scatter(&mut self, system: &System) {
        self.rocks.scatter(system, &mut self.stage);
    }

    /// Lets a frame pass, in which each ship does as its orders say.
    pub fn step(&mut self) {
        for event in std::mem::take(&mut self.stage.events) {
            if let Event::Exploded { ship } = event {
                self.remove(ship);
            }
        }
        self.stage.show.step();
        self.ships
            .iter_mut()
            .for_each(|(id, it)| it.step(id, &self.climate, &mut self.stage));
        self.survey();
        self.move_shots();
        self.work_ships();
        self.rocks
            .step(!self.shots.is_empty(), &mut self.jetsam, &mut self.stage);
        self.collide();
        intercept(
            &mut self.shots,
            &mut self.ships,
            &self.politics,
            &mut self.stage,
        );
        self.jetsam
            .step(&mut self.ships, &self.grid, &mut self.stage);
        self.storms
            .retain_mut(|it| it.step(&mut self.ships, self.viewer, &mut self.stage));
    }

    /// Lets the pilot of a ship give its orders for the next frame.
    pub fn think(&mut self, id: ShipId) -> Wish {
        let mut dice = self.stage.dice.clone();
        let Some(decision) = self.outlook().decide(id, &mut dice) else {
            return Wish::Busy;
        };
        let ship = &mut self.ships[id];
        self.stage.dice = dice;
        (ship.orders, ship.target, ship.mind) = (decision.orders, decision.target, decision.mind);
        decision.wish
    }

    /// Lets the turrets of a ship that has no pilot of its own, such as the player's, find the nearest enemy.
    pub fn keep_watch(&mut self, id: ShipId) {
        let threat = self
            .ships
            .get(id)
            .and_then(|it| self.outlook().nearest_enemy(it));
        if let Some(ship) = self.ships.get_mut(id) {
            ship.mind.threat = threat;
        }
    }

    /// What has happened in the last frame.
    pub fn events(&self) -> &[Event] {
        &self.stage.events
    }

    /// Puts a ship in.
    pub fn add(&mut self, ship: Ship) -> ShipId {
        self.ships.insert(ship)
    }

    /// Takes one out, with those in its bays.
    pub fn remove(&mut self, id: ShipId) {
        let Some(ship) = self.ships.remove(id) else {
            return;
        };
        ship.carried().for_each(|it| _ = self.ships.remove(it));
        if let Some((carrier, bay)) = ship
            .berth
            .and_then(|it| Some((self.ships.get_mut(it.0)?, it.1)))
        {
            carrier.vacate(bay, ship.mass());
        }
    }

    /// Throws things out of a ship. Those of a side that has dumped them do not pick them up.
    pub fn jettison(
        &mut self,
        salvage: Salvage,
        count: i64,
        source: Motion,
        dumped_by: Option<Side>,
    ) {
        self.jetsam
            .add(salvage, count, source, dumped_by, &mut self.stage);
    }

    /// Lets a hazard break out: just now or, if it `is_under_way`, some time ago.
    pub fn unleash(&mut self, hazard: Id<Hazard>, origin: DVec2, is_under_way: bool) {
        if self.storms.len() < MOST_STORMS {
            self.storms
                .extend(Storm::new(hazard, origin, is_under_way, &mut self.stage));
        }
    }

    /// Where figures come from.
    pub fn catalog(&mut self) -> &mut Catalog {
        &mut self.stage.catalog
    }

    /// The source of all chance in it.
    pub fn dice(&mut self) -> &mut Dice {
        &mut self.stage.dice
    }

    /// A ship, while it is there.
    pub fn ship(&self, id: ShipId) -> Option<&Ship> {
        self.ships.get(id)
    }

    /// Likewise, to give it orders or to change it.
    pub fn ship_mut(&mut self, id: ShipId) -> Option<&mut Ship> {
        self.ships.get_mut(id)
    }

    /// Every ship, with those that are away or in bays.
    pub fn ships(&self) -> impl Iterator<Item = (ShipId, &Ship)> {
        self.ships.iter()
    }

    /// The shots.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.shots
    }

    /// The rocks that are everywhere.
    pub fn asteroids(&self) -> &[Asteroid] {
        &self.rocks.asteroids
    }

    /// Those that can be mined.
    pub fn lodes(&self) -> impl Iterator<Item = (LodeId, &Lode)> {
        self.rocks.lodes.iter()
    }

    /// One of those, until it is broken.
    pub fn lode(&self, id: LodeId) -> Option<&Lode> {
        self.rocks.lodes.get(id)
    }

    /// The boxes.
    pub fn flotsam(&self) -> impl Iterator<Item = &Flotsam> {
        self.jetsam.0.values()
    }

    /// The effects that are playing.
    pub fn visuals(&self) -> &[Visual] {
        &self.stage.show.visuals
    }

    /// The sounds of the last frame.
    pub fn noises(&self) -> &[Noise] {
        &self.stage.show.noises
    }

    /// An estimate of the bytes that a copy of it takes up.
    pub fn weight(&self) -> usize {
        // A ship has its weapons, and each body its place in a grid.
        self.ships.capacity() * (size_of::<Ship>() + 1024)
            + (self.rocks.asteroids.len() + self.rocks.lodes.len()) * (size_of::<Lode>() + 64)
            + self.jetsam.0.capacity() * size_of::<Flotsam>()
            + size_of_val(self.projectiles())
            + size_of_val(self.visuals())
            + 16_384
    }

    /// Notes where the ships are now, and how strong each side is. A step does so by itself.
    pub fn survey(&mut self) {
        let solid = self.ships.iter().filter(|it| it.1.is_solid());
        self.grid
            .fill(solid.map(|(id, it)| (id, it.position(), it.model.shape.reach)));
        self.carriers.clear();
        self.carriers.extend(
            self.grid
                .all()
                .iter()
                .filter(|&&it| !self.ships[it].bays.is_empty()),
        );
        let here = self
            .ships
            .values()
            .filter(|it| !it.is_away && !it.is_destroyed());
        self.politics.count(here.map(|it| {
            (
                it.side,
                (!it.is_disabled()).then_some(it.model.cost.max(1.0)),
            )
        }));
    }

    fn outlook(&self) -> Outlook<'_> {
        Outlook {
            ships: &self.ships,
            grid: &self.grid,
            carriers: &self.carriers,
            lodes: &self.rocks.lodes,
            jetsam: &self.jetsam,
            politics: &self.politics,
            climate: &self.climate,
        }
    }

    fn move_shots(&mut self) {
        let (mut born, flying) = (Vec::new(), self.shots.len());
        self.shots.retain_mut(|it| {
            it.step(
                it.mark(&self.ships, &self.rocks.lodes),
                &mut born,
                flying,
                &mut self.stage,
            )
        });
        self.shots.append(&mut born);
    }

    /// What ships do to each other.
    fn work_ships(&mut self) {
        for id in Vec::from_iter(self.ships.keys()) {
            let (quarries, ship) = (self.outlook().quarries(id), &mut self.ships[id]);
            fire(id, ship, &quarries, &mut self.shots, &mut self.stage);
            if ship.mind.take_appeasement() {
                self.stage.events.push(Event::Appeases { ship: id });
            }
            let (scans, is_docking) = (ship.orders.scans, ship.orders.boards == ship.mind.home);
            if scans {
                scan(id, &mut self.ships, &mut self.stage);
            }
            if !is_docking {
                board(id, &mut self.ships, &self.politics, &mut self.stage);
            }
            tend_bays(id, &mut self.ships, &mut self.stage);
        }
    }

    fn collide(&mut self) {
        let (stage, politics) = (&mut self.stage, &self.politics);
        let wrecks = Vec::from_iter(stage.events.iter().filter_map(|it| {
            match *it {
                Event::Exploded { ship } => self
                    .ships
                    .get(ship)
                    .filter(|it| it.is_present())
                    .and_then(|it| Some((it.model.blast.clone()?, it.position()))),
                _ => None,
            }
        }));
        let mut targets = Targets {
            ships: &mut self.ships,
            grid: &self.grid,
            rocks: &mut self.rocks,
            politics,
            spares_fighters: self.climate.spares_fighters,
        };
        wrecks
            .iter()
            .for_each(|(blast, origin)| detonate(blast, *origin, &mut targets, stage));
        self.shots
            .iter_mut()
            .for_each(|it| it.collide(&mut targets, stage));
    }
}
