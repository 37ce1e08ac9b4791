//! The attacks between seats, from when they are made until they arrive.
//!
//! Two attacks *cross* if each was sent before the other had arrived. They then cancel row for row,
//! as though each had met the other in the queue. To know which cross, a packet carries the number
//! of its target's packets that its sender had got. Both sides come to the same result from that,
//! however long the packets take.
//!
//! An attack that is made while another is on its way to its maker goes to that one's sender, since
//! with no delay it would have met it in the queue. So a player across a network can tell what
//! crosses a packet without knowing the others' latest frames, on which any other target depends.

use std::collections::VecDeque;

use super::targeting::Targeting;
use crate::engine::{Arrival, Event, Happening, MAX_PACKET_ROWS, Status};
use crate::game::Game;

/// The most packets that one seat sends in a frame. Any more are joined to the last, and rows that
/// are too many for one packet leave on the frames that follow.
const MAX_PACKETS_A_FRAME: usize = 32;

/// A packet on its way.
#[derive(Clone)]
struct InFlight {
    from: usize,
    to: usize,
    rows: i64,
    sent_on: u64,
    /// How many packets its sender had got from its target.
    packets_seen: u64,
    /// Whether its sender's rules let it cancel, when it was sent.
    can_cancel: bool,
}

/// What one seat has sent to one other.
#[derive(Clone, Default)]
struct Lane {
    sent_count: u64,
    arrived_count: u64,
    /// The rows left of each of the latest packets, which something may yet have crossed.
    unanswered: VecDeque<i64>,
    /// The rows that crossing has taken off its packets.
    #[cfg(test)]
    crossed_rows: i64,
}

impl Lane {
    /// Cancels rows that are coming the other way against the packets that their sender had not
    /// seen. Returns how many were cancelled.
    fn cancel_crossing(&mut self, rows: i64, packets_seen: u64) -> i64 {
        let unseen = (self.sent_count - packets_seen) as usize;
        self.unanswered
            .drain(..self.unanswered.len().saturating_sub(unseen));
        let mut cancelled = 0;
        for own_rows in &mut self.unanswered {
            let crossing = (rows - cancelled).min(*own_rows);
            *own_rows -= crossing;
            cancelled += crossing;
        }
        cancelled
    }
}

/// The rows of each packet that these events have sent.
pub(super) fn packets_sent(events: &[Event]) -> impl Iterator<Item = i64> {
    events.iter().filter_map(|event| match event.what {
        Happening::Attack { sent, .. } if sent > 0 => Some(sent),
        _ => None,
    })
}

/// Whether a game's attacks now cancel those that they cross.
pub(super) fn can_cancel(game: &Game) -> bool {
    game.world.tuning().garbage.cancel
}

#[derive(Clone)]
pub(super) struct Exchange {
    /// The packets that each seat has made since the last frame.
    outboxes: Vec<Vec<i64>>,
    /// Oldest first.
    in_flight: VecDeque<InFlight>,
    /// By sender, and then by target.
    lanes: Vec<Vec<Lane>>,
    targeting: Targeting,
}

impl Exchange {
    pub fn new(seats: usize) -> Self {
        Self {
            outboxes: vec![Vec::new(); seats],
            in_flight: VecDeque::new(),
            lanes: vec![vec![Lane::default(); seats]; seats],
            targeting: Targeting::new(seats),
        }
    }

    /// Keeps the rows that these events of a seat have sent, until the end of the frame.
    pub fn note_attacks(&mut self, seat: usize, events: &[Event]) {
        for rows in packets_sent(events) {
            self.note_packet(seat, rows);
        }
    }

    /// Keeps one packet of a seat's until the end of the frame.
    pub fn note_packet(&mut self, seat: usize, rows: i64) {
        let outbox = &mut self.outboxes[seat];
        let is_full = outbox.len() == MAX_PACKETS_A_FRAME;
        match outbox.last_mut() {
            Some(last) if is_full => *last += rows,
            _ => outbox.push(rows),
        }
    }

    /// Gives the packets of the frame that has just run their targets, and sends them off. A seat's
    /// status is its game's, unless it has forfeited.
    pub fn send_attacks(&mut self, games: &[&Game], statuses: &[Status], frame: u64) {
        let has_attacked = |&seat: &usize| !self.outboxes[seat].is_empty();
        let mut attackers: Vec<_> = (0..games.len()).filter(has_attacked).collect();
        // Each choice of a target bears on the next, so their order must not be that of the seats.
        attackers.sort_by_cached_key(|&seat| games[seat].state_hash());
        for from in attackers {
            let packets = self.take_packets(from);
            let can_cancel = can_cancel(games[from]);
            let crossed = self.sender_to_cross(from, frame).filter(|_| can_cancel);
            if let Some(to) = crossed.or_else(|| self.targeting.choose(from, games, statuses)) {
                self.launch(from, to, &packets, can_cancel, frame);
            }
        }
    }

    /// Like [`Self::send_attacks`] for one seat, on a frame for which the other games are not known.
    /// Packets that cross nothing are left out.
    pub fn send_crossing_attacks(&mut self, from: usize, can_cancel: bool, frame: u64) {
        let packets = self.take_packets(from);
        if let Some(to) = self.sender_to_cross(from, frame).filter(|_| can_cancel) {
            self.launch(from, to, &packets, can_cancel, frame);
        }
    }

    /// Who sent the oldest packet that a seat's attack on this frame could cross.
    fn sender_to_cross(&self, seat: usize, frame: u64) -> Option<usize> {
        let mut earlier = self.in_flight.iter().take_while(|it| it.sent_on < frame);
        let oldest = earlier.find(|it| it.to == seat && it.can_cancel)?;
        Some(oldest.from)
    }

    fn launch(&mut self, from: usize, to: usize, packets: &[i64], can_cancel: bool, frame: u64) {
        for &rows in packets {
            self.targeting.note_sent(to, rows);
            self.lanes[from][to].sent_count += 1;
            let cancelling_rows = if can_cancel { rows } else { 0 };
            self.lanes[from][to].unanswered.push_back(cancelling_rows);
            self.in_flight.push_back(InFlight {
                from,
                to,
                rows,
                sent_on: frame,
                packets_seen: self.lanes[to][from].arrived_count,
                can_cancel,
            });
        }
    }

    /// Empties a seat's outbox, but for any rows that are too many for their packet.
    fn take_packets(&mut self, seat: usize) -> Vec<i64> {
        let mut packets = std::mem::take(&mut self.outboxes[seat]);
        for rows in packets.iter_mut().filter(|rows| **rows > MAX_PACKET_ROWS) {
            self.outboxes[seat].push(*rows - MAX_PACKET_ROWS);
            *rows = MAX_PACKET_ROWS;
        }
        packets
    }

    /// The sender of each packet that is on its way to a seat, oldest first.
    pub fn senders_to(&self, seat: usize) -> impl Iterator<Item = usize> {
        let packets = self.in_flight.iter().filter(move |it| it.to == seat);
        packets.map(|it| it.from)
    }

    /// Whether a packet that may take `lag` frames should have reached a seat before it runs another
    /// frame after `frame`.
    pub fn is_overdue(&self, seat: usize, frame: u64, lag: u64) -> bool {
        let oldest = self.in_flight.iter().find(|it| it.to == seat);
        oldest.is_some_and(|it| it.sent_on.saturating_add(lag) <= frame)
    }

    /// Takes the packet that a seat's log says has arrived. Returns whether it is the next that its
    /// sender had aimed there.
    pub fn accept(&mut self, to: usize, arrival: Arrival) -> bool {
        let from = arrival.from.map(usize::from);
        from.is_some_and(|from| self.arrive(from, to) == Some(arrival))
    }

    /// The sender and the target of the oldest packet, if it was sent on this frame or before.
    pub fn first_sent_by(&self, frame: u64) -> Option<(usize, usize)> {
        let oldest = self.in_flight.front().filter(|it| it.sent_on <= frame)?;
        Some((oldest.from, oldest.to))
    }

    /// Takes the oldest packet from one seat to another, less what crosses it, if there is one.
    pub fn arrive(&mut self, from: usize, to: usize) -> Option<Arrival> {
        let mut packets = self.in_flight.iter();
        let index = packets.position(|it| (it.from, it.to) == (from, to))?;
        let packet = self.in_flight.remove(index)?;
        let crossed = if packet.can_cancel {
            self.lanes[to][from].cancel_crossing(packet.rows, packet.packets_seen)
        } else {
            0
        };
        self.lanes[from][to].arrived_count += 1;
        #[cfg(test)]
        {
            self.lanes[from][to].crossed_rows += crossed;
        }
        self.targeting.note_arrival(from, to);
        Some(Arrival {
            rows: (packet.rows - crossed) as u16,
            hole: None,
            from: Some(from as u8),
        })
    }

    /// The rows from one seat to another that have not arrived: those that crossing has cancelled,
    /// and those on their way.
    #[cfg(test)]
    pub fn crossed_and_in_flight(&self, from: usize, to: usize) -> (i64, i64) {
        let packets = self.in_flight.iter();
        let on_this_lane = packets.filter(|it| (it.from, it.to) == (from, to));
        let in_flight = on_this_lane.map(|it| it.rows).sum();
        (self.lanes[from][to].crossed_rows, in_flight)
    }
}
