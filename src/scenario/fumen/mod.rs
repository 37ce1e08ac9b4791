//! Reads and writes fumen (v115), the string in which players share boards.
//!
//! After the prefix come numbers in base 64, least significant digit first. Each page is a field,
//! stored as runs of equal differences from the page before, then a piece and flags, then perhaps a
//! comment.

mod link;
mod pages;
mod quiz;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use pages::{Page, PagePiece, read_pages};
pub(crate) use quiz::Quiz;
pub(crate) use write::encode;

use crate::ruleset::Geometry;
use crate::source::Fault;

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Our letter for each of the format's cell numbers.
const LETTERS: [char; 9] = ['.', 'I', 'L', 'O', 'Z', 'T', 'J', 'S', '#'];
/// The number of the grey cell.
const GREY: usize = LETTERS.len() - 1;
pub(crate) const WIDTH: usize = 10;
pub(crate) const ROWS: usize = 23;
pub(crate) const MAX_PAGES: usize = 10_000;
/// The number of cells in a field. They run from the top left, with one more row below the floor.
const CELLS: usize = WIDTH * (ROWS + 1);
/// The difference of a cell that is the same as on the page before.
const UNCHANGED: usize = 8;
/// What a page's flags are multiplied by. They share one number with the kind, state and position
/// of the page's piece, which come first.
const FLAGS_SCALE: usize = 8 * 4 * CELLS;
const RISES: usize = 1;
const MIRRORS: usize = 2;
const HAS_COLORS: usize = 4;
const HAS_COMMENT: usize = 8;
const DOES_NOT_LOCK: usize = 16;
/// How many characters a comment is written in, from the space on.
const COMMENT_CHARACTERS: usize = 96;

/// Why a fumen cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FumenError {
    /// The text is a link, but not to a fumen.
    OtherLink,
    OldVersion(String),
    Corrupt(String),
    TooManyPages,
    /// The board has this many columns.
    Width(usize),
    /// The stack has this many rows.
    Height(usize),
}

impl From<FumenError> for Fault {
    fn from(error: FumenError) -> Self {
        match error {
            FumenError::OtherLink => Self::new("this link holds no fumen")
                .help("open it, and copy the text that starts with `v115@`"),
            FumenError::OldVersion(version) => Self::new(format!(
                "this fumen is of the old version {version}, not of version 115"
            ))
            .help("open it in an editor and copy it again"),
            FumenError::Corrupt(cause) => Self::new(format!("this fumen is corrupt: {cause}"))
                .help("copy the whole string again"),
            FumenError::TooManyPages => {
                Self::new(format!("this fumen is over the limit of {MAX_PAGES} pages"))
            }
            FumenError::Width(width) => Self::new(format!(
                "a fumen is {WIDTH} columns wide, but this board is {width}"
            )),
            FumenError::Height(rows) => Self::new(format!(
                "a fumen holds {ROWS} rows, but this stack has {rows}"
            )),
        }
    }
}

/// Converts a fumen, or a link to one, to a grid of its first page's field. Any other text is taken
/// to be a grid already, and is returned as it is.
pub(super) fn to_grid(board: &str, geometry: &Geometry) -> Result<String, Fault> {
    let Some(data) = link::find_data(board)? else {
        return Ok(board.to_owned());
    };
    check_width(geometry.width as usize)?;
    let page = pages::read_first_page(&link::digits_in(&data))?;
    let mut grid = String::new();
    for y in (0..page.height() as i32).rev() {
        let row = (0..WIDTH as i32).map(|x| page.letter_at((x, y), geometry).unwrap_or('.'));
        grid.extend(row);
        grid.push('\n');
    }
    Ok(grid)
}

/// The quiz that is the comment of a fumen's first page, as in `[T](I)SZ`, if it has one. It is as
/// written, so that it can name any piece of the rules and a mistake in it is reported.
pub(super) fn quiz_in(board: &str) -> Option<String> {
    let data = link::find_data(board).ok()??;
    let digits = link::digits_in(&data);
    let comment = read::PageReader::new(&digits).read_page().ok()?.comment?;
    let quiz = comment.strip_prefix("#Q=")?.split(';').next()?;
    Some(quiz.trim().to_owned())
}

/// Whether the format has a cell of this letter's colour.
pub(crate) fn has_color(letter: char) -> bool {
    LETTERS.contains(&letter)
}

pub(crate) fn check_width(width: usize) -> Result<(), FumenError> {
    if width != WIDTH {
        return Err(FumenError::Width(width));
    }
    Ok(())
}
