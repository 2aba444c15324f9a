//! `skywright/preview`: one conversation as a flow graph, and in play.

use serde::Deserialize;
use serde_json::{Value, json};
use skywright_assist::{Caption, Cursor, MOST_STEPS, conversation_at, figures};
use skywright_campaign::{Debugger, Line, LineKind, Origin};
use skywright_script::{Conversation, Route, Step, StepKind, Stop};
use skywright_syntax::Node;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::TextDocumentPositionParams;

use crate::server::refusal;
use crate::view::View;

pub(crate) const METHOD: &str = "skywright/preview";

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "camelCase")]
pub(crate) enum Request {
    Show(TextDocumentPositionParams),
    Refresh,
    Choose {
        answer: usize,
    },
    Back,
    Restart,
    Set {
        condition: String,
        value: Option<i64>,
    },
}

pub(crate) fn answer(view: &View, play: &mut Option<Debugger>, request: Request) -> Result<Value> {
    let cursor = match &request {
        Request::Show(place) => view.cursor(place),
        _ => None,
    };
    let pilot = Origin::UsualStart.pilot(&view.snapshot).map_err(refusal)?;
    let summary = pilot.summary();
    match (cursor.and_then(conversation_at), &mut *play) {
        (Some(name), old) if old.as_ref().is_none_or(|it| it.name() != name) => {
            *old = Debugger::new(pilot, name.clone(), 0)
        }
        (_, Some(debugger)) => debugger.reload(pilot),
        (_, None) => {}
    }
    let Some(debugger) = play else {
        return Ok(Value::Null);
    };
    let Some((file, node)) = view.snapshot.index.conversation(debugger.name()) else {
        return Ok(Value::Null);
    };
    match request {
        Request::Show(_) | Request::Refresh => {}
        Request::Choose { answer } => _ = debugger.choose(answer),
        Request::Back => _ = debugger.undo(),
        Request::Restart => debugger.restart(debugger.seed().wrapping_add(1)),
        Request::Set { condition, value } => debugger.set(&condition, value),
    }

    let flow = Conversation::parse(node);
    if flow.graph.node_count() > MOST_STEPS {
        return Err(refusal(format!(
            "this conversation has more than {} steps",
            figures::number(MOST_STEPS as f64)
        )));
    }
    let here = cursor
        .filter(|it| it.file.path() == file.path())
        .and_then(Cursor::node)
        .filter(|it| node.ids().contains(&it.id()));
    Ok(json!({
        "title": debugger.name().to_string(),
        "uri": view.uri(file),
        "pilot": summary,
        "steps": Vec::from_iter(flow.graph.node_weights().map(step)),
        "links": links(&flow),
        "cursorStep": here.and_then(|line| step_at(&flow, line)),
        "trail": debugger.trail(),
        "covered": debugger.covered(),
        "transcript": transcript(view, debugger.transcript()),
        "answers": answers(debugger),
        "outcome": debugger.stop().and_then(outcome),
        "canGoBack": debugger.answer_counts().0 > 0,
        "readings": readings(debugger),
    }))
}

/// A label belongs to the step that it names, and any other line to the last one begun.
fn step_at(flow: &Conversation<'_>, line: Node<'_>) -> Option<usize> {
    let start = |step: &Step<'_>| {
        let label = step.labels.first();
        label.map_or(step.node.span(), |it| it.span).start()
    };
    flow.graph
        .node_weights()
        .enumerate()
        .filter(|(_, step)| step.kind != StepKind::RunsOut)
        .map(|(number, step)| (start(step), number))
        .filter(|&(start, _)| start <= line.span().end())
        .max()
        .map(|(_, number)| number)
}

fn links(flow: &Conversation<'_>) -> Vec<Value> {
    let links = flow.graph.raw_edges().iter().map(|edge| {
        let route = match edge.weight.route {
            Route::Onward => "onward",
            Route::IfTrue => "ifTrue",
            Route::IfFalse => "ifFalse",
            Route::IfHidden => "ifHidden",
        };
        json!({
            "from": edge.source().index(),
            "to": edge.target().index(),
            "route": route,
            "fallsThrough": edge.weight.falls_into_label,
        })
    });
    links.collect()
}

fn answers(debugger: &Debugger) -> Vec<Value> {
    let Some(Stop::Choice(answers)) = debugger.stop() else {
        return Vec::new();
    };
    answers
        .iter()
        .map(|it| json!({ "text": it.text, "isActive": it.is_active }))
        .collect()
}

/// Why it cannot go on, unless it only waits for the player.
fn outcome(stop: &Stop) -> Option<String> {
    match stop {
        Stop::Choice(answers) if !answers.iter().any(|it| it.is_active) => {
            Some("No answer can be picked, so the player is stuck.".to_owned())
        }
        Stop::End(ending) => Some(figures::ending(*ending)),
        Stop::Loop(_) => Some("It keeps going round a loop, and was stopped.".to_owned()),
        _ => None,
    }
}

fn readings(debugger: &Debugger) -> Vec<Value> {
    debugger
        .readings()
        .into_iter()
        .map(|it| json!({ "name": *it.name, "first": it.first, "now": it.now, "isSet": it.is_set }))
        .collect()
}

fn step(step: &Step<'_>) -> Value {
    let Caption {
        heading,
        text,
        conditions,
        ..
    } = Caption::of(step);
    let kind = match step.kind {
        StepKind::Start => "start",
        StepKind::Text(_) => "text",
        StepKind::Scene(_) => "scene",
        StepKind::Choice => "choice",
        StepKind::Answer(_) => "answer",
        StepKind::Name => "name",
        StepKind::Branch => "branch",
        StepKind::Action => "action",
        StepKind::Goto => "goto",
        StepKind::End(ending) if ending.accepts() => "accept",
        StepKind::End(_) | StepKind::RunsOut => "end",
        StepKind::MissingLabel(_) => "missingLabel",
    };
    json!({
        "kind": kind,
        "heading": heading,
        "text": text,
        "labels": Vec::from_iter(step.labels.iter().map(|it| it.text)),
        "conditions": conditions,
        "line": step.node.line(),
        "isReachable": step.is_reachable,
    })
}

fn transcript(view: &View, lines: &[Line]) -> Vec<Value> {
    /// The width of the game's own panel.
    const SCENE_SIDE: u32 = 540;
    /// Each is decoded for every answer, and a loop can show one without end.
    const MOST_SCENES: usize = 4;
    let mut scenes = 0..MOST_SCENES;
    let convert = |line: &Line| {
        let kind = match line.kind {
            LineKind::Text => "text",
            LineKind::Answer => "answer",
            LineKind::Scene => "scene",
            LineKind::Effect => "effect",
        };
        let frame = view
            .snapshot
            .images
            .frames(&line.text)
            .next()
            .filter(|_| line.kind == LineKind::Scene && scenes.next().is_some());
        let image = frame.and_then(|it| view.embedded(it, SCENE_SIDE));
        json!({ "kind": kind, "text": line.text, "image": image })
    };
    let mut converted = Vec::from_iter(lines.iter().rev().map(convert));
    converted.reverse();
    converted
}
