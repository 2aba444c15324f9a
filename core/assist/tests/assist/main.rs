//! A writer in a plugin for the starter universe. A `|` in a text marks the cursor.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod completing;
mod editing;
mod reading;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skywright_analysis::{Severity, SourceFile};
use skywright_assets::ImageFile;
use skywright_assist::{self as assist, Cursor, Links};
use skywright_syntax::{Span, apply_edits};
use skywright_workspace::{Change, Snapshot, Sources, Workspace};
use tempfile::TempDir;

struct Writer {
    folder: TempDir,
    workspace: Workspace,
    snapshot: Arc<Snapshot>,
    offset: usize,
}

impl Writer {
    fn new(marked: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("data")).unwrap();
        let workspace = Workspace::open(&Sources {
            plugins: vec![folder.path().into()],
            ..Sources::default()
        });
        let mut writer = Self {
            folder,
            snapshot: workspace.snapshot(),
            workspace,
            offset: 0,
        };
        writer.types(marked);
        writer
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("data/own.txt")
    }

    fn types(&mut self, marked: &str) -> &mut Self {
        self.offset = marked.find('|').unwrap_or_default();
        self.workspace.apply([Change::Buffer {
            path: self.path(),
            version: 1,
            text: marked.replacen('|', "", 1),
        }]);
        self.snapshot = self.workspace.snapshot();
        self
    }

    fn file(&self) -> &SourceFile {
        self.snapshot.index.file(&self.path()).unwrap()
    }

    fn text(&self) -> &str {
        self.file().tree().text()
    }

    fn all(&self) -> Span {
        (0..self.text().len()).into()
    }

    fn cursor(&self) -> Cursor<'_> {
        Cursor {
            snapshot: &self.snapshot,
            file: self.file(),
            offset: self.offset,
        }
    }

    /// The codes of the errors and warnings.
    fn faults(&self) -> Vec<&'static str> {
        let serious = self
            .snapshot
            .diagnostics
            .iter()
            .filter(|it| it.severity != Severity::Hint);
        serious.map(|it| it.code.name()).collect()
    }
}

/// Gives pictures an address, and lines none.
struct Pictures;

impl Links for Pictures {
    fn line(&self, _: &Path, _: usize) -> Option<String> {
        None
    }

    fn image(&self, image: &ImageFile) -> Option<String> {
        Some(image.path.file_name()?.to_string_lossy().into())
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_answer_at_every_place_lies_within_the_text(
        text in "\u{feff}?(mission M\n\ton offer\n\t\tconversation\n|ship Wren\n|outfit O\n|mission M\n\tto offer\n)?\
            ((\t{0,4}| )(goto|label|choice|has|or|add|outfits|source|color|mass|# skywright: allow)?\
            ( (Wick|1|é|\"|`|<|>|\\$\\{|&\\[|@|\\]|\"M: done\"|`a <first>🚀`|=)){0,3}(\n|\r\n|\r)?){1,6}",
    ) {
        let mut writer = Writer::new(&text);
        let is_within = |span: Span| text.get(span.range()).is_some();
        let highlights = assist::highlights(writer.file(), writer.all());
        prop_assert!(highlights.iter().all(|it| is_within(it.span)));
        prop_assert!(highlights.is_sorted_by(|a, b| a.span.end() <= b.span.start()));
        prop_assert!(assist::outline(writer.file()).iter().all(|it| it.span.contains(it.name_span)));
        for offset in (0..=text.len()).filter(|&it| text.is_char_boundary(it)) {
            writer.offset = offset;
            let found = assist::complete(writer.cursor());
            prop_assert!(found.items.is_empty() || is_within(found.span) && found.span.touches(offset));
            prop_assert!(assist::hover(writer.cursor(), &Pictures).is_none_or(|it| is_within(it.0)));
            for action in assist::actions(writer.cursor(), offset) {
                prop_assert_ne!(&apply_edits(&text, &action.edits), &text);
            }
        }
    }
}
