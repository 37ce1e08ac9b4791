//! Writes an argument so that it can be pasted into the player's shell.

use crate::source::printable;

/// Quotes a path or a name, if it needs it.
pub(super) fn quote(argument: &str) -> String {
    let argument = printable(argument);
    if cfg!(windows) {
        quote_for_windows(&argument)
    } else {
        shlex::try_quote(&argument).map_or_else(|_| argument.clone(), String::from)
    }
}

/// `cmd.exe` takes only double quotes, and Git's shell only forward slashes. PowerShell takes both.
fn quote_for_windows(argument: &str) -> String {
    let argument = argument.replace('\\', "/");
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:".contains(c);
    if argument.chars().all(is_plain) {
        argument
    } else {
        format!("\"{argument}\"")
    }
}

#[test]
fn windows_gets_forward_slashes_and_double_quotes() {
    assert_eq!(quote_for_windows(r"规则\规则.toml"), "规则/规则.toml");
    assert_eq!(
        quote_for_windows(r"C:\my games\a&b"),
        r#""C:/my games/a&b""#
    );
}
