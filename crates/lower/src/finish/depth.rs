//! Marks a texture as holding depths if the sampler that it is first combined with is a `samplerShadow`.
//!
//! Vulkan ignores the mark. But glslang sets it, and translators to Metal and WGSL choose a texture's type by it.

use catalog::{Image, OpaqueKind};
use ir::{Function, GlobalId, Inst, Module, Op, Type, Value};

/// Leaves alone a texture that is passed to a function, whose parameter would no longer fit.
pub(crate) fn mark_depth_textures(module: &mut Module, combined: &[(GlobalId, OpaqueKind)]) {
    if combined.iter().all(|pair| pair.1 != OpaqueKind::ShadowSampler) {
        return;
    }
    let (mut is_marked, is_live) = (vec![false; module.globals.len()], module.live_globals());
    for &(id, sampler) in combined.iter().rev() {
        is_marked[id.index()] = is_live[id.index()] && sampler == OpaqueKind::ShadowSampler;
    }
    for function in module.functions.values() {
        for inst in function.body.iter().filter(|inst| !matches!(inst.op, Op::Load | Op::Nop)) {
            globals_of(function, inst).for_each(|id| is_marked[id.index()] = false);
        }
    }
    for id in module.globals.ids().filter(|id| is_marked[id.index()]) {
        if let Type::Image(image, format) = module.types.get(module.globals[id].ty) {
            module.globals[id].ty = module.types.intern(Type::Image(Image { shadow: true, ..image }, format));
        }
    }
    for id in module.functions.ids() {
        let function = &mut module.functions[id];
        for index in 0..function.body.len() {
            let marked = globals_of(function, &function.body[index]).find(|id| is_marked[id.index()]);
            if let Some(texture) = marked.filter(|_| function.body[index].op == Op::Load) {
                function.body[index].ty = module.globals[texture].ty;
            }
        }
    }
}

fn globals_of(function: &Function, inst: &Inst) -> impl Iterator<Item = GlobalId> {
    function.operands[inst.operands].iter().filter_map(|operand| match operand {
        Value::Global(id) => Some(*id),
        _ => None,
    })
}
