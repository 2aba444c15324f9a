//! What a flow graph says of each step of a conversation.

use skywright_script::{Step, StepKind};
use skywright_syntax::Node;

/// The most steps that a flow graph is drawn for. The longest conversation of the game has 158.
pub const MOST_STEPS: usize = 3000;
/// More than this would not fit on the screen even as a tooltip.
const LONGEST_TEXT: usize = 3000;
const DEEPEST_GROUP: usize = 8;

/// The words on a step's card.
#[derive(Debug)]
#[non_exhaustive]
pub struct Caption {
    /// What kind of step it is, unless its text says enough.
    pub heading: String,
    /// What it shows, tests or does.
    pub text: String,
    /// Each `to display` and `to activate`, in a line.
    pub conditions: Vec<String>,
}

impl Caption {
    /// The caption of a step.
    pub fn of(step: &Step<'_>) -> Self {
        let mut text = match &step.kind {
            StepKind::Text(paragraphs) => {
                Vec::from_iter(paragraphs.iter().map(|it| it.text.trim())).join("\n")
            }
            StepKind::Scene(text) | StepKind::Answer(text) => text.trim().to_owned(),
            StepKind::Branch => in_a_line(step.node, "\n", DEEPEST_GROUP),
            StepKind::Action => Vec::from_iter(step.node.descendants().map(Node::text)).join("\n"),
            _ => String::new(),
        };
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        let heading = match &step.kind {
            StepKind::Start => "Start".into(),
            StepKind::Text(_) | StepKind::Answer(_) if text.is_empty() => "No text".into(),
            StepKind::Text(_) | StepKind::Answer(_) => String::new(),
            StepKind::Scene(_) => "Scene".into(),
            StepKind::Choice => "Choice".into(),
            StepKind::Name => "Ask the pilot's name".into(),
            StepKind::Branch => "Branch".into(),
            StepKind::Action => "Action".into(),
            StepKind::Goto => step.node.text().into(),
            StepKind::End(ending) => ending.keyword().to_uppercase(),
            StepKind::RunsOut => "END".into(),
            StepKind::MissingLabel(name) => format!("No label \"{name}\""),
        };
        let condition =
            |&set: &Node<'_>| format!("{}: {}", set.text(), in_a_line(set, " and ", DEEPEST_GROUP));
        Self {
            heading,
            text,
            conditions: step.conditions.iter().map(condition).collect(),
        }
    }
}

/// The tests of a set, with each group in brackets.
pub(crate) fn in_a_line(set: Node<'_>, joint: &str, depth: usize) -> String {
    let tests = set
        .children()
        .map(|line| match (line.has_children(), depth) {
            (false, _) => line.text().to_owned(),
            (true, 0) => "…".to_owned(),
            (true, _) => format!(
                "({})",
                in_a_line(line, &format!(" {} ", line.text()), depth - 1)
            ),
        });
    tests.collect::<Vec<_>>().join(joint)
}
