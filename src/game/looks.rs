//! Gives a view's tiles the looks that `[display]` and the scripts ask for.
//!
//! It is done here, and not while drawing, so that whatever draws a [`View`] hides the same things.

use std::collections::BTreeMap;

use super::joins::join_tiles;
use super::view::{PieceView, Tile, View};
use crate::engine::World;
use crate::ruleset::Color;
use crate::script::{Hud, HudElement, scale_opacity};

/// What makes locked cells one shape.
#[derive(PartialEq)]
enum Group {
    /// A call of `hud.join`, by its number.
    Script(usize),
    /// The piece that they came from.
    Piece(i64),
    /// The outline round all the rest.
    Outline,
}

impl View {
    /// This view of `world` with its tiles faded, made plain, outlined and joined.
    pub(super) fn with_looks(mut self, world: &World) -> Self {
        let hud = &self.hud;
        let is_joined = world.tuning().display.joined;
        let style_piece = |piece: &mut PieceView, element, opacity| {
            piece.set_look(opacity, hud.plain_elements.get(&element));
            if is_joined {
                piece.join();
            }
        };
        if let Some(piece) = &mut self.piece {
            style_piece(piece, HudElement::Piece, hud.opacity(HudElement::Piece));
        }
        if let Some(piece) = &mut self.hold {
            style_piece(piece, HudElement::Hold, hud.opacity(HudElement::Hold));
        }
        for (index, piece) in self.queue.iter_mut().enumerate() {
            style_piece(piece, HudElement::Previews, hud.preview_opacity(index));
        }
        if hud.opacity(HudElement::Ghost) == 0 {
            self.ghost = None;
        }
        style_stack(&mut self.stack, hud);
        join_stack(&mut self.stack, world, hud);
        self
    }
}

impl PieceView {
    fn set_look(&mut self, opacity: u8, plain_color: Option<&Color>) {
        for tile in &mut self.tiles {
            tile.set_look(opacity, plain_color);
        }
    }

    fn join(&mut self) {
        let positions = self.tiles.iter().map(|tile| (tile.x, tile.y));
        let groups = positions.map(|pos| (pos, Group::Piece(0))).collect();
        join_tiles(&mut self.tiles, &groups);
    }
}

impl Tile {
    fn set_look(&mut self, opacity: u8, plain_color: Option<&Color>) {
        self.opacity = scale_opacity(self.alpha, opacity);
        if let Some(&color) = plain_color {
            self.color = color;
            self.plain = true;
        }
    }
}

/// Gives each locked cell its opacity, and its plain colour if it has one.
fn style_stack(stack: &mut [Tile], hud: &Hud) {
    let stack_opacity = hud.opacity(HudElement::Stack);
    let stack_color = hud.plain_elements.get(&HudElement::Stack);
    for tile in stack {
        let pos = (tile.x, tile.y);
        let own_opacity = hud.opacities.get(&pos).copied().unwrap_or(100);
        let plain_color = hud.plain_cells.get(&pos).or(stack_color);
        tile.set_look(scale_opacity(own_opacity, stack_opacity), plain_color);
    }
}

/// Joins and outlines the locked cells. None is joined to one that is being cleared, or to a hidden
/// one, which the open edge would give away.
fn join_stack(stack: &mut [Tile], world: &World, hud: &Hud) {
    let display = &world.tuning().display;
    if !display.joined && !display.outline && hud.joined_cells.is_empty() {
        return;
    }
    let group_at = |pos| {
        let piece = world.board.get(pos)?.piece;
        if let Some(&number) = hud.joined_cells.get(&pos) {
            Some(Group::Script(number))
        } else if display.joined && piece > 0 {
            Some(Group::Piece(piece))
        } else {
            display.outline.then_some(Group::Outline)
        }
    };
    let groups: BTreeMap<_, _> = stack
        .iter()
        .filter(|tile| tile.opacity > 0 && !tile.clearing)
        .map(|tile| (tile.x, tile.y))
        .filter_map(|pos| Some((pos, group_at(pos)?)))
        .collect();
    join_tiles(stack, &groups);
    for tile in stack {
        tile.outline = display.outline;
    }
}
