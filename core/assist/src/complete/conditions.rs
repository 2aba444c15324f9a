//! Tests and assignments.

use skywright_schema::condition::{self, DERIVED, MissionState, SHARED};
use skywright_schema::{Kind, Symbol};

use super::line::Typing;
use super::{Offer, names};
use crate::Cursor;

/// A word that begins a test or an assignment.
pub(crate) struct ScriptWord {
    pub(crate) word: &'static str,
    pub(crate) help: &'static str,
    assigns: bool,
    takes_a_name: bool,
}

pub(crate) const SCRIPT_WORDS: [ScriptWord; 9] = {
    const fn word(
        word: &'static str,
        assigns: bool,
        takes_a_name: bool,
        help: &'static str,
    ) -> ScriptWord {
        ScriptWord {
            word,
            help,
            assigns,
            takes_a_name,
        }
    }
    [
        word("has", false, true, "Holds if the condition is not 0."),
        word("not", false, true, "Holds if the condition is 0."),
        word("never", false, false, "Never holds."),
        word("and", false, false, "Holds if all the tests under it do."),
        word("or", false, false, "Holds if any test under it does."),
        word("min", false, false, "The least of the values under it."),
        word("max", false, false, "The greatest of the values under it."),
        word("set", true, true, "Makes the condition 1."),
        word("clear", true, true, "Makes the condition 0."),
    ]
};

pub(super) fn in_test<'a>(cursor: Cursor<'a>, typing: &Typing<'a>) -> Vec<Offer<'a>> {
    in_line(cursor, typing, false)
}

pub(super) fn in_assignment<'a>(cursor: Cursor<'a>, typing: &Typing<'a>) -> Vec<Offer<'a>> {
    in_line(cursor, typing, true)
}

fn in_line<'a>(cursor: Cursor<'a>, typing: &Typing<'a>, assigns: bool) -> Vec<Offer<'a>> {
    let typed = typing.typed;
    let mut words = SCRIPT_WORDS.iter().filter(|it| it.assigns == assigns);
    let is_operator =
        |token: &str| !token.contains(char::is_alphanumeric) && !matches!(token, ")" | "++" | "--");
    match typing.words()[..] {
        // Among keys, thousands of conditions would hide the rest, so they wait for a quotation mark.
        [] if typing.mark.is_none() => {
            let bare = if assigns || typed.is_empty() {
                Vec::new()
            } else {
                names(cursor, typed, false)
            };
            words
                .map(|it| Offer::Word(it.word, it.help.into()))
                .chain(bare)
                .collect()
        }
        [] => names(cursor, typed, assigns),
        [first] if words.any(|it| it.word == first && it.takes_a_name) => {
            names(cursor, typed, assigns)
        }
        // After an operator there mostly comes a number, which no menu should get in the way of.
        [.., last]
            if is_operator(last)
                && (typing.mark.is_some() || typed.starts_with(char::is_alphabetic)) =>
        {
            names(cursor, typed, false)
        }
        [first] if typing.mark.is_none() && SCRIPT_WORDS.iter().all(|it| it.word != first) => {
            let operators: &[&str] = if assigns {
                &["=", "+=", "-=", "++", "--", "*=", "/=", "<?=", ">?="]
            } else {
                &["==", "!=", "<", "<=", ">", ">="]
            };
            operators
                .iter()
                .map(|it| Offer::Word(it, "".into()))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The conditions that can be read or, with `assigns`, changed.
pub(super) fn names<'a>(cursor: Cursor<'a>, typed: &str, assigns: bool) -> Vec<Offer<'a>> {
    let offer = |name: String, source| Offer::Name(Symbol::Condition, name.into(), source);
    let prefixes = || condition::prefixes().filter(|it| !assigns || !it.is_read_only);
    let with_subjects = |prefix: condition::Prefix| {
        let subjects = prefix
            .subject
            .into_iter()
            .flat_map(|symbol| names::defined(cursor, symbol));
        subjects.map(move |(name, source)| offer(format!("{}: {name}", prefix.words), Some(source)))
    };
    let set = names::defined(cursor, Symbol::Condition).into_iter();
    let mut all = Vec::from_iter(
        set.map(|(name, source)| Offer::Name(Symbol::Condition, name.into(), Some(source))),
    );
    let head = typed.split_once(':').map(|it| it.0);
    if let Some(prefix) = prefixes().find(|it| Some(it.words) == head) {
        all.extend(with_subjects(prefix));
        return all;
    }
    if !assigns {
        use MissionState::*;
        // The rarer states would treble the list, so they wait for a colon.
        let states = [Done, Offered, Active, Failed, Declined, Aborted];
        let states = &states[..if head.is_some() { states.len() } else { 3 }];
        for (mission, source) in names::defined(cursor, Symbol::Object(Kind::Mission)) {
            all.extend(
                states
                    .iter()
                    .map(|state| offer(state.of(mission), Some(source))),
            );
        }
        let events = prefixes().filter(|it| it.subject == Some(Symbol::Object(Kind::Event)));
        all.extend(events.flat_map(with_subjects));
    }
    let whole = SHARED.iter().chain(if assigns { &[] } else { DERIVED });
    all.extend(whole.map(|&name| Offer::Name(Symbol::Condition, name.into(), None)));
    all.extend(prefixes().map(|it| offer(format!("{}: ", it.words), None)));
    all.sort_by_key(|it| !matches!(it, Offer::Name(_, _, Some(1..))));
    all
}
