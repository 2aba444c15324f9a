use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::plugin::{Plugin, STORY};

struct Client {
    server: Child,
    messages: Receiver<Value>,
    root: String,
}

impl Client {
    fn start(plugin: &Plugin) -> Self {
        plugin.write(
            "../game/data/base.txt",
            "outfit \"Flint Gun\"\nplanet Earth\n",
        );
        let mut server = plugin
            .command("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0
                && output.read_line(&mut header).unwrap() > 0
            {
                let mut body = vec![0; header.split_whitespace().nth(1).unwrap().parse().unwrap()];
                output.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let mut client = Self {
            server,
            messages,
            root: format!("file://{}", plugin.path("").display()),
        };
        let options = json!({ "game": plugin.path("../game") });
        client.request(
            "initialize",
            json!({ "rootUri": client.root, "capabilities": {}, "initializationOptions": options }),
        );
        client.notify("initialized", json!({}));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        message
            .as_object_mut()
            .unwrap()
            .retain(|_, value| !value.is_null());
        let body = message.to_string();
        write!(
            self.server.stdin.as_ref().unwrap(),
            "Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "id": 1, "method": method, "params": params }));
        self.wait_for(|message| message["id"] == 1)["result"].take()
    }

    fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut messages =
            std::iter::repeat_with(|| self.messages.recv_timeout(Duration::from_secs(60)).unwrap());
        messages.find(is_wanted).unwrap()
    }

    fn uri(&self, file: &str) -> String {
        format!("{}data/{file}", self.root)
    }

    fn open(&mut self, file: &str, text: &str) {
        let document = json!({ "uri": self.uri(file), "languageId": "endless-sky", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn diagnostics(&self, file: &str, version: Value) -> Value {
        let is_wanted = |it: &Value| {
            it["params"]["uri"] == self.uri(file) && it["params"]["version"] == version
        };
        self.wait_for(is_wanted)["params"]["diagnostics"].take()
    }

    fn definition(&mut self, file: &str, line: u32, character: u32) -> (String, Value) {
        let place = json!({ "textDocument": { "uri": self.uri(file) }, "position": { "line": line, "character": character } });
        let found = self.request("textDocument/definition", place);
        (
            found[0]["uri"].as_str().unwrap().to_owned(),
            found[0]["range"]["start"]["line"].clone(),
        )
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn diagnostics_follow_typing() {
    let plugin = Plugin::new();
    let mut client = Client::start(&plugin);
    client.open("story.txt", STORY);
    assert_eq!(client.diagnostics("story.txt", json!(1)), json!([]));
    let mut edit = |version: i32, range: Value, text: &str| {
        let document = json!({ "uri": client.uri("story.txt"), "version": version });
        let changes = json!([{ "range": range, "text": text }]);
        client.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
        client.diagnostics("story.txt", json!(version))
    };
    let found = edit(2, range(4, 12, 12), "🚀");
    assert_eq!(
        (&found[0]["code"], &found[0]["range"]),
        (&json!("unknown-label"), &range(4, 8, 14))
    );
    assert_eq!(edit(3, range(4, 12, 14), ""), json!([]));
    assert_eq!(plugin.read("data/story.txt"), STORY);
}

#[test]
fn diagnostics_follow_files_that_are_not_open() {
    let plugin = Plugin::new();
    let mut client = Client::start(&plugin);
    client.open("story.txt", STORY);
    client.diagnostics("story.txt", json!(1));
    plugin.write("data/new.txt", "mission M\n\tsource Mars\n\tinvisible\n");
    assert_eq!(
        client.diagnostics("new.txt", Value::Null)[0]["range"],
        range(1, 8, 12)
    );
    std::fs::remove_file(plugin.path("data/new.txt")).unwrap();
    assert_eq!(client.diagnostics("new.txt", Value::Null), json!([]));
}

#[test]
fn definitions_lead_to_labels_and_into_the_game() {
    let plugin = Plugin::new();
    let mut client = Client::start(&plugin);
    client.open("story.txt", &format!("{STORY}mission M\n\tsource Earth\n"));
    assert_eq!(
        client.definition("story.txt", 4, 9),
        (client.uri("story.txt"), json!(7))
    );
    let (uri, line) = client.definition("story.txt", 11, 9);
    assert!(
        uri.ends_with("/game/data/base.txt") && line == 1,
        "{uri} {line}"
    );
}

#[test]
fn the_server_ends_when_it_is_told_to() {
    let plugin = Plugin::new();
    let mut client = Client::start(&plugin);
    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    // Its output closes as it exits, while its input is still open.
    let end = std::iter::repeat_with(|| client.messages.recv_timeout(Duration::from_secs(20)))
        .find_map(Result::err);
    assert_eq!(end, Some(mpsc::RecvTimeoutError::Disconnected));
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn opening_a_file_of_another_plugin_loads_that_plugin() {
    let plugin = Plugin::new();
    let mut client = Client::start(&plugin);
    plugin.write("../other/data/map.txt", "planet Mars\n");
    client.root = client.root.replace("/plugin/", "/other/");
    client.open(
        "new.txt",
        "mission M\n\tsource Mars\n\tdestination Pluto\n\tinvisible\n",
    );
    let found = client.diagnostics("new.txt", json!(1));
    assert_eq!(
        (&found[0]["range"], &found[1]),
        (&range(2, 13, 18), &Value::Null)
    );
}
