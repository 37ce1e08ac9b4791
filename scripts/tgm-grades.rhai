// TGM's grades: 9 to S9 by score, and GM for passing three checks on the way to level 999.

/// Rank by grade: If not, records go by score.
const PARAMS = #{ rank_by_grade: false };

const GRADES = [
    ["9", 0], ["8", 400], ["7", 800], ["6", 1400], ["5", 2000], ["4", 3500], ["3", 5500], ["2", 8000],
    ["1", 12000], ["S1", 16000], ["S2", 22000], ["S3", 30000], ["S4", 40000], ["S5", 52000],
    ["S6", 66000], ["S7", 82000], ["S8", 100000], ["S9", 120000],
];

// Each is made on reaching its level: at least this score, in at most this many frames.
const CHECKS = [
    #{ level: 300, score: 12000, frames: 15300, time: "4:15" },
    #{ level: 500, score: 40000, frames: 27000, time: "7:30" },
    #{ level: 999, score: 126000, frames: 48600, time: "13:30" },
];

fn on_start(game) {
    this.passed = 0;
    this.missed = false;
}

fn on_spawn(game, piece) { this.check(game); }
fn on_line_clear(game, clear) { this.check(game); }

fn check(game) {
    while !this.missed && this.passed < CHECKS.len() && game.level >= CHECKS[this.passed].level {
        let check = CHECKS[this.passed];
        if game.score >= check.score && game.frame <= check.frames { this.passed += 1; } else { this.missed = true; }
    }
}

// The grade's place in GRADES; GM comes after them all.
fn grade(game) {
    if this.passed == CHECKS.len() { return GRADES.len(); }
    let grade = 0;
    while grade + 1 < GRADES.len() && game.score >= GRADES[grade + 1][1] { grade += 1; }
    grade
}

fn name_of(grade) { if grade < GRADES.len() { GRADES[grade][0] } else { "GM" } }

// A mode with a goal of its own has its own way to rank, too.
fn on_game_over(game) {
    if !game.params.rank_by_grade || game.get("goal.level") != 999 { return; }
    let grade = this.grade(game);
    game.rank_by_most("Grade", grade, name_of(grade));
}

fn draw(game, hud) {
    let grade = this.grade(game);
    let master = grade == GRADES.len();
    hud.stat("Grade", name_of(grade));
    if grade + 1 < GRADES.len() { hud.stat("Next grade", GRADES[grade + 1][1]); }

    if this.missed {
        hud.stat("GM check", `missed at ${CHECKS[this.passed].level}`);
    } else if !master {
        let check = CHECKS[this.passed];
        hud.stat(`GM check ${check.level}`, `${check.score} by ${check.time}`);
    }
}
