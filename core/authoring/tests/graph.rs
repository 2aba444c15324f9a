//! Gestures on a conversation's graph.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index as Pick;
use proptest::test_runner::RngSeed;
use skywright_analysis::{Index, Scrutiny, SourceFile};
use skywright_authoring::{Desk, Destination, LineRef, NewStep};
use skywright_script::{Conversation, Ending, Route, StepKind};
use skywright_syntax::Tree;

const TALK: &str = "conversation C\r\n  `Hello there.` # kept\r\n  choice\r\n    `\tStay.`\r\n    `Go.`\r\n      goto bye\r\n  `Good.`\r\n    accept\r\n  label bye\r\n  `Bye.`";

fn desk() -> (Desk, LineRef) {
    let path: Arc<Path> = Path::new("plugin/data/a.txt").into();
    let file = SourceFile::new(Arc::clone(&path), Tree::parse(TALK), Scrutiny::Checked);
    let line = LineRef::new(&file, file.tree().roots().next().unwrap());
    (
        Desk::new(
            Arc::new(Index::new(vec![Arc::new(file)])),
            Path::new("plugin"),
            [path],
        ),
        line,
    )
}

fn tree(desk: &Desk) -> &Tree {
    desk.index().files()[0].tree()
}

/// Each step's number, by its last text.
fn numbers(desk: &Desk) -> BTreeMap<String, usize> {
    let graph = Conversation::parse(tree(desk).roots().next().unwrap()).graph;
    let text = |kind: &StepKind<'_>| match kind {
        StepKind::Text(paragraphs) => Some(paragraphs.last()?.text.to_owned()),
        StepKind::Answer(text) => Some(text.trim().to_owned()),
        _ => None,
    };
    graph
        .node_weights()
        .enumerate()
        .filter_map(|(number, it)| Some((text(&it.kind)?, number)))
        .collect()
}

/// For each paragraph and answer, what the player meets next.
fn successors(desk: &Desk) -> BTreeMap<String, String> {
    let flow = Conversation::parse(tree(desk).roots().next().unwrap());
    assert!(
        flow.flaws.is_empty() && flow.label_uses.iter().all(|it| it.label.is_some()),
        "{}",
        tree(desk).text()
    );
    let mut all = BTreeMap::new();
    for step in flow.graph.node_indices() {
        let way = |it| {
            [flow.next(it, Route::Onward), flow.next(it, Route::IfTrue)]
                .concat()
                .first()
                .copied()
        };
        let mut onward = std::iter::successors(way(step), |&it| way(it)).take(50);
        let next = onward.find_map(|it| match &flow.graph[it].kind {
            StepKind::Text(paragraphs) => Some(paragraphs[0].text),
            StepKind::Choice => Some("choice"),
            StepKind::End(ending) => Some(ending.keyword()),
            StepKind::RunsOut => Some("decline"),
            _ => None,
        });
        let texts = match &flow.graph[step].kind {
            StepKind::Text(paragraphs) => paragraphs.iter().map(|it| it.text).collect(),
            StepKind::Answer(text) => vec![text.trim()],
            _ => Vec::new(),
        };
        all.extend(
            texts
                .iter()
                .zip(texts.iter().skip(1).copied().chain(next))
                .map(|(a, b)| ((*a).to_owned(), b.to_owned())),
        );
    }
    all
}

#[test]
fn labels_are_made_and_tidied() {
    let (mut desk, talk) = desk();
    let steps = numbers(&desk);
    desk.direct(
        &talk,
        steps["Go."],
        Route::Onward,
        Destination::Step(steps["Hello there."]),
    )
    .unwrap();
    let expected = TALK
        .replace("  `Hello", "  label hello-there\r\n  `Hello")
        .replace("goto bye", "goto hello-there")
        .replace("  label bye\r\n", "");
    assert_eq!(tree(&desk).text(), expected);
}

#[test]
fn text_keeps_its_exit_and_its_indentation() {
    let (mut desk, talk) = desk();
    desk.write_step(&talk, numbers(&desk)["Stay."], &["Stay", "here."])
        .unwrap();
    desk.write_step(&talk, numbers(&desk)["Good."], &["\"So.\"", "Fine."])
        .unwrap();
    assert_eq!(
        tree(&desk).text(),
        TALK.replace("Stay.", "Stay here.")
            .replace("`Good.`", "`\"So.\"`\r\n  `Fine.`")
    );
}

#[test]
fn steps_change_places_and_the_way_on_stays_last() {
    let (mut desk, talk) = desk();
    desk.swap_steps(&talk, numbers(&desk)["Stay."]).unwrap();
    let swapped = TALK.replace(
        "`\tStay.`\r\n    `Go.`\r\n      goto bye",
        "`Go.`\r\n      goto bye\r\n    `\tStay.`",
    );
    assert_eq!(tree(&desk).text(), swapped);

    let choice = numbers(&desk)["Go."] - 1;
    assert!(desk.swap_steps(&talk, choice).is_err());
    assert!(desk.swap_steps(&talk, numbers(&desk)["Good."]).is_err());

    let (file, stay) = (&desk.index().files()[0], "`Good.`");
    let good = file.tree().nodes().find(|it| it.text() == stay).unwrap();
    let edit = skywright_syntax::Edit::insert(good.span().start(), "scene s\r\n  ");
    let (index, path) = (Arc::clone(desk.index()), Arc::clone(file.path()));
    desk.apply(&index, path, &[edit]).unwrap();
    desk.swap_steps(&talk, numbers(&desk)["Good."] - 1).unwrap();
    assert_eq!(
        tree(&desk).text(),
        swapped.replace("    accept", "  scene s\r\n  branch accept")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_gesture_changes_the_one_way_that_it_is_meant_to(gestures in prop::collection::vec((0..4, any::<Pick>(), any::<Pick>()), 1..8)) {
        let (mut desk, talk) = desk();
        for (round, (gesture, from, to)) in gestures.into_iter().enumerate() {
            let (mut meant, steps) = (successors(&desk), Vec::from_iter(numbers(&desk)));
            let ((text, step), (_, target)) = (from.get(&steps).clone(), to.get(&steps));
            match gesture {
                0 => {
                    desk.direct(&talk, step, Route::Onward, Destination::End(Ending::Defer)).unwrap();
                    meant.insert(text, "defer".to_owned());
                }
                1 => {
                    let graph = Conversation::parse(tree(&desk).roots().next().unwrap()).graph;
                    let first = match &graph.raw_nodes()[*target].weight.kind {
                        StepKind::Text(paragraphs) => paragraphs[0].text.to_owned(),
                        _ => "choice".to_owned(),
                    };
                    desk.direct(&talk, step, Route::Onward, Destination::Step(*target)).unwrap();
                    meant.insert(text, first);
                }
                2 => desk.insert_step(&talk, step, NewStep::Action).unwrap(),
                _ => {
                    desk.insert_step(&talk, step, NewStep::Text).unwrap();
                    let (file, name) = (&desk.index().files()[0], format!("Text {round}"));
                    let line = LineRef::new(file, file.tree().nodes().find(|it| it.text() == "`New text.`").unwrap());
                    desk.rewrite(&line, &[&name]).unwrap();
                    let old = meant.insert(text, name.clone()).unwrap();
                    meant.insert(name, old);
                }
            }
            prop_assert_eq!(successors(&desk), meant, "{}", tree(&desk).text());
            prop_assert!(tree(&desk).text().contains("# kept") && tree(&desk).faults().is_empty());
        }
    }
}
