//! Times the editor's frames on the base game and on ten times that, beside the game's own parse. It needs
//! `$SKYWRIGHT_REFERENCE`.
//!
//! A frame is all that the processor does before rasterising: every pane, the tree for screen readers,
//! and tessellation.

#![allow(clippy::unwrap_used, reason = "helpers of a benchmark")]

mod tenfold;
mod timing;
#[path = "../user.rs"]
mod user;

use std::path::Path;
use std::process::ExitCode;

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, Vec2, vec2};
use skywright_workspace::{Game, Sources};

use self::timing::{folder, game_parse, percentile, seconds};
use self::user::User;

/// The most that the 95th percentile may take, as a share of the game's parse: 8 ms of 320.
const TARGET: f64 = 0.025;
const FRAMES: u16 = 300;

impl User {
    fn times(&mut self, event: impl Fn(f32) -> Event) -> f64 {
        self.waits_until("the images", |user| !user.sees("Loading"));
        let times = (0..FRAMES).map(|frame| {
            self.harness.event(event(f32::from(frame)));
            let layout = seconds(|| self.harness.step());
            let shapes = self.harness.output().shapes.clone();
            layout + seconds(|| drop(self.harness.ctx.tessellate(shapes, 1.0)))
        });
        percentile(times.collect(), 95)
    }

    fn times_drag(&mut self, from: Pos2) -> f64 {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        let time =
            self.times(|frame| Event::PointerMoved(from + Vec2::angled(frame / 20.0) * 90.0));
        self.harness.drop_at(from);
        self.harness.run_steps(8);
        time
    }

    fn times_scroll(&mut self, view: &str) -> f64 {
        self.waits_for(view);
        self.harness.hover_at(self.finds(view).rect().center());
        self.harness.step();
        self.times(|_| Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            source: MouseWheelSource::Trackpad,
            delta: vec2(0.0, -30.0),
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        })
    }
}

fn main() -> ExitCode {
    let (parse, game) = (
        game_parse(),
        folder("SKYWRIGHT_REFERENCE").join("resources"),
    );
    let large = tempfile::TempDir::new().unwrap();
    tenfold::write(&game, large.path());
    let worst = [("the game", &*game), ("ten times the game", large.path())].map(|(name, game)| {
        println!("{name}");
        worst_frame(game, parse)
    });
    ExitCode::from(u8::from(worst.iter().any(|&it| it > TARGET * parse)))
}

fn worst_frame(game: &Path, parse: f64) -> f64 {
    let plugin = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(plugin.path().join("data")).unwrap();
    let mut user = User::starts(Sources {
        game: Game::Folder(game.into()),
        plugins: vec![plugin.path().to_owned()],
        ..Sources::default()
    });
    user.goes_to("Sol");
    let middle = user.finds("Galaxy map").rect().center();
    let mut rows = vec![
        ("dragging Sol", user.times_drag(middle)),
        ("scrolling the map's file", user.times_scroll("File text")),
    ];
    user.clicks("Show galaxy");
    let corner = user.finds("Galaxy map").rect().right_top() + vec2(-30.0, 60.0);
    rows.push(("panning the whole galaxy", user.times_drag(corner)));
    user.clicks("Form");
    rows.push(("the same, beside the form", user.times_drag(corner)));
    user.goes_to("Avgi Culture: Park Politics");
    rows.push((
        "scrolling a conversation",
        user.times_scroll("Conversation graph"),
    ));

    for (what, time) in &rows {
        println!(
            "  {what}: {:.1} ms, 1/{:.0} of the parse",
            time * 1e3,
            parse / time
        );
    }
    rows.iter().map(|it| it.1).fold(0.0, f64::max)
}
