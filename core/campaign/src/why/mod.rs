//! Why a mission is not offered, clause by clause.

mod conditions;
mod demands;
mod rivals;
mod route;

use std::path::Path;
use std::sync::Arc;

use skywright_analysis::story::{Beat, Gate};
use skywright_analysis::{Code, Diagnostic, Location, Mission, SourceFile};
use skywright_schema::Kind;
use skywright_schema::Symbol::Object;
use skywright_schema::condition::MissionState;
use skywright_schema::tables::MissionKey;
use skywright_syntax::{Node, Position};

pub(crate) use self::conditions::{odds, odds_if};
pub(crate) use self::demands::demands;
use crate::{Chain, Pilot};

/// What stands between a pilot and a mission.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Why {
    /// Whether it is offered to the pilot here and now.
    pub verdict: Verdict,
    /// What the game tests, all of which must hold.
    pub clauses: Vec<Clause>,
    /// What the pilot can do about it.
    pub chain: Chain,
}

/// Whether something holds. The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It does not.
    False,
    /// That depends on what is not known, such as a ship that is yet to be bought or met.
    Unknown,
    /// It does on some rolls of the dice.
    Chance,
    /// It does.
    True,
}

/// One test, or a group of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clause {
    /// Whether it holds.
    pub verdict: Verdict,
    /// Its line, as it is written.
    pub text: String,
    /// The conditions that it reads, with their values where those are known.
    pub values: Vec<(String, Option<i64>)>,
    /// What else there is to say of it.
    pub note: String,
    /// Where it is written.
    pub spot: Spot,
    /// The tests under it.
    pub parts: Vec<Clause>,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spot {
    /// The file.
    pub path: Arc<Path>,
    /// Where in it.
    pub position: Position,
}

impl From<Location<'_>> for Spot {
    fn from(Location { file, span }: Location<'_>) -> Self {
        Self {
            path: Arc::clone(file.path()),
            position: file.tree().position(span.start()),
        }
    }
}

impl Verdict {
    /// How it is written.
    pub fn word(self) -> &'static str {
        match self {
            Self::False => "false",
            Self::Unknown => "unknown",
            Self::Chance => "chance",
            Self::True => "true",
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::False => Self::True,
            Self::True => Self::False,
            _ => self,
        }
    }

    fn of_all(clauses: &[Clause]) -> Self {
        clauses
            .iter()
            .map(|it| it.verdict)
            .min()
            .unwrap_or(Self::True)
    }
}

impl From<bool> for Verdict {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl Clause {
    /// Its values and its note, in a line.
    pub fn detail(&self) -> String {
        let values = self.values.iter().map(|(name, value)| match value {
            Some(value) => format!("\"{name}\" is {value}"),
            None => format!("\"{name}\" is not known"),
        });
        let parts: Vec<_> = values
            .chain(Some(self.note.clone()).filter(|it| !it.is_empty()))
            .collect();
        parts.join("; ")
    }

    fn noting(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }

    fn called(self, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..self
        }
    }
}

/// One mission, held up to one pilot.
pub(crate) struct Inquiry<'a> {
    pilot: &'a Pilot,
    file: &'a SourceFile,
    mission: Mission<'a>,
}

impl Why {
    /// Gives `None` if there is no such mission.
    pub fn ask(pilot: &Pilot, mission: &str) -> Option<Self> {
        let beat = pilot.snapshot.index.story().find(Kind::Mission, mission)?;
        let inquiry = Inquiry::new(pilot, beat)?;
        let mut clauses = inquiry.clauses(beat);
        clauses.extend(inquiry.rivalry(beat));
        Some(Self {
            verdict: Verdict::of_all(&clauses),
            clauses,
            chain: Chain::find(pilot, beat),
        })
    }
}

impl<'a> Inquiry<'a> {
    fn new(pilot: &'a Pilot, beat: Beat<'a>) -> Option<Self> {
        Some(Self {
            pilot,
            file: beat.location().file,
            mission: beat.mission()?,
        })
    }

    /// All that the game tests of this mission alone.
    fn clauses(&self, beat: Beat<'_>) -> Vec<Clause> {
        let mut clauses = self.standing(beat);
        for (gate, key) in [
            (Gate::Offer, MissionKey::ToOffer),
            (Gate::Fail, MissionKey::ToFail),
            (Gate::Accept, MissionKey::ToAccept),
        ] {
            clauses.extend(self.gate(gate, key));
        }
        clauses.extend(self.route());
        clauses.extend(demands(self.pilot, beat));
        clauses
    }

    fn clause(&self, line: Node<'_>, verdict: impl Into<Verdict>) -> Clause {
        Clause {
            verdict: verdict.into(),
            text: line.text().to_owned(),
            values: Vec::new(),
            note: String::new(),
            spot: Location {
                file: self.file,
                span: line.span(),
            }
            .into(),
            parts: Vec::new(),
        }
    }

    /// What tells against the mission as a whole.
    fn standing(&self, beat: Beat<'_>) -> Vec<Clause> {
        let (mission, mut clauses) = (&self.mission, Vec::new());
        if beat.is_disabled() {
            clauses.push(
                self.clause(mission.node, false)
                    .noting("a `disable` names it"),
            );
        }
        // An empty filter shows among the clauses of the route.
        let dropped = dropped_missions(self.pilot)
            .filter(|it| it.0.id() == beat.id() && it.2.code != Code::EmptyFilter);
        for (_, line, fault) in dropped {
            clauses.push(self.clause(line, false).noting(&fault.message));
        }
        if let Some(most) = mission.most_offers() {
            let name = MissionState::Offered.of(mission.name());
            let offers = self.pilot.value(&name);
            let line = mission.last(MissionKey::Repeat).map(|it| it.node);
            let clause = self.clause(line.unwrap_or(mission.node), offers.unwrap_or(0) < most);
            let clause = if line.is_some() {
                clause
            } else {
                clause.called("not offered before")
            };
            clauses.push(Clause {
                values: vec![(name, offers)],
                ..clause
            });
        }
        clauses
    }
}

/// The missions that the game cannot make, each with the line to blame and its fault.
pub(crate) fn dropped_missions(
    pilot: &Pilot,
) -> impl Iterator<Item = (Beat<'_>, Node<'_>, &Diagnostic)> {
    let (index, faults) = (&pilot.snapshot.index, pilot.snapshot.diagnostics.iter());
    let faults =
        faults.filter(|it| matches!(it.code, Code::UndefinedReference | Code::EmptyFilter));
    faults.filter_map(move |fault| {
        let (file, span) = (index.file(&fault.path)?, fault.span?);
        let line = file.tree().node_at(span.start())?;
        let root = line.root();
        let beat = index.story().find(Kind::Mission, root.token(1)?.text)?;
        let is_fatal = match fault.code {
            Code::EmptyFilter => line.parent()?.id() == root.id(),
            _ => file.mentions_in(span).iter().any(|it| {
                matches!(
                    it.symbol,
                    Object(
                        Kind::Conversation | Kind::Event | Kind::Fleet | Kind::Outfit | Kind::Ship
                    )
                )
            }),
        };
        let is_its_root =
            beat.location().file.path() == file.path() && beat.node().id() == root.id();
        (is_fatal && is_its_root).then_some((beat, line, fault))
    })
}
