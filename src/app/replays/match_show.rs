//! Shows the replay of a match.

use std::time::Duration;

use super::keys;
use super::show::Show;
use crate::app::presentation;
use crate::app::screen::Context;
use crate::engine::{Event, Status};
use crate::figures::Tally;
use crate::game::{Game, Playback};
use crate::language::tr;
use crate::render::{MatchEffects, Painter, Rect, lay_out_match};
use crate::ruleset::Ruleset;
use crate::source::Error;
use crate::versus::{MatchPlayback, MatchView};

pub(super) struct MatchShow {
    playback: MatchPlayback,
    /// The playback's own, which cannot be borrowed while its events are.
    rules: Ruleset,
    /// The last view, until the match moves.
    view: Option<MatchView>,
    effects: MatchEffects,
    /// Why the round that was last asked for could not be started.
    error: Option<Error>,
}

impl MatchShow {
    pub fn new(playback: MatchPlayback) -> Self {
        Self {
            rules: playback.replay().terms.rules.clone(),
            playback,
            view: None,
            effects: MatchEffects::default(),
            error: None,
        }
    }
}

impl Show for MatchShow {
    fn rules(&self) -> &Ruleset {
        &self.rules
    }

    fn frames(&self) -> u64 {
        self.playback.frames()
    }

    fn frame(&self) -> u64 {
        self.playback.frame()
    }

    fn jump_to_keyframe(&mut self, frame: u64) {
        self.error = self.playback.jump_to_keyframe(frame).err();
        self.view = None;
        self.effects = MatchEffects::default();
    }

    /// Only the first seat is heard.
    fn advance(&mut self, until: u64, with_effects: bool) -> Option<&[Event]> {
        if self.error.is_some() {
            return None;
        }
        if until != self.playback.frame() {
            self.view = None;
        }
        let moved = self.playback.advance(until);
        let (seat, events) = moved.map_err(|error| self.error = Some(error)).ok()??;
        self.view = None;
        if with_effects {
            self.effects.notice(seat, events, &self.rules);
        }
        Some(if seat == 0 { events } else { &[] })
    }

    fn advance_effects(&mut self, time: Duration) -> bool {
        let was_moving = self.effects.is_moving();
        self.effects.advance(time);
        was_moving
    }

    fn draw(&mut self, painter: &mut Painter, area: Rect) {
        let view = self.view.get_or_insert_with(|| self.playback.view());
        painter.draw_match_in(area, view, &self.effects);
    }

    fn draw_for_player(&mut self, painter: &mut Painter, area: Rect, context: &Context) {
        let mut view = self
            .view
            .get_or_insert_with(|| self.playback.view())
            .clone();
        for board in &mut view.seats {
            board.view = presentation::for_player(board.view.clone(), &self.rules, context);
        }
        painter.draw_match_in(area, &view, &self.effects);
        for (layout, game) in lay_out_match(area, &view).iter().zip(self.playback.games()) {
            if !layout.is_compact {
                let mut column = layout.meters;
                keys::draw(painter, column.cut_top(layout.unit.pixels(2.4)), 2, game);
            }
        }
    }

    fn clip_size(&self) -> (usize, usize) {
        (880, 480)
    }

    fn verify_step(&mut self) -> bool {
        self.playback.verify_step()
    }

    fn difference(&self) -> Option<u64> {
        let difference = self.playback.difference()?;
        Some(self.playback.frame_of(difference))
    }

    /// A round's end is not the replay's, so only a failure ends play.
    fn status(&self) -> Status {
        match self.errors() {
            [_, Some(_)] => Status::Error,
            _ => Status::Playing,
        }
    }

    fn progress(&self) -> String {
        tr!("state-round", number = self.playback.round_index() + 1)
    }

    fn errors(&self) -> [Option<&Error>; 2] {
        let fatal_error = self.playback.games().find_map(Game::fatal_error);
        [
            self.playback.games().find_map(Game::draw_error),
            self.error.as_ref().or(fatal_error),
        ]
    }

    fn only_game(&self) -> Option<(&Playback, &Tally)> {
        None
    }
}
