//! The text of the shaders: built in, or read from a folder while they are worked on.

use std::path::Path;

use crate::shader::Shader;

/// Where the WGSL files were when a development build was made. A release build has only its own.
pub const SOURCE_FOLDER: Option<&str> = if cfg!(debug_assertions) {
    Some(concat!(env!("CARGO_MANIFEST_DIR"), "/wgsl"))
} else {
    None
};

/// Why a shader stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {reason}")]
pub struct ShaderError {
    /// The name of its file.
    pub file: &'static str,
    /// What the compiler or the file system said.
    pub reason: String,
}

#[derive(Clone, Copy)]
pub(crate) struct File {
    pub(crate) name: &'static str,
    pub(crate) built_in: &'static str,
}

impl Shader {
    pub(crate) fn built_in_source(self) -> String {
        self.files().iter().map(|it| it.built_in).collect()
    }

    pub(crate) fn source_in(self, folder: &Path) -> Result<String, ShaderError> {
        let read = |file: &File| {
            std::fs::read_to_string(folder.join(file.name)).map_err(|error| ShaderError {
                file: file.name,
                reason: error.to_string(),
            })
        };
        self.files().iter().map(read).collect()
    }

    pub(crate) fn error(self, reason: String) -> ShaderError {
        ShaderError {
            file: self.files()[0].name,
            reason,
        }
    }
}
