//! Registers `game`'s searches for where a piece can go, and by which keys.

use rhai::{Dynamic, Map};

use super::from_script::{map_fault, read_name, read_positions};
use super::{ApiBuilder, to_script};
use crate::engine::{Bitboard, SKY_ROWS, World};
use crate::ruleset::{PieceRule, Spin};
use crate::script::budget;
use crate::script::slot::{GameHandle, ScriptResult};
use crate::search::{Placement, RouteFinder, Search, SearchStart, WorkMeter};

pub(super) fn register(api: &mut ApiBuilder) {
    api.method(
        "game.placements() -> array",
        "Everywhere the piece in play can come to rest, gravity aside. Each is a map of `x`, `y`, \
         `state`, `cells`, the best `spin`, the `lines` that it fills, and the `stack_height` and \
         `holes` once those have gone.",
        |game: &mut GameHandle| {
            let world = game.read();
            match &world.piece {
                Some(piece) => list_placements(&world, piece.into()),
                None => to_script::list::<Dynamic>([]),
            }
        },
    );
    api.method(
        "game.placements(name: string) -> array",
        "The same for a new piece of this name, from where it would appear.",
        |game: &mut GameHandle, name: &str| -> ScriptResult<Dynamic> {
            let world = game.read();
            let kind = map_fault(world.rules.geometry.playable(name))?;
            let start = SearchStart::at_spawn(&world, kind, world.board.bits());
            Ok(list_placements(&world, start))
        },
    );
    api.method(
        "game.route(name: string, cells: array, spin: string) -> ?",
        "The fewest presses that bring a new piece over these cells, or into them with at least \
         this `spin`, such as `[\"cw\", \"left to wall\"]`; `()` if none do. The cells count as \
         empty, so `on_lock` can ask too.",
        find_route,
    );
}

/// Charges a search to the script's budget, and stops the script as soon as it is over a limit.
struct BudgetMeter {
    /// Whether to charge without ever stopping, for a replay that was played so.
    is_lenient: bool,
}

impl BudgetMeter {
    fn new(world: &World) -> Self {
        Self {
            is_lenient: world.rules.revision.search_outlasts_budget(),
        }
    }

    fn charge(&self, operations: u64) {
        budget::charge(operations);
        if !self.is_lenient {
            budget::enforce();
        }
    }
}

impl WorkMeter for BudgetMeter {
    /// The search's own measure of work depends on its shortcuts, so it is no part of the charge.
    /// It is only a chance to check the limits.
    fn spend(&self, _: u64) -> bool {
        self.charge(0);
        true
    }

    fn visit(&self) {
        budget::charge(5);
    }
}

/// Searches `board` for every placement from `start`, and charges the budget for the search.
fn find_placements(world: &World, board: &Bitboard, start: SearchStart) -> Vec<Placement> {
    let geometry = &world.rules.geometry;
    let area = geometry.width * (geometry.rows + SKY_ROWS);
    // The board is searched once for each count of limited kicks.
    let passes = 1 + u64::from(geometry[start.kind].highest_limit());
    let meter = BudgetMeter::new(world);
    meter.charge(area as u64 * passes / 2);
    let mut found = Vec::new();
    // The cache saves time, and changes no answer and no charge to the budget.
    Search::with_cached(&world.rules, |search| {
        search.list_with_spins(board, start, &meter, &mut found);
    });
    found
}

/// Builds the list that `game.placements` returns.
fn list_placements(world: &World, start: SearchStart) -> Dynamic {
    let board = world.board.bits();
    let piece = &world.rules.geometry[start.kind];
    let meter = BudgetMeter::new(world);
    let mut maps = Vec::new();
    for placement in find_placements(world, board, start) {
        meter.charge(10);
        maps.push(placement_to_map(placement, board, piece));
    }
    to_script::list(maps)
}

/// Describes a placement, and the board that it would leave.
fn placement_to_map(placement: Placement, board: &Bitboard, piece: &PieceRule) -> Map {
    let Placement { pose, spin, .. } = placement;
    let mut after = board.clone();
    after.toggle(piece.shape(pose.state), pose.x, pose.y);
    let lines = after.remove_full_rows();
    let number = |number: i32| Dynamic::from_int(number.into());
    let fields = [
        ("x", number(pose.x)),
        ("y", number(pose.y)),
        ("state", pose.state.name().into()),
        ("cells", to_script::positions(pose.sorted_cells(piece))),
        ("spin", spin.name().into()),
        ("lines", number(lines)),
        ("stack_height", number(after.stack_height())),
        ("holes", number(after.holes() as i32)),
    ];
    fields
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .collect()
}

/// Implements `game.route`: lists the presses that bring a new piece to `cells`, or returns `()`.
fn find_route(
    game: &mut GameHandle,
    name: &str,
    cells: Dynamic,
    spin: &str,
) -> ScriptResult<Dynamic> {
    let world = game.read();
    let kind = map_fault(world.rules.geometry.playable(name))?;
    let spin = read_name(spin, Spin::named)?;
    let mut cells = read_positions(&cells)?;
    cells.sort_unstable();

    // The target cells count as empty, since the piece may have locked there already.
    let mut board = world.board.bits().clone();
    for &(x, y) in &cells {
        board.set(x, y, false);
    }

    let start = SearchStart::at_spawn(&world, kind, &board);
    let is_target = |placement: &Placement| {
        placement.spin >= spin && placement.pose.sorted_cells(&world.rules.geometry[kind]) == cells
    };
    let placements = find_placements(&world, &board, start);
    let Some(target) = placements.into_iter().find(is_target) else {
        return Ok(Dynamic::UNIT);
    };
    let meter = BudgetMeter::new(&world);
    let mut finder = RouteFinder::new(&world.rules, &board, start, &meter);
    let Some(moves) = finder.moves_to(Placement { spin, ..target }) else {
        return Ok(Dynamic::UNIT);
    };
    let presses = moves.iter().map(ToString::to_string);
    Ok(to_script::list(presses))
}

#[cfg(test)]
mod tests {
    use crate::engine::Setup;
    use crate::game::Game;
    use crate::ruleset::{Recipe, Revision};

    /// Asks for two turns and a tuck under the roof of the board in [`is_over_budget`].
    const ROUTE: &str = r#"game.route("T", [[0, 1], [1, 0], [1, 1], [2, 1]], "none")"#;
    const PLACEMENTS: &str = r#"game.placements("T")"#;

    /// Whether `call` is stopped, as the last operation of a hook that has about `left` of its
    /// budget left. The T's one kick has a limit of 9, so a search of 10 x 50 cells costs 2,500.
    fn is_over_budget(call: &str, left: u32, revision: Revision) -> bool {
        // A sound is charged 1,000, and the call takes a few operations more.
        let spend = r#"game.sound("move");"#.repeat((500_000 - left as usize) / 1005);
        let script = format!("fn on_start(game) {{ {spend} {call} }}");
        let mut rules = Recipe::built_in("guideline")
            .set("kicks.few.any=[{ offset = [0, 0], limit = 9 }]")
            .set("pieces.T.kicks=few")
            .set(format!(
                "scripts=[{{ name = 'a.rhai', text = '''{script}''' }}]"
            ))
            .load()
            .unwrap();
        rules.revision = revision;
        let setup = Setup::new(0).board("####......\n..........\n..........");
        let game = Game::start(&rules, &setup).unwrap();
        let Some(error) = game.error() else {
            return false;
        };
        assert!(error.message().contains("budget"), "{error}");
        true
    }

    #[test]
    fn a_search_is_stopped_as_soon_as_it_is_over_the_budget() {
        assert!(is_over_budget(PLACEMENTS, 1000, Revision::CURRENT));
        assert!(!is_over_budget(PLACEMENTS, 5000, Revision::CURRENT));
        // The placements are within this, and the walk to one of them is not.
        assert!(is_over_budget(ROUTE, 5000, Revision::CURRENT));
        assert!(!is_over_budget(ROUTE, 200_000, Revision::CURRENT));
    }

    #[test]
    fn in_the_first_revision_a_hook_may_end_on_a_search_that_is_over_the_budget() {
        assert!(!is_over_budget(PLACEMENTS, 1000, Revision::FIRST));
        assert!(!is_over_budget(ROUTE, 5000, Revision::FIRST));
    }
}
