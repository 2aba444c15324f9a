//! The story of the real game and of real plugins, and the real game's view of a pilot.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use rayon::prelude::*;
use skywright_campaign::{Debugger, Origin, Why};
use skywright_script::{Dice, Stop};
use skywright_syntax::Tree;
use tempfile::TempDir;

use crate::{folder, load, plugins};

/// Whether random answers, with random values for the conditions that it reads, bring it to a stop.
fn walks_to_a_stop(debugger: &mut Debugger, seed: u64) -> bool {
    let mut dice = Dice::new(seed);
    debugger.restart(seed);
    let readings = debugger.readings();
    if let Some(reading) = readings.get(dice.roll(readings.len().max(1) as u64) as usize) {
        debugger.set(&reading.name, Some(dice.roll(3) as i64));
    }
    for _ in 0..2000 {
        match debugger.stop() {
            Some(Stop::Choice(answers)) if answers.iter().any(|it| it.is_active) => {
                debugger.choose(dice.roll(answers.len() as u64) as usize);
            }
            stop => return stop.is_some(),
        }
    }
    false
}

#[test]
fn every_conversation_compiles_and_random_walks_through_it_end() {
    let (mut count, mut endless) = (0, Vec::new());
    for plugin in [None].into_iter().chain(plugins().iter().map(Some)) {
        let snapshot = load(plugin);
        let pilot = Origin::UsualStart.pilot(&snapshot).unwrap();
        let files = snapshot
            .source_files()
            .filter(|it| it.0.is_plugin == plugin.is_some());
        let sites: Vec<_> = files.flat_map(|it| it.1.conversations()).collect();
        count += sites.len();
        endless.par_extend(sites.par_iter().filter_map(|site| {
            let mut debugger = Debugger::new(pilot.clone(), site.name.clone(), 0).unwrap();
            (!(1..=3).all(|seed| walks_to_a_stop(&mut debugger, seed)))
                .then(|| site.name.to_string())
        }));
    }
    println!("{count} conversations");
    assert!(count > 4000 && endless.is_empty(), "{endless:?}");
}

#[test]
fn a_way_is_found_through_each_of_the_games_campaigns() {
    let snapshot = load(None);
    let pilot = Origin::UsualStart.pilot(&snapshot).unwrap();
    for (mission, way) in [
        ("FW Pug 1", "FW Katya 1"),
        ("Wanderers: Jump Drive Source", "First Contact: Wanderer"),
        ("Deep Archaeology 4", "Deep Archaeology 1"),
    ] {
        let chain = Why::ask(&pilot, mission).unwrap().chain;
        assert!(
            chain.steps.iter().any(|it| &*it.name == way),
            "{mission}: {chain:#?}"
        );
    }
}

const DERIVED: &str = "day|month|year|weekday: saturday|weekday: monday|days since epoch|days since start|\
    days since year start|days until year end|credits|credit score|unpaid mortgages|unpaid fines|unpaid debts|\
    name: Ada Proof|first name: Ada|original last name: Lemma|medal|debts|combat rating|license: City-Ship|\
    reputation: Republic|reputation: Pirate|reputation: Syndicate|visited system: Sol|visited planet: Earth|\
    hyperjumps to system: Sol|hyperjumps to planet: Hai-home|flagship landed|flagship system: Rutilicus|\
    flagship planet: New Boston|flagship planet attribute: dirt belt|flagship planet attribute: spaceport|\
    flagship model: Star Barge|flagship crew|flagship required crew|flagship bunks|flagship fuel|flagship hull|\
    flagship shields|flagship mass|flagship bays|flagship bays: Fighter|flagship attribute: drag|\
    flagship attribute: cost|flagship attribute: outfit space|flagship base attribute: outfit space|\
    flagship: cargo space|flagship: passenger space|cargo space|passenger space|total ships|total ships (all)|\
    ships: Transport|ships (all): Transport|ship model: Star Barge|ship model (all): Shuttle|\
    outfit: Hyperdrive|outfit (all): Hyperdrive|outfit (installed): Hyperdrive|outfit (parked): Hyperdrive|\
    outfit (all installed): Hyperdrive|outfit (storage): Hyperdrive|outfit (all storage): Hyperdrive|\
    outfit (flagship installed): Energy Blaster|cargo attractiveness|armament deterrence|pirate attraction|\
    landing access: Earth|previous system: Arcturus";

/// A test for the game, which names each condition that is not as given, and then saves the pilot.
fn script(save: &str, values: &[(&str, i64)]) -> Result<String, std::fmt::Error> {
    let mut text = "test-data pilot\n\tcategory savegame\n\tcontents\n".to_owned();
    save.lines()
        .try_for_each(|line| writeln!(text, "\t\t{line}"))?;
    let key = |key| format!("\t\tinput\n\t\t\tkey {key}\n");
    write!(
        text,
        "test values\n\tstatus active\n\tsequence\n\t\tinject pilot\n{}",
        key('l').repeat(2)
    )?;
    for (name, value) in values {
        writeln!(text, "\t\tbranch `{name}`\n\t\t\t`{name}` == {value}")?;
        writeln!(
            text,
            "\t\tdebug `not so: {name} == {value}`\n\t\tlabel `{name}`"
        )?;
    }
    writeln!(
        text,
        "\t\tdebug `all compared`\n{}\t\tinput\n\t\tinput",
        key('d')
    )?;
    Ok(text)
}

#[test]
fn the_game_derives_the_same_conditions_and_its_own_save_reads_alike() {
    let (snapshot, save) = (load(None), include_str!("pilot.txt"));
    let values = |save: &[u8]| {
        let pilot = Origin::Save(Tree::from_bytes(save).into())
            .pilot(&snapshot)
            .unwrap();
        Vec::from_iter(
            DERIVED
                .split('|')
                .map(|name| (name, pilot.value(name).expect(name))),
        )
    };
    let (config, ours) = (TempDir::new().unwrap(), values(save.as_bytes()));
    let data = config.path().join("plugins/values/data");
    fs::create_dir_all(&data).unwrap();
    fs::write(data.join("test.txt"), script(save, &ours).unwrap()).unwrap();
    let mut game = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
    let output = game
        .arg("-c")
        .arg(config.path())
        .args(["--test", "values"])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(
        output.status.success() && said.contains("all compared") && !said.contains("not so"),
        "{said}"
    );

    let rewritten = fs::read(config.path().join("saves/pilot.txt")).unwrap();
    assert!(
        rewritten.len() > 2 * save.len(),
        "the game has saved the pilot anew"
    );
    assert_eq!(values(&rewritten), ours);
    println!("{} conditions", ours.len());
}
