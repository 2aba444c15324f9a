//! Every name that a file uses or gives.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use skywright_schema::tables::{
    ContrabandKey, EventKey, MissionKey, NpcKey, RootKey, StartKey, SystemKey,
};
use skywright_schema::{Argument, Kind, Statement, Symbol, condition};
use skywright_script::{Assignment, InsertKind, inserts};
use skywright_syntax::{Shift, Span, Token, parse_number};

use crate::condition_set::ConditionSet;

/// One name, where it is written.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mention {
    /// What it stands for.
    pub symbol: Symbol,
    /// What is done with it.
    pub role: Role,
    /// The name itself.
    pub name: Span,
    /// The token that holds it, with its quotes.
    pub token: Span,
    /// Whether the game looks it up as it loads, and so lists it even if it is not defined.
    pub is_eager: bool,
    pub(crate) key: NameKey,
}

/// What a [`Mention`] does with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It defines it or, for a condition, sets it.
    Defines,
    /// It changes it in an event, which would bring it into being if need be.
    Introduces,
    /// It is of no use unless the name is defined, or the condition set.
    Requires,
    /// It can do without.
    Reads,
    /// It is a part of the name of a condition.
    Implies,
}

impl Role {
    pub(crate) const COUNT: usize = Self::Implies as usize + 1;
}

/// Stands for a symbol and a name, so that joining files takes no text.
pub(crate) type NameKey = u64;

pub(crate) fn name_key(symbol: Symbol, name: &str) -> NameKey {
    FxBuildHasher.hash_one((symbol, name))
}

/// Gathers the mentions of a file, line by line.
#[derive(Default)]
pub(crate) struct Collector {
    mentions: Vec<Mention>,
    is_eager: bool,
}

impl Collector {
    pub(crate) fn reserve(&mut self, count: usize) {
        self.mentions.reserve(count);
    }

    /// The mentions, in the order of the text.
    pub(crate) fn finish(mut self) -> Vec<Mention> {
        self.mentions.sort_by_key(|mention| mention.token);
        self.mentions.shrink_to_fit();
        self.mentions
    }

    pub(crate) fn take_over(&mut self, mentions: &[Mention], shift: Shift) {
        self.mentions.extend(mentions.iter().map(|it| Mention {
            name: shift.span(it.name),
            token: shift.span(it.token),
            ..*it
        }));
    }

    pub(crate) fn collect(
        &mut self,
        line: &Statement<'_>,
        set: Option<&ConditionSet<'_>>,
        path: &[Statement<'_>],
    ) {
        let in_event = path.first().is_some_and(|root| root.is(RootKey::Event));
        let is_change = path.len() > 1 || line.is(EventKey::Link) || line.is(EventKey::Unlink);
        let is_put_off = (in_event && is_change) || line.is(ContrabandKey::Ship);
        self.is_eager = !is_put_off && !line.is_refused();
        // What `remove` names under it, or after `clear`, need not be there.
        if line.clears {
            return;
        }
        for (argument, token) in line.typed_arguments() {
            self.collect_argument(argument, token, line);
        }
        if line.spec.is_assignment
            && let Ok(assignment) = Assignment::parse(line.node)
        {
            self.add_condition(assignment.name, whole(assignment.name), Role::Defines);
            for name in assignment.value.names() {
                self.add_condition(name, whole(name), Role::Reads);
            }
        }
        // A start tests what `global: ` conditions of other pilots have set, without the prefix.
        if let Some(ConditionSet {
            expression,
            demands,
        }) = set
            && line.key::<StartKey>().is_none()
        {
            // A story goes on well enough if these never hold.
            let is_escape = line.is(MissionKey::ToFail) || line.is(NpcKey::ToDespawn);
            for name in expression.names() {
                let is_needed = !demands.is_never
                    && !is_escape
                    && demands.of(name.text).is_some_and(|it| !it.allows(0));
                self.add_condition(
                    name,
                    whole(name),
                    if is_needed {
                        Role::Requires
                    } else {
                        Role::Reads
                    },
                );
            }
        }
    }

    fn collect_argument(&mut self, argument: Argument, token: Token<'_>, line: &Statement<'_>) {
        let (symbol, role) = match argument {
            Argument::Text | Argument::Number(_) | Argument::Flag | Argument::Word(_) => return,
            // Attributes are many, and no other file bears on them.
            Argument::Declares(Symbol::Attribute) => return,
            Argument::Prose => return self.collect_prose(token),
            Argument::Name(kind) => (Symbol::Object(kind), Role::Requires),
            Argument::Uses(symbol) => (symbol, Role::Requires),
            Argument::Declares(symbol) => (symbol, Role::Defines),
            Argument::Defines(kind) => (Symbol::Object(kind), Role::Defines),
            Argument::Changes(kind) => {
                // A system is nowhere until it has a position.
                let makes = |it: Statement<'_>| kind != Kind::System || it.is(SystemKey::Position);
                let role = if line.children().any(makes) {
                    Role::Introduces
                } else {
                    Role::Requires
                };
                return self.add(Symbol::Object(kind), role, token, whole(token), false);
            }
        };
        self.add(symbol, role, token, whole(token), self.is_eager);
        if let (Argument::Defines(Kind::Outfit), Some(license)) =
            (argument, token.text.strip_suffix(" License"))
        {
            self.add(
                Symbol::License,
                Role::Defines,
                token,
                0..license.len(),
                false,
            );
        }
    }

    fn collect_prose(&mut self, token: Token<'_>) {
        for insert in inserts(token.text) {
            let symbol = match insert.kind {
                InsertKind::Placeholder => Symbol::Placeholder,
                InsertKind::Phrase => Symbol::Object(Kind::Phrase),
                InsertKind::UnclosedPhrase => continue,
                InsertKind::Condition => {
                    self.add_condition(token, insert.name, Role::Reads);
                    continue;
                }
            };
            self.add(symbol, Role::Requires, token, insert.name, false);
        }
    }

    fn add_condition(&mut self, token: Token<'_>, name: std::ops::Range<usize>, role: Role) {
        self.add(Symbol::Condition, role, token, name.clone(), false);
        let sides = token.text[name.clone()].strip_prefix("roll: ");
        if let Some(sides) = sides.filter(|it| parse_number(it).is_none()) {
            self.add(
                Symbol::Condition,
                Role::Reads,
                token,
                name.end - sides.len()..name.end,
                false,
            );
        }
        let subject = condition::built_in(&token.text[name.clone()]).and_then(|it| it.subject);
        if let Some((symbol, part)) = subject {
            let grants = symbol == Symbol::License && role == Role::Defines;
            let role = if grants { Role::Defines } else { Role::Implies };
            self.add(
                symbol,
                role,
                token,
                name.start + part.start..name.start + part.end,
                false,
            );
        }
    }

    fn add(
        &mut self,
        symbol: Symbol,
        role: Role,
        token: Token<'_>,
        name: std::ops::Range<usize>,
        is_eager: bool,
    ) {
        // An empty name is how a file says "none".
        let role = if name.is_empty() && role == Role::Requires {
            Role::Reads
        } else {
            role
        };
        self.mentions.push(Mention {
            symbol,
            role,
            key: name_key(symbol, &token.text[name.clone()]),
            name: token.text_span().part(name),
            token: token.span,
            is_eager,
        });
    }
}

fn whole(token: Token<'_>) -> std::ops::Range<usize> {
    0..token.text.len()
}
