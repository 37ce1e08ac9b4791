//! A small bot that speaks the Tetris Bot Protocol. The tests build it with `rustc` alone.
//!
//! It keeps its own board from `play` and `new_piece`, so it goes wrong if a frontend does. Its first
//! argument names a way to misbehave on its third move; its second, a file in which to log what it hears.

use std::io::{BufRead, Write};

type Cells = [(i32, i32); 4];

const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];

fn cells(piece: &str, turns: usize, x: i32, y: i32) -> Cells {
    let north = match piece {
        "I" => [(-1, 0), (0, 0), (1, 0), (2, 0)],
        "O" => [(0, 0), (1, 0), (0, 1), (1, 1)],
        "T" => [(-1, 0), (0, 0), (1, 0), (0, 1)],
        "L" => [(-1, 0), (0, 0), (1, 0), (1, 1)],
        "J" => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        "S" => [(-1, 0), (0, 0), (0, 1), (1, 1)],
        _ => [(-1, 1), (0, 1), (0, 0), (1, 0)],
    };
    north.map(|cell| (0..turns).fold(cell, |(x, y), _| (y, -x))).map(|(dx, dy)| (x + dx, y + dy))
}

fn suggestion(moves: &[(&str, usize, i32, i32)]) -> String {
    let spell = |&(piece, turns, x, y): &(&str, usize, i32, i32)| {
        let orientation = ORIENTATIONS[turns];
        format!(r#"{{"location":{{"type":"{piece}","orientation":"{orientation}","x":{x},"y":{y}}},"spin":"none"}}"#)
    };
    format!(r#"{{"type":"suggestion","moves":[{}]}}"#, moves.iter().map(spell).collect::<Vec<_>>().join(","))
}

#[derive(Default)]
struct Bot {
    board: Vec<[bool; 10]>,
    queue: Vec<String>,
    hold: Option<String>,
}

impl Bot {
    fn fits(&self, cells: Cells) -> bool {
        cells.iter().all(|&(x, y)| (0..10).contains(&x) && y >= 0 && !self.board[y as usize][x as usize])
    }

    /// The straight drop that lies lowest and covers least.
    fn best(&self) -> (&str, usize, i32, i32) {
        let mut moves = Vec::new();
        for piece in [&self.queue[0], self.hold.as_ref().unwrap_or(&self.queue[1])] {
            for (turns, x) in (0..4).flat_map(|turns| (0..10).map(move |x| (turns, x))) {
                let Some(y) = (0..20).rev().take_while(|&y| self.fits(cells(piece, turns, x, y))).last() else {
                    continue;
                };
                let cells = cells(piece, turns, x, y);
                let covers = |x, y| self.fits([(x, y - 1); 4]) && !cells.contains(&(x, y - 1));
                let cost: i32 = cells.iter().map(|&(x, y)| y + 12 * i32::from(covers(x, y))).sum();
                moves.push((cost, (piece.as_str(), turns, x, y)));
            }
        }
        moves.into_iter().min().unwrap().1
    }

    fn play(&mut self, piece: &str, cells: Cells) {
        assert!(self.fits(cells));
        let first = self.queue.remove(0);
        if first != piece {
            assert_eq!(self.hold.replace(first).unwrap_or_else(|| self.queue.remove(0)), piece);
        }
        cells.iter().for_each(|&(x, y)| self.board[y as usize][x as usize] = true);
        self.board.retain(|row| row.contains(&false));
        self.board.resize(40, [false; 10]);
    }

    fn answer(&self, fault: &str) -> String {
        let best = self.best();
        match fault {
            "die" => panic!("out of \x1b[31mideas"),
            "stall" => loop {
                std::thread::park();
            },
            "chatter" => loop {
                println!(r#"{{"type":"thinking"}}"#);
            },
            "endless" => loop {
                print!("{}", "x".repeat(4096));
            },
            "nonsense" => "hello \x1b[2J".into(),
            "misshapen" => r#"{"type":"suggestion","moves":[{"location":7}]}"#.into(),
            "floating" => suggestion(&[(best.0, 0, 4, 15)]),
            "speechless" => suggestion(&[]),
            "fussy" => format!("\r\n{{\"type\":\"news\"}}\r\n{}\r", suggestion(&[(best.0, 0, -99, 99), best])),
            _ => suggestion(&[best]),
        }
    }
}

fn main() {
    let fault = std::env::args().nth(1).unwrap_or_default();
    let mut log = std::env::args().nth(2).map(|path| std::fs::File::create(path).unwrap());
    let (mut bot, mut played) = (Bot::default(), 0);
    println!(r#"{{"type":"info","name":"Small","version":"1","author":"tetris","features":[]}}"#);
    for line in std::io::stdin().lock().lines().map(Result::unwrap) {
        log.iter_mut().for_each(|log| writeln!(log, "{line}").unwrap());
        // Every value in the protocol is one word, so the punctuation can go.
        let words: Vec<_> = line.split(|c| "{}[]:,\"".contains(c)).filter(|word| !word.is_empty()).collect();
        let after = |key: &str| &words[words.iter().position(|&word| word == key).unwrap() + 1..];
        match after("type")[0] {
            "rules" if fault == "refuse" => println!(r#"{{"type":"error","reason":"unsupported_rules"}}"#),
            "rules" => println!(r#"{{"type":"ready"}}"#),
            "start" => {
                let row = |row: &[&str]| std::array::from_fn(|x| row[x] != "null");
                bot.board = after("board")[..400].chunks(10).map(row).collect();
                bot.queue = after("queue").iter().take_while(|word| word.len() == 1).map(|&w| w.into()).collect();
                bot.hold = Some(after("hold")[0].to_owned()).filter(|hold| hold != "null");
            }
            "suggest" => println!("{}", bot.answer(if played >= 2 { &fault } else { "" })),
            "play" => {
                let piece = after("location")[1];
                let turns = ORIENTATIONS.iter().position(|&name| name == after("orientation")[0]).unwrap();
                bot.play(piece, cells(piece, turns, after("x")[0].parse().unwrap(), after("y")[0].parse().unwrap()));
                played += 1;
            }
            "new_piece" => bot.queue.push(after("piece")[0].into()),
            "stop" => bot = Bot::default(),
            "quit" => return,
            _ => {}
        }
    }
}
