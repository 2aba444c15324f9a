//! Saving where the system refuses to write.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{self, Command};

use egui::{Key, Modifiers};

use super::User;
use crate::plugin::{MAP, Outcome, Plugin};

/// Has the test of this name run in a process of its own, which permissions bind even under root,
/// and in which a write past the limit on file size fails as one to a full disk does.
fn confined(name: &str, test: impl FnOnce()) {
    const MARK: &str = "SKYWRIGHT_TEST_IS_CONFINED";
    if std::env::var_os(MARK).is_some() {
        return test();
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh"]);
    if tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0 {
        shell.args([
            "setpriv",
            "--bounding-set=-dac_override",
            "--inh-caps=-dac_override",
        ]);
    }
    shell.arg(std::env::current_exe().unwrap()).env(MARK, "1");
    let outcome = Outcome::of(shell.args(["--exact", &format!("editor::disk::{name}")]));
    assert!(
        outcome.stdout.contains("ok. 1 passed"),
        "{}{}",
        outcome.stdout,
        outcome.stderr
    );
}

fn limit_file_size(bytes: &str) {
    let limit = [
        format!("--pid={}", process::id()),
        format!("--fsize={bytes}:"),
    ];
    assert!(
        Command::new("prlimit")
            .args(limit)
            .status()
            .unwrap()
            .success()
    );
}

impl User {
    #[track_caller]
    fn fails_to_save(&mut self, plugin: &Plugin, reason: &str) {
        self.presses(Modifiers::COMMAND, Key::S);
        self.waits_for(&format!("Not saved: {reason}"));
        assert!(self.sees("map.txt •"));
        assert_eq!(plugin.read("data/map.txt"), MAP);
        assert_eq!(fs::read_dir(plugin.path("data")).unwrap().count(), 3);
    }
}

#[test]
fn text_waits_out_a_full_disk() {
    confined("text_waits_out_a_full_disk", || {
        let plugin = Plugin::new();
        let recovery = plugin.path("../recovery");
        let mut user = User::starts_with(plugin.sources(), |it| it.with_recovery_in(recovery));
        user.selects_text("map.txt", "900");
        limit_file_size("50");
        user.types("5");
        user.waits_for("would not outlive a crash");
        user.clicks("Close");
        user.fails_to_save(&plugin, "File too large");
        limit_file_size("unlimited");
        user.saves(&plugin, "data/map.txt", &MAP.replace("900", "5"));
    });
}

#[test]
fn text_waits_out_a_read_only_folder() {
    confined("text_waits_out_a_read_only_folder", || {
        let plugin = Plugin::new();
        let set_mode =
            |mode| fs::set_permissions(plugin.path("data"), Permissions::from_mode(mode));
        set_mode(0o555).unwrap();
        let mut user = User::opens(&plugin);
        user.selects_text("map.txt", "900");
        user.types("5");
        user.fails_to_save(&plugin, "Permission denied");
        set_mode(0o755).unwrap();
        user.saves(&plugin, "data/map.txt", &MAP.replace("900", "5"));
    });
}
