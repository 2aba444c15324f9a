use indexmap::IndexSet;
use skywright_schema::tables::{PlanetKey, TributeKey};
use skywright_schema::{Statement, read};
use skywright_syntax::Node;

use super::{Government, Outfitter, Port, Recharge, Service, Shipyard, Wormhole, merge};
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
    /// The attributes that are written for it, and those that its facilities give it.
    pub attributes: IndexSet<String>,
    /// The paragraphs shown on landing, whatever their conditions.
    pub description: Vec<String>,
    /// What it offers.
    pub port: Port,
    /// Its lists of ships for sale.
    pub shipyards: IndexSet<Id<Shipyard>>,
    /// Its lists of outfits for sale.
    pub outfitters: IndexSet<Id<Outfitter>>,
    /// Where landing on it leads.
    pub wormhole: Option<Id<Wormhole>>,
    /// What its government must think of a pilot who is to land, if not 0.
    pub required_reputation: Option<f64>,
    has_defenders: bool,
}

impl Planet {
    /// The attribute of a place where no one lives. A system has it unless a planet in it does not.
    pub const UNINHABITED: &str = "uninhabited";
    /// The attribute of a planet that has a shipyard.
    pub const SHIPYARD: &str = "shipyard";
    /// The attribute of a planet that has an outfitter.
    pub const OUTFITTER: &str = "outfitter";

    /// Whether anyone lives here.
    pub fn is_inhabited(&self) -> bool {
        let is_guarded = self.has_defenders || self.required_reputation.is_some_and(|it| it != 0.0);
        (is_guarded || !self.port.services.is_empty())
            && !self.attributes.contains(Self::UNINHABITED)
    }

    /// Whether a ship needs some attribute to land here.
    pub fn is_restricted(&self) -> bool {
        self.attributes
            .iter()
            .any(|it| it.starts_with("requires: "))
    }

    fn load_port(&mut self, line: &Statement<'_>, load: fn(&mut Port, &Statement<'_>)) {
        if line.clears {
            self.port = Port::default();
        }
        if !line.removes() && line.is_complete() {
            load(&mut self.port, line);
        }
    }

    /// These are given or taken whatever the data says of them.
    fn derive_attributes(&mut self) {
        let port = &self.port;
        let is_full_port = port.name.is_some()
            && port.has_news
            && !(port.services.is_empty() || port.recharges.is_empty());
        let facilities = [
            ("spaceport", is_full_port),
            ("port", port.name.is_some()),
            ("spaceport news", port.has_news),
            (Self::SHIPYARD, !self.shipyards.is_empty()),
            (Self::OUTFITTER, !self.outfitters.is_empty()),
        ];
        let services = Service::ALL.map(|it| (it.attribute(), port.services.contains(&it)));
        let recharges = Recharge::ALL.map(|it| (it.attribute(), port.recharges.contains(&it)));
        for (attribute, holds) in facilities.into_iter().chain(services).chain(recharges) {
            if holds {
                self.attributes.insert(attribute.to_owned());
            } else {
                self.attributes.shift_remove(attribute);
            }
        }
    }
}

impl Load for Planet {
    fn load(&mut self, node: Node<'_>, names: &mut Names) {
        use PlanetKey as Key;
        for (key, line) in read::<Key>(node) {
            match key {
                Key::DisplayName => merge::set(&mut self.display_name, &line, merge::text(&line)),
                Key::Government => merge::set_name(&mut self.government, &line, names),
                Key::Wormhole => merge::set_name(&mut self.wormhole, &line, names),
                Key::Attributes => {
                    merge::edit_set(&mut self.attributes, &line, merge::words(&line))
                }
                Key::Description => merge::append_paragraph(&mut self.description, &line),
                Key::Spaceport => self.load_port(&line, Port::load_spaceport),
                Key::Port => self.load_port(&line, Port::load),
                Key::Shipyard => {
                    let shop = line.text(0).map(|name| names.intern(name));
                    merge::edit_set(&mut self.shipyards, &line, shop);
                }
                Key::Outfitter => {
                    let shop = line.text(0).map(|name| names.intern(name));
                    merge::edit_set(&mut self.outfitters, &line, shop);
                }
                Key::RequiredReputation => {
                    merge::set(&mut self.required_reputation, &line, line.number(0));
                }
                Key::Tribute => {
                    let adds_fleet = line.children().any(|it| it.is(TributeKey::Fleet));
                    self.has_defenders = !line.clears && (self.has_defenders || adds_fleet);
                }
                Key::Landscape
                | Key::Music
                | Key::Bribe
                | Key::BribeThreshold
                | Key::Security
                | Key::TributeHails
                | Key::ToKnow
                | Key::ToLand
                | Key::ToAccessShipyard
                | Key::ToAccessOutfitter => {}
            }
        }
        self.port
            .settle(self.attributes.contains(Self::UNINHABITED));
        self.derive_attributes();
    }
}
