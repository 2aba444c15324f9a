use indexmap::IndexSet;
use skywright_schema::read;
use skywright_schema::tables::PlanetKey;
use skywright_syntax::Node;

use super::{Government, merge};
use crate::Id;
use crate::id::Names;
use crate::universe::Load;

/// A place to land.
#[derive(Clone, Debug, Default)]
pub struct Planet {
    /// The name that players see, if it is not the planet's own.
    pub display_name: Option<String>,
    /// Who owns it, if not the owner of its system.
    pub government: Option<Id<Government>>,
    /// The attributes that are written for it.
    pub attributes: IndexSet<String>,
    /// The paragraphs shown on landing, whatever their conditions.
    pub description: Vec<String>,
    /// The names of its lists of ships for sale.
    pub shipyards: IndexSet<String>,
    /// The names of its lists of outfits for sale.
    pub outfitters: IndexSet<String>,
}

impl Load for Planet {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use PlanetKey as Key;
        for (key, line) in read::<Key>(node) {
            match key {
                Key::DisplayName => merge::set(&mut self.display_name, &line, merge::text(&line)),
                Key::Government => merge::set_name(&mut self.government, &line, names),
                Key::Attributes => {
                    merge::edit_set(&mut self.attributes, &line, merge::words(&line))
                }
                Key::Description => merge::append_paragraph(&mut self.description, &line),
                Key::Shipyard => merge::edit_set(&mut self.shipyards, &line, merge::text(&line)),
                Key::Outfitter => merge::edit_set(&mut self.outfitters, &line, merge::text(&line)),
                Key::Landscape | Key::Port | Key::Wormhole | Key::Tribute | Key::TributeHails => {}
            }
        }
    }
}
