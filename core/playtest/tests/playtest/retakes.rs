//! Edits of the conversation that is on the screen.

use skywright_playtest::Intervention;
use skywright_script::Stop;

use crate::rig::Rig;

const INN: &str = "mission Inn
 landing
 source Slip
 destination Yard
 on offer
  conversation
   branch known
    has met
   `A stranger waves.`
   label known
   choice
    `Wave back.`
    `Walk on.`
     decline
   action
    drinks ++
    payment 10
   `She buys you a drink.`
   choice
    `Ask about <planet>.`
     accept
    `Leave.`
     decline
  set met
 on complete
  conversation Thanks
conversation Thanks
 `Welcome to <planet>.`
 choice
  `Bow.`
 `She nods.`
";

/// The pilot has waved back, and is to answer again.
fn at_the_inn() -> Rig {
    let mut rig = Rig::landed(INN);
    rig.press("1");
    assert_eq!(takings(&rig), [1, 5010]);
    rig
}

fn takings(rig: &Rig) -> [i64; 2] {
    [rig.value("drinks"), rig.value("credits")]
}

#[test]
fn it_is_replayed_to_the_same_spot_with_what_it_first_read_and_does_nothing_twice() {
    let mut rig = at_the_inn();
    rig.edit(
        "    `Wave back.`",
        "    `Frown.`\n     decline\n    `Wave back.`",
    );
    rig.edit("buys you a drink", "buys you a tea from <planet>");
    // `met` was set after the branch had read it.
    assert_eq!(
        rig.transcript(),
        [
            "A stranger waves.",
            "Wave back.",
            "She buys you a tea from Yard."
        ]
    );
    assert_eq!((takings(&rig), rig.snags()), ([1, 5010], vec![]));
    rig.press("1\n");
    assert_eq!(rig.value("Inn: active"), 1);
}

#[test]
fn an_edited_action_takes_the_place_of_the_old_one() {
    let mut rig = at_the_inn();
    rig.edit("drinks ++\n    payment 10", "drinks += 3\n    payment 25");
    assert_eq!(takings(&rig), [3, 5025]);
}

#[test]
fn an_answer_that_is_taken_away_stops_it_there_until_it_is_back() {
    let mut rig = at_the_inn();
    rig.edit(
        "    `Wave back.`\n",
        "    `Wave back.`\n     to display\n      never\n",
    );
    assert_eq!(
        (rig.transcript(), takings(&rig)),
        (vec!["A stranger waves."], [0, 5000])
    );
    assert!(rig.snags()[0].starts_with("An answer that you gave"));
    rig.edit("     to display\n      never\n", "");
    assert_eq!(
        (rig.transcript().len(), takings(&rig), rig.snags()),
        (3, [1, 5010], vec![])
    );
}

#[test]
fn what_cannot_be_undone_is_said() {
    let mut rig = Rig::landed(&INN.replace("payment 10", "fine 10"));
    rig.press("1");
    rig.edit("    fine 10\n", "");
    assert!(rig.snags()[0].ends_with("cannot be undone."));
}

#[test]
fn one_whose_mission_is_deleted_goes_on_as_it_was() {
    let mut rig = at_the_inn();
    rig.edit("mission Inn\n landing", "mission Other\n job");
    assert_eq!(rig.snags().len(), 2);
    rig.press("1\n");
    assert_eq!(rig.value("Inn: active"), 1);
}

#[test]
fn a_shared_one_that_ends_a_mission_follows_too() {
    let mut rig = at_the_inn();
    rig.press("1\n");
    rig.meddle(Intervention::Land("Yard".into()));
    rig.press("1");
    rig.edit("She nods.", "She points back to <origin>.");
    assert_eq!(
        rig.transcript(),
        ["Welcome to Yard.", "Bow.", "She points back to Slip."]
    );
    assert!(matches!(rig.talk().stop, Stop::End(_)));
}

#[test]
fn a_deed_that_cannot_be_undone_is_not_done_for_each_key_that_types_it() {
    let mut rig = at_the_inn();
    rig.edit("payment 10\n", "payment 10\n    fine 1\n");
    rig.edit("fine 1\n", "fine 10\n");
    assert_eq!((rig.value("unpaid fines"), takings(&rig)), (0, [1, 5010]));
    assert!(rig.snags()[0].contains("left undone"));
}
