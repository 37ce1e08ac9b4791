//! The tools' keys, leaving, and the words on the screen.

use super::fumens::lesson;
use super::*;
use crate::app::practice::tools::ToolKeys;
use crate::app::store::{Action, Control};
use crate::engine::Button;
use crate::language::Language;

#[test]
fn every_tool_has_a_button_in_the_smallest_window_and_a_key_that_the_manual_lists() {
    let mut user = User::guideline();
    user.paste(&lesson(""));
    let lines = user.text_on_screen();
    let keys = ToolKeys::new(&user.context.settings);
    let manual = include_str!("../../../../docs/practice.md");
    let window = user.painter.scene.bounds();
    for &tool in Tool::ALL {
        let mut targets = user.practice.targets.iter();
        let (rect, _) = targets.find(|(_, it)| *it == Target::Tool(tool)).unwrap();
        assert!(rect.h >= 20 && rect.intersection(window) == *rect, "{tool}");
        let key = keys.label(tool);
        assert!(lines.contains(&key), "{tool}");
        assert!(manual.contains(&format!("| `{key}`")), "{tool}");
    }
}

#[test]
fn a_key_that_is_bound_to_play_gives_way_to_another() {
    let mut user = User::guideline();
    let left = Action::Game(Button::Left);
    for key in [Key::U, Key::G, Key::F2, Key::Key1] {
        user.context.settings.keys.toggle(left, key);
    }
    let keys = ToolKeys::new(&user.context.settings);
    assert_eq!(keys.label(Tool::Undo), Key::Backspace.label());
    assert_eq!(keys.label(Tool::Gravity), "2");
    user.paint(&[(0, 0)]);
    user.tap(&[Key::U, Key::G]);
    assert_eq!(user.rows(), ["#........."]);
    assert!(!user.practice.editor.has_gravity());
    user.tap(&[Key::Key2]);
    assert!(user.practice.editor.has_gravity());
}

#[test]
fn unsaved_work_is_left_only_when_asked_twice_running() {
    let mut user = User::guideline();
    assert!(matches!(user.click(Tool::Leave), Transition::Back));
    user.paint(&[(0, 0)]);
    user.tap(&[Key::Escape, Key::Left, Key::Escape]);
    assert!(user.notice().contains("not saved"));
    let transition = user.signal(Signal::Down(Switch::Key(Key::Escape)));
    assert!(matches!(transition, Transition::Back));
}

#[test]
fn a_long_comment_scrolls() {
    let mut user = User::guideline();
    user.paste(&lesson(&format!("{}END", "line\n".repeat(12))));
    assert!(!user.text_on_screen().contains(&"END".to_owned()));
    let (rect, _) = *user.practice.targets.last().unwrap();
    user.signal(Signal::Point(rect.x, rect.y));
    for _ in 0..20 {
        user.signal(Signal::Scroll(1));
    }
    user.assert_shows("END");
}

#[test]
fn no_english_is_left_in_chinese() {
    Language::built_in("zh-CN").unwrap().install();
    let mut user = User::on(built_in("guideline").set("name='规则'"));
    let mut texts = vec![user.practice.title()];
    user.paste(&lesson("#Q=[I](T)O"));
    for key in [
        Key::H,
        Key::G,
        Key::K,
        Key::N,
        Key::Escape,
        Key::B,
        Key::Escape,
        Key::Escape,
    ] {
        user.hold(key, 1);
        texts.extend(user.text_on_screen());
        texts.push(user.notice().to_owned());
    }
    user.enter(Key::N, "X");
    texts.extend(user.text_on_screen());
    user.tap(&[Key::Escape, Key::H]);
    while !user.practice.editor.is_over() {
        user.play(&[Key::Space]);
    }
    texts.extend(user.text_on_screen());

    let names = ["fumen", "Tab", "Escape", "Esc", "Enter"];
    for text in texts {
        let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
        let is_english = |word: &&str| {
            word.len() > 1 && !names.contains(word) && word.contains(|c| !"IOTSZJL".contains(c))
        };
        assert_eq!(words.find(is_english), None, "in `{text}`");
    }
}

#[test]
fn a_notice_takes_the_place_of_the_status_until_play_goes_on() {
    let mut user = User::guideline();
    user.hold(Key::K, 1);
    let lines = user.text_on_screen();
    assert!(!lines.iter().any(|line| line.contains("paints")));
    user.tap(&[Key::Left]);
    user.assert_shows("paints");
}

#[test]
fn cells_of_one_colour_are_told_apart_by_their_letters() {
    let has_letter = |ruleset| {
        let lines = User::on(built_in(ruleset)).text_on_screen();
        lines.contains(&"T".to_owned())
    };
    assert!(has_letter("nes") && !has_letter("guideline"));
}

#[test]
fn the_live_figures_are_shown_and_follow_undo_and_redo() {
    let rules = built_in("guideline")
        .set("board.width=4")
        .set("queue.pieces=['I']")
        .set("display.figures=['burn']");
    let mut user = User::on(rules);
    let burn = |user: &mut User| {
        let lines = user.text_on_screen();
        let label = lines.iter().position(|line| line == "Burn").unwrap();
        lines[label - 1].clone()
    };
    user.play(&[Key::Space; 3]);
    assert_eq!(burn(&mut user), "3");
    user.tap(&[Key::U, Key::U]);
    assert_eq!(burn(&mut user), "1");
    user.tap(&[Key::Y]);
    assert_eq!(burn(&mut user), "2");
}
