//! Past each limit, a refusal that names it.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Command;

use super::{messages, pack};
use crate::plugin::{Plugin, SPRITE};

#[track_caller]
fn assert_refuses(plugin: &Plugin, source: &str, code: &str, reason: &str) {
    let found = messages(
        &plugin.run_capped(&format!("check --format json {source}")),
        code,
    );
    assert!(
        matches!(&found[..], [only] if only.contains(reason)),
        "{reason}: {found:?}"
    );
}

fn make_hollow(plugin: &Plugin, path: &str, mebibytes: u64) {
    File::create(plugin.path(path))
        .unwrap()
        .set_len(mebibytes << 20)
        .unwrap();
}

#[test]
fn a_text_that_is_too_much_is_refused_by_every_command() {
    let plugin = Plugin::new();
    let nested = String::from_iter((0..3000).map(|it| "\t".repeat(it) + "or\n"));
    for (text, reason) in [
        (
            nested,
            "line 1002 is past the limit of 1000 levels of indentation",
        ),
        (
            "x".repeat(17 << 20),
            "line 1 is past the limit of 16 MiB in a line",
        ),
        (
            "a\n".repeat(2_000_001),
            "line 2000001 is past the limit of 2000000 lines",
        ),
    ] {
        plugin.write("data/big.txt", text);
        assert_refuses(&plugin, "plugin", "unreadable-file", reason);
        for command in [
            "show plugin --kind ship --name Kite",
            "fmt plugin",
            "why --save plugin/data/big.txt --mission M",
        ] {
            plugin.run_capped(command).assert_says(2, reason);
        }
    }
    plugin.write("data/big.txt", ("a ".repeat(1000) + "\n").repeat(8001));
    assert_refuses(
        &plugin,
        "plugin",
        "unreadable-file",
        "limit of 8000000 tokens",
    );
}

#[test]
fn files_that_are_too_large_alone_or_together_are_not_read() {
    for (path, mebibytes) in [("data/big.txt", 9000), ("skywright.toml", 9000)] {
        let plugin = Plugin::new();
        make_hollow(&plugin, path, mebibytes);
        assert_refuses(&plugin, "plugin", "unreadable-file", "limit of 64 MiB");
    }
    let plugin = Plugin::new();
    (0..50).for_each(|it| make_hollow(&plugin, &format!("data/{it}.txt"), 60));
    assert_refuses(&plugin, "plugin", "unreadable-file", "limit of 256 MiB");
    let endless = plugin.run_capped("why --save /dev/zero --mission M");
    endless.assert_says(2, "limit of 64 MiB");
}

#[test]
fn a_zip_is_held_to_its_entries_and_to_its_size() {
    let plugin = Plugin::new();
    pack(
        &plugin,
        (0..100_000).map(|it| (format!("data/{it}"), &b""[..])),
    );
    assert_refuses(
        &plugin,
        "packed.zip",
        "unusable-source",
        "limit of 100000 files",
    );

    let claim = |count: usize, size: u32| {
        pack(
            &plugin,
            (0..count).map(|it| (format!("data/{it}.txt"), &b"# ten\n"[..])),
        );
        let mut bytes = fs::read(plugin.path("../packed.zip")).unwrap();
        let headers = (0..bytes.len()).filter(|&it| bytes[it..].starts_with(b"PK\x01\x02"));
        // The directory has each entry's unpacked size 24 bytes in. The first entry is the folder.
        for header in Vec::from_iter(headers.skip(1)) {
            bytes[header + 24..][..4].copy_from_slice(&size.to_le_bytes());
        }
        plugin.write("../packed.zip", bytes);
    };
    claim(5, 1 << 30);
    assert_refuses(&plugin, "packed.zip", "unusable-source", "limit of 4 GiB");
    claim(5, 60 << 20);
    assert_refuses(&plugin, "packed.zip", "unreadable-file", "limit of 256 MiB");
    claim(1, 1 << 30);
    assert_refuses(&plugin, "packed.zip", "unreadable-file", "limit of 64 MiB");
    claim(1, 2);
    assert_refuses(
        &plugin,
        "packed.zip",
        "unreadable-file",
        "this cannot be read",
    );
}

#[test]
fn links_that_go_round_or_multiply_are_not_followed_for_ever() {
    let plugin = Plugin::new();
    symlink(".", plugin.path("data/again")).unwrap();
    assert_refuses(
        &plugin,
        "plugin",
        "unreadable-file",
        "links to a folder above itself",
    );

    let plugin = Plugin::new();
    for level in 0..8 {
        fs::create_dir(plugin.path(&format!("images/{level}"))).unwrap();
        for link in 0..20 {
            let path = plugin.path(&format!("images/{level}/{link}"));
            symlink(format!("../{}", level + 1), path).unwrap();
        }
    }
    assert_refuses(
        &plugin,
        "plugin",
        "unreadable-file",
        "limit of 100000 files",
    );
}

#[test]
fn a_pipe_is_not_waited_on() {
    let plugin = Plugin::new();
    let pipes =
        ["notes.txt", "assets.list", "data/pipe.txt", "../pipe.zip"].map(|it| plugin.path(it));
    assert!(
        Command::new("mkfifo")
            .args(pipes)
            .status()
            .unwrap()
            .success()
    );
    plugin
        .run("check --assets names plugin")
        .assert_says(0, "in 3 files");
    assert_refuses(&plugin, "pipe.zip", "unusable-source", "no ordinary file");
}

#[test]
fn what_goes_too_deep_names_its_limit() {
    let plugin = Plugin::new();
    let filter = |levels: usize| {
        let nots = String::from_iter((0..levels).map(|it| "\t".repeat(it + 2) + "not\n"));
        format!(
            "mission M\n\tsource\n{nots}{}planet Wick\n",
            "\t".repeat(levels + 2)
        )
    };
    plugin.write("data/deep.txt", filter(63));
    assert_eq!(
        messages(
            &plugin.run_capped("check --format json plugin"),
            "past-limit"
        ),
        [""; 0]
    );
    let brackets = format!("{}a{}", "( ".repeat(100_000), " )".repeat(100_000));
    let variants = (0..102).map(|it| format!("ship v{it} v{}\n", it + 1));
    for (text, code, reason) in [
        (filter(64), "past-limit", "limit of 64 levels in a filter"),
        (
            String::from_iter(variants.take(101)) + "ship v0\n",
            "past-limit",
            "limit of 100 variants",
        ),
        (
            format!("mission M\n\tto offer\n\t\t{brackets}\n"),
            "overwhelms-game",
            "more than 1000 deep",
        ),
    ] {
        plugin.write("data/deep.txt", text);
        assert_refuses(&plugin, "plugin", code, reason);
    }
}

#[test]
fn a_phrase_is_cut_short_and_says_so() {
    let plugin = Plugin::new();
    for (levels, word, reason) in [
        (70, "x${p}", "64 phrases within each other"),
        (40, "${p}${p}", "100000 steps for a phrase"),
        (
            11,
            &*format!("{}${{p}}${{p}}", "x".repeat(99)),
            "65536 bytes in a phrase",
        ),
    ] {
        let phrase = |it: usize| {
            let word = word.replace("{p}", &format!("{{p{}}}", it + 1));
            format!("phrase p{it}\n\tword\n\t\t`{word}`\n")
        };
        let phrases = String::from_iter((0..levels).map(phrase));
        plugin.write("data/deep.txt", phrases + "conversation C\n\t`${p0}`\n");
        let said = plugin.run_capped("talk plugin --name C").stdout;
        let words = Vec::from_iter(said.split_whitespace()).join(" ");
        assert!(
            words.contains(&format!("[cut short at the limit of {reason}]")),
            "{reason}"
        );
    }
}

#[test]
fn an_image_that_is_too_large_is_not_decoded() {
    let plugin = Plugin::new();
    image::GrayImage::new(8193, 1)
        .save(plugin.path(SPRITE))
        .unwrap();
    // A graphics driver reserves more addresses than the cap leaves.
    let outcome = plugin.run("render plugin --view ship --name Kite -o ship.png");
    outcome.assert_says(0, "more than 8192 pixels");
}
