//! Plays a whole placement in one call, for programs that think in pieces and not in frames.

use super::buttons::{ButtonPlan, held_button};
use super::plan::Target;
use crate::engine::{Button, Event, Happening, Input, Pos, Pose, Status};
use crate::game::Game;
use crate::ruleset::DropRule;
use crate::search::{Move, Placement, RouteFinder, RouteStep, Unlimited};
use crate::source::Error;

/// The most frames and inputs for one placement. Rules with no gravity and no drop never lock it.
const MAX_ACTIONS: u32 = 36_000;

impl Game {
    /// Locks a piece on a placement, and runs on until the next can be moved or the game is over.
    /// Returns all that happened.
    ///
    /// If the placement is of [the piece that hold would bring](Self::piece_after_hold), hold comes
    /// first. The route is then played as [`Input::Act`]s with no frames between them, so it is in
    /// the game's replay, and it outruns gravity. Frames pass only where the rules leave no other
    /// way, as in delays. To play in the game's own time, use [`Bot::with_strategy`].
    ///
    /// It is an error, and the game is as it was, if the piece cannot get there or something turns
    /// it aside, such as a script or a gap at 20G.
    ///
    /// ```
    /// use tetris::{Game, Ruleset, Setup};
    ///
    /// let setup = Setup::new(0).queue("OT").board("########..\n########..");
    /// let mut game = Game::start(&Ruleset::built_in("guideline")?, &setup)?;
    /// let well = game.placements().into_iter().find(|view| view.cells[0] == (8, 0));
    /// game.place(well.unwrap().placement())?;
    /// assert_eq!(game.lines(), 2);
    /// assert_eq!(game.piece(), game.rules().piece("T").ok());
    /// # Ok::<(), tetris::Error>(())
    /// ```
    ///
    /// [`Bot::with_strategy`]: super::Bot::with_strategy
    pub fn place(&mut self, placement: Placement) -> Result<Vec<Event>, Error> {
        if self.status() != Status::Playing {
            return Err(Error::new("the game is over"));
        }
        let mut placing = Placing {
            game: self.clone(),
            events: Vec::new(),
            locked_cells: None,
            actions: 0,
        };
        placing.play(placement)?;
        *self = placing.game;
        Ok(placing.events)
    }
}

/// A placement being played, on a copy of the game. Each of its methods that returns an `Option`
/// gives `None` if play cannot go on as planned.
struct Placing {
    game: Game,
    events: Vec<Event>,
    /// Where the piece has locked, once it has.
    locked_cells: Option<Vec<Pos>>,
    actions: u32,
}

impl Placing {
    fn play(&mut self, placement: Placement) -> Result<(), Error> {
        self.wait_for_control();
        if self.is_over() {
            return Ok(());
        }
        let target = Target::for_placement(placement, &self.game).ok_or_else(|| {
            Error::new("this placement's piece is neither in play nor to be had by hold")
        })?;
        let rule = &self.game.world.rules.geometry[placement.kind];
        let cells = placement.pose.sorted_cells(rule);
        self.bring_in(target)
            .and_then(|()| self.steer(placement))
            .and_then(|()| self.lock());
        let is_played = match &self.locked_cells {
            Some(locked_cells) => *locked_cells == cells,
            None => self.is_over(),
        };
        if !is_played {
            return Err(Error::new(format!("the piece cannot get to {cells:?}")));
        }
        self.wait_for_control();
        Ok(())
    }

    /// Lets every button up, and runs frames until a piece can be moved.
    fn wait_for_control(&mut self) -> Option<()> {
        while let Some(button) = held_button(&self.game.world) {
            self.input(Input::Release(button))?;
        }
        while !self.game.world.in_control() {
            self.step()?;
        }
        Some(())
    }

    /// Holds if the target asks for it, and waits until a hard drop would not be ignored.
    fn bring_in(&mut self, target: Target) -> Option<()> {
        if target.hold {
            self.input(Input::Act(Button::Hold))?;
            self.wait_for_control()?;
        }
        while self.game.world.controls.drop_guard > 0 {
            self.step()?;
        }
        (self.game.piece() == Some(target.kind) && self.locked_cells.is_none()).then_some(())
    }

    /// Brings the piece over the placement, or into it.
    fn steer(&mut self, placement: Placement) -> Option<()> {
        let world = &self.game.world;
        let start = world.piece.as_ref()?.into();
        let route = RouteFinder::new(&world.rules, world.board.bits(), start, &Unlimited)
            .route_to(placement)?;
        route.into_iter().try_for_each(|step| self.take_step(step))
    }

    fn take_step(&mut self, RouteStep { action, pose }: RouteStep) -> Option<()> {
        let has_soft_drop = self.game.world.tuning().drops.soft != DropRule::Off;
        match action {
            Move::Tap(button) => self.input(Input::Act(button))?,
            Move::Held(button) => self.repeat(button, pose)?,
            Move::SoftDrop(_) | Move::Fall(_) if has_soft_drop => {
                self.repeat(Button::SoftDrop, pose)?;
            }
            Move::SoftDrop(_) | Move::Fall(_) => {
                while self.pose()?.y > pose.y {
                    self.step()?;
                }
            }
        }
        (self.pose()? == pose).then_some(())
    }

    /// Uses a button until the piece is at `goal`.
    fn repeat(&mut self, button: Button, goal: Pose) -> Option<()> {
        while let from = self.pose()?
            && from != goal
        {
            self.input(Input::Act(button))?;
            if self.pose()? == from {
                return None;
            }
        }
        Some(())
    }

    /// Locks the piece where it would land.
    fn lock(&mut self) -> Option<()> {
        while self.locked_cells.is_none() {
            match ButtonPlan::for_lock(&self.game.world) {
                ButtonPlan::Tap(button) => self.input(Input::Act(button))?,
                ButtonPlan::KeepDown(button) if !self.game.is_down(button) => {
                    self.input(Input::Press(button))?;
                }
                ButtonPlan::KeepDown(_) | ButtonPlan::Nothing => {}
            }
            if self.locked_cells.is_none() {
                self.step()?;
            }
        }
        Some(())
    }

    /// Where the piece is, unless it has locked.
    fn pose(&self) -> Option<Pose> {
        let piece = self.game.world.piece.as_ref()?;
        self.locked_cells.is_none().then_some(piece.pose)
    }

    fn is_over(&self) -> bool {
        self.game.status() != Status::Playing
    }

    fn input(&mut self, input: Input) -> Option<()> {
        self.game.input(input);
        self.note_events()
    }

    fn step(&mut self) -> Option<()> {
        self.game.step();
        self.note_events()
    }

    fn note_events(&mut self) -> Option<()> {
        for event in self.game.events() {
            if let Happening::Lock { cells, .. } = &event.what {
                self.locked_cells.get_or_insert_with(|| cells.clone());
            }
        }
        self.events.extend_from_slice(self.game.events());
        self.actions += 1;
        (self.actions < MAX_ACTIONS && !self.is_over()).then_some(())
    }
}
