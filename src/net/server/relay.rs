//! The server during a match: the start of each round, the logs, forfeits and the end.

use std::time::Duration;

use super::timekeeper::Timekeeper;
use super::{HOST_SEAT, Phase, Server};
use crate::net::limits::{MAX_PREPARATION, MAX_TIME_BEHIND, ROUND_PAUSE};
use crate::net::message::{ByeReason, Play, ToGuest};
use crate::versus::{Foul, Offence};

impl Server {
    pub(super) fn note_prepared(&mut self, seat: usize, now: Duration) {
        self.members[seat].is_prepared = true;
        if seat == HOST_SEAT && matches!(self.phase, Phase::Round(_)) {
            self.phase = Phase::Preparing { since: now };
        }
    }

    pub(super) fn begin_round_if_prepared(&mut self, since: Duration, now: Duration) {
        if now >= since + MAX_PREPARATION {
            self.remove_guests(ByeReason::TooSlow, &|it| !it.is_prepared);
        }
        let are_prepared = self
            .members
            .iter()
            .all(|it| it.is_prepared || it.link.is_none());
        if !are_prepared || (!self.is_hurried && now < since + ROUND_PAUSE) {
            return;
        }
        let start = (!self.is_hurried).then_some(now);
        let mut timekeeper = Timekeeper::new(&self.offer.rules, self.members.len(), start);
        for seat in 0..self.members.len() {
            self.members[seat].begin_round();
            if self.members[seat].link.is_none() {
                timekeeper.close(seat);
                self.broadcast(&ToGuest::Forfeit(seat, ByeReason::Left), None);
            }
        }
        self.phase = Phase::Round(timekeeper);
        self.broadcast(&ToGuest::Round, None);
    }

    /// Passes on more of a log. What comes after the end of its round is dropped.
    pub(super) fn relay(
        &mut self,
        seat: usize,
        play: Play,
        now: Duration,
    ) -> Result<(), ByeReason> {
        if let Phase::Round(timekeeper) = &mut self.phase {
            timekeeper.add(seat, &play.0, now)?;
            self.send(seat, &ToGuest::Taken);
            self.broadcast(&ToGuest::Play(seat, play), Some(seat));
        }
        Ok(())
    }

    pub(super) fn remove_late_guests(&mut self, now: Duration, is_host_waiting: bool) {
        let Phase::Round(timekeeper) = &mut self.phase else {
            return;
        };
        let mut late_seats = timekeeper.late_seats(now);
        late_seats.retain(|&seat| seat != HOST_SEAT && is_host_waiting);
        for seat in late_seats {
            let member = &mut self.members[seat];
            // Whatever they have said, the round is not over.
            member.is_done = false;
            let is_silent = now >= member.last_heard + MAX_TIME_BEHIND / 2;
            let reason = if is_silent {
                ByeReason::Silent
            } else {
                ByeReason::TooSlow
            };
            self.remove(seat, reason);
        }
    }

    pub(super) fn forfeit(&mut self, seat: usize, reason: ByeReason) {
        if let Phase::Round(timekeeper) = &mut self.phase {
            timekeeper.close(seat);
        }
        self.broadcast(&ToGuest::Forfeit(seat, reason), None);
    }

    /// Ends the match on the host's word. A guest's word is not taken: the host's client plays all
    /// the logs that the guest can have had, and blames the guest unless it finds a foul itself.
    pub(super) fn note_done(&mut self, seat: usize, foul: Option<Foul>) {
        self.members[seat].is_done = true;
        match self.phase {
            Phase::Lobby => {}
            _ if seat == HOST_SEAT => {
                self.broadcast(&ToGuest::End(foul), Some(HOST_SEAT));
                self.return_to_lobby();
            }
            Phase::Preparing { .. } | Phase::Round(_) if foul.is_some() => {
                self.phase = Phase::Disputed;
                let offence = Offence::Disagreement;
                self.send(HOST_SEAT, &ToGuest::End(Some(Foul { seat, offence })));
            }
            _ => {}
        }
    }
}
