use skywright_schema::tables::{LiveEffectKey, MinableKey, PayloadKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use super::{Effect, Effects, Outfit, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Sprite};

/// An asteroid that can be broken for what is in it.
#[derive(Clone, Debug, Default)]
pub struct Minable {
    /// The name that players see, if it is not the minable's own.
    pub display_name: Option<String>,
    /// What kind of thing it is called, if not an asteroid.
    pub noun: Option<String>,
    /// How it looks.
    pub sprite: Option<Sprite>,
    /// The damage that breaks it, if not the usual.
    pub hull: Option<f64>,
    /// The most that chance adds to that.
    pub random_hull: f64,
    /// Its `attributes`.
    pub body: Outfit,
    /// What it may drop.
    pub payload: Vec<Payload>,
    /// What it gives off, the mean frames between two, and whether that points away from the star.
    pub live_effects: Vec<(Id<Effect>, f64, bool)>,
    /// What is seen as it breaks.
    pub explosions: Effects,
}

/// One kind of outfit in a [`Minable`].
#[derive(Clone, Copy, Debug)]
pub struct Payload {
    /// Which.
    pub outfit: Id<Outfit>,
    /// How many there are.
    pub count: f64,
    /// The chance that each survives.
    pub drop_rate: f64,
    /// How little prospecting raises that chance.
    pub toughness: f64,
}

impl Payload {
    fn read(line: &Statement<'_>, names: &mut Names) -> Self {
        let mut payload = Self {
            outfit: names.intern(line.text(0).unwrap_or_default()),
            count: line.number(1).unwrap_or(1.0),
            drop_rate: 0.25,
            toughness: 1.0,
        };
        for (key, line) in read::<PayloadKey>(line.node) {
            let Some(number) = line.number(0) else {
                continue;
            };
            match key {
                PayloadKey::MaxDrops => payload.count = number,
                PayloadKey::DropRate => payload.drop_rate = number,
                PayloadKey::Toughness => payload.toughness = number.max(1.0),
            }
        }
        payload
    }
}

impl Load for Minable {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use MinableKey as Key;
        for (key, line) in read::<Key>(node).filter(|it| it.1.is_complete()) {
            match key {
                Key::DisplayName => self.display_name = merge::text(&line),
                Key::Noun => self.noun = merge::text(&line),
                Key::Sprite => self.sprite = Sprite::read(&line),
                Key::Hull => self.hull = line.number(0),
                Key::RandomHull => self.random_hull = line.number(0).unwrap_or_default(),
                Key::Attributes => self.body.load(line.node, names),
                Key::Payload => self.payload.push(Payload::read(&line, names)),
                Key::LiveEffect => self.live_effects.push((
                    names.intern(line.text(0).unwrap_or_default()),
                    line.number(1).unwrap_or(1.0),
                    line.children()
                        .any(|it| it.is(LiveEffectKey::RelativeToSystemCenter)),
                )),
                Key::Explode => merge::add_counted(&mut self.explosions, &line, names),
            }
        }
    }
}
