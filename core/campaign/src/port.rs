//! What a planet says and offers to the pilot who has landed on it.

use std::collections::BTreeSet;

use skywright_schema::tables::{EventKey, NewsKey, RootKey};
use skywright_schema::{Kind, Statement};
use skywright_script::Phrase;
use skywright_universe::{Filter, Planet, Recharge, Service, System};

use crate::Pilot;

/// Something that is overheard in a port.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct News {
    /// Who says it.
    pub speaker: String,
    /// What they say.
    pub message: String,
    /// Their picture.
    pub portrait: Option<String>,
}

impl Pilot {
    /// What plays: that of an action, or else of the planet when landed and of the system in flight.
    pub fn music(&self) -> Option<&str> {
        let ambient = || match self.planet() {
            Some(planet) => planet.music.as_deref(),
            None => self.system()?.music.as_deref(),
        };
        self.music
            .as_deref()
            .or_else(ambient)
            .filter(|it| !it.is_empty())
    }

    /// The planet that the pilot has landed on.
    pub fn planet(&self) -> Option<&Planet> {
        Some(self.universe().find(self.here.planet.as_ref()?)?.1)
    }

    /// The system that the pilot is in.
    pub fn system(&self) -> Option<&System> {
        Some(self.universe().find(&self.here.system)?.1)
    }

    /// Whether the planet does business with the pilot at all.
    pub fn has_services(&self) -> bool {
        self.here
            .planet
            .as_ref()
            .is_some_and(|it| self.is_welcome_on(it))
    }

    /// Whether it offers the pilot this one.
    pub fn has_service(&self, service: Service) -> bool {
        let is_open = self
            .planet()
            .is_some_and(|it| self.offers_service(it, service));
        is_open
            && self.has_services()
            && (service != Service::Trading
                || self.system().is_some_and(|it| !it.prices.is_empty()))
    }

    pub(crate) fn offers_service(&self, planet: &Planet, service: Service) -> bool {
        let port = &planet.port;
        port.services.contains(&service)
            && self.allows(&port.to_access)
            && port
                .to_service
                .get(&service)
                .is_none_or(|it| self.allows(it))
    }

    /// Whether a planet's port refills this for the pilot.
    pub fn recharges(&self, planet: &Planet, recharge: Recharge) -> bool {
        let port = &planet.port;
        port.recharges.contains(&recharge)
            && self.allows(&port.to_access)
            && port
                .to_recharge
                .get(&recharge)
                .is_none_or(|it| self.allows(it))
    }

    /// Picks the picture of this landing.
    pub fn draw_landscape(&mut self) -> Option<String> {
        let landscapes = self.planet()?.landscapes.clone();
        self.dice
            .weigh(&landscapes, |it| it.1)
            .map(|it| it.0.clone())
    }

    /// Picks one piece of the news that can be heard here.
    pub fn overhear(&mut self) -> Option<News> {
        self.planet().filter(|it| it.port.has_news)?;
        let (mut phrases, mut dice) = (self.phrases(), self.side_dice());
        let blocks = self
            .roots(RootKey::News)
            .chain(self.changed_lines().filter(|it| it.is(EventKey::News)));
        let names = BTreeSet::from_iter(blocks.filter_map(|it| it.text(0)));
        let all = names.into_iter().map(|name| {
            Vec::from_iter(
                self.definitions(Kind::News, name)
                    .iter()
                    .flat_map(Statement::children),
            )
        });
        let is_heard = |lines: &Vec<Statement<'_>>| {
            let places = Vec::from_iter(
                standing(lines, NewsKey::Location).flat_map(|it| it.node.children()),
            );
            !places.is_empty()
                && [NewsKey::Name, NewsKey::Message]
                    .iter()
                    .all(|&it| standing(lines, it).next().is_some())
                && self.is_on_a_planet_of(&Filter::of_lines(places.into_iter()))
                && standing(lines, NewsKey::ToShow).all(|it| self.passes(it.node))
        };
        let heard = Vec::from_iter(all.filter(is_heard));
        let lines = dice.pick(&heard)?;
        let [speaker, message] = [NewsKey::Name, NewsKey::Message]
            .map(|key| phrases.draw_from(&Phrase::parse(standing(lines, key).map(|it| it.node))));
        let portraits = Vec::from_iter(standing(lines, NewsKey::Portrait).flat_map(|it| {
            it.arguments()
                .chain(it.node.children().map(|it| it.first()))
        }));
        let portrait = dice.pick(&portraits).map(|it| it.text.to_owned());
        Some(News {
            speaker,
            message: self.worded(&message, None),
            portrait,
        })
    }
}

/// The lines of a key that come after its last bare `remove`.
fn standing<'a, 'tree>(
    lines: &'a [Statement<'tree>],
    key: NewsKey,
) -> impl Iterator<Item = &'a Statement<'tree>> {
    let cleared = lines
        .iter()
        .rposition(|it| it.is(key) && it.removes() && it.arguments().len() == 0);
    lines[cleared.unwrap_or(0)..]
        .iter()
        .filter(move |it| it.is(key) && !it.removes())
}
