//! Writes a stack as a fumen of one page.

use super::{
    CELLS, COMMENT_CHARACTERS, DIGITS, FLAGS_SCALE, FumenError, GREY, HAS_COLORS, HAS_COMMENT,
    LETTERS, Quiz, ROWS, UNCHANGED, WIDTH, check_width,
};

const PREFIX: &str = "v115@";
/// The most characters that a comment can have, once it is escaped.
const MAX_COMMENT_LENGTH: usize = 4095;

/// Encodes rows, given from the top down, with any quiz as their comment. Cells that the format
/// lacks become grey.
pub(crate) fn encode(
    rows: &[String],
    width: usize,
    quiz: Option<&Quiz>,
) -> Result<String, FumenError> {
    check_width(width)?;
    let Some(empty_rows) = ROWS.checked_sub(rows.len()) else {
        return Err(FumenError::Height(rows.len()));
    };
    let to_number = |cell: char| {
        LETTERS
            .iter()
            .position(|&letter| letter == cell)
            .unwrap_or(GREY)
    };
    let mut field = vec![0; empty_rows * WIDTH];
    field.extend(rows.iter().flat_map(|row| row.chars()).map(to_number));
    field.resize(CELLS, 0);

    let mut text = PREFIX.to_owned();
    for run in field.chunk_by(|a, b| a == b) {
        let difference = UNCHANGED + run[0];
        write_number(&mut text, difference * CELLS + run.len() - 1, 2);
    }
    if field.iter().all(|&cell| cell == 0) {
        // An unchanged field is followed by the number of further unchanged pages.
        write_number(&mut text, 0, 1);
    }
    let comment_flag = if quiz.is_some() { HAS_COMMENT } else { 0 };
    write_number(&mut text, (HAS_COLORS | comment_flag) * FLAGS_SCALE, 3);
    if let Some(quiz) = quiz {
        write_comment(&mut text, &format!("#Q={quiz}"));
    }
    Ok(text)
}

/// Appends as much of an ASCII comment as the format has room for.
fn write_comment(text: &mut String, comment: &str) {
    let escaped =
        percent_encoding::utf8_percent_encode(comment, percent_encoding::NON_ALPHANUMERIC);
    let mut escaped = escaped.to_string().into_bytes();
    escaped.truncate(MAX_COMMENT_LENGTH);
    write_number(text, escaped.len(), 2);
    for group in escaped.chunks(4) {
        let add = |number, byte: &u8| number * COMMENT_CHARACTERS + usize::from(byte - b' ');
        write_number(text, group.iter().rev().fold(0, add), 5);
    }
}

/// Appends a number of this many digits.
fn write_number(text: &mut String, number: usize, digits: usize) {
    for place in 0..digits {
        let value = (number >> (6 * place)) % 64;
        text.push(char::from(DIGITS[value]));
    }
}
