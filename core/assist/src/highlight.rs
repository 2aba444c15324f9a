//! What each token is, for colouring it.

use std::iter::once;

use skywright_analysis::{Mention, Role, SourceFile};
use skywright_schema::tables::{ConditionKey, ConversationKey, ParagraphKey, RootKey};
use skywright_schema::{Argument, Line, Statement, Symbol, condition, placeholder, walk_root};
use skywright_script::Ending;
use skywright_syntax::{LexemeKind, Span, Token, lex_line};

use crate::roots_within;

/// A stretch within one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Highlight {
    /// The text.
    pub span: Span,
    /// What it is.
    pub style: Style,
    /// Whether a name is defined here.
    pub is_declaration: bool,
    /// Whether a key is outdated.
    pub is_outdated: bool,
    /// Whether a name is one that the game itself gives.
    pub is_built_in: bool,
}

/// The kinds of [`Highlight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The key of a root, a step of a conversation, or a word such as `add` or `has`.
    Keyword,
    /// Any other key.
    Key,
    /// Free text.
    Text,
    /// A number.
    Number,
    /// A comment.
    Comment,
    /// An operator or a bracket.
    Operator,
    /// The name of an object.
    Object,
    /// The name of a condition.
    Condition,
    /// The name of a label.
    Label,
    /// A `<placeholder>`.
    Placeholder,
    /// One of a fixed set of words, or a category.
    Word,
    /// The name of a sprite or a sound.
    Asset,
}

impl Highlight {
    fn new(span: Span, style: Style) -> Self {
        Self {
            span,
            style,
            is_declaration: false,
            is_outdated: false,
            is_built_in: false,
        }
    }
}

/// The highlights that start within `span`, in order and apart.
pub fn highlights(file: &SourceFile, span: Span) -> Vec<Highlight> {
    let tree = file.tree();
    let mut all = Vec::new();
    for root in roots_within(tree, span) {
        let mut known = Vec::new();
        walk_root(root, file.root_table(), |line, _| {
            if let Line::Known(line) = line {
                known.push(line);
            }
        });
        let (mut known, mut last) = (known.into_iter().peekable(), None);
        for node in once(root).chain(root.descendants()) {
            last = known.next_if(|it| it.node.id() == node.id()).or(last);
            // The lines of an `and` or an `or` are tests as that line is.
            let line = last.filter(|it| {
                it.node.id() == node.id()
                    || it.is(ConditionKey::Test) && it.node.ids().contains(&node.id())
            });
            for token in node.tokens() {
                let whole = line.map_or_else(
                    || Highlight::new(token.span, by_its_looks(token)),
                    |line| by_its_place(&line, token),
                );
                add_with_names(file, whole, &mut all);
            }
        }
    }
    let (text, lines) = (tree.text(), tree.lines());
    for line in lines.line_at(span.start())..=lines.line_at(span.end()) {
        let content = Span::from(lines.content(text, line));
        let comment = lex_line(&text[content.range()]).find(|it| it.kind == LexemeKind::Comment);
        all.extend(comment.map(|it| Highlight::new(content.part(it.range), Style::Comment)));
    }
    all.retain(|it| span.touches(it.span.start()) && !it.span.range().is_empty());
    all.sort_by_key(|it| it.span);
    all
}

fn by_its_looks(token: Token<'_>) -> Style {
    match token.number() {
        Some(_) => Style::Number,
        None => Style::Text,
    }
}

/// Whether the arguments of a line name labels.
fn takes_label(line: &Statement<'_>) -> bool {
    use ConversationKey::{Branch, Goto, Label};
    matches!(line.key(), Some(Label | Goto | Branch)) || line.is(ParagraphKey::Goto)
}

fn by_its_place(line: &Statement<'_>, token: Token<'_>) -> Highlight {
    let is_script = line.key::<RootKey>().is_some()
        || line.key::<ConversationKey>().is_some()
        || line.key::<ParagraphKey>().is_some();
    // An open-ended list repeats its last argument, so a few tell what all the rest are.
    let place = line
        .arguments()
        .take(16)
        .position(|it| it.span == token.span);
    let is_key = line.argument(0).is_none_or(|first| token.span < first.span);
    let is_ending = Ending::from_keyword(token.text).is_some()
        && (line.is(ParagraphKey::Ending) || line.is(ConversationKey::Branch));
    let style = match line.spec.argument(place.unwrap_or(16)) {
        _ if line.is(ConditionKey::Test) || line.spec.is_assignment => match token.text {
            _ if token.number().is_some() => Style::Number,
            word if word.starts_with(char::is_alphabetic) => Style::Keyword,
            _ => Style::Operator,
        },
        _ if is_key
            && (is_script || line.modifier.is_some_and(|it| it.keyword() == token.text)) =>
        {
            Style::Keyword
        }
        _ if is_key => Style::Key,
        _ if is_ending => Style::Keyword,
        _ if takes_label(line) => Style::Label,
        Some(Argument::Declares(Symbol::Attribute)) => Style::Key,
        Some(Argument::Word(_) | Argument::Flag) => Style::Word,
        Some(Argument::Prose) => Style::Text,
        _ => by_its_looks(token),
    };
    Highlight {
        is_declaration: style == Style::Label && line.is(ConversationKey::Label),
        is_outdated: is_key && line.spec.successor.is_some(),
        ..Highlight::new(token.span, style)
    }
}

/// Adds a token, cut up where names stand in it.
fn add_with_names(file: &SourceFile, whole: Highlight, all: &mut Vec<Highlight>) {
    let mut done = whole.span.start();
    for mention in file.mentions_in(whole.span) {
        let is_whole = mention.name.range().len() + 2 >= whole.span.range().len();
        let span = if is_whole { whole.span } else { mention.name };
        if span.start() >= done {
            all.push(Highlight {
                span: (done..span.start()).into(),
                ..whole
            });
            all.push(Highlight {
                span,
                ..of_name(file, mention)
            });
            done = span.end();
        }
    }
    all.push(Highlight {
        span: (done..whole.span.end()).into(),
        ..whole
    });
}

fn of_name(file: &SourceFile, mention: &Mention) -> Highlight {
    let name = file.name_of(mention);
    let (style, is_built_in) = match mention.symbol {
        Symbol::Object(_) => (Style::Object, false),
        Symbol::Image | Symbol::Asteroid | Symbol::Sound | Symbol::Music => (Style::Asset, false),
        Symbol::Placeholder => (Style::Placeholder, placeholder::source(name).is_some()),
        Symbol::Condition => (Style::Condition, condition::built_in(name).is_some()),
        _ => (Style::Word, false),
    };
    Highlight {
        is_declaration: mention.role == Role::Defines,
        is_built_in,
        ..Highlight::new(mention.name, style)
    }
}
