//! Tables of planets and systems.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context as _;
use skywright_schema::tables::EventKey;
use skywright_schema::{Key, Kind};
use skywright_syntax::{Node, Tree};
use skywright_universe::{Atlas, Definition, Filter, Planet, System};

use super::{Flags, Listed, Table, quoted};

/// Each place by name, with its attributes.
type Attributed<'a> = Vec<(&'a str, BTreeSet<&'a str>)>;

impl<'a> Table<'a> {
    pub(super) fn places(&mut self, flags: &Flags) {
        if flags.planets && flags.descriptions {
            self.descriptions();
        }
        if flags.planets && (flags.attributes || !flags.descriptions) {
            let planets = self.planets().into_iter();
            let planets = planets.map(|(name, it)| {
                (
                    name,
                    it.iter()
                        .flat_map(|it| &it.1.attributes)
                        .map(|it| it.as_str())
                        .collect(),
                )
            });
            self.attributes("planet", planets.collect(), flags);
        }
        if flags.systems {
            let systems = self.objects::<System>().into_iter().map(|(name, found)| {
                let system = found.map(|(_, system)| system);
                // No sprites are loaded for a table, and a planet without one does not count.
                let is_empty =
                    system.is_some_and(|it| it.position.is_some() && !it.is_inaccessible);
                let written = system
                    .into_iter()
                    .flat_map(|it| &it.attributes)
                    .map(|it| it.as_str());
                (
                    name,
                    written
                        .chain(is_empty.then_some(Planet::UNINHABITED))
                        .collect(),
                )
            });
            self.attributes("system", systems.collect(), flags);
        }
    }

    /// An object whose planet is not defined makes the game look up the empty name.
    fn planets(&self) -> Vec<Listed<'a, Planet>> {
        let mut planets = self.objects::<Planet>();
        let objects = self
            .universe
            .all::<System>()
            .flat_map(|(_, system)| &system.objects);
        let has_unknown = objects
            .filter_map(|it| it.planet)
            .any(|id| self.universe.get(id).is_none());
        if has_unknown && planets.first().is_none_or(|(name, _)| !name.is_empty()) {
            planets.insert(0, ("", None));
        }
        planets
    }

    fn descriptions(&mut self) {
        self.row(["planet::description::spaceport".to_owned()]);
        let joined = |paragraphs: &[String]| {
            paragraphs
                .iter()
                .map(|it| format!("{it}\n"))
                .collect::<String>()
        };
        for (name, planet) in self.planets() {
            let [own, port] = planet
                .map(|(_, it)| [joined(&it.description), joined(&it.port.description)])
                .unwrap_or_default();
            self.row([format!("{name}::{own}::{port}")]);
        }
    }

    fn attributes(&mut self, noun: &str, places: Attributed<'a>, flags: &Flags) {
        if !flags.attributes {
            self.row([quoted(noun)]);
            for (name, _) in places {
                self.row([quoted(name)]);
            }
        } else if !flags.reverse {
            self.row([noun, "attributes"].map(quoted));
            for (name, attributes) in places {
                self.list_row(name, attributes);
            }
        } else {
            let mut holders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
            for (name, attributes) in places {
                for attribute in attributes {
                    holders.entry(attribute).or_default().push(name);
                }
            }
            self.row(["attribute".to_owned(), format!("{noun}s")]);
            for (attribute, names) in holders {
                self.list_row(attribute, names);
            }
        }
    }

    pub(super) fn matches(&mut self, input: &[u8]) -> anyhow::Result<()> {
        let (input, index) = (Tree::from_bytes(input), &self.snapshot.index);
        let location = input.roots().find(|it| it.first().text == "location");
        let location =
            location.context("standard input has no `location` line with a filter under it")?;
        let mut events: Vec<Node<'_>> = Vec::new();
        for root in input.roots().take_while(|it| it.id() != location.id()) {
            match (root.first().text, root.token(1)) {
                ("event", Some(name)) => {
                    anyhow::ensure!(
                        index.roots(Kind::Event, name.text).next().is_some(),
                        index.no_such(Kind::Event, name.text)
                    );
                    events.extend(
                        index
                            .roots(Kind::Event, name.text)
                            .map(|(file, it)| index.files()[file].tree().node(it.node)),
                    );
                }
                ("event" | "changes", _) => events.push(root),
                _ => {}
            }
        }
        let lines = events
            .iter()
            .flat_map(|event| EventKey::table().read(event.children()));
        let changes: Vec<_> = lines
            .filter_map(|line| Some((line.node.tree(), Definition::of(&line)?)))
            .collect();
        let written = index
            .files()
            .iter()
            .flat_map(|file| file.definitions().iter().map(|it| (file.tree(), it)));
        let after = self.universe.rebuilt(
            &written
                .chain(changes.iter().map(|(tree, it)| (*tree, it)))
                .collect::<Vec<_>>(),
        );

        let atlas = Atlas::as_tabulated(self.universe, &after);
        let places = Filter::parse(location).matches(&atlas);
        let systems = ["Systems matching provided location filter:"]
            .into_iter()
            .chain(places.systems());
        for line in systems
            .chain(["Planets matching provided location filter:"])
            .chain(places.planets())
        {
            self.row([line.to_owned()]);
        }
        Ok(())
    }
}
