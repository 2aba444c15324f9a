//! Objects that nothing makes use of.

use skywright_schema::tables::{EventKey, OutfitKey};
use skywright_schema::{Kind, Symbol};
use skywright_syntax::Token;
use skywright_universe::{Definition, Outfitter, Shipyard};

use super::{Context, Subject};
use crate::findings::{Findings, Report, quoted};
use crate::{Code, Role};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    let is_unused = |it: &&Definition| {
        !context
            .index
            .has(Symbol::Object(it.kind), &it.name, Role::Requires)
    };
    let advise = |definition: &Definition, message: String| {
        let token = Token {
            text: &definition.name,
            span: definition.name_span,
        };
        let near = context.suggestion(Symbol::Object(definition.kind), &definition.name);
        let is_sequel = |near: &&str| {
            near.replace(char::is_numeric, "") == definition.name.replace(char::is_numeric, "")
        };
        Report::from(message).or_maybe(
            token,
            near.as_deref()
                .filter(|it| !is_sequel(it) && is_patched(definition.kind)),
        )
    };
    // The game's own code names some of the game's objects.
    for definition in subject
        .definitions(subject.file.definitions())
        .filter(|_| subject.source > 0)
        .filter(is_unused)
    {
        if let Some(lack) =
            lack(context, subject, definition).filter(|_| context.is_first(subject, definition))
        {
            findings.report(Code::UnusedDefinition, definition.name_span, || {
                advise(
                    definition,
                    format!(
                        "nothing {lack} the {} {}",
                        definition.kind,
                        quoted(&definition.name)
                    ),
                )
            });
        }
    }
    for change in subject
        .definitions(subject.file.changes())
        .filter(|it| is_patched(it.kind))
        .filter(is_unused)
    {
        if context
            .index
            .roots(change.kind, &change.name)
            .next()
            .is_none()
            && !roams(subject, change)
        {
            findings.report(Code::StrayChange, change.name_span, || {
                advise(
                    change,
                    format!(
                        "this makes a new {} {}, which nothing uses",
                        change.kind,
                        quoted(&change.name)
                    ),
                )
            });
        }
    }
}

/// Whether a definition is often meant to add to one that exists, so that a typo makes a new one.
fn is_patched(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Fleet | Kind::Government | Kind::Outfitter | Kind::Shipyard | Kind::Wormhole
    )
}

/// Whether it is a shop that picks its own planets.
fn roams(subject: Subject<'_>, definition: &Definition) -> bool {
    let is_shop = matches!(definition.kind, Kind::Outfitter | Kind::Shipyard);
    let mut lines = subject
        .file
        .statement(definition)
        .into_iter()
        .flat_map(|it| it.children());
    is_shop && lines.any(|line| line.spec.restarts.is_none() && line.spec.children().is_some())
}

/// What would have to be done with the object for it to matter.
fn lack(
    context: &Context<'_>,
    subject: Subject<'_>,
    definition: &Definition,
) -> Option<&'static str> {
    let (name, root) = (&*definition.name, subject.file.statement(definition)?);
    let (is_idle, lack) = match definition.kind {
        Kind::Conversation => (true, "shows"),
        Kind::Fleet | Kind::Hazard | Kind::Minable => (true, "spawns"),
        Kind::Event => (
            !root.children().any(|it| it.is(EventKey::Date)),
            "gives a date to, or sets off,",
        ),
        Kind::Outfit => (
            root.children().any(|it| it.is(OutfitKey::Category)) && !name.ends_with(" License"),
            "sells, carries or gives",
        ),
        Kind::Ship => (true, "sells, spawns or gives"),
        Kind::Outfitter => (
            !context.universe.find::<Outfitter>(name)?.1.roams(),
            "opens",
        ),
        Kind::Shipyard => (!context.universe.find::<Shipyard>(name)?.1.roams(), "opens"),
        _ => return None,
    };
    is_idle.then_some(lack)
}
