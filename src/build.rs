//! Rebuilds the library when a built-in ruleset or script is added or removed, and sizes the program's
//! stack on Windows.

use std::env;

/// Windows gives the main thread 1 or 2 MiB, so each of a script's hooks would have to move to a new
/// stack. This much is only reserved, and is enough for `with_deep_stack` too.
const WINDOWS_STACK_BYTES: usize = 64 << 20;

fn main() {
    println!("cargo::rerun-if-changed=rulesets");
    println!("cargo::rerun-if-changed=scripts");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let flag = match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
            Ok("msvc") => "/STACK:",
            _ => "-Wl,--stack,",
        };
        println!("cargo::rustc-link-arg-bins={flag}{WINDOWS_STACK_BYTES}");
    }
}
