//! Plays from every mission of the game and of each plugin, and counts those that the rules then offer.
//!
//! `$SKYWRIGHT_REFERENCE` is a folder with the game's `resources/`, and `$SKYWRIGHT_CORPUS` one of plugins.
//! Arguments name the sources to count: `game`, or plugins. Each miss is listed on stderr.

#[path = "../../../tests/census.rs"]
mod census;

use std::error::Error;
use std::path::PathBuf;

use self::census::Census;

fn folder(variable: &str) -> Result<PathBuf, String> {
    let folder = std::env::var_os(variable).map(PathBuf::from);
    folder.ok_or_else(|| format!("set ${variable}"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = folder("SKYWRIGHT_REFERENCE")?.join("resources");
    let names = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|it| name.ends_with(it));
    let (mut base, mut corpus) = (Census::default(), Census::default());
    if is_wanted("game") {
        base.count(&game, None, 1);
        println!("The base game\n{base}");
    }
    for plugin in std::fs::read_dir(folder("SKYWRIGHT_CORPUS")?)? {
        let plugin = plugin?.path();
        if plugin.is_dir() && (is_wanted("corpus") || is_wanted(&plugin.to_string_lossy())) {
            corpus.count(&game, Some(&plugin), 1);
        }
    }
    println!("The corpus\n{corpus}");
    match base.share() < census::BASE_TARGET || corpus.share() < census::CORPUS_TARGET {
        true => Err("too few missions are offered".into()),
        false => Ok(()),
    }
}
