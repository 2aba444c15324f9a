//! The pages of the manual that explain each code.

use crate::Code;

/// In each, a code's page runs from its `##` heading to the next.
const CHAPTERS: [&str; 9] = [
    include_str!("../../../docs/diagnostics/files.md"),
    include_str!("../../../docs/diagnostics/lines.md"),
    include_str!("../../../docs/diagnostics/names.md"),
    include_str!("../../../docs/diagnostics/conditions.md"),
    include_str!("../../../docs/diagnostics/text.md"),
    include_str!("../../../docs/diagnostics/missions.md"),
    include_str!("../../../docs/diagnostics/story.md"),
    include_str!("../../../docs/diagnostics/map.md"),
    include_str!("../../../docs/diagnostics/ships.md"),
];

impl Code {
    /// Why it matters and how to mend it, in Markdown, with a wrong and a right example.
    pub fn explanation(self) -> &'static str {
        let mut pages = CHAPTERS.iter().flat_map(|chapter| chapter.split("\n## "));
        let page = pages.find_map(|page| {
            let (heading, body) = page.split_once('\n')?;
            (heading.trim_end() == self.name()).then_some(body)
        });
        page.unwrap_or_default().trim()
    }
}
