//! The language server: a thin adapter between the protocol and a live workspace.
//!
//! This is the only crate that names protocol types. A `Session` passes each edit on to the
//! workspace. Each request is a function of a `View`, which holds the snapshot of that moment, and
//! runs on a thread of its own.

mod capabilities;
mod commands;
mod editor;
mod features;
mod framing;
mod lines;
mod pages;
mod preview;
mod publisher;
mod server;
mod session;
mod sources;
mod view;

use tokio::sync::mpsc;
use tower::ServiceExt;
use tower_lsp::jsonrpc::{Request, Response};
use tower_lsp::{LspService, Server};

/// Edits wait their turn among these, so slow requests must not use them all up.
const MOST_MESSAGES_AT_ONCE: usize = 64;

/// How a client left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// It asked for `shutdown` first.
    Orderly,
    /// It did not.
    Abrupt,
}

/// Serves one client on standard input and output, until it leaves.
pub fn serve_stdio() -> std::io::Result<Parting> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (partings, mut end) = mpsc::unbounded_channel();
    let (on_exit, mut parting) = (partings.clone(), Parting::Abrupt);
    let (service, socket) = LspService::build(server::Server::new)
        .custom_method(preview::METHOD, server::Server::preview)
        .finish();
    // Left alone, the library goes on reading after `exit`, until the client closes the pipe.
    let service = service.map_request(move |request: Request| {
        match request.method() {
            "shutdown" => parting = Parting::Orderly,
            "exit" => drop(on_exit.send(parting)),
            _ => {}
        }
        request
    });
    let service = service.map_response(|it: Option<Response>| it.map(framing::with_true_error));
    let input = framing::sound_input(runtime.handle().clone());
    runtime.spawn(async move {
        let server = Server::new(input, tokio::io::stdout(), socket);
        server
            .concurrency_level(MOST_MESSAGES_AT_ONCE)
            .serve(service)
            .await;
        let _ = partings.send(Parting::Orderly);
    });
    let parting = runtime.block_on(end.recv());
    // Neither a read of standard input nor a request can be cancelled, and each would keep the
    // process alive.
    runtime.shutdown_background();
    Ok(parting.unwrap_or(Parting::Abrupt))
}
