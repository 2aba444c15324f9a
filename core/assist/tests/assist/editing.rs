use skywright_assist::{actions, rename};
use skywright_syntax::apply_edits;
use skywright_universe::{Loadout, Planet, Ship};

use crate::Writer;

impl Writer {
    fn renamed(&self, to: &str) -> String {
        rename(self.cursor(), to)
            .map_or_else(|refusal| refusal.to_string(), |changes| changes[0].result())
    }

    /// Takes the action with this title.
    fn picks(&mut self, title: &str) -> &mut Self {
        let all = actions(self.cursor(), self.offset);
        let action = all
            .iter()
            .find(|it| it.title.starts_with(title))
            .unwrap_or_else(|| panic!("no {title} among {all:#?}"));
        let text = apply_edits(self.text(), &action.edits);
        self.types(&text)
    }
}

#[test]
fn a_rename_takes_the_implied_names_along() {
    let text = "mission A\n\tto offer\n\t\tnot \"A: do|ne\"\n\t\tnot A\n\ton offer\n\t\tfail A\n";
    assert_eq!(
        Writer::new(text).renamed("B C"),
        "mission \"B C\"\n\tto offer\n\t\tnot \"B C: done\"\n\t\tnot A\n\ton offer\n\t\tfail \"B C\"\n"
    );
}

#[test]
fn a_label_is_renamed_only_in_its_own_conversation() {
    let talk = |name: &str, label: &str| {
        format!(
            "conversation {name}\n\tbranch {label} decline\n\t\thas x\n\tlabel {label}\n\t`a`\n"
        )
    };
    let writer = Writer::new(&(talk("C", "a").replacen(" a", " |a", 1) + &talk("D", "a")));
    assert_eq!(
        writer.renamed("b c"),
        talk("C", "\"b c\"") + &talk("D", "a")
    );
    assert!(writer.renamed("accept").contains("ending"));
}

#[test]
fn what_is_not_the_writers_own_is_not_renamed() {
    let mut writer = Writer::new("");
    for (typed, to, reason) in [
        ("planet Wi|ck\n", "Wax", "it belongs to the game"),
        ("planet Mi|ne\n", "Wick", "already taken"),
        ("ship S\n\tsprite ship/w|ren", "x", "named after its file"),
        (
            "mission M\n\tto offer\n\t\thas cre|dits",
            "x",
            "the game itself",
        ),
        ("substitutions\n\t<mi|ne> a", "yours", "angle brackets"),
        ("mis|sion M", "x", "only labels"),
    ] {
        let said = writer.types(typed).renamed(to);
        assert!(said.contains(reason), "{typed}: {said}");
    }
}

#[test]
fn fixes_mend_their_fault_in_the_files_own_style() {
    let mut writer = Writer::new("");
    for (typed, title, result) in [
        (
            "planet Wick\n\tgovernment Mot|sh\n",
            "Change to Moths",
            "planet Wick\n\tgovernment Moths\n",
        ),
        (
            "conversation C\r\n  choice\r\n    `a`\r\n      goto |\"b c\"\r\n    `d`\r\n  `e` # last",
            "Create the label \"b c\"",
            "conversation C\r\n  choice\r\n    `a`\r\n      goto \"b c\"\r\n    `d`\r\n  `e` # last\r\n    decline\r\n  label \"b c\"\r\n  ``",
        ),
        (
            "planet Wick\n\tgovernment |Wardens\n# next\n",
            "Create the government \"Wardens\"",
            "planet Wick\n\tgovernment Wardens\n\ngovernment \"Wardens\"\n# next\n",
        ),
        (
            "conversation C\n\tap|ply\n\t\tset a\n\t`b`\n",
            "Update the outdated syntax",
            "conversation C\n\taction\n\t\tset a\n\t`b`\n",
        ),
        (
            "planet Wick\n\tgovernment |X\n",
            "Allow undefined-reference here",
            "planet Wick\n\t# skywright: allow undefined-reference\n\tgovernment X\n",
        ),
    ] {
        assert_ne!(writer.types(typed).faults(), [""; 0], "{typed}");
        assert_eq!(writer.picks(title).text(), result);
        assert_eq!(writer.faults(), [""; 0], "{result}");
    }
}

#[test]
fn an_override_changes_nothing_until_it_is_edited() {
    let facts = |writer: &Writer| {
        let universe = &writer.snapshot.universe;
        let wren = Loadout::of(universe, universe.find::<Ship>("Wren").unwrap().0).unwrap();
        let (wick, planet) = universe.find::<Planet>("Wick").unwrap();
        (
            wren.totals,
            wren.ship.hardpoints.len(),
            universe.homes(wick).len(),
            planet.description.to_vec(),
            planet.shipyards.len(),
        )
    };
    let mut writer = Writer::new("");
    let before = facts(&writer);
    for (typed, title, start) in [
        (
            "shipyard S\n  Wr|en",
            "Override the ship \"Wren\" in my plugin",
            "\n\noverwrite\nship \"Wren\"\n  sprite ship/wren\n",
        ),
        (
            "event E\n\t\"visit planet\" |Wick\n",
            "Restate the planet",
            "\nplanet \"Wick\"\n\tremove shipyard\n\tremove outfitter\nplanet Wick\n",
        ),
        (
            "event E\n\tvisit |Lantern\n",
            "Override the system \"Lantern\" in my plugin",
            "\noverwrite\nsystem Lantern\n",
        ),
        (
            "event E\n\tvisit |Lantern\n",
            "Add to the system \"Lantern\" in my plugin",
            "\nsystem \"Lantern\"\n",
        ),
    ] {
        let text = writer.types(typed).picks(title).text();
        assert!(text[typed.len() - 1..].starts_with(start), "{text}");
        assert_eq!(
            (facts(&writer), writer.faults()),
            (before.clone(), vec![]),
            "{title}"
        );
    }
}

#[test]
fn a_licence_and_its_outfit_are_renamed_together_from_anywhere() {
    let text = "outfit \"Foo License\"\noutfit O\n\tlicenses Foo\nevent E\n\tset \"license: Foo\"\noutfitter S\n\t\"Foo License\"\n";
    for (place, to) in [
        ("Foo License", "Bar License"),
        ("Foo\n", "Bar"),
        ("Foo\"", "Bar"),
    ] {
        let writer = Writer::new(&text.replacen(place, &format!("|{place}"), 1));
        assert_eq!(writer.renamed(to), text.replace("Foo", "Bar"), "{place}");
    }
}

#[test]
fn nothing_runs_on_into_a_new_label() {
    for last in [
        "action\n\t\tset a",
        "`c`\n\t\tto display\n\t\t\thas a",
        "label end",
    ] {
        let mut writer = Writer::new(&format!(
            "conversation C\n\tchoice\n\t\t`a`\n\t\t\tgoto |new\n\t\t`b`\n\t{last}\n"
        ));
        assert!(
            writer
                .picks("Create the label")
                .text()
                .ends_with("\tbranch decline\n\tlabel new\n\t``\n"),
            "{}",
            writer.text()
        );
        assert!(
            writer.faults().iter().all(|&it| it == "unset-condition"),
            "{:?}",
            writer.faults()
        );
    }
}
