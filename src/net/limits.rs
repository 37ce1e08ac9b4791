//! The limits and times of network play. `docs/network.md` states them.

use std::time::Duration;

/// The longest line from a guest, and from anyone who has yet to give the code.
pub(super) const MAX_GUEST_LINE_BYTES: usize = 4 << 10;
/// The longest line from a host. One holds the rules and all their scripts.
pub(super) const MAX_HOST_LINE_BYTES: usize = 4 << 20;
/// The most that may wait to be sent on a connection, before it is closed.
pub(super) const MAX_UNSENT_BYTES: usize = MAX_HOST_LINE_BYTES + (1 << 20);
/// The messages that a guest may send at once and in each second, apart from those of its log.
pub(super) const MESSAGE_BURST: u32 = 300;
pub(super) const MESSAGES_A_SECOND: u32 = 30;
/// The segments of its log that a guest may send at once, and for each frame that they hold.
pub(super) const SEGMENT_BURST: u64 = 300;
pub(super) const SEGMENTS_A_FRAME: u64 = 5;

/// The most connections that may wait for their code to be tried.
pub(super) const MAX_STRANGERS: usize = 32;
/// How long after a wrong code no other from the same address is tried.
pub(super) const WRONG_CODE_DELAY: Duration = Duration::from_secs(1);
/// The most addresses that may be in that delay at once, before all others must wait too.
pub(super) const MAX_DELAYED_ADDRESSES: usize = 64;

pub(super) const PING_INTERVAL: Duration = Duration::from_millis(500);
/// How long either end of a connection may say nothing, and a stranger may wait.
pub(super) const MAX_SILENCE: Duration = Duration::from_secs(10);
/// How long a guest's log may take to reach a frame that another's has reached. It has one such frame
/// to reach at a time, so it can fall up to twice as far behind.
pub(super) const MAX_TIME_BEHIND: Duration = Duration::from_secs(5);
/// How far a guest's log may be ahead of the host's clock, counting from before the countdown.
pub(super) const MAX_TIME_AHEAD: Duration = Duration::from_secs(1);
/// How long a guest may take to load the rules, or to play to the end of a round.
pub(super) const MAX_PREPARATION: Duration = Duration::from_secs(20);
/// How long a guest waits for a host whose match stands still.
pub(super) const MAX_STANDSTILL: Duration = Duration::from_secs(30);

/// The least time from the start of a match, or the end of a round, to the next countdown.
pub(super) const ROUND_PAUSE: Duration = Duration::from_secs(2);
pub(super) const COUNTDOWN: Duration = Duration::from_millis(1200);
