//! Texts that lack what another definition should give them.

use rustc_hash::{FxHashMap, FxHashSet};
use skywright_schema::tables::NewsKey;
use skywright_schema::{Kind, Symbol, placeholder};

use super::{Context, Subject};
use crate::findings::{Findings, Report};
use crate::local::placeholder::Provisions;
use crate::{Code, Mention, Role};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    check_news(context, subject, findings);
    check_shared_conversations(context, subject, findings);
}

fn check_news<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for (definition, root) in subject
        .roots(Kind::News)
        .filter(|(it, _)| context.is_last_checked(subject, it))
    {
        let is_changed_later = context.index.has(
            Symbol::Object(Kind::News),
            &definition.name,
            Role::Introduces,
        );
        let is_silenced = root.children().any(|it| it.removes());
        let merged = context.merged(Kind::News, &definition.name);
        let lack = [(NewsKey::Message, "message"), (NewsKey::Name, "name")]
            .into_iter()
            .find(|&(key, _)| !merged.parts().any(|it| it.line.is(key)));
        if let Some((_, key)) = lack.filter(|_| {
            !is_changed_later && !is_silenced && !findings.has_garbled(root.node.subtree_span())
        }) {
            findings.report(Code::IncompleteDefinition, definition.name_span, || {
                format!("the game never shows news that has no `{key}`; add one")
            });
        }
    }
}

/// The placeholders of a named conversation are filled by the mission that shows it.
fn check_shared_conversations<'a>(
    context: &Context<'a>,
    subject: Subject<'a>,
    findings: &mut Findings,
) {
    let mut conversations = FxHashMap::default();
    for mission in subject.hosts() {
        if findings.has_garbled(mission.node.subtree_span()) {
            continue;
        }
        let mentions = subject.file.mentions_in(mission.node.subtree_span());
        let mut provisions = None;
        for shown in mentions
            .iter()
            .filter(|it| it.symbol == Symbol::Object(Kind::Conversation))
        {
            let name = subject.file.name_of(shown);
            let found = conversations
                .entry(name)
                .or_insert_with(|| placeholders_in(context, name));
            let Some((holder, placeholders)) = found else {
                continue;
            };
            let provisions = provisions.get_or_insert_with(|| Provisions::of(&mission, mentions));
            if let Some((used, lack)) = (placeholders.iter())
                .find_map(|it| Some((it, provisions.lack(holder.file.name_of(it))?)))
            {
                findings.report(Code::EmptyPlaceholder, shown.token, || {
                    let name = holder.file.name_of(used);
                    Report::from(format!(
                        "this conversation uses {name}, but the mission has no {lack}"
                    ))
                    .related("used here", holder.at(used.name))
                });
            }
        }
    }
}

/// The file of a named conversation, and the first use in it of each of the game's placeholders.
fn placeholders_in<'a>(
    context: &Context<'a>,
    name: &str,
) -> Option<(Subject<'a>, Vec<&'a Mention>)> {
    let (holder, root) = context.history(Kind::Conversation, name).pop()?;
    let mut seen = FxHashSet::default();
    let mentions = holder.file.mentions_in(root.node.subtree_span()).iter();
    let placeholders = mentions.filter(|it| {
        it.symbol == Symbol::Placeholder
            && seen.insert(it.key)
            && placeholder::source(holder.file.name_of(it)).is_some()
    });
    Some((holder, placeholders.collect()))
}
