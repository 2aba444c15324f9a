//! Whatever is done in the views can be taken back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::{Key, Modifiers, vec2};
use walkdir::WalkDir;

use super::User;
use crate::plugin::{MAP, Plugin};

const GESTURES: usize = 12;

fn files(plugin: &Plugin) -> BTreeMap<PathBuf, String> {
    let entries = WalkDir::new(plugin.path("data")).into_iter().flatten();
    entries
        .filter_map(|it| {
            Some((
                it.path().to_owned(),
                std::fs::read_to_string(it.path()).ok()?,
            ))
        })
        .collect()
}

fn make_gesture(user: &mut User, dice: &mut oorandom::Rand32, name: &str) {
    let mut roll = |sides: u32| dice.rand_range(0..sides) as usize;
    let haven = user.finds("Galaxy map").rect().center();
    let spots = [
        vec2(0.0, 0.0),
        vec2(150.0, 0.0),
        vec2(-70.0, 80.0),
        vec2(60.0, -90.0),
    ];
    let [here, there] = [roll(4), roll(4)].map(|it| haven + spots[it]);
    match roll(6) {
        0 => {
            user.clicks("Select");
            user.drags(here, there + vec2(4.0, 3.0));
        }
        1 => {
            user.clicks("Link");
            user.drags(here, there);
        }
        2 => {
            user.clicks("Add system");
            user.clicks_at(here);
        }
        3 => {
            user.picks("Paint government", ["moths", "keepers"][roll(2)]);
            user.clicks_at(here);
        }
        4 => user.picks("New…", ["phrase", "outfit", "mission"][roll(3)]),
        _ => {
            user.clicks("Select");
            user.clicks_at(here);
            user.presses(Modifiers::NONE, [Key::F2, Key::Delete][roll(2)]);
        }
    }
    if user.sees("Cancel") {
        user.enters(name);
    }
    user.harness.run_steps(5);
    user.presses(Modifiers::NONE, Key::Escape);
}

#[test]
fn any_gestures_are_undone_to_the_byte_and_redone() {
    for seed in 0..3 {
        let plugin = Plugin::new();
        let map = format!("\u{feff}# Mine\r\n{}", MAP.replace('\n', "\r\n"));
        plugin.write("data/map.txt", map.trim_end());
        let (original, mut user) = (files(&plugin), User::opens(&plugin));
        let mut dice = oorandom::Rand32::new(seed);
        user.clicks("Form");
        for number in 0..GESTURES {
            make_gesture(&mut user, &mut dice, &format!("Thing {number}"));
        }
        user.picks("New…", "news");
        user.enters("the last");
        user.waits_until("the last gesture", |user| {
            user.presses(Modifiers::COMMAND, Key::S);
            files(&plugin).values().any(|it| it.contains("the last"))
        });
        let edited = files(&plugin);
        assert_ne!(edited[&plugin.path("data/map.txt")], map.trim_end());

        for (key, expected) in [(Key::Z, &original), (Key::Y, &edited)] {
            (0..=GESTURES).for_each(|_| user.presses(Modifiers::COMMAND, key));
            user.presses(Modifiers::COMMAND, Key::S);
            assert_eq!(&files(&plugin), expected, "seed {seed}");
        }
    }
}
