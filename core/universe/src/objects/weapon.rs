use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;
use skywright_schema::tables::{HomingKey, SubmunitionKey, WeaponKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use super::{Effect, Effects, Outfit, merge};
use crate::id::Names;
use crate::{Id, Sprite, Universe};

/// What an outfit fires.
#[derive(Clone, Debug, Default)]
pub struct Weapon {
    /// How its projectile looks.
    pub sprite: Option<Sprite>,
    /// How it looks on a gun port or turret mount.
    pub hardpoint_sprite: Option<Sprite>,
    /// Where shots leave that, with y toward the rear.
    pub muzzle: DVec2,
    /// The picture beside its count of ammunition. A weapon with one is a secondary weapon.
    pub icon: Option<Sprite>,
    /// What is heard as it fires.
    pub sound: Option<Arc<str>>,
    /// What is heard when it has nothing to fire.
    pub empty_sound: Option<Arc<str>>,
    /// What a shot uses up.
    pub ammo: Option<Id<Outfit>>,
    /// What its projectile splits into.
    pub submunitions: Vec<Submunition>,
    /// How its projectile steers, if it does.
    pub homing: Option<Homing>,
    /// How its shots stray.
    pub spread: Spread,
    /// Where its damage starts to change with distance, and where it stops.
    pub dropoff: Option<(f64, Option<f64>)>,
    effects: BTreeMap<WeaponKey, Effects>,
    /// The first number of every other key that is given, or 1 for a key that has none.
    figures: BTreeMap<WeaponKey, f64>,
}

/// Projectiles that come out of another.
#[derive(Clone, Debug)]
pub struct Submunition {
    /// The outfit whose weapon they are.
    pub outfit: Id<Outfit>,
    /// How many.
    pub count: f64,
    /// Degrees from their parent's course.
    pub facing: f64,
    /// Where they appear, from their parent, with y toward its rear.
    pub offset: DVec2,
    /// The ends of their parent that release them.
    pub ends: Vec<End>,
}

/// How a projectile ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// It runs out, or comes within its split range.
    Natural,
    /// It is shot down.
    AntiMissile,
    /// It is set off.
    Explosion,
    /// It hits something.
    Collision,
}

/// How a projectile seeks its target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Homing {
    /// It loses a target that is behind it.
    pub has_blindspot: bool,
    /// It stops accelerating to turn tighter.
    pub throttles: bool,
    /// It aims where the target will be.
    pub leads: bool,
}

/// How shots are distributed over a weapon's inaccuracy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spread {
    /// They thin out evenly toward the edges.
    #[default]
    Triangular,
    /// Any angle is as likely as another.
    Uniform,
    /// A bell with this deviation, as a share of the whole width.
    Normal(f64),
    /// Such a bell, split and with its peak at the edges.
    Inverted(f64),
}

impl Submunition {
    fn read(line: &Statement<'_>, names: &mut Names) -> Self {
        let mut part = Self {
            outfit: names.intern(line.text(0).unwrap_or_default()),
            count: line.number(1).unwrap_or(1.0).trunc(),
            facing: 0.0,
            offset: DVec2::ZERO,
            ends: vec![End::Natural],
        };
        let end = |word| match word {
            "natural" => Some(End::Natural),
            "anti-missile" => Some(End::AntiMissile),
            "explosion" => Some(End::Explosion),
            "collision" => Some(End::Collision),
            _ => None,
        };
        for (key, line) in read::<SubmunitionKey>(line.node) {
            match key {
                SubmunitionKey::Facing => part.facing = line.number(0).unwrap_or_default(),
                SubmunitionKey::Offset => part.offset = merge::point(&line, 0).unwrap_or_default(),
                SubmunitionKey::SpawnOn => {
                    part.ends = line.arguments().filter_map(|it| end(it.text)).collect()
                }
            }
        }
        part
    }
}

impl Homing {
    /// A number after the key is one of four outdated grades.
    fn read(line: &Statement<'_>) -> Option<Self> {
        let grade = line.number(0).unwrap_or(2.0);
        let has = |key: HomingKey| line.children().any(|it| it.is(key));
        (grade >= 1.0).then(|| Self {
            has_blindspot: grade < 2.0 || has(HomingKey::Blindspot),
            throttles: grade >= 3.0 || has(HomingKey::ThrottleControl),
            leads: grade >= 4.0 || has(HomingKey::Leading),
        })
    }
}

impl Spread {
    fn read(line: &Statement<'_>) -> Self {
        let has = |word| {
            line.node
                .children()
                .flat_map(|it| it.tokens())
                .any(|it| it.text == word)
        };
        let bells = [("narrow", 0.13), ("medium", 0.234), ("wide", 0.314)];
        match bells.into_iter().find(|it| has(it.0)) {
            Some((_, deviation)) if has("inverted") => Self::Inverted(deviation),
            Some((_, deviation)) => Self::Normal(deviation),
            None if has("uniform") => Self::Uniform,
            None => Self::Triangular,
        }
    }
}

impl Weapon {
    /// How far its figures follow submunitions. The longest chain in a known plugin has 360 stages.
    pub const MOST_STAGES: usize = 2000;

    /// Its own figure for a key, within the limits that the game sets.
    pub fn get(&self, key: WeaponKey) -> f64 {
        use WeaponKey::*;
        let stated = self.figures.get(&key).copied();
        let value = stated.unwrap_or(0.0);
        match key {
            DisabledDamage | MinableDamage => stated.unwrap_or_else(|| self.get(HullDamage)),
            RelativeDisabledDamage | RelativeMinableDamage => {
                stated.unwrap_or_else(|| self.get(RelativeHullDamage))
            }
            Ammo | PenetrationCount | DropoffModifier => stated.unwrap_or(1.0).max(0.0),
            Arc => stated.unwrap_or(360.0).max(0.0),
            SafeRangeOverride => {
                stated.unwrap_or_else(|| self.get(BlastRadius) + self.get(TriggerRadius))
            }
            Reload | BurstReload => value.max(1.0),
            BurstCount => value.max(1.0).trunc(),
            Lifetime | RandomLifetime | MissileStrength | AntiMissile => value.max(0.0).trunc(),
            Piercing | RangeOverride | VelocityOverride | TractorBeam => value.max(0.0),
            _ => value,
        }
    }

    /// The effects that the lines of one key name.
    pub fn effects(&self, key: WeaponKey) -> &[(Id<Effect>, f64)] {
        self.effects.get(&key).map_or(&[], Vec::as_slice)
    }

    /// A kind of damage that a hit deals, with that of its submunitions unless it excludes them.
    pub fn damage(&self, key: WeaponKey, universe: &Universe) -> f64 {
        self.total(Figure::Damage(key), universe, &mut Totals::default(), 0)
    }

    /// The frames for which its projectile and then its longest-lived submunitions fly.
    pub fn lifetime(&self, universe: &Universe) -> f64 {
        self.total(Figure::Lifetime, universe, &mut Totals::default(), 0)
    }

    /// How far it reaches.
    pub fn range(&self, universe: &Universe) -> f64 {
        match self.get(WeaponKey::RangeOverride) {
            0.0 => self.speed() * self.lifetime(universe),
            range => range,
        }
    }

    fn speed(&self) -> f64 {
        match self.get(WeaponKey::VelocityOverride) {
            0.0 => self.get(WeaponKey::Velocity),
            speed => speed,
        }
    }

    /// Works a figure out over its submunitions. One met again on the way counts as it then stands.
    fn total(&self, figure: Figure, universe: &Universe, totals: &mut Totals, stage: usize) -> f64 {
        let own = std::ptr::from_ref(self);
        if stage >= Self::MOST_STAGES || totals.contains_key(&own) {
            return totals.get(&own).copied().unwrap_or(0.0);
        }
        let (mut total, is_final) = match (figure, self.get(WeaponKey::RangeOverride)) {
            (Figure::Damage(key), _) => (
                self.get(key),
                self.get(WeaponKey::ExcludeSubmunitionDamage) != 0.0,
            ),
            (Figure::Lifetime, 0.0) => (0.0, false),
            (Figure::Lifetime, range) => return range / self.speed(),
        };
        for &Submunition {
            outfit: id, count, ..
        } in self.submunitions.iter().filter(|_| !is_final)
        {
            totals.insert(own, total);
            let part = universe.get(id).and_then(|outfit| outfit.weapon.as_deref());
            let part = part.map_or(0.0, |it| it.total(figure, universe, totals, stage + 1));
            total = match figure {
                Figure::Damage(_) => total + part * count,
                Figure::Lifetime => total.max(part),
            };
        }
        if let Figure::Lifetime = figure {
            total += self.get(WeaponKey::Lifetime);
        }
        totals.insert(own, total);
        total
    }

    pub(super) fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use WeaponKey as Key;
        for (key, line) in read::<Key>(node).filter(|(_, line)| line.is_complete()) {
            let (text, number) = (
                line.text(0).unwrap_or_default(),
                line.number(0).unwrap_or_default(),
            );
            match key {
                Key::Sprite => self.sprite = Sprite::read(&line),
                Key::HardpointSprite => self.hardpoint_sprite = Sprite::read(&line),
                Key::Icon => self.icon = Sprite::read(&line),
                Key::Sound => self.sound = Some(text.into()),
                Key::EmptySound => self.empty_sound = Some(text.into()),
                Key::HardpointOffset => {
                    self.muzzle =
                        merge::point(&line, 0).unwrap_or(DVec2::Y * number) * DVec2::new(1.0, -1.0)
                }
                Key::Ammo => {
                    self.ammo = Some(names.intern(text));
                    self.figures.insert(key, line.number(1).unwrap_or(1.0));
                }
                Key::Submunition => self.submunitions.push(Submunition::read(&line, names)),
                Key::FireEffect
                | Key::LiveEffect
                | Key::HitEffect
                | Key::TargetEffect
                | Key::DieEffect => {
                    merge::add_counted(self.effects.entry(key).or_default(), &line, names)
                }
                Key::Homing => self.homing = Homing::read(&line),
                Key::DamageDropoff => self.dropoff = Some((number, line.number(1))),
                Key::Inaccuracy => {
                    self.spread = Spread::read(&line);
                    self.figures.insert(key, number);
                }
                _ => drop(self.figures.insert(key, line.number(0).unwrap_or(1.0))),
            }
        }
        let within_a_burst = self.get(Key::BurstReload).min(self.get(Key::Reload));
        self.figures.insert(Key::BurstReload, within_a_burst);
    }
}

#[derive(Clone, Copy)]
enum Figure {
    Damage(WeaponKey),
    Lifetime,
}

/// The figure so far of each weapon that has been met.
type Totals = FxHashMap<*const Weapon, f64>;
