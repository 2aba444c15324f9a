//! Draws lists of shapes and sprites with wgpu. It knows neither the game nor any UI library.
//!
//! Fill a [`DrawList`], have a [`Renderer`] turn it into a [`Frame`], and paint that in any render
//! pass. Lengths are points from the top left of the view, and colours are premultiplied.

mod batch;
mod color;
mod draw_list;
mod headless;
mod layer;
mod renderer;
mod shader;
mod shapes;
mod source;
mod starfield;
mod texture;

pub use color::Color;
pub use draw_list::DrawList;
pub use headless::{GpuError, Headless};
pub use layer::{Finish, Layer};
pub use renderer::{Frame, Renderer};
pub use shapes::{Fill, Fog, Line, Picture, Pointer, Ring};
pub use source::{SOURCE_FOLDER, ShaderError};
pub use starfield::Starfield;
pub use texture::{Pixels, Texture};
