//! `skywright play`

use anyhow::Context as _;
use clap::Args;
use skywright_analysis::{ConversationName, Index};
use skywright_campaign::Assumption;
use skywright_playtest::Shortcut;
use skywright_schema::Kind;
use skywright_workspace::pilots_folder;

use super::{PilotArguments, SourceArguments, Status, note, printable, require_whole};
use crate::game::{GameView, Snapshots, run_window};

#[derive(Args)]
#[command(after_help = super::examples(&[
    r#"play my-plugin --mission "First Contact""#,
    "play my-plugin --ship Kite --system Sol",
    r#"play my-plugin --mission "First Contact" --real"#,
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    #[command(flatten)]
    pilot: PilotArguments,
    /// Begin with this mission's offer, as a pilot to whom it is made
    #[arg(long, value_name = "NAME", conflicts_with_all = ["conversation", "fleet"])]
    mission: Option<String>,
    /// Begin in this conversation, or in one of a mission's, such as "NAME/on complete"
    #[arg(long, value_name = "NAME", conflicts_with = "fleet")]
    conversation: Option<String>,
    /// Begin in flight in this system
    #[arg(long, value_name = "NAME", conflicts_with = "planet")]
    system: Option<String>,
    /// Begin on this planet
    #[arg(long, value_name = "NAME")]
    planet: Option<String>,
    /// Begin with this ship as the flagship
    #[arg(long, value_name = "NAME")]
    ship: Option<String>,
    /// Begin in flight beside this fleet
    #[arg(long, value_name = "NAME")]
    fleet: Option<String>,
    /// Begin just after this event, at the first place that it changes
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// Decides all chance
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Start the installed game instead, with these plugins and this pilot in a scratch config folder
    #[arg(long)]
    real: bool,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let snapshots = Snapshots::watch(arguments.sources.resolve()?);
    let snapshot = require_whole(snapshots.first().context("cannot load the sources")?)?;
    let conversation = arguments.conversation.as_ref();
    let shortcut = Shortcut {
        ship: arguments.ship,
        event: arguments.event,
        system: arguments.system,
        planet: arguments.planet,
        mission: arguments.mission,
        conversation: (conversation.map(|it| find_conversation(&snapshot.index, it)))
            .transpose()?,
        fleet: arguments.fleet,
    };
    let pilot = arguments.pilot;
    let mut game = GameView::new(&snapshot, arguments.seed, pilots_folder());
    if shortcut != Shortcut::default() {
        let origin = pilot.with_origin(|it| it.pilot(&snapshot).map(|_| it.clone()))?;
        report(&shortcut, game.play_from(&snapshot, &origin, &shortcut)?);
    } else if pilot.save.is_some() || pilot.start.is_some() {
        pilot.with_origin(|origin| game.begin(origin))?;
    }
    if arguments.real {
        drop(snapshots);
        return super::real::run(&snapshot, game.export());
    }
    run_window(game, snapshot, snapshots)?;
    Ok(Status::Fine)
}

/// As for `talk`, or else a mission, a slash, and the line that the conversation is under.
fn find_conversation(index: &Index, name: &str) -> anyhow::Result<ConversationName> {
    if let Some(found) = index.conversation_called(name) {
        return Ok(found.clone());
    }
    let is_mission = |it: &(&str, &str)| index.story().find(Kind::Mission, it.0).is_some();
    let (mission, occasion) = (name.rsplit_once('/').filter(is_mission))
        .with_context(|| index.no_such(Kind::Conversation, name))?;
    let sites = (index.definitions(Kind::Mission, mission)).flat_map(|it| it.file.conversations());
    let mut names = Vec::from_iter(sites.map(|it| &it.name));
    names.retain(|it| it.owner_kind == Kind::Mission && *it.owner == *mission);
    let found = names.iter().find(|it| it.occasion == occasion);
    found.map(|&it| it.clone()).with_context(|| {
        let known = String::from_iter(
            names
                .iter()
                .map(|it| format!("\n  {mission}/{}", it.occasion)),
        );
        let lead = if known.is_empty() { "" } else { "; it has:" };
        format!("mission \"{mission}\" has no conversation under `{occasion}`{lead}{known}")
    })
}

fn report(shortcut: &Shortcut, assumptions: &[Assumption]) {
    note(printable(&format!("Playing from {shortcut}. Assumed:")));
    for assumption in assumptions {
        note(format_args!("  {}", printable(&assumption.to_string())));
    }
}
