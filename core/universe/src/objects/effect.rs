use std::sync::Arc;

use skywright_schema::read;
use skywright_schema::tables::EffectKey;
use skywright_syntax::Node;

use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Sprite};

/// Something that is seen or heard for a moment, and touches nothing.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// How it looks.
    pub sprite: Option<Sprite>,
    /// What is heard as it begins.
    pub sound: Option<Arc<str>>,
    /// Whether it takes the size of the engine that gives it off.
    pub zooms: bool,
    /// The frames that it lasts.
    pub lifetime: f64,
    /// The most that chance adds to that.
    pub random_lifetime: f64,
    /// Multiplies the velocity that it inherits, if not 1.
    pub velocity_scale: Option<f64>,
    /// The most speed that chance adds.
    pub random_velocity: f64,
    /// The most degrees by which chance turns it.
    pub random_angle: f64,
    /// The most degrees that it spins in a frame.
    pub random_spin: f64,
    /// The most that chance adds to the frame rate of its sprite.
    pub random_frame_rate: f64,
    /// Its direction, if it does not inherit one.
    pub absolute_angle: Option<f64>,
    /// Its speed, likewise.
    pub absolute_velocity: Option<f64>,
}

/// Effects, each with how many of it.
pub type Effects = Vec<(Id<Effect>, f64)>;

impl Load for Effect {
    fn load(&mut self, node: Node<'_>, _: &mut Names) {
        use EffectKey as Key;
        for (key, line) in read::<Key>(node).filter(|it| it.1.is_complete()) {
            let number = line.number(0).unwrap_or_default();
            match key {
                Key::Sprite => self.sprite = Sprite::read(&line),
                Key::Sound => self.sound = line.text(0).map(Arc::from),
                Key::Zooms => self.zooms = true,
                Key::Lifetime => self.lifetime = number,
                Key::RandomLifetime => self.random_lifetime = number,
                Key::VelocityScale => self.velocity_scale = Some(number),
                Key::RandomVelocity => self.random_velocity = number,
                Key::RandomAngle => self.random_angle = number,
                Key::RandomSpin => self.random_spin = number,
                Key::RandomFrameRate => self.random_frame_rate = number,
                Key::AbsoluteAngle => self.absolute_angle = Some(number),
                Key::AbsoluteVelocity => self.absolute_velocity = Some(number),
                Key::SoundCategory => {}
            }
        }
    }
}
