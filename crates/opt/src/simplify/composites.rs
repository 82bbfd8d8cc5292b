//! Looks through the instructions that build composites and take them apart.

use ir::{Builder, Op, TypeId, Value};
use smallvec::{SmallVec, smallvec};
use spirv::Op as Spv;

use super::{Operands, Simpler, definition};
use crate::split::known_index;

/// How many instructions are looked through for one part, which keeps long chains linear.
const LONGEST_TRACE: usize = 64;

/// Where a part of a composite comes from.
#[derive(Clone, Copy, Default)]
struct Origin {
    /// The part itself, if it exists as a value.
    value: Option<Value>,
    /// The earliest composite that holds it, and its index there.
    source: Option<(Value, u32)>,
}

pub(super) fn simplify(ir: &mut Builder, op: Spv, ty: TypeId, operands: &[Value]) -> Option<Simpler> {
    match (op, operands) {
        (Spv::CompositeExtract, &[whole, Value::Literal(index)]) => extract(ir, whole, index),
        (Spv::VectorExtractDynamic, &[whole, index]) => match known_index(&ir.module, ir.type_of(whole), index) {
            Some(index) => extract(ir, whole, index),
            None => one_of_two(ir, whole, index),
        },
        (Spv::CompositeConstruct | Spv::CompositeInsert | Spv::VectorShuffle, _) if is_vector(ty) => {
            vector(ir, op, ty, operands)
        }
        (Spv::CompositeConstruct, _) => reassembled(ir, ty, operands).map(Simpler::Value),
        _ => None,
    }
}

fn is_vector(ty: TypeId) -> bool {
    ty.numeric().is_some_and(|shape| shape.is_vector())
}

/// One step back from a part of the result of an operation: to a value, or to a part of one.
fn step(ir: &Builder, op: Spv, ty: TypeId, operands: &[Value], mut index: u32) -> Option<(Value, Option<u32>)> {
    let length = |value: Value| ir.type_of(value).numeric().map(|shape| u32::from(shape.rows));
    match (op, operands) {
        (Spv::CompositeInsert, &[part, _, Value::Literal(at)]) if at == index => Some((part, None)),
        (Spv::CompositeInsert, &[_, whole, Value::Literal(_)]) => Some((whole, Some(index))),
        (Spv::VectorShuffle, &[first, second, ref picks @ ..]) => {
            let Value::Literal(pick) = *picks.get(index as usize)? else { return None };
            Some(pick.checked_sub(length(first)?).map_or((first, Some(pick)), |rest| (second, Some(rest))))
        }
        (Spv::CompositeConstruct, _) if is_vector(ty) => {
            for &part in operands {
                match length(part)? {
                    length if index >= length => index -= length,
                    length => return Some((part, (length > 1).then_some(index))),
                }
            }
            None
        }
        (Spv::CompositeConstruct, _) if ir.module.types.part_count(ty) == Some(operands.len() as u32) => {
            Some((*operands.get(index as usize)?, None))
        }
        _ => None,
    }
}

fn trace(ir: &mut Builder, (mut value, mut index): (Value, Option<u32>)) -> Origin {
    for _ in 0..LONGEST_TRACE {
        let earlier = |(index, (op, operands))| step(ir, op, ir.type_of(value), operands, index);
        let Some(found) = index.zip(definition(ir, value)).and_then(earlier) else { break };
        (value, index) = found;
    }
    let Some(index) = index else { return Origin { value: Some(value), source: extracted_from(ir, value) } };
    let (ty, operands) = (ir.module.types.part(ir.type_of(value), index), [value, Value::Literal(index)]);
    let constant =
        ir.known(value).and_then(|_| ir::fold(&mut ir.module, Op::Core(Spv::CompositeExtract), ty, &operands));
    Origin { value: constant.map(Value::Const), source: Some((value, index)) }
}

fn extracted_from(ir: &Builder, value: Value) -> Option<(Value, u32)> {
    let (Spv::CompositeExtract, &[whole, Value::Literal(index)]) = definition(ir, value)? else { return None };
    Some((whole, index))
}

fn extract(ir: &mut Builder, whole: Value, index: u32) -> Option<Simpler> {
    let Origin { value, source } = trace(ir, (whole, Some(index)));
    let from_source = |(whole, index)| Simpler::Inst(Spv::CompositeExtract, smallvec![whole, Value::Literal(index)]);
    value.map(Simpler::Value).or_else(|| source.map(from_source))
}

/// `v[c ? 0 : 2]` is `c ? v.x : v.z`. NVIDIA's driver makes branches of a variable index.
fn one_of_two(ir: &mut Builder, whole: Value, index: Value) -> Option<Simpler> {
    let choice = match definition(ir, index)? {
        (Spv::Bitcast, &[other_sign]) => definition(ir, other_sign)?,
        other => other,
    };
    let (Spv::Select, &[condition, yes, no]) = choice else { return None };
    let ty = Some(ir.type_of(whole)).filter(|ty| ty.numeric().is_some_and(|shape| !shape.scalar.is_encoded()))?;
    let indices = [known_index(&ir.module, ty, yes)?, known_index(&ir.module, ty, no)?];
    let [yes, no] =
        indices.map(|index| trace(ir, (whole, Some(index))).value.unwrap_or_else(|| ir.extract(whole, index)));
    Some(Simpler::Inst(Spv::Select, smallvec![condition, yes, no]))
}

/// The composite that `parts` were all taken from, in order.
fn reassembled(ir: &Builder, ty: TypeId, parts: &[Value]) -> Option<Value> {
    let (whole, _) = extracted_from(ir, *parts.first()?)?;
    let is_whole = ir.type_of(whole) == ty && ir.module.types.part_count(ty) == Some(parts.len() as u32);
    (is_whole && (0..).zip(parts).all(|(index, &part)| extracted_from(ir, part) == Some((whole, index))))
        .then_some(whole)
}

/// Builds a vector with one instruction at most, straight from where its components come from.
fn vector(ir: &mut Builder, op: Spv, ty: TypeId, operands: &[Value]) -> Option<Simpler> {
    let mut origins = [Origin::default(); 4];
    let origins = &mut origins[..ty.numeric()?.rows.into()];
    for (index, origin) in (0..).zip(origins.iter_mut()) {
        *origin = trace(ir, step(ir, op, ty, operands, index)?);
    }
    if let Some(parts) =
        origins.iter().map(|origin| Some(ir.known(origin.value?)?.into())).collect::<Option<Operands>>()
        && let Some(constant) = ir::fold(&mut ir.module, Op::Core(Spv::CompositeConstruct), ty, &parts)
    {
        return Some(Simpler::Value(constant.into()));
    }
    shuffle(ir, ty, origins).or_else(|| concatenation(ir, origins))
}

fn shuffle(ir: &Builder, ty: TypeId, origins: &[Origin]) -> Option<Simpler> {
    let sources = origins.iter().map(|origin| origin.source.filter(|source| is_vector(ir.type_of(source.0))));
    let sources = sources.collect::<Option<SmallVec<[_; 4]>>>()?;
    let first = sources[0].0;
    if ir.type_of(first) == ty && (0..).zip(&sources).all(|(index, &source)| source == (first, index)) {
        return Some(Simpler::Value(first));
    }
    let second = sources.iter().map(|source| source.0).find(|&other| other != first).unwrap_or(first);
    let mut operands: Operands = smallvec![first, second];
    for (source, index) in sources {
        let offset = if source == first { 0 } else { ir.type_of(first).numeric().filter(|_| source == second)?.rows };
        operands.push(Value::Literal(index + u32::from(offset)));
    }
    Some(Simpler::Inst(Spv::VectorShuffle, operands))
}

/// Lists scalars, and smaller vectors that are used whole.
fn concatenation(ir: &Builder, mut origins: &[Origin]) -> Option<Simpler> {
    let mut parts = Operands::new();
    while let [first, ..] = origins {
        let run = first.source.and_then(|(source, _)| {
            let length = ir.type_of(source).numeric().filter(|shape| shape.is_vector())?.rows.into();
            let is_whole =
                (0..).zip(origins.get(..length)?).all(|(index, origin)| origin.source == Some((source, index)));
            is_whole.then_some((source, length))
        });
        let (part, length) = run.or(first.value.map(|value| (value, 1)))?;
        parts.push(part);
        origins = &origins[length..];
    }
    Some(Simpler::Inst(Spv::CompositeConstruct, parts))
}
