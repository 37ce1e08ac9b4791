//! A played case as text for people: the boards before and after, and what happened between.

use super::describe::describe;
use super::run::Run;
use crate::engine::{Event, Happening};
use crate::render::text;

impl Run<'_> {
    pub fn report(&self) -> String {
        let mut lines = vec![format!("== {} ({}) ==", self.case.name, self.after.name)];
        let steps: Vec<_> = self.case.steps().iter().map(ToString::to_string).collect();
        if !steps.is_empty() {
            lines.push(format!("steps: {}", steps.join(", ")));
        }
        lines.extend(text::side_by_side(&[("before", &self.before), ("after", &self.after)]));
        lines.extend(text::summary(&self.after));
        lines.extend(self.game.error().map(ToString::to_string));
        lines.extend(happenings(&self.events));
        lines.join("\n") + "\n"
    }
}

/// One line for each event, or for a run of equal ones.
fn happenings(events: &[Event]) -> Vec<String> {
    let shown: Vec<_> =
        events.iter().filter(|event| !matches!(event.what, Happening::KickRefused { .. })).collect();
    let line = |run: &[&Event]| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let times = if run.len() > 1 { format!(" x{}", run.len()) } else { String::new() };
        let until =
            if last.frame > first.frame { format!(", until frame {}", last.frame) } else { String::new() };
        format!("{:>5}  {}{times}{until}", first.frame, describe(&first.what))
    };
    shown.chunk_by(|a, b| a.what == b.what).map(line).collect()
}
