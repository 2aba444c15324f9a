//! Pages of help, as Markdown or as plain text.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use tower_lsp::lsp_types::{MarkupContent, MarkupKind};

pub(super) fn markup(markdown: String, is_plain: bool) -> MarkupContent {
    let (kind, value) = match is_plain {
        true => (MarkupKind::PlainText, plain_text(&markdown)),
        false => (MarkupKind::Markdown, markdown),
    };
    MarkupContent { kind, value }
}

fn plain_text(markdown: &str) -> String {
    let pieces = Parser::new(markdown).map(|event| match event {
        Event::Text(text) | Event::Code(text) => text,
        Event::Start(Tag::Item) => "- ".into(),
        Event::End(TagEnd::Paragraph | TagEnd::Heading(_)) => "\n\n".into(),
        Event::End(TagEnd::Item | TagEnd::List(_) | TagEnd::CodeBlock)
        | Event::SoftBreak
        | Event::HardBreak => "\n".into(),
        _ => "".into(),
    });
    let text = pieces.fold(String::new(), |text, piece| text + &piece);
    text.trim().to_owned()
}
