//! Tests of the match screen, with no window: keys and time are handed in.

use std::time::Duration;

use super::*;
use crate::app::deadline::TimeSlice;
use crate::app::replays::Recording;
use crate::app::signal::Switch;
use crate::app::store::Pad;
use crate::app::test_window::{COUNTDOWN, TestWindow, context_with};
use crate::app::window::Key;
use crate::bot::Level;
use crate::engine::{Button, Status};
use crate::ruleset::Recipe;

const FRAME: Duration = Duration::from_nanos(16_666_667);
const BOT: Player = Player::BuiltIn(Level::USUAL);

/// A match screen with a temporary home folder, and the means to work it.
struct Room {
    screen: MatchScreen,
    context: Context,
    _home: tempfile::TempDir,
}

impl Room {
    fn open(players: &[Player], wins: u32, settings: &str) -> Self {
        let (mut context, home) = context_with(&[("settings.toml", settings)]);
        assert!(context.notice.is_none());
        let launch = Launch {
            recipe: Recipe::built_in("guideline").mode("versus"),
            level: None,
            seed: Some(1),
        };
        let players = players.to_vec();
        let create_bot = |player, game: &Game| {
            Ok((player != Player::Keys).then(|| Bot::at_level(game, Level::USUAL, None)))
        };
        let screen = MatchScreen::new(
            launch,
            &Lineup {
                players,
                wins_needed: wins,
            },
            &create_bot,
            &mut context,
        );
        Self {
            screen: screen.unwrap(),
            context,
            _home: home,
        }
    }

    /// Two people, just after the countdown.
    fn two_playing(wins: u32, settings: &str) -> Self {
        let mut room = Self::open(&[Player::Keys; 2], wins, settings);
        room.tap(&[Key::Enter]);
        room.wait_for("playing");
        room
    }

    fn wait_frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.context.now += FRAME;
            self.screen.tick(&mut self.context);
        }
    }

    fn wait_for(&mut self, state: &str) {
        for _ in 0..600 {
            if self.screen.title().starts_with(state) {
                return;
            }
            self.wait_frames(1);
        }
        panic!("{}", self.screen.title());
    }

    fn signal(&mut self, signal: Signal) -> Transition {
        self.screen.signal(signal, &mut self.context)
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            let transition = self.signal(Signal::Down(Switch::Key(key)));
            assert!(matches!(transition, Transition::Stay));
            self.signal(Signal::Up(Switch::Key(key)));
        }
    }

    fn pieces(&self) -> Vec<i64> {
        let games = self.screen.table.the_match.games();
        games.iter().map(Game::pieces).collect()
    }

    /// Closes the screen, and verifies each replay that it has left. Returns each one's wins.
    fn close(mut self) -> Vec<Vec<u32>> {
        self.screen.close(&mut self.context);
        let replays = self.context.store.replays();
        let verify = |(_, path): (_, std::path::PathBuf)| {
            let Ok(Recording::Match(mut playback)) = Recording::load(&path) else {
                panic!("{} is no match", path.display());
            };
            assert_eq!(playback.first_difference().unwrap(), None);
            playback.replay().wins_by_seat()
        };
        replays.into_iter().map(verify).collect()
    }
}

#[test]
fn two_people_play_rounds_to_the_results_and_leave_one_replay() {
    let mut room = Room::two_playing(2, "");
    room.tap(&[Key::W, Key::Up, Key::Up, Key::Space, Key::R]);
    assert_eq!(room.pieces(), [1, 2]);
    for (key, wins) in [(Key::W, "0:1"), (Key::Up, "1:1"), (Key::Up, "2:1")] {
        room.wait_for("playing");
        room.tap(&[key; 15]);
        room.wait_for(&format!("round over - wins {wins}"));
    }
    room.wait_for("Player 1 wins");
    // A late press of a game key is not taken for a choice.
    room.tap(&[Key::Down]);
    room.wait_frames(60);
    room.tap(&[Key::Enter]);
    room.wait_for("ready - wins 0:0");
    assert_eq!(room.close(), [[2, 1]]);
}

#[test]
fn each_person_has_their_own_keys_gamepad_and_handling() {
    let settings = "handling.das = 1\nplayers.2.handling.das = 50\nplayers.2.keys.hard_drop = 'k'";
    let mut room = Room::two_playing(1, settings);
    room.tap(&[Key::Up, Key::K, Key::K]);
    room.signal(Signal::Down(Switch::Pad(Pad::Up, 0)));
    room.signal(Signal::Down(Switch::Pad(Pad::Up, 2)));
    assert_eq!(room.pieces(), [1, 2]);

    room.signal(Signal::Down(Switch::Key(Key::A)));
    room.signal(Signal::Down(Switch::Key(Key::Left)));
    room.wait_frames(20);
    let games = room.screen.table.the_match.games().iter();
    let is_at_wall = games.map(|game| game.world.piece.as_ref().unwrap().pose.x == 0);
    assert!(is_at_wall.eq([true, false]));
    assert_eq!(room.close().len(), 1);
}

#[test]
fn losing_the_focus_pauses_and_releases_every_key_even_between_rounds() {
    let mut room = Room::two_playing(2, "");
    room.signal(Signal::Down(Switch::Key(Key::Down)));
    room.signal(Signal::Blur);
    assert!(room.screen.title().starts_with("paused"));
    assert!(!room.screen.table.the_match.games()[1].is_down(Button::SoftDrop));
    room.tap(&[Key::P]);
    room.wait_for("playing");
    room.tap(&[Key::W; 15]);
    room.wait_for("round over");
    room.signal(Signal::Blur);
    room.wait_for("paused - wins 0:1");
    assert_eq!(room.close(), [[0, 1]]);
}

#[test]
fn leaving_during_the_first_countdown_leaves_no_replay() {
    let mut room = Room::open(&[Player::Keys, BOT], 1, "");
    room.wait_frames(30);
    room.tap(&[Key::Escape]);
    assert!(room.close().is_empty());
}

#[test]
fn one_person_has_the_usual_keys_and_bots_play_on_faster_without_them() {
    let mut room = Room::open(&[BOT, Player::Keys, BOT], 1, "");
    room.wait_for("playing");
    room.tap(&[Key::Space; 15]);
    assert_eq!(
        room.screen.table.the_match.games()[1].status(),
        Status::Lost
    );
    room.wait_frames(30);
    assert!(room.screen.table.the_match.frame() > 110);
    assert!(room.pieces()[0] > 0);
    assert_eq!(room.close(), [[0, 0, 0]]);
}

#[test]
fn bots_play_the_same_however_their_work_is_sliced() {
    let play = |slice| {
        let mut room = Room::open(&[BOT, BOT], 1, "");
        room.context.slice = slice;
        room.wait_for("playing");
        room.context.now += 120 * FRAME;
        while room.screen.table.the_match.frame() < 120 {
            room.screen.tick(&mut room.context);
        }
        assert!(room.pieces()[1] > 0);
        room.screen.table.the_match.view()
    };
    assert_eq!(play(TimeSlice::ONE_STEP), play(TimeSlice::UNLIMITED));
}

/// From a match's pause, types the first person's DAS in frames, and comes back.
fn set_das_from_pause(window: &mut TestWindow, frames: &str) {
    window.tap(&[Key::Down, Key::Down, Key::Down, Key::Enter]);
    window.assert_title_has("settings - ");
    window.type_text(frames);
    window.tap(&[Key::Enter, Key::Escape]);
    window.assert_title_has("paused");
}

#[test]
fn handling_set_from_the_pause_applies_before_play_at_once_and_later_from_the_next_match() {
    let mut window = TestWindow::new(&[]);
    window.open_duel(Recipe::built_in("guideline").mode("versus"));
    set_das_from_pause(&mut window, "3f");
    assert_eq!(window.take_notice(), None);
    window.tap(&[Key::P]);
    window.wait(COUNTDOWN + 100);
    window.tap(&[Key::W, Key::P]);
    set_das_from_pause(&mut window, "9f");
    assert!(window.take_notice().unwrap().contains("next match"));
    window.tap(&[Key::R]);
    window.wait(COUNTDOWN + 100);
    window.tap(&[Key::W]);
    window.shell.quit();

    let mut handlings = Vec::new();
    for (_, path) in window.shell.context.store.replays() {
        let Ok(Recording::Match(playback)) = Recording::load(&path) else {
            panic!("{} is no match", path.display());
        };
        let seats = &playback.replay().terms.seats;
        assert!(seats[1].handling.is_empty());
        handlings.push(seats[0].handling.to_string());
    }
    handlings.sort();
    assert_eq!(handlings, ["das = \"3f\"\n", "das = \"9f\"\n"]);
}

#[test]
fn a_language_that_is_chosen_from_the_pause_names_the_rules_at_once_and_the_next_matchs_seats() {
    let mut room = Room::two_playing(1, "");
    room.tap(&[Key::P, Key::Down, Key::Down, Key::Down]);
    let transition = room.signal(Signal::Down(Switch::Key(Key::Enter)));
    assert!(matches!(transition, Transition::Open(_)));
    room.context.settings.language = Some("zh-CN".into());
    room.context.load_language();
    room.wait_frames(1);
    assert!(room.screen.title().ends_with("现代标准 / 对战") && room.context.notice.is_none());
    room.tap(&[Key::R]);
    assert_eq!(room.screen.table.the_match.terms().seats[0].name, "玩家 1");
}
