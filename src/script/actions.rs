//! Says what a call of a hook did, for `--explain`.
//!
//! It compares the world before the call with the world after, so the functions that scripts call
//! know nothing of it, and cost no more.

use rhai::Dynamic;

use super::{api, plain};
use crate::engine::{Board, Hook, Outcome, Piece, PieceSpec, Remark, World};
use crate::ruleset::{FRAME, Ticks};

/// The most that is shown of one value or name.
const MAX_SHOWN_BYTES: usize = 120;

/// How things stood as a hook was called.
pub(super) struct BeforeCall {
    world: World,
    /// The answer so far, if the hook is one that is asked.
    answer: Option<Dynamic>,
}

impl BeforeCall {
    pub fn new(world: &World, hook: Hook, arguments: &[Dynamic]) -> Box<Self> {
        let is_asked = hook.answer_parameter().is_some();
        Box::new(Self {
            world: world.clone(),
            answer: arguments.last().filter(|_| is_asked).cloned(),
        })
    }

    /// Remarks on what the call has changed and answered, if on anything.
    pub fn remark(&self, world: &mut World, script: &str, hook: Hook, reply: &Dynamic) {
        let mut actions = Vec::new();
        let change = Change {
            old: &self.world,
            new: world,
        };
        change.describe_keys(&mut actions);
        change.describe_pieces(&mut actions);
        change.describe_counters(&mut actions);
        change.describe_timers(&mut actions);
        change.describe_requests(&mut actions);
        actions.extend(self.describe_reply(hook, reply));
        if !actions.is_empty() {
            let text = format!(
                "{}'s {} {}",
                shorten(script),
                hook.name(),
                actions.join("; ")
            );
            world.events.remark(world.frame, Remark::Script(text));
        }
    }

    fn describe_reply(&self, hook: Hook, reply: &Dynamic) -> Option<String> {
        let answer = self.answer.as_ref()?;
        if reply.is_unit() || api::is_unchanged(answer, reply) {
            return None;
        }
        if hook != Hook::FilterInput {
            return Some(format!(
                "answered {} in place of {}",
                show(reply),
                show(answer)
            ));
        }
        match reply.as_bool() {
            Ok(true) => None,
            Ok(false) => Some(format!("swallowed the press of {answer}")),
            Err(_) if answer.is_bool() => Some(format!("made a swallowed press {}", show(reply))),
            Err(_) => Some(format!(
                "replaced the press of {answer} with {}",
                show(reply)
            )),
        }
    }
}

/// A script's value as text. What is not plain data is shown by its type.
fn show(value: &Dynamic) -> String {
    match plain::check(value) {
        Ok(_) if value.is_unit() => "()".into(),
        Ok(_) => shorten(&value.to_string()),
        Err(_) => api::describe_type(value).to_string(),
    }
}

fn shorten(text: &str) -> String {
    crate::source::shorten(text, MAX_SHOWN_BYTES)
}

/// The world before a call and after it.
struct Change<'a> {
    old: &'a World,
    new: &'a World,
}

impl Change<'_> {
    fn describe_keys(&self, actions: &mut Vec<String>) {
        for (key, value) in &self.new.tuning().changed {
            if self.old.tuning().changed.get(key) != Some(value) {
                actions.push(format!("set {key} = {}", shorten(&value.to_string())));
            }
        }
    }

    /// Describes the changes to the board, the piece in play, the hold slot and the queue.
    fn describe_pieces(&self, actions: &mut Vec<String>) {
        let Self { old, new } = self;
        match count_changed_places(&old.board, &new.board) {
            0 => {}
            1 => actions.push("changed 1 place of the board".into()),
            count => actions.push(format!("changed {count} places of the board")),
        }
        if let (Some(old), Some(new)) = (&old.piece, &new.piece) {
            self.describe_piece_in_play(old, new, actions);
        }
        if old.hold != new.hold {
            actions.push(format!("set hold to {}", self.names(&mut new.hold.iter())));
        }
        if old.queue != new.queue {
            actions.push(format!(
                "set the queue to {}",
                self.names(&mut new.queue.iter())
            ));
        }
    }

    fn describe_piece_in_play(&self, old: &Piece, new: &Piece, actions: &mut Vec<String>) {
        let rule = &self.new.rules.geometry[new.kind()];
        let name = &rule.name;
        let pose = new.pose;
        if old.kind() != new.kind() {
            actions.push(format!("replaced the piece with {name}"));
        } else if old.spec != new.spec {
            let letters = new.spec.letters(rule.shape(pose.state));
            actions.push(format!("painted {name} as {}", shorten(&letters)));
        }
        if old.pose != pose {
            actions.push(format!(
                "placed {name} in state {} at ({}, {})",
                pose.state, pose.x, pose.y
            ));
        } else if old.lock_timer != new.lock_timer {
            actions.push(format!("set the lock timer to {}", frames(new.lock_timer)));
        }
    }

    fn names(&self, pieces: &mut dyn Iterator<Item = &PieceSpec>) -> String {
        let geometry = &self.new.rules.geometry;
        let names: Vec<_> = pieces.map(|piece| &*geometry[piece.kind].name).collect();
        if names.is_empty() {
            return "nothing".into();
        }
        shorten(&names.join(" "))
    }

    fn describe_counters(&self, actions: &mut Vec<String>) {
        let Self { old, new } = self;
        for (name, old, new) in [
            ("score", old.score, new.score),
            ("lines", old.lines, new.lines),
            ("level", old.level(), new.level()),
        ] {
            if old != new {
                actions.push(format!("changed the {name} from {old} to {new}"));
            }
        }
        if let Some(rank) = new.rank().filter(|&rank| old.rank() != Some(rank)) {
            actions.push(shorten(&format!(
                "ranked the game by {}: {rank}",
                rank.label
            )));
        }
    }

    fn describe_timers(&self, actions: &mut Vec<String>) {
        let Self { old, new } = self;
        if let (Some(old), Some(new)) = (old.stage.delay_left(), new.stage.delay_left())
            && old != new
        {
            actions.push(format!("set the delay to {}", frames(new)));
        }
        // A change of `handling.das` changes the charge too.
        let charge = new.auto_repeat_charge();
        if old.tuning().changed == new.tuning().changed
            && old.level() == new.level()
            && old.auto_repeat_charge() != charge
        {
            actions.push(format!("set the charge to {}", frames(charge)));
        }
        match (old.clock.is_running(), new.clock.is_running()) {
            (true, false) => actions.push("stopped the clock".into()),
            (false, true) => actions.push("started the clock".into()),
            _ => {}
        }
    }

    /// Describes what is to happen once the hook has returned.
    fn describe_requests(&self, actions: &mut Vec<String>) {
        let Self { old, new } = self;
        if let Some(rows) = new
            .gravity_override
            .filter(|&rows| old.gravity_override != Some(rows))
        {
            actions.push(format!("set this frame's fall to {rows}"));
        }
        if old.pause != new.pause {
            actions.push(format!("set the frames to wait to {}", frames(new.pause)));
        }
        let (old, new) = (&old.requests, &new.requests);
        if new.lock && !old.lock {
            actions.push("asked for a lock".into());
        }
        if new.clear && !old.clear {
            actions.push("asked for a clear".into());
        }
        for checkpoint in new.saves.iter().skip(old.saves.len()) {
            actions.push(format!(
                "saved the checkpoint {}",
                shorten(&checkpoint.name)
            ));
        }
        if let Some(checkpoint) = new.restore.as_ref().filter(|_| old.restore != new.restore) {
            actions.push(format!(
                "restored the checkpoint {}",
                shorten(&checkpoint.name)
            ));
        }
        match (&old.end, &new.end) {
            (None, Some(Outcome::Won)) => actions.push("won the game".into()),
            (None, Some(Outcome::Lost(_))) => actions.push("lost the game".into()),
            _ => {}
        }
    }
}

/// Whole frames, rounded up.
fn frames(ticks: Ticks) -> u64 {
    ticks.unsigned_abs().div_ceil(FRAME.unsigned_abs())
}

/// How many places hold another type of cell, or are filled on one board only.
fn count_changed_places(old: &Board, new: &Board) -> usize {
    let emptied_or_changed = old.cells().filter(|&(place, cell)| {
        new.get(place)
            .is_none_or(|other| other.cell_type != cell.cell_type)
    });
    let filled = new.cells().filter(|&(place, _)| old.get(place).is_none());
    emptied_or_changed.count() + filled.count()
}
