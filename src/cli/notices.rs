//! `tetris notices`

use std::io::Write;

use clap::Args;

use super::Failure;

/// Print the notices of the fonts that are built into this program
#[derive(Args)]
pub(super) struct Notices;

impl Notices {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        Ok(out.write_all(include_bytes!("../../docs/font-notices.txt"))?)
    }
}
