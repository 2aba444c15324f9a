//! Texts that are typed into fields, as the real game reads them.

use std::sync::Arc;

use skywright_analysis::Index;
use skywright_authoring::Desk;
use skywright_schema::tables::PlanetKey;
use skywright_schema::{Key, Kind};
use tempfile::TempDir;

use crate::folder;

const TYPED: [&str; 14] = [
    "plain",
    "two words",
    "say \"so\"",
    "\"so\"",
    "a `tick`",
    "`tick`",
    "a\"b`c",
    "#1",
    "a #b",
    " edges ",
    "a\tb",
    "“é 星”",
    "a\u{a0}b",
    "back\\slash\\",
];

#[test]
fn the_game_reads_back_what_was_typed() {
    let config = TempDir::new().unwrap();
    let plugin = config.path().join("plugins/typed");
    let mut desk = Desk::new(Arc::new(Index::default()), &plugin, []);
    for (number, text) in TYPED.iter().enumerate() {
        let name = format!("Typed {number}");
        desk.create(Kind::Planet, &name, "\n\tdescription old")
            .unwrap();
        desk.set(Kind::Planet, &name, PlanetKey::Description.spec(), &[text])
            .unwrap();
    }
    for file in desk.changed_files() {
        std::fs::create_dir_all(file.path().parent().unwrap()).unwrap();
        std::fs::write(file.path(), file.tree().text()).unwrap();
    }
    let mut game = std::process::Command::new(folder("SKYWRIGHT_REFERENCE").join("endless-sky"));
    game.arg("-c")
        .arg(config.path())
        .args(["--planets", "--descriptions"]);
    let table = String::from_utf8(game.output().unwrap().stdout).unwrap();
    for (number, text) in TYPED.iter().enumerate() {
        let row = format!("\nTyped {number}::{text}\n");
        assert!(table.contains(&row), "{row}");
    }
}
