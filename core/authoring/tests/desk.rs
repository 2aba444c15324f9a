//! Gestures on a small game, and the text that they leave in a plugin.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skywright_analysis::{Index, Scrutiny, SourceFile};
use skywright_authoring::{Desk, DeskError, LineRef, Orbit};
use skywright_schema::tables::{ShipKey, SystemKey};
use skywright_schema::{Key, Kind};
use skywright_syntax::Tree;
use skywright_universe::{System, Universe};

const GAME: &str = "system A\n\tpos 0 0\n\tattributes x y\n\tlink B\n\tfleet F 100\n\tfleet G 200\n\tobject P\n\t\tsprite p\n\
    system B\n\tpos 1 1\n\tlink A\n\tlink C\n\tfleet H 1\n\tfleet H 2\nsystem C\n\tpos 2 2\n\tlink B\n\
    ship S\n\tattributes\n\t\tmass 5\n\t\tdrag 1\n\tgun 1 2\n\tturret 3 4\n\tengine 5 6\n\
    mission M\n\tsource P\n\tjob\n";

fn desk(own: &str) -> Desk {
    let file = |path: &str, text: &str, scrutiny| {
        Arc::new(SourceFile::new(
            Path::new(path).into(),
            Tree::parse(text),
            scrutiny,
        ))
    };
    let mut files = vec![file("game/data/all.txt", GAME, Scrutiny::Trusted)];
    files.extend((!own.is_empty()).then(|| file("plugin/data/map.txt", own, Scrutiny::Checked)));
    let own = Vec::from_iter(files[1..].iter().map(|it| Arc::clone(it.path())));
    Desk::new(Arc::new(Index::new(files)), Path::new("plugin"), own)
}

fn plugin(desk: &Desk) -> String {
    desk.index().files()[1..]
        .iter()
        .map(|it| it.tree().text())
        .collect()
}

/// The last line with this text.
fn line(desk: &Desk, text: &str) -> LineRef {
    let lines = desk.index().files().iter().flat_map(|file| {
        file.tree()
            .nodes()
            .filter(|it| it.text() == text)
            .map(|it| LineRef::new(file, it))
    });
    lines.last().unwrap()
}

#[test]
fn a_gesture_changes_only_the_bytes_that_it_must() {
    let own =
        "\u{feff}# mine\r\nsystem `D` # new\r\n  pos  5.0 6 # here\r\n  link \"A\"\r\n\r\n  hidden";
    let mut desk = desk(own);
    desk.move_system("D", [5.0, -7.26]).unwrap();
    desk.link(["D", "C"], true).unwrap();
    let moved = own.replace(" 6 ", " -7.3 ");
    assert_eq!(
        plugin(&desk),
        moved.replace("\"A\"", "\"A\"\r\n  link C") + "\r\n\r\nsystem C\r\n  add link D\r\n"
    );
    desk.link(["D", "C"], false).unwrap();
    assert_eq!(plugin(&desk), moved + "\r\n");
}

#[test]
fn a_line_of_the_game_is_changed_by_the_smallest_override() {
    type Gesture = fn(&mut Desk, &LineRef) -> bool;
    let cases: [(&str, Gesture, &str); 10] = [
        (
            "pos 0 0",
            |desk, it| desk.rewrite(it, &["pos", "0.0", "0"]).is_ok(),
            "",
        ),
        (
            "mass 5",
            |desk, it| desk.rewrite(it, &["mass", "6"]).is_ok(),
            "ship S\n\tattributes\n\t\tmass 6\n",
        ),
        (
            "attributes",
            |desk, it| desk.add_under(it, "hull 9").is_ok(),
            "ship S\n\tattributes\n\t\thull 9\n",
        ),
        (
            "gun 1 2",
            |desk, it| desk.rewrite(it, &["gun", "7", "2"]).is_ok(),
            "ship S\n\tgun 7 2\n\tturret 3 4\n",
        ),
        (
            "gun 1 2",
            |desk, it| desk.remove(it).is_ok(),
            "ship S\n\tturret 3 4\n",
        ),
        (
            "gun 1 2",
            |desk, _| desk.add_line(Kind::Ship, "S", "gun 8 9").is_ok(),
            "ship S\n\tgun 1 2\n\tturret 3 4\n\tgun 8 9\n",
        ),
        (
            "fleet F 100",
            |desk, it| desk.rewrite(it, &["fleet", "F", "50"]).is_ok(),
            "system A\n\tremove fleet F\n\tadd fleet F 50\n",
        ),
        (
            "fleet G 200",
            |desk, it| desk.remove(it).is_ok(),
            "system A\n\tremove fleet G\n",
        ),
        (
            "sprite p",
            |desk, it| desk.rewrite(it, &["sprite", "q"]).is_ok(),
            "system A\n\tobject P\n\t\tsprite q\n",
        ),
        (
            "source P",
            |desk, it| desk.swap_with_next(it).is_ok(),
            "overwrite\nmission M\n\tjob\n\tsource P\n",
        ),
    ];
    for (text, gesture, expected) in cases {
        let mut desk = desk("");
        let line = line(&desk, text);
        assert!(gesture(&mut desk, &line), "{text}");
        assert_eq!(plugin(&desk), expected);
        assert!(
            desk.changed_files()
                .all(|it| it.path().starts_with("plugin/data"))
        );
    }
}

#[test]
fn what_cannot_be_done_is_refused() {
    let mut desk = desk("system D\n\tpos 5 6\n");
    let stale = line(&desk, "pos 5 6");
    desk.move_system("D", [1.0, 1.0]).unwrap();
    let errors = [
        desk.remove(&stale),
        desk.delete_system("A"),
        desk.add_system("A", [0.0; 2], None, None),
        desk.add_system("\"` ", [0.0; 2], None, None),
    ];
    assert_eq!(
        errors.map(|it| format!("{:?}", it.unwrap_err())),
        ["Stale", "Foreign(\"A\")", "Taken", "Unwritable"]
    );
}

#[test]
fn a_duplicate_has_neither_the_links_nor_the_planets_of_its_original() {
    let mut desk = desk("");
    desk.duplicate_system("A", "A 2", [9.0, 9.0]).unwrap();
    assert_eq!(
        plugin(&desk),
        "system \"A 2\"\n\tpos 9 9\n\tattributes x y\n\tfleet F 100\n\tfleet G 200\n\tobject\n\t\tsprite p\n"
    );
}

/// Each system's x, links and attributes.
type Map = BTreeMap<String, (i32, BTreeSet<String>, BTreeSet<String>)>;

fn universe(desk: &Desk) -> Universe {
    let files = desk.index().files().iter();
    Universe::default().rebuilt(&Vec::from_iter(
        files.flat_map(|file| file.definitions().iter().map(|it| (file.tree(), it))),
    ))
}

fn map(desk: &Desk) -> Map {
    let universe = universe(desk);
    let facts = |it: &System| {
        (
            it.position.unwrap().x as i32,
            it.links
                .iter()
                .map(|&it| universe.name(it).to_owned())
                .collect(),
            it.attributes.iter().map(|it| it.to_string()).collect(),
        )
    };
    universe
        .all()
        .map(|(id, it)| (universe.name(id).to_owned(), facts(it)))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_gesture_means_what_it_was_meant_to(
        own in "(|# kept\nsystem B\n\tlink C\n|# kept\r\nsystem A\r\n  remove link\r\n  attributes z x|# kept\noverwrite\nsystem C\n\tpos 3 3\n)",
        gestures in prop::collection::vec((0..6, "[ABC]|D|E e", "[ABC]|D|E e", "[xyz]", any::<bool>(), -9..9), 1..12),
    ) {
        let mut desk = desk(&own);
        let mut meant = map(&desk);
        for (gesture, a, b, word, flag, x) in gestures {
            let put = |set: &mut BTreeSet<String>, item: &str| if flag { set.insert(item.to_owned()) } else { set.remove(item) };
            let position = [f64::from(x), 0.0];
            match gesture {
                _ if !meant.contains_key(&a) => {
                    desk.add_system(&a, position, Some("G"), Some("star")).unwrap();
                    meant.insert(a, (x, BTreeSet::new(), BTreeSet::new()));
                }
                0 => {
                    desk.move_system(&a, position).unwrap();
                    meant.get_mut(&a).unwrap().0 = x;
                }
                1 => {
                    desk.list(Kind::System, &a, SystemKey::Attributes.spec(), &word, flag).unwrap();
                    put(&mut meant.get_mut(&a).unwrap().2, &word);
                }
                2 if a.as_str() > "C" => {
                    desk.delete_system(&a).unwrap();
                    meant.remove(&a);
                    meant.values_mut().for_each(|it| _ = it.1.remove(&a));
                }
                _ if a != b && meant.contains_key(&b) => {
                    desk.link([&a, &b], flag).unwrap();
                    put(&mut meant.get_mut(&a).unwrap().1, &b);
                    put(&mut meant.get_mut(&b).unwrap().1, &a);
                }
                _ => {}
            }
            prop_assert_eq!(&map(&desk), &meant, "{}", plugin(&desk));
            prop_assert_eq!(plugin(&desk).contains("# kept"), !own.is_empty());
            prop_assert!(desk.index().files().iter().all(|it| it.tree().faults().is_empty()));
        }
    }
}

#[test]
fn hardpoints_and_outfits_of_the_games_ships_are_restated_once() {
    let mut desk = desk("");
    desk.move_mount("S", &[ShipKey::Gun], [1.0, 2.0], Some([-0.0, 2.5]))
        .unwrap();
    desk.move_mount("S", &[ShipKey::Turret], [3.0, 4.0], None)
        .unwrap();
    let installed = [("O p".to_owned(), 2)];
    for (outfit, count) in [("Q", 1), ("O p", 1), ("Q", 3), ("R", 1), ("R", 0)] {
        desk.install("S", outfit, count, &installed).unwrap();
    }
    assert_eq!(
        plugin(&desk),
        "ship S\n\tgun 0 2.5\n\toutfits\n\t\t\"O p\"\n\t\tQ 3\n"
    );
}

#[test]
fn an_object_stands_where_it_is_put_on_that_day() {
    let (mut desk, day) = (desk(""), 1_100_423.0);
    let system = |desk: &Desk| universe(desk).find::<System>("A").unwrap().1.clone();
    desk.move_object(
        "A",
        0,
        Orbit::beside(&system(&desk), None, 500.0).passing(90.0, day),
    )
    .unwrap();
    desk.add_object(
        "A",
        Some(0),
        "moon",
        Orbit::beside(&system(&desk), Some(0), 100.0).passing(180.0, day),
    )
    .unwrap();
    let places = system(&desk).object_positions(day);
    assert!(
        places[0].distance([500.0, 0.0].into()) < 5.0
            && places[1].distance([500.0, 100.0].into()) < 6.0,
        "{places:?}"
    );
    assert_eq!(plugin(&desk).matches("object P").count(), 1);
}

#[test]
fn removing_the_last_line_of_a_list_does_not_bring_back_the_games() {
    let mut desk = desk("system A\n\tobject\n\t\tsprite q\nship S\n\tgun 7 7\n");
    desk.remove(&line(&desk, "object")).unwrap();
    assert_eq!(
        plugin(&desk),
        "system A\n\tremove object\nship S\n\tgun 7 7\n"
    );
    assert_eq!(
        format!("{:?}", desk.remove(&line(&desk, "gun 7 7"))),
        "Err(Irreplaceable)"
    );
}

#[test]
fn a_variant_restates_the_mounts_that_it_inherits_and_leaves_its_base_alone() {
    let base = "ship T\n\tgun 1 2 Laser\n\t\tunder\n\tturret 3 4\n\tengine 5 6\nship T V\n";
    let mut desk = desk(&format!("{base}\tnoun boat\n"));
    desk.add_mount("V", ShipKey::Gun, [7.0, 8.5]).unwrap();
    desk.move_mount("V", &[ShipKey::Engine], [5.0, 6.0], Some([5.0, 9.0]))
        .unwrap();
    assert_eq!(
        plugin(&desk),
        format!(
            "{base}\tnoun boat\n\tgun 1 2 Laser\n\t\tunder\n\tturret 3 4\n\tgun 7 8.5\n\tengine 5 9\n"
        )
    );
}

#[test]
fn a_variants_outfits_keep_their_order() {
    let mut desk = desk("ship S V\n\tnoun boat\n");
    desk.install("V", "P", 1, &[("P".to_owned(), 2), ("Q".to_owned(), 1)])
        .unwrap();
    assert_eq!(
        plugin(&desk),
        "ship S V\n\tnoun boat\n\toutfits\n\t\tP\n\t\tQ\n"
    );
}

#[test]
fn a_gesture_that_would_mean_something_else_is_refused() {
    let mut desk = desk("ship S V\n\tgun Laser\n\toutfits\n\t\tLaser\nconversation C\n\t`Hi.`\n");
    let removed = desk.install("V", "Laser", 0, &[("Laser".to_owned(), 1)]);
    assert!(matches!(removed, Err(DeskError::Irreplaceable)));
    let renamed = desk.rewrite(&line(&desk, "mass 5"), &["hull", "5"]);
    assert!(matches!(renamed, Err(DeskError::Unrenamable(name)) if name == "mass"));
    let written = desk.write_step(&line(&desk, "conversation C"), 1, &["name"]);
    assert!(matches!(written, Err(DeskError::Keyword(key)) if key == "name"));
}

#[test]
fn the_second_line_of_one_name_is_not_taken_for_the_first() {
    let mut desk = desk("");
    desk.rewrite(&line(&desk, "fleet H 2"), &["fleet", "H", "3"])
        .unwrap();
    assert_eq!(plugin(&desk), "system B\n\tfleet H 1\n\tfleet H 3\n");
}
