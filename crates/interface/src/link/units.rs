//! Joins the two forms of a builtin output, which units of different versions give one stage.
//!
//! Before GLSL 150 `gl_Position` and its kin stand alone, and later they are members of `gl_PerVertex`.

use ir::{Annotation, GlobalId, Length, Module, Type};
use rustc_hash::FxHashMap;
use spirv::{Decoration, StorageClass};

use super::gather::{redirect, retire};

pub fn join_builtins(module: &mut Module) {
    let outputs = Vec::from_iter(module.globals.ids().filter(|&id| module.globals[id].class == StorageClass::Output));
    let is_builtin = |own: &ir::Member| Annotation::find(&own.annotations, Decoration::BuiltIn).is_some();
    let per_vertex = |&id: &GlobalId| match module.types.get(module.globals[id].ty) {
        Type::Struct(block) if module.types.structs[block].members.iter().any(is_builtin) => Some((id, block)),
        _ => None,
    };
    let Some((id, block)) = outputs.iter().find_map(per_vertex) else { return };
    let mut moved = FxHashMap::default();
    moved.extend(outputs.into_iter().filter_map(|lone| Some((lone, hand_over(module, lone, block)?))));
    if !moved.is_empty() {
        redirect(module, id, &moved);
        moved.into_keys().for_each(|lone| retire(module, lone));
    }
}

/// Gives the member that is the same builtin all that is known of `lone`, and returns its index.
fn hand_over(module: &mut Module, lone: GlobalId, block: ir::StructId) -> Option<u32> {
    let builtin = |annotations: &[Annotation]| Annotation::find(annotations, Decoration::BuiltIn);
    let global = &module.globals[lone];
    let (wanted, members) = (builtin(&global.annotations)?, &mut module.types.structs[block].members);
    let (index, member) = (0..).zip(members).find(|(_, member)| builtin(&member.annotations) == Some(wanted))?;
    global.annotations.iter().for_each(|annotation| annotation.clone().add_to(&mut member.annotations));
    if let [Type::Array(_, own), Type::Array(_, Length::Open(open))] =
        [global.ty, member.ty].map(|ty| module.types.get(ty))
    {
        let count = module.default_length(own).unwrap_or(0);
        let at_least = &mut module.types.open_lengths[open].at_least;
        *at_least = count.max(*at_least);
    }
    Some(index)
}
