//! Plugins that are huge, damaged, circular, hostile or just saved in some other way.

#[cfg(target_os = "linux")]
mod capped;
#[cfg(unix)]
mod confinement;
mod cycles;
mod damage;
#[cfg(target_os = "linux")]
mod growth;
#[cfg(target_os = "linux")]
mod limits;
mod numbers;
mod samples;
mod saving;

use std::fs::File;
use std::io::Write;

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::plugin::{Outcome, Plugin};

/// The messages of one code, from the output of `check --format json`.
#[track_caller]
fn messages(outcome: &Outcome, code: &str) -> Vec<String> {
    let faults: Vec<Value> = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    let wanted = faults.iter().filter(|it| it["code"] == code);
    Vec::from_iter(wanted.map(|it| it["message"].as_str().unwrap().to_owned()))
}

/// Makes `packed.zip` beside the plugin, with these entries under `packed/`.
fn pack<'a>(plugin: &Plugin, entries: impl IntoIterator<Item = (String, &'a [u8])>) {
    let mut zip = ZipWriter::new(File::create(plugin.path("../packed.zip")).unwrap());
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.add_directory("packed", options).unwrap();
    for (name, bytes) in entries {
        zip.start_file(format!("packed/{name}"), options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}
