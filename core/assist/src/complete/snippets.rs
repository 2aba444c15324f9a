//! Whole nodes, with tab stops where they are to be filled in.

use std::ops::Range;

use skywright_schema::tables::{ActionKey, ConversationKey, MissionKey, RootKey, SystemKey};
use skywright_schema::{Key, Kind, Table};

/// Each snippet is headed by `# under | label | detail`.
const SNIPPETS: &str = include_str!("snippets.txt");

#[derive(Clone, Copy)]
pub(super) struct Snippet {
    pub(super) label: &'static str,
    pub(super) detail: &'static str,
    pub(super) body: &'static str,
}

/// The snippets that may stand among the lines of a table.
pub(super) fn under(table: &'static Table) -> impl Iterator<Item = Snippet> {
    SNIPPETS.split("# ").filter_map(move |entry| {
        let (heading, body) = entry.split_once('\n')?;
        let (place, rest) = heading.trim_end().split_once(" | ")?;
        let (label, detail) = rest.split_once(" | ")?;
        let fits = match place {
            "mission" => table.is::<MissionKey>(),
            "trigger" => table.is::<ActionKey>(),
            "conversation" => table.is::<ConversationKey>(),
            "system" => table.is::<SystemKey>(),
            _ => table.is::<RootKey>(),
        };
        fits.then_some(Snippet {
            label,
            detail,
            body: body.trim_end(),
        })
    })
}

/// What follows the name of a new object: its snippet as that comes, if it has one.
pub fn template(kind: Kind) -> String {
    let snippet = under(RootKey::table()).find(|it| it.label == kind.keyword());
    let lines = snippet.and_then(|it| Some(&it.body[it.body.find('\n')?..]));
    match kind {
        Kind::Color => " 1 1 1 1".to_owned(),
        _ => expand_snippet(lines.unwrap_or_default()).0,
    }
}

/// The text of a snippet without its marks, and where its tab stops are in that.
pub fn expand_snippet(snippet: &str) -> (String, Vec<Range<usize>>) {
    let mut parts = snippet.split("${");
    let (mut text, mut stops) = (String::from_iter(parts.next()), Vec::new());
    for part in parts {
        let part = part
            .trim_start_matches(char::is_numeric)
            .trim_start_matches(':');
        let (sample, rest) = part.split_once('}').unwrap_or((part, ""));
        stops.push(text.len()..text.len() + sample.len());
        text.extend([sample, rest]);
    }
    (text, stops)
}
