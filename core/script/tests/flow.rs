//! The graphs that conversations give.

use skywright_script::{Conversation, FlawKind, Route, StepKind};
use skywright_syntax::Tree;

fn with_conversation<T>(body: &str, inspect: impl FnOnce(&Conversation) -> T) -> T {
    let tree = Tree::parse(format!("conversation\n {}", body.replace('\n', "\n ")));
    inspect(&Conversation::parse(
        tree.roots().next().expect("the text has a root"),
    ))
}

fn name(kind: &StepKind) -> String {
    match kind {
        StepKind::Text(paragraphs) => Vec::from_iter(paragraphs.iter().map(|it| it.text)).join("+"),
        StepKind::Answer(text) => (*text).to_owned(),
        StepKind::End(ending) => ending.keyword().to_owned(),
        StepKind::MissingLabel(label) => format!("?{label}"),
        other => format!("{other:?}"),
    }
}

/// The edges, sorted, with `~` for falling into a label.
fn edges(body: &str) -> Vec<String> {
    with_conversation(body, |conversation| {
        let graph = &conversation.graph;
        let mut edges: Vec<_> = (graph.raw_edges().iter())
            .map(|edge| {
                let arrow = match edge.weight.route {
                    Route::Onward if edge.weight.falls_into_label => "~",
                    Route::Onward => ">",
                    Route::IfTrue => "yes",
                    Route::IfFalse => "no",
                    Route::IfHidden => "hidden",
                };
                let [from, to] = [edge.source(), edge.target()].map(|step| name(&graph[step].kind));
                format!("{from} {arrow} {to}")
            })
            .collect();
        edges.sort();
        edges
    })
}

fn unreachable(body: &str) -> Vec<String> {
    with_conversation(body, |conversation| {
        let steps = conversation.graph.node_weights();
        steps
            .filter(|step| !step.is_reachable)
            .map(|step| name(&step.kind))
            .collect()
    })
}

#[test]
fn paragraphs_join_until_a_label_and_the_text_may_run_out() {
    assert_eq!(
        edges("a\nb\nlabel x\nc"),
        ["Start > a+b", "a+b ~ c", "c > RunsOut"]
    );
}

#[test]
fn answers_jump_end_or_run_on() {
    let body = "choice\n a\n  goto x\n b\n  decline\n c\nd\n accept\nlabel x\ne\n flee";
    let expected = [
        "Choice > a",
        "Choice > b",
        "Choice > c",
        "Start > Choice",
        "a > e",
        "b > decline",
        "c > d",
        "d > accept",
        "e > flee",
    ];
    assert_eq!(edges(body), expected);
}

#[test]
fn a_branch_can_name_endings_but_a_goto_cannot() {
    let expected = [
        "Branch no Goto",
        "Branch yes accept",
        "Goto > ?accept",
        "Start > Branch",
    ];
    assert_eq!(edges("branch accept\n has x\ngoto accept"), expected);
}

#[test]
fn an_ending_beside_a_paragraph_is_text() {
    assert_eq!(
        edges("a\ndecline"),
        ["Start > a+decline", "a+decline > RunsOut"]
    );
}

#[test]
fn hidden_text_does_not_take_its_exit() {
    let expected = ["Start > a", "a > b", "b > die", "b hidden c", "c > RunsOut"];
    assert_eq!(edges("a\nb\n to display\n  has x\n die\nc"), expected);
}

#[test]
fn text_after_an_exit_is_unreachable_unless_something_jumps_to_it() {
    assert_eq!(unreachable("a\n goto x\nb\nlabel x\nc"), ["b"]);
    assert_eq!(unreachable("branch x\na\nlabel x\nb"), ["a"]);
    assert_eq!(unreachable("choice\n a\n  accept\nb\n die"), ["b", "die"]);
    assert_eq!(
        unreachable("choice\n a\n  to display\n   has x\n  accept\nb"),
        [""; 0]
    );
}

#[test]
fn the_first_of_two_labels_wins() {
    let body = "goto x\nlabel x\na\n die\nlabel x\nb\n die";
    assert_eq!(unreachable(body), ["b", "die"]);
    let flaws = with_conversation(body, |conversation| conversation.flaws.clone());
    assert!(matches!(flaws[..], [flaw] if flaw.kind == FlawKind::DuplicateLabel));
}

#[test]
fn lines_that_the_game_drops_are_flaws() {
    let kinds = with_conversation("two words\nchoice\na\n accept\n die\n accept now", |it| {
        it.flaws.iter().map(|flaw| flaw.kind).collect::<Vec<_>>()
    });
    use FlawKind::*;
    assert_eq!(kinds, [SplitText, EmptyChoice, SecondExit, UnexpectedChild]);
}
