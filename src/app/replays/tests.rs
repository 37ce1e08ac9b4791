//! Tests that play a game and then watch its replay, with no window.

use super::{ReplayList, Viewer};
use crate::app::deadline::TimeSlice;
use crate::app::play::Play;
use crate::app::shell::Shell;
use crate::app::signal::Signal;
use crate::app::test_window::{COUNTDOWN, RACE, TestWindow};
use crate::app::window::Key;
use crate::bot::Bot;
use crate::game::{Game, Playback, Replay};
use crate::ruleset::Recipe;

impl TestWindow {
    /// Starts a race, and waits out the countdown.
    fn racing(files: &[(&str, &str)], prepare: impl FnOnce(&mut Play)) -> Self {
        let mut player = Self::new(files);
        let mut play = player.prepare_game(Recipe::from_toml("Race", RACE));
        prepare(&mut play);
        player.show(play);
        player.wait(COUNTDOWN);
        player
    }

    /// Opens the replay of a race that had a drop after 4, 8 and 12 seconds.
    fn watching() -> Self {
        let mut player = Self::racing(&[], |_| ());
        player.drop_after(4001, 3);
        player.wait(1000);
        player.tap(&[Key::Down, Key::Down, Key::Enter]);
        player
    }

    /// Opens a replay's text in a viewer whose ticks have time for only one frame or input each.
    fn watching_slowly(text: &str) -> Self {
        let mut player = Self::new(&[]);
        player.shell.context.slice = TimeSlice::ONE_STEP;
        let playback = Playback::new(Replay::parse("slow", text).unwrap()).unwrap();
        let recording = super::Recording::Game(Box::new(playback));
        let viewer = Viewer::new(recording, &player.shell.context);
        player.shell = Shell::new(player.shell.context, Some(Box::new(viewer)));
        player
    }

    /// Leaves every screen, and returns the length of the one replay that is then stored.
    fn quit_with_one_replay(&mut self) -> u64 {
        self.shell.quit();
        assert_eq!(self.verified_replay_count(), 1);
        let (_, path) = &self.shell.context.store.replays()[0];
        Replay::load(path).unwrap().frames()
    }

    fn record_count(&self) -> usize {
        let records = self.shell.context.store.records().unwrap();
        let contests = records.contests.iter();
        contests.map(|contest| contest.records.len()).sum()
    }

    /// Counts the stored replays, and checks that each is complete and plays as it was recorded.
    fn verified_replay_count(&self) -> usize {
        let replays = self.shell.context.store.replays();
        for (_, path) in &replays {
            let mut playback = Playback::new(Replay::load(path).unwrap()).unwrap();
            assert!(playback.replay().is_whole() && playback.first_difference().is_none());
        }
        replays.len()
    }
}

#[test]
fn the_viewer_pauses_steps_seeks_and_changes_speed() {
    let mut player = TestWindow::watching();
    player.wait(1005);
    player.tap(&[Key::Space]);
    player.wait(1000);
    player.assert_title_has("paused - frame 60 - lines 0");
    player.tap(&[Key::Period, Key::Period, Key::Comma, Key::Right]);
    player.assert_title_has("paused - frame 361 - lines 1");
    player.tap(&[Key::End]);
    player.assert_title_has("won - frame 720 - lines 3");
    player.tap(&[Key::Left]);
    player.assert_title_has("paused - frame 420 - lines 1");
    player.tap(&[Key::Home, Key::Up, Key::Up, Key::Up, Key::Space]);
    player.wait(901);
    player.tap(&[Key::Space]);
    player.assert_title_has("paused - frame 540 - lines 2");
    player.shell.draw((400, 300));
    player.shell.signal(Signal::Click(100, 283));
    player.assert_title_has("paused - frame 180 - lines 0");
}

#[test]
fn a_game_taken_over_after_seeks_is_recorded_from_its_start_and_sets_no_record() {
    let mut player = TestWindow::watching();
    player.tap(&[Key::End]);
    player.assert_title_has("won");
    player.tap(&[Key::T, Key::Home, Key::Right, Key::Right]);
    player.assert_title_has("replay - playing - lines 2");
    player.tap(&[Key::T]);
    player.drop_after(1300, 1);
    player.assert_title_has("you win - lines 3");
    assert_eq!(
        (player.record_count(), player.verified_replay_count()),
        (1, 2)
    );

    player.tap(&[Key::R]);
    player.assert_title_has("ready - lines 2");
    player.drop_after(1300, 1);
    player.assert_title_has("you win - lines 3");
    player.assert_shows("| Single | 3 |");
    assert_eq!(
        (player.record_count(), player.verified_replay_count()),
        (1, 3),
        "a retry goes back to where the replay was taken over"
    );
    player.tap(&[Key::M]);
    player.assert_title_has("menu");
}

#[test]
fn games_that_are_left_stepped_or_played_by_a_bot_are_recorded_and_set_no_record() {
    let mut player = TestWindow::racing(&[], |_| ());
    player.drop_after(100, 1);
    player.tap(&[Key::R]);
    player.wait(500);
    player.tap(&[Key::F4, Key::F4, Key::P]);
    player.drop_after(1300, 3);
    player.assert_title_has("you win");
    assert_eq!(
        (player.record_count(), player.verified_replay_count()),
        (0, 2)
    );

    let mut player = TestWindow::racing(&[], |play| {
        play.session.bot = Some(Bot::built_in(&play.session.game, None))
    });
    player.wait(3000);
    player.assert_title_has("you win");
    assert_eq!(
        (player.record_count(), player.verified_replay_count()),
        (0, 1)
    );
}

#[test]
fn play_goes_on_when_nothing_can_be_stored() {
    let files = [
        ("replays", "not a folder"),
        ("records.toml", "version = 9"),
        ("settings.toml", "volume = ["),
    ];
    let mut player = TestWindow::racing(&files, |_| ());
    let notice = |player: &TestWindow| player.shell.context.notice.as_ref().unwrap().text.clone();
    assert!(notice(&player).starts_with("settings.toml:1"));
    player.drop_after(1000, 2);
    assert!(notice(&player).contains("replays"));
    player.drop_after(1000, 1);
    player.assert_title_has("you win");
    assert!(notice(&player).contains("from a newer tetris"));
}

/// The replay of 400 frames under a script, with a turn before the first.
fn record_with_script(script: &str) -> String {
    let rules = format!("extends = 'guideline'\nscripts = [{{ name = 's', text = '{script}' }}]");
    let mut game = Game::new(&Recipe::from_toml("Idle", &rules).load().unwrap(), 4).unwrap();
    game.press(crate::Button::Cw);
    for _ in 0..400 {
        game.step();
    }
    Replay::record(&game).unwrap()
}

#[test]
fn a_slow_replay_says_so_and_pauses_without_running_a_backlog() {
    let mut player = TestWindow::watching_slowly(&record_with_script(""));
    player.wait(2000);
    assert!(player.take_notice().unwrap().contains("too slow"));
    player.tap(&[Key::Space]);
    player.assert_title_has("paused - frame 20 ");
}

#[test]
fn taking_over_during_a_seek_waits_for_it_unless_asked_again_or_sent_elsewhere() {
    let replay = record_with_script("");
    let mut player = TestWindow::watching_slowly(&replay);
    player.tap(&[Key::Right, Key::T]);
    assert!(player.shell.title().contains("replay"));
    player.assert_title_has("ready");
    assert_eq!(player.quit_with_one_replay(), 300);

    let mut player = TestWindow::watching_slowly(&replay);
    player.tap(&[Key::End]);
    player.wait(1000);
    player.tap(&[Key::T, Key::T]);
    assert!(player.shell.title().contains("ready"));
    assert_eq!(player.quit_with_one_replay(), 10);

    let mut player = TestWindow::watching_slowly(&replay);
    player.tap(&[Key::End, Key::T, Key::Left]);
    player.assert_title_has("replay");
}

#[test]
fn a_game_taken_over_from_a_replay_that_differs_has_a_replay_that_does_not() {
    let replay = record_with_script("fn on_frame(game) { game.score += 1; }");
    let mut player = TestWindow::watching_slowly(&replay.replace("+= 1", "+= 2"));
    player.tap(&[Key::End, Key::T]);
    player.assert_title_has("ready");
    assert_eq!(player.quit_with_one_replay(), 400);
}

#[test]
fn a_draw_that_fails_is_reported_once_and_the_replay_plays_on() {
    let replay = record_with_script("fn draw(game, hud) { throw 1; }");
    let mut player = TestWindow::watching_slowly(&replay);
    let mut notices = Vec::new();
    for key in [Key::Right, Key::Home, Key::End] {
        player.shell.draw((200, 200));
        player.tap(&[key]);
        player.assert_title_has("replay");
        notices.extend(player.take_notice());
    }
    assert!(matches!(&notices[..], [notice] if notice.contains("threw 1")));
    assert!(player.shell.context.script_failed);
    player.assert_title_has("ended - frame 400");
}

#[test]
fn the_viewer_says_what_space_does_and_ends_on_the_results() {
    let mut player = TestWindow::watching();
    player.assert_shows("| Space | pause |");
    player.tap(&[Key::Space]);
    player.assert_shows("| Space | play |");
    player.assert_hides("YOU WIN");
    player.tap(&[Key::End]);
    player.assert_title_has("won");
    player.assert_shows("| Space | again |");
    player.assert_shows("YOU WIN");
    player.assert_shows("| Single | 3 |");
}

#[test]
fn the_figures_of_a_replay_are_the_same_after_any_seeks() {
    let mut player = TestWindow::new(&[]);
    player.race("display.figures = ['burn']");
    player.drop_after(25_001, 3);
    player.wait(1000);
    player.tap(&[Key::Down, Key::Down, Key::Enter, Key::Space]);
    // The drops are 25, 50 and 75 seconds in, and each key moves by five.
    for (keys, burn) in [
        (&[Key::End, Key::Left][..], 2),
        (&[Key::Left; 5], 1),
        (&[Key::Home], 0),
        (&[Key::Right; 11], 2),
    ] {
        player.tap(keys);
        player.assert_title_has(&format!("lines {burn}"));
        player.assert_shows(&format!("| {burn} | Burn |"));
    }
}

#[test]
fn a_button_is_lit_while_it_is_down_and_for_a_moment_after_a_tap() {
    use crate::Button::{Cw, Left};
    let mut game = Game::new(&Recipe::from_toml("Race", RACE).load().unwrap(), 0).unwrap();
    game.press(Left);
    game.press(Cw);
    game.release(Cw);
    let lit = |game: &Game| [Left, Cw].map(|button| super::keys::is_lit(button, game));
    game.step();
    assert_eq!(lit(&game), [true, true]);
    for _ in 0..10 {
        game.step();
    }
    assert_eq!(lit(&game), [true, false]);
}

/// Watches a race to one piece among so many people, which the first won after 59 frames.
fn watching_a_match(people: usize) -> TestWindow {
    let mut window = TestWindow::new(&[]);
    let recipe = Recipe::built_in("guideline").mode("versus");
    window.open_match(recipe.set("goal.pieces = 1"), people);
    window.tap(&[Key::Enter]);
    window.wait(COUNTDOWN + 1000);
    window.tap(&[Key::W]);
    window.wait(3000);
    window.open(ReplayList::open);
    window.tap(&[Key::Enter]);
    window
}

/// How many boards have their keys beside them, which are those that have their figures.
fn count_large_boards(window: &mut TestWindow) -> usize {
    let text = window.text();
    let count = text.matches("| ⇊ |").count();
    assert_eq!(text.matches("| Attack/min |").count(), count, "{text}");
    count
}

#[test]
fn a_matchs_replay_shows_keys_and_figures_and_after_the_last_round_the_results() {
    let mut window = watching_a_match(2);
    assert_eq!(count_large_boards(&mut window), 2);
    window.wait(2000);
    window.assert_shows("| WINNER |");
    window.assert_hides("PLAYER 1 WINS");
    window.wait(1100);
    window.assert_shows("| PLAYER 1 WINS |");
    window.assert_shows("| Player 1 | 1 | 1.02 | 0.0 | 0.0 | Player 2 | 0 | 0.00 |");
}

#[test]
fn tab_makes_each_board_of_a_crowded_match_the_large_one_in_turn() {
    let mut window = watching_a_match(5);
    window.wait(2000);
    // Only the first has placed a piece.
    for has_pace in [true, false, false, false, false] {
        assert_eq!(count_large_boards(&mut window), 1);
        assert_eq!(window.text().contains("| 1.02 | Pieces/s |"), has_pace);
        window.tap(&[Key::Tab]);
    }
    assert_eq!(count_large_boards(&mut window), 0);
}

#[test]
fn the_list_gives_a_star_to_the_games_that_the_results_do() {
    for (goal, has_star) in [("time = '1s'", false), ("pieces = 1", true)] {
        let mut window = TestWindow::new(&[]);
        let rules = format!("extends = 'guideline'\ngoal.{goal}");
        window.play(Recipe::from_toml("Short", &rules));
        window.drop_after(100, 1);
        window.wait(2000);
        assert_eq!(window.text().contains('★'), has_star, "{goal}");
        window.open(ReplayList::open);
        assert_eq!(window.text().contains('★'), has_star, "{goal}");
    }
}

/// The list of three replays: two of "Race", and one of "Other", which is the newest.
fn list_of_three() -> TestWindow {
    let mut player = TestWindow::new(&[]);
    for name in ["Race", "Race", "Other"] {
        player.race(&format!("name = '{name}'"));
        player.drop_after(100, 3);
        player.wait(1000);
        player.tap(&[Key::M]);
    }
    player.open(ReplayList::open);
    player
}

#[test]
fn the_list_is_filtered_by_game_and_by_what_is_typed() {
    let mut player = list_of_three();
    player.assert_shows("3 OF 3");
    player.tap(&[Key::Right]);
    player.assert_shows("1 OF 3");
    player.assert_title_has("Other");
    player.tap(&[Key::Right]);
    player.assert_shows("2 OF 3");
    player.type_text("OTH");
    player.assert_shows("0 OF 3");
    player.tap(&[Key::Enter, Key::Delete, Key::Right]);
    player.assert_shows("1 OF 3");
    player.tap(&[Key::Escape]);
    player.assert_shows("3 OF 3");
}

#[test]
fn a_replay_is_deleted_only_once_that_is_confirmed_and_its_record_stays() {
    let mut player = list_of_three();
    player.type_text("other");
    for refusal in [Key::Enter, Key::Escape] {
        player.tap(&[Key::Delete]);
        player.assert_shows("It is of a record");
        player.tap(&[refusal]);
        assert_eq!(player.verified_replay_count(), 3);
    }
    player.tap(&[Key::Delete, Key::Down, Key::Enter]);
    player.assert_shows("0 OF 2");
    assert_eq!(player.verified_replay_count(), 2);
    assert_eq!(player.record_count(), 3);
}
