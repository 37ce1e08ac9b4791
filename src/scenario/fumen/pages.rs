//! Works out what each page of a fumen shows, from what the pages before it have done.

use std::rc::Rc;

use super::read::{PageReader, StoredPage, corrupt};
use super::{
    DOES_NOT_LOCK, FumenError, GREY, LETTERS, MAX_PAGES, MIRRORS, Quiz, RISES, ROWS, UNCHANGED,
    WIDTH, link,
};
use crate::engine::Pos;
use crate::ruleset::Geometry;

/// The cell numbers of one row.
type Row = [u8; WIDTH];

/// One page, as an editor shows it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    /// From the floor up.
    rows: [Row; ROWS],
    /// The row below the floor, which may rise into the next page.
    garbage: Row,
    pub piece: Option<PagePiece>,
    pub quiz: Option<Quiz>,
    /// The comment, without the quiz that it may start with.
    pub comment: Rc<str>,
}

/// The piece that a page shows over its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PagePiece {
    pub letter: char,
    pub cells: [Pos; 4],
    /// Whether it is part of the next page's field.
    pub locks: bool,
}

/// Reads every page of a fumen, which may be in a link or a sentence. There is at least one, unless
/// the text holds no fumen.
pub(crate) fn read_pages(text: &str) -> Result<Vec<Page>, FumenError> {
    let Some(data) = link::find_data(text)? else {
        return Ok(Vec::new());
    };
    // White space may be a break in the fumen, or its end.
    decode(&link::digits_in(&data)).or_else(|error| {
        let first_word = link::without_sentence(&data);
        decode(&link::digits_in(first_word)).map_err(|_| error)
    })
}

fn decode(digits: &str) -> Result<Vec<Page>, FumenError> {
    let mut reader = PageReader::new(digits);
    let mut pages = Vec::new();
    let mut page = Page::default();
    while pages.is_empty() || reader.has_more() {
        if pages.len() == MAX_PAGES {
            return Err(FumenError::TooManyPages);
        }
        let stored = reader.read_page()?;
        page.change_by(&stored)?;
        pages.push(page.clone());
        if stored.flags & DOES_NOT_LOCK == 0 {
            page.lock(stored.flags);
        }
    }
    Ok(pages)
}

/// Reads the first page. Later ones are read only to check that they are whole.
pub(super) fn read_first_page(digits: &str) -> Result<Page, FumenError> {
    let mut reader = PageReader::new(digits);
    let stored = reader.read_page()?;
    while reader.has_more() {
        reader.read_page()?;
    }
    let mut page = Page::default();
    page.change_by(&stored)?;
    Ok(page)
}

impl Page {
    /// How many rows its stack has.
    pub fn height(&self) -> usize {
        let top = self.rows.iter().rposition(|&row| row != Row::default());
        top.map_or(0, |y| y + 1)
    }

    /// The letter of a filled cell. Rules that have no cell of its letter get a `#`.
    pub fn letter_at(&self, (x, y): Pos, geometry: &Geometry) -> Option<char> {
        let number = *self.rows.get(y as usize)?.get(x as usize)?;
        let letter = LETTERS[usize::from(number)];
        match geometry.cell_type(letter) {
            _ if number == 0 => None,
            Ok(_) => Some(letter),
            Err(_) => Some('#'),
        }
    }

    /// Becomes the page that is stored as these changes to it.
    fn change_by(&mut self, stored: &StoredPage) -> Result<(), FumenError> {
        let top_down = self.rows.iter_mut().rev().chain([&mut self.garbage]);
        for (cell, difference) in top_down.flatten().zip(&stored.differences) {
            let number = (usize::from(*cell) + difference).checked_sub(UNCHANGED);
            let number = number.filter(|&number| number <= GREY);
            *cell = number.ok_or_else(|| corrupt("a cell has no colour"))? as u8;
        }
        self.piece = PagePiece::decode(stored);
        if let Some(comment) = &stored.comment {
            self.set_comment(comment);
        }
        Ok(())
    }

    fn set_comment(&mut self, comment: &str) {
        let (quiz, remark) = Quiz::parse(comment).unzip();
        self.quiz = quiz;
        self.comment = remark.unwrap_or(comment).into();
    }

    /// Does what an editor does between two pages: locks the piece and clears the full rows, and
    /// then raises the garbage row and mirrors the field if the `flags` say so.
    fn lock(&mut self, flags: usize) {
        if let Some(piece) = self.piece {
            let number = LETTERS.iter().position(|&letter| letter == piece.letter);
            for (x, y) in piece.cells {
                self.rows[y as usize][x as usize] = number.unwrap_or(GREY) as u8;
            }
            self.play_from_quiz(piece.letter);
        }
        let mut rows: Vec<Row> = self.rows.to_vec();
        rows.retain(|row| row.contains(&0));
        if flags & RISES != 0 {
            rows.insert(0, std::mem::take(&mut self.garbage));
        }
        rows.resize(ROWS, Row::default());
        self.rows.copy_from_slice(&rows);
        if flags & MIRRORS != 0 {
            for row in &mut self.rows {
                row.reverse();
            }
        }
    }

    /// Takes a piece out of the quiz. What follows one that is used up may be another.
    fn play_from_quiz(&mut self, letter: char) {
        let Some(quiz) = &mut self.quiz else { return };
        quiz.play(letter);
        if quiz.is_used_up() {
            self.set_comment(&self.comment.clone());
        }
    }
}

impl PagePiece {
    /// The page's piece, unless it has none or that is not inside the field.
    fn decode(stored: &StoredPage) -> Option<Self> {
        let letter = LETTERS[stored.piece % 8];
        let place = stored.piece / 32;
        let x = (place % WIDTH) as i32;
        let y = ROWS as i32 - 1 - (place / WIDTH) as i32;
        let cells = offsets(letter, stored.piece / 8 % 4)?.map(|(dx, dy)| (x + dx, y + dy));
        let is_inside =
            |(x, y): &Pos| (0..WIDTH as i32).contains(x) && (0..ROWS as i32).contains(y);
        cells.iter().all(is_inside).then_some(Self {
            letter,
            cells,
            locks: stored.flags & DOES_NOT_LOCK == 0,
        })
    }
}

/// Where a piece's cells are from its position, with y upwards. The format's states are, in order:
/// upside down, turned right, as spawned and turned left. It has one picture for states that look
/// alike.
fn offsets(letter: char, state: usize) -> Option<[Pos; 4]> {
    let is_upright = state % 2 == 1;
    let as_spawned = match (letter, is_upright) {
        ('O', _) => return Some([(0, 0), (1, 0), (0, -1), (1, -1)]),
        ('I', false) => return Some([(-1, 0), (0, 0), (1, 0), (2, 0)]),
        ('I', true) => return Some([(0, 1), (0, 0), (0, -1), (0, -2)]),
        ('S', false) => return Some([(0, 0), (1, 0), (-1, -1), (0, -1)]),
        ('S', true) => return Some([(-1, 1), (-1, 0), (0, 0), (0, -1)]),
        ('Z', false) => return Some([(-1, 0), (0, 0), (0, -1), (1, -1)]),
        ('Z', true) => return Some([(1, 1), (1, 0), (0, 0), (0, -1)]),
        ('T', _) => [(-1, 0), (0, 0), (1, 0), (0, 1)],
        ('L', _) => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        ('J', _) => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        _ => return None,
    };
    Some(as_spawned.map(|(x, y)| match state {
        0 => (-x, -y),
        1 => (y, -x),
        2 => (x, y),
        _ => (-y, x),
    }))
}
