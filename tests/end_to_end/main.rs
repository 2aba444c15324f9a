//! The program as its users meet it: commands, the language server, and the editor's widgets.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod bad_input;
mod check;
#[path = "../client.rs"]
mod client;
mod commands;
#[cfg(unix)]
mod disk;
mod duel;
mod editor;
#[path = "../fuzzing/mod.rs"]
mod fuzzing;
#[path = "../hands.rs"]
mod hands;
mod manual;
#[path = "../player.rs"]
mod player;
mod plugin;
mod project;
mod publishing;
#[cfg(unix)]
mod real_game;
mod render;
mod scripts;
mod server;
mod starter;
mod story;
#[path = "../user.rs"]
mod user;
