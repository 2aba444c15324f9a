//! Whole nodes, with tab stops where they are to be filled in.

use skywright_schema::Table;
use skywright_schema::tables::{ActionKey, ConversationKey, MissionKey, RootKey, SystemKey};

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
