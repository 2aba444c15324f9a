//! The `skywright` program: an editor, a language server and a command line over one core.
//!
//! Data flows one way. Panes read a snapshot of the workspace and queue commands; an edit goes to
//! the workspace as text, and comes back in a snapshot just as a save from another editor does.

mod app;
mod audio;
mod cli;
mod cockpit;
mod crash;
mod data_file;
mod game;
mod graphics;
mod handover;
mod panes;
mod recovery;
mod selection;
mod theme;
mod window;

pub use app::Editor;
pub use cli::run;

/// Property tests try the same cases in every run.
#[cfg(test)]
fn seeded_cases() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
