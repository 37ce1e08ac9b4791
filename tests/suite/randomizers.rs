//! Each randomizer is checked against its distribution, and pinned by a test vector, since replays
//! depend on the exact order.

use std::collections::HashMap;

use tetris::{Button, Game, Happening, Input, Loss, Recipe, Setup};

use crate::support::set_all;

/// The first `count` pieces that these rules deal from a seed.
fn deal(ruleset: &str, assignments: &[&str], seed: u64, count: usize) -> Vec<char> {
    deal_from(&game_with_endless_hold(ruleset, assignments), seed, count)
}

/// A game in which every hold brings a new piece: holds have no limit, and a script empties the
/// slot after each. So any number of pieces can be dealt without placing one.
fn game_with_endless_hold(ruleset: &str, assignments: &[&str]) -> Game {
    let empty_the_slot =
        r#"scripts=[{ name = "deal", text = "fn on_hold(game, piece) { game.hold = (); }" }]"#;
    let recipe = Recipe::built_in(ruleset)
        .set("scripts=false")
        .set(empty_the_slot)
        .set("hold={enabled=true,uses=1000000}");
    let rules = set_all(recipe, assignments).load().unwrap();
    Game::new(&rules, 0).unwrap()
}

/// Restarts a [`game_with_endless_hold`] from a seed, and reads off its first `count` pieces.
fn deal_from(template: &Game, seed: u64, count: usize) -> Vec<char> {
    let mut game = template.again(&Setup::new(seed)).unwrap();
    let mut pieces = Vec::new();
    for _ in 0..count {
        let events = game.input(Input::Act(Button::Hold));
        match events.first().map(|event| &event.what) {
            Some(Happening::Hold { piece, .. }) => pieces.push(piece.chars().next().unwrap()),
            other => panic!("{other:?}"),
        }
    }
    pieces
}

/// How many times each distinct item occurs.
fn counts<T: std::hash::Hash + Eq>(items: impl IntoIterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

/// Asserts that `hits` is within four standard deviations of the mean of a binomial distribution.
#[track_caller]
fn assert_chance(hits: usize, tries: usize, chance: f64) {
    let mean = tries as f64 * chance;
    let deviation = (mean * (1.0 - chance)).sqrt();
    assert!(
        (hits as f64 - mean).abs() <= 4.0 * deviation,
        "{hits} of {tries}, where {mean:.0} were expected"
    );
}

/// The vectors come from a separate implementation of what `docs/formats.md` specifies.
#[test]
fn seed_1_deals_the_same_pieces_in_every_release() {
    let vectors: [(&str, &[&str], &str); 6] = [
        (
            "guideline",
            &[],
            "OJZTSLIITJOLZSLOISTZJOJISZTLITLSJOZTSLIJZO",
        ),
        (
            "guideline",
            &["queue.randomizer=uniform"],
            "OTZIZIOIIJZJOTLSTJOTIOSIZJJZISJOJOZTLOTLTO",
        ),
        ("tgm", &[], "TIOJZTLSJOTISZJSOTLTSZILTOSJLLZSITLZZOSLTZ"),
        (
            "tgm-death",
            &[],
            "TIOJZTLSJOTISZJOTLTSZILTOSJLZISTLZIOSLZTOS",
        ),
        ("ti", &[], "TLIOZSTJIOZLSJOTZISLTJOZILTSOIJLZSTJOISTZJ"),
        ("nes", &[], "JJOZSTJOJZTLZTILOLZJTJSOSLSJILSOILISISLOJZ"),
    ];
    for (ruleset, assignments, pieces) in vectors {
        assert_eq!(
            String::from_iter(deal(ruleset, assignments, 1, pieces.len())),
            pieces,
            "{ruleset} {assignments:?}"
        );
    }
}

#[test]
fn a_bag_deals_each_piece_as_often_as_it_holds_it() {
    for (ruleset, assignments, bag) in [
        ("guideline", &[][..], "IJLOSTZ"),
        ("guideline", &["queue.first=T"], "IJLOSTZ"),
        ("guideline", &["queue.copies=2"], "IIJJLLOOSSTTZZ"),
        ("tromino", &[], "IILLLL"),
        ("pentomino", &[], "EFHIJLNPQRSTUVWXYZ"),
    ] {
        let mut pieces = deal(ruleset, assignments, 5, bag.len() * 20);
        for bagful in pieces.chunks_mut(bag.len()) {
            bagful.sort_unstable();
            assert_eq!(String::from_iter(bagful.iter()), bag);
        }
    }
    let doubled = deal("guideline", &["queue.copies=2"], 5, 140);
    assert!(
        doubled.chunks(7).any(|half| counts(half).len() < 7),
        "the two copies are shuffled together, not dealt as two bags"
    );
}

#[test]
fn every_order_of_a_bag_is_equally_likely() {
    let pieces = deal("guideline", &[r#"queue.pieces=["I","O","T"]"#], 2, 9000);
    let orders = counts(pieces.chunks(3));
    assert_eq!(orders.len(), 6);
    for &count in orders.values() {
        assert_chance(count, 3000, 1.0 / 6.0);
    }
}

#[test]
fn uniform_has_no_memory() {
    let pieces = deal("guideline", &["queue.randomizer=uniform"], 3, 10_000);
    let pairs = counts(pieces.chunks(2));
    assert_eq!(pairs.len(), 49);
    for &count in pairs.values() {
        assert_chance(count, 5000, 1.0 / 49.0);
    }
}

/// A recent piece is dealt again only if every roll finds a recent one. When k of the seven pieces
/// are recent, the chance of that is (k / 7) ^ rolls.
#[test]
fn history_repeats_as_rarely_as_its_rolls_allow() {
    for (ruleset, rolls) in [("tgm", 4), ("tgm-death", 6)] {
        let pieces = deal(ruleset, &[], 4, 10_000);
        let four_recent: Vec<_> = pieces
            .windows(5)
            .filter(|five| counts(&five[..4]).len() == 4)
            .collect();
        let repeats = four_recent
            .iter()
            .filter(|five| five[..4].contains(&five[4]))
            .count();
        assert_chance(repeats, four_recent.len(), (4.0f64 / 7.0).powi(rolls));
    }
}

#[test]
fn the_first_piece_is_any_of_those_allowed() {
    for ruleset in ["tgm", "ti"] {
        let template = game_with_endless_hold(ruleset, &[]);
        let first_pieces = counts((0..800).map(|seed| deal_from(&template, seed, 1)[0]));
        assert_eq!(first_pieces.len(), 4);
        for piece in "IJLT".chars() {
            assert_chance(first_pieces[&piece], 800, 0.25);
        }
    }
}

#[test]
fn the_pool_cuts_droughts_shorter_than_history_alone() {
    // Counts the runs of 14 pieces from which one of the seven is missing.
    let long_droughts = |ruleset| {
        let pieces = deal(ruleset, &[], 6, 7000);
        for &count in counts(&pieces).values() {
            assert_chance(count, 7000, 1.0 / 7.0);
        }
        pieces
            .windows(14)
            .filter(|run| counts(*run).len() < 7)
            .count()
    };
    assert!(long_droughts("ti") * 4 < long_droughts("tgm-death"));
}

/// The console rolls 0 to 7, and on a 7 or a repeat rolls again and adds the last piece's id.
#[test]
fn nes_odds_are_those_of_the_console() {
    let names = ['T', 'J', 'Z', 'O', 'S', 'L', 'I'];
    let ids = [2, 7, 8, 10, 11, 14, 18];
    let pieces = deal("nes", &[], 7, 20_000);
    let singles = counts(&pieces[..pieces.len() - 1]);
    let pairs = counts(pieces.windows(2));
    for last in 0..7 {
        // The next piece for each of the 64 equally likely pairs of rolls.
        let mut outcomes = Vec::new();
        for roll in 0..8 {
            for reroll in 0..8 {
                if roll == 7 || roll == last {
                    outcomes.push((reroll + ids[last]) % 7);
                } else {
                    outcomes.push(roll);
                }
            }
        }
        for (next, ways) in counts(outcomes) {
            let pair = [names[last], names[next]];
            assert_chance(pairs[&pair[..]], singles[&names[last]], ways as f64 / 64.0);
        }
    }
}

#[test]
fn a_sequence_goes_round() {
    let assignments = ["queue.randomizer=sequence", r#"queue.pieces=["T","T","I"]"#];
    assert_eq!(
        String::from_iter(deal("guideline", &assignments, 9, 7)),
        "TTITTIT"
    );
}

#[test]
fn with_no_randomizer_the_game_ends_with_the_queue() {
    let rules = Recipe::built_in("guideline")
        .set("queue.randomizer=none")
        .load()
        .unwrap();
    let mut game = Game::start(&rules, &Setup::new(0).queue("IO")).unwrap();
    for button in [Button::Hold, Button::HardDrop, Button::HardDrop] {
        game.input(Input::Act(button));
    }
    assert_eq!(game.pieces(), 2);
    assert_eq!(game.loss(), Some(&Loss::EmptyQueue));
}
