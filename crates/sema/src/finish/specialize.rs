//! Copies of a function for the image formats that it is called with.
//!
//! GLSL lets an image with a format go to a parameter without one, but in SPIR-V the format is part of the type.

use ir::{Contents, Function, FunctionId, Module, Op, Requirement, Type, TypeId, Value};
use rustc_hash::FxHashMap;
use spirv::{Capability, ImageFormat};

pub(crate) fn specialize(module: &mut Module) {
    let mut copies: FxHashMap<(FunctionId, Vec<TypeId>), FunctionId> = FxHashMap::default();
    let originals = module.functions.clone();
    let mut next = 0;
    // Copies are added at the end, and get their turn too.
    while next < module.functions.len() {
        let caller = FunctionId::new(next);
        for index in 0..module.functions[caller].body.len() {
            let function = &module.functions[caller];
            let (Op::Call(callee), operands) = (function.body[index].op, function.body[index].operands) else {
                continue;
            };
            let types: Vec<TypeId> =
                function.operands[operands].iter().map(|&argument| module.type_of(function, argument)).collect();
            let differs = |(param, &ty): (&ir::Param, &TypeId)| {
                param.ty != ty && module.types.contents(ty).contains(Contents::HANDLE)
            };
            if originals[callee].params.iter().zip(&types).any(differs) {
                let copy = *copies.entry((callee, types)).or_insert_with_key(|(_, types)| {
                    let copy = retyped(module, originals[callee].clone(), types);
                    module.functions.add(copy)
                });
                module.functions[caller].body[index].op = Op::Call(copy);
            }
        }
        next += 1;
    }
}

/// Carries the new types of the parameters to all that is derived from them.
fn retyped(module: &mut Module, mut function: Function, types: &[TypeId]) -> Function {
    function.params.iter_mut().zip(types).for_each(|(param, &ty)| param.ty = ty);
    for index in 0..function.body.len() {
        let inst = function.body[index];
        let Some(source) =
            function.operands[inst.operands].first().map(|&operand: &Value| module.type_of(&function, operand))
        else {
            continue;
        };
        let has_format = matches!(module.types.get(module.types.innermost(source)), Type::Image(_, format) if format != ImageFormat::Unknown);
        match inst.op {
            _ if !has_format => {}
            Op::Access => function.body[index].ty = module.types.part(source, 0),
            Op::Load => function.body[index].ty = source,
            Op::Intrinsic(id) => {
                let mut intrinsic = module.intrinsics[id].clone();
                let formatless =
                    [Capability::StorageImageReadWithoutFormat, Capability::StorageImageWriteWithoutFormat]
                        .map(Requirement::from);
                intrinsic.requirements.retain(|requirement| !formatless.contains(requirement));
                function.body[index].op = Op::Intrinsic(module.intrinsic(intrinsic));
            }
            _ => {}
        }
    }
    function
}
