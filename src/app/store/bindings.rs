//! The bindings of keys and gamepad buttons to actions.

use toml::{Table, Value};

use super::controls::{Control, Pad};
use crate::app::window::Key;
use crate::engine::Button;
use crate::language::word;
use crate::source::{Fault, Within};

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Game(Button),
    Pause,
    Retry,
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        Button::ALL
            .iter()
            .copied()
            .map(Self::Game)
            .chain([Self::Pause, Self::Retry])
    }

    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Game(button) => button.name(),
            Self::Pause => "pause",
            Self::Retry => "retry",
        }
    }

    /// Its name on the screen.
    pub fn label(self) -> String {
        word("action", self.name())
    }

    /// Its default keys and gamepad buttons. Every action has a key that is not a letter, since
    /// some keyboard layouts report no letters at all.
    fn default_controls(self) -> (&'static [Key], &'static [Pad]) {
        use Key::*;
        match self {
            Self::Game(Button::Left) => (&[Left], &[Pad::Left]),
            Self::Game(Button::Right) => (&[Right], &[Pad::Right]),
            Self::Game(Button::SoftDrop) => (&[Down], &[Pad::Down]),
            Self::Game(Button::HardDrop) => (&[Space], &[Pad::Up]),
            Self::Game(Button::SonicDrop) => (&[S, PageDown], &[Pad::West]),
            Self::Game(Button::Cw) => (&[Up, X], &[Pad::East]),
            Self::Game(Button::Ccw) => (&[Z, LeftCtrl, RightCtrl], &[Pad::South]),
            Self::Game(Button::Half) => (&[A, PageUp], &[Pad::North]),
            Self::Game(Button::Hold) => (&[C, LeftShift, RightShift], &[Pad::L1, Pad::R1]),
            Self::Game(Button::Extra1) => (&[Q, Home], &[Pad::L2]),
            Self::Game(Button::Extra2) => (&[W, End], &[Pad::R2]),
            Self::Pause => (&[P, Escape], &[Pad::Start]),
            Self::Retry => (&[R, Delete], &[Pad::Select]),
        }
    }
}

/// One control, bound to one action.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ControlBinding<C> {
    action: Action,
    control: C,
}

/// Any number of controls for each action. A control that is bound to several does them all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bindings<C> {
    entries: Vec<ControlBinding<C>>,
}

impl Default for Bindings<Key> {
    fn default() -> Self {
        Self::from_fn(|action| {
            let (keys, _) = action.default_controls();
            keys
        })
    }
}

impl Bindings<Key> {
    /// The default keys of one of several people at a keyboard, counting from 0. The first sits at
    /// the left and the second at the right, and there is no room for more.
    pub fn for_player(player: usize) -> Self {
        use Key::*;
        Self::from_fn(|action| {
            let Action::Game(button) = action else {
                return &[];
            };
            let keys: &[Key; 2] = match button {
                Button::Left => &[A, Left],
                Button::Right => &[D, Right],
                Button::SoftDrop => &[S, Down],
                Button::HardDrop => &[W, Up],
                Button::SonicDrop => &[X, PageDown],
                Button::Cw => &[G, Period],
                Button::Ccw => &[F, Comma],
                Button::Half => &[H, Slash],
                Button::Hold => &[LeftShift, RightShift],
                Button::Extra1 => &[Q, Home],
                Button::Extra2 => &[E, End],
            };
            keys.get(player..=player).unwrap_or_default()
        })
    }
}

impl Default for Bindings<Pad> {
    fn default() -> Self {
        Self::from_fn(|action| {
            let (_, buttons) = action.default_controls();
            buttons
        })
    }
}

impl<C: Control + 'static> Bindings<C> {
    /// Binds each action to the controls that `controls_for` gives it.
    fn from_fn(controls_for: impl Fn(Action) -> &'static [C]) -> Self {
        let mut entries = Vec::new();
        for action in Action::all() {
            for &control in controls_for(action) {
                entries.push(ControlBinding { action, control });
            }
        }
        Self { entries }
    }

    /// The actions that a control is bound to.
    pub fn actions(&self, control: C) -> impl Iterator<Item = Action> {
        self.entries
            .iter()
            .filter(move |binding| binding.control == control)
            .map(|binding| binding.action)
    }

    /// The controls of an action, in the order in which they were bound.
    pub fn controls(&self, action: Action) -> impl Iterator<Item = C> {
        self.entries
            .iter()
            .filter(move |binding| binding.action == action)
            .map(|binding| binding.control)
    }

    /// The labels of an action's first `count` controls, joined with commas.
    pub fn labels(&self, action: Action, count: usize) -> String {
        let labels: Vec<_> = self.controls(action).take(count).map(C::label).collect();
        labels.join(", ")
    }

    /// Each control that this action shares, with the other action that it is bound to.
    pub fn conflicts(&self, action: Action) -> impl Iterator<Item = (C, Action)> {
        self.controls(action)
            .flat_map(|control| self.actions(control).map(move |other| (control, other)))
            .filter(move |&(_, other)| other != action)
    }

    /// Binds a control to an action, or unbinds it if it is bound already.
    pub fn toggle(&mut self, action: Action, control: C) {
        let binding = ControlBinding { action, control };
        if let Some(index) = self.entries.iter().position(|&other| other == binding) {
            self.entries.remove(index);
        } else {
            self.entries.push(binding);
        }
    }

    /// Unbinds every control of an action.
    pub fn clear(&mut self, action: Action) {
        self.entries.retain(|binding| binding.action != action);
    }

    /// Applies a table from the settings file. Each action in the table gets exactly the controls
    /// that are listed for it. Every other action keeps those that the table does not use.
    pub(super) fn with_overrides(mut self, table: &Table) -> Result<Self, Fault> {
        let mut overrides = Vec::new();
        for (name, value) in table {
            let action = parse_action(name).within(name)?;
            self.clear(action);
            for control in parse_controls::<C>(value).within(name)? {
                overrides.push(ControlBinding { action, control });
            }
        }
        let is_taken = |control| overrides.iter().any(|binding| binding.control == control);
        self.entries.retain(|binding| !is_taken(binding.control));
        for binding in overrides {
            if !self.entries.contains(&binding) {
                self.entries.push(binding);
            }
        }
        Ok(self)
    }

    /// The bindings as the settings file holds them.
    pub(super) fn to_table(&self) -> Table {
        let names = |action| self.controls(action).map(Control::name).collect::<Vec<_>>();
        Action::all()
            .map(|action| (action.name().to_owned(), names(action).into()))
            .collect()
    }
}

fn parse_action(name: &str) -> Result<Action, Fault> {
    Action::all()
        .find(|action| action.name().eq_ignore_ascii_case(name.trim()))
        .ok_or_else(|| Fault::unknown("action", name, Action::all().map(Action::name)).in_key())
}

/// Reads a control's name, or a list of names. A digit key needs no quotes.
fn parse_controls<C: Control>(value: &Value) -> Result<Vec<C>, Fault> {
    match value {
        Value::String(word) => C::parse(word),
        Value::Integer(digit) => C::parse(&digit.to_string()),
        Value::Array(items) => {
            let mut controls = Vec::new();
            for (index, item) in items.iter().enumerate() {
                controls.extend(parse_controls::<C>(item).within(index)?);
            }
            Ok(controls)
        }
        _ => Err(Fault::new("expected a name or a list of names")
            .help(r#"write ["up", "x"], or [] for none"#)),
    }
}
