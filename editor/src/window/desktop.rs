//! What a window needs on Windows and on macOS.

use std::io::{self, IsTerminal};

use eframe::EventLoopBuilderHook;

/// Starts the program anew with no console, and says whether this process may end for that.
///
/// Commands need a console program, or no shell would wait for them. But Windows gives such a one
/// that is opened by a click a console of its own, which would stay behind the editor.
#[cfg(windows)]
pub(crate) fn leave_console() -> bool {
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};

    // Its console is hidden rather than absent, so that the programs that it starts open none.
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let start = |program| {
        Command::new(program)
            .args(std::env::args_os().skip(1))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .creation_flags(CREATE_NO_WINDOW)
            .spawn()
    };
    io::stderr().is_terminal() && std::env::current_exe().and_then(start).is_ok()
}

#[cfg(not(windows))]
pub(crate) fn leave_console() -> bool {
    false
}

/// Says why there is no window, to one who has no terminal to read that in.
pub(crate) fn alert(error: &anyhow::Error) {
    // On Linux a dialog needs a display too, and the desktop's journal has the message.
    if cfg!(any(windows, target_os = "macos")) && !io::stderr().is_terminal() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Skywright cannot start")
            .set_description(format!("{error:#}"))
            .show();
    }
}

/// Leaves Command+Q to the application. The usual menu would end it with no word of unsaved edits.
#[cfg(target_os = "macos")]
pub(crate) fn take_over_quitting() -> Option<EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    Some(Box::new(|builder| {
        builder.with_default_menu(false);
    }))
}

#[cfg(not(target_os = "macos"))]
pub(crate) fn take_over_quitting() -> Option<EventLoopBuilderHook> {
    None
}
