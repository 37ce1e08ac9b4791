//! `tetris replay`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{Failure, complain};
use crate::game::{self, Ending, Playback};
use crate::source::{Error, printable};

/// Watch a recorded game, check that it plays as recorded, or make a clip of it
#[derive(Args)]
pub(super) struct Replay {
    /// The replay
    file: PathBuf,
    /// Play it without a window, and name the first frame that differs from the recording
    #[arg(long)]
    verify: bool,
}

impl Replay {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let mut playback = Playback::new(game::Replay::load(&self.file)?)?;
        self.verify(&mut playback, out)
    }

    fn verify(&self, playback: &mut Playback, out: &mut impl Write) -> Result<(), Failure> {
        let name = printable(&self.file.display().to_string());
        let differs = playback.first_difference().map(|frame| {
            Error::new(format!("{name} differs from its recording at frame {frame}"))
                .help("the file was changed, or the release that recorded it plays these rules differently")
        });
        let game = playback.surveyed_game();
        let errors: Vec<_> = differs.iter().chain(game.error()).collect();
        if !errors.is_empty() {
            errors.into_iter().for_each(complain);
            return Err(Failure::Check);
        }
        let Ending { status, score, lines, pieces, .. } = Ending::of(game);
        writeln!(out, "{name} verified: {}, {} frames", game.rules().name(), game.frame())?;
        writeln!(out, "status {status}, score {score}, lines {lines}, pieces {pieces}")?;
        if !playback.replay().is_whole() {
            writeln!(out, "the recording was cut off before the game ended")?;
        }
        Ok(())
    }
}
