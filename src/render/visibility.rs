//! Says how much the player may see of each thing, from 0 to 1, so that no effect gives away what a
//! script has hidden.

use super::paint::from_percent;
use crate::game::View;
use crate::script::HudElement;

pub(super) fn of_element(view: &View, element: HudElement) -> f32 {
    from_percent(view.hud.opacity(element))
}

/// How much shows of a locked cell at this place, or would if there were one.
pub(super) fn of_place(view: &View, pos: (i32, i32)) -> f32 {
    let own = view.hud.opacities.get(&pos).copied().unwrap_or(100);
    let tile = view.stack.iter().find(|tile| (tile.x, tile.y) == pos);
    let alpha = tile.map_or(100, |tile| tile.alpha);
    let of_cell = from_percent(own) * from_percent(alpha);
    of_cell * of_element(view, HudElement::Stack) * uncovered(view, pos)
}

/// How much may show of a row that has been cleared, which tells where the stack and the walls are.
pub(super) fn of_cleared_row(view: &View, y: i32) -> f32 {
    let places = (0..view.width).map(|x| uncovered(view, (x, y)));
    let least_covered = places.fold(0.0, f32::max);
    least_covered * of_element(view, HudElement::Stack) * of_element(view, HudElement::Well)
}

/// How much shows through whatever a script has drawn over a place.
fn uncovered(view: &View, pos: (i32, i32)) -> f32 {
    1.0 - from_percent(view.hud.cover(pos))
}
