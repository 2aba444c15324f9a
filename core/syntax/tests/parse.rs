//! The parser against the game's rules, by example and by property.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skywright_syntax::{Edit, FaultKind, Tree, apply_edits, format, format_edits, quote};

/// One entry for each node: its depth in the tree, then its tokens between bars.
fn outline(text: &str) -> Vec<String> {
    let tree = Tree::parse(text);
    let lines = tree.nodes().map(|node| {
        let tokens: Vec<_> = node.tokens().map(|token| token.text).collect();
        format!("{} {}", node.ancestors().count(), tokens.join("|"))
    });
    lines.collect()
}

fn faults(bytes: impl AsRef<[u8]>) -> Vec<(FaultKind, usize)> {
    let tree = Tree::from_bytes(bytes.as_ref());
    let lines = tree
        .faults()
        .iter()
        .map(|it| (it.kind, tree.position(it.span.start()).line + 1));
    lines.collect()
}

#[test]
fn quotes_group_words_and_have_no_escapes() {
    assert_eq!(
        outline(r#"a "b c" `d "e"` "" "f\""#),
        [r#"0 a|b c|d "e"||f\"#]
    );
    assert_eq!(outline(r#""c"d x"y z" 'p q'"#), [r#"0 c|d|x"y|z"|'p|q'"#]);
}

#[test]
fn comments_start_only_where_a_token_could() {
    assert_eq!(outline("a#b \"c\"#d\n# e\n\t#f\n`#g`"), ["0 a#b|c", "0 #g"]);
}

#[test]
fn control_characters_are_whitespace() {
    assert_eq!(outline("a\0b\x0bc\n\x01d"), ["0 a|b|c", "1 d"]);
}

#[test]
fn the_parent_is_the_nearest_line_with_less_indentation() {
    assert_eq!(
        outline("  a\n      b\n    c\n     d\n e"),
        ["0 a", "1 b", "1 c", "2 d", "0 e"]
    );
}

#[test]
fn an_unclosed_quote_takes_its_line_and_no_more() {
    let text = "a \"b # c\r\n\td\r\ne";
    assert_eq!(outline(text), ["0 a|b # c\r", "1 d", "0 e"]);
    assert_eq!(faults(text), [(FaultKind::UnclosedQuote, 1)]);
}

#[test]
fn the_first_indentation_fixes_the_style_even_on_a_blank_line() {
    assert_eq!(
        faults("a\n \n\tb\n\t\n b"),
        [(FaultKind::TabsAmongSpaces, 3)]
    );
    let spaces = FaultKind::SpacesAmongTabs;
    assert_eq!(faults("a\n\t b\n # c"), [(spaces, 2), (spaces, 3)]);
}

#[test]
fn only_a_leading_byte_order_mark_is_skipped() {
    let text = "\u{feff}a\n\u{feff}b";
    assert_eq!(outline(text), ["0 a", "0 \u{feff}b"]);
    assert_eq!(
        faults(text),
        [(FaultKind::InvisibleCharacter('\u{feff}'), 2)]
    );
}

#[test]
fn lookalikes_are_letters_and_are_faulted_outside_quotes() {
    assert_eq!(outline("a\n\u{a0}b\u{a0}c"), ["0 a", "0 \u{a0}b\u{a0}c"]);
    assert_eq!(
        faults("a\u{a0}b"),
        [(FaultKind::InvisibleCharacter('\u{a0}'), 1)]
    );
    assert_eq!(faults("a “b c”"), [(FaultKind::CurlyQuote, 1)]);
    assert_eq!(faults("`“a\u{a0}b”` 星"), []);
}

#[test]
fn carriage_returns_do_not_end_lines() {
    assert_eq!(outline("a\r\tb\rc\r"), ["0 a|b|c"]);
    assert_eq!(faults("a\r\tb\rc\r"), [(FaultKind::LoneCarriageReturn, 1)]);
}

#[test]
fn bytes_that_are_not_utf8_are_faulted_once_and_hide_nothing() {
    let bytes = b"a\n\t\"caf\xe9\"\nb \xff";
    assert_eq!(faults(bytes), [(FaultKind::NotUtf8, 2)]);
    assert_eq!(Tree::from_bytes(bytes).roots().count(), 2);
}

#[test]
fn a_text_is_parsed_up_to_each_limit_and_not_at_all_past_it() {
    let nested = |levels| String::from_iter((0..=levels).map(|it| "\t".repeat(it) + "or\n"));
    let long = |bytes: usize| format!("a\n#{}", "x".repeat(bytes - 1));
    let cases = [
        (
            [1000, 1001].map(nested),
            "line 1002 is past the limit of 1000 levels of indentation",
        ),
        (
            [16 << 20, (16 << 20) + 1].map(long),
            "line 2 is past the limit of 16 MiB in a line",
        ),
    ];
    for ([within, past], refusal) in cases {
        let [within, past] = [within, past].map(Tree::parse);
        assert_eq!((within.excess(), within.roots().count()), (None, 1));
        assert_eq!(past.excess().unwrap().to_string(), refusal);
        assert_eq!(past.nodes().count(), 0);
    }
}

const AWKWARD_TEXT: &str = "[ab1 \t\n\n\r\"`#é星\u{feff}\u{a0}\0]{0,80}";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_print_back(text in AWKWARD_TEXT, noise in any::<Vec<u8>>()) {
        let bytes = [text.as_bytes(), &noise, text.as_bytes()].concat();
        prop_assert_eq!(Tree::from_bytes(&*bytes).to_bytes(), bytes);
    }

    #[test]
    fn only_whitespace_and_comments_lie_between_tokens(text in AWKWARD_TEXT) {
        let tree = Tree::parse(text.clone());
        let mut rest = text.clone();
        let tokens: Vec<_> = tree.nodes().flat_map(|node| node.tokens()).collect();
        for token in tokens.iter().rev() {
            rest.replace_range(token.span.range(), " ");
        }
        for line in rest.strip_prefix('\u{feff}').unwrap_or(&rest).split('\n') {
            let line = line.trim_start_matches(|letter| letter <= ' ');
            prop_assert!(line.is_empty() || line.starts_with('#'), "{line:?} was dropped");
        }
    }

    #[test]
    fn formatting_settles_at_once_and_reads_the_same(text in AWKWARD_TEXT) {
        if let Ok(tidy) = format(&Tree::parse(text.clone())) {
            prop_assert_eq!(outline(&tidy), outline(&text));
            prop_assert_eq!(&apply_edits(&text, &format_edits(&Tree::parse(text.clone())).unwrap()), &tidy);
            prop_assert_eq!(format(&Tree::parse(tidy.clone())), Ok(tidy));
        }
    }

    #[test]
    fn replacing_a_token_changes_that_token_alone(name in "[ab \"`#é]{0,6}", target in 0..3_usize) {
        let text = "\u{feff}a `b c`\t# d\r\n  \"e\"";
        let tokens = |tree: &Tree| {
            let all = tree.nodes().flat_map(|node| node.tokens());
            Vec::from_iter(all.map(|it| (it.span, it.text.to_owned())))
        };
        let (spans, mut expected): (Vec<_>, Vec<_>) = tokens(&Tree::parse(text)).into_iter().unzip();
        if let Some(token) = quote(&name, None) {
            let span = spans[target];
            let edited = apply_edits(text, [&Edit::replace(span, token)]);
            prop_assert!(edited.starts_with(&text[..span.start()]));
            prop_assert!(edited.ends_with(&text[span.end()..]));
            expected[target] = name;
            let found = tokens(&Tree::parse(edited)).into_iter().map(|it| it.1);
            prop_assert_eq!(Vec::from_iter(found), expected);
        }
    }

    #[test]
    fn a_broken_line_hides_nothing_after_it(text in AWKWARD_TEXT) {
        let found = outline(&format!("{text}\nship X\n\tmass 1"));
        prop_assert_eq!(&found[found.len() - 2..], ["0 ship|X", "1 mass|1"]);
    }

    #[test]
    fn ordinary_ways_of_saving_read_the_same(
        lines in prop::collection::vec((0..4_usize, "[ab]{1,3}( \"[c #]{0,3}\")?( #d)?"), 1..12),
    ) {
        let clean: String =
            lines.iter().map(|(depth, line)| format!("{}{line}\n", "\t".repeat(*depth))).collect();
        let variants = [
            clean.replace('\n', "\r\n"),
            clean.replace('\t', "    "),
            clean.trim_end().to_owned(),
            format!("\u{feff}{clean}"),
        ];
        for variant in variants {
            prop_assert_eq!(outline(&variant), outline(&clean));
            prop_assert_eq!(faults(&variant), []);
        }
    }
}
