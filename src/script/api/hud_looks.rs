//! Registers the methods of `hud` that change how the game's own elements look: hidden, faint,
//! plain or joined.

use rhai::Array;

use super::ApiBuilder;
use super::from_script::{check_range, read_name, read_positions};
use super::hud::{HudHandle, read_color, read_opacity};
use crate::engine::Pos;
use crate::ruleset::MAX_PREVIEWS;
use crate::script::budget;
use crate::script::hud::HudElement;
use crate::script::slot::ScriptResult;

impl HudHandle {
    fn set_opacity(&mut self, element: &str, percent: i64) -> ScriptResult<()> {
        let element = read_element(element)?;
        let percent = read_opacity(percent)?;
        let opacities = &mut self.hud.borrow_mut().element_opacities;
        opacities.insert(element, percent);
        Ok(())
    }

    fn set_preview_opacity(&mut self, element: &str, index: i64, percent: i64) -> ScriptResult<()> {
        let element = read_element(element)?;
        if element != HudElement::Previews {
            return Err(format!("only `previews` takes an index, not `{element}`").into());
        }
        let index = check_range("the index", index, 0..=MAX_PREVIEWS - 1)?;
        let percent = read_opacity(percent)?;
        let opacities = &mut self.hud.borrow_mut().preview_opacities;
        opacities.insert(index as usize, percent);
        Ok(())
    }

    fn make_elements_plain(&mut self, elements: &[HudElement], color: &str) -> ScriptResult<()> {
        let (color, alpha) = read_color(color)?;
        for &element in elements {
            if !HudElement::WITH_CELLS.contains(&element) {
                return Err(
                    format!("the {element} has no cells of its own to draw plainly").into(),
                );
            }
            let mut hud = self.hud.borrow_mut();
            hud.plain_elements.insert(element, color);
            if alpha < 100 {
                hud.element_opacities.insert(element, alpha);
            }
        }
        Ok(())
    }

    fn make_cells_plain(&mut self, cells: Array, color: &str) -> ScriptResult<()> {
        let (color, alpha) = read_color(color)?;
        for pos in self.read_locked_cells(cells)? {
            let mut hud = self.hud.borrow_mut();
            hud.plain_cells.insert(pos, color);
            if alpha < 100 {
                hud.opacities.insert(pos, alpha);
            }
        }
        Ok(())
    }

    fn join(&mut self, cells: Array) -> ScriptResult<()> {
        let group = self.joins_made.get();
        self.joins_made.set(group + 1);
        for pos in self.read_locked_cells(cells)? {
            self.hud.borrow_mut().joined_cells.insert(pos, group);
        }
        Ok(())
    }

    /// Reads a list of `[x, y]`, and keeps those that hold a locked cell.
    fn read_locked_cells(&self, cells: Array) -> ScriptResult<Vec<Pos>> {
        let mut positions = read_positions(&cells.into())?;
        let board = &self.game.read().board;
        positions.retain(|&pos| board.get(pos).is_some());
        Ok(positions)
    }
}

fn read_element(name: &str) -> ScriptResult<HudElement> {
    budget::charge(1 + name.len() as u64 / 8);
    read_name(name, HudElement::named)
}

pub(super) fn register(api: &mut ApiBuilder) {
    api.method(
        "hud.hide(element: string)",
        "Hides the `piece`, `ghost`, `previews`, `hold`, `stack` or `well`.",
        |handle: &mut HudHandle, element: &str| handle.set_opacity(element, 0),
    );
    api.method(
        "hud.opacity(element: string, percent: int)",
        "Shows one of those elements faintly, or at 0 not at all.",
        HudHandle::set_opacity,
    );
    api.method(
        "hud.opacity(element: string, index: int, percent: int)",
        "The same for one of the `previews`, of which the next piece is 0.",
        HudHandle::set_preview_opacity,
    );
    api.method(
        "hud.plain(color: string)",
        "Draws the cells of the piece, previews, hold and stack flat and in this colour, whatever \
         the theme.",
        |handle: &mut HudHandle, color: &str| {
            handle.make_elements_plain(&HudElement::WITH_CELLS, color)
        },
    );
    api.method(
        "hud.plain(element: string, color: string)",
        "The same for one of those four. The ghost follows the piece.",
        |handle: &mut HudHandle, element: &str, color: &str| {
            handle.make_elements_plain(&[read_element(element)?], color)
        },
    );
    api.method(
        "hud.plain(cells: array, color: string)",
        "The same for these locked cells.",
        HudHandle::make_cells_plain,
    );
    api.method(
        "hud.join(cells: array)",
        "Draws these locked cells as one shape where they touch, and apart from all others.",
        HudHandle::join,
    );
}
