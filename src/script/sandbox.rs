//! A Rhai engine that can reach nothing but the game.

use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{Engine, Module, OptimizationLevel};

use super::{api, budget};

thread_local! {
    /// Building these takes most of a millisecond, so every script on a thread shares them.
    static MODULES: [Rc<Module>; 2] = [StandardPackage::new().as_shared_module(), api::module().into()];
}

/// Every limit is set, because Rhai's defaults differ between debug and release builds.
pub(super) fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    MODULES.with(|modules| {
        modules.iter().for_each(|module| drop(engine.register_global_module(module.clone())))
    });
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_fail_on_invalid_map_property(true)
        .set_max_call_levels(32)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        .set_max_functions(256)
        .set_max_string_size(1 << 16)
        .set_max_array_size(1 << 15)
        .set_max_map_size(1 << 12)
        .on_print(super::slot::print)
        .on_debug(|text, _, _| super::slot::print(text))
        .on_progress(|_| {
            budget::charge(1);
            budget::exceeded().map(Into::into)
        });
    for symbol in ["eval", "Fn", "curry"] {
        engine.disable_symbol(symbol);
    }
    engine
}
