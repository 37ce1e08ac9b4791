//! The board of the player at this machine, which runs ahead of the referee.

use std::collections::VecDeque;

use super::referee::Referee;
use super::segment::{Segment, Step, max_inputs};
use crate::engine::{Entry, Event, Input, Status};
use crate::figures::Tally;
use crate::game::Game;
use crate::source::Error;
use crate::versus::exchange::{Exchange, can_cancel, packets_sent};

/// How many segments a second of play is sent in.
const SEGMENTS_A_SECOND: u64 = 15;

/// Something that this board has done, and that bears on which attacks cross.
#[derive(Clone, Copy)]
enum OwnAction {
    Attack { rows: i64 },
    Arrival { from: usize },
    FrameEnd { can_cancel: bool },
}

pub(crate) struct OwnBoard {
    pub seat: usize,
    pub(super) game: Game,
    pub(super) tally: Option<Tally>,
    /// The actions that the referee has yet to come to, each with the frames that had run before it.
    ahead: VecDeque<(u64, OwnAction)>,
    input_count: u64,
    /// The steps since the last segment.
    steps: Vec<Step>,
    segments: Vec<Segment>,
    events: Vec<Event>,
}

impl OwnBoard {
    /// Starts a seat's game for the round that the referee has just begun.
    pub fn new(referee: &Referee, seat: usize) -> Result<Self, Error> {
        let twin = &referee.the_match.games()[seat];
        let game = twin.again(twin.setup())?;
        let mut board = Self {
            seat,
            events: game.events().to_vec(),
            tally: referee.the_match.round.tallies.get(seat).cloned(),
            game,
            ahead: VecDeque::new(),
            input_count: 0,
            steps: Vec::new(),
            segments: Vec::new(),
        };
        if !board.is_playing() {
            board.end_segment();
        }
        Ok(board)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_playing(&self) -> bool {
        self.game.status() == Status::Playing
    }

    /// The frames in a whole segment.
    pub fn segment_frames(&self) -> u64 {
        let rate = self.game.rules().tuning.timing.frame_rate;
        (rate.frames(1) / SEGMENTS_A_SECOND).clamp(1, u8::MAX.into())
    }

    /// Whether the log may have another input before the next frame.
    pub fn may_input(&self) -> bool {
        self.is_playing() && self.input_count < max_inputs(self.game.rules(), self.game.frame())
    }

    /// Applies an input, if it may.
    pub fn input(&mut self, input: Input) {
        let frame = self.game.frame();
        if self.may_input() {
            self.input_count += 1;
            self.game.input(input);
            self.record(frame, Step::Input(input));
        }
    }

    /// Runs a frame of a game that is going. It must be fewer than the match's `lag` frames ahead
    /// of the referee, or an attack that it has not heard of may be overdue.
    pub fn step(&mut self) {
        let frame = self.game.frame();
        self.game.step();
        self.record(frame, Step::Frames(1));
        let can_cancel = can_cancel(&self.game);
        self.ahead
            .push_back((frame, OwnAction::FrameEnd { can_cancel }));
    }

    /// Takes in the attacks that the referee has aimed here. Call it whenever that ends a frame.
    pub fn receive_attacks(&mut self, referee: &Referee) {
        let round = &referee.the_match.round;
        let passed = self
            .ahead
            .partition_point(|&(frame, _)| frame < round.frame);
        self.ahead.drain(..passed);
        let is_arrival =
            |(_, action): &&(u64, OwnAction)| matches!(action, OwnAction::Arrival { .. });
        let taken_count = self.ahead.iter().filter(is_arrival).count();
        let senders = round.exchange.senders_to(self.seat).skip(taken_count);
        let senders: Vec<_> = senders.collect();
        if senders.is_empty() || !self.is_playing() {
            return;
        }
        let mut exchange = self.bring_up_to_date(round.exchange.clone());
        let frame = self.game.frame();
        for from in senders {
            if self.is_playing()
                && let Some(arrival) = exchange.arrive(from, self.seat)
            {
                self.ahead.push_back((frame, OwnAction::Arrival { from }));
                self.game.apply(Entry::Receive(arrival));
                let step = Step::Receive {
                    rows: arrival.rows,
                    from: from as u8,
                };
                self.record(frame, step);
            }
        }
    }

    /// Brings the referee's exchange up to this board's frame, in all that bears on the packets that
    /// are on their way here.
    fn bring_up_to_date(&self, mut exchange: Exchange) -> Exchange {
        for &(frame, action) in &self.ahead {
            match action {
                OwnAction::Attack { rows } => exchange.note_packet(self.seat, rows),
                OwnAction::Arrival { from } => {
                    exchange.arrive(from, self.seat);
                }
                OwnAction::FrameEnd { can_cancel } => {
                    exchange.send_crossing_attacks(self.seat, can_cancel, frame + 1);
                }
            }
        }
        exchange
    }

    /// Keeps the step that the game has just taken, and its events. `frame` frames had run before.
    fn record(&mut self, frame: u64, step: Step) {
        if let Some(tally) = &mut self.tally {
            tally.observe(&self.game);
        }
        let events = self.game.events();
        let attacks = packets_sent(events).map(|rows| (frame, OwnAction::Attack { rows }));
        self.ahead.extend(attacks);
        self.events.extend_from_slice(events);
        match (self.steps.last_mut(), step) {
            (Some(Step::Frames(count)), Step::Frames(more)) => *count += more,
            _ => self.steps.push(step),
        }
        let is_due = matches!(step, Step::Frames(_))
            && self.game.frame().is_multiple_of(self.segment_frames());
        if is_due || !self.is_playing() || self.steps.len() == Segment::MAX_STEPS {
            self.end_segment();
        }
    }

    fn end_segment(&mut self) {
        let steps = std::mem::take(&mut self.steps);
        let segment = Segment::new(steps, &self.game, !self.is_playing());
        self.segments.push(segment);
    }

    /// The segments that have been completed since the last call.
    pub fn take_segments(&mut self) -> Vec<Segment> {
        std::mem::take(&mut self.segments)
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
