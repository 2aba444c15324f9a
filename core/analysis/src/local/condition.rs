//! Tests and assignments that the game refuses, or reads otherwise than they look.

use skywright_schema::{Statement, condition};
use skywright_script::{
    Assignment, Expression, Goal, Mistake, Operator, SyntaxError, Term, TermKind,
};
use skywright_syntax::{Edit, Node, Token};

use super::{split, stray};
use crate::Code;
use crate::condition_set::ConditionSet;
use crate::findings::{Findings, Report, quoted};

pub(super) fn check_set(line: &Statement<'_>, set: &ConditionSet<'_>, findings: &mut Findings) {
    let ConditionSet {
        expression,
        demands,
    } = set;
    for &error in &expression.errors {
        let Some(node) = line.node.tree().node_at(error.span.start()) else {
            continue;
        };
        findings.condemn(
            Code::InvalidCondition,
            error.span,
            node.subtree_span(),
            || explain(error, node),
        );
    }
    check_terms(expression, findings);
    check_ranges(line.node, expression, findings);
    if let Some([first, second]) = demands.contradiction.filter(|_| !demands.is_never) {
        findings.report(Code::ImpossibleCondition, second.span, || {
            let line = line.node.tree().position(first.span.start()).line + 1;
            format!(
                "no value of {} passes both this test and that on line {line}",
                quoted(first.text)
            )
        });
    }
}

/// Reports tests of the die or the calendar for a value that it never has.
fn check_ranges(node: Node<'_>, set: &Expression<'_>, findings: &mut Findings) {
    const RANGES: [(&str, [i64; 2]); 3] =
        [("random", [0, 99]), ("month", [1, 12]), ("day", [1, 31])];
    let range = |name: &str| RANGES.iter().find(|it| it.0 == name).map(|it| it.1);
    if !set.names().any(|it| range(it.text).is_some()) {
        return;
    }
    for (test, _) in Goal::parse(node).tests() {
        if let [(name, span)] = &test.names[..]
            && let Some([least, most]) = range(name)
            && !(least..=most).any(|it| test.values.allow(it))
        {
            findings.report(Code::ImpossibleCondition, *span, || {
                format!("`{name}` runs from {least} to {most}, so this never holds")
            });
        }
    }
}

pub(super) fn check_assignment(
    line: &Statement<'_>,
    path: &[Statement<'_>],
    findings: &mut Findings,
) {
    let assignment = match Assignment::parse(line.node) {
        Ok(assignment) => assignment,
        Err(error) => {
            let is_stray = error.mistake == Mistake::NotAnAssignment;
            let (span, (code, report)) = match is_stray
                .then(|| stray::diagnose(line.node, line.table(), path))
                .flatten()
            {
                Some(diagnosis) => (line.node.first().span, diagnosis),
                None => (
                    error.span,
                    (Code::InvalidCondition, explain(error, line.node)),
                ),
            };
            return findings.condemn(code, span, line.node.subtree_span(), || report);
        }
    };
    let name = assignment.name;
    if condition::built_in(name.text).is_some_and(|it| it.is_read_only) {
        findings.condemn(Code::ReadOnlyCondition, name.span, name.span, || {
            let advice = if name.text == "credits" {
                "use `payment` or `fine`"
            } else {
                "use a name of your own"
            };
            format!(
                "the game works out {} itself, and ignores this; {advice}",
                quoted(name.text)
            )
        });
    }
    if let (Some(Operator::Divide), [divisor]) = (assignment.operator, &assignment.value.terms[..])
    {
        check_divisor(divisor, findings);
    }
    check_terms(&assignment.value, findings);
}

fn explain(SyntaxError { mistake, span }: SyntaxError, node: Node<'_>) -> Report {
    let written = &node.tree().text()[span.range()];
    let (keyword, token) = (node.first().text, quoted(written.trim_matches(['"', '`'])));
    let report = |reason: &str| Report::from(format!("the game cannot read this line: {reason}"));
    let swap = |reason, sign: &str| report(reason).guess([Edit::replace(span, sign)]);
    match mistake {
        Mistake::NoLines => report(&format!("indent the tests of `{keyword}` under it")),
        Mistake::UnexpectedLines => {
            report("only `and`, `or`, `min` and `max` take lines under them")
        }
        Mistake::AfterNever => report("`never` stands alone"),
        Mistake::NotOneName => {
            let name = node
                .token(1)
                .zip(node.tokens().next_back())
                .map(|(first, last)| first.span.cover(last.span));
            report(&format!(
                "`{keyword}` takes one name, in quotes if it has spaces, and no comparison"
            ))
            .guess(name.and_then(|span| split::rejoin(node, span)))
        }
        Mistake::BadName if written.contains('<') && written.contains('>') => {
            report("placeholders are not replaced in conditions")
        }
        Mistake::BadName => report(&format!(
            "{token} is neither a number nor a name, which starts with a letter"
        )),
        Mistake::NoValue => report(&format!("a number or a name is missing at {token}")),
        Mistake::NoOperator if written == "=" => swap("`=` assigns; to compare, write `==`", "=="),
        Mistake::NoOperator => report(&format!(
            "{token} is no operator; a name with spaces needs quotes"
        )),
        Mistake::Unbalanced => report("its brackets do not pair up; each needs spaces around it"),
        Mistake::NotAnAssignment if written == "==" => {
            swap("`==` compares; to assign, write `=`", "=")
        }
        Mistake::NotAnAssignment => report(&format!(
            "{} is no action, and no assignment such as `set name` or `name += 1`",
            quoted(keyword)
        )),
    }
}

fn check_terms(expression: &Expression<'_>, findings: &mut Findings) {
    /// The game reads brackets by recursion. It is known to survive this many.
    const MOST_BRACKETS: usize = 1000;
    // The last term of each value that waits for an operator, and the brackets in that value.
    let mut stack: Vec<(Term<'_>, usize)> = Vec::new();
    for &term in &expression.terms {
        let count = match term.kind {
            TermKind::Number(_) | TermKind::Name => 0,
            TermKind::Not | TermKind::Brackets => 1,
            TermKind::Apply(_, count) => count,
        };
        let start = stack.len().saturating_sub(count);
        match (term.kind, &stack[start..]) {
            (TermKind::Number(_), _) => check_literal(term.token, findings),
            (TermKind::Name, _) => check_name(term.token, findings),
            (TermKind::Apply(operator, _), [(left, _), (right, _)]) => {
                check_pair(term.token, operator, left, right, findings)
            }
            _ => {}
        }
        let depth = stack.drain(start..).map(|it| it.1).max().unwrap_or(0)
            + usize::from(term.kind == TermKind::Brackets);
        if term.kind == TermKind::Brackets && depth == MOST_BRACKETS + 1 {
            findings.report(Code::OverwhelmsGame, term.token.span, || {
                format!("brackets nested more than {MOST_BRACKETS} deep can crash the game; split the expression")
            });
        }
        stack.push((term, depth));
    }
}

fn check_literal(token: Token<'_>, findings: &mut Findings) {
    let Some(value) = token.number() else { return };
    let advice = if token.text.starts_with(['e', 'E']) {
        "if it is a condition, give it another name"
    } else if super::argument::is_outsize(value) {
        return findings.report(Code::GarbledNumber, token.span, || {
            format!("a condition cannot hold {value:e}; use at most 18 digits")
        });
    } else if value.fract() != 0.0 {
        "conditions are whole numbers, so multiply first and then divide"
    } else {
        return;
    };
    findings.report(Code::SuspectExpression, token.span, || {
        format!(
            "the game reads {} as the number {}; {advice}",
            quoted(token.text),
            value as i64
        )
    });
}

fn check_name(token: Token<'_>, findings: &mut Findings) {
    let is_bare = token.span == token.text_span();
    if is_bare
        && token
            .text
            .contains(['<', '>', '=', '+', '*', '%', '(', ')'])
    {
        findings.condemn(Code::SuspectExpression, token.span, token.span, || {
            format!(
                "the game reads {} as one name; put spaces around operators and brackets",
                quoted(token.text)
            )
        });
    }
}

fn check_pair(
    sign: Token<'_>,
    operator: Operator,
    left: &Term<'_>,
    right: &Term<'_>,
    findings: &mut Findings,
) {
    let inner = match left.kind {
        // The head of a block stands before its lines, and an operator after its left value.
        TermKind::Apply(inner, 2) if left.token.span < sign.span => Some(inner),
        _ => None,
    };
    let message = match (inner, operator) {
        (_, Operator::Divide | Operator::Remainder) => return check_divisor(right, findings),
        (Some(inner), _) if inner.compares() && operator.compares() => {
            "this compares the 0 or 1 of the comparison before it; write each on a line of its own"
        }
        (Some(Operator::Or), Operator::And) => {
            "`and` binds no tighter than `or`, so this takes in all before it; use brackets"
        }
        _ => return,
    };
    findings.report(Code::SuspectExpression, sign.span, || message);
}

fn check_divisor(divisor: &Term<'_>, findings: &mut Findings) {
    if divisor.kind == TermKind::Number(0) && divisor.token.number() == Some(0.0) {
        findings.report(
            Code::SuspectExpression,
            divisor.token.span,
            || "this divides by zero",
        );
    }
}
