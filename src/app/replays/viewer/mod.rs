//! The screen on which a replay is watched.

mod draw;

use std::path::Path;
use std::time::Duration;

use super::show::{Recording, Show};
use super::transport::Transport;
use crate::app::deadline::Deadline;
use crate::app::lag::Lag;
use crate::app::play::Play;
use crate::app::screen::{Context, Screen, Transition};
use crate::app::signal::{Nav, Signal, Switch};
use crate::app::ui::{self, BackButton};
use crate::app::window::Key;
use crate::app::wording;
use crate::engine::Status;
use crate::language::{tr, word};
use crate::render::{Painter, Rect, format_counter};
use crate::ruleset::Counter;

/// How far the left and right keys move.
const SKIP_SECONDS: f64 = 5.0;
/// At any higher speed, the replay is silent.
const MAX_AUDIBLE_SPEED: f64 = 2.0;
/// The time between pictures while only the effects move. It is just over a frame, so that they ask
/// for no extra picture while the game is drawn on every frame.
const ANIMATION_INTERVAL: Duration = Duration::from_millis(20);

pub(crate) struct Viewer {
    show: Box<dyn Show>,
    /// The rules' name in the player's language.
    name: String,
    transport: Transport,
    /// Whether the game is catching up after a jump. Events on the way get no effects or sounds.
    is_seeking: bool,
    /// Whether a signal has had a time slice since the last tick.
    has_signal_had_slice: bool,
    /// Whether the player has asked to take over at the frame that is being sought.
    wants_take_over: bool,
    lag: Lag,
    last_tick: Duration,
    last_draw: Duration,
    /// Whether an effect has moved since the last picture.
    is_animating: bool,
    /// The area in which a click seeks, as last drawn.
    timeline: Rect,
    exit: BackButton,
    /// Whether each of the show's errors has been reported.
    has_reported: [bool; 2],
}

impl Viewer {
    pub fn new(recording: Recording, context: &Context) -> Self {
        let show = recording.into_show();
        let transport = Transport::new(show.frames(), show.rules().frame_rate());
        Self {
            name: wording::translate(show.rules().name(), show.rules(), context),
            show,
            transport,
            is_seeking: false,
            has_signal_had_slice: false,
            wants_take_over: false,
            lag: Lag::default(),
            last_tick: context.now,
            last_draw: context.now,
            is_animating: false,
            timeline: Rect::default(),
            exit: BackButton::default(),
            has_reported: [false; 2],
        }
    }

    /// Opens the viewer on a replay's file. If that does not load, it reports why and stays on the
    /// current screen.
    pub fn open(path: &Path, context: &mut Context) -> Transition {
        match context.or_report(Recording::load(path)) {
            Some(recording) => Transition::Open(Box::new(Self::new(recording, context))),
            None => Transition::Stay,
        }
    }

    /// Applies a signal to the transport, and starts a seek if that makes it jump.
    fn handle_controls(&mut self, signal: Signal, context: &mut Context) {
        let next_frame = self.show.frame() + 1;
        let old_target = self.transport.frame();
        self.control_transport(signal);
        let target = self.transport.frame();
        if target == old_target {
            return;
        }
        self.wants_take_over = false;
        if target != next_frame {
            self.show.jump_to_keyframe(target);
            self.is_seeking = true;
        }
        // A quick seek should arrive before the next picture, which would show the keyframe. A
        // burst of keys gets only one slice between them.
        if !self.has_signal_had_slice {
            self.has_signal_had_slice = true;
            self.catch_up(context.slice.start(), context);
        }
    }

    fn control_transport(&mut self, signal: Signal) {
        let transport = &mut self.transport;
        if let Some(nav) = signal.nav() {
            match nav {
                Nav::Confirm => transport.toggle_pause(),
                Nav::Left => transport.skip(-SKIP_SECONDS),
                Nav::Right => transport.skip(SKIP_SECONDS),
                Nav::Up => transport.change_speed(1),
                Nav::Down => transport.change_speed(-1),
                Nav::Next | Nav::Back => {}
            }
            return;
        }
        match signal {
            Signal::Down(Switch::Key(key)) | Signal::Repeat(Switch::Key(key)) => match key {
                Key::Comma | Key::PageUp => transport.step(-1.0),
                Key::Period | Key::PageDown => transport.step(1.0),
                Key::Home => transport.seek(0.0),
                Key::End => transport.seek(f64::INFINITY),
                _ => {}
            },
            Signal::Scroll(seconds) => transport.skip(seconds.into()),
            Signal::Click(x, y) if self.timeline.contains((x, y)) => {
                let offset = f64::from(x - self.timeline.x);
                let width = f64::from(self.timeline.w);
                transport.seek(transport.length as f64 * offset / width);
            }
            Signal::Click(..) => transport.toggle_pause(),
            _ => {}
        }
    }

    /// Takes over, or during a seek waits for it to arrive. Asking again cuts that wait short.
    fn request_take_over(&mut self, context: &mut Context) -> Transition {
        if self.is_seeking && !self.wants_take_over {
            self.wants_take_over = true;
            context.notify(tr!("viewer-take-over-waits"));
            return Transition::Stay;
        }
        self.take_over(context)
    }

    /// Opens a play screen on which the player goes on from the frame that is showing.
    fn take_over(&mut self, context: &mut Context) -> Transition {
        self.wants_take_over = false;
        let Some((playback, tally)) = self.show.only_game() else {
            context.notify(tr!("viewer-take-over-match"));
            return Transition::Stay;
        };
        if self.show.status() != Status::Playing {
            context.notify(tr!("viewer-take-over-ended"));
            return Transition::Stay;
        }
        let play = Play::take_over(playback, tally, context);
        self.transport.pause();
        self.transport.hold_at(self.show.frame());
        context.notify(tr!("viewer-taken-over"));
        Transition::Open(Box::new(play))
    }

    /// Runs the game up to the transport's frame, or as far as it gets by the deadline.
    fn catch_up(&mut self, deadline: Deadline, context: &mut Context) {
        let is_audible = !self.is_seeking && self.transport.speed() <= MAX_AUDIBLE_SPEED;
        let frame_before = self.show.frame();
        while let Some(events) = self.show.advance(self.transport.frame(), !self.is_seeking) {
            if is_audible {
                let volume = context.settings.effective_volume();
                context.speaker.play_events(events, volume);
            }
            context.redraw = true;
            if deadline.has_passed() {
                return;
            }
        }
        // Between the rounds of a match, time passes with nothing to run.
        context.redraw |= self.is_seeking || self.show.frame() != frame_before;
        self.is_seeking = false;
    }

    /// Holds the transport back for a game that has not kept up with it, so that there is no
    /// backlog for a pause to wait for. At normal speed, it says so if that goes on.
    fn wait_for_game(&mut self, gap: Duration, context: &mut Context) {
        let frame = self.show.frame();
        let is_behind = !self.is_seeking
            && self.show.status() == Status::Playing
            && frame < self.transport.frame();
        if is_behind {
            self.transport.hold_at(frame + 1);
        }
        let was_too_slow = self.lag.is_too_slow();
        let is_fast_forward = self.transport.speed() > 1.0;
        self.lag.record_tick(is_behind && !is_fast_forward, gap);
        if self.lag.is_too_slow() && !was_too_slow {
            context.notify(tr!("viewer-too-slow"));
        }
    }

    /// Reports a script's failure in play and one in a `draw` hook, each the first time it is met.
    fn report_script_failures(&mut self, context: &mut Context) {
        for (error, has_reported) in self.show.errors().into_iter().zip(&mut self.has_reported) {
            if let Some(error) = error
                && !*has_reported
            {
                context.report_script_failure(error);
                *has_reported = true;
            }
        }
    }

    /// Checks more of the replay against its hashes until the deadline, and shows a notice on
    /// finding the first frame that differs.
    fn verify_until(&mut self, deadline: Deadline, context: &mut Context) {
        let had_difference = self.show.difference().is_some();
        while !deadline.has_passed() && self.show.verify_step() {
            // The results, at the end, may have been waiting for this step.
            context.redraw |= self.transport.is_at_end();
        }
        if !had_difference && let Some(frame) = self.show.difference() {
            let time = self.format_time(frame);
            context.notify(tr!("viewer-differs", time = time));
        }
    }

    /// The time on the game's clock at a frame.
    fn format_time(&self, frame: u64) -> String {
        let frame_rate = &self.show.rules().tuning.timing.frame_rate;
        format_counter(Counter::Time, frame_rate.milliseconds(frame) as i64)
    }

    /// How the game ended or else what the transport is doing, in a word or two.
    fn state_label(&self) -> String {
        let state = match self.show.status() {
            Status::Playing if self.transport.is_at_end() => "ended",
            Status::Playing if self.transport.is_playing() => "replaying",
            Status::Playing => "paused",
            ending => ending.name(),
        };
        word("state", state)
    }
}

impl Screen for Viewer {
    fn title(&self) -> String {
        let mut parts = vec![tr!("viewer-title").to_lowercase(), self.state_label()];
        if !self.transport.is_playing() {
            parts.push(tr!("state-frame", frame = self.show.frame()));
        }
        parts.extend([self.show.progress(), self.name.clone()]);
        parts.join(" - ")
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        // A seek forgets the failure of the last picture.
        self.report_script_failures(context);
        if self.exit.is_activated_by(signal) {
            return Transition::Back;
        }
        if signal.nav() == Some(Nav::Next) && self.show.can_enlarge_a_board() {
            self.show.enlarge_next_board();
            return Transition::Stay;
        }
        if let Signal::Down(switch) = signal
            && (switch == Switch::Key(Key::T) || signal.nav() == Some(Nav::Next))
        {
            return self.request_take_over(context);
        }
        self.handle_controls(signal, context);
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        let deadline = context.slice.start();
        self.has_signal_had_slice = false;
        let elapsed = context.now - self.last_tick;
        self.last_tick = context.now;
        if !self.is_seeking {
            self.transport.advance(elapsed);
        }
        let game_time = elapsed.mul_f64(self.transport.speed());
        self.is_animating |= self.show.advance_effects(game_time);
        self.catch_up(deadline, context);
        self.wait_for_game(elapsed, context);
        self.verify_until(deadline, context);
        if self.is_animating && context.now >= self.last_draw + ANIMATION_INTERVAL {
            context.redraw = true;
        }
        self.report_script_failures(context);
    }

    fn take_transition(&mut self, context: &mut Context) -> Transition {
        if self.wants_take_over && !self.is_seeking {
            return self.take_over(context);
        }
        Transition::Stay
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        painter.reduced_motion = context.settings.reduced_motion;
        let margin = ui::unit(painter).pixels(draw::CONTROLS_HEIGHT);
        let free_area = painter.scene.bounds().inset(0, margin);
        self.show.draw_for_player(painter, free_area, context);
        self.draw_header(painter);
        self.draw_control_bar(painter);
        self.last_draw = context.now;
        self.is_animating = false;
    }

    fn is_urgent(&self) -> bool {
        self.transport.is_playing()
    }

    fn close(&mut self, context: &mut Context) {
        self.report_script_failures(context);
    }
}
