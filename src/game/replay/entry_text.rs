//! A log's entries as the words of a replay, such as `12+left`: a frame, a sign and the rest.

use crate::engine::{Arrival, Button, Edit, Entry, Input, Slot};
use crate::game::TimedEntry;
use crate::source::Fault;

pub(super) fn format_entry((frame, entry): TimedEntry) -> String {
    match entry {
        Entry::Input(Input::Press(button)) => format!("{frame}+{button}"),
        Entry::Input(Input::Release(button)) => format!("{frame}-{button}"),
        Entry::Input(Input::Act(button)) => format!("{frame}!{button}"),
        Entry::Receive(Arrival { rows, hole, from }) => {
            let hole = hole.map_or(String::new(), |column| format!(",{column}"));
            let from = from.map_or(String::new(), |seat| format!("@{seat}"));
            format!("{frame}^{rows}{hole}{from}")
        }
        Entry::Edit(edit) => format!("{frame}={}", format_edit(edit)),
    }
}

fn format_edit(edit: Edit) -> String {
    match edit {
        Edit::Cell { x, y, letter } => format!("{x},{y},{}", letter.unwrap_or('.')),
        Edit::Gravity(true) => "gravity,on".into(),
        Edit::Gravity(false) => "gravity,off".into(),
        Edit::Hold(None) => "hold".into(),
        Edit::Hold(Some(piece)) => format!("hold,{piece}"),
        Edit::ClearQueue => "queue".into(),
        Edit::Enqueue(piece) => format!("queue,{piece}"),
        Edit::PieceCell {
            slot,
            index,
            letter,
        } => match slot {
            Slot::Hold => format!("hold,{index},{letter}"),
            Slot::LastInQueue => format!("queue,{index},{letter}"),
        },
        Edit::Deal => "deal".into(),
    }
}

/// Reads a word that [`format_entry`] wrote.
pub(super) fn parse_entry(word: &str) -> Result<TimedEntry, Fault> {
    let is_not = |what: &str, examples: &str| {
        Fault::new(format!("`{word}` is not {what}")).help(format!("write {examples}"))
    };
    let malformed = || is_not("an input", "`12+left` or `14-left`");
    let sign_index = word.find(['+', '-', '!', '^', '=']).ok_or_else(malformed)?;
    let (frame, rest) = word.split_at(sign_index);
    let (sign, rest) = rest.split_at(1);
    let frame = frame.parse().map_err(|_| malformed())?;
    let entry = match sign {
        "+" => Entry::Input(Input::Press(Button::named(rest)?)),
        "-" => Entry::Input(Input::Release(Button::named(rest)?)),
        "!" => Entry::Input(Input::Act(Button::named(rest)?)),
        "^" => parse_arrival(rest).ok_or_else(|| is_not("an attack", "`12^4` or `12^4,0`"))?,
        _ => Entry::Edit(
            parse_edit(rest).ok_or_else(|| is_not("an edit", "`12=3,5,T` or `12=queue,0`"))?,
        ),
    };
    Ok((frame, entry))
}

/// Reads `ROWS`, with any `,HOLE` and then any `@SEAT`.
fn parse_arrival(text: &str) -> Option<Entry> {
    let (text, from) = split_number(text, '@')?;
    let (rows, hole) = split_number(text, ',')?;
    let rows = rows.parse().ok()?;
    Some(Entry::Receive(Arrival { rows, hole, from }))
}

/// Splits off the number after a `mark`, if the text has that mark.
fn split_number(text: &str, mark: char) -> Option<(&str, Option<u8>)> {
    match text.split_once(mark) {
        Some((rest, number)) => Some((rest, Some(number.parse().ok()?))),
        None => Some((text, None)),
    }
}

/// Reads what [`format_edit`] wrote.
fn parse_edit(text: &str) -> Option<Edit> {
    let piece_cell = |slot, index: &str, letter: &str| {
        Some(Edit::PieceCell {
            slot,
            index: index.parse().ok()?,
            letter: letter.parse().ok()?,
        })
    };
    let parts: Vec<_> = text.splitn(3, ',').collect();
    Some(match parts[..] {
        ["gravity", "on"] => Edit::Gravity(true),
        ["gravity", "off"] => Edit::Gravity(false),
        ["hold"] => Edit::Hold(None),
        ["hold", piece] => Edit::Hold(Some(piece.parse().ok()?)),
        ["hold", index, letter] => piece_cell(Slot::Hold, index, letter)?,
        ["queue"] => Edit::ClearQueue,
        ["queue", piece] => Edit::Enqueue(piece.parse().ok()?),
        ["queue", index, letter] => piece_cell(Slot::LastInQueue, index, letter)?,
        ["deal"] => Edit::Deal,
        [x, y, letter] => Edit::Cell {
            x: x.parse().ok()?,
            y: y.parse().ok()?,
            letter: Some(letter.parse().ok()?).filter(|&letter| letter != '.'),
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_edit_is_read_as_it_was_written() {
        let words = "3=1,2,T 3=1,2,. 3=1,2,, 3=gravity,on 3=gravity,off 3=hold 3=hold,4 \
                     3=hold,0,r 3=queue 3=queue,255 3=queue,2,= 3=deal";
        for word in words.split(' ') {
            assert_eq!(format_entry(parse_entry(word).unwrap()), word);
        }
        assert!(parse_entry("3=queue,256").is_err());
    }
}
