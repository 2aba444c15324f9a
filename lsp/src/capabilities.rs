//! What each side can do.

use tower_lsp::lsp_types::*;

use crate::commands::Command;
use crate::features::semantic_legend;
use crate::lines::Encoding;

/// What the client has said that it can do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    pub(crate) encoding: Encoding,
    pub(crate) has_snippets: bool,
    pub(crate) wants_plain_hovers: bool,
    pub(crate) wants_plain_completions: bool,
    /// Whether it takes only commands as code actions, as clients did before version 3.8.
    pub(crate) wants_bare_commands: bool,
    /// Each of these three is whether it copes with the kinds that came after the first version.
    pub(crate) has_new_completion_kinds: bool,
    pub(crate) has_new_outline_kinds: bool,
    pub(crate) has_new_search_kinds: bool,
    has_action_kinds: bool,
    prepares_renames: bool,
    pub(crate) nests_symbols: bool,
    pub(crate) checks_versions: bool,
    pub(crate) creates_files: bool,
    pub(crate) shows_documents: bool,
    pub(crate) refreshes_lenses: bool,
    pub(crate) refreshes_hints: bool,
    /// Whether it is Skywright's own extension, which shows a status and pictures.
    pub(crate) is_own: bool,
}

impl Abilities {
    pub(crate) fn of(client: &ClientCapabilities) -> Self {
        let all = serde_json::to_value(client).unwrap_or_default();
        let has = |path| all.pointer(path).is_some_and(|it| it == true);
        let list = |path| {
            all.pointer(path)
                .and_then(|it| it.as_array())
                .into_iter()
                .flatten()
        };
        // The client lists them in the order in which it prefers them.
        let encoding = list("/general/positionEncodings").find_map(|it| match it.as_str()? {
            "utf-8" => Some(Encoding::Utf8),
            "utf-16" => Some(Encoding::Utf16),
            _ => None,
        });
        let names = |path| all.pointer(path).is_some_and(|it| !it.is_null());
        let lacks_markdown = |path| names(path) && list(path).all(|it| it != "markdown");
        let has_action_kinds = names("/textDocument/codeAction/codeActionLiteralSupport");
        let checks_versions = has("/workspace/workspaceEdit/documentChanges");
        Self {
            encoding: encoding.unwrap_or_default(),
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            wants_plain_hovers: lacks_markdown("/textDocument/hover/contentFormat"),
            wants_plain_completions: lacks_markdown(
                "/textDocument/completion/completionItem/documentationFormat",
            ),
            wants_bare_commands: names("/textDocument/codeAction") && !has_action_kinds,
            has_new_completion_kinds: names("/textDocument/completion/completionItemKind/valueSet"),
            has_new_outline_kinds: names("/textDocument/documentSymbol/symbolKind/valueSet"),
            has_new_search_kinds: names("/workspace/symbol/symbolKind/valueSet"),
            has_action_kinds,
            prepares_renames: has("/textDocument/rename/prepareSupport"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            checks_versions,
            creates_files: checks_versions
                && list("/workspace/workspaceEdit/resourceOperations").any(|it| it == "create"),
            shows_documents: has("/window/showDocument/support"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            is_own: has("/experimental/skywright"),
        }
    }
}

pub(crate) fn of_server(client: Abilities) -> ServerCapabilities {
    fn yes<T>() -> Option<OneOf<bool, T>> {
        Some(OneOf::Left(true))
    }
    ServerCapabilities {
        position_encoding: Some(match client.encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
        completion_provider: Some(CompletionOptions {
            resolve_provider: Some(true),
            trigger_characters: Some(
                [" ", "\"", "<", "{", "[", "/", ":"]
                    .map(String::from)
                    .into(),
            ),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: yes(),
        references_provider: yes(),
        document_highlight_provider: yes(),
        rename_provider: match client.prepares_renames {
            true => Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })),
            false => yes(),
        },
        document_symbol_provider: yes(),
        workspace_symbol_provider: yes(),
        folding_range_provider: Some(true.into()),
        semantic_tokens_provider: Some(
            SemanticTokensOptions {
                legend: semantic_legend(),
                range: Some(true),
                full: Some(SemanticTokensFullOptions::Bool(true)),
                ..Default::default()
            }
            .into(),
        ),
        document_formatting_provider: yes(),
        color_provider: Some(true.into()),
        inlay_hint_provider: yes(),
        code_lens_provider: Some(CodeLensOptions {
            resolve_provider: None,
        }),
        code_action_provider: Some(match client.has_action_kinds {
            true => CodeActionOptions {
                code_action_kinds: Some(vec![
                    CodeActionKind::QUICKFIX,
                    CodeActionKind::REFACTOR,
                    CodeActionKind::SOURCE,
                    CodeActionKind::SOURCE_FIX_ALL,
                ]),
                ..Default::default()
            }
            .into(),
            false => true.into(),
        }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: Command::ALL.map(|it| it.name().to_owned()).into(),
            ..Default::default()
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: yes(),
            }),
            file_operations: None,
        }),
        ..Default::default()
    }
}
