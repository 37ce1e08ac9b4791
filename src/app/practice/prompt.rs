//! The dialog in which the queue or the held piece is typed.

use super::panel::{Look, draw_button};
use crate::app::signal::{Signal, Switch};
use crate::app::store::Control;
use crate::app::ui::{self, PasteKeys, TextField};
use crate::app::window::Key;
use crate::engine::{Edit, World, read_queue_edits, write_pieces};
use crate::language::tr;
use crate::render::{Face, Painter, Rect, TextStyle};
use crate::ruleset::Geometry;

const MAX_CHARACTERS: usize = 2000;

/// What is being typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Queue,
    Hold,
}

/// How the dialog was closed.
pub(super) enum Answer {
    Edits(Vec<Edit>),
    Cancel,
}

pub(super) struct Prompt {
    subject: Subject,
    field: TextField,
    /// The text that it opened with.
    first_text: String,
    /// What is wrong with the text that was last entered.
    problem: Option<String>,
    /// The key that opened the dialog, until it comes up. Its own letter is not for the field.
    opening_key: Option<Key>,
    paste_keys: PasteKeys,
    /// Where the buttons were last drawn.
    set_button: Rect,
    cancel_button: Rect,
}

impl Prompt {
    /// Opens with the pieces as they are.
    pub fn new(subject: Subject, world: &World, opening_key: Option<Key>) -> Self {
        let in_play = world.piece.iter().map(|piece| &piece.spec);
        let pieces: Vec<_> = match subject {
            Subject::Queue => in_play.chain(&world.queue).cloned().collect(),
            Subject::Hold => world.hold.iter().cloned().collect(),
        };
        let field = TextField::new(
            &write_pieces(&pieces, &world.rules.geometry),
            MAX_CHARACTERS,
        );
        Self {
            subject,
            first_text: field.text(),
            field,
            problem: None,
            opening_key,
            paste_keys: PasteKeys::default(),
            set_button: Rect::default(),
            cancel_button: Rect::default(),
        }
    }

    /// Handles a signal, and returns the answer if that closes the dialog.
    pub fn signal(&mut self, signal: Signal, world: &World) -> Option<Answer> {
        use Key::*;
        match signal {
            Signal::Down(Switch::Key(Escape)) => return Some(Answer::Cancel),
            Signal::Down(Switch::Key(Enter | NumPadEnter)) => return self.submit(world),
            Signal::Click(x, y) if self.set_button.contains((x, y)) => return self.submit(world),
            Signal::Click(x, y) if self.cancel_button.contains((x, y)) => {
                return Some(Answer::Cancel);
            }
            Signal::Up(Switch::Key(key)) if self.opening_key == Some(key) => {
                self.opening_key = None;
            }
            Signal::Typed(character) if self.is_opening_letter(character) => {}
            _ => {
                if !self.paste_keys.signal(signal) && self.field.signal(signal) {
                    self.problem = self.field.overflow_message();
                }
            }
        }
        None
    }

    fn is_opening_letter(&self, character: char) -> bool {
        let letter = character.to_string();
        self.opening_key
            .is_some_and(|key| key.name().eq_ignore_ascii_case(&letter))
    }

    /// Takes in a paste that has come, and returns whether one has.
    pub fn tick(&mut self) -> bool {
        self.problem = match self.paste_keys.poll() {
            None => return false,
            Some(Err(error)) => Some(error.message()),
            Some(Ok(text)) => {
                self.field.insert(&text);
                self.field.overflow_message()
            }
        };
        true
    }

    fn submit(&mut self, world: &World) -> Option<Answer> {
        let text = self.field.text();
        if text == self.first_text {
            return Some(Answer::Cancel);
        }
        let line = match self.subject {
            Subject::Queue => text,
            Subject::Hold => format!("[{}]", text.trim_matches(['[', ']'])),
        };
        let geometry = &world.rules.geometry;
        let fills_hold = |edit: &Edit| matches!(edit, Edit::Hold(Some(_)));
        self.problem = Some(match read_queue_edits(&line, geometry) {
            Ok(edits) if !world.tuning().hold.enabled && edits.iter().any(fills_hold) => {
                tr!("practice-no-hold")
            }
            Ok(edits) => return Some(Answer::Edits(edits)),
            Err(_) => self.describe_mistake(&line, geometry),
        });
        None
    }

    /// Says what is wrong with a line that cannot be read.
    fn describe_mistake(&self, line: &str, geometry: &Geometry) -> String {
        let is_wrong = |text: &&str| read_queue_edits(text, geometry).is_err();
        let mut words = line.split(|c: char| c.is_whitespace() || ",[]()".contains(c));
        let Some(word) = words.find(is_wrong) else {
            return match self.subject {
                Subject::Queue => tr!("practice-prompt-brackets"),
                Subject::Hold => tr!("practice-prompt-one-piece"),
            };
        };
        let name = word.split(':').next().unwrap_or(word);
        if let Ok(kind) = geometry.playable(name) {
            let count = geometry[kind].states[0].cell_types.len();
            let cells = String::from_iter(geometry.letters());
            return tr!(
                "practice-prompt-cells",
                piece = name,
                count = count,
                cells = cells
            );
        }
        let has_long_names = geometry.pieces.iter().any(|it| it.name.chars().count() > 1);
        let wrong_letter = name.split_inclusive(|_| !has_long_names).find(is_wrong);
        tr!(
            "practice-prompt-unknown",
            piece = wrong_letter.unwrap_or(word)
        )
    }

    /// The lines that say what can be typed.
    fn help(&self, world: &World) -> Vec<String> {
        let pieces = world.rules.geometry.pieces.iter();
        let names: Vec<_> = pieces.map(|piece| &*piece.name).collect();
        let mut lines = vec![match self.subject {
            Subject::Queue => tr!("practice-prompt-queue-help"),
            Subject::Hold => tr!("practice-prompt-hold-help"),
        }];
        if self.subject == Subject::Queue && world.tuning().hold.enabled {
            lines.push(tr!("practice-prompt-quiz-help", piece = names[0]));
        }
        if let Some(painted) = world.queue.iter().find(|spec| spec.custom_cells.is_some()) {
            let example = write_pieces(std::slice::from_ref(painted), &world.rules.geometry);
            lines.push(tr!("practice-prompt-cells-help", example = example));
        }
        lines.push(tr!("practice-prompt-pieces", pieces = names.join(", ")));
        lines
    }

    pub fn draw(&mut self, painter: &mut Painter, world: &World) {
        let unit = ui::unit(painter);
        let theme = painter.theme().clone();
        let mut area = ui::dialog(painter, 22.0, 11.6);
        let title = match self.subject {
            Subject::Queue => tr!("practice-tool-queue"),
            Subject::Hold => tr!("practice-tool-hold"),
        };
        let title_style = TextStyle::new(Face::Bold, unit.pixels(0.8), theme.text);
        painter.draw_text(area.cut_top(unit.pixels(1.2)), &title, title_style);
        area.cut_top(unit.pixels(0.3));
        self.field.draw(painter, area.cut_top(unit.pixels(1.5)));

        let problem_line = area.cut_top(unit.pixels(1.3));
        if let Some(problem) = &self.problem {
            let style = TextStyle::new(Face::Bold, unit.pixels(0.56), theme.danger);
            painter.draw_text(problem_line, problem, style);
        }
        let mut buttons = area.cut_bottom(unit.pixels(1.2));
        self.set_button = buttons.cut_right(unit.pixels(5.5));
        buttons.cut_right(unit.pixels(0.4));
        self.cancel_button = buttons.cut_right(unit.pixels(5.5));
        for (rect, label, key) in [
            (self.set_button, tr!("practice-prompt-set"), Key::Enter),
            (
                self.cancel_button,
                tr!("practice-prompt-cancel"),
                Key::Escape,
            ),
        ] {
            draw_button(painter, rect, &label, &key.label(), Look::Plain);
        }
        let help_style = TextStyle::new(Face::Regular, unit.pixels(0.56), theme.muted);
        painter.draw_paragraph(area, &self.help(world).join("\n"), help_style);
    }
}
