use skywright_schema::read;
use skywright_schema::tables::HazardKey;
use skywright_syntax::Node;

use super::{Effects, Weapon, merge};
use crate::id::Names;
use crate::universe::Load;

/// Weather that harms the ships in a system.
#[derive(Clone, Debug)]
pub struct Hazard {
    /// What it does to them.
    pub weapon: Weapon,
    /// Whether it is as strong from beginning to end.
    pub is_constant: bool,
    /// Whether it reaches every ship.
    pub is_system_wide: bool,
    /// The mean frames between its hits.
    pub period: f64,
    /// The least and the most frames that it lasts.
    pub duration: [f64; 2],
    /// The least and the most that multiply its damage.
    pub strength: [f64; 2],
    /// From how near to how far it reaches.
    pub range: [f64; 2],
    /// What fills that ring in each frame.
    pub effects: Effects,
}

impl Default for Hazard {
    fn default() -> Self {
        Self {
            weapon: Weapon::default(),
            is_constant: false,
            is_system_wide: false,
            period: 1.0,
            duration: [1.0; 2],
            strength: [1.0; 2],
            range: [0.0, 10_000.0],
            effects: Effects::new(),
        }
    }
}

impl Load for Hazard {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use HazardKey as Key;
        for (key, line) in read::<Key>(node).filter(|it| it.1.is_complete()) {
            let first = line.number(0).unwrap_or_default().max(0.0);
            let span = [first, line.number(1).unwrap_or(first).max(first)];
            match key {
                Key::Weapon => self.weapon.load(line.node, names),
                Key::ConstantStrength => self.is_constant = true,
                Key::SystemWide => self.is_system_wide = true,
                Key::Period => self.period = first.max(1.0),
                Key::Duration => self.duration = span,
                Key::Strength => self.strength = span,
                Key::Range if line.number(1).is_some() => self.range = span,
                Key::Range => self.range = [0.0, first],
                Key::EnvironmentalEffect => merge::add_counted(&mut self.effects, &line, names),
            }
        }
    }
}
