//! Keys, and what they mean in flight.

use std::sync::Arc;

use glam::DVec2;
use skywright_campaign::{Course, Uuid};
use skywright_flight::LodeId;

use crate::Game;

/// A key or a click, as the method of [`Game`] that it stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// [`Game::press`]
    Press(Stroke),
    /// [`Game::select`]
    Select(usize),
    /// [`Game::select_id`]
    SelectId(Uuid),
    /// [`Game::select_lode`]
    SelectLode(LodeId),
    /// [`Game::plot`]
    Plot(Arc<str>, bool),
    /// [`Game::set_course`]
    Course(Course),
    /// [`Game::send_escorts`]
    SendEscorts(DVec2),
}

impl Game {
    pub(crate) fn obey(&mut self, input: Input) {
        match input {
            Input::Press(stroke) => self.press(stroke),
            Input::Select(row) => self.select(row),
            Input::SelectId(id) => self.select_id(id),
            Input::SelectLode(id) => self.select_lode(id),
            Input::Plot(system, extends) => self.plot(&system, extends),
            Input::Course(course) => self.set_course(course),
            Input::SendEscorts(place) => self.send_escorts(place),
        }
    }
}

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// One that types this, with no Shift.
    Char(char),
    /// Return or Enter.
    Return,
    /// Escape.
    Escape,
    /// Tab.
    Tab,
    /// Backspace or Delete.
    Erase,
    /// An arrow.
    Up,
    /// An arrow.
    Down,
    /// An arrow.
    Left,
    /// An arrow.
    Right,
    /// One that no screen uses.
    Other,
}

impl Key {
    /// The key that a test script calls by this name, which is SDL's.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let name = name.strip_prefix("keypad ").unwrap_or(&name);
        let mut letters = name.chars();
        Some(match name {
            "return" | "enter" => Self::Return,
            "escape" => Self::Escape,
            "tab" => Self::Tab,
            "backspace" | "delete" => Self::Erase,
            "up" => Self::Up,
            "down" => Self::Down,
            "left" => Self::Left,
            "right" => Self::Right,
            "space" => Self::Char(' '),
            "home" | "end" | "pageup" | "pagedown" | "insert" => Self::Other,
            _ if name
                .strip_prefix('f')
                .is_some_and(|it| it.parse::<u8>().is_ok()) =>
            {
                Self::Other
            }
            _ => Self::Char(letters.next().filter(|_| letters.next().is_none())?),
        })
    }
}

/// A press of a key, with those that are held meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// The key.
    pub key: Key,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether Control is.
    pub control: bool,
    /// Whether Alt is.
    pub alt: bool,
}

impl From<Key> for Stroke {
    fn from(key: Key) -> Self {
        Self {
            key,
            shift: false,
            control: false,
            alt: false,
        }
    }
}

impl From<char> for Stroke {
    fn from(letter: char) -> Self {
        Self {
            shift: letter.is_ascii_uppercase(),
            ..Key::Char(letter.to_ascii_lowercase()).into()
        }
    }
}

impl Stroke {
    /// How many of a thing it buys, sells, hires or fires.
    pub(crate) fn amount(self) -> i64 {
        [(self.shift, 5), (self.control, 20), (self.alt, 500)]
            .iter()
            .filter(|it| it.0)
            .map(|it| it.1)
            .product()
    }

    /// What it types.
    pub(crate) fn letter(self) -> Option<char> {
        match self.key {
            Key::Char(letter) if self.shift => Some(letter.to_ascii_uppercase()),
            Key::Char(letter) => Some(letter),
            _ => None,
        }
    }
}

/// An order that is given once, and that the autopilot then carries out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Lands on the nearest planet or, if one is picked already, on the next.
    Land,
    /// Jumps along the course, or else to the system ahead.
    Jump,
    /// Likewise, once the escorts are ready to.
    FleetJump,
    /// Flies to a disabled ship, and boards it.
    Board,
    /// Targets the nearest enemy.
    Nearest,
    /// Targets the nearest ship of any side.
    NearestShip,
    /// Targets the next ship.
    Target,
    /// Targets the next of the pilot's own.
    NextEscort,
    /// Comes to rest.
    Stop,
    /// Targets the nearest minable that its scanner reaches.
    NearestAsteroid,
    /// Selects the next secondary weapon.
    Select,
    /// Turns the fleet's cloaks on or off.
    Cloak,
    /// Sends the ships in the fleet's bays out, or calls them back.
    Deploy,
    /// Has the escorts attack the target.
    Fight,
    /// Has them keep close, or stop doing so.
    Gather,
    /// Has them stay where they are, or stop doing so.
    Hold,
    /// Has them hold their fire, or open it.
    HoldFire,
    /// Has them gather flotsam.
    Harvest,
    /// Has them use their ammunition always, never, or only when they are losing.
    Ammunition,
}

impl Command {
    /// The one that a test script calls by this word.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Some(match word {
            "land" => Self::Land,
            "jump" => Self::Jump,
            "fleet jump" | "fleetjump" => Self::FleetJump,
            "board" => Self::Board,
            "nearest" => Self::Nearest,
            "target" => Self::Target,
            "stop" => Self::Stop,
            "nearestasteroid" => Self::NearestAsteroid,
            "select" => Self::Select,
            "cloak" => Self::Cloak,
            "deploy" => Self::Deploy,
            "fight" => Self::Fight,
            "gather" => Self::Gather,
            "hold" => Self::Hold,
            "holdfire" => Self::HoldFire,
            "harvest" => Self::Harvest,
            "ammo" => Self::Ammunition,
            _ => return None,
        })
    }

    /// The one that a key gives in flight.
    pub(crate) fn of(stroke: Stroke) -> Option<Self> {
        Some(match (stroke.key, stroke.shift) {
            (Key::Char('l'), _) => Self::Land,
            (Key::Char('j'), false) => Self::Jump,
            (Key::Char('j'), true) => Self::FleetJump,
            (Key::Char('b'), _) => Self::Board,
            (Key::Char('r'), false) => Self::Nearest,
            (Key::Char('r'), true) => Self::NearestShip,
            (Key::Char('n'), false) => Self::Target,
            (Key::Char('n'), true) => Self::NextEscort,
            (Key::Char('v'), _) => Self::NearestAsteroid,
            (Key::Char('w'), _) => Self::Select,
            (Key::Char('c'), _) => Self::Cloak,
            (Key::Char('d'), _) => Self::Deploy,
            (Key::Char('f'), _) => Self::Fight,
            (Key::Char('g'), _) => Self::Gather,
            (Key::Char('h'), _) => Self::Hold,
            (Key::Char('y'), _) => Self::HoldFire,
            (Key::Char('z'), _) => Self::Harvest,
            (Key::Char('u'), _) => Self::Ammunition,
            (Key::Down, true) => Self::Stop,
            _ => return None,
        })
    }
}

/// The keys that work for as long as they are held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// The arrows, and A for the afterburner.
    pub controls: skywright_flight::Controls,
    /// Tab, which fires the primary weapons.
    pub primary: bool,
    /// Q, which fires the secondary weapon that is selected.
    pub secondary: bool,
    /// S, which scans the target.
    pub scan: bool,
}

/// The game's name for each action that its help texts mention, and its usual key.
pub(crate) const KEY_NAMES: [(&str, &str); 27] = [
    ("Fire primary weapon", "Tab"),
    ("Fire secondary weapon", "Q"),
    ("Select secondary weapon", "W"),
    ("Scan selected ship", "S"),
    ("Toggle cloaking device", "C"),
    ("Deploy / recall fighters", "D"),
    ("Fleet: Gather around me", "G"),
    ("Fleet: Hold position", "H"),
    ("Fleet: Toggle hold fire", "Y"),
    ("Fleet: Toggle ammo usage", "U"),
    ("Show main menu", "Escape"),
    ("Forward thrust", "Up"),
    ("Turn left", "Left"),
    ("Turn right", "Right"),
    ("Reverse", "Down"),
    ("Fire afterburner", "A"),
    ("Land on planet / station", "L"),
    ("Board selected ship", "B"),
    ("Talk to selected ship", "T"),
    ("Initiate hyperspace jump", "J"),
    ("Select next ship", "N"),
    ("Select nearest hostile ship", "R"),
    ("Select nearest asteroid", "V"),
    ("View star map", "M"),
    ("View player info", "I"),
    ("Fleet: Fight my target", "F"),
    ("Fleet: Harvest flotsam", "Z"),
];
