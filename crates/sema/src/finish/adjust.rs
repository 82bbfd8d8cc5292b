//! The options that change what a shader means: binding bases, flipped positions, NaNs and combined samplers.

use catalog::{Dim, Image, ImageKind, OpaqueKind, Stage, codes};
use ir::{Annotation, GlobalId, Op, Type, TypeId, Value};
use spirv::{BuiltIn, Decoration, GlslStd450Op as Math};

use crate::checker::Checker;
use crate::expr::Operand;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    Sampler,
    Texture,
    CombinedSampler,
    Image,
    UniformBuffer,
    StorageBuffer,
    AccelerationStructure,
}

/// What is added to the bindings of one kind of resource, in one stage or in all.
#[derive(Clone, Copy, Debug)]
pub struct BindingBase {
    pub stage: Option<Stage>,
    pub kind: ResourceKind,
    pub base: u32,
}

fn resource_kind(types: &ir::Types, ty: TypeId) -> Option<ResourceKind> {
    Some(match types.get(types.innermost(ty)) {
        Type::Image(image, _) => match image.kind {
            ImageKind::Combined => ResourceKind::CombinedSampler,
            ImageKind::Storage if !image.is_attachment() => ResourceKind::Image,
            _ => ResourceKind::Texture,
        },
        Type::Opaque(opaque) => match opaque.row().kind {
            OpaqueKind::Sampler | OpaqueKind::ShadowSampler => ResourceKind::Sampler,
            OpaqueKind::Descriptor => ResourceKind::AccelerationStructure,
            _ => return None,
        },
        Type::Struct(id) if types.structs[id].block?.is_storage => ResourceKind::StorageBuffer,
        Type::Struct(_) => ResourceKind::UniformBuffer,
        _ => return None,
    })
}

fn nan_aware(op: Math) -> Math {
    match op {
        Math::FMin => Math::NMin,
        Math::FMax => Math::NMax,
        Math::FClamp => Math::NClamp,
        other => other,
    }
}

impl Checker<'_> {
    pub fn binding_base(&self, id: GlobalId) -> u32 {
        let applies = |row: &&BindingBase| {
            row.stage.is_none_or(|stage| stage == self.stage())
                && Some(row.kind) == resource_kind(self.types(), self.ir.module.globals[id].ty)
        };
        self.options.binding_bases.iter().rfind(applies).map_or(0, |row| row.base)
    }

    /// The value that the statement `target = value;` stores. As in glslang, only a whole `gl_Position` is flipped.
    pub fn flip_position(&mut self, target: &Operand, value: Operand) -> Operand {
        let flips =
            self.options.invert_y && matches!(self.stage(), Stage::Vertex | Stage::TessEvaluation | Stage::Geometry);
        if !flips || value.is_error() || target.swizzle.is_some() || !self.is_position(target.value) {
            return value;
        }
        let mut parts = [0, 1, 2, 3].map(|index| self.ir.extract(value.value, index));
        parts[1] = self.ir.core(spirv::Op::FNegate, TypeId::FLOAT, &[parts[1]]);
        Operand { value: self.ir.construct(value.ty, &parts), ..value }
    }

    fn is_position(&self, place: Value) -> bool {
        let (module, function) = (&self.ir.module, &self.ir.function);
        let annotations = match place {
            Value::Global(id) => Some(&module.globals[id].annotations),
            Value::Inst(id) if function[id].op == Op::Access => match function.operands[function[id].operands] {
                [block, Value::Literal(index)] => {
                    let block = module.types.as_struct(self.ir.type_of(block));
                    block.and_then(|block| block.members.get(index as usize)).map(|member| &member.annotations)
                }
                _ => None,
            },
            _ => None,
        };
        annotations.and_then(|list| Annotation::find(list, Decoration::BuiltIn)) == Some(BuiltIn::Position as u32)
    }

    /// What a texture's type stands for. A buffer is never sampled, and stays as it is.
    pub fn texture_type(&self, image: Image) -> Image {
        let combines = self.options.combine_samplers && image.kind == ImageKind::Texture && image.dim != Dim::Buffer;
        if combines { Image { kind: ImageKind::Combined, ..image } } else { image }
    }

    /// Whether a resource is a sampler that no texture will need. If so, it leaves the module.
    pub fn drop_sampler(&mut self, id: GlobalId) -> bool {
        let ty = self.ir.module.globals[id].ty;
        let drops = self.options.combine_samplers && resource_kind(self.types(), ty) == Some(ResourceKind::Sampler);
        self.ir.module.globals[id].is_kept &= !drops;
        drops
    }

    /// Runs once the module is complete and has no errors.
    pub fn adjust_module(&mut self) {
        if self.options.nan_clamp {
            self.prefer_numbers();
        }
        if self.options.combine_samplers {
            self.remove_sampler_reads();
        }
    }

    fn prefer_numbers(&mut self) {
        let module = &mut self.ir.module;
        for id in module.functions.ids() {
            for inst in &mut module.functions[id].body {
                if let Op::Math(op) = &mut inst.op {
                    *op = nan_aware(*op);
                }
            }
        }
        for id in module.intrinsics.ids() {
            let intrinsic = &mut module.intrinsics[id];
            if let (Some("GLSL.std.450"), Some(op)) = (intrinsic.set.as_deref(), Math::from_u32(intrinsic.opcode)) {
                intrinsic.opcode = nan_aware(op) as u32;
            }
        }
    }

    fn remove_sampler_reads(&mut self) {
        let ir::Module { functions, types, .. } = &mut self.ir.module;
        let is_sampler = |ty| resource_kind(types, ty) == Some(ResourceKind::Sampler);
        let takes_sampler = |function: &&ir::Function| function.params.iter().any(|param| is_sampler(param.ty));
        if let Some(at) = functions.values().iter().find(takes_sampler).map(|function| function.at) {
            self.error(codes::OPTIONS, at, "a function cannot take a sampler when samplers are combined automatically");
            return;
        }
        for id in functions.ids() {
            for inst in functions[id].body.iter_mut().filter(|inst| is_sampler(inst.ty)) {
                (inst.op, inst.ty, inst.operands) = (Op::Nop, TypeId::VOID, source::List::EMPTY);
            }
        }
    }
}
