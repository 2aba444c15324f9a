//! What to say of the token under the pointer.

mod built_in;
mod condition;
pub(crate) mod key;
mod object;
mod picture;

use std::sync::Arc;

use skywright_analysis::{Location, Role, SourceFile, Target};
use skywright_schema::{Symbol, attribute, placeholder};
use skywright_syntax::{Node, Span};
use skywright_workspace::Snapshot;

pub use self::picture::thumbnail;
use crate::figures::counted;
use crate::markdown::{Page, link_to, listed, plain};
use crate::{Cursor, Links};

/// The text that the cursor is on, and what there is to say of it, in Markdown.
pub fn hover(cursor: Cursor<'_>, links: &dyn Links) -> Option<(Span, String)> {
    match cursor.file.target_at(cursor.offset) {
        Some((Target::Name(symbol, name), span)) => {
            Some((span, describe(cursor.snapshot, symbol, name, links)?))
        }
        Some((Target::Label(conversation, name), span)) => {
            Some((span, label(cursor.file, conversation, name)?))
        }
        None => {
            let (line, token) = cursor.token()?;
            Some((token.span, key::describe(&line, token)?))
        }
    }
}

/// A summary of what a name stands for, in Markdown. None, if it stands for nothing.
pub fn describe(
    snapshot: &Arc<Snapshot>,
    symbol: Symbol,
    name: &str,
    links: &dyn Links,
) -> Option<String> {
    let mut writer = Writer {
        snapshot,
        links,
        page: Page::default(),
    };
    writer
        .page
        .paragraph(format!("{symbol} **{}**", plain(name)));
    let has_file = match symbol {
        Symbol::Image => snapshot.images.contains(name),
        Symbol::Asteroid => snapshot.images.contains(&format!("asteroid/{name}/spin")),
        Symbol::Sound => snapshot.sounds.effects.contains(name),
        Symbol::Music => snapshot.sounds.music.contains(name),
        _ => false,
    };
    let built_in = placeholder::ALL
        .iter()
        .find(|it| symbol == Symbol::Placeholder && it.0 == name);
    match symbol {
        Symbol::Condition => writer.condition(name),
        Symbol::Attribute => return attribute::find(name).map(|it| key::of_attribute(name, it)),
        _ if !has_file && built_in.is_none() && !snapshot.index.is_defined(symbol, name) => {
            return None;
        }
        Symbol::Object(kind) => writer.object(kind, name),
        Symbol::Image => writer.sprite(name),
        Symbol::Asteroid => writer.sprite(&format!("asteroid/{name}/spin")),
        Symbol::Placeholder => {
            writer.page.paragraph(built_in.map_or("", |it| it.2));
            writer.substitutions(name);
        }
        _ => {}
    }
    if symbol != Symbol::Condition {
        writer.origins(symbol, name);
    }
    writer.page.finish()
}

fn label(file: &SourceFile, conversation: Node<'_>, name: &str) -> Option<String> {
    let all = file.occurrences(Target::Label(conversation, name));
    let definition = all
        .iter()
        .find(|it| it.role == Role::Defines)?
        .location
        .span;
    let mut page = Page::default();
    page.paragraph(format!(
        "label **{}**, with {}",
        plain(name),
        counted(all.len() - 1, "jump")
    ));
    let next = file.tree().node_at(definition.start())?.next_sibling();
    page.paragraph(next.map_or_else(String::new, |it| {
        format!(
            "> {}",
            plain(if it.tokens().len() == 1 {
                it.first().text
            } else {
                it.text()
            })
        )
    }));
    page.finish()
}

struct Writer<'a> {
    snapshot: &'a Arc<Snapshot>,
    links: &'a dyn Links,
    page: Page,
}

impl<'a> Writer<'a> {
    /// The places where a name has any of some roles, in load order.
    fn places(&self, symbol: Symbol, name: &'a str, roles: &[Role]) -> Vec<Location<'a>> {
        let all = self
            .snapshot
            .index
            .files()
            .iter()
            .flat_map(|it| it.occurrences(Target::Name(symbol, name)));
        all.filter(|it| roles.contains(&it.role))
            .map(|it| it.location)
            .collect()
    }

    fn origins(&mut self, symbol: Symbol, name: &'a str) {
        let origin = |place: Location<'_>| {
            let status = self.snapshot.status(place.file.path());
            let source = status.map(|it| self.snapshot.source_name(it.source));
            let file = self.link_to_file(place);
            format!("{file} of {}", plain(&source.unwrap_or_default()))
        };
        let defined = listed(self.places(symbol, name, &[Role::Defines]), origin);
        let changed = self.owners(self.places(symbol, name, &[Role::Introduces]));
        for (title, places) in [("Defined in", defined), ("Changed by", changed)] {
            self.page.paragraph(if places.is_empty() {
                places
            } else {
                format!("{title} {places}")
            });
        }
    }

    /// The definitions that some places lie in, each once and as a link to the first place in it.
    fn owners(&self, mut places: Vec<Location<'a>>) -> String {
        let owner = |it: &Location<'a>| it.file.owner_of(it.span).map(|it| (it.kind, &it.name));
        places.dedup_by_key(|it| owner(it));
        listed(places, |place| match owner(&place) {
            Some((kind, name)) => format!("{kind} {}", link_to(self.links, name, place)),
            None => self.link_to_file(place),
        })
    }

    /// A link to a place, under the name of its file.
    fn link_to_file(&self, place: Location<'_>) -> String {
        let name = place.file.path().file_name().unwrap_or_default();
        link_to(self.links, &name.to_string_lossy(), place)
    }

    fn substitutions(&mut self, name: &'a str) {
        let places = self
            .places(Symbol::Placeholder, name, &[Role::Defines])
            .into_iter();
        let texts = places.filter_map(|it| it.file.tree().node_at(it.span.start())?.token(1));
        self.page.fact(
            "Stands for",
            listed(texts, |it| format!("“{}”", plain(it.text))),
        );
    }
}
