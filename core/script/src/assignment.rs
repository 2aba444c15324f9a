//! Lines that change a condition.

use skywright_syntax::{Node, Token};

use crate::expression::only_name;
use crate::{Expression, Mistake, Operator, SyntaxError, TermKind, is_condition_name};

/// A change to one condition.
#[derive(Clone, Debug)]
pub struct Assignment<'tree> {
    /// The condition.
    pub name: Token<'tree>,
    /// How the value is joined to the old one, unless it takes its place.
    pub operator: Option<Operator>,
    /// The value.
    pub value: Expression<'tree>,
}

impl<'tree> Assignment<'tree> {
    /// Reads one line.
    pub fn parse(line: Node<'tree>) -> Result<Self, SyntaxError> {
        let first = line.first();
        let constant = |name, operator, number| {
            let mut value = Expression::default();
            value.push(TermKind::Number(number), first);
            Ok(Self {
                name,
                operator,
                value,
            })
        };
        let sign = line.token(1).unwrap_or(first);
        let operator = match (first.text, sign.text, line.tokens().len()) {
            ("set", ..) => return constant(only_name(line)?, None, 1),
            ("clear", ..) => return constant(only_name(line)?, None, 0),
            (name, "++" | "--", 2) if !is_condition_name(name) => {
                return Err(Mistake::BadName.at(first.span));
            }
            (_, "++", 2) => return constant(first, Some(Operator::Add), 1),
            (_, "--", 2) => return constant(first, Some(Operator::Subtract), 1),
            (_, "=", 2..) => None,
            (_, "+=", 2..) => Some(Operator::Add),
            (_, "-=", 2..) => Some(Operator::Subtract),
            (_, "*=", 2..) => Some(Operator::Multiply),
            (_, "/=", 2..) => Some(Operator::Divide),
            (_, "<?=", 2..) => Some(Operator::Min),
            (_, ">?=", 2..) => Some(Operator::Max),
            _ => return Err(Mistake::NotAnAssignment.at(sign.span)),
        };
        if line.has_children() {
            return Err(Mistake::UnexpectedLines.at(line.span()));
        }
        let mut value = Expression::default();
        value.read_value(sign, line.tokens().skip(2))?;
        Ok(Self {
            name: first,
            operator,
            value,
        })
    }
}
