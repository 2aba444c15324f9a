//! Tells the client of each snapshot's diagnostics.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use skywright_analysis::{Diagnostic, Severity};
use skywright_workspace::Snapshot;
use tokio::sync::watch;
use tower_lsp::Client;
use tower_lsp::lsp_types::{self as protocol, MessageType, Url};

use crate::convert;
use crate::session::{Documents, range};

/// What is said of one document: the version that it holds for, and the diagnostics.
type Report = (Option<i32>, Vec<protocol::Diagnostic>);

/// Publishes what differs from one snapshot to the next, until the workspace is gone.
pub(crate) async fn publish(
    client: Client,
    documents: Documents,
    mut snapshots: watch::Receiver<Arc<Snapshot>>,
) {
    let mut published: BTreeMap<Url, Report> = BTreeMap::new();
    let mut shown = Vec::new();
    while snapshots.changed().await.is_ok() {
        let snapshot = Arc::clone(&snapshots.borrow_and_update());
        let reports = reports(&snapshot, &documents);
        // Open documents go first: the user is looking at them.
        let mut changed: Vec<_> = reports
            .iter()
            .filter(|&(uri, it)| published.get(uri) != Some(it))
            .collect();
        changed.sort_by_key(|(_, (version, _))| version.is_none());
        for (uri, (version, diagnostics)) in changed {
            client
                .publish_diagnostics(uri.clone(), diagnostics.clone(), *version)
                .await;
        }
        for uri in published
            .into_keys()
            .filter(|uri| !reports.contains_key(uri))
        {
            client.publish_diagnostics(uri, Vec::new(), None).await;
        }
        published = reports;

        // A fault with a whole source has no document to be shown in.
        let homeless = snapshot
            .diagnostics
            .iter()
            .filter(|it| it.span.is_none() && it.severity != Severity::Hint);
        let messages: Vec<_> = homeless
            .map(|it| format!("{}: {}", it.path.display(), it.message))
            .collect();
        for message in messages.iter().filter(|&message| !shown.contains(message)) {
            client.show_message(MessageType::WARNING, message).await;
        }
        shown = messages;
    }
}

/// A report for each document that is open or has faults.
fn reports(snapshot: &Snapshot, documents: &Documents) -> BTreeMap<Url, Report> {
    let mut by_path: BTreeMap<&Path, Vec<&Diagnostic>> = BTreeMap::new();
    for diagnostic in &snapshot.diagnostics {
        by_path
            .entry(&diagnostic.path)
            .or_default()
            .push(diagnostic);
    }
    let reports = snapshot.files.iter().filter_map(|file| {
        let found = by_path
            .remove(&*file.path)
            .or(file.buffer_version.map(|_| Vec::new()))?;
        let diagnostics = found
            .into_iter()
            .filter_map(|it| Some(convert::diagnostic(it, range(snapshot, file, it.span?)?)));
        Some((
            documents.uri(snapshot, file)?,
            (file.buffer_version, diagnostics.collect()),
        ))
    });
    reports.collect()
}
