//! Pasting and copying fumens.

use fumen::{CellColor, Fumen, Piece, PieceType, RotationState};

use super::*;
use crate::app::clipboard;

impl User {
    pub(super) fn paste(&mut self, text: &str) {
        clipboard::copy(text.into());
        self.hold(Key::V, 1);
    }

    fn copy(&mut self) -> Option<Fumen> {
        self.hold(Key::K, 1);
        let text = clipboard::paste().poll()?.ok()?;
        Some(Fumen::decode(&text).unwrap())
    }
}

/// Three pages: an I completes a row, an O goes in the corner, and the last says so.
pub(super) fn lesson(first_comment: &str) -> String {
    let piece = |kind, x| Piece {
        kind,
        rotation: RotationState::North,
        x,
        y: 0,
    };
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    page.field[0][..6].fill(CellColor::Grey);
    page.comment = Some(first_comment.into());
    page.piece = Some(piece(PieceType::I, 7));
    fumen.add_page().piece = Some(piece(PieceType::O, 0));
    fumen.add_page().comment = Some("完成".into());
    fumen.encode()
}

#[test]
fn pages_are_stepped_through_with_their_quiz_and_comments() {
    let mut user = User::guideline();
    let text = lesson("#Q=[I](T)OSZLJS;Hold for the I");
    user.paste(&format!("look: <https://example.org/?{text}> ok?"));
    assert_eq!(user.notice(), "Pasted a fumen of 3 pages");
    assert_eq!(user.rows(), ["######...."]);
    assert_eq!(user.pieces(), "[I]TOSZLJS");
    user.assert_shows("Hold for the I");
    let page = user.practice.editor.history.page().unwrap();
    let shown = page.piece(user.world()).unwrap();
    assert_eq!(shown.cells, [(6, 0), (7, 0), (8, 0), (9, 0)]);

    user.tap(&[Key::RightBracket]);
    assert!(user.rows().is_empty());
    assert_eq!(user.pieces(), "[T]OSZLJS");
    user.play(&[Key::Space]);
    user.click(Tool::NextPage);
    user.click(Tool::NextPage);
    assert_eq!(user.rows(), ["OO........"; 2]);
    user.assert_shows("Page 3 of 3");
    user.assert_shows("完成");
    user.tap(&[Key::U]);
    user.assert_shows("Page 2 of 3");
    user.tap(&[Key::LeftBracket]);
    assert_eq!(user.pieces(), "[I]TOSZLJS");
}

#[test]
fn without_a_quiz_the_queue_is_what_the_pages_play() {
    let mut user = User::guideline();
    user.paste(&lesson("no quiz"));
    assert!(user.pieces().starts_with("[]IO"));
    let pieces = user.pieces();
    user.paste("v115@bhF8NeAgH");
    assert_eq!(user.pieces(), pieces);
}

#[test]
fn what_the_rules_lack_is_left_out_and_named() {
    let text = lesson("#Q=[I](T)O");
    let mut user = User::on(built_in("nes"));
    user.paste(&text);
    assert!(user.notice().contains("no hold"));
    assert_eq!(user.pieces(), "[]TO");

    let mut user = User::on(built_in("columns").set("board.width=10"));
    user.paste(&text);
    assert!(user.notice().contains("only its board"));
    assert_eq!(user.rows(), ["######...."]);
}

#[test]
fn a_paste_that_cannot_be_used_says_why_and_changes_nothing() {
    let mut user = User::guideline();
    user.hold(Key::V, 1);
    assert_eq!(user.notice(), "There is no text on the clipboard");

    let mut tall = Fumen::default();
    tall.add_page().field[22][0] = CellColor::T;
    for (setting, text, message) in [
        ("board.width=10", "hello", "holds no fumen"),
        ("board.width=10", "https://example.org/a", "Open it"),
        ("board.width=10", "v110@7eEfQ4", "old version"),
        ("board.width=10", "v115@bhF8Ne", "cut short"),
        ("board.width=10", &"A".repeat(2 << 20), "too long"),
        ("board.width=6", "v115@bhF8NeAgH", "this board is 6"),
        ("board.hidden=2", &tall.encode(), "has only 22"),
    ] {
        let mut user = User::on(built_in("guideline").set(setting));
        user.paste(text);
        assert!(user.notice().contains(message), "{}", user.notice());
        assert_eq!(user.practice.editor.history.step_number(), 0);
    }
}

#[test]
fn a_copy_has_the_board_and_the_pieces() {
    let mut user = User::guideline();
    user.paint(&[(1, 0)]);
    user.enter(Key::N, "[Z]TIOSLJ");
    let fumen = user.copy().unwrap();
    assert_eq!(fumen.pages[0].field[0][1], CellColor::Grey);
    assert_eq!(fumen.pages[0].comment.as_deref(), Some("#Q=[Z](T)IOSLJ"));

    let mut other = User::guideline();
    other.hold(Key::V, 1);
    assert_eq!(other.state(), user.state());
}

#[test]
fn a_copy_says_what_a_fumen_cannot_hold() {
    let mut user = User::on(built_in("columns"));
    assert!(user.copy().is_none());
    assert_eq!(
        user.notice(),
        "A fumen is 10 columns wide, but this board is 6"
    );

    let mut user = User::from_scenario("ruleset = 'guideline'\nsteps = ['paint # 0,23']");
    assert!(user.copy().is_none());
    assert_eq!(
        user.notice(),
        "A fumen holds 23 rows, but this stack has 24"
    );

    let mut user = User::on(built_in("columns").set("board.width=10"));
    user.paint(&[(0, 0)]);
    assert_eq!(user.copy().unwrap().pages[0].comment, None);
    assert!(user.notice().contains("without the pieces") && user.notice().contains("grey"));
}
