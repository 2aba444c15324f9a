use glam::DVec2;
use skywright_schema::read;
use skywright_schema::tables::GalaxyKey;
use skywright_syntax::Node;

use super::merge;
use crate::Sprite;
use crate::id::Names;
use crate::universe::Load;

/// A picture behind the map: the galaxy itself, or the name of a region.
#[derive(Clone, Debug, Default)]
pub struct Galaxy {
    /// Where the picture is centred.
    pub position: DVec2,
    /// The picture, at one pixel to a unit of the map.
    pub sprite: Option<Sprite>,
}

impl Load for Galaxy {
    fn load(&mut self, node: Node<'_>, _: &mut Names) {
        for (key, line) in read::<GalaxyKey>(node) {
            match key {
                GalaxyKey::Position => {
                    self.position = merge::point(&line, 0)
                        .filter(|_| !line.removes())
                        .unwrap_or(self.position);
                }
                GalaxyKey::Sprite => merge::set(&mut self.sprite, &line, Sprite::read(&line)),
            }
        }
    }
}
