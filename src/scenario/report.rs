//! Writes a played case as text for people: the boards before and after, and the events between.

use std::fmt::{self, Display, Formatter};
use std::ops::{Range, RangeInclusive};

use super::describe::describe;
use super::event_log::LoggedEvent;
use super::explain::{self, StateNote};
use super::fumen;
use super::run::CaseRun;
use crate::engine::{Happening, Remark};
use crate::render::text;
use crate::source::{Error, Fault};

/// How the first line of a case's report starts.
pub(super) const HEADING_START: &str = "== ";

/// The text that `tetris run` prints for a case. It is written a line at a time, as it can be long.
impl Display for CaseRun<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{HEADING_START}{} ({}) ==",
            self.case.name, self.after.name
        )?;
        if self.notes.is_none() {
            self.write_steps(f)?;
        }
        let mut lines = text::side_by_side(&[("before", &self.before), ("after", &self.after)]);
        lines.extend(text::summary(&self.after));
        lines.extend(self.clock_line());
        lines.extend(self.game.error().map(ToString::to_string));
        for line in lines {
            writeln!(f, "{line}")?;
        }
        match &self.notes {
            Some(notes) => self.write_explanation(f, notes),
            None => write_events(f, self.shown_events(), describe),
        }
    }
}

impl CaseRun<'_> {
    /// Gives the time, if a script has stopped the clock so that the frame does not tell it.
    fn clock_line(&self) -> Option<String> {
        let clock = self.game.world.clock;
        let state = if clock.is_running() {
            "running"
        } else {
            "stopped"
        };
        let time = self.after.milliseconds;
        clock
            .has_stopped()
            .then(|| format!("clock {state} at {time} ms"))
    }

    /// Writes the steps on one line, if there are any.
    fn write_steps(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut steps = self.case.steps();
        let Some(first) = steps.next() else {
            return Ok(());
        };
        write!(f, "steps: {first}")?;
        for step in steps {
            write!(f, ", {step}")?;
        }
        writeln!(f)
    }

    /// The events to report. Refused kicks are left out unless the run is explained.
    pub(super) fn shown_events(&self) -> impl Iterator<Item = LoggedEvent<'_>> + Clone {
        self.events.iter().filter(|event| {
            let is_refused_kick = matches!(event.without_cells.what, Happening::KickRefused { .. });
            self.notes.is_some() || !is_refused_kick
        })
    }

    /// Writes the lines of `--explain`: each step, the events that it caused and the state that it
    /// left.
    fn write_explanation(&self, f: &mut Formatter<'_>, notes: &[StateNote]) -> fmt::Result {
        let numbered_steps = (1..).zip(self.case.steps());
        let step_headings = numbered_steps.map(|(number, step)| format!("step {number}: {step}"));
        let headings = ["start".to_owned()].into_iter().chain(step_headings);
        let mut next_event = 0;
        let mut next_remark = 0;
        for (heading, note) in headings.zip(notes) {
            writeln!(f, "{heading}")?;
            self.write_stretch(
                f,
                next_event..note.event_count,
                next_remark..note.remark_count,
            )?;
            for line in &note.lines {
                writeln!(f, "    =  {line}")?;
            }
            next_event = note.event_count;
            next_remark = note.remark_count;
        }
        let events = next_event..self.events.len();
        let remarks = next_remark..self.events.remarks.len();
        if !events.is_empty() || !remarks.is_empty() {
            writeln!(f, "finishing the clear")?;
            self.write_stretch(f, events, remarks)?;
        }
        Ok(())
    }

    /// Writes the events and the remarks with these indices, in the order in which they came.
    fn write_stretch(
        &self,
        f: &mut Formatter<'_>,
        events: Range<usize>,
        remarks: Range<usize>,
    ) -> fmt::Result {
        let mut next_event = events.start;
        let remarks = &self.events.remarks[remarks];
        for repeats in
            remarks.chunk_by(|a, b| a.event_count == b.event_count && a.remark == b.remark)
        {
            let first = &repeats[0];
            write_events(
                f,
                self.events.range(next_event..first.event_count),
                explain::event,
            )?;
            next_event = first.event_count;
            let frames = first.frame..=repeats[repeats.len() - 1].frame;
            write_line(f, &explain::remark(&first.remark), repeats.len(), frames)?;
            if let Remark::Collapse {
                before,
                cleared,
                after,
                ..
            } = &first.remark
            {
                for line in explain::collapse(before, cleared, after) {
                    writeln!(f, "       {line}")?;
                }
            }
        }
        write_events(f, self.events.range(next_event..events.end), explain::event)
    }

    /// The final board as a fumen.
    pub fn to_fumen(&self) -> Result<String, Error> {
        let rows = self.game.world.board.to_rows();
        fumen::encode(&rows, self.after.width as usize, None).map_err(|error| {
            Error::new(format!(
                "{}: {}",
                self.case.name,
                Fault::from(error).message
            ))
        })
    }
}

/// Writes one line for each event, or for each group of equal events in a row.
fn write_events<'a>(
    f: &mut Formatter<'_>,
    events: impl Iterator<Item = LoggedEvent<'a>>,
    describe: fn(&Happening) -> String,
) -> fmt::Result {
    let mut events = events.peekable();
    while let Some(first) = events.next() {
        let first_frame = first.without_cells.frame;
        let mut last_frame = first_frame;
        let mut count = 1;
        while let Some(repeat) = events.next_if(|event| event.is_repeat_of(first)) {
            last_frame = repeat.without_cells.frame;
            count += 1;
        }
        write_line(
            f,
            &describe(&first.whole().what),
            count,
            first_frame..=last_frame,
        )?;
    }
    Ok(())
}

/// Writes the line for something that happened `count` times in a row, over these frames.
fn write_line(
    f: &mut Formatter<'_>,
    text: &str,
    count: usize,
    frames: RangeInclusive<u64>,
) -> fmt::Result {
    write!(f, "{:>5}  {text}", frames.start())?;
    if count > 1 {
        write!(f, " x{count}")?;
    }
    if frames.end() > frames.start() {
        write!(f, ", until frame {}", frames.end())?;
    }
    writeln!(f)
}

/// The longest text, in MiB, that the reports of one file are gathered into.
pub(super) const MAX_GATHERED_MIB: usize = 100;

/// The reports of a file's cases as one text, with an empty line between them.
#[derive(Default)]
pub(super) struct GatheredReports {
    pub text: String,
}

impl GatheredReports {
    pub fn add(&mut self, run: &CaseRun) -> Result<(), Error> {
        let separator = if self.text.is_empty() { "" } else { "\n" };
        fmt::write(self, format_args!("{separator}{run}")).map_err(|_| too_long_error(run))
    }
}

/// The error for a case that takes the reports of its file over their limit.
pub(super) fn too_long_error(run: &CaseRun) -> Error {
    let message = format!("the report is over the limit of {MAX_GATHERED_MIB} MiB");
    let help = "split the file, or use `tetris run`, which prints each case as it goes";
    run.case.locate(Fault::new(message).help(help))
}

impl fmt::Write for GatheredReports {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.text.len() + text.len() > MAX_GATHERED_MIB << 20 {
            return Err(fmt::Error);
        }
        self.text.push_str(text);
        Ok(())
    }
}
