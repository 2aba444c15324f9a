//! A zip whose bytes follow from the names and contents of its files alone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

/// Deflating these takes long and saves nothing.
const COMPRESSED: [&str; 7] = [".png", ".jpg", ".jpeg", ".avif", ".avifs", ".mp3", ".flac"];

/// Puts each file in a folder called `wrapper`, by the name that it is listed under. Gives the size.
pub(super) fn write(
    output: impl Write + Seek,
    wrapper: &str,
    files: &BTreeMap<String, PathBuf>,
) -> io::Result<u64> {
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix);
    let (mut zip, mut folders) = (ZipWriter::new(BufWriter::new(output)), BTreeSet::new());
    for (name, path) in files {
        let name = format!("{wrapper}/{name}");
        // The game finds nothing in a folder that has no entry of its own.
        for folder in name.match_indices('/').map(|it| &name[..it.0]) {
            if folders.insert(folder.to_owned()) {
                zip.add_directory(folder, options.unix_permissions(0o755))?;
            }
        }
        let method = match COMPRESSED.iter().any(|it| name.ends_with(it)) {
            true => CompressionMethod::Stored,
            false => CompressionMethod::Deflated,
        };
        let options = options.compression_method(method).unix_permissions(0o644);
        zip.start_file(name, options)?;
        let named = |error| io::Error::other(format!("{}: {error}", path.display()));
        io::copy(&mut File::open(path).map_err(named)?, &mut zip)?;
    }
    let mut output = zip.finish()?;
    output.flush()?;
    output.stream_position()
}
