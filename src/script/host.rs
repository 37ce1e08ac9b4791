//! The engine's hooks, played through each script in turn.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{CallFnOptions, Dynamic, EvalAltResult, Map, Position, Scope};

use super::api::{self, HudHandle};
use super::compile::Scripts;
use super::hud::Hud;
use super::slot::{self, Checkpoint, Checkpoints, Game, Outcome, Slot};
use super::{budget, failure, plain};
use crate::engine::{self, Button, Clear, Dealt, Happening, Hook, Hooks, Loss, Mark, News, Spot, World};
use crate::source::{Digest, Error, with_room_for_hooks};

/// All that the scripts remember: each one's `this`, and their checkpoints.
#[derive(Clone)]
pub(crate) struct Memory {
    states: Vec<Dynamic>,
    checkpoints: Checkpoints,
}

pub(crate) struct Host {
    scripts: Scripts,
    /// A bit for each hook that some script defines.
    hooks: u32,
    states: Vec<Dynamic>,
    /// None without scripts, which then cost nothing.
    slot: Option<Rc<Slot>>,
    /// The script and hook that last asked something of the referee.
    last_request: Option<(usize, Hook)>,
}

impl Host {
    pub fn new(scripts: &Scripts, world: &World) -> Self {
        let slot = || Slot {
            scripts: scripts.clone(),
            world: RefCell::new(world.clone()),
            script: Default::default(),
            drawing: Default::default(),
            checkpoints: Default::default(),
            refused: Default::default(),
        };
        Self {
            scripts: scripts.clone(),
            hooks: scripts.0.iter().fold(0, |hooks, program| hooks | program.hooks),
            states: vec![Dynamic::from_map(Map::new()); scripts.0.len()],
            slot: (!scripts.0.is_empty()).then(|| Rc::new(slot())),
            last_request: None,
        }
    }

    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    /// Gives the scripts their budget for one frame or input.
    pub fn renewed(&mut self) -> &mut Self {
        if self.slot.is_some() {
            budget::renew();
        }
        self
    }

    /// Whether a script has said that it cannot work on these rules.
    pub fn refused(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.refused.get())
    }

    pub fn memory(&self) -> Memory {
        let checkpoints = self.slot.as_ref().map(|slot| slot.checkpoints.borrow().clone());
        Memory { states: self.states.clone(), checkpoints: checkpoints.unwrap_or_default() }
    }

    /// Adds each script's `this` to a hash.
    pub fn digest(&self, digest: &mut Digest) {
        self.states.iter().for_each(|state| plain::digest(state, digest));
    }

    pub fn recall(&mut self, memory: &Memory) {
        self.states.clone_from(&memory.states);
        if let Some(slot) = &self.slot {
            slot.checkpoints.replace(memory.checkpoints.clone());
        }
    }

    /// Runs `draw` on a copy of each script's state, so that how often the screen is drawn changes nothing.
    pub fn draw(&mut self, world: &mut World) -> Hud {
        let Some(slot) = self.slot.clone().filter(|_| self.wants(Hook::Draw)) else { return Hud::default() };
        let (hud, states) = (HudHandle::new(Game(slot.clone())), self.states.clone());
        slot.drawing.set(true);
        self.renewed().ask(world, Hook::Draw, (), |()| vec![Dynamic::from(hud.clone())], |_, _, _| Ok(()));
        slot.drawing.set(false);
        self.states = states;
        hud.take()
    }

    /// Passes an answer from script to script. `arguments` follow `game`; `read` makes sense of a reply.
    fn ask<T>(
        &mut self,
        world: &mut World,
        hook: Hook,
        mut answer: T,
        arguments: impl Fn(&T) -> Vec<Dynamic>,
        read: impl Fn(Dynamic, &T, &World) -> Outcome<T>,
    ) -> T {
        let scripts = self.scripts.clone();
        for (index, program) in scripts.0.iter().enumerate() {
            if program.hooks & 1 << hook as u32 == 0 {
                continue;
            }
            let reply = with_room_for_hooks(|| match self.call(world, index, hook, arguments(&answer))? {
                reply if reply.is_unit() => Ok(None),
                reply => read(reply, &answer, world).map(Some),
            });
            match reply {
                Ok(reply) => answer = reply.unwrap_or(answer),
                Err(error) => {
                    let error = failure::in_play(&error, &program.source, Some(hook.name()));
                    world.requests.end(engine::Outcome::Failed(error));
                    break;
                }
            }
        }
        answer
    }

    fn call(
        &mut self,
        world: &mut World,
        index: usize,
        hook: Hook,
        mut arguments: Vec<Dynamic>,
    ) -> Outcome<Dynamic> {
        let Some(slot) = &self.slot else { return Ok(Dynamic::UNIT) };
        let (program, state) = (&self.scripts.0[index], &mut self.states[index]);
        arguments.insert(0, Dynamic::from(Game(slot.clone())));
        slot.script.set(index);
        slot::take_printed();

        std::mem::swap(world, &mut slot.world.borrow_mut());
        let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(state);
        let reply = program.engine.call_fn_with_options(
            options,
            &mut Scope::new(),
            &program.ast,
            hook.name(),
            arguments,
        );
        std::mem::swap(world, &mut slot.world.borrow_mut());

        for text in slot::take_printed() {
            world.emit(Happening::Print { script: program.source.stem().to_owned(), text });
        }
        world.requests.pending = true;
        if world.requests.lock
            || world.requests.clear
            || world.requests.restore.is_some()
            || hook == Hook::Rescue
        {
            self.last_request = Some((index, hook));
        }
        let reply = reply?;
        // `sort` swallows its comparator's errors, even the one that stops a script.
        if let Some(cause) = budget::exceeded() {
            return Err(EvalAltResult::ErrorTerminated(cause.into(), Position::NONE).into());
        }
        plain::check(state).map_err(|cause| format!("`this` {cause}"))?;
        Ok(reply)
    }
}

impl Hooks for Host {
    fn wants(&self, hook: Hook) -> bool {
        self.hooks & 1 << hook as u32 != 0
    }

    fn tell(&mut self, world: &mut World, news: News) {
        let (hook, subject) = match news {
            News::Plain(hook) => (hook, None),
            News::Piece(hook, piece, spin) => (hook, Some(api::piece(piece, spin, world))),
            News::Clear(clear) => (Hook::LineClear, Some(api::clear(clear, world))),
        };
        self.ask(world, hook, (), |()| subject.iter().cloned().collect(), |_, _, _| Ok(()));
    }

    fn filter_input(&mut self, world: &mut World, button: Button) -> Option<Button> {
        let name =
            |button: &Option<Button>| vec![button.map_or(Dynamic::FALSE, |button| button.name().into())];
        self.ask(world, Hook::FilterInput, Some(button), name, |reply, _, _| match reply.as_bool() {
            Ok(false) => Ok(None),
            _ => api::word(&expect::<String>(reply, "a button's name or `false`")?, Button::named).map(Some),
        })
    }

    fn next_piece(&mut self, world: &mut World, dealt: Option<Dealt>) -> Option<Dealt> {
        let geometry = world.rules.geometry.clone();
        let name = |dealt: &Option<Dealt>| {
            vec![dealt.as_ref().map_or(Dynamic::UNIT, |dealt| (&*geometry[dealt.kind].name).into())]
        };
        self.ask(world, Hook::NextPiece, dealt, name, |reply, dealt, world| {
            api::read_dealt(reply, dealt.as_ref(), world).map(Some)
        })
    }

    fn find_clears(&mut self, world: &mut World, cells: Vec<Spot>) -> Vec<Spot> {
        let list = |cells: &Vec<Spot>| vec![api::spots(cells.iter().copied())];
        self.ask(world, Hook::FindClears, cells, list, |reply, _, _| api::read_spots(&reply))
    }

    fn score_clear(&mut self, world: &mut World, clear: &Clear, points: i64) -> i64 {
        let clear = api::clear(clear, world);
        let arguments = |&points: &i64| vec![clear.clone(), points.into()];
        self.ask(world, Hook::ScoreClear, points, arguments, |reply, _, _| {
            expect(reply, "a number of points")
        })
    }

    fn rescue(&mut self, world: &mut World, loss: &Loss) -> bool {
        let arguments = |&rescued: &bool| vec![loss.name().into(), rescued.into()];
        self.ask(world, Hook::Rescue, false, arguments, |reply, _, _| expect(reply, "`true` or `false`"))
    }

    fn save(&mut self, world: &World, mark: Mark) {
        if let Some(slot) = &self.slot {
            let checkpoint = Checkpoint { world: world.clone(), states: self.states.clone() };
            Rc::make_mut(&mut slot.checkpoints.borrow_mut()).insert(mark, Rc::new(checkpoint));
        }
    }

    /// The script that restores keeps its own `this`, or it could never count its undos.
    fn restore(&mut self, mark: &Mark) -> Option<World> {
        let checkpoint = self.slot.as_ref()?.checkpoints.borrow().get(mark)?.clone();
        for (index, (state, saved)) in self.states.iter_mut().zip(&checkpoint.states).enumerate() {
            if index != mark.script {
                state.clone_from(saved);
            }
        }
        Some(checkpoint.world.clone())
    }

    fn runaway(&self, what: &str) -> Error {
        let cause = format!("its {what} never let the frame end");
        match self.last_request {
            Some((index, hook)) => {
                failure::in_play(&cause.into(), &self.scripts.0[index].source, Some(hook.name()))
            }
            None => Error::new(format!("the game's {what} never let the frame end")),
        }
    }
}

fn expect<T: Clone + 'static>(reply: Dynamic, wanted: &str) -> Outcome<T> {
    let found = api::type_name(&reply);
    reply
        .try_cast()
        .ok_or_else(|| format!("it returned {found}; return {wanted}, or `()` to change nothing").into())
}
