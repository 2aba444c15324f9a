//! All that the instruments show at one moment. Places are offsets from the flagship.

use std::sync::Arc;

use glam::Vec2;
use skywright_campaign::Uuid;
use skywright_shaders::Color;

#[derive(Default)]
pub(super) struct Readings {
    /// Counts the steps of flight, for what blinks.
    pub(super) frame: u64,
    pub(super) location: String,
    pub(super) date: String,
    pub(super) credits: i64,
    /// What the autopilot is about, and where.
    pub(super) navigation: [String; 2],
    pub(super) flagship: Option<Likeness>,
    pub(super) vitals: Vitals,
    pub(super) is_under_attack: bool,
    pub(super) target: Option<Target>,
    pub(super) blips: Vec<Blip>,
    pub(super) bearings: Vec<Bearing>,
    pub(super) brackets: Vec<Bracket>,
    pub(super) worlds: Vec<World>,
    pub(super) weapons: Vec<Secondary>,
    /// The most important comes first.
    pub(super) escorts: Vec<Escort>,
    /// The jump that the flagship is lining up for, or making.
    pub(super) voyage: Option<Voyage>,
}

impl Readings {
    /// What the dials show, in words.
    pub(super) fn spoken(&self) -> Vec<String> {
        let Vitals {
            shields,
            hull,
            energy,
            fuel,
            ..
        } = self.vitals;
        let stores = [
            ("Shields", shields),
            ("Hull", hull),
            ("Energy", energy),
            ("Fuel", fuel),
        ];
        let mut lines = vec![
            format!("System: {}", self.location),
            self.navigation.join(" "),
        ];
        lines.extend(stores.map(|(name, it)| format!("{name}: {:.0}", it.held)));
        lines.extend(
            self.target
                .as_ref()
                .map(|it| format!("Target: {}, {}", it.name, it.attitude.word())),
        );
        lines
    }
}

pub(super) struct Voyage {
    /// The system that it leads to.
    pub(super) goal: Arc<str>,
    /// How much of the mini-map shows, from 0 to 1.
    pub(super) prominence: f32,
}

/// A sprite, and where its top points.
#[derive(Clone)]
pub(super) struct Likeness {
    pub(super) sprite: Arc<str>,
    pub(super) up: Vec2,
}

/// How something stands to the player, which decides its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Attitude {
    Player,
    Friendly,
    /// An enemy that is busy with someone else.
    Unfriendly,
    Hostile,
    #[default]
    Inactive,
    Special,
    /// A wormhole.
    Anomalous,
    /// A mission's target, for half of the time.
    Blink,
    Star,
}

impl Attitude {
    /// The last word in the names of its colours.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Friendly => "friendly",
            Self::Unfriendly => "unfriendly",
            Self::Hostile => "hostile",
            Self::Inactive => "inactive",
            Self::Special => "special",
            Self::Anomalous => "anomalous",
            Self::Blink => "blink",
            Self::Star => "star",
        }
    }
}

/// How much there is of something, and how much there can be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Store {
    pub(super) held: f64,
    pub(super) capacity: f64,
}

impl Store {
    /// Only heat goes past 1.
    pub(super) fn share(self) -> f32 {
        let share = (self.held / self.capacity) as f32;
        if share.is_finite() {
            share.max(0.0)
        } else {
            0.0
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vitals {
    pub(super) shields: Store,
    pub(super) hull: Store,
    /// Below this, the ship is disabled.
    pub(super) least_hull: f64,
    pub(super) energy: Store,
    pub(super) heat: Store,
    pub(super) fuel: Store,
    pub(super) is_overheated: bool,
}

/// A ship or an asteroid.
#[derive(Default)]
pub(super) struct Target {
    pub(super) name: String,
    pub(super) model: String,
    pub(super) government: String,
    /// How the marks beside its government are recoloured.
    pub(super) swizzle: Option<[[f32; 4]; 4]>,
    pub(super) likeness: Option<Likeness>,
    pub(super) attitude: Attitude,
    pub(super) is_mission_target: bool,
    pub(super) offset: Vec2,
    pub(super) radius: f32,
    pub(super) vitals: Vitals,
    pub(super) tactics: Tactics,
    /// How far the scans of its outfits and of its cargo have come, from 0 to 1.
    pub(super) scans: [f32; 2],
}

/// What the flagship's scanners can tell of a target. Rates are for a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tactics {
    pub(super) range: Option<f64>,
    pub(super) crew: Option<f64>,
    pub(super) fuel: Option<f64>,
    pub(super) energy: Option<f64>,
    /// As a share of what overheats it.
    pub(super) heat: Option<f64>,
    /// Those of its guns, and of its turrets.
    pub(super) weapon_ranges: Option<[f64; 2]>,
    pub(super) turn_rate: Option<f64>,
    pub(super) speed: Option<f64>,
    pub(super) acceleration: Option<f64>,
}

/// Something on the radar.
pub(super) struct Blip {
    pub(super) offset: Vec2,
    /// In pixels of the radar.
    pub(super) radius: f32,
    pub(super) is_hollow: bool,
    pub(super) attitude: Attitude,
}

/// The way to a system that can be jumped to.
pub(super) struct Bearing {
    pub(super) direction: Vec2,
    pub(super) is_chosen: bool,
}

/// Arrowheads around something in space.
pub(super) struct Bracket {
    pub(super) offset: Vec2,
    pub(super) radius: f32,
    /// Where the first arrowhead is.
    pub(super) direction: Vec2,
    pub(super) count: u8,
    /// The name of its colour.
    pub(super) color: String,
}

/// A star, a planet or a station.
pub(super) struct World {
    pub(super) offset: Vec2,
    pub(super) radius: f32,
    pub(super) label: Option<Label>,
}

pub(super) struct Label {
    pub(super) name: String,
    pub(super) government: Option<String>,
    pub(super) color: Color,
    /// The barbs that warn the player off.
    pub(super) barbs: u8,
}

pub(super) struct Secondary {
    pub(super) name: String,
    pub(super) icon: Arc<str>,
    /// None, for one that needs nothing.
    pub(super) shots: Option<i64>,
    pub(super) is_selected: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Escort {
    pub(super) id: Uuid,
    pub(super) name: String,
    pub(super) sprite: Arc<str>,
    /// The system that it is in, if that is not the flagship's.
    pub(super) elsewhere: Option<String>,
    pub(super) state: EscortState,
    pub(super) is_selected: bool,
    pub(super) vitals: Vitals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum EscortState {
    #[default]
    Present,
    /// It cannot make the flagship's next jump.
    Blocked,
    Elsewhere,
    Hostile,
    Disabled,
}
