//! A story that works, and then the same with one dead end planted in it.

use skywright_campaign::explore::{
    Certainty, Exploration, Finding, FindingKind, Progress, Reach, Settings, explore,
};

use crate::{SAVE, load, mission, new_pilot, saved};

const STORY: &str = r#"mission Summons
 source Wick
 destination Dripping
 passengers 1
 on offer
  conversation
   `Will you come?`
   label ask
   choice
    `Who asks?`
     to display
      not asked
     goto who
    `Yes, and I know the password.`
     goto password
    `Yes.`
     accept
    `Later.`
     defer
    `No.`
     decline
   label who
   action
    set asked
   `The keeper.`
    goto ask
   label password
   action
    set password
   `Good.`
    accept
 on complete
  set key
  event thaw 10
 on abort
  dialog `You turn back.`
event thaw
mission Hunt
 source Dripping
 destination Honeycomb
 deadline 6
 to offer
  has "Summons: done"
  has key
 npc board
  government Moths
  system Beeswax
  ship Wren Snuff
  on board
   set proof
   dialog `You find the proof.`
 to complete
  has proof
 on fail
  dialog `It has got away.`
 on complete
  conversation
   branch rich
    credits > 900000
   `A modest welcome.`
    decline
   label rich
   `A grand one.`
mission Finale
 landing
 source Wick
 destination Vigil
 to offer
  has "Hunt: done"
  has "event: thaw"
  random < 3
 on enter Sconce
  conversation
   `Lights ahead.`
   `They know you.`
    to display
     has password
mission Regret
 source Vigil
 destination Wick
 to offer
  has "Summons: declined"
 on offer
  dialog `One more chance.`
"#;

fn explored_with(plugin: &str, settings: Settings) -> Exploration {
    explore(&new_pilot(plugin), settings, &Progress::default()).unwrap()
}

fn explored(plugin: &str) -> Exploration {
    explored_with(plugin, Settings::default())
}

fn steps(finding: &Finding) -> Vec<&str> {
    finding.steps.iter().map(|it| &*it.text).collect()
}

/// The one dead end of the story with a change, which must be of this kind and on this line.
#[track_caller]
fn planted([old, new]: [&str; 2], more: &str, kind: FindingKind, line: &str) -> Finding {
    assert!(STORY.contains(old));
    let story = STORY.replacen(old, new, 1) + more;
    let report = explored(&story);
    let [found] = &Vec::from_iter(report.dead_ends())[..] else {
        panic!(
            "{:#?}",
            Vec::from_iter(report.findings.iter().map(|it| &it.message))
        );
    };
    let blamed = story.lines().nth(found.spot.position.line).unwrap();
    assert_eq!((found.kind, blamed.trim()), (kind, line));
    assert_eq!(found.certainty, Certainty::Proved);
    (*found).clone()
}

#[track_caller]
fn assert_in_order(finding: &Finding, wanted: &[&str]) {
    let mut rest = steps(finding).into_iter();
    for step in wanted {
        assert!(
            rest.any(|it| it.contains(step)),
            "{step} in {:#?}",
            steps(finding)
        );
    }
}

#[test]
fn a_story_that_works_is_seen_whole() {
    for seed in 0..3 {
        let report = explored_with(
            STORY,
            Settings {
                seed,
                ..Settings::default()
            },
        );
        assert_eq!(report.findings, []);
        let shares = report.shares().map(|it| it.0.to_string());
        assert_eq!(shares, ["4 of 4", "4 of 4", "8 of 8", "16 of 16"]);
        assert!(
            report
                .coverage
                .iter()
                .all(|it| it.reach >= Reach::Completed)
        );
        assert!(!report.is_cut_short);
        for word in ["fight", "dice", "credits"] {
            assert!(
                report.assumptions.iter().any(|it| it.contains(word)),
                "{word}"
            );
        }
    }
}

#[test]
fn a_large_fleet_takes_no_more_than_a_small_one() {
    let with = |count| {
        let fleet = format!("fleet {count}\n   variant\n    Wren {count}");
        explored(&STORY.replace("ship Wren Snuff", &fleet))
    };
    let (large, small) = (with(30), with(1));
    assert_eq!((large.findings, large.moves), (vec![], small.moves));
}

#[test]
fn a_test_for_completion_that_nothing_meets() {
    let found = planted(
        ["set proof", "set prof"],
        "",
        FindingKind::NeverCompletes,
        "to complete",
    );
    assert!(found.message.contains("`has proof` can never hold"));
    let way = [
        "Visit the spaceport",
        "Answer",
        "Fly to Tallow",
        "Land on Dripping",
        "\"Summons\" is completed",
        "\"Hunt\" is accepted",
        "Board the Wren",
        "Land on Honeycomb",
    ];
    assert_in_order(&found, &way);
}

#[test]
fn an_answer_that_leaves_a_mission_hanging_is_found_though_another_does_not() {
    let story = mission(
        "Toll",
        "on offer\n conversation\n  choice\n   Pay.\n   Haggle.\n    goto haggle\n  action\n   set paid\n  Paid.\n   accept\n  label haggle\n  action\n   set haggled\n  Free.\n   accept\nto complete\n has paid",
    );
    let report = explored(&story);
    let found = report.dead_ends().next().unwrap();
    assert_eq!(
        (found.kind, report.completed.reached),
        (FindingKind::NeverCompletes, 1)
    );
    assert_in_order(found, &["Answer 2: Haggle.", "is accepted"]);
}

#[test]
fn a_deadline_that_is_a_day_too_short() {
    let found = planted(
        ["deadline 6", "deadline 1"],
        "",
        FindingKind::ShortDeadline,
        "deadline 1",
    );
    assert!(
        found
            .message
            .contains("takes 2 days, and its deadline allows 1")
    );
    assert_eq!(
        steps(&found).last(),
        Some(&"The mission \"Hunt\" is accepted")
    );
    assert_eq!(
        explored(&STORY.replace("deadline 6", "deadline 2")).findings,
        []
    );
}

#[test]
fn a_ship_that_cannot_be_boarded() {
    let ship = "ship Wren Diehard\n \"never disabled\"\n";
    planted(
        ["Wren Snuff", "Diehard Snuff"],
        ship,
        FindingKind::ImpossibleObjective,
        "npc board",
    );
}

#[test]
fn a_ship_that_is_never_disabled_counts_as_disabled_when_it_dies() {
    let hunt = |npc: &str| {
        let lines = format!(
            "npc {npc}\n government Moths\n ship Diehard Snuff\n on board\n  dialog Aboard."
        );
        explored(&(mission("Hunt", &lines) + "ship Wren Diehard\n \"never disabled\"\n"))
    };
    let report = hunt("disable");
    assert_eq!(report.completed.to_string(), "1 of 1");
    let [unseen] = &report.findings[..] else {
        panic!("{:#?}", report.findings);
    };
    assert_eq!(unseen.message, "`on board` of \"Hunt\" is never set off");
    assert_eq!(unseen.details[0].0, "its Wren is `never disabled`");
    assert_eq!(
        hunt("disable save").findings[0].kind,
        FindingKind::ImpossibleObjective
    );
}

#[test]
fn a_destination_that_an_event_cuts_off() {
    let change = [" deadline 6", " on accept\n  event storm 0"];
    let storm = "event storm\n unlink Tallow Beeswax\n unlink Tallow Brazier\n";
    let found = planted(
        change,
        storm,
        FindingKind::Unreachable,
        "destination Honeycomb",
    );
    assert_in_order(&found, &["\"Hunt\" is accepted", "\"storm\" happens"]);
    // It is none if the way opens again.
    let calm = "event calm\n link Tallow Beeswax\n";
    let story =
        STORY.replace(change[0], " on accept\n  event storm 0\n  event calm 30") + storm + calm;
    assert_eq!(explored(&story).findings, []);
}

#[test]
fn a_planet_that_lets_no_one_land() {
    // No event may name its owner, since that could open it.
    let planet =
        "government Hermits\nplanet Honeycomb\n government Hermits\n to land\n  has pass\n";
    let found = planted(
        ["", ""],
        planet,
        FindingKind::Unreachable,
        "destination Honeycomb",
    );
    assert!(found.message.contains("has pass"));
}

#[test]
fn a_mission_that_fails_as_it_is_accepted() {
    planted(
        [
            " deadline 6",
            " to fail\n  has hunting\n on accept\n  set hunting",
        ],
        "",
        FindingKind::FailsAtOnce,
        "to fail",
    );
}

#[test]
fn conversations_with_no_way_out() {
    let circle = ["`The keeper.`\n    goto ask", "`The keeper.`\n    goto who"];
    let found = planted(circle, "", FindingKind::EndlessLoop, "action");
    assert_eq!(steps(&found).last(), Some(&"Answer 1: Who asks?"));

    let closed = "choice\n    `Pay.`\n     to activate\n      has coin\n   `Good.`";
    let found = planted(["`Good.`", closed], "", FindingKind::NoAnswer, "choice");
    assert!(
        steps(&found)
            .last()
            .unwrap()
            .ends_with("I know the password.")
    );

    let hidden = "label cell\n   choice\n    `Knock.`\n     goto cell\n    `Unlock.`\n     to display\n      has picklock\n   `Good.`";
    planted(["`Good.`", hidden], "", FindingKind::NoWayOut, "choice");
}

#[test]
fn a_step_after_which_the_story_stops() {
    let found = planted(
        ["set key", "set keys"],
        "",
        FindingKind::StoryStops,
        "to offer",
    );
    assert!(
        found
            .message
            .contains("\"Hunt\" waits for it, and `has key` can never hold")
    );
    assert_eq!(
        steps(&found).last(),
        Some(&"The mission \"Summons\" is completed")
    );
}

#[test]
fn a_sequel_that_the_game_drops_is_told_with_its_fault() {
    let change = [" deadline 6", " on accept\n  event thaww"];
    let found = planted(change, "", FindingKind::StoryStops, "to offer");
    assert!(found.message.ends_with("the game drops that mission"));
    assert!(found.details[0].0.contains("no event \"thaww\" is defined"));
}

#[test]
fn a_story_that_goes_on_by_an_event_or_an_alternative_has_not_stopped() {
    let story = |tests: &str| {
        let missions = [
            mission("First", "on complete\n event later 3"),
            mission("Aside", "to offer\n has \"First: done\"\n has typo"),
            mission("Second", &format!("to offer\n {tests}")),
        ];
        let report = explored(&(missions.concat() + "event later\n"));
        Vec::from_iter(report.findings.iter().map(|it| it.kind))
    };
    use FindingKind::{NeverOffered, StoryStops};
    assert_eq!(story("has \"event: later\""), [NeverOffered]);
    assert_eq!(
        story("or\n  has \"First: done\"\n  has other"),
        [NeverOffered]
    );
    assert_eq!(story("not other"), [StoryStops, NeverOffered]);
}

#[test]
fn only_what_needs_a_completion_waits_for_it() {
    let kinds = |actions: &str, test: &str| {
        let story = mission("Standing", &format!("to complete\n never\n{actions}"))
            + &mission("Other", &format!("to offer\n {test}"));
        Vec::from_iter(explored(&story).dead_ends().map(|it| it.kind))
    };
    assert_eq!(kinds("", "has \"Standing: active\""), []);
    assert_eq!(kinds("", "has \"Standing: active\"\n has typo"), []);
    assert_eq!(
        kinds("on accept\n set busy\non complete\n clear busy", "has busy"),
        []
    );
    assert_eq!(
        kinds("on abort\n set over\non complete\n set over", "has over"),
        []
    );
    assert_eq!(
        kinds("on complete\n set over", "has over")[0],
        FindingKind::NeverCompletes
    );
}

#[test]
fn endings_branches_and_notes_are_no_dead_ends() {
    let story = [
        mission(
            "Fork",
            "on complete\n conversation\n  choice\n   On.\n    decline\n   Enough.\n  action\n   set retired\n  Farewell.",
        ),
        mission("Onward", "to offer\n has \"Fork: done\"\n not retired"),
        mission("Note", "landing\ninvisible\non offer\n set noted\n fail"),
        mission("Standing", "to complete\n never"),
        mission("Doomed", "deadline 1\non fail\n dialog Alas."),
        mission(
            "Helper",
            "on offer\n dialog Help?\non complete\n set helped\non decline\n set snubbed\non abort\n set left",
        ),
        mission("Needy", "to complete\n has helped"),
    ];
    assert_eq!(explored(&story.concat()).findings, []);
}

#[test]
fn what_is_never_reached_is_told_with_its_reason() {
    let story =
        STORY.replace("has password", "has passwort") + &mission("Orphan", "to offer\n has parent");
    let report = explored(&story);
    let [orphan, text] = &report.findings[..] else {
        panic!("{:#?}", report.findings);
    };
    assert_eq!(
        (orphan.kind, orphan.certainty),
        (FindingKind::NeverOffered, Certainty::Proved)
    );
    assert!(orphan.details[0].0.contains("has parent"));
    assert_eq!(
        (text.kind, text.certainty),
        (FindingKind::Unseen, Certainty::NotReached)
    );
    assert_eq!(
        story.lines().nth(text.spot.position.line),
        Some("   `They know you.`")
    );
    assert_in_order(text, &["\"Finale\" is accepted", "Fly to Sconce"]);
}

#[test]
fn the_reminder_of_a_job_is_seen_and_one_that_cannot_come_says_why() {
    let reminder = "on visit\n dialog `Not yet.`";
    let report = explored(&mission(
        "Haul",
        &format!("job\nrepeat\ncargo Wax 2\n{reminder}"),
    ));
    assert_eq!(
        (report.texts.to_string(), report.findings),
        ("1 of 1".into(), vec![])
    );
    let report = explored(&mission("Call", reminder));
    assert!(
        report.findings[0].details[0]
            .0
            .contains("nothing to leave undone")
    );
}

#[test]
fn credits_that_a_conversation_tests_outlast_the_debts_on_the_way() {
    let sale = "on offer\n conversation\n  Buy?\n  Sold.\n   to display\n    credits >= 9000000";
    let debt = mission("Loan", "landing\non offer\n debt 500000\n fail");
    let report =
        explored(&(debt + &mission("Sale", &format!("to offer\n has \"Loan: offered\"\n{sale}"))));
    assert_eq!(report.texts.to_string(), "2 of 2");
}

#[test]
fn what_stopped_one_try_is_not_blamed_once_another_gets_past() {
    let story = [
        mission(
            "Ask",
            "on offer\n conversation\n  choice\n   No.\n    decline\n   Later.\n  Hm.\n  choice\n   Really.\n  action\n   set later\n  Fine.\n   decline",
        ),
        mission(
            "Again",
            "to offer\n has later\non offer\n conversation\n  Well?\n  Secret.\n   to display\n    has typo",
        ),
    ];
    for seed in 0..4 {
        let report = explored_with(
            &story.concat(),
            Settings {
                seed,
                ..Settings::default()
            },
        );
        let details = report.findings.iter().flat_map(|it| &it.details);
        assert_eq!(Vec::from_iter(details.map(|it| &*it.0)), ["Secret."]);
    }
}

#[test]
fn the_steps_name_each_wormhole() {
    let map = "planet Gap\n wormhole Gap\nwormhole Gap\n link Tallow Yonder\nplanet Hut\nsystem Tallow\n add object Gap\nsystem Yonder\n pos 5000 5000\n object Gap\n object Hut\n";
    let errand = "mission Far\n source Wick\n destination Hut\n to complete\n  has typo\n";
    let report = explored(&[map, errand].concat());
    let way = ["Fly to Yonder, by way of Tallow, the wormhole Gap"];
    assert_in_order(&report.findings[0], &way);
}

#[test]
fn giving_up_shows_the_failure_of_a_mission_that_cannot_otherwise_fail() {
    let texts = |more: &str| {
        let story = mission("Stroll", &format!("on fail\n dialog Alas.\n{more}"));
        explored(&story).texts.to_string()
    };
    assert_eq!(texts(""), "1 of 1");
    assert_eq!(texts("on abort\n dialog Enough."), "1 of 2");
    assert_eq!(texts("invisible"), "0 of 1");
}

#[test]
fn a_pilot_with_no_ship_is_lent_one_before_it_is_tested() {
    let story = mission(
        "Haul",
        "to offer\n random < 30 + \"cargo attractiveness\" * \"total ships\"",
    );
    let pilot = saved(SAVE).pilot(&load(&story)).unwrap();
    let report = explore(&pilot, Settings::default(), &Progress::default()).unwrap();
    assert_eq!(report.completed.to_string(), "1 of 1");
    assert!(report.assumptions.contains(&"a ship to fly".to_owned()));
}

#[test]
fn a_deadline_by_distance_within_one_system_allows_no_day() {
    let story = "mission Hop\n source Wick\n destination Wick\n deadline\n";
    let message = &explored(story).findings[0].message;
    assert!(message.ends_with("takes 1 day, and its deadline allows 0"));
}

#[test]
fn a_mission_that_play_has_not_come_near_names_what_it_waits_for() {
    let settings = Settings {
        budget: 1,
        ..Settings::default()
    };
    let report = explored_with(STORY, settings);
    let hunt = report.findings.iter().find(|it| &*it.subject.1 == "Hunt");
    assert!(
        hunt.unwrap().details[0]
            .0
            .contains("waits for the mission \"Summons\"")
    );
}

#[test]
fn a_fleet_goes_without_its_ship_that_has_an_undefined_outfit() {
    let npc =
        "npc kill\n government Moths\n fleet\n  variant\n   Odd 2\n   Wren\nto complete\n has typo";
    let report = explored(&(mission("Hunt", npc) + "ship Wren Odd\n outfits\n  Unknown\n"));
    let fight = steps(&report.findings[0])
        .into_iter()
        .find(|it| it.starts_with("Destroy the Wren"));
    assert!(!fight.unwrap().ends_with("more"));
}

#[test]
fn the_games_own_story_is_assumed() {
    let report = explored(&mission("After", "to offer\n has \"Lamp Oil: done\""));
    assert_eq!((report.completed.reached, report.completed.total), (1, 1));
    assert!(
        report
            .assumptions
            .iter()
            .any(|it| it.contains("\"Lamp Oil: done\""))
    );
}

#[test]
fn a_seed_gives_one_report_on_any_number_of_threads() {
    let story = STORY
        .replace("set proof", "set prof")
        .replace("destination Vigil", "destination\n  distance 1 3");
    let pilot = new_pilot(&story);
    let report = |seed, threads| {
        let settings = Settings {
            seed,
            threads,
            ..Settings::default()
        };
        explore(&pilot, settings, &Progress::default()).unwrap()
    };
    assert_eq!(report(7, 1), report(7, 4));
    assert_ne!(report(7, 1), report(8, 1));
}

#[test]
fn a_budget_that_runs_out_proves_nothing() {
    let report = explored_with(
        STORY,
        Settings {
            budget: 40,
            ..Settings::default()
        },
    );
    assert_eq!((report.moves, report.is_cut_short), (40, true));
    assert!(
        report
            .findings
            .iter()
            .any(|it| it.kind == FindingKind::NeverOffered)
    );
    assert!(
        report
            .findings
            .iter()
            .all(|it| it.certainty == Certainty::OutOfBudget)
    );

    let progress = Progress::default();
    progress.cancel();
    let report = explore(&new_pilot(STORY), Settings::default(), &progress).unwrap();
    assert_eq!((report.moves, report.is_cut_short), (0, true));
}

#[test]
fn circles_and_endless_repeats_end() {
    let story = [
        mission("Hen", "to offer\n has \"Egg: done\""),
        mission("Egg", "to offer\n has \"Hen: done\""),
        mission("Chore", "job\nrepeat\non complete\n chores ++"),
        mission("Few", "to offer\n chores >= 5"),
        mission("Many", "to offer\n chores > 9000000000000000000"),
        mission(
            "Pest",
            "landing\nrepeat\non offer\n conversation\n  label more\n  action\n   pests ++\n  choice\n   More.\n    goto more\n   Go.\n    depart",
        ),
    ];
    let report = explored_with(
        &story[..5].concat(),
        Settings {
            budget: 3000,
            ..Settings::default()
        },
    );
    assert_eq!(report.offered.to_string(), "2 of 5");
    let report = explored(&[&*story[5], STORY].concat());
    assert!(!report.is_cut_short && report.dead_ends().next().is_none());
}
