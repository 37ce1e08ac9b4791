//! Keeps the tally of a replay's game right, wherever the viewer seeks to.

use crate::figures::Tally;
use crate::game::Playback;

pub(super) struct Tallies {
    /// That of the game that is shown.
    pub shown: Tally,
    /// That of the game that runs ahead to verify the replay.
    verified: Tally,
    /// The tally at each of the playback's keyframes, in order of their frames.
    at_keyframes: Vec<(u64, Tally)>,
}

impl Tallies {
    /// Starts on a playback that has not moved.
    pub fn new(playback: &Playback) -> Self {
        let tally = Tally::new(playback.game());
        Self {
            at_keyframes: vec![(0, tally.clone())],
            verified: tally.clone(),
            shown: tally,
        }
    }

    /// Has the playback verify one more step. Returns whether there may be more to verify.
    pub fn verify_step(&mut self, playback: &mut Playback) -> bool {
        let frame_before = playback.verified_game().frame();
        if !playback.verify_step() {
            return false;
        }
        let game = playback.verified_game();
        self.verified.observe(game);
        if game.frame() > frame_before && playback.is_keyframe(game.frame()) {
            self.at_keyframes
                .push((game.frame(), self.verified.clone()));
        }
        true
    }

    /// Has the playback jump to its last keyframe before a frame, if it needs to.
    pub fn jump_to_keyframe(&mut self, playback: &mut Playback, frame: u64) {
        let position = |playback: &Playback| (playback.game().frame(), playback.game().log().len());
        let before = position(playback);
        playback.jump_to_keyframe(frame);
        if position(playback) == before {
            return;
        }
        let reached = playback.game().frame();
        if let Ok(index) = self
            .at_keyframes
            .binary_search_by_key(&reached, |&(frame, _)| frame)
        {
            self.shown = self.at_keyframes[index].1.clone();
        }
    }
}
