//! A set of conditions as something to bring about.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skywright_syntax::{Node, NodeId, Shift, Span, Token};
use smallvec::SmallVec;

use crate::{Expression, Operator, TermKind, is_chance};

/// Groups that are nested deeper than this are opaque, so any walk of a goal may recurse.
const DEEPEST: usize = 16;

/// What must be so for a set of conditions to hold. It does not borrow from its tree.
#[derive(Clone, Debug)]
pub enum Goal {
    /// All of these. With none, it always holds.
    All(Vec<Goal>),
    /// One of these. With none, it never holds.
    Any(Vec<Goal>),
    /// Some conditions have certain values.
    Test(Test),
    /// A line that says nothing so simple.
    Opaque {
        /// The line.
        line: NodeId,
        /// Whether it must hold, or must not.
        holds: bool,
        /// Each condition that it reads, as a test of whether that is set.
        reads: Vec<Test>,
    },
}

/// A demand on one condition, or on the sum of several.
#[derive(Clone, Debug)]
pub struct Test {
    /// The conditions, and where each is named.
    pub names: Vec<(Arc<str>, Span)>,
    /// What their sum may be.
    pub values: Values,
}

/// The numbers in a range, or all but those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values {
    /// The start of the range.
    pub least: i64,
    /// Its last number.
    pub most: i64,
    /// Whether they are the numbers outside it.
    pub is_outside: bool,
}

impl Values {
    /// Every number but 0.
    pub const SET: Self = Self::exactly(0).complement();

    /// One number.
    pub const fn exactly(value: i64) -> Self {
        Self::within(value, value)
    }

    /// The numbers from `least` to `most`.
    pub const fn within(least: i64, most: i64) -> Self {
        Self {
            least,
            most,
            is_outside: false,
        }
    }

    /// All the others.
    pub const fn complement(self) -> Self {
        Self {
            is_outside: !self.is_outside,
            ..self
        }
    }

    /// Whether `value` is among them.
    pub fn allow(self, value: i64) -> bool {
        (self.least..=self.most).contains(&value) != self.is_outside
    }

    /// How far `value` is from the nearest of them.
    pub fn distance(self, value: i64) -> u64 {
        let edges = match self.is_outside {
            _ if self.allow(value) => return 0,
            true => [self.least.checked_sub(1), self.most.checked_add(1)],
            false => [Some(self.least), Some(self.most)],
        };
        let distances = edges.into_iter().flatten().map(|it| it.abs_diff(value));
        distances.min().unwrap_or(u64::MAX)
    }

    /// The values of `x` for which `x operator value` holds or, mirrored, `value operator x`.
    pub(crate) fn compared(operator: Operator, value: i64, is_mirrored: bool) -> Option<Self> {
        let (up_to, from) = (Self::within(i64::MIN, value), Self::within(value, i64::MAX));
        Some(match (operator, is_mirrored) {
            (Operator::Equal, _) => Self::exactly(value),
            (Operator::Unequal, _) => Self::exactly(value).complement(),
            (Operator::AtMost, false) | (Operator::AtLeast, true) => up_to,
            (Operator::AtLeast, false) | (Operator::AtMost, true) => from,
            (Operator::Less, false) | (Operator::Greater, true) => from.complement(),
            (Operator::Greater, false) | (Operator::Less, true) => up_to.complement(),
            _ => return None,
        })
    }
}

impl Test {
    /// The sum of its conditions.
    pub fn sum(&self, mut value: impl FnMut(&Arc<str>) -> i64) -> i64 {
        self.names
            .iter()
            .fold(0, |sum, (name, _)| sum.wrapping_add(value(name)))
    }

    /// Whether it reads a roll of the dice.
    pub fn is_chance(&self) -> bool {
        self.names.iter().any(|(name, _)| is_chance(name))
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl Goal {
    /// The same goal, for lines that have moved.
    pub fn shifted(&self, shift: Shift) -> Self {
        let all = |parts: &[Self]| parts.iter().map(|it| it.shifted(shift)).collect();
        let test = |test: &Test| Test {
            names: Vec::from_iter(
                test.names
                    .iter()
                    .map(|(name, span)| (Arc::clone(name), shift.span(*span))),
            ),
            values: test.values,
        };
        match self {
            Self::All(parts) => Self::All(all(parts)),
            Self::Any(parts) => Self::Any(all(parts)),
            Self::Test(it) => Self::Test(test(it)),
            Self::Opaque { line, holds, reads } => Self::Opaque {
                line: shift.node(*line),
                holds: *holds,
                reads: reads.iter().map(test).collect(),
            },
        }
    }

    /// Reads the lines under `node`, all of which must hold.
    pub fn parse(node: Node<'_>) -> Self {
        Self::of_lines(node, true, DEEPEST)
    }

    /// What must be so for it not to hold.
    pub fn negated(self) -> Self {
        let negate = |parts: Vec<Self>| parts.into_iter().map(Self::negated).collect();
        match self {
            Self::All(parts) => Self::Any(negate(parts)),
            Self::Any(parts) => Self::All(negate(parts)),
            Self::Test(test) => Self::Test(Test {
                values: test.values.complement(),
                ..test
            }),
            Self::Opaque { line, holds, reads } => Self::Opaque {
                line,
                reads,
                holds: !holds,
            },
        }
    }

    /// Whether it holds, if `leaf` says so of each part that is no group.
    pub fn holds(&self, leaf: &mut impl FnMut(&Self) -> bool) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|it| it.holds(leaf)),
            Self::Any(parts) => parts.iter().any(|it| it.holds(leaf)),
            _ => leaf(self),
        }
    }

    /// Whether it cannot hold, whatever the conditions are.
    pub fn is_never(&self) -> bool {
        !self.holds(&mut |_| true)
    }

    /// Values for its conditions with which it surely holds, if a short search finds some.
    /// It tries only values that are not negative, since few conditions ever are.
    pub fn example(&self) -> Option<Vec<(Arc<str>, i64)>> {
        const MOST_WORK: usize = 1 << 16;
        let tests = self.tests();
        let mut candidates: BTreeMap<&Arc<str>, BTreeSet<i64>> = BTreeMap::new();
        for (Test { names, values }, _) in &tests {
            let edges = [
                values.least.checked_sub(1),
                Some(values.least),
                values.most.checked_add(1),
                Some(0),
            ];
            for (name, _) in names {
                candidates
                    .entry(name)
                    .or_default()
                    .extend(edges.iter().flatten().filter(|&&it| it >= 0));
            }
        }
        let count = candidates
            .values()
            .fold(1_usize, |count, it| count.saturating_mul(it.len()));
        let size: usize = tests.iter().map(|(it, _)| it.names.len()).sum();
        (0..count.min(MOST_WORK / size.max(1))).find_map(|mut number| {
            let mut pick = |values: &BTreeSet<i64>| {
                let value = values.iter().nth(number % values.len());
                number /= values.len();
                value.copied().unwrap_or(0)
            };
            let picked: BTreeMap<_, _> = candidates
                .iter()
                .map(|(&name, values)| (name, pick(values)))
                .collect();
            let holds = self.holds(&mut |leaf| match leaf {
                Self::Test(test) => test.values.allow(test.sum(|name| picked[name])),
                _ => false,
            });
            holds.then(|| {
                picked
                    .into_iter()
                    .map(|(name, value)| (Arc::clone(name), value))
                    .collect()
            })
        })
    }

    /// Each of its tests, and whether it cannot do without that one.
    pub fn tests(&self) -> Vec<(&Test, bool)> {
        let mut tests = Vec::new();
        self.gather_tests(true, &mut tests);
        tests
    }

    fn gather_tests<'a>(&'a self, is_needed: bool, tests: &mut Vec<(&'a Test, bool)>) {
        let (parts, is_needed) = match self {
            Self::All(parts) => (parts, is_needed),
            Self::Any(parts) => (parts, is_needed && parts.len() == 1),
            Self::Test(test) => return tests.push((test, is_needed)),
            Self::Opaque { .. } => return,
        };
        for part in parts {
            part.gather_tests(is_needed, tests);
        }
    }

    fn of_lines(node: Node<'_>, needs_all: bool, depth: usize) -> Self {
        let part = |line: Node<'_>| {
            let opaque = || {
                let read = |name: Token<'_>| Test {
                    names: vec![(name.text.into(), name.span)],
                    values: Values::SET,
                };
                Self::Opaque {
                    line: line.id(),
                    holds: true,
                    reads: Expression::parse_clause(line).names().map(read).collect(),
                }
            };
            match Operator::of_group(line) {
                Some(group @ (Operator::And | Operator::Or))
                    if depth > 0 && line.has_children() =>
                {
                    Self::of_lines(line, group == Operator::And, depth - 1)
                }
                Some(_) => opaque(),
                None => Self::of_line(&Expression::parse_clause(line)).unwrap_or_else(opaque),
            }
        };
        let parts = node.children().map(part).collect();
        if needs_all {
            Self::All(parts)
        } else {
            Self::Any(parts)
        }
    }

    fn of_line(expression: &Expression<'_>) -> Option<Self> {
        let mut stack = SmallVec::<[Known; 2]>::new();
        for term in expression
            .terms
            .iter()
            .filter(|_| expression.errors.is_empty())
        {
            let value = match term.kind {
                TermKind::Number(value) => Known::Number(value),
                TermKind::Name => Known::name(term.token),
                TermKind::Not => stack.pop()?.join(Operator::Equal, Known::Number(0))?,
                TermKind::Brackets => continue,
                TermKind::Apply(operator, count) => {
                    let mut values = stack.drain(stack.len().checked_sub(count)?..);
                    let first = values.next()?;
                    values.try_fold(first, |left, right| left.join(operator, right))?
                }
            };
            stack.push(value);
        }
        Some(stack.pop()?.into_goal().0)
    }
}

/// What is known of one value on the way through a line.
enum Known {
    Number(i64),
    Sum(Vec<(Arc<str>, Span)>),
    /// With how deep it is.
    Truth(Goal, usize),
}

impl Known {
    fn name(token: Token<'_>) -> Self {
        Self::Sum(vec![(token.text.into(), token.span)])
    }

    fn into_goal(self) -> (Goal, usize) {
        match self {
            Self::Number(0) => (Goal::Any(Vec::new()), 0),
            Self::Number(_) => (Goal::default(), 0),
            Self::Sum(names) => {
                let values = Values::SET;
                (Goal::Test(Test { names, values }), 0)
            }
            Self::Truth(goal, depth) => (goal, depth),
        }
    }

    fn join(self, operator: Operator, other: Self) -> Option<Self> {
        let test = |names, value, is_mirrored| {
            let values = Values::compared(operator, value, is_mirrored)?;
            Some(Self::Truth(Goal::Test(Test { names, values }), 0))
        };
        match (self, operator, other) {
            (Self::Number(left), _, Self::Number(right)) => {
                Some(Self::Number(operator.apply(left, right)))
            }
            (left, Operator::And | Operator::Or, right) => {
                let ((left, left_depth), (right, right_depth)) =
                    (left.into_goal(), right.into_goal());
                let (mut parts, depth) = match (operator, left) {
                    (Operator::And, Goal::All(parts)) | (Operator::Or, Goal::Any(parts)) => {
                        (parts, left_depth)
                    }
                    (_, left) => (vec![left], left_depth + 1),
                };
                parts.push(right);
                let group = if operator == Operator::And {
                    Goal::All
                } else {
                    Goal::Any
                };
                let depth = depth.max(right_depth + 1);
                (depth <= DEEPEST).then(|| Self::Truth(group(parts), depth))
            }
            (Self::Sum(mut left), Operator::Add, Self::Sum(mut right)) => {
                // Moving the smaller into the larger keeps deep nesting from taking quadratic time.
                if left.len() < right.len() {
                    std::mem::swap(&mut left, &mut right);
                }
                left.append(&mut right);
                Some(Self::Sum(left))
            }
            (Self::Sum(names), _, Self::Number(value)) => test(names, value, false),
            (Self::Number(value), _, Self::Sum(names)) => test(names, value, true),
            _ => None,
        }
    }
}
