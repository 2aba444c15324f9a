//! The data's `interface` nodes, drawn for both the preview and the play-test.

mod feed;
mod lettering;
mod paint;

pub(crate) use self::feed::{Feed, Level, Portrait};
pub(crate) use self::paint::{Painted, Painter, egui_color, shader_color};
