//! Fumens: setting out their pages on the board, and making one of it.

use std::rc::Rc;

use super::editor::Editor;
use crate::engine::{PieceSpec, World, read_queue_edits};
use crate::language::tr;
use crate::scenario::fumen::{self, FumenError, Page, PagePiece, Quiz};

/// The most text that is searched for a fumen.
const MAX_PASTED_BYTES: usize = 1 << 20;
/// The most pieces that are taken from the pages to come.
const MAX_PLAYED_PIECES: usize = 100;

/// A page of a fumen that has been set out on the board.
#[derive(Clone)]
pub(super) struct OpenPage {
    pub pages: Rc<[Page]>,
    pub index: usize,
    /// How many pieces had locked by then.
    locked_pieces: i64,
}

impl OpenPage {
    pub fn comment(&self) -> &str {
        &self.pages[self.index].comment
    }

    /// The piece that the page shows, until the player has placed one.
    pub fn piece(&self, world: &World) -> Option<PagePiece> {
        let piece = self.pages[self.index].piece;
        piece.filter(|_| world.pieces == self.locked_pieces)
    }

    /// The index of the page so many after this one, if there is one.
    pub fn neighbor(&self, offset: isize) -> Option<usize> {
        let index = self.index.checked_add_signed(offset)?;
        (index < self.pages.len()).then_some(index)
    }
}

/// Sets out the first page of the fumen in a text. Returns what to tell the player.
pub(super) fn paste(text: &str, editor: &mut Editor) -> String {
    if text.len() > MAX_PASTED_BYTES {
        return tr!("practice-fumen-too-long");
    }
    match fumen::read_pages(text) {
        Ok(pages) if pages.is_empty() => tr!("practice-fumen-none"),
        Ok(pages) => {
            let count = pages.len();
            let problem = open_page(pages.into(), 0, editor);
            problem.unwrap_or_else(|| tr!("practice-pasted", pages = count))
        }
        Err(error) => explain(&error),
    }
}

/// Sets out a page, with the pieces to play on it. Returns what to tell the player if some or all
/// of it does not suit these rules.
pub(super) fn open_page(pages: Rc<[Page]>, index: usize, editor: &mut Editor) -> Option<String> {
    let geometry = editor.game().rules().geometry.clone();
    let page = &pages[index];
    if let Err(error) = fumen::check_width(geometry.width as usize) {
        return Some(explain(&error));
    }
    if page.height() > geometry.rows as usize {
        let rows = geometry.rows;
        return Some(tr!(
            "practice-fumen-too-tall",
            height = page.height(),
            rows = rows
        ));
    }
    editor.reopen();
    let mut edits = editor.board_edits(&|place| page.letter_at(place, &geometry));
    let mut problem = None;
    if let Some(mut quiz) = page.quiz.clone().or_else(|| played_from(&pages[index..])) {
        if !editor.game().world.tuning().hold.enabled && quiz.hold.take().is_some() {
            problem = Some(tr!("practice-fumen-no-hold"));
        }
        match read_queue_edits(&quiz.to_string(), &geometry) {
            Ok(queue_edits) => edits.extend(queue_edits),
            Err(_) => problem = Some(tr!("practice-fumen-other-pieces")),
        }
    }
    editor.edit(&edits);
    let locked_pieces = editor.game().pieces();
    editor.history.set_page(OpenPage {
        pages,
        index,
        locked_pieces,
    });
    problem
}

/// The pieces that these pages lock, in their order, as a quiz for a fumen that has none.
fn played_from(pages: &[Page]) -> Option<Quiz> {
    let locking = pages
        .iter()
        .filter_map(|page| page.piece.filter(|piece| piece.locks));
    let pieces: String = locking
        .map(|piece| piece.letter)
        .take(MAX_PLAYED_PIECES)
        .collect();
    (!pieces.is_empty()).then_some(Quiz { hold: None, pieces })
}

/// The board as a fumen, and what to tell the player once it is on the clipboard. Or else why it
/// cannot be one.
pub(super) fn copy(world: &World) -> Result<(String, String), String> {
    let rows = world.board.to_rows();
    let quiz = quiz_of(world);
    let width = world.rules.geometry.width as usize;
    let text = fumen::encode(&rows, width, quiz.as_ref()).map_err(|error| explain(&error))?;
    let keeps_colors = rows.iter().all(|row| row.chars().all(fumen::has_color));
    let message = match (keeps_colors, quiz) {
        (true, Some(_)) => tr!("practice-copied"),
        (false, Some(_)) => tr!("practice-copied-grey"),
        (true, None) => tr!("practice-copied-board"),
        (false, None) => tr!("practice-copied-grey-board"),
    };
    Ok((text, message))
}

/// The held piece, the one in play and the queue, if a fumen has them all.
fn quiz_of(world: &World) -> Option<Quiz> {
    let letter_of = |spec: &PieceSpec| {
        let rule = &world.rules.geometry[spec.kind];
        let is_tetromino = rule.states[0].cell_types.len() == 4;
        let letter = rule.name.parse().ok()?;
        (is_tetromino && Quiz::has_piece(letter)).then_some(letter)
    };
    let hold = match &world.hold {
        Some(spec) => Some(letter_of(spec)?),
        None => None,
    };
    let in_play = world.piece.iter().map(|piece| &piece.spec);
    let pieces = in_play.chain(&world.queue).map(letter_of);
    let pieces = pieces.collect::<Option<_>>()?;
    Some(Quiz { hold, pieces })
}

fn explain(error: &FumenError) -> String {
    match *error {
        FumenError::OtherLink => tr!("practice-fumen-other-link"),
        FumenError::OldVersion(_) => tr!("practice-fumen-old"),
        FumenError::Corrupt(_) => tr!("practice-fumen-corrupt"),
        FumenError::TooManyPages => tr!("practice-fumen-too-many-pages", most = fumen::MAX_PAGES),
        FumenError::Width(width) => {
            tr!("practice-fumen-width", fumen = fumen::WIDTH, width = width)
        }
        FumenError::Height(rows) => tr!("practice-fumen-height", fumen = fumen::ROWS, rows = rows),
    }
}
