//! Having the system report changes to the sources, or looking for them where it will not.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use notify::event::{MetadataKind, ModifyKind};
use notify::{
    Config, ErrorKind, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher,
    RecursiveMode, Watcher, WatcherKind,
};
use skywright_analysis::{Code, Diagnostic};
use walkdir::WalkDir;

use crate::source::real_path;
use crate::volume::CONTENT_FOLDERS;

/// For network drives and WSL's Windows drives, which accept a watch and then report nothing.
const POLL_VARIABLE: &str = "SKYWRIGHT_POLL";
const POLL_SECONDS: u64 = 2;

/// Something at or under a path has changed.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) path: PathBuf,
    /// Whether the watches may now be on the wrong things, and must be set up again.
    pub(crate) outdates_watches: bool,
}

impl Notice {
    pub(crate) fn new(path: &Path, outdates_watches: bool) -> Self {
        Self {
            path: path.to_owned(),
            outdates_watches,
        }
    }
}

/// Reports changes for as long as it is kept.
#[derive(Default)]
pub(crate) struct Watches {
    watchers: Vec<Box<dyn Watcher>>,
    is_polling: bool,
    pub(crate) roots: Vec<PathBuf>,
    /// The sources that the system has refused to watch, and why.
    pub(crate) faults: Vec<Diagnostic>,
}

impl Watches {
    /// Watches these from now on. The old watches end only once the new ones have begun.
    pub(crate) fn renew(
        &mut self,
        roots: &[PathBuf],
        report: impl Fn(Notice) + Clone + Send + 'static,
    ) {
        match std::env::var_os(POLL_VARIABLE).is_some_and(|it| it == "1") {
            true => self.renew_with::<PollWatcher>(roots, report),
            false => self.renew_with::<RecommendedWatcher>(roots, report),
        }
    }

    fn renew_with<W: Watcher + 'static>(
        &mut self,
        roots: &[PathBuf],
        report: impl Fn(Notice) + Clone + Send + 'static,
    ) {
        let mut new = Self {
            roots: roots.to_vec(),
            ..Self::default()
        };
        // This comes first, so that a source which is missing below is seen to arrive.
        if new.keep(watch_outside::<W>(roots, report.clone())).is_err() {
            // The folders among the sources are about to say why.
            let _ = new.keep(watch_outside::<PollWatcher>(roots, report.clone()));
        }
        for root in roots.iter().filter(|it| it.is_dir()) {
            if let Err(error) = new.keep(watch_inside::<W>(root, report.clone())) {
                let outcome = match new.keep(watch_inside::<PollWatcher>(root, report.clone())) {
                    Ok(()) => format!("are looked for only every {POLL_SECONDS} seconds"),
                    Err(_) => "will not be noticed".to_owned(),
                };
                let reason = error.set_paths(Vec::new());
                let message = format!("changes here {outcome}: {reason}");
                let fault = Diagnostic::for_path(Code::NotWatched, &**root, message);
                new.faults.push(fault);
            }
        }
        // What has changed since the last look is already there at the first new one.
        if std::mem::replace(self, new).is_polling {
            roots.iter().for_each(|it| report(Notice::new(it, false)));
        }
    }

    fn keep<W: Watcher + 'static>(&mut self, watcher: notify::Result<W>) -> notify::Result<()> {
        self.watchers.push(Box::new(watcher?));
        self.is_polling |= polls::<W>();
        Ok(())
    }
}

fn watch_inside<W: Watcher>(
    root: &Path,
    report: impl Fn(Notice) + Send + 'static,
) -> notify::Result<W> {
    let source = root.to_owned();
    let mut watcher: W =
        watcher(move |event| notices(&source, event).into_iter().for_each(&report))?;
    watcher.watch(root, RecursiveMode::Recursive)?;
    // These two report only what truly lies under a folder.
    if matches!(
        W::kind(),
        WatcherKind::Fsevent | WatcherKind::ReadDirectoryChangesWatcher
    ) {
        for link in links(root).filter(|it| it.is_dir()) {
            watcher.watch(&link, RecursiveMode::Recursive)?;
        }
    }
    Ok(watcher)
}

/// What an event from within a source means.
fn notices(root: &Path, event: notify::Result<Event>) -> Vec<Notice> {
    match event {
        // Among the events that were lost may be those of new folders, which have no watch yet.
        Ok(event) if event.need_rescan() => vec![Notice::new(root, true)],
        Ok(Event { kind, paths, .. }) => {
            // Windows and polling tell of a folder as well as of the file that has changed in it.
            let is_echo = matches!(
                kind,
                EventKind::Modify(ModifyKind::Any | ModifyKind::Metadata(MetadataKind::WriteTime))
            );
            let news = paths.iter().filter(|it| !(is_echo && it.is_dir()));
            news.map(|it| Notice::new(it, it.is_symlink() || it == root && replaces(kind)))
                .collect()
        }
        // On Windows an error ends the watch. Elsewhere, most would come again with each new one.
        Err(error) => vec![Notice::new(root, cfg!(windows) || is_limit(&error))],
    }
}

/// Watches what only a folder outside a source shows: the source being replaced whole, as a zip
/// always is, and changes to the files that its links lead to.
fn watch_outside<W: Watcher>(
    roots: &[PathBuf],
    report: impl Fn(Notice) + Send + 'static,
) -> notify::Result<W> {
    let links = roots.iter().flat_map(|root| links(root));
    let links = Vec::from_iter(
        links
            .filter(|link| link.is_file())
            .map(|link| (real_path(&link), link)),
    );
    let targets = links.iter().map(|(target, _)| target);
    let folders: BTreeSet<_> = roots
        .iter()
        .chain(targets)
        .filter_map(|path| Some(path.ancestors().skip(1).find(|it| it.is_dir())?.to_owned()))
        .collect();
    let roots = roots.to_vec();
    let mut watcher: W = watcher(move |event| {
        let Ok(event) = event else {
            return;
        };
        let concerns = |path: &Path| event.paths.iter().any(|it| it == path);
        let is_replaced = |path: &Path| {
            event.need_rescan() || replaces(event.kind) && path.ancestors().any(concerns)
        };
        for root in &roots {
            if is_replaced(root) || concerns(root) && root.is_file() {
                report(Notice::new(root, is_replaced(root)));
            }
        }
        for (_, link) in links.iter().filter(|(target, _)| concerns(target)) {
            report(Notice::new(link, false));
        }
    })?;
    for folder in folders {
        match watcher.watch(&folder, RecursiveMode::NonRecursive) {
            Err(error) if is_limit(&error) => return Err(error),
            // The folder around a source may be private, and the source is still watched.
            _ => {}
        }
    }
    Ok(watcher)
}

fn links(root: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = CONTENT_FOLDERS
        .iter()
        .flat_map(|folder| WalkDir::new(root.join(folder)))
        .flatten();
    entries
        .filter(walkdir::DirEntry::path_is_symlink)
        .map(walkdir::DirEntry::into_path)
}

fn replaces(kind: EventKind) -> bool {
    matches!(
        kind,
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
    )
}

fn is_limit(error: &notify::Error) -> bool {
    matches!(error.kind, ErrorKind::MaxFilesWatch)
}

fn polls<W: Watcher>() -> bool {
    W::kind() == WatcherKind::PollWatcher
}

fn watcher<W: Watcher>(
    handler: impl Fn(notify::Result<Event>) + Send + 'static,
) -> notify::Result<W> {
    // By default reading a file is an event too, and reloading would never end.
    let config = Config::default()
        .with_event_kinds(EventKindMask::CORE)
        .with_poll_interval(Duration::from_secs(POLL_SECONDS));
    let handler = move |event: notify::Result<Event>| {
        // Polling tells of a dangling link or a private folder at every look.
        if event.is_ok() || !polls::<W>() {
            handler(event);
        }
    };
    W::new(handler, config)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use notify::EventHandler;

    use super::*;

    /// The watcher of a system whose limit has been reached.
    struct Exhausted;

    impl Watcher for Exhausted {
        fn new<F: EventHandler>(_: F, _: Config) -> notify::Result<Self> {
            Ok(Self)
        }

        fn watch(&mut self, _: &Path, _: RecursiveMode) -> notify::Result<()> {
            Err(notify::Error::new(ErrorKind::MaxFilesWatch))
        }

        fn unwatch(&mut self, _: &Path) -> notify::Result<()> {
            Ok(())
        }

        fn kind() -> WatcherKind {
            WatcherKind::Inotify
        }
    }

    #[test]
    fn past_the_systems_limit_changes_are_looked_for() {
        let folder = tempfile::tempdir().unwrap();
        let roots = ["plugin", "later.zip"].map(|it| folder.path().join(it));
        std::fs::create_dir(&roots[0]).unwrap();
        let (sender, notices) = mpsc::channel();
        let report = move |notice: Notice| drop(sender.send(notice.path));
        let mut watches = Watches::default();
        watches.renew_with::<Exhausted>(&roots, report.clone());
        assert!(matches!(&watches.faults[..], [it] if it.message.contains("every 2 seconds")));

        let mut awaited = BTreeSet::from([roots[0].join("plugin.txt"), roots[1].clone()]);
        for file in &awaited {
            std::fs::write(file, "").unwrap();
        }
        while !awaited.is_empty() {
            awaited.remove(&notices.recv_timeout(Duration::from_secs(30)).unwrap());
        }

        watches.renew_with::<RecommendedWatcher>(&roots, report);
        assert!(watches.faults.is_empty());
        assert!(notices.try_iter().any(|it| it == roots[0]));
    }

    #[test]
    fn a_new_folder_past_the_limit_has_the_source_watched_anew() {
        let (root, error) = (Path::new("a"), notify::Error::new(ErrorKind::MaxFilesWatch));
        assert_eq!(notices(root, Err(error)), [Notice::new(root, true)]);
    }

    #[test]
    fn a_save_on_windows_has_only_its_own_file_read_again() {
        let folder = tempfile::tempdir().unwrap();
        let [images, file] = ["images", "images/a.png"].map(|it| folder.path().join(it));
        std::fs::create_dir(&images).unwrap();
        let modified = |path: &Path| {
            let event = Event::new(EventKind::Modify(ModifyKind::Any)).add_path(path.into());
            notices(folder.path(), Ok(event))
        };
        assert_eq!(modified(&file), [Notice::new(&file, false)]);
        assert_eq!(modified(&images), []);
    }
}
