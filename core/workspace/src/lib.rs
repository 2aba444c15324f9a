//! The files of a game and its plugins: finding them, following their changes, and saving them.
//!
//! One owner, a [`Workspace`], applies every [`Change`], whether it comes from the disk or from an
//! unsaved buffer. Readers hold an immutable [`Snapshot`]. A [`LiveWorkspace`] runs that owner on a
//! thread of its own and feeds it from a file watcher.

mod assets;
mod data_file;
mod dependencies;
mod diagnostics;
mod discovery;
mod draft;
mod live;
mod neglect;
mod picked_game;
mod picture;
mod real_game;
mod review;
mod salvage;
mod settings;
mod snapshot;
mod source;
mod sources;
mod volume;
mod watch;
mod workspace;

pub use diagnostics::Diagnostics;
pub use discovery::{
    GameChoice, cache_folder, choose_game, game_in, is_game, is_plugin, pilots_folder,
    plugins_folder, recovery_folder, saved_games, sources_in_folder,
};
pub use live::LiveWorkspace;
pub use picked_game::{picked_game_record, record_picked_game};
pub use real_game::{GameExit, Launch, LaunchError, LaunchOptions};
pub use settings::{SETTINGS_FILE, SettingsError, settings_naming};
pub use snapshot::{FileStatus, SaveError, Snapshot};
pub use sources::{Game, Sources};
pub use volume::{CONTENT_FOLDERS, read_data_file};
pub use workspace::{Change, Workspace};
