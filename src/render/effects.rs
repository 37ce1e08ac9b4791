//! Turns a game's events into visual effects, such as flashes, trails and callouts, and ages them.
//!
//! Effects only ever follow the game, and never hold it up. `effects_draw.rs` draws them.

use std::time::Duration;

use super::format_counter;
use crate::engine::{DropKind, Event, Happening};
use crate::language::tr;
use crate::ruleset::{Color, Counter, Ruleset, Spin};

/// The flashes, trails and callouts of one game, for
/// [`Painter::draw_with`](super::Painter::draw_with).
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Each effect with its age, the oldest first.
    active: Vec<(Effect, Duration)>,
}

/// One short animation.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Effect {
    /// A flash on the cells of a piece that locked.
    Lock {
        cells: Vec<(i32, i32)>,
    },
    Trail(Trail),
    /// A burst of light on the rows that cleared.
    Clear {
        rows: Vec<i32>,
        is_special: bool,
    },
    Callout(Callout),
    /// Large words across the board.
    Headline(String),
    /// The celebration of a win.
    Confetti,
}

/// The streaks above a piece that was dropped.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trail {
    /// The highest cell in each of the piece's columns.
    pub top_cells: Vec<(i32, i32)>,
    pub rows_dropped: i32,
    pub letter: char,
    pub color: Color,
}

/// The text beside the board that says what a lock achieved. Any part of it may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Callout {
    pub spin: String,
    pub clear: String,
    /// A line each for a back-to-back, a combo, a chain and a new level.
    pub extras: Vec<String>,
    pub points: String,
    /// The rows that it attacked with, which are shown in place of the points.
    pub attack: i64,
    /// Whether the clear was of four lines or more, a spin, a perfect clear or a chain.
    pub is_special: bool,
}

impl Effect {
    fn lifetime(&self) -> Duration {
        Duration::from_millis(match self {
            Self::Lock { .. } => 160,
            Self::Trail(_) => 240,
            Self::Clear { .. } => 520,
            Self::Callout(_) => 1800,
            Self::Headline(_) => 1300,
            Self::Confetti => 2200,
        })
    }
}

impl Effects {
    /// The most effects at once. A bot can lock pieces faster than their effects fade.
    const MAX_ACTIVE: usize = 12;

    /// Ages every effect by `time`, and removes those that have finished.
    pub fn advance(&mut self, time: Duration) {
        for (_, age) in &mut self.active {
            *age = age.saturating_add(time);
        }
        self.active.retain(|(effect, age)| *age < effect.lifetime());
    }

    /// Starts the effects of what has just happened in a game on these rules.
    pub fn notice(&mut self, events: &[Event], rules: &Ruleset) {
        let mut rows_dropped = 0;
        let mut locked_piece = "";
        let mut callout: Option<Callout> = None;
        for event in events {
            match &event.what {
                Happening::Drop {
                    kind: DropKind::Hard | DropKind::Sonic,
                    rows,
                    ..
                } => rows_dropped = *rows,
                Happening::Lock {
                    piece,
                    cells,
                    spin,
                    lines,
                } => {
                    self.add_trail(rules, piece, cells, rows_dropped);
                    // After a clear, the cells are no longer where they locked.
                    if *lines == 0 {
                        self.add(Effect::Lock {
                            cells: cells.to_vec(),
                        });
                    }
                    rows_dropped = 0;
                    locked_piece = piece;
                    if *spin != Spin::None {
                        callout = Some(Callout {
                            spin: spin_name(piece, *spin),
                            ..Callout::default()
                        });
                    }
                }
                Happening::Clear { rows, perfect, .. } => {
                    let clear_callout = Callout::for_clear(&event.what, locked_piece);
                    self.add(Effect::Clear {
                        rows: rows.clone(),
                        is_special: clear_callout.is_special,
                    });
                    if *perfect {
                        self.active
                            .retain(|(effect, _)| !matches!(effect, Effect::Headline(_)));
                        self.add(Effect::Headline(tr!("callout-perfect")));
                    }
                    callout = Some(clear_callout);
                }
                &Happening::Score { points, .. } if points > 0 => {
                    if let Some(callout) = &mut callout {
                        callout.points = format!("+{}", format_counter(Counter::Score, points));
                    }
                }
                &Happening::Attack { rows, .. } => {
                    if let Some(callout) = &mut callout {
                        callout.attack += rows;
                    }
                }
                Happening::LevelUp { level } => {
                    let callout = callout.get_or_insert_default();
                    callout.extras.push(tr!("callout-level", level = level));
                }
                Happening::Win => self.celebrate(),
                Happening::Restore => self.active.clear(),
                _ => {}
            }
        }
        if let Some(callout) = callout {
            self.active
                .retain(|(effect, _)| !matches!(effect, Effect::Callout(_)));
            self.add(Effect::Callout(callout));
        }
    }

    pub(super) fn celebrate(&mut self) {
        self.add(Effect::Confetti);
    }

    /// Starts the trail of a piece that locked on `cells`, if it was dropped there.
    fn add_trail(&mut self, rules: &Ruleset, piece: &str, cells: &[(i32, i32)], rows_dropped: i32) {
        if let Ok(kind) = rules.geometry.kind_named(piece)
            && rows_dropped > 0
        {
            let cell_type = &rules.geometry[kind].cell_type;
            // The cells are sorted by x and then by y.
            let columns = cells.chunk_by(|(x, _), (next_x, _)| x == next_x);
            let top_cells = columns.filter_map(|column| column.last().copied());
            self.add(Effect::Trail(Trail {
                top_cells: top_cells.collect(),
                rows_dropped,
                letter: cell_type.letter,
                color: cell_type.color,
            }));
        }
    }

    /// Starts an effect, and ends the oldest if there is no room for it.
    fn add(&mut self, effect: Effect) {
        let excess = (self.active.len() + 1).saturating_sub(Self::MAX_ACTIVE);
        self.active.drain(..excess);
        self.active.push((effect, Duration::ZERO));
    }

    /// Whether the picture will change even if the game does not.
    pub fn is_moving(&self) -> bool {
        !self.active.is_empty()
    }

    /// Each effect, with its progress from 0 when it starts to 1 when it ends.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Effect, f32)> {
        self.active
            .iter()
            .map(|(effect, age)| (effect, age.div_duration_f32(effect.lifetime())))
    }
}

fn spin_name(piece: &str, spin: Spin) -> String {
    match spin {
        Spin::None => String::new(),
        Spin::Mini => tr!("callout-mini-spin", piece = piece),
        Spin::Full => tr!("callout-spin", piece = piece),
    }
}

impl Callout {
    /// The callout for a clear that `piece` made. For any other event it is empty.
    fn for_clear(event: &Happening, piece: &str) -> Self {
        let &Happening::Clear {
            lines,
            ref cells,
            spin,
            chain,
            combo,
            back_to_back,
            perfect,
            ..
        } = event
        else {
            return Self::default();
        };
        let clear = match lines {
            0 => tr!("callout-cells", count = cells.len()),
            _ => tr!("clear-lines", count = lines).to_uppercase(),
        };
        let extras = [
            back_to_back.then(|| tr!("figure-back_to_back").to_uppercase()),
            (combo > 0).then(|| tr!("callout-combo", count = combo)),
            (chain > 1).then(|| tr!("callout-chain", count = chain)),
        ];
        Self {
            spin: spin_name(piece, spin),
            clear,
            extras: extras.into_iter().flatten().collect(),
            points: String::new(),
            attack: 0,
            is_special: lines >= 4 || spin != Spin::None || perfect || chain > 1,
        }
    }
}
