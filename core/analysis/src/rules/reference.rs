//! Names of objects and images that nothing defines.

use rustc_hash::FxHashMap;
use skywright_assets::ImageIndex;

use super::{Findings, quoted};
use crate::source_file::Target;
use crate::suggest::did_you_mean;
use crate::{Code, Index, SourceFile};

pub(super) struct Resolver<'a> {
    index: &'a Index,
    images: &'a ImageIndex,
    /// A missing name tends to be used many times, and finding a near one is slow.
    messages: FxHashMap<(Target, &'a str), String>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(index: &'a Index, images: &'a ImageIndex) -> Self {
        Self {
            index,
            images,
            messages: FxHashMap::default(),
        }
    }

    pub(super) fn check(&mut self, file: &'a SourceFile, findings: &mut Findings) {
        for reference in file
            .references
            .iter()
            .filter(|reference| reference.is_required)
        {
            let name = file.name_of(reference);
            let code = match reference.target {
                Target::Object(kind) if self.index.definitions(kind, name).next().is_none() => {
                    Code::UndefinedReference
                }
                Target::Image if !self.images.contains(name) => Code::MissingImage,
                Target::Object(_) | Target::Image => continue,
            };
            findings.report(code, reference.span, || {
                self.message(reference.target, name)
            });
        }
    }

    fn message(&mut self, target: Target, name: &'a str) -> String {
        let message = self
            .messages
            .entry((target, name))
            .or_insert_with(|| match target {
                Target::Object(kind) => {
                    let advice = did_you_mean(name, self.index.names(kind));
                    format!("no {kind} {} is defined{advice}", quoted(name))
                }
                Target::Image => {
                    let advice = did_you_mean(name, self.images.names());
                    format!(
                        "no file under images/ gives the sprite {}{advice}",
                        quoted(name)
                    )
                }
            });
        message.clone()
    }
}
