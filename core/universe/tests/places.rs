//! Planets, their systems, and the filters that pick them.

use skywright_schema::read;
use skywright_schema::tables::EventKey;
use skywright_syntax::Tree;
use skywright_universe::*;

/// A-B-C by links, D near C, and a wormhole from A to D.
const MAP: &str = "system A\n pos 0 0\n government Red\n attributes core\n link B\n object Home\n object Gate\n\
    system B\n pos 200 0\n government Red\n link A\n link C\n object Farm\n\
    system C\n pos 400 0\n link B\nsystem D\n pos 450 0\n object Gate\n\
    planet Home\n spaceport x\n outfitter Guns\nplanet Farm\n attributes farm\n government Blue\n\
    planet Gate\noutfitter Guns\n Laser\n";

fn load(text: &str) -> Universe {
    let tree = Tree::parse(text);
    let definitions = Definition::all_in(&tree);
    Universe::default().rebuilt(&Vec::from_iter(definitions.iter().map(|it| (&tree, it))))
}

fn matches(atlas: &Atlas, lines: &str) -> String {
    let tree = Tree::parse(format!("location\n {}", lines.replace('\n', "\n ")));
    let places = Filter::parse(tree.roots().next().expect("a root")).matches(atlas);
    Vec::from_iter(places.systems().chain(places.planets())).join(" ")
}

#[test]
fn filters_judge_planets_by_their_own_traits_and_systems_by_their_planets_too() {
    let universe = load(MAP);
    for (filter, expected) in [
        ("attributes core", "A"),
        ("attributes farm spaceport", "A B Farm Home"),
        ("attributes farm\nattributes spaceport", ""),
        ("government Red", "A B Gate Home"),
        ("not government Red", "C D Farm"),
        ("attributes uninhabited", "B C D"),
        ("outfits Laser\nsystem A", "A Home"),
        ("neighbor\n not government Red", "B Farm"),
        ("near A 2 9", "C"),
        ("near A 1 1\n \"all wormholes\"", "B D Farm"),
        ("near C 1 1\n \"assumes jump drive\"", "B D Farm"),
    ] {
        assert_eq!(matches(universe.atlas(), filter), expected, "{filter}");
    }
}

#[test]
fn foresight_holds_what_any_event_makes_true_and_what_it_undoes() {
    let universe = load(MAP);
    let event = Tree::parse(
        "event E\n planet Farm\n  attributes ruin\n system C\n  add object New\n planet New\n  port",
    );
    let lines = read::<EventKey>(event.roots().next().unwrap());
    let changes: Vec<_> = lines
        .filter_map(|(_, line)| Definition::of(&line))
        .collect();
    let atlas = Foresight::default().atlas(
        &universe,
        &Vec::from_iter(changes.iter().map(|it| (&event, it))),
        &[["C", "D"]],
    );
    for (filter, expected) in [
        ("attributes ruin", "B Farm"),
        ("attributes farm", "B Farm"),
        ("system B\nnot attributes farm", "B Farm"),
        ("near D 1\nnot distance 1 2", "C D New"),
        ("attributes core\nnot government Red", ""),
    ] {
        assert_eq!(matches(&atlas, filter), expected, "{filter}");
    }
}

#[test]
fn an_overwritten_planet_is_nowhere_until_a_system_names_it_again() {
    let homes = |more: &str| {
        let universe = load(&format!("{MAP}{more}"));
        let homes = universe.homes(universe.find::<Planet>("Home").unwrap().0);
        Vec::from_iter(homes.iter().map(|&it| universe.name(it))).join(" ")
    };
    assert_eq!(homes("overwrite\nplanet Home"), "");
    assert_eq!(
        homes("overwrite\nplanet Home\nsystem C\n add object Home"),
        "C"
    );
    assert_eq!(homes("overwrite\nsystem A\n pos 0 0"), "A");
    assert_eq!(homes("system A\n object Other"), "");
}

#[test]
fn a_port_gives_its_planet_attributes() {
    let attributes = |lines: &str| {
        let universe = load(&format!("planet P\n{lines}"));
        let mut all = Vec::from_iter(universe.find::<Planet>("P").unwrap().1.attributes.clone());
        all.sort();
        all.join(", ")
    };
    assert_eq!(attributes(" attributes shipyard"), "");
    assert_eq!(
        attributes(" port Dock\n  services bank\n  recharges\n   fuel"),
        "port, recharges: fuel, service: bank"
    );
    let empty = attributes(" attributes uninhabited\n spaceport x");
    assert!(empty.contains("service: missions") && !empty.contains("service: bank"));
}

#[test]
fn an_object_keeps_the_landing_refusal_that_it_first_got() {
    let text = "system A\n habitable 100\n object\n  sprite star/a\n object\n  distance 49\n object\n  distance 200\n  object\n   distance 9\n\
        system A\n habitable 200\n add object\n  distance 200";
    let universe = load(text);
    let refusals = Vec::from_iter(
        universe
            .find::<System>("A")
            .unwrap()
            .1
            .objects
            .iter()
            .filter_map(|it| it.refusal),
    );
    use Refusal::*;
    assert_eq!(
        refusals,
        [
            Star,
            Hot { is_moon: false },
            Cold { is_moon: false },
            Cold { is_moon: true },
            Empty { is_moon: false }
        ]
    );
}

#[test]
fn a_jump_drive_reaches_what_is_in_range_on_every_side_and_nothing_else() {
    let places = [
        ("Middle", "0 0"),
        ("East", "100 0"),
        ("West", "-100 0"),
        ("North", "0 -99"),
        ("Corner", "80 80"),
        ("Far", "-101 0"),
        ("Endless", "1e999 0"),
        ("Lost", "0e999 0"),
    ];
    let systems = places.map(|(name, place)| format!("system {name}\n pos {place}\n"));
    let universe = load(&systems.concat());
    let reached = |name| Vec::from_iter(universe.atlas().neighbors(name));
    assert_eq!(reached("Middle"), ["East", "North", "West"]);
    assert_eq!(reached("Far"), ["West"]);
    assert_eq!([reached("Endless"), reached("Lost")], [[""; 0]; 2]);
}
