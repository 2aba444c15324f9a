//! The text of a recorded test.

use std::fmt::Write;

use skywright_schema::condition;
use skywright_syntax::quote;

use crate::{Key, Stroke};

/// The condition with which a script counts its turns.
const COUNTER: &str = "turns left";

/// The steps of a script, and the pilot that it loads.
pub(super) struct Draft {
    save: String,
    fortune: i64,
    /// Those before the pilot is loaded and its luck can be fixed, and those after.
    loading: String,
    steps: String,
    labels: usize,
    /// What the pilot has at the end, if that is what the player had.
    pub(super) credits: Option<i64>,
}

/// A name as one token. A condition's may look like an operator or a number, so it is always quoted.
pub(super) fn token(name: &str) -> String {
    quote(name, Some('"')).unwrap_or_default()
}

impl Draft {
    pub(super) fn new(save: &str, fortune: i64) -> Self {
        Self {
            save: save.to_owned(),
            fortune,
            loading: String::new(),
            steps: String::new(),
            labels: 0,
            credits: None,
        }
    }

    pub(super) fn finish_loading(&mut self) {
        self.loading = std::mem::take(&mut self.steps);
    }

    /// A step, and the lines under it.
    pub(super) fn step(&mut self, heading: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        _ = writeln!(self.steps, "\t\t{heading}");
        for line in lines {
            _ = writeln!(self.steps, "\t\t\t{}", line.as_ref());
        }
    }

    /// So many turns, in each of which a key is pressed if one is given.
    pub(super) fn turns(&mut self, count: usize, stroke: Option<Stroke>) {
        let lines = stroke.map(key_lines).unwrap_or_default();
        if count <= 4 {
            return (0..count).for_each(|_| self.step("input", &lines));
        }
        self.step("apply", [format!("\"{COUNTER}\" = {count}")]);
        self.repeat_while(&format!("\"{COUNTER}\" > 0"), |draft| {
            draft.step("apply", [format!("\"{COUNTER}\" --")]);
            draft.step("input", &lines);
        });
    }

    pub(super) fn repeat_while(&mut self, test: &str, body: impl FnOnce(&mut Self)) {
        self.labels += 1;
        let label = format!("\"wait {}\"", self.labels);
        self.step(&format!("label {label}"), [""; 0]);
        body(self);
        self.step(&format!("branch {label}"), [test]);
    }

    pub(super) fn text(&self, name: &str, is_seeded: bool, counts_credits: bool) -> String {
        let (name, mut text) = (token(name), String::new());
        _ = write!(
            text,
            "test {name}\n\tdescription \"Recorded in play.\"\n\tsequence\n\t\tinject {name}\n{}",
            self.loading
        );
        if is_seeded {
            _ = writeln!(
                text,
                "\t\tapply\n\t\t\t\"{}\" = {}",
                condition::SEED,
                self.fortune
            );
        }
        text.push_str(&self.steps);
        if let Some(credits) = self.credits.filter(|_| counts_credits) {
            _ = writeln!(text, "\t\tassert\n\t\t\tcredits == {credits}");
        }
        _ = writeln!(text, "\ntest-data {name}\n\tcategory savegame\n\tcontents");
        self.save
            .lines()
            .for_each(|it| _ = writeln!(text, "\t\t{it}"));
        text
    }
}

/// The lines under `input` that press a key, by the name that SDL has for it.
fn key_lines(stroke: Stroke) -> Vec<String> {
    let name = match stroke.key {
        Key::Char(' ') => "Space".to_owned(),
        Key::Char(letter) if letter.is_ascii_alphanumeric() => letter.to_string(),
        Key::Char(sign) => token(&sign.to_string()),
        Key::Erase => "Backspace".to_owned(),
        other => format!("{other:?}"),
    };
    let held = [
        (stroke.shift, "\tshift"),
        (stroke.control, "\tcontrol"),
        (stroke.alt, "\talt"),
    ];
    let held = held.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
    [format!("key {name}")].into_iter().chain(held).collect()
}
