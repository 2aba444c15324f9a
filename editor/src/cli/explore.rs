//! `skywright explore`

use std::fmt::Write;

use clap::Args;
use serde_json::{Value, json};
use skywright_assist::figures::counted;
use skywright_campaign::Spot;
use skywright_campaign::explore::{Exploration, Finding, Move, Progress, Settings, Share, explore};

use super::{Format, PilotArguments, SourceArguments, Status, load_whole, print, printable};

/// How much is printed of what is no dead end, unless all is asked for.
const LAST_STEPS: usize = 4;
const FIRST_DETAILS: usize = 6;

#[derive(Args)]
#[command(after_help = super::examples(&[
    "explore my-plugin",
    "explore my-plugin --seed 7 --full",
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    #[command(flatten)]
    pilot: PilotArguments,
    /// Decides all chance; the same seed gives the same report
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// The moves to stop after: a day of flight or an answer is one, and a landing is five
    #[arg(long, value_name = "MOVES", default_value_t = Settings::default().budget, value_parser = clap::value_parser!(u64).range(1..))]
    budget: u64,
    /// Prints every step and every unseen text, and not only those of dead ends
    #[arg(long)]
    full: bool,
    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let snapshot = load_whole(&arguments.sources.resolve()?)?;
    let settings = Settings {
        seed: arguments.seed,
        budget: arguments.budget,
        ..Settings::default()
    };
    let pilot = arguments.pilot.pilot(&snapshot)?;
    let report = explore(&pilot, settings, &Progress::default())?;
    print(&match arguments.format {
        Format::Text => printable(&text(&report, settings, arguments.full)?),
        Format::Json => format!("{}\n", json(&report, settings)),
    })?;
    Ok(match report.dead_ends().next() {
        Some(_) => Status::Faulty,
        None => Status::Fine,
    })
}

fn place(spot: &Spot) -> String {
    format!("{}:{}", spot.path.display(), spot.position.line + 1)
}

fn text(
    report: &Exploration,
    settings: Settings,
    is_full: bool,
) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for (heading, findings) in report.sections() {
        writeln!(text, "{heading}\n")?;
        for finding in findings {
            write_finding(&mut text, finding, is_full || finding.kind.is_dead_end())?;
        }
    }
    writeln!(text, "Assumed\n")?;
    for assumption in &report.assumptions {
        writeln!(text, "  - {assumption}")?;
    }
    let shares = report
        .shares()
        .map(|(share, what)| format!("{share} {what}"));
    writeln!(text, "\n{}", shares.join(", "))?;
    match report.is_cut_short {
        true => writeln!(
            text,
            "The budget of {} moves ran out with more to try; see --budget.",
            settings.budget
        )?,
        false => writeln!(
            text,
            "Nothing was left to try after {} moves.",
            report.moves
        )?,
    }
    writeln!(text, "{}", counted(report.dead_ends().count(), "dead end"))?;
    Ok(text)
}

fn write_finding(text: &mut String, finding: &Finding, is_full: bool) -> std::fmt::Result {
    let Finding { details, steps, .. } = finding;
    writeln!(
        text,
        "{}: {} [{}]",
        place(&finding.spot),
        finding.message,
        finding.certainty.word()
    )?;
    let shown = if is_full {
        details.len()
    } else {
        FIRST_DETAILS
    };
    for (detail, spot) in details.iter().take(shown) {
        match spot {
            Some(spot) if spot.path == finding.spot.path => {
                writeln!(text, "      line {}: {detail}", spot.position.line + 1)?;
            }
            Some(spot) => writeln!(text, "      {}: {detail}", place(spot))?,
            None => writeln!(text, "      {detail}")?,
        }
    }
    if details.len() > shown {
        writeln!(text, "      and {} more", details.len() - shown)?;
    }
    let skipped = if is_full {
        0
    } else {
        steps.len().saturating_sub(LAST_STEPS)
    };
    for (step, number) in steps.iter().zip(1..).skip(skipped) {
        writeln!(text, "{number:>4}. {}", step.text)?;
    }
    writeln!(text)
}

fn json(report: &Exploration, settings: Settings) -> Value {
    let share = |it: Share| json!({ "reached": it.reached, "total": it.total });
    let coverage = report.coverage.iter().map(|it| {
        json!({
            "kind": it.subject.0.keyword(),
            "name": *it.subject.1,
            "reach": it.reach.word(),
            "texts": share(it.texts),
        })
    });
    json!({
        "pilot": report.pilot,
        "seed": settings.seed,
        "budget": settings.budget,
        "moves": report.moves,
        "out_of_budget": report.is_cut_short,
        "offered": share(report.offered),
        "completed": share(report.completed),
        "triggers": share(report.triggers),
        "texts": share(report.texts),
        "assumptions": report.assumptions,
        "findings": Vec::from_iter(report.findings.iter().map(finding_json)),
        "coverage": Vec::from_iter(coverage),
    })
}

fn finding_json(finding: &Finding) -> Value {
    let details = finding.details.iter();
    let step = |it: &Move| {
        located(
            json!({ "kind": it.kind.word(), "text": it.text }),
            it.spot.as_ref(),
        )
    };
    let fields = json!({
        "code": finding.kind.word(),
        "dead_end": finding.kind.is_dead_end(),
        "certainty": finding.certainty.word(),
        "kind": finding.subject.0.keyword(),
        "name": *finding.subject.1,
        "message": finding.message,
        "details": Vec::from_iter(details.map(|(text, spot)| located(json!({ "text": text }), spot.as_ref()))),
        "steps": Vec::from_iter(finding.steps.iter().map(|it| step(it))),
    });
    located(fields, Some(&finding.spot))
}

fn located(mut object: Value, spot: Option<&Spot>) -> Value {
    if let Some(spot) = spot {
        object["path"] = spot.path.to_string_lossy().into();
        object["line"] = (spot.position.line + 1).into();
    }
    object
}
