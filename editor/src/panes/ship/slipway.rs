//! Starting a ship from a picture.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use egui::{Button, ColorImage, Grid, Id, Image, Modal, TextureHandle, TextureOptions, Ui, vec2};
use skywright_assets::{Blending, Mask, decode, mipmaps};
use skywright_authoring::{heading, likely_model};
use skywright_schema::Kind;
use skywright_universe::{Ship, Universe};
use skywright_workspace::{Snapshot, read_data_file};

use crate::panes::picker::{Choice, picker_ui};
use crate::panes::{PaneContext, widgets};
use crate::theme;

const WIDTH: f32 = 440.0;
const PREVIEW_HEIGHT: f32 = 170.0;

/// The questions that a new ship needs answered.
#[derive(Default)]
pub(super) struct Slipway {
    /// As it is typed.
    path: String,
    /// The file that is yet to be read. Its path need not be text.
    unread: Option<PathBuf>,
    picture: Option<Picture>,
    name: String,
    /// Until it is, the name follows that of the file.
    is_name_typed: bool,
    model: Option<String>,
    fault: Option<String>,
    has_been_shown: bool,
}

struct Picture {
    path: PathBuf,
    png: Vec<u8>,
    mask: Mask,
    preview: TextureHandle,
}

impl Slipway {
    pub(super) fn with(picture: &Path) -> Self {
        Self {
            path: picture.display().to_string(),
            unread: Some(picture.to_owned()),
            ..Self::default()
        }
    }

    /// Says whether it is done with.
    pub(super) fn ui(&mut self, ui: &Ui, context: &mut PaneContext<'_>) -> bool {
        if let Some(path) = self.unread.take() {
            self.read(path, ui.ctx(), &context.snapshot.universe);
        }
        let frame = egui::Frame::popup(ui.style()).inner_margin(20);
        let shown = Modal::new(Id::unique("new ship"))
            .frame(frame)
            .show(ui.ctx(), |ui| {
                ui.set_width(WIDTH);
                ui.heading("A new ship");
                ui.add_space(6.0);
                self.preview_ui(ui);
                ui.add_space(6.0);
                let is_entered = self.fields_ui(ui, &context.snapshot.universe);
                let obstacle = self.obstacle(context.snapshot);
                ui.add_space(4.0);
                match self.fault.as_deref().or(obstacle) {
                    Some(fault) => ui.colored_label(theme::on(ui, theme::YELLOW), fault),
                    None => ui.weak("The picture is copied into your plugin."),
                };
                ui.add_space(8.0);
                let is_ready =
                    self.picture.is_some() && !self.name.trim().is_empty() && obstacle.is_none();
                let buttons = ui.horizontal(|ui| {
                    let start = ui.add_enabled(is_ready, Button::new("Start the ship"));
                    (
                        start.clicked() || is_ready && is_entered,
                        ui.button("Cancel").clicked(),
                    )
                });
                buttons.inner
            });
        let (starts, cancels) = shown.inner;
        if starts {
            self.fault = self.start(context).err().map(|it| format!("{it:#}."));
            return self.fault.is_none();
        }
        cancels || shown.should_close()
    }

    fn read(&mut self, path: PathBuf, context: &egui::Context, universe: &Universe) {
        let picture = (!path.as_os_str().is_empty()).then(|| Picture::read(path, context));
        (self.picture, self.fault) = match picture.transpose() {
            Ok(picture) => (picture, None),
            Err(fault) => (
                None,
                Some(format!("Cannot start a ship from this: {fault:#}.")),
            ),
        };
        if let Some(picture) = &self.picture {
            self.model = likely_model(&picture.mask, universe).map(str::to_owned);
            if !self.is_name_typed {
                self.name = title_of(&picture.path);
            }
        }
    }

    fn preview_ui(&self, ui: &mut Ui) {
        let (_, rect) = ui.allocate_space(vec2(WIDTH, PREVIEW_HEIGHT));
        ui.painter().rect_filled(rect, 5, theme::WELL);
        let Some(Picture { preview, .. }) = &self.picture else {
            let (text, font) = (
                "A PNG, seen from above, with the bow at the top",
                egui::TextStyle::Body.resolve(ui.style()),
            );
            ui.painter().text(
                rect.center(),
                egui::Align2::CENTER_CENTER,
                text,
                font,
                theme::DIM,
            );
            return;
        };
        let size = preview.size_vec2();
        let scale = (rect.shrink(10.0).size() / size).min_elem().min(1.0);
        Image::new(preview).paint_at(
            ui,
            egui::Rect::from_center_size(rect.center(), size * scale),
        );
    }

    /// Says whether Enter was pressed in a field.
    fn fields_ui(&mut self, ui: &mut Ui, universe: &Universe) -> bool {
        const FIELD_WIDTH: f32 = 260.0;
        let grid = Grid::new("new ship fields")
            .spacing([8.0, 6.0])
            .show(ui, |ui| {
                ui.weak("Picture");
                let path = ui.add_sized(
                    [FIELD_WIDTH, 20.0],
                    egui::TextEdit::singleline(&mut self.path),
                );
                widgets::name_input(&path, "Path of the picture");
                if path.changed() {
                    self.unread = Some(widgets::path_in(&self.path));
                }
                if ui.button("Browse…").clicked()
                    && let Some(file) = rfd::FileDialog::new()
                        .add_filter("Pictures", &["png"])
                        .pick_file()
                {
                    (self.path, self.unread) = (file.display().to_string(), Some(file));
                }
                ui.end_row();

                ui.weak("Name");
                let name = ui.add_sized(
                    [FIELD_WIDTH, 20.0],
                    egui::TextEdit::singleline(&mut self.name),
                );
                widgets::name_input(&name, "Name of the ship");
                self.is_name_typed |= name.changed();
                ui.end_row();

                ui.weak("Figures from");
                let button =
                    Button::new(self.model.as_deref().unwrap_or("No other ship")).truncate();
                let button = ui
                    .add_enabled(self.picture.is_some(), button)
                    .on_hover_text("The ship whose hull and outfits it starts with");
                self.model = picker_ui(&button, false, |typed| models(typed, universe))
                    .or(self.model.take());
                ui.end_row();

                if !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_been_shown, true) {
                    if self.picture.is_some() { &name } else { &path }.request_focus();
                }
                widgets::is_entered(&path) || widgets::is_entered(&name)
            });
        if self.unread.is_some() {
            ui.request_repaint();
        }
        grid.inner
    }

    /// Why no ship can be started, which is to be known before a picture is copied in vain.
    fn obstacle(&self, snapshot: &Snapshot) -> Option<&'static str> {
        let name = self.name.trim();
        if snapshot.own_plugins().is_empty() {
            Some("Open a plugin's folder first, since the game's own files are never changed.")
        } else if snapshot.universe.find::<Ship>(name).is_some() {
            Some("That name is taken.")
        } else if heading(Kind::Ship, name).is_none() {
            Some("A name cannot hold both \" and `.")
        } else {
            None
        }
    }

    fn start(&self, context: &mut PaneContext<'_>) -> anyhow::Result<()> {
        let (snapshot, name) = (context.snapshot, self.name.trim());
        let (picture, plugin) = self
            .picture
            .as_ref()
            .zip(snapshot.own_plugins().pop())
            .context("There is no picture, or no plugin")?;
        // One that is in place already may have more frames beside it.
        let in_place = snapshot
            .sprite_at(&picture.path)
            .filter(|it| it.starts_with("ship/"));
        let sprite = match in_place {
            Some(sprite) => sprite.to_owned(),
            None => snapshot
                .add_picture(plugin, "ship", name, &picture.png)
                .context("Cannot copy the picture")?,
        };
        let (ship, mask, model) = (name.to_owned(), picture.mask.clone(), self.model.clone());
        let universe = snapshot.universe.clone();
        context.edit_and_select(Kind::Ship, name, move |desk| {
            desk.start_ship(&ship, (&sprite, &mask), model.as_deref(), &universe)
        });
        Ok(())
    }
}

impl Picture {
    fn read(path: PathBuf, context: &egui::Context) -> anyhow::Result<Self> {
        /// Sharp enough on any screen, and within what any adapter takes.
        const PREVIEW_SIDE: u32 = 1024;
        ensure!(path.is_file(), "there is no such file");
        let png = read_data_file(&path)?;
        ensure!(
            image::guess_format(&png).is_ok_and(|it| it == image::ImageFormat::Png),
            "it is not a PNG picture"
        );
        let image = decode(&png, Blending::Alpha)?;
        let mask = Mask::of(&image);
        ensure!(
            !mask.outlines().is_empty(),
            "the picture is transparent, or too small to have an outline"
        );
        let fits = |it: &image::RgbaImage| it.width().max(it.height()) <= PREVIEW_SIDE;
        let small = mipmaps(image).into_iter().find(fits).unwrap_or_default();
        let pixels = ColorImage::from_rgba_premultiplied(
            [small.width(), small.height()].map(|it| it as usize),
            &small,
        );
        let preview = context.load_texture("new ship", pixels, TextureOptions::LINEAR);
        Ok(Self {
            path,
            png,
            mask,
            preview,
        })
    }
}

/// "Sea Hawk" for `sea_hawk@2x.png`.
fn title_of(picture: &Path) -> String {
    let stem = picture.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem
        .split('@')
        .next()
        .unwrap_or_default()
        .split([' ', '_', '-']);
    let capitalised = words.filter_map(|word| {
        let mut letters = word.chars();
        Some(String::from_iter(
            letters.next()?.to_uppercase().chain(letters),
        ))
    });
    Vec::from_iter(capitalised).join(" ")
}

fn models(typed: &str, universe: &Universe) -> Vec<Choice> {
    let all = universe.all::<Ship>().filter(|it| it.1.base.is_none());
    let all = all.map(|(id, it)| {
        (
            universe.name(id).to_string(),
            it.hull.category.clone().unwrap_or_default(),
        )
    });
    skywright_assist::rank(typed, all, |it| &it.0)
}
