//! A match's boards as they are seen and heard, at one machine or across a network.

use std::mem::discriminant;

use crate::app::animation::AnimationClock;
use crate::app::figures::Figures;
use crate::app::play::clock::Phase;
use crate::app::play::draw::countdown;
use crate::app::play::echo_script_prints;
use crate::app::play::sounds::SoundTriggers;
use crate::app::presentation::for_profile;
use crate::app::screen::Context;
use crate::app::store::Profile;
use crate::app::ui;
use crate::engine::{Event, Sound};
use crate::figures::Tally;
use crate::game::Game;
use crate::language::tr;
use crate::render::{Face, Layout, MatchEffects, Painter, Rect, TextStyle, Unit, lay_out_match};
use crate::versus::{Match, MatchView, SeatView, Verdict};

pub(crate) struct Boards {
    /// The seats of the people at this machine.
    own_seats: Vec<usize>,
    /// The last view, until the match changes.
    view: Option<MatchView>,
    effects: MatchEffects,
    sounds: SoundTriggers,
    /// The events that are to be heard.
    heard: Vec<Event>,
    phase: Phase,
    animation: AnimationClock,
    has_reported_script_error: bool,
}

impl Boards {
    pub fn new(own_seats: Vec<usize>, phase: Phase, context: &Context) -> Self {
        Self {
            own_seats,
            view: None,
            effects: MatchEffects::default(),
            sounds: SoundTriggers::default(),
            heard: Vec::new(),
            phase,
            animation: AnimationClock::new(context.now),
            has_reported_script_error: false,
        }
    }

    pub fn begin_round(&mut self) {
        self.effects = MatchEffects::default();
        self.view = None;
    }

    /// Whether a seat is one that those at the machine follow, and hear: their own, or else the first.
    fn is_followed(&self, seat: usize) -> bool {
        self.own_seats.contains(&seat) || (self.own_seats.is_empty() && seat == 0)
    }

    /// Whether the match has a winner whom those at the machine can be glad of.
    pub fn is_win(&self, the_match: &Match) -> bool {
        let winner = the_match.verdict().and_then(Verdict::winner);
        winner.is_some_and(|seat| self.own_seats.is_empty() || self.is_followed(seat))
    }

    /// Takes each seat's events since the last call, and reports the first script to fail.
    pub fn take_in(
        &mut self,
        the_match: &Match,
        events: Vec<Vec<Event>>,
        has_stepped: bool,
        context: &mut Context,
    ) {
        let has_changed = has_stepped || events.iter().any(|events| !events.is_empty());
        let is_animating =
            self.effects.is_moving() || matches!(self.phase, Phase::Countdown { .. });
        let is_animation_due =
            is_animating && !self.phase.is_running() && self.animation.is_due(context.now);
        if has_changed || is_animation_due {
            self.effects
                .advance(self.animation.take_elapsed(context.now));
            context.redraw = true;
        }
        if has_changed {
            self.view = None;
        }
        for (seat, events) in events.into_iter().enumerate() {
            self.effects.notice(seat, &events, &the_match.terms().rules);
            echo_script_prints(&events);
            if self.is_followed(seat) {
                self.heard.extend(events);
            }
        }
        if let Some(error) = the_match.games().iter().find_map(Game::error)
            && !self.has_reported_script_error
        {
            self.has_reported_script_error = true;
            context.report_script_failure(error);
        }
    }

    /// Plays the sounds of the events taken in, and of the phase. Returns whether that is a new one.
    pub fn set_phase(&mut self, phase: Phase, the_match: &Match, context: &mut Context) -> bool {
        self.sounds.play(phase, &self.heard, context);
        self.heard.clear();
        let previous = std::mem::replace(&mut self.phase, phase);
        if discriminant(&phase) == discriminant(&previous) {
            return false;
        }
        self.view = None;
        context.redraw = true;
        if let Some(Verdict::Winner(seat)) = the_match.round_verdict() {
            self.effects.celebrate(seat);
            if self.is_followed(seat) {
                let volume = context.settings.effective_volume();
                context.speaker.play(Sound::Win, volume);
            }
        }
        true
    }

    pub fn forget_view(&mut self) {
        self.view = None;
    }

    /// Whether [`Self::set_view`] must be called before the next picture.
    pub fn needs_view(&self) -> bool {
        self.view.is_none()
    }

    pub fn set_view(&mut self, mut view: MatchView, the_match: &Match, context: &Context) {
        let boards = std::mem::take(&mut view.seats).into_iter().enumerate();
        let profile_of = |seat| Profile::of_seat(seat, &self.own_seats).unwrap_or_default();
        let presented = boards.map(|(seat, board)| SeatView {
            view: for_profile(
                board.view,
                &the_match.terms().rules,
                profile_of(seat),
                context,
            ),
            is_featured: self.own_seats.contains(&seat),
            ..board
        });
        view.seats = presented.collect();
        self.view = Some(view);
    }

    /// Draws the boards with their figures, and the countdown or a draw.
    pub fn draw(&mut self, painter: &mut Painter, games: &[(&Game, &Tally)], context: &Context) {
        let Some(view) = &self.view else { return };
        if let Some(&seat) = self.own_seats.first() {
            self.sounds.warn_of_danger(&view.seats[seat].view, context);
        }
        painter.reduced_motion = context.settings.reduced_motion;
        painter.draw_match_in(painter.scene.bounds(), view, &self.effects);
        let layouts = lay_out_match(painter.scene.bounds(), view);
        for (seat, layout) in layouts.iter().enumerate() {
            if let Some(&(game, tally)) = games.get(seat) {
                let view = &view.seats[seat].view;
                draw_board_figures(painter, layout, Figures { game, view, tally }, context);
            }
            if let Phase::Countdown { until } = self.phase
                && self.is_followed(seat)
            {
                let Layout { well, unit, .. } = *layout;
                countdown::draw(painter, well, unit, until, context);
                let label = tr!(
                    "match-round",
                    round = view.round_index + 1,
                    wins = view.wins_needed
                );
                let area = well.moved(0, -unit.pixels(3.8));
                draw_plaque(painter, area.inset(-unit.pixels(5.0), 0), unit, &label);
            }
        }
        if view.round_verdict == Some(Verdict::Draw) {
            draw_plaque(
                painter,
                painter.scene.bounds(),
                ui::unit(painter),
                &tr!("match-draw"),
            );
        }
    }
}

/// Draws the live figures of one of a match's boards, if it is a large one.
pub(crate) fn draw_board_figures(
    painter: &mut Painter,
    layout: &Layout,
    figures: Figures,
    context: &Context,
) {
    if !layout.is_compact {
        let sheet = figures.sheet(None, &context.settings);
        // With no room beyond the well, all the figures stay in the board's own column.
        painter.draw_figures(layout.well, layout, figures.view, &sheet);
    }
}

/// Draws a few words on a panel, in the middle of `area` and no wider.
pub(crate) fn draw_plaque(painter: &mut Painter, area: Rect, unit: Unit, text: &str) {
    const MIN_TEXT_PIXELS: i32 = 12;
    let size = unit.pixels(0.62).max(MIN_TEXT_PIXELS);
    let style = TextStyle::new(Face::Bold, size, painter.theme().text).centered();
    let width = (painter.text_width(text, style) + 2 * size).min(area.w);
    let panel = area.centered(width, size * 9 / 4);
    painter.draw_panel(panel, size / 2);
    painter.draw_text(panel.inset(size / 3, 0), text, style);
}

/// A phase in a word or two, for the title bar.
pub(crate) fn describe_phase(phase: Phase) -> String {
    match phase {
        Phase::Countdown { .. } => tr!("match-state-ready"),
        Phase::Running { .. } => tr!("match-state-playing"),
        Phase::Paused => tr!("match-state-paused"),
        Phase::Over { .. } => tr!("match-state-round-over"),
    }
}

/// Each seat's wins, as in `2:1`.
pub(crate) fn format_wins(the_match: &Match) -> String {
    let wins: Vec<_> = the_match.wins().iter().map(u32::to_string).collect();
    wins.join(":")
}
