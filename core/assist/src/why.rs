//! A page on why a mission is not offered.

use skywright_campaign::{Pilot, Spot, Verdict, Why};

use crate::Links;
use crate::figures::outlook;
use crate::markdown::{Page, link, plain};

/// What keeps a mission from a pilot, and the shortest way to it, in Markdown. None, if there is
/// no such mission.
pub fn why_page(pilot: &Pilot, mission: &str, links: &dyn Links) -> Option<String> {
    let why = Why::ask(pilot, mission)?;
    let linked = |text: &str, spot: &Spot| link(links, text, &spot.path, spot.position.line);
    let mut page = Page::default();
    page.paragraph(format!("# {} {}", plain(mission), outlook(why.verdict)));
    page.paragraph(format!("Pilot: {}", plain(&pilot.summary())));

    let (mut lines, mut pending) = (
        Vec::new(),
        Vec::from_iter(why.clauses.iter().rev().map(|it| (0, it))),
    );
    while let Some((depth, clause)) = pending.pop() {
        let verdict = match clause.verdict {
            Verdict::True => "Holds",
            Verdict::Chance => "With luck",
            Verdict::Unknown => "Not known",
            Verdict::False => "**Fails**",
        };
        let detail = Some(clause.detail())
            .filter(|it| !it.is_empty())
            .map(|it| format!(" ({})", plain(&it)));
        lines.push(format!(
            "{}- {verdict}: {}{}",
            "  ".repeat(depth),
            linked(&clause.text, &clause.spot),
            detail.unwrap_or_default()
        ));
        pending.extend(clause.parts.iter().rev().map(|it| (depth + 1, it)));
    }
    page.paragraph(lines.join("\n"));

    page.paragraph(if why.chain.steps.is_empty() {
        "## No way to it was found"
    } else {
        "## The shortest way found"
    });
    page.paragraph(String::from_iter(
        why.chain
            .obstacles
            .iter()
            .map(|it| format!("- {}\n", plain(it))),
    ));
    let steps = why.chain.steps.iter().map(|step| {
        let needs = step
            .assumes
            .iter()
            .map(|it| format!("   - Also needs: {}\n", plain(it)));
        format!(
            "1. {}\n{}",
            linked(&step.to_string(), &step.spot),
            String::from_iter(needs)
        )
    });
    page.paragraph(String::from_iter(steps));
    page.finish()
}
