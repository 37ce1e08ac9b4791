//! Tests of when scripts' `draw` hooks run, and of what follows when one fails.

use std::rc::Rc;

use super::{Player, SECOND};
use crate::app::window::Key;

/// Rules with one script.
fn with_script(text: &str) -> String {
    format!("scripts = [{{ name = 'mine', text = '{text}' }}]\n")
}

#[test]
fn draw_hooks_run_only_for_a_picture_of_a_game_that_has_changed() {
    let mut player = Player::playing(&with_script("fn draw(game, hud) { throw 1; }"));
    player.tap(&[Key::Space]);
    player.wait(SECOND);
    assert!(player.play.session.game.draw_error().is_none());

    let view = player.play.session.view();
    player.tap(&[Key::P]);
    assert!(Rc::ptr_eq(&view, &player.play.session.view()));
    player.tap(&[Key::F4]);
    assert_eq!(player.play.session.view().frame, view.frame + 1);
}

#[test]
fn a_draw_that_fails_is_reported_once_and_leaves_the_win_and_its_record() {
    for failing_from in [1, 2] {
        let hook =
            format!("fn draw(game, hud) {{ if game.pieces >= {failing_from} {{ throw 1; }} }}");
        let mut player = Player::playing(&(with_script(&hook) + "goal.pieces = 2"));
        let mut notices = Vec::new();
        for key in [Key::Space, Key::Left, Key::Space, Key::Down] {
            player.tap(&[key]);
            player.draw();
            player.wait(SECOND);
            notices.extend(player.take_notice());
        }
        assert!(matches!(&notices[..], [notice] if notice.contains("threw 1")));
        player.assert_title_starts("you win");
        assert!(player.has_record() && player.context.script_failed);
        player.assert_replay_verifies();
    }
}
