//! The tutorial, followed to the letter.
//!
//! | On the page | The reader |
//! |---|---|
//! | A `console` block | Runs each `$` line, and finds the lines below it in what that prints |
//! | An `sh` block | Opens the editor |
//! | An `endless-sky` block | Pastes it |
//! | In a numbered step: bold, `<kbd>`, code, italics | Clicks it, presses it, types it, waits to see it |

use std::process::Command;

use egui::{Key, Modifiers};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use skywright_workspace::Sources;
use tempfile::TempDir;

use super::read;
use crate::plugin::Outcome;
use crate::user::User;

struct Reader {
    editor: Option<User>,
    folder: TempDir,
}

impl Reader {
    fn user(&mut self) -> &mut User {
        self.editor.as_mut().expect("the editor is not open yet")
    }

    fn runs(&self, transcript: &str) {
        for exchange in transcript.split("$ skywright ").skip(1) {
            let (arguments, shown) = exchange.split_once('\n').unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_skywright"));
            command
                .args(shlex::split(arguments).unwrap())
                .current_dir(&self.folder)
                .env_remove("CLICOLOR_FORCE");
            let outcome = Outcome::of(&mut command);
            let printed = format!("{}{}", outcome.stdout, outcome.stderr).replace('\\', "/");
            assert!(
                outcome.status == i32::from(shown.starts_with("error"))
                    && shown.lines().all(|it| printed.contains(it)),
                "{exchange}\nended with {} and printed\n{printed}",
                outcome.status
            );
        }
    }

    fn opens(&mut self, line: &str) {
        let plugin = line.strip_prefix("skywright ").unwrap();
        self.editor = Some(User::starts(Sources {
            plugins: vec![self.folder.path().join(plugin.trim_end())],
            ..Sources::default()
        }));
    }

    fn pastes(&mut self, text: &str) {
        let harness = &mut self.user().harness;
        harness.run_steps(3);
        harness.event(egui::Event::Paste(text.to_owned()));
        harness.run_steps(2);
    }

    fn clicks(&mut self, label: &str) {
        let user = self.user();
        user.waits_for(label);
        // A menu or a dialog takes a frame to find its place.
        user.harness.run_steps(2);
        match user.sees("Game view") && user.control(label).is_some() {
            true => user.chooses(label),
            false => user.clicks(label),
        }
    }

    fn presses(&mut self, keys: &str) {
        let mut names = keys.rsplit('+');
        let key = names.next().and_then(Key::from_name).unwrap();
        let modifiers = names.fold(Modifiers::NONE, |all, name| match name {
            "Ctrl" => all | Modifiers::COMMAND,
            "Shift" => all | Modifiers::SHIFT,
            _ => panic!("{name} is no modifier"),
        });
        self.user().presses(modifiers, key);
        self.user().harness.run_steps(3);
    }
}

#[test]
fn the_tutorial_leads_from_nothing_to_a_played_and_packed_mission() {
    let mut reader = Reader {
        editor: None,
        folder: TempDir::new().unwrap(),
    };
    let page = read("docs/tutorial.md");
    let (mut events, mut is_in_steps) = (Parser::new(&page), false);
    while let Some(event) = events.next() {
        // It takes the event that ends the text too.
        let mut text = || {
            String::from_iter(events.by_ref().map_while(|it| match it {
                Event::Text(text) => Some(text.into_string()),
                Event::SoftBreak => Some(" ".to_owned()),
                _ => None,
            }))
        };
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => match &*language {
                "console" => reader.runs(&text()),
                "sh" => reader.opens(&text()),
                "endless-sky" => reader.pastes(&text()),
                _ => panic!("a block of {language} would go untried"),
            },
            Event::Start(Tag::List(first)) => is_in_steps = first.is_some(),
            Event::End(TagEnd::List(_)) => is_in_steps = false,
            _ if !is_in_steps => {}
            Event::Start(Tag::Strong) => reader.clicks(&text()),
            Event::Start(Tag::Emphasis) => reader.user().waits_for(&text()),
            Event::InlineHtml(tag) if &*tag == "<kbd>" => reader.presses(&text()),
            Event::Code(typed) => reader.user().types(&typed),
            _ => {}
        }
    }
    assert!(reader.folder.path().join("my-plugin.zip").is_file());
}
