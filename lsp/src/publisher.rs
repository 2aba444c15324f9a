//! Tells the client of each snapshot: its diagnostics, and how the whole stands.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};
use skywright_analysis::Severity;
use skywright_workspace::{Game, Snapshot};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Notification;
use tower_lsp::lsp_types::{Diagnostic, MessageType, Url};

use crate::features::diagnostics;
use crate::session::Shared;
use crate::view::View;

const BUG: &str = "A bug has stopped Skywright's checking, which starts afresh with the next edit.";

/// What is said of one file.
#[derive(PartialEq)]
struct Report {
    uri: Url,
    /// The opening and the version of the document that it holds for.
    document: Option<(u64, i32)>,
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    fn blank(uri: Url) -> Self {
        Self {
            uri,
            document: None,
            diagnostics: Vec::new(),
        }
    }
}

enum Status {}

impl Notification for Status {
    type Params = Value;
    const METHOD: &str = "skywright/status";
}

struct Publisher {
    client: Client,
    session: Shared,
    /// By path, since a client may escape other letters in a URI than the server does.
    published: BTreeMap<PathBuf, Report>,
    said: BTreeSet<String>,
    status: Value,
}

/// Publishes what differs from one snapshot to the next, for as long as the server runs.
pub(crate) async fn publish(client: Client, session: Shared) {
    let mut snapshots = session.lock().snapshots.subscribe();
    let mut publisher = Publisher {
        client,
        session,
        published: BTreeMap::new(),
        said: BTreeSet::new(),
        status: Value::Null,
    };
    loop {
        let snapshot = Arc::clone(&snapshots.borrow_and_update());
        let view = publisher.session.lock().view(snapshot);
        if view.snapshot.revision > 0 {
            publisher.send_diagnostics(&view).await;
        }
        if publisher.session.lock().has_met_a_bug() {
            publisher.say_once(BUG.to_owned()).await;
        }
        if !view.snapshot.is_draft {
            publisher.send_messages(&view).await;
            publisher.send_status(&view).await;
            publisher.ask_for_refresh(&view);
        }
        drop(view);
        if snapshots.changed().await.is_err() {
            return;
        }
    }
}

impl Publisher {
    async fn send_diagnostics(&mut self, view: &View) {
        let Ok(reports) = catch_unwind(AssertUnwindSafe(|| self.reports(view))) else {
            return self.say_once(BUG.to_owned()).await;
        };
        let mut changed = Vec::from_iter(
            reports
                .into_iter()
                .filter(|(path, it)| self.published.get(path) != Some(it)),
        );
        // Open documents go first: the user is looking at them.
        changed.sort_by_key(|(_, it)| it.document.is_none());
        for (path, report) in changed {
            // Most clients take both spellings for one file, so the old one is cleared first.
            if let Some(old) = self
                .published
                .remove(&path)
                .filter(|it| it.uri != report.uri)
            {
                self.send(&Report::blank(old.uri)).await;
            }
            self.send(&report).await;
            if report.document.is_some() || !report.diagnostics.is_empty() {
                self.published.insert(path, report);
            }
        }
    }

    async fn send(&self, report: &Report) {
        let (uri, version) = (report.uri.clone(), report.document.map(|it| it.1));
        self.client
            .publish_diagnostics(uri, report.diagnostics.clone(), version)
            .await;
    }

    /// For a draft, a report on each document that has a new version. Otherwise, one on each file
    /// that is open, has faults, or had some.
    fn reports(&self, view: &View) -> BTreeMap<PathBuf, Report> {
        let snapshot = &view.snapshot;
        let by_file = Vec::from_iter(snapshot.diagnostics.by_path());
        let mut reports = BTreeMap::new();
        if !snapshot.is_draft {
            reports.extend(
                self.published
                    .iter()
                    .map(|(path, it)| (path.clone(), Report::blank(it.uri.clone()))),
            );
            for faults in by_file
                .iter()
                .filter(|it| view.version(&it[0].path).is_none())
            {
                if let Some(uri) = view.own_uri(&faults[0].path)
                    && let Ok(path) = uri.to_file_path()
                {
                    reports
                        .entry(path)
                        .or_insert_with(|| Report::blank(uri))
                        .diagnostics
                        .extend(diagnostics(view, faults));
                }
            }
        }
        for (uri, document) in &self.session.lock().documents {
            let Some(file) = snapshot.status(&document.path) else {
                continue;
            };
            let stamp = file
                .buffer_version
                .map(|version| (document.opening, version));
            // What is on disk says nothing of an open document whose text has yet to be read.
            if stamp.is_none()
                || snapshot.is_draft
                    && self
                        .published
                        .get(&document.path)
                        .is_some_and(|it| it.document == stamp)
            {
                reports.remove(&document.path);
                continue;
            }
            let own = by_file.iter().filter(|it| it[0].path == file.path);
            reports.insert(
                document.path.clone(),
                Report {
                    uri: uri.clone(),
                    document: stamp,
                    diagnostics: own.flat_map(|it| diagnostics(view, it)).collect(),
                },
            );
        }
        reports
    }

    /// Says, once each, the faults that have no file to be shown in.
    async fn send_messages(&mut self, view: &View) {
        let setting = if view.abilities.is_own {
            "the setting skywright.game"
        } else {
            "the server's `game` option"
        };
        let lack = self.session.lock().lack.as_ref().map(|lack| {
            format!(
                "{lack}, so names are not checked. Give the folder that holds the game's data/ \
                 in {setting}, or as `game` in skywright.toml."
            )
        });
        // A plugin that has been moved away is about to be dropped.
        let is_gone = |it: &&skywright_analysis::Diagnostic| {
            !it.path.exists()
                && view
                    .snapshot
                    .checked_plugins()
                    .any(|root| *it.path == *root)
        };
        let faults = view.snapshot.diagnostics.iter().filter(|it| !is_gone(it));
        let homeless = faults.filter(|it| {
            it.span.is_none() && it.severity != Severity::Hint && view.own_uri(&it.path).is_none()
        });
        for message in Vec::from_iter(
            lack.into_iter()
                .chain(homeless.map(|it| format!("{}: {}", it.path.display(), it.message))),
        ) {
            self.say_once(message).await;
        }
    }

    async fn say_once(&mut self, message: String) {
        if self.said.insert(message.clone()) {
            self.client
                .show_message(MessageType::WARNING, message)
                .await;
        }
    }

    async fn send_status(&mut self, view: &View) {
        let status = status(&view.snapshot, &self.session.lock().sources.game);
        if view.abilities.is_own && status != self.status {
            self.status = status.clone();
            self.client.send_notification::<Status>(status).await;
        }
    }

    /// A change to one file can alter the lenses and the hints of any other.
    fn ask_for_refresh(&self, view: &View) {
        let (client, abilities) = (self.client.clone(), view.abilities);
        // The answers say nothing, and a client that is slow to give them must not hold up the rest.
        tokio::spawn(async move {
            if abilities.refreshes_lenses {
                let _ = client.code_lens_refresh().await;
            }
            if abilities.refreshes_hints {
                let _ = client.inlay_hint_refresh().await;
            }
        });
    }
}

fn status(snapshot: &Snapshot, game: &Game) -> Value {
    let count = |severity| {
        snapshot
            .diagnostics
            .iter()
            .filter(|it| it.severity == severity)
            .count()
    };
    json!({
        "state": if snapshot.revision == 0 { "loading" } else { "ready" },
        "game": match game {
            Game::Folder(folder) => Some(folder.to_string_lossy()),
            Game::Starter => Some("starter".into()),
            Game::Absent => None,
        },
        "plugins": snapshot.plugins,
        "errors": count(Severity::Error),
        "warnings": count(Severity::Warning),
    })
}
