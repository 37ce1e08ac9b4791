//! The screen that holds a network session: its lobby, or else its match.
//!
//! It is one screen since only the top screen is ticked, and a session that is not falls silent.

use std::path::PathBuf;

use super::lobby_page::LobbyPage;
use super::match_page::{MatchPage, PageAction};
use crate::app::screen::{Context, Screen, Transition};
use crate::app::signal::Signal;
use crate::app::versus::recording::MatchRecording;
use crate::net::{Disconnection, Session};
use crate::render::Painter;

pub(crate) struct Room {
    pub(super) session: Session,
    /// Where replays go, if not among the player's own.
    replay_folder: Option<PathBuf>,
    lobby_page: LobbyPage,
    /// The latest match, until its results are left.
    match_page: Option<MatchPage>,
    matches_seen: usize,
    has_seen_disconnection: bool,
}

impl Room {
    pub fn new(session: Session, replay_folder: Option<PathBuf>) -> Self {
        Self {
            session,
            replay_folder,
            lobby_page: LobbyPage::default(),
            match_page: None,
            matches_seen: 0,
            has_seen_disconnection: false,
        }
    }

    /// Shows, sounds, stores and reports what the session has done since the last call.
    fn present(&mut self, context: &mut Context) {
        let client = self.session.client_mut();
        for notice in client.take_notices() {
            context.notify(notice);
        }
        if let Some(disconnection) = client.disconnection()
            && !self.has_seen_disconnection
        {
            self.has_seen_disconnection = true;
            context.redraw = true;
            match disconnection {
                Disconnection::Failed(error) => context.report_script_failure(error),
                _ if self.match_page.is_some() => context.notify(disconnection.describe()),
                _ => {}
            }
        }
        self.lobby_page.tick(client, context);
        let is_new = self.matches_seen != client.match_count();
        self.matches_seen = client.match_count();
        let Some(remote) = client.latest_match_mut() else {
            return;
        };
        if is_new {
            let recording = match &self.replay_folder {
                Some(folder) => MatchRecording::in_folder(folder.clone()),
                None => MatchRecording::in_store(context),
            };
            self.match_page = Some(MatchPage::new(remote, recording, context));
        }
        if let Some(page) = &mut self.match_page {
            page.present(remote, context);
        }
    }
}

impl Screen for Room {
    fn title(&self) -> String {
        match (&self.match_page, self.session.client().latest_match()) {
            (Some(page), Some(remote)) => page.title(remote),
            _ => LobbyPage::title(&self.session),
        }
    }

    fn signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        let Some(page) = &mut self.match_page else {
            return self.lobby_page.signal(signal, &mut self.session);
        };
        let client = self.session.client_mut();
        let transition = match page.signal(signal, client, context) {
            PageAction::Go(transition) => transition,
            PageAction::Rematch => {
                client.set_ready(true);
                self.match_page = None;
                Transition::Stay
            }
        };
        self.present(context);
        transition
    }

    fn tick(&mut self, context: &mut Context) {
        let deadline = context.slice.start();
        self.session.tick(context.now, &|| !deadline.has_passed());
        self.present(context);
    }

    fn draw(&mut self, painter: &mut Painter, context: &Context) {
        match &mut self.match_page {
            Some(page) => page.draw(painter, self.session.client_mut(), context),
            None => self.lobby_page.draw(painter, &self.session, context),
        }
    }

    fn is_urgent(&self) -> bool {
        self.match_page.as_ref().is_some_and(MatchPage::is_urgent)
    }

    fn close(&mut self, context: &mut Context) {
        let deadline = context.slice.start();
        self.session.leave(context.now, &|| !deadline.has_passed());
        self.has_seen_disconnection = true;
        self.present(context);
    }
}
