//! How definitions fold into objects.

use glam::DVec2;
use skywright_syntax::Tree;
use skywright_universe::*;

fn rebuilt(previous: &Universe, files: &[&str]) -> Universe {
    let trees: Vec<_> = files.iter().map(|text| Tree::parse(*text)).collect();
    let definitions: Vec<_> = trees.iter().map(Definition::all_in).collect();
    let in_order = trees.iter().zip(&definitions);
    let all: Vec<_> = in_order
        .flat_map(|(tree, all)| all.iter().map(move |it| (tree, it)))
        .collect();
    previous.rebuilt(&all)
}

fn load(files: &[&str]) -> Universe {
    rebuilt(&Universe::default(), files)
}

fn get<'a, T: Object>(universe: &'a Universe, name: &str) -> &'a T {
    universe.find(name).expect("the object is defined").1
}

fn links(files: &[&str]) -> Vec<String> {
    let universe = load(files);
    get::<System>(&universe, "A")
        .links
        .iter()
        .map(|&id| universe.name(id).to_owned())
        .collect()
}

fn loadout(universe: &Universe, name: &str) -> Loadout {
    Loadout::of(
        universe,
        universe.find(name).expect("the ship is defined").0,
    )
    .expect("it resolves")
}

fn mounted(universe: &Universe, name: &str) -> Vec<String> {
    let hardpoints = loadout(universe, name).ship.hardpoints;
    let describe = |it: &Hardpoint| {
        format!(
            "{} {}",
            it.mount.position.x,
            it.outfit.map_or("-", |id| universe.name(id))
        )
    };
    hardpoints.iter().map(describe).collect()
}

#[test]
fn a_plain_link_replaces_the_list_and_add_and_remove_edit_it() {
    let base = "system A\n link B\n link C";
    assert_eq!(links(&[base, "system A\n link D\n link E"]), ["D", "E"]);
    assert_eq!(
        links(&[base, "system A\n add link D\n remove link B"]),
        ["C", "D"]
    );
    assert_eq!(links(&[base, "system A\n remove link"]), [""; 0]);
}

#[test]
fn overwrite_resets_the_next_root_only_and_never_crosses_files() {
    let base = "system A\n link B";
    assert_eq!(links(&[base, "overwrite\nsystem A\n add link C"]), ["C"]);
    assert_eq!(
        links(&[base, "overwrite\nnonsense\nsystem A\n add link C"]),
        ["B", "C"]
    );
    assert_eq!(
        links(&[base, "overwrite", "system A\n add link C"]),
        ["B", "C"]
    );
}

#[test]
fn moons_orbit_their_planet_and_go_with_it() {
    let base = "system A\n object\n  distance 100\n  period 4\n  object\n   distance 10\n\
                \x20object\n  distance 500\n  offset 180\n  object\n   distance 20";
    let positions = |files: &[&str]| -> Vec<DVec2> {
        let positions = get::<System>(&load(files), "A").object_positions(1.0);
        positions.iter().map(|position| position.round()).collect()
    };
    let all = [(100.0, 0.0), (100.0, -10.0), (0.0, 500.0), (0.0, 480.0)].map(DVec2::from);
    assert_eq!(positions(&[base]), all);
    assert_eq!(
        positions(&[base, "system A\n remove object\n  distance 100\n  period 4"]),
        all[2..]
    );
}

#[test]
fn a_government_may_name_a_color_that_is_defined_later() {
    let universe = load(&["government G\n color sky", "color sky 0 .5 1"]);
    assert_eq!(
        get::<Government>(&universe, "G").color(&universe),
        Some(Color {
            rgb: [0.0, 0.5, 1.0],
            alpha: 1.0
        })
    );
}

#[test]
fn shops_append_while_descriptions_restart() {
    let universe = load(&[
        "planet P\n description a\n outfitter X\n shipyard Y",
        "planet P\n description b\n description c\n outfitter Z\n shipyard clear",
    ]);
    let planet = get::<Planet>(&universe, "P");
    assert_eq!(*planet.description, ["b", "c"]);
    assert_eq!(
        Vec::from_iter(planet.outfitters.iter().map(|&it| universe.name(it))),
        ["X", "Z"]
    );
    assert!(planet.shipyards.is_empty());
}

const FLEET: &str = r#"
outfit Laser
 mass 5
 "gun ports" -1
 weapon
outfit Flak
 "turret mounts" -1
 weapon
outfit Engine
 mass 15
 thrust 10
 turn 200
ship Kite
 sprite kite
 attributes
  mass 80
  drag 2
 outfits
  Engine
  Laser
 gun 1 0
 gun 2 0 Laser
 turret 3 0
 bay Drone 4 0
"#;

#[test]
fn outfits_add_up_to_the_figures_of_the_ship() {
    let kite = loadout(&load(&[FLEET]), "Kite");
    assert_eq!(
        (kite.totals.get("mass"), kite.totals.get("gun ports")),
        (100.0, 1.0)
    );
    let performance = kite.performance();
    assert_eq!(
        (performance.acceleration, performance.turn_rate),
        (0.1, 2.0)
    );
    assert_eq!(performance.top_speed(), Some(5.0));
}

#[test]
fn a_variant_fills_the_hardpoints_of_its_base() {
    let universe = load(&[
        FLEET,
        "ship Kite Plain\nship Kite Placed\n outfits\n  Laser\n  Flak\n gun\n gun Laser\n\
         ship Kite Spare\n outfits\n  Flak\n  Laser 3\n remove bays",
    ]);
    assert_eq!(mounted(&universe, "Plain"), ["1 -", "2 Laser", "3 -"]);
    assert_eq!(mounted(&universe, "Placed"), ["1 -", "2 Laser", "3 Flak"]);
    assert_eq!(
        mounted(&universe, "Spare"),
        ["1 Laser", "2 Laser", "3 Flak"]
    );
    assert_eq!(loadout(&universe, "Plain").ship.bays.len(), 1);
    assert_eq!(loadout(&universe, "Spare").ship.bays.len(), 0);
}

#[test]
fn a_variant_adds_to_its_base_or_replaces_its_attributes_whole() {
    let universe = load(&[
        FLEET,
        "ship Kite More\n add attributes\n  drag 1\nship Kite Own\n attributes\n  hull 1",
    ]);
    assert_eq!(loadout(&universe, "More").totals.get("drag"), 3.0);
    assert_eq!(loadout(&universe, "Own").totals.get("drag"), 0.0);
}

#[test]
fn variants_resolve_in_name_order_so_cycles_end() {
    let universe = load(&[
        FLEET,
        "ship Kite M\nship M Z\nship M A\nship X Y\nship Y X\nship S S",
    ]);
    let mass = |name| loadout(&universe, name).totals.get("mass");
    assert_eq!(
        ["Z", "A", "X", "Y", "S"].map(mass),
        [100.0, 0.0, 0.0, 0.0, 0.0]
    );
    assert_eq!(
        loadout(&universe, "S").performance(),
        Performance::default()
    );
}

#[test]
fn only_objects_whose_text_changed_are_rebuilt_and_ids_last() {
    let before = load(&["system A\n pos 1 1\nsystem B\n pos 2 2"]);
    let after = rebuilt(
        &before,
        &["system New\nsystem A\n pos 1 1\nsystem B\n pos 3 3"],
    );
    assert!(std::ptr::eq(
        get::<System>(&before, "A"),
        get::<System>(&after, "A")
    ));
    let (id, _) = before.find::<System>("B").unwrap();
    assert_eq!(after.get(id).unwrap().position, Some(DVec2::splat(3.0)));
}

#[test]
fn submunitions_add_their_damage_and_the_longest_of_their_lives() {
    use skywright_schema::tables::WeaponKey::HullDamage;
    let text = "outfit A\n weapon\n  \"hull damage\" 1\n  lifetime 10\n  velocity 2\n  submunition B 3\n  submunition C\n\
        outfit B\n weapon\n  \"hull damage\" 5\n  lifetime 7\noutfit C\n weapon\n  lifetime 4\n  submunition A 0\n";
    let figures = |more: &str| {
        let universe = load(&[text, more]);
        let weapon = get::<Outfit>(&universe, "A").weapon.as_deref().unwrap();
        (
            weapon.damage(HullDamage, &universe),
            weapon.lifetime(&universe),
            weapon.range(&universe),
        )
    };
    assert_eq!(figures(""), (16.0, 21.0, 42.0));
    assert_eq!(
        figures("outfit A\n weapon\n  \"exclude submunition damage\"").0,
        1.0
    );
}

#[test]
fn a_stock_block_replaces_earlier_definitions_and_loose_items_append() {
    let stock = |second: &str| {
        let universe = load(&["outfitter S\n A\n B", second]);
        Vec::from_iter(
            get::<Outfitter>(&universe, "S")
                .stock
                .iter()
                .map(|&it| universe.name(it)),
        )
        .join(" ")
    };
    assert_eq!(stock("outfitter S\n C\n remove A"), "B C");
    assert_eq!(
        stock("outfitter S\n stock\n  C\n  remove A\n stock\n  D"),
        "C D"
    );
    assert_eq!(stock("outfitter S\n add stock\n  C"), "A B C");
    assert_eq!(stock("outfitter S\n clear\n C"), "C");
}

#[test]
fn the_game_leaves_a_ship_with_an_undefined_outfit_unfinished() {
    let universe = load(&["ship A\n attributes\n  hull 5\n outfits\n  Nothing"]);
    let id = universe.find("A").unwrap().0;
    let hulls = [
        Loadout::of(&universe, id),
        Loadout::strictly_of(&universe, id),
    ]
    .map(|it| it.unwrap().hull());
    assert_eq!(hulls, [5.0, 0.0]);
}
