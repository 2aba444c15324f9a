//! `skywright talk`

use std::fmt::Write as _;
use std::io::{self, BufRead, Read};

use anyhow::{Context as _, bail};
use clap::Args;
use skywright_analysis::{ConversationName, Role, did_you_mean};
use skywright_assist::figures::ending;
use skywright_campaign::{Debugger, LineKind, phrase_samples};
use skywright_schema::condition::built_in;
use skywright_schema::{Kind, Symbol};
use skywright_script::{Answer, Conversation, Stop};
use skywright_workspace::Snapshot;

use super::{
    PilotArguments, SourceArguments, Status, load_whole, note, print, printable, try_print,
};

const SAMPLES: usize = 20;

#[derive(Args)]
#[command(after_help = super::examples(&[
    r#"talk my-plugin --name "First Contact""#,
    r#"talk my-plugin --name "Second Contact" --set "met the keeper=1""#,
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// A conversation, a mission for its offer, or a phrase for a page of samples
    #[arg(long)]
    name: String,
    /// Gives a condition a value before it begins
    #[arg(long, value_name = "COND=N", value_parser = setting)]
    set: Vec<(String, i64)>,
    #[command(flatten)]
    pilot: PilotArguments,
    /// What the rolls of the dice follow from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Prints its instructions, and does not play it
    #[arg(long)]
    disassemble: bool,
}

/// The name may itself hold an `=`.
fn setting(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text
        .rsplit_once('=')
        .ok_or("write the condition, `=`, and a whole number")?;
    let value = value
        .trim()
        .parse()
        .map_err(|_| format!("\"{value}\" is no whole number of 64 bits"))?;
    Ok((name.trim().trim_matches(['"', '`']).to_owned(), value))
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        sources,
        name,
        set,
        pilot,
        seed,
        disassemble,
    } = arguments;
    let snapshot = load_whole(&sources.resolve()?)?;
    let Some(conversation) = snapshot.index.conversation_called(&name) else {
        let samples = phrase_samples(&snapshot, &name, SAMPLES, seed)
            .with_context(|| nothing_called(&snapshot, &name))?;
        print(&printable(&(samples.join("\n") + "\n")))?;
        return Ok(Status::Fine);
    };
    let debugger = Debugger::new(pilot.pilot(&snapshot)?, conversation.clone(), seed);
    let mut debugger = debugger.with_context(|| nothing_called(&snapshot, &name))?;
    if disassemble {
        print(&String::from_iter(
            debugger.listing().map(|it| format!("{it}\n")),
        ))?;
        return Ok(Status::Fine);
    }
    if conversation.owner_kind == Kind::Mission && conversation.occasion != "on offer" {
        note(printable(&format!(
            "note: it has no conversation on offer, so this is {conversation}"
        )));
    }
    for (condition, value) in &set {
        let is_read = |role| snapshot.index.has(Symbol::Condition, condition, role);
        if !is_read(Role::Reads) && !is_read(Role::Requires) && built_in(condition).is_none() {
            let readings = debugger.readings();
            let advice = did_you_mean(condition, readings.iter().map(|it| &*it.name));
            note(printable(&format!(
                "note: nothing reads \"{condition}\"{advice}"
            )));
        }
        debugger.set(condition, Some(*value));
    }
    play(&snapshot, &mut debugger)
}

fn nothing_called(snapshot: &Snapshot, name: &str) -> String {
    if snapshot.index.roots(Kind::Mission, name).next().is_some() {
        return format!("the mission \"{name}\" has no conversation");
    }
    let definitions = snapshot
        .index
        .files()
        .iter()
        .flat_map(|it| it.definitions());
    let names = definitions
        .filter(|it| matches!(it.kind, Kind::Conversation | Kind::Mission | Kind::Phrase));
    format!(
        "there is no conversation, mission or phrase \"{name}\"{}",
        did_you_mean(name, names.map(|it| &*it.name))
    )
}

fn play(snapshot: &Snapshot, debugger: &mut Debugger) -> anyhow::Result<Status> {
    let mut shown = 0;
    loop {
        let mut text = String::new();
        for line in debugger.transcript().iter().skip(shown) {
            match line.kind {
                LineKind::Text => writeln!(text, "{}\n", line.text.trim())?,
                LineKind::Answer => writeln!(text, "> {}\n", line.text.trim())?,
                LineKind::Scene => writeln!(text, "[scene: {}]\n", line.text)?,
                LineKind::Effect => writeln!(text, "[{}]\n", line.text)?,
            }
        }
        shown = debugger.transcript().len();
        match debugger.stop() {
            Some(Stop::Choice(answers)) => list(&mut text, answers)?,
            Some(&Stop::End(end)) => writeln!(text, "[{}]", ending(end))?,
            _ => {}
        }
        if !try_print(&printable(&text))? {
            return Ok(Status::Fine);
        }
        match debugger.stop() {
            Some(Stop::Choice(answers)) if answers.iter().any(|it| it.is_active) => {
                answer(debugger)?
            }
            Some(Stop::Choice(answers)) => {
                let steps: Vec<_> = answers.iter().map(|it| it.step).collect();
                return Ok(fault(
                    snapshot,
                    debugger.name(),
                    "no answer can be picked, so the player is stuck",
                    &steps,
                ));
            }
            Some(Stop::Loop(steps)) => {
                return Ok(fault(
                    snapshot,
                    debugger.name(),
                    "the conversation keeps going round this loop, and was stopped",
                    steps,
                ));
            }
            _ => return Ok(Status::Fine),
        }
    }
}

fn list(text: &mut String, answers: &[Answer]) -> std::fmt::Result {
    for (answer, number) in answers.iter().zip(1..) {
        let remark = if answer.is_active {
            ""
        } else {
            "  (cannot be picked)"
        };
        writeln!(text, "{number:>3}. {}{remark}", answer.text.trim())?;
    }
    writeln!(text)
}

/// Reads words until one is the number of an answer, or `back`.
fn answer(debugger: &mut Debugger) -> anyhow::Result<()> {
    loop {
        let Some(word) = next_word()? else {
            bail!("the input ended at a choice; give the number of an answer for each");
        };
        let number = word.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
        if number.is_some_and(|it| debugger.choose(it))
            || (matches!(&*word, "b" | "back") && debugger.undo())
        {
            return Ok(());
        }
        note(format_args!(
            "note: {word:?} picks no answer; give its number, or `back` to take back the last"
        ));
    }
}

/// Answers may stand on one line or on many.
fn next_word() -> io::Result<Option<String>> {
    const LONGEST: u64 = 64;
    let mut input = io::stdin().lock();
    while input
        .fill_buf()?
        .first()
        .is_some_and(u8::is_ascii_whitespace)
    {
        input.consume(1);
    }
    let bytes = input
        .take(LONGEST)
        .bytes()
        .take_while(|it| !it.as_ref().is_ok_and(u8::is_ascii_whitespace));
    let word =
        String::from_utf8_lossy(&bytes.collect::<io::Result<Vec<_>>>()?).replace('\u{feff}', "");
    Ok(Some(word).filter(|it| !it.is_empty()))
}

/// Says what is wrong, with the line of each step.
fn fault(snapshot: &Snapshot, name: &ConversationName, message: &str, steps: &[usize]) -> Status {
    note(format_args!("error: {message}"));
    if let Some((file, node)) = snapshot.index.conversation(name) {
        let graph = Conversation::parse(node).graph;
        for line in steps
            .iter()
            .filter_map(|&it| Some(graph.raw_nodes().get(it)?.weight.node))
        {
            note(printable(&format!(
                "  {}:{}: {}",
                file.path().display(),
                line.line() + 1,
                line.text()
            )));
        }
    }
    Status::Faulty
}
