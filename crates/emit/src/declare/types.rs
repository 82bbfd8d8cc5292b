//! Physical types: one for each layout that a logical type is used with.

use catalog::spv::{self, StorageClass};
use catalog::{Dim, Generic, Image, ImageKind, Numeric, Scalar, SpirvVersion};
use ir::layout::Rules;
use ir::{Contents, GenericType, Length, ModuleFeatures, StructId, Type, TypeId};
use smallvec::SmallVec;
use spirv::{Capability, Decoration, ImageFormat, Op};

use super::annotate::Target;
use super::{Declarations, Layout};

const MOST_MEMBERS: usize = 16_383;

/// The `FPEncoding` of a float that is not IEEE's, and the capability for its type.
fn encoding(scalar: Scalar) -> Option<(u32, spv::Capability)> {
    Some(match scalar {
        Scalar::BFloat16 => (0, Capability::BFloat16TypeKHR.into()),
        Scalar::E4M3 => (4214, Capability::Float8EXT.into()),
        Scalar::E5M2 => (4215, Capability::Float8EXT.into()),
        Scalar::E2M3 => (4223, spv::CapabilityFloat6EXT),
        Scalar::E3M2 => (4224, spv::CapabilityFloat6EXT),
        Scalar::E2M1 => (4225, spv::CapabilityFloat4EXT),
        Scalar::Ue8M0 => (4226, spv::CapabilityFloat8UnsignedE8M0EXT),
        Scalar::MxInt8 => (4227, spv::CapabilityMXInt8EXT),
        _ => return None,
    })
}

impl Declarations<'_> {
    /// The type of values.
    #[inline]
    pub fn ty(&mut self, ty: TypeId) -> u32 {
        match ty.as_builtin().and_then(|builtin| self.numeric_ids.get(usize::from(builtin.0))) {
            Some(&id) if id != 0 => id,
            _ => self.physical(ty, None),
        }
    }

    /// The type in memory with this layout, where a `bool` is a `uint`.
    pub fn physical(&mut self, ty: TypeId, layout: Layout) -> u32 {
        if let Some(numeric) = ty.numeric() {
            let is_stored_bool = numeric.scalar == Scalar::Bool && layout.is_some();
            return self.numeric(if is_stored_bool { numeric.with(Scalar::U32) } else { numeric });
        }
        let layout = self.effective_layout(ty, layout);
        self.type_ids.get(&(ty, layout)).copied().unwrap_or_else(|| self.new_physical(ty, layout))
    }

    #[inline(never)]
    fn new_physical(&mut self, ty: TypeId, layout: Layout) -> u32 {
        self.type_depth += 1;
        let id = self.declare_type(ty, layout);
        self.type_ids.insert((ty, layout), id);
        if self.type_depth == 1 {
            self.finish_references();
        }
        self.type_depth -= 1;
        id
    }

    /// Drops the parts of a layout that make no difference to a type, and gives a block its own.
    pub fn effective_layout(&self, ty: TypeId, layout: Layout) -> Layout {
        let types = &self.module.types;
        if let Some(block) = types.as_struct(ty).and_then(|definition| definition.block) {
            return block.packing.map(|packing| Rules { packing, row_major: false });
        }
        let contents = types.contents(ty);
        let rules = layout.filter(|_| contents.intersects(Contents::ARRAY | Contents::STRUCT | Contents::BOOL))?;
        Some(Rules { row_major: rules.row_major && contents.contains(Contents::MATRIX), ..rules })
    }

    pub fn pointer(&mut self, class: StorageClass, pointee: u32) -> u32 {
        if let Some(&id) = self.pointer_ids.get(&(class.0, pointee)) {
            return id;
        }
        let id = self.new_id();
        self.section.add(Op::TypePointer, &[id, class.0, pointee]);
        self.pointer_ids.insert((class.0, pointee), id);
        id
    }

    fn numeric(&mut self, numeric: Numeric) -> u32 {
        let slot = usize::from(catalog::BuiltinType::numeric(numeric).0);
        if self.numeric_ids[slot] == 0 {
            let (op, part, count) = match numeric.is_matrix() {
                true => (Op::TypeMatrix, Numeric::vector(numeric.scalar, numeric.rows), numeric.columns),
                false => (Op::TypeVector, Numeric::vector(numeric.scalar, 1), numeric.rows),
            };
            self.numeric_ids[slot] = if numeric.is_scalar() {
                self.scalar_type(numeric.scalar)
            } else {
                let (part, id) = (self.numeric(part), self.new_id());
                self.section.add(op, &[id, part, count.into()]);
                id
            };
        }
        self.numeric_ids[slot]
    }

    fn scalar_type(&mut self, scalar: Scalar) -> u32 {
        let (id, bits) = (self.new_id(), scalar.bits());
        match encoding(scalar) {
            Some((encoding, capability)) => {
                self.requirements.capability(capability);
                self.section.add(Op::TypeFloat, &[id, bits, encoding]);
            }
            None if scalar.is_float() => self.section.add(Op::TypeFloat, &[id, bits]),
            None if scalar.is_integer() => self.section.add(Op::TypeInt, &[id, bits, scalar.is_signed().into()]),
            None => self.section.add(Op::TypeBool, &[id]),
        }
        if bits == 64 {
            self.requirements.capability(if scalar.is_float() { Capability::Float64 } else { Capability::Int64 });
        }
        self.requirements.declare_scalar(Contents::of(scalar));
        id
    }

    fn declare_type(&mut self, ty: TypeId, layout: Layout) -> u32 {
        let types = &self.module.types;
        match types.get(ty) {
            Type::Error | Type::Void | Type::String => self.shared_type(Op::TypeVoid, &[], 0),
            Type::Numeric(numeric) => self.numeric(numeric),
            Type::Image(image, format) => self.image(image, format),
            Type::Opaque(opaque) if opaque.row().kind == catalog::OpaqueKind::AtomicCounter => {
                self.requirements.needs(opaque.row().needs);
                self.ty(TypeId::UINT)
            }
            Type::Opaque(opaque) => {
                self.requirements.needs(opaque.row().needs);
                if opaque.row().op == Op::TypeAccelerationStructureKHR && !self.is_ray_stage() {
                    self.requirements.capability(Capability::RayQueryKHR);
                }
                self.shared_type(opaque.row().op, &[], 0)
            }
            Type::Array(element, length) => self.array(ty, element, length, layout),
            Type::Struct(id) => self.structure(id, layout),
            Type::Reference(block) => {
                let id = self.new_id();
                self.requirements.capability(Capability::PhysicalStorageBufferAddresses);
                self.section.add(Op::TypeForwardPointer, &[id, spirv::StorageClass::PhysicalStorageBuffer as u32]);
                self.unfinished_references.push((id, block));
                id
            }
            Type::Generic(id) => self.generic(&types.generics[id], layout),
            Type::Spirv(id) => {
                let spelled = &types.spirv[id];
                self.requirements.all(&spelled.requirements);
                self.spelled_type(spelled)
            }
        }
    }

    fn is_ray_stage(&self) -> bool {
        self.requirements.has(Capability::RayTracingKHR) || self.requirements.has(Capability::RayTracingNV)
    }

    fn finish_references(&mut self) {
        while let Some((id, block)) = self.unfinished_references.pop() {
            let class = spirv::StorageClass::PhysicalStorageBuffer.into();
            let ty = self.module.types.struct_type(block);
            let pointee = self.physical(ty, None);
            self.requirements.storage(class, true, self.module.types.contents(ty));
            self.section.add(Op::TypePointer, &[id, class.0, pointee]);
        }
    }

    /// SPIR-V forbids a second declaration of a scalar, vector or matrix, so a spelled one is matched to ours.
    fn spelled_type(&mut self, spelled: &ir::SpirvType) -> u32 {
        let operands: Vec<u32> = spelled.operands.iter().map(|&operand| self.outer_value(operand)).collect();
        match spelled.numeric(&self.module.types) {
            Some(numeric) => self.numeric(numeric),
            None => self.shared_type(spelled.op, &operands, 0),
        }
    }

    fn image(&mut self, image: Image, format: ImageFormat) -> u32 {
        let is_storage = image.kind == ImageKind::Storage;
        let either = |sampled, storage| Some(if is_storage { storage } else { sampled });
        let (dim, capability) = match image.dim {
            Dim::D1 => (spirv::Dim::Dim1D, either(Capability::Sampled1D, Capability::Image1D)),
            Dim::D2 | Dim::External | Dim::Yuv => (spirv::Dim::Dim2D, None),
            Dim::D3 => (spirv::Dim::Dim3D, None),
            Dim::Cube if image.arrayed => {
                (spirv::Dim::DimCube, either(Capability::SampledCubeArray, Capability::ImageCubeArray))
            }
            Dim::Cube => (spirv::Dim::DimCube, None),
            Dim::Rect => (spirv::Dim::DimRect, either(Capability::SampledRect, Capability::ImageRect)),
            Dim::Buffer => (spirv::Dim::DimBuffer, either(Capability::SampledBuffer, Capability::ImageBuffer)),
            Dim::Subpass => (spirv::Dim::DimSubpassData, Some(Capability::InputAttachment)),
            Dim::Tile => (spirv::Dim::DimTileImageDataEXT, Some(Capability::TileImageColorReadAccessEXT)),
        };
        let has_samples = is_storage && image.multisampled && !image.is_attachment();
        let others = [
            has_samples.then_some(Capability::StorageImageMultisample),
            (has_samples && image.arrayed).then_some(Capability::ImageMSArray),
            (image.sampled == Scalar::F16).then_some(Capability::Float16ImageAMD),
            (image.sampled.bits() == 64).then_some(Capability::Int64ImageEXT),
        ];
        others.into_iter().flatten().chain(capability).for_each(|capability| self.requirements.capability(capability));
        let [depth, arrayed, multisampled] = [image.shadow, image.arrayed, image.multisampled].map(u32::from);
        let sampled = self.ty(TypeId::scalar(image.sampled));
        let operands = [sampled, dim as u32, depth, arrayed, multisampled, 1 + u32::from(is_storage), format as u32];
        let id = self.shared_type(Op::TypeImage, &operands, 0);
        if self.module.has_sampler(image) { self.shared_type(Op::TypeSampledImage, &[id], 0) } else { id }
    }

    fn array(&mut self, ty: TypeId, element: TypeId, length: Length, layout: Layout) -> u32 {
        let element = self.physical(element, layout);
        let stride = layout.map_or(0, |rules| self.layouts.extent(self.module, ty, rules).stride);
        let stride = self.byte_count(stride);
        let length = match length {
            Length::Fixed(count) => self.uint(count),
            Length::Open(id) => self.uint(self.module.types.open_lengths[id].at_least.max(1)),
            Length::Specialized(id) => self.constant(id),
            Length::Runtime => {
                if layout.is_none() {
                    self.requirements.capability(Capability::RuntimeDescriptorArray);
                }
                return self.shared_type(Op::TypeRuntimeArray, &[element], stride);
            }
        };
        self.shared_type(Op::TypeArray, &[element, length], stride)
    }

    fn byte_count(&mut self, bytes: u64) -> u32 {
        self.limit("bytes in a block", bytes.try_into().unwrap_or(usize::MAX), u32::MAX as usize - 1);
        bytes as u32
    }

    fn structure(&mut self, struct_id: StructId, layout: Layout) -> u32 {
        let module = self.module;
        let definition = &module.types.structs[struct_id];
        self.limit("members in a struct", definition.members.len(), MOST_MEMBERS);
        let member_layout = |index| layout.map(|rules| rules.for_member(module, struct_id, index));
        let members = definition.members.iter().enumerate();
        let member_types: SmallVec<[u32; 16]> =
            members.clone().map(|(i, member)| self.physical(member.ty, member_layout(i))).collect();
        let id = self.new_id();
        self.section.add_with_tail(Op::TypeStruct, &[id], &member_types);
        self.name(id, definition.name);
        if let Some(block) = definition.block {
            let is_legacy = block.is_storage && !module.features.contains(ModuleFeatures::STORAGE_BUFFER_CLASS);
            self.decorate(id, if is_legacy { Decoration::BufferBlock } else { Decoration::Block }, &[]);
        }
        let offsets = layout.map(|rules| self.layouts.of_struct(module, struct_id, rules));
        for (index, member) in members {
            let target = Target::Member(id, index as u32);
            self.name(target, member.name);
            self.relax(target, member.precision);
            if let (Some(layout), Some(rules)) = (&offsets, member_layout(index)) {
                self.lay_out_member(target, member.ty, layout.offsets[index], rules);
            }
            if definition.block.is_some_and(|block| block.is_storage) {
                self.decorate_memory(target, member.memory);
            }
            self.annotate(target, &member.annotations);
        }
        id
    }

    fn lay_out_member(&mut self, target: Target, ty: TypeId, offset: u64, rules: Rules) {
        let inner = self.module.types.innermost(ty);
        if inner.numeric().is_some_and(Numeric::is_matrix) {
            let stride = self.layouts.extent(self.module, inner, rules).stride as u32;
            self.decorate(target, if rules.row_major { Decoration::RowMajor } else { Decoration::ColMajor }, &[]);
            self.decorate(target, Decoration::MatrixStride, &[stride]);
        }
        let offset = self.byte_count(offset);
        self.decorate(target, Decoration::Offset, &[offset]);
    }

    fn generic(&mut self, generic: &GenericType, layout: Layout) -> u32 {
        let known_length = self.module.constants.integer(generic.arguments[0]);
        if let (Generic::LongVector, Some(scalar), Some(length)) = (generic.kind, generic.component, known_length) {
            self.requirements.capability(Capability::LongVectorEXT);
            let component = self.physical(TypeId::scalar(scalar), layout);
            return self.shared_type(Op::TypeVector, &[component, length as u32], 0);
        }
        let (op, capability) = match generic.kind {
            Generic::CoopMat => (Op::TypeCooperativeMatrixKHR, Capability::CooperativeMatrixKHR),
            Generic::FloatCoopMatNv | Generic::IntCoopMatNv | Generic::UintCoopMatNv => {
                (Op::TypeCooperativeMatrixNV, Capability::CooperativeMatrixNV)
            }
            Generic::CoopVec => (Op::TypeVectorIdEXT, Capability::CooperativeVectorNV),
            Generic::LongVector => (Op::TypeVectorIdEXT, Capability::LongVectorEXT),
            Generic::TensorLayout => (Op::TypeTensorLayoutNV, Capability::TensorAddressingNV),
            Generic::TensorView => (Op::TypeTensorViewNV, Capability::TensorAddressingNV),
            Generic::Tensor => (Op::TypeTensorARM, Capability::TensorsARM),
        };
        self.requirements.capability(capability);
        match (generic.kind, generic.component) {
            (Generic::CoopMat, Some(Scalar::BFloat16)) => {
                self.requirements.capability(Capability::BFloat16CooperativeMatrixKHR)
            }
            (Generic::CoopMat, Some(Scalar::E4M3 | Scalar::E5M2)) => {
                self.requirements.capability(Capability::Float8CooperativeMatrixEXT);
            }
            (_, Some(scalar)) if generic.kind != Generic::LongVector => {
                self.requirements.arithmetic(Contents::of(scalar))
            }
            _ => {}
        }
        let mut operands: Vec<u32> =
            generic.component.map(|c| self.physical(TypeId::scalar(c), layout)).into_iter().collect();
        operands.extend(generic.arguments.iter().map(|&argument| self.constant(argument)));
        self.shared_type(op, &operands, 0)
    }

    /// Whether `OpCopyLogical` can convert the type between layouts.
    pub fn can_copy_logically(&self, ty: TypeId) -> bool {
        self.is_at_least(SpirvVersion::V1_4) && !self.module.types.contents(ty).contains(Contents::BOOL)
    }
}
