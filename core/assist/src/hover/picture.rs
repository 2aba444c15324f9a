//! Pictures of sprites.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};
use skywright_assets::{Blending, ImageFile, decode};
use skywright_workspace::Snapshot;

use super::Writer;
use crate::figures::counted;

/// An image as a PNG that is at most `side` pixels wide and high. None, if it cannot be decoded.
pub fn thumbnail(snapshot: &Snapshot, image: &ImageFile, side: u32) -> Option<Vec<u8>> {
    // Said to be premultiplied already, its pixels stay as they are in the file.
    let pixels = decode(&snapshot.read(&image.path).ok()?, Blending::Premultiplied).ok()?;
    let mut picture = DynamicImage::from(pixels);
    if picture.width().max(picture.height()) > side {
        picture = picture.thumbnail(side, side);
    }
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

impl Writer<'_> {
    pub(super) fn picture(&mut self, sprite: &str) {
        let address = self
            .snapshot
            .images
            .frames(sprite)
            .next()
            .and_then(|it| self.links.image(it));
        self.page
            .paragraph(address.map_or_else(String::new, |it| format!("![](<{it}>)")));
    }

    pub(super) fn sprite(&mut self, name: &str) {
        self.picture(name);
        let frames = self.snapshot.images.frames(name).count();
        if frames > 1 {
            self.page.paragraph(counted(frames, "frame"));
        }
    }
}
