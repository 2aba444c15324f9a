//! From a place in the text to what it names.

use skywright_script::Conversation;
use skywright_syntax::Span;

use crate::source_file::Target;
use crate::{Index, Location, SourceFile};

impl Index {
    /// Where the label or object whose name is at `offset` in `file` is defined, in load order.
    pub fn definitions_at<'a>(&'a self, file: &'a SourceFile, offset: usize) -> Vec<Location<'a>> {
        if let Some(span) = label_at(file, offset) {
            return vec![Location { file, span }];
        }
        let first = file
            .references
            .partition_point(|reference| reference.span.end() < offset);
        match file
            .references
            .get(first)
            .filter(|reference| reference.span.touches(offset))
        {
            Some(reference) => match reference.target {
                Target::Object(kind) => self.definitions(kind, file.name_of(reference)).collect(),
                Target::Image => Vec::new(),
            },
            None => Vec::new(),
        }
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
