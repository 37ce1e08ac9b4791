//! Rebuilds the library when a built-in ruleset or script is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=rulesets");
    println!("cargo::rerun-if-changed=scripts");
}
