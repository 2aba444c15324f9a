//! The few facts about an object that a writer most often looks up.

use skywright_analysis::{Leg, LegKind, Role};
use skywright_campaign::phrase_samples;
use skywright_schema::tables::{MissionKey, WeaponKey};
use skywright_schema::{Kind, Repeat, Symbol, attribute};
use skywright_syntax::Node;
use skywright_universe::{
    Definition, FRAMES_PER_SECOND, Government, Id, Loadout, Object, Outfit, Outfitter, Planet,
    Ship, Shipyard, System,
};

use super::Writer;
use crate::caption::in_a_line;
use crate::figures::{counted, movement, number};
use crate::hint::space_left;
use crate::markdown::{link_to, listed, plain};

impl<'a> Writer<'a> {
    pub(super) fn object(&mut self, kind: Kind, name: &'a str) {
        let summary = match kind {
            Kind::Planet => self.planet(name),
            Kind::System => self.system(name),
            Kind::Ship => self.ship(name),
            Kind::Outfit => self.outfit(name),
            Kind::Government => self.government(name),
            Kind::Shipyard => self
                .find::<Shipyard>(name)
                .map(|it| self.names("Sells", &it.stock)),
            Kind::Outfitter => self
                .find::<Outfitter>(name)
                .map(|it| self.names("Sells", &it.stock)),
            Kind::Mission => self.mission(name),
            Kind::Phrase => self.phrase(name),
            _ => None,
        };
        if summary.is_none() {
            self.excerpt(kind, name);
        }
        if matches!(kind, Kind::Event | Kind::Conversation) {
            let users = self.owners(self.places(Symbol::Object(kind), name, &[Role::Requires]));
            self.page.fact(
                if kind == Kind::Event {
                    "Set off by"
                } else {
                    "Shown by"
                },
                users,
            );
        }
    }

    /// A name, as a link to its last definition.
    pub(super) fn name(&self, kind: Kind, name: &str) -> String {
        let place = self.snapshot.index.definitions(kind, name).next_back();
        place.map_or_else(|| plain(name), |place| link_to(self.links, name, place))
    }

    fn find<T: Object>(&self, name: &str) -> Option<&'a T> {
        self.snapshot.universe.find(name).map(|it| it.1)
    }

    fn names<'b, T: Object + 'b>(&mut self, title: &str, ids: impl IntoIterator<Item = &'b Id<T>>) {
        let names = listed(ids, |&id| {
            self.name(T::KIND, self.snapshot.universe.name(id))
        });
        self.page.fact(title, names);
    }

    fn description(&mut self, paragraphs: &[String]) {
        self.page.paragraph(
            paragraphs
                .first()
                .map_or_else(String::new, |it| format!("> {}", plain(it))),
        );
    }

    fn planet(&mut self, name: &str) -> Option<()> {
        let universe = &self.snapshot.universe;
        let (id, planet) = universe.find::<Planet>(name)?;
        let homes = universe.homes(id);
        let overlord = || universe.get(*homes.first()?)?.government;
        self.names("System", homes);
        self.names("Government", &planet.government.or_else(overlord));
        self.page
            .fact("Attributes", listed(&planet.attributes, |it| plain(it)));
        self.names("Shipyards", &planet.shipyards);
        self.names("Outfitters", &planet.outfitters);
        self.description(&planet.description);
        Some(())
    }

    fn system(&mut self, name: &str) -> Option<()> {
        let system = self.find::<System>(name)?;
        self.names("Government", &system.government);
        self.names(
            "Planets",
            system.objects.iter().filter_map(|it| it.planet.as_ref()),
        );
        self.names("Links", &system.links);
        self.page
            .fact("Attributes", listed(&system.attributes, |it| plain(it)));
        self.page.fact(
            "Position",
            system.position.map_or_else(String::new, |it| {
                format!("{} / {}", number(it.x), number(it.y))
            }),
        );
        Some(())
    }

    fn government(&mut self, name: &str) -> Option<()> {
        let universe = &self.snapshot.universe;
        let (id, government) = universe.find::<Government>(name)?;
        let held = universe
            .all::<System>()
            .filter(|it| it.1.government == Some(id));
        self.page.fact(
            "Shown as",
            plain(government.display_name.as_deref().unwrap_or_default()),
        );
        self.page.fact(
            "Reputation at the start",
            number(government.first_reputation),
        );
        self.names("Systems", &Vec::from_iter(held.map(|it| it.0)));
        Some(())
    }

    fn ship(&mut self, name: &str) -> Option<()> {
        let universe = &self.snapshot.universe;
        let (id, written) = universe.find::<Ship>(name)?;
        let loadout = Loadout::of(universe, id)?;
        let total = |name| number(loadout.totals.get(name));
        self.picture(loadout.ship.sprite.as_ref().map_or("", |it| &it.name));
        self.names("Variant of", &written.base);
        let category = plain(
            loadout
                .ship
                .hull
                .category
                .as_deref()
                .unwrap_or("No category"),
        );
        let moves = movement(&loadout.performance())
            .map(|(name, value)| format!("{} {value}", name.to_lowercase()));
        for (title, figures) in [
            (
                &*category,
                format!(
                    "{} credits, {} tons",
                    total(attribute::COST),
                    total(attribute::MASS)
                ),
            ),
            (
                "Strength",
                format!(
                    "shields {}, hull {}",
                    number(loadout.shields()),
                    number(loadout.hull())
                ),
            ),
            ("Flight", moves.join(", ")),
            (
                "Holds",
                format!(
                    "crew {}, bunks {}, cargo {}, fuel {}",
                    number(loadout.required_crew()),
                    total(attribute::BUNKS),
                    total(attribute::CARGO_SPACE),
                    total(attribute::FUEL_CAPACITY)
                ),
            ),
            ("Space left", space_left(&loadout)),
        ] {
            self.page.fact(title, figures);
        }
        Some(())
    }

    fn outfit(&mut self, name: &str) -> Option<()> {
        const MOST_ATTRIBUTES: usize = 16;
        let outfit = self.find::<Outfit>(name)?;
        self.picture(outfit.thumbnail.as_ref().map_or("", |it| &it.name));
        self.page.fact(
            "category",
            plain(outfit.category.as_deref().unwrap_or_default()),
        );
        for (name, value) in outfit.attributes.iter().take(MOST_ATTRIBUTES) {
            let is_rate = attribute::find(name).is_some_and(|it| it.unit.ends_with(" a frame"));
            let rate = is_rate.then(|| format!(" ({}/s)", number(value * FRAMES_PER_SECOND)));
            self.page
                .fact(&plain(name), number(value) + &rate.unwrap_or_default());
        }
        if let Some(weapon) = &outfit.weapon {
            let universe = &self.snapshot.universe;
            let shots = FRAMES_PER_SECOND / weapon.get(WeaponKey::Reload).max(1.0);
            let [shields, hull] = [WeaponKey::ShieldDamage, WeaponKey::HullDamage]
                .map(|key| number(weapon.damage(key, universe) * shots));
            self.page
                .fact("damage a second", format!("shields {shields}, hull {hull}"));
            self.page.fact("range", number(weapon.range(universe)));
        }
        Some(())
    }

    fn mission(&mut self, name: &str) -> Option<()> {
        let beat = self.snapshot.index.story().find(Kind::Mission, name)?;
        let mission = beat.mission()?;
        let text = |key| {
            mission
                .last(key)
                .and_then(|it| it.text(0))
                .unwrap_or_default()
        };
        let place = |leg: &Leg<'_>| match leg.name {
            Some(name) => self.name(
                if leg.kind == LegKind::Waypoint {
                    Kind::System
                } else {
                    Kind::Planet
                },
                name,
            ),
            None => plain(&in_a_line(leg.line, ", ", 1)),
        };
        let (from, to) = (
            listed(&mission.source(), place),
            listed(&mission.legs(), place),
        );
        let tests = mission.all(&[MissionKey::ToOffer]);
        self.page.fact("Shown as", plain(text(MissionKey::Name)));
        self.page.fact("From", from);
        self.page.fact("To", to);
        self.page.fact(
            "Offered if",
            listed(tests, |it| plain(&in_a_line(it.node, " and ", 2))),
        );
        self.description(
            Some(text(MissionKey::Description).to_owned())
                .filter(|it| !it.is_empty())
                .as_slice(),
        );
        Some(())
    }

    fn phrase(&mut self, name: &str) -> Option<()> {
        let mut samples = phrase_samples(self.snapshot, name, 4, 0)?;
        samples.sort();
        samples.dedup();
        samples
            .iter()
            .for_each(|it| self.page.fact("Such as", plain(it)));
        Some(())
    }

    /// The first lines of its main definition, which is the longest of those that count.
    fn excerpt(&mut self, kind: Kind, name: &str) {
        const SHOWN: usize = 8;
        const WIDTH: usize = 90;
        let index = &self.snapshot.index;
        let roots = Vec::from_iter(index.roots(kind, name));
        let replaces = |&(number, it): &(usize, &Definition)| {
            it.overwrites
                || index.files()[number]
                    .statement(it)
                    .is_some_and(|it| it.spec.repeat == Repeat::Replaces)
        };
        let counting = roots[roots.iter().rposition(replaces).unwrap_or_default()..].iter();
        let nodes = counting.map(|&(number, it)| index.files()[number].tree().node(it.node));
        let Some(root) = nodes.max_by_key(|it| it.descendants().count()) else {
            return;
        };
        // Set in by four spaces, it is code whatever it holds.
        let line = |node: Node<'_>| {
            let text = node.text().replace(char::is_control, " ");
            let cut = text.floor_char_boundary(WIDTH);
            format!(
                "    {}{}{}",
                "  ".repeat(node.ancestors().count()),
                &text[..cut],
                if cut < text.len() { "…" } else { "" }
            )
        };
        let mut nodes = std::iter::once(root).chain(root.descendants());
        self.page
            .paragraph(Vec::from_iter(nodes.by_ref().take(SHOWN).map(line)).join("\n"));
        match nodes.count() {
            0 => {}
            more => self
                .page
                .paragraph(format!("and {}", counted(more, "more line"))),
        }
    }
}
