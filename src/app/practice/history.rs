//! The steps that undo and redo move between: one for each piece, stroke or other edit.

use super::sharing::OpenPage;
use crate::app::play::Session;
use crate::engine::{Edit, Entry, Status, World};
use crate::figures::Tally;
use crate::game::{Bookmark, Game, Log};

/// One moment to go back to.
struct Step {
    bookmark: Bookmark,
    tally: Tally,
    /// Which of the history's games it is in.
    game_index: usize,
    /// Whether the player set it up, and did not reach it by play.
    is_position: bool,
    page: Option<OpenPage>,
}

/// Every step so far, and any that have been undone. Each takes the same memory however many came
/// before it. The game in play is at the current step, or has moved on from it by less than a piece.
pub(super) struct History {
    steps: Vec<Step>,
    current: usize,
    /// For each game that has been started, its log as of its last step.
    logs: Vec<Log>,
}

impl History {
    pub fn new(game: &Game) -> Self {
        let first = Step {
            bookmark: game.bookmark(),
            tally: Tally::new(game),
            game_index: 0,
            is_position: true,
            page: None,
        };
        Self {
            steps: vec![first],
            current: 0,
            logs: vec![game.log().clone()],
        }
    }

    /// Takes a game that has just started along the log of `played`, and collects the steps.
    pub fn retrace(session: &mut Session, played: &Game) -> Self {
        let is_edit_next = |game: &Game| match played.log().get(game.log().len()) {
            Some((_, Entry::Edit(Edit::Gravity(_)))) => false,
            Some((frame, Entry::Edit(_))) => frame == game.frame(),
            _ => false,
        };
        let mut history = Self::new(&session.game);
        loop {
            let is_editing = is_edit_next(&session.game);
            if !session.game.follow(played.log(), played.frame()) {
                return history;
            }
            session.tally.observe(&session.game);
            if !is_editing {
                history.observe(session);
            } else if !is_edit_next(&session.game) {
                session.tally.notice_edit(&session.game);
                history.add_position(session);
            }
        }
    }

    /// How many steps there are before the current one.
    pub fn step_number(&self) -> usize {
        self.current
    }

    /// The fumen's page that was last opened.
    pub fn page(&self) -> Option<&OpenPage> {
        self.step().page.as_ref()
    }

    /// Notes that the current step shows this page.
    pub fn set_page(&mut self, page: OpenPage) {
        self.steps[self.current].page = Some(page);
    }

    fn step(&self) -> &Step {
        &self.steps[self.current]
    }

    fn world(&self) -> &World {
        self.step().bookmark.world()
    }

    /// Adds a step once the piece after a lock has come into play, or the game has ended. Call it
    /// after each frame and each input.
    pub fn observe(&mut self, session: &Session) {
        let game = &session.game;
        let has_new_piece = game.pieces() != self.world().pieces && game.world.in_control();
        if has_new_piece || game.status() != self.world().status() {
            self.add(session, false);
        }
    }

    /// Keeps what has been played since the current step, for an edit to be undone to.
    pub fn keep_play(&mut self, session: &Session) {
        if self.has_moved(&session.game) {
            self.add(session, false);
        }
    }

    /// Adds a step for a position that has just been edited.
    pub fn add_position(&mut self, session: &Session) {
        self.add(session, true);
    }

    /// Makes a further edit part of the step that the last one made.
    pub fn amend_position(&mut self, session: &Session) {
        self.add(session, true);
        self.current -= 1;
        self.steps.remove(self.current);
    }

    /// Adds a step for another game, which has just started.
    pub fn add_game(&mut self, game: &Game) {
        let game_index = self.step().game_index + 1;
        self.push(game, Tally::new(game), game_index, true, None);
    }

    fn add(&mut self, session: &Session, is_position: bool) {
        let page = self.step().page.clone();
        let game_index = self.step().game_index;
        self.push(
            &session.game,
            session.tally.clone(),
            game_index,
            is_position,
            page,
        );
    }

    /// Adds a step in place of any that were undone.
    fn push(
        &mut self,
        game: &Game,
        tally: Tally,
        game_index: usize,
        is_position: bool,
        page: Option<OpenPage>,
    ) {
        self.logs.truncate(game_index);
        self.logs.push(game.log().clone());
        self.current += 1;
        self.steps.truncate(self.current);
        self.steps.push(Step {
            bookmark: game.bookmark(),
            tally,
            game_index,
            is_position,
            page,
        });
    }

    fn has_moved(&self, game: &Game) -> bool {
        game.world.presses != self.world().presses || self.has_locked_or_held(game)
    }

    fn has_locked_or_held(&self, game: &Game) -> bool {
        game.pieces() != self.world().pieces || game.world.holds_used > self.world().holds_used
    }

    pub fn can_undo(&self, game: &Game) -> bool {
        self.current > 0 || self.has_moved(game)
    }

    pub fn can_redo(&self) -> bool {
        self.current + 1 < self.steps.len()
    }

    /// Goes back a step. A lock or a hold since the current step counts as one, but merely having
    /// moved the next piece does not.
    pub fn undo(&mut self, session: &Session) {
        if self.has_locked_or_held(&session.game) {
            self.add(session, false);
        }
        self.current = self.current.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.current = (self.current + 1).min(self.steps.len() - 1);
    }

    /// Goes back to the last position that was set up. What was played from it can be redone.
    pub fn retry(&mut self) {
        let so_far = &self.steps[..=self.current];
        self.current = so_far
            .iter()
            .rposition(|step| step.is_position)
            .unwrap_or(0);
    }

    /// Goes back to the last step at which the game was not over, if there is one.
    pub fn go_back_into_play(&mut self) {
        while self.current > 0 && self.world().status() != Status::Playing {
            self.current -= 1;
        }
    }

    /// Takes a session to the current step.
    pub fn restore(&self, session: &mut Session) {
        let step = self.step();
        session.go_to(&step.bookmark, &self.logs[step.game_index], &step.tally);
    }
}
