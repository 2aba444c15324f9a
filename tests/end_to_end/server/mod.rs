//! The language server, over its pipes.

mod features;
mod following;
mod protocol;
mod surviving;
mod watching;

use serde_json::{Value, json};

use crate::client::{Client, uri};
use crate::plugin::Plugin;

/// A client with the plugin open, on the starter universe.
fn connect(plugin: &Plugin, capabilities: Value) -> Client {
    Client::start(
        plugin.command("lsp"),
        json!({ "rootUri": uri(&plugin.path("")), "capabilities": capabilities }),
    )
    .0
}

/// One field of each item of a list, by a JSON pointer.
#[track_caller]
fn each(list: &Value, pointer: &str) -> Value {
    let items = list
        .as_array()
        .unwrap_or_else(|| panic!("{list} is no list"));
    items
        .iter()
        .map(|it| it.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

fn read_page(address: &Value) -> String {
    std::fs::read_to_string(
        url::Url::parse(address.as_str().unwrap())
            .unwrap()
            .to_file_path()
            .unwrap(),
    )
    .unwrap()
}
