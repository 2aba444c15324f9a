//! An open file, and how it keeps in step with the disk and the workspace.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use skywright_workspace::{Change, FileStatus, LiveWorkspace, Snapshot};

use super::buffer::Buffer;
use super::view::View;

pub(super) struct Document {
    pub(super) path: Arc<Path>,
    pub(super) buffer: Buffer,
    pub(super) view: View,
    /// Why it cannot be edited.
    pub(super) read_only: Option<String>,
    pub(super) trouble: Option<Trouble>,
    /// Until it is edited, the next file to be opened takes its tab.
    pub(super) is_preview: bool,
    /// Whether a pane other than this one has changed it.
    pub(super) has_gestures: bool,
    /// Whether a gesture made the file, which then goes again if it is saved empty.
    pub(super) is_made_here: bool,
    saved: String,
    /// The version of the buffer that the workspace last got, or has no need of.
    told_version: i32,
    /// The number of the last message, while the workspace uses the buffer in place of the file.
    overlay: Option<i32>,
    messages_sent: i32,
    seen_revision: u64,
    was_just_saved: bool,
}

#[derive(PartialEq, Eq)]
pub(super) enum Trouble {
    /// The file now holds this text, and taking it up unasked would lose something.
    Conflict(String),
    Deleted,
    NotSaved(String),
}

impl Document {
    pub(super) fn open(path: &Path, snapshot: &Snapshot) -> Option<Self> {
        let file = snapshot.status(path)?.on_disk.as_ref()?;
        Some(Self {
            read_only: why_read_only(path, file.tree().is_utf8(), snapshot),
            ..Self::new(
                Arc::clone(file.path()),
                file.tree().text(),
                snapshot.revision,
            )
        })
    }

    /// A file that held `saved` at a revision. With no text, it need not exist yet.
    pub(super) fn new(path: Arc<Path>, saved: &str, revision: u64) -> Self {
        Self {
            path,
            buffer: Buffer::new(saved.to_owned()),
            view: View::default(),
            read_only: None,
            trouble: None,
            is_preview: true,
            has_gestures: false,
            is_made_here: false,
            saved: saved.to_owned(),
            told_version: 0,
            overlay: None,
            messages_sent: 0,
            seen_revision: revision,
            was_just_saved: false,
        }
    }

    /// The text on disk that the buffer started from.
    pub(super) fn saved(&self) -> &str {
        &self.saved
    }

    /// Whether a snapshot has this very text, so that edits worked out on it will fit.
    pub(super) fn is_in(&self, snapshot: &Snapshot) -> bool {
        let known = snapshot.index.file(&self.path).map(|it| it.tree().text());
        let is_behind_by_choice = self.trouble.is_some() && self.overlay.is_none();
        known.unwrap_or_default() == self.buffer.text() || is_behind_by_choice
    }

    pub(super) fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.buffer.text() != self.saved
    }

    /// Says whether the file now holds the buffer. If not, [`Self::trouble`] says why.
    pub(super) fn save(&mut self, snapshot: &Snapshot) -> bool {
        self.trouble = self.write(snapshot).err();
        if self.trouble.is_none() {
            self.buffer.text().clone_into(&mut self.saved);
            self.was_just_saved = true;
        }
        self.trouble.is_none()
    }

    fn write(&self, snapshot: &Snapshot) -> Result<(), Trouble> {
        if let Some(reason) = &self.read_only {
            return Err(Trouble::NotSaved(reason.clone()));
        }
        // The snapshot may lag behind, so the disk itself is asked whether it has other work.
        match snapshot.read(&self.path) {
            Ok(bytes) => {
                let theirs = String::from_utf8_lossy(&bytes);
                if theirs != self.saved && theirs != self.buffer.text() {
                    return Err(Trouble::Conflict(theirs.into_owned()));
                }
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => {
                return Err(Trouble::NotSaved(format!(
                    "what it holds now cannot be read: {error}"
                )));
            }
        }
        let outcome = match self.buffer.text() {
            "" if self.is_made_here => snapshot.delete(&self.path),
            text => snapshot.save(&self.path, text),
        };
        outcome.map_err(|error| Trouble::NotSaved(error.to_string()))
    }

    /// Ends a conflict. Whichever text is kept, one undo brings back the other.
    pub(super) fn resolve_conflict(&mut self, keeps_own: bool, snapshot: &Snapshot) {
        if let Some(Trouble::Conflict(theirs)) = self.trouble.take() {
            let own = self.buffer.text().to_owned();
            self.buffer.reload(&theirs);
            if keeps_own {
                self.buffer.reload(&own);
            } else {
                let on_disk = snapshot
                    .status(&self.path)
                    .and_then(|it| it.on_disk.as_ref());
                self.read_only = why_read_only(
                    &self.path,
                    on_disk.is_none_or(|it| it.tree().is_utf8()),
                    snapshot,
                );
            }
            self.saved = theirs;
        }
    }

    /// Tells the workspace of edits, and takes up what has changed on disk.
    pub(super) fn exchange(&mut self, snapshot: &Snapshot, workspace: &LiveWorkspace) {
        self.tell(workspace);
        if std::mem::replace(&mut self.seen_revision, snapshot.revision) != snapshot.revision {
            self.follow(snapshot, workspace);
        }
        // What was only loaded from disk, the workspace has already.
        if self.is_unsaved() {
            self.tell(workspace);
        }
        self.told_version = self.buffer.version();
    }

    pub(super) fn introduce_to(&mut self, workspace: &LiveWorkspace) {
        if self.overlay.is_some() {
            self.send_buffer(workspace);
        }
    }

    fn tell(&mut self, workspace: &LiveWorkspace) {
        if self.was_just_saved {
            workspace.send(Change::Disk(self.path.to_path_buf()));
        }
        if std::mem::take(&mut self.was_just_saved) || self.buffer.version() != self.told_version {
            self.send_buffer(workspace);
        }
    }

    fn send_buffer(&mut self, workspace: &LiveWorkspace) {
        self.messages_sent += 1;
        workspace.send(Change::Buffer {
            path: self.path.to_path_buf(),
            version: self.messages_sent,
            text: self.buffer.text().to_owned(),
        });
        (self.overlay, self.is_preview) = (Some(self.messages_sent), false);
        self.told_version = self.buffer.version();
    }

    fn follow(&mut self, snapshot: &Snapshot, workspace: &LiveWorkspace) {
        let status = snapshot.status(&self.path);
        // A snapshot from before the last message may be from before a save, too.
        if self.overlay.is_some() && status.and_then(|it| it.buffer_version) != self.overlay {
            return;
        }
        self.trouble
            .take_if(|it| !matches!(it, Trouble::NotSaved(_)));
        // A file that is half written must not take the text, the cursor and the scroll with it.
        let is_cut_short = status.is_some_and(FileStatus::is_cut_short);
        match status
            .and_then(|it| it.on_disk.as_ref())
            .map(|file| file.tree())
        {
            None if self.saved.is_empty() => {}
            None => self.trouble = Some(Trouble::Deleted),
            Some(tree) if tree.text() == self.saved => {}
            Some(tree)
                if tree.text() != self.buffer.text() && (self.is_unsaved() || is_cut_short) =>
            {
                let merged = diffy::merge(&self.saved, self.buffer.text(), tree.text());
                match merged
                    .ok()
                    .filter(|_| tree.is_utf8() && !is_cut_short && !tree.text().is_empty())
                {
                    Some(merged) => {
                        self.buffer.follow(&merged);
                        tree.text().clone_into(&mut self.saved);
                    }
                    None => self.trouble = Some(Trouble::Conflict(tree.text().to_owned())),
                }
            }
            Some(tree) => {
                if tree.text() != self.buffer.text() {
                    self.buffer.follow(tree.text());
                }
                tree.text().clone_into(&mut self.saved);
                self.read_only = why_read_only(&self.path, tree.is_utf8(), snapshot);
            }
        }
        if !self.is_unsaved() && self.overlay.take().is_some() {
            workspace.send(Change::Closed(self.path.to_path_buf()));
        }
    }
}

fn why_read_only(path: &Path, is_utf8: bool, snapshot: &Snapshot) -> Option<String> {
    match snapshot.save_target(path) {
        Err(reason) => Some(reason.to_string()),
        Ok(_) if is_utf8 => None,
        Ok(_) => Some("it is not UTF-8, and saving it here would change its letters".to_owned()),
    }
}
