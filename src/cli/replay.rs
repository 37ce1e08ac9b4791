//! `tetris replay`: watches, verifies or exports a recorded game.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::files::file_error;
use super::{Failure, clip, play, print_error};
use crate::app::{Context, Recording, Show, Viewer, whole};
use crate::game::{GameResult, Playback};
use crate::render::{format_counter, text};
use crate::ruleset::{Counter, FRAME, TimeSpan};
use crate::source::{Error, is_same_file, printable};
use crate::versus::{MatchPlayback, Verdict};

/// Watch a recorded game, check that it plays as recorded, or make a clip of it
#[derive(Args)]
#[command(after_help = "Examples:
  tetris replay game.replay
  tetris replay game.replay --verify
  tetris replay game.replay --gif clip.gif --from 30s --to 45s")]
pub(super) struct ReplayCommand {
    /// The replay
    file: PathBuf,
    /// Play it without a window, and name the first frame that differs from the recording
    #[arg(long)]
    verify: bool,
    /// Write it as an animated GIF
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Where the clip starts: a frame, or a time such as 30s
    #[arg(long, value_name = "TIME", requires = "gif", value_parser = parse_time)]
    from: Option<TimeSpan>,
    /// Where the clip ends
    #[arg(long, value_name = "TIME", requires = "gif", value_parser = parse_time)]
    to: Option<TimeSpan>,
}

const MISMATCH_HELP: &str =
    "the file was changed, or the release that recorded it plays these rules differently";

fn parse_time(text: &str) -> Result<TimeSpan, &'static str> {
    TimeSpan::parse(text).ok_or("write a frame, or a time such as 30s or 1.5min")
}

impl ReplayCommand {
    pub fn opens_window(&self) -> bool {
        !self.verify && self.gif.is_none()
    }

    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut recording = Recording::load(&self.file)?;
        if self.opens_window() {
            let context = Context::for_window();
            let viewer = Viewer::new(recording, &context);
            return play::open_window(context, Some(Box::new(viewer)));
        }
        match &mut recording {
            _ if !self.verify => {}
            Recording::Game(playback) => self.verify(playback, out)?,
            Recording::Match(playback) => self.verify_match(playback, out)?,
        }
        if let Some(gif) = &self.gif {
            self.export_gif(&mut *recording.into_show(), gif)?;
        }
        Ok(())
    }

    /// Writes the part of the replay from `--from` to `--to` as a GIF.
    fn export_gif(&self, show: &mut dyn Show, gif: &Path) -> Result<(), Error> {
        let rate = show.rules().tuning.timing.frame_rate;
        let frames = show.frames();
        let to_frame = |time: TimeSpan| (time.ticks(rate) / FRAME) as u64;
        let first_frame = self.from.map_or(0, to_frame);
        let last_frame = self.to.map_or(frames, to_frame).min(frames);
        if first_frame > last_frame {
            let length = format_counter(Counter::Time, rate.milliseconds(frames) as i64);
            return Err(Error::new("the clip would end before it starts")
                .help(format!("the replay is {length} long, or {frames} frames")));
        }
        if is_same_file(gif, &self.file) {
            return Err(
                Error::new("the clip would replace its replay").help("give `--gif` another file")
            );
        }
        let written = whole::write_with(gif, &mut |out| {
            clip::write_gif(show, first_frame..=last_frame, out).map_err(io::Error::other)
        });
        written.map_err(|cause| file_error("write", gif, &cause))
    }

    /// Plays every round of a match, and reports the first thing that differs from the recording, a
    /// script that fails, or else the result.
    fn verify_match(
        &self,
        playback: &mut MatchPlayback,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let name = printable(&self.file.display().to_string());
        let verified = playback.first_difference();
        let replay = playback.replay();
        let seats = &replay.terms.seats;
        let failure = match verified {
            Ok(difference) => difference.map(|it| {
                let message = format!(
                    "{name}: in round {}, {} {} at frame {}",
                    it.round + 1,
                    seats[it.seat].name,
                    it.kind,
                    it.frame
                );
                Error::new(message).help(MISMATCH_HELP)
            }),
            Err(error) => Some(error),
        };
        if let Some(error) = failure {
            print_error(error);
            return Err(Failure::Reported);
        }
        let rules_name = replay.terms.rules.name();
        writeln!(
            out,
            "{name} verified: {rules_name}, {} frames",
            playback.last_played_frame()
        )?;
        for (seat, wins) in seats.iter().zip(replay.wins_by_seat()) {
            writeln!(
                out,
                "{}: {wins} of {} wins",
                seat.name, replay.terms.wins_needed
            )?;
        }
        match replay.verdict() {
            Some(Verdict::Winner(seat)) => writeln!(out, "{} won", seats[seat].name)?,
            Some(_) => writeln!(out, "nobody won")?,
            None => writeln!(out, "the recording stops before the match ended")?,
        }
        Ok(())
    }

    /// Plays the whole replay, and reports the first frame that differs from the recording, a
    /// script that fails, or else the result of the game.
    fn verify(&self, playback: &mut Playback, out: &mut impl Write) -> Result<(), Failure> {
        let name = printable(&self.file.display().to_string());
        let mismatch = playback.first_difference().map(|frame| {
            let message = format!("{name} differs from its recording at frame {frame}");
            Error::new(message).help(MISMATCH_HELP)
        });
        let game = playback.verified_game();
        let errors: Vec<_> = mismatch.iter().chain(game.error()).collect();
        if !errors.is_empty() {
            for error in errors {
                print_error(error);
            }
            return Err(Failure::Reported);
        }
        let GameResult {
            rank,
            unranked,
            status,
            score,
            lines,
            pieces,
            milliseconds,
            ..
        } = GameResult::of(game);
        writeln!(
            out,
            "{name} verified: {}, {} frames",
            game.rules().name(),
            game.frame()
        )?;
        if let Some(line) = text::rank_line(rank.as_ref(), unranked) {
            writeln!(out, "{line}")?;
        }
        writeln!(
            out,
            "status {status}, score {score}, lines {lines}, pieces {pieces}"
        )?;
        if rank.is_some() || game.world.clock.has_stopped() {
            writeln!(
                out,
                "time {}",
                format_counter(Counter::Time, milliseconds as i64)
            )?;
        }
        if !playback.replay().is_whole() {
            writeln!(out, "the recording was cut off before the game ended")?;
        }
        Ok(())
    }
}
