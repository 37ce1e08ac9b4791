//! Writes the `drawn` field of a result: what is drawn on the board, and what is hidden.

use serde_json::{Map, Value, json};

use crate::game::{Tile, View, joined_shapes};
use crate::script::{Hud, HudElement};

pub(super) fn to_json(view: &View) -> Value {
    let hud = &view.hud;
    let marks: Vec<_> = hud
        .marks
        .iter()
        .map(|(at, color)| json!({ "at": at, "color": color.to_string() }))
        .collect();
    json!({
        "cells": cells(hud),
        "marks": marks,
        "lines": lines(hud),
        "opacity": opacities(view),
        "plain": plain_colors(hud),
        "joined": joined_shapes(&view.stack),
        "outline": view.stack.iter().any(|tile| tile.outline),
    })
}

fn cells(hud: &Hud) -> Value {
    let cells = hud.cells.iter().map(|(at, cell)| {
        json!({
            "at": at,
            "color": cell.color.map(|color| color.to_string()),
            "alpha": cell.alpha,
            "text": cell.text,
            "opacity": cell.opacity,
        })
    });
    cells.collect()
}

fn lines(hud: &Hud) -> Value {
    let lines = hud.lines.iter().map(|line| {
        let color = line.color.to_string();
        json!({ "from": line.from, "to": line.to, "color": color, "alpha": line.alpha })
    });
    lines.collect()
}

/// The opacity of each element, of each preview, and of each locked cell that is not opaque.
fn opacities(view: &View) -> Value {
    let hud = &view.hud;
    let mut fields = Map::new();
    for &element in HudElement::ALL {
        let value = match element {
            HudElement::Previews => (0..view.queue.len())
                .map(|index| hud.preview_opacity(index))
                .collect(),
            _ => hud.opacity(element).into(),
        };
        fields.insert(element.to_string(), value);
    }
    let mut faint: Vec<&Tile> = view
        .stack
        .iter()
        .filter(|tile| tile.opacity < 100)
        .collect();
    faint.sort_by_key(|tile| (tile.x, tile.y));
    let cells = faint
        .iter()
        .map(|tile| json!({ "at": [tile.x, tile.y], "opacity": tile.opacity }));
    fields.insert("cells".into(), cells.collect());
    fields.into()
}

/// The colour of each element that can be plain, or null, and of each cell that was made so.
fn plain_colors(hud: &Hud) -> Value {
    let mut fields = Map::new();
    for element in HudElement::WITH_CELLS {
        let color = hud.plain_elements.get(&element).map(ToString::to_string);
        fields.insert(element.to_string(), color.into());
    }
    let cells = hud
        .plain_cells
        .iter()
        .map(|(at, color)| json!({ "at": at, "color": color.to_string() }));
    fields.insert("cells".into(), cells.collect());
    fields.into()
}
