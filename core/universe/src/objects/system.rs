use glam::DVec2;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use skywright_schema::tables::{DriveDistanceKey, SystemKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{
    Fleet, Government, Hazard, Planet, Raid, Ramscoop, Refusal, RockKind, Spawn, StellarObject,
    Swarm, merge,
};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Sprite};

/// A star system.
#[derive(Clone, Debug, Default)]
pub struct System {
    /// The name that players see, if it is not the system's own.
    pub display_name: Option<String>,
    /// Where it is on the map. The game ignores a system that is nowhere.
    pub position: Option<DVec2>,
    /// Who owns it.
    pub government: Option<Id<Government>>,
    /// The attributes that are written for it.
    pub attributes: IndexSet<SmolStr, FxBuildHasher>,
    /// The systems that a hyperdrive reaches from here. They need not link back.
    pub links: IndexSet<Id<System>, FxBuildHasher>,
    /// Its stars, planets and stations, each after the one that it orbits.
    pub objects: Vec<StellarObject>,
    /// Whether it is unseen from nearby systems.
    pub is_hidden: bool,
    /// Whether it is forgotten once the pilot has left.
    pub is_shrouded: bool,
    /// Whether it can be neither seen nor reached.
    pub is_inaccessible: bool,
    /// How much farther out hyperdrives arrive.
    pub hyperdrive_arrival: f64,
    /// How much farther out jump drives arrive.
    pub jump_drive_arrival: f64,
    /// How far out a ship must be to leave by hyperdrive, and by jump drive.
    pub departure: [f64; 2],
    /// The picture behind its stars, if not the usual one.
    pub haze: Option<Sprite>,
    /// Multiplies the number of background stars.
    pub starfield_density: Option<f64>,
    /// The radius of the orbit that is neither too hot nor too cold, if not the usual one.
    pub habitable: Option<f64>,
    /// How far any jump drive reaches from here, if the system decides that.
    pub jump_range: Option<f64>,
    /// The usual price of each commodity that is traded here.
    pub prices: IndexMap<SmolStr, f64, FxBuildHasher>,
    /// The fleets that arrive.
    pub fleets: Vec<Spawn<Fleet>>,
    /// Those that raid it, if not those of its government.
    pub raids: Vec<Raid>,
    /// Whether none do.
    pub has_no_raids: bool,
    /// The weather that spreads from its centre.
    pub hazards: Vec<Spawn<Hazard>>,
    /// Its asteroids and minables.
    pub swarms: Vec<Swarm>,
    /// The radius of each ring in which minables orbit, with its weight.
    pub belts: Vec<(f64, f64)>,
    /// How far from the centre other ships go, if not as far as usual.
    pub fence: Option<f64>,
    /// How well ramscoops work.
    pub ramscoop: Ramscoop,
    /// What plays here.
    pub music: Option<String>,
    /// Whether a list of it has grown past [`LONGEST_LIST`](super::LONGEST_LIST), and lost the rest.
    pub is_cut_short: bool,
    /// For each of its definitions, the planets that it put here or took away, in order.
    pub(crate) moves: Vec<Vec<(Id<Planet>, bool)>>,
}

impl System {
    /// Where each of [`Self::objects`] is on a day counted from the start of year 1.
    pub fn object_positions(&self, day: f64) -> Vec<DVec2> {
        let mut positions: Vec<DVec2> = Vec::with_capacity(self.objects.len());
        for object in &self.objects {
            let orbits = if object.period == 0.0 {
                0.0
            } else {
                day / object.period
            };
            let (sine, cosine) =
                libm::sincos((orbits.fract() * 360.0 + object.offset).to_radians());
            let center = object
                .parent
                .map_or(DVec2::ZERO, |parent| positions[parent]);
            positions.push(center + DVec2::new(sine, -cosine) * object.distance);
        }
        positions
    }

    fn load_arrival(&mut self, line: &Statement<'_>) {
        let [link, jump] = distances(line, [self.hyperdrive_arrival, self.jump_drive_arrival]);
        (self.hyperdrive_arrival, self.jump_drive_arrival) = (link, jump);
    }

    fn load_belt(&mut self, line: &Statement<'_>) {
        if line.clears || line.removes() {
            let radius = line.number(0);
            self.belts.retain(|it| !line.clears && Some(it.0) != radius);
        }
        let weight = line.number(1).unwrap_or(1.0).max(1.0);
        self.belts.extend(
            line.number(0)
                .filter(|_| !line.removes())
                .map(|it| (it, weight)),
        );
    }

    /// Notes that planets have come or gone in the definition that is being read.
    fn note_moves(&mut self, objects: &[StellarObject], have_come: bool) {
        let moves = objects
            .iter()
            .filter_map(|it| Some((it.planet?, have_come)));
        if let Some(latest) = self.moves.last_mut() {
            latest.extend(moves);
        }
    }

    fn load_object(&mut self, line: Statement<'_>, names: &mut Names) {
        if line.clears {
            let gone = std::mem::take(&mut self.objects);
            self.note_moves(&gone, false);
        }
        if line.removes() {
            return self.remove_object(&StellarObject::read(&line, names).0);
        }
        let mut pending = SmallVec::<[_; 4]>::from_iter([(line, None)]);
        while let Some((line, parent)) = pending.pop() {
            let (object, moons) = StellarObject::read(&line, names);
            let index = self.objects.len();
            pending.extend(moons.into_iter().rev().map(|moon| (moon, Some(index))));
            self.note_moves(std::slice::from_ref(&object), true);
            self.objects.push(StellarObject { parent, ..object });
        }
    }

    /// Takes out the first object with the same sprite and orbit, and all that orbits it.
    fn remove_object(&mut self, pattern: &StellarObject) {
        let Some(first) = self.objects.iter().position(|it| it.is_like(pattern)) else {
            return;
        };
        let later = &self.objects[first + 1..];
        let count = 1 + later
            .iter()
            .take_while(|it| it.parent >= Some(first))
            .count();
        let mut gone: Vec<_> = self.objects.drain(first..first + count).collect();
        gone.retain(|it| self.objects.iter().all(|kept| kept.planet != it.planet));
        self.note_moves(&gone, false);
        for parent in self.objects.iter_mut().filter_map(|it| it.parent.as_mut()) {
            if *parent > first {
                *parent -= count;
            }
        }
    }

    /// An object keeps the reason that it first got, even if the habitable zone moves later.
    fn settle_refusals(&mut self) {
        const USUAL_HABITABLE: f64 = 1000.0;
        let habitable = self.habitable.unwrap_or(USUAL_HABITABLE);
        let mut radii: Vec<f64> = Vec::with_capacity(self.objects.len());
        for index in 0..self.objects.len() {
            let object = &self.objects[index];
            let radius = object
                .parent
                .map_or(object.distance, |parent| radii[parent]);
            radii.push(radius);
            if object.planet.is_none() && object.refusal.is_none() {
                let parent = object.parent.map(|parent| &self.objects[parent]);
                self.objects[index].refusal = Some(Refusal::of(object, parent, radius / habitable));
            }
        }
    }
}

/// A distance for each kind of drive. What the line leaves out stays as it was.
fn distances(line: &Statement<'_>, earlier: [f64; 2]) -> [f64; 2] {
    let [mut link, mut jump] = line.number(0).map_or(earlier, |it| [it; 2]);
    for (key, line) in read::<DriveDistanceKey>(line.node) {
        match key {
            DriveDistanceKey::Link => link = line.number(0).unwrap_or(link),
            DriveDistanceKey::Jump => jump = line.number(0).unwrap_or(jump),
        }
    }
    [link, jump.abs()]
}

impl Load for System {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use SystemKey as Key;
        let own_name = node.token(1).map(|name| name.text);
        self.moves.push(Vec::new());
        for (key, line) in read::<Key>(node) {
            let is_set = !line.removes();
            match key {
                Key::DisplayName => merge::set(&mut self.display_name, &line, merge::text(&line)),
                Key::Position if is_set => self.position = merge::point(&line, 0).or(self.position),
                Key::Habitable if is_set => self.habitable = line.number(0).or(self.habitable),
                Key::JumpRange if is_set => self.jump_range = line.number(0).filter(|&it| it > 0.0),
                Key::Arrival if is_set => self.load_arrival(&line),
                Key::Government => merge::set_name(&mut self.government, &line, names),
                Key::Attributes => {
                    merge::edit_set(&mut self.attributes, &line, merge::words(&line))
                }
                Key::Link => {
                    let other = line.text(0).filter(|&name| Some(name) != own_name);
                    merge::edit_set(&mut self.links, &line, other.map(|name| names.intern(name)));
                }
                Key::Object => self.load_object(line, names),
                Key::Trade if is_set => self
                    .prices
                    .extend(line.text(0).map(SmolStr::from).zip(line.number(1))),
                Key::Fleet => Spawn::load(&mut self.fleets, &line, names),
                Key::Hazard => Spawn::load(&mut self.hazards, &line, names),
                Key::Raid => Raid::load(&mut self.raids, &line, names),
                Key::NoRaids => self.has_no_raids = is_set,
                Key::Asteroids => {
                    let sprite = ["asteroid/", line.text(0).unwrap_or_default(), "/spin"].concat();
                    Swarm::load(&mut self.swarms, &line, RockKind::Tiled(sprite.into()));
                }
                Key::Minables => {
                    let minable = names.intern(line.text(0).unwrap_or_default());
                    Swarm::load(&mut self.swarms, &line, RockKind::Minable(minable));
                }
                Key::Belt => self.load_belt(&line),
                Key::InvisibleFence => merge::set(&mut self.fence, &line, line.number(0)),
                Key::Ramscoop => self.ramscoop.load(&line),
                Key::Music => merge::set(&mut self.music, &line, merge::text(&line)),
                Key::Departure if is_set => self.departure = distances(&line, self.departure),
                Key::Shrouded => self.is_shrouded = is_set,
                Key::Hidden => self.is_hidden = is_set,
                Key::Inaccessible => self.is_inaccessible = is_set,
                Key::Haze => merge::set(&mut self.haze, &line, Sprite::read(&line)),
                Key::StarfieldDensity => {
                    merge::set(&mut self.starfield_density, &line, line.number(0))
                }
                Key::Position
                | Key::Habitable
                | Key::JumpRange
                | Key::Arrival
                | Key::Departure
                | Key::Trade => {}
            }
            self.is_cut_short |= merge::cut_short(&mut self.objects)
                | merge::cut_short(&mut self.fleets)
                | merge::cut_short(&mut self.hazards)
                | merge::cut_short(&mut self.raids)
                | merge::cut_short(&mut self.swarms)
                | merge::cut_short(&mut self.belts);
        }
        self.settle_refusals();
    }

    /// The planets of an overwritten system are not told, and go on counting it as their home.
    fn reset(&mut self) {
        *self = Self {
            moves: std::mem::take(&mut self.moves),
            ..Self::default()
        };
    }
}
