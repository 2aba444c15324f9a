//! A set of conditions, read once for all that learn from it.

use skywright_schema::Statement;
use skywright_schema::tables::ConditionKey;
use skywright_script::{Demands, Expression};

pub(crate) struct ConditionSet<'tree> {
    pub(crate) expression: Expression<'tree>,
    pub(crate) demands: Demands<'tree>,
}

impl<'tree> ConditionSet<'tree> {
    /// The set under a line, if its key takes one.
    pub(crate) fn under(line: &Statement<'tree>) -> Option<Self> {
        line.spec.opens::<ConditionKey>().then(|| {
            let expression = Expression::parse_set(line.node);
            Self {
                demands: expression.demands(),
                expression,
            }
        })
    }
}
