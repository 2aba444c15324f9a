//! Opening the editor's window, with the user's own folders.

use egui::ViewportBuilder;
use skywright_workspace::{Sources, picked_game_record, pilots_folder, recovery_folder};

use super::safety::Safety;
use super::{Editor, title};
use crate::handover::{Errand, Mailbox};
use crate::window::{Bailout, show_window, take_over_quitting};

/// Shows the editor until its window is closed, unless one that is open can show the place.
pub(crate) fn run(sources: Sources, errand: Option<Errand>) -> anyhow::Result<()> {
    if errand
        .as_ref()
        .is_some_and(|it| Mailbox::deliver(&sources, it).unwrap_or(false))
    {
        return Ok(());
    }
    let viewport = ViewportBuilder::default()
        .with_title(title(&sources))
        .with_app_id("skywright")
        .with_inner_size([1600.0, 900.0])
        .with_min_inner_size([800.0, 500.0]);
    let options = eframe::NativeOptions {
        viewport,
        event_loop_builder: take_over_quitting(),
        ..Default::default()
    };
    // One who asks for a place has come from a text editor, and not from the command line.
    let hint = if errand.is_none() {
        " (`check` and `render` need none)"
    } else {
        ""
    };
    show_window(
        options,
        hint,
        Box::new(|creation| {
            let mut editor = Editor::new(creation, sources)?;
            editor.welcome.take_if(|_| errand.is_some());
            editor.project.errand = errand;
            editor.bailout = Some(Bailout::new(Some(editor.project.sources.clone())));
            editor.game_record = picked_game_record();
            editor.safety = recovery_folder().map(Safety::new);
            if let Some(folder) = pilots_folder() {
                editor = editor.with_pilots_in(folder);
            }
            editor.project.listen(&creation.egui_ctx);
            Ok(Box::new(editor))
        }),
    )
}
