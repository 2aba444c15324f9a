//! Writing a contract's text, from a mission as it is written.

use skywright_analysis::Mission;
use skywright_schema::tables::{
    ActionKey, ConversationKey, DeedKey, DialogKey, DisplayKey, FilterKey, MissionKey, PhraseKey,
};
use skywright_schema::{Argument, Key, Kind, Statement, read};
use skywright_script::{Action, Deed, Dice, Phrase, Phrasebook, numeral};
use skywright_syntax::Node;

use crate::scribe::{Scribe, count};
use crate::terms::Terms;
use crate::wording::expand;
use crate::{Pilot, calendar};

pub(super) struct Draft<'a> {
    pub(super) pilot: &'a Pilot,
    pub(super) terms: Terms,
    pub(super) phrases: Phrasebook<'static>,
    pub(super) dice: Dice,
}

impl Draft<'_> {
    pub(super) fn mission(&mut self, out: &mut Scribe, mission: &Mission<'_>) {
        use MissionKey::*;
        // What is drawn once reads the same in every text.
        for (name, text) in self.terms.placeholders.clone() {
            let text = self.phrases.expand(&text);
            self.terms.put(&name, text);
        }
        if !mission.has(&[Name]) && mission.name().contains('<') {
            out.put(Name, &[&self.fill(mission.name())]);
        }
        self.particulars(out);
        // The texts tell of the ships, so those come first.
        mission.all(&[Npc]).for_each(|it| self.party(out, it));
        let mut triggers = Vec::new();
        for (key, line) in read::<MissionKey>(mission.node).filter(|it| it.1.is_complete()) {
            match key {
                Uuid
                | Failed
                | Npc
                | Deadline
                | DeadlineDate
                | DistanceCalculationSettings
                | Passengers
                | Substitutions => {}
                Source | SourceFilter | Destination | DestinationFilter | Stopover
                | StopoverFilter | Waypoint | WaypointFilter => {}
                Cargo => line.node.children().for_each(|it| out.copy(it)),
                CompleteAt => out.copy(line.node),
                Timer => {
                    let [least, more] = [0, 1].map(|it| line.number(it).map_or(0, count));
                    let frames = least + self.dice.roll(more.max(0).unsigned_abs()) as i64;
                    out.open(Timer, &[&frames], |out| {
                        line.children().for_each(|it| self.line(out, &it))
                    });
                }
                // Blocks of one trigger are one action.
                OnOffer | OnAccept | OnDecline | OnDefer | OnComplete | OnFail | OnAbort
                | OnVisit | OnStopover | OnWaypoint | OnDaily | OnDisabled => {
                    if !triggers.contains(&key) {
                        triggers.push(key);
                        self.action(out, &Vec::from_iter(mission.all(&[key]).map(|it| it.node)));
                    }
                }
                _ => self.line(out, &line),
            }
        }
    }

    /// The places, the load and the date that have been drawn.
    fn particulars(&self, out: &mut Scribe) {
        let terms = &self.terms;
        out.each(MissionKey::Destination, &terms.destination);
        out.each(MissionKey::Stopover, &terms.stopovers);
        for system in &terms.waypoints {
            match *system == self.pilot.here.system {
                true => out.put(MissionKey::Waypoint, &[system, &"visited"]),
                false => out.put(MissionKey::Waypoint, &[system]),
            }
        }
        if let Some(cargo) = terms
            .cargo
            .as_ref()
            .and(terms.placeholders.get("<commodity>"))
        {
            out.put(MissionKey::Cargo, &[cargo, &terms.load.tons]);
        }
        out.each(
            MissionKey::Passengers,
            Some(terms.load.people).filter(|&it| it > 0),
        );
        if let Some(date) = terms.deadline {
            calendar::write(out, MissionKey::DeadlineDate, date);
        }
    }

    pub(super) fn fill(&mut self, text: &str) -> String {
        expand(text, &mut self.phrases, |name| {
            self.terms.placeholders.get(name).cloned()
        })
    }

    /// Writes a line with its prose filled in, and all that is under it likewise.
    pub(super) fn line(&mut self, out: &mut Scribe, line: &Statement<'_>) {
        if line.spec.opens::<FilterKey>() {
            return self.filter(out, line.node);
        } else if line.spec.opens::<ActionKey>() {
            return self.action(out, &[line.node]);
        } else if line.spec.opens::<DialogKey>() {
            return self.dialog(out, line);
        } else if line.spec.opens::<PhraseKey>()
            || line.spec.children().is_none() && line.node.has_children()
        {
            return out.copy(line.node);
        } else if line.spec.argument(0) == Some(Argument::Name(Kind::Conversation)) {
            return self.shared_conversation(out, line);
        } else if line.is(ActionKey::Event) || line.is(DeedKey::Event) {
            let first = line.number(1).map_or(1, count);
            let second = line.number(2).map_or(first, count);
            let days = self.dice.between(first.min(second), first.max(second));
            return out.put(
                DeedKey::Event,
                &[&line.text(0).unwrap_or_default(), &days, &days],
            );
        }
        let mut tokens = Vec::from_iter(line.node.tokens().map(|it| it.text.to_owned()));
        let first = tokens.len() - line.arguments().len();
        for (index, (_, token)) in line
            .typed_arguments()
            .enumerate()
            .filter(|it| it.1.0 == Argument::Prose)
        {
            tokens[first + index] = self.fill(token.text);
        }
        out.tokens(tokens);
        out.under(|out| match line.spec.opens::<DeedKey>() {
            true => self.deeds(
                out,
                &Vec::from_iter(line.children()),
                &Action::parse(line.node).deeds,
            ),
            false => line.children().for_each(|it| self.line(out, &it)),
        });
    }

    /// In an action, `<payment>` and `<fine>` are its own if it has any.
    fn action(&mut self, out: &mut Scribe, blocks: &[Node<'_>]) {
        let sums = self.terms.placeholders.clone();
        let lines = Vec::from_iter(
            blocks
                .iter()
                .flat_map(|&it| read::<ActionKey>(it))
                .map(|it| it.1),
        );
        let deeds = Vec::from_iter(
            blocks
                .iter()
                .flat_map(|&it| Action::parse_trigger(it).deeds),
        );
        blocks.iter().for_each(|&it| self.terms.note_sums(Some(it)));
        out.tokens(
            blocks
                .iter()
                .take(1)
                .flat_map(|it| it.tokens())
                .map(|it| it.text),
        );
        out.under(|out| self.deeds(out, &lines, &deeds));
        self.terms.placeholders = sums;
    }

    /// All the payments of an action become one fixed sum.
    fn deeds(&mut self, out: &mut Scribe, lines: &[Statement<'_>], deeds: &[(Node<'_>, Deed)]) {
        let payments = deeds.iter().map(|(_, deed)| match *deed {
            Deed::Payment { base, rate } => self.terms.payment(base, rate),
            _ => 0,
        });
        let payment = payments.fold(0, i64::saturating_add);
        if payment != 0 {
            out.put(DeedKey::Payment, &[&payment]);
            self.terms
                .put("<payment>", numeral::credits(payment.saturating_abs()));
        }
        // The game loses this flag as it draws a mission up.
        let kept = lines
            .iter()
            .filter(|it| !it.is(ActionKey::CanTriggerAfterFailure));
        for line in kept.filter(|it| !it.is(ActionKey::Payment) && !it.is(DeedKey::Payment)) {
            self.line(out, line);
        }
    }

    /// A dialog becomes the paragraphs that hold now.
    fn dialog(&mut self, out: &mut Scribe, block: &Statement<'_>) {
        let is_shown = |line: &Statement<'_>| {
            line.children()
                .filter(|it| it.is(DisplayKey::ToDisplay))
                .all(|it| self.pilot.passes(it.node))
        };
        let lines = Vec::from_iter(block.children().filter(is_shown));
        let mut paragraphs = Vec::new();
        for line in block.text(0).map(|_| block).into_iter().chain(&lines) {
            let text = match line.text(0) {
                Some(name) if line.spec.argument(0) == Some(Argument::Name(Kind::Phrase)) => {
                    match self.phrases.draw(name) {
                        Some(text) => text,
                        // It is left for the contract to be refused by.
                        None => return out.put(ActionKey::DialogPhrase, &[&name]),
                    }
                }
                Some(text) => text.to_owned(),
                None => self.phrases.draw_from(&Phrase::parse([line.node])),
            };
            paragraphs.push(self.fill(&text));
        }
        if !paragraphs.is_empty() {
            out.open(ActionKey::Dialog, &[], |out| {
                out.each(DialogKey::Paragraph, paragraphs)
            });
        }
    }

    fn shared_conversation(&mut self, out: &mut Scribe, line: &Statement<'_>) {
        let story = self.pilot.snapshot.index.story();
        match line
            .text(0)
            .and_then(|it| story.find(Kind::Conversation, it))
        {
            Some(shared) => out.open(ActionKey::OwnConversation, &[], |out| {
                ConversationKey::table()
                    .read(shared.node().children())
                    .for_each(|it| self.line(out, &it));
            }),
            None => out.copy(line.node),
        }
    }

    /// `distance` is counted from where the mission is offered, wherever the filter is used.
    fn filter(&mut self, out: &mut Scribe, block: Node<'_>) {
        let [distance, near] = [FilterKey::Distance, FilterKey::Near].map(|it| it.spec().words[0]);
        let heading = Vec::from_iter(block.tokens().map(|it| self.fill(it.text)));
        let origin = &*self.pilot.here.system;
        out.tokens(heading);
        out.under(|out| {
            for line in block.children() {
                out.copy_as(line, |tokens| {
                    if let Some(key) = tokens
                        .iter()
                        .take(2)
                        .position(|&it| it == distance)
                        .filter(|&it| it + 1 < tokens.len())
                    {
                        tokens.splice(key..=key, [near, origin]);
                    }
                });
            }
        });
    }
}
