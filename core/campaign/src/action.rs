//! Whether an action can be done, and doing it.

use std::collections::BTreeMap;
use std::sync::Arc;

use skywright_analysis::speech_of;
use skywright_schema::tables::{ActionKey, DialogKey, MissionKey};
use skywright_schema::{Argument, Key, Kind, Statement, attribute, read};
use skywright_script::{Action, Deed, Ending, Form, Host, Library};
use skywright_syntax::Node;
use skywright_universe::Filter;
use uuid::Uuid;

use crate::account::DEBT;
use crate::contract::payment_of;
use crate::explore::{Sign, address};
use crate::hold::attribute_of;
use crate::{Anchor, Occurrence, Page, Pilot, Prompt, Turn, calendar};

/// On whose behalf, and how, something is done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cue {
    pub(crate) mission: Option<Uuid>,
    /// The ship that `<ship>` stands for, if not the flagship.
    pub(crate) ship: Option<Uuid>,
    /// Whether its dialog or conversation is shown. Those of some triggers never are.
    pub(crate) is_seen: bool,
    /// Whether the player's answer accepts or declines the mission.
    pub(crate) is_offer: bool,
}

impl Cue {
    pub(crate) fn of(mission: Uuid, is_seen: bool) -> Self {
        Self {
            mission: Some(mission),
            is_seen,
            ..Self::default()
        }
    }
}

/// A pilot, as the script of some mission sees it.
pub(crate) struct Actor<'a> {
    pub(crate) pilot: &'a mut Pilot,
    pub(crate) cue: Cue,
}

impl Host for Actor<'_> {
    fn get(&mut self, name: &str) -> i64 {
        self.pilot.get(name)
    }

    fn set(&mut self, name: &str, value: i64) {
        self.pilot.set(name, value);
    }

    fn perform(&mut self, deed: &Deed) {
        self.pilot.carry_out(deed, Some(self.cue));
    }

    fn word(&mut self, text: &str) -> String {
        self.pilot.worded(text, self.cue.ship)
    }
}

impl Pilot {
    /// Whether the pilot has all that an action takes or asks for, and is where it must be.
    pub(crate) fn can_do(&self, action: Node<'_>, has_failed: bool) -> bool {
        let is_for_failure = MissionKey::table()
            .parse(action)
            .is_some_and(|it| it.is(MissionKey::OnFail));
        let lines = || read::<ActionKey>(action);
        // Of the demands for one outfit, only the last counts.
        let demands = lines()
            .filter(|it| it.0 == ActionKey::Require)
            .map(|(_, line)| {
                (
                    line.text(0).unwrap_or_default(),
                    line.number(1).map_or(1, |it| it as i64),
                )
            });
        let demands = BTreeMap::from_iter(demands);
        let is_allowed = |(key, line): (ActionKey, Statement<'_>)| match key {
            ActionKey::System => self.is_in_a_system_of(&Filter::parse(line.node)),
            ActionKey::Planet => self.is_on_a_planet_of(&Filter::parse(line.node)),
            _ => true,
        };
        let can_give = |(_, deed): &(Node<'_>, Deed)| match deed {
            Deed::Outfit(name, count @ ..0) => self.at_hand(name) >= count.saturating_neg(),
            Deed::Outfit(name, 0) => self.meets(name, 1),
            Deed::Ship(gift) if gift.count < 0 => {
                self.ships_to_take(gift).len() as u64 == gift.count.unsigned_abs()
            }
            _ => true,
        };
        (!has_failed
            || is_for_failure
            || lines().any(|it| it.0 == ActionKey::CanTriggerAfterFailure))
            && self.account.credits >= payment_of(action).saturating_neg()
            && demands
                .into_iter()
                .all(|(outfit, count)| self.meets(outfit, count))
            && lines().all(is_allowed)
            && Action::parse_trigger(action).deeds.iter().all(can_give)
    }

    /// Shows what an action has to say, and then does the rest of it.
    pub(crate) fn act(&mut self, action: Node<'_>, cue: Cue) {
        let trigger = MissionKey::table().parse(action).and_then(|it| it.key());
        if let (None, Some(mission)) = (trigger.and_then(Turn::of), action.root().token(1)) {
            let occurrence = || Occurrence::Action(mission.text.into(), action.text().to_owned());
            self.note(|_| (occurrence(), Anchor::of(action)));
        }
        self.trace(|| Some(Sign::Acted(address(action))));
        let has_spoken = cue.is_seen
            && self.speak(
                &Vec::from_iter(read::<ActionKey>(action).map(|it| it.1)),
                cue,
            );
        if let Some(mission) = cue.mission.filter(|_| cue.is_offer && !has_spoken) {
            self.answer_offer(mission, Ending::Accept);
        }
        self.because_of(
            || Anchor::of(action),
            |pilot| Library::default().evaluate(Form::Trigger, action, &mut Actor { pilot, cue }),
        );
    }

    /// Shows the conversation among some lines, or else their dialog. Says whether there was either.
    pub(crate) fn speak(&mut self, lines: &[Statement<'_>], cue: Cue) -> bool {
        let speech = speech_of(lines.iter().copied());
        self.trace(|| Some(Sign::Spoke(address(speech?.node.parent()?))));
        match speech {
            None => return false,
            Some(line) if line.spec.opens::<DialogKey>() => {
                let text = self.dialog_text(lines, cue.ship);
                self.prompts
                    .push(match cue.mission.filter(|_| cue.is_offer) {
                        Some(mission) => Prompt::Offer(mission, text),
                        None => Prompt::Notice(text),
                    });
            }
            // Only a saved game leaves one under its name.
            Some(line) if line.spec.argument(0) == Some(Argument::Name(Kind::Conversation)) => {
                return self.hold_conversation(line.text(0).unwrap_or_default(), cue);
            }
            Some(line) => self.talk(line.node, Some(cue)),
        }
        true
    }

    pub(crate) fn dialog_text(&mut self, lines: &[Statement<'_>], ship: Option<Uuid>) -> String {
        let paragraphs = lines
            .iter()
            .filter(|it| it.spec.opens::<DialogKey>())
            .flat_map(Statement::items);
        self.worded(
            &Vec::from_iter(paragraphs.map(|it| it.text)).join("\n"),
            ship,
        )
    }

    pub(crate) fn carry_out(&mut self, deed: &Deed, cue: Option<Cue>) {
        let caller = cue.and_then(|it| it.mission);
        match deed {
            Deed::Outfit(outfit, count) => {
                let is_left_over = self.give_outfit(outfit, *count) > 0;
                if is_left_over && cue.is_some_and(|it| it.is_seen) {
                    self.show_notice(format!(
                        "What there is no room for of the {outfit} is in your cargo."
                    ));
                }
            }
            Deed::Ship(gift) => self.give_ships(gift),
            Deed::Payment { base, .. } => self.account.add(*base),
            Deed::Fine(sum) => self.account.fine(*sum),
            &Deed::Debt {
                sum,
                interest,
                term,
            } => self
                .account
                .owe(DEBT, sum, interest.map(|it| it / 100.0), term),
            Deed::Event(event, [least, most]) => match self.dice.between(*least, *most) {
                ..=0 => self.undergo(event),
                days => {
                    let date = calendar::after(self.date, days);
                    self.schedule(date, event);
                    self.note(|cause| {
                        (
                            Occurrence::Scheduled(Arc::clone(event), date),
                            cause.map(|it| it.at_word(event)),
                        )
                    });
                }
            },
            Deed::Fail(name) => {
                let is_meant = |it: &&mut crate::Contract| {
                    name.as_ref()
                        .map_or(Some(it.id) == caller, |name| it.name == *name)
                };
                self.missions
                    .active
                    .iter_mut()
                    .filter(is_meant)
                    .for_each(|it| it.has_failed = true);
            }
            Deed::Mark {
                system,
                mission: Some(name),
                is_marked,
            } => {
                self.missions
                    .active
                    .iter_mut()
                    .filter(|it| it.name == *name)
                    .for_each(|it| it.mark(system, *is_marked));
            }
            Deed::Mark {
                system, is_marked, ..
            } => {
                if let Some(mission) = caller.and_then(|it| self.missions.find_mut(it)) {
                    mission.mark(system, *is_marked);
                }
            }
            Deed::Log(topic, entries) => {
                let page = topic.clone().map_or(Page::Day(self.date), Page::Topic);
                self.past_mut()
                    .logbook
                    .entry(page)
                    .or_default()
                    .extend_from_slice(entries);
            }
            Deed::RemoveLog(category, heading) => {
                let is_meant = |page: &Page| match page {
                    Page::Topic([a, b]) => {
                        a == category && heading.as_ref().is_none_or(|it| it == b)
                    }
                    Page::Day(_) => false,
                };
                self.past_mut().logbook.retain(|page, _| !is_meant(page));
            }
            Deed::Message(text) => {
                let text = self.worded(text, None);
                self.tell(text);
            }
            Deed::NamedMessage(name) => self.send_message(name),
            Deed::Music(name) => self.music.clone_from(name),
            _ => {}
        }
    }

    /// Tells the player the defined message of this name, if there is one.
    pub(crate) fn send_message(&mut self, name: &str) {
        let snapshot = Arc::clone(&self.snapshot);
        let blocks = snapshot
            .index
            .roots(Kind::Message, name)
            .filter_map(|(file, it)| snapshot.index.files()[file].statement(it));
        if let Some(deed) = blocks.filter_map(|it| Deed::message(&it)).next_back() {
            self.carry_out(&deed, None);
        }
    }

    /// What is installed in the flagship, and what is in any hold here.
    pub(crate) fn at_hand(&self, outfit: &str) -> i64 {
        let carried: i64 = self
            .ships_here()
            .map(|it| it.hold.outfits.get(outfit))
            .sum();
        carried
            + self.cargo.outfits.get(outfit)
            + self
                .flagship()
                .map_or(0, |it| it.installed(&self.snapshot.universe, outfit))
    }

    /// Whether the pilot has so many of an outfit or, for 0, none in any ship.
    fn meets(&self, name: &str, count: i64) -> bool {
        let universe = &self.snapshot.universe;
        match attribute_of(universe, name, attribute::MAP) {
            reach if reach > 0.0 => self.has_charted(reach) == (count != 0),
            _ if count != 0 => self.at_hand(name) >= count,
            _ => {
                self.holds().all(|it| it.outfits.get(name) == 0)
                    && self
                        .fleet
                        .iter()
                        .all(|it| it.installed(universe, name) == 0)
            }
        }
    }
}
