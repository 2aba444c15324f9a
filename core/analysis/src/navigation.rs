//! From a place in the text to what it names.

use skywright_schema::Symbol;
use skywright_script::Conversation;
use skywright_syntax::Span;

use crate::{Index, Location, Mention, Role, SourceFile};

impl Index {
    /// Where the label, object or condition whose name is at `offset` in `file` is defined, in load order.
    pub fn definitions_at<'a>(&'a self, file: &'a SourceFile, offset: usize) -> Vec<Location<'a>> {
        if let Some(span) = label_at(file, offset) {
            return vec![Location { file, span }];
        }
        let Some(mention) = file.mention_at(offset) else {
            return Vec::new();
        };
        match mention.symbol {
            Symbol::Object(kind) => self.definitions(kind, file.name_of(mention)).collect(),
            symbol => self
                .mentions(symbol, file.name_of(mention), Role::Defines)
                .collect(),
        }
    }
}

impl SourceFile {
    /// The name at `offset`. Of a name within a name, it is the inner one.
    fn mention_at(&self, offset: usize) -> Option<&Mention> {
        let line = self.tree().node_at(offset)?.span();
        let mut mentions = self
            .mentions_in(line)
            .iter()
            .filter(|it| it.symbol != Symbol::License);
        mentions.rfind(|mention| self.token_of(mention).span.touches(offset))
    }
}

/// The definition of the label whose name is at `offset`.
fn label_at(file: &SourceFile, offset: usize) -> Option<Span> {
    let node = file.tree().node_at(offset)?.id();
    let site = file.conversations().iter().rfind(|site| site.node < node)?;
    let conversation = Conversation::parse(file.tree().node(site.node));
    let used = conversation
        .label_uses
        .iter()
        .find(|it| it.name.span.touches(offset));
    let defined = || {
        conversation
            .labels()
            .find(|label| label.span.touches(offset))
    };
    used.map_or_else(defined, |it| it.label)
        .map(|label| label.span)
}
