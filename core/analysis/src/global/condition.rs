//! Conditions that are read and never set, or set and never read.

use skywright_schema::condition::{self, BuiltIn, EVENT_PREFIX, MissionState};
use skywright_schema::{Kind, Symbol};
use skywright_syntax::Token;

use super::Context;
use crate::findings::{Findings, Report, quoted};
use crate::{Code, Mention, Role, SourceFile};

pub(super) fn check(
    context: &Context<'_>,
    file: &SourceFile,
    mention: &Mention,
    findings: &mut Findings,
) {
    if mention.role == Role::Defines {
        return check_write(context, file.token_of(mention), mention, findings);
    }
    if context.index.has_any(mention.key, &[Role::Defines]) {
        return;
    }
    let token = file.token_of(mention);
    let built_in = condition::built_in(token.text);
    if built_in
        .as_ref()
        .is_some_and(|it| has_subject(context, token.text, it))
    {
        return;
    }
    let owner = file.owner_of(token.span);
    // A test also reads what its `test-data` brings, and fails by itself on a slip.
    if owner.is_some_and(|it| it.kind == Kind::Test) {
        return;
    }
    let name = || quoted(token.text);
    let (reason, near) = match built_in {
        None => (
            format!("nothing sets {}", name()),
            meant_condition(context, token.text),
        ),
        Some(built_in) => {
            let Some((lack, near)) = missing_subject(context, token.text, built_in) else {
                return;
            };
            (format!("{lack}, so {} is always 0", name()), near)
        }
    };
    let is_slip = near
        .as_ref()
        .is_some_and(|near| !is_sibling(near, token.text));
    let is_patch = owner.is_some_and(|it| mends_old_saves(&it.name));
    let code = if (mention.role == Role::Requires || is_slip) && !is_patch {
        Code::UnsetCondition
    } else {
        Code::IdleTest
    };
    findings.report(code, token.span, || {
        Report::from(reason).or_maybe(token, near.as_deref())
    });
}

/// Whether two names differ only in words with digits. Such names are alike by design.
pub(super) fn is_sibling(a: &str, b: &str) -> bool {
    let words = |text| {
        str::split(text, [' ', ':'])
            .filter(|it: &&str| !it.contains(|it: char| it.is_ascii_digit()))
    };
    let letters = |text: &str| text.replace(|it: char| it.is_ascii_digit(), "");
    words(a).eq(words(b)) || letters(a) == letters(b)
}

/// Whether a mission's name says that it is for pilots from an older version, whose conditions
/// may be ones that nothing gives any more.
pub(super) fn mends_old_saves(name: &str) -> bool {
    let mut words = name.split(|it: char| !it.is_alphabetic());
    let is_a_fix = words
        .clone()
        .next_back()
        .is_some_and(|it| it.eq_ignore_ascii_case("fix"));
    is_a_fix
        || words.any(|word| {
            ["patch", "compatibility"]
                .iter()
                .any(|it| word.eq_ignore_ascii_case(it))
        })
}

fn check_write(
    context: &Context<'_>,
    token: Token<'_>,
    mention: &Mention,
    findings: &mut Findings,
) {
    /// The game reads these, or other pilots do.
    const READ_ELSEWHERE: [&str; 4] = ["language: ", "global: ", "pilot: ", condition::SEED];
    if let Some(built_in) = condition::built_in(token.text) {
        // The story may set a mission's state, or an event's, for one that does not exist.
        let is_kept_by_game = matches!(
            built_in.subject,
            Some((Symbol::Object(Kind::Government | Kind::Planet), _))
        );
        if let Some((lack, near)) =
            missing_subject(context, token.text, built_in).filter(|_| is_kept_by_game)
        {
            findings.report(Code::UndefinedReference, token.span, || {
                Report::from(lack).or_maybe(token, near.as_deref())
            });
        }
    } else if !context
        .index
        .has_any(mention.key, &[Role::Requires, Role::Reads])
        && !READ_ELSEWHERE
            .iter()
            .any(|prefix| token.text.starts_with(prefix))
    {
        findings.report(Code::UnreadCondition, token.span, || {
            format!("nothing reads {}", quoted(token.text))
        });
    }
}

/// Whether all that the name speaks of is defined.
fn has_subject(context: &Context<'_>, name: &str, built_in: &BuiltIn) -> bool {
    let subject = built_in.subject.clone();
    subject.is_none_or(|(symbol, range)| context.index.is_defined(symbol, &name[range]))
}

/// Says what the name lacks, and gives it with the nearest subject that there is.
fn missing_subject(
    context: &Context<'_>,
    name: &str,
    built_in: BuiltIn,
) -> Option<(String, Option<String>)> {
    let is_missing = !has_subject(context, name, &built_in);
    let (symbol, range) = built_in.subject?;
    let subject = &name[range.clone()];
    is_missing.then(|| {
        let near = context.suggestion(symbol, subject);
        let mended = near.map(|near| [&name[..range.start], &near, &name[range.end..]].concat());
        (
            format!("no {symbol} {} is defined", quoted(subject)),
            mended,
        )
    })
}

fn meant_condition(context: &Context<'_>, name: &str) -> Option<String> {
    let exists = |kind, name: &str| context.index.is_defined(Symbol::Object(kind), name);
    let done = MissionState::Done;
    let (head, tail) = name.rsplit_once(':').unwrap_or((name, ""));
    let tail = tail.trim();
    if exists(Kind::Event, name) {
        Some(format!("{EVENT_PREFIX}{name}"))
    } else if exists(Kind::Mission, name) {
        Some(done.of(name))
    } else if head.eq_ignore_ascii_case("event") && exists(Kind::Event, tail) {
        Some(format!("{EVENT_PREFIX}{tail}"))
    } else if let Some(near) = context.suggestion(Symbol::Condition, name) {
        Some(near.to_string())
    } else if exists(Kind::Mission, head) {
        let synonyms = [
            ("com", done),
            ("fin", done),
            ("suc", done),
            ("acc", MissionState::Active),
        ];
        let stems = MissionState::ALL
            .into_iter()
            .map(|state| (&state.word()[..3], state))
            .chain(synonyms);
        let (_, state) = { stems }
            .find(|(stem, _)| tail.to_lowercase().starts_with(stem) && !tail.contains(' '))?;
        Some(state.of(head))
    } else {
        None
    }
}
