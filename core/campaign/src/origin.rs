//! Where a pilot comes from: a start, or a saved game.

use std::io;
use std::path::Path;
use std::sync::Arc;

use skywright_analysis::story::{Beat, Story};
use skywright_schema::tables::{GameruleKey, StartKey};
use skywright_schema::{Kind, Statement, read};
use skywright_script::{Form, Library, Stop};
use skywright_syntax::{Node, Tree};
use skywright_workspace::{Snapshot, read_data_file};

use crate::action::Cue;
use crate::{Pilot, Prompt, Talk, Vessel, calendar};

/// What a pilot is made from. Unlike a pilot, it lasts from one snapshot to the next.
#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// A new game, from the start called `default` or else the first.
    #[default]
    UsualStart,
    /// A new game from this start.
    Start(Arc<str>),
    /// A file that the game has saved.
    Save(Arc<Tree>),
}

/// Why no pilot can be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OriginError {
    /// The start is not defined.
    #[error("{0}")]
    NoStart(String),
    /// The file is something else.
    #[error("it is no saved game: it has no `{0}` line")]
    NotASave(&'static str),
    /// The saved game's date, on this line counted from 1, is not in the calendar.
    #[error("line {0}: this is no date")]
    BadDate(usize),
    /// The saved game ends, on this line, before all that the game writes.
    #[error("line {0}: the saved game is cut off here")]
    CutOff(usize),
}

const USUAL_START: &str = "default";
const USUAL_RULES: &str = "Default";

impl Origin {
    /// Reads a saved game.
    pub fn read_save(path: &Path) -> io::Result<Self> {
        let tree = Tree::from_bytes(read_data_file(path)?);
        match tree.excess() {
            Some(excess) => Err(io::Error::other(excess)),
            None => Ok(Self::Save(Arc::new(tree))),
        }
    }

    /// The pilot. A new one has been through the introduction, by its first answers.
    pub fn pilot(&self, snapshot: &Arc<Snapshot>) -> Result<Pilot, OriginError> {
        let mut pilot = Pilot::blank(snapshot, 0);
        pilot.begin(self)?;
        if let Some(Prompt::Talk(mut talk)) = pilot.prompts.pop() {
            pilot.rush_through(&mut talk);
        }
        Ok(pilot)
    }
}

/// A way to begin a new game, as the list of them shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opening {
    /// The name that files know it by.
    pub start: Arc<str>,
    /// The name that players see.
    pub title: String,
    /// What they are told of it.
    pub description: Vec<String>,
    /// Its picture.
    pub thumbnail: Option<String>,
    /// Whether it can be picked yet.
    pub is_unlocked: bool,
}

fn usual_start(story: &Story) -> Option<Beat<'_>> {
    story
        .find(Kind::Start, USUAL_START)
        .or_else(|| story.beats().find(|it| it.kind() == Kind::Start))
}

/// The lines of a start that are left once all its definitions have been read.
fn lines_of(start: Beat<'_>) -> Vec<Statement<'_>> {
    let mut lines: Vec<Statement<'_>> = Vec::new();
    for (key, line) in start
        .roots()
        .flat_map(read::<StartKey>)
        .filter(|it| !it.1.is_refused())
    {
        match key {
            StartKey::Description if line.clears && !line.removes() => {
                lines.retain(|it| !it.is(key));
                lines.push(line);
            }
            _ if !line.removes() => lines.push(line),
            StartKey::Ships => {
                lines.retain(|it| !it.is(StartKey::Ship) && !it.is(StartKey::Variant))
            }
            StartKey::Conditions => lines.retain(|it| !it.is(StartKey::Assignment)),
            _ => lines.retain(|it| {
                !it.is(key) || line.text(0).is_some_and(|name| it.text(0) != Some(name))
            }),
        }
    }
    lines
}

impl Pilot {
    /// The starts that this player's global conditions allow to be listed.
    pub fn openings(&self) -> Vec<Opening> {
        let opening = |start: Beat<'_>| {
            let lines = lines_of(start);
            let texts = |key| {
                Vec::from_iter(
                    lines
                        .iter()
                        .filter(|it| it.is(key))
                        .filter_map(|it| it.text(0))
                        .map(str::to_owned),
                )
            };
            let holds = |key| {
                lines
                    .iter()
                    .filter(|it| it.is(key))
                    .all(|it| self.passes_globally(it.node))
            };
            let is_revealed = holds(StartKey::ToReveal);
            holds(StartKey::ToDisplay).then(|| Opening {
                start: Arc::clone(start.name()),
                title: texts(StartKey::Name)
                    .pop()
                    .filter(|_| is_revealed)
                    .unwrap_or(if is_revealed { start.name() } else { "???" }.to_owned()),
                description: if is_revealed {
                    texts(StartKey::Description)
                } else {
                    Vec::new()
                },
                thumbnail: texts(StartKey::Thumbnail).pop().filter(|_| is_revealed),
                is_unlocked: is_revealed && holds(StartKey::ToUnlock),
            })
        };
        self.snapshot
            .index
            .story()
            .beats()
            .filter(|it| it.kind() == Kind::Start)
            .filter_map(opening)
            .collect()
    }

    /// Makes a blank pilot that of a new game or of a saved one. A new one's introduction is its first prompt.
    pub fn begin(&mut self, origin: &Origin) -> Result<(), OriginError> {
        let snapshot = Arc::clone(&self.snapshot);
        let story = snapshot.index.story();
        let start = match origin {
            Origin::Save(tree) => {
                return crate::save::refuse_damage(tree).and_then(|()| self.restore(tree));
            }
            Origin::Start(name) => {
                let missing = || OriginError::NoStart(snapshot.index.no_such(Kind::Start, name));
                Some(story.find(Kind::Start, name).ok_or_else(missing)?)
            }
            Origin::UsualStart => usual_start(story),
        };
        let lines = start.map(lines_of).unwrap_or_default();
        self.note_start(start.map_or("", |it| it.name()), lines.iter().copied());
        (self.date, self.account) = (self.past.start_date, self.past.start_account.clone());
        self.move_to(self.past.start_place.clone());
        self.load_rules();
        self.schedule_dated_events();
        for line in &lines {
            match line.key() {
                Some(StartKey::Assignment) => {
                    _ = Library::default().evaluate(Form::Assignment, line.node, self)
                }
                Some(StartKey::Ship | StartKey::Variant) => self.add_written_ship(line.node),
                _ => {}
            }
        }
        self.register_fleet();
        match lines
            .iter()
            .rfind(|it| it.is(StartKey::OwnConversation) || it.is(StartKey::Conversation))
        {
            Some(own) if own.is(StartKey::OwnConversation) => self.talk(own.node, None),
            Some(shared) => {
                _ = self.hold_conversation(shared.text(0).unwrap_or_default(), Cue::default())
            }
            None => {}
        }
        Ok(())
    }

    /// Goes through a conversation by its first answers.
    pub fn rush_through(&mut self, talk: &mut Talk) {
        /// First answers may lead round in a circle.
        const MOST_ANSWERS: usize = 100;
        for _ in 0..MOST_ANSWERS {
            match &talk.stop {
                Stop::Name => self.give_name(talk, self.name.clone()),
                Stop::Choice(answers)
                    if let Some(first) = answers.iter().position(|it| it.is_active) =>
                {
                    self.choose(talk, first)
                }
                _ => return,
            }
        }
    }

    /// The tests of a start name global conditions without their prefix.
    fn passes_globally(&self, tests: Node<'_>) -> bool {
        let mut player = Self::blank(&self.snapshot, 0);
        let globals = self.with_prefix(crate::conditions::GLOBAL_PREFIX);
        player.conditions.extend(
            globals
                .into_iter()
                .map(|(name, value)| (Arc::<str>::from(name), value)),
        );
        player.passes(tests)
    }

    /// An old save does not say how it began, and the game cannot load one that says so by halves.
    pub(crate) fn assume_usual_start(&mut self) {
        let snapshot = Arc::clone(&self.snapshot);
        let start = usual_start(snapshot.index.story());
        let lines = start.map(lines_of).unwrap_or_default();
        self.note_start(start.map_or("", |it| it.name()), lines.into_iter());
    }

    pub(crate) fn note_start<'tree>(
        &mut self,
        name: &str,
        lines: impl Iterator<Item = Statement<'tree>>,
    ) {
        let past = self.past_mut();
        (past.start_name, past.start_date) = (name.into(), calendar::FIRST_DAY);
        for line in lines {
            match line.key() {
                Some(StartKey::Date) => {
                    past.start_date = calendar::read(&line).unwrap_or(past.start_date)
                }
                Some(StartKey::System) => {
                    past.start_place.system = line.text(0).unwrap_or_default().into()
                }
                Some(StartKey::Planet) => past.start_place.planet = line.text(0).map(Arc::from),
                Some(StartKey::Account) => {
                    // A plain `account` replaces the debts of an earlier one.
                    if line.modifier.is_none() {
                        past.start_account = Default::default();
                    }
                    past.start_account.load(&line);
                }
                _ => {}
            }
        }
    }

    pub(crate) fn add_written_ship(&mut self, node: Node<'_>) {
        let id = self.new_id();
        let ship = Vessel::read(&self.snapshot.universe, node, id, self.here.clone());
        Arc::make_mut(&mut self.fleet).push(ship);
    }

    /// The game keeps a pilot's choice of rules outside its saves.
    pub(crate) fn load_rules(&mut self) {
        let index = &self.snapshot.index;
        let roots = index
            .roots(Kind::GamerulesPreset, USUAL_RULES)
            .map(|(file, it)| index.files()[file].tree().node(it.node));
        let rule = |(_, line): (GameruleKey, Statement<'_>)| {
            let value = line.node.token(1)?;
            let number = match value.text {
                "true" => 1.0,
                "false" => 0.0,
                _ => value.number()?,
            };
            Some((line.node.first().text.into(), number))
        };
        let rules = roots
            .flat_map(read::<GameruleKey>)
            .filter_map(rule)
            .collect();
        self.past_mut().rules = rules;
    }
}
