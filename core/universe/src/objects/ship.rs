use glam::DVec2;
use indexmap::IndexMap;
use skywright_schema::tables::{InstalledKey, MountKey, ShipKey};
use skywright_schema::{Modifier, Statement, read};
use skywright_syntax::Node;

use super::{Outfit, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Sprite};

/// A model of ship or a variant, as it is written. [`crate::Loadout`] fills in the rest.
#[derive(Clone, Debug, Default)]
pub struct Ship {
    /// The ship that it is a variant of.
    pub base: Option<Id<Ship>>,
    /// The name of the model that players see, if it is not the ship's own.
    pub display_name: Option<String>,
    /// How it looks in flight.
    pub sprite: Option<Sprite>,
    /// The paragraphs shown in a shipyard.
    pub description: Vec<String>,
    /// Its `attributes`.
    pub hull: Outfit,
    /// Its `add attributes`.
    pub additions: Outfit,
    /// What is installed and how many, in the order written.
    pub outfits: IndexMap<Id<Outfit>, u32>,
    /// Its gun ports and turret mounts.
    pub hardpoints: Vec<Hardpoint>,
    /// Where its flares show.
    pub engines: Vec<Engine>,
    /// Its bays for carried ships.
    pub bays: Vec<Bay>,
    /// Whether `remove bays` keeps it from taking those of its base.
    pub(crate) refuses_bays: bool,
}

/// A place on a hull.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mount {
    /// In pixels of the sprite from its centre, with y toward the stern.
    pub position: DVec2,
    /// Degrees clockwise from the bow.
    pub angle: f64,
    /// Where what is mounted is drawn.
    pub layer: Layer,
}

/// Where something is drawn, relative to the hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Before the hull.
    Under,
    /// Not at all.
    Inside,
    /// After the hull.
    Over,
}

/// A gun port or turret mount.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hardpoint {
    /// What it can hold.
    pub kind: WeaponKind,
    /// Where it is.
    pub mount: Mount,
    /// What it holds.
    pub outfit: Option<Id<Outfit>>,
}

/// How a weapon is mounted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponKind {
    /// It points one way.
    Gun,
    /// It turns.
    Turret,
}

/// A place where a flare shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Engine {
    /// When it shows.
    pub kind: EngineKind,
    /// Where it is.
    pub mount: Mount,
    /// Multiplies the size of the flare.
    pub zoom: f64,
}

/// When an engine's flare shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    /// Under thrust.
    Forward,
    /// Under reverse thrust.
    Reverse,
    /// In a turn.
    Steering {
        /// Whether it shows in left turns.
        left: bool,
        /// Whether it shows in right turns.
        right: bool,
    },
}

/// A place for a carried ship.
#[derive(Clone, Debug, PartialEq)]
pub struct Bay {
    /// The category of ship that fits.
    pub category: String,
    /// Where it is.
    pub mount: Mount,
}

impl Load for Ship {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use ShipKey as Key;
        if let (Some(base), Some(_)) = (node.token(1), node.token(2)) {
            self.base = Some(names.intern(base.text));
        }
        for (key, line) in read::<Key>(node) {
            match (key, line.modifier) {
                (Key::Attributes, Some(Modifier::Add)) => self.additions.load(line.node, names),
                (Key::Bays, Some(Modifier::Remove)) => {
                    self.bays.clear();
                    self.refuses_bays = true;
                }
                // The game allows `add` and `remove` with no other key.
                (_, Some(_)) => {}
                (key, None) => self.load_line(key, &line, names),
            }
        }
    }
}

impl Ship {
    fn load_line(&mut self, key: ShipKey, line: &Statement<'_>, names: &mut Names) {
        use ShipKey as Key;
        match key {
            Key::DisplayName => merge::set(&mut self.display_name, line, merge::text(line)),
            Key::Sprite => merge::set(&mut self.sprite, line, Sprite::read(line)),
            Key::Description => merge::append_paragraph(&mut self.description, line),
            Key::Attributes => self.hull.load(line.node, names),
            Key::Outfits => self.load_outfits(line, names),
            Key::Engine => self.load_engine(line, EngineKind::Forward),
            Key::ReverseEngine => self.load_engine(line, EngineKind::Reverse),
            Key::SteeringEngine => {
                self.load_engine(
                    line,
                    EngineKind::Steering {
                        left: true,
                        right: true,
                    },
                );
            }
            Key::Gun => self.load_hardpoint(line, WeaponKind::Gun, names),
            Key::Turret => self.load_hardpoint(line, WeaponKind::Turret, names),
            Key::Bay => self.load_bay(line, line.text(0).unwrap_or_default(), 1),
            Key::Fighter => self.load_bay(line, "Fighter", 0),
            Key::Drone => self.load_bay(line, "Drone", 0),
            Key::Bays
            | Key::Thumbnail
            | Key::Swizzle
            | Key::Leak
            | Key::Explode
            | Key::FinalExplode
            | Key::System
            | Key::Planet => {}
        }
    }

    fn load_outfits(&mut self, block: &Statement<'_>, names: &mut Names) {
        if block.clears {
            self.outfits.clear();
        }
        for (InstalledKey::Outfit, line) in read::<InstalledKey>(block.node) {
            let count = line.number(1).unwrap_or(1.0) as u32;
            if count > 0 {
                let total = self
                    .outfits
                    .entry(names.intern(line.node.first().text))
                    .or_default();
                *total = total.saturating_add(count);
            }
        }
    }

    fn load_engine(&mut self, line: &Statement<'_>, kind: EngineKind) {
        if line.clears {
            self.engines.clear();
        }
        let Some(position) = merge::point(line, 0) else {
            return;
        };
        let Fitting {
            mut mount,
            zoom,
            only_left,
        } = Fitting::read(line, position, Layer::Under);
        let kind = match (kind, only_left) {
            (EngineKind::Steering { .. }, Some(left)) => {
                EngineKind::Steering { left, right: !left }
            }
            _ => kind,
        };
        if kind == EngineKind::Reverse {
            mount.angle += 180.0;
        }
        self.engines.push(Engine {
            kind,
            mount,
            zoom: zoom.or(line.number(2)).unwrap_or(1.0),
        });
    }

    fn load_hardpoint(&mut self, line: &Statement<'_>, kind: WeaponKind, names: &mut Names) {
        if line.clears {
            self.hardpoints.clear();
        }
        let position = merge::point(line, 0);
        let outfit = line
            .text(if position.is_some() { 2 } else { 0 })
            .map(|it| names.intern(it));
        let layer = if kind == WeaponKind::Gun {
            Layer::Under
        } else {
            Layer::Over
        };
        let mount = Fitting::read(line, position.unwrap_or_default(), layer).mount;
        self.hardpoints.push(Hardpoint {
            kind,
            mount,
            outfit,
        });
    }

    fn load_bay(&mut self, line: &Statement<'_>, category: &str, first_number: usize) {
        if line.clears {
            self.bays.clear();
        }
        if let Some(position) = merge::point(line, first_number) {
            let mount = Fitting::read(line, position, Layer::Inside).mount;
            self.bays.push(Bay {
                category: category.to_owned(),
                mount,
            });
        }
    }
}

/// What the lines under an engine, hardpoint or bay say.
struct Fitting {
    mount: Mount,
    zoom: Option<f64>,
    only_left: Option<bool>,
}

impl Fitting {
    fn read(line: &Statement<'_>, position: DVec2, layer: Layer) -> Self {
        let mut fitting = Self {
            mount: Mount {
                position,
                angle: 0.0,
                layer,
            },
            zoom: None,
            only_left: None,
        };
        for (key, setting) in read::<MountKey>(line.node) {
            match key {
                MountKey::Angle => fitting.mount.angle = setting.number(0).unwrap_or_default(),
                MountKey::Zoom => fitting.zoom = setting.number(0),
                MountKey::Over => fitting.mount.layer = Layer::Over,
                MountKey::Under => fitting.mount.layer = Layer::Under,
                MountKey::Inside => fitting.mount.layer = Layer::Inside,
                MountKey::Left => fitting.only_left = Some(true),
                MountKey::Right => fitting.only_left = Some(false),
                MountKey::LaunchEffect => {}
            }
        }
        fitting
    }
}
