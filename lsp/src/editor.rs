//! Starting this program as the editor.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use skywright_assist::Cursor;
use skywright_workspace::{Game, Sources};
use tower_lsp::jsonrpc::Result;

use crate::server::refusal;

/// Opens the editor at the cursor. If one is open on the same plugins, that takes over.
pub(crate) fn open(cursor: Cursor<'_>, sources: &Sources, flags: &[&str]) -> Result<()> {
    let (snapshot, file) = (cursor.snapshot, cursor.file);
    let status = snapshot.status(file.path());
    if status.is_some_and(|it| it.on_disk.is_none()) {
        return Err(refusal("save this file first"));
    }
    let position = snapshot.saved_position(file, cursor.offset);
    let mut place = OsString::from(file.path().as_os_str());
    place.push(format!(":{}:{}", position.line + 1, position.column + 1));
    let assets = match sources.trust_asset_lists {
        true => "names",
        false => "files",
    };

    let mut editor = Command::new(std::env::current_exe().map_err(refusal)?);
    match &sources.game {
        Game::Folder(folder) => editor.arg("--game").arg(folder),
        Game::Starter | Game::Absent => editor.args(["--game", "starter"]),
    };
    editor
        .args(["--assets", assets, "--at"])
        .arg(place)
        .args(flags)
        .arg("--")
        .args(snapshot.checked_plugins());
    start(editor)
}

/// Leaves it running, unless it fails at once. The error is then the last that it said.
fn start(mut editor: Command) -> Result<()> {
    /// An editor that cannot open a window has said so by then.
    const PATIENCE: Duration = Duration::from_secs(2);
    // Its own streams must not be the protocol's, and it must outlive the server.
    editor
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut editor, 0);
    let child = editor
        .spawn()
        .map_err(|error| refusal(format!("cannot start the editor: {error}")))?;

    let (sender, end) = mpsc::channel();
    std::thread::spawn(move || sender.send(child.wait_with_output()));
    match end.recv_timeout(PATIENCE) {
        Ok(Ok(output)) if !output.status.success() => {
            let said = String::from_utf8_lossy(&output.stderr);
            let last = said.lines().last().unwrap_or("the editor has stopped");
            Err(refusal(last.trim_start_matches("error: ")))
        }
        _ => Ok(()),
    }
}
