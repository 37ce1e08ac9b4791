//! A match across a network, from its first countdown to its results. It cannot be paused.

use std::time::Duration;

use super::lobby_page::count_ready;
use crate::app::play::choices::{Choice, ChoiceList, could_dismiss_by_accident};
use crate::app::play::clock::Phase;
use crate::app::play::held::HeldButtons;
use crate::app::replays::Viewer;
use crate::app::screen::{Context, Transition};
use crate::app::signal::Signal;
use crate::app::store::{Action, Profile};
use crate::app::ui::{self, ListWidget, Row};
use crate::app::versus::ROUND_END_TIME;
use crate::app::versus::boards::{Boards, describe_phase, draw_plaque, format_wins};
use crate::app::versus::buttons::read_game_buttons;
use crate::app::versus::recording::MatchRecording;
use crate::app::versus::results::{MatchExtras, describe_verdict, draw_results};
use crate::app::wording;
use crate::language::tr;
use crate::net::{Client, Disconnection, Ending, MatchState, RemoteMatch};
use crate::render::{Face, Painter, Rect, TextStyle};

/// What the player has asked for.
pub(super) enum PageAction {
    Go(Transition),
    Rematch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialog {
    /// Whether to leave, while the match goes on.
    Leave,
    Results {
        since: Duration,
    },
}

pub(super) struct MatchPage {
    boards: Boards,
    recording: MatchRecording,
    held: HeldButtons,
    phase: Phase,
    dialog: Option<Dialog>,
    choice_list: ChoiceList,
    /// The rules' name in the player's language.
    rules_name: String,
    /// The round and the frame at the last tick, kept to detect a change.
    last_shown: (usize, u64),
}

impl MatchPage {
    pub fn new(remote: &RemoteMatch, recording: MatchRecording, context: &mut Context) -> Self {
        let rules = &remote.the_match().terms().rules;
        context.redraw = true;
        Self {
            boards: Boards::new(vec![remote.seat()], Phase::Paused, context),
            recording,
            held: HeldButtons::default(),
            phase: Phase::Paused,
            dialog: None,
            choice_list: ChoiceList::default(),
            rules_name: wording::translate(rules.name(), rules, context),
            last_shown: (0, 0),
        }
    }

    pub fn title(&self, remote: &RemoteMatch) -> String {
        let state = match self.dialog {
            Some(Dialog::Results { .. }) => describe_verdict(&remote.the_match().results()),
            Some(Dialog::Leave) => tr!("match-leave-question"),
            None if self.phase == Phase::Paused => tr!("match-starting"),
            None => describe_phase(self.phase),
        };
        let wins = format_wins(remote.the_match());
        let lines = remote.own_game().lines();
        tr!(
            "match-title-network",
            state = state,
            wins = wins,
            lines = lines,
            rules = self.rules_name
        )
    }

    pub fn is_urgent(&self) -> bool {
        self.dialog.is_none()
    }

    /// The match's state as a phase of play. The wait for the first round counts as a pause.
    fn phase_of(&self, remote: &RemoteMatch, now: Duration) -> Phase {
        match remote.state() {
            MatchState::Countdown { until } => Phase::Countdown { until },
            MatchState::Playing => Phase::Running {
                next_frame: remote.next_frame(),
            },
            MatchState::Waiting if remote.the_match().is_untouched() => Phase::Paused,
            _ if self.phase.is_over() => self.phase,
            _ => Phase::Over { since: now },
        }
    }

    /// Shows, sounds and stores what the match has done since the last call.
    pub fn present(&mut self, remote: &mut RemoteMatch, context: &mut Context) {
        let phase = self.phase_of(remote, context.now);
        let has_play_begun = phase.is_running() && !self.phase.is_running();
        self.phase = phase;
        if has_play_begun {
            self.held.keep_directions();
            self.press_held_buttons(remote);
        }
        // One picture for each of the player's own frames is enough for the others' boards too.
        let frame = if remote.is_own_board_running() && !remote.is_held_up() {
            remote.own_game().frame()
        } else {
            remote.the_match().frame()
        };
        let shown = (remote.the_match().round_index(), frame);
        let last_shown = std::mem::replace(&mut self.last_shown, shown);
        if shown.0 != last_shown.0 {
            self.boards.begin_round();
        }
        let events = remote.take_events();
        let lines = remote.take_replay_lines();
        let the_match = remote.the_match();
        self.boards
            .take_in(the_match, events, shown != last_shown, context);
        self.boards.set_phase(phase, the_match, context);
        self.recording.write(lines, the_match, context);
        if let (Some(ending), Phase::Over { since }) = (remote.ending(), phase)
            && (ending != Ending::Decided || context.now >= since + ROUND_END_TIME)
            && !matches!(self.dialog, Some(Dialog::Results { .. }))
        {
            self.open(Dialog::Results { since: context.now });
            context.redraw = true;
        }
    }

    fn press_held_buttons(&self, remote: &mut RemoteMatch) {
        for input in self.held.inputs_to_match(remote.own_game()) {
            remote.input(input);
        }
    }

    fn open(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
        self.choice_list.select_first();
    }

    /// The choices in the open dialog. Nothing can be watched while the host must be answered.
    fn choices(&self, client: &Client) -> &'static [Choice] {
        match self.dialog {
            None => &[],
            Some(Dialog::Leave) => &[Choice::Resume, Choice::Menu],
            Some(_) if client.disconnection().is_none() => &[Choice::Retry, Choice::Menu],
            Some(_) if self.recording.path().is_some() => &[Choice::Menu, Choice::Watch],
            Some(_) => &[Choice::Menu],
        }
    }

    pub fn signal(
        &mut self,
        signal: Signal,
        client: &mut Client,
        context: &mut Context,
    ) -> PageAction {
        let is_game_button = !signal
            .pressed_buttons(Profile::Alone, &context.settings)
            .is_empty();
        let Some(dialog) = self.dialog else {
            if let Some(remote) = client.latest_match_mut() {
                self.play(signal, is_game_button, remote, context);
            }
            return PageAction::Go(Transition::Stay);
        };
        let phase = match dialog {
            Dialog::Leave => Phase::Paused,
            Dialog::Results { since } => Phase::Over { since },
        };
        if is_game_button && could_dismiss_by_accident(signal, phase, context.now) {
            return PageAction::Go(Transition::Stay);
        }
        let choices = self.choices(client);
        let choice = self.choice_list.read(signal, choices, context);
        match (
            choice.filter(|it| choices.contains(it)),
            self.recording.path(),
        ) {
            (Some(Choice::Resume), _) => self.dialog = None,
            (Some(Choice::Retry), _) => return PageAction::Rematch,
            (Some(Choice::Menu), _) => return PageAction::Go(Transition::Menu),
            (Some(Choice::Watch), Some(path)) => {
                return PageAction::Go(Viewer::open(path, context));
            }
            _ => {}
        }
        PageAction::Go(Transition::Stay)
    }

    /// Gives a signal to the game. The key for a pause lets go of every button, and asks about leaving.
    fn play(
        &mut self,
        signal: Signal,
        is_game_button: bool,
        remote: &mut RemoteMatch,
        context: &Context,
    ) {
        let settings = &context.settings;
        if !is_game_button && signal.triggers(Action::Pause, settings) {
            self.held = HeldButtons::default();
            self.press_held_buttons(remote);
            return self.open(Dialog::Leave);
        }
        let game = remote.own_game();
        for input in read_game_buttons(signal, Profile::Alone, &mut self.held, game, settings) {
            remote.input(input);
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, client: &mut Client, context: &Context) {
        if let Some(remote) = client
            .latest_match_mut()
            .filter(|_| self.boards.needs_view())
        {
            let view = remote.view();
            self.boards.set_view(view, remote.the_match(), context);
        }
        let Some(remote) = client.latest_match() else {
            return;
        };
        self.boards.draw(painter, &remote.tallied_games(), context);
        if remote.ending().is_none() {
            draw_round_trip(painter, client.round_trips(), remote.seat());
        }
        let (window, unit) = (painter.scene.bounds(), ui::unit(painter));
        let rows = self.choice_rows(client, context);
        let choices_area = match self.dialog {
            None if self.phase == Phase::Paused => {
                return draw_plaque(painter, window, unit, &tr!("match-starting"));
            }
            None if remote.is_held_up() => {
                return draw_plaque(painter, window, unit, &tr!("match-held-up"));
            }
            None => return,
            Some(Dialog::Leave) => draw_leave_dialog(painter, remote.seat() == 0, rows.len()),
            Some(Dialog::Results { .. }) => {
                let the_match = remote.the_match();
                let reason = match remote.ending() {
                    Some(Ending::Abandoned) if client.disconnection().is_some() => {
                        client.disconnection().map(Disconnection::describe)
                    }
                    ending => ending.and_then(|it| it.describe(the_match.terms())),
                };
                let extras = MatchExtras {
                    reason,
                    error: the_match.fatal_error(),
                    is_win: self.boards.is_win(the_match),
                    choice_count: rows.len(),
                };
                draw_results(painter, &the_match.results(), extras)
            }
        };
        self.choice_list.draw(painter, choices_area, &rows);
    }

    fn choice_rows(&self, client: &Client, context: &Context) -> Vec<Row> {
        let to_row = |&choice: &Choice| {
            let mut row = choice.row(context);
            match (choice, client.lobby()) {
                (Choice::Retry, Some(lobby)) => {
                    row.label = tr!("match-rematch", ready = count_ready(lobby))
                }
                (Choice::Menu, _) if client.disconnection().is_none() => {
                    row.label = tr!("match-leave")
                }
                _ => {}
            }
            row
        };
        self.choices(client).iter().map(to_row).collect()
    }
}

/// Asks whether to leave, and returns the space for the choices.
fn draw_leave_dialog(painter: &mut Painter, is_host: bool, choice_count: usize) -> Rect {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let mut area = ui::dialog(painter, 18.0, 7.2);
    let question = tr!("match-leave-question");
    let style = TextStyle::new(Face::Display, unit.pixels(1.1), theme.text).centered();
    painter.draw_text(area.cut_top(unit.pixels(1.8)), &question, style);
    let warning = if is_host {
        tr!("match-leave-warning-host")
    } else {
        tr!("match-leave-warning")
    };
    let style = TextStyle::new(Face::Regular, unit.pixels(0.56), theme.muted).centered();
    painter.draw_text(area.cut_top(unit.pixels(1.2)), &warning, style);
    area.cut_bottom(choice_count as i32 * ListWidget::row_height(unit))
}

/// Shows a guest's round trip to the host, or the longest of those that a host has.
fn draw_round_trip(painter: &mut Painter, round_trips: &[u16], seat: usize) {
    let milliseconds = match seat {
        0 => round_trips.iter().max(),
        _ => round_trips.get(seat),
    };
    let Some(&milliseconds) = milliseconds else {
        return;
    };
    let unit = ui::unit(painter);
    let mut line = painter.scene.bounds().inset(unit.pixels(0.4), 0);
    let style = TextStyle::new(Face::Regular, unit.pixels(0.5), painter.theme().muted);
    let text = tr!("match-round-trip", count = u32::from(milliseconds));
    painter.draw_text(line.cut_top(unit.pixels(0.8)), &text, style);
}
