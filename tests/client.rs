//! A bare client of the language server, for tests and benchmarks.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

pub(crate) struct Client {
    pub(crate) server: Child,
    pub(crate) messages: Receiver<Value>,
    requests: i64,
}

impl Client {
    /// Gives the answer to `initialize` too.
    pub(crate) fn start(mut command: Command, params: Value) -> (Self, Value) {
        let mut server = command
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
                if output.read_exact(&mut body).is_ok() {
                    let _ = sender.send(serde_json::from_slice(&body).unwrap());
                }
                header.clear();
            }
        });
        let mut client = Self {
            server,
            messages,
            requests: 0,
        };
        let answer = client.request("initialize", params);
        client.notify("initialized", json!({}));
        (client, answer)
    }

    pub(crate) fn send_text(&mut self, body: &str) {
        let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server
            .stdin
            .as_ref()
            .unwrap()
            .write_all(message.as_bytes())
            .unwrap();
    }

    pub(crate) fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        message
            .as_object_mut()
            .unwrap()
            .retain(|_, value| !value.is_null());
        self.send_text(&message.to_string());
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// Gives the result, or else the error.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        self.send(json!({ "id": self.requests, "method": method, "params": params }));
        let mut answer = self.wait_for(|it| it["id"] == self.requests && it["method"].is_null());
        let field = if answer["error"].is_null() {
            "result"
        } else {
            "error"
        };
        answer[field].take()
    }

    pub(crate) fn wait_for(&self, is_wanted: impl FnMut(&Value) -> bool) -> Value {
        let mut messages =
            std::iter::repeat_with(|| self.messages.recv_timeout(Duration::from_secs(60)).unwrap());
        messages.find(is_wanted).unwrap()
    }

    pub(crate) fn open(&mut self, file: &Path, text: &str) {
        let document =
            json!({ "uri": uri(file), "languageId": "endless-sky", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub(crate) fn edit(&mut self, file: &Path, version: usize, range: Value, text: &str) {
        let document = json!({ "uri": uri(file), "version": version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": text }] }));
    }

    /// The next that are published for a version of a file or, with none, for the saved file.
    pub(crate) fn diagnostics(&self, file: &Path, version: Option<usize>) -> Value {
        let (uri, version) = (uri(file), json!(version));
        let is_wanted = |it: &Value| {
            it["method"] == "textDocument/publishDiagnostics"
                && it["params"]["uri"] == uri
                && it["params"]["version"] == version
        };
        self.wait_for(is_wanted)["params"]["diagnostics"].take()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub(crate) fn uri(path: &Path) -> String {
    url::Url::from_file_path(path).unwrap().into()
}

pub(crate) fn place(file: &Path, line: usize, character: usize) -> Value {
    json!({ "textDocument": { "uri": uri(file) }, "position": { "line": line, "character": character } })
}

pub(crate) fn range(line: usize, start: usize, end: usize) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}
