//! What a kick can ask of a piece and of the buttons, before it is tried.

use crate::source::choice;

choice! {
    /// Something that holds, or does not, just before a turn.
    pub(crate) enum Condition as "condition" {
        /// The piece could not move down.
        Resting = "resting",
        /// It could not move left, or could not move right.
        Touching = "touching",
        /// Reading the unkicked position from the top left, the first blocked cell is not in the
        /// pivot's column.
        OffCenter = "off_center",
        /// It could not move left.
        BlockedLeft = "blocked_left",
        /// It could not move right.
        BlockedRight = "blocked_right",
        /// The unkicked position reaches into a wall.
        Wall = "wall",
        /// The left button is down.
        LeftHeld = "left_held",
        /// The right button is down.
        RightHeld = "right_held",
        /// Soft drop is down.
        SoftDropHeld = "soft_drop_held",
    }
}

impl Condition {
    /// The same condition, with left and right swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::BlockedLeft => Self::BlockedRight,
            Self::BlockedRight => Self::BlockedLeft,
            Self::LeftHeld => Self::RightHeld,
            Self::RightHeld => Self::LeftHeld,
            symmetric => symmetric,
        }
    }

    fn bit(self) -> u16 {
        1 << (self as u16)
    }
}

/// A set of conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions(u16);

impl Conditions {
    pub fn new(conditions: &[Condition]) -> Self {
        Self(conditions.iter().fold(0, |bits, one| bits | one.bit()))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its conditions, in the order in which they are declared.
    pub fn iter(self) -> impl Iterator<Item = Condition> {
        let all = Condition::ALL.iter().copied();
        all.filter(move |condition| self.0 & condition.bit() != 0)
    }
}
