//! The practice board: the mouse, the clipboard, and saving a scenario.

use fumen::{CellColor, Fumen};

use crate::desktop::{Desktop, Window, wait_for, wait_until};

const LEFT_BUTTON: &str = "1";
const RIGHT_BUTTON: &str = "3";
/// In a window of the usual size: a point in column 5 of the board, and one on each side of the
/// board at the same height.
const MIDDLE: (u32, u32) = (458, 465);
const LEFT_OF_BOARD: (u32, u32) = (50, 465);
const RIGHT_OF_BOARD: (u32, u32) = (800, 465);
const UNDO_BUTTON: (u32, u32) = (1000, 258);

/// Drags from the middle of the board to a point in one jump. The board has so many `cells` after
/// the press, and after the jump.
fn drag(desktop: &Desktop, window: &Window, button: &str, to: (u32, u32), cells: [u32; 2]) {
    window.point_at(MIDDLE);
    desktop.xdotool(&["mousedown", button]);
    window.wait_for_title(&format!("cells {} ", cells[0]));
    window.point_at(to);
    window.wait_for_title(&format!("cells {} ", cells[1]));
    desktop.xdotool(&["mouseup", button]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn strokes_are_painted_erased_undone_and_redone() {
    let desktop = Desktop::with(&[]);
    let window = desktop.open(&[]);
    window.tap_keys("Right Right Down Return");
    window.wait_for_title("practice - step 0 ");
    drag(&desktop, &window, LEFT_BUTTON, LEFT_OF_BOARD, [1, 6]);
    drag(&desktop, &window, RIGHT_BUTTON, LEFT_OF_BOARD, [5, 0]);
    drag(&desktop, &window, LEFT_BUTTON, RIGHT_OF_BOARD, [1, 5]);
    window.tap_keys("u u");
    window.wait_for_title("step 1 - cells 6 ");
    window.click_for_title(UNDO_BUTTON, "step 0 - cells 0 ");
    window.tap_keys("y y y");
    window.wait_for_title("step 3 - cells 5 ");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_fumen_is_pasted_played_and_copied() {
    let mut fumen = Fumen::default();
    let first = fumen.add_page();
    first.field[0][..3].fill(CellColor::L);
    first.comment = Some("#Q=[T](I)OSZLJI".into());
    fumen.add_page().field[0][7..].fill(CellColor::J);

    let desktop = Desktop::with(&[]);
    let _owner = desktop.set_clipboard(&format!("https://example.org/?{}", fumen.encode()));
    let window = desktop.open(&["--practice"]);
    window.tap_keys("v");
    window.wait_for_title("cells 3 ");
    window.tap_keys("bracketright");
    window.wait_for_title("cells 6 ");
    window.tap_keys("space");
    window.wait_for_title("step 3 - cells 0 - lines 1");
    window.tap_keys("space");
    window.wait_for_title("step 4 - cells 4 ");

    window.tap_keys("k");
    let copied = wait_for(
        || Fumen::decode(&desktop.clipboard()).ok(),
        || "a fumen on the clipboard".into(),
    );
    let page = &copied.pages[0];
    assert_eq!(page.field[1][4..6], [CellColor::O; 2]);
    assert!(page.comment.as_ref().unwrap().starts_with("#Q=[T](S)ZLJI"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_saved_board_passes_as_a_test_and_opens_as_it_was() {
    let desktop = Desktop::with(&[]);
    let window = desktop.open(&["--practice", "--ruleset", "srs-plus", "--level", "3"]);
    drag(&desktop, &window, LEFT_BUTTON, LEFT_OF_BOARD, [1, 6]);
    window.tap_keys("n i z s Return Right Right Right space");
    window.wait_for_title("step 3 - cells 10 ");
    window.tap_keys("F6");
    wait_until(
        || desktop.stderr().contains("Saved play-1.test.toml"),
        || desktop.stderr(),
    );
    drop(window);
    let text = desktop.folder.read("play-1.test.toml");
    for line in ["######....\n", "queue = \"IZS\"\n", "level = 3\n"] {
        assert!(text.contains(line), "{line} in {text}");
    }
    let output = desktop.folder.run(&["test", "play-1.test.toml"]);
    assert_eq!(output.status, 0, "{output:?}");

    let window = desktop.open(&["--scenario", "play-1.test.toml", "--practice"]);
    window.wait_for_title("cells 10 ");
    window.tap_keys("r");
    window.wait_for_title("step 0 - cells 6 ");
}
