//! The placement search as users meet it: `tetris perft`, the Rust API and scripts.

use tetris::{Button, Game, Move, Recipe, Setup, Spin};

use crate::support::{TempFolder, set_all};

/// A board with a slot for a T-spin double. The slot's centre is (2, 1), and (1, 2) overhangs it.
const T_SLOT: &str = "\
    ##........\n\
    #...######\n\
    ##.#######\n";

fn start_game(recipe: Recipe, queue: &str, board: &str) -> Game {
    let setup = Setup::new(0).queue(queue).board(board);
    Game::start(&recipe.load().unwrap(), &setup).unwrap()
}

/// The route to the placement that fills these cells, with commas between its moves.
fn route_to(game: &Game, cells: [(i32, i32); 4]) -> String {
    let placements = game.placements();
    let target = placements.iter().find(|placement| placement.cells == cells);
    let route = game.route(target.unwrap()).unwrap();
    let moves: Vec<_> = route.iter().map(Move::to_string).collect();
    moves.join(", ")
}

#[test]
fn perft_counts_sequences() {
    let folder = TempFolder::with(&[("well.txt", "\u{feff}  ##..\r\n\r\n  ##..\r\n")]);
    let nodes = |flags: &[&str]| {
        let output = folder.run(&[&["perft", "--json"], flags].concat());
        output.json_lines()[0]["nodes"].clone()
    };
    // An I lies in 7 places and stands in 10, and an O then has 9.
    assert_eq!(nodes(&["--queue", "io"]), 17 * 9);
    assert_eq!(nodes(&["--queue", "I", "--set", "board.width=64"]), 61 + 64);
    // Of the first O's three places, the well clears both rows, and the others reach the top.
    let small = [
        "--set=board.width=4",
        "--set=board.height=2",
        "--set=board.hidden=2",
        "--board=well.txt",
    ];
    assert_eq!(
        nodes(&[&small[..], &["--queue", "OO", "--set=spawn.drop=0"]].concat()),
        3
    );
    // A row lower, where guideline pieces start, the stack is in the first one's way.
    assert_eq!(nodes(&[&small[..], &["--queue", "OO"]].concat()), 0);
}

#[test]
fn perft_says_what_is_wrong() {
    let folder = TempFolder::with(&[("short.txt", "#########.\n###\n")]);
    for (flags, message) in [
        (&["--queue=IX"][..], "unknown piece `X`"),
        (&["--queue="], "from 1 to 64 pieces"),
        (&["--queue=I", "--board=short.txt"], "short.txt:2:1"),
        (
            &["--queue=I", "--board=absent.txt"],
            "cannot read absent.txt",
        ),
    ] {
        let output = folder.run(&[&["perft"], flags].concat());
        assert!(
            output.status == 2 && output.stderr.contains(message),
            "{output:?}"
        );
    }
}

#[test]
fn open_placements_take_the_presses_of_the_usual_finesse_tables() {
    // The length of the route to each placement that lies flat, from left to right.
    let presses = |queue| -> Vec<usize> {
        let game = start_game(Recipe::built_in("guideline"), queue, "");
        game.placements()
            .iter()
            .filter(|placement| placement.cells.iter().all(|&(_, y)| y < 2))
            .map(|placement| game.route(placement).unwrap().len())
            .collect()
    };
    assert_eq!(presses("O"), [1, 2, 2, 1, 0, 1, 2, 2, 1]);
    assert_eq!(presses("I"), [1, 2, 1, 0, 1, 2, 1]);
    assert_eq!(presses("S"), [1, 2, 1, 0, 1, 2, 2, 1]);
}

#[test]
fn a_route_makes_its_spin_in_a_real_game() {
    let recipe = Recipe::built_in("guideline").set("handling.soft_drop=instant");
    let mut game = start_game(recipe, "T", T_SLOT);
    let target = game.placements().into_iter().find(|placement| {
        placement.spin == Spin::Full && placement.cells == [(1, 1), (2, 0), (2, 1), (3, 1)]
    });
    let mut route = game.route(&target.unwrap()).unwrap();
    route.push(Move::Tap(Button::HardDrop));
    for action in route {
        let (button, frames_held) = match action {
            Move::Tap(button) => (button, 0),
            Move::Held(button) => (button, 20),
            _ => panic!("{action} is not needed here"),
        };
        game.press(button);
        for _ in 0..frames_held {
            game.step();
        }
        game.release(button);
    }
    assert_eq!(game.lines(), 2);
    // A T-spin double scores 1200, and the drop adds less than 100.
    assert_eq!(game.score() / 100, 12);
}

#[test]
fn routes_use_only_the_buttons_that_work() {
    let tuck = |assignments: &[&str]| {
        let recipe = set_all(Recipe::built_in("guideline"), assignments);
        let game = start_game(recipe, "O", "####......\n..........\n..........");
        route_to(&game, [(0, 0), (0, 1), (1, 0), (1, 1)])
    };
    assert_eq!(tuck(&[]), "soft_drop to stack, left to wall");
    assert_eq!(tuck(&["drops.sonic=move"]), "sonic_drop, left to wall");
    assert_eq!(tuck(&["drops.soft=off"]), "fall 19, left to wall");
    let upside_down = |assignment| {
        let game = start_game(Recipe::built_in("guideline").set(assignment), "T", "");
        route_to(&game, [(3, 1), (4, 0), (4, 1), (5, 1)])
    };
    assert_eq!(upside_down("rotation.half_turn=false"), "cw, cw");
    assert_eq!(upside_down("rotation.half_turn=true"), "180");
}

/// A game on the `T_SLOT` board with an O in play, which runs this script.
fn start_with_script(script: &str) -> Game {
    let rules = format!(
        "extends = 'guideline'\nscripts = [{{ name = 'coach.rhai', text = '''{script}''' }}]"
    );
    start_game(Recipe::from_toml("coached", &rules), "O", T_SLOT)
}

#[test]
fn scripts_list_placements_and_routes() {
    let mut game = start_with_script(
        r#"fn draw(game, hud) {
            let best = game.placements("T").find(|| this.lines == 2);
            hud.banner(game.placements().len());
            hud.banner(`${best.x} ${best.y} ${best.state} ${best.spin} ${best.stack_height} ${best.holes}`);
            hud.banner(game.route("T", best.cells, "full").len());
            hud.banner(game.route("O", [[4, 9], [4, 10], [5, 9], [5, 10]], "none") == ());
        }"#,
    );
    // The route into the slot has 5 presses: cw, left, left, soft drop, cw.
    //
    // The T spawns pointing up with its centre in column 4, and must end pointing down with its
    // centre in column 2. That takes two turns, as guideline has no half turn. The overhang lets
    // it in only on its side, so a drop must come before the last turn. The two columns take two
    // more presses: no kick leads into the slot, and holding left overshoots unless an extra drop
    // first lowers the T beside the overhang.
    assert_eq!(
        game.view().hud.banners,
        ["9", "1 0 2 full 1 0", "5", "true"],
        "{:?}",
        game.error()
    );
}

#[test]
fn a_search_is_charged_to_the_script() {
    let mut game = start_with_script(
        r#"fn on_frame(game) { for round in 0..2000 { game.placements("T"); } }"#,
    );
    game.step();
    assert!(game.error().unwrap().to_string().contains("budget"));
}
