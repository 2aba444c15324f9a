use skywright_campaign::{Chain, Why};

use crate::{SAVE, load, mission, new_pilot, saved};

const VISIT: &str = "Visit the spaceport on Wick";

/// The chain to a mission with these lines under `to offer`.
fn chain(others: &[String], tests: &str) -> Chain {
    let plugin = others.concat()
        + &mission(
            "Goal",
            &format!("to offer\n {}", tests.replace('\n', "\n ")),
        );
    Why::ask(&new_pilot(&plugin), "Goal").unwrap().chain
}

fn steps(chain: &Chain) -> Vec<String> {
    chain.steps.iter().map(ToString::to_string).collect()
}

fn after(name: &str, earlier: &str) -> String {
    mission(name, &format!("to offer\n has \"{earlier}: done\""))
}

#[test]
fn it_runs_through_missions_and_events_in_order() {
    let story = [
        mission("B", "to offer\n has \"event: war\"\non complete\n set hero"),
        mission("A", "on complete\n event war 30"),
        "event war\n".into(),
        mission("Aside", ""),
    ];
    assert_eq!(
        steps(&chain(&story, "has hero")),
        [
            "Complete \"A\"",
            "Wait for the event \"war\"",
            "Complete \"B\"",
            VISIT
        ]
    );
}

#[test]
fn it_takes_the_shorter_of_two_ways_and_counts_shared_steps_once() {
    let story = [
        mission("A", ""),
        after("B", "A"),
        after("C", "B"),
        mission("X", ""),
        after("Y", "X"),
    ];
    let either = "or\n has \"C: done\"\n has \"Y: done\"";
    assert_eq!(
        steps(&chain(&story, either)),
        ["Complete \"X\"", "Complete \"Y\"", VISIT]
    );
    assert_eq!(
        steps(&chain(&story, &format!("{either}\nhas \"B: done\""))),
        ["Complete \"A\"", "Complete \"B\"", "Complete \"C\"", VISIT]
    );
}

#[test]
fn a_tally_is_run_up() {
    let story = [mission("Haul", "job\nrepeat\non complete\n loads += 2")];
    assert_eq!(
        steps(&chain(&story, "loads >= 5")),
        ["Complete \"Haul\", 3 times", VISIT]
    );
}

#[test]
fn it_names_the_answer_that_matters() {
    let offer = "on offer\n conversation\n  Well?\n  choice\n   Fight.\n    accept\n   Talk.\n  action\n   set peace\n  Good.\n   accept";
    assert_eq!(
        steps(&chain(&[mission("A", offer)], "has peace")),
        ["Accept \"A\", answering `Talk.`", VISIT]
    );
}

#[test]
fn a_step_that_would_shut_out_another_comes_after_it() {
    let story = [
        mission("Loud", ""),
        mission("First", ""),
        mission("Shy", "to offer\n has \"First: done\"\n not \"Loud: done\""),
    ];
    assert_eq!(
        steps(&chain(&story, "has \"Loud: done\"\nhas \"Shy: done\"")),
        [
            "Complete \"First\"",
            "Complete \"Shy\"",
            "Complete \"Loud\"",
            VISIT
        ]
    );
}

#[test]
fn a_short_way_that_spoils_the_goal_is_passed_over() {
    let story = [
        mission("Theft", "on complete\n set key\n set wanted"),
        mission("A", ""),
        mission("Gift", "to offer\n has \"A: done\"\non complete\n set key"),
    ];
    assert_eq!(
        steps(&chain(&story, "has key\nnot wanted")),
        ["Complete \"A\"", "Complete \"Gift\"", VISIT]
    );
}

#[test]
fn a_sequel_is_taken_before_the_next_days_event_closes_it() {
    let story = [
        mission("A", "on complete\n event gone 1"),
        "event gone\n".into(),
    ];
    assert_eq!(
        steps(&chain(&story, "has \"A: done\"\nnot \"event: gone\"")),
        ["Complete \"A\"", VISIT]
    );
}

#[test]
fn a_side_mission_is_taken_while_the_one_that_it_hangs_on_is_active() {
    let story = [
        mission("Main", ""),
        mission("Key", ""),
        mission(
            "Side",
            "to offer\n has \"Main: active\"\n has \"Key: done\"",
        ),
    ];
    let steps = steps(&chain(&story, "has \"Main: done\"\nhas \"Side: done\""));
    let place = |text: &str| steps.iter().position(|it| it.starts_with(text)).unwrap();
    assert!(
        place("Accept \"Main") < place("Accept \"Side")
            && place("Accept \"Side") < place("Complete \"Main"),
        "{steps:?}"
    );
}

#[test]
fn a_conversation_that_needs_money_or_luck_says_so() {
    for (test, name) in [("credits > 9000000", "credits"), ("random > 90", "random")] {
        let offer = format!("on offer\n conversation\n  branch accept decline\n   {test}");
        let chain = chain(&[mission("A", &offer)], "has \"A: done\"");
        assert_eq!(
            chain.steps[0].assumes,
            [format!("\"{name}\" to suit its conversation")]
        );
    }
}

#[test]
fn a_route_that_needs_a_better_reputation_says_so() {
    let plugin = "planet Vigil\n add attributes holy\n \"required reputation\" 500\nmission Goal\n destination\n  attributes holy\n";
    let chain = Why::ask(&new_pilot(plugin), "Goal").unwrap().chain;
    assert_eq!(
        chain.steps[0].assumes,
        ["the reputation to land where it leads"]
    );
}

#[test]
fn taking_off_is_part_of_completing_a_mission() {
    let story = [mission("A", "on enter\n set flown")];
    assert_eq!(
        steps(&chain(&story, "has \"A: done\"\nhas flown")),
        ["Complete \"A\"", VISIT]
    );
}

#[test]
fn a_line_that_is_no_plain_comparison_still_leads_to_its_mission() {
    let story = [mission("A", "on complete\n n ++")];
    for test in ["random < n * 30", "n > m"] {
        assert_eq!(
            steps(&chain(&story, test)),
            ["Complete \"A\"", VISIT],
            "{test}"
        );
    }
}

#[test]
fn no_way_leads_through_what_can_never_be() {
    for test in ["random > 100", "year < 3100", "f = 1"] {
        assert_eq!(steps(&chain(&[], test)), [""; 0], "{test}");
    }
    let story = [
        mission("A", "waypoint\n attributes qqq\non complete\n set key"),
        mission("Z", ""),
        mission("B", "to accept\n has \"Z: done\"\non complete\n set key"),
    ];
    assert_eq!(
        steps(&chain(&story, "has key")),
        ["Complete \"Z\"", "Complete \"B\"", VISIT]
    );
}

#[test]
fn a_long_trail_of_obstacles_keeps_its_ends() {
    let story: Vec<_> = (0..100)
        .map(|it| after(&format!("M{it}"), &format!("M{}", (it + 1) % 100)))
        .collect();
    let obstacles = chain(&story, "has \"M0: done\"").obstacles;
    assert_eq!(
        (obstacles.len(), &*obstacles[20]),
        (21, "so \"M0\" waits on itself")
    );
}

#[test]
fn an_event_that_an_old_save_holds_without_its_name_is_waited_for() {
    let snapshot = load(&(mission("Goal", "to offer\n has f") + "event e\n set f\n"));
    let origin = saved(&format!("{SAVE}event\n date 5 4 3120\n set \"event: e\"\n"));
    let why = Why::ask(&origin.pilot(&snapshot).unwrap(), "Goal").unwrap();
    assert_eq!(steps(&why.chain), ["Wait for the event \"e\"", VISIT]);
}

#[test]
fn what_only_play_gives_is_listed_beside_its_step() {
    let chain = chain(&[], "credits > 1000000");
    assert_eq!(chain.steps[0].assumes, ["credits > 1000000"]);
}

#[test]
fn an_event_may_have_to_build_the_source() {
    let plugin = "event fair\n planet Vigil\n  add attributes fair\nmission Goal\n source\n  attributes fair\n".to_owned()
        + &mission("A", "on complete\n event fair");
    let why = Why::ask(&new_pilot(&plugin), "Goal").unwrap();
    assert_eq!(
        steps(&why.chain),
        [
            "Complete \"A\"",
            "Wait for the event \"fair\"",
            "Visit the spaceport on Vigil"
        ]
    );
}

#[test]
fn a_saved_pilot_goes_on_from_where_they_are() {
    let snapshot = load(&[mission("A", ""), after("B", "A"), after("Goal", "B")].concat());
    let origin = saved(&format!(
        "{SAVE}conditions\n \"A: done\"\n \"B: offered\"\n \"B: active\"\n"
    ));
    let why = Why::ask(&origin.pilot(&snapshot).unwrap(), "Goal").unwrap();
    assert_eq!(steps(&why.chain), ["Complete \"B\"", VISIT]);
}

#[test]
fn with_no_way_it_follows_the_lack_to_its_root() {
    let obstacles = |story: &[String]| chain(story, "has \"A: done\"").obstacles.join("; ");
    assert_eq!(
        obstacles(&[mission("A", "to offer\n has tpyo")]),
        "\"Goal\" waits on `has \"A: done\"`; \"A\" needs `has tpyo`, but that is 0 and nothing changes it to suit"
    );
    assert!(obstacles(&[after("A", "B"), after("B", "A")]).ends_with("so \"A\" waits on itself"));
}
