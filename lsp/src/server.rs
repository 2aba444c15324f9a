//! The handlers. They may overlap, so each queues its edit before it awaits anything.

use std::sync::{Arc, OnceLock};

use skywright_workspace::{Change, Game, LiveWorkspace, Snapshot, Sources};
use tokio::sync::{oneshot, watch};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use crate::session::{self, Documents};
use crate::{convert, publisher};

pub(crate) struct Server {
    client: Client,
    documents: Documents,
    /// What `initialize` settled on, and anything to tell the user of it.
    sources: OnceLock<(Sources, Option<String>)>,
    workspace: OnceLock<LiveWorkspace>,
}

impl Server {
    pub(crate) fn new(client: Client) -> Self {
        Self {
            client,
            documents: Documents::default(),
            sources: OnceLock::new(),
            workspace: OnceLock::new(),
        }
    }

    /// Starts loading on first use, which is after the client is ready for diagnostics.
    fn workspace(&self) -> &LiveWorkspace {
        self.workspace.get_or_init(|| {
            let (sender, snapshots) = watch::channel(Arc::default());
            tokio::spawn(publisher::publish(
                self.client.clone(),
                self.documents.clone(),
                snapshots,
            ));
            let sources = self
                .sources
                .get()
                .map(|(sources, _)| sources.clone())
                .unwrap_or_default();
            LiveWorkspace::spawn(sources, move |snapshot| drop(sender.send_replace(snapshot)))
        })
    }

    /// A snapshot with every edit received so far.
    async fn snapshot(&self) -> Result<Arc<Snapshot>> {
        let (sender, snapshot) = oneshot::channel();
        self.workspace()
            .read(move |snapshot| drop(sender.send(snapshot)));
        snapshot.await.map_err(|_| Error::internal_error())
    }

    fn send_text(&self, uri: &Url, version: i32, text: String) {
        if let Ok(path) = uri.to_file_path() {
            self.workspace().send(Change::Buffer {
                path,
                version,
                text,
            });
        }
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let sources =
            session::sources(&params).map_err(|error| Error::invalid_params(error.to_string()))?;
        self.sources.get_or_init(|| sources);
        Ok(InitializeResult {
            capabilities: ServerCapabilities {
                text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
                definition_provider: Some(OneOf::Left(true)),
                ..Default::default()
            },
            server_info: Some(ServerInfo {
                name: "skywright".to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.workspace();
        match self.sources.get() {
            Some((
                Sources {
                    game: Game::Starter,
                    ..
                },
                Some(notice),
            )) => {
                self.client.show_message(MessageType::WARNING, notice).await;
            }
            Some((_, Some(notice))) => self.client.log_message(MessageType::INFO, notice).await,
            _ => {}
        }
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem {
            uri, version, text, ..
        } = params.text_document;
        if let Ok(path) = uri.to_file_path() {
            self.workspace().adopt(path);
        }
        self.documents.lock().insert(uri.clone(), text.clone());
        self.send_text(&uri, version, text);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        if let Some(text) = self.documents.lock().get_mut(&uri) {
            for change in params.content_changes {
                convert::apply_change(text, change);
            }
            self.send_text(&uri, version, text.clone());
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let uri = params.text_document.uri;
        self.documents.lock().remove(&uri);
        if let Ok(path) = uri.to_file_path() {
            self.workspace().send(Change::Disk(path.clone()));
            self.workspace().send(Change::Closed(path));
        }
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        let TextDocumentPositionParams {
            text_document,
            position,
        } = params.text_document_position_params;
        let snapshot = self.snapshot().await?;
        let status = session::status(&snapshot, &text_document.uri);
        let Some(file) = status.and_then(|status| snapshot.index.file(&status.path)) else {
            return Ok(None);
        };
        let offset = convert::offset(file.tree().text(), file.tree().lines(), position);
        let found = snapshot.index.definitions_at(file, offset).into_iter();
        let locations: Vec<_> = found
            .filter_map(|it| self.documents.location(&snapshot, it))
            .collect();
        Ok((!locations.is_empty()).then(|| locations.into()))
    }
}
