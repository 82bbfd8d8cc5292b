//! WebGPU can override a constant, but cannot compute further constants from one. So code computes those, and a constant
//! keeps its default where no code can stand.

use ir::{Builder, ConstId, ConstantKind, Inst, Length, Module, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Symbol;
use spirv::{ImageOperands, Op as Spv};

use super::images::optional_operand;
use crate::rewrite::{Rewriter, take_body};

fn parts(module: &Module, id: ConstId) -> &[Value] {
    match module.constants[id].kind {
        ConstantKind::Composite(list) | ConstantKind::Operation(_, list) => &module.constants[list],
        _ => &[],
    }
}

fn is_derived(module: &Module, id: ConstId) -> bool {
    // What the device measures of a type has no instruction.
    module.constants.is_specializable(id) && parts(module, id).iter().any(|part| part.as_const().is_some())
}

/// Marks all that the marked constants are made from. A constant comes after its parts.
fn with_parts(module: &Module, roots: impl Iterator<Item = ConstId>) -> Vec<ConstId> {
    let mut is_marked = vec![false; module.constants.count()];
    roots.for_each(|id| is_marked[id.index()] = true);
    for id in (0..is_marked.len()).rev().map(ConstId::new) {
        if is_marked[id.index()] {
            parts(module, id).iter().filter_map(|part| part.as_const()).for_each(|part| is_marked[part.index()] = true);
        }
    }
    (0..is_marked.len()).filter(|&index| is_marked[index]).map(ConstId::new).collect()
}

/// The operands that no instruction may compute: a texel's offset, a gathered component, a lane, scopes and semantics.
fn constant_operands<'a>(
    module: &Module,
    inst: &Inst,
    operands: &'a [Value],
) -> impl Iterator<Item = &'a Value> + use<'a> {
    use Spv::*;
    let positions = match module.core_opcode(inst) {
        Some(ControlBarrier | MemoryBarrier) => 0..operands.len(),
        Some(ImageGather | GroupNonUniformBroadcast) => 2..3,
        Some(AtomicCompareExchange) => 1..4,
        Some(op) if super::is_atomic(op) => 1..3,
        _ => 0..0,
    };
    positions.chain(optional_operand(operands, ImageOperands::CONST_OFFSET)).filter_map(|index| operands.get(index))
}

fn parameter(module: &Module, id: ConstId) -> Option<(Symbol, u32)> {
    if let ConstantKind::Parameter { id, name } = module.constants[id].kind { Some((name, id)) } else { None }
}

fn freeze(ir: &mut Builder) -> Vec<(Symbol, u32)> {
    let Builder { module, function, .. } = ir;
    let lengths =
        module.types.lengths().filter_map(|length| if let Length::Specialized(id) = length { Some(id) } else { None });
    let initializers = module
        .globals
        .values()
        .iter()
        .map(|own| own.initializer)
        .chain(function.locals.values().iter().map(|own| own.initializer));
    let operands = function.body.iter().filter(|inst| inst.op != Op::Nop);
    let operands = operands.flat_map(|inst| constant_operands(module, inst, &function.operands[inst.operands]));
    let operands = operands.filter_map(|operand| operand.as_const());
    let size = module.entry.workgroup_size.map(|size| size.vector);
    let mut fixed = with_parts(module, lengths.chain(initializers.flatten()).chain(operands).chain(size));
    // A dimension of the workgroup may share its id with a named constant, which must not change without it.
    let ids: FxHashSet<u32> = fixed.iter().filter_map(|&id| Some(parameter(module, id)?.1)).collect();
    let all = (0..module.constants.count()).map(ConstId::new);
    let parameters: Vec<_> = all.filter(|&id| parameter(module, id).is_some_and(|own| ids.contains(&own.1))).collect();
    let mut frozen: Vec<_> = parameters.iter().filter_map(|&id| parameter(module, id)).collect();
    frozen.sort_by_key(|&(name, id)| (id, name == Symbol::EMPTY));
    frozen.dedup_by_key(|own| own.1);
    fixed.extend(parameters);
    fixed.into_iter().for_each(|id| module.constants.freeze(id));
    frozen
}

/// Returns the parameters that can no longer be specialized.
pub fn settle(ir: &mut Builder) -> Vec<(Symbol, u32)> {
    let (frozen, old) = (freeze(ir), take_body(ir));
    let used = old.body.iter().filter(|inst| inst.op != Op::Nop).flat_map(|inst| &old.operands[inst.operands]);
    let mut computed = FxHashMap::default();
    for id in with_parts(&ir.module, used.filter_map(|operand| operand.as_const())) {
        let op = if let ConstantKind::Operation(op, _) = ir.module.constants[id].kind {
            op
        } else {
            Spv::CompositeConstruct
        };
        if is_derived(&ir.module, id) {
            let operands: Vec<Value> =
                parts(&ir.module, id).iter().map(|part| *computed.get(part).unwrap_or(part)).collect();
            computed
                .insert(Value::Const(id), Value::Inst(ir.push(Op::Core(op), ir.module.constants[id].ty, &operands)));
        }
    }
    let mut rewriter = Rewriter::new(ir, &old);
    old.insts().for_each(|(id, _)| rewriter.copy(id));
    for inst in &ir.function.body {
        ir.function.operands[inst.operands]
            .iter_mut()
            .for_each(|operand| *operand = *computed.get(operand).unwrap_or(operand));
    }
    let is_parameter = |id: ConstId| matches!(ir.module.constants[id].kind, ConstantKind::Parameter { .. });
    ir.module.specializations = ir.module.specializations.iter().copied().filter(|own| is_parameter(own.1)).collect();
    frozen
}
