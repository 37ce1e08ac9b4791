//! Finding and reading users' files, and errors that point into them.

mod choice;
mod decode;
mod digest;
mod error;
mod escape;
mod extension;
mod fault;
mod file;
mod library;
mod look_alike;
mod parse;
mod scalar;
mod suggest;
mod toml_path;
mod version;

pub(crate) use choice::choice;
pub(crate) use decode::decode;
pub(crate) use digest::Digest;
pub use error::Error;
pub(crate) use escape::{printable, printable_prefix, shorten};
pub(crate) use extension::{file_stems, find_with_extension, strip_extension};
pub(crate) use fault::{Fault, Within};
pub(crate) use file::{
    MAX_FILE_MIB, MAX_RULES_MIB, Origin, Source, check_readable_size, check_size, is_same_file,
};
pub(crate) use library::{FileKind, FileRef, Library};
pub(crate) use look_alike::LookAlike;
pub(crate) use scalar::Scalar;
pub(crate) use suggest::{did_you_mean, suggest_similar};
pub(crate) use toml_path::TomlPath;
pub(crate) use version::{check_version, decode_versioned};

/// Runs `work` with enough stack for the deepest nesting that our limits allow in a file or script.
pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    const MIN_FREE_BYTES: usize = 32 << 20;
    const NEW_STACK_BYTES: usize = 64 << 20;
    stacker::maybe_grow(MIN_FREE_BYTES, NEW_STACK_BYTES, work)
}
