//! What a host passes on: the command that joins its match, which the window can also take whole.

use super::address::HostAddress;
use super::code::Code;

pub(super) fn format_invitation(address: &str, code: &Code) -> String {
    let code = code.to_string();
    // Joined to its flag, a code may start with a hyphen.
    let words = if code.starts_with('-') {
        vec![format!("--code={code}")]
    } else {
        vec!["--code".to_owned(), code]
    };
    let words = ["tetris", "join", address]
        .into_iter()
        .chain(words.iter().map(String::as_str));
    // Only a zero byte cannot be quoted, and no code has one.
    shlex::try_join(words).unwrap_or_default()
}

pub(crate) fn parse_invitation(text: &str) -> Option<(HostAddress, Code)> {
    let (_, arguments) = text.split_once("tetris join ")?;
    let words = shlex::split(arguments)?;
    let (address, code) = match &words[..] {
        [address, flag, code] if flag == "--code" => (address, &code[..]),
        [address, flag] => (address, flag.strip_prefix("--code=")?),
        _ => return None,
    };
    Some((address.parse().ok()?, code.parse().ok()?))
}
