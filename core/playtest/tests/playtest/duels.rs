use std::sync::Arc;

use skywright_playtest::duel::{Corner, Duel, DuelError, Entry, Gauge, Plan, Progress, Report};
use skywright_workspace::Snapshot;

use crate::load;

/// A brittle Wren makes for short fights.
const SHIPS: &str = "ship Wren Brittle\n add attributes\n  shields -1100\n  hull -350\n\
    ship Wren Dinghy\n attributes\n  category Fighter\n  shields 100\n  hull 100\n  mass 75\n  drag 2\n  automaton 1\n  \"heat dissipation\" 1\n\
    ship Rookery Warren\n outfits\n  \"Hearth Generator\" 2\n  \"Torch Thruster\"\n  \"Bellows Steering\"\n\
    ship Wren Faceless\n sprite ship/none\n add attributes\n  shields -1100\n  hull -350\n\
    ship Wren Engineless\n outfits\n  \"Hearth Generator\"\n\
    ship Ghost\n attributes\n  mass 1\n\
    fleet Brittle\n variant\n  Brittle 3\n\
    fleet Meek\n personality pacifist timid fleeing\n variant\n  Brittle 2\n  Nobody\n\
    fleet Chancy\n variant 3\n  Brittle 4\n variant 1\n  \"Wren (Racer)\"\n\
    fleet Nest\n variant\n  Warren\n  Dinghy 4\n\
    fleet Horde\n variant\n  Wren 1e18\n\
    fleet Empty\n variant\n  Nobody\n";

fn plan(snapshot: &Snapshot, left: &str, right: &str, runs: u32) -> Plan {
    Plan {
        teams: [left, right].map(|it| vec![Entry::parse(it, &snapshot.universe)]),
        runs,
        time_limit: 90,
        ..Plan::default()
    }
}

fn duel(snapshot: &Arc<Snapshot>, left: &str, right: &str, runs: u32) -> Duel {
    Duel::new(snapshot, plan(snapshot, left, right, runs)).unwrap()
}

fn report(duel: &Duel) -> Report {
    duel.run(&Progress::default()).unwrap()
}

#[test]
fn a_mirror_match_is_even() {
    let report = report(&duel(&load(SHIPS), "ship:Brittle", "ship:Brittle", 300));
    let [left, right] = report.standings.map(|it| f64::from(it.wins.count));
    let deviation = (left + right).sqrt();
    assert!(left + right > 200.0, "{:?}", report.draws);
    assert!((left - right).abs() < 3.0 * deviation, "{left} to {right}");
}

#[test]
fn the_stronger_side_wins_from_either_corner_by_the_same_fights() {
    let snapshot = load(SHIPS);
    let there = report(&duel(&snapshot, "Wren", "ship:Brittle", 8));
    let [winner, loser] = &there.standings;
    assert_eq!((winner.wins.count, loser.ships_lost), (8, 1.0));
    let (disable, kill) = (
        winner.time_to_disable.unwrap(),
        winner.time_to_kill.unwrap(),
    );
    assert!(disable.low < disable.high && disable.median < kill.median);
    let ends = |gauge: Gauge| {
        let curve = &loser.curves[gauge as usize];
        (curve[0].mean, curve.last().unwrap().mean)
    };
    assert!(matches!(ends(Gauge::Shields), (1.0, ..0.2)));
    assert!(matches!(ends(Gauge::Hull), (1.0, ..0.6)));
    assert!(ends(Gauge::Heat).0 < ends(Gauge::Heat).1);

    let mut back = report(&duel(&snapshot, "ship:Brittle", "Wren", 8));
    back.standings.reverse();
    assert_eq!(there, back);
}

#[test]
fn only_the_seed_decides_whatever_the_threads() {
    let mut duel = duel(&load(SHIPS), "Chancy", "2x ship:Brittle", 9);
    let on = |threads, duel: &Duel| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build().unwrap().install(|| report(duel))
    };
    let first = on(1, &duel);
    assert_eq!(first, on(4, &duel));
    duel.plan.seed = 1;
    assert_ne!(first, on(4, &duel));
}

#[test]
fn a_fight_that_is_watched_is_the_one_that_was_counted() {
    let duel = duel(&load(SHIPS), "ship:Brittle", "Faceless", 9);
    let standing = &report(&duel).standings[0];
    let mut fight = duel.fight(standing.typical_win.unwrap());
    while !fight.is_over() {
        fight.step();
    }
    let verdict = fight.verdict().unwrap();
    assert_eq!(verdict.winner, Some(Corner::Left));
    assert_eq!(verdict.seconds, standing.time_to_disable.unwrap().median);
    assert!(duel.notes[0].contains("\"Faceless\" has no picture"));
}

#[test]
fn fleets_draw_their_variants_by_weight_and_all_fight() {
    let snapshot = load(SHIPS);
    let chancy = duel(&snapshot, "Chancy", "Wren", 1);
    let is_large = |&it: &u32| chancy.fight(it).fighters(Corner::Left).count() == 4;
    assert!((130..170).contains(&(0..200).filter(is_large).count()));
    assert_eq!(chancy.teams[0].ships, [1, 4]);

    let meek = duel(&snapshot, "Meek", "ship:Brittle", 6);
    assert!(meek.notes[0].contains("there is no ship \"Nobody\""));
    assert!(report(&meek).standings[0].wins.count > 3);
}

#[test]
fn fighters_begin_in_their_bays_and_win_for_an_unarmed_carrier() {
    let duel = duel(&load(SHIPS), "Nest", "ship:Brittle", 3);
    let fight = duel.fight(0);
    let carried = fight
        .fighters(Corner::Left)
        .filter(|it| it.berth().is_some());
    assert_eq!(carried.count(), 4);
    assert_eq!(report(&duel).standings[0].wins.count, 3);
}

#[test]
fn a_fight_is_drawn_at_the_time_limit() {
    let mut duel = duel(&load(SHIPS), "Rookery", "Rookery", 2);
    duel.plan.time_limit = 5;
    let report = report(&duel);
    assert_eq!((report.timeouts, report.curve_seconds()), (2, 5.0));
    assert_eq!(report.standings[0].time_to_kill, None);
}

#[test]
fn a_name_that_is_both_is_the_ship_unless_it_says_otherwise() {
    let snapshot = load(SHIPS);
    let duel = duel(&snapshot, "Brittle", "2 x fleet:Brittle", 1);
    assert_eq!(duel.teams.each_ref().map(|it| it.ships[1]), [1, 6]);
    assert!(duel.notes[0].contains("\"fleet:Brittle\" names the fleet"));
}

#[test]
fn a_duel_that_is_cancelled_stops_at_once() {
    let (duel, progress) = (
        duel(&load(SHIPS), "Brittle", "Wren", 10_000),
        Progress::default(),
    );
    std::thread::scope(|scope| {
        let running = scope.spawn(|| duel.run(&progress));
        while progress.fought() == 0 {
            std::thread::yield_now();
        }
        progress.cancel();
        assert_eq!(running.join().unwrap(), None);
    });
    assert!(progress.fought() < 1000);
}

#[test]
fn what_cannot_fight_is_refused_with_the_reason() {
    let snapshot = load(SHIPS);
    for (left, runs, reason) in [
        (
            "Wern",
            1,
            "no ship or fleet \"Wern\"; did you mean \"Wren\"?",
        ),
        ("Chancey", 1, "did you mean \"Chancy\"?"),
        ("fleet:Wren", 1, "there is no fleet \"Wren\""),
        ("Empty", 1, "fleet \"Empty\" has no ships"),
        ("Ghost", 1, "has no hull"),
        (
            "Engineless",
            1,
            "can neither fly nor fight: it has no thruster",
        ),
        ("Warren", 1, "neither side has a weapon"),
        ("0x Wren", 1, "at least one ship"),
        ("Horde", 1, "limit of 250 ships"),
        ("99999999999x Wren", 1, "limit of 250 ships"),
        (
            "99x Wren",
            1001,
            "fights of 100 ships are limited to 1000 runs",
        ),
        ("Wren", 0, "from 1 to 10000"),
    ] {
        let plan = plan(&snapshot, left, "Wren (Racer)", runs);
        let error: DuelError = Duel::new(&snapshot, plan).unwrap_err();
        assert!(error.to_string().contains(reason), "{left}: {error}");
    }
}
