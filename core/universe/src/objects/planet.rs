use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use skywright_schema::tables::PlanetKey;
use skywright_schema::{Statement, read};
use skywright_syntax::Node;
use smol_str::SmolStr;

use super::{
    Government, Outfitter, Port, Recharge, Service, Shipyard, Tribute, TributeHails, Venality,
    Wormhole, merge,
};
use crate::id::Names;
use crate::universe::Load;
use crate::{Id, Paragraphs, Proviso};

/// A place to land.
#[derive(Clone, Debug, Default)]
pub struct Planet {
    /// The name that players see, if it is not the planet's own.
    pub display_name: Option<String>,
    /// Who owns it, if not the owner of its system.
    pub government: Option<Id<Government>>,
    /// The attributes that are written for it, and those that its facilities give it.
    pub attributes: IndexSet<SmolStr, FxBuildHasher>,
    /// The paragraphs shown on landing.
    pub description: Paragraphs,
    /// What it offers.
    pub port: Port,
    /// Its lists of ships for sale.
    pub shipyards: IndexSet<Id<Shipyard>, FxBuildHasher>,
    /// Its lists of outfits for sale.
    pub outfitters: IndexSet<Id<Outfitter>, FxBuildHasher>,
    /// Where landing on it leads.
    pub wormhole: Option<Id<Wormhole>>,
    /// What its government must think of a pilot who is to land, if not 0.
    pub required_reputation: Option<f64>,
    /// The pictures of which one is shown on landing, each with its weight.
    pub landscapes: Vec<(String, f64)>,
    /// Whether a list of it has grown past [`LONGEST_LIST`](super::LONGEST_LIST), and lost the rest.
    pub is_cut_short: bool,
    /// The chance that a ship is searched on landing, if not the usual one.
    pub security: Option<f64>,
    /// What it pays once it is beaten.
    pub tribute: Tribute,
    /// Its answers to a demand for that, where they are not its government's.
    pub tribute_hails: TributeHails,
    /// What it takes to be let down all the same.
    pub venality: Venality,
    /// What plays there.
    pub music: Option<String>,
    /// When the pilot knows that one can land here.
    pub to_know: Proviso,
    /// When the pilot may.
    pub to_land: Proviso,
    /// When its shipyard is open.
    pub to_access_shipyard: Proviso,
    /// When its outfitter is.
    pub to_access_outfitter: Proviso,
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
        let is_guarded =
            !self.tribute.fleets.is_empty() || self.required_reputation.is_some_and(|it| it != 0.0);
        (is_guarded || !self.port.services.is_empty())
            && !self.attributes.contains(Self::UNINHABITED)
    }

    /// Whether a ship needs some attribute to land here.
    pub fn is_restricted(&self) -> bool {
        self.requirements().next().is_some()
    }

    /// Those attributes.
    pub fn requirements(&self) -> impl Iterator<Item = &str> {
        self.attributes
            .iter()
            .filter_map(|it| it.strip_prefix("requires: "))
    }

    fn load_landscapes(&mut self, line: &Statement<'_>) {
        if line.clears {
            self.landscapes.clear();
        }
        let beside = line.arguments().map(|it| (it.text, 1.0));
        let below = line
            .children()
            .map(|it| (it.node.first().text, it.number(1).unwrap_or(1.0)));
        for (name, weight) in beside.chain(below) {
            self.landscapes.retain(|it| it.0 != name);
            self.landscapes
                .extend((!line.removes()).then(|| (name.to_owned(), weight)));
            self.is_cut_short |= merge::cut_short(&mut self.landscapes);
        }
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
                self.attributes.insert(attribute.into());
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
                Key::Description => self.description.load(&line),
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
                Key::Tribute => self.tribute.load(&line, names),
                Key::Landscape => self.load_landscapes(&line),
                Key::Security if line.clears => self.security = self.security.map(|_| 0.0),
                Key::Security => merge::set(&mut self.security, &line, line.number(0)),
                Key::ToKnow => self.to_know.load(&line),
                Key::ToLand => self.to_land.load(&line),
                Key::ToAccessShipyard => self.to_access_shipyard.load(&line),
                Key::ToAccessOutfitter => self.to_access_outfitter.load(&line),
                Key::Music => merge::set(&mut self.music, &line, merge::text(&line)),
                Key::Bribe if line.clears => self.venality.scale = Some(0.0),
                Key::Bribe => merge::set(&mut self.venality.scale, &line, line.number(0)),
                Key::BribeThreshold => {
                    merge::set(&mut self.venality.threshold, &line, line.number(0))
                }
                Key::TributeHails => self.tribute_hails.load(&line),
            }
        }
        self.port
            .settle(self.attributes.contains(Self::UNINHABITED));
        self.derive_attributes();
    }
}
