//! Compiles a script's text into a checked program.

use std::rc::Rc;

use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, Map, Module, Scope};

use super::coalesce::Rewrite;
use super::hook_set::HookSet;
use super::slot::{GameHandle, ScriptResult};
use super::{budget, failure, load_checks, plain, print, sandbox};
use crate::engine::Hook;
use crate::ruleset::{Ruleset, TimeSpan};
use crate::source::{Error, Fault, Source, decode, with_deep_stack};

/// One compiled script.
pub(super) struct Program {
    pub source: Source,
    /// Each script has its own engine, because functions can see the script's constants only as the
    /// engine's globals.
    pub engine: Engine,
    /// The script as it is written, which the checks read.
    pub written_ast: AST,
    /// The script as it runs, which is with the edits of `rewrite`.
    running_ast: AST,
    rewrite: Rewrite,
    /// Its constants, `PARAMS` among them.
    pub constants: Map,
    /// Its `PARAMS`, as it declares them.
    pub default_params: Map,
    /// Its `PARAMS`, with the ruleset's values in place of the defaults.
    pub params: Map,
    /// The hooks that it defines.
    pub hooks: HookSet,
    /// The lines that its top level printed.
    pub top_level_output: Vec<String>,
}

/// A ruleset's scripts, compiled. Cheap to clone; any number of games on one thread can share them.
#[derive(Clone)]
pub(crate) struct Scripts {
    pub(super) programs: Rc<[Program]>,
}

impl Scripts {
    pub fn compile(rules: &Ruleset) -> Result<Self, Error> {
        budget::reset();
        let programs = rules
            .scripts()
            .iter()
            .map(|source| with_deep_stack(|| Program::compile(source, rules)))
            .collect::<Result<_, _>>()?;
        Ok(Self { programs })
    }

    /// Each script's name, with the values of its params.
    pub fn params(&self) -> impl Iterator<Item = (&str, toml::Table)> {
        self.programs
            .iter()
            .map(|program| (program.source.stem(), to_table(&program.params)))
    }
}

/// Params as TOML. There are none if any is of a type that TOML lacks.
pub(super) fn to_table(params: &Map) -> toml::Table {
    toml::Table::try_from(Dynamic::from_map(params.clone())).unwrap_or_default()
}

impl Program {
    /// Calls a hook with `state` as its `this`. The `arguments` follow `game`.
    pub fn call(
        &self,
        hook: Hook,
        state: &mut Dynamic,
        game: GameHandle,
        arguments: Vec<Dynamic>,
    ) -> ScriptResult<Dynamic> {
        let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(state);
        let arguments: Vec<_> = [Dynamic::from(game)].into_iter().chain(arguments).collect();
        let reply = budget::catch_stop(|| {
            self.engine.call_fn_with_options(
                options,
                &mut Scope::new(),
                &self.running_ast,
                hook.name(),
                arguments,
            )
        });
        reply.map_err(|mut error| {
            self.rewrite.restore_position(&mut error);
            error
        })
    }

    /// Compiles a script in two passes. The first runs its top level, to give the constants. The
    /// second is strict, so that an unknown variable is found now and not in the middle of a game.
    fn compile(source: &Source, rules: &Ruleset) -> Result<Self, Error> {
        let mut engine = sandbox::new_engine(rules.revision);
        let rewrite = if rules.revision.missing_key_fails_before_coalesce() {
            Rewrite::default()
        } else {
            Rewrite::of(&source.text)
        };
        let running_text = rewrite.apply(&source.text);
        let to_load_error = |mut error: Box<EvalAltResult>| {
            rewrite.restore_position(&mut error);
            failure::load_error(&error, source)
        };
        let constants = evaluate_constants(&engine, &running_text);
        // Taken even after a failure, so that no lines are left behind for the next script.
        let top_level_output = print::take_lines();
        let mut constants = check_plain(constants.map_err(to_load_error)?, source)?;
        let default_params = default_params(&constants, source)?;
        let params = resolve_params(default_params.clone(), source, rules)?;
        constants.insert("PARAMS".into(), params.clone().into());

        let mut globals = Module::new();
        let mut scope = Scope::new();
        for (name, value) in constants.clone() {
            scope.push_constant_dynamic(name.clone(), Dynamic::UNIT);
            globals.set_var(name, value.into_read_only());
        }
        engine
            .register_global_module(globals.into())
            .set_strict_variables(true);
        let compile =
            |text: &str| budget::catch_stop(|| Ok(engine.compile_with_scope(&scope, text)?));
        let written_ast =
            compile(&source.text).map_err(|error| failure::load_error(&error, source))?;
        let running_ast = if rewrite.is_empty() {
            written_ast.clone()
        } else {
            compile(&running_text).map_err(to_load_error)?
        };
        load_checks::check_constants(&written_ast, source)?;
        let hooks = load_checks::find_hooks(&written_ast, source, rules.revision)?;
        Ok(Self {
            source: source.clone(),
            engine,
            written_ast,
            running_ast,
            rewrite,
            constants,
            default_params,
            params,
            hooks,
            top_level_output,
        })
    }
}

/// Runs a script's top level, and returns the constants that it declares.
fn evaluate_constants(engine: &Engine, text: &str) -> ScriptResult<Map> {
    let mut scope = Scope::new();
    budget::catch_stop(|| {
        let ast = engine.compile(text)?;
        engine.run_ast_with_scope(&mut scope, &ast)
    })?;
    let constants = scope
        .iter()
        .filter(|&(_, is_constant, _)| is_constant)
        .map(|(name, _, value)| (name.into(), value));
    Ok(constants.collect())
}

/// Returns the constants if they are plain data.
fn check_plain(constants: Map, source: &Source) -> Result<Map, Error> {
    let constants = Dynamic::from_map(constants);
    plain::check(&constants)
        .map_err(|cause| Error::new(format!("a constant {cause}")).at(source, 0..0))?;
    Ok(constants.cast())
}

/// Returns the script's `PARAMS`, with the ruleset's values in place of the defaults.
fn resolve_params(mut params: Map, source: &Source, rules: &Ruleset) -> Result<Map, Error> {
    for (name, value) in rules.params(source).into_iter().flatten() {
        let locate =
            |fault: Fault| rules.locate(fault.within(name).within(source.stem()).within("params"));
        let Some(default) = params.get_mut(name.as_str()) else {
            let fault = Fault::unknown("param", name, params.keys());
            return Err(locate(fault.in_key()));
        };
        let value = plain::from_toml(value);
        if value.type_id() != default.type_id() && !are_both_durations(default, &value) {
            let fault = Fault::new(format!("the param `{name}` cannot take this type of value"));
            let help = format!("its default in {} is {default:?}", source.name);
            return Err(locate(fault.help(help)));
        }
        *default = value;
    }
    Ok(params)
}

/// Returns `PARAMS` as the script declares it, or an empty map if it does not.
fn default_params(constants: &Map, source: &Source) -> Result<Map, Error> {
    let Some(params) = constants.get("PARAMS") else {
        return Ok(Map::new());
    };
    params.clone().try_cast().ok_or_else(|| {
        let offset = source.text.find("PARAMS").unwrap_or(0);
        Error::new("`PARAMS` must be a map")
            .help("write `const PARAMS = #{ rows: 10 };`")
            .at(source, offset..offset)
    })
}

/// Whether `default` is a duration written as text, and `value` is a duration too. A duration is
/// text or a number of frames, so a param whose default has a unit takes both types.
fn are_both_durations(default: &Dynamic, value: &Dynamic) -> bool {
    let is_duration =
        |value| plain::to_toml(value).is_ok_and(|value| decode::<TimeSpan>(value).is_ok());
    default.is_string() && is_duration(default) && is_duration(value)
}
