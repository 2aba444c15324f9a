//! The program with little memory and little time.

use std::process::Command;

use crate::plugin::{Outcome, Plugin};

impl Plugin {
    /// The time is the processor's, so a busy machine makes no difference.
    #[track_caller]
    pub(super) fn run_capped(&self, arguments: &str) -> Outcome {
        let plain = self.command(arguments);
        let mut command = Command::new("prlimit");
        command
            .args(["--as=2147483648", "--cpu=120", "--core=0"])
            .arg(plain.get_program())
            .args(plain.get_args())
            .envs(plain.get_envs().filter_map(|it| Some((it.0, it.1?))))
            // Each thread reserves addresses that count toward the cap.
            .env("RAYON_NUM_THREADS", "2")
            .current_dir(plain.get_current_dir().unwrap());
        Outcome::of(&mut command)
    }
}
