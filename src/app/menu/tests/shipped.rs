//! What must hold for every shipped game in the menu.

use std::collections::BTreeSet;

use super::*;
use crate::app::menu::catalog::Selection;
use crate::app::menu::option::Edit;
use crate::app::menu::options::Target;
use crate::app::wording::tests::{has_english, in_chinese};
use crate::engine::Button;

/// Each ruleset alone, and each mode on the default ruleset.
fn each_file(fixture: &mut Fixture, check: fn(&mut Fixture)) {
    for column in [Column::Modes, Column::Rulesets] {
        for (index, row) in fixture.rows(column).iter().enumerate() {
            if row.kind != RowKind::Heading {
                fixture.menu.lists[Column::Modes as usize].selected = 0;
                fixture.menu.lists[column as usize].selected = index;
                fixture.tick();
                check(fixture);
            }
        }
    }
}

fn assert_is_plain(sentence: &str) {
    let is_one_sentence = sentence.ends_with('.') && !sentence.contains('\n');
    let is_code = ["--set", "-->", "`", ".rhai", ".toml"].map(|it| sentence.contains(it));
    assert!(is_one_sentence && !is_code.contains(&true), "{sentence}");
}

/// Whatever is typed, the game plays, or its option or its script says what is wrong.
fn check_value(fixture: &Fixture) {
    match fixture.start_game() {
        Ok(mut game) => {
            for _ in 0..5 {
                game.press(Button::HardDrop);
                game.release(Button::HardDrop);
                game.step();
                game.view();
            }
            assert!(game.error().is_none(), "{:?}", game.error());
        }
        Err(sentence) => {
            assert_is_plain(&sentence);
            let gives_cause = sentence.contains("must be") || sentence.contains("played: ");
            assert!(gives_cause, "{}: {sentence}", fixture.menu.title());
        }
    }
}

#[test]
fn every_option_plays_or_gets_a_plain_sentence_whatever_is_typed() {
    const SILLY: &str = "0 -1 1.5 99999999999999999999 999999999 0s 1e9 nan \" x=y 四 24h";
    each_file(&mut Fixture::with_files(&[]), |fixture| {
        for index in 0..fixture.menu.chosen.as_ref().unwrap().options.len() {
            let typed = SILLY
                .split(' ')
                .map(|it| it.chars().map(Edit::Type).collect());
            // The ends of a range are reached from far outside it.
            let to_end = |text: &str, step| {
                let typed = text.chars().map(Edit::Type);
                typed.chain([Edit::Step(step)]).collect()
            };
            let others: [Vec<_>; 5] = [
                to_end("0", -1),
                to_end("9999999999", 1),
                vec![Edit::Erase; 9],
                vec![Edit::Step(-1)],
                vec![Edit::Step(1)],
            ];
            let mut tried = BTreeSet::new();
            for edits in typed.chain(others) {
                let options = &mut fixture.menu.chosen.as_mut().unwrap().options;
                for edit in edits {
                    options.edit(index, edit);
                }
                let (target, option) = &options.entries[index];
                if *target != Target::Rotation && tried.insert(option.value()) {
                    check_value(fixture);
                }
                let options = &mut fixture.menu.chosen.as_mut().unwrap().options;
                options.edit(index, Edit::Reset);
            }
        }
    });
}

#[test]
fn every_pair_that_is_refused_says_why_in_both_languages() {
    let fixture = Fixture::with_files(&[]);
    let catalog = &fixture.menu.catalog;
    let mut refusals = Vec::new();
    for ruleset in 0..catalog.rulesets.len() {
        for mode in (0..catalog.modes.len()).map(Some) {
            let rules = catalog.recipe(Selection { ruleset, mode }).unwrap().load();
            refusals.extend(rules.and_then(|rules| Game::new(&rules, 0)).err());
        }
    }
    assert!(refusals.len() > 40);
    for error in &refusals {
        let sentence = crate::app::wording::plain_sentence(error);
        assert_is_plain(&sentence);
        assert!(sentence.starts_with("This cannot be played: "), "{error}");
    }
    in_chinese();
    for error in &refusals {
        let sentence = crate::app::wording::plain_sentence(error);
        assert!(!has_english(&sentence), "{sentence}");
    }
}

#[test]
fn no_english_is_left_in_chinese() {
    in_chinese();
    each_file(&mut Fixture::with_files(&[]), |fixture| {
        let mut texts = fixture.text_on_screen();
        texts.push(fixture.menu.title());
        let options = &fixture.menu.chosen.as_ref().unwrap().options;
        for (_, option) in &options.entries {
            assert!(!option.help.is_empty(), "{}", option.label);
            texts.extend([&option.label, &option.help, option.shown_value()].map(str::to_owned));
            // A default that is free text is translated only as it is drawn.
            if option.shows_default_text() {
                texts.pop();
            }
        }
        texts.retain(|text| has_english(text));
        assert_eq!(texts, [""; 0], "{}", fixture.menu.title());
    });
}
