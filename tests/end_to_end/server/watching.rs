//! Changes on disk that the system does not report.

use serde_json::json;

use crate::client::{Client, uri};
use crate::plugin::Plugin;

const FAULTY: &str = "system Haven\n\tadd link Nowhere\n";

#[track_caller]
fn wait_for_a_fault(client: &Client, plugin: &Plugin, file: &str) {
    plugin.write(file, FAULTY);
    assert_ne!(client.diagnostics(&plugin.path(file), None), json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn after_the_queue_of_events_overflows_nothing_is_missed() {
    use std::io::Write;

    let plugin = Plugin::new();
    let client = super::connect(&plugin, json!({}));
    wait_for_a_fault(&client, &plugin, "data/first.txt");
    let signal = |name| {
        let order = format!("kill -{name} {}", client.server.id());
        let status = std::process::Command::new("sh")
            .args(["-c", &order])
            .status();
        assert!(status.unwrap().success());
    };
    signal("STOP");
    let limit = std::fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    // Events that are alike and follow each other count as one.
    let logs = ["a.log", "b.log"].map(|it| std::fs::File::create(plugin.path(it)).unwrap());
    for mut log in logs
        .iter()
        .cycle()
        .take(2 * limit.trim().parse::<usize>().unwrap())
    {
        log.write_all(b".").unwrap();
    }
    plugin.write("data/new/unseen.txt", FAULTY);
    signal("CONT");
    assert_ne!(
        client.diagnostics(&plugin.path("data/new/unseen.txt"), None),
        json!([])
    );
    wait_for_a_fault(&client, &plugin, "data/new/later.txt");
}

#[test]
fn on_request_changes_are_looked_for() {
    let plugin = Plugin::new();
    // A write through a second name of a file is reported only where that name is.
    let alias = plugin.path("../alias.txt");
    std::fs::hard_link(plugin.path("data/story.txt"), &alias).unwrap();
    let mut command = plugin.command("lsp");
    command.env("SKYWRIGHT_POLL", "1");
    let params = json!({ "rootUri": uri(&plugin.path("")), "capabilities": {} });
    let (client, _) = Client::start(command, params);
    wait_for_a_fault(&client, &plugin, "data/first.txt");
    std::fs::write(alias, FAULTY).unwrap();
    assert_ne!(
        client.diagnostics(&plugin.path("data/story.txt"), None),
        json!([])
    );
}
