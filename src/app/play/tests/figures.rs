//! What the player is told before, during and after a game.

use super::Player;
use crate::app::presentation;
use crate::app::screen::Screen;
use crate::app::test_window::{COUNTDOWN, RACE, TestWindow};
use crate::app::window::Key;
use crate::game::Game;
use crate::ruleset::{Recipe, Ruleset};

#[test]
fn the_rules_choose_the_figures_and_the_player_overrules_them() {
    let rules = "display.figures = ['lines_left', 'burn']";
    let mut window = TestWindow::new(&[]);
    window.race(rules);
    window.drop_after(501, 1);
    window.assert_shows("| LINES LEFT | 2 |");
    window.assert_shows("| 1 | Burn |");
    window.assert_hides("Pieces/s");

    let settings = "[figures]\nburn = false\npieces_per_second = true";
    let mut window = TestWindow::new(&[("settings.toml", settings)]);
    window.race(rules);
    window.drop_after(501, 1);
    window.assert_shows("| LINES LEFT | 2 |");
    window.assert_shows("| 2.00 | Pieces/s |");
    window.assert_hides("Burn");
}

#[test]
fn colours_follow_the_level_and_then_start_again() {
    let color_at = |level: u32| {
        let mut player = Player::playing(&format!(
            "queue.pieces = ['I']\nlevels.start = {level}\n\
             display.palettes = [{{ IO = 'red' }}, {{ I = 'blue' }}]"
        ));
        let mut view = player.view();
        presentation::apply_palette(&mut view, player.play.session.game.rules());
        view.piece.unwrap().tiles[0].color.to_string()
    };
    assert_eq!([1, 2, 3].map(color_at), ["#0000ff", "#ff0000", "#0000ff"]);
}

#[test]
fn a_later_files_own_colours_overrule_the_palettes_that_it_inherits() {
    let color_of_j = |keys: &str| {
        let text = format!("queue.pieces = ['J']\nqueue.randomizer = 'bag'\n{keys}");
        let rules = Recipe::from_toml("Mine", &text).load().unwrap();
        // A replay carries its rules as one text.
        let rules = Ruleset::sealed("stored", &rules.to_toml()).unwrap();
        let mut view = Game::new(&rules, 0).unwrap().view();
        presentation::apply_palette(&mut view, &rules);
        view.queue[0].tiles[0].color.to_string()
    };
    let [own, by_level] = ["#3b6ff0", "#0058f8"];
    for (keys, color) in [
        ("", by_level),
        ("cells.X.color = 'red'", by_level),
        ("cells.S.color = 'red'", own),
        ("pieces.T.color = 'red'", own),
        ("pieces.J.color = 'red'", "#ff0000"),
        (
            "pieces.J.color = 'red'\ndisplay.palettes = [{ J = 'blue' }]",
            "#0000ff",
        ),
    ] {
        let keys = format!("extends = 'nes'\nqueue.odds = false\n{keys}");
        assert_eq!(color_of_j(&keys), color, "{keys}");
    }
    let with_other_kicks = Recipe::built_in("nes").with("srs").load().unwrap();
    assert!(with_other_kicks.tuning.display.palette_at(0).is_some());
}

#[test]
fn results_lead_with_the_stat_that_the_rules_name() {
    let script =
        r#"scripts = [{ name = "s", text = 'fn draw(game, hud) { hud.stat("Gems", 7); }' }]"#;
    for (keys, lead) in [
        ("", "| TIME | 0:00.30 |"),
        ("display.lead = 'gems'", "| GEMS | 7 |"),
    ] {
        let mut window = TestWindow::new(&[]);
        window.race(&format!("{script}\n{keys}"));
        window.drop_after(101, 3);
        window.wait(1000);
        window.assert_shows(&format!("Goal reached  ★ {lead}"));
    }
}

#[test]
fn a_timed_game_ends_in_time_up_and_doing_nothing_earns_no_star() {
    let mut window = TestWindow::new(&[]);
    let rules = "extends = 'guideline'\ngoal.time = '2s'";
    window.play(Recipe::from_toml("Timed", rules));
    window.wait(3000);
    window.assert_title_has("time up");
    window.assert_shows("TIME UP");
    window.assert_hides("★");
}

#[test]
fn the_countdown_states_the_goal() {
    let mut window = TestWindow::new(&[]);
    let play = window.prepare_game(Recipe::from_toml("Race", RACE));
    window.show(play);
    window.assert_shows("| 3 lines |");
    window.wait(COUNTDOWN);
    window.assert_hides("| 3 lines |");
}

#[test]
fn a_disabled_button_says_so_once() {
    let mut player = Player::playing("hold.enabled = false");
    player.tap(&[Key::Left, Key::C]);
    let notice = player.take_notice().unwrap();
    assert_eq!(notice, "“Hold” does nothing under these rules");
    player.tap(&[Key::C]);
    assert_eq!(player.take_notice(), None);
}

#[test]
fn splits_compare_with_the_best_game_so_far() {
    let mut player = Player::playing(&RACE.replace("extends = 'guideline'", ""));
    // Each try has a drop after every so many milliseconds, and gives the split at its second line.
    let mut split_in_try = |milliseconds: u64| {
        player.tick_every(0, 1);
        player.play.best_run.as_ref().unwrap().wait();
        let mut splits = Vec::new();
        for _ in 0..3 {
            player.tick_every(milliseconds / 10, 10);
            player.tap(&[Key::Space]);
            let best = player.play.best_run.as_ref().unwrap();
            splits.push(best.split_of(&player.play.session.tally));
        }
        assert!(player.play.title().starts_with("you win"));
        player.tick_every(100, 10);
        player.tap(&[Key::R]);
        while player.play.title().starts_with("ready") {
            player.tick_every(100, 1);
        }
        splits[1].map(|split| split.difference)
    };
    let splits = [1000, 1500, 500, 1000].map(&mut split_in_try);
    assert_eq!(splits, [None, Some(1000), Some(-1000), Some(1000)]);
}

#[test]
fn a_released_best_is_still_the_one_to_beat() {
    let files = [
        (
            "records.toml",
            include_str!("../../../../tests/released/records.toml"),
        ),
        (
            "settings.toml",
            include_str!("../../../../tests/released/settings.toml"),
        ),
    ];
    let mut window = TestWindow::new(&files);
    window.play(Recipe::built_in("guideline").mode("ultra"));
    assert_eq!(window.take_notice(), None);
    window.wait(121_000);
    window.assert_title_has("Guideline / Ultra");
    window.assert_shows(" 230 |");
}
