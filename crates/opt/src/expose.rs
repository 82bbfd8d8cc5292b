//! Brings all code into the entry point, and its variables into SSA form, for what must see where each value comes from.

use ir::{Builder, Module};

use crate::inline::Inliner;
use crate::{Budget, MOST_ROUNDS, checked, dead, free_variables, globals, returns, simplify};

/// For an analysis. Each branch stays where it is written, and each instruction knows the calls that it has come through.
pub fn expose(module: &mut Module) {
    module.debug.tracks_calls = true;
    inline_all(module, Budget::for_module(module), |ir| {
        checked(ir, "localize", globals::localize);
        clean(ir);
        checked(ir, "simplify", simplify::run);
    });
}

/// `finish` gets the entry point.
pub(crate) fn inline_all(module: &mut Module, budget: Budget, finish: impl FnOnce(&mut Builder)) {
    let placeholder = Module::new(module.target, module.entry.model);
    let mut ir = Builder::new(std::mem::replace(module, placeholder));
    let entry = ir.module.entry.function;
    let order = ir.module.callees_first(&ir.module.functions[entry]);
    let mut inliner = Inliner::insisting(&ir.module, &order, budget);
    for id in order {
        std::mem::swap(&mut ir.function, &mut ir.module.functions[id]);
        globals::keep_modes(&mut ir);
        checked(&mut ir, "returns", returns::run);
        checked(&mut ir, "inline", |ir| inliner.run(ir));
        clean(&mut ir);
        std::mem::swap(&mut ir.function, &mut ir.module.functions[id]);
        inliner.note_finished(&ir.module, id);
    }
    std::mem::swap(&mut ir.function, &mut ir.module.functions[entry]);
    checked(&mut ir, "inline", |ir| inliner.run(ir));
    finish(&mut ir);
    std::mem::swap(&mut ir.function, &mut ir.module.functions[entry]);
    *module = ir.module;
}

pub(crate) fn clean(ir: &mut Builder) {
    for _ in 0..MOST_ROUNDS {
        let has_changed = free_variables(ir, &mut Budget(usize::MAX));
        checked(ir, "simplify", simplify::run_without_merging);
        checked(ir, "dead", dead::run_keeping_loops);
        if !has_changed {
            break;
        }
    }
}
