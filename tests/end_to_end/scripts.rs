//! `skywright test`

use crate::plugin::{Outcome, Plugin};

const SCRIPTS: &str = r#"
test sums
 sequence
  apply
   apples = 2
  debug "two apples"
  call check
test check
 status partial
 sequence
  assert
   apples > 1
   apples + pears == 3
test waits
 sequence
  label again
  input
  branch again
   not dawn
test spirals
 sequence
  call spirals
test "is known to fail"
 status "known failure"
 sequence
  call check
test broken
 status broken
"#;

impl Outcome {
    #[track_caller]
    fn assert_prints(&self, status: i32, part: &str) {
        assert!(
            self.status == status && self.stdout.contains(part),
            "{self:#?}"
        );
    }
}

fn run(arguments: &str) -> Outcome {
    let plugin = Plugin::new();
    plugin.write("data/tests.txt", SCRIPTS);
    plugin.run(&format!("test plugin {arguments}"))
}

#[test]
fn the_scripts_that_pass_in_the_game_pass_here_and_check_clean() {
    let scripts = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/scripts");
    Outcome::of(Plugin::new().command("test").arg(scripts)).assert_prints(0, " passed, 0 failed");
    Outcome::of(Plugin::new().command("check --strict").arg(scripts))
        .assert_says(0, "0 errors, 0 warnings");
}

#[test]
fn a_failure_shows_the_line_the_calls_and_the_values() {
    let outcome = run("--name sums");
    for part in [
        "FAILED sums\n  two apples\n",
        "tests.txt:13: apples + pears == 3\n",
        "tests.txt:7: call check\n",
        "\"apples\" is 2\n  \"pears\" is 0\n",
        "0 passed, 1 failed",
    ] {
        outcome.assert_prints(1, part);
    }
}

#[test]
fn a_script_that_never_ends_is_stopped() {
    let outcome = run("--name waits --name spirals");
    for part in ["still waiting", "\"dawn\" is 0", "more than 1000 deep"] {
        outcome.assert_prints(1, part);
    }
}

#[test]
fn status_decides_what_is_run_and_what_is_expected() {
    run("--list").assert_prints(0, "sums\nwaits\nspirals\nis known to fail\n");
    run("--seed 3").assert_prints(1, "1 passed, 3 failed");
    run("--name broken").assert_prints(1, "marked as broken");
    run("--name sum").assert_says(2, "\"sums\"");
    Plugin::new().run("test plugin").assert_says(2, "no `test`");
}
