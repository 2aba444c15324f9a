//! Bad messages, cancelled requests, and the end.

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use serde_json::{Value, json};

use super::{connect, each};
use crate::client::{place, range, uri};
use crate::plugin::{Plugin, STORY};

#[test]
fn no_bad_message_takes_it_down() {
    let plugin = Plugin::new();
    let (mut client, file) = (connect(&plugin, json!({})), plugin.path("data/story.txt"));
    client.open(&file, STORY);
    for body in [
        "{ not JSON",
        "[]",
        "",
        r#"{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": 7}"#,
    ] {
        client.send_text(body);
    }
    client.send_text(r#"{"id": "old", "method": "textDocument/hover"}"#);
    client.wait_for(|it| it["id"].is_null() && it["error"]["code"] == -32700);
    assert_eq!(
        client.wait_for(|it| it["id"] == "old")["error"]["code"],
        -32600
    );
    assert_eq!(client.request("$/nonsense", json!({}))["code"], -32601);
    assert_eq!(
        client.request("textDocument/hover", json!({ "position": 1 }))["code"],
        -32602
    );
    assert_eq!(
        client.request("textDocument/nonsense", json!({}))["code"],
        -32601
    );
    assert_eq!(
        client.request(
            "workspace/executeCommand",
            json!({ "command": "skywright.why" })
        )["code"],
        -32602
    );
    assert_eq!(
        client.request("textDocument/hover", place(&file, 99_999, 99_999)),
        Value::Null
    );
    assert_eq!(client.request("textDocument/hover", json!({ "textDocument": { "uri": "untitled:1" }, "position": { "line": 0, "character": 0 } })), Value::Null);

    let params = json!({ "textDocument": { "uri": uri(&file), "version": 2 }, "contentChanges": [{ "range": range(4, 12, 12), "text": "HALF" }] });
    client.send_text(
        &json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params })
            .to_string()
            .replace("HALF", r"\ud83d"),
    );
    assert_eq!(
        each(&client.diagnostics(&file, Some(2)), "/range"),
        json!([range(4, 8, 13)])
    );
}

#[test]
fn a_cancelled_request_is_answered_once() {
    let plugin = Plugin::new();
    // Loading this keeps the request waiting.
    plugin.write("data/long.txt", "phrase a\n\tword\n\t\tb\n".repeat(30_000));
    let mut client = connect(&plugin, json!({}));
    client.send(json!({ "id": "slow", "method": "workspace/symbol", "params": { "query": "a" } }));
    client.notify("$/cancelRequest", json!({ "id": "slow" }));
    assert_eq!(
        client.wait_for(|it| it["id"] == "slow")["error"]["code"],
        -32800
    );
    assert_eq!(
        client.request("workspace/symbol", json!({ "query": "Haven" }))[0]["name"],
        "Haven"
    );
}

#[test]
fn it_ends_when_it_is_told_to_and_says_whether_that_was_in_order() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let plugin = Plugin::new();
        let mut client = connect(&plugin, json!({}));
        if shuts_down {
            assert_eq!(client.request("shutdown", json!({})), Value::Null);
        }
        client.notify("exit", Value::Null);
        // Its output closes as it exits, while its input is still open.
        let end = std::iter::repeat_with(|| client.messages.recv_timeout(Duration::from_secs(20)))
            .find_map(Result::err);
        assert_eq!(end, Some(RecvTimeoutError::Disconnected));
        assert_eq!(client.server.wait().unwrap().code(), Some(status));
    }
}
