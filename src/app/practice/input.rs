//! Routes the player's input to the dialog, the game's buttons, the brush and the tools.

use std::io::Write;

use super::hint::Adviser;
use super::panel::Target;
use super::prompt::{Answer, Prompt, Subject};
use super::tools::{Tool, ToolKeys};
use super::{Exchange, Practice, sharing};
use crate::app::screen::{Context, Transition};
use crate::app::signal::{Signal, Switch};
use crate::app::store::Action;
use crate::app::window::Key;
use crate::app::{clipboard, workbench};
use crate::language::tr;

impl Practice {
    pub(super) fn handle_signal(&mut self, signal: Signal, context: &mut Context) -> Transition {
        if let Signal::Up(switch) = signal {
            self.editor.session.release(switch);
        }
        if let Some(prompt) = &mut self.prompt {
            context.redraw |= !matches!(signal, Signal::Point(..));
            match prompt.signal(signal, &self.editor.game().world) {
                Some(Answer::Edits(edits)) => self.editor.edit(&edits),
                Some(Answer::Cancel) => {}
                None => return Transition::Stay,
            }
            self.prompt = None;
            return Transition::Stay;
        }
        match signal {
            Signal::Down(switch) => return self.press(switch, context),
            Signal::Repeat(switch) => {
                let tool = ToolKeys::new(&context.settings).tool_for(switch, &context.settings);
                if let Some(tool) = tool.filter(|tool| tool.repeats()) {
                    return self.use_tool(tool, None, context);
                }
            }
            Signal::Click(x, y) => match self.target_at((x, y)) {
                Some(Target::Tool(tool)) => return self.use_tool(tool, None, context),
                Some(Target::Swatch(index)) => self.brush.selected = index,
                _ => self.start_stroke((x, y), self.brush.letter()),
            },
            Signal::RightClick(x, y) => self.start_stroke((x, y), None),
            Signal::Point(x, y) => self.point_at((x, y), context),
            Signal::Unclick => self.brush.lift(),
            Signal::Scroll(offset) => self.scroll(offset),
            Signal::Blur => {
                self.brush.lift();
                self.editor.wait();
            }
            Signal::Up(_) | Signal::Typed(_) => {}
        }
        Transition::Stay
    }

    /// Presses the game buttons that a key is bound to, or uses its tool.
    fn press(&mut self, switch: Switch, context: &mut Context) -> Transition {
        let settings = &context.settings;
        let tool = ToolKeys::new(settings).tool_for(switch, settings);
        for action in switch.actions(settings) {
            self.brush.lift();
            self.is_leaving &= tool == Some(Tool::Leave);
            match action {
                Action::Game(button) => {
                    // It would hide the line that says how play is going.
                    context.notice = None;
                    self.editor.press(switch, button, context.now);
                }
                _ if tool.is_some() => {}
                _ if self.editor.is_waiting() => self.editor.resume(context.now),
                _ => self.editor.wait(),
            }
        }
        match (tool, switch) {
            (Some(tool), Switch::Key(key)) => self.use_tool(tool, Some(key), context),
            (Some(tool), _) => self.use_tool(tool, None, context),
            (None, _) => Transition::Stay,
        }
    }

    fn target_at(&self, pixel: (i32, i32)) -> Option<Target> {
        let found = self.targets.iter().find(|(rect, _)| rect.contains(pixel));
        found.map(|&(_, target)| target)
    }

    fn start_stroke(&mut self, pixel: (i32, i32), letter: Option<char>) {
        if let Some(place) = self.place_on_board(pixel) {
            self.is_leaving = false;
            self.brush.put_down(place, letter, &mut self.editor);
        }
    }

    /// Follows the pointer. Clicks go unseen during a redraw, so that is done only for a change.
    fn point_at(&mut self, pixel: (i32, i32), context: &mut Context) {
        let what_is_at = |pixel| (self.place_on_board(pixel), self.target_at(pixel));
        context.redraw |= self.pointer.map(what_is_at) != Some(what_is_at(pixel));
        self.pointer = Some(pixel);
        if let Some(place) = self.place_at(pixel) {
            self.brush.drag_to(place, &mut self.editor);
        }
    }

    /// The wheel scrolls a comment that is under the pointer, and elsewhere chooses a cell.
    fn scroll(&mut self, offset: i32) {
        if self.pointer.and_then(|pixel| self.target_at(pixel)) == Some(Target::Comment) {
            self.comment_scroll = self.comment_scroll.saturating_add_signed(offset as isize);
        } else {
            self.brush.select_by(offset);
        }
    }

    /// Whether a tool would do anything now.
    pub(super) fn can_use(&self, tool: Tool) -> bool {
        let history = &self.editor.history;
        let has_page = |offset| {
            history
                .page()
                .is_some_and(|it| it.neighbor(offset).is_some())
        };
        match tool {
            Tool::Undo => history.can_undo(self.editor.game()),
            Tool::Redo => history.can_redo(),
            Tool::Hold => self.editor.game().world.tuning().hold.enabled,
            Tool::PreviousPage => has_page(-1),
            Tool::NextPage => has_page(1),
            _ => true,
        }
    }

    /// Uses a tool, by this key if not by the mouse.
    fn use_tool(&mut self, tool: Tool, key: Option<Key>, context: &mut Context) -> Transition {
        let was_leaving = std::mem::take(&mut self.is_leaving);
        self.brush.lift();
        context.notice = None;
        context.redraw = true;
        match tool {
            Tool::Undo => self.editor.undo(),
            Tool::Redo => self.editor.redo(),
            Tool::Retry => self.editor.retry(),
            Tool::NewGame => self.start_new_game(context),
            Tool::Gravity => self.editor.set_gravity(!self.editor.has_gravity()),
            Tool::Hint => self.toggle_hints(context),
            Tool::Hold if !self.can_use(tool) => context.notify(tr!("practice-no-hold")),
            Tool::Hold => self.open_prompt(Subject::Hold, key),
            Tool::Queue => self.open_prompt(Subject::Queue, key),
            Tool::Clear => self.clear_board(),
            Tool::Paste => self.exchange = Some(Exchange::Paste(clipboard::paste())),
            Tool::Copy => self.copy(context),
            Tool::Save => self.save(context),
            Tool::PreviousPage => self.turn_page(-1, context),
            Tool::NextPage => self.turn_page(1, context),
            Tool::NextCell => self.brush.select_by(1),
            Tool::Leave if was_leaving || !self.has_unsaved_work() => return Transition::Back,
            Tool::Leave => {
                self.is_leaving = true;
                self.editor.wait();
                let key = ToolKeys::new(&context.settings).label(Tool::Leave);
                context.notify(tr!("practice-leave-again", key = key));
            }
        }
        Transition::Stay
    }

    fn start_new_game(&mut self, context: &mut Context) {
        let setup = super::practice_setup(&self.launch);
        if let Some(game) = context.or_report(self.editor.game().again(&setup)) {
            self.editor.start(&game);
        }
    }

    fn toggle_hints(&mut self, context: &mut Context) {
        self.adviser = match self.adviser {
            Some(_) => None,
            None => context.or_report(Adviser::new(self.editor.game())),
        };
    }

    fn open_prompt(&mut self, subject: Subject, key: Option<Key>) {
        self.editor.reopen();
        self.editor.wait();
        self.prompt = Some(Prompt::new(subject, &self.editor.game().world, key));
    }

    fn clear_board(&mut self) {
        self.editor.reopen();
        let edits = self.editor.board_edits(&|_| None);
        if !edits.is_empty() {
            self.editor.edit(&edits);
        }
    }

    fn turn_page(&mut self, offset: isize, context: &mut Context) {
        if let Some(page) = self.editor.history.page()
            && let Some(index) = page.neighbor(offset)
        {
            self.comment_scroll = 0;
            if let Some(problem) = sharing::open_page(page.pages.clone(), index, &mut self.editor) {
                context.notify(problem);
            }
        }
    }

    fn copy(&mut self, context: &mut Context) {
        match sharing::copy(&self.editor.game().world) {
            Ok((fumen, message)) => {
                self.exchange = Some(Exchange::Copy(clipboard::copy(fumen), message));
            }
            Err(problem) => context.notify(problem),
        }
    }

    fn save(&mut self, context: &mut Context) {
        self.editor.wait();
        match workbench::save_scenario(&mut self.editor.session.game, &self.launch.recipe) {
            Ok(name) => {
                writeln!(std::io::stderr(), "Saved {name}").ok();
                context.notify(tr!("practice-saved", file = name));
                self.saved = self.progress();
            }
            Err(error) => {
                writeln!(std::io::stderr(), "{error}").ok();
                context.notify(tr!("practice-not-saved", cause = error.message()));
            }
        }
    }
}
