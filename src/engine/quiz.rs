//! Reads a queue in the form of fumen's quizzes: `[T](I)SZ` is the held piece, the piece in play,
//! and those to come.

use super::queue_text::{read_piece, read_pieces};
use super::world::World;
use crate::ruleset::Geometry;
use crate::source::Fault;

/// The three parts of a quiz. Any may be empty.
pub(super) struct Quiz<'a> {
    /// `None` if even its brackets are left out.
    pub hold: Option<&'a str>,
    pub piece: &'a str,
    pub rest: &'a str,
}

impl<'a> Quiz<'a> {
    /// Splits a queue, unless it is no quiz or the rules have pieces whose names start so. It may
    /// keep fumen's `#Q=` before it, and a remark after a `;`.
    pub fn parse(queue: &'a str, geometry: &Geometry) -> Option<Self> {
        if read_pieces(queue, geometry).is_ok() {
            return None;
        }
        let queue = queue.trim();
        let queue = queue.strip_prefix("#Q=").unwrap_or(queue);
        let queue = queue.split(';').next().unwrap_or(queue);
        let (hold, after_hold) = take_bracketed(queue, '[', ']');
        let (piece, rest) = take_bracketed(after_hold, '(', ')');
        (hold.is_some() || piece.is_some()).then(|| Self {
            hold,
            piece: piece.unwrap_or_default(),
            rest,
        })
    }

    /// Gives a new world the held piece and the first to play. Where the world has either already,
    /// it must be the same.
    pub fn set_out(&self, world: &mut World) -> Result<(), Fault> {
        let geometry = world.rules.geometry.clone();
        let disagreement = |key: &str| {
            Fault::new(format!("this quiz and `{key}` name different pieces"))
                .help("name the piece in only one of them")
        };
        if let Some(spec) = read_piece(self.hold.unwrap_or_default(), &geometry)? {
            let kind = spec.kind;
            if world.hold.get_or_insert(spec).kind != kind {
                return Err(disagreement("hold"));
            }
        }
        if let Some(spec) = read_piece(self.piece, &geometry)? {
            match &world.piece {
                Some(piece) if piece.kind() != spec.kind => return Err(disagreement("piece")),
                Some(_) => {}
                None => world.queue.push_back(spec),
            }
        }
        Ok(())
    }
}

/// What is between the brackets that the text starts with, if it does, and the text after them.
fn take_bracketed(text: &str, open: char, close: char) -> (Option<&str>, &str) {
    let opened = text.trim_start().strip_prefix(open);
    match opened.and_then(|opened| opened.split_once(close)) {
        Some((inside, after)) => (Some(inside.trim()), after),
        None => (None, text),
    }
}
