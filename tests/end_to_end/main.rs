//! The program as its users meet it: commands, the language server, and the editor's widgets.

#![allow(clippy::unwrap_used, reason = "helpers of tests")]

mod check;
mod editor;
mod plugin;
mod render;
mod server;
