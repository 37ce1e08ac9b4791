//! The screen on which a match is played, paused and finished.

pub(super) mod boards;
pub(super) mod buttons;
mod draw;
mod handling;
pub(super) mod recording;
pub(super) mod results;
mod table;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::Duration;

use boards::Boards;
use recording::MatchRecording;
use table::{Controller, Table};

use super::play::Launch;
use super::play::choices::{Choice, ChoiceList, could_dismiss_by_accident};
use super::play::clock::Phase;
use super::play::held::HeldButtons;
use super::replays::Viewer;
use super::screen::{Context, Screen, Transition};
use super::signal::Signal;
use super::store::{Action, Profile, Settings};
use super::wording;
use crate::bot::{Bot, Player};
use crate::engine::Setup;
use crate::game::Game;
use crate::language::tr;
use crate::render::Painter;
use crate::ruleset::Ruleset;
use crate::source::Error;
use crate::versus::{Match, Terms};

/// How long the end of a round is shown, before the next round or the results.
pub(super) const ROUND_END_TIME: Duration = Duration::from_millis(2000);

/// Who plays a match, and to how many wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lineup {
    pub players: Vec<Player>,
    pub wins_needed: u32,
}

impl Lineup {
    pub const USUAL_WINS: u32 = 2;

    /// Starts a match whose replay is written as it goes.
    fn start_match(
        &self,
        rules: &Ruleset,
        setup: &Setup,
        settings: &Settings,
    ) -> Result<Match, Error> {
        Match::recorded(Terms::new(
            rules,
            setup,
            self.seats(settings),
            self.wins_needed,
        )?)
    }

    /// Whose keys and handling each seat has, if a person plays it.
    fn profiles(&self) -> Vec<Option<Profile>> {
        let seats = 0..self.players.len();
        let is_person = |&seat: &usize| self.players[seat] == Player::Keys;
        let people: Vec<_> = seats.clone().filter(is_person).collect();
        seats.map(|seat| Profile::of_seat(seat, &people)).collect()
    }
}

/// Starts the bot for a seat that no person plays.
pub(crate) type CreateBot<'a> = &'a dyn Fn(Player, &Game) -> Result<Option<Bot>, Error>;

/// The match screen: a [`Table`] with its dialogs, effects, sounds and replay.
pub(crate) struct MatchScreen {
    launch: Launch,
    lineup: Lineup,
    table: Table,
    recording: MatchRecording,
    boards: Boards,
    choice_list: ChoiceList,
    /// The rules' name in the player's language.
    rules_name: String,
    /// Whether the results are showing.
    is_finished: bool,
    /// Whether a pause was asked for between rounds.
    wants_pause: bool,
    /// Whether the people have gone to the settings from the pause, and have yet to come back.
    is_at_settings: bool,
}

impl MatchScreen {
    /// Loads the rules and starts a match. With several people it starts paused, to show their keys.
    pub fn new(
        launch: Launch,
        lineup: &Lineup,
        create_bot: CreateBot,
        context: &mut Context,
    ) -> Result<Self, Error> {
        let profiles = lineup.profiles();
        let rules = launch.recipe.load()?;
        let the_match = lineup.start_match(&rules, &launch.setup(), &context.settings)?;
        let mut controllers = Vec::new();
        for (seat, game) in the_match.games().iter().enumerate() {
            controllers.push(match create_bot(lineup.players[seat], game)? {
                Some(bot) => Controller::Bot(Box::new(bot)),
                None => Controller::Person {
                    profile: profiles[seat].unwrap_or_default(),
                    held: HeldButtons::default(),
                },
            });
        }
        let mut table = Table::new(the_match, controllers, context.now);
        if table.people().count() > 1 {
            table.pause();
        }
        Ok(Self {
            launch,
            lineup: lineup.clone(),
            boards: Boards::new(table.people().collect(), table.clock.phase, context),
            table,
            recording: MatchRecording::in_store(context),
            choice_list: ChoiceList::default(),
            rules_name: wording::translate(rules.name(), &rules, context),
            is_finished: false,
            wants_pause: false,
            is_at_settings: false,
        })
    }

    /// Leaves this match, and starts another with a new seed and everyone's latest settings.
    fn rematch(&mut self, context: &mut Context) {
        let rules = &self.table.the_match.terms().rules;
        let started = self
            .lineup
            .start_match(rules, &self.launch.setup(), &context.settings);
        let Some(the_match) = context.or_report(started) else {
            return;
        };
        self.finish_replay(context);
        self.table.the_match = the_match;
        self.recording = MatchRecording::in_store(context);
        self.is_finished = false;
        self.begin_round(context);
    }

    fn begin_round(&mut self, context: &mut Context) {
        self.table.begin_round(context.now);
        if std::mem::take(&mut self.wants_pause) {
            self.table.pause();
        }
        self.boards.begin_round();
    }

    /// Once the end of a round has been shown for long enough, goes on to the next or the results.
    fn leave_ended_round(&mut self, context: &mut Context) {
        let Phase::Over { since } = self.table.clock.phase else {
            return;
        };
        if self.is_finished || context.now < since + ROUND_END_TIME {
            return;
        }
        let the_match = &mut self.table.the_match;
        if the_match.verdict().is_none() && context.or_report(the_match.next_round()).is_some() {
            self.begin_round(context);
        } else {
            // The keys' grace period counts from here.
            self.table.clock.phase = Phase::Over { since: context.now };
            self.is_finished = true;
            self.wants_pause = false;
            context.redraw = true;
        }
    }

    fn write_replay(&mut self, context: &mut Context) {
        let the_match = &mut self.table.the_match;
        if !the_match.is_untouched() {
            let lines = the_match.take_replay_lines();
            self.recording.write(lines, the_match, context);
        }
    }

    fn finish_replay(&mut self, context: &mut Context) {
        self.table.the_match.finish_replay();
        self.write_replay(context);
    }

    /// Shows, sounds, stores and reports what the table has done since the last call.
    fn present(&mut self, has_stepped: bool, context: &mut Context) {
        let events = self.table.take_events();
        let Table {
            the_match, clock, ..
        } = &self.table;
        self.boards.take_in(the_match, events, has_stepped, context);
        if self.boards.set_phase(clock.phase, the_match, context) {
            self.choice_list.select_first();
        }
        self.write_replay(context);
        if let Some(error) = self.table.bot_error.take() {
            context.report_script_failure(&error);
        }
    }

    /// The choices in the open dialog. None is open between rounds.
    fn choices(&self) -> &'static [Choice] {
        let phase = self.table.clock.phase;
        if phase.is_over() && !self.is_finished {
            return &[];
        }
        Choice::offered(phase, self.recording.path().is_some())
    }

    /// Offers a signal to the games, and then to the open dialog. In play no key retries, since one
    /// slip would throw away everyone's match.
    fn handle_signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let is_game_button = self.table.signal(signal, &context.settings);
        let choices = self.choices();
        if choices.is_empty() {
            if self.asks_for_pause(signal, is_game_button, context) {
                self.wants_pause = self.table.clock.phase.is_over();
                self.table.pause();
            }
            return Transition::Stay;
        }
        if is_game_button && could_dismiss_by_accident(signal, self.table.clock.phase, context.now)
        {
            return Transition::Stay;
        }
        match self.choice_list.read(signal, choices, context) {
            Some(Choice::Resume) => self.table.clock.resume(context.now),
            Some(Choice::Retry) => self.rematch(context),
            Some(Choice::Menu) => return Transition::Menu,
            Some(Choice::Watch) => {
                if let Some(path) = self.recording.path() {
                    return Viewer::open(path, context);
                }
            }
            Some(Choice::Settings) => return self.open_settings(context),
            None => {}
        }
        Transition::Stay
    }

    /// Whether the people have left, or one has pressed a key for a pause that is not also somebody's
    /// game button.
    fn asks_for_pause(&self, signal: Signal, is_game_button: bool, context: &Context) -> bool {
        let mut profiles = self
            .table
            .controllers
            .iter()
            .filter_map(Controller::profile);
        match signal {
            Signal::Blur => profiles.next().is_some(),
            Signal::Down(switch) if !is_game_button => {
                profiles.chain([Profile::Alone]).any(|profile| {
                    let actions = switch.actions_for(profile, &context.settings);
                    actions.contains(&Action::Pause)
                })
            }
            _ => false,
        }
    }
}

impl Screen for MatchScreen {
    fn title(&self) -> String {
        let the_match = &self.table.the_match;
        let state = if self.is_finished {
            results::describe_verdict(&the_match.results())
        } else {
            boards::describe_phase(self.table.clock.phase)
        };
        let wins = boards::format_wins(the_match);
        tr!(
            "match-title",
            state = state,
            wins = wins,
            rules = self.rules_name
        )
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let transition = self.handle_signal(signal, context);
        self.present(false, context);
        transition
    }

    fn tick(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_at_settings) {
            self.return_from_settings(context);
        }
        self.leave_ended_round(context);
        let was_too_slow = self.table.clock.lag.is_too_slow();
        let has_stepped = self.table.tick(context.now, context.slice.start());
        if self.table.clock.lag.is_too_slow() && !was_too_slow && !self.table.are_people_out() {
            writeln!(std::io::stderr(), "This match is too slow to keep up").ok();
            context.notify(tr!("match-too-slow"));
        }
        self.present(has_stepped, context);
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        let the_match = &mut self.table.the_match;
        if self.boards.needs_view() {
            let view = the_match.view();
            self.boards.set_view(view, the_match, context);
        }
        self.boards
            .draw(painter, &the_match.tallied_games(), context);
        self.draw_over_boards(painter, context);
    }

    fn close(&mut self, context: &mut Context) {
        self.table.the_match.finish_replay();
        self.present(false, context);
    }

    fn is_urgent(&self) -> bool {
        self.choices().is_empty()
    }
}
