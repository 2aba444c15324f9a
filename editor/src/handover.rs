//! Passing a place between Skywright and a text editor, in both directions.
//!
//! A window holds a lock that is named after its plugins. A later `skywright --at` that finds the
//! lock taken leaves its place in a file beside it, and opens no second window.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context as _, bail};
use atomic_write_file::AtomicWriteFile;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use skywright_syntax::Position;
use skywright_workspace::{Sources, cache_folder};

use crate::selection::Place;

const EDITOR_VARIABLE: &str = "SKYWRIGHT_EDITOR";
/// What a letter begins with if the game is to be played from its place.
const PLAY: &str = "play\n";
/// Tried in this order where the variable is not set. Terminal editors need a terminal to be named.
const KNOWN_EDITORS: [&str; 7] = [
    "code --goto {file}:{line}:{column}",
    "codium --goto {file}:{line}:{column}",
    "code-insiders --goto {file}:{line}:{column}",
    "zed {file}:{line}:{column}",
    "subl {file}:{line}:{column}",
    "kate --line {line} --column {column} {file}",
    "gvim +{line} {file}",
];
/// What the Finder starts has none of these on its `PATH`.
const MACOS_PROGRAMS: &str = "/usr/local/bin:/opt/homebrew/bin:\
    /Applications/Visual Studio Code.app/Contents/Resources/app/bin:\
    /Applications/Sublime Text.app/Contents/SharedSupport/bin";

/// Reads `FILE`, `FILE:LINE` or `FILE:LINE:COLUMN`.
impl FromStr for Place {
    type Err = std::convert::Infallible;

    fn from_str(mut text: &str) -> Result<Self, Self::Err> {
        let mut numbers = Vec::new();
        while let Some((rest, Ok(number))) = text
            .rsplit_once(':')
            .map(|it| (it.0, it.1.parse::<usize>()))
            .filter(|_| numbers.len() < 2)
        {
            numbers.insert(0, number.saturating_sub(1));
            text = rest;
        }
        let [line, column] = [0, 1].map(|it| numbers.get(it).copied().unwrap_or_default());
        Ok(Self {
            path: Path::new(text).into(),
            position: Position { line, column },
        })
    }
}

/// A place that a window is asked to show.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Errand {
    pub(crate) place: Place,
    /// Whether the game is to be played from there.
    pub(crate) plays: bool,
}

/// Where places are left for the window that has some plugins open.
pub(crate) struct Mailbox {
    letter: PathBuf,
    /// Spares each frame a look at the disk.
    has_stirred: Arc<AtomicBool>,
    _lock: File,
    _watcher: RecommendedWatcher,
}

impl Mailbox {
    /// None, if another window has it or the cache folder is of no use.
    pub(crate) fn claim(sources: &Sources, on_letter: impl Fn() + Send + 'static) -> Option<Self> {
        let (lock, letter) = Self::files(sources).ok()?;
        lock.try_lock().ok()?;
        let _ = fs::remove_file(&letter);
        let has_stirred = Arc::new(AtomicBool::new(true));
        let flag = Arc::clone(&has_stirred);
        let on_event = move |_| {
            flag.store(true, Ordering::Relaxed);
            on_letter();
        };
        let mut watcher = RecommendedWatcher::new(
            on_event,
            Config::default().with_event_kinds(EventKindMask::CORE),
        )
        .ok()?;
        watcher
            .watch(letter.parent()?, RecursiveMode::NonRecursive)
            .ok()?;
        Some(Self {
            letter,
            has_stirred,
            _lock: lock,
            _watcher: watcher,
        })
    }

    pub(crate) fn take(&self) -> Option<Errand> {
        self.has_stirred
            .swap(false, Ordering::Relaxed)
            .then_some(())?;
        let text = fs::read_to_string(&self.letter).ok()?;
        fs::remove_file(&self.letter).ok()?;
        let played = text.strip_prefix(PLAY);
        Some(Errand {
            place: played.unwrap_or(&text).parse().ok()?,
            plays: played.is_some(),
        })
    }

    /// Says whether a window is open on these plugins, and so has been given the place.
    pub(crate) fn deliver(sources: &Sources, errand: &Errand) -> io::Result<bool> {
        let Place { path, position } = &errand.place;
        let (lock, letter) = Self::files(sources)?;
        if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(false);
        }
        let path = if path.exists() {
            std::path::absolute(path)?
        } else {
            path.to_path_buf()
        };
        let mut file = AtomicWriteFile::open(letter)?;
        write!(
            file,
            "{}{}:{}:{}",
            if errand.plays { PLAY } else { "" },
            path.display(),
            position.line + 1,
            position.column + 1
        )?;
        file.commit().map(|()| true)
    }

    fn files(sources: &Sources) -> io::Result<(File, PathBuf)> {
        let mut plugins = Vec::from_iter(
            sources
                .plugins
                .iter()
                .map(|it| it.canonicalize().unwrap_or_else(|_| it.clone())),
        );
        plugins.sort();
        let name = BuildHasherDefault::<DefaultHasher>::default().hash_one(plugins);
        let folder = cache_folder()
            .ok_or(io::ErrorKind::NotFound)?
            .join(format!("windows/{name:016x}"));
        fs::create_dir_all(&folder)?;
        Ok((
            File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(folder.join("lock"))?,
            folder.join("place"),
        ))
    }
}

/// Shows a place in the user's text editor.
pub(crate) fn open_in_text_editor(place: &Place) -> anyhow::Result<()> {
    if !place.path.is_file() {
        bail!("{} is no file on disk", place.path.display());
    }
    let is_installed = |template: &&str| {
        template
            .split(' ')
            .next()
            .is_some_and(|it| find_program(it.as_ref()).is_ok())
    };
    let template = std::env::var(EDITOR_VARIABLE)
        .ok()
        .filter(|it| !it.trim().is_empty());
    let template = template.or_else(|| {
        KNOWN_EDITORS
            .into_iter()
            .find(is_installed)
            .map(str::to_owned)
    });
    let template = template.with_context(|| {
        format!(
            "no text editor was found; set ${EDITOR_VARIABLE} to a command such as `{}`",
            KNOWN_EDITORS[0]
        )
    })?;
    let words = command_line(
        &template,
        &std::path::absolute(&place.path)?,
        place.position,
    );
    let Some([program, arguments @ ..]) = words.as_deref() else {
        bail!("${EDITOR_VARIABLE} has a quotation mark that is never closed");
    };
    let found =
        find_program(program).with_context(|| format!("cannot start {}", program.display()))?;
    let mut child = Command::new(found)
        .args(arguments)
        .stdin(Stdio::null())
        .spawn()
        .with_context(|| format!("cannot start {}", program.display()))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// On Windows this also finds `code.cmd`, which starting a process by its name would not.
fn find_program(name: &OsStr) -> which::Result<PathBuf> {
    match which::which(name) {
        Err(_) if cfg!(target_os = "macos") => which::which_in(name, Some(MACOS_PROGRAMS), "/"),
        outcome => outcome,
    }
}

/// The words are split before the path is put in, so no path can add any.
fn command_line(template: &str, file: &Path, position: Position) -> Option<Vec<OsString>> {
    let mut words = match cfg!(windows) {
        true => shlex::split(&with_plain_backslashes(template)),
        false => shlex::split(template),
    }?;
    if !template.contains("{file}") {
        words.push("{file}".to_owned());
    }
    let fill = |word: String| {
        let word = word
            .replace("{line}", &(position.line + 1).to_string())
            .replace("{column}", &(position.column + 1).to_string());
        Vec::from_iter(word.split("{file}").map(OsString::from)).join(file.as_os_str())
    };
    Some(words.into_iter().map(fill).collect())
}

/// On Windows a backslash parts folders, and escapes nothing but an apostrophe.
fn with_plain_backslashes(template: &str) -> String {
    let parts = template.split(r"\'").map(|it| it.replace('\\', "/"));
    Vec::from_iter(parts).join(r"\'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_on_windows_keeps_its_folders() {
        let split = |it| shlex::split(&with_plain_backslashes(it)).unwrap();
        assert_eq!(split(r"C:\Tools\edit.exe -n"), ["C:/Tools/edit.exe", "-n"]);
        assert_eq!(split(r"'C:\O'\''Hara\a b.cmd'"), ["C:/O'Hara/a b.cmd"]);
    }

    #[test]
    fn a_place_has_up_to_two_numbers() {
        let read = |text: &str| {
            let Ok(Place { path, position }) = text.parse();
            format!("{} {} {}", path.display(), position.line, position.column)
        };
        assert_eq!(
            ["a.txt", r"C:\a.txt:7", "a:1:2:3"].map(read),
            ["a.txt 0 0", r"C:\a.txt 6 0", "a:1 1 2"]
        );
    }

    #[test]
    fn a_path_stays_one_word_whatever_it_holds() {
        let (file, position) = (
            Path::new("/a b/$(c) \"{line}\".txt"),
            Position { line: 6, column: 0 },
        );
        assert_eq!(
            command_line("'my editor' -g {file}:{line}:{column}", file, position).unwrap(),
            ["my editor", "-g", "/a b/$(c) \"{line}\".txt:7:1"]
        );
        assert_eq!(
            command_line("edit", file, position).unwrap(),
            ["edit".as_ref(), file.as_os_str()]
        );
    }
}
