//! The mouse and the palette.

use super::*;

#[test]
fn a_quick_drag_leaves_no_gaps_and_is_undone_as_one() {
    let mut user = User::guideline();
    user.paint(&[(0, 0), (8, 0), (6, 2)]);
    user.drag(Signal::RightClick, &[(2, 0), (4, 0)]);
    let erased = ["......#...", ".......#..", "##...####."];
    assert_eq!(user.rows(), erased);
    user.tap(&[Key::U]);
    assert_eq!(user.rows(), ["......#...", ".......#..", "#########."]);
    user.tap(&[Key::U]);
    assert!(user.rows().is_empty());
    user.tap(&[Key::Y, Key::Y]);
    assert_eq!(user.rows(), erased);
}

#[test]
fn only_a_drag_that_starts_on_the_board_paints_and_it_may_leave_it() {
    let mut user = User::guideline();
    user.paint(&[(-1, 1), (3, 1)]);
    assert!(user.rows().is_empty());
    user.paint(&[(7, 0), (300, 0)]);
    let (x, y) = user.pixel((0, 0));
    user.signal(Signal::Point(x, y));
    assert_eq!(user.rows(), [".......###"]);
}

#[test]
fn a_stroke_that_changes_nothing_is_no_step() {
    let mut user = User::guideline();
    user.paint(&[(0, 0)]);
    user.paint(&[(0, 0)]);
    user.drag(Signal::RightClick, &[(5, 5)]);
    user.tap(&[Key::U]);
    assert!(user.rows().is_empty());
}

#[test]
fn the_palette_has_the_rules_own_cells_and_an_eraser() {
    // Its cells, in the order of their letters, are b, g, o, p, r and y.
    let mut user = User::on(built_in("columns"));
    user.paint(&[(0, 0), (5, 0)]);
    user.tap(&[Key::Tab]);
    user.paint(&[(1, 0)]);
    user.signal(Signal::Scroll(1));
    user.paint(&[(2, 0)]);
    user.click_on(Target::Swatch(5));
    user.paint(&[(3, 0)]);
    user.click_on(Target::Swatch(user.practice.brush.palette.len() - 1));
    user.paint(&[(4, 0)]);
    assert_eq!(user.rows(), ["bgoy.b"]);
}

#[test]
fn a_hidden_row_can_be_painted_and_the_piece_gets_out_of_the_way() {
    let mut user = User::guideline();
    user.enter(Key::N, "O");
    let row = user.piece_row();
    user.paint(&[(0, 21)]);
    assert_eq!(user.rows().len(), 22);
    user.paint(&[(4, row)]);
    assert_eq!(user.piece_row(), row + 1);
}

#[test]
fn emptying_the_board_is_one_step() {
    let mut user = User::on(built_in("guideline").mode("dig"));
    let garbage = user.rows();
    assert!(!garbage.is_empty());
    user.click(Tool::Clear);
    assert!(user.rows().is_empty());
    user.click(Tool::Undo);
    assert_eq!(user.rows(), garbage);
}
