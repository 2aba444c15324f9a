//! What is drawn over and between the text.

use serde_json::json;
use skywright_assist::{self as assist, LensKind, Style, Swatch};
use tower_lsp::lsp_types::*;

use crate::commands::Command;
use crate::view::View;

const STYLES: [(Style, SemanticTokenType); 12] = [
    (Style::Keyword, SemanticTokenType::KEYWORD),
    (Style::Key, SemanticTokenType::PROPERTY),
    (Style::Text, SemanticTokenType::STRING),
    (Style::Number, SemanticTokenType::NUMBER),
    (Style::Comment, SemanticTokenType::COMMENT),
    (Style::Operator, SemanticTokenType::OPERATOR),
    (Style::Object, SemanticTokenType::TYPE),
    (Style::Condition, SemanticTokenType::VARIABLE),
    (Style::Label, SemanticTokenType::new("label")),
    (Style::Placeholder, SemanticTokenType::MACRO),
    (Style::Word, SemanticTokenType::ENUM_MEMBER),
    (Style::Asset, SemanticTokenType::NAMESPACE),
];

pub(crate) fn semantic_legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: STYLES.map(|it| it.1).into(),
        token_modifiers: vec![
            SemanticTokenModifier::DECLARATION,
            SemanticTokenModifier::DEPRECATED,
            SemanticTokenModifier::DEFAULT_LIBRARY,
        ],
    }
}

pub(crate) fn semantic_tokens(
    view: &View,
    uri: &Url,
    range: Option<Range>,
) -> Option<SemanticTokens> {
    let file = view.file(uri)?;
    let lines = view.lines(file);
    let span = range.map_or((0..file.tree().text().len()).into(), |it| lines.span(it));
    let mut previous = Position::default();
    let tokens = assist::highlights(file, span).into_iter().filter_map(|it| {
        let Range { start, end } = Some(lines.range(it.span))
            .filter(|it| it.start.line == it.end.line && it.start < it.end)?;
        let before = std::mem::replace(&mut previous, start);
        let margin = match start.line == before.line {
            true => before.character,
            false => 0,
        };
        Some(SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - margin,
            length: end.character - start.character,
            token_type: STYLES.iter().position(|known| known.0 == it.style)? as u32,
            token_modifiers_bitset: u32::from(it.is_declaration)
                | u32::from(it.is_outdated) << 1
                | u32::from(it.is_built_in) << 2,
        })
    });
    Some(SemanticTokens {
        result_id: None,
        data: tokens.collect(),
    })
}

pub(crate) fn colors(view: &View, uri: &Url) -> Option<Vec<ColorInformation>> {
    let file = view.file(uri)?;
    let lines = view.lines(file);
    let convert = |swatch: Swatch| {
        let [red, green, blue] = swatch.channels;
        ColorInformation {
            range: lines.range(swatch.span),
            color: Color {
                red,
                green,
                blue,
                alpha: 1.0,
            },
        }
    };
    Some(assist::swatches(file).into_iter().map(convert).collect())
}

pub(crate) fn color_presentation(color: Color, range: Range) -> ColorPresentation {
    let label = Swatch::write([color.red, color.green, color.blue]);
    ColorPresentation {
        text_edit: Some(TextEdit::new(range, label.clone())),
        label,
        additional_text_edits: None,
    }
}

pub(crate) fn hints(view: &View, uri: &Url, range: Range) -> Option<Vec<InlayHint>> {
    let file = view.file(uri)?;
    let lines = view.lines(file);
    let hints = assist::hints(&view.snapshot.universe, file, lines.span(range))
        .into_iter()
        .map(|hint| InlayHint {
            position: lines.position(hint.offset),
            label: hint.text.into(),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: Some(true),
            padding_right: None,
            data: None,
        });
    Some(hints.collect())
}

pub(crate) fn lenses(view: &View, uri: &Url) -> Option<Vec<CodeLens>> {
    let file = view.file(uri)?;
    let lines = view.lines(file);
    let lenses = assist::lenses(&view.snapshot.index, file)
        .into_iter()
        .map(|lens| {
            let command = match lens.kind {
                LensKind::Uses(_) => Command::ShowUses,
                LensKind::Play => Command::Play,
                LensKind::PlayFromHere => Command::PlayFromHere,
                LensKind::Why => Command::Why,
            };
            let range = lines.range(lens.span);
            let place = json!({ "textDocument": { "uri": uri }, "position": range.start });
            CodeLens {
                range,
                command: Some(command.with(lens.kind.title(), place)),
                data: None,
            }
        });
    Some(lenses.collect())
}
