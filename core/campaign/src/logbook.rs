//! What the pilot has written down.

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::NaiveDate;
use skywright_schema::Statement;
use skywright_schema::tables::{LogKey, LogbookKey, SaveKey};
use skywright_script::LogEntry;

use crate::calendar;
use crate::scribe::Scribe;

/// What a page is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Page {
    /// A day.
    Day(NaiveDate),
    /// A category, and a heading in it.
    Topic([Arc<str>; 2]),
}

/// The pages: the days in order, and then the topics.
pub type Logbook = BTreeMap<Page, Vec<LogEntry>>;

pub(crate) fn load(logbook: &mut Logbook, block: &Statement<'_>) {
    for line in block.children().filter(Statement::is_complete) {
        let topic = || Page::Topic([0, 1].map(|it| line.text(it).unwrap_or_default().into()));
        let page = calendar::read(&line).map_or_else(topic, Page::Day);
        logbook
            .entry(page)
            .or_default()
            .extend(line.children().flat_map(|it| LogEntry::read(&it)));
    }
}

pub(crate) fn write(logbook: &Logbook, out: &mut Scribe) {
    out.open(SaveKey::Logbook, &[], |out| {
        for (page, entries) in logbook {
            match page {
                Page::Day(date) => calendar::write(out, LogbookKey::Page, *date),
                Page::Topic(names) => out.tokens(names),
            }
            out.under(|out| {
                for entry in entries {
                    match entry {
                        LogEntry::Text(text) => out.tokens([text]),
                        LogEntry::Scene(image) => out.put(LogKey::Scene, &[image]),
                    }
                }
            });
        }
    });
}
