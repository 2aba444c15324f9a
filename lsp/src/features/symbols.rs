//! The outline, folding, and the search for definitions.

#![allow(
    deprecated,
    reason = "the protocol's structs must be given their outdated field"
)]

use skywright_analysis as analysis;
use skywright_assist::{self as assist, Entry, EntryKind};
use skywright_schema::Kind;
use tower_lsp::lsp_types::*;

use crate::lines::Lines;
use crate::view::View;

pub(crate) fn outline(view: &View, uri: &Url) -> Option<DocumentSymbolResponse> {
    let file = view.file(uri)?;
    let (entries, lines) = (assist::outline(file), view.lines(file));
    let has_new_kinds = view.abilities.has_new_outline_kinds;
    if view.abilities.nests_symbols {
        return Some(nested(entries, &lines, has_new_kinds).into());
    }
    let (mut flat, mut pending) = (
        Vec::new(),
        Vec::from_iter(entries.iter().rev().map(|it| (it, None))),
    );
    while let Some((entry, container)) = pending.pop() {
        flat.push(information(
            &entry.name,
            icon(entry.kind, has_new_kinds),
            Location::new(uri.clone(), lines.range(entry.span)),
            container,
        ));
        pending.extend(
            entry
                .children
                .iter()
                .rev()
                .map(|it| (it, Some(&*entry.name))),
        );
    }
    Some(flat.into())
}

fn nested(entries: Vec<Entry>, lines: &Lines<'_>, has_new_kinds: bool) -> Vec<DocumentSymbol> {
    let convert = |entry: Entry| DocumentSymbol {
        name: entry.name,
        detail: match entry.kind {
            EntryKind::Object(kind) => Some(kind.to_string()),
            EntryKind::Label => Some("label".to_owned()),
            EntryKind::Block => None,
        },
        kind: icon(entry.kind, has_new_kinds),
        tags: None,
        deprecated: None,
        range: lines.range(entry.span),
        selection_range: lines.range(entry.name_span),
        children: Some(nested(entry.children, lines, has_new_kinds)),
    };
    entries.into_iter().map(convert).collect()
}

pub(crate) fn search(view: &View, query: &str) -> Vec<SymbolInformation> {
    let mut found = Vec::from_iter(
        assist::search(&view.snapshot.index, query)
            .into_iter()
            .enumerate(),
    );
    // By file to be located, and then by rank again.
    found.sort_by_key(|(_, (file, _))| std::ptr::from_ref(*file));
    let places = Vec::from_iter(found.iter().map(|&(_, (file, it))| analysis::Location {
        file,
        span: it.name_span,
    }));
    let mut located = Vec::from_iter(found.into_iter().zip(view.locations(&places)));
    located.sort_by_key(|((rank, _), _)| *rank);
    let symbols = located.into_iter().filter_map(|((_, (_, it)), location)| {
        Some(information(
            &it.name,
            icon(
                EntryKind::Object(it.kind),
                view.abilities.has_new_search_kinds,
            ),
            location?,
            Some(it.kind.keyword()),
        ))
    });
    symbols.filter(|it| !it.name.trim().is_empty()).collect()
}

fn information(
    name: &str,
    kind: SymbolKind,
    location: Location,
    container: Option<&str>,
) -> SymbolInformation {
    SymbolInformation {
        name: name.to_owned(),
        kind,
        tags: None,
        deprecated: None,
        location,
        container_name: container.map(str::to_owned),
    }
}

/// The protocol knows only the things of programming languages, so these go by their icons.
fn icon(kind: EntryKind, has_new_kinds: bool) -> SymbolKind {
    match kind {
        EntryKind::Object(Kind::Mission | Kind::Start | Kind::Test) => SymbolKind::FUNCTION,
        EntryKind::Object(Kind::Event) if has_new_kinds => SymbolKind::EVENT,
        EntryKind::Object(Kind::Conversation | Kind::Phrase | Kind::News | Kind::Message) => {
            SymbolKind::STRING
        }
        EntryKind::Object(Kind::System | Kind::Galaxy | Kind::Government) => SymbolKind::NAMESPACE,
        EntryKind::Object(Kind::Ship | Kind::Person) => SymbolKind::CLASS,
        EntryKind::Object(Kind::Outfit) => SymbolKind::PROPERTY,
        EntryKind::Object(Kind::Fleet | Kind::Outfitter | Kind::Shipyard) => SymbolKind::ARRAY,
        EntryKind::Object(_) if has_new_kinds => SymbolKind::OBJECT,
        EntryKind::Label if has_new_kinds => SymbolKind::KEY,
        EntryKind::Object(_) | EntryKind::Label => SymbolKind::CONSTANT,
        EntryKind::Block => SymbolKind::FIELD,
    }
}

pub(crate) fn folds(view: &View, uri: &Url) -> Option<Vec<FoldingRange>> {
    let file = view.file(uri)?;
    let (tree, lines) = (file.tree(), view.lines(file));
    // A client ends lines in more places than the game does.
    let content = |line: &usize| tree.lines().content(tree.text(), *line);
    let folds = assist::folds(tree).into_iter().map(|fold| FoldingRange {
        start_line: lines.position(content(fold.lines.start()).start).line,
        end_line: lines.position(content(fold.lines.end()).end).line,
        kind: fold.is_comment.then_some(FoldingRangeKind::Comment),
        ..Default::default()
    });
    Some(folds.collect())
}
