//! `skywright completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Status, print};

#[derive(Args)]
#[command(after_help = super::examples(&[
    "completions bash > skywright.bash",
    "completions fish | source",
    "completions powershell | Out-String | Invoke-Expression",
]))]
pub(super) struct Arguments {
    /// The shell that it is for
    shell: Shell,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut Cli::command(),
        "skywright",
        &mut script,
    );
    print(&String::from_utf8(script)?)?;
    Ok(Status::Fine)
}
