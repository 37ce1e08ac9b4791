//! What the viewer and a clip need of a replay, whether it is of one game or of a match.

use std::path::Path;
use std::time::Duration;

use super::game_show::GameShow;
use super::match_show::MatchShow;
use crate::app::screen::Context;
use crate::engine::{Event, Status};
use crate::figures::Tally;
use crate::game::{Playback, Replay, is_match_replay};
use crate::render::{Painter, Rect};
use crate::ruleset::Ruleset;
use crate::source::{Error, Source};
use crate::versus::{MatchPlayback, MatchReplay};

/// A replay's file, ready to be played.
pub(crate) enum Recording {
    Game(Box<Playback>),
    Match(Box<MatchPlayback>),
}

impl Recording {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let file = Source::read_appended(path)?;
        Ok(if is_match_replay(&file)? {
            Self::Match(Box::new(MatchPlayback::new(MatchReplay::read(&file)?)?))
        } else {
            Self::Game(Box::new(Playback::new(Replay::read(&file)?)?))
        })
    }

    pub fn into_show(self) -> Box<dyn Show> {
        match self {
            Self::Game(playback) => Box::new(GameShow::new(*playback)),
            Self::Match(playback) => Box::new(MatchShow::new(*playback)),
        }
    }
}

/// A playback with its effects.
pub(crate) trait Show {
    fn rules(&self) -> &Ruleset;

    /// Its length in frames.
    fn frames(&self) -> u64;

    /// The frame that has been reached.
    fn frame(&self) -> u64;

    /// Begins a seek, which [`Self::advance`] completes. It ends all effects.
    fn jump_to_keyframe(&mut self, frame: u64);

    /// Applies one entry or runs one frame on the way to frame `until`, and `with_effects` starts
    /// those. Returns the events to be heard, or `None` if there was nothing left to do.
    fn advance(&mut self, until: u64, with_effects: bool) -> Option<&[Event]>;

    /// Ages the effects. Returns whether any were moving.
    fn advance_effects(&mut self, time: Duration) -> bool;

    /// Draws the frame that has been reached in an area, the same for everyone.
    fn draw(&mut self, painter: &mut Painter, area: Rect);

    /// Draws that frame as this player has chosen to see games, and the results once play has ended.
    fn draw_for_player(&mut self, painter: &mut Painter, area: Rect, context: &Context);

    /// The width and the height in pixels that suit a clip.
    fn clip_size(&self) -> (usize, usize);

    /// Verifies a little more, and counts what the figures need. Returns whether there may be more.
    fn verify_step(&mut self) -> bool;

    /// The first frame that is known not to be as recorded.
    fn difference(&self) -> Option<u64>;

    /// How play stands at the frame that has been reached.
    fn status(&self) -> Status;

    /// How far play has got, as in "lines 3".
    fn progress(&self) -> String;

    /// The first failure of a `draw` hook, and a failure that has stopped play.
    fn errors(&self) -> [Option<&Error>; 2];

    /// Whether there are enough boards for one to be drawn larger than the rest.
    fn can_enlarge_a_board(&self) -> bool;

    /// Makes the next board the large one, or after the last makes them all alike.
    fn enlarge_next_board(&mut self);

    /// The playback that a player could take over, with its tally, unless there are several.
    fn only_game(&self) -> Option<(&Playback, &Tally)>;
}
