//! Real plugins with one file damaged.

use std::fs;
use std::process::Command;
use std::sync::{Arc, LazyLock};

use skywright_schema::tables::RootKey;
use skywright_schema::{Key, Kind};
use skywright_workspace::Snapshot;
use tempfile::TempDir;

use crate::fuzzing::{Mutator, consult, fuzz, pick, try_out};
use crate::{data_files, load, plugins, resources};

static GAME: LazyLock<Arc<Snapshot>> = LazyLock::new(|| load(None));

#[test]
fn a_damaged_plugin_is_checked_drawn_and_played() {
    fuzz(3, |dice| {
        let mut all = plugins();
        all.sort();
        let (original, scratch) = (pick(dice, all), TempDir::new().unwrap());
        let (plugin, mut files) = (scratch.path().join("plugin"), Vec::new());
        for path in data_files(&original) {
            let copy = plugin.join(path.strip_prefix(&original).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            files.push((fs::copy(path, &copy).unwrap(), copy));
        }
        files.sort();
        let path = &dice.weigh(&files, |it| (it.0 as f64).sqrt()).unwrap().1;
        println!("{}: {}", original.display(), path.display());
        let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        let (roots, index) = (RootKey::table(), &GAME.index);
        let count = (text.lines().count() / 5).clamp(5, 1000);
        fs::write(path, Mutator { dice, roots, index }.mutate(&text, count)).unwrap();

        let snapshot = load(Some(&plugin));
        let file = snapshot.index.file(path).unwrap();
        consult(&snapshot, file, dice);
        let objects = Vec::from_iter((0..3).filter_map(|_| dice.pick(file.definitions())));
        objects.iter().for_each(|it| try_out(&snapshot, it, dice));

        let shown = objects
            .iter()
            .filter(|it| !it.name.contains('\0'))
            .find_map(|it| {
                let views: &[&str] = match it.kind {
                    Kind::Ship => &["ship"],
                    Kind::System => &["map", "system", "flight"],
                    Kind::Mission => &["missions", "conversation"],
                    Kind::Conversation => &["conversation"],
                    _ => return None,
                };
                Some(vec![
                    format!("--view={}", pick(dice, views)),
                    format!("--name={}", it.name),
                ])
            });
        let view = shown.unwrap_or_else(|| vec!["--view=map".to_owned()]);
        let render = [
            &["render".to_owned(), "--output=view.png".to_owned()],
            &view[..],
        ]
        .concat();
        for (arguments, worst) in [(vec!["check".to_owned()], 1), (render, 2)] {
            let mut command = Command::new(env!("CARGO_BIN_EXE_skywright"));
            command
                .args(&arguments)
                .arg("--game")
                .args([&resources(), &plugin]);
            let output = command.current_dir(scratch.path()).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code().is_some_and(|it| it <= worst),
                "{arguments:?}: {said}"
            );
        }
    });
}
