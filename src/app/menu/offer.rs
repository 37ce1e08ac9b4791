//! Works out which options a game has, with their words and ranges.

use toml::Value;

use super::catalog::CatalogEntry;
use super::option::{Domain, GameOption, to_text};
use super::options::{Options, Target};
use crate::app::screen::Context;
use crate::app::store::{Action, Profile};
use crate::app::versus::Lineup;
use crate::app::wording;
use crate::bot::Level;
use crate::engine::Button;
use crate::game::Game;
use crate::language::{tr, word};
use crate::ruleset::{Counter, MAX_HOURS, Multiplier, Ruleset, Title};
use crate::script::{Amount, Choice, Param, Range, Values};
use crate::versus::{MAX_SEATS, MAX_WINS};

/// A newcomer's first opponent is a gentle one.
const USUAL_BOT_LEVEL: u8 = 3;
const MAX_START_LEVEL: i64 = 999;
/// The most that a number may be if nothing gives it a range.
const MAX_NUMBER: i64 = 999_999_999;
const MAX_SECONDS: u32 = MAX_HOURS as u32 * 3600;

impl Options {
    /// The options of a game that has started with none changed. `titles` are those of its ruleset
    /// and any mode.
    pub fn of(game: &Game, titles: &[&Title], systems: &[CatalogEntry], context: &Context) -> Self {
        let rules = game.rules();
        let mut options = Self::default();
        if rules.has_attack() {
            options.add_match();
        }
        options.add_start_level(rules);
        let levels = &rules.tuning.levels;
        let lines_raise_level = levels.lines_per_level.is_some() || levels.first_rise.is_some();
        if lines_raise_level && titles.iter().any(|title| title.menu.fixed_level) {
            options.add(
                Target::FixedLevel,
                "fixed_level",
                Domain::on_or_off(),
                &false,
            );
        }
        options.add_goals(rules);
        let describer = titles.last();
        if !options.goal.is_empty() && describer.is_some_and(|it| it.menu.endless.is_some()) {
            options.add(Target::Endless, "endless", Domain::on_or_off(), &false);
        }
        for param in game.scripts().noted_params() {
            options.add_param(param, rules, context);
        }
        if rules.has_the_seven_tetrominoes() {
            options.add_rotation(systems, context);
        }
        options
    }

    /// Adds one of the menu's own options, whose messages go by this name.
    fn add(&mut self, target: Target, name: &str, domain: Domain, default: &dyn ToString) {
        let label = word("menu-option", name);
        let help = word("menu-help", name);
        let option = GameOption::new(label, help, domain, default.to_string());
        self.entries.push((target, option));
    }

    fn add_match(&mut self) {
        let opponent = |bots: usize| Choice::new(bots.to_string(), tr!("menu-bots", count = bots));
        let opponents = Domain::Choices((0..MAX_SEATS).map(opponent).collect());
        self.add(Target::Bots, "opponent", opponents, &1);
        let levels = (1..).take_while(|&level| Level::new(level).is_some());
        let levels = whole_numbers(1, levels.count() as i64);
        self.add(Target::BotLevel, "bot_level", levels, &USUAL_BOT_LEVEL);
        let wins = whole_numbers(1, MAX_WINS.into());
        self.add(Target::Wins, "wins", wins, &Lineup::USUAL_WINS);
    }

    fn add_start_level(&mut self, rules: &Ruleset) {
        let start = rules.tuning.levels.start.0;
        // Where the level multiplies the points, nothing would score at level 0.
        let level_multiplies = rules.tuning.scoring.multiplier == Multiplier::Level;
        let min = start.min(level_multiplies.into());
        // A game that started at its goal would be over before it began.
        let below_goal = rules.tuning.goal.level.map(|goal| goal.0 - 1);
        let max = below_goal.unwrap_or(MAX_START_LEVEL).max(start);
        let levels = whole_numbers(min, max.min(MAX_NUMBER));
        self.add(Target::StartLevel, "start_level", levels, &start);
    }

    fn add_goals(&mut self, rules: &Ruleset) {
        for &counter in Counter::ALL {
            let value = rules.value(&format!("goal.{counter}"));
            let Some(value) = value.ok().filter(|value| !value.is_bool()) else {
                continue;
            };
            let mut default = to_text(&value);
            self.goal.insert(counter.to_string(), value);
            let domain = match counter {
                Counter::Level => continue,
                Counter::Time => {
                    if !default.ends_with(char::is_alphabetic) {
                        default += "f";
                    }
                    durations_from(1)
                }
                Counter::Lines | Counter::Score | Counter::Pieces => whole_numbers(1, MAX_NUMBER),
            };
            let name = format!("goal_{counter}");
            self.add(Target::Goal(counter), &name, domain, &default);
        }
    }

    fn add_param(&mut self, param: Param, rules: &Ruleset, context: &Context) {
        let translate = |text: &str| wording::translate(text, rules, context);
        let mut default = to_text(&param.value);
        let mut is_text = param.value.is_str();
        let mut help = translate(&param.note.help);
        let domain = match param.note.values {
            Values::Any => any_value_like(&param.value),
            Values::Button => buttons(context),
            Values::Choices(mut choices) => {
                for choice in &mut choices {
                    choice.name = translate(&choice.name);
                }
                Domain::Choices(choices)
            }
            Values::Range(range) => {
                // Rules may give a duration as a number of frames.
                if range.min.is_duration() && !default.ends_with(char::is_alphabetic) {
                    default += "f";
                    is_text = true;
                }
                help = with_range(&help, &range);
                Domain::Amounts(range)
            }
        };
        let label = translate(&param.note.label);
        let option = GameOption::new(label, help, domain, default);
        let target = Target::Param {
            script: param.script,
            name: param.name,
            is_text,
        };
        self.entries.push((target, option));
    }

    fn add_rotation(&mut self, systems: &[CatalogEntry], context: &Context) {
        let mut choices = vec![Choice::new("", tr!("menu-own-rotation"))];
        for system in systems {
            choices.push(Choice::new(&system.id, system.name(context)));
        }
        self.add(Target::Rotation, "rotation", Domain::Choices(choices), &"");
    }
}

fn with_range(help: &str, range: &Range) -> String {
    let min = range.min.to_string();
    let max = range.max.to_string();
    let text = tr!("menu-help-with-range", help = help, min = min, max = max);
    text.trim().to_owned()
}

fn whole_numbers(min: i64, max: i64) -> Domain {
    Domain::Amounts(Range::whole(min, max))
}

fn durations_from(seconds: u32) -> Domain {
    let max = Amount::seconds(MAX_SECONDS);
    Domain::Amounts(Range::new(Amount::seconds(seconds), max))
}

/// The values of a param that has no range: any of its type, and of its sign.
fn any_value_like(value: &Value) -> Domain {
    match value {
        Value::Boolean(_) => Domain::on_or_off(),
        Value::Integer(..0) => whole_numbers(-MAX_NUMBER, MAX_NUMBER),
        Value::Integer(_) => whole_numbers(0, MAX_NUMBER),
        Value::String(text) if Amount::parse(text).is_some_and(Amount::is_duration) => {
            durations_from(0)
        }
        _ => Domain::Text,
    }
}

/// Every button, by the player's key for it. Those that are free for scripts come first, and the
/// others also say what they usually do.
fn buttons(context: &Context) -> Domain {
    let is_free = |button: &Button| matches!(button, Button::Extra1 | Button::Extra2);
    let choice = |button: &Button| {
        let action = Action::Game(*button);
        let mut name = wording::key_label(action, Profile::Alone, &context.settings);
        if !is_free(button) {
            name = tr!("menu-button", key = name, action = action.label());
        }
        Choice::new(button.name(), name)
    };
    let mut buttons = Button::ALL.to_vec();
    buttons.sort_by_key(|button| !is_free(button));
    Domain::Choices(buttons.iter().map(choice).collect())
}
