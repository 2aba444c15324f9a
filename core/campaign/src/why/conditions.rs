//! The lines of `to offer` and its like.

use indexmap::IndexSet;
use skywright_analysis::Venue;
use skywright_analysis::story::Gate;
use skywright_schema::tables::MissionKey;
use skywright_script::{Expression, Form, Host, Library, Operator, is_chance};
use skywright_syntax::Node;

use super::{Clause, Inquiry, Verdict};
use crate::{Pilot, derived};

/// Groups deeper than this are judged whole.
const DEEPEST: usize = 16;
/// A line that rolls dice is tried this many times.
const TRIALS: u64 = 100;

impl Inquiry<'_> {
    pub(super) fn gate(&self, gate: Gate, key: MissionKey) -> Option<Clause> {
        let keys = [key];
        let sets: Vec<_> = self
            .mission
            .all(&keys)
            .map(|it| it.node)
            .filter(|it| it.has_children())
            .collect();
        let parts: Vec<_> = sets
            .iter()
            .flat_map(|it| it.children())
            .map(|it| self.line(it, DEEPEST))
            .collect();
        let head = *sets.first()?;
        let clause = match sets
            .iter()
            .all(|&it| Expression::parse_set(it).errors.is_empty())
        {
            true => self.clause(head, Verdict::of_all(&parts)),
            false => self
                .clause(head, false)
                .noting("the game cannot read one of its lines"),
        };
        Some(match gate {
            Gate::Fail => Clause {
                verdict: clause.verdict.opposite(),
                parts,
                ..clause.called("not to fail")
            },
            Gate::Accept
                if clause.verdict == Verdict::False && self.mission.venue() == Venue::Job =>
            {
                Clause {
                    parts,
                    ..clause.noting("the job is listed, but cannot be taken")
                }
            }
            _ => Clause { parts, ..clause },
        })
    }

    fn line(&self, line: Node<'_>, depth: usize) -> Clause {
        let group = Operator::of_group(line).filter(|_| depth > 0 && line.has_children());
        if let Some(group @ (Operator::And | Operator::Or)) = group {
            let parts: Vec<_> = line.children().map(|it| self.line(it, depth - 1)).collect();
            let best = parts
                .iter()
                .map(|it| it.verdict)
                .max()
                .filter(|_| group == Operator::Or);
            let verdict = best.unwrap_or(Verdict::of_all(&parts));
            return Clause {
                parts,
                ..self.clause(line, verdict)
            };
        }
        let names: IndexSet<_> = Expression::parse_clause(line)
            .names()
            .map(|it| it.text)
            .filter(|it| !is_chance(it))
            .collect();
        let values = names
            .into_iter()
            .map(|name| (name.to_owned(), self.pilot.value(name)))
            .collect();
        let clause = match odds(self.pilot, line) {
            None => self.clause(line, Verdict::Unknown),
            Some(0) => self.clause(line, false),
            Some(TRIALS) => self.clause(line, true),
            Some(odds) => self
                .clause(line, Verdict::Chance)
                .noting(format!("{odds} times in {TRIALS}")),
        };
        Clause { values, ..clause }
    }
}

/// In how many of 100 tries a line holds, unless it reads something that is not known.
pub(crate) fn odds(pilot: &Pilot, line: Node<'_>) -> Option<u64> {
    odds_if(pilot, line, None)
}

/// The same, if one condition had another value.
pub(crate) fn odds_if(pilot: &Pilot, line: Node<'_>, supposed: Option<(&str, i64)>) -> Option<u64> {
    let mut library = Library::default();
    let script = library.load(Form::Clause, line);
    let mut trial = Trial {
        pilot,
        supposed,
        number: 0,
        rolls: 0,
        is_known: true,
    };
    let mut successes = 0;
    for number in 0..TRIALS {
        (trial.number, trial.rolls) = (number, 0);
        successes += u64::from(library.execute(script, &mut trial) != 0);
        if trial.rolls == 0 {
            successes *= TRIALS;
            break;
        }
    }
    trial.is_known.then_some(successes)
}

/// Over all trials, each roll runs evenly through its range, so the odds of one roll are exact.
struct Trial<'a> {
    pilot: &'a Pilot,
    supposed: Option<(&'a str, i64)>,
    number: u64,
    rolls: u32,
    is_known: bool,
}

impl Host for Trial<'_> {
    fn get(&mut self, name: &str) -> i64 {
        /// Shares no factor with the number of trials, so each roll takes them in its own order.
        const STRIDE: u64 = 37;
        let Some(sides) = derived::sides(self.pilot, name) else {
            let supposed = self.supposed.filter(|it| it.0 == name);
            let value = supposed.map(|it| it.1).or_else(|| self.pilot.value(name));
            self.is_known &= value.is_some();
            return value.unwrap_or(0);
        };
        let place = self.number * STRIDE.pow(self.rolls % 8) % TRIALS;
        self.rolls += 1;
        (u128::from(sides) * u128::from(place) / u128::from(TRIALS)) as i64
    }

    fn set(&mut self, _: &str, _: i64) {}
}
