use skywright_schema::read;
use skywright_schema::tables::SwizzleKey;
use skywright_syntax::Node;

use crate::id::Names;
use crate::universe::Load;

/// A recolouring of sprites.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swizzle {
    /// For each of red, green, blue and alpha, how much it takes of each of the image's.
    pub mix: [[f32; 4]; 4],
    /// Whether it recolours even what a sprite's mask protects.
    pub overrides_mask: bool,
}

impl Default for Swizzle {
    fn default() -> Self {
        Self {
            mix: glam::Mat4::IDENTITY.to_cols_array_2d(),
            overrides_mask: false,
        }
    }
}

impl Load for Swizzle {
    fn load(&mut self, node: Node<'_>, _: &mut Names) {
        for (key, line) in read::<SwizzleKey>(node) {
            let channel = match key {
                SwizzleKey::Red => 0,
                SwizzleKey::Green => 1,
                SwizzleKey::Blue => 2,
                SwizzleKey::Alpha => 3,
                SwizzleKey::Override => {
                    self.overrides_mask = true;
                    continue;
                }
            };
            for (index, share) in self.mix[channel].iter_mut().enumerate() {
                *share = line.number(index).map_or(*share, |it| it as f32);
            }
        }
    }
}
