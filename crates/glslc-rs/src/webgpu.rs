//! What WebGPU cannot express. The lists are those of naga's reader, and so include what wgpu adds on native devices.

use std::collections::BTreeSet;

use catalog::{Construct, Refusal, Stage, codes};
use ir::layout::Layouts;
use preprocess::Unit;
use source::{Diagnostic, Diagnostics, Severity, Span};
use spirv::{BuiltIn, Capability, Op};

#[rustfmt::skip]
const CAPABILITIES: &[Capability] = {
    use Capability::*;
    &[
        Shader, Matrix, VulkanMemoryModel, ClipDistance, CullDistance, SampleRateShading, DerivativeControl, ImageQuery, Sampled1D,
        Image1D, SampledCubeArray, ImageCubeArray, StorageImageExtendedFormats, StorageImageMultisample, Int16, Int64,
        Int64Atomics, Float16, Float64, AtomicFloat32AddEXT, Geometry, MultiView, StorageBuffer16BitAccess,
        UniformAndStorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic,
        GroupNonUniformBallot, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, RuntimeDescriptorArray,
        UniformBufferArrayDynamicIndexing, StorageBufferArrayDynamicIndexing, FragmentBarycentricKHR,
    ]
};

#[rustfmt::skip]
const BUILTINS: &[BuiltIn] = {
    use BuiltIn::*;
    &[
        Position, PointSize, ClipDistance, CullDistance, VertexIndex, InstanceIndex, ViewIndex, FragCoord, FragDepth, PointCoord,
        FrontFacing, PrimitiveId, SampleId, SampleMask, BaryCoordKHR, BaryCoordNoPerspKHR, GlobalInvocationId,
        LocalInvocationId, LocalInvocationIndex, WorkgroupId, WorkgroupSize, NumWorkgroups, NumSubgroups, SubgroupId,
        SubgroupSize, SubgroupLocalInvocationId,
    ]
};

/// The instructions that are missing although their capabilities are not.
#[rustfmt::skip]
const MISSING: &[Op] = {
    use Op::*;
    &[
        ImageTexelPointer, ImageQueryLod, IAddCarry, ISubBorrow, UMulExtended, SMulExtended, QuantizeToF16, GroupNonUniformElect,
        GroupNonUniformAllEqual, GroupNonUniformInverseBallot, GroupNonUniformBallotBitExtract, GroupNonUniformBallotBitCount,
    ]
};

/// Rewrites a module, and reports what that costs.
pub fn adapt(module: &mut ir::Module, unit: &mut Unit, diagnostics: &mut Diagnostics) {
    let mut report = |severity, message| {
        _ = diagnostics.add(Diagnostic::new(severity, codes::NEEDS_TARGET, Span::NOWHERE, 0, message))
    };
    if !matches!(unit.dialect.stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
        return report(Severity::Error, format!("WebGPU has no {} shaders", unit.dialect.stage.name()));
    }
    if module.has_heap() {
        return report(Severity::Error, "WebGPU has no descriptor heaps".to_owned());
    }
    let opt::Adapted { frozen, lacks } = opt::for_webgpu(module, &mut unit.vocabulary.names);
    for (name, id) in frozen {
        let name =
            Some(unit.vocabulary.names.text(name)).filter(|name| !name.is_empty()).map(|name| format!(", `{name}`,"));
        let reason = "WebGPU cannot override a size, an initializer or a constant operand";
        report(
            Severity::Warning,
            format!("the specialization constant {id}{} keeps its default: {reason}", name.unwrap_or_default()),
        );
    }
    let lacks = lacks.into_iter().map(|(at, lack)| (at, lack.to_string()));
    let odd = "a matrix with this stride: use `vec4` columns, or an array of vectors";
    let matrices = odd_matrices(module).into_iter().map(|at| (at, odd.to_owned()));
    // Inlining repeats a place, and one mistake gives one error.
    for (at, what) in lacks.chain(matrices).collect::<BTreeSet<_>>() {
        let message = format!("WebGPU does not have {what}");
        diagnostics.add(unit.diagnostic(Severity::Error, codes::NEEDS_TARGET, at.into(), message));
    }
}

/// The members that are not laid out as in WGSL, where the columns of a `mat2` are close together also in a uniform buffer.
fn odd_matrices(module: &ir::Module) -> Vec<u32> {
    let (mut layouts, mut found) = (Layouts::default(), Vec::new());
    for (id, rules) in ir::laid_out_structs(module) {
        for (index, member) in module.types.structs[id].members.iter().enumerate() {
            let (ty, rules) = (module.types.innermost(member.ty), rules.for_member(module, id, index));
            if let Some(shape) = ty.numeric().filter(|shape| shape.is_matrix()) {
                let natural = u32::from(shape.rows).next_power_of_two() * shape.scalar.bits() / 8;
                found.extend(member.at.filter(|_| layouts.extent(module, ty, rules).stride != natural.into()));
            }
        }
    }
    found
}

fn lacks(what: &str) -> Refusal {
    Refusal { code: codes::NEEDS_TARGET, message: format!("this needs {what}, which WebGPU does not have"), help: None }
}

pub fn refusal(construct: Construct) -> Option<Refusal> {
    let name = |known: Option<String>, number: u32| known.unwrap_or_else(|| number.to_string());
    Some(lacks(&match construct {
        Construct::Capability(own) if CAPABILITIES.iter().all(|&known| own != known) => {
            format!("the capability `{}`", name(Capability::from_u32(own.0).map(|own| format!("{own:?}")), own.0))
        }
        Construct::BuiltIn(own) if BUILTINS.iter().all(|&known| own != known) => {
            format!("the builtin `{}`", name(BuiltIn::from_u32(own.0).map(|own| format!("{own:?}")), own.0))
        }
        Construct::Op(own) => format!("the instruction `Op{:?}`", MISSING.iter().find(|&&known| own == known)?),
        _ => return None,
    }))
}
