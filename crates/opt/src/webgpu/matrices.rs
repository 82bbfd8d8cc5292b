//! wgpu knows a matrix that is stored by rows only where a square one is loaded by itself, or a part of that.

use catalog::Numeric;
use ir::layout::Rules;
use ir::{Builder, Inst, Op, Type, TypeId, Value};
use rustc_hash::FxHashSet;

use crate::rewrite::Rewriter;

/// A larger value is refused, and not loaded in parts.
const MOST_LEAVES: u64 = 4096;

/// What is at a place in a block, with its layout. For a part of a matrix, it is the matrix.
fn laid_out(ir: &Builder, place: Value) -> Option<(TypeId, Rules)> {
    let (types, ty) = (&ir.module.types, ir.type_of(place));
    if let Value::Global(_) = place {
        return Some((ty, Rules { packing: types.block(types.innermost(ty))?.packing?, row_major: false }));
    }
    let access = place.as_inst().filter(|&id| ir.function[id].op == Op::Access)?;
    let &[base, step] = ir.function.operands_of(access) else { return None };
    let (whole, rules) = laid_out(ir, base)?;
    Some(match (types.get(whole), step) {
        (Type::Numeric(_), _) => (whole, rules),
        (Type::Struct(id), Value::Literal(index)) => (ty, rules.for_member(&ir.module, id, index as usize)),
        _ => (ty, rules),
    })
}

/// The shapes of the matrices that are stored by rows, and that a place holds or is part of.
pub fn by_rows(ir: &Builder, place: Value) -> Vec<Numeric> {
    let (mut waiting, mut seen, mut found) = (Vec::from_iter(laid_out(ir, place)), FxHashSet::default(), Vec::new());
    while let Some((ty, rules)) = waiting.pop() {
        match ir.module.types.get(ir.module.types.innermost(ty)) {
            Type::Numeric(shape) if shape.is_matrix() && rules.row_major => found.push(shape),
            Type::Struct(id) if seen.insert((id, rules)) => {
                let members = ir.module.types.structs[id].members.iter().enumerate();
                waiting.extend(members.map(|(index, own)| (own.ty, rules.for_member(&ir.module, id, index))));
            }
            _ => {}
        }
    }
    found
}

/// None if the load can stay as it is, or is too large.
pub fn load_in_parts(out: &mut Rewriter, load: Inst, place: Value) -> Option<Value> {
    let types = &out.ir.module.types;
    if load.ty.numeric().is_some() || types.leaves(load.ty) > MOST_LEAVES || by_rows(out.ir, place).is_empty() {
        return None;
    }
    let parts = (0..types.part_count(load.ty)?).map(|index| {
        let part = super::part_of(out.ir, place, index);
        let load = Inst { ty: out.ir.type_of(part), ..load };
        load_in_parts(out, load, part).unwrap_or_else(|| out.push(load, &[part]))
    });
    let parts: Vec<Value> = parts.collect();
    Some(out.ir.construct(load.ty, &parts))
}
