//! The files of a game and its plugins: finding them, following their changes, and saving them.
//!
//! One owner, a [`Workspace`], applies every [`Change`], whether it comes from the disk or from an
//! unsaved buffer. Readers hold an immutable [`Snapshot`]. A [`LiveWorkspace`] runs that owner on a
//! thread of its own and feeds it from a file watcher.

mod data_file;
mod discovery;
mod live;
mod salvage;
mod snapshot;
mod source;
mod sources;
mod volume;
mod watch;
mod workspace;

pub use discovery::{GameChoice, SettingsError, choose_game, sources_in_folder};
pub use live::LiveWorkspace;
pub use snapshot::{FileStatus, SaveError, Snapshot};
pub use sources::{Game, Sources};
pub use workspace::{Change, Workspace};
