//! Turns the edits that were made before play began into a setup, so that a saved position reads as
//! one that was written by hand: `board`, `queue` and `hold`.

use crate::engine::{Edit, Entry, Queue, Setup, World, WrittenPiece, write_edited_pieces};
use crate::game::Game;

/// A setup that takes the place of the game's own and of the edits that its log starts with, and
/// how many those are. `None` if there are none, or if that setup would start another game, as when
/// a script adds to the board at the start.
pub(super) fn fold_into_setup(game: &Game) -> Option<(Setup, usize)> {
    let opening_edit = |entry| match entry {
        (0, Entry::Edit(edit)) => Some(edit),
        _ => None,
    };
    let edits: Vec<_> = game.log().iter().map_while(opening_edit).collect();
    if edits.is_empty() {
        return None;
    }
    let mut edited = game.again(game.setup()).ok()?;
    for &edit in &edits {
        edited.apply(Entry::Edit(edit));
    }
    let setup = setup_after(&edits, &edited);
    let direct = game.again(&setup).ok()?;
    plays_the_same(&edited, &direct).then_some((setup, edits.len()))
}

/// The game's setup, with each key that these edits bear on as they have left it.
fn setup_after(edits: &[Edit], edited: &Game) -> Setup {
    let world = &edited.world;
    let geometry = &world.rules.geometry;
    let mut setup = edited.setup().clone();
    if edits.iter().any(|edit| matches!(edit, Edit::Cell { .. })) {
        let grid = world.board.to_grid();
        setup.board = (!grid.is_empty()).then_some(grid);
    }
    if edits.iter().any(|edit| matches!(edit, Edit::Gravity(_))) {
        setup.gravity = Some(world.has_gravity);
    }
    if let Some(start) = edits.iter().rposition(|&edit| edit == Edit::ClearQueue) {
        let run = edits[start..].split(|&edit| edit == Edit::Deal).next();
        let text = write_edited_pieces(run.unwrap_or_default(), geometry);
        setup.queue = (!text.is_empty()).then_some(Queue::Letters(text));
        setup.piece = None;
    }
    let may_change_hold = |edit: &Edit| matches!(edit, Edit::Hold(_) | Edit::ClearQueue);
    if edits.iter().any(may_change_hold) {
        let held = world.hold.as_ref();
        setup.hold = held.map(|spec| WrittenPiece::from_spec(spec, geometry));
    }
    setup
}

/// Whether two games that have just started are alike in all that decides how they go on.
fn plays_the_same(first: &Game, second: &Game) -> bool {
    let piece_in_play = |world: &World| world.piece.as_ref().map(|piece| piece.spec.clone());
    let piece_numbers =
        |world: &World| -> Vec<i64> { world.board.cells().map(|(_, cell)| cell.piece).collect() };
    let a = &first.world;
    let b = &second.world;
    first.state_hash() == second.state_hash()
        && piece_in_play(a) == piece_in_play(b)
        && piece_numbers(a) == piece_numbers(b)
        && a.queue == b.queue
        && a.hold == b.hold
        && a.randomizer == b.randomizer
        && a.script_random == b.script_random
        && a.garbage_random == b.garbage_random
        && a.tuning().changed == b.tuning().changed
}
