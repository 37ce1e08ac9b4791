//! Shows the replay of one game.

use std::time::Duration;

use super::show::Show;
use crate::app::figures::Figures;
use crate::app::play::draw::results;
use crate::app::presentation;
use crate::app::results::Results;
use crate::app::screen::Context;
use crate::engine::{Event, Status};
use crate::figures::{ReplayTally, Tally};
use crate::game::{Playback, View};
use crate::language::tr;
use crate::render::{Effects, Painter, Rect};
use crate::ruleset::Ruleset;
use crate::source::Error;

pub(super) struct GameShow {
    playback: Playback,
    /// The last view, until the game moves.
    view: Option<View>,
    effects: Effects,
    tally: ReplayTally,
}

impl GameShow {
    pub fn new(playback: Playback) -> Self {
        Self {
            tally: ReplayTally::new(&playback),
            playback,
            view: None,
            effects: Effects::default(),
        }
    }
}

impl Show for GameShow {
    fn rules(&self) -> &Ruleset {
        self.playback.replay().rules()
    }

    fn frames(&self) -> u64 {
        self.playback.replay().frames()
    }

    fn frame(&self) -> u64 {
        self.playback.game().frame()
    }

    fn jump_to_keyframe(&mut self, frame: u64) {
        self.tally.jump_to_keyframe(&mut self.playback, frame);
        self.view = None;
        self.effects = Effects::default();
    }

    fn advance(&mut self, until: u64, with_effects: bool) -> Option<&[Event]> {
        if !self.playback.advance(until) {
            return None;
        }
        self.view = None;
        let game = self.playback.game();
        self.tally.shown.observe(game);
        if with_effects {
            self.effects.notice(game.events(), game.rules());
        }
        Some(game.events())
    }

    fn advance_effects(&mut self, time: Duration) -> bool {
        let was_moving = self.effects.is_moving();
        self.effects.advance(time);
        was_moving
    }

    fn draw(&mut self, painter: &mut Painter, area: Rect) {
        let mut view = self
            .view
            .get_or_insert_with(|| self.playback.view())
            .clone();
        presentation::apply_palette(&mut view, self.rules());
        painter.draw_in(area, &view, &self.effects);
    }

    fn draw_for_player(&mut self, painter: &mut Painter, area: Rect, context: &Context) {
        let view = &*self.view.get_or_insert_with(|| self.playback.view());
        let game = self.playback.game();
        let shown = presentation::for_player(view.clone(), game.rules(), context);
        let layout = painter.draw_in(area, &shown, &self.effects);
        let tally = &self.tally.shown;
        let figures = Figures { game, view, tally };
        if game.status() == Status::Playing {
            painter.draw_figures(
                area,
                &layout,
                &shown,
                &figures.sheet(None, &context.settings),
            );
            return;
        }
        let extras = results::Extras {
            error: game.fatal_error(),
            ..Default::default()
        };
        results::draw(painter, &layout, &Results::new(figures, context), &extras);
    }

    fn clip_size(&self) -> (usize, usize) {
        (560, 480)
    }

    fn verify_step(&mut self) -> bool {
        let has_more = self.playback.verify_step();
        self.tally.observe_verifier(&self.playback);
        has_more
    }

    fn difference(&self) -> Option<u64> {
        self.playback.difference()
    }

    fn status(&self) -> Status {
        self.playback.game().status()
    }

    fn progress(&self) -> String {
        tr!("state-lines", count = self.playback.game().lines())
    }

    fn errors(&self) -> [Option<&Error>; 2] {
        let game = self.playback.game();
        [game.draw_error(), game.fatal_error()]
    }

    fn can_enlarge_a_board(&self) -> bool {
        false
    }

    fn enlarge_next_board(&mut self) {}

    fn only_game(&self) -> Option<(&Playback, &Tally)> {
        Some((&self.playback, &self.tally.shown))
    }
}
