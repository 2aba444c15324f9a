//! The language server: a thin adapter between the protocol and a live workspace.
//!
//! This is the only crate that names protocol types.

mod convert;
mod publisher;
mod server;
mod session;

use tokio::sync::mpsc;
use tower::ServiceExt;
use tower_lsp::jsonrpc::Request;
use tower_lsp::{LspService, Server};

/// Serves one client on standard input and output, until it leaves.
pub fn serve_stdio() -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (finished, mut end) = mpsc::unbounded_channel();
    let on_exit = finished.clone();
    let (service, socket) = LspService::new(server::Server::new);
    // Left alone, the library goes on reading after `exit`, until the client closes the pipe.
    let service = service.map_request(move |request: Request| {
        if request.method() == "exit" {
            let _ = on_exit.send(());
        }
        request
    });
    runtime.spawn(async move {
        Server::new(tokio::io::stdin(), tokio::io::stdout(), socket)
            .serve(service)
            .await;
        let _ = finished.send(());
    });
    runtime.block_on(end.recv());
    // A read of standard input cannot be cancelled, and would keep the process alive.
    runtime.shutdown_background();
    Ok(())
}
