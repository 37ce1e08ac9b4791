// Master: pieces land the moment they appear, and each section leaves less time to place them.
// Big clears and fast sections earn grades. Be too slow at the half, and the game ends there.

const PARAMS = #{
    /// Lines per section [1 to 100]: The game has ten sections of so many lines.
    lines: 10,
    /// Par time [5s to 600s by 5s]: A section that is done within this time earns a bonus.
    par: "30s",         // a section done within this time earns a bonus
    /// Halfway limit [0.5min to 60min by 0.5min]: The first five sections must be done in this time.
    half_time: "3.5min", // the limit for the first five sections
};

// For each section: the entry delay, the clear delay and the lock delay.
const SECTIONS = [
    ["400ms", "400ms", "500ms"],
    ["350ms", "300ms", "500ms"],
    ["300ms", "200ms", "470ms"],
    ["250ms", "150ms", "430ms"],
    ["200ms", "100ms", "400ms"],
    ["170ms", "100ms", "370ms"],
    ["130ms", "100ms", "330ms"],
    ["100ms", "80ms", "300ms"],
    ["80ms", "70ms", "270ms"],
    ["70ms", "70ms", "250ms"],
];

const GRADES = [
    "9", "8", "7", "6", "5", "4", "3", "2", "1",
    "S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8", "S9", "M",
];

// Merit for 1, 2, 3, and 4 or more lines at once; for a section at par; and to a grade.
const MERIT = [2, 6, 12, 20];
const PAR_MERIT = 10;
const GRADE_MERIT = 25;

fn on_start(game) {
    game.require(game.params.lines > 0, "`lines` must be at least 1");
    game.set("timing.gravity", "20G");
    game.set("spawn.gravity", true);
    game.set("lock.when", "delay");
    this.section = 0;
    this.merit = 0;
    this.all_at_par = true;
    this.begin_section(game);
}

fn begin_section(game) {
    let delays = SECTIONS[this.section];
    game.set("timing", #{
        entry_delay: delays[0],
        after_clear_delay: delays[0],
        clear_delay: delays[1],
        lock_delay: delays[2],
    });
    this.began = game.frame;
}

fn on_line_clear(game, clear) {
    this.earn(game, MERIT[min(max(clear.lines, 1), 4) - 1]);
    while this.section < min(game.lines / game.params.lines, SECTIONS.len()) { this.end_section(game); }
}

fn end_section(game) {
    let at_par = game.frame - this.began <= game.frames(game.params.par);
    if at_par { this.earn(game, PAR_MERIT); } else { this.all_at_par = false; }
    this.section += 1;
    if this.section == SECTIONS.len() { return game.win(); }
    if this.section == SECTIONS.len() / 2 && game.frame > game.frames(game.params.half_time) {
        return game.lose("Too slow for the second half");
    }
    this.begin_section(game);
}

fn earn(game, merit) {
    let before = this.grade();
    this.merit += merit;
    if this.grade() != before { game.sound("level_up"); }
}

// GM is for an M who finishes with every section at par.
fn grade() {
    let grade = GRADES[min(this.merit / GRADE_MERIT, GRADES.len() - 1)];
    if grade == "M" && this.all_at_par && this.section == SECTIONS.len() { "GM" } else { grade }
}

fn draw(game, hud) {
    hud.stat("Grade", this.grade());
    hud.stat("Section", `${min(this.section + 1, SECTIONS.len())} / ${SECTIONS.len()}`);
    if game.status == "playing" {
        let par = game.frames(game.params.par);
        hud.meter("Par", par - (game.frame - this.began), par);
    } else {
        hud.banner(`Grade ${this.grade()}`);
    }
}
