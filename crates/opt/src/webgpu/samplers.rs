//! Splits each combined sampler into a texture, which keeps its binding, and a sampler.

use catalog::{BuiltinType, Dim, Image, ImageKind, OpaqueKind, Shape};
use ir::{Annotation, Annotations, Builder, Global, GlobalId, Inst, InstFlags, Module, Op, Type, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Names;
use spirv::{Decoration, Op as Spv};

use crate::rewrite::{Rewriter, take_body};

/// From a texture's binding to its sampler's. It is fixed so that stages agree, and stays below WebGPU's 1,000 bindings.
const SAMPLER_OFFSET: u32 = 500;

/// The two types that stand for a combined sampler, or for an array of them.
fn halves(module: &mut Module, ty: TypeId) -> Option<[TypeId; 2]> {
    let Type::Image(image @ Image { kind: ImageKind::Combined, .. }, _) = module.types.get(module.types.innermost(ty))
    else {
        return None;
    };
    let kind = if image.shadow { OpaqueKind::ShadowSampler } else { OpaqueKind::Sampler };
    let is_sampler = |ty: &BuiltinType| matches!(ty.shape(), Shape::Opaque(own) if own.row().kind == kind);
    let sampler = (0..BuiltinType::END).map(BuiltinType).find(is_sampler).filter(|_| image.dim != Dim::Buffer)?;
    let texture = BuiltinType::image(Image { kind: ImageKind::Texture, ..image });
    Some([texture, sampler].map(|half| module.types.with_innermost(ty, TypeId::builtin(half))))
}

fn slot(global: &Global) -> Option<(u32, u32)> {
    let [set, binding] =
        [Decoration::DescriptorSet, Decoration::Binding].map(|own| Annotation::find(&global.annotations, own));
    Some((set.unwrap_or(0), binding?))
}

fn sampler_place((set, binding): (u32, u32)) -> Annotations {
    let numbers = [(Decoration::DescriptorSet, set), (Decoration::Binding, binding.saturating_add(SAMPLER_OFFSET))];
    numbers.map(|(decoration, number)| Annotation::word(decoration, number)).into()
}

fn add_sampler(module: &mut Module, names: &mut Names, id: GlobalId) -> Option<GlobalId> {
    let ([texture, ty], own) = (halves(module, module.globals[id].ty)?, slot(&module.globals[id])?);
    module.globals[id].ty = texture;
    let name = names.intern(format!("{}_sampler", names.text(module.globals[id].name)).as_bytes());
    let annotations = sampler_place(own);
    Some(module.globals.add(Global { name, ty, annotations, is_kept: false, ..module.globals[id].clone() }))
}

/// HLSL gives `t1` and `s1` one binding, which Vulkan takes for a combined sampler.
fn move_sharing_samplers(module: &mut Module) {
    let is_image = |own: &&Global| matches!(module.types.get(module.types.innermost(own.ty)), Type::Image(..));
    let taken: Vec<_> = module.globals.values().iter().filter(is_image).filter_map(slot).collect();
    for id in module.globals.ids() {
        let is_sampler = matches!(module.types.get(module.types.innermost(module.globals[id].ty)), Type::Opaque(_));
        if let Some(own) = slot(&module.globals[id]).filter(|own| is_sampler && taken.contains(own)) {
            module.globals[id].annotations = sampler_place(own);
        }
    }
}

/// The token of each resource that code uses, and that has the binding of another such.
pub fn collisions(module: &Module) -> Vec<u32> {
    let (mut seen, live) = (FxHashSet::default(), module.live_globals());
    let used = module.globals.iter().filter(|own| live[own.0.index()]).map(|own| own.1);
    used.filter(|own| slot(own).is_some_and(|slot| !seen.insert(slot))).map(|own| own.at).collect()
}

/// A texture, and the sampler that has been split off it.
pub struct Pair(GlobalId, GlobalId);

pub fn add_all(module: &mut Module, names: &mut Names) -> Vec<Pair> {
    move_sharing_samplers(module);
    module.globals.ids().filter_map(|id| Some(Pair(id, add_sampler(module, names, id)?))).collect()
}

pub fn split(ir: &mut Builder, added: &[Pair]) {
    // By the old place of a texture, the new one of its sampler.
    let mut twins: FxHashMap<Value, Value> =
        added.iter().map(|pair| (Value::Global(pair.0), Value::Global(pair.1))).collect();
    let old = take_body(ir);
    let mut rewriter = Rewriter::new(ir, &old);
    for (id, &inst) in old.insts() {
        let operands = old.operands_of(id);
        let twin = operands
            .first()
            .and_then(|first| twins.get(first))
            .copied()
            .filter(|_| matches!(inst.op, Op::Access | Op::Load));
        let combined =
            operands.first().filter(|_| inst.op == Op::Core(Spv::Image)).and_then(|&own| rewriter.value(own).as_inst());
        if let Some((twin, types)) = twin.and_then(|twin| Some((twin, halves(&mut rewriter.ir.module, inst.ty)?))) {
            let mut list: Vec<Value> = operands.iter().map(|&own| rewriter.value(own)).collect();
            let texture = rewriter.push(Inst { ty: types[0], ..inst }, &list);
            list[0] = twin;
            let sampler = rewriter.push(Inst { ty: types[1], ..inst }, &list);
            if inst.op == Op::Load {
                let (op, flags) = (Op::Core(Spv::SampledImage), inst.flags & InstFlags::NON_UNIFORM);
                let combined = rewriter.push(Inst { op, flags, ..inst }, &[texture, sampler]);
                rewriter.set(id, combined);
            } else {
                twins.insert(Value::Inst(id), sampler);
                rewriter.set(id, texture);
            }
        } else if let Some(combined) =
            combined.filter(|&own| rewriter.ir.function[own].op == Op::Core(Spv::SampledImage))
        {
            // A texture that is only fetched from needs no sampler.
            rewriter.set(id, rewriter.ir.function.operands_of(combined)[0]);
        } else {
            rewriter.copy(id);
        }
    }
}
