//! Numbers that the game cannot read.

use skywright_schema::{Argument, Statement};

use super::{Findings, quoted};
use crate::Code;

pub(super) fn check(line: &Statement<'_>, findings: &mut Findings) {
    for (argument, token) in line.typed_arguments() {
        if argument == Argument::Number && token.number().is_none() {
            findings.report(Code::InvalidNumber, token.span, || {
                format!(
                    "{} is not a number, so the game reads it as 0",
                    quoted(token.text)
                )
            });
        }
    }
}
