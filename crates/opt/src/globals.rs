//! What optimization means for global variables and for the entry point.

use catalog::Memory;
use catalog::spv::{Need, Needs};
use ir::{Annotation, Arguments, Builder, Contents, Flow, Function, FunctionId, Local, Module, Op, Requirement, Value};
use spirv::{Decoration, StorageClass};

use crate::Kept;

fn sets_mode(needs: Needs) -> bool {
    needs.rows().iter().any(|need| matches!(need, Need::Mode(_)))
}

/// Whether [`keep_modes`] could find anything.
pub fn may_call_for_modes(module: &Module) -> bool {
    module.globals.values().iter().any(|global| sets_mode(global.needs))
        || module.intrinsics.values().iter().any(|own| sets_mode(own.needs) || !own.requirements.is_empty())
}

/// Lists the execution modes that the function's code calls for, since they outlast that code.
pub fn keep_modes(ir: &mut Builder) {
    let Builder { module, function, .. } = ir;
    let mut wanted = Vec::new();
    for (id, inst) in function.insts() {
        let mut want = |needs: Needs| {
            let modes =
                needs.rows().iter().filter_map(|need| if let Need::Mode(mode) = need { Some(*mode) } else { None });
            wanted.extend(modes.map(|mode| (id, mode)));
        };
        if let Op::Intrinsic(intrinsic) = inst.op {
            want(module.intrinsics[intrinsic].needs);
            for requirement in &module.intrinsics[intrinsic].requirements {
                if let Requirement::Catalog(needs) = requirement {
                    want(*needs);
                }
            }
        } else if matches!(inst.op, Op::Load | Op::Store)
            && let Value::Global(global) = function.root(function.operands_of(id)[0])
        {
            want(module.globals[global].needs);
        }
    }
    if wanted.is_empty() {
        return;
    }
    let flow = Flow::new(module, function);
    for (_, mode) in wanted.into_iter().filter(|&(id, _)| flow.block(id).is_some()) {
        if module.entry.modes.iter().all(|listed| listed.0 != mode) {
            module.entry.modes.push((mode, Arguments::None));
        }
    }
}

/// Turns the private variables that only the entry point's own code uses into its locals.
pub fn localize(ir: &mut Builder) {
    let Builder { module, function, .. } = ir;
    let is_plain = |global: &ir::Global| {
        global.class == StorageClass::Private
            && global.annotations.is_empty()
            && !module.types.contents(global.ty).intersects(Contents::IMMOVABLE)
    };
    let mut is_movable: Vec<bool> = module.globals.values().iter().map(is_plain).collect();
    if !is_movable.contains(&true) {
        return;
    }
    let mut exclude = |function: &Function, is_exempt: fn(Op) -> bool| {
        for inst in function.body.iter().filter(|inst| !is_exempt(inst.op)) {
            for &operand in &function.operands[inst.operands] {
                if let Value::Global(id) = function.root(operand) {
                    is_movable[id.index()] = false;
                }
            }
        }
    };
    // The class of a pointer that is passed on must not change.
    exclude(function, |op| !op.may_call());
    for callee in module.callees_first(function) {
        exclude(&module.functions[callee], |op| op == Op::Nop);
    }
    let mut locals = vec![None; module.globals.len()];
    for inst in &function.body {
        for operand in &mut function.operands[inst.operands] {
            if let Value::Global(id) = *operand
                && is_movable[id.index()]
            {
                let ir::Global { name, ty, precision, memory, initializer, at, .. } = module.globals[id];
                let add = || function.locals.add(Local { memory, initializer, ..Local::new(name, ty, precision, at) });
                *operand = Value::Local(*locals[id.index()].get_or_insert_with(add));
            }
        }
    }
}

/// Drops the stores to the shared arrays that nothing reads. A common header may fill a table in every kernel, and drivers
/// do not notice. `reachable` has all the functions that can run.
pub fn drop_unread_tables(module: &mut Module, reachable: &[FunctionId]) {
    let is_table = |global: &ir::Global| {
        // Blocks in shared memory alias each other.
        global.class == StorageClass::Workgroup
            && module.types.is_array(global.ty)
            && module.types.block(module.types.innermost(global.ty)).is_none()
    };
    let mut is_unread: Vec<bool> = module.globals.values().iter().map(is_table).collect();
    if !is_unread.contains(&true) {
        return;
    }
    let mut stores = Vec::new();
    for &owner in reachable {
        let function = &module.functions[owner];
        for (id, inst) in function.insts().filter(|(_, inst)| inst.op.takes_places() && inst.op != Op::Access) {
            for &operand in function.operands_of(id) {
                match function.root(operand) {
                    Value::Global(table) if inst.op == Op::Store && !inst.memory.contains(Memory::VOLATILE) => {
                        stores.push((table, owner, id))
                    }
                    Value::Global(table) => is_unread[table.index()] = false,
                    _ => {}
                }
            }
        }
    }
    for (_, owner, store) in stores.into_iter().filter(|store| is_unread[store.0.index()]) {
        module.functions[owner][store].op = Op::Nop;
    }
}

/// Leaves it to the emitter to declare the variables that are still used. Outputs always stay, since
/// the next stage may declare them as inputs.
pub fn release_unused(module: &mut Module, kept: Kept) {
    if !module.shared_order.is_empty() {
        let is_live = module.live_globals();
        module.shared_order.retain(|id| is_live[id.index()]);
    }
    for id in module.globals.ids() {
        let global = &mut module.globals[id];
        let is_bound = Annotation::find(&global.annotations, Decoration::Binding).is_some();
        let is_builtin = || Annotation::find(&global.annotations, Decoration::BuiltIn).is_some();
        let is_asked_for =
            kept.bindings && is_bound || kept.inputs && global.class == StorageClass::Input && !is_builtin();
        global.is_kept &= global.class == StorageClass::Output || sets_mode(global.needs) || is_asked_for;
    }
}
