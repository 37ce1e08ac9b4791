//! Checks the search against a plain reference search, over seeded random rulesets and boards.

use std::collections::{BTreeMap, HashSet};

use super::{Move, Placement, Search, SearchStart, Unlimited, allowed_turns};
use crate::engine::{Bitboard, Button, Cell, Mover, Piece, Pos, Pose, Random, World};
use crate::ruleset::{BaseRules, Recipe, Ruleset, Spin, State, Turn};
use crate::source::{Origin, Source};

/// The best spin for each set of cells, by trying every move from every position.
fn reference_search(
    rules: &Ruleset,
    board: &Bitboard,
    start: SearchStart,
) -> BTreeMap<Vec<Pos>, Spin> {
    let mover = Mover {
        board,
        piece: &rules.geometry[start.kind],
    };
    let mut found = BTreeMap::new();
    let mut seen = HashSet::new();
    let mut open = vec![(start.pose, start.limited_kicks, Spin::None)];
    while let Some((pose, limited, spin)) = open.pop() {
        if !mover.fits(pose) {
            continue;
        }
        if mover.rests(pose) {
            let best = found.entry(pose.sorted_cells(mover.piece)).or_insert(spin);
            *best = spin.max(*best);
        }
        if !seen.insert((pose, limited)) {
            continue;
        }
        open.extend(
            [(-1, 0), (1, 0), (0, -1)].map(|(dx, dy)| (pose.moved(dx, dy), limited, Spin::None)),
        );
        for &turn in allowed_turns(rules.tuning.rotation.half_turn) {
            if let Some((pose, kick)) = mover.turn(pose, turn, limited) {
                let spin = mover.spin(pose, rules.tuning.spin_rules[start.kind.index()], kick);
                open.push((pose, limited + u8::from(kick.limit.is_some()), spin));
            }
        }
    }
    found
}

/// A seeded generator of rulesets and positions.
struct Dice(Random);

impl Dice {
    fn new(seed: u64) -> Self {
        let [random, ..] = Random::streams(seed);
        Self(random)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.index(items)]
    }

    fn roll(&mut self, min: i32, max: i32) -> i32 {
        self.pick(&Vec::from_iter(min..=max))
    }

    fn one_in(&mut self, chances: i32) -> bool {
        self.roll(1, chances) == 1
    }

    fn toml_array(&mut self, count: i32, mut item: impl FnMut(&mut Self) -> String) -> String {
        let items: Vec<_> = (0..count).map(|_| item(self)).collect();
        format!("[{}]", items.join(", "))
    }

    /// A piece's `shape` in TOML: one grid that is `span` cells square, or one for each state.
    fn shape(&mut self, span: i32) -> String {
        let grid = |dice: &mut Self| loop {
            let grid = dice.toml_array(span, |dice| {
                dice.toml_array(span, |dice| u8::from(dice.one_in(span.max(2))).to_string())
            });
            if grid.contains('1') {
                break grid;
            }
        };
        match self.pick(&[0, 0, 0, 1, 2, 4]) {
            0 => grid(self),
            states => self.toml_array(states, grid),
        }
    }

    /// A kick in TOML, of up to `reach` cells each way.
    fn kick(&mut self, reach: i32, unconditional: bool) -> String {
        let offset = self.toml_array(2, |dice| dice.roll(-reach, reach).to_string());
        let conditions = [
            "when = ['resting']",
            "when = ['touching']",
            "when = ['off_center']",
            "limit = 1",
            "limit = 2",
        ];
        match self.roll(1, 6) {
            1 => format!("{{ offset = {offset}, spin = '{}' }}", self.pick(Spin::ALL)),
            2 | 3 if !unconditional => {
                format!("{{ offset = {offset}, {} }}", self.pick(&conditions))
            }
            _ => offset,
        }
    }

    /// A ruleset in TOML, with one piece on a board of this size.
    fn rules(&mut self, width: i32, height: i32, hidden: i32) -> String {
        let span = self
            .pick(&[1, 2, 3, 3, 3, 4, 4, 5, 10])
            .min(width)
            .min(height);
        let reach = self.pick(&[1, 1, 2, 2, 3, 12]);
        let unconditional = self.one_in(2);
        let lists = ["cw", "ccw", "180", "'0>R'"].map(|turn| {
            let count = self.pick(&[0, 1, 2, 3, 4, 5, 5, 11]);
            let kicks = self.toml_array(count, |dice| dice.kick(reach, unconditional));
            // Most lists try the turn with no kick first.
            let opening = if self.one_in(4) { "[" } else { "[[0, 0], " };
            format!("{turn} = {}", kicks.replacen('[', opening, 1))
        });
        format!(
            "board = {{ width = {width}, height = {height}, hidden = {hidden} }}
             pieces.A = {{ kicks = 'k', shape = {} }}
             kicks.k = {{ {} }}
             rotation.half_turn = {}
             drops = {{ soft = '{}', sonic = '{}' }}
             spins = {{ {} }}",
            self.shape(span),
            lists.join(", "),
            self.one_in(2),
            self.pick(&["move", "lock", "off"]),
            self.pick(&["move", "off"]),
            self.pick(&[
                "",
                "",
                "corners = ['A']",
                "immobile = ['A']",
                "corners = ['A'], immobile_mini = ['A']"
            ]),
        )
    }

    /// A game with cells strewn over its lower rows, and a piece anywhere.
    fn position(&mut self, rules: &Ruleset) -> (World, SearchStart) {
        let geometry = &rules.geometry;
        let mut world = World::new(rules, 0, 0);
        let stack_height = self.roll(0, geometry.rows) / self.roll(1, 4);
        let sparseness = self.roll(2, 7);
        for y in 0..stack_height {
            for x in 0..geometry.width {
                if self.one_in(sparseness) {
                    let cell = Cell::without_piece(geometry.pieces[0].cell_type.clone(), 0);
                    world.board.set((x, y), Some(cell));
                }
            }
        }
        let kind = self.pick(&Vec::from_iter(geometry.kinds()));
        let mut start = SearchStart::new(kind, world.spawn_pose(kind));
        if self.one_in(3) {
            let state = geometry[kind].wrap(self.pick(State::ALL));
            start.pose = Pose {
                x: self.roll(0, geometry.width - 1),
                y: self.roll(0, geometry.rows + 5),
                state,
            };
            start.limited_kicks = self.pick(&[0, 1]);
        }
        (world, start)
    }
}

/// Plays a route with the engine's own moves, and returns the cells and the spin.
fn play(
    mut world: World,
    start: SearchStart,
    moves: impl Iterator<Item = Move>,
) -> (Vec<Pos>, Spin) {
    let mut piece = Piece::new(start.kind.into(), start.pose, 0);
    piece.limited_kicks = start.limited_kicks;
    world.piece = Some(piece);
    for action in moves {
        match action {
            Move::Tap(Button::Left) => assert!(world.shift(-1)),
            Move::Tap(Button::Right) => assert!(world.shift(1)),
            Move::Held(Button::Left) => while world.shift(-1) {},
            Move::Held(Button::Right) => while world.shift(1) {},
            Move::Tap(Button::SonicDrop) | Move::Held(Button::SoftDrop) => {
                assert!(world.move_down(i32::MAX) > 0)
            }
            Move::SoftDrop(rows) | Move::Fall(rows) => assert_eq!(world.move_down(rows), rows),
            Move::Tap(turn) | Move::Held(turn) => {
                assert!(world.turn(Turn::named(turn.name()).unwrap()))
            }
        }
    }
    world.move_down(i32::MAX);
    let piece = world.piece.as_ref().unwrap();
    (
        piece.pose.sorted_cells(&world.rules.geometry[start.kind]),
        world.spin(piece),
    )
}

/// Compares the searches on some positions, and plays a route on each. Returns how many of those
/// routes end in a spin.
fn compare(rules: &Ruleset, dice: &mut Dice, positions: usize) -> usize {
    let search = Search::new(rules);
    let mut found = Vec::new();
    let mut spins = 0;
    for _ in 0..positions {
        let (world, start) = dice.position(rules);
        let board = world.board.bits();
        let piece = &rules.geometry[start.kind];
        let case = || {
            format!(
                "{start:?} on {:x?} under\n{}",
                board.rows(),
                rules.to_toml()
            )
        };
        let outcome = |found: &Placement| (found.pose.sorted_cells(piece), found.spin);
        search.list_with_spins(board, start, &Unlimited, &mut found);
        // Scripts see this order, so stored replays depend on it.
        assert!(found.is_sorted_by_key(|it| (it.pose.state, it.pose.y, it.pose.x)));
        found.sort_by_cached_key(outcome);
        let expected = Vec::from_iter(reference_search(rules, board, start));
        assert_eq!(
            Vec::from_iter(found.iter().map(outcome)),
            expected,
            "{}",
            case()
        );
        let Some(&target) = found.iter().max_by_key(|found| (found.spin, -found.pose.y)) else {
            continue;
        };
        assert_eq!(
            search.perft(board, &[start]),
            expected.len() as u64,
            "{}",
            case()
        );
        let route = search
            .route_from(board, start, target, &Unlimited)
            .unwrap_or_else(|| panic!("no route: {}", case()));
        assert_eq!(
            play(world.clone(), start, route.iter().map(|step| step.action)),
            outcome(&target),
            "{}",
            case()
        );
        spins += usize::from(target.spin != Spin::None);
    }
    spins
}

/// Runs [`compare`] on a random ruleset for each seed. `size` picks the board's width, height and
/// hidden rows.
fn compare_random(
    seeds: std::ops::Range<u64>,
    positions: usize,
    size: fn(&mut Dice) -> [i32; 3],
) -> usize {
    let spins = seeds.map(|seed| {
        let dice = &mut Dice::new(seed);
        let [width, height, hidden] = size(dice);
        let rules = Ruleset::sealed("random.toml", &dice.rules(width, height, hidden)).unwrap();
        compare(&rules, dice, positions)
    });
    spins.sum()
}

#[test]
fn agrees_with_the_plain_search_on_random_rules() {
    let spins = compare_random(0..200, 4, |dice| {
        [dice.roll(1, 12), dice.roll(2, 22), dice.roll(0, 6)]
    });
    assert!(spins > 50, "only {spins} positions had a spin");
}

#[test]
fn agrees_on_the_largest_boards() {
    compare_random(0..4, 2, |dice| [dice.pick(&[33, 63]), 24, 4]);
    compare_random(4..6, 2, |_| [64, 120, 8]);
}

#[test]
fn agrees_on_the_shipped_rotation_systems() {
    for (seed, part) in (0..).zip(["srs", "srs-plus", "ars", "nrs"]) {
        let text =
            format!("extends = 'parts/{part}'\nrotation.half_turn = true\nspins.corners = ['T']");
        let source = Source::new("game.toml", &text, Origin::Typed);
        let rules = Recipe::from_base(BaseRules::Text(source), Default::default())
            .load()
            .unwrap();
        compare(&rules, &mut Dice::new(seed), 30);
    }
}
