//! New lines for a file, in that file's own style.

use skywright_analysis::{Code, Index};
use skywright_schema::Kind;
use skywright_script::{Conversation, Ending, StepKind};
use skywright_syntax::{Edit, Node, Tree, format, quote};

/// `lines`, which are indented with tabs, as they would stand in `tree` after `margin`. Each has a
/// line ending before it.
fn restyled(lines: &str, tree: &Tree, margin: &str) -> String {
    let step = tree
        .nodes()
        .find(|it| it.parent().is_some())
        .map_or("\t", Node::indentation_step);
    let restyle = |line: &str| match line.trim_start_matches('\t') {
        "" => tree.line_ending().to_owned(),
        text => [
            tree.line_ending(),
            margin,
            &step.repeat(line.len() - text.len()),
            text,
        ]
        .concat(),
    };
    lines.lines().map(restyle).collect()
}

/// Adds lines after `node` and all that is under it, level with `node`.
pub(crate) fn add_after(node: Node<'_>, lines: &str) -> Edit {
    Edit::insert(
        end_of(node),
        restyled(lines, node.tree(), node.indentation()),
    )
}

/// Adds lines as the last under `node`.
pub(crate) fn add_below(node: Node<'_>, lines: &str) -> Edit {
    match node.children().last() {
        Some(last) => add_after(last, lines),
        None => add_after(node, &indented(lines)),
    }
}

/// Adds lines, which are indented with tabs, above a node and level with it.
pub(crate) fn add_before(node: Node<'_>, lines: &[impl AsRef<str>]) -> Edit {
    let margin = [node.tree().line_ending(), node.indentation()].concat();
    let restyle = |line: &str| {
        line.strip_prefix('\t').map_or_else(
            || line.to_owned(),
            |rest| [node.indentation_step(), rest].concat(),
        ) + &margin
    };
    Edit::insert(
        node.span().start(),
        String::from_iter(lines.iter().flat_map(|it| it.as_ref().lines()).map(restyle)),
    )
}

/// Each of the lines, one tab further in.
pub(crate) fn indented(lines: &str) -> String {
    format!("\t{}", lines.replace('\n', "\n\t"))
}

/// The end of the last line under a node, comment and all.
pub(crate) fn end_of(node: Node<'_>) -> usize {
    let tree = node.tree();
    tree.lines()
        .content(tree.text(), tree.lines().line_at(node.subtree_span().end()))
        .end
}

/// Adds roots, indented with tabs, at the end of a file.
pub fn append_roots(tree: &Tree, roots: &str) -> Edit {
    let (text, ending) = (tree.text(), tree.line_ending());
    let gap = match text.trim_start_matches('\u{feff}') {
        "" => String::new(),
        text => ending.repeat(if text.ends_with('\n') { 1 } else { 2 }),
    };
    let roots = restyled(roots, tree, "");
    Edit::insert(
        text.len(),
        [&gap, roots.strip_prefix(ending).unwrap_or(&roots), ending].concat(),
    )
}

/// Adds a label and a paragraph at the end of a conversation. What used to run out there still
/// ends it, and does not run on into the new text.
pub fn create_label(node: Node<'_>, name: &str) -> Option<Vec<Edit>> {
    append_label(node, name, "``", None)
}

/// Likewise, with any lines after the label. `redirected` is a line that is being given an exit.
pub(crate) fn append_label(
    node: Node<'_>,
    name: &str,
    text: &str,
    redirected: Option<Node<'_>>,
) -> Option<Vec<Edit>> {
    let (tree, last) = (node.tree(), node.children().last()?);
    let graph = Conversation::parse(node).graph;
    let edges = graph.raw_edges().iter();
    let runners = edges.filter(|it| graph[it.target()].kind == StepKind::RunsOut);
    let lines = runners.map(
        |edge| match (&graph[edge.source()], &graph[edge.target()]) {
            (step, end) if !step.conditions.is_empty() || !end.labels.is_empty() => None,
            (step, _) => match &step.kind {
                StepKind::Answer(_) => Some(step.node),
                StepKind::Text(paragraphs) => tree.node_at(paragraphs.last()?.span.start()),
                _ => None,
            },
        },
    );
    let lines = lines.filter(|it| it.is_none() || it.map(Node::id) != redirected.map(Node::id));
    let decline = Ending::Decline.keyword();
    // Only a paragraph can have an ending under it. A branch that tests nothing is always taken.
    let (mut edits, guard) = match lines.collect::<Option<Vec<_>>>() {
        Some(lines) => (
            Vec::from_iter(
                lines
                    .into_iter()
                    .map(|it| add_after(it, &format!("\t{decline}"))),
            ),
            String::new(),
        ),
        None => (Vec::new(), format!("branch {decline}\n")),
    };
    let mut label = add_after(
        last,
        &format!("{guard}label {}\n{text}", quote(name, None)?),
    );
    for ending in edits.extract_if(.., |it| it.span == label.span) {
        label.text.insert_str(0, &ending.text);
    }
    edits.push(label);
    Some(edits)
}

/// Adds the beginnings of an object after the root that holds `node`.
pub fn create_object(node: Node<'_>, kind: Kind, name: &str) -> Option<Edit> {
    let rest = match kind {
        Kind::Color => " 1 1 1 1",
        Kind::Conversation => "\n\t``",
        Kind::Phrase => "\n\tword\n\t\t\"\"",
        Kind::System => "\n\tpos 0 0",
        _ => "",
    };
    Some(add_after(
        node.root(),
        &format!("\n{}{rest}", heading(kind, name)?),
    ))
}

/// The line that begins a definition.
pub fn heading(kind: Kind, name: &str) -> Option<String> {
    Some(format!(
        "{} {}",
        quote(kind.keyword(), None)?,
        quote(name, Some('"'))?
    ))
}

/// A copy of an object's definitions, indented with tabs, that takes their place if it loads later.
pub fn overriding_copy(index: &Index, kind: Kind, name: &str) -> Option<String> {
    let mut copy = String::new();
    for (number, definition) in index.roots(kind, name) {
        let file = &index.files()[number];
        if definition.overwrites {
            copy.clear();
        }
        let span = file.tree().node(definition.node).subtree_span();
        copy += &format(&Tree::parse(&file.tree().text()[span.range()])).ok()?;
    }
    // An overwritten planet forgets its system, so it is restated with its shops cleared first.
    let mark = match kind {
        Kind::Planet => format!(
            "{}\n\tremove shipyard\n\tremove outfitter\n",
            heading(kind, name)?
        ),
        _ => "overwrite\n".to_owned(),
    };
    (!copy.is_empty()).then(|| format!("{mark}{copy}"))
}

/// Adds a comment above a line that silences a code there.
pub fn allow(node: Node<'_>, code: Code) -> Edit {
    add_before(node, &[format!("# skywright: allow {}", code.name())])
}
