//! Rebuilds the crate when a starter file is added or removed, which the compiler does not notice.

fn main() {
    println!("cargo::rerun-if-changed=starter");
    println!("cargo::rerun-if-changed=templates");
}
