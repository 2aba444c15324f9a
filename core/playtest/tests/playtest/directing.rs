//! Interventions, the log, breakpoints and the timeline.

use chrono::NaiveDate;
use skywright_flight::Controls;
use skywright_playtest::Intervention::{self, *};
use skywright_playtest::{InterventionError, Steering};
use skywright_schema::Kind;

use crate::rig::Rig;

const RUN: &str = "mission Run
 landing
 source Slip
 destination Yard
 deadline 5
 to fail
  has scandal
 on offer
  conversation
   choice
    `Yes.`
   action
    promises = 2
   `Go.`
    accept
 on enter Mast
  event Storm 2
  set arrived
 on complete
  payment 100
event Storm
 set wet
";

fn day(day: u32) -> NaiveDate {
    NaiveDate::from_ymd_opt(3120, 3, day).unwrap()
}

fn on_the_run() -> Rig {
    let mut rig = Rig::landed(RUN);
    rig.press("1\n");
    rig
}

#[test]
fn conditions_money_reputation_and_gifts_are_set() {
    let mut rig = Rig::new("");
    for it in [
        Condition("apples".into(), -3),
        Credits(77),
        Reputation("Wreckers".into(), 40.0),
        GiveShip("Dray".into()),
        GiveOutfit("Still".into(), 2),
    ] {
        rig.meddle(it);
    }
    let values = [
        "apples",
        "credits",
        "reputation: Wreckers",
        "ships: Light Freighter",
        "outfit (flagship installed): Still",
    ];
    assert_eq!(values.map(|it| rig.value(it)), [-3, 77, 40, 1, 2]);
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason_and_changes_nothing() {
    let mut rig = Rig::new("fleet Nobody\n government Riggers\n");
    let mut refusal = |it: Intervention| rig.director.intervene(&it).unwrap_err().to_string();
    assert_eq!(
        refusal(Teleport("Mest".into())),
        "there is no system \"Mest\"; did you mean \"Mast\"?"
    );
    assert!(refusal(Condition("credits".into(), 1)).contains("by itself"));
    assert!(refusal(Land("Eddy".into())).contains("wormhole"));
    assert!(refusal(SpawnFleet("Nobody".into())).contains("brings no ships"));
    assert!(refusal(Reputation("Riggers".into(), f64::NAN)).contains("number"));
    assert_eq!((rig.value("flagship landed"), rig.log().len()), (1, 0));
    let mut rig = Rig::landed(RUN);
    assert_eq!(
        rig.director.intervene(&Teleport("Mast".into())),
        Err(InterventionError::Busy("a conversation"))
    );
}

#[test]
fn a_teleport_takes_the_escorts_along_and_counts_as_coming_there() {
    let mut rig = on_the_run();
    rig.meddle(GiveShip("Dray".into()));
    rig.meddle(Teleport("Mast".into()));
    assert_eq!(
        (
            rig.value("arrived"),
            rig.director.game().space().unwrap().others().count()
        ),
        (1, 1)
    );
    rig.meddle(Land("Yard".into()));
    assert_eq!(
        (
            rig.value("Run: done"),
            rig.director.game().pilot().ships_here().count()
        ),
        (1, 2)
    );
}

#[test]
fn turning_the_calendar_brings_events_and_deadlines() {
    let mut rig = on_the_run();
    rig.meddle(Teleport("Mast".into()));
    rig.meddle(Date(day(30)));
    assert_eq!(rig.value("wet"), 1);
    assert_eq!(
        rig.log().last(),
        Some(&"Mission \"Run\" is lost: its deadline has passed")
    );
    rig.meddle(Date(day(1)));
    assert_eq!((rig.value("day"), rig.value("wet")), (1, 1));
}

#[test]
fn an_invulnerable_ship_takes_no_harm_and_its_attacker_tells_what_it_is_about() {
    let mut rig = Rig::aloft(
        "fleet Raiders\n government Wreckers\n personality heroic staying\n variant\n  Wren\n",
    );
    rig.meddle(Invulnerability(true));
    rig.meddle(SpawnFleet("Raiders".into()));
    let is_harmed = |it: &Rig| it.flagship().shares().shields < 1.0;
    for _ in 0..900 {
        rig.wait(1);
        assert!(!is_harmed(&rig));
    }
    let (game, raider) = (rig.director.game(), rig.strangers()[0]);
    assert_eq!(
        game.space().unwrap().purpose(raider, game.pilot()),
        "Attacking your flagship"
    );
    let names = [
        (Kind::Ship, "Wren".into()),
        (Kind::Fleet, "Raiders".into()),
        (Kind::Government, "Wreckers".into()),
    ];
    assert_eq!(raider.definitions(game.pilot()), names);
    rig.meddle(Invulnerability(false));
    rig.wait_until(is_harmed);
}

#[test]
fn each_step_of_the_story_links_to_its_line_even_after_an_edit() {
    let mut rig = on_the_run();
    rig.press("d");
    rig.jump("Mast");
    rig.land("Yard");
    rig.edit("mission Run\n", "# Moved down.\n\nmission Run\n");
    let index = &rig.director.game().files().index;
    let steps = Vec::from_iter(rig.director.log().skip(1).map(|entry| {
        let place = entry.anchor.as_ref().unwrap().locate(index).unwrap();
        (&*entry.text, &place.file.tree().text()[place.span.range()])
    }));
    let expected = [
        ("You land on Slip", "planet Slip"),
        ("Mission \"Run\" is offered", "on offer"),
        ("You answer: Yes.", "`Yes.`"),
        ("\"promises\" = 2", "promises = 2"),
        ("Mission \"Run\" is accepted", "mission Run"),
        ("You enter Mast", "system Mast"),
        ("Mission \"Run\": on enter Mast", "on enter Mast"),
        (
            "Event \"Storm\" is set for Mon, 15 Mar 3120",
            "event Storm 2",
        ),
        ("\"arrived\" = 1", "set arrived"),
        ("You land on Yard", "planet Yard"),
        ("Mission \"Run\" is completed", "on complete"),
    ];
    assert_eq!(steps, expected);
}

#[test]
fn a_watched_condition_halts_the_game_in_the_frame_that_changes_it() {
    let mut rig = on_the_run();
    rig.director
        .breakpoints
        .conditions
        .extend(["arrived".into(), "flagship system: Mast".into()]);
    rig.meddle(Condition("arrived".into(), 5));
    rig.press("d");
    rig.wait(90);
    assert!(rig.director.halt().is_none());
    rig.director
        .send(skywright_playtest::Input::Plot("Mast".into(), false));
    rig.press("j");
    for (expected, has_line) in [
        ("\"flagship system: Mast\" has become 1", false),
        ("\"arrived\" has become 1", true),
    ] {
        rig.wait_until(|it| it.director.halt().is_some());
        let frame = rig.director.game().frame();
        rig.wait(10);
        let halt = rig.director.halt().unwrap();
        assert_eq!(
            (
                &*halt.text,
                halt.anchor.is_some(),
                rig.director.game().frame()
            ),
            (expected, has_line, frame)
        );
        rig.director.resume();
    }
}

#[test]
fn a_lost_mission_halts_the_game_once_and_before_it_lands() {
    let mut rig = Rig::landed(&RUN.replace("set arrived", "set scandal"));
    rig.director.breakpoints.on_failure = true;
    rig.press("1\nd");
    rig.jump("Mast");
    assert_eq!(
        rig.director.halt().unwrap().text,
        "Mission \"Run\" is lost: its `to fail` holds"
    );
    rig.director.resume();
    rig.land("Yard");
    assert_eq!(
        (rig.value("Run: failed"), rig.director.halt().is_some()),
        (1, false)
    );
}

#[test]
fn a_moment_plays_on_exactly_as_it_did_and_its_future_lasts_until_it_does() {
    let mut rig = Rig::aloft("");
    rig.meddle(SpawnShip("Wren".into(), "Wreckers".into()));
    let state = |rig: &Rig| {
        let ships = rig.director.game().space().unwrap().sky().ships();
        Vec::from_iter(ships.map(|it| (it.1.position(), it.1.levels.shields)))
    };
    let fly_until = |rig: &mut Rig, frame| {
        while rig.director.game().frame() < frame {
            let controls = Controls {
                thrust: 1.0,
                turn: 0.3,
                afterburner: false,
            };
            rig.director.step(Steering {
                controls,
                primary: true,
                ..Steering::default()
            });
        }
    };
    fly_until(&mut rig, 1007);
    let end = state(&rig);
    let moment = rig
        .director
        .timeline()
        .moments()
        .iter()
        .position(|it| it.game().frame() == 300)
        .unwrap();
    rig.director.rewind(moment);
    assert_ne!(state(&rig), end);
    rig.director
        .rewind(rig.director.timeline().moments().len() - 1);
    assert_eq!(
        (rig.director.game().frame(), state(&rig)),
        (1007, end.clone())
    );
    rig.director.rewind(moment);
    fly_until(&mut rig, 301);
    assert_eq!(rig.director.timeline().moments().len(), moment + 1);
    fly_until(&mut rig, 1007);
    assert_eq!(state(&rig), end);
}

#[test]
fn going_back_takes_the_log_back_and_leaves_saves_and_edits_as_they_are() {
    let mut rig = Rig::landed(RUN);
    let (moment, log) = (rig.director.timeline().moments().len() - 1, rig.log().len());
    rig.press("1\nd");
    let saves = rig.director.game().saves().revision();
    rig.edit("promises = 2", "promises = 3");
    rig.director.rewind(moment);
    assert_eq!(
        (
            rig.log().len(),
            rig.value("promises"),
            rig.director.game().saves().revision()
        ),
        (log, 0, saves)
    );
    rig.press("1");
    assert_eq!(rig.log()[log..], ["You answer: Yes.", "\"promises\" = 3"]);
}

#[test]
fn a_long_game_keeps_a_bounded_timeline_with_its_start_its_offers_and_its_last_seconds() {
    let mut rig = on_the_run();
    let mission = rig.director.game().pilot().missions()[0].id;
    rig.press("d");
    rig.wait(45_000);
    let timeline = rig.director.timeline();
    let frames = Vec::from_iter(timeline.moments().iter().map(|it| it.game().frame()));
    let gaps = Vec::from_iter(frames.windows(2).map(|it| it[1] - it[0]));
    assert_eq!((frames.len(), frames[0]), (600, 0));
    assert!(
        gaps[gaps.len() - 60..].iter().all(|&it| it == 30) && gaps.iter().all(|&it| it < 600),
        "{gaps:?}"
    );
    assert!(timeline.offer_of(mission).is_some());
}

#[test]
fn a_crowded_sky_is_bounded_by_its_weight() {
    let mut rig = Rig::aloft(
        "fleet Swarm\n government Riggers\n personality derelict\n variant\n  Wren 2000\n",
    );
    rig.meddle(SpawnFleet("Swarm".into()));
    (0..40).for_each(|it| rig.director.intervene(&Credits(it)).unwrap());
    let timeline = rig.director.timeline();
    assert!(timeline.moments().len() < 40 && timeline.weight() <= 128 << 20);
}

#[test]
fn old_versions_of_the_files_are_let_go() {
    let mut rig = on_the_run();
    let (first, mission) = (
        std::sync::Arc::downgrade(&rig.director.game().files().index),
        rig.director.game().pilot().missions()[0].id,
    );
    rig.press("d");
    for number in 100..120 {
        rig.edit(
            &format!("payment {number}"),
            &format!("payment {}", number + 1),
        );
        rig.wait(30);
    }
    assert!(first.upgrade().is_none());
    assert!(rig.director.return_to_offer(mission));
}

#[test]
fn a_new_breakpoint_sees_the_very_next_change() {
    let mut rig = Rig::new("");
    rig.press("t");
    rig.director.send(skywright_playtest::Input::Select(1));
    rig.director.breakpoints.conditions.insert("credits".into());
    rig.press("=");
    assert!(
        rig.director
            .halt()
            .unwrap()
            .text
            .starts_with("\"credits\" has become 4")
    );
}

#[test]
fn a_look_at_the_past_is_not_what_is_saved() {
    let mut rig = Rig::new("");
    rig.meddle(Intervention::Credits(77));
    rig.director.rewind(0);
    rig.director.save();
    let saves = Vec::from_iter(rig.director.game().saves().iter().map(|it| it.1.text()));
    assert!(
        matches!(saves[..], [text] if text.contains("credits 77\n")),
        "{saves:?}"
    );
    assert_eq!(rig.value("credits"), 5000);
}
