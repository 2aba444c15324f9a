//! A game ten times the size of the real one: it, and nine copies with other names at other places.

use std::collections::BTreeMap;
use std::path::Path;

use skywright_analysis::{Index, Mention, SourceFile};
use skywright_schema::{Kind, Symbol, condition};
use skywright_syntax::Node;
use skywright_workspace::{Game, Sources, Workspace};

/// Wider than the real galaxy.
const SPACING: f64 = 25_000.0;

/// Fills an empty folder. Images and sounds are links to the game's.
pub(crate) fn write(game: &Path, folder: &Path) {
    let sources = Sources {
        game: Game::Folder(game.into()),
        ..Sources::default()
    };
    let snapshot = Workspace::open(&sources).snapshot();
    for (status, file) in snapshot.source_files() {
        let relative = status.relative_path.strip_prefix("data").unwrap();
        for number in 0..10 {
            let path = folder.join(format!("data/{number}")).join(relative);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            match number {
                0 => std::fs::write(path, file.tree().text()),
                _ => std::fs::write(path, copy(&snapshot.index, file, number)),
            }
            .unwrap();
        }
    }
    for part in ["images", "sounds"] {
        std::os::unix::fs::symlink(game.join(part), folder.join(part)).unwrap();
    }
}

/// The game's own code asks for these by name, so all copies share one.
fn is_shared(kind: Kind, name: &str) -> bool {
    use Kind::*;
    matches!(
        kind,
        Color
            | GamerulesPreset
            | Help
            | Interface
            | LandingMessage
            | MessageCategory
            | Rating
            | Star
            | Start
            | Swizzle
            | Test
            | TestData
            | Tip
    ) || kind == Outfit && name.ends_with(" License")
}

fn is_renamed(index: &Index, file: &SourceFile, mention: &Mention) -> bool {
    let name = file.name_of(mention);
    match mention.symbol {
        Symbol::Object(kind) => !is_shared(kind, name) && index.is_defined(mention.symbol, name),
        Symbol::Condition => condition::built_in(name).is_none(),
        _ => false,
    }
}

fn copy(index: &Index, file: &SourceFile, number: u32) -> String {
    let (tree, mut text) = (file.tree(), String::new());
    for definition in file
        .definitions()
        .iter()
        .filter(|it| !is_shared(it.kind, &it.name))
    {
        let root = tree.node(definition.node);
        // By their starts: the end and the new text of each stretch that changes.
        let mut changes = BTreeMap::new();
        for mention in file.mentions_in(root.subtree_span()) {
            if is_renamed(index, file, mention) {
                let end = mention.name.end();
                changes.insert(end, (end, format!("_{number}")));
            }
        }
        let is_position = |it: &Node<'_>| it.first().text == "pos";
        for line in root.descendants().filter(is_position) {
            for (token, steps) in line.tokens().skip(1).zip([number % 4, number / 4]) {
                let moved = token.number().unwrap() + SPACING * f64::from(steps);
                changes.insert(token.span.start(), (token.span.end(), moved.to_string()));
            }
        }
        let mut done = root.span().start();
        for (start, (end, new)) in changes {
            text.extend([&tree.text()[done..start], &new]);
            done = end;
        }
        text.extend([&tree.text()[done..root.subtree_span().end()], "\n"]);
    }
    text
}
