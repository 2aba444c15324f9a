//! A plugin on disk and a graphics adapter, for the tests of what is drawn.

use std::sync::Arc;

use glam::UVec2;
use image::{Rgba, RgbaImage};
use skywright_workspace::{Change, Snapshot, Sources, Workspace};
use tempfile::TempDir;

use super::ship::SpritePainter;
use super::{Canvas, Offscreen};

pub(crate) struct Studio {
    pub(crate) offscreen: Offscreen,
    workspace: Workspace,
    folder: TempDir,
}

/// What a view has drawn, and what that took.
pub(crate) struct Take {
    pub(crate) picture: RgbaImage,
    pub(crate) draw_calls: usize,
    pub(crate) instances: usize,
}

impl Studio {
    pub(crate) const SIZE: UVec2 = UVec2::splat(400);

    /// With a plugin of one data file, over the starter universe.
    pub(crate) fn new(data: &str) -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        std::fs::create_dir(folder.path().join("data")).expect("a folder");
        std::fs::write(folder.path().join("data/a.txt"), data).expect("a file");
        let sources = Sources {
            plugins: vec![folder.path().to_owned()],
            ..Sources::default()
        };
        Self {
            offscreen: Offscreen::new().expect("a graphics adapter"),
            workspace: Workspace::open(&sources),
            folder,
        }
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.workspace.snapshot()
    }

    /// Saves a file under `images/`.
    pub(crate) fn save(&mut self, name: &str, bytes: &[u8]) {
        let images = self.folder.path().join("images");
        let path = images.join(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
        std::fs::write(&path, bytes).expect("a file");
        let path = path.canonicalize().expect("a file");
        self.workspace.apply([Change::Disk(path)]);
    }

    /// Saves a PNG of one opaque colour.
    pub(crate) fn paint(
        &mut self,
        name: &str,
        [width, height]: [u32; 2],
        [red, green, blue]: [u8; 3],
    ) {
        let image = RgbaImage::from_pixel(width, height, Rgba([red, green, blue, 255]));
        let mut png = std::io::Cursor::new(Vec::new());
        image
            .write_to(&mut png, image::ImageFormat::Png)
            .expect("a picture");
        self.save(&format!("{name}.png"), png.get_ref());
    }

    /// Draws on black, once every image that is asked for has loaded.
    pub(crate) fn shoot(
        &mut self,
        mut draw: impl FnMut(&mut Canvas, &mut SpritePainter<'_>),
    ) -> Take {
        let (snapshot, mut cost) = (self.snapshot(), (0, 0));
        let frame = self.offscreen.settled_frame(Self::SIZE, |ui, graphics| {
            let mut canvas = Canvas::new(ui, ui.ctx().content_rect(), egui::Color32::BLACK);
            let mut painter = SpritePainter {
                snapshot: &snapshot,
                images: &mut graphics.images,
                seconds: 0.0,
            };
            draw(&mut canvas, &mut painter);
            cost = (canvas.list.draw_calls(), canvas.list.instances());
            canvas.finish(&graphics.renderer);
        });
        Take {
            picture: self
                .offscreen
                .picture(Self::SIZE, &frame)
                .expect("a picture"),
            draw_calls: cost.0,
            instances: cost.1,
        }
    }
}

impl Take {
    /// The colour so far from the middle.
    pub(crate) fn at(&self, x: i32, y: i32) -> [u8; 3] {
        let place = (Studio::SIZE / 2).saturating_add_signed((x, y).into());
        let [red, green, blue, _] = self.picture[(place.x, place.y)].0;
        [red, green, blue]
    }
}
