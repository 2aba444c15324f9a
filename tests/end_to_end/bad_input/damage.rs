//! Each reader of text, and each writer, on damaged samples.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Key as Button, Modifiers};
use skywright_analysis::{Index, Scrutiny, SourceFile};
use skywright_authoring::{Desk, DeskError, Destination, LineRef, NewStep, Orbit};
use skywright_campaign::Origin;
use skywright_playtest::{Game, Preferences, Saves};
use skywright_schema::tables::{SaveKey, ShipKey};
use skywright_schema::{Key, Kind};
use skywright_script::{Dice, Ending, Expression, Form, Goal, Host, Library, Route};
use skywright_syntax::{Node, Tree, format};
use skywright_universe::System;
use skywright_workspace::Sources;

use super::samples::{FILE, SAVES, SOUND, damaged_text, load, mutator, plugin_with, sample_file};
use crate::fuzzing::{Mutator, below, consult, fuzz, pick, play, try_out};
use crate::user::User;

const EVERY_VIEW: [&str; 9] = [
    "system",
    "planet",
    "ship",
    "outfit",
    "mission",
    "conversation",
    "",
    "",
    "",
];

#[test]
fn the_parser_loses_nothing_and_the_formatter_changes_no_meaning() {
    fuzz(200, |dice| {
        let text = damaged_text(dice, &["", ""]);
        let bytes = mutator(dice).corrupt(&text);
        let tree = Tree::from_bytes(&*bytes);
        assert_eq!(tree.to_bytes(), bytes);
        let meaning = |tree: &Tree| {
            let tokens = |it: Node<'_>| Vec::from_iter(it.tokens().map(|it| it.text.to_owned()));
            Vec::from_iter(tree.nodes().map(|it| (it.ancestors().count(), tokens(it))))
        };
        if let Ok(tidy) = format(&tree) {
            assert_eq!(meaning(&Tree::parse(tidy)), meaning(&tree));
        }
    });
}

#[derive(Default)]
struct Conditions(BTreeMap<String, i64>);

impl Host for Conditions {
    fn get(&mut self, name: &str) -> i64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    fn set(&mut self, name: &str, value: i64) {
        self.0.insert(name.to_owned(), value);
    }
}

#[test]
fn any_tokens_compile_and_a_set_that_holds_is_never_called_impossible() {
    const VALUES: &str = "a a b 0 1 -1 .5 9223372036854775807 -1e30 0e999";
    const SIGNS: &str = "+ - * / % == != < > <= >= and or";
    const STRAYS: &str = "( ) , min max has not never = += /= <?= ++ set \"\" or and";
    fuzz(1000, |dice| {
        let mut text = "to offer".to_owned();
        for _ in 0..=below(dice, 3) {
            text += pick(dice, ["\n\t", "\n\t", "\n\t", "\n\tor\n\t\t", "\n\t\t"]);
            for place in 0..pick(dice, [1, 3, 3, 3, 5, 7]) {
                let words = if dice.happens(0.06) {
                    STRAYS
                } else {
                    [VALUES, SIGNS][place % 2]
                };
                text.extend([pick(dice, words.split(' ')), " "]);
            }
        }
        let (tree, mut library) = (Tree::parse(&text), Library::default());
        let (root, mut host) = (tree.roots().next().unwrap(), Conditions::default());
        host.set("a", pick(dice, [0, 1, -1, i64::MIN, i64::MAX]));
        let (set, goal) = (Expression::parse_set(root), Goal::parse(root));
        let holds = library.evaluate(Form::Set, root, &mut host) != 0;
        let is_impossible = set.demands().is_never || set.demands().contradiction.is_some();
        assert!(
            !(holds && (is_impossible || !set.errors.is_empty())),
            "{text}\n{:?}",
            host.0
        );
        goal.example();
        for form in [
            Form::Trigger,
            Form::Conversation,
            Form::Clause,
            Form::Assignment,
        ] {
            tree.nodes()
                .for_each(|it| _ = library.evaluate(form, it, &mut host));
        }
    });
}

#[test]
fn a_damaged_plugin_loads_and_plays() {
    fuzz(16, |dice| {
        let text = damaged_text(dice, &EVERY_VIEW);
        let plugin = match dice.happens(0.2) {
            true => plugin_with(mutator(dice).corrupt(&text)),
            false => plugin_with(text),
        };
        let snapshot = load(&plugin.path(""));
        let file = sample_file(&plugin, &snapshot);
        consult(&snapshot, file, dice);
        for object in file.definitions().iter().take(12) {
            try_out(&snapshot, object, dice);
        }
    });
}

#[test]
fn a_damaged_save_is_refused_or_played() {
    fuzz(40, |dice| {
        let mut game = Game::new(&SOUND, 0, Preferences::default(), Saves::default());
        let origin = |bytes: &[u8]| Origin::Save(Arc::new(Tree::from_bytes(bytes)));
        let mut save = pick(dice, &*SAVES).clone();
        // The scripts' saves are short. One that is written here has every part.
        if game.begin(&origin(save.as_bytes())).is_ok() {
            save = game.pilot().save().unwrap_or(save);
        }
        let (roots, index) = (SaveKey::table(), &SOUND.index);
        let mut mutator = Mutator { dice, roots, index };
        let save = mutator.mutate(&save, 25);
        let bytes = if mutator.dice.happens(0.2) {
            mutator.corrupt(&save)
        } else {
            save.into()
        };
        let before = game.pilot().save();
        match game.begin(&origin(&bytes)) {
            Ok(()) => play(&mut game, dice),
            Err(_) => assert_eq!(game.pilot().save(), before),
        }
    });
}

fn gesture(desk: &mut Desk, dice: &mut Dice) -> Result<(), DeskError> {
    let index = Arc::clone(desk.index());
    let file = pick(dice, index.files());
    let (Some(node), Some(object)) = (
        dice.pick(&Vec::from_iter(file.tree().nodes())).copied(),
        dice.pick(file.definitions()),
    ) else {
        return Ok(());
    };
    let of_kind = |dice: &mut Dice, kind| {
        let all = index.files().iter().flat_map(|it| it.definitions());
        let names = Vec::from_iter(all.filter(|it| it.kind == kind).map(|it| &*it.name));
        dice.pick(&names).copied().unwrap_or_default()
    };
    let [system, other, ship] =
        [Kind::System, Kind::System, Kind::Ship].map(|it| of_kind(dice, it));
    let talk = dice
        .pick(file.conversations())
        .map_or(node, |it| file.tree().node(it.node));
    let (line, talk) = (LineRef::new(file, node), LineRef::new(file, talk));
    let (text, step) = (
        pick(dice, ["a", "a \"b\"", "#", "", "星 `", "Keel"]),
        below(dice, 6),
    );
    let orbit = Orbit::beside(&System::default(), None, 100.0);
    match below(dice, 22) {
        0 => desk.remove(&line),
        1 => desk.swap_with_next(&line),
        2 => desk.add_under(&line, node.text()).map(drop),
        3 => desk.rewrite(&line, &[node.first().text, text]),
        4 => desk
            .add_line(object.kind, &object.name, node.text())
            .map(drop),
        5 => desk.rename(object.kind, &object.name, text),
        6 => desk.delete_object(object.kind, &object.name),
        7 => desk.link([system, other], dice.happens(0.5)),
        8 => desk.move_system(system, [1.0, 2.0]),
        9 => desk.duplicate_system(system, text, [1.0, 2.0]),
        10 => desk.delete_system(system),
        11 => desk.add_object(system, Some(step % 2), text, orbit),
        12 => desk.move_object(system, step % 3, orbit),
        13 => desk.name_object(system, step % 3, text),
        14 => desk.add_variant(ship, text),
        15 => desk.add_mount(ship, ShipKey::Gun, [1.0, 2.0]),
        16 => desk.install(ship, "Flint Gun", step as u32, &[]),
        17 => desk.write_step(&talk, step, &[text, text][..step % 3]),
        18 => desk.insert_step(&talk, step, pick(dice, [NewStep::Text, NewStep::Branch])),
        19 => desk.delete_step(&talk, step),
        20 => desk.swap_steps(&talk, step),
        _ => {
            let to = [
                Destination::Step(below(dice, 6)),
                Destination::End(Ending::Defer),
            ];
            desk.direct(
                &talk,
                step,
                pick(dice, [Route::Onward, Route::IfFalse]),
                pick(dice, to),
            )
        }
    }
}

#[test]
fn gestures_on_damaged_text_change_only_the_plugin_and_leave_a_true_index() {
    fuzz(60, |dice| {
        let talk = "conversation C\n\t`A`\n\t`B`\n\tchoice\n\t\t`C`\n\t\t\tgoto e\n\t\t`D`\n\
            \tbranch e\n\t\ta\n\t`E`\n\tlabel e\n\t`F`\n\t\taccept\n";
        let files =
            [("game", Scrutiny::Trusted), ("plugin", Scrutiny::Checked)].map(|(root, scrutiny)| {
                let text = damaged_text(dice, &["system", "system", "ship", ""])
                    + &mutator(dice).mutate(talk, 3);
                let tree = Tree::parse(text.replace('\n', pick(dice, ["\n", "\r\n"])));
                Arc::new(SourceFile::new(
                    std::path::Path::new(root).join(FILE).into(),
                    tree,
                    scrutiny,
                ))
            });
        let mut index = Arc::new(Index::new(files.to_vec()));
        for _ in 0..30 {
            let own = index.files()[1..].iter().map(|it| Arc::clone(it.path()));
            let mut desk = Desk::new(Arc::clone(&index), "plugin".as_ref(), own);
            if gesture(&mut desk, dice).is_ok() {
                assert!(
                    desk.changed_files()
                        .all(|it| it.path().starts_with("plugin"))
                );
                index = Arc::clone(desk.index());
            }
        }
        for file in &index.files()[1..] {
            let tree = Tree::parse(file.tree().text());
            let fresh = SourceFile::new(Arc::clone(file.path()), tree, Scrutiny::Checked);
            let names =
                |file: &SourceFile| Vec::from_iter(file.mentions().iter().map(|it| it.name));
            assert_eq!(names(file), names(&fresh));
        }
    });
}

#[test]
fn the_commands_and_views_show_a_damaged_plugin() {
    fuzz(1, |dice| {
        let plugin = plugin_with(damaged_text(dice, &EVERY_VIEW));
        for command in [
            "check plugin",
            "table plugin -- -s --loaded",
            "table plugin -- -w",
            "table plugin -- --systems",
        ] {
            let outcome = plugin.run(command);
            assert!(outcome.status <= 2, "{command}: {}", outcome.stderr);
        }
        let snapshot = load(&plugin.path(""));
        let mut user = User::starts(Sources {
            plugins: vec![plugin.path("")],
            ..Sources::default()
        });
        user.clicks("Form");
        for (kind, tab) in [
            (Kind::System, "Map"),
            (Kind::System, "System"),
            (Kind::Ship, "Ship"),
            (Kind::Mission, "Story"),
            (Kind::Conversation, "Conversation"),
            (Kind::Interface, "Interface"),
        ] {
            let objects = sample_file(&plugin, &snapshot).definitions();
            if let Some(object) = objects.iter().find(|it| it.kind == kind) {
                let mut show = plugin.command(&format!("show plugin --kind {kind} --name"));
                let shown = show.arg(object.name.replace('\0', "")).output().unwrap();
                assert!(shown.status.code().is_some_and(|it| it <= 2), "{shown:?}");
                user.goes_to(&object.name);
                user.presses(Modifiers::NONE, Button::Escape);
                user.clicks(tab);
                if matches!(tab, "System" | "Ship" | "Story") {
                    user.presses(Modifiers::SHIFT, Button::F5);
                    user.harness.run_steps(10);
                    user.presses(Modifiers::NONE, Button::Escape);
                }
            }
        }
        user.harness.render().unwrap();
    });
}
