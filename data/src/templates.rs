//! What new plugins begin as. Their data files are Jinja templates.

use std::path::Path;

use include_dir::{Dir, include_dir};

static EMPTY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/empty");
static STORY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/story");
static SHIP: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/ship");
static SYSTEM: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/system");

/// What a new plugin begins with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// Nothing yet.
    #[default]
    Empty,
    /// Missions, an event and a job.
    Story,
    /// A ship that is for sale.
    Ship,
    /// A system with a planet.
    System,
}

impl Template {
    /// In the order in which they are offered.
    pub const ALL: [Self; 4] = [Self::Empty, Self::Story, Self::Ship, Self::System];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Story => "story",
            Self::Ship => "ship",
            Self::System => "system",
        }
    }

    /// What it holds, for one who is choosing.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Empty => "The folders and a plugin.txt, and nothing more",
            Self::Story => "Two missions, an event and a job, offered where a new game begins",
            Self::Ship => "A ship with its own sprite, outfitted and for sale",
            Self::System => "A star system with a port, linked to where a new game begins",
        }
    }

    /// Each file's path within a plugin, and its contents.
    pub fn files(self) -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        let root = match self {
            Self::Empty => &EMPTY,
            Self::Story => &STORY,
            Self::Ship => &SHIP,
            Self::System => &SYSTEM,
        };
        let files = crate::files_under(root).into_iter();
        files.map(|it| (it.path(), it.contents()))
    }
}
