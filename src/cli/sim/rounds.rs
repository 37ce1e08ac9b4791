//! `tetris sim --seats`: lets bots play rounds against one another, and sums them up.

use std::io::{self, Write};

use serde::Serialize;

use super::result::StallWatch;
use super::{SimCommand, SimError, Simulation};
use crate::bot::{Bot, BotAction, Player};
use crate::cli::pool::CancelFlag;
use crate::engine::{Loss, Status};
use crate::game::Game;
use crate::ruleset::Ruleset;
use crate::source::{Error, printable};
use crate::versus::{Match, Seat, Terms, Totals, Verdict};

/// How one round came out. This is a line of `--json`.
#[derive(Serialize)]
pub(in crate::cli) struct RoundResult {
    seed: u64,
    /// A seat, counting from 0. A draw has none, and nor has a round that was stopped.
    winner: Option<usize>,
    /// Whether the round was played out. One in which a script failed was not.
    finished: bool,
    frames: u64,
    seats: Vec<SeatResult>,
    /// The error of a script that failed.
    #[serde(skip)]
    error: Option<Error>,
}

impl RoundResult {
    /// The round that a match is in, as it stands.
    pub fn of(the_match: &Match, players: &[Player]) -> Self {
        let games = the_match.games();
        let seat_result = |seat| seat_result(the_match, seat, players[seat]);
        Self {
            seed: games[0].setup().seed,
            winner: the_match.round_verdict().and_then(Verdict::winner),
            finished: !matches!(the_match.round_verdict(), None | Some(Verdict::Failed)),
            frames: the_match.frame(),
            seats: (0..games.len()).map(seat_result).collect(),
            error: games.iter().find_map(Game::error).cloned(),
        }
    }
}

#[derive(Serialize)]
struct SeatResult {
    player: String,
    status: Status,
    /// Why it lost.
    reason: Option<String>,
    pieces: i64,
    lines: i64,
    attack: i64,
    sent: i64,
    received: i64,
    #[serde(skip)]
    totals: Totals,
}

/// Plays rounds, each a match of its own.
pub(super) struct Rounds<'a> {
    pub command: &'a SimCommand,
    pub rules: &'a Ruleset,
    pub players: &'a [Player],
}

impl Simulation for Rounds<'_> {
    /// The bots, which are started once for each thread.
    type Worker = Vec<Bot>;
    type Outcome = RoundResult;
    type Summary = RoundsSummary;

    fn play(
        &self,
        bots: &mut Vec<Bot>,
        seed: u64,
        cancel: &CancelFlag,
    ) -> Result<RoundResult, SimError> {
        let names = Player::names(self.players);
        let seats = names.iter().map(|name| Seat::new(name)).collect();
        let terms = Terms::new(self.rules, &self.command.rules.setup(seed), seats, 1)?;
        let mut the_match = match self.command.replays {
            Some(_) => Match::recorded(terms)?,
            None => Match::on_terms(terms)?,
        };
        for (&player, game) in self.players.iter().zip(the_match.games()).skip(bots.len()) {
            bots.extend(self.command.player.create_seat_bot(player, game)?);
        }
        let played = play_round(&mut the_match, bots, self.command.pieces.into(), cancel);
        the_match.finish_replay();
        self.command
            .save_replay(seed, cancel, &mut || the_match.take_replay_lines())?;
        played.map_err(|error| SimError::Bot { seed, error })?;
        // Players' games would be drawn, so a `draw` hook that fails must be reported here too.
        the_match.view();
        Ok(RoundResult::of(&the_match, self.players))
    }

    fn script_error(result: &RoundResult) -> Option<&Error> {
        result.error.as_ref()
    }

    fn add(summary: &mut RoundsSummary, result: &RoundResult) {
        summary.rounds += 1;
        summary.unfinished += u64::from(!result.finished);
        summary
            .seats
            .resize_with(result.seats.len(), SeatSummary::default);
        for (seat, so_far) in summary.seats.iter_mut().enumerate() {
            so_far.wins += u64::from(result.winner == Some(seat));
            so_far.totals += result.seats[seat].totals;
        }
    }

    fn write_summary(&self, summary: &RoundsSummary, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n", printable(self.rules.name()))?;
        writeln!(
            out,
            "seat  player     won   share  pieces/s  attack/piece  attack/min      VS"
        )?;
        for (seat, SeatSummary { wins, totals }) in summary.seats.iter().enumerate() {
            writeln!(
                out,
                "{seat:>4}  {:<6} {wins:>7} {:>6.1}% {:>9.2} {:>13.2} {:>11.1} {:>7.1}",
                self.players[seat].to_string(),
                100.0 * *wins as f64 / summary.rounds as f64,
                totals.pieces_per_second(),
                totals.attack as f64 / totals.pieces.max(1) as f64,
                totals.attack_per_minute(),
                totals.versus_score(),
            )?;
        }
        let won: u64 = summary.seats.iter().map(|seat| seat.wins).sum();
        let RoundsSummary {
            rounds, unfinished, ..
        } = summary;
        let drawn = rounds - won - unfinished;
        writeln!(
            out,
            "\nrounds {rounds}, drawn {drawn}, unfinished {unfinished}"
        )
    }
}

/// Plays until the round ends, stalls, or a seat has locked `max_pieces`. Only an outside bot can
/// make this fail.
fn play_round(
    the_match: &mut Match,
    bots: &mut [Bot],
    max_pieces: i64,
    cancel: &CancelFlag,
) -> Result<(), Error> {
    for bot in bots.iter_mut() {
        bot.reset();
    }
    let mut stall_watch = StallWatch::new(&the_match.games()[0]);
    while the_match.round_verdict().is_none() && !cancel.is_cancelled() {
        for (seat, bot) in bots.iter_mut().enumerate() {
            while the_match.games()[seat].status() == Status::Playing && !cancel.is_cancelled() {
                match bot.wait_for_action(&the_match.games()[seat])? {
                    BotAction::Input(input) => {
                        the_match.input(seat, input);
                    }
                    BotAction::Frame => break,
                    BotAction::Thinking | BotAction::Busy => {}
                }
            }
        }
        the_match.step();
        let pieces = the_match.games().iter().map(Game::pieces);
        stall_watch.note(pieces.clone().sum(), the_match.frame());
        if pieces.max() >= Some(max_pieces) || stall_watch.has_stalled(the_match.frame()) {
            break;
        }
    }
    Ok(())
}

fn seat_result(the_match: &Match, seat: usize, player: Player) -> SeatResult {
    let game = &the_match.games()[seat];
    let (status, reason) = if the_match.has_forfeited(seat) {
        (Status::Lost, Some("forfeit"))
    } else {
        (game.status(), game.loss().map(Loss::name))
    };
    let totals = game.attack_totals();
    SeatResult {
        player: player.to_string(),
        status,
        reason: reason.map(str::to_owned),
        pieces: game.pieces(),
        lines: game.lines(),
        attack: totals.attack,
        sent: totals.sent,
        received: totals.received,
        totals: Totals::of(game),
    }
}

#[derive(Default)]
pub(super) struct RoundsSummary {
    rounds: u64,
    unfinished: u64,
    seats: Vec<SeatSummary>,
}

#[derive(Default)]
struct SeatSummary {
    wins: u64,
    totals: Totals,
}
