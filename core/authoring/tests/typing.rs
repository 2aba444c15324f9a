//! Whatever is typed into a field reads back as it was typed, or is refused.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skywright_analysis::{Index, Scrutiny, SourceFile};
use skywright_authoring::{Desk, DeskError, LineRef};
use skywright_schema::{Kind, lines_down_to};
use skywright_syntax::{Node, Tree};

const OWN: &str =
    "planet P\n\tdescription OLD\n\tmusic m\nconversation C\n\tOLD\n\t`End.`\nship S\nship T\n";

const TYPED: &str = "[ab \t\"`#\n\r\0é星“\u{a0}\u{feff}]{0,6}|choice|name|label|add|7|007|7\\.0|e";

fn desk(own: &str) -> Desk {
    let path: Arc<Path> = Path::new("plugin/data/own.txt").into();
    let file = SourceFile::new(Arc::clone(&path), Tree::parse(own), Scrutiny::Checked);
    Desk::new(
        Arc::new(Index::new(vec![Arc::new(file)])),
        Path::new("plugin"),
        [path],
    )
}

fn line(desk: &Desk, number: usize) -> LineRef {
    let file = &desk.index().files()[0];
    LineRef::new(file, file.tree().nodes().nth(number).unwrap())
}

/// Each line's depth, its key and its tokens.
fn reading(desk: &Desk) -> Vec<(usize, String, Vec<String>)> {
    let file = &desk.index().files()[0];
    let read = |node: Node<'_>| {
        let path = lines_down_to(node, file.root_table());
        let tokens = node.tokens().map(|it| it.text.to_owned());
        (
            path.len(),
            path.last().unwrap().spec.spelling(),
            tokens.collect(),
        )
    };
    file.tree().nodes().map(read).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_token_changes_to_the_text_and_nothing_else_does(
        old in "x|7|\"x\"|`x y`|\"x\"#note|x # note|\"x y",
        ending in "\n|\r\n",
        field in 0..5,
        typed in TYPED,
    ) {
        let mut desk = desk(&OWN.replace("OLD", &old).replace('\n', &ending));
        let mut meant = reading(&desk);
        let (outcome, number, place) = match field {
            0 => (desk.rewrite(&line(&desk, 1), &["description", &typed]), 1, 1),
            1 => (desk.rewrite(&line(&desk, 4), &[&typed]), 4, 0),
            2 => (desk.write_step(&line(&desk, 3), 1, &[&typed, "End."]), 4, 0),
            3 => (desk.rename(Kind::Ship, "S", &typed), 6, 1),
            _ => {
                meant.push(meant[7].clone());
                (desk.create(Kind::Ship, &typed, ""), 8, 1)
            }
        };
        let is_plain = !typed.contains(['\n', '\r', '\0', '`']);
        match outcome {
            Ok(()) => {
                // A card keeps the indentation that its paragraph had.
                meant[number].2[place] = if field == 2 { typed.trim() } else { &typed }.to_owned();
                prop_assert_eq!(reading(&desk), meant, "{:?}", desk.index().files()[0].tree().text());
            }
            Err(DeskError::Unwritable) => prop_assert!(!is_plain),
            Err(DeskError::Keyword(key)) => prop_assert_eq!(key, typed),
            Err(DeskError::Taken) => prop_assert!(typed.trim().is_empty()),
            Err(error) => prop_assert!(matches!(error, DeskError::Rename(_)), "{error}"),
        }
    }
}
