//! Having the system report changes to the sources.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use skywright_analysis::{Code, Diagnostic};
use walkdir::WalkDir;

use crate::source::real_path;
use crate::volume::CONTENT_FOLDERS;

/// Something at or under a path has changed.
pub(crate) struct Notice {
    pub(crate) path: PathBuf,
    /// Whether the watches may now be on the wrong things, and must be set up again.
    pub(crate) outdates_watches: bool,
}

/// Reports changes for as long as it is kept.
pub(crate) struct Watches {
    _watchers: Vec<RecommendedWatcher>,
    pub(crate) roots: Vec<PathBuf>,
    /// The sources that are not watched, and why.
    pub(crate) faults: Vec<Diagnostic>,
}

impl Watches {
    pub(crate) fn new(roots: &[PathBuf], report: impl Fn(Notice) + Clone + Send + 'static) -> Self {
        let mut watchers = Vec::new();
        let mut faults = Vec::new();
        for root in roots {
            match watch_inside(root, report.clone()) {
                Ok(watcher) => watchers.extend(watcher),
                Err(error) => {
                    let message = format!("changes here will not be noticed: {error}");
                    faults.push(Diagnostic::for_path(Code::NotWatched, &**root, message));
                }
            }
        }
        // If no watcher can be made, the sources have just said so.
        watchers.extend(watch_outside(roots, report).ok());
        Self {
            _watchers: watchers,
            roots: roots.to_vec(),
            faults,
        }
    }
}

fn watch_inside(
    root: &Path,
    report: impl Fn(Notice) + Send + 'static,
) -> notify::Result<Option<RecommendedWatcher>> {
    if !root.is_dir() {
        return Ok(None);
    }
    let whole_source = root.to_owned();
    let mut watcher = watcher(move |event| match event {
        Ok(event) if !event.need_rescan() => {
            for path in event.paths {
                report(Notice {
                    outdates_watches: path.is_symlink(),
                    path,
                });
            }
        }
        // Events were lost, so anything may have changed.
        _ => report(Notice {
            path: whole_source.clone(),
            outdates_watches: false,
        }),
    })?;
    watcher.watch(root, RecursiveMode::Recursive)?;
    Ok(Some(watcher))
}

/// Watches what only a folder outside a source shows: the source being replaced whole, as a zip
/// always is, and changes to the files that its links lead to.
fn watch_outside(
    roots: &[PathBuf],
    report: impl Fn(Notice) + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let links: Vec<_> = roots
        .iter()
        .flat_map(|root| linked_files(root))
        .map(|link| (real_path(&link), link))
        .collect();
    let targets = links.iter().map(|(target, _)| target);
    let folders: BTreeSet<_> = roots
        .iter()
        .chain(targets)
        .filter_map(|path| Some(path.parent()?.to_owned()))
        .collect();
    let roots = roots.to_vec();
    let mut watcher = watcher(move |event| {
        let Ok(Event { kind, paths, .. }) = event else {
            return;
        };
        let is_replaced = matches!(
            kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        for root in roots
            .iter()
            .filter(|root| paths.contains(root) && (is_replaced || root.is_file()))
        {
            report(Notice {
                path: root.clone(),
                outdates_watches: is_replaced,
            });
        }
        for (_, link) in links.iter().filter(|(target, _)| paths.contains(target)) {
            report(Notice {
                path: link.clone(),
                outdates_watches: false,
            });
        }
    })?;
    for folder in folders {
        // The folder around a source may be missing or private, and the source is still watched.
        let _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
    }
    Ok(watcher)
}

fn linked_files(root: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = CONTENT_FOLDERS
        .iter()
        .flat_map(|folder| WalkDir::new(root.join(folder)))
        .flatten();
    entries
        .filter(|entry| entry.path_is_symlink() && entry.path().is_file())
        .map(walkdir::DirEntry::into_path)
}

fn watcher(
    handler: impl Fn(notify::Result<Event>) + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    // By default reading a file is an event too, and reloading would never end.
    RecommendedWatcher::new(
        handler,
        Config::default().with_event_kinds(EventKindMask::CORE),
    )
}
