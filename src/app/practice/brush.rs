//! Painting and erasing cells with the mouse.

use super::editor::Editor;
use crate::engine::Pos;
use crate::game::Tile;
use crate::ruleset::Ruleset;

/// The palette, and the stroke that is being drawn.
pub(super) struct Brush {
    /// A cell of each type that the rules have, and last `None` for the eraser.
    pub palette: Vec<Option<Tile>>,
    pub selected: usize,
    stroke: Option<Stroke>,
}

/// One drag of the mouse, which is undone as a whole.
struct Stroke {
    letter: Option<char>,
    /// Where it has got to, which may be off the board.
    end: Pos,
    has_changed_board: bool,
}

impl Brush {
    /// Starts with garbage in a game about rows, and with the first colour in any other.
    pub fn new(rules: &Ruleset) -> Self {
        let geometry = &rules.geometry;
        let mut palette = Vec::new();
        for cell_type in geometry.letters().flat_map(|it| geometry.cell_type(it)) {
            let tile = Some(Tile::new((0, 0), cell_type));
            if !palette.contains(&tile) {
                palette.push(tile);
            }
        }
        let is_garbage = |tile: &Option<Tile>| tile.is_some_and(|tile| tile.letter == '#');
        let garbage = palette.iter().position(is_garbage);
        palette.push(None);
        Self {
            palette,
            selected: garbage
                .filter(|_| rules.tuning.clears.full_rows)
                .unwrap_or(0),
            stroke: None,
        }
    }

    /// The letter that the left button paints.
    pub fn letter(&self) -> Option<char> {
        self.palette[self.selected].map(|tile| tile.letter)
    }

    /// Moves along the palette, and round from one end to the other.
    pub fn select_by(&mut self, offset: i32) {
        let index = self.selected as i32 + offset;
        self.selected = index.rem_euclid(self.palette.len() as i32) as usize;
    }

    /// Starts a stroke that paints this letter, or with none erases.
    pub fn put_down(&mut self, place: Pos, letter: Option<char>, editor: &mut Editor) {
        editor.reopen();
        editor.wait();
        self.stroke = Some(Stroke {
            letter,
            end: place,
            has_changed_board: false,
        });
        self.drag_to(place, editor);
    }

    /// Takes the stroke, if there is one, in a straight line to this place.
    pub fn drag_to(&mut self, place: Pos, editor: &mut Editor) {
        let Some(stroke) = &mut self.stroke else {
            return;
        };
        let line = line_between(stroke.end, place);
        let cells: Vec<_> = line.map(|place| (place, stroke.letter)).collect();
        stroke.end = place;
        let edits = editor.cell_edits(&cells);
        if edits.is_empty() {
            return;
        }
        if stroke.has_changed_board {
            editor.edit_further(&edits);
        } else {
            editor.edit(&edits);
        }
        stroke.has_changed_board = true;
    }

    pub fn lift(&mut self) {
        self.stroke = None;
    }
}

/// The places nearest to a straight line, with both its ends. Each touches the one before it.
fn line_between(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let length = dx.abs().max(dy.abs());
    (0..=length).map(move |index| {
        let fraction = index as f32 / length.max(1) as f32;
        let along = |distance: i32| (distance as f32 * fraction).round() as i32;
        (from.0 + along(dx), from.1 + along(dy))
    })
}
