//! Draws a ruleset's reference sheet: one picture of every piece in every state, and every kick.

use super::{Canvas, Face, Painter, Rect, TextStyle, Theme};
use crate::game::Tile;
use crate::ruleset::{Condition, Kick, PieceRule, Ruleset, State, Turn};
use crate::source::Error;

// All lengths are in pixels.
const MARGIN: i32 = 24;
const GAP: i32 = 8;
/// The width of a kick card, or of half of a piece card, with the gap after it.
const COLUMN_WIDTH: i32 = 156;
const TITLE_HEIGHT: i32 = 30;
const LINE_HEIGHT: i32 = 17;
/// The side of the square that shows one state of a piece.
const STATE_SIZE: i32 = 72;
/// The side of the square that shows where a turn's kicks lead.
const KICK_MAP_SIZE: i32 = 126;

/// One item on the sheet.
enum Card<'a> {
    Heading(String),
    Piece(&'a PieceRule),
    Kicks(KickList<'a>),
}

/// The kicks that a turn tries, in order.
#[derive(PartialEq)]
struct KickList<'a> {
    /// The turn, such as `0>R`, or "every turn".
    title: String,
    kicks: &'a [Kick],
}

/// Pieces that kick alike, and so share their kick cards.
struct KickGroup<'a> {
    piece_names: Vec<&'a str>,
    lists: Vec<KickList<'a>>,
}

/// Where the cards go.
struct SheetLayout {
    /// The width of a row of cards, with the gap after the last.
    row_width: i32,
    /// The bottom edge of the lowest card.
    bottom: i32,
    /// One for each card, in order.
    rects: Vec<Rect>,
}

impl Card<'_> {
    /// The card's width and height. A heading takes a whole row.
    fn size(&self, row_width: i32) -> (i32, i32) {
        match self {
            Self::Heading(_) => (row_width - GAP, TITLE_HEIGHT + 2 * GAP),
            Self::Piece(_) => {
                let height = TITLE_HEIGHT + STATE_SIZE + LINE_HEIGHT + GAP;
                (2 * COLUMN_WIDTH - GAP, height)
            }
            Self::Kicks(list) => {
                let legend_height = LINE_HEIGHT * list.legend().len() as i32;
                let height = TITLE_HEIGHT + KICK_MAP_SIZE + legend_height + 2 * GAP;
                (COLUMN_WIDTH - GAP, height)
            }
        }
    }
}

impl KickList<'_> {
    /// The lines under the map: each kick's number and offset, then a line for each of its
    /// conditions and for the spin that it gives.
    fn legend(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (number, kick) in (1..).zip(self.kicks) {
            let (dx, dy) = kick.offset;
            lines.push(format!("{number}   [{dx}, {dy}]"));
            let in_words = |condition: Condition| match condition {
                Condition::OffCenter => "off centre".to_owned(),
                other => other.name().replace('_', " "),
            };
            let mut notes = Vec::new();
            notes.extend(kick.when.iter().map(|it| format!("if {}", in_words(it))));
            notes.extend(
                kick.unless
                    .iter()
                    .map(|it| format!("unless {}", in_words(it))),
            );
            notes.extend(kick.limit.map(|limit| format!("limit {limit}")));
            notes.extend(kick.spin.map(|spin| format!("spin: {spin}")));
            lines.extend(notes.iter().map(|note| format!("      {note}")));
        }
        lines
    }
}

impl SheetLayout {
    /// The narrowest layout that is at most three times as tall as it is wide, if there is one.
    fn narrowest(cards: &[Card]) -> Option<Self> {
        [8, 16, 32]
            .into_iter()
            .map(|columns| Self::new(cards, columns * COLUMN_WIDTH))
            .find(|layout| layout.bottom <= 3 * layout.row_width)
    }

    /// Places cards from left to right, and starts a new row when one is full.
    fn new(cards: &[Card], row_width: i32) -> Self {
        let mut rects = Vec::with_capacity(cards.len());
        let mut x = 0;
        let mut row_top = 0;
        let mut row_bottom = 0;
        for card in cards {
            let (w, h) = card.size(row_width);
            if x + w > row_width {
                x = 0;
                row_top = row_bottom + GAP;
            }
            rects.push(Rect::new(x, row_top, w, h).moved(MARGIN, MARGIN / 2));
            x += w + GAP;
            row_bottom = row_bottom.max(row_top + h);
        }
        let bottom = rects.iter().map(|rect| rect.bottom()).max().unwrap_or(0);
        Self {
            row_width,
            bottom,
            rects,
        }
    }
}

/// Draws the sheet, as large as it needs to be.
pub(crate) fn draw_sheet(rules: &Ruleset) -> Result<Canvas, Error> {
    let cards = cards(rules);
    let layout = SheetLayout::narrowest(&cards).ok_or_else(|| {
        Error::new("these rules have too many pieces and kicks for one sheet")
            .help("leave out --png to see them as text")
    })?;
    let width = layout.row_width - GAP + 2 * MARGIN;
    let height = layout.bottom + MARGIN;
    let mut painter = Painter::new(width as usize, height as usize);
    painter.clear();
    for (card, rect) in cards.iter().zip(layout.rects) {
        match card {
            Card::Heading(text) => {
                painter.draw_text(
                    rect,
                    text,
                    TextStyle::new(Face::Bold, 19, painter.theme.text),
                );
            }
            Card::Piece(piece) => painter.draw_piece_card(rect, piece),
            Card::Kicks(list) => painter.draw_kick_card(rect, list),
        }
    }
    Ok(painter.finish().clone())
}

/// The sheet's cards in order: the pieces, then the kicks of each group of pieces that kick alike.
fn cards(rules: &Ruleset) -> Vec<Card<'_>> {
    let geometry = &rules.geometry;
    let title = format!(
        "{}, on {} × {}",
        rules.name(),
        geometry.width,
        geometry.height
    );
    let mut cards = vec![Card::Heading(title)];
    cards.extend(geometry.pieces.iter().map(Card::Piece));
    for KickGroup { piece_names, lists } in kick_groups(rules) {
        let names = piece_names.join(" ");
        let never_kicks = lists
            .iter()
            .all(|list| matches!(list.kicks, [Kick { offset: (0, 0), .. }]));
        if never_kicks {
            cards.push(Card::Heading(format!("No kicks: {names}")));
        } else {
            cards.push(Card::Heading(format!("Kicks, in the order tried: {names}")));
            cards.extend(lists.into_iter().map(Card::Kicks));
        }
    }
    cards
}

fn kick_groups(rules: &Ruleset) -> Vec<KickGroup<'_>> {
    let mut groups: Vec<KickGroup> = Vec::new();
    for piece in rules.geometry.pieces.iter() {
        let lists = kick_lists(piece, rules.tuning.rotation.half_turn);
        match groups.iter_mut().find(|group| group.lists == lists) {
            Some(group) => group.piece_names.push(&piece.name),
            None => groups.push(KickGroup {
                piece_names: vec![&piece.name],
                lists,
            }),
        }
    }
    groups
}

/// A list for each turn from each state of a piece, or a single list if they are all the same.
fn kick_lists(piece: &PieceRule, has_half_turn: bool) -> Vec<KickList<'_>> {
    let turns: &[Turn] = if has_half_turn {
        &[Turn::Cw, Turn::Ccw, Turn::Half]
    } else {
        &[Turn::Cw, Turn::Ccw]
    };
    let mut lists = Vec::new();
    for &turn in turns {
        for &from in &State::ALL[..piece.states.len()] {
            let rule = piece.turn(from, turn);
            // With fewer than four states, two turns lead to the same one, so name the turn too.
            let title = if piece.states.len() < 4 {
                format!("{from}>{} {turn}", rule.to)
            } else {
                format!("{from}>{}", rule.to)
            };
            lists.push(KickList {
                title,
                kicks: &rule.kicks,
            });
        }
    }
    let kicks = lists[0].kicks;
    if lists.iter().all(|list| list.kicks == kicks) {
        return vec![KickList {
            title: "every turn".into(),
            kicks,
        }];
    }
    lists
}

/// The greatest distance along either axis from the pivot to the middle of a cell, in any state of
/// a piece. It is in half cells, as the pivot is.
fn reach_from_pivot(piece: &PieceRule) -> i32 {
    let mut reach = 0;
    for shape in &piece.states {
        let (pivot_x, pivot_y) = shape.pivot;
        for &(x, y) in &shape.cells {
            reach = reach.max((2 * x - pivot_x).abs());
            reach = reach.max((2 * y - pivot_y).abs());
        }
    }
    reach
}

impl Painter {
    /// Draws a card's panel and title, and returns the area that is left under the title.
    fn draw_card_frame(&mut self, rect: Rect, title: &str) -> Rect {
        self.draw_panel(rect, GAP);
        let mut body = rect.inset(GAP, 0);
        let style = TextStyle::new(Face::Bold, 15, self.theme.text);
        self.draw_text(body.cut_top(TITLE_HEIGHT).inset(3, 0), title, style);
        body
    }

    /// Draws the states of a piece side by side, at one scale. Each has its pivot marked, in the
    /// middle of its square.
    fn draw_piece_card(&mut self, rect: Rect, piece: &PieceRule) {
        let mut body = self.draw_card_frame(rect, &piece.name);
        let Theme {
            well, text, muted, ..
        } = self.theme;
        let label_style = TextStyle::new(Face::Bold, 12, muted).centered();
        let cells_across = (reach_from_pivot(piece) + 1).max(4);
        let cell_size = ((STATE_SIZE - GAP) / cells_across).max(1);
        for (shape, state) in piece.states.iter().zip(State::ALL) {
            let mut column = body.cut_left(STATE_SIZE);
            let square = column.cut_top(STATE_SIZE);
            self.scene.fill_rounded(square.inset(2, 2), 4, well);
            let (pivot_x, pivot_y) = shape.pivot;
            let center = square.centered(cell_size, cell_size);
            for (&(x, y), cell_type) in shape.cells.iter().zip(&shape.cell_types) {
                let dx = (2 * x - pivot_x) * cell_size / 2;
                let dy = (pivot_y - 2 * y) * cell_size / 2;
                self.draw_cell(center.moved(dx, dy), &Tile::new((x, y), cell_type), 1.0);
            }
            self.scene.fill_rounded(square.centered(8, 8), 4, well);
            self.scene.fill_rounded(square.centered(4, 4), 2, text);
            self.draw_text(column.cut_top(LINE_HEIGHT), state.name(), label_style);
        }
    }

    /// Draws a map of a turn's kicks, with the plain turn in the middle, and its legend.
    fn draw_kick_card(&mut self, rect: Rect, list: &KickList) {
        let mut body = self.draw_card_frame(rect, &list.title);
        let Theme {
            well,
            frame,
            text,
            accent,
            muted,
            ..
        } = self.theme;
        let offsets = list.kicks.iter().map(|kick| kick.offset);
        let reach = offsets
            .map(|(dx, dy)| dx.abs().max(dy.abs()))
            .fold(2, i32::max);
        let cell_size = (KICK_MAP_SIZE / (2 * reach + 1)).max(1);
        let center = body.cut_top(KICK_MAP_SIZE).centered(cell_size, cell_size);
        let square_at = |(dx, dy): (i32, i32)| {
            Self::inside_grid_lines(center.moved(dx * cell_size, -dy * cell_size))
        };

        for dx in -reach..=reach {
            for dy in -reach..=reach {
                let color = if (dx, dy) == (0, 0) { frame } else { well };
                self.scene.fill(square_at((dx, dy)), color);
            }
        }
        // In reverse, so that an offset that is tried twice shows its first number.
        let number_style = TextStyle::new(Face::Bold, cell_size * 3 / 5, well).centered();
        for (index, kick) in list.kicks.iter().enumerate().rev() {
            let square = square_at(kick.offset);
            let color = if kick.offset == (0, 0) { text } else { accent };
            self.scene.fill_rounded(square, cell_size / 6, color);
            self.draw_text(square, &(index + 1).to_string(), number_style);
        }

        body.cut_top(GAP);
        let legend_style = TextStyle::new(Face::Bold, 12, muted);
        for line in list.legend() {
            self.draw_text(body.cut_top(LINE_HEIGHT).inset(3, 0), &line, legend_style);
        }
    }
}
