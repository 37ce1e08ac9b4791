//! What a search finds.

use crate::engine::Pose;
use crate::ruleset::{PieceKind, Spin, State};

/// A piece, and somewhere that it can come to rest.
///
/// A [`Search`](super::Search) finds these, and [`cells`](super::Search::cells) says which cells one
/// fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub(crate) kind: PieceKind,
    pub(crate) pose: Pose,
    pub(crate) spin: Spin,
}

impl Placement {
    /// The piece.
    #[inline]
    pub fn piece(self) -> PieceKind {
        self.kind
    }

    /// How it is turned. Where several states fill the same cells, this is the first of them.
    #[inline]
    pub fn state(self) -> State {
        self.pose.state
    }

    /// The least x and the least y among its cells.
    #[inline]
    pub fn at(self) -> (i32, i32) {
        (self.pose.x, self.pose.y)
    }

    /// The best spin with which it can get there.
    #[inline]
    pub fn spin(self) -> Spin {
        self.spin
    }
}
