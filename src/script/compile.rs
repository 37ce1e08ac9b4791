//! From a script's text to a checked program.

use std::rc::Rc;

use rhai::{AST, Dynamic, Engine, Map, Module, Scope};

use super::{budget, failure, plain, sandbox};
use crate::engine::Hook;
use crate::ruleset::Ruleset;
use crate::source::{Error, Fault, Source, did_you_mean, with_deep_stack};

pub(super) struct Program {
    pub source: Source,
    /// Its own, because its constants are visible to functions only as the engine's globals.
    pub engine: Engine,
    pub ast: AST,
    pub params: Map,
    /// A bit for each hook that it defines.
    pub hooks: u32,
}

/// A ruleset's scripts, compiled. Cheap to clone; any number of games on one thread can share them.
#[derive(Clone)]
pub(crate) struct Scripts(pub(super) Rc<[Program]>);

impl Scripts {
    pub fn compile(rules: &Ruleset) -> Result<Self, Error> {
        let compile = |source| with_deep_stack(|| Program::compile(source, rules));
        rules.scripts().iter().map(compile).collect::<Result<_, _>>().map(Self)
    }

    /// Each script's name, with the values of its params.
    pub fn params(&self) -> impl Iterator<Item = (&str, toml::Table)> {
        let table =
            |params: &Map| toml::Table::try_from(Dynamic::from_map(params.clone())).unwrap_or_default();
        self.0.iter().map(move |program| (program.source.stem(), table(&program.params)))
    }
}

impl Program {
    /// The top level runs once to give the constants; then the script is compiled again, strictly,
    /// so that an unknown variable is found now and not in the middle of a game.
    fn compile(source: &Source, rules: &Ruleset) -> Result<Self, Error> {
        let mut engine = sandbox::engine();
        let mut constants = constants(&engine, source)?;
        let params = params(&constants, source, rules)?;
        constants.insert("PARAMS".into(), params.clone().into());

        let (mut globals, mut scope) = (Module::new(), Scope::new());
        for (name, value) in constants {
            scope.push_constant_dynamic(name.clone(), Dynamic::UNIT);
            globals.set_var(name, value.into_read_only());
        }
        engine.register_global_module(globals.into()).set_strict_variables(true);
        let ast = engine
            .compile_with_scope(&scope, &source.text)
            .map_err(|error| failure::syntax(error, source))?;
        Ok(Self { hooks: hooks(&ast, source)?, source: source.clone(), engine, ast, params })
    }
}

fn constants(engine: &Engine, source: &Source) -> Result<Map, Error> {
    let ast = engine.compile(&source.text).map_err(|error| failure::syntax(error, source))?;
    let mut scope = Scope::new();
    budget::renew();
    engine.run_ast_with_scope(&mut scope, &ast).map_err(|error| failure::in_play(&error, source, None))?;
    let constants =
        scope.iter().filter(|&(_, constant, _)| constant).map(|(name, _, value)| (name.into(), value));
    let constants = Dynamic::from_map(constants.collect());
    plain::check(&constants).map_err(|cause| Error::new(format!("a constant {cause}")).at(source, 0..0))?;
    Ok(constants.cast())
}

/// The script's `PARAMS`, with the ruleset's values in place of its own.
fn params(constants: &Map, source: &Source, rules: &Ruleset) -> Result<Map, Error> {
    let declared = constants.get("PARAMS").map_or(Some(Map::new()), |params| params.clone().try_cast());
    let mut params = declared.ok_or_else(|| {
        let at = source.text.find("PARAMS").unwrap_or(0);
        Error::new("`PARAMS` must be a map").help("write `const PARAMS = #{ rows: 10 };`").at(source, at..at)
    })?;
    for (name, value) in rules.params(source).into_iter().flatten() {
        let blame = |fault: Fault| rules.blame(fault.within(name).within(source.stem()).within("params"));
        let Some(default) = params.get_mut(name.as_str()) else {
            return Err(blame(Fault::unknown("param", name, params.keys()).in_key()));
        };
        let value = plain::from_toml(value);
        if value.type_id() != default.type_id() {
            let help = format!("its default in {} is {default:?}", source.name);
            return Err(blame(
                Fault::new(format!("the param `{name}` cannot take this type of value")).help(help),
            ));
        }
        *default = value;
    }
    Ok(params)
}

fn hooks(ast: &AST, source: &Source) -> Result<u32, Error> {
    let mut functions: Vec<_> = ast.iter_functions().collect();
    functions.sort_by_key(|function| (function.name, function.params.len()));
    let mut hooks = 0;
    for function in functions {
        let name = function.name;
        let error = match Hook::ALL.iter().find(|hook| hook.name() == name) {
            Some(&hook) if hook.parameters().len() == function.params.len() => {
                hooks |= 1 << hook as u32;
                continue;
            }
            Some(hook) => Error::new(format!("`{name}` has the wrong number of parameters"))
                .help(format!("write `fn {name}({})`", hook.parameters().join(", "))),
            None if is_meant_as_hook(name, source) => Error::new(format!("unknown hook `{name}`"))
                .help(did_you_mean(name, Hook::ALL.iter().map(|hook| hook.name()))),
            None => continue,
        };
        return Err(failure::at_function(error, source, name));
    }
    Ok(hooks)
}

/// A function that nothing calls, and whose name looks like a hook's, would silently never run.
fn is_meant_as_hook(name: &str, source: &Source) -> bool {
    let code = source.text.lines().map(|line| line.split("//").next().unwrap_or(line));
    let uses = code
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|&word| word == name);
    let name = name.to_lowercase();
    let resembles =
        |hook: &Hook| strsim::damerau_levenshtein(hook.name(), &name) <= 1 + hook.name().len() / 8;
    uses.count() <= 1 && (name.starts_with("on_") || Hook::ALL.iter().any(resembles))
}
