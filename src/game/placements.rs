//! Where the piece in play can go, for programs that play or coach.

use super::Game;
use crate::ruleset::Spin;
use crate::search::{Move, Placement, RouteFinder, Search, Unlimited};

/// Somewhere the piece in play can come to rest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacementView {
    /// The cells that it would fill, sorted by x and then by y.
    pub cells: Vec<(i32, i32)>,
    /// The best spin with which it can get there.
    pub spin: Spin,
    placement: Placement,
}

impl PlacementView {
    /// The placement itself, which can be played.
    pub fn placement(&self) -> Placement {
        self.placement
    }
}

impl Game {
    /// A search for the rules as they stand now. Unlike one made from [`Self::rules`], it knows the
    /// keys that scripts have set so far and the pieces that they have made.
    pub fn search(&self) -> Search {
        Search::with_cached(&self.world.rules, Search::clone)
    }

    /// Every set of cells on which the piece in play can rest, after any shifts, turns and moves
    /// down. Gravity, the lock delay and scripts are ignored.
    ///
    /// ```
    /// use tetris::{Button, Game, Move, Ruleset, Setup};
    ///
    /// let game = Game::start(&Ruleset::built_in("guideline")?, &Setup::new(0).queue("O"))?;
    /// let placements = game.placements();
    /// assert_eq!(placements.len(), 9);
    /// let corner = placements.iter().find(|placement| placement.cells[0] == (0, 0)).unwrap();
    /// assert_eq!(game.route(corner), Some(vec![Move::Held(Button::Left)]));
    /// # Ok::<(), tetris::Error>(())
    /// ```
    pub fn placements(&self) -> Vec<PlacementView> {
        let world = &self.world;
        let Some(piece) = &world.piece else {
            return Vec::new();
        };
        let mut found = Vec::new();
        Search::with_cached(&world.rules, |search| {
            search.list_with_spins(world.board.bits(), piece.into(), &Unlimited, &mut found);
        });
        let rule = &world.rules.geometry[piece.kind()];
        let view = |placement: Placement| PlacementView {
            cells: placement.pose.sorted_cells(rule),
            spin: placement.spin,
            placement,
        };
        found.into_iter().map(view).collect()
    }

    /// The fewest presses after which the piece in play, dropped straight down, makes one of its
    /// [`placements`](Self::placements) with that spin. `None` if it can no longer do so.
    pub fn route(&self, target: &PlacementView) -> Option<Vec<Move>> {
        let world = &self.world;
        let piece = world.piece.as_ref()?;
        let rule = &world.rules.geometry[piece.kind()];
        let is_for_this_piece = target.placement.pose.sorted_cells(rule) == target.cells;
        if !is_for_this_piece {
            return None;
        }
        RouteFinder::new(&world.rules, world.board.bits(), piece.into(), &Unlimited)
            .moves_to(target.placement)
    }
}
