//! Names of objects and images that nothing defines.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use skywright_assets::ImageIndex;

use super::{Findings, quoted};
use crate::source_file::Target;
use crate::suggest::did_you_mean;
use crate::{Code, Index, SourceFile};

/// The advice for each missing name. Finding a near name is slow, so it is kept from one check to
/// the next, for as long as the names to choose from stay the same.
pub(super) type Advice = FxHashMap<(Target, Candidates, String), String>;

/// Stands for a set of names.
type Candidates = u64;

pub(super) struct Resolver<'a> {
    index: &'a Index,
    images: &'a ImageIndex,
    candidates: FxHashMap<Target, Candidates>,
    earlier_advice: Advice,
    pub(super) advice: Advice,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(index: &'a Index, images: &'a ImageIndex, earlier_advice: Advice) -> Self {
        Self {
            index,
            images,
            candidates: FxHashMap::default(),
            earlier_advice,
            advice: Advice::default(),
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

    fn message(&mut self, target: Target, name: &str) -> String {
        let names = || -> Box<dyn Iterator<Item = &str>> {
            match target {
                Target::Object(kind) => Box::new(self.index.names(kind)),
                Target::Image => Box::new(self.images.names()),
            }
        };
        let sum_of_hashes = || {
            names()
                .map(|name| FxBuildHasher.hash_one(name))
                .fold(0, u64::wrapping_add)
        };
        let candidates = *self.candidates.entry(target).or_insert_with(sum_of_hashes);
        let advice = self
            .advice
            .entry((target, candidates, name.to_owned()))
            .or_insert_with_key(|key| {
                self.earlier_advice
                    .remove(key)
                    .unwrap_or_else(|| did_you_mean(name, names()))
            });
        let name = quoted(name);
        match target {
            Target::Object(kind) => format!("no {kind} {name} is defined{advice}"),
            Target::Image => format!("no file under images/ gives the sprite {name}{advice}"),
        }
    }
}
