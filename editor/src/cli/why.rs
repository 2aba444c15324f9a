//! `skywright why`

use std::fmt::Write;

use anyhow::Context as _;
use clap::Args;
use serde_json::{Value, json};
use skywright_assist::figures::outlook;
use skywright_campaign::{Clause, Spot, Step, Why};
use skywright_schema::Kind;

use super::{Format, PilotArguments, SourceArguments, Status, load_whole, print, printable};

#[derive(Args)]
#[command(after_help = super::examples(&[
    r#"why my-plugin --mission "Second Contact""#,
    r#"why my-plugin --mission "Second Contact" --save "Ada Wren.txt""#,
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// The mission
    #[arg(long, value_name = "NAME")]
    mission: String,
    #[command(flatten)]
    pilot: PilotArguments,
    /// How to write the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let snapshot = load_whole(&arguments.sources.resolve()?)?;
    let (pilot, mission) = (arguments.pilot.pilot(&snapshot)?, &arguments.mission);
    let why = Why::ask(&pilot, mission)
        .with_context(|| snapshot.index.no_such(Kind::Mission, mission))?;
    print(&match arguments.format {
        Format::Text => printable(&text(&why, mission, &pilot.summary())?),
        Format::Json => {
            let answer = json!({
                "mission": mission,
                "pilot": pilot.summary(),
                "verdict": why.verdict.word(),
                "clauses": Vec::from_iter(why.clauses.iter().map(clause_json)),
                "chain": Vec::from_iter(why.chain.steps.iter().map(step_json)),
                "obstacles": why.chain.obstacles,
            });
            format!("{answer:#}\n")
        }
    })?;
    Ok(Status::Fine)
}

fn text(why: &Why, mission: &str, pilot: &str) -> Result<String, std::fmt::Error> {
    let mut text = format!(
        "\"{mission}\" {}.\nPilot: {pilot}\n\n",
        outlook(why.verdict)
    );
    let mut pending: Vec<_> = why.clauses.iter().rev().map(|it| (0, it)).collect();
    while let Some((depth, clause)) = pending.pop() {
        let line = format!(
            "{:<8}{}{}",
            clause.verdict.word(),
            "  ".repeat(depth),
            clause.text
        );
        match clause.detail().as_str() {
            "" => writeln!(text, "{line}")?,
            detail => writeln!(text, "{line:<52}  # {detail}")?,
        }
        pending.extend(clause.parts.iter().rev().map(|it| (depth + 1, it)));
    }
    text.push_str(if why.chain.steps.is_empty() {
        "\nNo way to it was found:\n"
    } else {
        "\nThe shortest way found:\n"
    });
    for obstacle in &why.chain.obstacles {
        writeln!(text, "  - {obstacle}")?;
    }
    for (step, number) in why.chain.steps.iter().zip(1..) {
        writeln!(text, "{number:>4}. {step}")?;
        for line in &step.assumes {
            writeln!(text, "        also needs: {line}")?;
        }
    }
    Ok(text)
}

fn clause_json(clause: &Clause) -> Value {
    let Spot { path, position, .. } = &clause.spot;
    json!({
        "text": clause.text,
        "verdict": clause.verdict.word(),
        "values": Value::from_iter(clause.values.iter().cloned()),
        "note": clause.note,
        "path": path.to_string_lossy(),
        "line": position.line + 1,
        "parts": Vec::from_iter(clause.parts.iter().map(clause_json)),
    })
}

fn step_json(step: &Step) -> Value {
    json!({
        "kind": step.kind.keyword(),
        "name": *step.name,
        "text": step.text,
        "times": step.times,
        "assumes": step.assumes,
        "path": step.spot.path.to_string_lossy(),
        "line": step.spot.position.line + 1,
    })
}
