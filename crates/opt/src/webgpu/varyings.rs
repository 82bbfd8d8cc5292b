//! Only scalars and vectors go between WebGPU's stages. A matrix, array or struct becomes a private variable, which is copied
//! from or to one input or output for each of its locations.

use catalog::Memory;
use ir::{Annotation, Annotations, Builder, Global, GlobalId, Module, Op, Type, TypeId, Value};
use source::Names;
use spirv::{Decoration, ExecutionModel, StorageClass};

use crate::rewrite::{Rewriter, take_body};

/// More than any device has.
const MOST_LOCATIONS: u64 = 256;

/// A scalar or vector in an input or output.
struct Leaf {
    whole: GlobalId,
    path: Vec<u32>,
    own: GlobalId,
}

fn location(annotations: &Annotations) -> Option<u32> {
    Annotation::find(annotations, Decoration::Location)
}

fn is_leaf(ty: TypeId) -> bool {
    ty.numeric().is_some_and(|shape| !shape.is_matrix())
}

/// A specialization constant that sizes an array keeps its default.
fn part_count(module: &Module, ty: TypeId) -> u32 {
    match module.types.get(ty) {
        Type::Array(_, length) => module.default_length(length),
        _ => module.types.part_count(ty),
    }
    .unwrap_or(0)
}

fn leaf_count(module: &Module, ty: TypeId) -> u64 {
    match module.types.as_struct(ty) {
        Some(own) => own.members.iter().map(|member| leaf_count(module, member.ty)).fold(0, u64::saturating_add),
        None if is_leaf(ty) || part_count(module, ty) == 0 => 1,
        None => leaf_count(module, module.types.part(ty, 0)).saturating_mul(part_count(module, ty).into()),
    }
}

fn is_split(module: &Module, global: &Global) -> bool {
    let members = module.types.as_struct(module.types.innermost(global.ty)).map_or(&[][..], |own| &own.members);
    (global.class == StorageClass::Input || global.class == StorageClass::Output)
        && !is_leaf(global.ty)
        && global.annotations.iter().all(|own| own.decoration != Decoration::PerVertexKHR)
        && module.types.leaves(global.ty) <= MOST_LOCATIONS
        && leaf_count(module, global.ty) <= MOST_LOCATIONS
        && (location(&global.annotations).is_some() || members.iter().any(|own| location(&own.annotations).is_some()))
}

/// In the order of their locations.
fn add_leaves(module: &mut Module, names: &mut Names, whole: GlobalId, leaves: &mut Vec<Leaf>) {
    let global = module.globals[whole].clone();
    let (mut next, mut waiting) =
        (0, vec![(global.ty, names.text(global.name).into_owned(), Vec::new(), global.annotations.clone())]);
    while let Some((ty, name, path, mut annotations)) = waiting.pop() {
        next = location(&annotations).unwrap_or(next);
        annotations.retain(|own| own.decoration != Decoration::Location);
        if let Some(shape) = ty.numeric().filter(|_| is_leaf(ty)) {
            annotations.push(Annotation::word(Decoration::Location, next));
            next += (shape.components() * shape.scalar.bits()).div_ceil(128);
            let name = names.intern(name.trim_start_matches('_').as_bytes());
            leaves.push(Leaf {
                whole,
                path,
                own: module.globals.add(Global { name, ty, annotations, ..global.clone() }),
            });
            continue;
        }
        for index in (0..part_count(module, ty)).rev() {
            let member = module.types.as_struct(ty).map(|own| &own.members[index as usize]);
            let part = member.map_or(index.to_string(), |own| names.text(own.name).into_owned());
            let mut inner = annotations.clone();
            member.into_iter().flat_map(|own| &own.annotations).for_each(|own| own.clone().add_to(&mut inner));
            waiting.push((
                module.types.part(ty, index),
                format!("{name}_{part}"),
                [&path[..], &[index]].concat(),
                inner,
            ));
        }
    }
}

fn copy(ir: &mut Builder, leaves: &[Leaf], class: StorageClass) {
    for leaf in leaves {
        let (own, ty) = (Value::Global(leaf.own), ir.module.globals[leaf.own].ty);
        if ir.module.globals[leaf.own].class == class {
            let part =
                leaf.path.iter().fold(Value::Global(leaf.whole), |place, &index| super::part_of(ir, place, index));
            let (from, to) = if class == StorageClass::Input { (own, part) } else { (part, own) };
            let value = ir.load(from, ty, Memory::empty());
            ir.store(to, Value::Inst(value), Memory::empty());
        }
    }
}

/// WebGPU wants this of the vertex shader too.
fn mark_integers_flat(module: &mut Module) {
    for id in module.globals.ids().filter(|_| module.entry.model == ExecutionModel::Vertex).collect::<Vec<_>>() {
        let global = &mut module.globals[id];
        let is_integer = global.ty.numeric().is_some_and(|shape| shape.scalar.is_integer());
        if global.class == StorageClass::Output && is_integer && location(&global.annotations).is_some() {
            Annotation::flag(Decoration::Flat).add_to(&mut global.annotations);
        }
    }
}

pub fn split(ir: &mut Builder, names: &mut Names) {
    let (mut leaves, module) = (Vec::new(), &mut ir.module);
    let wholes: Vec<GlobalId> = module.globals.ids().filter(|&id| is_split(module, &module.globals[id])).collect();
    wholes.iter().for_each(|&id| add_leaves(module, names, id, &mut leaves));
    wholes.iter().for_each(|&id| module.make_private(id));
    mark_integers_flat(module);
    let old = take_body(ir);
    copy(ir, &leaves, StorageClass::Input);
    let mut rewriter = Rewriter::new(ir, &old);
    for (id, inst) in old.insts() {
        if inst.op == Op::Return {
            copy(rewriter.ir, &leaves, StorageClass::Output);
        }
        rewriter.copy(id);
    }
    if !ir.function.body.last().is_some_and(|last| matches!(last.op, Op::Return | Op::Unreachable)) {
        copy(ir, &leaves, StorageClass::Output);
    }
}
