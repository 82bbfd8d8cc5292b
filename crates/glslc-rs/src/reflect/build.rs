//! Reads the interface off the IR.

use std::collections::HashMap;
use std::sync::Arc;

use catalog::{Dim, ImageKind, Memory, OpaqueKind, ScalarKind};
use ir::layout::{Layouts, Rules};
use ir::{Annotation, ConstId, ConstantKind, Global, StructId, Text, Type, TypeId};
use spirv::{Decoration, StorageClass};

use super::{Type as Reflected, *};

/// Structs that hold each other twice over make a tree that is too large to walk or print.
pub const MOST_MEMBERS: usize = 1_000_000;

/// `used` tells for each global whether code names it. None if the blocks have more than [`MOST_MEMBERS`].
pub fn reflect(text: Text, used: &[bool], stage: Stage, entry_point: &str) -> Option<Reflection> {
    let module = text.module;
    let is_referenced = |&id: &StructId| module.types.has_reference_to(id) && module.types.structs[id].block.is_some();
    let references: Vec<StructId> = module.types.structs.ids().filter(is_referenced).collect();
    let (layouts, structs, accesses) = (Layouts::default(), HashMap::new(), module.accesses());
    let mut reader = Reader { text, module, layouts, structs, references: &references, member_count: 0 };
    let mut bindings: Vec<_> =
        module.globals.iter().filter_map(|(id, g)| reader.binding(g, used[id.index()], accesses[id.index()])).collect();
    bindings.sort_by_key(|binding| (binding.set, binding.binding));
    let push_constants =
        module.globals.iter().filter_map(|(id, g)| reader.push_constants(g, used[id.index()])).collect();
    let reflection = Reflection {
        stage,
        entry_point: entry_point.to_owned(),
        bindings,
        push_constants,
        inputs: reader.variables(StorageClass::Input),
        outputs: reader.variables(StorageClass::Output),
        uniforms: reader.variables(StorageClass::UniformConstant),
        specialization_constants: reader.specialization_constants(),
        workgroup_size: module.entry.workgroup_size.map(|size| size.sizes.map(|id| reader.dimension(id))),
        references: references.iter().map(|&id| reader.referenced(id)).collect(),
        unbound_blocks: reader.unbound_blocks(),
    };
    (reader.member_count <= MOST_MEMBERS).then_some(reflection)
}

struct Reader<'a> {
    text: Text<'a>,
    module: &'a ir::Module,
    layouts: Layouts,
    /// Each with the number of members in it, at any depth.
    structs: HashMap<(StructId, Rules), (Arc<Struct>, usize)>,
    /// In order.
    references: &'a [StructId],
    member_count: usize,
}

impl Reader<'_> {
    fn name(&self, symbol: source::Symbol) -> String {
        self.text.names.text(symbol).into_owned()
    }

    fn name_of(&self, global: &Global) -> String {
        let block = self.module.types.as_struct(self.module.types.innermost(global.ty));
        self.name(block.filter(|_| global.name == source::Symbol::EMPTY).map_or(global.name, |block| block.name))
    }

    fn default_integer(&self, id: ConstId) -> u32 {
        self.module.constants.default_integer(id).unwrap_or(1) as u32
    }

    /// Each array type from `ty` inwards, with its length.
    fn arrays(&self, mut ty: TypeId) -> Vec<(TypeId, Option<u32>)> {
        let mut arrays = Vec::new();
        while let Type::Array(element, length) = self.module.types.get(ty) {
            let length = self.module.default_length(length);
            arrays.push((std::mem::replace(&mut ty, element), length));
        }
        arrays
    }

    fn reflected(&self, ty: TypeId) -> Reflected {
        match self.module.types.get(self.module.types.innermost(ty)) {
            Type::Numeric(shape) => Reflected::numeric(shape),
            Type::Image(image, format) => Reflected::image(image, format),
            Type::Struct(_) => Reflected::Struct,
            Type::Reference(id) => self
                .references
                .binary_search_by_key(&id.index(), |own| own.index())
                .map_or(Reflected::Other, Reflected::Reference),
            Type::Opaque(opaque) if opaque.row().kind == OpaqueKind::Sampler => Reflected::Sampler,
            Type::Opaque(opaque) if opaque.row().kind == OpaqueKind::ShadowSampler => Reflected::ComparisonSampler,
            Type::Generic(id) if self.module.types.generics[id].is_vector() => match &self.module.types.generics[id] {
                ir::GenericType { component: Some(scalar), arguments, .. } if !arguments.is_empty() => {
                    Reflected::Vector(ScalarType::of(*scalar), self.default_integer(arguments[0]))
                }
                _ => Reflected::Other,
            },
            _ => Reflected::Other,
        }
    }

    /// A block in a heap is the type of no global.
    fn unbound_blocks(&mut self) -> Vec<Arc<Struct>> {
        let (types, globals) = (&self.module.types, self.module.globals.values());
        let has_heap = self.module.has_heap();
        let classes: HashMap<_, _> = globals.iter().map(|global| (types.innermost(global.ty), global.class)).collect();
        let is_unbound = |&id: &StructId| match classes.get(&types.struct_type(id)) {
            Some(&class) => class == StorageClass::ShaderRecordBufferKHR,
            None => has_heap && !types.has_reference_to(id),
        };
        let blocks =
            types.structs.ids().filter(|&id| types.structs[id].block.is_some_and(|block| block.packing.is_some()));
        blocks.filter(is_unbound).map(|id| self.laid_out(id)).collect()
    }

    /// References step by their own alignment, which may be less than the layout's, or more.
    fn referenced(&mut self, id: StructId) -> Arc<Struct> {
        let (block, promised) = (self.laid_out(id), self.module.types.structs[id].block.map(|own| own.alignment));
        Arc::new(Struct { alignment: promised.unwrap_or(1).max(1).into(), ..Struct::clone(&block) })
    }

    fn laid_out(&mut self, id: StructId) -> Arc<Struct> {
        let packing = self.module.types.structs[id].block.and_then(|block| block.packing);
        self.structure(id, Rules { packing: packing.unwrap_or(catalog::Packing::Std430), row_major: false })
    }

    fn binding(&mut self, global: &Global, is_used: bool, access: ir::Access) -> Option<Binding> {
        let find = |decoration| Annotation::find(&global.annotations, decoration);
        let (binding, ty) = (find(Decoration::Binding)?, self.module.types.innermost(global.ty));
        let kind = self.descriptor_kind(ty);
        let is_writable = self.is_writable(global, ty, kind);
        let [reads, writes, is_atomic] =
            [ir::Access::READS, ir::Access::WRITES, ir::Access::ATOMIC].map(|own| access.contains(own));
        Some(Binding {
            name: self.name_of(global),
            set: find(Decoration::DescriptorSet).unwrap_or(0),
            binding,
            kind,
            count: self.arrays(global.ty).iter().try_fold(1_u32, |count, array| Some(count.saturating_mul(array.1?))),
            type_name: self.text.ty(ty),
            block: self.block(ty),
            input_attachment_index: find(Decoration::InputAttachmentIndex),
            is_writable,
            is_used,
            ty: self.reflected(ty),
            access: Access { reads, writes: writes && is_writable, is_atomic },
        })
    }

    fn push_constants(&mut self, global: &Global, is_used: bool) -> Option<PushConstants> {
        let block = (global.class == StorageClass::PushConstant).then(|| self.block(global.ty))??;
        Some(PushConstants { name: self.name_of(global), block, is_used })
    }

    fn descriptor_kind(&self, ty: TypeId) -> DescriptorKind {
        match self.module.types.get(ty) {
            Type::Image(image, _) => match (image.kind, image.dim) {
                (_, Dim::Subpass) => DescriptorKind::InputAttachment,
                (ImageKind::Storage, Dim::Buffer) => DescriptorKind::StorageTexelBuffer,
                (_, Dim::Buffer) => DescriptorKind::UniformTexelBuffer,
                (ImageKind::Storage, _) => DescriptorKind::StorageImage,
                (ImageKind::Texture, _) => DescriptorKind::SampledImage,
                (ImageKind::Combined, _) => DescriptorKind::CombinedImageSampler,
            },
            Type::Opaque(opaque) => match opaque.row().kind {
                OpaqueKind::Sampler | OpaqueKind::ShadowSampler => DescriptorKind::Sampler,
                OpaqueKind::AtomicCounter => DescriptorKind::AtomicCounter,
                _ if opaque.row().op == spirv::Op::TypeAccelerationStructureKHR => {
                    DescriptorKind::AccelerationStructure
                }
                _ => DescriptorKind::Other,
            },
            Type::Struct(id) => match self.module.types.structs[id].block {
                Some(block) if block.is_storage => DescriptorKind::StorageBuffer,
                Some(_) => DescriptorKind::UniformBuffer,
                None => DescriptorKind::Other,
            },
            Type::Generic(_) => DescriptorKind::Tensor,
            _ => DescriptorKind::Other,
        }
    }

    fn is_writable(&self, global: &Global, ty: TypeId, kind: DescriptorKind) -> bool {
        use DescriptorKind::*;
        let allows_writing = |memory: Memory| !memory.contains(Memory::READ_ONLY);
        matches!(kind, StorageBuffer | StorageImage | StorageTexelBuffer | Tensor | AtomicCounter)
            && allows_writing(global.memory)
            && self
                .module
                .types
                .as_struct(ty)
                .is_none_or(|block| block.members.iter().any(|m| allows_writing(m.memory)))
    }

    fn block(&mut self, ty: TypeId) -> Option<Arc<Struct>> {
        let Type::Struct(id) = self.module.types.get(ty) else { return None };
        let packing = self.module.types.structs[id].block?.packing?;
        Some(self.structure(id, Rules { packing, row_major: false }))
    }

    fn structure(&mut self, id: StructId, rules: Rules) -> Arc<Struct> {
        let count_before = self.member_count;
        if let Some((known, count)) = self.structs.get(&(id, rules)) {
            self.member_count = count_before.saturating_add(*count);
            return known.clone();
        }
        let (module, layout) = (self.module, self.layouts.of_struct(self.module, id, rules));
        let definition = &module.types.structs[id];
        let member = |(index, member)| self.member(member, layout.offsets[index], rules.for_member(module, id, index));
        let members: Vec<Member> = definition.members.iter().enumerate().map(member).collect();
        self.member_count = self.member_count.saturating_add(members.len());
        let size = members.iter().map(|member| member.offset.saturating_add(member.size)).max().unwrap_or(0);
        let structure =
            Arc::new(Struct { name: self.name(definition.name), size, members, alignment: layout.extent.alignment });
        self.structs.insert((id, rules), (structure.clone(), self.member_count - count_before));
        structure
    }

    fn member(&mut self, member: &ir::Member, offset: u64, rules: Rules) -> Member {
        let (arrays, element) = (self.arrays(member.ty), self.module.types.innermost(member.ty));
        let mut extent = |ty| self.layouts.extent(self.module, ty, rules);
        let is_matrix = element.numeric().is_some_and(|numeric| numeric.is_matrix());
        Member {
            offset,
            size: if arrays.iter().all(|array| array.1.is_some()) { extent(member.ty).size } else { 0 },
            array: arrays.iter().map(|&(ty, length)| ArrayDimension { length, stride: extent(ty).stride }).collect(),
            matrix: is_matrix.then(|| MatrixLayout { stride: extent(element).stride, is_row_major: rules.row_major }),
            structure: match self.module.types.get(element) {
                Type::Struct(id) => Some(self.structure(id, rules)),
                _ => None,
            },
            name: self.name(member.name),
            type_name: self.text.ty(element),
            ty: self.reflected(element),
        }
    }

    fn variables(&self, class: StorageClass) -> Vec<Variable> {
        let mut variables = Vec::new();
        for global in self.module.globals.values().iter().filter(|global| global.class == class) {
            if let Some(variable) = self.variable(self.name_of(global), global.ty, &global.annotations) {
                variables.push(variable);
            } else if let Some(block) = self.module.types.as_struct(self.module.types.innermost(global.ty)) {
                let member =
                    |member: &ir::Member| self.variable(self.name(member.name), member.ty, &member.annotations);
                variables.extend(block.members.iter().filter_map(member));
            }
        }
        variables.sort_by_key(|variable| (variable.location, variable.index, variable.component));
        variables
    }

    fn variable(&self, name: String, ty: TypeId, annotations: &[Annotation]) -> Option<Variable> {
        let location = Annotation::find(annotations, Decoration::Location)?;
        let [component, index] =
            [Decoration::Component, Decoration::Index].map(|d| Annotation::find(annotations, d).unwrap_or(0));
        let array = self.arrays(ty).iter().filter_map(|array| array.1).collect();
        Some(Variable {
            name,
            type_name: self.text.ty(self.module.types.innermost(ty)),
            array,
            location,
            component,
            index,
            ty: self.reflected(ty),
            format: Format::of_column(self.reflected(ty)),
        })
    }

    fn specialization_constants(&self) -> Vec<SpecializationConstant> {
        let constants = &self.module.constants;
        let describe = |(_, constant): (_, &ir::Constant)| {
            let ConstantKind::Parameter { id, name } = constant.kind else { return None };
            let (scalar, default) = (constant.ty.as_scalar()?, constant.default?);
            let bits = *constants.components(default)?.first()?;
            let stored = if scalar.is_float() { ir::float::constant_bits(f64::from_bits(bits), scalar) } else { bits };
            let default = match scalar.kind() {
                ScalarKind::Bool => Scalar::Bool(bits != 0),
                ScalarKind::Int => Scalar::Int(constants.integer(default)?),
                ScalarKind::Uint => Scalar::Uint(bits),
                ScalarKind::Float => Scalar::Float(ir::float::decode(stored, scalar)),
            };
            let (name, type_name) = (self.name(name), self.text.ty(constant.ty));
            let (size, default_bits) = (scalar.bits().div_ceil(8), stored & u64::MAX >> (64 - scalar.bits()));
            Some(SpecializationConstant {
                name,
                id,
                type_name,
                size,
                default,
                default_bits,
                ty: self.reflected(constant.ty),
            })
        };
        let mut list: Vec<_> = constants.iter().filter_map(describe).collect();
        // A dimension of the workgroup may share its id with a named constant.
        list.sort_by_key(|constant| (constant.id, constant.name.is_empty()));
        list.dedup_by_key(|constant| constant.id);
        list
    }

    fn dimension(&self, id: ConstId) -> WorkgroupDimension {
        let constant_id = match self.module.constants[id].kind {
            ConstantKind::Parameter { id, .. } => Some(id),
            _ => None,
        };
        WorkgroupDimension { size: self.default_integer(id), constant_id }
    }
}
