//! The language server: a thin adapter between the protocol and a live workspace.
//!
//! This is the only crate that names protocol types.

mod convert;
mod publisher;
mod server;
mod session;

use tower_lsp::{LspService, Server};

/// Serves one client on standard input and output, until it leaves.
pub fn serve_stdio() -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    runtime.block_on(async {
        let (service, socket) = LspService::new(server::Server::new);
        Server::new(tokio::io::stdin(), tokio::io::stdout(), socket)
            .serve(service)
            .await;
    });
    // A read of standard input cannot be cancelled, and would keep the process alive.
    runtime.shutdown_background();
    Ok(())
}
