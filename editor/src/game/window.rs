//! The game alone in a window.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use anyhow::Context as _;
use eframe::CreationContext;
use egui::{CentralPanel, Frame, Popup, Ui, ViewportBuilder};
use skywright_shaders::Renderer;
use skywright_workspace::{LiveWorkspace, Snapshot, Sources};

use super::{GameView, Request};
use crate::crash::{contain, crash_ui, stalled_ui};
use crate::graphics::Graphics;
use crate::window::{Bailout, show_window};
use crate::{handover, theme};

/// Each version of the files, from before there is a window to wake.
pub(crate) struct Snapshots {
    inbox: Receiver<Arc<Snapshot>>,
    window: Arc<OnceLock<egui::Context>>,
    sources: Sources,
    workspace: LiveWorkspace,
}

impl Snapshots {
    pub(crate) fn watch(sources: Sources) -> Self {
        Self::after(None, sources, Arc::default())
    }

    fn after(
        previous: Option<&mut LiveWorkspace>,
        sources: Sources,
        window: Arc<OnceLock<egui::Context>>,
    ) -> Self {
        let (outbox, inbox) = mpsc::channel();
        let sleeper = Arc::clone(&window);
        let workspace = LiveWorkspace::spawn_after(previous, sources.clone(), move |snapshot| {
            if let (Ok(()), Some(window)) = (outbox.send(snapshot), sleeper.get()) {
                window.request_repaint();
            }
        });
        Self {
            inbox,
            window,
            sources,
            workspace,
        }
    }

    /// Waits until the files are loaded.
    pub(crate) fn first(&self) -> Option<Arc<Snapshot>> {
        self.inbox.iter().find(|it| it.revision > 0)
    }

    fn newest(&self) -> Option<Arc<Snapshot>> {
        self.inbox.try_iter().filter(|it| it.revision > 0).last()
    }

    fn restart(&mut self) {
        let (sources, window) = (self.sources.clone(), Arc::clone(&self.window));
        *self = Self::after(Some(&mut self.workspace), sources, window);
    }
}

struct Player {
    game: GameView,
    /// Why the game has stopped, until the user starts it afresh.
    crash: Option<anyhow::Error>,
    graphics: Graphics,
    snapshot: Arc<Snapshot>,
    snapshots: Snapshots,
    /// It stays last, since dropping it can end the program.
    bailout: Option<Bailout>,
}

/// Shows a game until its window is closed.
pub(crate) fn run_window(
    game: GameView,
    snapshot: Arc<Snapshot>,
    snapshots: Snapshots,
) -> anyhow::Result<()> {
    let viewport = ViewportBuilder::default()
        .with_title("Play-test - Skywright")
        .with_app_id("skywright-play")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([700.0, 450.0]);
    let options = eframe::NativeOptions {
        viewport,
        persist_window: false,
        ..Default::default()
    };
    show_window(
        options,
        " (`test` needs none)",
        Box::new(|creation| {
            let mut player = Player::new(creation, game, snapshot, snapshots)?;
            player.bailout = Some(Bailout::new(None));
            Ok(Box::new(player))
        }),
    )
}

impl Player {
    fn new(
        creation: &CreationContext<'_>,
        game: GameView,
        snapshot: Arc<Snapshot>,
        snapshots: Snapshots,
    ) -> anyhow::Result<Self> {
        let context = &creation.egui_ctx;
        theme::apply(context);
        // Control and Plus buys twenty tons.
        context.options_mut(|it| it.zoom_with_keyboard = false);
        snapshots.window.get_or_init(|| context.clone());
        let gpu = creation.wgpu_render_state.as_ref();
        let gpu = gpu.context("the game needs eframe's wgpu renderer")?;
        let renderer = Renderer::new(&gpu.device, &gpu.queue, gpu.target_format);
        Ok(Self {
            game,
            crash: None,
            graphics: Graphics::new(renderer, context)?,
            snapshot,
            snapshots,
            bailout: None,
        })
    }

    fn game_ui(&mut self, ui: &mut Ui) {
        if !Popup::is_any_open(ui.ctx())
            && ui.memory(|it| it.focused().is_none())
            && ui.input(|it| it.keys_down.is_empty())
        {
            self.game.focus();
        }
        for Request::Show(place) in self.game.ui(ui, &self.snapshot, &mut self.graphics) {
            if let Err(error) = handover::open_in_text_editor(&place) {
                self.game
                    .refuse(format!("Cannot open it in your editor: {error:#}"));
            }
        }
    }

    fn guarded_ui(&mut self, ui: &mut Ui) {
        if self.snapshots.workspace.has_crashed() && stalled_ui(ui) {
            self.snapshots.restart();
        }
        self.crash = match &self.crash {
            None => contain(|| self.game_ui(ui))
                .err()
                .inspect(|_| ui.request_repaint()),
            Some(crash) if !crash_ui(ui, "the game", crash) => return,
            Some(_) => {
                ui.request_repaint();
                contain(|| self.game = self.game.afresh(&self.snapshot)).err()
            }
        };
    }
}

impl eframe::App for Player {
    // Unlike `ui`, this runs for a window that is minimised, in which old snapshots would pile up.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        if let Some(newest) = self.snapshots.newest() {
            self.snapshot = newest;
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.graphics.begin_frame(ui.ctx());
        CentralPanel::default()
            .frame(Frame::NONE)
            .show(ui, |ui| self.guarded_ui(ui));
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;
    use skywright_campaign::Origin;
    use skywright_playtest::Shortcut;

    use super::*;

    #[track_caller]
    fn wait_for(harness: &mut Harness<'_, Player>, label: &str) {
        let start = Instant::now();
        while harness.query_all_by_label_contains(label).count() == 0 {
            assert!(start.elapsed() < Duration::from_secs(60), "{label}");
            harness.step();
        }
        harness.run_steps(3);
    }

    #[test]
    fn the_game_and_its_files_each_start_afresh_after_a_panic() {
        let plugin = tempfile::tempdir().unwrap();
        std::fs::create_dir(plugin.path().join("data")).unwrap();
        let describe = |text: &str| {
            let planet = format!("planet Wick\n\tdescription {text}\n");
            std::fs::write(plugin.path().join("data/a.txt"), planet).unwrap();
        };
        describe("Dry.");
        let snapshots = Snapshots::watch(Sources {
            plugins: vec![plugin.path().into()],
            ..Sources::default()
        });
        let snapshot = snapshots.first().unwrap();
        let mut game = GameView::new(&snapshot, 0, None);
        let shortcut = Shortcut {
            planet: Some("Wick".into()),
            ..Shortcut::default()
        };
        game.play_from(&snapshot, &Origin::UsualStart, &shortcut)
            .unwrap();
        let mut harness = (Harness::builder().with_size([1280.0, 800.0]).wgpu())
            .build_eframe(|it| Player::new(it, game, snapshot, snapshots).unwrap());
        wait_for(&mut harness, "Dry.");

        // Under the harness, laying out a letter that no font has is a panic.
        describe("\u{10fffd}");
        wait_for(&mut harness, "A bug has stopped the game");
        harness
            .state()
            .snapshots
            .workspace
            .read(|_| panic!("a bug"));
        wait_for(&mut harness, "Load them afresh");
        describe("Wet.");
        harness.get_by_label("Load them afresh").click();
        harness.run_steps(2);
        let last_file = |it: &Player| Arc::clone(it.snapshot.index.files().last().unwrap());
        let start = Instant::now();
        while !last_file(harness.state()).tree().text().contains("Wet.") {
            assert!(start.elapsed() < Duration::from_secs(60));
            harness.step();
        }
        harness.get_by_label("Start it afresh").click();
        wait_for(&mut harness, "Wet.");
    }
}
