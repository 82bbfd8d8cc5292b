//! Sampling, fetching, gathering, and the reading and writing of images.

use catalog::{Dim, Feature, Image, LoweringFlags, Memory, Role, Scalar, SpirvVersion, codes};
use ir::{Requirement, TypeId, Value};
use smallvec::SmallVec;
use spirv::{Capability, ImageFormat, ImageOperands as Mask, Op as Spv};

use crate::call::row::Call;
use crate::lowerer::Lowerer;
use crate::operand::Operand;

/// The optional operands of an image instruction. They must be added in the order of their bits.
struct ImageOperands {
    mask: Mask,
    values: SmallVec<[Value; 4]>,
    requirements: Vec<Requirement>,
}

impl ImageOperands {
    fn new() -> Self {
        Self { mask: Mask::NONE, values: SmallVec::new(), requirements: Vec::new() }
    }

    fn add(&mut self, bit: Mask, value: Option<Value>, capability: Option<Capability>) {
        if let Some(value) = value {
            self.mask |= bit;
            self.values.push(value);
            self.requirements.extend(capability.map(Requirement::from));
        }
    }
}

/// By sparseness, projection, depth comparison and explicit level, each a bit of the index.
#[rustfmt::skip]
const SAMPLE_OPCODES: [Spv; 16] = [
    Spv::ImageSampleImplicitLod, Spv::ImageSampleExplicitLod,
    Spv::ImageSampleDrefImplicitLod, Spv::ImageSampleDrefExplicitLod,
    Spv::ImageSampleProjImplicitLod, Spv::ImageSampleProjExplicitLod,
    Spv::ImageSampleProjDrefImplicitLod, Spv::ImageSampleProjDrefExplicitLod,
    Spv::ImageSparseSampleImplicitLod, Spv::ImageSparseSampleExplicitLod,
    Spv::ImageSparseSampleDrefImplicitLod, Spv::ImageSparseSampleDrefExplicitLod,
    Spv::ImageSparseSampleProjImplicitLod, Spv::ImageSparseSampleProjExplicitLod,
    Spv::ImageSparseSampleProjDrefImplicitLod, Spv::ImageSparseSampleProjDrefExplicitLod,
];

impl Lowerer<'_> {
    pub(crate) fn texture(&mut self, call: &Call) -> Option<Value> {
        if !call.lowering.operands.is_empty() {
            let (operands, extras) = (self.operands(call)?.into(), self.sampling_operands(call, false));
            return self.finish_image_call(call, call.opcode(), operands, extras);
        }
        let sampler = call.get(Role::Image)?;
        let (image, _) = self.image_type(sampler)?;
        let (is_fetch, is_gather) = (call.is(Spv::ImageFetch), call.is(Spv::ImageGather));
        let is_projective = call.lowering.flags.contains(LoweringFlags::PROJECTIVE);
        let (coord, depth) = self.coordinate_and_depth(call, image, is_projective)?;
        let source = if is_fetch { self.image_of(sampler.value, sampler.is_non_uniform()) } else { sampler.value };
        let component =
            (is_gather && depth.is_none()).then(|| call.value(Role::Component).unwrap_or_else(|| self.ir.int(0)));
        let extras = self.sampling_operands(call, !is_fetch && !is_gather);
        let is_sparse = call.get(Role::Texel).is_some();
        let opcode = match (is_fetch, is_gather, depth.is_some(), is_sparse) {
            (true, .., false) => Spv::ImageFetch,
            (true, .., true) => Spv::ImageSparseFetch,
            (_, true, false, false) => Spv::ImageGather,
            (_, true, false, true) => Spv::ImageSparseGather,
            (_, true, true, false) => Spv::ImageDrefGather,
            (_, true, true, true) => Spv::ImageSparseDrefGather,
            _ => {
                let bits = [is_sparse, is_projective, depth.is_some(), extras.mask.intersects(Mask::LOD | Mask::GRAD)];
                SAMPLE_OPCODES[bits.iter().fold(0, |index, &bit| index * 2 + usize::from(bit))]
            }
        };
        let operands = [source, coord].into_iter().chain(depth).chain(component).collect();
        if depth.is_none() || is_gather || call.ty.as_scalar().is_some() {
            return self.finish_image_call(call, opcode as u32, operands, extras);
        }
        // The oldest functions give the result of a comparison as a luminance.
        let light = self.finish_image_call(&Call { ty: TypeId::FLOAT, ..*call }, opcode as u32, operands, extras)?;
        let opaque = self.ir.module.constants.small(Scalar::F32, 1).into();
        Some(self.ir.construct(call.ty, &[light, light, light, opaque]))
    }

    fn coordinate_and_depth(
        &mut self,
        call: &Call,
        image: Image,
        is_projective: bool,
    ) -> Option<(Value, Option<Value>)> {
        let coord = call.get(Role::Coord)?;
        let last = u32::from(coord.ty.numeric()?.rows) - 1;
        let packed_depth = || {
            let depth = self.ir.extract(coord.value, if is_projective { 2 } else { last });
            self.ir.convert(depth, Scalar::F32)
        };
        let depth = call.value(Role::Compare).or_else(|| image.shadow.then(packed_depth));
        // SPIR-V wants the divisor right after the components that it divides.
        if is_projective && last > image.dimensions().into() {
            let picks: Vec<u8> = (0..image.dimensions()).chain([last as u8]).collect();
            return Some((self.ir.swizzle(coord.value, &picks), depth));
        }
        Some((coord.value, depth))
    }

    fn sampling_operands(&mut self, call: &Call, needs_level: bool) -> ImageOperands {
        let mut extras = ImageOperands::new();
        let lacks_level =
            needs_level && !self.has_derivatives() && call.get(Role::Dx).or(call.get(Role::Bias)).is_none();
        // Without derivatives the level is 0, or the least that the call allows.
        let clamp = call.value(Role::Clamp);
        let default_level = || clamp.unwrap_or_else(|| self.ir.module.constants.small(Scalar::F32, 0).into());
        let lod = call.value(Role::Lod).or_else(|| lacks_level.then(default_level));
        extras.add(Mask::BIAS, call.value(Role::Bias), None);
        extras.add(Mask::LOD, lod, None);
        extras.add(Mask::GRAD, call.value(Role::Dx), None);
        extras.add(Mask::GRAD, call.value(Role::Dy), None);
        match call.get(Role::Offset).inspect(|offset| self.check_offset(call, offset)) {
            Some(offset) if offset.value.as_const().is_some() => {
                extras.add(Mask::CONST_OFFSET, Some(offset.value), None)
            }
            offset => {
                extras.add(Mask::OFFSET, offset.map(|offset| offset.value), Some(Capability::ImageGatherExtended))
            }
        }
        let variable_offsets = call.get(Role::Offsets).filter(|offsets| offsets.value.as_const().is_none());
        let constant_offsets = call.value(Role::Offsets).filter(|_| variable_offsets.is_none());
        extras.add(Mask::CONST_OFFSETS, constant_offsets, Some(Capability::ImageGatherExtended));
        extras.add(Mask::SAMPLE, call.value(Role::Sample), None);
        extras.add(Mask::MIN_LOD, clamp.filter(|_| !lacks_level), Some(Capability::MinLod));
        if let Some(offsets) =
            variable_offsets.filter(|offsets| self.gates.require(Feature::VariableGatherOffsetArrays, offsets.range))
        {
            extras.add(Mask::OFFSETS, Some(offsets.value), None);
        }
        extras
    }

    fn check_offset(&self, call: &Call, offset: &Operand) {
        let is_gather = !call.is(Spv::ImageSampleImplicitLod) && !call.is(Spv::ImageFetch);
        let Some(id) = offset.value.as_const() else {
            // glslang does not check the functions that clamp the level.
            if call.get(Role::Clamp).is_none() {
                self.gates.require(
                    if is_gather { Feature::VariableGatherOffsets } else { Feature::VariableTextureOffsets },
                    offset.range,
                );
            }
            return;
        };
        let (least, most) = (
            self.limits.get(catalog::limit::MinProgramTexelOffset),
            self.limits.get(catalog::limit::MaxProgramTexelOffset),
        );
        let components = self.ir.module.constants.components(id).unwrap_or_default();
        if !is_gather && components.iter().any(|&bits| !(least..=most).contains(&(bits as i32).into())) {
            self.report.error(
                codes::RESOURCE_LIMIT,
                offset.range,
                format!("a texel offset must be from {least} to {most}"),
            );
        }
    }

    pub(crate) fn texel(&mut self, call: &Call) -> Option<Value> {
        let (place, data) = (call.get(Role::Image)?, call.value(Role::Data));
        let (image, format) = self.image_type(place)?;
        self.check_image_access(place, data.is_none(), data.is_some());
        let mut extras = ImageOperands::new();
        if format == ImageFormat::Unknown && !image.is_attachment() {
            let (read, write) = (Capability::StorageImageReadWithoutFormat, Capability::StorageImageWriteWithoutFormat);
            extras.requirements.push(if data.is_some() { write } else { read }.into());
        }
        let origin = || self.ir.module.constants.null(TypeId::vector(Scalar::I32, 2)).into();
        let coord = call.value(Role::Coord).or_else(|| (image.dim == Dim::Subpass).then(origin));
        extras.add(Mask::LOD, call.value(Role::Lod), None);
        extras.add(Mask::SAMPLE, call.value(Role::Sample), None);
        let opcode = match (data, call.get(Role::Texel)) {
            (Some(_), _) => Spv::ImageWrite,
            (_, Some(_)) => Spv::ImageSparseRead,
            _ => Spv::ImageRead,
        };
        let operands = [self.read(*place).value].into_iter().chain(coord).chain(data).collect();
        self.finish_image_call(call, opcode as u32, operands, extras)
    }

    /// The bits that follow from the image itself under any memory model, and have no operand.
    fn image_bits(&self, argument: &Operand, image: Image) -> Mask {
        let mut mask = Mask::NONE;
        if self.targets(SpirvVersion::V1_4) && image.sampled.is_integer() && image.sampled.bits() == 32 {
            mask |= if image.sampled.is_signed() { Mask::SIGN_EXTEND } else { Mask::ZERO_EXTEND };
        }
        mask.set(Mask::NONTEMPORAL, argument.memory.contains(Memory::NON_TEMPORAL) && self.targets(SpirvVersion::V1_6));
        mask
    }

    fn finish_image_call(
        &mut self,
        call: &Call,
        opcode: u32,
        mut operands: SmallVec<[Value; 8]>,
        mut extras: ImageOperands,
    ) -> Option<Value> {
        let image = call.get(Role::Image)?;
        let (ty, _) = self.image_type(image)?;
        let mask = extras.mask | self.image_bits(image, ty);
        operands.push(Value::ImageOperands(mask.bits()));
        operands.extend(extras.values);
        let texel = call.get(Role::Texel).filter(|_| call.lowering.outputs.is_empty());
        extras.requirements.extend(call.get(Role::Texel).map(|_| Capability::SparseResidency.into()));
        let ty = texel.map_or(call.ty, |texel| self.pair_type([TypeId::INT, texel.ty]));
        let result = self.emit_variant(call, opcode, ty, &operands, extras.requirements);
        self.ir.function[result.as_inst()?].memory = image.memory;
        let Some(texel) = texel else { return Some(result) };
        let value = self.ir.extract(result, 1);
        self.ir.store(texel.value, value, Memory::empty());
        Some(self.ir.extract(result, 0))
    }
}
