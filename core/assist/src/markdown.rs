//! Writing Markdown in which users' text stays text.

use std::path::Path;

use skywright_analysis::Location;
use skywright_assets::ImageFile;

/// Gives the addresses that a page may lead to. Only the host knows what its reader can open.
pub trait Links {
    /// The address of a line, counted from 0, of a data file.
    fn line(&self, path: &Path, line: usize) -> Option<String>;

    /// The address of a picture.
    fn image(&self, image: &ImageFile) -> Option<String>;
}

/// A text with no markup in it, on one line and cut short if it is very long.
pub(crate) fn plain(text: &str) -> String {
    const LONGEST: usize = 400;
    let mut escaped = String::new();
    let mut letters = text.trim().chars();
    for letter in letters.by_ref().take(LONGEST) {
        // A colon or an `@` would let some readers make a link of a bare address.
        if "\\`*_[]()<>#+-=!|~&$:@".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped.extend(letters.next().map(|_| '…'));
    escaped
}

/// A user's text as a link to a line, or bare if that has no address.
pub(crate) fn link(links: &dyn Links, text: &str, path: &Path, line: usize) -> String {
    match links.line(path, line) {
        Some(address) => format!("[{}](<{address}>)", plain(text)),
        None => plain(text),
    }
}

/// Likewise, to a place.
pub(crate) fn link_to(
    links: &dyn Links,
    text: &str,
    Location { file, span }: Location<'_>,
) -> String {
    link(
        links,
        text,
        file.path(),
        file.tree().lines().line_at(span.start()),
    )
}

/// The first few of some items, which are Markdown once `write` has had them, and how many are left.
pub(crate) fn listed<T>(items: impl IntoIterator<Item = T>, write: impl Fn(T) -> String) -> String {
    const SHOWN: usize = 8;
    let mut items = items.into_iter();
    let shown = Vec::from_iter(items.by_ref().take(SHOWN).map(write)).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Paragraphs, and lists of facts between them.
#[derive(Default)]
pub(crate) struct Page {
    text: String,
    is_in_list: bool,
}

impl Page {
    /// Adds a paragraph, unless it is empty.
    pub(crate) fn paragraph(&mut self, markdown: impl AsRef<str>) {
        if !markdown.as_ref().is_empty() {
            self.text.extend(["\n\n", markdown.as_ref()]);
            self.is_in_list = false;
        }
    }

    /// Adds a line to a list, unless its value is empty.
    pub(crate) fn fact(&mut self, title: &str, markdown: impl AsRef<str>) {
        if !markdown.as_ref().is_empty() {
            let gap = if self.is_in_list { "\n" } else { "\n\n" };
            self.text
                .extend([gap, "- ", title, ": ", markdown.as_ref()]);
            self.is_in_list = true;
        }
    }

    /// None, if nothing was added.
    pub(crate) fn finish(self) -> Option<String> {
        Some(self.text.trim_start().to_owned()).filter(|it| !it.is_empty())
    }
}
