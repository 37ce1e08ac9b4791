//! Keeps the tally of a replay's game right, wherever the viewer seeks to.

use super::Tally;
use crate::game::Playback;

pub(crate) struct ReplayTally {
    /// That of the game that is shown.
    pub shown: Tally,
    /// That of the game that runs ahead to verify the replay.
    verified: Tally,
    /// How far that game had got when it was last counted.
    verified_progress: (u64, usize),
    /// The tally at each of the playback's keyframes, in order of their frames.
    at_keyframes: Vec<(u64, Tally)>,
}

impl ReplayTally {
    /// Starts on a playback that has not moved.
    pub fn new(playback: &Playback) -> Self {
        let tally = Tally::new(playback.game());
        Self {
            at_keyframes: vec![(0, tally.clone())],
            verified: tally.clone(),
            verified_progress: playback.verified_game().progress(),
            shown: tally,
        }
    }

    /// Counts the step that the playback has just verified, if it has moved. Call it after each.
    pub fn observe_verifier(&mut self, playback: &Playback) {
        let game = playback.verified_game();
        if game.progress() == self.verified_progress {
            return;
        }
        let (frame_before, _) = self.verified_progress;
        self.verified_progress = game.progress();
        self.verified.observe(game);
        if game.frame() > frame_before && playback.is_keyframe(game.frame()) {
            self.at_keyframes
                .push((game.frame(), self.verified.clone()));
        }
    }

    /// Has the playback jump to its last keyframe before a frame, if it needs to.
    pub fn jump_to_keyframe(&mut self, playback: &mut Playback, frame: u64) {
        let before = playback.game().progress();
        playback.jump_to_keyframe(frame);
        if playback.game().progress() == before {
            return;
        }
        let reached = playback.game().frame();
        let keyframes = &self.at_keyframes;
        if let Ok(index) = keyframes.binary_search_by_key(&reached, |&(frame, _)| frame) {
            self.shown = keyframes[index].1.clone();
        }
    }
}
