//! Diagnostics and navigation in a plugin on top of a tiny game.

mod story;

use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{Checker, Code, Diagnostic, Index, Scrutiny, Severity, SourceFile, World};
use skywright_assets::{ImageIndex, SoundIndex};
use skywright_syntax::Tree;
use skywright_universe::Universe;

const GAME: &str = "system Sol\n pos 0 0\n link Nowhere\nplanet Earth\n spaceport x\nship Kite\noutfit Laser\nsystem Sol\n object Earth\n";

fn index(plugin: impl AsRef<[u8]>) -> Index {
    let file = |path: &str, bytes: &[u8], scrutiny| {
        Arc::new(SourceFile::new(
            Path::new(path).into(),
            Tree::from_bytes(bytes),
            scrutiny,
        ))
    };
    Index::new(vec![
        file("game", GAME.as_bytes(), Scrutiny::Trusted),
        file("plugin", plugin.as_ref(), Scrutiny::Checked),
    ])
}

/// The errors and warnings.
fn check(checker: &mut Checker, index: &Index) -> Vec<Diagnostic> {
    let mut images = ImageIndex::default();
    images.add_name(Path::new("ship/kite-0.png"));
    let definitions = index
        .files()
        .iter()
        .flat_map(|file| file.definitions().iter().map(|it| (file.tree(), it)));
    let mut found = checker.check(World {
        index,
        universe: &Universe::default().rebuilt(&Vec::from_iter(definitions)),
        images: &images,
        sounds: &SoundIndex::default(),
        sources: &[0, 1],
        dependencies: &[],
    });
    found.retain(|it| it.severity != Severity::Hint);
    found
}

fn diagnostics(plugin: impl AsRef<[u8]>) -> Vec<Diagnostic> {
    check(&mut Checker::default(), &index(plugin))
}

/// Each diagnostic as its code and the text that it points at.
fn faults(plugin: &str) -> Vec<String> {
    let describe = |found: Diagnostic| {
        let span = found.span.expect("faults in a file have a place");
        format!("{} {}", found.code.name(), &plugin[span.range()])
    };
    diagnostics(plugin).into_iter().map(describe).collect()
}

/// The file and line of each definition of what is at the `|`.
fn definitions(marked: &str) -> Vec<String> {
    let index = index(marked.replace('|', ""));
    let found = index.definitions_at(&index.files()[1], marked.find('|').expect("a cursor"));
    let describe = |it: skywright_analysis::Location| {
        let line = it.file.tree().position(it.span.start()).line + 1;
        format!("{}:{line}", it.file.path().display())
    };
    found.into_iter().map(describe).collect()
}

#[test]
fn undefined_names_are_faulted_wherever_they_stand() {
    let plugin = "mission M\n source\n  not planet Earth Eart\n   Venus\n  near Sol 3\n npc\n  fleet 2\n   variant\n    Kyte 2\n\
                  \x20on offer\n  conversation\n   action\n    give ship Kite\n    outfit Lazer\nship Missing Variant";
    let names = ["Eart", "Venus", "Kyte", "Lazer", "Missing"];
    assert_eq!(
        faults(plugin),
        names.map(|name| format!("undefined-reference {name}"))
    );
}

#[test]
fn the_message_offers_the_nearest_name() {
    let found = diagnostics("mission M\n source earth");
    assert_eq!(
        found[0].message,
        r#"no planet "earth" is defined; did you mean "Earth"?"#
    );
}

#[test]
fn events_define_what_they_fill_in_but_a_system_needs_a_place() {
    let plugin = "event E\n planet New\n  spaceport x\n system Far\n  pos 1 1\n  object New\n system Sool\n  hidden\nmission M\n source New";
    assert_eq!(faults(plugin), ["undefined-reference Sool"]);
}

#[test]
fn a_ship_spelt_out_in_place_needs_no_model() {
    let plugin = "mission M\n npc\n  system destination\n  ship Hulk\n   attributes\n    drag 1\n  ship Hulk Bob";
    assert_eq!(faults(plugin), ["undefined-reference Hulk"]);
}

#[test]
fn sprites_must_have_files() {
    assert_eq!(
        faults("effect A\n sprite ship/kite\noutfit B\n thumbnail ship/Kite"),
        ["missing-image ship/Kite"]
    );
}

#[test]
fn numbers_must_be_readable() {
    assert_eq!(faults("system A\n pos 1,000 5"), ["invalid-number 1,000"]);
    assert_eq!(
        faults("outfit A\n cost 5%\n plural As"),
        ["invalid-number 5%"]
    );
}

#[test]
fn a_broken_jump_is_one_fault_although_it_strands_text() {
    let story = "conversation C\n a\n  goto leav\n label leave\n b";
    assert_eq!(faults(story), ["unknown-label leav"]);
    assert!(
        diagnostics(story)[0]
            .message
            .ends_with(r#"did you mean "leave"?"#)
    );
}

#[test]
fn a_stranded_stretch_is_one_fault() {
    let story = "conversation C\n a\n  accept\n label lost\n b\n choice\n  c\n d";
    assert_eq!(faults(story), ["unreachable-text lost"]);
}

#[test]
fn labels_are_unique_within_one_conversation_only() {
    assert_eq!(
        faults("conversation C\n label x\n a\n label x\n b"),
        ["duplicate-label x"]
    );
    assert_eq!(
        faults("conversation C\n label x\n a\nconversation D\n label x\n b"),
        [""; 0]
    );
}

#[test]
fn a_garbled_line_is_one_fault_and_the_rest_is_still_checked() {
    let plugin =
        "mission M\r\n source \"Earth\r\n destination “New Earth”\r\n waypoint Far\r\nmision N";
    let expected = [
        "unclosed-quote \"Earth",
        "curly-quote “New",
        "undefined-reference Far",
        "unknown-root mision",
    ];
    assert_eq!(faults(plugin), expected);
}

#[test]
fn a_file_in_another_encoding_is_one_fault() {
    let text = "mission M\n source Earth\n";
    let little_endian: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = [&[0xff, 0xfe], &little_endian[..]].concat();
    for bytes in [&little_endian[..], &marked, b"mission M\n source Caf\xe9"] {
        let codes: Vec<_> = diagnostics(bytes).iter().map(|found| found.code).collect();
        assert_eq!(codes, [Code::NotUtf8]);
    }
    assert_eq!(faults(&text.replace('\n', "\r")), ["carriage-return \r"]);
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let found = diagnostics("nonsense\n".repeat(5000));
    assert_eq!((found.len(), found[1000].code), (1001, Code::TooManyFaults));
}

#[test]
fn names_lead_to_every_definition_in_load_order() {
    assert_eq!(
        definitions("system Sol\nsystem A\n link \"S|ol\""),
        ["game:1", "game:8", "plugin:1"]
    );
    assert_eq!(definitions("ship A\n gun 1 2 Laser|"), ["game:7"]);
    assert_eq!(definitions("ship A\n g|un 1 2 Laser"), [""; 0]);
    assert_eq!(
        definitions("event E\n planet P\n  port\nmission M\n source |P"),
        ["plugin:2"]
    );
}

#[test]
fn jumps_lead_to_the_label_in_their_own_conversation() {
    let story =
        "conversation A\n label x\n a\nconversation B\n branch accept |x\n  has y\n label x\n b";
    assert_eq!(definitions(story), ["plugin:7"]);
}

#[test]
fn a_mission_stands_for_its_offer() {
    let index = index(
        "mission M\n on accept\n  conversation\n   a\n on offer\n  conversation\n   b\n\
         mission N\n on offer\n  conversation Shared\nconversation Shared\n c",
    );
    let called = |name| index.conversation_called(name).map(ToString::to_string);
    assert_eq!(called("M").as_deref(), Some("M · on offer"));
    assert_eq!(called("N").as_deref(), Some("Shared"));
    assert_eq!(called("O"), None);
}

#[test]
fn clear_after_a_planets_key_is_not_its_value() {
    assert_eq!(
        faults("planet Earth\n tribute clear\n government clear\n wormhole clear"),
        [""; 0]
    );
    assert_eq!(
        faults("system Sol\n government clear"),
        ["undefined-reference clear"]
    );
}

#[test]
fn advice_follows_the_names_from_one_check_to_the_next() {
    let mut checker = Checker::default();
    let mut message = |more: &str| {
        let index = index(format!("mission M\n source Mars\n{more}"));
        check(&mut checker, &index).remove(0).message
    };
    assert!(message("planet Mart").ends_with("did you mean \"Mart\"?"));
    assert!(message("planet Mart\nship Other").ends_with("did you mean \"Mart\"?"));
    assert!(message("planet Marsh").ends_with("did you mean \"Marsh\"?"));
}

#[test]
fn a_flood_of_one_fault_hides_no_other() {
    let found = faults(&format!(
        "{}mission M\n source Venus",
        "nonsense\n".repeat(1200)
    ));
    assert_eq!(found.last().unwrap(), "undefined-reference Venus");
}

#[test]
fn a_figure_after_a_bare_name_is_not_part_of_it() {
    assert_eq!(faults("mission M\n cargo Food 5 2 .1"), [""; 0]);
    assert_eq!(
        faults("fleet F\n variant\n  Big Kite 2"),
        ["split-text Big Kite"]
    );
}

#[test]
fn a_key_that_lacks_its_quotes_is_not_taken_for_a_shorter_one() {
    assert_eq!(
        faults("event E\n visit planet Earth"),
        ["unknown-key visit"]
    );
}

#[test]
fn an_idle_test_is_a_warning_only_if_it_is_near_a_condition_that_is_set() {
    let plugin = |name: &str| {
        format!("event E\n set \"met keeper 1\"\nplanet Earth\n to land\n  not \"{name}\"")
    };
    assert_eq!(
        faults(&plugin("met keper 1")),
        ["unset-condition \"met keper 1\""]
    );
    assert_eq!(faults(&plugin("met keeper 2")), [""; 0]);
}

#[test]
fn phrases_that_double_at_each_level_would_hang_the_game() {
    let levels = |count: usize| {
        let phrases =
            (1..count).map(|it| format!("phrase p{it}\n word\n  ${{p{0}}}${{p{0}}}\n", it - 1));
        faults(&format!(
            "phrase p0\n word\n  x\n{}",
            String::from_iter(phrases)
        ))
    };
    assert_eq!(levels(20), [""; 0]);
    assert_eq!(levels(44), ["overwhelms-game p32"]);
}

#[test]
fn a_shared_conversation_is_judged_by_the_mission_that_shows_it() {
    let plugin = "conversation C\n `By <date>.`\nmission M\n on accept\n  conversation C\nmission N\n deadline\n on accept\n  conversation \"C\"";
    assert_eq!(faults(plugin), ["empty-placeholder C"]);
}
