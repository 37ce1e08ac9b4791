//! Errors as a player hears of them. Their details are for authors, and stay in English.

use super::phrasebook::{self, Phrasebook};
use crate::language::tr;
use crate::source::{Error, printable};

/// One plain sentence that tells a player why these rules could not be played.
pub(crate) fn plain_sentence(error: &Error) -> String {
    if let Some(reason) = error.refusal_reason() {
        let library = phrasebook::library_translations(None);
        let translation = Phrasebook::new(None, &library).translate(reason);
        let reason = translation.as_deref().unwrap_or(reason).replace('`', "");
        let reason = reason.trim_end_matches(['.', '。']);
        return tr!("menu-error-refused", reason = reason);
    }
    match (error.file_on_disk(), error.location()) {
        (Some(path), Some((_, line, _))) => {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let file = printable(&file);
            tr!("menu-error-in-file", file = file, line = line)
        }
        (_, Some(_)) => tr!("menu-error-settings"),
        (_, None) => tr!("menu-error-unreadable"),
    }
}
