//! The handlers. They may overlap, so each queues its edit or its read before it awaits anything.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;
use skywright_campaign::Debugger;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use crate::capabilities::{self, Abilities};
use crate::commands::{self, Outcome};
use crate::session::Shared;
use crate::sources::Options;
use crate::view::View;
use crate::{features, preview, publisher};

pub(crate) struct Server {
    client: Client,
    session: Shared,
    /// The conversation that the preview plays.
    play: Arc<Mutex<Option<Debugger>>>,
}

/// An error whose message is for the user.
pub(crate) fn refusal(message: impl ToString) -> Error {
    const REQUEST_FAILED: i64 = -32803;
    Error {
        code: ErrorCode::ServerError(REQUEST_FAILED),
        message: message.to_string().into(),
        data: None,
    }
}

impl Server {
    pub(crate) fn new(client: Client) -> Self {
        Self {
            client,
            session: Shared::default(),
            play: Arc::default(),
        }
    }

    /// Answers on another thread, where neither a slow answer nor a panic harms the rest.
    async fn answer<T: Send + 'static>(
        &self,
        answer: impl FnOnce(&View) -> T + Send + 'static,
    ) -> Result<T> {
        let view = self.session.lock().next_view();
        let view = view.await.ok_or_else(Error::content_modified)?;
        tokio::task::spawn_blocking(move || answer(&view))
            .await
            .map_err(|_| Error {
                message: "a bug in Skywright has stopped this request".into(),
                ..Error::internal_error()
            })
    }

    pub(crate) async fn preview(&self, request: preview::Request) -> Result<Value> {
        let play = Arc::clone(&self.play);
        self.answer(move |view| {
            let mut slot = play.lock().unwrap_or_else(PoisonError::into_inner);
            // A panic then takes the conversation with it, and leaves none half played.
            let mut play = slot.take();
            let answer = preview::answer(view, &mut play, request);
            *slot = play;
            answer
        })
        .await?
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let mut session = self.session.lock();
        session.abilities = Abilities::of(&params.capabilities);
        session.folders = match params.workspace_folders {
            Some(folders) if !folders.is_empty() => folders.into_iter().map(|it| it.uri).collect(),
            _ => params.root_uri.into_iter().collect(),
        };
        if let Some(options) = params.initialization_options {
            session.options = serde_json::from_value(options).map_err(|error| {
                Error::invalid_params(format!("the initializationOptions are wrong: {error}"))
            })?;
        }
        Ok(InitializeResult {
            capabilities: capabilities::of_server(session.abilities),
            server_info: Some(ServerInfo {
                name: "skywright".to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.session.lock().start();
        self.session.clone().follow_folders();
        tokio::spawn(publisher::publish(
            self.client.clone(),
            self.session.clone(),
        ));
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_configuration(&self, mut params: DidChangeConfigurationParams) {
        let section = params.settings.get_mut("skywright").map(Value::take);
        let options = section.and_then(|it| serde_json::from_value::<Options>(it).ok());
        let mut session = self.session.lock();
        if let Some(options) = options.filter(|it| *it != session.options) {
            session.options = options;
            session.start();
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let WorkspaceFoldersChangeEvent { added, removed } = params.event;
        let mut session = self.session.lock();
        session
            .folders
            .retain(|uri| removed.iter().all(|it| it.uri != *uri));
        session.folders.extend(added.into_iter().map(|it| it.uri));
        session.start();
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem {
            uri, version, text, ..
        } = params.text_document;
        self.session.lock().open(uri, version, text);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        self.session
            .lock()
            .change(&uri, version, params.content_changes);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session.lock().close(&params.text_document.uri);
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.answer(move |view| features::completion(view, &params))
            .await
    }

    async fn completion_resolve(&self, item: CompletionItem) -> Result<CompletionItem> {
        self.answer(move |view| features::resolve_completion(view, item))
            .await
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.answer(move |view| features::hover(view, &params.text_document_position_params))
            .await
    }

    async fn goto_definition(
        &self,
        params: GotoDefinitionParams,
    ) -> Result<Option<GotoDefinitionResponse>> {
        self.answer(move |view| features::definition(view, &params.text_document_position_params))
            .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        self.answer(move |view| {
            features::references(
                view,
                &params.text_document_position,
                params.context.include_declaration,
            )
        })
        .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        self.answer(move |view| features::highlights(view, &params.text_document_position_params))
            .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.answer(move |view| features::outline(view, &params.text_document.uri))
            .await
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        self.answer(move |view| Some(features::search(view, &params.query)))
            .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.answer(move |view| features::folds(view, &params.text_document.uri))
            .await
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.answer(move |view| {
            features::semantic_tokens(view, &params.text_document.uri, None).map(Into::into)
        })
        .await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.answer(move |view| {
            features::semantic_tokens(view, &params.text_document.uri, Some(params.range))
                .map(Into::into)
        })
        .await
    }

    async fn document_color(&self, params: DocumentColorParams) -> Result<Vec<ColorInformation>> {
        self.answer(move |view| {
            features::colors(view, &params.text_document.uri).unwrap_or_default()
        })
        .await
    }

    async fn color_presentation(
        &self,
        params: ColorPresentationParams,
    ) -> Result<Vec<ColorPresentation>> {
        Ok(vec![features::color_presentation(
            params.color,
            params.range,
        )])
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.answer(move |view| features::hints(view, &params.text_document.uri, params.range))
            .await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.answer(move |view| features::lenses(view, &params.text_document.uri))
            .await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.answer(move |view| features::actions(view, &params))
            .await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.answer(move |view| features::formatting(view, &params.text_document.uri).transpose())
            .await?
    }

    async fn prepare_rename(
        &self,
        params: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        self.answer(move |view| features::prepare_rename(view, &params).transpose())
            .await?
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        self.answer(move |view| {
            features::rename(view, &params.text_document_position, &params.new_name).transpose()
        })
        .await?
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let (sources, abilities) = {
            let session = self.session.lock();
            (session.sources.clone(), session.abilities)
        };
        let uri = match self
            .answer(move |view| commands::execute(view, &sources, params))
            .await??
        {
            Outcome::Done(result) => return Ok(result),
            Outcome::Show(uri) => uri,
        };
        match abilities.shows_documents {
            true => {
                let page = ShowDocumentParams {
                    uri: uri.clone(),
                    external: None,
                    take_focus: Some(true),
                    selection: None,
                };
                // A client may wait for this request's answer before it attends to one of its own.
                let client = self.client.clone();
                tokio::spawn(async move { client.show_document(page).await });
            }
            false => {
                self.client
                    .show_message(MessageType::INFO, format!("The answer is in {uri}"))
                    .await
            }
        }
        Ok(Some(uri.as_str().into()))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tower_lsp::LspService;

    use super::*;

    #[test]
    fn a_panic_fails_only_its_own_request() {
        let (service, _socket) = LspService::new(Server::new);
        let server = service.inner();
        server.session.lock().options =
            serde_json::from_value(json!({ "game": "starter" })).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().build();
        runtime.unwrap().block_on(async {
            let failure = server.answer::<()>(|_| panic!("a bug")).await;
            assert_eq!(failure.unwrap_err().code, ErrorCode::InternalError);
            let files = server.answer(|view| view.snapshot.files.len()).await;
            assert!(files.unwrap() > 0);
        });
    }
}
