//! `new` and `pack`.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::plugin::{Outcome, Plugin};

const MANIFEST: &str = "name \"Far Light\"\nversion 1.10\nauthors\n\tno\n\t\"It's: me\"\n\
    about `A \"star\". # And more`\nabout \"Second: line\"\n";

fn described() -> Plugin {
    let plugin = Plugin::new();
    plugin.write("plugin.txt", MANIFEST);
    plugin
}

fn names_in(plugin: &Plugin, zip: &str) -> Vec<String> {
    let mut archive = zip::ZipArchive::new(File::open(plugin.path(zip)).unwrap()).unwrap();
    let count = archive.len();
    let name = |it| String::from_utf8(archive.by_index(it).unwrap().name_raw().to_vec()).unwrap();
    (0..count).map(name).collect()
}

#[test]
fn each_template_is_tidy_and_has_not_even_a_hint_as_a_folder_or_as_a_zip() {
    let home = Plugin::new();
    for template in ["empty", "story", "ship", "system"] {
        let made = home.run(&format!("new my-{template} --template {template}"));
        made.assert_says(0, "open it with: skywright my-");
        assert!(
            made.stdout
                .lines()
                .all(|it| home.path("..").join(it).is_file())
        );
        assert_eq!(home.run(&format!("fmt --check my-{template}")).status, 0);
        home.run(&format!("pack my-{template} -o {template}.zip"))
            .assert_says(0, "0 errors, 0 warnings");
    }
    assert_eq!(
        home.read("../my-ship/plugin.txt"),
        "name \"My Ship\"\nversion 0.1.0\n"
    );
    home.run("check empty.zip story.zip ship.zip system.zip --strict")
        .assert_says(0, "0 errors, 0 warnings and 0 hints in 8 files");
}

#[test]
fn the_story_can_be_played_through_the_ship_is_for_sale_and_the_system_is_linked() {
    let home = Plugin::new();
    for template in ["story", "ship", "system"] {
        home.run(&format!(
            "new {template} --template {template} --name 7-Seas"
        ));
    }
    let story = home.run("explore story");
    assert!(
        story.status == 0
            && story
                .stdout
                .contains("3 of 3 missions completed, 5 of 5 triggers"),
        "{story:#?}"
    );
    let sales = home.run("table ship -- -s --sales").stdout;
    assert!(sales.contains("Plugin 7 Seas Ships"), "{sales}");
    let map = home.run("show system --kind system --name Lantern").stdout;
    assert!(
        map.contains("link Erratum") && map.contains("link Tallow"),
        "{map}"
    );
}

#[test]
fn a_plugin_remembers_the_game_that_was_named_for_it() {
    let home = Plugin::new();
    home.write("../a game's/data/map.txt", crate::plugin::MAP);
    let mut new = home.command("new x --game");
    Outcome::of(new.arg("a game's")).assert_says(0, "made");
    let mut check = home.command("check x");
    Outcome::of(check.env_remove("SKYWRIGHT_GAME"))
        .assert_says(0, "a game's, as skywright.toml says");
}

#[test]
fn names_keep_their_punctuation_and_figures_have_no_stray_digits() {
    let home = Plugin::new();
    home.run("new bob's_ships-v1.2 --template ship")
        .assert_says(0, "made \"Bob's Ships V1.2\"");
    let ships = home.read("../bob's_ships-v1.2/data/ships.txt");
    assert!(ships.contains("\tdrag 2.3\n") && ships.contains("\"Bobs Ships V1 2 Ships\""));
}

#[test]
fn a_hidden_folder_gives_only_what_the_game_reads() {
    let plugin = described();
    for file in [
        "data/.a/b.txt",
        "data/.a/b.json",
        "images/.a/b.xcf",
        "sounds/.a/b.wav",
    ] {
        plugin.write(file, "");
    }
    plugin.run("pack plugin -o a.zip").assert_says(0, "packed");
    let mut names = names_in(&plugin, "../a.zip");
    names.retain(|it| it.contains("/.a/b"));
    assert_eq!(
        names,
        ["far-light/data/.a/b.txt", "far-light/sounds/.a/b.wav"]
    );
}

#[test]
fn new_writes_over_nothing_and_leaves_nothing_when_it_fails() {
    let home = Plugin::new();
    home.run("new plugin").assert_says(2, "is not empty");
    home.run("new x --template fleet")
        .assert_says(2, "possible values");
    home.run("new x --name ?!").assert_says(2, "give it a name");
    home.run("new x --about a\nname")
        .assert_says(2, "no line break");
    home.run("new x --game plugin --template story")
        .assert_says(2, "has no start on a planet");
    home.run("new plugin/data/x --game plugin")
        .assert_says(2, "in the game's folder");
    assert!(!home.path("../x").exists() && !home.path("plugin.txt").exists());

    home.write("../x/.git/HEAD", "");
    let mut command = home.command("new x --author #1 --about");
    Outcome::of(command.arg("{{ \"Hi\" }} there")).assert_says(0, "made \"X\"");
    assert_eq!(
        home.read("../x/plugin.txt"),
        "name X\nabout `{{ \"Hi\" }} there`\nversion 0.1.0\nauthors\n\t\"#1\"\n"
    );
}

#[test]
fn a_zip_has_the_same_bytes_whatever_the_times_the_order_the_folder_and_the_litter() {
    let plugin = described();
    plugin.write("data/.hidden.txt", "");
    plugin
        .run("pack plugin -o first.zip")
        .assert_says(0, "packed 6 files");
    let names = names_in(&plugin, "../first.zip");
    assert_eq!(
        names.join(" ").replace("far-light/", "/"),
        "/ /data/ /data/.hidden.txt /data/map.txt /data/ships.txt /data/story.txt \
         /images/ /images/ship/ /images/ship/kite.png /plugin.txt"
    );

    for name in names.iter().rev().filter(|it| !it.ends_with('/')) {
        let name = name.strip_prefix("far-light/").unwrap();
        let copy = format!("../copy/{name}");
        plugin.write(&copy, fs::read(plugin.path(name)).unwrap());
        let file = File::options()
            .write(true)
            .open(plugin.path(&copy))
            .unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    for litter in [
        ".git/HEAD",
        ".vscode/settings.json",
        "data/map.txt~",
        "data/.map.txt.swp",
        "data/._map.txt",
        "images/Thumbs.db",
        "images/ship/.DS_Store",
        "skywright.toml",
    ] {
        plugin.write(&format!("../copy/{litter}"), "");
    }
    fs::create_dir(plugin.path("../copy/sounds")).unwrap();
    for _ in 0..2 {
        plugin
            .run("pack copy -o copy/second.zip")
            .assert_says(0, "left out .git, .vscode");
        let [first, second] =
            ["../first.zip", "../copy/second.zip"].map(|it| fs::read(plugin.path(it)).unwrap());
        assert!(first == second);
    }
}

#[test]
fn pack_warns_of_what_is_missing_and_refuses_what_is_wrong() {
    let plugin = described();
    let packed = plugin.run("pack plugin -o out/a.zip");
    packed.assert_says(0, "warning: it has no icon.png");
    packed.assert_says(0, "warning: it has no copyright file");
    plugin
        .run("pack plugin -o b.zip --strict")
        .assert_says(1, "nothing was packed");
    plugin.write("icon.png", "");
    plugin.write("copyright", "");
    assert!(
        !plugin
            .run("pack plugin -o out/a.zip --strict")
            .stderr
            .contains("warning:")
    );

    plugin
        .run("pack out/a.zip -o b.zip")
        .assert_says(2, "is not a plugin's folder");
    plugin
        .run("pack plugin -o plugin/plugin.txt")
        .assert_says(2, "must end in .zip");
    plugin
        .run("pack -o b.zip")
        .assert_says(2, "name the plugin");
    let good = fs::read(plugin.path("../out/a.zip")).unwrap();
    plugin.write("data/bad.txt", "system Haven\n\tadd link Nowhere\n");
    let refused = plugin.run("pack plugin -o out/a.zip");
    refused.assert_says(1, "nothing was packed");
    assert!(refused.stdout.contains("no system \"Nowhere\""));
    assert!(fs::read(plugin.path("../out/a.zip")).unwrap() == good);
    assert!(!plugin.path("../b.zip").exists() && plugin.read("plugin.txt") == MANIFEST);
}

#[cfg(unix)]
#[test]
fn a_link_is_packed_as_its_file_unless_that_is_outside_the_plugin() {
    use std::os::unix::fs::symlink;
    let plugin = described();
    symlink("images/ship/kite.png", plugin.path("icon.png")).unwrap();
    symlink("someone@host.1", plugin.path("data/.#map.txt")).unwrap();
    plugin
        .run("pack plugin -o a.zip")
        .assert_says(0, "packed 6 files");
    plugin.write(".git/config", "");
    symlink("../.git", plugin.path("images/more")).unwrap();
    plugin
        .run("pack plugin -o b.zip")
        .assert_says(2, "something that is not packed");
    fs::remove_file(plugin.path("images/more")).unwrap();
    plugin.write("../diary", "");
    symlink("../diary", plugin.path("README")).unwrap();
    plugin
        .run("pack plugin -o b.zip")
        .assert_says(2, "leads out of the plugin");
    assert!(!plugin.path("../b.zip").exists());
}

#[test]
fn the_index_entry_follows_the_manifest_and_keeps_text_as_text() {
    let plugin = described();
    plugin.write("icon.png", "");
    let pack = |rest: &str| {
        plugin.run(&format!(
            "pack plugin -o far.zip --index-entry far.yaml --license MIT {rest}"
        ))
    };
    pack("--homepage example.org").assert_says(2, "needs a homepage");
    pack("--homepage https://example.org").assert_says(2, "needs the web address of the zip");
    plugin
        .run("pack plugin -o far.zip --index-entry far.yaml --license banana --homepage https://www.github.com/me/far")
        .assert_says(2, "needs a licence");
    assert!(!plugin.path("../far.zip").exists());

    pack("--homepage https://github.com/me/far").assert_says(0, "wrote the index entry");
    assert_eq!(
        plugin.read("../far.yaml"),
        r#"name: 'Far Light'
authors: "no, It's: me"
homepage: 'https://github.com/me/far'
license: 'MIT'
version: 'v1.10'
shortDescription: 'A "star". # And more'
description: "A \"star\". # And more\nSecond: line"
url: 'https://github.com/me/far/releases/download/v1.10/far.zip'
iconUrl: 'https://github.com/me/far/raw/v1.10/icon.png'
autoupdate:
  type: 'tag'
  url: 'https://github.com/me/far/releases/download/$version/far.zip'
  iconUrl: 'https://github.com/me/far/raw/$version/icon.png'
"#
    );

    pack("--homepage https://example.org --tag 1.10 --url https://example.org/$version.zip");
    let entry = plugin.read("../far.yaml");
    assert!(entry.contains("version: '1.10'\n"), "{entry}");
    assert!(
        entry.ends_with("url: 'https://example.org/1.10.zip'\n"),
        "{entry}"
    );
}

#[cfg(unix)]
#[test]
fn the_example_workflow_passes_a_sound_plugin_and_fails_a_failing_test() {
    const WORKFLOW: &str = include_str!("../../docs/examples/plugin-ci.yml");
    let lines = WORKFLOW
        .lines()
        .map(|it| it.trim().trim_start_matches("run: "));
    let steps = Vec::from_iter(lines.filter(|it| it.contains("skywright ")));
    let script = format!(
        "skywright() {{ \"$PROGRAM\" \"$@\"; }}\n{}",
        steps.join("\n")
    );
    let home = Plugin::new();
    home.run("new far --template story");
    let run = || {
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-ec", &script])
            .current_dir(home.path("../far"));
        Outcome::of(shell.envs([
            ("PROGRAM", env!("CARGO_BIN_EXE_skywright")),
            ("SKYWRIGHT_GAME", "starter"),
            ("GITHUB_REPOSITORY", "me/far"),
        ]))
    };
    run().assert_says(0, "into dist/far.zip");
    home.write(
        "../far/data/tests.txt",
        "test sums\n\tsequence\n\t\tassert\n\t\t\tcredits == 1\n",
    );
    let failed = run();
    assert!(
        failed.status == 1 && failed.stdout.contains("1 failed"),
        "{failed:#?}"
    );
}

#[test]
fn a_tag_stands_in_for_a_version() {
    let plugin = described();
    plugin.write("plugin.txt", "name Far\nabout Far.\nauthors\n\tMe\n");
    let pack = "pack plugin -o far.zip --index-entry far.yaml --license MIT --homepage https://www.github.com/me/far";
    plugin.run(pack).assert_says(2, "needs a version");
    plugin
        .run(&format!("{pack} --tag v3"))
        .assert_says(0, "wrote");
    let entry = plugin.read("../far.yaml");
    assert!(
        entry.contains("/me/far/releases/download/v3/far.zip"),
        "{entry}"
    );
}
