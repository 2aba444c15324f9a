//! Damage that mostly keeps a file readable, so that it reaches what lies behind the parser.

use skywright_analysis::Index;
use skywright_schema::{Argument, Kind, Table, lines_down_to};
use skywright_script::Dice;
use skywright_syntax::{Edit, Node, Tree, apply_edits, quote};

use super::{below, pick};

/// The game reads the last as NaN, and the two before it as infinite.
const NUMBERS: [&str; 20] = [
    "0",
    "0",
    "-0",
    "-1",
    "-1",
    "1",
    "3",
    ".5",
    "1e-300",
    "400",
    "-70000",
    "2147483647",
    "-2147483648",
    "4e9",
    "9223372036854775807",
    "1e300",
    "-1e300",
    "1e999",
    "-1e999",
    "0e999",
];

const WORDS: [&str; 24] = [
    "\"\"",
    "\"",
    "`",
    "#",
    "(",
    ")",
    "/",
    "%",
    "*",
    "==",
    "or",
    "min",
    "add",
    "remove",
    "not",
    "random",
    "é星🚀",
    "<first>",
    "`${a} &[credits@b] <",
    "`&[@] <> ${}`",
    "../../up",
    "\u{feff}",
    "\r",
    "\0",
];

/// Changes texts whose roots are of one table.
pub(crate) struct Mutator<'a> {
    pub(crate) dice: &'a mut Dice,
    pub(crate) roots: &'static Table,
    /// Where the names in new lines come from.
    pub(crate) index: &'a Index,
}

impl Mutator<'_> {
    /// The text with about so many changes.
    pub(crate) fn mutate(&mut self, text: &str, count: usize) -> String {
        let tree = Tree::parse(text);
        let nodes = Vec::from_iter(tree.nodes());
        let edits = Vec::from_iter((0..count).filter_map(|_| self.change(&nodes)));
        apply_edits(text, &edits)
    }

    /// So many roots of any kind, made up from the schema.
    pub(crate) fn make_up(&mut self, count: usize) -> String {
        (0..count)
            .map(|_| self.invent(self.roots, "", ""))
            .collect()
    }

    /// The bytes with a few of them changed, and perhaps with no end.
    pub(crate) fn corrupt(&mut self, text: &str) -> Vec<u8> {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..below(self.dice, 6) {
            let place = below(self.dice, bytes.len() + 1);
            bytes.insert(place, pick(self.dice, *b"\0\t\n\r \"`#\x80\xc3\xff"));
        }
        if self.dice.happens(0.3) {
            bytes.truncate(below(self.dice, bytes.len() + 1));
        }
        bytes
    }

    fn change(&mut self, nodes: &[Node<'_>]) -> Option<Edit> {
        let (node, other) = (*self.dice.pick(nodes)?, *self.dice.pick(nodes)?);
        let text = node.tree().text();
        let token = pick(self.dice, node.tokens());
        let (start, end) = (node.span().start(), node.span().end());
        let copy = |it: Node<'_>| {
            format!(
                "{}\n{}",
                &text[it.subtree_span().range()],
                node.indentation()
            )
        };
        Some(match below(self.dice, 24) {
            0..8 => {
                let later = nodes[nodes.partition_point(|it| it.id() < node.id())..].iter();
                let tokens = later.flat_map(|it| it.tokens());
                let numbers = Vec::from_iter(tokens.filter(|it| it.number().is_some()).take(3));
                Edit::replace(self.dice.pick(&numbers)?.span, pick(self.dice, NUMBERS))
            }
            8..17 => {
                let table = lines_down_to(node, self.roots).pop()?.table();
                let lines = self.invent(
                    table,
                    node.indentation(),
                    &text[node.root().subtree_span().range()],
                );
                Edit::insert(start, lines.trim_start().to_owned() + node.indentation())
            }
            17 => Edit::replace(token.span, pick(self.dice, WORDS)),
            18 => Edit::replace(
                token.span,
                &text[pick(self.dice, other.tokens()).span.range()],
            ),
            19 => Edit::replace((token.span.start()..end).into(), ""),
            20 => Edit::insert(end, format!(" {}", pick(self.dice, WORDS))),
            21 => Edit::insert(start, "\t"),
            22 => Edit::insert(start, copy(node)),
            _ => Edit::insert(start, copy(other)),
        })
    }

    /// A line of a table, with some under it. It often names the root that it stands in.
    fn invent(&mut self, table: &'static Table, margin: &str, root: &str) -> String {
        let spec = pick(self.dice, table.keys);
        let modifier = self
            .dice
            .pick(table.modifiers)
            .filter(|_| self.dice.happens(0.3));
        let key = modifier
            .map(|it| it.keyword())
            .into_iter()
            .chain(spec.words.iter().copied());
        let mut tokens = Vec::from_iter(key.map(str::to_owned));
        let optional = &spec.optional[..below(self.dice, spec.optional.len() + 1)];
        for &argument in spec.required.iter().chain(optional) {
            tokens.push(self.value(argument, root));
        }
        let tokens = Vec::from_iter(tokens.iter().filter_map(|it| quote(it, None)));
        let mut lines = format!("{margin}{}\n", tokens.join(" "));
        if let Some(table) = spec.children().filter(|_| margin.len() < 6) {
            for _ in 0..below(self.dice, if margin.is_empty() { 10 } else { 4 }) {
                lines += &self.invent(table, &format!("{margin}\t"), root);
            }
        }
        lines
    }

    fn value(&mut self, argument: Argument, root: &str) -> String {
        match argument {
            Argument::Number(_) => pick(self.dice, NUMBERS).to_owned(),
            Argument::Flag => pick(self.dice, ["true", "false"]).to_owned(),
            Argument::Word(words) => (*pick(self.dice, words)).to_owned(),
            Argument::Name(kind) | Argument::Changes(kind) | Argument::Defines(kind) => {
                self.name(kind, root)
            }
            Argument::Declares(skywright_schema::Symbol::Attribute) => {
                pick(self.dice, skywright_schema::attribute::all())
                    .0
                    .to_owned()
            }
            _ => pick(
                self.dice,
                ["a", "b", "", "<payment> <date> <npc> ${a}", "../../up"],
            )
            .to_owned(),
        }
    }

    fn name(&mut self, kind: Kind, root: &str) -> String {
        let head = Tree::parse(root.lines().next().unwrap_or_default());
        let own = head.roots().filter(|it| it.first().text == kind.keyword());
        let own = own.filter_map(|it| it.token(1)).last();
        let all = self.index.files().iter().flat_map(|it| it.definitions());
        let names = Vec::from_iter(all.filter(|it| it.kind == kind).map(|it| &*it.name));
        match own.filter(|_| self.dice.happens(0.5)) {
            Some(own) => own.text.to_owned(),
            None => self.dice.pick(&names).map_or("a", |it| it).to_owned(),
        }
    }
}
