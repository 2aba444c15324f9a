//! `fmt`, `rename`, `show` and `table`.

use std::io::Write;
use std::process::Stdio;

use crate::plugin::{MAP, Plugin};

#[test]
fn fmt_tidies_data_and_leaves_other_text_alone() {
    let plugin = Plugin::new();
    let untidy = MAP.replace('\t', "   ").replace('\n', " \r\n");
    plugin.write("data/map.txt", &untidy);
    plugin.write("license.txt", "  Take  it.");
    let outcome = plugin.run("fmt --check plugin");
    outcome.assert_says(1, "would change 1 of 3 files");
    assert!(outcome.stdout.trim_end().ends_with("map.txt"));
    assert_eq!(plugin.read("data/map.txt"), untidy);

    plugin.run("fmt plugin").assert_says(0, "changed 1 of");
    assert_eq!(plugin.read("data/map.txt"), MAP.replace('\n', "\r\n"));
    assert_eq!(plugin.read("license.txt"), "  Take  it.");
    plugin
        .run("fmt --check plugin/data")
        .assert_says(0, "would change 0 of 3");
}

#[test]
fn fmt_refuses_what_it_would_harm() {
    let plugin = Plugin::new();
    plugin.write("data/latin.txt", b"phrase  a\n word\n  caf\xe9\n");
    plugin
        .run("fmt plugin")
        .assert_says(2, "line 3 is not UTF-8");
    plugin
        .run("fmt nowhere")
        .assert_says(2, "cannot read nowhere");

    plugin.write("keys.txt", "");
    plugin.write("data/map.txt", "system  A");
    plugin
        .run("fmt plugin/data/map.txt")
        .assert_says(2, "belongs to the game");
    assert_eq!(plugin.read("data/map.txt"), "system  A");
}

#[test]
fn rename_follows_a_name_into_conditions_and_changes_nothing_else() {
    let plugin = Plugin::new();
    let text = "\u{feff}mission Run  # Run\r\n  name Run\r\n  to offer\r\n    not `Run: failed`\r\n  on fail\r\n    fail Run";
    plugin.write("data/run.txt", text);
    let mut command = plugin.command("rename plugin --kind mission --from Run --to");
    crate::plugin::Outcome::of(command.arg("Oil Run")).assert_says(0, "3 places in 1 file");
    let expected = "\u{feff}mission \"Oil Run\"  # Run\r\n  name Run\r\n  to offer\r\n    not `Oil Run: failed`\r\n  on fail\r\n    fail \"Oil Run\"";
    assert_eq!(plugin.read("data/run.txt"), expected);
}

#[test]
fn rename_refuses_rather_than_break_something() {
    let plugin = Plugin::new();
    for (arguments, reason) in [
        (
            "system --from Lantern --to Lamp",
            "is not a file of the given plugins",
        ),
        ("system --from Haven --to Outpost", "already taken"),
        ("system --from Havn --to Port", "did you mean \"Haven\""),
        ("mission --from Run --to 1st", "must start with a letter"),
        ("star-system --from Haven --to Port", "possible values: "),
    ] {
        plugin
            .run(&format!("rename plugin --kind {arguments}"))
            .assert_says(2, reason);
    }
    plugin.write("data/latin.txt", b"system Haven\n\t# caf\xe9\n");
    plugin
        .run("rename plugin --kind system --from Haven --to Port")
        .assert_says(2, "not UTF-8");
    assert_eq!(plugin.read("data/map.txt"), MAP);
}

#[test]
fn show_gives_what_is_left_and_where_each_line_is_from() {
    let plugin = Plugin::new();
    plugin.write(
        "data/one.txt",
        "planet Far\n\tattributes a b c\n\tbribe .1\n\ttribute 5\n\t\tthreshold 1\n",
    );
    plugin.write(
        "data/two.txt",
        "planet Far\n\tremove attributes b\n\tadd attributes d\n\tbribe .2\n\
        event E\n\tplanet Far\n\t\tbribe 0\n",
    );
    let shown = plugin
        .run("show plugin --kind planet --name Far")
        .stdout
        .replace('\\', "/");
    let lines: Vec<_> = shown
        .lines()
        .map(|it| {
            it.split(' ')
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect();
    let expected = [
        "planet Far # plugin/data/one.txt:1",
        "\tattributes a c # plugin/data/one.txt:2",
        "\ttribute 5 # plugin/data/one.txt:4",
        "\t\tthreshold 1 # plugin/data/one.txt:5",
        "\tattributes d # plugin/data/two.txt:3",
        "\tbribe .2 # plugin/data/two.txt:4",
        "# in: none",
        "# owned by: none",
        "# all attributes: a, c, d",
        "# changed by event E: plugin/data/two.txt:6",
    ];
    assert_eq!(lines, expected);

    let system = plugin.run("show --kind system --name Lantern").stdout;
    assert!(
        system.contains("planet/lava at 260: a planet that is too hot"),
        "{system}"
    );
    plugin
        .run("show plugin --kind ship --name Kyte")
        .assert_says(2, "did you mean \"Kite\"");
}

#[test]
fn tables_list_merged_figures_and_names_that_are_only_used() {
    let plugin = Plugin::new();
    plugin.write("data/shop.txt", "shipyard Own\n\tKite\n\tGhost\n");
    let table = |flags| plugin.run(&format!("table plugin -- {flags}")).stdout;
    assert!(table("-s --list --variants").contains("Ghost\nHawkmoth\nKite\n\"Kite (Armed)\"\n"));
    assert!(table("--sales -s").contains("Own,Kite;\"\"\n"));
    assert!(table("-s --sales").contains("Kite,Own\n"));
    assert!(table("-w").contains("\"Flint Gun\",Guns,14000,6,520,15,1,1,40,4,"));
    plugin
        .run("table plugin -- --loaded")
        .assert_says(2, "name no table");
    plugin
        .run("table nowhere -- -s")
        .assert_says(2, "no such folder");
}

#[test]
fn matches_reads_events_and_a_filter_from_standard_input() {
    let plugin = Plugin::new();
    let mut command = plugin.command("table plugin -- --matches");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let input = "event\n\tplanet Snuffer\n\t\tadd attributes ocean\nlocation\n\tnear Lantern 0\n\tattributes ocean\n";
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let names: Vec<_> = output.lines().filter(|line| !line.ends_with(':')).collect();
    assert_eq!(names, ["Lantern", "Snuffer", "Wick"]);
}
