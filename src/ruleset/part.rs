//! Parts: the files that `--with` lays on a game.
//!
//! Most are layers like any other. But a rotation system cannot be merged with the one that a game
//! has: kicks, half turns or a script of the old one would be left over. So it takes that one's
//! place.

use toml::{Table, Value};

use super::Title;
use super::layers::{Layer, Layers};
use super::merge::{lookup, merge};
use super::tetromino::{has_the_seven, tetrominoes_in};
use crate::source::{Error, Fault, FileKind, FileRef, Library, Origin, Source};

/// Keys that only a game has a reason to state. A file with any of them is no rotation system.
const GAME_KEYS: &[&[&str]] = &[
    &["board", "width"],
    &["board", "height"],
    &["queue"],
    &["timing", "gravity"],
    &["scoring"],
    &["levels"],
    &["goal"],
];
/// The sections in which a rotation system overrules a game.
const ROTATION_SECTIONS: [&str; 3] = ["pieces", "kicks", "rotation"];
/// The keys of a piece that belong to its rotation system.
const ROTATION_PIECE_KEYS: [&str; 3] = ["shape", "kicks", "spawn"];

/// A file for `--with`.
pub(crate) struct Part {
    pub file: Source,
    pub title: Title,
    /// The file loaded by itself, if it is a rotation system.
    rotation_system: Option<Layers>,
}

impl Part {
    pub fn read(file: Source, library: &Library) -> Result<Self, Error> {
        let rotation_system = load_rotation_system(&file, library);
        let mut title = Title::of(&file)?;
        // The first shipped systems cannot be given a `name`, which would change the reports of
        // scenarios that use one as a mode. But their files are named by their initials.
        let is_shipped_system = rotation_system.is_some() && file.origin == Origin::BuiltIn;
        if is_shipped_system && !file.table()?.contains_key("name") {
            title.name = title.name.to_uppercase();
        }
        Ok(Self {
            file,
            title,
            rotation_system,
        })
    }

    /// Reads the part of a name from [`Library::list`].
    pub fn read_listed(id: &str, library: &Library) -> Result<Self, Error> {
        Self::read(library.find_listed(FileKind::Part, id)?, library)
    }

    pub fn is_rotation_system(&self) -> bool {
        self.rotation_system.is_some()
    }

    /// Lays the part on a game's layers. `ruleset` is the file that they started from, and
    /// `file_ref` is how the part was named.
    pub(super) fn add_to(
        self,
        game: &mut Layers,
        ruleset: &Source,
        file_ref: &FileRef,
        library: &Library,
    ) -> Result<(), Error> {
        let Some(system) = self.rotation_system else {
            return game.add_file(self.file, library);
        };
        let replaced = replace_rotation(game, system, ruleset, library);
        replaced.map_err(|fault| {
            let reason = fault.message.clone();
            file_ref.locate(fault).refusal(&reason)
        })
    }
}

/// Loads a file by itself, if it is a rotation system: with all that it extends, it shapes the seven
/// tetrominoes and makes no game of them. A file that does not load is none.
fn load_rotation_system(file: &Source, library: &Library) -> Option<Layers> {
    let mut layers = Layers::default();
    layers.add_file(file.clone(), library).ok()?;
    let keys = layers.merged();
    (has_the_seven(&keys) && !is_game(&keys)).then_some(layers)
}

fn is_game(keys: &Table) -> bool {
    GAME_KEYS.iter().any(|path| lookup(keys, path).is_some())
}

/// Takes a game's rotation system out of its layers, and adds this one.
fn replace_rotation(
    game: &mut Layers,
    mut system: Layers,
    ruleset: &Source,
    library: &Library,
) -> Result<(), Fault> {
    let game_keys = game.merged();
    let pairs = pair_pieces(&game_keys, &system.merged());
    if pairs.is_empty() {
        let message = "this game has no tetrominoes for a rotation system to turn";
        return Err(Fault::new(message).help("choose another game, or leave the part out"));
    }
    remove_old_systems(game, ruleset, library);
    remove_rotation_keys(game, &pairs);

    let mut kept = Table::new();
    for layer in &game.layers {
        merge(&mut kept, &layer.table);
    }
    for layer in &mut system.layers {
        rename_pieces(layer, &pairs);
        give_way(layer, &kept);
    }
    game.append(system)
}

/// One tetromino, by its name in the game and its name in the rotation system.
struct PiecePair {
    in_game: String,
    in_system: String,
}

/// Matches each of a game's tetrominoes with the system's piece of the same shape.
fn pair_pieces(game: &Table, system: &Table) -> Vec<PiecePair> {
    let system_pieces = tetrominoes_in(system);
    let mut pairs = Vec::new();
    for (in_game, shape) in tetrominoes_in(game) {
        if let Some((in_system, _)) = system_pieces.iter().find(|(_, other)| *other == shape) {
            let in_system = in_system.clone();
            pairs.push(PiecePair { in_game, in_system });
        }
    }
    pairs
}

/// Takes out the scripts of the rotation systems that a game is built on, and their rules outside
/// [`ROTATION_SECTIONS`]. The ruleset's own file is a game however little it says.
fn remove_old_systems(game: &mut Layers, ruleset: &Source, library: &Library) {
    for index in 0..game.layers.len() {
        let layer = &mut game.layers[index];
        let file = &layer.place.source;
        if file.is_same_file(ruleset) || is_game(&layer.table) {
            continue;
        }
        let Some(old) = load_rotation_system(file, library) else {
            continue;
        };
        game.drop_scripts_of(&old);
        for layer in &mut game.layers {
            let is_its_file = |file: &Source| file.is_same_file(&layer.place.source);
            if !old.files.iter().any(is_its_file) {
                continue;
            }
            for section in keys_at(&layer.table, &[]) {
                if !ROTATION_SECTIONS.contains(&section.as_str()) {
                    layer.omit(&[&section]);
                }
            }
        }
    }
}

/// Takes out `[rotation]`, how these pieces lie, turn and appear, and the kick tables that are then
/// unused.
fn remove_rotation_keys(game: &mut Layers, pairs: &[PiecePair]) {
    for layer in &mut game.layers {
        layer.omit(&["rotation"]);
        for pair in pairs {
            for key in ROTATION_PIECE_KEYS {
                layer.omit(&["pieces", &pair.in_game, key]);
            }
        }
    }
    let keys = game.merged();
    let mut used_tables: Vec<_> = keys_at(&keys, &["pieces"])
        .iter()
        .filter_map(|piece| lookup(&keys, &["pieces", piece, "kicks"])?.as_str())
        .collect();
    for table in used_tables.clone() {
        used_tables.extend(lookup(&keys, &["kicks", table, "mirror"]).and_then(Value::as_str));
    }
    for table in keys_at(&keys, &["kicks"]) {
        if used_tables
            .iter()
            .any(|used| used.eq_ignore_ascii_case(&table))
        {
            continue;
        }
        for layer in &mut game.layers {
            layer.omit(&["kicks", &table]);
        }
    }
}

/// Gives a system's pieces the game's names, and leaves out those that the game lacks.
fn rename_pieces(layer: &mut Layer, pairs: &[PiecePair]) {
    let Some(Value::Table(pieces)) = layer.table.get("pieces").cloned() else {
        return;
    };
    for name in pieces.keys() {
        if !pairs.iter().any(|pair| pair.in_game == *name) {
            layer.omit(&["pieces", name]);
        }
    }
    let renamed: Table = pairs
        .iter()
        .filter_map(|pair| Some((pair.in_game.clone(), pieces.get(&pair.in_system)?.clone())))
        .collect();
    layer.table.insert("pieces".into(), renamed.into());
}

/// Leaves out of a system's layer every key that the game has kept, such as a piece's colour. Only
/// its kick tables overrule the game's, since its pieces name them.
fn give_way(layer: &mut Layer, kept: &Table) {
    for section in keys_at(&layer.table, &[]) {
        if section != "kicks" {
            give_way_at(layer, kept, &[&section]);
        }
    }
}

fn give_way_at(layer: &mut Layer, kept: &Table, path: &[&str]) {
    let Some(kept_value) = lookup(kept, path) else {
        return;
    };
    let is_table = lookup(&layer.table, path).is_some_and(Value::is_table);
    if !is_table || !kept_value.is_table() {
        return layer.omit(path);
    }
    for key in keys_at(&layer.table, path) {
        give_way_at(layer, kept, &[path, &[&key]].concat());
    }
}

/// The keys of the table at a path, which is `root` itself if the path is empty.
fn keys_at(root: &Table, path: &[&str]) -> Vec<String> {
    let table = if path.is_empty() {
        Some(root)
    } else {
        lookup(root, path).and_then(Value::as_table)
    };
    table.into_iter().flat_map(Table::keys).cloned().collect()
}
