//! Keeps the tally of a replay's game right, wherever the viewer seeks to.

use super::Tally;
use crate::game::{Game, Playback};

pub(crate) struct ReplayTally {
    /// That of the game that is shown.
    pub shown: Tally,
    /// That of the game that runs ahead to verify the replay.
    verified: Tally,
    /// How far that game had got when it was last counted.
    verified_position: Position,
    /// The tally at each of the playback's keyframes, in order of their frames.
    at_keyframes: Vec<(u64, Tally)>,
}

/// How far a game has got.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Position {
    frame: u64,
    entry_count: usize,
}

impl Position {
    fn of(game: &Game) -> Self {
        Self {
            frame: game.frame(),
            entry_count: game.log().len(),
        }
    }
}

impl ReplayTally {
    /// Starts on a playback that has not moved.
    pub fn new(playback: &Playback) -> Self {
        let tally = Tally::new(playback.game());
        Self {
            at_keyframes: vec![(0, tally.clone())],
            verified: tally.clone(),
            verified_position: Position::of(playback.verified_game()),
            shown: tally,
        }
    }

    /// Counts the step that the playback has just verified, if it has moved. Call it after each.
    pub fn observe_verifier(&mut self, playback: &Playback) {
        let game = playback.verified_game();
        let before = std::mem::replace(&mut self.verified_position, Position::of(game));
        if self.verified_position == before {
            return;
        }
        self.verified.observe(game);
        if game.frame() > before.frame && playback.is_keyframe(game.frame()) {
            self.at_keyframes
                .push((game.frame(), self.verified.clone()));
        }
    }

    /// Has the playback jump to its last keyframe before a frame, if it needs to.
    pub fn jump_to_keyframe(&mut self, playback: &mut Playback, frame: u64) {
        let before = Position::of(playback.game());
        playback.jump_to_keyframe(frame);
        let reached = Position::of(playback.game());
        if reached == before {
            return;
        }
        let keyframes = &self.at_keyframes;
        if let Ok(index) = keyframes.binary_search_by_key(&reached.frame, |&(frame, _)| frame) {
            self.shown = keyframes[index].1.clone();
        }
    }
}
