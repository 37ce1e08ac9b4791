//! Tests of the sounds: their waves, their mixing, and which events make them.

use super::cues::{Cue, cues_for};
use super::mixer::Mixer;
use super::synth::{SAMPLE_RATE, synthesize};
use crate::engine::{Button, Input, Setup, Sound};
use crate::game::Game;
use crate::ruleset::Recipe;

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// Estimates the pitch of a single tone in Hz, by counting its swings from one sign to the other.
/// Small values are left out, since overtones make ripples around zero.
fn pitch(samples: &[f32]) -> f32 {
    let ripple = peak(samples) / 8.0;
    let mut swings: Vec<_> = samples
        .iter()
        .filter(|sample| sample.abs() > ripple)
        .map(|sample| sample.signum())
        .collect();
    swings.dedup();
    swings.len() as f32 / 2.0 * SAMPLE_RATE as f32 / samples.len() as f32
}

/// Plays these cues together, and returns the first tenth of a second. The mixer then runs on until
/// they have died away.
fn mix(mixer: &mut Mixer, cues: impl IntoIterator<Item = Cue>, volume: u8) -> Vec<f32> {
    for cue in cues {
        mixer.start(cue, volume);
    }
    let mut out = vec![1.0; SAMPLE_RATE as usize / 10];
    for buffer in out.chunks_mut(480) {
        mixer.fill(buffer);
    }
    mixer.fill(&mut vec![0.0; 2 * SAMPLE_RATE as usize]);
    out
}

/// Plays a game from this board and queue, and returns the cues of each button.
fn play(recipe: Recipe, board: &str, queue: &str, buttons: &[Button]) -> Vec<Vec<Cue>> {
    let setup = Setup::new(0).board(board).queue(queue);
    let mut game = Game::start(&recipe.load().unwrap(), &setup).unwrap();
    let press = |&button| {
        game.input(Input::Act(button))
            .iter()
            .flat_map(|event| cues_for(&event.what))
            .collect()
    };
    buttons.iter().map(press).collect()
}

/// The names of the sounds, with a comma between those of one button and the next.
fn names(cues_by_button: &[Vec<Cue>]) -> String {
    let mut groups = Vec::new();
    for cues in cues_by_button {
        let names: Vec<_> = cues.iter().map(|cue| cue.sound.name()).collect();
        groups.push(names.join(" "));
    }
    groups.join(", ")
}

#[test]
fn every_sound_is_audible_distinct_and_free_of_clicks_and_clipping() {
    let clips: Vec<_> = Sound::ALL
        .iter()
        .map(|&sound| (sound, synthesize(sound)))
        .collect();
    for (sound, clip) in &clips {
        assert!(
            (0.1..1.0).contains(&peak(clip)),
            "{sound} peaks at {}",
            peak(clip)
        );
        assert!(
            peak(&[clip[0], clip[clip.len() - 1]]) < 0.001,
            "{sound} starts or ends with a click"
        );
        assert!(
            (clip.iter().sum::<f32>() / clip.len() as f32).abs() < 0.01,
            "{sound} is off centre"
        );
        assert_eq!(
            clips.iter().filter(|(_, other)| other == clip).count(),
            1,
            "{sound} is like another"
        );
    }
}

#[test]
fn the_controls_sound_at_once_and_briefly_and_larger_clears_for_longer() {
    for sound in [
        Sound::Move,
        Sound::Turn,
        Sound::Hold,
        Sound::Drop,
        Sound::Lock,
    ] {
        let clip = synthesize(sound);
        assert!(
            peak(&clip[..SAMPLE_RATE as usize / 200]) > 0.05
                && clip.len() < SAMPLE_RATE as usize / 7,
            "{sound}"
        );
    }
    let clears = [
        Sound::Single,
        Sound::Double,
        Sound::Triple,
        Sound::Quad,
        Sound::PerfectClear,
    ];
    assert!(
        clears
            .map(|sound| synthesize(sound).len())
            .is_sorted_by(|a, b| a < b)
    );
}

#[test]
fn a_win_rises_and_a_loss_falls() {
    let pitch_at = |sound, seconds: f32| {
        let start = (seconds * SAMPLE_RATE as f32) as usize;
        pitch(&synthesize(sound)[start..][..2400])
    };
    assert!(pitch_at(Sound::Win, 0.0) < pitch_at(Sound::Win, 0.31));
    assert!(pitch_at(Sound::Loss, 0.0) > 2.0 * pitch_at(Sound::Loss, 0.7));
}

#[test]
fn each_step_of_a_combo_is_higher() {
    let board = "####..####\n".repeat(18);
    let cues = play(
        Recipe::built_in("guideline"),
        &board,
        "OOOOOOOO",
        &[Button::HardDrop; 9],
    );
    let combos = cues
        .iter()
        .flatten()
        .filter(|cue| cue.sound == Sound::Combo);
    let mut mixer = Mixer::new();
    let pitches: Vec<_> = combos
        .take(7)
        .map(|&cue| pitch(&mix(&mut mixer, [cue], 100)[..2400]))
        .collect();
    assert_eq!(pitches.len(), 7);
    assert!(
        pitches.is_sorted_by(|a, b| a < b) && (pitches[0] - 392.0).abs() <= 10.0,
        "{pitches:?}"
    );
}

#[test]
fn volume_scales_and_no_pile_of_sounds_clips() {
    let mixer = &mut Mixer::new();
    let shift = Cue::from(Sound::Move);
    let full = mix(mixer, [shift], 100);
    assert!((peak(&mix(mixer, [shift], 50)) / peak(&full) - 0.25).abs() < 0.01);
    assert_eq!(
        mix(mixer, [shift; 9], 100),
        full,
        "a shift to the wall is one sound"
    );
    assert_eq!(peak(&mix(mixer, [], 100)), 0.0);
    let every_sound = Sound::ALL.iter().map(|&sound| sound.into());
    assert!(peak(&mix(mixer, every_sound, 100)) < 1.0);
}

#[test]
fn play_makes_the_sounds_of_what_happens() {
    use Button::*;
    let guideline = || Recipe::built_in("guideline");
    let quad = play(
        guideline().set("goal.lines=4"),
        &"#####.####\n".repeat(4),
        "TI",
        &[Left, Hold, Cw, HardDrop],
    );
    assert_eq!(
        names(&quad),
        "move, hold, turn, drop lock quad perfect_clear win"
    );
    let slot = "####......\n###...####\n####.#####";
    let rules = guideline()
        .set("drops.sonic=move")
        .set("levels.lines_per_level=2");
    let spin = play(rules, slot, "T", &[Cw, SonicDrop, Cw, HardDrop]);
    assert_eq!(
        names(&spin),
        "turn, drop, turn, drop lock spin double level_up"
    );
    let full_board = ".#########\n".repeat(20);
    let loss = play(guideline(), &full_board, "O", &[HardDrop]);
    assert_eq!(names(&loss), "drop lock loss");
    let script = "scripts = [{ name = \"a.rhai\", \
                  text = 'fn on_move(game, piece) { game.sound(\"warning\"); }' }]";
    let scripted = play(guideline().set(script), "", "T", &[Left]);
    assert_eq!(names(&scripted), "move warning");
}
