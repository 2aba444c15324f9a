//! What the specification asks of a server for clients that can do less, or spell things otherwise.

use serde_json::{Value, json};

use super::{connect, each};
use crate::client::{Client, place, range, uri};
use crate::plugin::{Plugin, STORY};

#[test]
fn faults_stay_when_a_client_opens_a_file_by_another_spelling() {
    const FAULTY: &str = "system Haven\n\tadd link Nowhere\n";
    let plugin = Plugin::new();
    plugin.write("data/é (星).txt", FAULTY);
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/é (星).txt"));
    let faults = client.diagnostics(&file, None);
    let spelling = uri(&file).replace('(', "%28").replace("%C3%A9", "%c3%a9");
    let document = json!({ "uri": spelling, "languageId": "", "version": 1, "text": FAULTY });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    client.wait_for(|it| it["params"]["uri"] == spelling);

    plugin.write("data/zenith.txt", FAULTY);
    client.wait_for(|it| {
        let params = &it["params"];
        if params["uri"] == spelling || params["uri"] == uri(&file) {
            assert_eq!(params["diagnostics"], faults);
        }
        params["uri"] == uri(&plugin.path("data/zenith.txt"))
    });
}

#[test]
fn options_are_announced_only_to_a_client_that_knows_them() {
    let plugin = Plugin::new();
    let options = |text_document: Value| {
        let params = json!({ "capabilities": { "textDocument": text_document } });
        let (_, answer) = Client::start(plugin.command("lsp"), params);
        ["renameProvider", "codeActionProvider"].map(|it| answer["capabilities"][it].is_object())
    };
    assert_eq!(options(json!({})), [false; 2]);
    let literals = json!({ "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } });
    let modern = json!({ "rename": { "prepareSupport": true }, "codeAction": literals });
    assert_eq!(options(modern), [true; 2]);
}

#[test]
fn an_old_client_gets_plain_text_old_kinds_and_bare_commands() {
    let plugin = Plugin::new();
    let old = json!({
        "hover": { "contentFormat": ["plaintext"] },
        "completion": { "completionItem": { "documentationFormat": ["plaintext"] } },
        "codeAction": {},
    });
    let mut client = connect(&plugin, json!({ "textDocument": old }));
    let (map, story) = (plugin.path("data/map.txt"), plugin.path("data/story.txt"));
    let hover = client.request("textDocument/hover", place(&map, 5, 8))["contents"].take();
    let text = hover["value"].as_str().unwrap();
    assert_eq!(hover["kind"], "plaintext");
    assert!(
        text.contains("\n- Links: Haven") && !text.contains(['*', '[']),
        "{text}"
    );

    let item = client.request("textDocument/completion", place(&map, 5, 8))["items"][0].take();
    let item = client.request("completionItem/resolve", item);
    assert_eq!(item["documentation"]["kind"], "plaintext");

    let params = json!({ "textDocument": { "uri": uri(&story) }, "range": range(1, 1, 1), "context": { "diagnostics": [] } });
    let symbols = client.request("textDocument/documentSymbol", params.clone());
    assert_eq!(each(&symbols, "/kind"), json!([15, 14]));
    let actions = client.request("textDocument/codeAction", params);
    assert_eq!(actions[0]["command"], "skywright.play");
}

#[test]
fn folds_count_lines_as_the_client_does() {
    let plugin = Plugin::new();
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/story.txt"));
    client.open(&file, &format!("# one\r# two\n{STORY}"));
    let document = json!({ "textDocument": { "uri": uri(&file) } });
    let folds = client.request("textDocument/foldingRange", document);
    assert_eq!(folds[0], json!({ "startLine": 2, "endLine": 11 }));
}
