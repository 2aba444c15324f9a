//! Gives the program for Windows its icon, its name and its stack.

use std::env;

const ICON: &str = "../packaging/icon/skywright.ico";
/// What Linux and macOS give the main thread. Windows would give an eighth of that.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed={ICON}");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
        Ok("msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
    }
    let compiled = winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Skywright")
        .set("FileDescription", "Skywright")
        .compile();
    if let Err(error) = compiled {
        println!(
            "cargo::warning=the program gets no icon, for want of a resource compiler: {error}"
        );
    }
}
