//! Vulkan has no arrays of arrays of descriptors. Each becomes one array, with the last index varying fastest.

use catalog::{Scalar, codes};
use ir::{Builder, Contents, InstFlags, InstId, Length, Module, Op, Type, TypeId, Types, Value};
use source::Reporter;
use spirv::{Op as Spv, StorageClass};

/// Whether this is an array of arrays of opaque handles, or of blocks in memory.
fn is_nested(types: &Types, ty: TypeId) -> bool {
    let is_descriptor = |inner| types.is_memory_block(inner) || types.contents(inner).contains(Contents::HANDLE);
    matches!(types.get(ty), Type::Array(element, _) if types.is_array(element) && is_descriptor(types.innermost(ty)))
}

/// Runs after the functions that take a row of such an array have been copied, so that only whole ones are passed.
pub(super) fn flatten(ir: &mut Builder, report: Reporter) {
    let is_flattened = |module: &Module, global: &ir::Global| {
        let classes = [StorageClass::UniformConstant, StorageClass::Uniform, StorageClass::StorageBuffer];
        is_nested(&module.types, global.ty) && classes.iter().any(|&class| global.class == class)
    };
    let nested = Vec::from_iter(ir.module.globals.ids().filter(|&id| is_flattened(&ir.module, &ir.module.globals[id])));
    if nested.is_empty() {
        return;
    }
    for id in ir.module.functions.ids() {
        std::mem::swap(&mut ir.function, &mut ir.module.functions[id]);
        let is_root = |ir: &Builder, root: Value| match root {
            Value::Global(id) => nested.contains(&id),
            _ => matches!(root, Value::Param(_)) && is_nested(&ir.module.types, ir.type_of(root)),
        };
        let takes_rows =
            |operand: &Value| is_root(ir, ir.function.root(*operand)) && ir.module.types.is_array(ir.type_of(*operand));
        let holds_descriptors =
            |operand: &&Value| ir.module.types.contents(ir.type_of(**operand)).contains(Contents::HANDLE);
        for inst in ir.function.body.iter().filter(|inst| matches!(inst.op, Op::Load | Op::Intrinsic(_))) {
            let is_whole = ir.function.operands[inst.operands].iter().filter(holds_descriptors).any(takes_rows);
            report.ensure(
                !is_whole,
                codes::NEEDS_TARGET,
                inst.at,
                "in Vulkan, an array of arrays of descriptors can only be indexed, or passed to a function",
            );
        }
        // Going backwards, what is inserted does not move what is still to come.
        for inst in (0..ir.function.body.len()).rev().map(InstId::new) {
            if ir.function[inst].op == Op::Access && is_root(ir, ir.function.root(Value::Inst(inst))) {
                flatten_access(ir, inst);
            }
        }
        for index in 0..ir.function.params.len() {
            ir.function.params[index].ty = flat_type(ir, ir.function.params[index].ty);
        }
        std::mem::swap(&mut ir.function, &mut ir.module.functions[id]);
    }
    for id in nested {
        let ir::Global { ty, at, .. } = ir.module.globals[id];
        let count = ir.module.types.element_count(ty);
        report.ensure(count <= i32::MAX as u64, codes::LIMIT, at, "the array is longer than the limit of 2147483647");
        ir.module.globals[id].ty = flat_type(ir, ty);
    }
}

/// Gives the access to a descriptor its flat index, and drops the accesses to rows.
fn flatten_access(ir: &mut Builder, access: InstId) {
    let mut steps = Vec::new();
    let (mut root, mut flags) = (Value::Inst(access), InstFlags::empty());
    while let Value::Inst(id) = root
        && let &[array, index] = ir.function.operands_of(id)
    {
        steps.push((ir.type_of(array), index));
        (root, flags) = (array, flags | ir.function[id].flags);
    }
    if !steps.iter().all(|step| ir.module.types.is_array(step.0)) {
        return;
    }
    if ir.module.types.is_array(ir.function[access].ty) {
        ir.function[access].op = Op::Nop;
        return;
    }
    let (start, mut flat) = (ir.next_id(), None);
    ir.at = ir.function[access].at;
    for (array, index) in steps.into_iter().rev() {
        let index = ir.convert(index, Scalar::U32);
        let rows = flat.zip(length(ir, array)).map(|(row, length)| ir.core(Spv::IMul, TypeId::UINT, &[row, length]));
        flat = Some(rows.map_or(index, |rows| ir.core(Spv::IAdd, TypeId::UINT, &[rows, index])));
    }
    ir.function[access].operands = ir.function.operands.add(&[root, flat.unwrap_or(root)]);
    ir.function[access].flags = flags;
    _ = ir.function.move_before(start, access);
}

/// None if only the pipeline knows it.
fn length(ir: &mut Builder, array: TypeId) -> Option<Value> {
    let array = ir.module.types.settled(array);
    match ir.module.types.get(array) {
        Type::Array(_, Length::Specialized(id)) => Some(ir.convert(id.into(), Scalar::U32)),
        Type::Array(_, length) => ir.module.default_length(length).map(|count| ir.uint(count)),
        _ => None,
    }
}

fn flat_type(ir: &mut Builder, ty: TypeId) -> TypeId {
    if !is_nested(&ir.module.types, ty) {
        return ty;
    }
    let row = flat_type(ir, ir.module.types.part(ty, 0));
    let count = length(ir, ty).zip(length(ir, row)).map(|(rows, each)| ir.core(Spv::IMul, TypeId::UINT, &[rows, each]));
    let length = count.and_then(Value::as_const).map_or(Length::Runtime, |count| {
        ir.module.constants.integer(count).map_or(Length::Specialized(count), |count| Length::Fixed(count as u32))
    });
    let descriptor = ir.module.types.innermost(ty);
    ir.module.types.array(descriptor, length)
}
