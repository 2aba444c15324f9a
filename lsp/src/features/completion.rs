//! Completion.

use skywright_assist::{Completion, CompletionKind, complete, describe};
use skywright_schema::Symbol;
use tower_lsp::lsp_types::*;

use super::markup::markup;
use crate::view::View;

pub(crate) fn completion(view: &View, params: &CompletionParams) -> Option<CompletionResponse> {
    let cursor = view.cursor(&params.text_document_position)?;
    let before = &cursor.file.tree().text()[..cursor.offset];
    let trigger = params
        .context
        .as_ref()
        .and_then(|it| it.trigger_character.as_deref());
    let found = complete(cursor);
    // Neither indenting with spaces nor closing a quotation is a request for a menu.
    let is_indenting = trigger == Some(" ") && before.trim_end_matches([' ', '\t']).ends_with('\n');
    let is_closing =
        trigger == Some("\"") && found.span.end() == cursor.offset && found.span.range().len() > 1;
    if is_indenting || is_closing {
        return None;
    }
    let range = view.lines(cursor.file).range(found.span);
    let convert = |(item, rank): (Completion, u32)| CompletionItem {
        kind: Some(icon(item.kind, view.abilities.has_new_completion_kinds)),
        tags: (item.kind == CompletionKind::OldKey).then(|| vec![CompletionItemTag::DEPRECATED]),
        detail: Some(item.detail).filter(|it| !it.is_empty()),
        documentation: item.help.map(|it| documentation(view, it)),
        sort_text: Some(format!("{rank:04}")),
        // Clients match all that is typed in the range, and so the quotation mark too.
        filter_text: (!found.opening.is_empty()).then(|| [&*found.opening, &item.label].concat()),
        insert_text_format: (item.kind == CompletionKind::Snippet)
            .then_some(InsertTextFormat::SNIPPET),
        text_edit: Some(TextEdit::new(range, item.text).into()),
        data: match item.kind {
            CompletionKind::Name(symbol) => Some(symbol.to_string().into()),
            _ => None,
        },
        label: item.label,
        ..Default::default()
    };
    let usable = found
        .items
        .into_iter()
        .filter(|it| view.abilities.has_snippets || it.kind != CompletionKind::Snippet);
    // What is offered, and how it is quoted, changes as more is typed.
    Some(
        CompletionList {
            is_incomplete: true,
            items: usable.zip(0..).map(convert).collect(),
        }
        .into(),
    )
}

/// Adds the summary of what a name stands for, which is too slow to work out for a whole list.
pub(crate) fn resolve_completion(view: &View, mut item: CompletionItem) -> CompletionItem {
    let symbol = item
        .data
        .as_ref()
        .and_then(|data| Symbol::all().find(|it| *data == it.to_string()));
    if let Some(page) = symbol.and_then(|it| describe(&view.snapshot, it, &item.label, view)) {
        item.documentation = Some(documentation(view, page));
    }
    item
}

fn icon(kind: CompletionKind, has_new_kinds: bool) -> CompletionItemKind {
    match kind {
        CompletionKind::Key | CompletionKind::OldKey => CompletionItemKind::PROPERTY,
        CompletionKind::Word => CompletionItemKind::KEYWORD,
        CompletionKind::Label => CompletionItemKind::REFERENCE,
        CompletionKind::Snippet => CompletionItemKind::SNIPPET,
        CompletionKind::Name(Symbol::Object(_)) => CompletionItemKind::CLASS,
        CompletionKind::Name(Symbol::Condition) => CompletionItemKind::VARIABLE,
        CompletionKind::Name(Symbol::Attribute) => CompletionItemKind::FIELD,
        CompletionKind::Name(Symbol::Image | Symbol::Asteroid | Symbol::Sound | Symbol::Music) => {
            CompletionItemKind::FILE
        }
        CompletionKind::Name(_) if has_new_kinds => CompletionItemKind::CONSTANT,
        CompletionKind::Name(_) => CompletionItemKind::VALUE,
    }
}

fn documentation(view: &View, markdown: String) -> Documentation {
    Documentation::MarkupContent(markup(markdown, view.abilities.wants_plain_completions))
}
