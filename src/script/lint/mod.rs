//! Warns of a script's mistakes without running it. Rhai would find each only on reaching it in
//! play, or never.
//!
//! A warning is given only for what is certain, so a value that is worked out in play is not
//! checked. What there is to call comes from [`reference`] and from [`Hook`](crate::engine::Hook).

mod answers;
mod arguments;
mod calls;
mod fields_of_this;
mod functions;
mod hook_names;
mod inputs;
mod syntax;
mod variables;
mod walker;
mod words;

use rhai::Position;

use super::api::{ApiEntry, reference};
use super::compile::{Program, Scripts};
use super::tokens::{PlacedToken, tokenize};
use super::{budget, failure, params};
use crate::ruleset::Ruleset;
use crate::source::{Error, Fault, Source, with_deep_stack};
use functions::Functions;
use walker::Walker;

const MAX_WARNINGS_PER_SCRIPT: usize = 20;

/// The script that is being checked, and all that it is checked against.
struct Script<'a> {
    program: &'a Program,
    functions: Functions,
    tokens: Vec<PlacedToken>,
    api: &'a [ApiEntry],
    rules: &'a Ruleset,
}

/// The mistakes found so far, each with its place in the script.
#[derive(Default)]
struct Findings(Vec<(Position, Fault)>);

impl Findings {
    fn add(&mut self, position: Position, fault: Fault) {
        if !self.is_full() {
            self.0.push((position, fault));
        }
    }

    /// Whether there are more than will be shown. A suggestion takes long to work out, so checks
    /// stop here.
    fn is_full(&self) -> bool {
        self.0.len() > MAX_WARNINGS_PER_SCRIPT
    }

    /// The first few warnings, in the order of the script.
    fn into_warnings(mut self, program: &Program) -> Vec<Error> {
        self.0.sort_by_key(|(position, _)| *position);
        self.0.dedup_by_key(|(position, _)| *position);
        self.0.truncate(MAX_WARNINGS_PER_SCRIPT);
        let to_warning = |(position, fault): (Position, Fault)| {
            point_at(fault.into(), &program.source, position).warning()
        };
        self.0.into_iter().map(to_warning).collect()
    }
}

/// Points `error` at the word or the quoted text that starts at `position`.
fn point_at(error: Error, source: &Source, position: Position) -> Error {
    let Some(word) = failure::word_at(source, position) else {
        return error;
    };
    let after_quote = source.text[word.start..].strip_prefix('"');
    match after_quote.and_then(|text| text.find('"')) {
        Some(length) => error.at(source, word.start..word.start + length + 2),
        None => error.at(source, word),
    }
}

impl Scripts {
    /// The probable mistakes in the scripts, which were compiled for these `rules`.
    pub fn warnings(&self, rules: &Ruleset) -> Vec<Error> {
        let api = reference();
        self.programs
            .iter()
            .flat_map(|program| with_deep_stack(|| check(program, &api, rules)))
            .collect()
    }
}

fn check(program: &Program, api: &[ApiEntry], rules: &Ruleset) -> Vec<Error> {
    budget::reset();
    let script = Script {
        program,
        tokens: tokenize(&program.source.text),
        functions: Functions::of(program),
        api,
        rules,
    };
    let mut findings = Findings::default();
    let inputs = inputs::infer(&script);
    for (function, inputs) in script.functions.own.iter().zip(&inputs) {
        Walker::walk(&script, function, inputs, Some(&mut findings));
    }
    fields_of_this::check(&script, &inputs, &mut findings);
    answers::check(&script, &mut findings);
    hook_names::check(&script, &mut findings);
    for (position, fault) in params::faulty_notes(program, &script.tokens) {
        findings.add(position, fault);
    }
    check_for_a_fence(&program.source.text, &mut findings);
    findings.into_warnings(program)
}

/// To Rhai, a script that is pasted with its Markdown fences is one string, which does nothing.
fn check_for_a_fence(text: &str, findings: &mut Findings) {
    if text.trim_start().starts_with("```") {
        let fault = Fault::new("this script is in a Markdown fence, so none of it runs");
        findings.add(Position::START, fault.help("delete the lines of backticks"));
    }
}
