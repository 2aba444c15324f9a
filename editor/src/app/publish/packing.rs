//! Where a release goes, and making it away from the window's thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use egui::Ui;
use serde::{Deserialize, Serialize};
use skywright_assist::figures::counted;
use skywright_publishing::{Hosting, Release};
use skywright_workspace::Snapshot;

use crate::app::fields::{line_ui, path_ui, typed_path};
use crate::crash::contain;

/// What the user has said of one plugin's releases, which is kept for the next.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::app) struct Packing {
    /// From the plugin's folder. If empty, it is named after the plugin.
    zip: String,
    writes_entry: bool,
    hosting: Hosting,
}

impl Packing {
    pub(super) fn ui(&mut self, ui: &mut Ui, release: &Release<'_>) {
        let name = usual_name(release);
        let hint = format!("{name}, in the plugin's folder");
        let pick = |it: rfd::FileDialog| it.set_file_name(name).save_file();
        path_ui(ui, "Zip file", &mut self.zip, &hint, pick);
        ui.add_space(8.0);
        let offer = "Also write its entry for the game's plugin index";
        ui.checkbox(&mut self.writes_entry, offer);
        let Hosting {
            homepage,
            license,
            download,
            tag,
        } = &mut self.hosting;
        ui.add_enabled_ui(self.writes_entry, |ui| {
            line_ui(ui, "Homepage", homepage, "Its web page or repository");
            ui.columns_const(|[left, right]| {
                line_ui(left, "Licence", license, "Such as GPL-3.0-or-later");
                line_ui(right, "Release tag", tag, "v and the version");
            });
            let hint = "Leave empty for a release on GitHub";
            line_ui(ui, "Address of the zip", download, hint);
        });
    }

    /// What comes back is a report for the user.
    pub(super) fn start(
        &self,
        snapshot: &Arc<Snapshot>,
        plugin: &Path,
        context: &egui::Context,
    ) -> Receiver<anyhow::Result<String>> {
        let (sender, outcome) = mpsc::channel();
        let (packing, snapshot) = (self.clone(), Arc::clone(snapshot));
        let (plugin, context) = (plugin.to_owned(), context.clone());
        std::thread::spawn(move || {
            _ = sender.send(contain(|| packing.pack(&snapshot, &plugin)).flatten());
            context.request_repaint();
        });
        outcome
    }

    fn pack(&self, snapshot: &Snapshot, plugin: &Path) -> anyhow::Result<String> {
        let release = Release::of(snapshot, plugin)?;
        let zip = typed_path(&self.zip).unwrap_or_else(|| PathBuf::from(usual_name(&release)));
        let zip = std::path::absolute(plugin.join(zip))?;
        let entry = self.writes_entry.then(|| zip.with_extension("yaml"));
        let packed = release.pack(&zip, entry.as_deref().map(|it| (it, &self.hosting)))?;
        let mut report = format!(
            "Packed {} into {} ({} kB).",
            counted(packed.files, "file"),
            zip.display(),
            packed.bytes.div_ceil(1000)
        );
        if let Some(name) = entry.as_deref().and_then(Path::file_name) {
            report += &format!(" Its entry, {}, is beside it.", name.display());
        }
        Ok(report)
    }
}

fn usual_name(release: &Release<'_>) -> String {
    format!("{}.zip", release.wrapper())
}
