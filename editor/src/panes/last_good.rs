use std::sync::Arc;

use egui::Ui;
use skywright_workspace::Snapshot;

use super::widgets;
use crate::theme;

/// Keeps a view filled while what it shows is deleted, or is being renamed.
#[derive(Default)]
pub(super) struct LastGood(Arc<Snapshot>);

impl LastGood {
    /// The newest snapshot in which `has_subject` held. If that is an old one, a banner says so.
    pub(super) fn snapshot_ui(
        &mut self,
        ui: &mut Ui,
        current: &Arc<Snapshot>,
        has_subject: impl Fn(&Snapshot) -> bool,
    ) -> Arc<Snapshot> {
        let is_stale = !has_subject(current) && has_subject(&self.0);
        if is_stale {
            widgets::banner_ui(
                ui,
                theme::YELLOW,
                "This is no longer defined. Its last version is shown.",
                |_| {},
            );
        } else {
            self.0 = Arc::clone(current);
        }
        Arc::clone(&self.0)
    }
}
