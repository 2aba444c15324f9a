//! `skywright new`

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use skywright_publishing::{NewPlugin, Template, title_of};
use skywright_workspace::{Game, Sources, choose_game};

use super::{Status, load_whole, note, print, printable};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "new far-light",
    r#"new far-light --template story --author "Your Name""#,
]))]
pub(super) struct Arguments {
    /// The plugin's folder, which must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What it begins with
    #[arg(long, value_name = "NAME", value_parser = template(), default_value = Template::Empty.name())]
    template: Template,
    /// Its name in the game's list; without it, that of the folder
    #[arg(long)]
    name: Option<String>,
    /// A sentence for players
    #[arg(long, value_name = "TEXT")]
    about: Option<String>,
    /// Who makes it
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// The game whose places, shops and outfits it is to use, or "starter", which the plugin then remembers; without it, found as for `check`
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
}

fn template() -> impl TypedValueParser<Value = Template> {
    let choices = Template::ALL.map(|it| PossibleValue::new(it.name()).help(it.summary()));
    PossibleValuesParser::new(choices).map(|name| {
        let found = Template::ALL.into_iter().find(|it| it.name() == name);
        found.unwrap_or_default()
    })
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let folder = arguments.folder;
    let whole_path = std::path::absolute(&folder)?;
    let choice = choose_game(arguments.game.clone(), &whole_path)?;
    if let Some(notice) = choice.notice {
        note(format_args!("note: {notice}"));
    }
    let game = load_whole(&Sources {
        game: choice.game,
        checks_game: Some(false),
        ..Sources::default()
    })?;
    let folder_name = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let plugin = NewPlugin {
        template: arguments.template,
        name: arguments.name.unwrap_or_else(|| title_of(&folder_name)),
        about: arguments.about.unwrap_or_default(),
        author: arguments.author.unwrap_or_default(),
        game: arguments.game.map(Game::from),
    };
    let files = plugin.make(&game, &folder)?;
    let lines = files.iter().map(|it| format!("{}\n", it.display()));
    print(&printable(&String::from_iter(lines)))?;
    let path = folder.to_string_lossy();
    let word = shlex::try_quote(&path).unwrap_or_default();
    note(printable(&format!(
        "made \"{}\"; open it with: skywright {word}",
        plugin.name
    )));
    Ok(Status::Fine)
}
