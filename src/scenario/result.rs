//! Writes a played case as JSON, which `--json` prints and `expect` is compared with.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::drawn;
use super::run::CaseRun;
use crate::engine::{Board, World};
use crate::game::{Game, PieceView, View};

/// The keys of a result.
pub(super) const FIELDS: &[&str] = &[
    "name",
    "rank",
    "unranked",
    "status",
    "frame",
    "milliseconds",
    "score",
    "lines",
    "level",
    "pieces",
    "streak",
    "back_to_back",
    "attack",
    "sent",
    "pending",
    "board",
    "tags",
    "piece",
    "hold",
    "queue",
    "stats",
    "meters",
    "banners",
    "drawn",
    "this",
    "reason",
    "error",
    "events",
];
/// The keys of a result's `piece`.
pub(super) const PIECE_FIELDS: &[&str] = &["name", "state", "cells", "letters"];

/// A result as it is written.
#[derive(Serialize)]
struct ResultLine<'a> {
    #[serde(flatten)]
    fields: Map<String, Value>,
    #[serde(serialize_with = "serialize_events")]
    events: &'a CaseRun<'a>,
}

/// Serializes the events one at a time. As a tree of values, they could take gigabytes.
fn serialize_events<S: Serializer>(run: &&CaseRun, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(run.shown_events().map(|event| event.whole()))
}

impl CaseRun<'_> {
    /// Writes the result as one line.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let line = ResultLine {
            fields: fields(&self.case.name, &self.game, &self.after),
            events: self,
        };
        serde_json::to_writer(&mut *out, &line)?;
        writeln!(out)
    }
}

/// All the fields of a result but `events`.
pub(super) fn fields(name: &str, game: &Game, view: &View) -> Map<String, Value> {
    let mut fields = Map::from_iter([("name".into(), json!(name))]);
    fields.extend(state_fields(game, view));
    fields
}

/// The fields of a result that give a game's state: all but `name` and `events`.
pub(super) fn state_fields(game: &Game, view: &View) -> Map<String, Value> {
    let hud = &view.hud;
    let world = &game.world;
    let totals = game.attack_totals();
    let piece = view.piece.as_ref().map(|piece| piece_to_json(piece, world));
    let hold = view.hold.as_ref().map(|piece| &piece.name);
    let queue: Vec<_> = view.queue.iter().map(|piece| &piece.name).collect();
    let stats: Map<_, _> = hud
        .stats
        .iter()
        .map(|(label, value)| (label.clone(), stat_to_json(value)))
        .collect();
    let meters: Map<_, _> = hud
        .meters
        .iter()
        .map(|meter| (meter.label.clone(), json!([meter.value, meter.max])))
        .collect();
    let fields = [
        ("rank", json!(view.rank)),
        ("unranked", json!(view.unranked)),
        ("status", json!(view.status)),
        ("frame", json!(view.frame)),
        ("milliseconds", json!(view.milliseconds)),
        ("score", json!(view.score)),
        ("lines", json!(view.lines)),
        ("level", json!(view.level)),
        ("pieces", json!(view.pieces)),
        ("streak", json!(world.clear_streak)),
        ("back_to_back", json!(world.difficult_streak > 0)),
        ("attack", json!(totals.attack)),
        ("sent", json!(totals.sent)),
        ("pending", json!(totals.pending())),
        ("board", json!(world.board.to_rows())),
        ("tags", tagged_cells(&world.board)),
        ("piece", json!(piece)),
        ("hold", json!(hold)),
        ("queue", json!(queue)),
        ("stats", stats.into()),
        ("meters", meters.into()),
        ("banners", json!(hud.banners)),
        ("drawn", drawn::to_json(view)),
        ("this", game.this_by_script().into()),
        ("reason", json!(view.loss)),
        ("error", json!(game.error().map(|error| error.message()))),
    ];
    fields
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

fn piece_to_json(piece: &PieceView, world: &World) -> Value {
    let cells: Vec<_> = piece.tiles.iter().map(|tile| [tile.x, tile.y]).collect();
    let letters = world.piece.as_ref().map(|piece| {
        let shape = world.rules.geometry[piece.kind()].shape(piece.pose.state);
        piece.spec.letters(shape)
    });
    json!({ "name": piece.name, "state": piece.state, "cells": cells, "letters": letters })
}

/// The places of the locked cells that have each tag.
fn tagged_cells(board: &Board) -> Value {
    let mut tags: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (place, cell) in board.cells() {
        let tag = &*cell.cell_type.tag;
        if !tag.is_empty() {
            tags.entry(tag).or_default().push(place);
        }
    }
    for places in tags.values_mut() {
        places.sort_unstable();
    }
    json!(tags)
}

/// Converts a stat's text to a JSON number if it is exactly a whole number, or else to a string.
fn stat_to_json(text: &str) -> Value {
    match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => number.into(),
        _ => text.into(),
    }
}
