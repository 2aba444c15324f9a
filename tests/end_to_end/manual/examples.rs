//! The manual's examples, tried on the starter universe.

use skywright_analysis::{Code, Severity};
use skywright_workspace::{Change, Sources, Workspace};

use crate::plugin::Plugin;

/// The block after a heading, if it is one of data.
fn example(code: Code, heading: &str) -> Option<&'static str> {
    let page = code.explanation();
    let (_, block) = page
        .split_once(&format!("{heading}:\n\n```"))
        .unwrap_or_else(|| panic!("{} has no example under {heading}", code.name()));
    Some(block.strip_prefix("endless-sky\n")?.split_once("```")?.0)
}

#[test]
fn each_wrong_example_has_its_fault_and_each_right_one_is_clean() {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    let mut workspace = Workspace::open(&Sources {
        plugins: vec![folder.path().into()],
        ..Sources::default()
    });
    let mut faults = |text: &str| {
        let path = folder.path().join("data/example.txt");
        // Closing it first keeps one example from standing in for a broken next one.
        workspace.apply([Change::Closed(path.clone())]);
        workspace.apply([Change::Buffer {
            path,
            version: 1,
            text: text.into(),
        }]);
        Vec::from_iter(workspace.snapshot().diagnostics.iter().cloned())
    };
    let mut failures = Vec::new();
    for &code in Code::ALL {
        if let Some(found) = example(code, "Wrong").map(&mut faults) {
            let others = found
                .iter()
                .filter(|it| it.code != code && it.severity != Severity::Hint);
            if !found.iter().any(|it| it.code == code) || others.count() > 0 {
                failures.push((code, "wrong", found));
            }
        }
        if let Some(found) = example(code, "Right").map(&mut faults)
            && found
                .iter()
                .any(|it| it.code == code || it.severity != Severity::Hint)
        {
            failures.push((code, "right", found));
        }
    }
    let brief = |(code, which, found): (_, _, Vec<skywright_analysis::Diagnostic>)| {
        format!(
            "{code:?}, {which}: {:?}\n",
            Vec::from_iter(found.iter().map(|it| (it.code, &it.message)))
        )
    };
    assert!(
        failures.is_empty(),
        "{}",
        String::from_iter(failures.into_iter().map(brief))
    );
}

#[test]
fn explain_covers_codes_keys_and_attributes() {
    let plugin = Plugin::new();
    for (topic, expected) in [
        ("one-way-link", "add link Lantern"),
        ("system/object", "period <days>"),
        ("mission/npc/on", "payment [<credits>] [<credits>]"),
        ("plugin.txt", "version <text>"),
        ("drag", "Top speed"),
    ] {
        let outcome = plugin.run(&format!("explain {topic}"));
        assert!(outcome.stdout.contains(expected), "{outcome:#?}");
    }
    assert_eq!(
        plugin.run("explain").stdout.lines().count(),
        Code::ALL.len()
    );
    plugin
        .run("explain one-way-lnk")
        .assert_says(2, "did you mean \"one-way-link\"");
}
