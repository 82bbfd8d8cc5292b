//! The options that change a shader's interface.

use catalog::{ImageKind, OpaqueKind, Stage};
use ir::{Type, TypeId, Types};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Gives a binding to each resource that has none.
    pub auto_bind: bool,
    /// Gives a location to each input and output that has none.
    pub auto_locate: bool,
    /// The last that applies counts.
    pub binding_bases: Vec<BindingBase>,
    /// The set of the resources that name none, in one stage or in all. The last that applies counts.
    pub default_sets: Vec<(Option<Stage>, u32)>,
    /// The lowest location that a uniform is given.
    pub first_uniform_location: u32,
    /// Makes each texture a combined sampler, and drops the samplers.
    pub combine_samplers: bool,
}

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

impl Options {
    pub(crate) fn default_set(&self, stage: Stage) -> u32 {
        self.default_sets.iter().rfind(|row| row.0.is_none_or(|own| own == stage)).map_or(0, |row| row.1)
    }

    pub(crate) fn binding_base(&self, types: &Types, ty: TypeId, stage: Stage) -> u32 {
        let applies =
            |row: &&BindingBase| row.stage.is_none_or(|own| own == stage) && Some(row.kind) == resource_kind(types, ty);
        self.binding_bases.iter().rfind(applies).map_or(0, |row| row.base)
    }
}
