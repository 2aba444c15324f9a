//! Links between the pages, and the files that they name.

use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{anchor, in_repository, pages_in, read};

const FOLDERS: [&str; 4] = [".", "docs", "docs/diagnostics", "docs/format"];

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    let has_heading = || {
        let text = read(&target);
        let mut headings = text.lines().filter(|it| it.starts_with('#'));
        headings.any(|it| anchor(it.trim_start_matches(['#', ' '])) == heading)
    };
    in_repository(&target).exists() && (heading.is_empty() || has_heading())
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let mut links = Vec::new();
    for page in FOLDERS.into_iter().flat_map(pages_in) {
        for event in Parser::new_ext(&read(&page), Options::ENABLE_TABLES) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                links.push((page.clone(), dest_url.into_string()));
            }
        }
    }
    // The reference of keys repeats most of its own.
    links.sort();
    links.dedup();
    assert!(!links.is_empty());
    links.retain(|(page, link)| !leads_somewhere(page, link));
    assert!(links.is_empty(), "{links:#?}");
}
