//! Replays: writing, reading, verifying and seeking.

use std::fs::File;

use serde_json::Value;
use tetris::{Button, Game, Input, Painter, Playback, Recipe, Replay, Setup, Status};

use crate::support::{CommandOutput, TempFolder, assert_snapshot};

/// A game of dig after so many frames of [`play_until`].
fn play_dig(frames: u64) -> Game {
    let rules = Recipe::built_in("guideline")
        .mode("dig")
        .set("board.height=60")
        .load()
        .unwrap();
    let mut game = Game::start(&rules, &Setup::new(u64::MAX).level(3)).unwrap();
    play_until(&mut game, frames, |_| ());
    game
}

/// Plays until `last_frame` or the end of the game, with buttons that go down and up in a fixed
/// pattern.
fn play_until(game: &mut Game, last_frame: u64, mut after_frame: impl FnMut(&mut Game)) {
    use Button::*;
    let buttons = [Left, Cw, Right, Hold, HardDrop, Ccw];
    while game.frame() < last_frame && game.status() == Status::Playing {
        game.step();
        if game.frame().is_multiple_of(5) {
            let button = buttons[(game.frame() / 5 * 7 % 11 % 6) as usize];
            if game.is_down(button) {
                game.release(button);
            } else {
                game.press(button);
            }
        }
        after_frame(game);
    }
}

fn parse_playback(text: &str) -> Playback {
    Playback::new(Replay::parse("", text).unwrap()).unwrap()
}

/// Runs `tetris replay --verify` on a replay, in a folder with no other file.
fn run_verify(text: impl AsRef<[u8]>) -> CommandOutput {
    let folder = TempFolder::empty();
    folder.write("game.replay", text);
    folder.run(&["replay", "game.replay", "--verify"])
}

/// The replay with a change to the JSON on one line, counted from 0.
fn edit_line(text: &str, line: usize, change: impl FnOnce(&mut Value)) -> String {
    let mut lines: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    change(&mut lines[line]);
    lines.iter().map(|line| format!("{line}\n")).collect()
}

#[test]
fn a_recorded_game_verifies_with_no_other_file() {
    let script = "fn on_lock(game, piece) { game.score += 1000; }";
    let folder = TempFolder::with(&[("bonus.rhai", script)]);
    let rules = Recipe::from_toml("game", "extends = 'guideline'")
        .script(folder.path("bonus.rhai").to_str().unwrap())
        .load()
        .unwrap();
    let mut game = Game::start(&rules, &Setup::new(1).queue("O").board("########..")).unwrap();
    game.input(Input::Act(Button::HardDrop));
    let text = Replay::record(&game).unwrap();
    assert!(
        !text.contains(folder.path("").to_str().unwrap()),
        "a replay gives away no path"
    );
    let output = run_verify(text);
    assert_eq!(output.status, 0, "{}", output.stderr);
    let totals = format!("score {}, lines 0, pieces 1", game.score());
    assert!(output.stdout.contains(&totals), "{}", output.stdout);
    assert!(game.score() > 1000);
}

#[test]
fn verifying_names_the_first_frame_that_differs() {
    let text = Replay::record(&play_dig(300)).unwrap();
    let extra_press = edit_line(&text, 4, |line| {
        let inputs = line["inputs"].as_str().unwrap();
        line["inputs"] = inputs.replacen(" 135", " 132+soft_drop 135", 1).into();
    });
    let higher_score = edit_line(&text, 7, |line| line["end"]["score"] = 999_999.into());
    let other_hash = edit_line(&text, 3, |line| line["hash"] = "0123456789abcdef".into());
    let other_seed = edit_line(&text, 1, |line| line["setup"]["seed"] = 5.into());
    for (text, frame) in [
        (extra_press, 133),
        (higher_score, 300),
        (other_hash, 120),
        (other_seed, 1),
    ] {
        let output = run_verify(text);
        assert_eq!(output.status, 1);
        let message = format!("differs from its recording at frame {frame}\n");
        assert!(output.stderr.contains(&message), "{}", output.stderr);
    }
}

#[test]
fn a_change_that_only_a_script_remembers_is_a_difference() {
    let script = "fn on_frame(game) { if game.frame == 77 { this.grade = 1; } }";
    let toml =
        format!("extends = 'guideline'\nscripts = [{{ name = 'grade.rhai', text = '{script}' }}]");
    let mut game = Game::new(&Recipe::from_toml("graded.toml", &toml).load().unwrap(), 0).unwrap();
    play_until(&mut game, 100, |_| ());
    let text = Replay::record(&game)
        .unwrap()
        .replace("this.grade = 1", "this.grade = 2");
    assert_eq!(parse_playback(&text).first_difference(), Some(77));
}

#[test]
fn a_replay_cut_off_anywhere_keeps_its_whole_seconds() {
    let text = Replay::record(&play_dig(200)).unwrap();
    let header_end = text.find("{\"frame\"").unwrap();
    for cut in (header_end..text.len() - 1).step_by(41) {
        let mut playback = parse_playback(&text[..cut]);
        // Each line is a second, and one that lacks only its newline still counts.
        let seconds = text[header_end..=cut].matches('\n').count() as u64;
        assert_eq!(playback.first_difference(), None);
        assert_eq!(playback.replay().frames(), 60 * seconds);
        assert!(!playback.replay().is_whole());
    }
}

#[test]
fn a_replay_that_is_cut_off_inside_a_character_keeps_its_whole_seconds() {
    let text = Replay::record(&play_dig(130)).unwrap();
    let last_line = text.trim_end().rfind('\n').unwrap() + 1;
    let cut_off = format!(
        "{}{{\"end\":{{\"rank\":{{\"label\":\"段",
        &text[..last_line]
    );
    let output = run_verify(&cut_off.as_bytes()[..cut_off.len() - 1]);
    assert_eq!(output.status, 0, "{}", output.stderr);
    assert!(output.stdout.contains("120 frames"), "{}", output.stdout);
}

#[test]
fn an_input_that_is_out_of_order_is_pointed_at_and_not_one_that_ends_like_it() {
    let text = Replay::record(&play_dig(130)).unwrap();
    let text = edit_line(&text, 2, |line| line["inputs"] = "15+left 5+left".into());
    let error = Replay::parse("game.replay", &text).unwrap_err();
    let (_, _, column) = error.location().unwrap();
    let space = text.lines().nth(2).unwrap().find(" 5+left").unwrap();
    assert_eq!(column, space + 2);
}

#[test]
fn a_replay_saved_by_a_windows_editor_verifies() {
    let text = Replay::record(&play_dig(100)).unwrap();
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    assert_eq!(run_verify(windows).stdout, run_verify(text).stdout);
}

#[test]
fn watching_twice_with_seeks_ends_the_same() {
    let mut game = play_dig(0);
    let mut views = vec![game.view()];
    play_until(&mut game, 900, |game| views.push(game.view()));
    let folder = TempFolder::with(&[("game.replay", &Replay::record(&game).unwrap())]);
    let mut playback = Playback::new(Replay::load(folder.path("game.replay")).unwrap()).unwrap();

    let in_order: Vec<u64> = (0..=900).collect();
    let with_jumps: Vec<u64> = (0..=900)
        .step_by(10)
        .flat_map(|frame| [frame * 37 % 901, frame])
        .collect();
    for frames in [in_order, with_jumps] {
        for frame in frames {
            playback.seek(frame);
            assert_eq!(playback.view(), views[frame as usize], "frame {frame}");
        }
        assert_eq!(playback.first_difference(), None);
    }
}

#[test]
fn a_script_that_fails_in_a_replay_is_reported() {
    let script = "fn on_frame(game) { if game.frame == 9 { loop {} } }";
    let toml =
        format!("extends = 'guideline'\nscripts = [{{ name = 'loop.rhai', text = '{script}' }}]");
    let mut game = Game::new(&Recipe::from_toml("loop.toml", &toml).load().unwrap(), 0).unwrap();
    play_until(&mut game, 20, |_| ());
    let output = run_verify(Replay::record(&game).unwrap());
    assert_eq!(output.status, 1);
    assert!(
        output.stderr.contains("used up the budget") && !output.stderr.contains("differs"),
        "{}",
        output.stderr
    );
}

#[test]
fn unusable_replays_are_refused_with_the_cause() {
    let text = Replay::record(&play_dig(130)).unwrap();
    let set = |line, key: &str, value: Value| edit_line(&text, line, |line| line[key] = value);
    let script = |text: String| serde_json::json!({ "name": "big.rhai", "text": text });
    let over_a_mebibyte = (1 << 20) + 1;
    let over_a_day = 60 * 3600 * 24 + 1;
    let cases = [
        String::new(),
        "name = 'A ruleset'".to_owned(),
        set(0, "version", 3.into()),
        set(0, "name", 7.into()),
        text.lines().next().unwrap().to_owned(),
        set(1, "rules", "extends = 'secret.toml'".into()),
        set(1, "rules", "#".repeat(over_a_mebibyte).into()),
        set(
            1,
            "scripts",
            vec![script(" ".repeat(over_a_mebibyte))].into(),
        ),
        set(1, "scripts", vec![script(String::new()); 17].into()),
        set(2, "frame", over_a_day.into()),
        set(2, "frame", "one".into()),
        set(2, "inputs", "5+jump".into()),
        set(2, "inputs", "left".into()),
        set(2, "inputs", "9+left 5-left".into()),
        set(3, "checks", "00".into()),
        set(3, "checks", "+0".repeat(60).into()),
        set(3, "checks", ("00".repeat(60) + "zz").into()),
        set(3, "checks", ("00".repeat(59) + "0").into()),
        set(3, "hash", "\u{1b}[2J".into()),
        format!("{text}{}\n", text.lines().last().unwrap()),
        set(0, "revision", 0.into()),
        edit_line(&text, 1, |line| line["setup"]["board"] = "Q".into()),
        set(2, "inputs", "0^0,x".into()),
        set(2, "inputs", "0=queue,300".into()),
        format!("{text}{}", " ".repeat(32 << 20)),
    ];
    let reports = cases.map(|text| {
        let error = Replay::parse("game.replay", &text).unwrap_err();
        let location = error.location().map(|(file, line, _)| (file, line));
        format!("{location:?}: {}\n", error.message())
    });
    assert_snapshot("replay-refusals", &reports.concat());
    assert_eq!(run_verify("name = 'A ruleset'").status, 2);
}

/// Both values come from a separate program, written from `docs/formats.md`.
#[test]
fn the_bag_and_the_state_hash_are_as_specified() {
    let script = r#"fn on_start(game) { this.b = [true, 'x', ()]; this.a = "hi"; this.c = -2; }"#;
    let recipe = Recipe::built_in("guideline").set(format!(
        "scripts = [{{ name = 'a.rhai', text = '''{script}''' }}]"
    ));
    let setup = Setup::new(1).board("..#.......").queue("T");
    let mut game = Game::start(&recipe.load().unwrap(), &setup).unwrap();
    game.press(Button::Extra1);
    let text = Replay::record(&game).unwrap();
    assert!(text.contains(r#""hash":"ad9acff4038b5840""#));

    let rules = Recipe::built_in("guideline")
        .set("queue.previews=13")
        .load()
        .unwrap();
    let view = Game::new(&rules, 1).unwrap().view();
    let dealt: String = view
        .piece
        .iter()
        .chain(&view.queue)
        .map(|piece| &*piece.name)
        .collect();
    assert_eq!(dealt, "OJZTSLIITJOLZS");
}

#[test]
fn a_clip_lasts_as_long_as_its_play_and_ends_on_the_last_frame() {
    let text = Replay::record(&play_dig(100)).unwrap();
    let folder = TempFolder::with(&[("a.replay", &text)]);
    let export = |rest: &[&str]| folder.run(&[&["replay", "a.replay", "--gif"], rest].concat());
    assert_eq!(export(&["a.gif", "--from", "1s", "--to", "72"]).status, 0);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = File::open(folder.path("a.gif")).unwrap();
    let decoder = options.read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let height = usize::from(decoder.height());
    // Each frame of the GIF is a band of whole rows, transparent where nothing has changed.
    let mut screen = vec![[0; 4]; width * height];
    let mut delays = Vec::new();
    for frame in decoder.into_iter().map(Result::unwrap) {
        let band = &mut screen[usize::from(frame.top) * width..];
        let (pixels, _) = frame.buffer.as_chunks();
        for (shown, &pixel) in band.iter_mut().zip(pixels) {
            let [_, _, _, alpha] = pixel;
            if alpha > 0 {
                *shown = pixel;
            }
        }
        delays.push(frame.delay);
    }
    assert_eq!(
        delays,
        [4, 4, 4, 4, 4, 200],
        "twelve frames are twenty hundredths of a second"
    );

    // A GIF has few colours, so its last picture is only close to the painter's.
    let is_far = |rgba: [u8; 4], painted: u32| {
        let [_, rgb @ ..] = painted.to_be_bytes();
        (0..3).any(|channel| rgba[channel].abs_diff(rgb[channel]) > 60)
    };
    let mut painter = Painter::new(width, height);
    let expected = painter.draw(&play_dig(72).view()).pixels();
    let far_pixels = screen
        .iter()
        .zip(expected)
        .filter(|&(&shown, &painted)| is_far(shown, painted));
    assert!(far_pixels.count() < 100);

    for refused in [
        &["a.replay"][..],
        &["b.gif", "--from", "1min"],
        &["missing/c.gif"],
    ] {
        assert_eq!(export(refused).status, 2);
    }
    assert_eq!(folder.read("a.replay"), text);
}
