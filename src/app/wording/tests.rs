//! Tests of translations, and of the keys in prompts.

use super::*;
use crate::app::store::Action;
use crate::app::test_window::TestWindow;
use crate::app::window::Key;
use crate::engine::Button;
use crate::game::Game;
use crate::language::Language;
use crate::ruleset::{Part, Recipe, Title, Translations};
use crate::script::Values;
use crate::source::{FileKind, Library, Source};

pub(in crate::app) fn in_chinese() {
    Language::built_in("zh-CN").unwrap().install();
}

/// Whether a text has an English word, other than the names and terms that Chinese players use too.
pub(in crate::app) fn has_english(text: &str) -> bool {
    const KEPT: &str = "Game Boy Grand Master Ti spin min ms Enter Tab Delete";
    let words = text.split(|c: char| !c.is_ascii_alphabetic());
    words
        .filter(|word| word.len() > 1 && !KEPT.split(' ').any(|kept| kept == *word))
        .any(|word| word.contains(char::is_lowercase))
}

fn context() -> Context {
    Context::new(Library::with_folder("no such folder"))
}

fn rules(text: &str) -> Ruleset {
    let text = format!("extends = 'guideline'\n{text}");
    Recipe::from_toml("test", &text).load().unwrap()
}

/// The texts that a script writes out to be drawn, or to refuse with. Each `${..}` becomes a 7.
fn written_texts(script: &Source) -> Vec<String> {
    const CALLS: &str = "stat( meter( banner( notice( .lose( _most( _least( announce(game,";
    let is_quote = |c| c == '"' || c == '`';
    let mut texts = Vec::new();
    for line in script.text.lines() {
        for call in CALLS.split(' ') {
            let argument = line.split_once(call).map(|(_, rest)| rest.trim_start());
            let quoted = argument.and_then(|rest| rest.strip_prefix(is_quote));
            texts.extend(quoted.and_then(|rest| rest.split(is_quote).next()));
        }
        if line.contains("game.require(") {
            let call = line.trim_end_matches([')', ';', ' ', '}']);
            let (rest, quote) = call.split_at(call.len() - 1);
            texts.extend(rest.rsplit(quote).next());
        }
    }
    let fill = |text: &str| {
        let parts = text.split("${").enumerate();
        let after_code = parts.map(|(index, part)| match index {
            0 => part,
            _ => part.split_once('}').unwrap().1,
        });
        after_code.collect::<Vec<_>>().join("7")
    };
    texts.into_iter().map(fill).collect()
}

/// Each shipped file's title, with rules that include the file.
fn shipped() -> Vec<(Title, Ruleset)> {
    let library = Library::default();
    let mut shipped = Vec::new();
    for kind in [FileKind::Ruleset, FileKind::Mode, FileKind::Part] {
        for id in library.list(kind) {
            let file = library.find_listed(kind, &id).unwrap();
            let name = file.name.trim_start_matches("rulesets/");
            let base = Recipe::from_toml("test", "extends = 'guideline'");
            let title = Title::of(&file).unwrap();
            let (title, recipe) = match kind {
                FileKind::Mode => (title, base.mode(name)),
                FileKind::Part => (
                    Part::read(file.clone(), &library).unwrap().title,
                    base.with(name),
                ),
                _ => (
                    title,
                    Recipe::from_toml("test", &format!("extends = '{name}'")),
                ),
            };
            shipped.push((title, recipe.load().unwrap()));
        }
    }
    shipped
}

#[test]
fn every_shipped_file_has_its_own_chinese_for_all_that_it_shows() {
    in_chinese();
    let no_library = Translations::default();
    let mut count = 0;
    for (title, rules) in shipped() {
        let mut texts = vec![title.name.clone(), title.about];
        texts.extend(title.menu.group);
        texts.extend(title.menu.endless);
        texts.extend(rules.scripts().iter().flat_map(written_texts));
        let mut game = Game::new(&rules, 0).unwrap();
        for param in game.scripts().noted_params() {
            assert!(!param.note.help.is_empty(), "{} has no note", param.name);
            texts.extend([param.note.label, param.note.help]);
            if let Values::Choices(choices) = param.note.values {
                texts.extend(choices.into_iter().map(|choice| choice.name));
            }
        }
        let values = game.view().hud.stats.into_iter().map(|(_, value)| value);
        texts.extend(values.filter(|value| has_english(value)));
        texts.retain(|text| text.contains(char::is_alphabetic));
        let phrasebook = Phrasebook::new(Some(&rules), &no_library);
        for text in texts {
            let translation = phrasebook.translate(&text);
            assert!(translation.is_some(), "{} lacks `{text}`", title.name);
            count += 1;
        }
    }
    assert!(count > 400, "{count}");
}

#[test]
fn texts_that_shipped_scripts_work_out_are_translated_too() {
    in_chinese();
    let context = context();
    for (text, chinese) in [
        ("ENLARGE", "放大"),
        ("left to wall", "左移到底"),
        ("soft_drop 3", "软降 3 格"),
        ("missed at 300", "300 级未通过"),
        ("12000 by 4:15", "4:15 前 12000 分"),
        ("Grade GM", "段位 GM"),
        ("Score all you can in 90s", "在 90 秒内尽量多得分"),
        ("Score all you can in 9 lines", "在 9 行内尽量多得分"),
        ("Guideline / DTET / Sprint", "现代标准 / DTET / 竞速"),
        ("Mine / Zen", "Mine / 禅"),
        ("3 / 12", "3 / 12"),
        ("Stand by me", "Stand by me"),
    ] {
        assert_eq!(translate_stored(text, &context), chinese);
    }
}

#[test]
fn a_files_own_phrases_come_first_and_the_closest_language_before_them_all() {
    let rules = rules(
        "[translations.zh]\nGuideline = '甲'\nHot = '乙'\nCold = '丙'\n'{a} then {b}' = '{b}←{a}'\n\
         'Up {n}' = '丁'\n'Up {n} times' = '戊 {n}'\nSprint = ''\n\
         [translations.zh-CN]\nHot = '己'\n[translations.fr]\nWarm = 'Tiède'",
    );
    let context = context();
    assert_eq!(translate("Hot", &rules, &context), "Hot");
    in_chinese();
    for (text, chinese) in [
        ("Guideline", "甲"),
        ("Hot", "己"),
        ("Cold then 2", "2←丙"),
        ("Up 2 times", "戊 2"),
        ("Sprint", "竞速"),
        ("Warm", "Warm"),
    ] {
        assert_eq!(translate(text, &rules, &context), chinese);
    }
}

#[test]
fn a_view_is_translated_even_if_its_rules_came_without_translations() {
    let script = r#"fn on_lock(game, piece) { game.rank_by_most("Grade", 1, "Gold"); game.lose("No retries left"); }
        fn draw(game, hud) { hud.stat("Stage", "Gold"); hud.meter("Zone", 1, 2); hud.banner("Stage 3"); hud.notice("Try again"); }"#;
    let rules = rules(&format!(
        "name = 'Zen'\nscripts = [{{ name = 's', text = '''{script}''' }}]"
    ));
    let stored = Ruleset::sealed("a replay", &rules.to_toml()).unwrap();
    let mut game = Game::new(&stored, 0).unwrap();
    game.press(Button::HardDrop);
    let mut view = game.view();
    in_chinese();
    translate_view(&mut view, &stored, Profile::Alone, &context());
    assert_eq!(view.name, "禅");
    assert_eq!(view.hud.stats, [("关卡".into(), "金块".into())]);
    assert_eq!(view.hud.meters[0].label, "领域");
    assert_eq!(view.hud.banners, ["第 3 关", "再试一次"]);
    let rank = view.rank.unwrap();
    assert_eq!((&*rank.label, rank.text.as_deref()), ("段位", Some("金块")));
    assert_eq!(view.loss, Some(Loss::Script("重试次数已用完".into())));
}

#[test]
fn a_prompt_names_the_key_that_is_bound() {
    let mut context = context();
    let prompt = "Extra 1, [key:hold], Extra 10, [key:jump] or {hold}";
    let named = "Q, C, Extra 10, [key:jump] or {hold}";
    assert_eq!(translate_stored(prompt, &context), named);

    let extra = Action::Game(Button::Extra1);
    let about = "Empty the board with the pieces given; Extra 1 tries again";
    in_chinese();
    context.settings.keys.clear(extra);
    assert!(translate_stored(about, &context).ends_with("按 L2 重来"));
    context.settings.keys.toggle(extra, Key::V);
    assert!(translate_stored(about, &context).ends_with("按 V 重来"));
}

#[test]
fn translations_and_notes_leave_the_fingerprint_alone() {
    let fingerprint = |keys: &str, note: &str| {
        let script = format!("{note}\nconst PARAMS = #{{ a: 1 }};");
        let rules = rules(&format!(
            "scripts = [{{ name = 's', text = '''{script}''' }}]\n{keys}"
        ));
        Game::new(&rules, 0).unwrap().fingerprint()
    };
    let words = "menu = { group = 'A', fixed_level = true }\ntranslations.zh.A = '甲'";
    assert_eq!(fingerprint(words, "/// A [1 to 2]: b"), fingerprint("", ""));
    assert_ne!(fingerprint("goal.lines = 1", ""), fingerprint("", ""));
}

#[test]
fn a_notice_is_drawn_in_place_of_the_windows_praise() {
    let mut window = TestWindow::new(&[]);
    window.play(Recipe::from_toml("test", "extends = 'guideline'").mode("puzzle"));
    window.drop_after(100, 1);
    window.wait(100);
    window.assert_shows("Try again");
    window.tap(&[Key::X, Key::X, Key::Right, Key::Space]);
    window.wait(100);
    window.assert_shows("Stage 2");
    window.assert_hides("PERFECT");

    window.race("");
    window.drop_after(100, 1);
    window.wait(100);
    window.assert_shows("PERFECT");
}
