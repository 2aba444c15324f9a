//! Files as people save them, under names as people give them.

use std::fs;

use super::messages;
use crate::plugin::{MAP, Outcome, Plugin, SHIPS};

const FAULTY: &str = "system Haven\n\tadd link Lanturn # é\n\n\t\"display name\" `Café 星`\n";

fn results(plugin: &Plugin) -> [String; 2] {
    let found = messages(
        &plugin.run("check --format json plugin"),
        "undefined-reference",
    );
    let check = plugin.run("check plugin").stderr + &found.concat();
    [
        check,
        plugin.run("show plugin --kind system --name Haven").stdout,
    ]
}

#[test]
fn line_ends_marks_and_spaces_make_no_difference() {
    let plugin = Plugin::new();
    let clean = [MAP, FAULTY].concat();
    plugin.write("data/map.txt", &clean);
    plugin.write(
        "skywright.toml",
        "\u{feff}[levels]\r\nunused-definition = 'off'\r\n",
    );
    let expected = results(&plugin);
    assert!(expected[0].contains("Lanturn") && expected[1].contains("Café 星"));
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r\r\n"),
        clean.replacen('\n', "\r\n", 3),
        clean.replace('\n', " \t\n"),
        clean.replace('\t', "    "),
        clean.replace("pos ", "pos\t "),
        clean.trim_end().to_owned(),
        format!("\u{feff}{clean}\n\n\u{1a}"),
    ] {
        plugin.write("data/map.txt", &text);
        assert_eq!(results(&plugin), expected, "{text:?}");
    }
}

#[test]
fn what_the_game_cannot_read_is_named_by_check_and_by_show() {
    let plugin = Plugin::new();
    let wide = |bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{FAULTY}").encode_utf16().flat_map(bytes))
    };
    for (bytes, cause) in [
        (wide(u16::to_le_bytes), "saved as UTF-16"),
        (wide(u16::to_be_bytes), "saved as UTF-16"),
        (
            b"system Haven\n\t\"display name\" Caf\xe9\n".to_vec(),
            "not UTF-8",
        ),
        (FAULTY.replace('\n', "\r").into(), "carriage return"),
        (
            FAULTY.replace("add ", "add\u{a0}").into(),
            "non-breaking space",
        ),
        (
            format!("{FAULTY}\u{feff}{FAULTY}").into(),
            "byte order mark",
        ),
        (
            FAULTY.replace("\"display name\"", "“display name”").into(),
            "curly quotation",
        ),
    ] {
        plugin.write("data/more.txt", bytes);
        assert!(plugin.run("check plugin").stdout.contains(cause), "{cause}");
        plugin
            .run("show plugin --kind system --name Haven")
            .assert_says(0, cause);
    }
}

#[test]
fn paths_and_names_may_have_spaces_accents_and_cjk() {
    const FOLDER: &str = "Mes plugins/星 été";
    const NAME: &str = "Cerf-volant 凧 é";
    let plugin = Plugin::new();
    plugin.write(
        "data/ships.txt",
        SHIPS
            .replace("drag 5", "drag 5\n\t\thull 90\n\t\tbunks 1")
            .replace("ship/kite", "\"ship/凧 é\""),
    );
    plugin.write(
        "data/物 語.txt",
        format!("conversation \"{NAME}\"\n\t`今日は`\n"),
    );
    fs::rename(
        plugin.path("images/ship/kite.png"),
        plugin.path("images/ship/凧 é.png"),
    )
    .unwrap();
    let mut command = plugin.command("check");
    let home = command.get_current_dir().unwrap().to_owned();
    fs::create_dir(home.join("Mes plugins")).unwrap();
    fs::rename(home.join("plugin"), home.join(FOLDER)).unwrap();
    let listed = Outcome::of(command.arg(FOLDER)).stdout;
    assert!(
        listed.contains("Mes plugins/星 été/data/物 語.txt:1:14"),
        "{listed}"
    );
    for (command, arguments, expected) in [
        (
            "rename",
            &["--kind", "ship", "--from", "Kite", "--to", NAME][..],
            "星 été/data/ships.txt:1",
        ),
        ("show", &["--kind", "ship", "--name", NAME], "ship/凧 é"),
        ("table", &["--", "-s"], NAME),
        ("talk", &["--name", NAME], "今日は"),
        (
            "duel",
            &["--left", NAME, "--right", "Wren", "--runs", "1"],
            NAME,
        ),
        ("check", &["--format", "sarif"], "%E7%89%A9%20%E8%AA%9E.txt"),
        (
            "render",
            &["--view", "ship", "--name", NAME, "-o", "絵 é.png"],
            "",
        ),
        ("fmt", &["--check"], ""),
    ] {
        let outcome = Outcome::of(plugin.command(command).arg(FOLDER).args(arguments));
        assert!(
            outcome.status == 0 && outcome.stdout.contains(expected),
            "{outcome:#?}"
        );
    }
    let picture = image::open(home.join("絵 é.png")).unwrap().into_rgba8();
    assert!(crate::plugin::count_pixels(&picture, crate::plugin::LIME) > 1000);
}
