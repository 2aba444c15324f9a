//! Diagnostics follow typing, the disk, the folders and the options.

use serde_json::{Value, json};

use super::{connect, each, read_page};
use crate::client::{Client, place, range, uri};
use crate::plugin::{MAP, Plugin, STORY};

const LOST: &str = "mission M\n\tsource Mars\n\tinvisible\n";

#[test]
fn diagnostics_follow_typing_in_either_encoding() {
    for (encodings, rocket) in [
        (json!(["utf-32", "utf-16", "utf-8"]), 2),
        (json!(["utf-8"]), 4),
    ] {
        let plugin = Plugin::new();
        let (mut client, file) = (
            connect(
                &plugin,
                json!({ "general": { "positionEncodings": encodings } }),
            ),
            plugin.path("data/story.txt"),
        );
        client.open(&file, &format!("\u{feff}{}", STORY.replace('\n', "\r\n")));
        assert_eq!(client.diagnostics(&file, Some(1)), json!([]));
        client.edit(&file, 2, range(4, 12, 12), "🚀");
        let found = client.diagnostics(&file, Some(2));
        assert_eq!(
            (&found[0]["code"], &found[0]["range"]),
            (&json!("unknown-label"), &range(4, 8, 12 + rocket))
        );
        assert!(read_page(&found[0]["codeDescription"]["href"]).starts_with("# unknown-label\n"));
        client.edit(&file, 3, range(4, 12, 12 + rocket), "");
        assert_eq!(client.diagnostics(&file, Some(3)), json!([]));
        assert_eq!(plugin.read("data/story.txt"), STORY);
    }
}

#[test]
fn typing_in_one_file_faults_another_until_it_is_closed_unsaved() {
    let plugin = Plugin::new();
    plugin.write("data/z.txt", "\u{feff}mission Twice\n\tinvisible\n");
    let (mut client, [map, other]) = (
        connect(&plugin, json!({})),
        ["data/map.txt", "data/z.txt"].map(|it| plugin.path(it)),
    );
    client.open(&map, MAP);
    client.edit(&map, 2, range(0, 0, 0), "mission Twice\n\tinvisible\n");
    let found = client.diagnostics(&other, None);
    assert_eq!(found[0]["range"], range(0, 8, 13));
    assert_eq!(
        found[0]["relatedInformation"][0]["location"],
        json!({ "uri": uri(&map), "range": range(0, 8, 13) })
    );
    client.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": uri(&map) } }),
    );
    assert_eq!(client.diagnostics(&other, None), json!([]));
}

#[test]
fn diagnostics_follow_the_disk_and_equal_those_of_check() {
    let plugin = Plugin::new();
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/new one.txt"));
    client.request("workspace/symbol", json!({ "query": "" }));
    plugin.write("data/new one.txt", format!("{LOST}\tjbo\n"));
    let found = client.diagnostics(&file, None);
    let checked: Value =
        serde_json::from_str(&plugin.run("check plugin --format json").stdout).unwrap();
    assert_eq!(
        (each(&found, "/message"), &found[0]["range"]),
        (each(&checked, "/message"), &range(1, 8, 12))
    );
    std::fs::remove_file(&file).unwrap();
    assert_eq!(client.diagnostics(&file, None), json!([]));
}

#[test]
fn another_plugin_is_loaded_for_as_long_as_a_file_of_it_is_open() {
    let plugin = Plugin::new();
    let mut client = connect(&plugin, json!({}));
    plugin.write("../other/data/map.txt", "planet Mars\n");
    let file = plugin
        .path("../other/data")
        .canonicalize()
        .unwrap()
        .join("new.txt");
    client.open(&file, &format!("{LOST}\tdestination Pluto\n"));
    assert_eq!(
        each(&client.diagnostics(&file, Some(1)), "/range"),
        json!([range(3, 13, 18)])
    );
    client.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": uri(&file) } }),
    );
    assert_eq!(
        client.request("workspace/symbol", json!({ "query": "planet Mars" })),
        json!([])
    );

    client.open(&file.with_file_name("notes.txt"), "Buy milk.\n");
    assert_eq!(
        client.request("workspace/symbol", json!({ "query": "planet Mars" })),
        json!([])
    );
}

#[test]
fn folders_come_and_go_under_unsaved_text() {
    let plugin = Plugin::new();
    plugin.write("../other/data/map.txt", "planet Mars\n");
    plugin.write("../notes/todo.txt", "");
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/new.txt"));
    client.open(&file, LOST);
    let folders = json!(
        ["../other", "../notes"]
            .map(|it| json!({ "uri": uri(&plugin.path(it).canonicalize().unwrap()), "name": it }))
    );
    for (event, codes) in [
        (
            json!({ "added": [], "removed": [] }),
            json!(["undefined-reference"]),
        ),
        (json!({ "added": folders, "removed": [] }), json!([])),
        (
            json!({ "added": [], "removed": folders }),
            json!(["undefined-reference"]),
        ),
    ] {
        client.notify(
            "workspace/didChangeWorkspaceFolders",
            json!({ "event": event }),
        );
        assert_eq!(each(&client.diagnostics(&file, Some(1)), "/code"), codes);
    }
}

#[test]
fn without_the_game_it_says_so_once_and_checks_no_names() {
    let plugin = Plugin::new();
    let file = plugin.path("data/new.txt");
    let params = json!({ "rootUri": uri(&plugin.path("")), "capabilities": { "experimental": { "skywright": true } }, "initializationOptions": { "game": "gone" } });
    let (mut client, _) = Client::start(plugin.command("lsp"), params);
    client.open(&file, &format!("{LOST}\tjbo\n"));
    let (mut said, mut found) = (Vec::new(), Value::Null);
    client.edit(&file, 2, range(0, 0, 0), "\n");
    client.wait_for(|it| {
        said.extend(it["params"]["message"].as_str().map(str::to_owned));
        found = it["params"]["diagnostics"].clone();
        it["params"]["version"] == 2
    });
    assert_eq!(each(&found, "/code"), json!(["unknown-key"]));

    client.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "skywright": { "game": "starter" } } }),
    );
    let status = client.wait_for(|it| {
        said.extend(it["params"]["message"].as_str().map(str::to_owned));
        it["params"]["game"] == "starter" && it["params"]["state"] == "ready"
    });
    assert_eq!(status["params"]["plugins"], json!(["plugin"]));
    assert!(
        matches!(&said[..], [one] if one.contains("skywright.game")),
        "{said:?}"
    );
    assert!(
        client
            .request(
                "textDocument/hover",
                place(&plugin.path("data/ships.txt"), 0, 6)
            )
            .to_string()
            .contains("data:image/png;base64,")
    );
}

#[test]
fn the_games_own_folder_is_checked_and_never_renamed_in() {
    let plugin = Plugin::new();
    plugin.write("keys.txt", "");
    plugin.write("data/new.txt", LOST);
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/new.txt"));
    assert_eq!(
        each(&client.diagnostics(&file, None), "/code"),
        json!(["undefined-reference"])
    );
    let mut params = place(&file, 0, 8);
    params["newName"] = "N".into();
    assert!(
        client.request("textDocument/rename", params)["message"]
            .as_str()
            .unwrap()
            .contains("belongs to the game")
    );
    client.open(&file, "mission  M\n");
    let params = json!({ "textDocument": { "uri": uri(&file) }, "options": { "tabSize": 4, "insertSpaces": false } });
    assert_eq!(
        client.request("textDocument/formatting", params),
        Value::Null
    );
}

#[test]
fn a_plugin_that_comes_into_the_folder_is_loaded() {
    let plugin = Plugin::new();
    let folder = plugin.path("..").canonicalize().unwrap();
    let (mut client, _) = Client::start(
        plugin.command("lsp"),
        json!({ "rootUri": uri(&folder), "capabilities": {} }),
    );
    client.request("workspace/symbol", json!({ "query": "" }));
    plugin.write("../other/data/new.txt", LOST);
    assert_eq!(
        each(
            &client.diagnostics(&folder.join("other/data/new.txt"), None),
            "/code"
        ),
        json!(["undefined-reference"])
    );
}
