//! What `check` does for a whole project: formats, levels, fixes, watching and dependencies.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::plugin::Plugin;

const ONE_WAY: &str = "system Haven\n\tadd link Lantern\n";

fn codes(plugin: &Plugin, sources: &str) -> Vec<String> {
    let found: Vec<Value> = serde_json::from_str(
        &plugin
            .run(&format!("check {sources} --format json --no-hints"))
            .stdout,
    )
    .unwrap();
    found
        .iter()
        .map(|it| format!("{} {}", it["severity"], it["code"]).replace('"', ""))
        .collect()
}

#[test]
fn levels_and_allow_comments_change_what_is_said() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", ONE_WAY);
    assert_eq!(codes(&plugin, "plugin"), ["warning one-way-link"]);
    plugin.write("skywright.toml", "[levels]\none-way-link = \"error\"");
    plugin.run("check plugin").assert_says(1, "1 error");
    plugin.write(
        "data/more.txt",
        format!(
            "# skywright: allow self-link, one-way-link a current\n{ONE_WAY}{}",
            ONE_WAY.replace("Haven", "Outpost")
        ),
    );
    assert_eq!(codes(&plugin, "plugin"), ["error one-way-link"]);
    plugin.write("skywright.toml", "[levels]\none-way-link = \"off\"");
    assert_eq!(codes(&plugin, "plugin"), [""; 0]);
    plugin.write("skywright.toml", "[levels]\none-way-lnk = \"off\"");
    let said = plugin.run("check plugin").stdout;
    assert!(
        said.contains("line 2: there is no code \"one-way-lnk\"; did you mean \"one-way-link\"?"),
        "{said}"
    );
}

#[test]
fn fix_updates_old_syntax_in_the_files_own_style_and_guesses_nothing() {
    let plugin = Plugin::new();
    let old = "outfit Dart\r\n  display name Darts\r\n  weapon\r\n    homing 4 # keen\r\n    sprite ship/kit";
    plugin.write("data/old.txt", old);
    plugin
        .run("check plugin --fix")
        .assert_says(1, "mended 3 faults");
    let new = "outfit Dart\r\n  \"display name\" Darts\r\n  weapon\r\n    tracking 1\r\n    homing # keen\r\n      \"throttle control\"\r\n      leading\r\n    sprite ship/kit";
    assert_eq!(plugin.read("data/old.txt"), new);
    plugin.run("check --fix").assert_says(2, "never changed");
}

#[test]
fn names_stay_text_in_annotations_and_in_sarif() {
    let plugin = Plugin::new();
    plugin.write(
        "data/a, b%.txt",
        "planet Wick\n\tgovernment \"[x](y) {0} %0A::error\"\n",
    );
    assert_eq!(
        plugin.run("check plugin --format github --no-hints").stdout,
        "::error file=plugin/data/a%2C b%25.txt,line=2,col=13,endColumn=36,title=undefined-reference\
         ::no government \"[x](y) {0} %250A::error\" is defined\n"
    );
    let log: Value =
        serde_json::from_str(&plugin.run("check plugin --format sarif --no-hints").stdout).unwrap();
    let expected = json!([{
        "ruleId": "undefined-reference",
        "level": "error",
        "message": { "text": "no government \"\\[x\\](y) {{0}} %0A::error\" is defined" },
        "locations": [{ "physicalLocation": {
            "artifactLocation": { "uri": "plugin/data/a%2C%20b%25.txt" },
            "region": { "startLine": 2, "startColumn": 13, "endLine": 2, "endColumn": 36 },
        }}],
    }]);
    assert_eq!(log["runs"][0]["results"], expected);
    assert_eq!(
        log["runs"][0]["tool"]["driver"]["rules"][0]["id"],
        "undefined-reference"
    );
}

#[test]
fn watch_reports_again_after_a_save() {
    let plugin = Plugin::new();
    let mut command = plugin.command("check plugin --watch --no-hints");
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let notes = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut summaries = notes.filter(|line| line.contains("error"));
    assert!(
        summaries
            .next()
            .unwrap()
            .starts_with("0 errors, 0 warnings")
    );
    plugin.write("data/more.txt", ONE_WAY);
    assert!(summaries.next().unwrap().starts_with("0 errors, 1 warning"));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_declared_dependency_gives_its_names_and_is_not_itself_checked() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "planet Wick\n\tgovernment Wardens\n");
    plugin.write("../lights/data/own.txt", "government Wardens\nnonsense\n");
    assert_eq!(codes(&plugin, "plugin"), ["error undefined-reference"]);
    plugin.write(
        "plugin.txt",
        "name Mine\ndependencies\n\trequires\n\t\t\"Far Lights\"\n",
    );
    assert_eq!(
        codes(&plugin, "plugin"),
        ["warning missing-dependency", "error undefined-reference"]
    );
    plugin.write("../lights/plugin.txt", "name \"Far Lights\"\n");
    assert_eq!(codes(&plugin, "plugin"), [""; 0]);

    plugin.write("plugin.txt", "name Mine\n");
    plugin.write("skywright.toml", "dependencies = [\"../lights\"]");
    assert_eq!(codes(&plugin, "plugin"), [""; 0]);
}

#[test]
fn plugins_clash_over_a_value_unless_one_builds_on_the_other() {
    let plugin = Plugin::new();
    plugin.write("data/more.txt", "planet Wick\n\tsecurity .1\n");
    plugin.write("../other/data/own.txt", "planet Wick\n\tsecurity .2\n");
    assert_eq!(codes(&plugin, "plugin other"), ["warning plugin-conflict"]);
    plugin.write(
        "../other/plugin.txt",
        "name Other\ndependencies\n\toptional\n\t\tplugin\n",
    );
    assert_eq!(codes(&plugin, "plugin other"), [""; 0]);
    plugin.write("plugin.txt", "name Other\n");
    assert_eq!(codes(&plugin, "plugin other"), ["error plugin-clash"]);
}

#[test]
fn what_the_game_would_pass_over_is_named() {
    let plugin = Plugin::new();
    for name in [
        "data/more.TXT",
        "Sounds/pop.wav",
        "images/ship/kite.gif",
        "data/map.txt.bak",
        "images/kite.xcf",
    ] {
        plugin.write(name, "");
    }
    assert_eq!(codes(&plugin, "plugin"), ["warning ignored-file"; 3]);

    for (entries, reason) in [
        (&["p/", "p/data/", "p/data/a.txt"][..], None),
        (&["data/", "data/a.txt", "copyright"], None),
        (&["data/", "data/a.txt"], Some("lone top folder")),
        (&["p/data/a.txt"], Some("no entries for its folders")),
        (&["p/", "p/data/a.txt", "__MACOSX/._p"], Some("lies beside")),
        (&["p/", "p/p/data/a.txt"], Some("more than one folder")),
    ] {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(plugin.path("../p.zip")).unwrap());
        for entry in entries {
            let options = zip::write::SimpleFileOptions::default();
            match entry.ends_with('/') {
                true => zip.add_directory(*entry, options).unwrap(),
                false => zip
                    .start_file(*entry, options)
                    .and_then(|()| Ok(zip.write_all(b"nonsense")?))
                    .unwrap(),
            }
        }
        zip.finish().unwrap();
        let said = plugin.run("check p.zip").stdout;
        assert!(
            said.contains(reason.unwrap_or("unknown-root")),
            "{entries:?}: {said}"
        );
    }
}
