//! A played case as JSON: what `--json` prints, and what `expect` is held against.

use serde_json::{Map, Value, json};

use super::run::Run;
use crate::game::PieceView;

/// The keys of a result, and of its `piece`.
pub(super) const FIELDS: &[&str] = &[
    "name", "status", "frame", "score", "lines", "level", "pieces", "board", "piece", "hold", "queue",
    "stats", "meters", "banners", "reason", "error", "events",
];
pub(super) const PIECE_FIELDS: &[&str] = &["name", "state", "cells"];

impl Run<'_> {
    pub fn to_json(&self) -> Value {
        let (view, hud) = (&self.after, &self.after.hud);
        let name = |piece: &PieceView| piece.name.clone();
        let piece = |piece: &PieceView| {
            let cells: Vec<_> = piece.tiles.iter().map(|tile| [tile.x, tile.y]).collect();
            json!({ "name": piece.name, "state": piece.state, "cells": cells })
        };
        let stats: Map<_, _> = hud.stats.iter().map(|(label, value)| (label.clone(), stat(value))).collect();
        let meters: Map<_, _> =
            hud.meters.iter().map(|meter| (meter.label.clone(), json!([meter.value, meter.max]))).collect();
        json!({
            "name": self.case.name,
            "status": view.status,
            "frame": view.frame,
            "score": view.score,
            "lines": view.lines,
            "level": view.level,
            "pieces": view.pieces,
            "board": self.game.world.board.to_rows(),
            "piece": view.piece.as_ref().map(piece),
            "hold": view.hold.as_ref().map(name),
            "queue": view.queue.iter().map(name).collect::<Vec<_>>(),
            "stats": stats,
            "meters": meters,
            "banners": hud.banners,
            "reason": view.loss,
            "error": self.game.error().map(|error| error.message()),
            "events": self.shown_events().collect::<Vec<_>>(),
        })
    }
}

/// A stat that shows a whole number is one in JSON.
fn stat(shown: &str) -> Value {
    shown
        .parse::<i64>()
        .ok()
        .filter(|number| number.to_string() == shown)
        .map_or_else(|| shown.into(), Value::from)
}
