//! Keys, and what the schema lets follow them.

use skywright_schema::tables::{
    ActionKey, AssignmentKey, ConditionKey, ConversationKey, DeedKey, EventKey, FilterKey,
    MissionKey, ParagraphKey, PlanetKey, StartKey, SystemKey, WordListKey,
};
use skywright_schema::{Argument, Key, KeySpec, Modifier, Repeat, Symbol};
use skywright_script::{Conversation, Ending};
use skywright_syntax::parse_number;
use skywright_universe::WeaponKind;

use super::line::Typing;
use super::{Offer, conditions, names, snippets};
use crate::{Cursor, figures};

/// All that the token may become.
pub(super) fn offers<'a>(cursor: Cursor<'a>, typing: &Typing<'a>) -> Vec<Offer<'a>> {
    let (modifier, words) = split_modifier(typing);
    let mut offers = Vec::new();
    // A quotation mark where a paragraph may stand begins one.
    if typing.mark.is_none() || !is_prose(typing) {
        let allowed = typing
            .table
            .keys
            .iter()
            .filter(|it| modifier.is_none_or(|word| !it.refused.contains(&word)));
        let begun =
            allowed.filter(|it| it.words.len() > words.len() && it.words.starts_with(&words));
        offers
            .extend(begun.map(|it| Offer::Key(it, words.len(), it.words[words.len()..].join(" "))));
    }
    if typing.words().is_empty() && typing.mark.is_none() {
        let modifiers = typing
            .table
            .modifiers
            .iter()
            .filter(|&&it| it != Modifier::Clear);
        let is_key = |word| typing.table.keys.iter().any(|it| it.words == [word]);
        offers.extend(
            modifiers
                .map(|it| it.keyword())
                .filter(|&it| !is_key(it))
                .map(|it| Offer::Word(it, "".into())),
        );
        offers.extend(snippets::under(typing.table).map(Offer::Snippet));
    }
    for (spec, argument) in arguments(typing) {
        offers.extend(for_argument(cursor, typing, spec, argument));
    }
    offers
}

/// Whether the token is text for the player.
pub(super) fn is_prose(typing: &Typing<'_>) -> bool {
    arguments(typing).iter().any(|it| it.1 == Argument::Prose)
}

fn split_modifier<'a>(typing: &Typing<'a>) -> (Option<Modifier>, Vec<&'a str>) {
    let mut words = typing.words();
    let modifier = typing
        .table
        .modifiers
        .iter()
        .copied()
        .find(|it| words.first() == Some(&it.keyword()));
    words.drain(..usize::from(modifier.is_some()));
    (modifier, words)
}

/// What the token is, by each form of its key that the tokens before it fit.
fn arguments(typing: &Typing<'_>) -> Vec<(&'static KeySpec, Argument)> {
    let (_, words) = split_modifier(typing);
    let spelled = || {
        typing
            .table
            .keys
            .iter()
            .filter(|it| words.starts_with(it.words))
    };
    let longest = spelled().map(|it| it.words.len()).max();
    let is_half_a_key = longest == Some(0)
        && typing
            .table
            .keys
            .iter()
            .any(|it| !words.is_empty() && it.words.starts_with(&words));
    let next = |spec: &'static KeySpec| {
        let given = &words[spec.words.len()..];
        let fits = |(index, text): (usize, &&str)| {
            !matches!(spec.argument(index), Some(Argument::Number(_)))
                || parse_number(text).is_some()
        };
        Some((
            spec,
            spec.argument(given.len())
                .filter(|_| given.iter().enumerate().all(fits))?,
        ))
    };
    spelled()
        .filter(|it| Some(it.words.len()) == longest && !is_half_a_key)
        .filter_map(next)
        .collect()
}

fn for_argument<'a>(
    cursor: Cursor<'a>,
    typing: &Typing<'a>,
    spec: &'static KeySpec,
    argument: Argument,
) -> Vec<Offer<'a>> {
    let words =
        |words: &[&'a str]| Vec::from_iter(words.iter().map(|it| Offer::Word(it, "".into())));
    let is_among = |others: &[&KeySpec]| others.iter().any(|&it| std::ptr::eq(it, spec));
    let assignments = [
        ActionKey::Assignment.spec(),
        DeedKey::Assignment.spec(),
        EventKey::Assignment.spec(),
        StartKey::Assignment.spec(),
        AssignmentKey::Assignment.spec(),
    ];
    let is_listed_attribute = typing.table.is::<WordListKey>()
        && typing
            .path
            .last()
            .is_some_and(|it| it.is(FilterKey::Attributes));
    match argument {
        Argument::Name(_) if spec.words == ["gun"] => names::weapons(cursor, WeaponKind::Gun),
        Argument::Name(_) if spec.words == ["turret"] => names::weapons(cursor, WeaponKind::Turret),
        Argument::Uses(Symbol::Image) => names::sprites(cursor, typing, spec),
        Argument::Name(kind) | Argument::Changes(kind) => names::of_kind(cursor, kind),
        // To name one that exists is to add to it.
        Argument::Defines(kind)
            if spec.repeat == Repeat::Merges && spec.required.first() == Some(&argument) =>
        {
            names::of_kind(cursor, kind)
        }
        Argument::Uses(symbol) | Argument::Declares(symbol) => names::all(cursor, symbol),
        Argument::Word(all) => words(all),
        Argument::Prose if is_among(&[MissionKey::Cargo.spec()]) => words(&["random"])
            .into_iter()
            .chain(names::all(cursor, Symbol::Commodity))
            .collect(),
        Argument::Flag => words(&["true", "false"]),
        _ if is_among(&[ConditionKey::Test.spec()]) => conditions::in_test(cursor, typing),
        _ if is_among(&assignments) => conditions::in_assignment(cursor, typing),
        _ if is_among(&[ConversationKey::Goto.spec(), ParagraphKey::Goto.spec()]) => {
            labels(typing, false)
        }
        _ if is_among(&[ConversationKey::Label.spec()]) => labels(typing, true),
        _ if is_among(&[ConversationKey::Branch.spec()]) => {
            labels(typing, false).into_iter().chain(endings()).collect()
        }
        _ if is_among(&[ParagraphKey::Ending.spec()]) => endings().collect(),
        _ if is_listed_attribute
            || is_among(&[
                FilterKey::Attributes.spec(),
                PlanetKey::Attributes.spec(),
                SystemKey::Attributes.spec(),
            ]) =>
        {
            let mut known = Vec::from_iter(cursor.snapshot.universe.atlas().attributes());
            known.sort_unstable();
            words(&known)
        }
        _ => Vec::new(),
    }
}

/// The labels of the conversation, or else the names that it jumps to and has no label for.
fn labels<'a>(typing: &Typing<'a>, are_missing: bool) -> Vec<Offer<'a>> {
    let Some(line) = typing
        .path
        .iter()
        .rfind(|it| it.spec.words == ["conversation"])
    else {
        return Vec::new();
    };
    let conversation = Conversation::parse(line.node);
    let broken = conversation
        .label_uses
        .iter()
        .filter(|it| it.label.is_none());
    match are_missing {
        true => broken.map(|it| Offer::Label(it.name.text)).collect(),
        false => conversation
            .labels()
            .map(|it| Offer::Label(it.text))
            .collect(),
    }
}

fn endings<'a>() -> impl Iterator<Item = Offer<'a>> {
    Ending::ALL
        .into_iter()
        .map(|it| Offer::Word(it.keyword(), figures::ending(it).into()))
}
