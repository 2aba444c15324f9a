//! Each request, in the protocol's terms. The crate `skywright-assist` tests what the answers say.

use serde_json::{Value, json};

use super::{connect, each, read_page};
use crate::client::{place, range, uri};
use crate::plugin::{MISSIONS, Plugin, STORY};

fn with(mut params: Value, more: Value) -> Value {
    params
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    params
}

#[test]
fn names_lead_to_labels_to_pictures_and_into_the_starter_universe() {
    let plugin = Plugin::new();
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/story.txt"));
    client.open(&file, &format!("{STORY}mission M\n\tsource Wick\n"));
    assert_eq!(
        client.request("textDocument/definition", place(&file, 4, 9)),
        json!([{ "uri": uri(&file), "range": range(7, 7, 11) }])
    );
    let sprite = client.request(
        "textDocument/definition",
        place(&plugin.path("data/ships.txt"), 1, 9),
    );
    assert_eq!(sprite[0]["uri"], uri(&plugin.path(crate::plugin::SPRITE)));

    let wick = client.request("textDocument/definition", place(&file, 11, 9))[0].take();
    let line = wick["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert_eq!(
        read_page(&wick["uri"]).lines().nth(line),
        Some("planet Wick")
    );
    let in_copy = json!({ "textDocument": { "uri": wick["uri"] }, "position": wick["range"]["start"], "context": { "includeDeclaration": false } });
    assert_eq!(
        client
            .request("textDocument/references", in_copy)
            .as_array()
            .unwrap()
            .last()
            .unwrap()["range"],
        range(11, 8, 12)
    );
    assert_eq!(
        each(
            &client.request("textDocument/documentHighlight", place(&file, 4, 9)),
            "/kind"
        ),
        json!([2, 3])
    );
}

#[test]
fn a_completion_replaces_the_whole_token_and_is_resolved_to_a_summary() {
    let plugin = Plugin::new();
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/new.txt"));
    client.open(&file, "system 🚀\n\tlink \"Last\"\nmiss");
    let item = client.request("textDocument/completion", place(&file, 1, 11))["items"][0].take();
    assert_eq!(
        (&item["textEdit"], &item["filterText"]),
        (
            &json!({ "range": range(1, 6, 12), "newText": "\"Last Spark\"" }),
            &json!("\"Last Spark")
        )
    );
    assert!(
        client.request("completionItem/resolve", item)["documentation"]["value"]
            .as_str()
            .unwrap()
            .contains("Links: ")
    );
    let formats = each(
        &client.request("textDocument/completion", place(&file, 2, 4))["items"],
        "/insertTextFormat",
    );
    assert!(
        !formats.as_array().unwrap().contains(&json!(2)),
        "snippets, for a client that has none"
    );
}

#[test]
fn a_rename_names_the_version_of_each_open_file() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "\u{feff}disable mission Errand\r\n");
    let capabilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let (mut client, file) = (connect(&plugin, capabilities), plugin.path("data/new.txt"));
    client.open(&file, MISSIONS);
    assert_eq!(
        client.request("textDocument/prepareRename", place(&file, 9, 9)),
        json!({ "range": range(9, 7, 13), "placeholder": "Errand" })
    );
    let changes = client.request(
        "textDocument/rename",
        with(place(&file, 9, 9), json!({ "newName": "Chore" })),
    )["documentChanges"]
        .take();
    assert_eq!(each(&changes, "/textDocument/version"), json!([null, 1]));
    assert_eq!(
        changes[0]["edits"],
        json!([{ "range": range(0, 16, 22), "newText": "Chore" }])
    );
    assert_eq!(
        each(&changes[1]["edits"], "/newText"),
        json!(["Chore", "\"Chore: done\""])
    );
}

#[test]
fn the_whole_file_is_coloured_outlined_and_tidied() {
    let plugin = Plugin::new();
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/new.txt"));
    client.open(&file, "color 🚀 1 .5 0\r\noutfit O\r\n  cooling 1\r\n");
    let document = json!({ "textDocument": { "uri": uri(&file) }, "range": range(2, 0, 11), "options": { "tabSize": 4, "insertSpaces": true } });
    let mut ask =
        |method: &str| client.request(&format!("textDocument/{method}"), document.clone());
    assert_eq!(
        ask("semanticTokens/full")["data"].as_array().unwrap()[..15],
        json!([0, 0, 5, 0, 0, 0, 6, 2, 6, 1, 0, 3, 1, 3, 0])
            .as_array()
            .unwrap()[..]
    );
    assert_eq!(
        ask("semanticTokens/range")["data"],
        json!([2, 2, 7, 1, 0, 0, 8, 1, 3, 0])
    );
    assert_eq!(
        ask("documentColor"),
        json!([{ "range": range(0, 9, 15), "color": { "red": 1.0, "green": 0.5, "blue": 0.0, "alpha": 1.0 } }])
    );
    assert_eq!(each(&ask("documentSymbol"), "/name"), json!(["🚀", "O"]));
    assert_eq!(
        ask("foldingRange"),
        json!([{ "startLine": 1, "endLine": 2 }])
    );
    assert_eq!(each(&ask("inlayHint"), "/label"), json!(["= 60/s"]));
    assert_eq!(
        ask("formatting"),
        json!([{ "range": range(2, 0, 2), "newText": "\t" }])
    );
    let picked = with(
        document,
        json!({ "color": { "red": 0.2, "green": 0.12345, "blue": 1, "alpha": 1 } }),
    );
    assert_eq!(
        client.request("textDocument/colorPresentation", picked)[0]["label"],
        "0.2 0.123 1"
    );
    assert_eq!(
        client.request("workspace/symbol", json!({ "query": "outpo" }))[0]["location"]["range"],
        range(6, 7, 14)
    );
}

#[test]
fn the_command_of_each_lens_works() {
    let plugin = Plugin::new();
    plugin.write("data/story.txt", format!("{MISSIONS}{STORY}"));
    let mut command = plugin.command("lsp");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let (mut client, _) = crate::client::Client::start(
        command,
        json!({ "rootUri": uri(&plugin.path("")), "capabilities": {} }),
    );
    let lenses = client.request(
        "textDocument/codeLens",
        json!({ "textDocument": { "uri": uri(&plugin.path("data/story.txt")) } }),
    );
    assert_eq!(
        each(&lenses, "/command/title"),
        json!([
            "1 use",
            "Why is it not offered?",
            "Play from here",
            "Why is it not offered?",
            "Play from here",
            "0 uses",
            "Play this conversation",
            "Play from here"
        ])
    );
    let mut run =
        |lens: usize| client.request("workspace/executeCommand", lenses[lens]["command"].clone());
    assert_eq!(each(&run(0), "/range"), json!([range(9, 7, 13)]));
    let why = read_page(&run(3));
    assert!(
        why.starts_with("# Sequel is not offered")
            && why.contains("](<../../../../../plugin/data/story.txt#L10>)"),
        "{why}"
    );
    if cfg!(target_os = "linux") {
        for lens in [2, 6, 7] {
            assert!(
                run(lens)["message"]
                    .as_str()
                    .unwrap()
                    .contains("no display")
            );
        }
    }
}

#[test]
fn an_override_from_a_file_of_the_game_goes_to_a_new_file_of_the_plugin() {
    let plugin = Plugin::new();
    let capabilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true, "resourceOperations": ["create"] } } });
    let mut client = connect(&plugin, capabilities);
    let wick =
        client.request("workspace/symbol", json!({ "query": "planet Wick" }))[0]["location"].take();
    let params = json!({ "textDocument": { "uri": wick["uri"] }, "range": wick["range"], "context": { "diagnostics": [], "only": ["refactor"] } });
    let actions = client.request("textDocument/codeAction", params);
    assert_eq!(
        each(&actions, "/title"),
        json!([
            "Restate the planet \"Wick\" in my plugin (plugin)",
            "Add to the planet \"Wick\" in my plugin (plugin)"
        ])
    );
    let changes = &actions[1]["edit"]["documentChanges"];
    assert_eq!(
        changes[0],
        json!({ "kind": "create", "uri": uri(&plugin.path("data/overrides.txt")) })
    );
    assert_eq!(
        changes[1]["edits"],
        json!([{ "range": range(0, 0, 0), "newText": "planet \"Wick\"\n" }])
    );
}

#[test]
fn the_preview_keeps_its_place_through_an_edit() {
    let plugin = Plugin::new();
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/story.txt"));
    client.open(&file, STORY);
    assert_eq!(
        client.request("skywright/preview", json!({ "action": "refresh" })),
        Value::Null
    );
    let shown = client.request(
        "skywright/preview",
        with(place(&file, 7, 0), json!({ "action": "show" })),
    );
    assert_eq!(each(&shown["answers"], "/text"), json!(["Stay.", "Leave."]));
    assert_eq!(
        shown["steps"][shown["cursorStep"].as_u64().unwrap() as usize]["text"],
        "Good."
    );
    client.request(
        "skywright/preview",
        json!({ "action": "choose", "answer": 0 }),
    );
    client.edit(&file, 2, range(8, 2, 6), "Fine");
    let played = client.request("skywright/preview", json!({ "action": "refresh" }));
    assert_eq!(
        (each(&played["transcript"], "/text"), &played["outcome"]),
        (
            json!(["Hello.", "Stay.", "Fine."]),
            &json!("accept: accepted")
        )
    );
}
