//! Where the members of blocks lie, and that in words for an editor.

use catalog::Packing;
use rustc_hash::FxHashSet;

use crate::layout::{Layouts, Rules};
use crate::{Contents, Module, StructId, Type};

fn name(packing: Packing) -> &'static str {
    match packing {
        Packing::Std140 | Packing::Shared | Packing::Packed => "std140",
        Packing::Std430 => "std430",
        Packing::Scalar => "the scalar layout",
        Packing::RelaxedStd140 => "relaxed std140",
        Packing::RelaxedStd430 => "relaxed std430",
        Packing::Direct3d => "Direct3D's layout",
    }
}

/// Each block that has offsets and each struct in one, once for each of its layouts.
pub fn laid_out_structs(module: &Module) -> Vec<(StructId, Rules)> {
    let (types, mut seen, mut all) = (&module.types, FxHashSet::default(), Vec::new());
    let blocks = types
        .structs
        .iter()
        .filter_map(|(id, own)| Some((id, Rules { packing: own.block?.packing?, row_major: false })));
    let mut waiting: Vec<_> = blocks.collect();
    while let Some((id, rules)) = waiting.pop() {
        let members = &types.structs[id].members;
        if seen.insert((id, rules)) && members.iter().all(|member| !types.contents(member.ty).contains(Contents::ERROR))
        {
            all.push((id, rules));
            for (index, member) in members.iter().enumerate() {
                if let Type::Struct(inner) = types.get(types.innermost(member.ty)) {
                    waiting.push((inner, rules.for_member(module, id, index)));
                }
            }
        }
    }
    all
}

/// Gives `describe` the token of each member of those, with a sentence for each of its layouts.
pub fn describe_layouts(module: &Module, mut describe: impl FnMut(u32, String)) {
    let (types, mut layouts) = (&module.types, Layouts::default());
    for (id, rules) in laid_out_structs(module) {
        let layout = layouts.of_struct(module, id, rules);
        for (index, (member, offset)) in types.structs[id].members.iter().zip(&layout.offsets).enumerate() {
            let extent = layouts.member_extent(module, id, index, rules);
            let size = match types.get(member.ty) {
                Type::Array(..) if types.is_unsized(member.ty) => format!("stride {}", extent.stride),
                Type::Array(..) => format!("size {}, stride {}", extent.size, extent.stride),
                _ => format!("size {}", extent.size),
            };
            member
                .at
                .into_iter()
                .for_each(|at| describe(at, format!("Offset {offset}, {size}, in {}.", name(rules.packing))));
        }
    }
}
