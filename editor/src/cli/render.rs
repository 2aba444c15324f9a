//! `skywright render`

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::{Args, ValueEnum};
use egui::Ui;
use glam::UVec2;
use image::{ImageFormat, RgbaImage, imageops};
use skywright_analysis::Code;
use skywright_schema::Kind;
use skywright_universe::System;
use skywright_workspace::{Snapshot, Workspace};

use super::{SourceArguments, Status, note, report};
use crate::graphics::Offscreen;
use crate::panes::PaneContext;
use crate::panes::conversation::{Flow, TOO_LARGE};
use crate::panes::flight::Sandbox;
use crate::panes::flowchart::{Chart, Poster};
use crate::panes::map::MapPane;
use crate::panes::ship::ShipPane;
use crate::panes::story::{Plot, Scope, Topic};
use crate::panes::system::SystemPane;
use crate::selection::Selection;

const SIZE: UVec2 = UVec2::new(1600, 900);

#[derive(Args)]
#[command(after_help = super::examples(&[
    "render my-plugin --view map -o map.png",
    "render my-plugin --view ship --name Kite -o kite.png",
]))]
pub(super) struct Arguments {
    #[command(flatten)]
    sources: SourceArguments,
    /// Which view to draw
    #[arg(long, value_enum)]
    view: View,
    /// A system (for map and flight), a ship, a conversation or mission, or (for missions) a mission or event
    ///
    /// Without it, a view shows the first that the last plugin has, and the map that whole galaxy.
    #[arg(long)]
    name: Option<String>,
    /// The ship to fly in the flight view
    #[arg(long, value_name = "NAME")]
    ship: Option<String>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum View {
    Map,
    System,
    Ship,
    Conversation,
    Missions,
    Flight,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        sources,
        view,
        name,
        ship,
        output,
    } = arguments;
    let snapshot = Workspace::open(&sources.resolve()?).snapshot();
    let unloaded = snapshot.diagnostics.iter().filter(|it| {
        matches!(
            it.code,
            Code::UnusableSource | Code::UnreadableFile | Code::NotUtf8
        )
    });
    unloaded.for_each(|fault| note(report::text(fault, &snapshot.index).trim_end()));
    ensure!(
        !snapshot.is_in_game(&output),
        "{} is in the game's folder, which is never changed",
        output.display()
    );

    let selection = select(&snapshot, view, name.as_deref(), ship.as_deref())?;
    let mut offscreen = Offscreen::new()?;
    let mut capture = |view_ui: &mut dyn FnMut(&mut Ui, &mut PaneContext<'_>)| {
        let frame = offscreen.settled_frame(SIZE, |ui, graphics| {
            view_ui(
                ui,
                &mut PaneContext {
                    snapshot: &snapshot,
                    selection: &selection,
                    graphics,
                    commands: &mut Vec::new(),
                },
            );
        });
        offscreen.picture(SIZE, &frame)
    };
    let image = match view {
        View::Map => {
            let mut pane = MapPane::default();
            if name.is_none() {
                pane.frame_galaxy();
            }
            capture(&mut |ui, context| pane.view_ui(ui, context))
        }
        View::System => {
            let mut pane = SystemPane::default();
            capture(&mut |ui, context| pane.view_ui(ui, context))
        }
        View::Ship => {
            let mut pane = ShipPane::default();
            capture(&mut |ui, context| pane.view_ui(ui, context))
        }
        View::Flight => {
            let mut pane = Sandbox::default();
            capture(&mut |ui, context| drop(pane.view_ui(ui, context)))
        }
        View::Conversation => poster(&mut offscreen, |context| {
            let name = selection.conversation.as_ref();
            let (_, node) = name
                .and_then(|it| snapshot.index.conversation(it))
                .context("there is no conversation to show")?;
            Ok(Flow::new(context, node).context(TOO_LARGE)?.chart)
        }),
        View::Missions => poster(&mut offscreen, |context| {
            story_chart(context, &snapshot, &selection, name.is_some())
        }),
    };
    write(&image?, &output).with_context(|| format!("cannot write {}", output.display()))?;

    let images = &offscreen.graphics.images;
    for fault in images.faults(&snapshot) {
        note(report::text(fault, &snapshot.index).trim_end());
    }
    for sprite in images.missing() {
        note(format_args!(
            "warning: there is no file for the sprite images/{sprite}"
        ));
    }
    let is_partial = snapshot
        .diagnostics
        .iter()
        .any(|it| it.code == Code::UnusableSource);
    Ok(if is_partial {
        Status::CouldNotRun
    } else {
        Status::Fine
    })
}

fn select(
    snapshot: &Snapshot,
    view: View,
    name: Option<&str>,
    ship: Option<&str>,
) -> anyhow::Result<Selection> {
    let defined = |kind: Kind, name: &str| -> anyhow::Result<Arc<str>> {
        snapshot
            .index
            .definitions(kind, name)
            .next()
            .with_context(|| snapshot.index.no_such(kind, name))?;
        Ok(name.into())
    };
    let mut selection = Selection {
        ship: ship.map(|it| defined(Kind::Ship, it)).transpose()?,
        ..Selection::default()
    };
    match (view, name) {
        (_, None) => {}
        (View::Ship, Some(name)) => selection.ship = Some(defined(Kind::Ship, name)?),
        (View::Map | View::System | View::Flight, Some(name)) => {
            selection.system = Some(defined(Kind::System, name)?);
            let position = snapshot
                .universe
                .find::<System>(name)
                .and_then(|(_, system)| system.position);
            ensure!(
                position.is_some(),
                "the system \"{name}\" has no position, or gets one only from an event"
            );
        }
        (View::Missions, Some(name)) => {
            let is_defined = |kind: &Kind| snapshot.index.story().find(*kind, name).is_some();
            let kind = [Kind::Mission, Kind::Event, Kind::Start]
                .into_iter()
                .find(is_defined);
            selection.beat = Some((
                kind.with_context(|| snapshot.index.no_such(Kind::Mission, name))?,
                name.into(),
            ));
        }
        (View::Conversation, Some(name)) => {
            let found = snapshot.index.conversation_called(name).cloned();
            selection.conversation = Some(found.with_context(|| {
                format!(
                    "there is no conversation \"{name}\", nor a mission of that name that has one"
                )
            })?);
        }
    }
    selection.fill_gaps(snapshot);
    match view {
        View::Map | View::System | View::Flight if selection.system.is_none() => {
            bail!("there is no system to show")
        }
        View::Ship | View::Flight if selection.ship.is_none() => bail!("there is no ship to show"),
        _ => {}
    }
    Ok(selection)
}

/// The last plugin's story, unless a beat was asked for or it has none.
fn story_chart(
    context: &egui::Context,
    snapshot: &Snapshot,
    selection: &Selection,
    is_named: bool,
) -> anyhow::Result<Chart> {
    let around = || {
        selection
            .beat
            .clone()
            .map(|(kind, name)| Scope::around(Topic::Beat(kind, name)))
    };
    let scope = Scope::of_last_plugin(snapshot)
        .filter(|_| !is_named)
        .or_else(around);
    let plot = Plot::new(
        context,
        snapshot,
        &scope.context("there is no mission to show")?,
    );
    let plot =
        plot.context("this story is too tangled to draw; start from one mission, with --name")?;
    if plot.left_out > 0 {
        note(format_args!(
            "note: there is no room for the last {} missions and events",
            plot.left_out
        ));
    }
    Ok(plot.chart)
}

/// A whole chart, drawn in tiles since it may be larger than any texture.
fn poster(
    offscreen: &mut Offscreen,
    chart: impl FnOnce(&egui::Context) -> anyhow::Result<Chart>,
) -> anyhow::Result<RgbaImage> {
    const TILE: u32 = 2048;
    const LONGEST_SIDE: f32 = 32_000.0;
    const MOST_PIXELS: f32 = 1e8;
    // Cards are measured with fonts, which exist only after a first frame.
    offscreen.frame(UVec2::ONE, |_, _| {});
    let poster = Poster(chart(&offscreen.context)?);
    let zoom = (MOST_PIXELS / (poster.size().x * poster.size().y))
        .sqrt()
        .min(1.0);
    let zoom = zoom.min(LONGEST_SIDE / poster.size().max_elem());
    let size = (poster.size() * zoom).ceil();
    let mut image = RgbaImage::new(size.x as u32, size.y as u32);
    for y in (0..image.height()).step_by(TILE as usize) {
        for x in (0..image.width()).step_by(TILE as usize) {
            let size = UVec2::new(image.width() - x, image.height() - y).min(UVec2::splat(TILE));
            let frame = offscreen.frame(size, |ui, _| {
                poster.paint(ui, egui::vec2(x as f32, y as f32), zoom)
            });
            let tile = offscreen.picture(size, &frame)?;
            imageops::replace(&mut image, &tile, x.into(), y.into());
        }
    }
    Ok(image)
}

fn write(image: &RgbaImage, path: &Path) -> anyhow::Result<()> {
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png)?;
    // A pipe, a device or a link is written through, since replacing it would destroy it.
    if path.metadata().is_ok_and(|it| !it.is_file()) {
        return Ok(std::fs::write(path, png.get_ref())?);
    }
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(png.get_ref())?;
    Ok(file.commit()?)
}
