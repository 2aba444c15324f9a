//! The help for a key, and for the arguments that are no names.

use skywright_schema::attribute::{self, Attribute};
use skywright_schema::tables::{ConditionKey, ConversationKey, ParagraphKey};
use skywright_schema::{Argument, KeySpec, Statement, Symbol};
use skywright_script::Ending;
use skywright_syntax::Token;

use crate::complete::SCRIPT_WORDS;
use crate::figures::{self, number};
use crate::hint::{by_the_second, unit_of};
use crate::markdown::Page;

pub(super) fn describe(line: &Statement<'_>, token: Token<'_>) -> Option<String> {
    if line.is(ConditionKey::Test) || line.spec.is_assignment {
        return SCRIPT_WORDS
            .iter()
            .find(|it| it.word == token.text)
            .map(|it| it.help.to_owned());
    }
    if let Some(ending) = Ending::from_keyword(token.text)
        .filter(|_| line.is(ParagraphKey::Ending) || line.is(ConversationKey::Branch))
    {
        return Some(format!(
            "Ends the conversation. {}.",
            figures::ending(ending)
        ));
    }
    let argument = line
        .typed_arguments()
        .find(|it| it.1.span == token.span)
        .map(|it| it.0);
    // A page over every paragraph would only be in the way of reading it.
    if argument == Some(Argument::Prose) || argument == Some(Argument::Text) {
        return None;
    }
    let attribute = line
        .text(0)
        .filter(|_| line.spec.argument(0) == Some(Argument::Declares(Symbol::Attribute)));
    let mut page = Page::default();
    match attribute.map(|name| (name, attribute::find(name))) {
        Some((name, Some(attribute))) => page.paragraph(of_attribute(name, attribute)),
        Some((_, None)) => page.paragraph(
            "The game gives this attribute no meaning, and only adds it up over a ship.",
        ),
        None => page.paragraph(of_key(line.spec)),
    }
    let numbers = line
        .typed_arguments()
        .filter(|it| argument.is_none() || attribute.is_some() || it.1.span == token.span);
    for (argument, token) in numbers.take(4) {
        if let (Some(value), Some(unit), Some(converted)) = (
            token.number(),
            unit_of(line, argument),
            by_the_second(line, argument, token),
        ) {
            page.paragraph(format!("{} {unit}: {converted}", number(value)));
        }
    }
    page.finish()
}

/// How a key is written, and what it is for.
pub(crate) fn of_key(spec: &KeySpec) -> String {
    let notes = String::from_iter(spec.notes().map(|it| format!(" {it}")));
    format!("```\n{spec}\n```\n\n{}{notes}", spec.help)
}

pub(super) fn of_attribute(name: &str, attribute: &Attribute) -> String {
    format!(
        "```\n\"{name}\" <{}>\n```\n\n{}",
        attribute.unit, attribute.help
    )
}
