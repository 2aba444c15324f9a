//! What an edit does to events that have happened, and to those that wait for their date.

use std::sync::Arc;

use skywright_analysis::Index;
use skywright_schema::condition::EVENT_PREFIX;
use skywright_schema::tables::EventKey;
use skywright_schema::{Kind, read};
use skywright_syntax::Excerpt;

use super::{Snag, edited};
use crate::anchor::roots;
use crate::events::{Change, date_of};
use crate::{Anchor, Pilot};

impl Pilot {
    pub(super) fn reload_events(&mut self, before: &Index) -> Vec<Snag> {
        let (after, mut snags) = (Arc::clone(&self.snapshot.index), Vec::new());
        for name in edited(before, &after, Kind::Event) {
            let blocks = |index| roots(index, Kind::Event, &name).map(|it| it.1);
            let lines = |index, key| {
                blocks(index)
                    .flat_map(read::<EventKey>)
                    .filter(move |it| it.0 == key)
                    .map(|it| it.1.node.text())
            };
            if self.value(&[EVENT_PREFIX, &name].concat()) == Some(0) {
                let [old, new] = [before, &after].map(|it| blocks(it).filter_map(date_of).last());
                let is_disabled = after
                    .story()
                    .find(Kind::Event, &name)
                    .is_some_and(|it| it.is_disabled());
                self.agenda.retain(|it| it.1 != name || Some(it.0) != old);
                if let Some(date) = new.filter(|_| !is_disabled) {
                    self.schedule(date, &name);
                }
            } else if blocks(&after).next().is_none() {
                let remains = blocks(before).map(Excerpt::of).collect();
                self.past_mut().deleted_events.insert(name, remains);
            } else {
                let was_deleted = self.past_mut().deleted_events.remove(&name).is_some();
                // One that had nothing to change was not listed.
                let is_listed = self
                    .changes
                    .iter()
                    .any(|it| matches!(it, Change::Event(it) if *it == name));
                let is_raw = lines(before, EventKey::SaveRawChanges).next().is_some();
                if !is_listed && !is_raw {
                    self.change(Change::Event(Arc::clone(&name)));
                }
                let assignments = |index| lines(index, EventKey::Assignment);
                if is_raw || !was_deleted && assignments(before).ne(assignments(&after)) {
                    let what = if is_raw {
                        "changes were saved as they stood"
                    } else {
                        "conditions are not set again"
                    };
                    snags.push(Snag {
                        text: format!("The event \"{name}\" has happened, so its {what}."),
                        anchor: Anchor::root(Kind::Event, &name),
                        mission: None,
                    });
                }
            }
        }
        snags.extend(
            self.past
                .deleted_events
                .keys()
                .map(|it| Snag::kept(Kind::Event, it)),
        );
        snags
    }
}
