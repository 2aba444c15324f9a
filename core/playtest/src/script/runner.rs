//! Taking a script's steps, a turn at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use skywright_analysis::SourceFile;
use skywright_campaign::Course;
use skywright_schema::tables::{InputKey, NavigateKey, RootKey, TestDataKey, TestKey, TestStepKey};
use skywright_schema::{Key as _, Kind, Statement, read};
use skywright_script::{Form, Host, Library, is_chance};
use skywright_syntax::{Node, Tree};
use skywright_workspace::Snapshot;

use super::{Failure, Place, Status, TURN, status_of};
use crate::{Command, Game, Key, Steering, Stroke};

/// An hour of play.
const MOST_FRAMES: u64 = 216_000;
const DEEPEST_CALL: usize = 1000;

pub(super) struct Runner<'a> {
    pub(super) game: Game,
    pub(super) printed: Vec<String>,
    pub(super) frames: u64,
    snapshot: &'a Snapshot,
    library: Library,
    calls: Vec<Call<'a>>,
    /// What is held for the next frame.
    steering: Steering,
}

/// A script that is under way.
struct Call<'a> {
    name: &'a str,
    file: &'a SourceFile,
    steps: Vec<Node<'a>>,
    next: usize,
}

/// Where a script goes after a step.
enum Flow {
    Onward,
    To(usize),
    /// Onward, but not until the game has had its frames.
    Wait,
    /// Into another script.
    Called,
}

/// Why a step has failed, and the line under it that is to blame, if one is.
type Fault<'a> = (String, Option<Node<'a>>);

impl<'a> Runner<'a> {
    pub(super) fn new(snapshot: &'a Snapshot, game: Game) -> Self {
        Self {
            game,
            printed: Vec::new(),
            frames: 0,
            snapshot,
            library: Library::default(),
            calls: Vec::new(),
            steering: Steering::default(),
        }
    }

    pub(super) fn run(&mut self, name: &'a str) -> Result<(), Failure> {
        self.call(name).map_err(|it| self.failure(it))?;
        while !self.calls.is_empty() {
            self.take_turn().map_err(|it| self.failure(it))?;
            for _ in 0..TURN {
                self.game.step(std::mem::take(&mut self.steering));
            }
            self.frames += TURN;
            if self.frames >= MOST_FRAMES && !self.calls.is_empty() {
                return Err(
                    self.failure(("it is still waiting after an hour of play".to_owned(), None))
                );
            }
        }
        Ok(())
    }

    /// A turn ends at an input, a call, a return, or the second meeting with one branch.
    fn take_turn(&mut self) -> Result<(), Fault<'a>> {
        if self.calls.pop_if(|it| it.next >= it.steps.len()).is_some() {
            if let Some(caller) = self.calls.last_mut() {
                caller.next += 1;
            }
            return Ok(());
        }
        let (depth, mut met) = (self.calls.len() - 1, BTreeSet::new());
        while let Some(&node) = self.calls[depth].steps.get(self.calls[depth].next) {
            let line = TestStepKey::table()
                .parse(node)
                .ok_or(("this is no kind of step".to_owned(), None))?;
            if line.is(TestStepKey::Branch) && !met.insert(node.id()) {
                break;
            }
            let (flow, next) = (self.step(&line)?, &mut self.calls[depth].next);
            match flow {
                Flow::Onward => *next += 1,
                Flow::To(step) => *next = step,
                Flow::Called => break,
                Flow::Wait => {
                    *next += 1;
                    break;
                }
            }
        }
        Ok(())
    }

    fn step(&mut self, line: &Statement<'a>) -> Result<Flow, Fault<'a>> {
        let name = || {
            line.text(0)
                .ok_or(("this step needs a name".to_owned(), None))
        };
        match line.key() {
            Some(TestStepKey::Apply) => line.node.children().for_each(|it| {
                _ = self
                    .library
                    .evaluate(Form::Assignment, it, &mut self.game.pilot)
            }),
            Some(TestStepKey::Assert) if !self.holds(Form::Set, line.node) => {
                return Err((
                    "this does not hold".to_owned(),
                    line.node
                        .children()
                        .find(|&it| !self.holds(Form::Clause, it)),
                ));
            }
            Some(TestStepKey::Branch) => {
                let label = if self.holds(Form::Set, line.node) {
                    Some(name()?)
                } else {
                    line.text(1)
                };
                return label.map_or(Ok(Flow::Onward), |it| self.find_label(it).map(Flow::To));
            }
            Some(TestStepKey::Call) => return self.call(name()?).map(|()| Flow::Called),
            Some(TestStepKey::Debug) => self.printed.push(name()?.to_owned()),
            Some(TestStepKey::Inject) => self.inject(name()?)?,
            Some(TestStepKey::Input) => {
                return line
                    .children()
                    .try_for_each(|it| self.input(&it))
                    .map(|()| Flow::Wait);
            }
            Some(TestStepKey::Navigate) => {
                let names = |key| {
                    line.children()
                        .filter(move |it| it.is(key))
                        .filter_map(|it| it.text(0))
                        .map(Arc::from)
                };
                self.game.set_course(Course {
                    systems: names(NavigateKey::Travel).collect(),
                    planet: names(NavigateKey::TravelDestination).last(),
                });
            }
            Some(TestStepKey::Assert | TestStepKey::Label) | None => {}
        }
        Ok(Flow::Onward)
    }

    fn holds(&mut self, form: Form, node: Node<'_>) -> bool {
        self.library.evaluate(form, node, &mut self.game.pilot) != 0
    }

    fn find_label(&self, name: &str) -> Result<usize, Fault<'a>> {
        let is_it = |&it: &Node<'_>| {
            TestStepKey::table()
                .parse(it)
                .is_some_and(|it| it.is(TestStepKey::Label) && it.text(0) == Some(name))
        };
        let found = self
            .calls
            .last()
            .and_then(|it| it.steps.iter().position(is_it));
        found.ok_or_else(|| (format!("this test has no label \"{name}\""), None))
    }

    fn find(&self, kind: Kind, name: &str) -> Result<(&'a SourceFile, Node<'a>), Fault<'a>> {
        let index = &self.snapshot.index;
        let (file, definition) = index
            .roots(kind, name)
            .next()
            .ok_or_else(|| (index.no_such(kind, name), None))?;
        let file = &*index.files()[file];
        Ok((file, file.tree().node(definition.node)))
    }

    fn call(&mut self, name: &'a str) -> Result<(), Fault<'a>> {
        let (file, test) = self.find(Kind::Test, name)?;
        if status_of(test) == Status::Broken {
            return Err((format!("\"{name}\" is marked as broken"), None));
        } else if self.calls.len() >= DEEPEST_CALL {
            return Err((format!("calls are more than {DEEPEST_CALL} deep"), None));
        }
        let sequences = read::<TestKey>(test).filter(|it| it.0 == TestKey::Sequence);
        self.calls.push(Call {
            name,
            file,
            steps: sequences.flat_map(|it| it.1.node.children()).collect(),
            next: 0,
        });
        Ok(())
    }

    fn inject(&mut self, name: &str) -> Result<(), Fault<'a>> {
        let (_, data) = self.find(Kind::TestData, name)?;
        let find = |key| {
            read::<TestDataKey>(data)
                .filter(|it| it.0 == key)
                .last()
                .map(|it| it.1)
        };
        let contents = find(TestDataKey::Contents)
            .into_iter()
            .flat_map(|it| it.node.children());
        match find(TestDataKey::Category).and_then(|it| it.text(0)) {
            Some("mission") => RootKey::table()
                .read(contents)
                .filter(|it| it.is(RootKey::Mission))
                .for_each(|it| self.game.pilot.inject(it.node)),
            Some("savegame") => {
                // Each line keeps its indentation, since only the first ones at a level set it.
                let lines = contents.map(|it| {
                    [
                        it.indentation(),
                        &it.tree().text()[it.subtree_span().range()],
                        "\n",
                    ]
                    .concat()
                });
                self.game
                    .saves
                    .insert(name, Arc::new(Tree::parse(String::from_iter(lines))));
            }
            _ => {
                return Err((
                    format!("\"{name}\" is of no category that can be injected"),
                    None,
                ));
            }
        }
        Ok(())
    }

    fn input(&mut self, line: &Statement<'a>) -> Result<(), Fault<'a>> {
        let is_held = |modifier| line.node.children().any(|it| it.first().text == modifier);
        for word in line.arguments().map(|it| it.text) {
            if line.is(InputKey::Key) {
                let key = Key::named(word)
                    .ok_or_else(|| (format!("there is no key \"{word}\""), Some(line.node)))?;
                // The game takes amounts from the real keyboard, so a script cannot multiply them.
                let is_letter = matches!(key, Key::Char(it) if it.is_alphabetic());
                let [shift, control, alt] =
                    ["shift", "control", "alt"].map(|it| is_letter && is_held(it));
                self.game.press(Stroke {
                    key,
                    shift,
                    control,
                    alt,
                });
                continue;
            }
            match word {
                "forward" => self.steering.controls.thrust = 1.0,
                "back" => self.steering.controls.thrust = -1.0,
                "left" => self.steering.controls.turn = -1.0,
                "right" => self.steering.controls.turn = 1.0,
                "afterburner" => self.steering.controls.afterburner = true,
                "primary" => self.steering.primary = true,
                "secondary" => self.steering.secondary = true,
                "scan" => self.steering.scan = true,
                "none" | "shift" | "wait" => {}
                _ => self.game.order(Command::named(word).ok_or_else(|| {
                    (
                        format!("the play-test cannot do \"{word}\""),
                        Some(line.node),
                    )
                })?),
            }
        }
        Ok(())
    }

    fn failure(&mut self, (reason, culprit): Fault<'a>) -> Failure {
        let step_of = |call: &Call<'a>| call.steps.get(call.next).or(call.steps.last()).copied();
        let place = |call: &Call<'_>, node: Node<'_>| Place {
            test: call.name.into(),
            path: Arc::clone(call.file.path()),
            line: node.line() + 1,
            text: node.text().to_owned(),
        };
        let mut trace = Vec::from_iter(
            self.calls
                .iter()
                .rev()
                .filter_map(|it| Some(place(it, step_of(it)?))),
        );
        if let Some((first, (call, culprit))) =
            trace.first_mut().zip(self.calls.last().zip(culprit))
        {
            *first = place(call, culprit);
        }
        // A script that waits may be anywhere in its loop, so the next test of any kind is the one that matters.
        let is_test = |it: &&Node<'_>| {
            TestStepKey::table()
                .parse(**it)
                .is_some_and(|it| it.is(TestStepKey::Assert) || it.is(TestStepKey::Branch))
        };
        let test = self
            .calls
            .last()
            .and_then(|it| it.steps.iter().skip(it.next).find(is_test));
        let script = test.map(|&it| self.library.load(Form::Set, it));
        let names = BTreeSet::from_iter(
            script
                .into_iter()
                .flat_map(|it| self.library[it].reads())
                .filter(|it| !is_chance(it)),
        );
        Failure {
            reason,
            trace,
            values: names
                .into_iter()
                .map(|it| (it.to_owned(), self.game.pilot.get(it)))
                .collect(),
        }
    }
}
