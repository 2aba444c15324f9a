//! The two ends of a plugin's life: making it from a template, and packing it for release.

mod name;
mod release;
mod template;

pub use name::{folder_name, title_of};
pub use release::{Hosting, Lack, PackError, Packed, Release};
pub use skywright_data::Template;
pub use template::{NewPlugin, NewPluginError};
