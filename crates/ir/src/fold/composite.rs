//! Builds constant composites, and takes them apart.

use spirv::Op as Spv;

use super::{defaults, fold as fold_any};
use crate::{ConstId, ConstantKind, Module, Op, Type, TypeId, Value};

pub fn fold(module: &mut Module, op: Spv, ty: TypeId, operands: &[Value]) -> Option<ConstId> {
    match (op, operands) {
        (Spv::CompositeConstruct | Spv::CompositeConstructReplicateEXT, _) => construct(module, ty, operands),
        (Spv::CompositeExtract, &[Value::Const(whole), Value::Literal(index)]) => extract(module, whole, index, ty),
        (Spv::VectorShuffle, &[Value::Const(a), Value::Const(b), ref picks @ ..]) => shuffle(module, [a, b], picks, ty),
        (Spv::Select, &[Value::Const(condition), yes, no]) => {
            if module.constants.integer(condition)? != 0 { yes } else { no }.as_const()
        }
        _ => None,
    }
}

fn construct(module: &mut Module, ty: TypeId, parts: &[Value]) -> Option<ConstId> {
    let ids = || parts.iter().filter_map(|part| part.as_const());
    if ids().any(|id| matches!(module.constants[id].kind, ConstantKind::Undefined)) {
        return None;
    }
    if ids().any(|id| module.constants.is_specializable(id)) {
        let default = construct(module, ty, &defaults(module, parts))?;
        let is_vector = ty.numeric().is_some_and(|numeric| numeric.is_vector());
        let parts = if is_vector { scalars(module, parts)? } else { parts.to_vec() };
        return Some(module.constants.composite(ty, &parts, Some(default)));
    }
    let Some(numeric) = ty.numeric() else { return Some(module.constants.composite(ty, parts, None)) };
    let (mut components, mut count) = ([0; 16], 0);
    for id in ids() {
        let part = module.constants.components(id)?;
        for &component in part {
            *components.get_mut(count)? = component;
            count += 1;
        }
    }
    (count == numeric.components() as usize).then(|| module.constants.numeric(ty, &components[..count]))
}

/// A constant vector lists its scalars, where an instruction may list smaller vectors.
fn scalars(module: &mut Module, parts: &[Value]) -> Option<Vec<Value>> {
    let mut scalars = Vec::new();
    for &part in parts {
        let shape = module.constants[part.as_const()?].ty.numeric()?;
        for index in 0..u32::from(shape.rows) {
            let (op, ty) = (Op::Core(Spv::CompositeExtract), TypeId::scalar(shape.scalar));
            let component = || fold_any(module, op, ty, &[part, Value::Literal(index)]).map(Value::Const);
            scalars.push(Some(part).filter(|_| shape.is_scalar()).or_else(component)?);
        }
    }
    Some(scalars)
}

fn extract(module: &mut Module, whole: ConstId, index: u32, ty: TypeId) -> Option<ConstId> {
    let constants = &mut module.constants;
    match constants[whole].kind {
        _ if constants.is_specializable(whole) => None,
        ConstantKind::Numeric(_) => {
            let count = ty.numeric()?.components() as usize;
            let mut part = [0; 4];
            part[..count].copy_from_slice(constants.components(whole)?.chunks(count).nth(index as usize)?);
            Some(constants.numeric(ty, &part[..count]))
        }
        ConstantKind::Composite(parts) => {
            let is_replicated = parts.len() == 1 && matches!(module.types.get(constants[whole].ty), Type::Generic(_));
            constants[parts].get(if is_replicated { 0 } else { index as usize })?.as_const()
        }
        ConstantKind::Null => Some(constants.null(ty)),
        ConstantKind::Undefined => Some(constants.undefined(ty)),
        _ => None,
    }
}

fn shuffle(module: &mut Module, vectors: [ConstId; 2], picks: &[Value], ty: TypeId) -> Option<ConstId> {
    let (part, first_length) = (module.types.part(ty, 0), module.types.part_count(module.constants[vectors[0]].ty));
    let mut parts = Vec::with_capacity(picks.len());
    for &pick in picks {
        let Value::Literal(pick) = pick else { return None };
        let second = first_length.and_then(|length| pick.checked_sub(length));
        parts.push(extract(module, vectors[usize::from(second.is_some())], second.unwrap_or(pick), part)?.into());
    }
    construct(module, ty, &parts)
}
