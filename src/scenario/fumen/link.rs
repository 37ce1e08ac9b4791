//! Finds a fumen in the link or the message that it was passed on in.

use percent_encoding::percent_decode_str;

use super::FumenError;

/// What follows a fumen's version, or `None` if the text is not a fumen.
///
/// A grid may hold `@` too, but hardly after a version number.
pub(super) fn find_data(text: &str) -> Result<Option<String>, FumenError> {
    // A link that has been passed on inside another is encoded twice.
    let text = percent_decode(&percent_decode(text));
    // The last is taken, since the label of a Markdown link may be a shortened copy.
    for (at_sign, _) in text.rmatch_indices('@') {
        match text.as_bytes()[..at_sign] {
            [.., b'1', b'1', b'5'] => return Ok(Some(text[at_sign + 1..].to_owned())),
            [
                ..,
                b'v' | b'm' | b'd',
                b'0' | b'1',
                b'0'..=b'9',
                b'0'..=b'9',
            ] => return Err(FumenError::OldVersion(text[at_sign - 3..at_sign].into())),
            _ => {}
        }
    }
    if text.contains("http://") || text.contains("https://") {
        return Err(FumenError::OtherLink);
    }
    Ok(None)
}

fn percent_decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// A fumen's digits, without the breaks that editors put among them and whatever follows them.
pub(super) fn digits_in(data: &str) -> String {
    // A link may go on with a fragment or more parameters, and be in brackets or quotes.
    const ENDS: [char; 10] = ['#', '&', '>', ')', ']', '"', '\'', '`', '|', '*'];
    let data = data.split(ENDS).next().unwrap_or(data);
    let digits = data.replace(|c: char| c == '?' || c.is_whitespace(), "");
    digits.trim_end_matches(['.', ',']).to_owned()
}

/// The data without the rest of a sentence that goes on after it.
pub(super) fn without_sentence(data: &str) -> &str {
    let ends_word = |c: char| c.is_whitespace() || !c.is_ascii() || "!,;:".contains(c);
    data.split(ends_word).next().unwrap_or(data)
}
