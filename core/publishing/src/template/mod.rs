//! Making a new plugin.

mod home;
mod ship;
mod system;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Value;
use minijinja::{Environment, ErrorKind, UndefinedBehavior, context};
use skywright_authoring::{DeskError, ManifestField};
use skywright_data::Template;
use skywright_schema::{Kind, Symbol};
use skywright_syntax::{Tree, quote};
use skywright_workspace::{Game, SETTINGS_FILE, Snapshot, settings_naming};

use self::home::Home;
use crate::name::words;

/// What the user says of a plugin that is to be made.
#[derive(Clone, Debug, Default)]
pub struct NewPlugin {
    /// What it begins with.
    pub template: Template,
    /// As the game will list it.
    pub name: String,
    /// A sentence for players. It may be empty.
    pub about: String,
    /// Who makes it. It may be empty.
    pub author: String,
    /// The game that its settings are to name, since it would not be found otherwise.
    pub game: Option<Game>,
}

/// Why no plugin is made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NewPluginError {
    /// Its name has no letter or digit.
    #[error("give it a name first")]
    Nameless,
    /// Nothing is ever written over.
    #[error("{} is there already, and is not empty", .0.display())]
    Occupied(PathBuf),
    /// The game's own folder is never written.
    #[error("{} is in the game's folder, whose files are never changed", .0.display())]
    InGame(PathBuf),
    /// The template builds on something that this game does not have.
    #[error("this template does not fit the game, which has no {0}")]
    Unfit(&'static str),
    /// Something that the user wrote cannot stand in a data file.
    #[error(transparent)]
    Text(#[from] DeskError),
    /// The template cannot be filled in.
    #[error(transparent)]
    Template(#[from] minijinja::Error),
    /// The system refused.
    #[error("cannot write in {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

type Result<T> = std::result::Result<T, NewPluginError>;
type Files = Vec<(&'static Path, Vec<u8>)>;

impl NewPlugin {
    /// Writes it in `folder`, with the places, shops and outfits of `game`. Gives its files' paths.
    pub fn make(&self, game: &Arc<Snapshot>, folder: &Path) -> Result<Vec<PathBuf>> {
        if words(&self.name).is_empty() {
            return Err(NewPluginError::Nameless);
        }
        if game.is_in_game(folder) {
            return Err(NewPluginError::InGame(folder.to_owned()));
        }
        let failure = |error| NewPluginError::Io(folder.to_owned(), error);
        if is_occupied(folder).map_err(failure)? {
            return Err(NewPluginError::Occupied(folder.to_owned()));
        }
        let files = self.files(game)?;
        write(folder, &files).map_err(failure)?;
        Ok(files.iter().map(|it| folder.join(it.0)).collect())
    }

    fn files(&self, game: &Arc<Snapshot>) -> Result<Files> {
        let facts = self.facts(game)?;
        let engine = engine()?;
        let mut files = vec![(Path::new("plugin.txt"), self.manifest()?.into_bytes())];
        for (path, contents) in self.template.files() {
            let contents = match path.starts_with("data") {
                true => engine
                    .render_str(&String::from_utf8_lossy(contents), facts.clone())?
                    .into_bytes(),
                false => contents.to_vec(),
            };
            files.push((path, contents));
        }
        if let Some(settings) = self.game.as_ref().and_then(settings_naming) {
            files.push((Path::new(SETTINGS_FILE), settings.into_bytes()));
        }
        files[1..].sort();
        Ok(files)
    }

    /// What the template is filled in with.
    fn facts(&self, game: &Arc<Snapshot>) -> Result<Value> {
        let facts = match self.template {
            Template::Empty => context! {},
            Template::Story => {
                let home = Home::of(game)?;
                let neighbor = home.neighbor().ok_or(NewPluginError::Unfit(
                    "open port that can be reached from its start",
                ))?;
                context! { home => home.port.name, neighbor => neighbor.name }
            }
            Template::Ship => {
                ship::facts(&Home::of(game)?, &free_name(game, Kind::Ship, "Dunlin"))?
            }
            Template::System => system::facts(
                &Home::of(game)?,
                &free_name(game, Kind::System, "Erratum"),
                &free_name(game, Kind::Planet, "Oversight"),
            )?,
        };
        Ok(context! { prefix => verbatim(self.prefix()), ..facts })
    }

    fn manifest(&self) -> Result<String> {
        let fields = [
            (ManifestField::Name, self.name.trim()),
            (ManifestField::About, self.about.trim()),
            (ManifestField::Version, "0.1.0"),
            (ManifestField::Authors, self.author.trim()),
        ];
        let mut text = String::new();
        for (field, value) in fields.into_iter().filter(|it| !it.1.is_empty()) {
            text = field.write(&Tree::parse(text), &[value])?;
        }
        Ok(text)
    }

    /// What the names of its missions and conditions begin with. The latter must begin with a letter.
    fn prefix(&self) -> String {
        let name = words(&self.name).join(" ");
        match name.starts_with(|it: char| it.is_ascii_alphabetic()) {
            true => name,
            false => format!("Plugin {name}"),
        }
    }
}

/// Writes each value as one token, with the quotes that it needs, unless it is [`verbatim`].
fn engine() -> Result<Environment<'static>> {
    let mut engine = Environment::empty();
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .keep_trailing_newline(true)
        .build()?;
    engine.set_syntax(syntax);
    engine.set_undefined_behavior(UndefinedBehavior::Strict);
    engine.set_formatter(|output, _, value| {
        let text = match value.is_safe() {
            true => Some(value.to_string()),
            false => quote(&value.to_string(), None),
        };
        Ok(output.write_str(&text.ok_or(ErrorKind::BadEscape)?)?)
    });
    Ok(engine)
}

fn verbatim(text: String) -> Value {
    Value::from_safe_string(text)
}

/// `name`, with a number after it if the game has taken it.
fn free_name(game: &Snapshot, kind: Kind, name: &str) -> String {
    let (mut free, mut number) = (name.to_owned(), 1);
    while game.index.is_defined(Symbol::Object(kind), &free) {
        number += 1;
        free = format!("{name} {number}");
    }
    free
}

/// A repository that has just been made holds only hidden files.
fn is_occupied(folder: &Path) -> io::Result<bool> {
    if !folder.try_exists()? {
        return Ok(false);
    }
    let entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    Ok(entries
        .iter()
        .any(|it| !it.file_name().as_encoded_bytes().starts_with(b".")))
}

/// Leaves no part of a plugin behind if it fails, since that would stand in the way of another try.
fn write(folder: &Path, files: &Files) -> io::Result<()> {
    const FOLDERS: [&str; 3] = ["data", "images", "sounds"];
    let write_all = || {
        for name in FOLDERS {
            fs::create_dir_all(folder.join(name))?;
        }
        files.iter().try_for_each(|(path, contents)| {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, contents)
        })
    };
    write_all().inspect_err(|_| {
        for path in files.iter().map(|it| it.0).chain(FOLDERS.map(Path::new)) {
            _ = fs::remove_file(folder.join(path));
            for part in path.ancestors().filter(|it| it.file_name().is_some()) {
                _ = fs::remove_dir(folder.join(part));
            }
        }
    })
}
