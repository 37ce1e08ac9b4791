//! Properties that hold for any valid ruleset and any input, checked on seeded random ones.

use std::fmt::Write;
use std::process::Command;

use tetris::{Button, Game, Happening, Recipe, Status, View};

use crate::random::{play_frame, random_input, random_rules};
use crate::support::{Dice, TempFolder, list_folder};

const FRAMES: usize = 300;

/// A new game on random rules, and random input for it.
struct Trial {
    /// The rules as TOML.
    rules: String,
    game: Game,
    /// The buttons that are down on each frame.
    input: Vec<Vec<Button>>,
}

fn trials(count: u64) -> impl Iterator<Item = Trial> {
    (0..count).map(|seed| {
        let mut dice = Dice::new(seed);
        let rules = random_rules(&mut dice);
        let game = Game::new(&Recipe::from_toml("random", &rules).load().unwrap(), 0).unwrap();
        let input = random_input(&mut dice, FRAMES);
        Trial { rules, game, input }
    })
}

/// Whether the piece in play overlaps the floor, a wall or the stack.
fn piece_overlaps(view: &View) -> bool {
    let Some(piece) = &view.piece else {
        return false;
    };
    let is_filled = |x, y| view.stack.iter().any(|cell| (cell.x, cell.y) == (x, y));
    piece
        .tiles
        .iter()
        .any(|tile| tile.y < 0 || !(0..view.width).contains(&tile.x) || is_filled(tile.x, tile.y))
}

#[test]
fn cells_are_conserved_and_the_piece_never_overlaps_unless_the_rules_allow_it() {
    let mut clears = 0;
    for Trial {
        rules,
        mut game,
        input,
    } in trials(150)
    {
        let mut expected_cells = 0;
        for down in &input {
            let events = play_frame(&mut game, down);
            let view = game.view();
            let rows = view.height + view.hidden;
            for event in events {
                match event.what {
                    Happening::Lock { cells, .. } => {
                        // Cells that lock above the top row are lost.
                        expected_cells += cells.iter().filter(|&&(_, y)| y < rows).count();
                    }
                    Happening::Clear { cells, .. } => {
                        expected_cells -= cells.len();
                        clears += 1;
                    }
                    _ => {}
                }
            }
            let stack_cells = view.stack.iter().filter(|tile| !tile.clearing).count();
            assert_eq!(stack_cells, expected_cells, "{rules}");
            assert_ne!(view.status, Status::Error, "{rules}");
            if view.status != Status::Playing {
                break;
            }
            assert!(
                !piece_overlaps(&view) || rules.contains("block_out = false"),
                "{rules}"
            );
        }
    }
    assert!(clears > 100, "only {clears} clears were tried");
}

/// The input is only turns and shifts, as fast as they will go, since that delays a lock longest.
#[test]
fn with_gravity_and_limited_resets_every_piece_locks_in_bounded_time() {
    // Each of at most 40 rows takes 3 frames to fall, and allows 4 lock delays of 6 frames.
    const MAX_FRAMES_PER_PIECE: u32 = 40 * (3 + 4 * 6);
    for Trial {
        rules, mut game, ..
    } in trials(150)
    {
        if !rules.contains("lock.when = 'delay'") {
            continue;
        }
        let mut dice = Dice::new(1);
        let mut frames_since_lock = 0;
        while game.status() == Status::Playing && game.pieces() < 5 {
            let pieces_before = game.pieces();
            let button = dice.pick(&[Button::Cw, Button::Ccw, Button::Left, Button::Right]);
            play_frame(&mut game, &[button]);
            if game.pieces() > pieces_before {
                frames_since_lock = 0;
            } else {
                frames_since_lock += 1;
            }
            assert!(frames_since_lock < MAX_FRAMES_PER_PIECE, "{rules}");
        }
    }
}

#[test]
fn restoring_and_playing_again_is_identical() {
    for Trial {
        rules,
        mut game,
        input,
    } in trials(100)
    {
        // The length of the rules serves as a random frame on which to take the snapshot.
        let (before, after) = input.split_at(rules.len() % 40);
        for down in before {
            play_frame(&mut game, down);
        }
        let snapshot = game.snapshot();
        let play_to_end = |game: &mut Game| {
            let events: Vec<_> = after
                .iter()
                .flat_map(|down| play_frame(game, down))
                .collect();
            (events, game.view())
        };
        let first = play_to_end(&mut game);
        game.restore(&snapshot);
        assert_eq!(play_to_end(&mut game), first, "{rules}");
    }
}

#[test]
fn a_replay_of_any_rules_verifies() {
    for Trial { rules, .. } in trials(12) {
        let folder = TempFolder::with(&[("random.toml", &rules)]);
        let sim = folder.run_line("sim --ruleset random --games 1 --pieces 15 --replays out");
        assert_eq!(sim.status, 0, "{}{rules}", sim.stderr);
        let replay = list_folder(&folder.path("out")).remove(0);
        let verified = folder.run(&["replay", replay.to_str().unwrap(), "--verify"]);
        assert_eq!(verified.status, 0, "{}{rules}", verified.stderr);
    }
}

#[test]
#[ignore = "needs the path of a release binary in TETRIS_RELEASE"]
fn debug_and_release_builds_agree() {
    let release_binary = std::env::var_os("TETRIS_RELEASE").expect("TETRIS_RELEASE is set");
    let step_holding = |down: &[Button]| {
        let names: Vec<_> = down.iter().map(|button| button.name()).collect();
        format!("keys {} 1", names.join("+"))
    };
    let folder = TempFolder::empty();
    let mut scenario = String::new();
    for (index, Trial { rules, input, .. }) in trials(200).enumerate() {
        folder.write(&format!("{index}.toml"), rules);
        let steps: Vec<_> = input.iter().map(|down| step_holding(down)).collect();
        writeln!(
            scenario,
            "[[case]]\nruleset = '{index}'\nseed = {index}\nsteps = {steps:?}"
        )
        .unwrap();
    }
    folder.write("all.toml", scenario);
    let debug = folder.run(&["run", "all.toml", "--json"]);
    let release = Command::new(release_binary)
        .args(["run", "--json"])
        .arg(folder.path("all.toml"))
        .output()
        .unwrap();
    assert_eq!(debug.json_lines().len(), 200);
    assert!(debug.stdout.as_bytes() == release.stdout);
}
