//! Draws lists of shapes and sprites with wgpu. It knows neither the game nor any UI library.
//!
//! Fill a [`DrawList`], have a [`Renderer`] turn it into a [`Frame`], and paint that in any render
//! pass. Lengths are points from the top left of the view, and colours are premultiplied.

mod color;
mod draw_list;
mod headless;
mod renderer;
mod shader;
mod shapes;
mod texture;

pub use color::Color;
pub use draw_list::DrawList;
pub use headless::{GpuError, Headless};
pub use renderer::{Frame, Renderer};
pub use shapes::{Fill, Fog, Line, Picture, Pointer, Ring};
pub use texture::{Pixels, Texture};
