//! Tests of the pixels of what scripts draw and hide, and of joined and outlined cells.

use std::time::Duration;

use super::tests::{cell_color, draw_pixels, play, start_game, view_with_hud};
use super::{Effects, Layout, Painter, Rect, Theme, danger_level};
use crate::engine::{Button, Setup};
use crate::game::{Game, View};
use crate::ruleset::Color;

const CANVAS: Rect = Rect {
    x: 0,
    y: 0,
    w: 320,
    h: 300,
};

fn game_drawing(calls: &str, keys: &str, setup: Setup) -> Game {
    let script = format!("fn draw(game, hud) {{ {calls} }}");
    start_game(
        &format!("{keys}\nscripts = [{{ name = 'hud', text = '{script}' }}]"),
        setup,
    )
}

fn pixels_in(painter: &mut Painter, rect: Rect) -> Vec<u32> {
    let mut picture = painter.finish().clone();
    let mut surface = picture.surface(CANVAS);
    let rows = surface.rows(rect);
    rows.flat_map(|row| row.pixels.to_vec()).collect()
}

/// The board's pixels, with the walls, in the game's picture and then in the menu's.
fn board_pixels(view: &View, effects: &Effects) -> [Vec<u32>; 2] {
    let mut painter = Painter::new(320, 300);
    painter.draw_with(view, effects);
    let area = Layout::new(CANVAS, view).board_area(view).inset(-4, -2);
    let in_game = pixels_in(&mut painter, area);
    painter.clear();
    painter.board(CANVAS, view);
    [in_game, pixels_in(&mut painter, CANVAS)]
}

#[test]
fn with_everything_hidden_no_effect_gives_anything_away() {
    let hide_all = r#"for element in ["piece", "ghost", "stack", "well"] { hud.hide(element); }"#;
    let mut painter = Painter::new(320, 300);
    painter.clear();
    let high_stack = "#.........\n".repeat(19);
    for (board, keys) in [
        (high_stack.as_str(), ""),
        ("####..####", ""),
        ("####..####", "timing.clear_delay = 30"),
        ("#.........", "display = { outline = true, joined = true }"),
    ] {
        let mut game = game_drawing(hide_all, keys, Setup::new(0).board(board).queue("OT"));
        let mut effects = play(&mut game, &[Button::HardDrop]);
        effects.advance(Duration::from_millis(30));
        let view = game.view();
        let area = Layout::new(CANVAS, &view).board_area(&view).inset(-4, -2);
        let [in_game, in_menu] = board_pixels(&view, &effects);
        assert!(in_game == pixels_in(&mut painter, area), "{keys}");
        assert!(in_menu == painter.finish().pixels(), "{keys}");
    }
}

#[test]
fn a_drop_leaves_no_trace_on_cells_that_are_faded_or_covered() {
    let cover = r#"for x in 0..10 { for y in 0..22 { hud.cell(x, y, #{ color: "teal" }); } }"#;
    let fade = r#"hud.fade(0, 0); hud.hide("ghost");"#;
    for calls in [cover, fade] {
        let after_drop = |shift| {
            let setup = Setup::new(0).board(&"#.........\n".repeat(19)).queue("OT");
            let mut game = game_drawing(calls, "", setup);
            let effects = play(&mut game, &[shift, Button::HardDrop]);
            assert_eq!(danger_level(&game.view()), 0.0);
            board_pixels(&game.view(), &effects)
        };
        assert!(
            after_drop(Button::Left) == after_drop(Button::Right),
            "{calls}"
        );
    }
}

#[test]
fn hidden_previews_and_hold_look_the_same_whatever_they_are() {
    let picture = |calls: &str, queue: &str| {
        let mut game = game_drawing(calls, "queue.previews = 2", Setup::new(0).queue(queue));
        play(&mut game, &[Button::Hold]);
        draw_pixels(&game.view())
    };
    for (calls, same, different) in [
        (r#"hud.hide("hold")"#, "LOTS", "IOLS"),
        (r#"hud.hide("previews")"#, "IOLJ", "LOTS"),
        (r#"hud.opacity("previews", 1, 0)"#, "IOTJ", "IOLS"),
    ] {
        assert!(picture(calls, "IOTS") == picture(calls, same), "{calls}");
        assert!(
            picture(calls, "IOTS") != picture(calls, different),
            "{calls}"
        );
    }
}

#[test]
fn a_painter_follows_a_well_that_is_hidden_and_shown_again() {
    let mut painter = Painter::new(320, 300);
    for calls in ["", r#"hud.hide("well")"#, r#"hud.opacity("well", 50)"#, ""] {
        let view = view_with_hud(calls, Setup::new(0));
        assert!(
            painter.draw(&view).pixels() == draw_pixels(&view),
            "{calls}"
        );
    }
}

#[test]
fn a_cells_alpha_and_opacity_both_count() {
    let well = Theme::default().well;
    for (look, fraction) in [
        (r#"color: "white""#, 1.0),
        (r#"color: "rgb(255 255 255 / 50%)""#, 0.5),
        (r#"color: "rgb(255 255 255 / 50%)", opacity: 50"#, 0.25),
        (r#"color: "transparent""#, 0.0),
    ] {
        let view = view_with_hud(&format!("hud.cell(0, 5, #{{ {look} }})"), Setup::new(0));
        assert_eq!(
            cell_color(&view, 0, 5),
            well.mix(Color::WHITE, fraction),
            "{look}"
        );
    }
}

#[test]
fn text_is_dark_on_a_light_cell_and_light_on_a_dark_one() {
    for (color, ink) in [("yellow", Color::BLACK), ("navy", Color::WHITE)] {
        let calls = format!(r#"hud.cell(0, 5, #{{ color: "{color}", text: "█" }})"#);
        assert_eq!(cell_color(&view_with_hud(&calls, Setup::new(0)), 0, 5), ink);
    }
}

#[test]
fn a_line_moves_by_less_than_a_pixel_and_stays_on_the_board() {
    let picture = |calls: &str| draw_pixels(&view_with_hud(calls, Setup::new(0)));
    let sweep = |x| picture(&format!(r#"hud.line([{x}, 0], [{x}, 600], "red", 30)"#));
    for x in 60..64 {
        assert!(sweep(x) != sweep(x + 1), "{x}");
    }
    let view = view_with_hud("", Setup::new(0));
    let area = Layout::new(CANVAS, &view).board_area(&view);
    let crossed =
        picture(r#"hud.line([-9, -9], [99, 99], "red"); hud.line([0, 0], [0, 99], "red")"#);
    assert!(crossed != draw_pixels(&view));
    for (index, (before, after)) in (0..).zip(draw_pixels(&view).into_iter().zip(crossed)) {
        assert!(before == after || area.contains((index % 320, index / 320)));
    }
}

#[test]
fn a_join_bridges_the_grid_line_and_an_outline_is_hollow() {
    let after_drop = |keys| {
        let mut game = start_game(keys, Setup::new(0).queue("OI"));
        play(&mut game, &[Button::HardDrop]);
        game.view()
    };
    let theme = Theme::default();
    // The middle of the left edge of a cell in the bottom row, `inset` pixels in.
    let left_edge = |view: &View, x, inset| {
        let square = Layout::new(CANVAS, view).cell_rect(x, 0);
        draw_pixels(view)[((square.y + square.h / 2) * 320 + square.x + inset) as usize]
    };
    assert_eq!(left_edge(&after_drop(""), 5, 0), theme.grid.pixel());

    let joined = after_drop("display.joined = true");
    assert_eq!(left_edge(&joined, 5, 0), cell_color(&joined, 5, 0).pixel());
    assert_eq!(left_edge(&joined, 4, 0), theme.grid.pixel());

    let outlined = after_drop("display.outline = true");
    assert_eq!(cell_color(&outlined, 4, 0), theme.well);
    assert_eq!(left_edge(&outlined, 4, 1), theme.text.pixel());
    assert_eq!(left_edge(&outlined, 5, 1), theme.well.pixel());
}

#[test]
fn plain_cells_look_alike_in_a_theme_that_tells_letters_apart() {
    let picture = |board| {
        let view = view_with_hud(r#"hud.plain("white")"#, Setup::new(0).board(board));
        let mut painter = Painter::new(320, 300);
        painter.set_theme(&Theme::load("contrast", None).unwrap());
        painter.draw(&view).clone()
    };
    assert!(picture("IOT.......") == picture("SZ#......."));
}

#[test]
fn everything_can_be_drawn_at_any_size() {
    let calls = r#"hud.cell(0, 0, #{ color: "red", text: "long text" }); hud.plain("hold", "red");
                   hud.line([3, 3], [3, 3], "red"); hud.line([0, 0], [9, 1], "red")"#;
    let keys = "display = { outline = true, joined = true }";
    let mut game = game_drawing(&calls.replace('\n', ""), keys, Setup::new(0).queue("TSL"));
    play(&mut game, &[Button::HardDrop, Button::Hold]);
    for (w, h) in [(1, 1), (2, 90), (90, 2), (37, 41), (120, 130)] {
        assert_eq!(Painter::new(w, h).draw(&game.view()).pixels().len(), w * h);
    }
    assert!(game.error().is_none());
}

#[test]
fn a_transparent_cell_is_drawn_as_nothing() {
    let pixels = |keys: &str, calls: &str, board: &str| {
        let mut game = game_drawing(calls, keys, Setup::new(0).board(board).queue("OT"));
        board_pixels(&game.view(), &Effects::default())
    };
    let hide_piece = r#"hud.hide("piece"); hud.hide("ghost");"#;
    let empty = pixels("", hide_piece, "");
    let keys = "cells.v.color = '#ff000000'\npieces.O.color = 'transparent'";
    let mark = r#"hud.mark(5, 5, "transparent");"#;
    assert!(pixels(keys, mark, "vv........") == empty);
    let plain = r#"hud.plain("transparent"); hud.hide("ghost");"#;
    assert!(pixels("", plain, "##........") == empty);

    let half = pixels("cells.v.color = '#ff000080'", hide_piece, "vv........");
    let opaque = pixels("cells.v.color = '#ff0000'", hide_piece, "vv........");
    assert!(half != empty && half != opaque);
}
