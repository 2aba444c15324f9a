use skywright_assist::{CompletionKind, complete};
use skywright_syntax::{Edit, apply_edits};

use crate::Writer;

const OFFER: &str = "mission M\n\ton offer\n\t\tconversation\n";

impl Writer {
    fn labels(&self) -> Vec<String> {
        complete(self.cursor())
            .items
            .into_iter()
            .map(|it| it.label)
            .collect()
    }

    /// The cursor's line once the best completion is taken.
    fn completed(&self) -> String {
        let found = complete(self.cursor());
        let edits = Vec::from_iter(
            found
                .items
                .first()
                .map(|it| Edit::replace(found.span, &it.text)),
        );
        let line = self.file().tree().lines().line_at(self.offset);
        apply_edits(self.text(), &edits)
            .lines()
            .nth(line)
            .unwrap_or_default()
            .trim()
            .to_owned()
    }
}

#[test]
fn the_best_completion_fits_its_place_and_is_quoted_as_it_must_be() {
    let mut writer = Writer::new("");
    for (typed, line) in [
        ("govern|", "government"),
        ("planet P\n\tdispl|", "\"display name\""),
        ("planet P\n\tdisplay na|", "\"display name\""),
        ("planet P\n\t\"displ|\"", "\"display name\""),
        ("mission M\n\tto of|", "to offer"),
        ("mission M\r\n  source Wi|\r\n", "source Wick"),
        (
            "\u{feff}system S\n\tadd link Last|",
            "add link \"Last Spark\"",
        ),
        ("system S\n\tlink Last Sp|", "link \"Last Spark\""),
        ("system S\n\tlink \"Last|", "link \"Last Spark\""),
        ("system S\n\tlink `Last|x` # on", "link `Last Spark` # on"),
        (
            "outfit `A \"B\"`\nship S\n\toutfits\n\t\t\"A |\"",
            "`A \"B\"`",
        ),
        ("ship S\n\tgun 1 2 |", "gun 1 2 \"Burning Glass\""),
        ("ship S\n\tsprite wren|", "sprite ship/wren"),
        (
            "mission M\n\tsource\n\t\tsystem Last S|",
            "system \"Last Spark\"",
        ),
        ("mission M\n\tcargo ran|", "cargo random"),
        ("mission M\n\tto offer\n\t\tday |", "day =="),
        ("ship Wren |", "ship Wren"),
        ("ship S\n\tsprite |", "sprite ship/assessor"),
        ("outfit O\n\tshield gen|", "\"shield generation\""),
        ("outfit O\n\tcategory Tur|", "category Turrets"),
        (
            "mission M\n\tsource\n\t\tnot attributes volc|",
            "not attributes volcanic",
        ),
        ("mission M\n\tnpc sc|", "npc \"scan cargo\""),
        (
            "mission M\n\tto offer\n\t\tor\n\t\t\thas \"Lamp|\"",
            "has \"Lamp Oil: done\"",
        ),
        (
            "mission M\n\tto offer\n\t\t\"Lamp Oil: dec|\"",
            "\"Lamp Oil: declined\"",
        ),
        (
            "mission M\n\tto offer\n\t\t\"reputation: Mo|\" > 1",
            "\"reputation: Moths\" > 1",
        ),
        (
            "event E\n\tset \"met her\"\nmission M\n\ton offer\n\t\tclear me|",
            "clear \"met her\"",
        ),
        (
            "mission M\n\tdescription \"To <destin|.\"",
            "description \"To <destination>.\"",
        ),
        (
            "mission M\n\tdescription \"To <pla|net> and <first>\"",
            "description \"To <planet> and <first>\"",
        ),
        (
            "phrase \"my hail\"\nmission M\n\tdescription `${my|`",
            "description `${my hail}`",
        ),
        (
            "mission M\n\tdescription `&[credits@net w|]`",
            "description `&[credits@net worth]`",
        ),
        (
            "# skywright: allow self-link, one-w|",
            "# skywright: allow self-link, one-way-link",
        ),
    ] {
        assert_eq!(writer.types(typed).completed(), line, "{typed}");
    }
}

#[test]
fn labels_are_those_of_the_conversation() {
    let other = "conversation other\n\tlabel elsewhere\n\t`x`\n";
    let mut writer = Writer::new(&format!(
        "{other}{OFFER}\t\t\t`a`\n\t\t\t\tgoto |\n\t\t\tlabel here\n\t\t\t`b`\n"
    ));
    assert_eq!(writer.labels(), ["here"]);
    writer.types(&format!(
        "{OFFER}\t\t\t`a`\n\t\t\t\tgoto lacking\n\t\t\tlabel |"
    ));
    assert_eq!(writer.labels(), ["lacking"]);
}

#[test]
fn keys_go_by_the_indentation_of_a_blank_line() {
    let mut writer = Writer::new("");
    for (margin, offered, foreign) in [
        ("\t\t\t", "choice", "payment"),
        ("\t\t", "payment", "choice"),
        ("\t", "to offer", "payment"),
        ("", "planet", "to offer"),
    ] {
        let labels = writer.types(&format!("{OFFER}{margin}|")).labels();
        assert!(
            labels.iter().any(|it| it == offered) && !labels.iter().any(|it| it == foreign),
            "{margin:?}: {labels:?}"
        );
    }
}

#[test]
fn nothing_is_offered_where_it_would_be_in_the_way() {
    let mut writer = Writer::new("");
    let prose = format!("{OFFER}\t\t\t`go |`");
    for typed in [
        "# a |",
        &prose,
        "mission |",
        "mission M\n\tto offer\n\t\trandom < |",
        "system S\n\tpos 1 |",
        "nonsense\n\t|",
    ] {
        assert_eq!(writer.types(typed).labels(), [""; 0], "{typed}");
    }
    assert!(
        !writer
            .types("event E\n\tset cred|")
            .labels()
            .iter()
            .any(|it| it == "credits" || it == "cred")
    );
}

#[test]
fn every_snippet_is_well_formed_as_it_comes() {
    let mut writer = Writer::new("");
    let mut count = 0;
    for (above, margin) in [
        ("", ""),
        ("mission M\n\tinvisible\n", "\t"),
        ("mission M\n\tinvisible\n\ton fail\n", "\t\t"),
        ("conversation C\n\t`a`\n", "\t"),
        ("system S\n\tpos 0 0\n", "\t"),
    ] {
        let items = complete(writer.types(&format!("{above}{margin}|")).cursor()).items;
        for snippet in items
            .into_iter()
            .filter(|it| it.kind == CompletionKind::Snippet)
        {
            let parts = snippet.text.split("${").map(|it| {
                it.trim_start_matches(char::is_numeric)
                    .trim_start_matches(':')
                    .replacen('}', "", 1)
            });
            let lines = String::from_iter(parts).replace('\n', &format!("\n{margin}"));
            let mut faults = writer.types(&format!("{above}{margin}{lines}\n")).faults();
            // The names in them are the real game's.
            faults.retain(|it| {
                ![
                    "undefined-reference",
                    "missing-image",
                    "unknown-category",
                    "unset-condition",
                    "planet-in-no-system",
                    "same-position",
                    "stray-change",
                ]
                .contains(it)
            });
            assert_eq!(faults, [""; 0], "{lines}");
            count += 1;
        }
    }
    assert_eq!(
        count,
        include_str!("../../src/complete/snippets.txt")
            .matches("# ")
            .count()
    );
}
