//! The library as a bot's author uses it.

use std::collections::BTreeSet;

use tetris::{
    Bitboard, Bot, Button, Event, Game, Happening, Input, Match, Painter, Placement, Playback,
    Recipe, Replay, Ruleset, Search, Seat, Setup, Spin, State, Status,
};

use crate::support::{Dice, TempFolder, read_project_file, set_all, tap_randomly};

/// A board with a slot for a T-spin double at (1, 0).
const T_SLOT: &str = "##........\n#...######\n##.#######";

fn guideline() -> Ruleset {
    Ruleset::built_in("guideline").unwrap()
}

fn placements(search: &Search, board: &Bitboard, piece: tetris::PieceKind) -> Vec<Placement> {
    let mut found = Vec::new();
    search.placements(board, piece, &mut found);
    found
}

/// Ten columns of cells strewn over so many rows, none of which is full.
fn messy_grid(dice: &mut Dice, rows: i32) -> String {
    let mut grid = String::new();
    for _ in 0..rows {
        let gap = dice.roll(0, 9);
        let is_filled = |x| x != gap && dice.roll(0, 3) == 0;
        grid.extend((0..10).map(is_filled).map(|it| if it { '#' } else { '.' }));
        grid.push('\n');
    }
    grid
}

/// The cells and the spin of the first lock among some events.
fn first_lock(events: &[Event]) -> (&[(i32, i32)], Spin) {
    let lock = events.iter().find_map(|event| match &event.what {
        Happening::Lock { cells, spin, .. } => Some((&cells[..], *spin)),
        _ => None,
    });
    lock.unwrap()
}

/// Lets a bot play until so many pieces have locked, or the game is over.
fn play(bot: &mut Bot, game: &mut Game, pieces: i64) {
    while game.pieces() < pieces && game.status() == Status::Playing {
        match bot.next_input(game) {
            Some(input) => game.input(input),
            None => game.step(),
        };
    }
}

#[test]
fn a_search_finds_on_any_board_what_a_game_finds_on_its_own() {
    let mut dice = Dice::new(1);
    let rules = guideline();
    let search = Search::new(&rules);
    let mut blocked = 0;
    // The highest stacks are in the way of a new piece.
    for rows in 0..24 {
        let grid = messy_grid(&mut dice, rows);
        let board = Bitboard::from_grid(&rules, &grid).unwrap();
        for (piece, name) in rules.pieces() {
            let game = Game::start(&rules, &Setup::new(0).board(&grid).queue(name)).unwrap();
            let found = placements(&search, &board, piece);
            assert_eq!(search.count(&board, piece), found.len());
            if game.status() == Status::Lost {
                assert_eq!(found, []);
                blocked += 1;
                continue;
            }
            let views = game.placements();
            assert_eq!(found, Vec::from_iter(views.iter().map(|it| it.placement())));
            let cells = BTreeSet::from_iter(search.cells(found[0]));
            assert_eq!(Vec::from_iter(cells), views[0].cells);
            assert_eq!(search.route(&board, found[0]), game.route(&views[0]));

            let mut plain = found.clone();
            search.placements_without_spins(&board, piece, &mut plain);
            let place = |it: &Placement| (it.at(), it.state());
            assert!(plain.iter().map(place).eq(found.iter().map(place)));
            assert!(plain.iter().all(|it| it.spin() == Spin::None));
        }
    }
    assert!(blocked > 0);
}

#[test]
fn a_search_allocates_nothing_once_it_is_warm() {
    let rules = guideline();
    let search = Search::new(&rules);
    let board = Bitboard::from_grid(&rules, T_SLOT).unwrap();
    let mut next = board.clone();
    let mut found = Vec::new();
    let mut try_each = || {
        search.placements(&board, rules.piece("T").unwrap(), &mut found);
        for &placement in &found {
            next.clone_from(&board);
            search.place(&mut next, placement).unwrap();
        }
    };
    try_each();
    assert_eq!(allocation_counter::measure(try_each).count_total, 0);
}

#[test]
fn boards_pieces_and_placements_of_other_rules_get_nothing() {
    let rules = guideline();
    let search = Search::new(&rules);
    let other = Recipe::built_in("pentomino").set("board.width=30");
    let other = other.load().unwrap();
    let other_board = Bitboard::empty(&other);
    let mut board = Bitboard::empty(&rules);
    let mut game = Game::new(&rules, 0).unwrap();
    assert_eq!(search.count(&other_board, rules.piece("T").unwrap()), 0);
    for (piece, _) in other.pieces() {
        assert_eq!(search.count(&board, piece) == 0, piece.index() >= 7);
        let found = placements(&Search::new(&other), &other_board, piece);
        let far_right = *found.iter().max_by_key(|it| it.at()).unwrap();
        assert_eq!(search.place(&mut board, far_right), None);
        assert_eq!(search.route(&board, far_right), None);
        assert!(game.place(far_right).is_err());
    }
    board.set(-1, 0, true);
    board.set(0, 1000, true);
    assert_eq!(board, Bitboard::empty(&rules));
}

#[test]
fn every_placement_can_be_played_with_its_spin() {
    let variants: [(&str, &[&str]); 6] = [
        ("guideline", &[]),
        ("guideline", &["drops.hard=move", "timing.entry_delay=5"]),
        ("guideline", &["drops.soft=off", "timing.gravity=2f"]),
        ("srs-plus", &[]),
        ("nes", &[]),
        ("tgm", &[]),
    ];
    let mut dice = Dice::new(2);
    let mut spins = 0;
    for (name, assignments) in variants {
        let rules = set_all(Recipe::built_in(name), assignments).load().unwrap();
        for piece in ["T", "I", "S"] {
            let setup = Setup::new(0).queue(piece).board(&messy_grid(&mut dice, 6));
            let start = Game::start(&rules, &setup).unwrap();
            for view in start.placements() {
                let mut game = start.clone();
                let events = game.place(view.placement());
                let events = events.unwrap_or_else(|error| panic!("{error}\n{start:#?}"));
                assert_eq!(first_lock(&events), (&view.cells[..], view.spin));
                assert_eq!(game.pieces(), 1);
                assert!(game.piece().is_some() && !game.is_down(Button::SoftDrop));
                let mut board = start.board().clone();
                start.search().place(&mut board, view.placement());
                assert_eq!(&board, game.board());
                spins += usize::from(view.spin != Spin::None);
            }
        }
    }
    assert!(spins > 0);
}

#[test]
fn placing_holds_when_it_must_and_changes_nothing_when_it_fails() {
    let rules = guideline();
    let search = Search::new(&rules);
    let [o, t, z] = ["O", "T", "Z"].map(|name| rules.piece(name).unwrap());
    let mut game = Game::start(&rules, &Setup::new(0).queue("OTZ").board(T_SLOT)).unwrap();
    let before = Replay::record(&game).unwrap();
    let not_yet = placements(&search, game.board(), z)[0];
    let error = game.place(not_yet).unwrap_err();
    assert!(error.message().contains("neither in play"), "{error}");
    let buried = placements(&search, &Bitboard::empty(&rules), t)[0];
    let error = game.place(buried).unwrap_err();
    assert!(error.message().contains("cannot get to"), "{error}");
    assert_eq!(Replay::record(&game).unwrap(), before);

    let is_double = |it: &Placement| it.spin() == Spin::Full && it.state().to_string() == "2";
    let double = placements(&search, game.board(), t)
        .into_iter()
        .find(is_double);
    game.place(double.unwrap()).unwrap();
    assert_eq!((game.piece(), game.held_piece()), (Some(z), Some(o)));
    assert_eq!(
        (game.lines(), game.streak(), game.back_to_back()),
        (2, 1, true)
    );
}

#[test]
fn placing_gives_up_where_nothing_locks_a_piece() {
    let still = ["drops.hard=off", "drops.soft=off", "timing.gravity=0G"];
    let rules = set_all(Recipe::built_in("guideline"), &still)
        .load()
        .unwrap();
    let mut game = Game::new(&rules, 0).unwrap();
    assert!(game.place(game.placements()[0].placement()).is_err());
    assert_eq!(game.frame(), 0);
}

#[test]
fn a_clone_plays_on_as_the_game_does_and_apart_from_it() {
    for mode in ["items", "zen", "finesse"] {
        let rules = Recipe::built_in("guideline").mode(mode).load().unwrap();
        let mut game = Game::new(&rules, 3).unwrap();
        tap_randomly(&mut game, 1, 30);
        game.press(Button::HardDrop);
        let mut clone = game.clone();
        assert_eq!(clone.events(), game.events());
        let before = game.view();
        let events = tap_randomly(&mut clone, 2, 60);
        assert_eq!(game.view(), before);
        assert_eq!(tap_randomly(&mut game, 2, 60), events);
        assert_eq!(
            Replay::record(&clone).unwrap(),
            Replay::record(&game).unwrap()
        );
    }
}

#[test]
fn a_setup_sets_out_a_whole_position() {
    let setup = Setup::new(9)
        .level(3)
        .score(500)
        .lines(4)
        .streak(2)
        .back_to_back(true);
    let setup = setup
        .hold("I")
        .piece("O", State::Spawn, (8, 1))
        .queue("SZLJT")
        .board(T_SLOT);
    assert!(Game::start(&guideline(), &setup).is_err());
    let setup = setup.piece("O", State::Spawn, (8, 2));
    let game = Game::start(&guideline(), &setup).unwrap();
    assert_eq!((game.streak(), game.back_to_back()), (2, true));
    assert_eq!(
        format!("{game:?}"),
        "Game { rules: \"Guideline\", status: Playing, frame: 0, score: 500, lines: 4, level: 3, \
         pieces: 0, piece: Some(\"O\"), held_piece: Some(\"I\"), \
         previews: [\"S\", \"Z\", \"L\", \"J\", \"T\"], \
         board: [\"##........\", \"#...######\", \"##.#######\"], .. }"
    );
    let replay = Replay::parse("position", &Replay::record(&game).unwrap()).unwrap();
    assert_eq!(replay.setup(), &setup);
    assert_eq!((setup.seed(), setup.start_level()), (9, Some(3)));
}

#[test]
fn a_replay_gives_back_the_inputs_the_events_and_the_ending() {
    let rules = guideline();
    let mut game = Game::new(&rules, 4).unwrap();
    let mut bot = Bot::new(&rules, 10).unwrap();
    let mut inputs = Vec::new();
    let mut events = game.receive(2, None).unwrap().to_vec();
    while game.pieces() < 12 {
        let input = bot.next_input(&game);
        inputs.extend(input.map(|input| (game.frame(), input)));
        events.extend_from_slice(match input {
            Some(input) => game.input(input),
            None => game.step(),
        });
    }
    let replay = Replay::parse("bot", &Replay::record(&game).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(replay.inputs()), inputs);
    let ending = replay.ending().unwrap();
    assert_eq!(
        (ending.status, ending.score),
        (Status::Playing, game.score())
    );

    let mut playback = Playback::new(replay).unwrap();
    let mut followed = Vec::new();
    while let Some(events) = playback.next_events() {
        followed.extend_from_slice(events);
    }
    assert_eq!(followed, events);
}

#[test]
fn bots_play_each_round_of_a_match_as_they_do_in_sim() {
    // A low board keeps the rounds short.
    let recipe = Recipe::built_in("guideline")
        .mode("versus")
        .set("board.height=10");
    let rules = recipe.load().unwrap();
    let mut bots = [1, 5].map(|level| Bot::new(&rules, level).unwrap());
    let seats = vec![Seat::new("Weak"), Seat::new("Strong")];
    let mut the_match = Match::new(&rules, &Setup::new(5), seats, 2).unwrap();
    let command =
        "sim --mode versus --set board.height=10 --seats bot:1,bot:5 --seed 5 --games 2 --json";
    for line in TempFolder::empty().run_line(command).json_lines() {
        while the_match.round_verdict().is_none() {
            for (seat, bot) in bots.iter_mut().enumerate() {
                while let Some(input) = bot.next_input(&the_match.games()[seat]) {
                    the_match.input(seat, input);
                }
            }
            the_match.step();
        }
        assert_eq!(line["frames"], the_match.frame());
        assert_eq!(
            line["seats"][1]["sent"],
            the_match.games()[1].attack_totals().sent
        );
        the_match.next_round().unwrap();
    }
    for level in [0, 11] {
        let error = Bot::new(&rules, level).unwrap_err();
        assert!(error.message().contains("from 1 to 10"), "{error}");
    }
}

#[test]
fn a_strategy_gets_the_first_of_its_placements_that_can_be_reached_at_its_pace() {
    let rules = guideline();
    let search = Search::new(&rules);
    let t = rules.piece("T").unwrap();
    let mut game = Game::start(&rules, &Setup::new(0).queue("OT").board(T_SLOT)).unwrap();
    let mut wishes = placements(&search, &Bitboard::empty(&rules), t);
    wishes.retain(|it| it.at().0 > 4);
    let spins = placements(&search, game.board(), t).into_iter();
    wishes.extend(spins.filter(|it| it.spin() == Spin::Full && it.state().to_string() == "2"));
    let mut bot = Bot::with_strategy(&rules, move |_| wishes.clone()).pieces_per_minute(30);
    play(&mut bot, &mut game, 1);
    assert_eq!((game.lines(), game.back_to_back()), (2, true));
    assert_eq!(game.held_piece(), rules.piece("O").ok());
    assert!(game.frame() <= 120);

    // With no wish that can be met, pieces drop where they are, two seconds apart.
    play(&mut bot, &mut game, 4);
    assert_eq!(game.frame(), 4 * 120);
    assert_eq!(
        bot.next_input(&game),
        Some(Input::Release(Button::HardDrop))
    );
}

#[test]
fn built_ins_are_never_looked_for_on_disk() {
    let folder = TempFolder::with(&[("a.toml", "extends = 'guideline'"), ("a.rhai", "")]);
    let [toml, rhai] = ["a.toml", "a.rhai"].map(|name| folder.path(name).display().to_string());
    for (new, reads_disk) in [
        (Recipe::new as fn(String) -> Recipe, true),
        (Recipe::built_in, false),
    ] {
        let guideline = || new("guideline".to_owned());
        for recipe in [
            new(toml.clone()),
            guideline().mode(&toml),
            guideline().script(&rhai),
            guideline().set(format!("scripts=['{rhai}']")),
        ] {
            assert_eq!(recipe.load().is_ok(), reads_disk, "{recipe:?}");
        }
    }
}

#[test]
fn a_painter_takes_a_theme_and_another_size() {
    let view = Game::new(&guideline(), 0).unwrap().view();
    let mut painter = Painter::new(64, 48).with_theme("paper").unwrap();
    assert!(painter.resize(96, 48));
    assert_eq!(painter.draw(&view).width(), 96);
    assert_ne!(
        painter.draw(&view).pixels(),
        Painter::new(96, 48).draw(&view).pixels()
    );
    assert!(painter.with_theme("no such theme").is_err());
}

#[test]
fn the_manual_is_right_about_threads_and_the_length_of_its_bot() {
    fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Ruleset, Setup, Search, Bitboard, Placement, Replay)>();
    let page = read_project_file("docs/library.md");
    let bot = page.split("```rust\n").nth(1).unwrap();
    assert!(bot.lines().take_while(|&line| line != "```").count() <= 30);
}
