//! Beginning in the middle of the starter universe.

use skywright_campaign::{Origin, ShortcutError};
use skywright_playtest::{Board, Game, Preferences, Saves, Screen, Shortcut};
use skywright_workspace::{Sources, Workspace};

const MISSIONS: &str = "mission Secret\n\tsource\n\t\tattributes frozen\n\tdestination Wick\n\
    \tto offer\n\t\tnever\n\ton offer\n\t\tdialog `Psst.`\n\
    mission Chore\n\tjob\n\tsource Dripping\n\tdestination Wick\n\tto offer\n\t\tnever\n\
    mission Lost\n\tsource\n\t\tattributes imaginary\n";

fn begun(
    mission: Option<&str>,
    system: Option<&str>,
    ship: Option<&str>,
) -> Result<Game, ShortcutError> {
    let plugin = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(plugin.path().join("data")).unwrap();
    std::fs::write(plugin.path().join("data/missions.txt"), MISSIONS).unwrap();
    let sources = Sources {
        plugins: vec![plugin.path().into()],
        ..Sources::default()
    };
    let snapshot = Workspace::open(&sources).snapshot();
    let mut game = Game::new(&snapshot, 0, Preferences::default(), Saves::default());
    game.begin(&Origin::UsualStart).unwrap();
    let [mission, system, ship] = [mission, system, ship].map(|it| it.map(str::to_owned));
    game.take_shortcut(&Shortcut {
        mission,
        system,
        ship,
    })?;
    Ok(game)
}

#[test]
fn a_ship_is_flown_in_any_system() {
    for system in ["Tallow", "Foxfire", "Last Spark"] {
        let game = begun(None, Some(system), Some("Dray")).unwrap();
        assert_eq!(&*game.space().unwrap().flagship().body.system, system);
        assert_eq!(&*game.pilot().flagship().unwrap().model, "Dray");
    }
}

#[test]
fn a_mission_is_offered_at_its_source_whatever_its_conditions() {
    let game = begun(Some("Secret"), None, None).unwrap();
    assert!(game.pilot().planet().unwrap().attributes.contains("frozen"));
    assert!(matches!(game.screens(), [_, Screen::Dialog(it)] if it.text == "Psst."));
}

#[test]
fn a_job_is_selected_on_its_board() {
    let mut game = begun(Some("Chore"), None, None).unwrap();
    game.press('a');
    assert_eq!(
        Vec::from_iter(Board::accepted(game.pilot()).map(|it| &*it.name)),
        ["Chore"]
    );
}

#[test]
fn a_mission_with_no_source_is_an_error() {
    let error = begun(Some("Lost"), None, None).err();
    assert_eq!(error, Some(ShortcutError::NoSource("Lost".to_owned())));
}
