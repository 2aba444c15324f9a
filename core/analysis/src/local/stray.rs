//! Lines that mean nothing where they stand.

use skywright_schema::tables::{ParagraphKey, RootKey};
use skywright_schema::{Key, Modifier, Statement, Table};
use skywright_script::Ending;
use skywright_syntax::{Edit, Node};

use crate::Code;
use crate::findings::{Findings, Report, quoted};
use crate::suggest::nearest;

pub(super) fn check_unknown(
    node: Node<'_>,
    table: &'static Table,
    path: &[Statement<'_>],
    findings: &mut Findings,
) {
    let (code, report) = diagnose(node, table, path).unwrap_or_else(|| {
        let word = quoted(node.first().text);
        match path.last() {
            None => (Code::UnknownRoot, format!("the game skips this line: {word} starts no definition; indent it if it belongs to the one above").into()),
            Some(parent) => (Code::UnknownKey, format!("the game skips this line: {word} is no key under {}", name(parent)).into()),
        }
    });
    findings.condemn(code, node.first().span, node.subtree_span(), || report);
}

/// What a line that its table cannot make sense of was most likely meant to be.
pub(super) fn diagnose(
    node: Node<'_>,
    table: &'static Table,
    path: &[Statement<'_>],
) -> Option<(Code, Report)> {
    let unknown = if path.is_empty() {
        Code::UnknownRoot
    } else {
        Code::UnknownKey
    };
    let skipped = |reason: String| Report::from(format!("the game skips this line: {reason}"));
    let first = node.first();
    let is_modified = [Modifier::Add, Modifier::Remove]
        .iter()
        .any(|it| it.keyword() == first.text);
    let word = node.token(usize::from(is_modified))?;
    let keys = || {
        table
            .keys
            .iter()
            .filter_map(|key| key.words.first().copied())
    };
    if is_modified && keys().any(|key| key == word.text) {
        let reason = format!(
            "`{}` cannot stand before {} here",
            first.text,
            quoted(word.text)
        );
        return Some((Code::UnsupportedModifier, skipped(reason)));
    }
    if let Some(report) = unquoted_key(node, usize::from(is_modified), table) {
        return Some((unknown, report));
    }
    if let Some(advice) = better_place(node, table, path) {
        return Some((Code::MisplacedLine, skipped(advice)));
    }
    let sequels = table
        .keys
        .iter()
        .filter(|key| key.words.len() > 1 && key.words[0] == word.text);
    let sequels: Vec<_> = sequels.map(|key| key.words[1..].join(" ")).collect();
    if !sequels.is_empty() {
        let report = skipped(format!(
            "after `{}` comes one of: {}",
            word.text,
            sequels.join(", ")
        ));
        let next = node.token(1 + usize::from(is_modified)).unwrap_or(word);
        return Some((
            unknown,
            report.or_maybe(next, nearest(next.text, sequels.iter().map(String::as_str))),
        ));
    }
    let near = nearest(word.text, keys())?;
    let report = skipped(format!("it knows no {} here", quoted(word.text)));
    Some((unknown, report.or_maybe(word, Some(near))))
}

/// Says so if the tokens from `start` on spell one key between them.
pub(super) fn unquoted_key(node: Node<'_>, start: usize, table: &Table) -> Option<Report> {
    let keys = table
        .keys
        .iter()
        .filter_map(|key| key.words.first())
        .filter(|key| key.contains(' '));
    let spelt = keys.filter_map(|key| {
        let last = node.token(start + key.matches(' ').count())?;
        let is_spelt = key
            .split(' ')
            .zip(node.tokens().skip(start))
            .all(|(word, token)| word == token.text);
        is_spelt.then_some((key, node.token(start)?.span.cover(last.span)))
    });
    let (key, span) = spelt.max_by_key(|(key, _)| key.len())?;
    let message = format!(
        "the game misreads this line: a key of several words needs quotes, as in \"{key}\""
    );
    Some(Report::from(message).fix([Edit::replace(span, format!("\"{key}\""))]))
}

/// Says where the line would make sense, if that is a matter of indentation.
pub(super) fn better_place(
    node: Node<'_>,
    table: &'static Table,
    path: &[Statement<'_>],
) -> Option<String> {
    /// How far up to look. Real files are never wrong by more.
    const REACH: usize = 6;
    let word = quoted(node.first().text);
    let knows = |table: &'static Table| {
        table
            .parse(node)
            .is_some_and(|it| !it.spec.words.is_empty() && it.is_complete())
    };
    if Ending::from_keyword(node.first().text).is_some()
        || ParagraphKey::table()
            .parse(node)
            .is_some_and(|it| it.is(ParagraphKey::Goto))
    {
        return Some(format!(
            "{word} belongs under a paragraph of a conversation"
        ));
    }
    // The lines that are open just above it, from its elder sibling inward.
    let mut open: Vec<_> = node
        .previous()
        .into_iter()
        .flat_map(|it| std::iter::once(it).chain(it.ancestors()))
        .take_while(|&it| Some(it.id()) != node.parent().map(Node::id))
        .take(REACH)
        .collect();
    let mut inner = Some(table);
    while let Some(elder) = open
        .pop()
        .zip(inner)
        .and_then(|(elder, table)| table.parse(elder))
    {
        inner = elder.spec.children();
        if inner.is_some_and(knows) {
            return Some(format!(
                "{word} belongs under {}; indent it further",
                name(&elder)
            ));
        }
    }
    for ancestor in path.iter().rev().take(REACH) {
        if knows(ancestor.table()) {
            return Some(match ancestor.table().is::<RootKey>() {
                true => format!("{word} starts a definition, and belongs at the left margin"),
                false => format!(
                    "{word} belongs level with {}; indent it less",
                    name(ancestor)
                ),
            });
        }
    }
    let home = table.keys.iter().find(|key| {
        !path.is_empty() && !key.words.is_empty() && key.children().is_some_and(knows)
    })?;
    Some(format!(
        "{word} belongs in a block such as `{}`",
        home.words.join(" ")
    ))
}

pub(super) fn check_ignored(node: Node<'_>, path: &[Statement<'_>], findings: &mut Findings) {
    let Some(parent) = path.last() else { return };
    let ignored = node.span().cover(parent.node.subtree_span()).end();
    let ignored = (node.span().start()..ignored).into();
    // Mixed indentation has a report of its own, and is then the cause.
    let is_mixed = !node.indentation().starts_with(parent.node.indentation());
    if !is_mixed && !findings.is_garbled(parent.node.span()) {
        findings.report(Code::IgnoredLine, node.span(), || {
            let has_filter_form = parent
                .table()
                .keys
                .iter()
                .any(|it| it.words == parent.spec.words && it.children().is_some());
            let advice = match has_filter_form {
                true => "keep either the name or these lines",
                false => "indent it less, or delete it",
            };
            format!(
                "the game ignores what is indented under {} here; {advice}",
                name(parent)
            )
        });
    }
    findings.garble(ignored);
}

/// How to call a line in a message.
pub(super) fn name(line: &Statement<'_>) -> String {
    match line.spec.words {
        [] => quoted(line.node.first().text),
        words => format!("`{}`", words.join(" ")),
    }
}
