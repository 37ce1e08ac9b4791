//! Shows the replay of a match.

use std::time::Duration;

use super::keys;
use super::show::Show;
use crate::app::figures::Figures;
use crate::app::presentation;
use crate::app::screen::Context;
use crate::app::versus::boards::draw_board_figures;
use crate::app::versus::results::{MatchExtras, draw_results};
use crate::engine::{Event, Status};
use crate::figures::Tally;
use crate::game::{Game, Playback};
use crate::language::tr;
use crate::render::{MAX_FULL_BOARDS, MatchEffects, Painter, Rect, lay_out_match};
use crate::ruleset::Ruleset;
use crate::source::Error;
use crate::versus::{MatchPlayback, MatchView, Verdict};

/// The height of the keys under a board's previews, in units.
const KEYS_HEIGHT: f32 = 2.4;

pub(super) struct MatchShow {
    playback: MatchPlayback,
    /// The playback's own, which cannot be borrowed while its events are.
    rules: Ruleset,
    /// The last view, until the match moves.
    view: Option<MatchView>,
    effects: MatchEffects,
    /// The seat whose board is large and is heard. With none, the first is heard.
    large_seat: Option<usize>,
    /// Why the round that was last asked for could not be started.
    error: Option<Error>,
}

impl MatchShow {
    pub fn new(mut playback: MatchPlayback) -> Self {
        playback.keep_tallies();
        // So many boards would all be small, with no keys or figures.
        let is_crowded = playback.games().count() > MAX_FULL_BOARDS;
        Self {
            large_seat: is_crowded.then_some(0),
            rules: playback.replay().terms.rules.clone(),
            playback,
            view: None,
            effects: MatchEffects::default(),
            error: None,
        }
    }

    /// Draws the results over the last frame of a match that was played out.
    fn draw_results_at_end(&self, painter: &mut Painter) {
        if self.frame() == self.frames()
            && let Some(results) = self.playback.results()
        {
            let extras = MatchExtras {
                error: self.playback.games().find_map(Game::fatal_error),
                is_win: results.verdict.and_then(Verdict::winner).is_some(),
                ..Default::default()
            };
            draw_results(painter, &results, extras);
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
        let is_heard = seat == self.large_seat.unwrap_or(0);
        Some(if is_heard { events } else { &[] })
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
        for (seat, board) in view.seats.iter_mut().enumerate() {
            board.view = presentation::for_player(board.view.clone(), &self.rules, context);
            board.is_featured = self.large_seat == Some(seat);
        }
        painter.draw_match_in(area, &view, &self.effects);
        let layouts = lay_out_match(area, &view);
        for (seat, (game, tally)) in self.playback.tallied_games().enumerate() {
            let mut layout = layouts[seat];
            if !layout.is_compact {
                let keys_area = layout.meters.cut_top(layout.unit.pixels(KEYS_HEIGHT));
                keys::draw(painter, keys_area, 2, game);
            }
            let view = &view.seats[seat].view;
            draw_board_figures(painter, &layout, Figures { game, view, tally }, context);
        }
        self.draw_results_at_end(painter);
    }

    fn clip_size(&self) -> (usize, usize) {
        (880, 480)
    }

    fn verify_step(&mut self) -> bool {
        self.playback.verify_step() || self.playback.count_step()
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

    /// Two boards are always alike.
    fn can_enlarge_a_board(&self) -> bool {
        self.playback.games().count() > 2
    }

    fn enlarge_next_board(&mut self) {
        let next = self.large_seat.map_or(0, |seat| seat + 1);
        self.large_seat = (next < self.playback.games().count()).then_some(next);
    }

    fn only_game(&self) -> Option<(&Playback, &Tally)> {
        None
    }
}
