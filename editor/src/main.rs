//! The `skywright` program.

/// It takes huge pages, which spares a `check` 15,000 page faults. Only Linux has been measured.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    skywright::run()
}
