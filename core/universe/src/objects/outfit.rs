use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_schema::tables::OutfitKey;
use skywright_schema::{attribute, read};
use skywright_syntax::Node;

use super::{Effects, Weapon, WeaponKind, merge};
use crate::id::Names;
use crate::universe::Load;
use crate::{Attributes, Id, Paragraphs, Sprite};

/// Something to install in a ship. A bare hull is described in the same way.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    /// The name that players see, if it is not the outfit's own.
    pub display_name: Option<String>,
    /// The shelf that it is sold on.
    pub category: Option<String>,
    /// What several of it are called, if not its name and an s.
    pub plural: Option<String>,
    /// The series that it is shelved with.
    pub series: Option<String>,
    /// Its place in that series.
    pub index: f64,
    /// The licences that it takes to buy it.
    pub licenses: Vec<String>,
    /// The ammunition that it stores.
    pub ammo: Option<Id<Outfit>>,
    /// The paragraphs shown in an outfitter.
    pub description: Paragraphs,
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
    /// How it looks adrift, if not like any box.
    pub flotsam_sprite: Option<Sprite>,
    /// What its afterburner leaves behind.
    pub afterburner_effects: Effects,
    /// What is seen as its jump drive works.
    pub jump_effects: Effects,
    /// The sound that each key names.
    pub sounds: BTreeMap<OutfitKey, Arc<str>>,
    /// What it fires or, for a hull, the blast of its explosion.
    pub weapon: Option<Box<Weapon>>,
}

impl Load for Outfit {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use OutfitKey as Key;
        for (key, line) in read::<Key>(node) {
            match key {
                Key::DisplayName => merge::set(&mut self.display_name, &line, merge::text(&line)),
                Key::Category => merge::set(&mut self.category, &line, merge::text(&line)),
                Key::Description => self.description.load(&line),
                Key::Thumbnail => self.thumbnail = Sprite::read(&line),
                Key::FlareSprite => self.flare = Sprite::read(&line),
                Key::ReverseFlareSprite => self.reverse_flare = Sprite::read(&line),
                Key::SteeringFlareSprite => self.steering_flare = Sprite::read(&line),
                Key::Weapon => self.weapon.get_or_insert_default().load(line.node, names),
                Key::Attribute => {
                    if let Some(value) = line.number(1) {
                        let name = line.node.first().text;
                        self.attributes.set(
                            name,
                            match name {
                                attribute::COST => value.trunc(),
                                attribute::JUMP_RANGE => value.max(0.0),
                                _ => value,
                            },
                        );
                    }
                }
                Key::Plural => self.plural = merge::text(&line),
                Key::Series => self.series = merge::text(&line),
                Key::Index => self.index = line.number(0).unwrap_or_default(),
                Key::Ammo => merge::set_name(&mut self.ammo, &line, names),
                Key::Licenses => self
                    .licenses
                    .extend(line.items().map(|it| it.text.to_owned())),
                Key::FlotsamSprite => self.flotsam_sprite = Sprite::read(&line),
                Key::AfterburnerEffect => {
                    merge::add_counted(&mut self.afterburner_effects, &line, names)
                }
                Key::JumpEffect => merge::add_counted(&mut self.jump_effects, &line, names),
                Key::Linked => {}
                Key::FlareSound
                | Key::ReverseFlareSound
                | Key::SteeringFlareSound
                | Key::HyperdriveSound
                | Key::HyperdriveInSound
                | Key::HyperdriveOutSound
                | Key::JumpSound
                | Key::JumpInSound
                | Key::JumpOutSound
                | Key::CargoScanSound
                | Key::OutfitScanSound => {
                    self.sounds.extend(line.text(0).map(|it| (key, it.into())))
                }
            }
        }
        self.settle_jump_fuel();
        self.convert_old_scanners();
    }
}

impl Outfit {
    /// How it is mounted, if it is a weapon that can be.
    pub fn mounting(&self) -> Option<WeaponKind> {
        let uses = |name| self.weapon.is_some() && self.attributes.get(name) != 0.0;
        if uses(attribute::TURRET_MOUNTS) {
            Some(WeaponKind::Turret)
        } else {
            uses(attribute::GUN_PORTS).then_some(WeaponKind::Gun)
        }
    }

    /// Gives each drive a cost of its own, from `"jump fuel"` or the usual one.
    fn settle_jump_fuel(&mut self) {
        let has = |name| self.attributes.get(name) != 0.0;
        let along_links = match has(attribute::SCRAM_DRIVE) {
            true => Some(150.0),
            false => has(attribute::HYPERDRIVE).then_some(100.0),
        };
        let usual_costs = [
            (attribute::HYPERDRIVE_FUEL, along_links),
            (
                attribute::JUMP_DRIVE_FUEL,
                has(attribute::JUMP_DRIVE).then_some(200.0),
            ),
        ];
        let stated = self.attributes.get(attribute::JUMP_FUEL);
        for (name, usual) in usual_costs {
            if let Some(usual) = usual.filter(|_| self.attributes.get(name) <= 0.0) {
                self.attributes
                    .set(name, if stated > 0.0 { stated } else { usual });
            }
        }
        if stated != 0.0 {
            self.attributes.remove(attribute::JUMP_FUEL);
        }
    }

    fn convert_old_scanners(&mut self) {
        const USUAL_EFFICIENCY: f64 = 15.0;
        let attributes = &mut self.attributes;
        for [range, speed, power, efficiency] in attribute::SCANNERS {
            let pixels = attributes.get(range);
            if pixels != 0.0 {
                attributes.set(range, 0.0);
                attributes.set(power, attributes.get(power) + (pixels / 100.0).powi(2));
                if attributes.get(efficiency) == 0.0 {
                    attributes.set(efficiency, USUAL_EFFICIENCY);
                }
            }
            let factor = attributes.get(speed);
            if factor != 0.0 {
                attributes.set(speed, 0.0);
                attributes.set(
                    efficiency,
                    attributes.get(efficiency) + factor * USUAL_EFFICIENCY,
                );
            }
        }
    }
}
