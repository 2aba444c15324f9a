//! A whole plugin, made without typing a key of the format.

use std::process::Command;

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use skywright_workspace::{Game, Sources};
use tempfile::TempDir;

use crate::user::User;
use crate::{data_files, folder, resources};

impl User {
    fn makes(&mut self, kind: &str, name: &str) {
        self.picks("New…", kind);
        self.enters(name);
        self.waits_to_select(name);
    }

    /// The inspector and the form are both headed by its name.
    fn waits_to_select(&mut self, name: &str) {
        self.waits_until(name, |user| {
            user.harness.query_all_by_label(name).count() >= 2
        });
    }

    /// Adds a line to what is in the form, and picks its first value.
    fn adds(&mut self, key: &str, value: &str) {
        self.picks("Add a line", key);
        self.picks(&format!("{key}: "), value);
        self.waits_for(&format!("{key}: {value}"));
    }
}

fn make_world(user: &mut User) {
    user.goes_to("Sol");
    user.waits_for("Alpha Centauri");
    let sol = user.finds("Galaxy map").rect().center();
    let new = sol + vec2(-32.0, -38.0);
    user.clicks("Add system");
    user.clicks_at(new);
    user.enters("Far Light");
    user.waits_to_select("Far Light");
    user.clicks("Link");
    user.drags(new, sol);
    user.presses(Modifiers::NONE, Key::Escape);

    user.goes_to("Far Light");
    user.clicks("System");
    let orbit = user.finds("System view").rect().center() + vec2(120.0, 0.0);
    user.picks("Add…", "planet/ice0");
    user.clicks_at(orbit);
    user.waits_until("the planet", |user| {
        user.clicks_at(orbit);
        user.sees("Remove it")
    });
    user.clicks("Make it a place to land");
    user.enters("Floe");
    user.waits_to_select("Floe");
}

fn make_shops(user: &mut User) {
    user.makes("outfit", "Ice Pick");
    user.makes("outfitter", "Floe Tools");
    user.picks(": Hyperdrive", "Ice Pick");
    user.makes("ship", "Skater");
    user.clicks("Ship");
    for outfit in [
        "X1700 Ion Thruster",
        "X1200 Ion Steering",
        "nGVF-BB Fuel Cell",
        "Ice Pick",
    ] {
        user.picks("Install…", outfit);
        user.waits_for(&format!(": {outfit}"));
    }
    user.makes("shipyard", "Floe Yard");
    user.picks(": Sparrow", "Skater");
    user.goes_to("Floe");
    user.adds("outfitter", "Floe Tools");
    user.adds("shipyard", "Floe Yard");
}

fn make_story(user: &mut User) {
    user.makes("mission", "Ice Out");
    user.picks("destination: Mars", "Floe");
    user.clicks("Conversation");
    user.waits_for("Arrow from");
    user.right_clicks_at(user.finds("Someone waves you over.").rect().center());
    user.clicks("Add a branch after");
    user.waits_for("if it holds");

    user.makes("mission", "Ice Back");
    user.picks("source: Earth", "Floe");
    user.picks("Add a line", "to offer");
    user.picks("Add under to offer", "has");
    user.picks("test 2: ", "Ice Out: done");
    user.waits_for("test 2: Ice Out: done");
}

#[test]
fn a_plugin_made_by_gestures_is_clean_here_and_in_the_game() {
    let config = TempDir::new().unwrap();
    let (plugins, game) = (config.path().join("plugins"), Game::Folder(resources()));
    let mut user = User::starts(Sources {
        game,
        ..Sources::default()
    });
    user.clicks("New plugin…");
    user.types("Far Light");
    user.clicks("Where to put it");
    user.presses(Modifiers::COMMAND, Key::A);
    user.enters(plugins.to_str().unwrap());
    user.waits_for("Add system");
    user.clicks("Form");
    make_world(&mut user);
    make_shops(&mut user);
    make_story(&mut user);
    user.presses(Modifiers::COMMAND, Key::S);

    let plugin = plugins.join("far-light");
    let text =
        String::from_iter(data_files(&plugin).map(|it| std::fs::read_to_string(it).unwrap()));
    for part in [
        "system Sol\n\tadd link \"Far Light\"\n",
        "\tlink Sol\n",
        "\tobject Floe\n",
        "\toutfitter \"Floe Tools\"\n",
        "\tshipyard \"Floe Yard\"\n",
        "\t\t\tbranch ",
        "\t\thas \"Ice Out: done\"\n",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }

    let mut check = Command::new(env!("CARGO_BIN_EXE_skywright"));
    let checked = check
        .args(["check", "--strict", "--game"])
        .args([resources(), plugin])
        .output()
        .unwrap();
    assert!(
        checked.status.success(),
        "{}\n{text}",
        String::from_utf8_lossy(&checked.stdout)
    );

    let run_game = |arguments: &[&str]| {
        let mut game = Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
        let output = game
            .arg("-c")
            .arg(config.path())
            .args(arguments)
            .output()
            .unwrap();
        assert!(output.status.success());
        [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap())
    };
    assert!(
        run_game(&["-s", "--sales"])[0].contains("Floe Yard"),
        "the game loads the plugin"
    );
    let [said, complaints] = run_game(&["-p"]);
    assert!(
        complaints.is_empty() && said.contains("no error"),
        "{said}{complaints}"
    );
}
