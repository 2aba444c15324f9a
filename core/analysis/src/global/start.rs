//! Starts that the game drops, or that strand a new pilot.

use skywright_schema::tables::{AccountKey, DeedKey, StartKey};
use skywright_schema::{Kind, Statement, attribute};
use skywright_script::{Conversation, StepKind};
use skywright_universe::{Loadout, Merged, Planet};

use super::{Context, Subject};
use crate::Code;
use crate::findings::{Findings, quoted};

pub(super) fn check<'a>(context: &Context<'a>, subject: Subject<'a>, findings: &mut Findings) {
    for root in subject.lines(&subject.file.outline.starts) {
        let mut merged = Merged::default();
        match subject.file.owner_of(root.node.span()) {
            Some(it) if !context.is_last_checked(subject, it) => continue,
            Some(it) => merged = context.merged(Kind::Start, &it.name),
            None => drop(merged.apply(subject.number, &root)),
        }
        let start = Start {
            context,
            root,
            merged,
        };
        if !findings.has_garbled(root.node.subtree_span()) {
            start.check_place(findings);
            start.check_introduction(findings);
            start.check_means(findings);
        }
    }
}

struct Start<'a, 'b> {
    context: &'b Context<'a>,
    root: Statement<'a>,
    merged: Merged<'a, usize>,
}

impl<'a> Start<'a, '_> {
    fn last(&self, keys: &[StartKey]) -> Option<Statement<'a>> {
        self.merged
            .parts()
            .map(|it| it.line)
            .rfind(|line| keys.iter().any(|&key| line.is(key)))
    }

    /// The line, if it is in this root, or else the root.
    fn span_of(&self, line: &Statement<'_>) -> skywright_syntax::Span {
        let is_here = std::ptr::eq(line.node.tree(), self.root.node.tree())
            && self.root.node.subtree_span().contains(line.node.span());
        if is_here {
            line.node.span()
        } else {
            self.root.node.span()
        }
    }

    fn check_place(&self, findings: &mut Findings) {
        let universe = self.context.universe;
        let Some((system, planet)) = self
            .last(&[StartKey::System])
            .zip(self.last(&[StartKey::Planet]))
        else {
            return findings.report(
                Code::InvalidStart,
                self.root.node.span(),
                || "the game drops a start that lacks a `system` or a `planet`",
            );
        };
        let home = planet
            .text(0)
            .and_then(|it| universe.homes(universe.find::<Planet>(it)?.0).first());
        if let Some(home) = home
            .map(|&it| universe.name(it))
            .filter(|&it| Some(it) != system.text(0))
        {
            findings.report(Code::InvalidStart, self.span_of(&planet), || {
                format!(
                    "the game drops this start, since its planet is in {} and not in its system",
                    quoted(home)
                )
            });
        }
    }

    /// The line that gives the introduction, and the conversation itself.
    fn introduction(&self) -> Option<(Statement<'a>, Statement<'a>)> {
        let line = self.last(&[StartKey::OwnConversation, StartKey::Conversation])?;
        match line.is(StartKey::OwnConversation) {
            true => Some((line, line)),
            false => Some((
                line,
                self.context
                    .history(Kind::Conversation, line.text(0)?)
                    .pop()?
                    .1,
            )),
        }
    }

    fn check_introduction(&self, findings: &mut Findings) {
        if self
            .last(&[StartKey::OwnConversation, StartKey::Conversation])
            .is_none()
        {
            findings.report(
                Code::InvalidStart,
                self.root.node.span(),
                || "the game drops a start that has no `conversation` to ask for the pilot's name",
            );
        }
        let Some((line, conversation)) = self.introduction() else {
            return;
        };
        if !Conversation::parse(conversation.node)
            .graph
            .node_weights()
            .any(|it| it.kind == StepKind::Name)
        {
            findings.report(Code::InvalidStart, self.span_of(&line), || {
                "the game drops this start, since its conversation has no `name` line to ask for the pilot's"
            });
        }
    }

    fn check_means(&self, findings: &mut Findings) {
        let universe = self.context.universe;
        let actions = self
            .introduction()
            .into_iter()
            .flat_map(|(_, it)| it.children())
            .flat_map(|it| it.children());
        if self.last(&[StartKey::Ship, StartKey::Variant]).is_some() || { actions }
            .any(|it| it.is(DeedKey::GiveShip) || it.is(DeedKey::Payment))
        {
            return;
        }
        let Some(account) = self.last(&[StartKey::Account]) else {
            return;
        };
        let credits = account
            .children()
            .filter(|it| it.is(AccountKey::Credits))
            .last()
            .and_then(|it| it.number(0))
            .unwrap_or_default();
        let planet = self
            .last(&[StartKey::Planet])
            .and_then(|it| universe.find::<Planet>(it.text(0)?));
        let shops = planet
            .into_iter()
            .flat_map(|(_, it)| &it.shipyards)
            .filter_map(|&id| universe.get(id));
        let prices = shops
            .flat_map(|it| &it.stock)
            .filter_map(|&id| Some(Loadout::of(universe, id)?.totals.get(attribute::COST)));
        if let Some(cheapest) = prices.reduce(f64::min).filter(|&it| it > credits) {
            findings.report(Code::UnaffordableStart, self.span_of(&account), || {
                format!("the pilot has no ship and {credits} credits, and the cheapest ship here costs {cheapest}")
            });
        }
    }
}
