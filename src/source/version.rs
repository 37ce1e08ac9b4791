//! Checks the `version` that every stored file carries.

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::{Fault, Within, decode};

/// Decodes the keys of a stored TOML file, once its `version` has been checked. With none, it is
/// taken for the newest.
pub(crate) fn decode_versioned<T: DeserializeOwned>(keys: Table, newest: i64) -> Result<T, Fault> {
    let version = keys.get("version").and_then(Value::as_integer);
    check_version(version.unwrap_or(newest), newest).within("version")?;
    decode(keys.into())
}

/// Checks that a file's format version is from 1 to `newest`. Call it first, so that the keys of
/// an unknown format are not misread.
pub(crate) fn check_version(version: i64, newest: i64) -> Result<(), Fault> {
    if version < 1 {
        let message = format!("there is no format version {version}");
        return Err(Fault::new(message).help("versions count from 1"));
    }
    if version > newest {
        let message = format!("this file has format version {version}, and is from a newer tetris");
        let help = format!("this one reads up to version {newest}, so update it");
        return Err(Fault::new(message).help(help));
    }
    Ok(())
}
