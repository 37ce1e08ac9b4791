//! The lobby: what to pass on, the rules, and who is in and ready.

use crate::app::clipboard::{self, Request};
use crate::app::screen::{Context, Transition};
use crate::app::signal::Signal;
use crate::app::ui::{self, BackButton, ListEvent, ListWidget, Row, RowKind};
use crate::app::wording;
use crate::language::tr;
use crate::net::{Client, Lobby, Session};
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::versus::MAX_SEATS;

/// The most of the host's addresses that are shown.
const MAX_ADDRESSES: usize = 3;
const READY_ROW: usize = 0;
const ROW_COUNT: usize = 2;

#[derive(Default)]
pub(super) struct LobbyPage {
    list: ListWidget,
    back: BackButton,
    copy: Option<Request<()>>,
    /// The lobby and the round trips as they were at the last tick, kept to detect a change.
    last_seen: (Option<Lobby>, Vec<u16>),
}

impl LobbyPage {
    pub fn title(session: &Session) -> String {
        let client = session.client();
        let address = session.address();
        match (client.disconnection(), client.lobby()) {
            (Some(disconnection), _) => disconnection.describe(),
            (None, None) => tr!("match-connecting", address = address),
            (None, Some(lobby)) => {
                tr!(
                    "match-title-lobby",
                    ready = count_ready(lobby),
                    address = address
                )
            }
        }
    }

    pub fn signal(&mut self, signal: Signal, session: &mut Session) -> Transition {
        let event = self.list.signal(signal, ROW_COUNT);
        let is_chosen = matches!(event, Some(ListEvent::Confirmed | ListEvent::Clicked));
        let client = session.client_mut();
        if self.back.is_activated_by(signal) || (is_chosen && client.disconnection().is_some()) {
            return Transition::Back;
        }
        if is_chosen && self.list.selected == READY_ROW {
            client.set_ready(!client.is_ready());
        } else if is_chosen {
            self.copy = Some(clipboard::copy(session.invitation()));
            self.list.selected = READY_ROW;
        }
        Transition::Stay
    }

    pub fn tick(&mut self, client: &Client, context: &mut Context) {
        let (lobby, round_trips) = &self.last_seen;
        if lobby.as_ref() != client.lobby() || round_trips != client.round_trips() {
            self.last_seen = (client.lobby().cloned(), client.round_trips().to_vec());
            context.redraw = true;
        }
        if let Some(copied) = self.copy.as_ref().and_then(Request::poll) {
            self.copy = None;
            context.notify(copied.map_or_else(|error| error.message(), |()| tr!("match-copied")));
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, session: &Session, context: &Context) {
        let client = session.client();
        let lobby = client.lobby().filter(|_| client.disconnection().is_none());
        let hints: [(&str, &str); 2] = [("Enter", &tr!("hint-choose")), ("Esc", &tr!("hint-back"))];
        let hints = &hints[usize::from(lobby.is_none())..];
        let (mut header, mut body) = ui::page(painter, &tr!("match-lobby"), hints);
        self.back.draw(painter, &mut header);
        let Some(lobby) = lobby else {
            return ui::empty_state(painter, body, &Self::title(session));
        };
        let unit = ui::unit(painter);
        let gap = unit.pixels(0.5);
        let large = unit.scaled(1.3);
        let mut left = body.cut_left(body.w * 11 / 20);
        body.cut_left(gap);

        let buttons = left.cut_bottom(ROW_COUNT as i32 * ListWidget::row_height(large));
        let ready_label = if client.is_ready() {
            tr!("match-take-back")
        } else {
            tr!("match-i-am-ready")
        };
        let rows = [ready_label, tr!("match-copy")].map(|it| Row::new(RowKind::Button, it, ""));
        self.list.draw(painter, buttons, large, &rows, true);
        left.cut_bottom(gap);
        draw_players(painter, left, lobby, client.round_trips());

        draw_invitation(painter, body.cut_top(unit.pixels(9.5)), session);
        body.cut_top(gap);
        draw_rules(painter, body, lobby, context);
    }
}

/// How many are ready, out of those who are needed.
pub(super) fn count_ready(lobby: &Lobby) -> String {
    let players = lobby.players.iter();
    let ready = players.filter(|(_, is_ready)| *is_ready).count();
    let needed = lobby.size.unwrap_or(lobby.players.len().max(2));
    tr!("match-ready-count", ready = ready, needed = needed)
}

fn draw_players(painter: &mut Painter, rect: Rect, lobby: &Lobby, round_trips: &[u16]) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let mut area = ui::section(painter, rect, &tr!("match-players")).inset(unit.pixels(0.45), 0);
    let small = |color| TextStyle::new(Face::Regular, unit.pixels(0.6), color);
    let footer = area.cut_bottom(unit.pixels(1.2));
    painter.draw_text(footer, &count_ready(lobby), small(theme.muted));
    let seat_count = lobby.size.unwrap_or(lobby.players.len() + 1);
    for seat in 0..seat_count.min(MAX_SEATS) {
        let mut line = area.slot(seat, 1, MAX_SEATS);
        let Some((name, is_ready)) = lobby.players.get(seat) else {
            painter.draw_text(line, &tr!("match-empty-seat"), small(theme.muted));
            continue;
        };
        let (state, color) = if *is_ready {
            (tr!("match-is-ready"), theme.win)
        } else {
            (tr!("match-is-not-ready"), theme.muted)
        };
        let state_cell = line.cut_right(unit.pixels(3.8));
        painter.draw_text(state_cell, &state, small(color).right_aligned());
        let link = match round_trips.get(seat) {
            _ if seat == 0 => tr!("match-host"),
            Some(&milliseconds) => tr!("match-milliseconds", count = u32::from(milliseconds)),
            None => String::new(),
        };
        let link_cell = line.cut_right(unit.pixels(3.2));
        painter.draw_text(link_cell, &link, small(theme.muted).right_aligned());
        let is_own = seat == lobby.seat;
        let color = if is_own { theme.accent } else { theme.text };
        let style = TextStyle::new(Face::Bold, unit.pixels(0.72), color);
        painter.draw_text(line, name, style);
    }
}

fn draw_invitation(painter: &mut Painter, rect: Rect, session: &Session) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let mut area = ui::section(painter, rect, &tr!("match-pass-on")).inset(unit.pixels(0.45), 0);
    let label_style = TextStyle::new(Face::Regular, unit.pixels(0.6), theme.muted);
    let value_style = TextStyle::new(Face::Mono, unit.pixels(0.9), theme.text);
    for (label, values) in [
        (tr!("match-address"), &session.addresses[..]),
        (tr!("match-code"), &[session.code.to_string()]),
    ] {
        painter.draw_text(area.cut_top(unit.pixels(1.1)), &label, label_style);
        for value in values.iter().take(MAX_ADDRESSES) {
            painter.draw_text(area.cut_top(unit.pixels(1.2)), value, value_style);
        }
        area.cut_top(unit.pixels(0.3));
    }
}

fn draw_rules(painter: &mut Painter, rect: Rect, lobby: &Lobby, context: &Context) {
    let unit = ui::unit(painter);
    let theme = painter.theme().clone();
    let mut area = ui::section(painter, rect, &tr!("match-rules")).inset(unit.pixels(0.45), 0);
    let name = wording::translate_stored(&lobby.rules, context);
    let style = TextStyle::new(Face::Bold, unit.pixels(0.75), theme.text);
    painter.draw_text(area.cut_top(unit.pixels(1.4)), &name, style);
    let style = TextStyle::new(Face::Regular, unit.pixels(0.6), theme.text);
    let length = tr!("match-first-to", wins = lobby.wins);
    painter.draw_text(area.cut_top(unit.pixels(1.2)), &length, style);
    area.cut_top(unit.pixels(0.3));
    let about = wording::translate_stored(&lobby.about, context);
    let style = TextStyle::new(Face::Regular, unit.pixels(0.6), theme.muted);
    painter.draw_paragraph(area, &about, style);
}
