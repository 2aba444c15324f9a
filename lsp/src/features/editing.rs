//! Requests whose answers change the text.

use std::path::Path;

use serde_json::{Value, json};
use skywright_assist::{
    self as assist, Action, ActionKind, Cursor, LensKind, conversation_at, is_playable_at,
    mission_at,
};
use skywright_syntax::{Edit, format_edits};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use super::diagnostics;
use crate::commands::Command;
use crate::server::refusal;
use crate::view::View;

pub(crate) fn formatting(view: &View, uri: &Url) -> Option<Result<Vec<TextEdit>>> {
    let file = view
        .file(uri)
        .filter(|it| assist::is_editable(&view.snapshot, it))?;
    Some(match format_edits(file.tree()) {
        Ok(edits) => Ok(view.edits(file.path(), edits)),
        Err(fault) => Err(refusal(format!(
            "mend line {} first: the game does not read it as it looks",
            view.lines(file).position(fault.span.start()).line + 1
        ))),
    })
}

pub(crate) fn prepare_rename(
    view: &View,
    place: &TextDocumentPositionParams,
) -> Option<Result<PrepareRenameResponse>> {
    let cursor = view.cursor(place)?;
    Some(assist::renamable(cursor).map_err(refusal).map(|(_, span)| {
        let (lines, placeholder) = (
            view.lines(cursor.file),
            cursor.file.tree().text()[span.range()].to_owned(),
        );
        // A client may refuse a range that leaves out the cursor, which can be on a quote or a suffix.
        let range = lines.range(span.cover((cursor.offset..cursor.offset).into()));
        PrepareRenameResponse::RangeWithPlaceholder { range, placeholder }
    }))
}

pub(crate) fn rename(
    view: &View,
    place: &TextDocumentPositionParams,
    to: &str,
) -> Option<Result<WorkspaceEdit>> {
    match assist::rename(view.cursor(place)?, to) {
        Ok(changes) => workspace_edit(
            view,
            changes.into_iter().map(|it| (&**it.file.path(), it.edits)),
        )
        .map(Ok),
        Err(reason) => Some(Err(refusal(reason))),
    }
}

pub(crate) fn actions(view: &View, params: &CodeActionParams) -> Option<CodeActionResponse> {
    let file = view.file(&params.text_document.uri)?;
    let span = view.lines(file).span(params.range);
    let cursor = Cursor {
        snapshot: &view.snapshot,
        file,
        offset: span.start(),
    };
    let is_wanted = |kind: &CodeActionKind| {
        let covers = |only: &CodeActionKind| {
            kind.as_str()
                .strip_prefix(only.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        params
            .context
            .only
            .as_ref()
            .is_none_or(|it| it.iter().any(covers))
    };
    let edits = assist::actions(cursor, span.end());
    let place = json!({ "textDocument": params.text_document, "position": params.range.start });
    let commands = commands_at(cursor, place, &edits)
        .into_iter()
        .filter(|it| it.kind.iter().all(is_wanted));
    if view.abilities.wants_bare_commands {
        return Some(commands.filter_map(|it| Some(it.command?.into())).collect());
    }

    let all = edits
        .into_iter()
        .filter(|it| is_wanted(&kind_of(it)))
        .filter_map(|it| action(view, it));
    Some(all.chain(commands).map(Into::into).collect())
}

/// Some clients have neither lenses nor links, and reach the commands only as actions.
fn commands_at(cursor: Cursor<'_>, place: Value, edits: &[Action<'_>]) -> Vec<CodeAction> {
    let offer =
        |command: Command, title: String, argument: Value, kind: CodeActionKind| CodeAction {
            command: Some(command.with(title.clone(), argument)),
            title,
            kind: Some(kind),
            ..Default::default()
        };
    let mut codes = Vec::from_iter(edits.iter().filter_map(|it| Some(it.fault?.code.name())));
    codes.dedup();
    let explanations = codes.into_iter().map(|code| {
        let title = format!("Explain {code}");
        offer(
            Command::Explain,
            title,
            code.into(),
            CodeActionKind::QUICKFIX,
        )
    });
    let others = [
        conversation_at(cursor).map(|_| (Command::Play, LensKind::Play.title())),
        mission_at(cursor).map(|_| (Command::Why, LensKind::Why.title())),
        is_playable_at(cursor).then(|| (Command::PlayFromHere, LensKind::PlayFromHere.title())),
        Some((Command::Open, "Open in Skywright".to_owned())),
    ];
    let others = others
        .into_iter()
        .flatten()
        .map(|(command, title)| offer(command, title, place.clone(), CodeActionKind::SOURCE));
    explanations.chain(others).collect()
}

fn kind_of(action: &Action<'_>) -> CodeActionKind {
    match action.kind {
        ActionKind::BestFix | ActionKind::Fix => CodeActionKind::QUICKFIX,
        ActionKind::FixAll => CodeActionKind::SOURCE_FIX_ALL,
        ActionKind::Override => CodeActionKind::REFACTOR,
    }
}

fn action(view: &View, action: Action<'_>) -> Option<CodeAction> {
    Some(CodeAction {
        kind: Some(kind_of(&action)),
        is_preferred: (action.kind == ActionKind::BestFix).then_some(true),
        diagnostics: action
            .fault
            .map(|it| diagnostics(view, std::slice::from_ref(it))),
        edit: Some(workspace_edit(view, [(&*action.path, action.edits)])?),
        title: action.title,
        ..Default::default()
    })
}

/// None, if it would make a file and the client cannot.
fn workspace_edit<'a>(
    view: &View,
    changes: impl IntoIterator<Item = (&'a Path, Vec<Edit>)>,
) -> Option<WorkspaceEdit> {
    let (mut operations, mut plain) = (Vec::new(), Vec::new());
    for (path, edits) in changes {
        let uri = match view.snapshot.index.file(path) {
            Some(_) => view.own_uri(path)?,
            None => {
                let uri = Url::from_file_path(std::path::absolute(path).ok()?)
                    .ok()
                    .filter(|_| view.abilities.creates_files)?;
                operations.push(DocumentChangeOperation::Op(ResourceOp::Create(
                    CreateFile {
                        uri: uri.clone(),
                        options: None,
                        annotation_id: None,
                    },
                )));
                uri
            }
        };
        let edits = view.edits(path, edits);
        match view.abilities.checks_versions {
            true => operations.push(DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier {
                    uri,
                    version: view.version(path),
                },
                edits: edits.into_iter().map(OneOf::Left).collect(),
            })),
            false => plain.push((uri, edits)),
        }
    }
    Some(match view.abilities.checks_versions {
        true => WorkspaceEdit {
            document_changes: Some(DocumentChanges::Operations(operations)),
            ..Default::default()
        },
        false => WorkspaceEdit::new(plain.into_iter().collect()),
    })
}
