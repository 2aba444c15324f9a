//! Tests and values, read into postfix order.

use skywright_syntax::{Node, Span, Token};
use smallvec::SmallVec;

/// A set of conditions, or the value of an assignment.
#[derive(Clone, Debug, Default)]
pub struct Expression<'tree> {
    /// Each term comes after those that it works on.
    pub terms: Vec<Term<'tree>>,
    /// The first fault of each line that the game refuses. With any, the whole is of no use.
    pub errors: Vec<SyntaxError>,
}

/// One step in working out an [`Expression`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term<'tree> {
    /// What it does.
    pub kind: TermKind,
    /// The token that gives it.
    pub token: Token<'tree>,
}

/// The kinds of [`Term`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermKind {
    /// Gives a number. `never` is 0.
    Number(i64),
    /// Gives the value of the condition that the token names.
    Name,
    /// Gives whether the last value is 0.
    Not,
    /// Joins so many of the last values, from the left.
    Apply(Operator, usize),
    /// Marks the last value as written in brackets.
    Brackets,
}

macro_rules! operators {
    ($($operator:ident $symbol:literal $precedence:expr,)+) => {
        /// A way to join values.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operator {
            $(#[doc = concat!("`", $symbol, "`")] $operator,)+
        }

        impl Operator {
            fn parse(text: &str) -> Option<Self> {
                match text {
                    $($symbol => Some(Self::$operator),)+
                    _ => None,
                }
            }

            /// How it is written.
            pub fn symbol(self) -> &'static str {
                match self {
                    $(Self::$operator => $symbol,)+
                }
            }

            /// How tightly it binds between two values. A function cannot stand there.
            fn precedence(self) -> Option<u8> {
                match self {
                    $(Self::$operator => $precedence,)+
                }
            }
        }
    };
}

operators! {
    Multiply "*" Some(3),
    Divide "/" Some(3),
    Remainder "%" Some(3),
    Add "+" Some(2),
    Subtract "-" Some(2),
    Equal "==" Some(1),
    Unequal "!=" Some(1),
    Less "<" Some(1),
    Greater ">" Some(1),
    AtMost "<=" Some(1),
    AtLeast ">=" Some(1),
    And "and" Some(0),
    Or "or" Some(0),
    Min "min" None,
    Max "max" None,
}

impl Operator {
    /// Whether it gives 1 or 0 by comparing two values.
    pub fn compares(self) -> bool {
        self.precedence() == Self::Equal.precedence()
    }

    /// Joins two values as the game does. Overflow wraps, and dividing by zero is no error.
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Divide if right == 0 => i64::MAX,
            Self::Remainder if right == 0 => left,
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.wrapping_div(right),
            Self::Remainder => left.wrapping_rem(right),
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::Greater => (left > right).into(),
            Self::AtMost => (left <= right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::And if right == 0 => 0,
            Self::Or if left == 0 => right,
            Self::And | Self::Or => left,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }

    /// The operator that joins the lines under `line`, if that is all that it says.
    pub fn of_group(line: Node<'_>) -> Option<Self> {
        let is_alone = line.tokens().len() == 1;
        Self::parse(line.first().text).filter(|it| is_alone && it.takes_lines())
    }

    fn takes_lines(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Min | Self::Max)
    }
}

/// A line of conditions that the game refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// What is wrong.
    pub mistake: Mistake,
    /// Where.
    pub span: Span,
}

/// The kinds of [`SyntaxError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// `and`, `or`, `min` or `max` has no lines under it.
    NoLines,
    /// Some other line has lines under it.
    UnexpectedLines,
    /// `has`, `not`, `set` or `clear` is not followed by exactly one token.
    NotOneName,
    /// Something follows `never`.
    AfterNever,
    /// A token cannot be the name of a condition.
    BadName,
    /// A value should stand here, or after this if it ends the line.
    NoValue,
    /// An operator should stand here.
    NoOperator,
    /// A bracket has no partner, or `min` or `max` has none after it.
    Unbalanced,
    /// A line that should assign has no operator that does.
    NotAnAssignment,
}

impl Mistake {
    pub(crate) fn at(self, span: Span) -> SyntaxError {
        SyntaxError {
            mistake: self,
            span,
        }
    }
}

/// Whether the game takes `text` for the name of a condition.
pub fn is_condition_name(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_alphabetic()) && !matches!(text, "true" | "false")
}

/// Whether the condition gives a new number each time that it is read.
pub fn is_chance(name: &str) -> bool {
    name == "random" || name.starts_with("roll: ")
}

impl<'tree> Expression<'tree> {
    /// Reads the lines under `node`, all of which must hold.
    pub fn parse_set(node: Node<'tree>) -> Self {
        Self::parse_group(node, Operator::And)
    }

    /// Reads one line of a set, with any lines under it.
    pub fn parse_clause(line: Node<'tree>) -> Self {
        let mut clause = Self::default();
        match clause.read_line(line) {
            Some(operator) => Self::parse_group(line, operator),
            None => clause,
        }
    }

    fn parse_group(node: Node<'tree>, operator: Operator) -> Self {
        let mut set = Self::default();
        set.terms.reserve(2 * node.children().count() + 2);
        let mut open = SmallVec::<[_; 2]>::from_iter([(node, operator, node.children(), 0)]);
        while let Some((parent, operator, lines, count)) = open.last_mut() {
            let Some(line) = lines.next() else {
                set.push(TermKind::Apply(*operator, *count), parent.first());
                open.pop();
                continue;
            };
            *count += 1;
            if let Some(operator) = set.read_line(line) {
                open.push((line, operator, line.children(), 0));
            }
        }
        set
    }

    /// Reads a line or, if it heads a group, gives the operator that joins those under it.
    fn read_line(&mut self, line: Node<'tree>) -> Option<Operator> {
        let length = self.terms.len();
        let outcome = match (Operator::of_group(line), line.has_children()) {
            (Some(operator), true) => return Some(operator),
            (Some(_), false) => Err(Mistake::NoLines.at(line.span())),
            (None, true) => Err(Mistake::UnexpectedLines.at(line.span())),
            (None, false) => self.read_test(line),
        };
        if let Err(error) = outcome {
            self.errors.push(error);
            self.terms.truncate(length);
            self.push(TermKind::Number(0), line.first());
        }
        None
    }

    /// The tokens that name the conditions that it reads.
    pub fn names(&self) -> impl Iterator<Item = Token<'tree>> {
        let names = self.terms.iter().filter(|term| term.kind == TermKind::Name);
        names.map(|term| term.token)
    }

    pub(crate) fn push(&mut self, kind: TermKind, token: Token<'tree>) {
        self.terms.push(Term { kind, token });
    }

    fn read_test(&mut self, line: Node<'tree>) -> Result<(), SyntaxError> {
        let first = line.first();
        match (first.text, line.token(1)) {
            ("never", None) => self.push(TermKind::Number(0), first),
            ("never", Some(more)) => return Err(Mistake::AfterNever.at(more.span)),
            ("has", _) => self.push(TermKind::Name, only_name(line)?),
            ("not", _) => {
                self.push(TermKind::Name, only_name(line)?);
                self.push(TermKind::Not, first);
            }
            _ => return self.read_value(first, line.tokens()),
        }
        Ok(())
    }

    /// Reads values with operators between them. `before` is blamed if there are none.
    pub(crate) fn read_value(
        &mut self,
        before: Token<'tree>,
        mut tokens: impl Iterator<Item = Token<'tree>>,
    ) -> Result<(), SyntaxError> {
        let mut pending = Vec::new();
        let (mut wants_value, mut last) = (true, before);
        while let Some(token) = tokens.next() {
            last = token;
            let operator = Operator::parse(token.text);
            let precedence = operator.and_then(Operator::precedence);
            match (wants_value, token.text, operator.zip(precedence)) {
                (true, "(", _) => pending.push(Pending::Open(token, TermKind::Brackets)),
                (true, _, Some(_)) => return Err(Mistake::NoValue.at(token.span)),
                (true, _, None) => match operator {
                    Some(function) if tokens.next().is_some_and(|it| it.text == "(") => {
                        pending.push(Pending::Open(token, TermKind::Apply(function, 1)));
                    }
                    Some(_) => return Err(Mistake::Unbalanced.at(token.span)),
                    None => {
                        self.push(operand(token)?, token);
                        wants_value = false;
                    }
                },
                (false, _, Some((operator, precedence))) => {
                    self.settle(&mut pending, precedence);
                    pending.push(Pending::Infix(token, operator, precedence));
                    wants_value = true;
                }
                (false, ")" | ",", None) => {
                    self.settle(&mut pending, 0);
                    wants_value = token.text == ",";
                    match (pending.pop(), wants_value) {
                        (Some(Pending::Open(start, kind)), false) => self.push(kind, start),
                        (Some(Pending::Open(start, TermKind::Apply(function, count))), true) => {
                            pending
                                .push(Pending::Open(start, TermKind::Apply(function, count + 1)));
                        }
                        _ => return Err(Mistake::Unbalanced.at(token.span)),
                    }
                }
                (false, _, None) => return Err(Mistake::NoOperator.at(token.span)),
            }
        }
        if wants_value {
            return Err(Mistake::NoValue.at(last.span));
        }
        self.settle(&mut pending, 0);
        match pending.last() {
            Some(Pending::Open(start, _)) => Err(Mistake::Unbalanced.at(start.span)),
            _ => Ok(()),
        }
    }

    /// Applies the waiting operators that bind at least this tightly.
    fn settle(&mut self, pending: &mut Vec<Pending<'tree>>, precedence: u8) {
        while let Some(&Pending::Infix(token, operator, theirs)) = pending.last()
            && theirs >= precedence
        {
            pending.pop();
            self.push(TermKind::Apply(operator, 2), token);
        }
    }
}

/// What waits for the rest of its values.
#[derive(Clone, Copy)]
enum Pending<'tree> {
    Infix(Token<'tree>, Operator, u8),
    /// A bracket or a function, and the term that closing it gives.
    Open(Token<'tree>, TermKind),
}

fn operand(token: Token<'_>) -> Result<TermKind, SyntaxError> {
    match token.number().filter(|_| !token.text.is_empty()) {
        Some(number) => Ok(TermKind::Number(number as i64)),
        None if is_condition_name(token.text) => Ok(TermKind::Name),
        None if matches!(token.text, ")" | ",") => Err(Mistake::NoValue.at(token.span)),
        None => Err(Mistake::BadName.at(token.span)),
    }
}

/// The name after the keyword that starts `line`.
pub(crate) fn only_name(line: Node<'_>) -> Result<Token<'_>, SyntaxError> {
    match [1, 2].map(|index| line.token(index)) {
        [Some(name), None] if is_condition_name(name.text) => Ok(name),
        [Some(name), None] => Err(Mistake::BadName.at(name.span)),
        _ => Err(Mistake::NotOneName.at(line.span())),
    }
}
