//! The tools of the practice board, and their keys.

use crate::app::signal::Switch;
use crate::app::store::{Action, Control, Settings};
use crate::app::window::Key;
use crate::source::choice;

choice! {
    /// Something that a key or a click does to the board.
    pub(crate) enum Tool as "tool" {
        Undo = "undo",
        Redo = "redo",
        Retry = "retry",
        NewGame = "new-game",
        Gravity = "gravity",
        Hint = "hint",
        Queue = "queue",
        Hold = "hold",
        Clear = "clear",
        Paste = "paste",
        Copy = "copy",
        Save = "save",
        PreviousPage = "previous-page",
        NextPage = "next-page",
        NextCell = "next-cell",
        Leave = "leave",
    }
}

impl Tool {
    /// Its keys, but for any that the player has bound to an action. None has Ctrl or Shift with it,
    /// since those are game keys. Each tool has one that is not a letter, since some keyboard
    /// layouts report no letters at all.
    fn usual_keys(self) -> &'static [Key] {
        use Key::*;
        match self {
            Self::Undo => &[U, Backspace],
            Self::Redo => &[Y, Enter],
            Self::Retry => &[],
            Self::NewGame => &[F5],
            Self::Gravity => &[G, F2],
            Self::Hint => &[H, F1],
            Self::Queue => &[N, F7],
            Self::Hold => &[B, F8],
            Self::Clear => &[E, F9],
            Self::Paste => &[V, Insert],
            Self::Copy => &[K, F12],
            Self::Save => &[F6],
            Self::PreviousPage => &[LeftBracket, Comma],
            Self::NextPage => &[RightBracket, Period],
            Self::NextCell => &[Tab],
            Self::Leave => &[Escape],
        }
    }

    /// Whether a key that is held down uses it again and again.
    pub fn repeats(self) -> bool {
        matches!(
            self,
            Self::Undo | Self::Redo | Self::PreviousPage | Self::NextPage | Self::NextCell
        )
    }
}

/// Which keys work the tools, given the player's bindings.
pub(super) struct ToolKeys(Vec<(Key, Tool)>);

impl ToolKeys {
    /// A tool whose keys are all taken gets a digit.
    pub fn new(settings: &Settings) -> Self {
        use Key::*;
        let is_free = |key: &Key| {
            let mut actions = settings.keys.actions(*key);
            // Leaving begins with a pause, so those two can share a key.
            actions.all(|action| action == Action::Pause && *key == Escape)
        };
        let digits = [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0];
        let mut spare_keys = digits.into_iter().filter(is_free);
        let mut bindings = Vec::new();
        for &tool in Tool::ALL {
            let mut keys: Vec<_> = tool.usual_keys().iter().copied().filter(is_free).collect();
            if tool == Tool::Retry {
                keys.extend(settings.keys.controls(Action::Retry));
            }
            if keys.is_empty() {
                keys.extend(spare_keys.next());
            }
            bindings.extend(keys.into_iter().map(|key| (key, tool)));
        }
        Self(bindings)
    }

    /// The tool that a key or a gamepad's button works.
    pub fn tool_for(&self, switch: Switch, settings: &Settings) -> Option<Tool> {
        if let Switch::Key(pressed) = switch {
            let binding = self.0.iter().find(|&&(key, _)| key == pressed);
            return binding.map(|&(_, tool)| tool);
        }
        match switch.actions(settings).first()? {
            Action::Retry => Some(Tool::Retry),
            Action::Pause => Some(Tool::Leave),
            Action::Game(_) => None,
        }
    }

    /// The name of a tool's first key.
    pub fn label(&self, tool: Tool) -> String {
        let binding = self.0.iter().find(|&&(_, other)| other == tool);
        binding.map(|(key, _)| key.label()).unwrap_or_default()
    }
}
