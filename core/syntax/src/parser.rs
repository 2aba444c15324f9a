//! Builds the flat arrays of a tree in one pass. Nothing here recurses.

use std::num::NonZeroU32;
use std::ops::Range;

use crate::excess::{DEEPEST, Excess, LONGEST_LINE, Limit, MOST_LINES, MOST_TOKENS};
use crate::fault::{CURLY_QUOTES, is_invisible};
use crate::lexer::{lex_from, whitespace_length};
use crate::node::{NodeData, TokenData};
use crate::span::narrow;
use crate::{Fault, FaultKind, LexemeKind, Lines, NodeId};

#[derive(Default)]
pub(crate) struct Output {
    pub(crate) nodes: Vec<NodeData>,
    pub(crate) tokens: Vec<TokenData>,
    pub(crate) faults: Vec<Fault>,
}

pub(crate) fn parse(text: &str, lines: &Lines) -> Result<Output, Excess> {
    if lines.count() - usize::from(text.ends_with('\n')) > MOST_LINES {
        let (line, limit) = (MOST_LINES, Limit::Lines);
        return Err(Excess { line, limit });
    }
    let mut parser = Parser {
        text,
        is_ascii: text.is_ascii(),
        output: Output::default(),
        open: Vec::new(),
        indent_style: None,
    };
    // Real files have about two tokens in a line.
    parser.output.nodes.reserve(lines.count());
    parser.output.tokens.reserve(lines.count() * 5 / 2);
    parser.find_lone_carriage_return();
    for line in 0..lines.count() {
        let outcome = parser.parse_line(line, lines.up_to_line_feed(line));
        outcome.map_err(|limit| Excess { line, limit })?;
    }
    parser.close_nodes(0);
    parser.output.nodes.shrink_to_fit();
    parser.output.tokens.shrink_to_fit();
    Ok(parser.output)
}

struct Parser<'text> {
    text: &'text str,
    /// Most files are, and then no token can hide an odd character.
    is_ascii: bool,
    output: Output,
    /// The nodes that the next line could be a child of, outermost first.
    open: Vec<OpenNode>,
    /// The first tab or space that indented a line.
    indent_style: Option<u8>,
}

struct OpenNode {
    index: usize,
    depth: usize,
}

impl Parser<'_> {
    fn parse_line(&mut self, line: usize, range: Range<usize>) -> Result<(), Limit> {
        if range.len() > LONGEST_LINE {
            return Err(Limit::LineLength);
        }
        let bytes = &self.text.as_bytes()[..range.end];
        let depth = whitespace_length(&bytes[range.start..]);
        self.check_indentation(range.start..range.start + depth, depth == range.len());

        let first_token = self.output.tokens.len();
        for lexeme in lex_from(bytes, range.start + depth) {
            let place = || lexeme.range.clone();
            match lexeme.kind {
                LexemeKind::Comment => break,
                LexemeKind::Bare if self.is_ascii => {}
                LexemeKind::Bare => self.check_bare_token(place()),
                LexemeKind::Unclosed => self.fault(FaultKind::UnclosedQuote, place()),
                LexemeKind::Quoted => {}
            }
            self.output.tokens.push(TokenData::new(lexeme));
        }
        if self.output.tokens.len() > first_token {
            self.open_node(line, first_token, depth);
        }
        if self.open.len() > DEEPEST + 1 {
            Err(Limit::Nesting)
        } else if self.output.tokens.len() > MOST_TOKENS {
            Err(Limit::Tokens)
        } else {
            Ok(())
        }
    }

    fn open_node(&mut self, line: usize, first_token: usize, depth: usize) {
        self.close_nodes(depth);
        let index = self.output.nodes.len();
        self.output.nodes.push(NodeData {
            id: NodeId(narrow(index)),
            line: narrow(line),
            first_token: narrow(first_token),
            token_count: narrow(self.output.tokens.len() - first_token),
            parent: (self.open.last()).and_then(|it| NonZeroU32::new(narrow(index - it.index))),
            subtree_end: narrow(index + 1),
        });
        self.open.push(OpenNode { index, depth });
    }

    /// Ends the subtree of every open node that is indented by `depth` or more.
    fn close_nodes(&mut self, depth: usize) {
        while let Some(closed) = self.open.pop_if(|node| node.depth >= depth) {
            self.output.nodes[closed.index].subtree_end = narrow(self.output.nodes.len());
        }
    }

    /// A blank line can fix the file's style, but is never faulted for breaking it.
    fn check_indentation(&mut self, indentation: Range<usize>, is_blank: bool) {
        let bytes = &self.text.as_bytes()[indentation.clone()];
        if bytes.iter().all(|&byte| Some(byte) == self.indent_style) {
            return;
        }
        let mut marks = bytes
            .iter()
            .copied()
            .filter(|byte| matches!(byte, b' ' | b'\t'));
        self.indent_style = self.indent_style.or_else(|| marks.next());
        if let Some(style) = self.indent_style
            && !is_blank
            && marks.any(|mark| mark != style)
        {
            let kind = if style == b'\t' {
                FaultKind::SpacesAmongTabs
            } else {
                FaultKind::TabsAmongSpaces
            };
            self.fault(kind, indentation);
        }
    }

    fn check_bare_token(&mut self, place: Range<usize>) {
        let token = &self.text[place.clone()];
        if token.is_ascii() {
            return;
        }
        if token.starts_with(CURLY_QUOTES) {
            self.fault(FaultKind::CurlyQuote, place);
        } else if let Some(letter) = token.chars().find(|&letter| is_invisible(letter)) {
            self.fault(FaultKind::InvisibleCharacter(letter), place);
        }
    }

    fn find_lone_carriage_return(&mut self) {
        let bytes = self.text.as_bytes();
        let lone = memchr::memchr_iter(b'\r', bytes)
            .find(|&offset| !matches!(bytes.get(offset + 1), None | Some(b'\n' | b'\r')));
        if let Some(offset) = lone {
            self.fault(FaultKind::LoneCarriageReturn, offset..offset + 1);
        }
    }

    fn fault(&mut self, kind: FaultKind, place: Range<usize>) {
        self.output.faults.push(Fault {
            kind,
            span: place.into(),
        });
    }
}
