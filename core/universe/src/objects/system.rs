use glam::DVec2;
use indexmap::IndexSet;
use skywright_schema::tables::{ArrivalKey, ObjectKey, SystemKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use super::{Government, Planet, merge};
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
    pub attributes: IndexSet<String>,
    /// The systems that a hyperdrive reaches from here. They need not link back.
    pub links: IndexSet<Id<System>>,
    /// Its stars, planets and stations, each after the one that it orbits.
    pub objects: Vec<StellarObject>,
    /// Whether it is unseen from nearby systems.
    pub is_hidden: bool,
    /// Whether it can be neither seen nor reached.
    pub is_inaccessible: bool,
    /// How much farther out hyperdrives arrive.
    pub hyperdrive_arrival: f64,
    /// How much farther out jump drives arrive.
    pub jump_drive_arrival: f64,
    /// The picture behind its stars, if not the usual one.
    pub haze: Option<Sprite>,
    /// Multiplies the number of background stars.
    pub starfield_density: Option<f64>,
}

/// A star, planet, moon or station.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StellarObject {
    /// What one finds by landing on it.
    pub planet: Option<Id<Planet>>,
    /// How it looks.
    pub sprite: Option<Sprite>,
    /// The index of the object that it orbits, if not the centre of the system.
    pub parent: Option<usize>,
    /// The radius of its orbit.
    pub distance: f64,
    /// The days that one orbit takes.
    pub period: f64,
    /// Degrees by which it is ahead in its orbit.
    pub offset: f64,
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
        if let Some(distance) = line.number(0) {
            (self.hyperdrive_arrival, self.jump_drive_arrival) = (distance, distance.abs());
        }
        for (key, line) in read::<ArrivalKey>(line.node) {
            let Some(distance) = line.number(0) else {
                continue;
            };
            match key {
                ArrivalKey::Link => self.hyperdrive_arrival = distance,
                ArrivalKey::Jump => self.jump_drive_arrival = distance.abs(),
            }
        }
    }

    fn load_object(&mut self, line: Statement<'_>, names: &mut Names) {
        if line.clears {
            self.objects.clear();
        }
        if line.removes() {
            return self.remove_object(&read_object(&line, names).0);
        }
        let mut pending = vec![(line, None)];
        while let Some((line, parent)) = pending.pop() {
            let (object, moons) = read_object(&line, names);
            let index = self.objects.len();
            pending.extend(moons.into_iter().rev().map(|moon| (moon, Some(index))));
            self.objects.push(StellarObject { parent, ..object });
        }
    }

    /// Takes out the first object with the same sprite and orbit, and all that orbits it.
    fn remove_object(&mut self, pattern: &StellarObject) {
        let likeness = |it: &StellarObject| {
            (
                it.sprite.as_ref().map(|sprite| sprite.name.clone()),
                it.distance,
                it.period,
                it.offset,
            )
        };
        let Some(first) = self
            .objects
            .iter()
            .position(|it| likeness(it) == likeness(pattern))
        else {
            return;
        };
        let later = &self.objects[first + 1..];
        let count = 1 + later
            .iter()
            .take_while(|it| it.parent >= Some(first))
            .count();
        self.objects.drain(first..first + count);
        for parent in self
            .objects
            .iter_mut()
            .filter_map(|object| object.parent.as_mut())
        {
            if *parent > first {
                *parent -= count;
            }
        }
    }
}

impl Load for System {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use SystemKey as Key;
        for (key, line) in read::<Key>(node) {
            match key {
                Key::DisplayName => merge::set(&mut self.display_name, &line, merge::text(&line)),
                Key::Position => merge::set(&mut self.position, &line, merge::point(&line, 0)),
                Key::Government => merge::set_name(&mut self.government, &line, names),
                Key::Attributes => {
                    merge::edit_set(&mut self.attributes, &line, merge::words(&line))
                }
                Key::Link => {
                    let system = line.text(0).map(|name| names.intern(name));
                    merge::edit_set(&mut self.links, &line, system);
                }
                Key::Object => self.load_object(line, names),
                Key::Hidden => self.is_hidden = !line.removes(),
                Key::Inaccessible => self.is_inaccessible = !line.removes(),
                Key::Arrival => self.load_arrival(&line),
                Key::Haze => merge::set(&mut self.haze, &line, Sprite::read(&line)),
                Key::StarfieldDensity => {
                    merge::set(&mut self.starfield_density, &line, line.number(0));
                }
                Key::Fleet | Key::Raid | Key::Hazard | Key::Minables => {}
            }
        }
    }
}

/// An object, and the lines of those that orbit it.
fn read_object<'tree>(
    line: &Statement<'tree>,
    names: &mut Names,
) -> (StellarObject, Vec<Statement<'tree>>) {
    let planet = line.text(0).map(|name| names.intern(name));
    let mut object = StellarObject {
        planet,
        ..StellarObject::default()
    };
    let mut moons = Vec::new();
    for (key, line) in read::<ObjectKey>(line.node) {
        match key {
            ObjectKey::Sprite => object.sprite = Sprite::read(&line),
            ObjectKey::Distance => object.distance = line.number(0).unwrap_or_default(),
            ObjectKey::Period => object.period = line.number(0).unwrap_or_default(),
            ObjectKey::Offset => object.offset = line.number(0).unwrap_or_default(),
            ObjectKey::Object => moons.push(line),
            ObjectKey::Hazard => {}
        }
    }
    (object, moons)
}
