//! Reading tests and assignments.

use skywright_script::{Assignment, Expression, Mistake, TermKind};
use skywright_syntax::Tree;

fn with_set<T>(lines: &str, read: impl FnOnce(Expression<'_>) -> T) -> T {
    let tree = Tree::parse(format!("to offer\n {}", lines.replace('\n', "\n ")));
    read(Expression::parse_set(tree.roots().next().expect("a root")))
}

fn postfix(lines: &str) -> String {
    with_set(lines, |set| {
        let terms = &set.terms[..set.terms.len() - 1];
        let words = terms
            .iter()
            .filter(|it| it.kind != TermKind::Brackets)
            .map(|it| it.token.text);
        words.collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn operators_bind_as_in_the_game() {
    for (line, expected) in [
        ("a + b * 2 > 3", "a b 2 * + 3 >"),
        ("a - b - c", "a b - c -"),
        ("1 or 0 and 0", "1 0 or 0 and"),
        ("( a + b ) * max ( c , d + 1 , 2 )", "a b + c d 1 + 2 max *"),
        ("or\n has a\n not b\nnever", "a b not or never"),
    ] {
        assert_eq!(postfix(line), expected);
    }
}

#[test]
fn each_bad_line_has_its_own_error() {
    for (line, mistake) in [
        ("a = 1", Mistake::NoOperator),
        ("a +", Mistake::NoValue),
        ("( a", Mistake::Unbalanced),
        ("( a , b )", Mistake::Unbalanced),
        ("min a", Mistake::Unbalanced),
        ("has a b", Mistake::NotOneName),
        ("not 1st", Mistake::BadName),
        ("true", Mistake::BadName),
        ("or", Mistake::NoLines),
        ("has a\n has b", Mistake::UnexpectedLines),
        ("never again", Mistake::AfterNever),
    ] {
        let found = with_set(&format!("{line}\nhas c\n{line}"), |set| {
            Vec::from_iter(set.errors.iter().map(|it| it.mistake))
        });
        assert_eq!(found, [mistake; 2], "{line}");
    }
}

#[test]
fn only_tests_that_cannot_hold_together_contradict() {
    for (lines, contradicts) in [
        ("has a\nnot a", true),
        ("a > 5\n3 >= a", true),
        ("a >= 0 and a < 1\nhas a", true),
        ("a > 5\na < 7", false),
        ("has a\nor\n not a\n has b", false),
        ("random < 10\nrandom > 90", false),
    ] {
        assert_eq!(
            with_set(lines, |set| set.demands().contradiction.is_some()),
            contradicts,
            "{lines}"
        );
    }
}

#[test]
fn no_depth_of_nesting_overflows_the_stack() {
    let deep = format!("{}a{}", "( ".repeat(200_000), " )".repeat(200_000));
    assert!(with_set(&deep, |set| set
        .demands()
        .of("a")
        .is_some_and(|it| !it.allows(0))));
}

#[test]
fn assignments_name_their_target() {
    let tree = Tree::parse("set a\nb ++\nc >?= d + 1\ne == 1\nf");
    let targets: Vec<_> = tree
        .roots()
        .map(|line| Assignment::parse(line).map(|it| it.name.text).ok())
        .collect();
    assert_eq!(targets, [Some("a"), Some("b"), Some("c"), None, None]);
}
