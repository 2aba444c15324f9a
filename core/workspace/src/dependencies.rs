//! Plugins that other plugins name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use skywright_analysis::{Code, Diagnostic, Location, Scrutiny, SourceFile};
use skywright_schema::Key;
use skywright_schema::tables::{DependencyKey, ManifestKey};
use skywright_syntax::{Token, Tree};

use crate::Sources;
use crate::discovery::{plugins_in, user_plugin_folder};
use crate::source::{MANIFEST, Source, real_path};
use crate::volume::Volume;

/// How the plugins stand to each other. Sources are known by their numbers.
#[derive(Debug, Default)]
pub(crate) struct Links {
    /// The first of each pair depends on the second.
    pub(crate) pairs: Vec<(usize, usize)>,
    /// Those that the game would not load, since an earlier one has their name.
    pub(crate) skipped: BTreeSet<usize>,
    pub(crate) faults: Vec<Diagnostic>,
    /// Where the plugin of each name is, if anywhere. Looking takes too long to do on every key.
    found: BTreeMap<String, Option<PathBuf>>,
}

impl Links {
    /// Loads what the plugins depend on, and drops what they no longer do. Says whether the set of
    /// loaded sources changed.
    pub(crate) fn update(&mut self, sources: &mut Vec<Source>, request: &Sources) -> bool {
        let roots = |sources: &[Source]| {
            sources
                .iter()
                .map(|it| it.place.root.clone())
                .collect::<Vec<_>>()
        };
        let before = (roots(sources), std::mem::take(&mut self.skipped));
        if !request.skips_dependencies {
            self.load(sources, request.trust_asset_lists);
        }
        (self.pairs, self.faults) = Default::default();
        for number in 1..sources.len() {
            self.relate(number, sources, request);
        }
        before != (roots(sources), self.skipped.clone())
    }

    fn load(&mut self, sources: &mut Vec<Source>, trusts_asset_lists: bool) {
        let mut spare: Vec<_> = sources
            .extract_if(1.., |it| it.scrutiny == Scrutiny::Trusted)
            .collect();
        let mut pending: Vec<_> = sources[1..]
            .iter()
            .flat_map(|it| self.wanted_by(it, sources))
            .collect();
        while let Some(root) = pending.pop() {
            let is_it = |source: &Source| source.place.real_root == Some(real_path(&root));
            if sources.iter().any(is_it) {
                continue;
            }
            let source = spare
                .extract_if(.., |it| is_it(it))
                .next()
                .unwrap_or_else(|| {
                    let mut source = Source::plugin(&root, trusts_asset_lists, Scrutiny::Trusted);
                    source.refresh(Path::new(""), 0);
                    source
                });
            // The game loads by name, whatever depends on what.
            let later = sources[1..]
                .iter()
                .position(|it| load_order(it) > load_order(&source));
            let place = later.map_or(sources.len(), |it| it + 1);
            sources.insert(place, source);
            pending.extend(self.wanted_by(&sources[place], sources));
        }
    }

    /// Where the plugins are that `source` depends on and that are not yet among `sources`.
    fn wanted_by(&mut self, source: &Source, sources: &[Source]) -> Vec<PathBuf> {
        let mut wanted: Vec<_> = source
            .settings
            .iter()
            .flat_map(|it| it.dependencies.clone())
            .collect();
        for (key, name) in declarations(source) {
            if key != DependencyKey::Conflicts
                && !sources[1..].iter().any(|it| name_of(it) == name.text)
            {
                let search = || find(name.text, source, &sources[0]);
                wanted.extend(
                    self.found
                        .entry(name.text.to_owned())
                        .or_insert_with(search)
                        .clone(),
                );
            }
        }
        wanted
    }

    fn relate(&mut self, number: usize, sources: &[Source], request: &Sources) {
        let source = &sources[number];
        let paths: Vec<_> = source
            .settings
            .iter()
            .flat_map(|it| &it.dependencies)
            .map(|it| Some(real_path(it)))
            .collect();
        let by_path = (1..sources.len()).filter(|&it| paths.contains(&sources[it].place.real_root));
        self.pairs.extend(by_path.map(|other| (number, other)));
        let Some(file) = source.manifest() else {
            return;
        };
        let mut report = |code, token: Token<'_>, message: String| {
            self.faults.extend(file.is_checked().then(|| {
                Diagnostic::at(
                    code,
                    Location {
                        file,
                        span: token.span,
                    },
                    message,
                )
            }));
        };
        let holder = |name: &str| (1..sources.len()).find(|&it| name_of(&sources[it]) == name);
        if let Some(name) = stated_name(file.tree())
            && let Some(first) = holder(name.text).filter(|&it| it < number)
        {
            self.skipped.insert(number);
            report(
                Code::PluginClash,
                name,
                format!(
                    "the game skips this plugin, since {} has its name",
                    sources[first].place.root.display()
                ),
            );
        }
        for (key, name) in declarations(source) {
            match (key, holder(name.text)) {
                (DependencyKey::Conflicts, Some(_)) => {
                    report(Code::PluginClash, name, "this plugin is loaded too".into())
                }
                (_, Some(other)) => self.pairs.push((number, other)),
                (DependencyKey::Requires, None) if !request.skips_dependencies => {
                    report(Code::MissingDependency, name, "no plugin of this name is beside this one or installed; put it there, or name its path under `dependencies` in skywright.toml".into());
                }
                (_, None) => {}
            }
        }
    }
}

/// Folders go before zips.
fn load_order(source: &Source) -> Option<(bool, &std::ffi::OsStr)> {
    let root = source.place.real_root.as_ref()?;
    Some((root.is_file(), root.file_name()?))
}

/// The plugins that its `plugin.txt` names, each with the list that it is in.
fn declarations(source: &Source) -> impl Iterator<Item = (DependencyKey, Token<'_>)> {
    let roots = source
        .manifest()
        .into_iter()
        .flat_map(|it: &Arc<SourceFile>| ManifestKey::table().read(it.tree().roots()));
    let lists = roots
        .flat_map(|root| root.children())
        .filter_map(|list| Some((list.key()?, list)));
    lists.flat_map(|(key, list)| list.children().map(move |line| (key, line.node.first())))
}

pub(crate) fn stated_name(manifest: &Tree) -> Option<Token<'_>> {
    let names = ManifestKey::table()
        .read(manifest.roots())
        .filter(|it| it.is(ManifestKey::Name));
    names.filter_map(|line| line.argument(0)).last()
}

pub(crate) fn name_of(source: &Source) -> String {
    plugin_name(
        source.manifest().map(|it| it.tree()),
        source
            .place
            .real_root
            .as_deref()
            .unwrap_or(&source.place.root),
    )
}

fn plugin_name(manifest: Option<&Tree>, root: &Path) -> String {
    let file_name = || {
        root.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .trim_end_matches(".zip")
            .to_owned()
    };
    manifest
        .and_then(stated_name)
        .map_or_else(file_name, |name| name.text.to_owned())
}

/// Looks beside `dependent`, then among the installed plugins.
fn find(name: &str, dependent: &Source, game: &Source) -> Option<PathBuf> {
    let beside = dependent
        .place
        .real_root
        .as_ref()
        .and_then(|it| Some(it.parent()?.to_owned()));
    let bundled = game.place.real_root.as_ref().map(|it| it.join("plugins"));
    let mut candidates = [beside, user_plugin_folder(), bundled]
        .into_iter()
        .flatten()
        .flat_map(|it| plugins_in(&it));
    candidates.find(|root| {
        let bytes = Volume::open(root).and_then(|it| it.read(Path::new(MANIFEST)));
        plugin_name(bytes.ok().map(Tree::from_bytes).as_ref(), root) == name
    })
}
