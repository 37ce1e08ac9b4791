//! The screen on which a match is played, paused and finished.

mod draw;
mod table;
#[cfg(test)]
mod tests;

use std::mem::discriminant;
use std::time::Duration;

use table::{Controller, Table};

use super::play::choices::{Choice, ChoiceList, could_dismiss_by_accident};
use super::play::clock::Phase;
use super::play::held::HeldButtons;
use super::play::sounds::SoundTriggers;
use super::play::{ANIMATION_INTERVAL, Launch, announce, echo_script_prints};
use super::replays::Viewer;
use super::screen::{Context, Screen, Transition};
use super::signal::Signal;
use super::store::{Action, Profile, ReplayFile};
use crate::bot::{Bot, Player};
use crate::engine::Sound;
use crate::game::Game;
use crate::render::{MatchEffects, Painter};
use crate::source::Error;
use crate::versus::{Match, MatchView, Seat, Terms, Verdict};

/// How long the end of a round is shown, before the next round or the results.
const ROUND_END_TIME: Duration = Duration::from_millis(2000);

/// Who plays a match, and to how many wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lineup {
    pub players: Vec<Player>,
    pub wins: u32,
}

impl Lineup {
    pub const USUAL_WINS: u32 = 2;

    /// Whose keys and handling each seat has, if a person plays it.
    fn profiles(&self) -> Vec<Option<Profile>> {
        let people_among = |players: &[Player]| {
            let people = players.iter().filter(|&&player| player == Player::Keys);
            people.count()
        };
        let profile_of = |seat: usize| match self.players[seat] {
            Player::Keys if people_among(&self.players) == 1 => Some(Profile::Alone),
            Player::Keys => Some(Profile::Player(people_among(&self.players[..seat]))),
            Player::BuiltIn(_) | Player::Outside => None,
        };
        (0..self.players.len()).map(profile_of).collect()
    }
}

/// Starts the bot for a seat that no person plays.
pub(crate) type CreateBot<'a> = &'a dyn Fn(Player, &Game) -> Result<Option<Bot>, Error>;

/// The match screen: a [`Table`] with its dialogs, effects, sounds and replay.
pub(crate) struct MatchScreen {
    launch: Launch,
    table: Table,
    /// `None` once a write has failed.
    replay: Option<ReplayFile>,
    /// The last view, until the match changes.
    view: Option<MatchView>,
    effects: MatchEffects,
    sounds: SoundTriggers,
    choice_list: ChoiceList,
    /// The phase at the last tick, kept to detect a change.
    last_phase: Phase,
    last_animated: Duration,
    /// Whether the results are showing.
    is_finished: bool,
    /// Whether a pause was asked for between rounds.
    wants_pause: bool,
    has_reported_script_error: bool,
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
        let mut seats = Vec::new();
        for (name, profile) in Player::names(&lineup.players).iter().zip(&profiles) {
            let handling = profile.map(|profile| context.settings.handling_of(profile).clone());
            seats.push(Seat::new(name).with_handling(handling.unwrap_or_default()));
        }
        let rules = launch.recipe.load()?;
        let contest = Match::recorded(Terms::new(&rules, &launch.setup(), seats, lineup.wins)?)?;
        let mut controllers = Vec::new();
        for (seat, game) in contest.games().iter().enumerate() {
            controllers.push(match create_bot(lineup.players[seat], game)? {
                Some(bot) => Controller::Bot(Box::new(bot)),
                None => Controller::Person {
                    profile: profiles[seat].unwrap_or_default(),
                    held: HeldButtons::default(),
                },
            });
        }
        let mut table = Table::new(contest, controllers, context.now);
        if table.people().count() > 1 {
            table.pause();
        }
        let replay = context.store.new_replay_file();
        Ok(Self {
            launch,
            last_phase: table.clock.phase,
            table,
            replay: context.or_report(replay),
            view: None,
            effects: MatchEffects::default(),
            sounds: SoundTriggers::default(),
            choice_list: ChoiceList::default(),
            last_animated: context.now,
            is_finished: false,
            wants_pause: false,
            has_reported_script_error: false,
        })
    }

    /// Leaves this match, and starts another on the same terms with a new seed.
    fn rematch(&mut self, context: &mut Context) {
        let mut terms = self.table.contest.terms().clone();
        terms.setup = self.launch.setup();
        let Some(contest) = context.or_report(Match::recorded(terms)) else {
            return;
        };
        self.finish_replay(context);
        self.table.contest = contest;
        let replay = context.store.new_replay_file();
        self.replay = context.or_report(replay);
        self.is_finished = false;
        self.begin_round(context);
    }

    fn begin_round(&mut self, context: &mut Context) {
        self.table.begin_round(context.now);
        if std::mem::take(&mut self.wants_pause) {
            self.table.pause();
        }
        self.effects = MatchEffects::default();
        self.view = None;
    }

    /// Once the end of a round has been shown for long enough, goes on to the next or the results.
    fn leave_ended_round(&mut self, context: &mut Context) {
        let Phase::Over { since } = self.table.clock.phase else {
            return;
        };
        if self.is_finished || context.now < since + ROUND_END_TIME {
            return;
        }
        let contest = &mut self.table.contest;
        if contest.verdict().is_none() && context.or_report(contest.next_round()).is_some() {
            self.begin_round(context);
        } else {
            // The keys' grace period counts from here.
            self.table.clock.phase = Phase::Over { since: context.now };
            self.is_finished = true;
            self.wants_pause = false;
            context.redraw = true;
        }
    }

    /// Whether no frame of the match has run.
    fn is_untouched(&self) -> bool {
        self.table.contest.round_index() == 0 && self.table.contest.frame() == 0
    }

    /// Writes the replay's new lines, and gives up on the replay if that fails.
    fn write_replay(&mut self, context: &mut Context) {
        if self.is_untouched() {
            return;
        }
        let contest = &mut self.table.contest;
        let lines = contest.take_replay_lines();
        if let Some(file) = &mut self.replay
            && let Err(error) = lines.and_then(|it| file.append(contest.terms().rules.name(), &it))
        {
            context.report(&error);
            self.replay = None;
        }
    }

    fn finish_replay(&mut self, context: &mut Context) {
        self.table.contest.finish_replay();
        self.write_replay(context);
    }

    /// Whether a seat is one that those at the machine follow, and hear: a person's, or else the first.
    fn is_followed(&self, seat: usize) -> bool {
        let mut people = self.table.people().peekable();
        match people.peek() {
            Some(_) => people.any(|person| person == seat),
            None => seat == 0,
        }
    }

    /// Shows, sounds, stores and reports what the table has done since the last call.
    fn present(&mut self, has_stepped: bool, context: &mut Context) {
        let phase = self.table.clock.phase;
        let events = self.table.take_events();
        let has_changed = has_stepped || events.iter().any(|events| !events.is_empty());
        let is_animating = self.effects.is_moving() || matches!(phase, Phase::Countdown { .. });
        let is_animation_due = is_animating
            && !phase.is_running()
            && context.now >= self.last_animated + ANIMATION_INTERVAL;
        if has_changed || is_animation_due {
            self.effects.advance(context.now - self.last_animated);
            self.last_animated = context.now;
            context.redraw = true;
        }
        if has_changed {
            self.view = None;
        }
        let mut heard = Vec::new();
        for (seat, events) in events.into_iter().enumerate() {
            self.effects
                .notice(seat, &events, &self.table.contest.terms().rules);
            echo_script_prints(&events);
            if self.is_followed(seat) {
                heard.extend(events);
            }
        }
        self.sounds.play(phase, &heard, context);
        if discriminant(&phase) != discriminant(&self.last_phase) {
            self.choice_list.select_first();
            self.celebrate_winner(context);
            context.redraw = true;
        }
        self.last_phase = phase;
        self.write_replay(context);
        self.report_failures(context);
    }

    fn celebrate_winner(&mut self, context: &Context) {
        let Some(Verdict::Winner(seat)) = self.table.contest.round_verdict() else {
            return;
        };
        self.effects.celebrate(seat);
        if self.is_followed(seat) {
            let volume = context.settings.effective_volume();
            context.speaker.play(Sound::Win, volume);
        }
    }

    /// Reports an outside bot's failure, and the first of a script.
    fn report_failures(&mut self, context: &mut Context) {
        if let Some(error) = self.table.bot_error.take() {
            context.report_script_failure(&error);
        }
        if let Some(error) = self.table.contest.games().iter().find_map(Game::error)
            && !self.has_reported_script_error
        {
            context.report_script_failure(error);
            self.has_reported_script_error = true;
        }
    }

    /// The choices in the open dialog. None is open between rounds.
    fn choices(&self) -> &'static [Choice] {
        let phase = self.table.clock.phase;
        if phase.is_over() && !self.is_finished {
            return &[];
        }
        let has_replay = self.replay.as_ref().and_then(ReplayFile::path).is_some();
        Choice::offered(phase, has_replay)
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
                if let Some(path) = self.replay.as_ref().and_then(ReplayFile::path) {
                    return Viewer::open(path, context);
                }
            }
            Some(Choice::Settings) | None => {}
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

    /// How the match has ended, in a few words.
    fn describe_verdict(&self) -> String {
        let contest = &self.table.contest;
        match contest.verdict() {
            Some(Verdict::Winner(seat)) => format!("{} wins", contest.terms().seats[seat].name),
            Some(Verdict::Draw) => "draw".to_owned(),
            Some(Verdict::Failed) | None => "script error".to_owned(),
        }
    }
}

impl Screen for MatchScreen {
    fn title(&self) -> String {
        let contest = &self.table.contest;
        let state = match self.table.clock.phase {
            _ if self.is_finished => self.describe_verdict(),
            Phase::Countdown { .. } => "ready".to_owned(),
            Phase::Running { .. } => "playing".to_owned(),
            Phase::Paused => "paused".to_owned(),
            Phase::Over { .. } => "round over".to_owned(),
        };
        let wins: Vec<_> = contest.wins().iter().map(u32::to_string).collect();
        let name = contest.terms().rules.name();
        format!("{state} - wins {} - {name}", wins.join(":"))
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let transition = self.handle_signal(signal, context);
        self.present(false, context);
        transition
    }

    fn tick(&mut self, context: &mut Context) {
        self.leave_ended_round(context);
        let was_too_slow = self.table.clock.lag.is_too_slow();
        let has_stepped = self.table.tick(context.now, context.slice.start());
        if self.table.clock.lag.is_too_slow() && !was_too_slow && !self.table.are_people_out() {
            announce("This match is too slow to keep up", context);
        }
        self.present(has_stepped, context);
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        let view = self.view.get_or_insert_with(|| self.table.contest.view());
        for seat in self.table.people() {
            view.boards[seat].is_featured = true;
        }
        if let Some(seat) = self.table.people().next() {
            self.sounds.warn_of_danger(&view.boards[seat].view, context);
        }
        painter.reduced_motion = context.settings.reduced_motion;
        painter.draw_match(view, &self.effects);
        self.draw_over_boards(painter, context);
    }

    fn close(&mut self, context: &mut Context) {
        self.report_failures(context);
        self.finish_replay(context);
    }

    fn is_urgent(&self) -> bool {
        self.choices().is_empty()
    }
}
