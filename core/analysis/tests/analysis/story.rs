//! The rules that follow the story from one definition to another.

use skywright_analysis::Checker;
use skywright_analysis::story::{Element, LinkKind};
use skywright_schema::Kind;

use crate::{check, diagnostics, faults, index};

fn mission(name: &str, lines: &str) -> String {
    let lines = String::from_iter(lines.lines().map(|it| format!(" {it}\n")));
    format!("mission {name}\n source Earth\n{lines}")
}

fn waiting(name: &str, tests: &str) -> String {
    mission(name, &format!("to offer\n {}", tests.replace('\n', "\n ")))
}

#[track_caller]
fn assert_faults(story: &[String], expected: &[&str]) {
    assert_eq!(faults(&story.concat()), expected);
}

#[test]
fn a_circle_is_faulted_but_not_what_hangs_on_it_or_one_with_a_way_in() {
    let story = [
        waiting("A", "has \"event: e\""),
        mission("B", "to offer\n has \"A: done\"\non complete\n event e"),
        "event e\n".into(),
        waiting("Later", "has \"B: done\""),
    ];
    assert_faults(
        &story,
        &["circular-wait \"event: e\"", "circular-wait \"A: done\""],
    );
    assert_faults(&[story.concat(), mission("In", "on accept\n event e")], &[]);
}

#[test]
fn an_outcome_is_judged_by_the_other_missions_offer() {
    let offer = |ending| {
        mission(
            "A",
            &format!("invisible\non offer\n conversation\n  Hi.\n   {ending}"),
        )
    };
    let sequel = |state| waiting("B", &format!("has \"A: {state}\""));
    assert_faults(
        &[offer("decline"), sequel("done")],
        &["impossible-outcome \"A: done\""],
    );
    assert_faults(
        &[offer("accept"), sequel("declined")],
        &["impossible-outcome \"A: declined\""],
    );
    assert_faults(&[offer("decline"), sequel("offered")], &[]);
    assert_faults(
        &[
            offer("decline"),
            sequel("done"),
            mission("C", "on accept\n set \"A: done\""),
        ],
        &[],
    );
}

#[test]
fn an_event_needs_a_date_or_a_cause() {
    let sequel = waiting("A", "has \"event: e\"");
    assert_faults(
        &[sequel.clone(), "event e\n".into()],
        &["unfired-event \"event: e\""],
    );
    assert_faults(&[sequel, "event e\n date 1 1 3020\n".into()], &[]);
}

#[test]
fn states_that_exclude_each_other_contradict() {
    let both = waiting("Z", "has \"A: done\"\nhas \"A: failed\"");
    assert_faults(
        &[mission("A", ""), both.clone()],
        &["impossible-condition \"A: failed\""],
    );
    assert_faults(&[mission("A", "repeat"), both], &[]);
    let story = [
        mission("A", ""),
        waiting("B", "has \"A: done\""),
        waiting("Z", "has \"B: done\"\nnot \"A: done\""),
    ];
    assert_faults(&story, &["impossible-condition \"A: done\""]);
}

#[test]
fn a_condition_has_only_the_values_that_are_assigned() {
    let sequel = waiting("B", "rank == 3");
    assert_faults(
        &[mission("A", "on accept\n rank = 2"), sequel.clone()],
        &["impossible-condition rank"],
    );
    assert_faults(&[mission("A", "repeat\non accept\n rank ++"), sequel], &[]);
}

#[test]
fn answers_that_cover_each_other_leave_no_empty_choice() {
    let choice = |second| {
        format!(
            "conversation c\n Hi.\n choice\n  A\n   to display\n    day < 10\n  B\n   to display\n    {second}\n"
        )
    };
    assert_faults(&[choice("day >= 10")], &[]);
    let found = diagnostics(choice("day > 10"));
    assert!(
        found[0]
            .message
            .starts_with("when \"day\" is 10, every answer is hidden"),
        "{found:?}"
    );
}

#[test]
fn names_that_are_left_for_old_saves_or_differ_by_a_number_are_no_slips() {
    assert_faults(&[waiting("Sequel", "has gone")], &["unset-condition gone"]);
    assert_faults(&[waiting("\"Sequel Patch\"", "has gone")], &[]);
    assert_faults(&[waiting("\"Sequel fix\"", "has gone")], &[]);
    assert_faults(
        &[waiting("\"Fix the Pump\"", "has gone")],
        &["unset-condition gone"],
    );
    assert_faults(&[mission("A", "to fail\n has gone")], &[]);
    assert_faults(
        &[
            mission("A", "on accept\n set \"chapter 1\""),
            waiting("B", "not \"chapter 2\""),
        ],
        &[],
    );
}

#[test]
fn a_deadline_is_held_to_the_route_that_the_mission_has_in_mind() {
    let map = "system Sol\n remove link\n link Bend\nsystem Bend\n pos 0 500\n link Sol\n link Near\n\
        system Near\n pos 50 0\n link Bend\n object Port\nplanet Port\n spaceport x\n";
    let trip = |lines| {
        [
            map.to_owned(),
            mission("A", &format!("destination Port\n{lines}")),
        ]
    };
    assert_faults(&trip("deadline 2"), &["short-deadline deadline 2"]);
    assert_faults(&trip("deadline 3"), &[]);
    assert_faults(&trip("deadline 2\ndescription `Use your Jump Drive.`"), &[]);
    assert_faults(&trip("deadline 1\ninvisible\non complete\n payment"), &[]);
}

#[test]
fn a_ship_that_is_never_disabled_cannot_be_boarded_but_counts_as_disabled_when_it_dies() {
    let hunt = |objective| {
        let ship = "ship Kite Tough\n \"never disabled\"\ngovernment G\n".to_owned();
        let found = faults(
            &(ship
                + &mission(
                    "A",
                    &format!("npc {objective}\n government G\n ship Tough T"),
                )),
        );
        found
            .iter()
            .any(|it| it.starts_with("impossible-objective"))
    };
    assert_eq!(
        ["board", "capture", "disable"].map(hunt),
        [true, true, false]
    );
}

#[test]
fn only_a_ship_that_a_pilot_can_buy_needs_bunks() {
    let hull = "ship Barge\n attributes\n  drag 1\n  \"required crew\" 9\n  bunks 2";
    let lacks_bunks = |text: &str| faults(text).iter().any(|it| it.starts_with("cannot-fly"));
    assert!(lacks_bunks(&format!("{hull}\nshipyard S\n Barge")) && !lacks_bunks(hull));
    assert!(!lacks_bunks(&mission(
        "A",
        &format!("npc\n {}", hull.replace('\n', "\n "))
    )));
}

#[test]
fn a_wait_is_followed_back_through_flags_events_and_conversations() {
    let sequel = waiting("B", "has key");
    let event = "event e\n set key\n".to_owned();
    assert_faults(&[sequel.clone(), event.clone()], &["unfired-event key"]);
    assert_faults(
        &[
            sequel.clone(),
            event.clone(),
            mission("A", "on decline\n event e"),
        ],
        &["impossible-outcome key"],
    );
    assert_faults(
        &[sequel.clone(), event, mission("A", "on accept\n event e")],
        &[],
    );
    let talk = "conversation c\n action\n  set key\n Hi.\n".to_owned();
    assert_faults(&[sequel.clone(), talk.clone()], &["impossible-outcome key"]);
    assert_faults(
        &[sequel, talk, mission("A", "on offer\n conversation c")],
        &[],
    );
}

#[test]
fn a_mission_that_accepting_makes_fail_is_never_done() {
    let sequel = waiting("B", "has \"A: done\"");
    for lines in [
        "to fail\n has \"A: active\"",
        "to fail\n has f\non accept\n set f",
    ] {
        assert_faults(
            &[mission("A", lines), sequel.clone()],
            &["impossible-outcome \"A: done\""],
        );
    }
    assert_faults(
        &[mission("A", "to fail\n has f\non complete\n set f"), sequel],
        &[],
    );
}

#[test]
fn dice_dates_and_tallies_have_their_limits() {
    assert_faults(
        &[waiting("A", "random > 99\nmonth == 13\nday == 31")],
        &["impossible-condition random", "impossible-condition month"],
    );
    let haul = mission("A", "repeat 3\non complete\n loads += 2");
    assert_faults(
        &[haul.clone(), waiting("B", "loads >= 6\n\"A: done\" == 3")],
        &[],
    );
    assert_faults(
        &[haul, waiting("B", "loads > 6\n\"A: done\" == 4")],
        &[
            "impossible-condition loads",
            "impossible-condition \"A: done\"",
        ],
    );
}

#[test]
fn two_missions_that_rule_each_other_out_are_not_both_done() {
    let (first, both) = (
        waiting("A", "not \"B: offered\""),
        waiting("C", "has \"A: done\"\nhas \"B: done\""),
    );
    assert_faults(
        &[
            first.clone(),
            waiting("B", "not \"A: offered\""),
            both.clone(),
        ],
        &["impossible-condition \"B: done\""],
    );
    assert_faults(&[first, mission("B", ""), both], &[]);
}

#[test]
fn a_shared_offer_or_a_to_accept_can_keep_a_mission_from_being_taken() {
    let paid = |lines| mission("A", &format!("on complete\n payment\n{lines}"));
    assert_faults(
        &[
            paid("on offer\n conversation c"),
            "conversation c\n Hi.\n".into(),
        ],
        &["cannot-accept conversation c"],
    );
    assert_faults(
        &[paid("to offer\n day < 5\nto accept\n day > 9")],
        &["cannot-accept to accept"],
    );
    assert_faults(&[paid("to offer\n day < 5\nto accept\n day > 2")], &[]);
}

#[test]
fn a_choice_may_count_on_what_its_mission_was_offered_for() {
    let offer = "on offer\n conversation\n  choice\n   A\n    to activate\n     day < 9";
    assert_faults(&[mission("A", offer)], &["empty-choice choice"]);
    assert_faults(
        &[mission("A", &format!("to offer\n day < 5\n{offer}"))],
        &[],
    );
}

#[test]
fn a_loop_needs_something_that_changes_its_branch() {
    let talk = |action, test| {
        [format!(
            "conversation c\n label a\n choice\n  X\n  Y\n{action} branch a\n  {test}\n End.\n"
        )]
    };
    assert_faults(&talk("", "day < 3"), &["no-way-out branch a"]);
    assert_faults(&talk("", "random < 50"), &[]);
    assert_faults(&talk(" action\n  n ++\n", "n < 3"), &[]);
    assert_faults(
        &["conversation c\n label a\n X\n branch b a\n  never\n label b\n Y\n".into()],
        &["no-way-out branch b a"],
    );
}

#[test]
fn a_fleet_is_unfit_only_if_each_of_its_variants_is() {
    let hunt = |more| {
        let ships = format!(
            "ship Kite Tough\n uncapturable\ngovernment G\nfleet F\n government G\n variant\n  Tough\n{more}"
        );
        let found = faults(&(ships + &mission("A", "npc capture\n government G\n fleet F")));
        found
            .iter()
            .any(|it| it.starts_with("impossible-objective"))
    };
    assert_eq!(["", " variant\n  Kite\n"].map(hunt), [true, false]);
}

#[test]
fn an_event_that_only_another_plugin_brings_about_may_use_its_names() {
    let story = |test: &str| {
        [
            mission("A", &format!("to offer\n {test}\non accept\n set both")),
            mission("B", "to offer\n has both\non accept\n event e"),
            "event e\n planet Earth\n  add shipyard Theirs\n".into(),
        ]
    };
    assert_faults(&story("has \"installed plugin: Other\""), &[]);
    assert_faults(&story("day > 3"), &["undefined-reference Theirs"]);
}

#[test]
fn a_change_in_one_file_is_seen_by_the_story_rules_at_the_next_check() {
    let mut checker = Checker::default();
    let mut count = |first: String| {
        check(
            &mut checker,
            &index(first + &waiting("B", "has \"A: done\"")),
        )
        .len()
    };
    assert_eq!(count(mission("A", "")), 0);
    assert_eq!(count(waiting("A", "has \"B: done\"")), 2);
    let with = |trigger| mission("A", &format!("to complete\n has key\n{trigger}\n set key"));
    assert_eq!(
        [with("on accept"), with("on complete"), with("on accept")].map(count),
        [0, 1, 0]
    );
}

#[test]
fn the_graph_says_what_unlocks_and_what_blocks() {
    let plugin = mission("A", "on complete\n set key\n event e\n fail B")
        + &waiting("B", "has key\nnot \"event: e\"")
        + "event e\n";
    let index = index(plugin);
    let story = index.story();
    let graph = &story.graph().graph;
    let name = |node: petgraph::graph::NodeIndex| match &graph[node] {
        Element::Beat(id) => &**story.beat(*id).name(),
        Element::Condition(name) => name,
    };
    let mut links: Vec<_> = graph
        .raw_edges()
        .iter()
        .map(|it| (name(it.source()), it.weight.kind, name(it.target())))
        .collect();
    links.sort_by_key(|it| (it.0, it.2));
    assert_eq!(
        links,
        [
            ("A", LinkKind::Fails, "B"),
            ("A", LinkKind::Fires, "e"),
            ("A", LinkKind::Sets, "key"),
            ("e", LinkKind::Blocks, "B"),
            ("key", LinkKind::Unlocks, "B")
        ]
    );
    assert!(story.find(Kind::Event, "A").is_none());
}
