use skywright_schema::read;
use skywright_schema::tables::StartKey;
use skywright_syntax::Node;

use super::{System, merge};
use crate::Id;
use crate::id::Names;
use crate::universe::Load;

/// A way to begin a new game.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// Where the pilot begins.
    pub system: Option<Id<System>>,
}

impl Load for Start {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        for (key, line) in read::<StartKey>(node) {
            match key {
                StartKey::System => merge::set_name(&mut self.system, &line, names),
                StartKey::Thumbnail
                | StartKey::Planet
                | StartKey::Conversation
                | StartKey::Ship => {}
            }
        }
    }
}
