//! From a name to what it stands for, and to its other uses.

use skywright_analysis::{Role, Target};
use skywright_assist::Cursor;
use skywright_schema::Symbol;
use tower_lsp::lsp_types::*;

use super::markup::markup;
use crate::view::View;

pub(crate) fn hover(view: &View, place: &TextDocumentPositionParams) -> Option<Hover> {
    let cursor = view.cursor(place)?;
    let (span, page) = skywright_assist::hover(cursor, view)?;
    Some(Hover {
        contents: HoverContents::Markup(markup(page, view.abilities.wants_plain_hovers)),
        range: Some(view.lines(cursor.file).range(span)),
    })
}

pub(crate) fn definition(
    view: &View,
    place: &TextDocumentPositionParams,
) -> Option<GotoDefinitionResponse> {
    let Cursor {
        snapshot,
        file,
        offset,
    } = view.cursor(place)?;
    let found = match file.target_at(offset)?.0 {
        Target::Name(Symbol::Image, name) => vec![Location::new(
            view.own_uri(&snapshot.images.frames(name).next()?.path)?,
            Range::default(),
        )],
        target => view
            .locations(&snapshot.index.definitions_of(file, target))
            .into_iter()
            .flatten()
            .collect(),
    };
    (!found.is_empty()).then(|| found.into())
}

pub(crate) fn references(
    view: &View,
    place: &TextDocumentPositionParams,
    with_definitions: bool,
) -> Option<Vec<Location>> {
    let Cursor {
        snapshot,
        file,
        offset,
    } = view.cursor(place)?;
    let (target, _) = file.target_at(offset)?;
    // A condition has no declaration: the lines that set it are uses as much as those that read it.
    let is_wanted = |role| {
        with_definitions
            || role != Role::Defines
            || matches!(target, Target::Name(Symbol::Condition, _))
    };
    let found = snapshot
        .index
        .occurrences(file, target)
        .into_iter()
        .filter(|it| is_wanted(it.role));
    Some(
        view.locations(&Vec::from_iter(found.map(|it| it.location)))
            .into_iter()
            .flatten()
            .collect(),
    )
}

pub(crate) fn highlights(
    view: &View,
    place: &TextDocumentPositionParams,
) -> Option<Vec<DocumentHighlight>> {
    let Cursor { file, offset, .. } = view.cursor(place)?;
    let lines = view.lines(file);
    let found = file
        .occurrences(file.target_at(offset)?.0)
        .into_iter()
        .map(|it| DocumentHighlight {
            range: lines.range(it.location.span),
            kind: Some(match it.role {
                Role::Defines | Role::Introduces => DocumentHighlightKind::WRITE,
                Role::Requires | Role::Reads | Role::Implies => DocumentHighlightKind::READ,
            }),
        });
    Some(found.collect())
}
