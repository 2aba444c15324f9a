//! Gestures on the map.

use std::sync::Arc;

use skywright_schema::tables::SystemKey;
use skywright_schema::{Key, Kind, Statement};

use super::adoption::excerpt;
use super::lists::items;
use super::{Desk, DeskError, Result};

impl Desk {
    /// Makes a system with one star, if a sprite is given for that.
    pub fn add_system(
        &mut self,
        name: &str,
        position: [f64; 2],
        government: Option<&str>,
        star: Option<&str>,
    ) -> Result {
        self.create(Kind::System, name, "")?;
        self.move_system(name, position)?;
        if let Some(government) = government {
            self.set(
                Kind::System,
                name,
                SystemKey::Government.spec(),
                &[government],
            )?;
        }
        match star {
            Some(star) => self
                .add_line(
                    Kind::System,
                    name,
                    &format!(
                        "object\n\t{}\n\tperiod 10",
                        super::written(&["sprite", star])?
                    ),
                )
                .map(drop),
            None => Ok(()),
        }
    }

    /// Puts a system at a place, to a tenth of a unit.
    pub fn move_system(&mut self, name: &str, position: [f64; 2]) -> Result {
        // Adding 0 turns -0 into 0.
        let numbers = position.map(|it| ((it * 10.0).round() / 10.0 + 0.0).to_string());
        self.set(Kind::System, name, SystemKey::Position.spec(), &numbers)
    }

    /// Draws a link or cuts it, at both ends.
    pub fn link(&mut self, [a, b]: [&str; 2], is_linked: bool) -> Result {
        [(a, b), (b, a)]
            .into_iter()
            .filter(|_| a != b)
            .try_for_each(|(from, to)| {
                self.list(Kind::System, from, SystemKey::Link.spec(), to, is_linked)
            })
    }

    /// Makes a system like another, but with no links, and with no names on its planets: one that
    /// is in two systems would be a wormhole.
    pub fn duplicate_system(&mut self, original: &str, name: &str, position: [f64; 2]) -> Result {
        let index = Arc::clone(&self.index);
        let merged = index.merged(Kind::System, original);
        let mut lines: Vec<Statement<'_>> = merged.parts().map(|it| it.line).collect();
        lines.dedup_by_key(|it| (std::ptr::from_ref(it.node.tree()), it.node.id()));
        lines.retain(|it| !it.is(SystemKey::Link) && !it.is(SystemKey::DisplayName));
        let copy = String::from_iter(lines.iter().map(excerpt));
        let unnamed = |line: &str| match line.split_once("object ") {
            Some((margin, _)) if margin.trim().is_empty() => format!("\n\t{margin}object"),
            _ => format!("\n\t{line}"),
        };
        self.create(
            Kind::System,
            name,
            &String::from_iter(copy.lines().map(unnamed)),
        )?;
        self.move_system(name, position)
    }

    /// Deletes a system of the user's own, and the links to it.
    pub fn delete_system(&mut self, name: &str) -> Result {
        let index = Arc::clone(&self.index);
        if !index
            .roots(Kind::System, name)
            .all(|it| self.is_own(&index.files()[it.0]))
        {
            return Err(DeskError::Foreign(name.to_owned()));
        }
        let (link, own) = (
            SystemKey::Link.spec(),
            index.files().iter().filter(|it| self.is_own(it)),
        );
        let others = Vec::from_iter(
            own.flat_map(|it| it.definitions())
                .filter(|it| it.kind == Kind::System && *it.name != *name),
        );
        for other in others.into_iter().filter(|it| {
            items(&index, it.kind, &it.name, link)
                .iter()
                .any(|it| it == name)
        }) {
            self.list(Kind::System, &other.name, link, name, false)?;
        }
        self.delete_object(Kind::System, name)
    }
}
