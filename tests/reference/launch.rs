//! `play --real`, with the real game told to print and parse where it would open a window.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::{folder, resources};

const PILOT: &str = "pilot Ada Wren\ndate 10 3 3014\nsystem Sol\nplanet Earth\n\
    ship Sparrow\n\tname First\n\tsystem Sol\n\tplanet Earth\n\toutfits\n\t\tToken\n\t\t\"Lost Token\"\n\
    account\n\tcredits 5\n";

#[test]
fn the_game_loads_the_plugins_in_the_order_given_and_then_the_pilot() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name);
    for (plugin, cost) in [("zulu", 111_111), ("alpha", 222_222)] {
        fs::create_dir_all(path(plugin).join("data")).unwrap();
        let outfit = format!("outfit Token\n\tcategory Special\n\tcost {cost}\n");
        fs::write(path(plugin).join("data/token.txt"), outfit).unwrap();
    }
    fs::write(path("pilot.txt"), PILOT).unwrap();
    let script = "#!/bin/sh\n\"$GAME\" \"$@\" -o -a > outfits.csv\nexec \"$GAME\" \"$@\" -p\n";
    fs::write(path("game"), script).unwrap();
    fs::set_permissions(path("game"), fs::Permissions::from_mode(0o755)).unwrap();

    let output = Command::new(env!("CARGO_BIN_EXE_skywright"))
        .args(["play", "zulu", "alpha", "--real", "--save", "pilot.txt"])
        .current_dir(home.path())
        .env("SKYWRIGHT_GAME", resources())
        .env("SKYWRIGHT_GAME_PROGRAM", path("game"))
        .env("GAME", folder("SKYWRIGHT_REFERENCE").join("endless-sky"))
        .env("XDG_CACHE_HOME", path("cache"))
        .env("XDG_DATA_HOME", path("data"))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    let (_, complaints) = said.split_once("The game says:").expect(&said);
    assert!(
        complaints.contains("\"Lost Token\"") && !complaints.contains("\"Token\""),
        "{said}"
    );
    let outfits = fs::read_to_string(path("outfits.csv")).unwrap();
    let token = outfits.lines().find(|it| it.contains("Token")).unwrap();
    assert!(token.contains("222222"), "{token}");
}
