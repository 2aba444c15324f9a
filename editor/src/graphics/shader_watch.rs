//! Compiles the shaders again when their files change, in a development build.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Align2, Area, Context, Frame, Id, Order, RichText, vec2};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use skywright_shaders::{Renderer, ShaderError};

use crate::theme;

pub(super) struct ShaderWatch {
    folder: PathBuf,
    has_stirred: Arc<AtomicBool>,
    errors: Vec<ShaderError>,
    _watcher: RecommendedWatcher,
}

impl ShaderWatch {
    /// None if the folder cannot be watched, as when the program has been moved to another machine.
    pub(super) fn new(folder: &Path, context: Context) -> Option<Self> {
        let has_stirred = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_stirred);
        let on_event = move |_| {
            flag.store(true, Ordering::Relaxed);
            context.request_repaint();
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(on_event, config).ok()?;
        watcher.watch(folder, RecursiveMode::NonRecursive).ok()?;
        Some(Self {
            folder: folder.to_owned(),
            has_stirred,
            errors: Vec::new(),
            _watcher: watcher,
        })
    }

    /// Follows the files, and shows what is wrong with them until it is mended.
    pub(super) fn ui(&mut self, context: &Context, renderer: &Renderer) {
        if self.has_stirred.swap(false, Ordering::Relaxed) {
            self.errors = renderer.reload(&self.folder);
        }
        // A fault in a file that they share is reported by each, so the first will do.
        let Some(error) = self.errors.first() else {
            return;
        };
        let area = Area::new(Id::unique("shader error"))
            .order(Order::Foreground)
            .anchor(Align2::CENTER_TOP, vec2(0.0, 40.0))
            .default_width(640.0)
            .interactable(false);
        area.show(context, |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                let title = format!(
                    "{} was not reloaded; the last that worked is in use.",
                    error.file
                );
                ui.colored_label(theme::RED, title);
                // The fonts lack the compiler's box-drawing marks.
                let reason = error.reason.replace(|it: char| !it.is_ascii(), " ");
                ui.label(RichText::new(reason.trim_end()).monospace());
            });
        });
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::{Duration, Instant};

    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;
    use skywright_shaders::Headless;

    use super::*;

    #[test]
    fn a_fault_is_shown_from_when_its_file_is_saved_until_it_is_mended() {
        let folder = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shaders/wgsl")).unwrap()
        {
            let entry = entry.unwrap();
            fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        let gpu = Headless::new().unwrap();
        let renderer = Renderer::new(&gpu.device, &gpu.queue, Headless::FORMAT);
        let mut watch = ShaderWatch::new(folder.path(), Context::default()).unwrap();
        let mut harness = Harness::new_ui(|ui| watch.ui(ui.ctx(), &renderer));
        let mut waits_until = |text, is_shown| {
            let start = Instant::now();
            while harness.query_by_label_contains(text).is_some() != is_shown {
                assert!(start.elapsed() < Duration::from_secs(60), "{text}");
                harness.step();
            }
        };

        let path = folder.path().join("ring.wgsl");
        let good = fs::read_to_string(&path).unwrap();
        fs::write(&path, good.replace("coverage(", "covrage(")).unwrap();
        waits_until("covrage", true);
        waits_until("ring.wgsl was not reloaded", true);
        fs::write(&path, good).unwrap();
        waits_until("was not reloaded", false);
    }
}
