//! The `skywright` program.

fn main() -> std::process::ExitCode {
    skywright::run()
}
