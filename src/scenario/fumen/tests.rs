//! Pages and quizzes, checked against the `fumen` crate.

use fumen::{CellColor, Fumen, Piece, PieceType, RotationState};

use super::*;
use crate::engine::Random;
use crate::ruleset::Ruleset;

const KINDS: [PieceType; 7] = {
    use PieceType::*;
    [I, L, O, Z, T, J, S]
};
const STATES: [RotationState; 4] = {
    use RotationState::*;
    [North, East, South, West]
};

fn random_fumen(random: &mut Random) -> Fumen {
    let mut fumen = Fumen::default();
    for _ in 0..8 {
        let page = fumen.add_page();
        page.field[random.below(6) as usize] = [CellColor::Grey; 10];
        page.field[random.below(6) as usize][random.below(10) as usize] = CellColor::Empty;
        page.garbage_row[random.below(10) as usize] = CellColor::J;
        page.lock = random.below(5) > 0;
        page.rise = page.lock && random.below(3) == 0;
        page.mirror = page.lock && random.below(3) == 0;
        page.piece = Some(Piece {
            kind: KINDS[random.index(&KINDS)],
            rotation: STATES[random.index(&STATES)],
            x: 2 + random.below(6) as u32,
            y: 2 + random.below(18) as u32,
        });
    }
    fumen
}

#[test]
fn every_page_has_the_field_that_was_written() {
    let rules = Ruleset::built_in("guideline").unwrap();
    let mut random = Random::new(1);
    for _ in 0..100 {
        let fumen = random_fumen(&mut random);
        let pages = read_pages(&fumen.encode()).unwrap();
        assert_eq!(pages.len(), fumen.pages.len());
        for (page, written) in pages.iter().zip(&fumen.pages) {
            for (row, y) in written.field.iter().zip(0..) {
                let letters: String = (0..10)
                    .map(|x| page.letter_at((x, y), &rules.geometry).unwrap_or('.'))
                    .collect();
                let expected = String::from_iter(row.map(|color| LETTERS[color as usize]));
                assert_eq!(letters, expected, "{}", fumen.encode());
            }
        }
    }
}

/// The quiz and the comment of each page, when the pages play these pieces.
fn quizzes(comment: &str, played: &[PieceType]) -> Vec<String> {
    let mut fumen = Fumen::default();
    for (&kind, y) in played.iter().zip((2..).step_by(3)) {
        let rotation = RotationState::North;
        fumen.add_page().piece = Some(Piece {
            kind,
            rotation,
            x: 4,
            y,
        });
    }
    fumen.add_page();
    fumen.pages[0].comment = Some(comment.into());
    let describe = |page: &Page| {
        let quiz = page.quiz.as_ref().map(Quiz::to_string);
        format!("{}|{}", quiz.unwrap_or_default(), page.comment)
    };
    let pages = read_pages(&fumen.encode()).unwrap();
    pages.iter().map(describe).collect()
}

#[test]
fn a_quiz_loses_each_piece_that_is_played_and_uses_hold_as_needed() {
    use PieceType::*;
    assert_eq!(
        quizzes("#Q=[](T)IOS;消四 é🙂", &[T, O, I, L, S]),
        [
            "[](T)IOS|消四 é🙂",
            "[](I)OS|消四 é🙂",
            "[I](S)|消四 é🙂",
            "[S]()|消四 é🙂",
            "[S]()|消四 é🙂",
            "|消四 é🙂",
        ]
    );
    assert_eq!(
        quizzes("#Q=[](T);#Q=[O](I)", &[T]),
        ["[](T)|#Q=[O](I)", "[O](I)|"]
    );
    assert_eq!(quizzes("#Q=[](X) 100%", &[]), ["|#Q=[](X) 100%"]);
}

#[test]
fn a_fumen_is_found_in_a_sentence() {
    for text in [
        "try v115@bhF8NeAgH please",
        "看这个v115@bhF8NeAgH，很难",
        "https://example.org/?v115@bhF8NeAgH!",
        "\u{feff}v115@bhF8\r\nNeAgH\r\n",
    ] {
        assert_eq!(read_pages(text).unwrap()[0].height(), 1, "{text}");
    }
    assert!(read_pages("no board").unwrap().is_empty());
    let cut_short = read_pages("v115@bhF8NeAg please").unwrap_err();
    assert!(matches!(cut_short, FumenError::Corrupt(_)));
}

#[test]
fn too_many_pages_are_refused() {
    let with_pages = |sixty_fours| {
        let pages = format!("vh/{}", "AgH".repeat(64));
        read_pages(&format!("v115@{}", pages.repeat(sixty_fours)))
    };
    assert_eq!(with_pages(156).unwrap().len(), 9984);
    assert_eq!(with_pages(157).unwrap_err(), FumenError::TooManyPages);
}

#[test]
fn a_quiz_is_written_as_others_write_it() {
    let quiz = Quiz {
        hold: Some('T'),
        pieces: "ISZ".into(),
    };
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    page.field[0][0] = CellColor::L;
    page.comment = Some("#Q=[T](I)SZ".into());
    let written = encode(&["L.........".into()], 10, Some(&quiz));
    assert_eq!(written, Ok(fumen.encode()));
}
