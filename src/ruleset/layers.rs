//! Follows `extends` and `scripts` to build a flat list of layers.

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::display::drop_overruled_palettes;
use super::file::{FileNames, InlineScript, MAX_SCRIPTS, ScriptEntries, ScriptEntry};
use super::menu::MenuKeys;
use super::merge::{lookup, merge, remove};
use super::translations::Translations;
use crate::source::{Error, Fault, FileKind, FileRef, Library, Origin, Source, TomlPath, decode};

const MAX_EXTENDS_DEPTH: usize = 16;
const MAX_FILES: usize = 64;

/// Keys from one place: a file, a `--set`, a scenario's `set`.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub table: Table,
    pub place: TomlPath,
    /// The paths of the keys that were written there, but have been taken out of `table`.
    omitted: Vec<Vec<String>>,
}

impl Layer {
    pub fn new(table: Table, place: TomlPath) -> Self {
        Self {
            table,
            place,
            omitted: Vec::new(),
        }
    }

    /// Takes out the key at a path, if it is there, as though it had not been written.
    pub fn omit(&mut self, path: &[&str]) {
        if remove(&mut self.table, path) {
            self.omitted
                .push(path.iter().map(|&key| key.to_owned()).collect());
        }
    }

    /// Takes its keys from another text of its file. Those that were omitted stay so.
    pub fn replace_table(&mut self, table: Table) {
        self.table = table;
        for path in &self.omitted {
            remove(&mut self.table, path);
        }
    }

    /// Removes and decodes a key that controls loading, such as `extends`. A missing key gives the
    /// default, and `false` gives `None`.
    fn take<T: DeserializeOwned + Default>(&mut self, key: &str) -> Result<Option<T>, Error> {
        match self.table.remove(key) {
            None => Ok(Some(T::default())),
            Some(Value::Boolean(false)) => Ok(None),
            Some(value) => decode(value)
                .map(Some)
                .map_err(|fault| self.place.locate(fault.within(key))),
        }
    }

    /// A reference to the file `name`, which is item `index` of the list under `key`.
    fn file_ref(&self, key: &str, index: usize, name: &str) -> FileRef {
        FileRef {
            name: name.to_owned(),
            place: Some(self.place.join(key).join(index)),
        }
    }

    /// How many keys from the start of `path` this layer holds, if it holds any.
    fn matched_depth(&self, path: &[String]) -> Option<usize> {
        (1..=path.len())
            .rev()
            .find(|&depth| lookup(&self.table, &path[..depth]).is_some())
    }

    /// Whether this layer writes the value at `path`, or a value other than a table on the way to
    /// it, such as the list that it is in.
    fn writes(&self, path: &[String]) -> bool {
        let Some(depth) = self.matched_depth(path) else {
            return false;
        };
        let deepest = lookup(&self.table, &path[..depth]);
        depth == path.len() || deepest.is_some_and(|value| !value.is_table())
    }
}

/// A script to add: a file to look for, or a text and where it was written.
#[derive(Clone, Debug)]
pub(crate) enum ScriptRef {
    File(FileRef),
    Inline(InlineScript, TomlPath),
}

impl ScriptRef {
    /// The script that an item of a `scripts` list stands for.
    pub fn new(entry: &ScriptEntry, place: TomlPath) -> Self {
        match entry {
            ScriptEntry::File(name) => Self::File(FileRef {
                name: name.clone(),
                place: Some(place),
            }),
            ScriptEntry::Inline(script) => Self::Inline(script.clone(), place),
        }
    }
}

/// The layers of a ruleset, earliest first, and the scripts that they bring.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    pub layers: Vec<Layer>,
    pub scripts: Vec<Source>,
    pub translations: Translations,
    /// The names of scripts that a layer dropped. Their inherited params are dropped too.
    dropped_scripts: Vec<String>,
    /// Every ruleset and mode that has been applied.
    pub files: Vec<Source>,
    /// The files whose `extends` are being followed, outermost first.
    loading: Vec<Source>,
}

impl Layers {
    /// Adds a file, after all that it extends. A file that has been added is not applied again, so
    /// two variants of one game can be combined without the second undoing the first.
    pub fn add_file(&mut self, source: Source, library: &Library) -> Result<(), Error> {
        if self.files.iter().any(|file| file.is_same_file(&source)) {
            return Ok(());
        }
        let layer = Layer::new(source.table()?, source.clone().into());
        self.loading.push(source);
        self.add(layer, library)?;
        self.files.extend(self.loading.pop());
        Ok(())
    }

    /// Adds a layer, after all that it extends, and applies its `drop_scripts` and `scripts`.
    pub fn add(&mut self, mut layer: Layer, library: &Library) -> Result<(), Error> {
        let parents: FileNames = layer.take("extends")?.unwrap_or_default();
        for (index, name) in parents.iter().enumerate() {
            let file_ref = layer.file_ref("extends", index, name);
            let parent = library.find(FileKind::Ruleset, &file_ref)?;
            self.check_can_extend(&parent)
                .map_err(|fault| file_ref.locate(fault))?;
            self.add_file(parent, library)?;
        }
        let to_drop: FileNames = layer.take("drop_scripts")?.unwrap_or_default();
        for (index, name) in to_drop.iter().enumerate() {
            self.drop_script(&layer.file_ref("drop_scripts", index, name))?;
        }
        match layer.take::<ScriptEntries>("scripts")? {
            Some(entries) => self.add_script_entries(&entries, &layer, library)?,
            None => self.drop_all_scripts(),
        }
        // Neither of these is a rule, so neither stays in the layer.
        layer.take::<MenuKeys>("menu")?;
        let translations = Translations::new(layer.take("translations")?.unwrap_or_default());
        let locate = |fault: Fault| layer.place.locate(fault.within("translations"));
        self.translations.extend(translations.map_err(locate)?);
        self.layers.push(layer);
        Ok(())
    }

    /// Adds layers that were loaded apart, even those of files that have been added already.
    pub fn append(&mut self, later: Self) -> Result<(), Fault> {
        self.layers.extend(later.layers);
        self.dropped_scripts.extend(later.dropped_scripts);
        self.translations.extend(later.translations);
        for file in later.files {
            if !self.files.iter().any(|known| known.is_same_file(&file)) {
                self.files.push(file);
            }
        }
        for script in later.scripts {
            self.push_script(script)?;
        }
        Ok(())
    }

    /// Checks that extending `parent` makes no cycle, and stays within the limits.
    fn check_can_extend(&self, parent: &Source) -> Result<(), Fault> {
        let cycle_start = self
            .loading
            .iter()
            .position(|file| file.is_same_file(parent));
        if let Some(start) = cycle_start {
            let cycle = self.loading[start..].iter().chain([parent]);
            let names: Vec<_> = cycle.map(|file| &*file.name).collect();
            let message = format!("`extends` goes round in a cycle: {}", names.join(" > "));
            return Err(Fault::new(message));
        }
        if self.loading.len() > MAX_EXTENDS_DEPTH {
            let message = format!("`extends` goes deeper than the limit of {MAX_EXTENDS_DEPTH}");
            return Err(Fault::new(message));
        }
        if self.files.len() + self.loading.len() >= MAX_FILES {
            let message = format!("`extends` brings in more files than the limit of {MAX_FILES}");
            return Err(Fault::new(message));
        }
        Ok(())
    }

    /// Adds the scripts that `layer` lists under `scripts`.
    fn add_script_entries(
        &mut self,
        entries: &[ScriptEntry],
        layer: &Layer,
        library: &Library,
    ) -> Result<(), Error> {
        for (index, entry) in entries.iter().enumerate() {
            let place = layer.place.join("scripts").join(index);
            self.add_script(&ScriptRef::new(entry, place), library)?;
        }
        Ok(())
    }

    /// Adds a script, after finding its file if it has one.
    pub fn add_script(&mut self, script: &ScriptRef, library: &Library) -> Result<(), Error> {
        match script {
            ScriptRef::File(file_ref) => {
                let source = library.find(FileKind::Script, file_ref)?;
                self.push_script(source)
                    .map_err(|fault| file_ref.locate(fault))
            }
            ScriptRef::Inline(script, place) => {
                let source = Source::new(&script.name, &script.text, Origin::Sealed);
                self.push_script(source)
                    .map_err(|fault| place.locate(fault))
            }
        }
    }

    /// Adds a script, unless one with the same name and text is there already. So a copy, such as
    /// a built-in's own file in a checkout, does not run twice.
    fn push_script(&mut self, script: Source) -> Result<(), Fault> {
        let is_copy = |known: &Source| known.stem() == script.stem() && known.text == script.text;
        if self.scripts.iter().any(is_copy) {
            return Ok(());
        }
        if self.scripts.len() == MAX_SCRIPTS {
            let message = format!("there are more scripts than the limit of {MAX_SCRIPTS}");
            return Err(Fault::new(message));
        }
        self.scripts.push(script);
        Ok(())
    }

    /// Removes an inherited script. Its folder and extension are ignored.
    fn drop_script(&mut self, file_ref: &FileRef) -> Result<(), Error> {
        let named = Source::new(&file_ref.name, "", Origin::Typed);
        let stem = named.stem();
        let Some(index) = self.scripts.iter().position(|script| script.stem() == stem) else {
            let known = self.scripts.iter().map(Source::stem);
            return Err(file_ref.locate(Fault::unknown("inherited script", stem, known)));
        };
        let script = self.scripts.remove(index);
        self.dropped_scripts.push(script.stem().to_owned());
        Ok(())
    }

    /// Removes the scripts that those layers bring.
    pub fn drop_scripts_of(&mut self, other: &Self) {
        for dropped in &other.scripts {
            self.scripts
                .retain(|script| script.stem() != dropped.stem() || script.text != dropped.text);
            self.dropped_scripts.push(dropped.stem().to_owned());
        }
    }

    fn drop_all_scripts(&mut self) {
        for script in self.scripts.drain(..) {
            self.dropped_scripts.push(script.stem().to_owned());
        }
    }

    /// Merges all the layers into one table, without the params of dropped scripts.
    pub fn merged(&self) -> Table {
        let mut merged = Table::new();
        for layer in &self.layers {
            drop_overruled_palettes(&mut merged, &layer.table);
            merge(&mut merged, &layer.table);
        }
        if let Some(Value::Table(params)) = merged.get_mut("params") {
            params.retain(|name, _| {
                let runs = self.scripts.iter().any(|script| script.stem() == name);
                let was_dropped = self.dropped_scripts.iter().any(|dropped| dropped == name);
                runs || !was_dropped
            });
        }
        merged
    }

    /// Turns a fault in the merged rules into an error that points at the layer that caused it.
    ///
    /// That is the layer that holds the most of the fault's path, and the last of those that tie.
    /// A related key is pointed at instead if it comes from a later layer, or if no layer writes
    /// the faulty value.
    pub fn locate(&self, fault: Fault) -> Error {
        let layers = self.layers.iter().enumerate();
        let Some((index, layer)) = layers.max_by_key(|(_, layer)| layer.matched_depth(&fault.path))
        else {
            return fault.into();
        };
        if let Some((related_index, related_path)) = self.last_to_write(&fault.related_keys)
            && (related_index > index || !layer.writes(&fault.path))
        {
            let related_layer = &self.layers[related_index];
            let help = match lookup(&related_layer.table, related_path) {
                Some(Value::Boolean(false)) => {
                    let key = fault.dotted_key();
                    format!("it is removed here, but `{key}` still names it")
                }
                _ => fault.help,
            };
            return related_layer.place.locate(Fault {
                path: related_path.to_vec(),
                help,
                ..Fault::new(fault.message)
            });
        }
        layer.place.locate(fault)
    }

    /// The text of the last layer that holds this path.
    pub fn source_of(&self, path: &[String]) -> Option<&Source> {
        let mut layers = self.layers.iter().rev();
        let layer = layers.find(|layer| lookup(&layer.table, path).is_some())?;
        Some(&layer.place.source)
    }

    /// The index of the last layer that holds any of these paths, and the first that it holds.
    fn last_to_write<'a>(&self, paths: &'a [Vec<String>]) -> Option<(usize, &'a [String])> {
        for (index, layer) in self.layers.iter().enumerate().rev() {
            for path in paths {
                if lookup(&layer.table, path).is_some() {
                    return Some((index, path));
                }
            }
        }
        None
    }
}
