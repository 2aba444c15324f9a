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
        use StartKey as Key;
        for (key, line) in read::<Key>(node).filter(|(_, line)| !line.is_refused()) {
            match key {
                Key::System => merge::set_name(&mut self.system, &line, names),
                Key::Name
                | Key::Description
                | Key::Thumbnail
                | Key::Date
                | Key::Planet
                | Key::Account
                | Key::OwnConversation
                | Key::Conversation
                | Key::Variant
                | Key::Ship
                | Key::Ships
                | Key::Conditions
                | Key::ToDisplay
                | Key::ToReveal
                | Key::ToUnlock
                | Key::OnDisplay
                | Key::OnReveal
                | Key::Credits
                | Key::Debt
                | Key::Assignment => {}
            }
        }
    }
}
