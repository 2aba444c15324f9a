//! One snapshot, in the terms of one client.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use skywright_analysis::{self as analysis, SourceFile};
use skywright_assets::ImageFile;
use skywright_assist::{Cursor, Links, thumbnail};
use skywright_syntax::Edit;
use skywright_workspace::Snapshot;
use tower_lsp::lsp_types::{Location, Range, TextDocumentPositionParams, TextEdit, Url};

use crate::capabilities::Abilities;
use crate::lines::Lines;
use crate::pages;

pub(crate) struct View {
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) abilities: Abilities,
    /// The documents that the client has open.
    pub(crate) open: Vec<(Url, PathBuf)>,
}

impl View {
    pub(crate) fn file(&self, uri: &Url) -> Option<&SourceFile> {
        let (path, index) = (uri.to_file_path().ok()?, &self.snapshot.index);
        let file = match pages::holds(&path) {
            true => index
                .files()
                .iter()
                .find(|it| pages::place_of_copy(it).as_ref() == Some(&path)),
            false => index.file(&self.snapshot.status(&path)?.path),
        };
        file.map(Arc::as_ref)
    }

    pub(crate) fn cursor(&self, place: &TextDocumentPositionParams) -> Option<Cursor<'_>> {
        let file = self.file(&place.text_document.uri)?;
        Some(Cursor {
            snapshot: &self.snapshot,
            file,
            offset: self.lines(file).offset(place.position),
        })
    }

    /// The client's number for the text of a file, if it has that open.
    pub(crate) fn version(&self, path: &Path) -> Option<i32> {
        self.snapshot.files[self.snapshot.index.number_of(path)?].buffer_version
    }

    pub(crate) fn lines<'a>(&self, file: &'a SourceFile) -> Lines<'a> {
        let read = if self.version(file.path()).is_some() {
            Lines::of_sent
        } else {
            Lines::of_saved
        };
        read(file.tree().text(), self.abilities.encoding)
    }

    /// What the client calls a file: the very URI that it opened it by, if it did. Files inside a
    /// zip or the starter universe have none.
    pub(crate) fn own_uri(&self, path: &Path) -> Option<Url> {
        let names_it = |it: &&(Url, PathBuf)| {
            it.1 == path
                || self
                    .snapshot
                    .status(&it.1)
                    .is_some_and(|it| *it.path == *path)
        };
        match self
            .version(path)
            .and_then(|_| self.open.iter().find(names_it))
        {
            Some((uri, _)) => Some(uri.clone()),
            None => {
                Url::from_file_path(std::path::absolute(path).ok().filter(|it| it.is_file())?).ok()
            }
        }
    }

    /// Likewise, but those get a copy to look at.
    pub(crate) fn uri(&self, file: &SourceFile) -> Option<Url> {
        self.own_uri(file.path()).or_else(|| pages::copy_of(file))
    }

    /// Places that follow each other in one file share the work of finding its lines.
    pub(crate) fn locations(&self, places: &[analysis::Location<'_>]) -> Vec<Option<Location>> {
        let in_one_file = |same: &[analysis::Location<'_>]| {
            let (uri, lines) = (self.uri(same[0].file), self.lines(same[0].file));
            Vec::from_iter(
                same.iter()
                    .map(|it| Some(Location::new(uri.clone()?, lines.range(it.span)))),
            )
        };
        places
            .chunk_by(|a, b| std::ptr::eq(a.file, b.file))
            .flat_map(in_one_file)
            .collect()
    }

    /// The edits of a file, which may be one that is yet to be made.
    pub(crate) fn edits(&self, path: &Path, edits: Vec<Edit>) -> Vec<TextEdit> {
        let lines = self.snapshot.index.file(path).map(|it| self.lines(it));
        let convert = |edit: Edit| {
            TextEdit::new(
                lines
                    .as_ref()
                    .map_or(Range::default(), |it| it.range(edit.span)),
                edit.text,
            )
        };
        edits.into_iter().map(convert).collect()
    }

    /// A picture that a web page can show with no access to files.
    pub(crate) fn embedded(&self, image: &ImageFile, side: u32) -> Option<String> {
        Some(format!(
            "data:image/png;base64,{}",
            BASE64_STANDARD.encode(thumbnail(&self.snapshot, image, side)?)
        ))
    }
}

impl Links for View {
    fn line(&self, path: &Path, line: usize) -> Option<String> {
        Some(format!(
            "{}#L{}",
            self.uri(self.snapshot.index.file(path)?)?,
            line + 1
        ))
    }

    fn image(&self, image: &ImageFile) -> Option<String> {
        /// At worst this comes to 88,000 letters, and VS Code shows 100,000 in a hover.
        const SIDE: u32 = 128;
        match self.abilities.is_own {
            true => self.embedded(image, SIDE),
            false => self.own_uri(&image.path).map(String::from),
        }
    }
}
