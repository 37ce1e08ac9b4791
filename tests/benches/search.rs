//! Times `tetris perft`'s count as a program outside the library would write it, for each way of
//! asking for the last piece's placements.
//!
//! With the arguments `QUEUE WAY [BOARD_FILE]` it makes only that count, as for callgrind.

use std::time::Instant;

use tetris::{Bitboard, PieceKind, Placement, Ruleset, Search};

/// A board to play on and a list to fill, kept for each piece so that nothing is allocated.
type Scratch = (Bitboard, Vec<Placement>);
/// Finds how many placements the last piece has.
type Way = fn(&Search, &Bitboard, PieceKind, &mut Vec<Placement>) -> usize;

const WAYS: [(&str, Way); 3] = [
    ("count", |search, board, piece, _| {
        search.count(board, piece)
    }),
    ("placements_without_spins", |search, board, piece, found| {
        search.placements_without_spins(board, piece, found);
        found.len()
    }),
    ("placements", |search, board, piece, found| {
        search.placements(board, piece, found);
        found.len()
    }),
];

fn perft(
    search: &Search,
    board: &Bitboard,
    queue: &[PieceKind],
    way: Way,
    scratch: &mut [Scratch],
) -> usize {
    let ((next, found), scratch) = scratch.split_first_mut().unwrap();
    if let [last] = *queue {
        return way(search, board, last, found);
    }
    search.placements_without_spins(board, queue[0], found);
    let mut nodes = 0;
    for &placement in found.iter() {
        next.clone_from(board);
        search.place(next, placement);
        nodes += perft(search, next, &queue[1..], way, scratch);
    }
    nodes
}

fn measure(letters: &str, way_name: &str, grid: &str) {
    let rules = Ruleset::built_in("guideline").unwrap();
    let board = Bitboard::from_grid(&rules, grid).unwrap();
    let (_, way) = WAYS.into_iter().find(|way| way.0 == way_name).unwrap();
    let piece = |letter: char| rules.piece(&letter.to_string()).unwrap();
    let queue: Vec<_> = letters.chars().map(piece).collect();
    let mut scratch = vec![(board.clone(), Vec::new()); queue.len()];
    let start = Instant::now();
    let nodes = perft(&Search::new(&rules), &board, &queue, way, &mut scratch);
    let millions = nodes as f64 / start.elapsed().as_secs_f64() / 1e6;
    println!("{letters}, {way_name}: {nodes} nodes, {millions:.0} million a second");
}

fn main() {
    let arguments: Vec<_> = std::env::args().filter(|it| it != "--bench").collect();
    match &arguments[1..] {
        [queue, way] => measure(queue, way, ""),
        [queue, way, path] => measure(queue, way, &std::fs::read_to_string(path).unwrap()),
        _ => {
            for queue in ["IOLJS", "IOLJT"] {
                for (way, _) in WAYS {
                    measure(queue, way, "");
                }
            }
        }
    }
}
