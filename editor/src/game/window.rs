//! The game alone in a window.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

use anyhow::Context as _;
use egui::{CentralPanel, Frame, Popup, Ui, ViewportBuilder};
use skywright_shaders::Renderer;
use skywright_workspace::{LiveWorkspace, Snapshot, Sources};

use super::{GameView, Request};
use crate::app::window_failure;
use crate::graphics::Graphics;
use crate::{handover, theme};

/// Each version of the files, from before there is a window to wake.
pub(crate) struct Snapshots {
    inbox: Receiver<Arc<Snapshot>>,
    window: Arc<OnceLock<egui::Context>>,
    _workspace: LiveWorkspace,
}

impl Snapshots {
    pub(crate) fn watch(sources: Sources) -> Self {
        let (outbox, inbox) = mpsc::channel();
        let window = Arc::new(OnceLock::<egui::Context>::new());
        let sleeper = Arc::clone(&window);
        let workspace = LiveWorkspace::spawn(sources, move |snapshot| {
            if let (Ok(()), Some(window)) = (outbox.send(snapshot), sleeper.get()) {
                window.request_repaint();
            }
        });
        Self {
            inbox,
            window,
            _workspace: workspace,
        }
    }

    /// Waits until the files are loaded.
    pub(crate) fn first(&self) -> Option<Arc<Snapshot>> {
        self.inbox.recv().ok()
    }
}

struct Player {
    game: GameView,
    graphics: Graphics,
    snapshot: Arc<Snapshot>,
    snapshots: Snapshots,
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
    let start = |creation: &eframe::CreationContext<'_>| {
        let context = &creation.egui_ctx;
        theme::apply(context);
        // Control and Plus buys twenty tons.
        context.options_mut(|it| it.zoom_with_keyboard = false);
        snapshots.window.get_or_init(|| context.clone());
        let gpu = creation.wgpu_render_state.as_ref();
        let gpu = gpu.context("the game needs eframe's wgpu renderer")?;
        let renderer = Renderer::new(&gpu.device, &gpu.queue, gpu.target_format);
        let graphics = Graphics::new(renderer, context)?;
        anyhow::Ok(Player {
            game,
            graphics,
            snapshot,
            snapshots,
        })
    };
    eframe::run_native(
        "Skywright",
        options,
        Box::new(|it| Ok(Box::new(start(it)?))),
    )
    .map_err(|error| window_failure(error, " (`test` needs none)"))
}

impl eframe::App for Player {
    // Unlike `ui`, this runs for a window that is minimised, in which old snapshots would pile up.
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        if let Some(newest) = self.snapshots.inbox.try_iter().last() {
            self.snapshot = newest;
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.graphics.begin_frame(ui.ctx());
        if !Popup::is_any_open(ui.ctx())
            && ui.memory(|it| it.focused().is_none())
            && ui.input(|it| it.keys_down.is_empty())
        {
            self.game.focus();
        }
        let requests = CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            self.game.ui(ui, &self.snapshot, &mut self.graphics)
        });
        for Request::Show(place) in requests.inner {
            if let Err(error) = handover::open_in_text_editor(&place) {
                self.game
                    .refuse(format!("Cannot open it in your editor: {error:#}"));
            }
        }
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
