//! Playing a replay back: in order, from any frame, and checked against its hashes.

use super::format::GameResult;
use super::hash::check_byte;
use super::keyframes::Keyframes;
use super::{CheckBytes, Replay};
use crate::engine::{Button, Event, Outcome, Stage, Status};
use crate::game::{Game, View};
use crate::script::Scripts;
use crate::source::Error;

/// A replay that is being played.
pub struct Playback {
    replay: Replay,
    /// The game that is shown.
    shown: Game,
    /// A second game that plays through once, ahead of the one that is shown, to compare hashes and
    /// save keyframes.
    verifier: Game,
    /// How many of the replay's hash points the verifier has passed.
    hash_points_passed: usize,
    keyframes: Keyframes,
    /// The check bytes of the frames that either game has run. They are not the replay's own, which
    /// are wrong for a game that no longer plays as it was recorded.
    computed_checks: CheckBytes,
    /// The first frame that the verifier found not to be as recorded.
    difference: Option<u64>,
    /// Whether the verifier has reached the end.
    verifier_done: bool,
}

impl Playback {
    /// Starts before the first frame. This fails if the replay's scripts do not compile.
    pub fn new(replay: Replay) -> Result<Self, Error> {
        let scripts = Scripts::compile(&replay.rules)?;
        Self::sharing_memory(1, replay, &scripts)
    }

    /// One of `count` playbacks that are open together, and share the memory for seeking.
    pub(crate) fn sharing_memory(
        count: usize,
        replay: Replay,
        scripts: &Scripts,
    ) -> Result<Self, Error> {
        let shown = Game::with_scripts(&replay.rules, scripts, &replay.setup, Error::from)?;
        Ok(Self {
            verifier: shown.again(&replay.setup)?,
            keyframes: Keyframes::new(&shown, replay.frames(), count),
            shown,
            replay,
            computed_checks: CheckBytes::default(),
            hash_points_passed: 0,
            difference: None,
            verifier_done: false,
        })
    }

    /// The replay that is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game at the frame that has been reached.
    pub fn game(&self) -> &Game {
        &self.shown
    }

    /// Everything there is to draw at that frame.
    pub fn view(&mut self) -> View {
        self.shown.view()
    }

    /// Goes to a frame, and applies the input that followed it. It is quick once
    /// [`Self::first_difference`] has run.
    pub fn seek(&mut self, frame: u64) {
        self.jump_to_keyframe(frame);
        while self.advance(frame) {}
    }

    /// Plays on by one frame, or by one input, attack or edit between frames, and returns what
    /// happened. `None` at the end. What happened at the start is in a new playback's
    /// [`Game::events`].
    ///
    /// ```
    /// use tetris::{Button, Game, Happening, Playback, Replay, Ruleset};
    ///
    /// let mut game = Game::new(&Ruleset::built_in("guideline")?, 7)?;
    /// game.press(Button::HardDrop);
    /// let mut playback = Playback::new(Replay::parse("drop", &Replay::record(&game)?)?)?;
    /// let mut locks = 0;
    /// while let Some(events) = playback.next_events() {
    ///     locks += events.iter().filter(|it| matches!(it.what, Happening::Lock { .. })).count();
    /// }
    /// assert_eq!(locks, 1);
    /// # Ok::<(), tetris::Error>(())
    /// ```
    pub fn next_events(&mut self) -> Option<&[Event]> {
        self.advance(u64::MAX).then(|| self.shown.events())
    }

    /// Jumps to the last keyframe at or before a frame, unless playing on gets there sooner.
    pub(crate) fn jump_to_keyframe(&mut self, frame: u64) {
        let keyframe = self.keyframes.at_or_before(frame);
        if !(keyframe.frame()..=frame).contains(&self.shown.frame()) {
            self.shown.restore(keyframe);
        }
    }

    /// Whether a seek can land on this frame, which has been verified, without playing up to it.
    pub(crate) fn is_keyframe(&self, frame: u64) -> bool {
        self.keyframes.at_or_before(frame).frame() == frame
    }

    /// Applies one entry or runs one frame on the way to frame `until`. Returns whether there was
    /// one left to do.
    pub(crate) fn advance(&mut self, until: u64) -> bool {
        let until = until.min(self.replay.frames());
        let has_moved = self.shown.follow(&self.replay.log, until);
        self.computed_checks.record(&self.shown);
        has_moved
    }

    /// Plays the whole replay against its hashes, and returns the first frame that is not as
    /// recorded.
    pub fn first_difference(&mut self) -> Option<u64> {
        while self.difference.is_none() && self.verify_step() {}
        self.difference
    }

    /// The first frame that is not as recorded, among those verified so far.
    pub(crate) fn difference(&self) -> Option<u64> {
        self.difference
    }

    /// Verifies one more entry or frame. Returns whether there may be more to verify.
    pub(crate) fn verify_step(&mut self) -> bool {
        if self.verifier_done {
            return false;
        }
        let frame_before = self.verifier.frame();
        self.verifier_done = !self.verifier.follow(&self.replay.log, self.replay.frames());
        let frame = self.verifier.frame();
        let mut as_recorded = true;
        if frame > frame_before {
            let byte = check_byte(&self.verifier);
            as_recorded = byte == self.replay.checks[frame_before as usize];
            self.computed_checks.record_byte(frame, byte);
            self.keyframes.offer(&self.verifier);
        }
        as_recorded &= self.check_hash_points() && (!self.verifier_done || self.check_ending());
        if !as_recorded && self.difference.is_none() {
            self.difference = Some(frame);
        }
        !self.verifier_done
    }

    /// Passes the hash points that the verifier has just reached, and returns whether they match.
    /// The last one of a whole replay is left to [`Self::check_ending`].
    fn check_hash_points(&mut self) -> bool {
        let points = &self.replay.hash_points;
        let end = points.len() - usize::from(self.replay.is_whole());
        let ahead = &points[self.hash_points_passed..end];
        let reached = ahead
            .iter()
            .take_while(|point| (point.frame, point.entry_count) <= self.verifier.progress())
            .count();
        self.hash_points_passed += reached;
        ahead[..reached]
            .iter()
            .all(|point| point.hash == self.verifier.state_hash())
    }

    /// Returns whether the verifier stopped where the replay does, with the same hash and result.
    fn check_ending(&mut self) -> bool {
        self.repeat_failed_draw();
        let replay = &self.replay;
        let game = &self.verifier;
        let last_point = replay.hash_points.last();
        self.verifier.progress() == (replay.frames(), replay.log.len())
            && last_point.is_none_or(|point| point.hash == game.state_hash())
            && replay
                .ending
                .as_ref()
                .is_none_or(|ending| *ending == GameResult::of(game))
    }

    /// Ends the verifier's game with the failure of a `draw` hook, if that is how the recorded game
    /// of an early revision ended.
    fn repeat_failed_draw(&mut self) {
        let ended_in_error = self
            .replay
            .ending
            .as_ref()
            .is_some_and(|ending| ending.status == Status::Error);
        if !ended_in_error || !self.replay.rules.revision.failed_draw_ends_game() {
            return;
        }
        self.verifier.view();
        if let Some(error) = self.verifier.draw_error().cloned() {
            self.verifier.world.stage = Stage::Over(Outcome::Failed(error));
        }
    }

    /// The verifier's game. After [`Self::first_difference`] it is at that difference or, with
    /// none, at the end.
    pub(crate) fn verified_game(&self) -> &Game {
        &self.verifier
    }

    /// The check bytes of at least the frames that led to the game that is shown. That game has run
    /// each of them itself, or else has jumped to a keyframe that the verifier reached.
    pub(crate) fn computed_checks(&self) -> &CheckBytes {
        &self.computed_checks
    }

    /// A copy of the game that is shown, with every button released, for a player to play on from.
    pub(crate) fn take_over(&self) -> Game {
        let mut game = self.shown.fork();
        for &button in Button::ALL {
            if self.shown.is_down(button) {
                game.release(button);
            }
        }
        game
    }
}
