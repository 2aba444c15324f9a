//! Things that are made of themselves.

use skywright_analysis::Code;
use skywright_script::Dice;

use super::samples::{load, plugin_with, sample_file};
use crate::fuzzing::try_out;

const WEAPON: &str = "\tweapon\n\t\tvelocity 9\n\t\tlifetime 2\n\t\tsubmunition";

#[test]
fn each_is_reported_and_can_be_shown_and_played() {
    let stages = (0..300).map(|it| format!("outfit s{it}\n{WEAPON} s{} 3\n", (it + 1) % 300));
    let cases = [
        (Code::BrokenVariant, "ship", "ship B A\nship A B\n".to_owned()),
        (
            Code::PhraseCycle,
            "conversation",
            "conversation C\n\t`${a}`\nphrase a\n\tword\n\t\t`${b}`\nphrase b\n\tphrase\n\t\ta\n".to_owned(),
        ),
        (
            Code::BrokenSubmunition,
            "flight",
            format!("ship Wren\noutfit \"Flint Gun\"\n{WEAPON} \"Flint Gun\" 9\n"),
        ),
        (
            Code::BrokenSubmunition,
            "ship",
            format!("ship Wren\noutfit \"Flint Gun\"\n{WEAPON} s0\n{}", String::from_iter(stages)),
        ),
        (
            Code::CircularWait,
            "missions",
            "mission A\n\tto offer\n\t\thas \"event: b\"\n\ton offer\n\t\tevent a\nevent a\nevent b\n\
                mission B\n\tto offer\n\t\thas \"event: a\"\n\ton offer\n\t\tevent b\n".to_owned(),
        ),
        (Code::EndlessLoop, "conversation", "conversation C\n\tlabel a\n\t`A`\n\t\tgoto a\n".to_owned()),
        (Code::SelfLink, "map", "system Lantern\n\tadd link Lantern\n".to_owned()),
    ];
    for (code, view, text) in cases {
        let plugin = plugin_with(&text);
        let snapshot = load(&plugin.path(""));
        assert!(
            snapshot.diagnostics.iter().any(|it| it.code == code),
            "{code:?}"
        );
        let objects = sample_file(&plugin, &snapshot).definitions();
        objects
            .iter()
            .take(2)
            .for_each(|it| try_out(&snapshot, it, &mut Dice::new(0)));
        let option = if view == "flight" { "ship" } else { "name" };
        let name = &objects[0].name;
        plugin
            .run(&format!(
                "render plugin --view {view} --{option} {name} -o view.png"
            ))
            .assert_says(0, "");
    }
}
