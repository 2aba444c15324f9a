//! The texts of a mission as a player would read them.

use std::collections::BTreeMap;

use skywright_analysis::Mission;
use skywright_schema::tables::{ActionKey, DialogKey, MissionKey};
use skywright_schema::{Argument, Kind, Statement};
use skywright_script::{Host, inserts};
use skywright_syntax::Node;

use crate::Pilot;
use crate::stage::{Overrides, Stage};

/// A part of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stretch {
    /// As it is written.
    Written(String),
    /// What has taken the place of a placeholder, a phrase or a condition.
    Filled(String),
    /// A placeholder that stands for nothing, or for what is settled only in flight.
    Unfilled(String),
}

/// One offer of a mission: each text that has something to fill in, by the number of its line.
/// The same seed gives the same places, load and pay as it does in a [`crate::Debugger`].
pub fn mission_wording(
    pilot: &Pilot,
    root: &Statement<'_>,
    seed: u64,
) -> BTreeMap<usize, Vec<Stretch>> {
    let mission = Mission::parse(root.node);
    let (mut wording, mut stages) = (BTreeMap::new(), BTreeMap::new());
    let mut pending = vec![(*root, None)];
    while let Some((line, trigger)) = pending.pop() {
        // `<payment>` is what the action that speaks pays, if it pays anything.
        let trigger = Some(line.node)
            .filter(|it| line.spec.words.first() == Some(&"on") && it.has_children())
            .or(trigger);
        pending.extend(line.children().map(|it| (it, trigger)));
        let text = prose(&line);
        if inserts(&text).next().is_some() {
            let stage = stages.entry(trigger.map(Node::line)).or_insert_with(|| {
                let overrides = Overrides::new();
                Stage::new(pilot.clone(), Some(&mission), trigger, &overrides, seed)
            });
            let mut stretches = stretches(text.trim(), stage);
            for stretch in stretches
                .iter_mut()
                .filter(|_| line.is(MissionKey::Blocked))
            {
                if matches!(stretch, Stretch::Unfilled(it) if it == "<capacity>") {
                    *stretch = Stretch::Filled(stage.terms.load.as_lack());
                }
            }
            wording.insert(line.node.line(), stretches);
        }
    }
    wording
}

/// All that a line has for the player to read.
fn prose(line: &Statement<'_>) -> String {
    let says_phrase = line.is(ActionKey::DialogPhrase) || line.is(DialogKey::Phrase);
    let texts = line
        .typed_arguments()
        .filter_map(|(argument, token)| match argument {
            Argument::Prose => Some(token.text.to_owned()),
            Argument::Name(Kind::Phrase) if says_phrase => Some(format!("${{{}}}", token.text)),
            _ => None,
        });
    Vec::from_iter(texts).join("\n")
}

fn stretches(text: &str, stage: &mut Stage) -> Vec<Stretch> {
    let (mut stretches, mut done) = (Vec::new(), 0);
    for whole in inserts(text).map(|it| it.whole) {
        // One that lies within another has been filled with it.
        if whole.start < done {
            continue;
        }
        let words = stage.word(&text[whole.clone()]);
        stretches.push(Stretch::Written(text[done..whole.start].to_owned()));
        done = whole.end;
        stretches.push(match words == text[whole] {
            true => Stretch::Unfilled(words),
            false => Stretch::Filled(words),
        });
    }
    stretches.push(Stretch::Written(text[done..].to_owned()));
    stretches.retain(|it| !matches!(it, Stretch::Written(text) if text.is_empty()));
    stretches
}
