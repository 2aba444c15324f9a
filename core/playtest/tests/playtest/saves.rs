//! Reading and writing saved games.

use skywright_campaign::{OriginError, Pilot};

use crate::{HEAD, WREN, docked, load, origin, resumed};

fn error(save: &str) -> Option<OriginError> {
    Pilot::blank(&load(""), 0).begin(&origin(save)).err()
}

#[test]
fn what_is_not_understood_is_kept() {
    let (root, line) = (
        "\"future thing\" 7\n\tpart `a \"b\"`\n",
        "\t\"future paint\" teal\n",
    );
    let ship = WREN.replace("\n ", "\n\t");
    let save = resumed(&load(""), &format!("{HEAD}{ship}{line}{root}"))
        .pilot()
        .save()
        .unwrap();
    assert!(save.contains(root) && save.contains(line), "{save}");
}

#[test]
fn a_save_that_is_cut_off_or_foreign_is_refused() {
    let save = docked(5, "").pilot().save().unwrap();
    assert_eq!(error(&save), None);
    for part in ["\nship ", "\naccount", "\neconomy", "\nstart"] {
        let cut = &save[..save.find(part).unwrap()];
        assert!(matches!(error(cut), Some(OriginError::CutOff(_))), "{part}");
    }
    assert!(matches!(
        error("ship Wren\n"),
        Some(OriginError::NotASave(_))
    ));
    assert!(matches!(error(""), Some(OriginError::NotASave(_))));
    assert_eq!(
        error(&HEAD.replace("10 3", "31 2")),
        Some(OriginError::BadDate(2))
    );
}

#[test]
fn a_save_reads_the_same_however_its_lines_end() {
    let (snapshot, save) = (load(""), docked(5, "").pilot().save().unwrap());
    let again = |text: &str| resumed(&snapshot, text).pilot().save().unwrap();
    let windows = format!("\u{feff}{}", save.trim_end().replace('\n', "\r\n"));
    assert_eq!(again(&windows), again(&save));
}

#[test]
fn names_that_the_format_cannot_hold_leave_a_save_that_loads() {
    let snapshot = load("");
    for name in [
        "a \"b\"",
        "`a`",
        "# a",
        "\"a\" `b` c",
        "a\nship Dray",
        "星 ё",
    ] {
        let mut pilot = docked(5, "").pilot().clone();
        pilot.rename_ship(pilot.fleet()[0].id, name);
        let game = resumed(&snapshot, &pilot.save().unwrap());
        let [ship] = game.pilot().fleet() else {
            panic!("{name}")
        };
        let letters = |text: &str| text.replace(|it: char| !it.is_alphabetic(), "");
        assert_eq!(letters(&ship.name), letters(name));
    }
}

#[test]
fn an_export_is_of_this_moment_on_a_planet_and_of_the_take_off_in_flight() {
    let mut game = crate::docked(1234, "");
    let landed = game.export();
    assert!(landed.note.starts_with("the pilot is Ada Wren, on Slip"));
    assert_eq!(landed.save, game.pilot().save());
    assert_eq!(game.saves().iter().len(), 0);

    crate::press(&mut game, "d");
    let flying = game.export();
    assert!(flying.note.contains("in flight") && flying.note.contains("last save"));
    assert!(flying.save.unwrap().contains("credits 1234"));
}

#[test]
fn an_export_at_a_shortcuts_offer_is_of_that_pilot_before_the_offer() {
    let offer = |name| {
        format!(
            "mission {name}\n source Slip\n destination Yard\n to offer\n  has for{name}\n on offer\n  payment 777\n  dialog Hello\n"
        )
    };
    let mut game = crate::docked(1000, &(offer("A") + &offer("B")));
    for name in ["A", "B"] {
        let shortcut = skywright_playtest::Shortcut {
            mission: Some(name.into()),
            ..Default::default()
        };
        let before = game
            .take_shortcut(&shortcut)
            .unwrap()
            .pilot
            .account()
            .credits;
        assert_eq!(game.pilot().account().credits, before + 777);
        let save = game.export().save.unwrap();
        assert!(
            save.contains(&format!("credits {before}\n")) && save.contains(&format!("for{name}"))
        );
    }
}

#[test]
fn a_snapshot_does_not_replace_one_of_the_same_day() {
    let mut game = docked(5, "");
    game.press(skywright_playtest::Key::Escape);
    crate::press(&mut game, "la\na\n");
    assert_eq!(game.saves().iter().len(), 3);
}
