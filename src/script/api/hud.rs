//! Registers `hud`, through which `draw` adds to the screen.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::ApiBuilder;
use super::board::charge_for_scan;
use super::from_script::{
    check_range, clamp_position, map_fault, read_place, read_ticks, to_label,
};
use crate::ruleset::{Color, FRAME, Ticks};
use crate::script::hud::{Hud, Meter};
use crate::script::slot::{GameHandle, ScriptResult};
use crate::script::{budget, plain};

/// The limit on each of stats, meters, banners and notices.
const MAX_HUD_LINES: usize = 16;

/// What scripts know as `hud`.
#[derive(Clone)]
pub(in crate::script) struct HudHandle {
    pub(super) hud: Rc<RefCell<Hud>>,
    pub(super) game: GameHandle,
    /// How many times `hud.join` has been called, which numbers its groups.
    pub(super) joins_made: Rc<Cell<usize>>,
}

impl HudHandle {
    pub fn new(game: GameHandle) -> Self {
        Self {
            hud: Rc::default(),
            game,
            joins_made: Rc::default(),
        }
    }

    /// Returns the finished HUD, with the lines that `draw` printed added as banners.
    ///
    /// They do not become events, because the events would then depend on how often the screen is
    /// drawn.
    pub fn finish(self, printed: Vec<String>) -> Hud {
        let mut hud = self.hud.take();
        let room = MAX_HUD_LINES - hud.banners.len();
        let banners = printed.iter().take(room).map(|line| to_label(line));
        hud.banners.extend(banners);
        hud
    }

    /// Sets the opacity of each locked cell by its age, except for those that are being cleared.
    fn fade(&mut self, after: Dynamic, over: Dynamic) -> ScriptResult<()> {
        let world = self.game.read();
        let after = read_ticks(&after, &world)?;
        let over = read_ticks(&over, &world)?;
        charge_for_scan(&world);
        let mut opacities = world
            .board
            .cells()
            .filter(|(_, cell)| !cell.clearing)
            .filter_map(|(pos, cell)| {
                let age = (world.frame - cell.frame) as Ticks * FRAME;
                Some((pos, faded_opacity(age, after, over)?))
            })
            .collect();
        self.hud.borrow_mut().opacities.append(&mut opacities);
        Ok(())
    }

    /// Outlines a place, unless it is off the board or the colour is transparent.
    fn mark(&mut self, x: i64, y: i64, color: &str) -> ScriptResult<()> {
        let (x, y) = clamp_position(x, y);
        let (color, alpha) = map_fault(Color::parse_with_alpha(color))?;
        let marks = &mut self.hud.borrow_mut().marks;
        if alpha > 0 && self.game.read().board.bits().contains(x, y) {
            marks.insert((x, y), color);
        } else {
            marks.remove(&(x, y));
        }
        Ok(())
    }

    fn add_meter(
        &mut self,
        name: &str,
        value: i64,
        max: i64,
        color: Option<(Color, u8)>,
    ) -> ScriptResult<()> {
        let max = max.max(1);
        let meter = Meter {
            label: to_label(name),
            value: value.clamp(0, max),
            max,
            color: color.map(|(color, _)| color),
            alpha: color.map_or(100, |(_, alpha)| alpha),
        };
        push_line(&mut self.hud.borrow_mut().meters, meter)
    }
}

/// The opacity, in percent, of a cell that starts to fade at the age `after` and takes `over` to
/// vanish. `None` if it has not yet started.
fn faded_opacity(age: Ticks, after: Ticks, over: Ticks) -> Option<u8> {
    if age < after {
        return None;
    }
    let time_left = (after + over - age).clamp(0, over);
    let percent = 100 * i128::from(time_left) / i128::from(over.max(1));
    Some(percent as u8)
}

/// Returns `percent` if it is an opacity.
pub(super) fn read_opacity(percent: i64) -> ScriptResult<u8> {
    Ok(check_range("the opacity", percent, 0..=100)? as u8)
}

/// Reads a CSS colour with its own opacity, and charges the budget for that.
pub(super) fn read_color(text: &str) -> ScriptResult<(Color, u8)> {
    budget::charge(4 + text.len() as u64 / 8);
    map_fault(Color::parse_with_alpha(text))
}

/// Adds a stat, meter or banner to its list, or fails if that is full.
fn push_line<T>(lines: &mut Vec<T>, line: T) -> ScriptResult<()> {
    if lines.len() == MAX_HUD_LINES {
        return Err(format!(
            "the HUD is over its limit of {MAX_HUD_LINES} each of stats, meters and banners"
        )
        .into());
    }
    lines.push(line);
    Ok(())
}

/// Formats any plain value as a line of the HUD.
fn format_line(value: &Dynamic) -> ScriptResult<String> {
    plain::check(value).map_err(|cause| format!("a line of the HUD {cause}"))?;
    Ok(to_label(&value.to_string()))
}

pub(super) fn register(api: &mut ApiBuilder) {
    api.module.set_custom_type::<HudHandle>("Hud");
    api.method(
        "hud.stat(label: string, value: ?)",
        "Adds a line beside the board, in place of any earlier one with this label.",
        |handle: &mut HudHandle, name: &str, value: Dynamic| {
            let stats = &mut handle.hud.borrow_mut().stats;
            let name = to_label(name);
            stats.retain(|(earlier, _)| *earlier != name);
            push_line(stats, (name, format_line(&value)?))
        },
    );
    api.method(
        "hud.meter(label: string, value: int, max: int)",
        "Adds a bar.",
        |handle: &mut HudHandle, name: &str, value: i64, max: i64| {
            handle.add_meter(name, value, max, None)
        },
    );
    api.method(
        "hud.meter(label: string, value: int, max: int, color: string)",
        "Adds a bar of this colour.",
        |handle: &mut HudHandle, name: &str, value: i64, max: i64, color: &str| {
            let color = map_fault(Color::parse_with_alpha(color))?;
            handle.add_meter(name, value, max, Some(color))
        },
    );
    api.method(
        "hud.banner(text: ?)",
        "Writes a line over the board.",
        |handle: &mut HudHandle, banner: Dynamic| {
            push_line(&mut handle.hud.borrow_mut().banners, format_line(&banner)?)
        },
    );
    api.method(
        "hud.notice(text: ?)",
        "The same, for the player alone: reports leave it out, and the window keeps its own praise \
         off the board meanwhile.",
        |handle: &mut HudHandle, notice: Dynamic| {
            push_line(&mut handle.hud.borrow_mut().notices, format_line(&notice)?)
        },
    );
    api.method(
        "hud.mark(x: int, y: int, color: string)",
        "Outlines a place. One off the board is ignored.",
        HudHandle::mark,
    );
    api.method(
        "hud.mark(place: array, color: string)",
        "The same for an `[x, y]`.",
        |handle: &mut HudHandle, place: Array, color: &str| {
            read_place(&place).and_then(|(x, y)| handle.mark(x, y, color))
        },
    );
    api.method(
        "hud.opacity(x: int, y: int, percent: int)",
        "Shows the locked cell there faintly, or at 0 not at all.",
        |handle: &mut HudHandle, x: i64, y: i64, percent: i64| -> ScriptResult<()> {
            let pos = clamp_position(x, y);
            let percent = read_opacity(percent)?;
            if handle.game.read().board.get(pos).is_some() {
                handle.hud.borrow_mut().opacities.insert(pos, percent);
            }
            Ok(())
        },
    );
    api.method(
        "hud.fade(after: ?, over: ?)",
        "Has each locked cell fade away, from `after` it was written and `over` this long. Cells \
         that are being cleared show in full.",
        HudHandle::fade,
    );
}
