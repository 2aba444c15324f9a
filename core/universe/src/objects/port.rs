use std::collections::{BTreeMap, BTreeSet};

use skywright_schema::tables::{PortKey, RECHARGES, SERVICES};
use skywright_schema::{Statement, read};

use super::merge;
use crate::{Paragraphs, Proviso};

/// What a planet offers those who land.
#[derive(Clone, Debug, Default)]
pub struct Port {
    /// Its name. A port without one has no button, but still serves.
    pub name: Option<String>,
    /// The paragraphs shown in it.
    pub description: Paragraphs,
    /// What it refills.
    pub recharges: BTreeSet<Recharge>,
    /// What it offers.
    pub services: BTreeSet<Service>,
    /// Whether news can be overheard in it.
    pub has_news: bool,
    /// The picture shown in it, if not the planet's.
    pub landscape: Option<String>,
    /// When landing takes a bribe. With no test, never.
    pub to_bribe: Proviso,
    /// When it is open.
    pub to_access: Proviso,
    /// When each thing is refilled.
    pub to_recharge: BTreeMap<Recharge, Proviso>,
    /// When each thing is offered.
    pub to_service: BTreeMap<Service, Proviso>,
    /// Whether a `port` line describes it, and not only `spaceport`.
    is_custom: bool,
}

/// Something that a port refills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recharge {
    /// Shields.
    Shields,
    /// The hull.
    Hull,
    /// Batteries.
    Energy,
    /// Fuel tanks.
    Fuel,
}

/// Something that a port offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Service {
    /// A market.
    Trading,
    /// A job board.
    Jobs,
    /// A bank.
    Bank,
    /// Crew for hire.
    Crew,
    /// Missions offered on entering the port.
    Missions,
}

impl Recharge {
    /// In the order of their words in the schema.
    pub(super) const ALL: [Self; 4] = [Self::Shields, Self::Hull, Self::Energy, Self::Fuel];

    /// The attribute that it gives to a planet.
    pub fn attribute(self) -> &'static str {
        match self {
            Self::Shields => "recharges: shields",
            Self::Hull => "recharges: hull",
            Self::Energy => "recharges: energy",
            Self::Fuel => "recharges: fuel",
        }
    }
}

impl Service {
    /// In the order of their words in the schema.
    pub(super) const ALL: [Self; 5] = [
        Self::Trading,
        Self::Jobs,
        Self::Bank,
        Self::Crew,
        Self::Missions,
    ];

    /// The attribute that it gives to a planet.
    pub fn attribute(self) -> &'static str {
        match self {
            Self::Trading => "service: trading",
            Self::Jobs => "service: jobs",
            Self::Bank => "service: bank",
            Self::Crew => "service: crew",
            Self::Missions => "service: missions",
        }
    }
}

const USUAL_NAME: &str = "Spaceport";

impl Port {
    pub(super) fn load(&mut self, port: &Statement<'_>) {
        use PortKey as Key;
        self.is_custom = true;
        self.name = merge::text(port).or(self.name.take());
        for (key, line) in read::<Key>(port.node).filter(|(_, line)| line.is_complete()) {
            match key {
                Key::Recharges => self
                    .recharges
                    .extend(chosen(&line, RECHARGES, &Recharge::ALL)),
                Key::Services => self.services.extend(chosen(&line, SERVICES, &Service::ALL)),
                Key::News => self.has_news = true,
                Key::Description => {
                    self.description.load(&line);
                    self.name.get_or_insert_with(|| USUAL_NAME.to_owned());
                }
                Key::Landscape => self.landscape = merge::text(&line),
                Key::ToBribe => self.to_bribe.load(&line),
                Key::ToAccess => self.to_access.load(&line),
                Key::ToRecharge => {
                    for recharge in chosen(&line, RECHARGES, &Recharge::ALL) {
                        self.to_recharge.entry(recharge).or_default().load(&line);
                    }
                }
                Key::ToService => {
                    for service in chosen(&line, SERVICES, &Service::ALL) {
                        self.to_service.entry(service).or_default().load(&line);
                    }
                }
            }
        }
    }

    pub(super) fn load_spaceport(&mut self, line: &Statement<'_>) {
        self.description.load(line);
        self.name = Some(USUAL_NAME.to_owned());
        self.recharges = Recharge::ALL.into();
        self.services = Service::ALL.into();
        self.has_news = true;
    }

    /// A plain spaceport on an uninhabited planet does no business.
    pub(super) fn settle(&mut self, is_uninhabited: bool) {
        if self.name.is_some() && !self.is_custom {
            let is_open = |&service: &Service| !is_uninhabited || service == Service::Missions;
            self.services = Service::ALL.into_iter().filter(is_open).collect();
        }
    }
}

/// The values whose words the line lists. The first of `words` stands for all of them.
fn chosen<T: Copy>(line: &Statement<'_>, words: &[&str], values: &[T]) -> Vec<T> {
    let is_listed = |word: &str| line.items().any(|item| item.text == word);
    let pairs = values.iter().zip(&words[1..]);
    let chosen = pairs.filter(|(_, word)| is_listed(words[0]) || is_listed(word));
    chosen.map(|(&value, _)| value).collect()
}
