use glam::DVec2;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use skywright_schema::tables::{BayKey, EngineKey, HardpointKey, InstalledKey, ShipKey};
use skywright_schema::{Key as _, Statement, read};
use skywright_syntax::Node;

use super::{Effect, Effects, Outfit, Swizzle, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Paragraphs, Sprite, Universe};

/// A model of ship or a variant, as it is written. [`crate::Loadout`] fills in the rest.
#[derive(Clone, Debug, Default)]
pub struct Ship {
    /// The model that it counts as: itself, unless it was last written as a variant.
    pub model: Option<Id<Ship>>,
    /// The ship that it is a variant of.
    pub base: Option<Id<Ship>>,
    /// The name of the model that players see, if it is not the ship's own.
    pub display_name: Option<String>,
    /// How it looks in flight.
    pub sprite: Option<Sprite>,
    /// How it looks in a shipyard.
    pub thumbnail: Option<Sprite>,
    /// A recolouring in place of its government's.
    pub swizzle: Option<Id<Swizzle>>,
    /// The paragraphs shown in a shipyard.
    pub description: Paragraphs,
    /// Its `attributes`.
    pub hull: Outfit,
    /// Its `add attributes`.
    pub additions: Outfit,
    /// What is installed and how many, in the order written.
    pub outfits: IndexMap<Id<Outfit>, u32, FxBuildHasher>,
    /// Its gun ports and turret mounts.
    pub hardpoints: Vec<Hardpoint>,
    /// Where its flares show.
    pub engines: Vec<Engine>,
    /// Its bays for carried ships.
    pub bays: Vec<Bay>,
    /// What it is called in messages, if not a ship.
    pub noun: Option<String>,
    /// What is seen on it while it breaks up.
    pub explosions: Effects,
    /// What is seen only at the end of that.
    pub final_explosions: Effects,
    /// What streams from its edge meanwhile, with the mean frames until one opens and until it closes.
    pub leaks: Vec<(Id<Effect>, [f64; 2])>,
    /// Whether it fights on until it is destroyed. A variant does not inherit this.
    pub is_never_disabled: bool,
    /// Whether it cannot be taken. A variant does not inherit this.
    pub is_uncapturable: bool,
    /// Whether `remove bays` takes away its own or, for a variant, those of its base.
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
#[derive(Clone, Debug, PartialEq)]
pub struct Hardpoint {
    /// What it can hold.
    pub kind: WeaponKind,
    /// Where it is.
    pub mount: Mount,
    /// What it holds.
    pub outfit: Option<Id<Outfit>>,
    /// How far it turns, unless that is all the way round.
    pub arc: Option<Sweep>,
    /// Where it holds its fire.
    pub blindspots: Vec<Sweep>,
    /// Whether it points straight, rather than at where the ship's other shots go.
    pub is_parallel: bool,
    /// Adds to what multiplies the turn rate of its turret.
    pub turn_multiplier: f64,
}

/// The directions clockwise from one to another, in degrees from where a hardpoint points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// Where it starts.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
}

impl Sweep {
    /// The degrees that it covers, from 0 to 360.
    pub fn width(self) -> f64 {
        (self.to - self.from).rem_euclid(360.0)
    }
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
    /// The degrees by which it swings as the ship turns under thrust.
    pub gimbal: f64,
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
    /// What is seen as a ship leaves it.
    pub launch_effects: Effects,
}

impl Load for Ship {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use ShipKey as Key;
        self.model = node.token(1).map(|model| names.intern(model.text));
        if node.token(2).is_some() {
            self.base = self.model;
        }
        let mut is_rearmed = false;
        for (key, line) in read::<Key>(node) {
            match key {
                Key::DisplayName => merge::set(&mut self.display_name, &line, merge::text(&line)),
                Key::Sprite => merge::set(&mut self.sprite, &line, Sprite::read(&line)),
                Key::Thumbnail => self.thumbnail = Sprite::read(&line),
                Key::Swizzle => merge::set_name(&mut self.swizzle, &line, names),
                Key::Description => self.description.load(&line),
                Key::Attributes => self.hull.load(line.node, names),
                Key::AddAttributes => self.additions.load(line.node, names),
                Key::Outfits => {
                    self.load_outfits(&line, names);
                    if !is_rearmed {
                        self.unmount_if_outdated();
                    }
                }
                Key::Engine => self.load_engine(&line, EngineKind::Forward),
                Key::ReverseEngine => self.load_engine(&line, EngineKind::Reverse),
                Key::SteeringEngine => {
                    self.load_engine(
                        &line,
                        EngineKind::Steering {
                            left: true,
                            right: true,
                        },
                    );
                }
                Key::Gun | Key::UnplacedGun | Key::Turret | Key::UnplacedTurret => {
                    is_rearmed = true;
                    let is_gun = matches!(key, Key::Gun | Key::UnplacedGun);
                    let kind = if is_gun {
                        WeaponKind::Gun
                    } else {
                        WeaponKind::Turret
                    };
                    self.load_hardpoint(&line, kind, names);
                }
                Key::Bay => self.load_bay(&line, line.text(0).unwrap_or_default(), 1, names),
                Key::Fighter => self.load_bay(&line, "Fighter", 0, names),
                Key::Drone => self.load_bay(&line, "Drone", 0, names),
                Key::RemoveBays => self.refuses_bays = true,
                Key::NeverDisabled => self.is_never_disabled = true,
                Key::Uncapturable => self.is_uncapturable = true,
                Key::Noun => self.noun = merge::text(&line),
                Key::Explode => merge::add_counted(&mut self.explosions, &line, names),
                Key::FinalExplode => merge::add_counted(&mut self.final_explosions, &line, names),
                Key::Leak => self.load_leak(&line, names),
                Key::Plural
                | Key::VariantMapName
                | Key::AdministrativeCost
                | Key::Name
                | Key::Uuid
                | Key::Cargo
                | Key::Crew
                | Key::Fuel
                | Key::Shields
                | Key::Hull
                | Key::Position
                | Key::System
                | Key::Planet
                | Key::DestinationSystem
                | Key::Parked
                | Key::Formation
                | Key::Actions => {}
            }
        }
    }
}

impl Ship {
    /// How many hardpoints of a kind it has.
    pub fn hardpoint_count(&self, kind: WeaponKind) -> usize {
        self.hardpoints.iter().filter(|it| it.kind == kind).count()
    }

    /// Whether every outfit that it lists is defined.
    pub fn has_only_defined_outfits(&self, universe: &Universe) -> bool {
        self.outfits.keys().all(|&id| universe.get(id).is_some())
    }

    /// How many of each outfit its hardpoints name.
    pub(crate) fn mounted(&self) -> IndexMap<Id<Outfit>, u32, FxBuildHasher> {
        let mut counts = IndexMap::default();
        for outfit in self.hardpoints.iter().filter_map(|it| it.outfit) {
            *counts.entry(outfit).or_default() += 1;
        }
        counts
    }

    /// A new list of outfits that lacks a weapon of the earlier definition frees every hardpoint.
    fn unmount_if_outdated(&mut self) {
        let is_lacking = |(id, count)| self.outfits.get(&id).is_none_or(|&has| has < count);
        if self.mounted().into_iter().any(is_lacking) {
            self.hardpoints.iter_mut().for_each(|it| it.outfit = None);
        }
    }

    fn load_outfits(&mut self, block: &Statement<'_>, names: &mut Names) {
        if block.clears {
            self.outfits.clear();
        }
        self.outfits.reserve(block.node.children().count());
        for (InstalledKey::Item, line) in read::<InstalledKey>(block.node) {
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

    fn load_leak(&mut self, line: &Statement<'_>, names: &mut Names) {
        if line.clears {
            self.leaks.clear();
        }
        let periods = [1, 2].map(|it| line.number(it).unwrap_or(60.0));
        self.leaks
            .extend(line.text(0).map(|it| (names.intern(it), periods)));
    }

    fn load_engine(&mut self, line: &Statement<'_>, mut kind: EngineKind) {
        if line.clears {
            self.engines.clear();
        }
        let Some(position) = merge::point(line, 0) else {
            return;
        };
        let angle = if kind == EngineKind::Reverse {
            180.0
        } else {
            0.0
        };
        let mut mount = Mount {
            position,
            angle,
            layer: Layer::Under,
        };
        let mut zoom = line.number(2).unwrap_or(1.0);
        let mut gimbal = 0.0;
        for (key, setting) in read::<EngineKey>(line.node) {
            match (key, &mut kind) {
                (EngineKey::Angle, _) => mount.angle += setting.number(0).unwrap_or_default(),
                (EngineKey::Zoom, _) => zoom = setting.number(0).unwrap_or(zoom),
                (EngineKey::Gimbal, _) => gimbal += setting.number(0).unwrap_or_default(),
                (EngineKey::Over, _) => mount.layer = Layer::Over,
                (EngineKey::Left | EngineKey::Right, EngineKind::Steering { left, right }) => {
                    (*left, *right) = (key == EngineKey::Left, key == EngineKey::Right);
                }
                (EngineKey::Left | EngineKey::Right, _)
                | (EngineKey::Under | EngineKey::None, _) => {}
            }
        }
        self.engines.push(Engine {
            kind,
            mount,
            zoom,
            gimbal,
        });
    }

    fn load_hardpoint(&mut self, line: &Statement<'_>, kind: WeaponKind, names: &mut Names) {
        use HardpointKey as Key;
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
        let mut mount = Mount {
            position: position.unwrap_or_default(),
            angle: 0.0,
            layer,
        };
        let (mut angle, mut arc, mut blindspots) = (None, None, Vec::new());
        let (mut is_parallel, mut turn_multiplier) = (false, 0.0);
        for (key, setting) in read::<Key>(line.node) {
            let sweep = merge::point(&setting, 0).map(|it| Sweep {
                from: it.x,
                to: it.y,
            });
            match key {
                Key::Angle => angle = setting.number(0).or(angle),
                Key::Arc => arc = sweep.or(arc),
                Key::Blindspot => blindspots.extend(sweep),
                Key::Over => mount.layer = Layer::Over,
                Key::Under => mount.layer = Layer::Under,
                Key::Inside => mount.layer = Layer::Inside,
                Key::Parallel => is_parallel = true,
                Key::TurretTurnMultiplier => {
                    turn_multiplier = setting.number(0).unwrap_or_default()
                }
            }
        }
        match (angle, &mut arc) {
            // With no angle, an arc is measured from the bow, and the weapon rests in its middle.
            (None, Some(arc)) => {
                let half = arc.width() / 2.0;
                mount.angle = arc.from + half;
                (arc.from, arc.to) = (-half, half);
            }
            _ => mount.angle = angle.unwrap_or_default(),
        }
        self.hardpoints.push(Hardpoint {
            kind,
            mount,
            outfit,
            arc,
            blindspots,
            is_parallel,
            turn_multiplier,
        });
    }

    fn load_bay(
        &mut self,
        line: &Statement<'_>,
        category: &str,
        first_number: usize,
        names: &mut Names,
    ) {
        if line.clears {
            self.bays.clear();
        }
        let Some(position) = merge::point(line, first_number) else {
            return;
        };
        let mut mount = Mount {
            position,
            angle: 0.0,
            layer: Layer::Inside,
        };
        // The words that may stand under a bay may also follow its place.
        let beside = line.arguments().skip(first_number + 2);
        let beside = beside.filter_map(|word| Some((BayKey::spelled(word.text)?, None)));
        let under = read::<BayKey>(line.node).map(|(key, setting)| (key, setting.number(0)));
        for (key, number) in beside.chain(under) {
            match key {
                BayKey::Angle => mount.angle = number.unwrap_or_default(),
                BayKey::Left => mount.angle = -90.0,
                BayKey::Right => mount.angle = 90.0,
                BayKey::Back => mount.angle = 180.0,
                BayKey::Over => mount.layer = Layer::Over,
                BayKey::Under => mount.layer = Layer::Under,
                BayKey::LaunchEffect => {}
            }
        }
        let mut launch_effects = Effects::new();
        for effect in line.children().filter(|it| it.is(BayKey::LaunchEffect)) {
            merge::add_counted(&mut launch_effects, &effect, names);
        }
        self.bays.push(Bay {
            launch_effects,
            category: category.to_owned(),
            mount,
        });
    }
}
