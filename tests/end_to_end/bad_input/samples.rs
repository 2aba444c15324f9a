//! Sound data to do damage to: the starter universe, and what the test scripts are played in.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use skywright_analysis::SourceFile;
use skywright_schema::Key;
use skywright_schema::tables::RootKey;
use skywright_script::Dice;
use skywright_syntax::{Node, Tree, format};
use skywright_workspace::{Snapshot, Sources, Workspace};

use crate::fuzzing::{Mutator, pick};
use crate::plugin::Plugin;

pub(super) const FILE: &str = "data/sample.txt";
pub(super) const WORLD: &str = include_str!("../../scripts/data/world.txt");

pub(super) static SOUND: LazyLock<Arc<Snapshot>> =
    LazyLock::new(|| load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/scripts")));

/// The starter's objects one by one, and each script's own data.
pub(super) static DATA: LazyLock<Vec<String>> = LazyLock::new(|| {
    let objects = roots().filter(|it| !it.first().text.starts_with("test"));
    let objects = objects.map(|it| format!("{}\n", &it.tree().text()[it.subtree_span().range()]));
    objects.chain(test_data("mission")).collect()
});

pub(super) static SAVES: LazyLock<Vec<String>> = LazyLock::new(|| test_data("savegame").collect());

fn roots() -> impl Iterator<Item = Node<'static>> {
    SOUND.index.files().iter().flat_map(|it| it.tree().roots())
}

fn test_data(category: &str) -> impl Iterator<Item = String> {
    let is_wanted = move |it: Node<'_>| it.token(1).is_some_and(|it| it.text == category);
    let blocks =
        roots().filter(move |it| it.first().text == "test-data" && it.children().any(is_wanted));
    let contents = blocks
        .flat_map(Node::children)
        .filter(|it| it.has_children());
    contents.map(|it| {
        let below = it.span().end()..it.subtree_span().end();
        format(&Tree::parse(&it.tree().text()[below])).unwrap()
    })
}

pub(super) fn load(plugin: &Path) -> Arc<Snapshot> {
    let sources = Sources {
        plugins: vec![plugin.into()],
        ..Sources::default()
    };
    Workspace::open(&sources).snapshot()
}

pub(super) fn mutator(dice: &mut Dice) -> Mutator<'_> {
    Mutator {
        dice,
        roots: RootKey::table(),
        index: &SOUND.index,
    }
}

/// For each prefix a sample that begins with it, with a change for every few lines. Some roots of any
/// kind follow.
pub(super) fn damaged_text(dice: &mut Dice, prefixes: &[&str]) -> String {
    let sample =
        |prefix: &&str| pick(dice, DATA.iter().filter(|it| it.starts_with(prefix))).as_str();
    let text = String::from_iter(prefixes.iter().map(sample));
    let count = text.lines().count() / pick(dice, [2, 4, 10]) + 1;
    mutator(dice).mutate(&text, count) + &mutator(dice).make_up(prefixes.len())
}

/// A plugin whose `FILE` is this, in the world of the scripts.
pub(super) fn plugin_with(text: impl AsRef<[u8]>) -> Plugin {
    let plugin = Plugin::new();
    plugin.write("data/base.txt", WORLD);
    plugin.write(FILE, text);
    plugin
}

pub(super) fn sample_file<'a>(plugin: &Plugin, snapshot: &'a Snapshot) -> &'a SourceFile {
    snapshot.index.file(&plugin.path(FILE)).unwrap()
}
