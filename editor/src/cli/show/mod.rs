//! `skywright show`

mod derived;

use anyhow::ensure;
use clap::Args;
use skywright_analysis::Index;
use skywright_schema::{Kind, Repeat, Statement};
use skywright_syntax::{Node, NodeId, Span, lex_line};
use skywright_universe::{Merged, Part};

use super::{SourceArguments, Status, load_whole, one_of, print};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "show my-plugin --kind system --name Sol",
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// The keyword that defines it, such as "system" or "ship"
    #[arg(long, value_parser = one_of(Kind::ALL.iter().map(|&it| (it.keyword(), it))))]
    kind: Kind,
    /// Its name
    #[arg(long)]
    name: String,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        sources,
        kind,
        name,
    } = arguments;
    let snapshot = load_whole(&sources.resolve()?)?;
    let index = &snapshot.index;
    ensure!(
        index.definitions(kind, &name).next().is_some(),
        index.no_such(kind, &name)
    );
    let mut listing = Listing {
        index,
        lines: Vec::new(),
    };
    listing.add_object(kind, &name);
    let mut remarks = derived::remarks(&snapshot.universe, kind, &name);
    for file in index.files() {
        for change in file
            .changes()
            .iter()
            .filter(|it| it.kind == kind && *it.name == *name)
        {
            let node = file.tree().node(change.node);
            let event = node.parent().map_or("", Node::text);
            remarks.push(format!(
                "changed by {event}: {}:{}",
                file.path().display(),
                node.line() + 1
            ));
        }
    }
    let remarks: String = remarks
        .iter()
        .map(|remark| format!("# {}\n", remark.replace(char::is_control, " ")))
        .collect();
    print(&(listing.finish() + &remarks))?;
    Ok(Status::Fine)
}

/// Lines of data, each with its depth and where it comes from.
struct Listing<'a> {
    index: &'a Index,
    lines: Vec<(usize, String, String)>,
}

impl<'a> Listing<'a> {
    fn add_object(&mut self, kind: Kind, name: &str) {
        let mut roots: Vec<(usize, Statement<'a>)> = Vec::new();
        for (file, definition) in self.index.roots(kind, name) {
            let Some(root) = self.index.files()[file].statement(definition) else {
                continue;
            };
            if definition.overwrites || root.spec.repeat == Repeat::Replaces {
                roots.clear();
            }
            roots.extend(
                (roots.is_empty() || root.spec.repeat != Repeat::Refused).then_some((file, root)),
            );
        }
        let longest = roots
            .iter()
            .rev()
            .max_by_key(|(_, root)| root.arguments().len());
        let Some(&(file, head)) = longest.filter(|(_, root)| root.spec.repeat == Repeat::Merges)
        else {
            for (file, root) in roots {
                self.add_subtree(file, root.node, root.node.text().into(), 0, &[]);
            }
            return;
        };
        let mut merged = Merged::default();
        for (file, root) in &roots {
            merged.apply(*file, root);
        }
        self.add_line(file, head.node, head.node.text().into(), 0);
        self.add_block(&merged, 1);
    }

    fn add_block(&mut self, block: &Merged<'a, usize>, depth: usize) {
        let parts: Vec<_> = block.parts().collect();
        // The words of one line are shown together again.
        for words in
            parts.chunk_by(|a, b| a.origin == b.origin && a.line.node.id() == b.line.node.id())
        {
            let (part, text) = (words[0], written(words));
            match &part.block {
                None => self.add_subtree(part.origin, part.line.node, text, depth, &part.omitted),
                Some(block) => {
                    self.add_line(part.origin, part.line.node, text, depth);
                    self.add_block(block, depth + 1);
                }
            }
        }
    }

    fn add_subtree(
        &mut self,
        file: usize,
        top: Node<'a>,
        text: String,
        depth: usize,
        omitted: &[NodeId],
    ) {
        self.add_line(file, top, text, depth);
        let mut open = vec![top.children()];
        while let Some(lines) = open.last_mut() {
            match lines.next() {
                None => drop(open.pop()),
                Some(node) if omitted.contains(&node.id()) => {}
                Some(node) => {
                    self.add_line(file, node, node.text().into(), depth + open.len());
                    open.push(node.children());
                }
            }
        }
    }

    fn add_line(&mut self, file: usize, node: Node<'_>, text: String, depth: usize) {
        let path = self.index.files()[file]
            .path()
            .display()
            .to_string()
            .replace(char::is_control, " ");
        let text = Vec::from_iter(lex_line(&text).map(|it| &text[it.range])).join(" ");
        self.lines
            .push((depth, text, format!("{path}:{}", node.line() + 1)));
    }

    /// A data file, with each origin in a comment.
    fn finish(self) -> String {
        const COMMENT_COLUMN: usize = 48;
        const TAB: usize = 8;
        let lines = self.lines.into_iter().map(|(depth, text, origin)| {
            let width = COMMENT_COLUMN.saturating_sub(depth * TAB);
            format!("{}{text:width$} # {origin}\n", "\t".repeat(depth))
        });
        lines.collect()
    }
}

/// What is left of one line.
fn written(words: &[&Part<'_, usize>]) -> String {
    let Part { line, word, .. } = words[0];
    let first = line
        .node
        .token(usize::from(words[0].is_spent_add()))
        .unwrap_or(line.node.first());
    let end = if word.is_some() {
        line.key_span()
    } else {
        line.node.span()
    }
    .end();
    let spans = std::iter::once(Span::from(first.span.start()..end))
        .chain(words.iter().filter_map(|it| Some(it.word?.span)));
    spans
        .map(|span| &line.node.tree().text()[span.range()])
        .collect::<Vec<_>>()
        .join(" ")
}
