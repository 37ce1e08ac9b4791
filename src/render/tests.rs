//! Tests of drawing, which check what the pixels must be rather than compare them with a picture.

use std::collections::HashSet;
use std::time::Duration;

use super::effects::Effect;
use super::theme::Pattern;
use super::{Effects, Face, Layout, Painter, Rect, TextStyle, Theme};
use crate::engine::{Button, Input, Setup};
use crate::game::{Game, Tile, View};
use crate::ruleset::{CellType, Color, Recipe};

/// Starts a game on the guideline rules, with this TOML laid over them.
pub(super) fn start_game(overrides: &str, setup: Setup) -> Game {
    let toml = format!("extends = 'guideline'\n{overrides}");
    let rules = Recipe::from_toml("test.toml", &toml).load().unwrap();
    Game::start(&rules, &setup).unwrap()
}

/// The view of a game whose script makes these calls in its `draw` hook.
pub(super) fn view_with_hud(calls: &str, setup: Setup) -> View {
    let script = format!("fn draw(game, hud) {{ {calls} }}");
    let rules = format!("scripts = [{{ name = 'hud.rhai', text = '{script}' }}]");
    start_game(&rules, setup).view()
}

pub(super) fn draw_pixels(view: &View) -> Vec<u32> {
    Painter::new(320, 300).draw(view).pixels().to_vec()
}

/// The colour of the pixel in the middle of a cell of the board.
pub(super) fn cell_color(view: &View, x: i32, y: i32) -> Color {
    let layout = Layout::new(Rect::new(0, 0, 320, 300), view);
    let center = layout.cell_rect(x, y).centered(1, 1);
    let pixel = draw_pixels(view)[(center.y * 320 + center.x) as usize];
    let [_, red, green, blue] = pixel.to_be_bytes();
    Color(red, green, blue)
}

/// Plays the buttons in order, and returns the effects that they start.
pub(super) fn play(game: &mut Game, buttons: &[Button]) -> Effects {
    let mut effects = Effects::default();
    let rules = game.rules().clone();
    for &button in buttons {
        effects.notice(game.input(Input::Act(button)), &rules);
    }
    effects
}

#[test]
fn any_board_fits_and_is_centred_with_its_piece_in_sight() {
    let giant = format!(
        "queue = {{ pieces = ['G'], previews = 16 }}\npieces.G.shape = '''{}'''",
        "##########\n".repeat(10)
    );
    let dot = "queue = { pieces = ['D'], previews = 0 }\npieces.D.shape = '#'";
    for (width, height, hidden, pieces) in [
        (10, 20, 20, ""),
        (64, 128, 0, ""),
        (64, 4, 2, ""),
        (4, 100, 4, ""),
        (12, 20, 20, &giant),
        (1, 1, 0, dot),
    ] {
        let board = format!("board = {{ width = {width}, height = {height}, hidden = {hidden} }}");
        let view = start_game(&format!("{board}\n{pieces}"), Setup::new(0)).view();
        for (w, h) in [(320, 240), (1920, 1080), (400, 1200), (3000, 300)] {
            let window = Rect::new(0, 0, w, h);
            let layout = Layout::new(window, &view);
            let piece = view
                .piece
                .iter()
                .flat_map(|piece| &piece.tiles)
                .map(|tile| layout.cell_rect(tile.x, tile.y));
            let sides = [
                layout.hold,
                layout.next,
                Some(layout.counters),
                Some(layout.meters),
                Some(layout.caption),
            ];
            let sides = sides.into_iter().flatten();
            for part in piece.chain([layout.well]).chain(sides.clone()) {
                assert_eq!(
                    part.intersection(window),
                    part,
                    "{width} x {height} in {w} x {h}"
                );
            }
            for side in sides {
                let overlap = side.intersection(layout.well);
                assert_eq!(overlap.w * overlap.h, 0);
            }
            assert!((layout.well.x - (w - layout.well.right())).abs() <= 1);
        }
        for (w, h) in [(1, 1), (2, 90), (90, 2), (37, 41)] {
            assert_eq!(Painter::new(w, h).draw(&view).pixels().len(), w * h);
        }
    }
}

#[test]
fn the_ghost_is_three_tenths_of_the_piece_and_opacities_are_kept() {
    let view = view_with_hud(
        "hud.opacity(0, 0, 0); hud.opacity(1, 0, 50);",
        Setup::new(0).board("OOO.......").queue("O"),
    );
    let well = Theme::default().well;
    let solid = cell_color(&view, 2, 0);
    for (x, opacity) in [(0, 0.0), (1, 0.5), (4, 0.3)] {
        let Color(seen, ..) = cell_color(&view, x, 0);
        let Color(expected, ..) = well.mix(solid, opacity);
        assert!(
            seen.abs_diff(expected) <= 2,
            "column {x}: {seen} is not {expected}"
        );
    }
}

#[test]
fn each_part_of_a_view_changes_the_picture() {
    let setup = || Setup::new(0).board("#.........");
    let huds = [
        "",
        r#"hud.stat("A", 1);"#,
        r#"hud.stat("A", 2);"#,
        r#"hud.meter("A", 1, 3);"#,
        r#"hud.meter("A", 2, 3);"#,
        r#"hud.banner("A");"#,
        r#"hud.mark(5, 5, "red");"#,
    ];
    let rules = [
        "handling.fixed = true",
        "goal.pieces = 9",
        "goal.lines = 9",
        "display.ghost = false",
        "cells.'#'.fixed = true",
    ];
    let hud_views = huds.map(|calls| view_with_hud(calls, setup()));
    let rule_views = rules.map(|rules| start_game(rules, setup()).view());
    let views = hud_views.iter().chain(&rule_views);
    let pictures: Vec<_> = views.map(draw_pixels).collect();
    for (index, picture) in pictures.iter().enumerate() {
        assert!(
            !pictures[..index].contains(picture),
            "view {index} looks like an earlier one"
        );
    }
}

#[test]
fn a_spin_is_called_out_until_it_fades() {
    use Button::*;
    let board = "####......\n###...####\n####.#####";
    let mut game = start_game("", Setup::new(0).board(board).queue("T"));
    let buttons = [[Cw].as_slice(), &[SoftDrop; 20], &[Cw, HardDrop]].concat();
    let mut effects = play(&mut game, &buttons);
    let callout = effects.iter().find_map(|(effect, _)| match effect {
        Effect::Callout(callout) => Some(callout),
        _ => None,
    });
    let callout = callout.unwrap();
    assert_eq!(callout.spin, "T-SPIN");
    assert_eq!(callout.clear, "DOUBLE");
    assert_eq!(callout.points, "+1,200");
    effects.advance(Duration::from_secs(2));
    assert!(!effects.is_moving());
}

#[test]
fn with_reduced_motion_nothing_flashes_or_moves() {
    let setup = Setup::new(0).board("###....###\n#########.").queue("OI");
    let mut game = start_game("", setup);
    let buttons = [Button::Hold, Button::HardDrop, Button::HardDrop];
    let mut effects = play(&mut game, &buttons);
    assert_eq!(game.lines(), 1);
    let mut draw = |effects: &Effects, reduced_motion: bool| {
        let mut painter = Painter::new(320, 300);
        painter.reduced_motion = reduced_motion;
        painter.draw_with(&game.view(), effects).clone()
    };
    let normal_before = draw(&effects, false);
    let reduced_before = draw(&effects, true);
    effects.advance(Duration::from_millis(100));
    // Not `assert_eq!`, which would print every pixel.
    assert!(draw(&effects, false) != normal_before);
    assert!(draw(&effects, true) == reduced_before);
}

#[test]
fn chinese_and_japanese_have_glyphs_and_wrap_without_spaces() {
    let mut painter = Painter::new(1, 1);
    let masks = ['俄', '罗', 'テ', 'の', '\u{10ffff}']
        .map(|character| painter.fonts.glyph(Face::Bold, 24, character).mask.clone());
    assert!((1..masks.len()).all(|index| !masks[..index].contains(&masks[index])));
    let style = TextStyle::new(Face::Regular, 16, Color::WHITE);
    assert_eq!(painter.wrap("俄罗斯方块", 50, style), ["俄罗斯", "方块"]);
    assert_eq!(
        painter.wrap("俄罗斯，方块", 50, style),
        ["俄罗", "斯，方", "块"]
    );
    assert_eq!(
        painter.wrap("俄罗斯方 块游戏", 105, style),
        ["俄罗斯方 块游", "戏"]
    );
    assert_eq!(painter.wrap("many T-spins", 80, style), ["many", "T-spins"]);
    assert_eq!(
        painter.wrap("falling blocks", 70, style),
        ["falling", "blocks"]
    );
}

#[test]
fn the_colour_blind_theme_tells_pieces_apart_without_colour() {
    let mut theme = Theme::load("contrast", None).unwrap();
    for cell in theme.cells.values_mut() {
        cell.color = None;
    }
    let mut painter = Painter::new(24, 24);
    painter.set_theme(&theme);
    let mut pictures = HashSet::new();
    for letter in "IOTSZJLFPUVWXY#".chars() {
        let tile = Tile::new((0, 0), &CellType::plain(letter, Color::GREY));
        painter.clear();
        painter.draw_cell(Rect::new(0, 0, 24, 24), &tile, 1.0);
        pictures.insert(painter.finish().pixels().to_vec());
    }
    assert_eq!(pictures.len(), 15);
}

#[test]
fn a_users_theme_fills_its_gaps_and_points_at_its_mistakes() {
    let home = tempfile::tempdir().unwrap();
    let load = |text: &str| {
        std::fs::create_dir_all(home.path().join("themes")).unwrap();
        std::fs::write(home.path().join("themes/我的 Own.toml"), text).unwrap();
        Theme::load("我的 own", Some(home.path()))
    };
    let theme = load("\u{feff}accent = 'RED'\r\nfinish = 'Shaded'\r\n").unwrap();
    assert_eq!(
        theme,
        Theme {
            accent: Color(255, 0, 0),
            ..Theme::default()
        }
    );
    assert_eq!(
        Theme::names(Some(home.path())),
        ["midnight", "paper", "contrast", "我的 Own"]
    );
    for mistake in [
        "acent = 'red'",
        "accent = 'reed'",
        "cells.TT.color = 'red'",
        "cells.T.pattern = 'x'",
    ] {
        let error = load(&format!("well = 'red'\n{mistake}")).unwrap_err();
        let (_, line, _) = error.location().unwrap();
        assert_eq!(line, 2, "{mistake}");
    }
    assert_eq!(
        Theme::load("../settings", None).unwrap_err().message(),
        "unknown theme `../settings`"
    );
}

#[test]
fn the_manual_lists_every_theme_key_and_pattern_and_its_example_loads() {
    let page = include_str!("../../docs/themes.md");
    let keys: toml::Table = include_str!("themes/midnight.toml").parse().unwrap();
    let patterns = Pattern::ALL.iter().map(|pattern| pattern.to_string());
    let themes = Theme::names(None);
    for name in keys.keys().cloned().chain(patterns).chain(themes) {
        assert!(
            page.contains(&format!("`{name}`")),
            "docs/themes.md lacks `{name}`"
        );
    }
    let home = tempfile::tempdir().unwrap();
    let (_, after_file_name) = page.split_once("ember.toml").unwrap();
    let (example, _) = after_file_name.split_once("```").unwrap();
    std::fs::create_dir(home.path().join("themes")).unwrap();
    std::fs::write(home.path().join("themes/ember.toml"), example).unwrap();
    assert_eq!(
        Theme::load("ember", Some(home.path())).unwrap().cells.len(),
        1
    );
}

#[test]
fn a_picture_keeps_nothing_of_those_before_it() {
    use Button::*;
    let mut painter = Painter::new(1, 1);
    for (width, height) in [(320, 300), (517, 203), (40, 33)] {
        painter.resize(width, height);
        let mut game = start_game("", Setup::new(1).board("###....###").queue("I"));
        for button in [HardDrop, Hold, Left, HardDrop, Cw, HardDrop] {
            let mut effects = play(&mut game, &[button]);
            for _ in 0..3 {
                effects.advance(Duration::from_millis(90));
                let view = game.view();
                let mut new_painter = Painter::new(width, height);
                let expected = new_painter.draw_with(&view, &effects);
                assert!(painter.draw_with(&view, &effects) == expected);
            }
        }
    }
}

#[test]
fn repainting_only_the_changes_gives_the_same_picture_as_painting_it_all() {
    use crate::{Button, Effects, Recipe};
    for mode in ["sprint", "target", "invisible", "squares"] {
        let rules = Recipe::new("guideline").mode(mode).load().unwrap();
        let mut game = Game::new(&rules, 5).unwrap();
        let mut effects = Effects::default();
        let mut painter = Painter::new(333, 250);
        let buttons = [
            Button::Left,
            Button::Cw,
            Button::HardDrop,
            Button::Hold,
            Button::Right,
        ];
        for button in buttons.repeat(4) {
            effects.notice(game.press(button), &rules);
            game.release(button);
            game.step();
            effects.advance(std::time::Duration::from_millis(40));
            let view = game.view();
            let mut fresh = Painter::new(333, 250);
            assert!(
                painter.draw_with(&view, &effects) == fresh.draw_with(&view, &effects),
                "{mode}"
            );
            painter.draw_in(painter.scene.bounds(), &view, &effects);
            assert!(
                !painter.paint_changes(),
                "the same picture is painted again"
            );
        }
    }
}
