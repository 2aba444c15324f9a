//! The length and the waveform of a sound, read on another thread when it is first shown.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use egui::{Align2, Rect, Role, Sense, TextStyle, Ui, Vec2, WidgetInfo, vec2};
use skywright_assets::{SoundFile, Waveform};
use skywright_workspace::Snapshot;

use crate::crash::contain;
use crate::panes::widgets::ROW_HEIGHT;
use crate::theme;

/// Of one that stands in a row.
pub(super) const SMALL: Vec2 = vec2(128.0, ROW_HEIGHT - 2.0);
const LENGTH_WIDTH: f32 = 44.0;

/// Empty until the file has been read.
type Reading = Arc<OnceLock<Result<Waveform, String>>>;

/// What has been read of each file, and which revision that was.
#[derive(Default)]
pub(super) struct Sounds(BTreeMap<Arc<Path>, (u64, Reading)>);

impl Sounds {
    /// Fills `rect` with a sound, or leaves it empty if that has no file.
    pub(super) fn ui(&mut self, ui: &Ui, rect: Rect, sound: &str, snapshot: &Arc<Snapshot>) {
        let file = snapshot.sounds.file(sound);
        let Some(file) = file.filter(|_| ui.is_rect_visible(rect)) else {
            return;
        };
        let reading = self.reading(file, snapshot, ui.ctx());
        let (painter, font) = (ui.painter(), TextStyle::Small.resolve(ui.style()));
        painter.rect_filled(rect, 2.0, theme::on(ui, theme::WELL));
        let (text, color) = match reading.get() {
            None => return,
            Some(Ok(waveform)) => {
                let room = rect.with_max_x(rect.right() - LENGTH_WIDTH).shrink(2.0);
                paint_peaks(ui, room, &waveform.peaks);
                (format!("{:.2} s", waveform.seconds), theme::DIM)
            }
            Some(Err(_)) => ("cannot be read".to_owned(), theme::RED),
        };
        let end = rect.right_center() - vec2(4.0, 0.0);
        painter.text(end, Align2::RIGHT_CENTER, &text, font, theme::on(ui, color));
        let response = ui.interact(rect, ui.scope_id().with(("sound", sound)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{sound}: {text}")));
        if let Some(Err(reason)) = reading.get() {
            response.on_hover_text(format!("{}: {reason}", file.path.display()));
        }
    }

    fn reading(
        &mut self,
        file: &SoundFile,
        snapshot: &Arc<Snapshot>,
        context: &egui::Context,
    ) -> Reading {
        if let Some((_, known)) = self.0.get(&file.path).filter(|it| it.0 == file.revision) {
            return Arc::clone(known);
        }
        let reading = Reading::default();
        self.0.insert(
            Arc::clone(&file.path),
            (file.revision, Arc::clone(&reading)),
        );
        let (slot, path) = (Arc::clone(&reading), Arc::clone(&file.path));
        let (snapshot, context) = (Arc::clone(snapshot), context.clone());
        rayon::spawn(move || {
            let decode = || anyhow::Ok(Waveform::decode(&snapshot.read(&path)?)?);
            slot.get_or_init(|| contain(decode).flatten().map_err(|error| error.to_string()));
            context.request_repaint();
        });
        reading
    }
}

/// Most sounds are quiet, so the loudest peak is drawn at full height.
fn paint_peaks(ui: &Ui, rect: Rect, peaks: &[f32]) {
    let loudest = peaks.iter().copied().fold(f32::EPSILON, f32::max);
    let (step, mut mesh) = (rect.width() / peaks.len() as f32, egui::Mesh::default());
    for (index, peak) in peaks.iter().enumerate() {
        let center = rect.left_center() + vec2((index as f32 + 0.5) * step, 0.0);
        let height = (rect.height() * peak / loudest).max(1.0);
        mesh.add_colored_rect(
            Rect::from_center_size(center, vec2(step / 2.0, height)),
            theme::on(ui, theme::BLUE),
        );
    }
    ui.painter().add(mesh);
}
