//! What a test demands of single conditions.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use skywright_syntax::Token;
use smallvec::SmallVec;

use crate::{Expression, Operator, TermKind, is_chance};

/// The values that one condition may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirement<'tree> {
    /// The condition, where it is last tested.
    pub name: Token<'tree>,
    least: i64,
    most: i64,
    /// A value between those that is ruled out.
    except: Option<i64>,
}

impl Requirement<'_> {
    /// Whether the condition may have this value.
    pub fn allows(&self, value: i64) -> bool {
        (self.least..=self.most).contains(&value) && self.except != Some(value)
    }

    /// Whether every value that this allows, `other` allows too.
    pub fn implies(&self, other: &Self) -> bool {
        let is_within = other.least <= self.least && self.most <= other.most;
        is_within && other.except.is_none_or(|value| !self.allows(value))
    }

    fn excludes(&self, other: &Self) -> bool {
        let (least, most) = (self.least.max(other.least), self.most.min(other.most));
        least > most || (least == most && !(self.allows(least) && other.allows(least)))
    }

    fn is_impossible(&self) -> bool {
        self.least > self.most || (self.least == self.most && !self.allows(self.least))
    }
}

/// All that can be said of single conditions when a test holds.
#[derive(Clone, Debug, Default)]
pub struct Demands<'tree> {
    requirements: FxHashMap<&'tree str, Requirement<'tree>>,
    /// Whether meeting the requirements is also enough for the test to hold.
    is_sufficient: bool,
    /// Whether the test says `never`, or the like, on every way through it.
    pub is_never: bool,
    /// Two tests of one condition that must both hold, and cannot.
    pub contradiction: Option<[Token<'tree>; 2]>,
}

impl<'tree> Demands<'tree> {
    /// What is required of a condition.
    pub fn of(&self, name: &str) -> Option<&Requirement<'tree>> {
        self.requirements.get(name)
    }

    /// What is required of each, in no order.
    pub fn requirements(&self) -> impl Iterator<Item = &Requirement<'tree>> {
        self.requirements.values()
    }

    /// Whether `other` holds whenever this does.
    pub fn implies(&self, other: &Self) -> bool {
        let is_met = |theirs: &Requirement<'_>| {
            self.of(theirs.name.text)
                .is_some_and(|it| it.implies(theirs))
        };
        other.is_sufficient && other.requirements.values().all(is_met)
    }

    /// Whether `other` cannot hold when this does.
    pub fn excludes(&self, other: &Self) -> bool {
        other.requirements.values().any(|theirs| {
            self.of(theirs.name.text)
                .is_some_and(|it| it.excludes(theirs))
        })
    }

    fn one(name: Token<'tree>, least: i64, most: i64, except: Option<i64>) -> Self {
        if is_chance(name.text) {
            return Self::default();
        }
        let requirement = Requirement {
            name,
            least,
            most,
            except,
        };
        let requirements = std::iter::once((name.text, requirement)).collect();
        Self {
            requirements,
            is_sufficient: true,
            ..Self::default()
        }
    }

    fn and(mut self, mut other: Self) -> Self {
        // Moving the smaller into the larger keeps deep nesting from taking quadratic time.
        if self.requirements.len() < other.requirements.len() {
            std::mem::swap(&mut self, &mut other);
        }
        self.is_sufficient &= other.is_sufficient;
        self.is_never |= other.is_never;
        self.contradiction = self.contradiction.or(other.contradiction);
        let mut theirs: SmallVec<[_; 2]> = other.requirements.into_values().collect();
        theirs.sort_by_key(|it| it.name.span);
        for new in theirs {
            match self.requirements.entry(new.name.text) {
                Entry::Vacant(entry) => drop(entry.insert(new)),
                Entry::Occupied(mut entry) => {
                    let old = entry.get_mut();
                    let mut names = [old.name, new.name];
                    names.sort_by_key(|name| name.span);
                    self.is_sufficient &= old.except.zip(new.except).is_none_or(|(a, b)| a == b);
                    *old = Requirement {
                        name: names[1],
                        least: old.least.max(new.least),
                        most: old.most.min(new.most),
                        except: old.except.or(new.except),
                    };
                    self.contradiction =
                        self.contradiction.or(old.is_impossible().then_some(names));
                }
            }
        }
        self
    }

    /// An alternative that contradicts itself is as much a slip as a whole test that does.
    fn or(self, other: Self) -> Self {
        Self {
            is_never: self.is_never && other.is_never,
            contradiction: self.contradiction.or(other.contradiction),
            ..Self::default()
        }
    }
}

/// What is known of one value on the way through an expression.
enum Known<'tree> {
    Number(i64),
    Name(Token<'tree>),
    Test(Demands<'tree>),
}

impl<'tree> Known<'tree> {
    fn into_test(self) -> Demands<'tree> {
        match self {
            Self::Number(value) => Demands {
                is_never: value == 0,
                is_sufficient: value != 0,
                ..Demands::default()
            },
            Self::Name(name) => Demands::one(name, i64::MIN, i64::MAX, Some(0)),
            Self::Test(demands) => demands,
        }
    }

    fn join(self, operator: Operator, other: Self) -> Self {
        Self::Test(match (self, operator, other) {
            (left, Operator::And, right) => left.into_test().and(right.into_test()),
            (left, Operator::Or, right) => left.into_test().or(right.into_test()),
            (Self::Name(name), _, Self::Number(value)) => compare(name, operator, value, false),
            (Self::Number(value), _, Self::Name(name)) => compare(name, operator, value, true),
            _ => Demands::default(),
        })
    }
}

fn compare(name: Token<'_>, operator: Operator, value: i64, is_mirrored: bool) -> Demands<'_> {
    let (least, most) = match (operator, is_mirrored) {
        (Operator::Unequal, _) => return Demands::one(name, i64::MIN, i64::MAX, Some(value)),
        (Operator::Equal, _) => (value, value),
        (Operator::Less, false) | (Operator::Greater, true) => (i64::MIN, value.saturating_sub(1)),
        (Operator::Greater, false) | (Operator::Less, true) => (value.saturating_add(1), i64::MAX),
        (Operator::AtMost, false) | (Operator::AtLeast, true) => (i64::MIN, value),
        (Operator::AtLeast, false) | (Operator::AtMost, true) => (value, i64::MAX),
        _ => return Demands::default(),
    };
    Demands::one(name, least, most, None)
}

impl<'tree> Expression<'tree> {
    /// Whether it says `never`, or the like, on every way through it.
    pub fn is_never(&self) -> bool {
        let has_zero = self.terms.iter().any(|it| it.kind == TermKind::Number(0));
        has_zero && self.demands().is_never
    }

    /// What must be so for it to hold. Of one that has errors, nothing is known.
    pub fn demands(&self) -> Demands<'tree> {
        let mut stack: Vec<Known<'tree>> = Vec::with_capacity(self.terms.len());
        for term in self.terms.iter().filter(|_| self.errors.is_empty()) {
            let value = match term.kind {
                TermKind::Number(value) => Some(Known::Number(value)),
                TermKind::Name => Some(Known::Name(term.token)),
                TermKind::Not => stack
                    .pop()
                    .map(|it| it.join(Operator::Equal, Known::Number(0))),
                TermKind::Brackets => stack.pop(),
                TermKind::Apply(operator, count) => {
                    let values = stack.drain(stack.len().saturating_sub(count)..);
                    values.reduce(|left, right| left.join(operator, right))
                }
            };
            stack.extend(value);
        }
        stack.pop().map(Known::into_test).unwrap_or_default()
    }
}
