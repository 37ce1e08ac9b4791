//! Tests of whole screens: their pictures, their words, and the default keys in the manual.

use std::time::Duration;

use super::shell::Shell;
use super::signal::Switch;
use super::store::{Action, Control, Profile, Settings};
use super::test_window::{TestWindow, context_with};
use super::{Launch, Lineup, MatchScreen, Play};
use crate::app::window::Key;
use crate::bot::Player;
use crate::engine::Button;
use crate::ruleset::Recipe;

/// Presses `keys` in a game whose ruleset is the TOML text `rules`, and compares the window with
/// `snapshots/screen-NAME.snap.png`.
fn assert_screen(name: &str, theme: &str, rules: &str, size: (usize, usize), keys: &[Key]) {
    let settings = format!("theme = '{theme}'");
    let (mut context, _home) = context_with(&[("settings.toml", &settings)]);
    let launch = Launch {
        recipe: Recipe::from_toml("test.toml", rules),
        level: None,
        seed: Some(3),
    };
    let play = Play::new(launch, &mut context).unwrap();
    let mut shell = Shell::new(context, Some(Box::new(play)));
    let mut now = Duration::from_millis(1200);
    for &key in keys {
        shell.tick(now);
        shell.set_switch(Switch::Key(key), true);
        shell.set_switch(Switch::Key(key), false);
        now += Duration::from_millis(90);
    }
    shell.tick(now);
    assert_picture(name, &mut shell, size);
}

/// Compares the window with `snapshots/screen-NAME.snap.png`.
fn assert_picture(name: &str, shell: &mut Shell, size: (usize, usize)) {
    shell.draw(size);
    let mut png = Vec::new();
    shell.canvas().write_png(&mut png).unwrap();

    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_binary_snapshot!(&format!("screen-{name}.png"), png));
}

const SOME_MOVES: &[Key] = {
    use Key::*;
    &[
        C, Left, Left, Left, Left, Space, Right, Right, Right, Right, Space, Space, X, Left, Space,
    ]
};

#[test]
fn a_clear_in_progress() {
    use Key::*;
    let rules = "name = 'Bars'\nextends = 'guideline'\nboard.width = 8\n\
                 queue.pieces = ['I']\ngoal.lines = 10";
    assert_screen(
        "clear",
        "midnight",
        rules,
        (560, 480),
        &[Left, Left, Space, Left, Left, Space, Right, Right, Space],
    );
}

#[test]
fn a_wide_board_with_a_chinese_name() {
    let rules = "name = '宽阔 ワイド'\nextends = 'guideline'\nboard = { width = 24, height = 12 }";
    assert_screen("wide", "paper", rules, (720, 440), SOME_MOVES);
}

#[test]
fn pentominoes_for_the_colour_blind() {
    assert_screen(
        "pentomino",
        "contrast",
        "name = 'Five'\nextends = 'pentomino'",
        (560, 480),
        SOME_MOVES,
    );
}

#[test]
fn a_win_and_a_loss() {
    let rules = "name = 'Tall'\nextends = 'guideline'\nboard = { width = 6, height = 30 }";
    assert_screen(
        "won",
        "midnight",
        &format!("{rules}\ngoal.pieces = 4"),
        (720, 440),
        SOME_MOVES,
    );
    assert_screen("lost", "midnight", rules, (400, 440), &[Key::Space; 24]);
}

#[test]
fn a_result_leads_with_its_scripts_figure() {
    let rules = r#"
        name = "Graded"
        extends = "guideline"
        goal.pieces = 4
        [[scripts]]
        name = "graded"
        text = """
        fn on_lock(game, piece) { game.rank_by_most("Grade", game.pieces, `S${game.pieces}`); }
        fn draw(game, hud) {
            hud.stat("Grade", `S${game.pieces}`);
            hud.stat("Next grade", 52000);
            hud.stat("Roll", "not reached");
            hud.stat("Medals", 3);
        }"""
    "#;
    assert_screen("graded", "midnight", rules, (640, 480), SOME_MOVES);
}

#[test]
fn a_match_with_garbage_waiting_and_in_flight() {
    use Key::*;
    let (mut context, _home) = context_with(&[]);
    let rules = "name = 'Duel'\nextends = ['guideline', 'modes/league.toml']\n\
                 board.width = 4\nqueue.pieces = ['I']\nattack.perfect_clear = 3";
    let launch = Launch {
        recipe: Recipe::from_toml("test.toml", rules),
        level: None,
        seed: Some(3),
    };
    let players = vec![Player::Keys; 2];
    let lineup = Lineup {
        players,
        wins_needed: 3,
    };
    let screen = MatchScreen::new(launch, &lineup, &|_, _| Ok(None), &mut context).unwrap();
    let mut shell = Shell::new(context, Some(Box::new(screen)));
    let mut now = Duration::ZERO;
    for (key, milliseconds) in [
        (Enter, 1300),
        (W, 500),
        (Period, 20),
        (Up, 20),
        (W, 500),
        (W, 20),
    ] {
        shell.set_switch(Switch::Key(key), true);
        shell.set_switch(Switch::Key(key), false);
        // An attack leaves on the next frame, and time passes only after that.
        shell.tick(now + Duration::from_millis(20));
        now += Duration::from_millis(milliseconds);
        shell.tick(now);
    }
    shell.tick(now + Duration::from_millis(80));
    assert_picture("match", &mut shell, (800, 440));
}

#[test]
fn each_of_two_people_is_prompted_with_their_own_key() {
    let rules = r#"extends = ["guideline", "modes/versus.toml"]
        scripts = [{ name = "s", text = 'fn draw(game, hud) { hud.banner("Try [key:cw]"); }' }]"#;
    let mut window = TestWindow::new(&[]);
    window.open_duel(Recipe::from_toml("Duel", rules));
    window.assert_shows("| Try G |");
    window.assert_shows("| Try Period |");
    window.assert_hides("Try Up");
}

#[test]
fn the_manual_gives_the_default_keys_of_two_players() {
    let page = include_str!("../../docs/versus.md");
    let settings = Settings::default();
    for action in Button::ALL.iter().copied().map(Action::Game) {
        let [left, right] =
            [0, 1].map(|it| settings.keys_of(Profile::Player(it)).labels(action, 9));
        let row = format!("| {} | {left} | {right} |", action.label());
        assert!(page.contains(&row), "docs/versus.md lacks {row}");
    }
}

#[test]
fn the_manual_gives_the_default_keys() {
    let page = include_str!("../../docs/playing.md");
    let keys = Settings::default().keys;
    for action in Action::all() {
        let names: Vec<_> = keys.controls(action).map(Control::label).collect();
        let row = format!("| {} | {} |", action.label(), names.join(", "));
        assert!(page.contains(&row), "docs/playing.md lacks {row}");
    }
}

#[test]
fn a_key_is_shown_at_once_and_the_clock_alone_at_intervals() {
    let mut window = TestWindow::new(&[]);
    window.race("");
    let is_sent_after = |window: &mut TestWindow, milliseconds| {
        window.wait(milliseconds);
        window.shell.draw((640, 480))
    };
    let sent = [0, 20, 20, 20, 20].map(|wait| is_sent_after(&mut window, wait));
    assert_eq!(sent, [true, false, false, true, false]);
    window.tap(&[Key::X]);
    assert!(is_sent_after(&mut window, 0));
    window.tap(&[Key::P]);
    assert!(is_sent_after(&mut window, 0));
    window.tap(&[Key::K]);
    assert!(!is_sent_after(&mut window, 100), "nothing has changed");
}

/// The words in Latin letters that a Chinese window shows, but for the names of keys.
fn english_on_screen(window: &mut TestWindow) -> Vec<String> {
    const KEPT: &str = "Enter Esc Escape Tab Delete Backspace Shift Ctrl Page Home End Up Down \
                        Language Game Boy spin fumen";
    let text = window.text();
    let lines = text.split(" | ").filter(|line| !line.ends_with(".replay"));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_ascii_alphabetic()));
    let is_word = |word: &&str| word.len() > 2 && word.contains(|c: char| c.is_lowercase());
    let is_kept = |word: &&str| KEPT.split(' ').any(|kept| kept == *word);
    let english = words.filter(is_word).filter(|word| !is_kept(word));
    english.map(str::to_owned).collect()
}

/// The keys that lead from a game of Ultra to each screen in turn, and a word of its Chinese title.
const TOUR: [(&[Key], &str); 16] = {
    use Key::*;
    [
        (&[], "准备"),
        (&[C, Space], "游戏中"),
        (&[P], "已暂停"),
        (&[Down, Down, Down, Enter], "DAS"),
        (&[Tab], "主题"),
        (&[Tab], "与纪录的差距"),
        (&[Tab], "左移"),
        (&[Escape, P], "准备"),
        (&[Space; 30], "游戏结束"),
        (&[Down, Down, Enter], "播放中"),
        (&[End], "回放 - 游戏结束"),
        (&[Escape, M], "菜单"),
        (&[Up, Enter], "纪录"),
        (&[Escape, Right, Enter], "回放"),
        (&[Escape, Right, Right, Enter], "联机"),
        (&[Escape, Down, Right, Right, Down, Enter], "练习"),
    ]
};

#[test]
fn no_screen_is_left_in_english() {
    let mut window = TestWindow::new(&[("settings.toml", "language = 'zh-CN'")]);
    let play = window.prepare_game(Recipe::built_in("guideline").mode("ultra"));
    window.show(play);
    for (keys, title) in TOUR {
        window.tap(keys);
        window.wait(100);
        window.assert_title_has(title);
        assert_eq!(english_on_screen(&mut window), [""; 0], "{title}");
        window.wait(1300);
    }
}

#[test]
fn every_screen_draws_at_any_size_and_keeps_no_pixel_of_the_one_before() {
    const SIZE: (usize, usize) = (333, 257);
    let mut window = TestWindow::new(&[("settings.toml", "reduced_motion = true")]);
    let play = window.prepare_game(Recipe::built_in("guideline").mode("ultra"));
    window.show(play);
    for (keys, title) in TOUR {
        window.tap(keys);
        window.wait(100);
        window.shell.draw(SIZE);
        let patched = window.shell.canvas().clone();
        // A change of size paints everything anew.
        for size in [(0, 0), (1, 700), (700, 1), (33, 31), SIZE] {
            window.shell.draw(size);
        }
        assert!(*window.shell.canvas() == patched, "{title}");
        window.wait(1300);
    }
}
