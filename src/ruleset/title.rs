//! A ruleset's name and description.

use toml::Table;

use super::MenuKeys;
use crate::source::{Error, Source, TomlPath, Within, decode, printable};

/// A name, a description and a place in the menu. None is inherited, so that a variant is never
/// mistaken for its parent.
#[derive(Clone, Debug)]
pub(crate) struct Title {
    pub name: String,
    /// As it is written, whatever has become of the keys that it quotes.
    pub about: String,
    pub menu: MenuKeys,
    /// The file that `about` and `menu` are from.
    pub(super) file: Source,
}

impl Title {
    /// Reads a file's `name`, `about` and `[menu]`. The name defaults to the file's own.
    pub fn of(file: &Source) -> Result<Self, Error> {
        let mut table = file.table()?;
        let menu = match table.remove("menu") {
            Some(keys) => decode(keys).within("menu"),
            None => Ok(MenuKeys::default()),
        };
        let title = Self {
            menu: menu.map_err(|fault| TomlPath::from(file.clone()).locate(fault))?,
            ..Self::untitled(file)
        };
        Ok(title.overridden_by(&table))
    }

    /// The title of a file that says nothing of itself.
    pub fn untitled(file: &Source) -> Self {
        Self {
            name: printable(file.stem()),
            about: String::new(),
            menu: MenuKeys::default(),
            file: file.clone(),
        }
    }

    /// This title with the table's `name` and `about`, where it has them. An empty name is ignored.
    fn overridden_by(self, table: &Table) -> Self {
        let text = |key| table.get(key)?.as_str().map(|text| printable(text.trim()));
        let name = text("name").filter(|name| !name.is_empty());
        Self {
            name: name.unwrap_or(self.name),
            about: text("about").unwrap_or(self.about),
            ..self
        }
    }

    /// This title with a setting's `name` and `about`. Such a description follows no key.
    pub fn with_setting(mut self, table: &Table) -> Self {
        if table.contains_key("about") {
            self.menu = MenuKeys::default();
        }
        self.overridden_by(table)
    }

    /// The title of this ruleset with a part on top: both names, and its own description.
    pub fn with_part(self, part: &Self) -> Self {
        Self {
            name: format!("{} / {}", self.name, part.name),
            ..self
        }
    }

    /// The title of this ruleset with a mode on top: both names, and the mode's description.
    pub fn with_mode(self, mode: Self) -> Self {
        Self {
            name: format!("{} / {}", self.name, mode.name),
            ..mode
        }
    }
}
