//! Properties of games that hooks, edits and opponents interfere with, on seeded random rules.

use std::collections::BTreeSet;

use serde_json::json;
use tetris::{
    Button, Event, Game, Happening, Input, Match, Playback, Recipe, Replay, Ruleset, Seat, Setup,
    Status, Verdict,
};

use crate::random::{play_frame, random_input, random_keys, random_rules};
use crate::support::{Dice, TempFolder};

const FRAMES: usize = 150;
const MEDDLER: &str = include_str!("meddler.rhai");

/// The TOML values that each key of a match is drawn from, separated by `|`.
const ATTACK_CHOICES: &[(&str, &str)] = &[
    ("attack.clears", "[1]|[0, 1, 2, 4]|[3]"),
    ("attack.spins", "[]|[2, 4]"),
    ("attack.back_to_back", "0|1"),
    ("attack.combo", "[]|[0, 1, 2]"),
    ("attack.combo_factor", "0|0.25"),
    ("attack.perfect_clear", "false|10"),
    ("attack.perfect_pays", "'instead'|'added'|'separate'"),
    ("attack.perfect_is_difficult", "true|false"),
    ("attack.surge", "false|1"),
    ("attack.surge_packets", "1|3"),
    ("attack.margin", "false|30"),
    ("attack.margin_step", "0|'1s'"),
    ("attack.target", "'even'|'highest'|'attacker'"),
    ("garbage.delay", "0|0|2.5|20"),
    ("garbage.cap", "0|1|8|128"),
    ("garbage.cancel", "true|true|false"),
    ("garbage.clears_block", "true|false"),
    ("garbage.opener", "0|14"),
    ("garbage.new_hole", "'packet'|'rise'"),
    ("garbage.messiness", "0|30|100"),
];

/// Random rules with attack and [`MEDDLER`].
struct Trial {
    dice: Dice,
    toml: String,
    rules: Ruleset,
}

fn trials(count: u64) -> impl Iterator<Item = Trial> {
    (0..count).map(|seed| {
        let mut dice = Dice::new(seed);
        let mut toml = random_rules(&mut dice);
        toml += &random_keys(&mut dice, ATTACK_CHOICES);
        toml += &format!("scripts = [{{ name = 'meddler', text = '''{MEDDLER}''' }}]\n");
        let rules = Recipe::from_toml("random", &toml).load().unwrap();
        Trial { dice, toml, rules }
    })
}

fn open(text: &str) -> Playback {
    Playback::new(Replay::parse("game.replay", text).unwrap()).unwrap()
}

/// Checks that no script has failed, and that the game's replay verifies. Returns that replay.
fn verified_replay(game: &Game, toml: &str) -> Playback {
    assert!(game.error().is_none(), "{:?}\n{toml}", game.error());
    let mut playback = open(&Replay::record(game).unwrap());
    assert_eq!(playback.first_difference(), None, "{toml}");
    playback
}

/// Plays some frames, with a row of garbage before every tenth.
fn play_under_attack(game: &mut Game, input: &[Vec<Button>]) -> Vec<Event> {
    let mut events = Vec::new();
    for down in input {
        if game.frame().is_multiple_of(10) {
            events.extend_from_slice(game.receive(1, None).unwrap());
        }
        events.extend(play_frame(game, down));
    }
    events
}

#[test]
fn whatever_hooks_do_a_game_is_the_same_when_restored_or_replayed() {
    let mut hooks_called = BTreeSet::new();
    for mut trial in trials(40) {
        let input = random_input(&mut trial.dice, FRAMES);
        let (before, after) = input.split_at(trial.dice.roll(0, 40) as usize);
        let mut game = Game::new(&trial.rules, 1).unwrap();
        play_under_attack(&mut game, before);
        let snapshot = game.snapshot();
        let events = play_under_attack(&mut game, after);

        let mut other = Game::new(&trial.rules, 2).unwrap();
        other.restore(&snapshot);
        let toml = &trial.toml;
        assert_eq!(play_under_attack(&mut other, after), events, "{toml}");
        let mut playback = verified_replay(&other, toml);
        playback.seek(game.frame());
        assert_eq!(playback.view(), game.view(), "{toml}");

        for event in events {
            if let Happening::Print { text, .. } = event.what {
                hooks_called.insert(text);
            }
        }
    }
    assert_eq!(
        Vec::from_iter(hooks_called),
        ["filter_attack", "on_garbage", "on_refuse"]
    );
}

/// Any entry as a replay writes it after its frame. It fits the smallest board of [`random_rules`].
fn random_entry(dice: &mut Dice) -> String {
    let button = dice.pick(Button::ALL);
    let piece = dice.roll(0, 2);
    let x = dice.roll(0, 2);
    let y = dice.roll(0, 3);
    match dice.roll(0, 19) {
        0 | 1 => format!("={x},{y},{}", dice.pick(&['#', '#', '.'])),
        2 => format!("=gravity,{}", dice.pick(&["on", "off"])),
        3 => "=hold".into(),
        4 => format!("=hold,{piece}"),
        5 => format!("={},{y},#", dice.pick(&["hold", "queue"])),
        6 => "=queue".into(),
        7 => format!("=queue,{piece}"),
        8 => "=deal".into(),
        9 => format!("^1,{x}"),
        _ => format!("{}{button}", dice.pick(&['+', '-', '!'])),
    }
}

/// The edits come in a replay, since that can hold any of them at any moment and in any order.
#[test]
fn any_log_of_edits_plays_the_same_from_wherever_it_is_sought() {
    let mut frames_played = 0;
    for mut trial in trials(40) {
        let mut entries = Vec::new();
        for frame in 0..FRAMES {
            for _ in 0..trial.dice.roll(0, 3) {
                entries.push(format!("{frame}{}", random_entry(&mut trial.dice)));
            }
        }
        let unplayed = Replay::record(&Game::new(&trial.rules, 1).unwrap()).unwrap();
        let opening: String = unplayed.split_inclusive('\n').take(2).collect();
        let play = json!({
            "frame": FRAMES,
            "inputs": entries.join(" "),
            "checks": "00".repeat(FRAMES),
            "hash": "0".repeat(16),
        });
        let mut edited = open(&format!("{opening}{play}\n"));
        let middle = trial.dice.roll(0, FRAMES as i32) as u64;
        edited.seek(middle);
        let view_in_middle = edited.view();
        edited.seek(FRAMES as u64);
        frames_played += edited.game().frame();

        let toml = &trial.toml;
        let mut recorded = verified_replay(edited.game(), toml);
        recorded.seek(FRAMES as u64);
        assert_eq!(recorded.view(), edited.view(), "{toml}");
        recorded.seek(middle);
        assert_eq!(recorded.view(), view_in_middle, "{toml}");
    }
    assert!(frames_played > 2000, "only {frames_played} were played");
}

/// Plays a round in which each seat presses the buttons of its own list, one on each frame.
fn play_round(rules: &Ruleset, buttons: &[&Vec<Button>]) -> Match {
    let seats = buttons.iter().map(|_| Seat::new("Player")).collect();
    let mut the_match = Match::new(rules, &Setup::new(1), seats, 1).unwrap();
    for frame in 0..FRAMES {
        for (seat, list) in buttons.iter().enumerate() {
            the_match.input(seat, Input::Act(list[frame]));
        }
        the_match.step();
    }
    the_match
}

fn random_buttons(dice: &mut Dice) -> Vec<Button> {
    (0..FRAMES).map(|_| dice.pick(Button::ALL)).collect()
}

#[test]
fn on_any_rules_two_seats_that_swap_places_swap_their_games() {
    let mut decided_rounds = 0;
    for mut trial in trials(30) {
        let first = random_buttons(&mut trial.dice);
        let second = random_buttons(&mut trial.dice);
        let mut the_match = play_round(&trial.rules, &[&first, &second]);
        let mut swapped = play_round(&trial.rules, &[&second, &first]);

        let toml = &trial.toml;
        let winner = |the_match: &Match| the_match.round_verdict().and_then(Verdict::winner);
        let other_seat = |seat: usize| 1 - seat;
        assert_eq!(
            winner(&the_match).map(other_seat),
            winner(&swapped),
            "{toml}"
        );
        decided_rounds += usize::from(winner(&the_match).is_some());
        let mut seats = the_match.view().seats;
        seats.reverse();
        assert_eq!(seats, swapped.view().seats, "{toml}");
    }
    assert!(decided_rounds > 5, "only {decided_rounds} were decided");
}

#[test]
fn on_any_rules_each_board_of_a_match_replays_alone() {
    let mut risen_rows = 0;
    for mut trial in trials(20) {
        let seat_count = trial.dice.roll(2, 4);
        let buttons: Vec<_> = (0..seat_count)
            .map(|_| random_buttons(&mut trial.dice))
            .collect();
        let the_match = play_round(&trial.rules, &Vec::from_iter(&buttons));
        let games = the_match.games();
        for game in games {
            let totals = game.attack_totals();
            assert!(totals.pending() >= 0 && totals.sent <= totals.attack);
            risen_rows += totals.risen;
            verified_replay(game, &trial.toml);
        }
        let playing = games.iter().filter(|it| it.status() == Status::Playing);
        assert_eq!(the_match.round_verdict().is_none(), playing.count() > 1);
    }
    assert!(risen_rows > 20, "only {risen_rows} rose");
}

#[test]
fn a_match_of_bots_on_any_rules_verifies() {
    for Trial { toml, .. } in trials(6) {
        let folder = TempFolder::with(&[("random.toml", &toml)]);
        let flags = "--ruleset random --seats bot:1,bot:2,bot:3 --games 1 --pieces 8";
        let sim = folder.run_line(&format!("sim {flags} --replays ."));
        assert_eq!(sim.status, 0, "{}{toml}", sim.stderr);
        let verified = folder.run_line("replay 0.replay --verify");
        assert_eq!(verified.status, 0, "{}{toml}", verified.stderr);
    }
}
