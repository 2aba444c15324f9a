use skywright_schema::read;
use skywright_schema::tables::{OutfitKey, WeaponKey};
use skywright_syntax::Node;

use super::merge;
use crate::id::Names;
use crate::universe::Load;
use crate::{Attributes, Sprite};

/// Something to install in a ship. A bare hull is described in the same way.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    /// The name that players see, if it is not the outfit's own.
    pub display_name: Option<String>,
    /// The shelf that it is sold on.
    pub category: Option<String>,
    /// The paragraphs shown in an outfitter.
    pub description: Vec<String>,
    /// Its figures, cost and mass among them.
    pub attributes: Attributes,
    /// How it looks in an outfitter.
    pub thumbnail: Option<Sprite>,
    /// Its flame under thrust.
    pub flare: Option<Sprite>,
    /// Its flame under reverse thrust.
    pub reverse_flare: Option<Sprite>,
    /// Its flame in a turn.
    pub steering_flare: Option<Sprite>,
    /// Whether it has a `weapon` block.
    pub is_weapon: bool,
    /// How it looks on a gun port or turret mount.
    pub hardpoint_sprite: Option<Sprite>,
}

impl Load for Outfit {
    fn load(&mut self, node: Node<'_>, _: &mut Names) {
        use OutfitKey as Key;
        for (key, line) in read::<Key>(node) {
            match key {
                Key::DisplayName => merge::set(&mut self.display_name, &line, merge::text(&line)),
                Key::Category => merge::set(&mut self.category, &line, merge::text(&line)),
                Key::Description => merge::append_paragraph(&mut self.description, &line),
                Key::Thumbnail => self.thumbnail = Sprite::read(&line),
                Key::FlareSprite => self.flare = Sprite::read(&line),
                Key::ReverseFlareSprite => self.reverse_flare = Sprite::read(&line),
                Key::SteeringFlareSprite => self.steering_flare = Sprite::read(&line),
                Key::Weapon => self.load_weapon(line.node),
                Key::Attribute => {
                    if let Some(value) = line.number(1) {
                        self.attributes.set(line.node.first().text, value);
                    }
                }
                Key::Plural
                | Key::Series
                | Key::FlotsamSprite
                | Key::AfterburnerEffect
                | Key::JumpEffect
                | Key::Ammo
                | Key::Linked
                | Key::Licenses
                | Key::FlareSound
                | Key::ReverseFlareSound
                | Key::SteeringFlareSound
                | Key::HyperdriveSound
                | Key::HyperdriveInSound
                | Key::HyperdriveOutSound
                | Key::JumpSound
                | Key::JumpInSound
                | Key::JumpOutSound
                | Key::CargoScanSound
                | Key::OutfitScanSound => {}
            }
        }
    }
}

impl Outfit {
    fn load_weapon(&mut self, node: Node<'_>) {
        use WeaponKey as Key;
        self.is_weapon = true;
        for (key, line) in read::<Key>(node) {
            match key {
                Key::HardpointSprite => self.hardpoint_sprite = Sprite::read(&line),
                Key::Sprite
                | Key::Icon
                | Key::Ammo
                | Key::Submunition
                | Key::FireEffect
                | Key::LiveEffect
                | Key::HitEffect
                | Key::TargetEffect
                | Key::DieEffect => {}
            }
        }
    }
}
