//! Played stories, written as tests and run as such.

use skywright_playtest::script::{run, tests};
use skywright_playtest::{
    Input, Intervention, Preferences, RecordError, Recording, Shortcut, Stroke,
};

use crate::rig::Rig;

const STORY: &str = include_str!("../../../../tests/recorded_story.txt");

/// Puts a recording into the plugin, and gives why it fails.
fn failure(
    rig: &mut Rig,
    recording: &Recording,
    seed: u64,
    preferences: Preferences,
) -> Option<String> {
    rig.write("data/recorded.txt", format!("# {seed}\n{}", recording.text));
    let files = rig.director.game().files();
    let faults = Vec::from_iter(
        files
            .diagnostics
            .iter()
            .filter(|it| it.path.ends_with("recorded.txt"))
            .map(|it| &it.message),
    );
    assert!(faults.is_empty(), "{faults:?}");
    let test = tests(files)
        .into_iter()
        .find(|it| &*it.name == "played")
        .unwrap();
    run(files, &test, seed, preferences)
        .failure
        .map(|it| it.trace[0].text.clone())
}

#[test]
fn a_story_becomes_a_test_that_passes_until_the_story_breaks() {
    let mut rig = Rig::landed(STORY);
    rig.press("pv\n\nt");
    rig.director.send(Input::Select(1));
    rig.director.send(Input::Press(Stroke {
        shift: true,
        ..'='.into()
    }));
    rig.press("jva");
    rig.press("dd");
    rig.jump("Mast");
    rig.press("\n");
    rig.press("l");
    while *rig.director.game().space().unwrap().berth().unwrap().planet != *"Eddy" {
        rig.press("l");
    }
    rig.wait_until(|it| it.value("flagship system: Shoal") == 1);
    rig.wait(200);
    rig.press("l");
    rig.wait_until(|it| it.value("flagship system: Mast") == 1);
    rig.land("Yard");
    rig.press("\n\n");
    assert_eq!(
        ["Letter: done", "Parcel: done", "courtesy", "dived"].map(|it| rig.value(it)),
        [1, 1, 2, 1],
        "{:?}",
        rig.log()
    );

    let recording = rig.director.script().write("played").unwrap();
    assert_eq!(recording.caveats.len(), 0, "{:?}", recording.caveats);
    let mut seen_all_help = Preferences::default();
    seen_all_help.skips_help = true;
    assert_eq!(
        failure(&mut rig, &recording, 7, Preferences::default()),
        None
    );
    assert_eq!(failure(&mut rig, &recording, 8, seen_all_help), None);
    rig.edit("courtesy = 2", "courtesy = 3");
    assert_eq!(
        failure(&mut rig, &recording, 9, Preferences::default()).unwrap(),
        "\"courtesy\" == 2"
    );
}

#[test]
fn a_story_of_chance_passes_with_any_seed_and_says_so() {
    let jobs = String::from_iter((0..12).map(|it| format!("mission Job{it}\n job\n source Yard\n destination Slip\n to offer\n  random < 50\n on accept\n  luck = \"roll: 1000\"\n")));
    let mut rig = Rig::new(&jobs);
    rig.press("d");
    rig.jump("Mast");
    rig.wait(77);
    rig.land("Yard");
    rig.press("jvvad");
    let recording = rig.director.script().write("played").unwrap();
    assert!(recording.caveats[0].contains("chance") && recording.text.contains("\"luck\" =="));
    assert_eq!(
        failure(&mut rig, &recording, 31, Preferences::default()),
        None
    );
}

#[test]
fn what_was_rewound_is_left_out_and_a_set_condition_is_applied() {
    let mut rig = Rig::landed(STORY);
    let moment = rig.director.timeline().moments().len() - 1;
    rig.press("pv\n");
    rig.director.rewind(moment);
    rig.meddle(Intervention::Condition("mood".into(), 4));
    rig.press("p\n\n");
    let recording = rig.director.script().write("played").unwrap();
    assert!(
        recording.text.contains("apply\n\t\t\t\"mood\" = 4")
            && !recording.text.contains("\"courtesy\" ==")
    );
    assert!(recording.text.contains("\"Letter: declined\" == 1"));
    assert_eq!(
        failure(&mut rig, &recording, 0, Preferences::default()),
        None
    );
}

#[test]
fn boarding_and_waiting_are_repeated() {
    let mission = "mission Wreck\n landing\n source Slip\n destination Yard\n npc assist\n  government Riggers\n  personality derelict staying\n  ship Wren Hulk\n  on assist\n   set helped\n timer 2000\n  on timeup\n   set waited\n";
    let mut rig = Rig::landed(mission);
    rig.director.restart_recording();
    rig.press("d");
    rig.wait(120);
    rig.press("b");
    rig.wait_until(|it| it.value("helped") == 1);
    rig.press("\n");
    rig.wait_until(|it| it.value("waited") == 1);
    let recording = rig.director.script().write("played").unwrap();
    assert!(recording.text.contains("command board") && recording.text.contains("\"waited\" == 1"));
    assert_eq!(
        failure(&mut rig, &recording, 0, Preferences::default()),
        None
    );
}

#[test]
fn a_fight_is_named_as_the_reason_that_there_is_no_test() {
    let mission = "mission Hunt\n landing\n source Slip\n destination Yard\n npc kill\n  government Wreckers\n  personality staying pacifist\n  ship Wren Prey\n  on kill\n   set killed\n";
    let cannon = "outfit Doom\n category Guns\n \"gun ports\" -1\n weapon\n  velocity 1\n  lifetime 2\n  safe\n  \"trigger radius\" 9000\n  \"blast radius\" 90000\n  \"shield damage\" 1e6\n  \"hull damage\" 1e6\n";
    let mut rig = Rig::landed(&format!("{mission}{cannon}"));
    rig.meddle(Intervention::GiveOutfit("Flint Gun".into(), -2));
    rig.meddle(Intervention::GiveOutfit("Doom".into(), 1));
    rig.press("d");
    (0..300).for_each(|_| {
        rig.director.step(skywright_playtest::Steering {
            primary: true,
            ..Default::default()
        })
    });
    assert_eq!(rig.value("killed"), 1);
    let error = rig
        .director
        .script()
        .write("played")
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("does not become 1")
            && error.contains("cannot fight or scan (Mission \"Hunt\": disable \"Prey\")"),
        "{error}"
    );
}

#[test]
fn names_that_would_not_run_and_empty_recordings_are_refused() {
    let mut rig = Rig::new("");
    assert_eq!(
        rig.director.script().write("played").unwrap_err(),
        RecordError::Empty
    );
    rig.press("d");
    for name in ["", "a, b", "../up", "a\"b", "a\nb"] {
        assert_eq!(
            rig.director.script().write(name).unwrap_err(),
            RecordError::BadName
        );
    }
    assert_eq!(
        rig.director.script().write("land").unwrap_err(),
        RecordError::Taken("land".into())
    );
}

#[test]
fn a_shortcut_is_recorded_from_before_its_offer_and_can_be_gone_back_to() {
    let mut rig = Rig::new(STORY);
    let shortcut = Shortcut {
        mission: Some("Letter".into()),
        ..Shortcut::default()
    };
    let game = rig.director.game().clone();
    let offer = rig.director.take_shortcut(game, &shortcut).unwrap().offer;
    rig.press("v\n\n");
    let recording = rig.director.script().write("played").unwrap();
    assert!(recording.text.contains("\"courtesy\" == 2") && recording.caveats.is_empty());
    assert_eq!(
        failure(&mut rig, &recording, 0, Preferences::default()),
        None
    );

    rig.edit("A clerk", "A page");
    assert!(rig.director.return_to_offer(offer.unwrap().mission));
    rig.wait(3);
    assert_eq!(rig.transcript(), ["A page holds out a letter for Yard."]);
}
