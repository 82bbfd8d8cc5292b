//! The numbers of libshaderc's enumerations. C may pass any `int`, so none of them is a Rust enum.
//! glslang has the same ones for versions and limits.

use std::ffi::c_int;
use std::sync::LazyLock;

use glslc_rs::{GlslVersion, Limit, Optimization, ResourceKind, SpirvVersion, Stage, Target};

#[derive(Clone, Copy)]
pub enum ShaderKind {
    Forced(Stage),
    /// Unless the shader has a `#pragma shader_stage`.
    Default(Stage),
    Inferred,
    Assembly,
}

pub fn row<T: Copy>(table: &[T], number: c_int) -> Option<T> {
    table.get(usize::try_from(number).ok()?).copied()
}

pub fn shader_kind(number: c_int) -> Option<ShaderKind> {
    use Stage::*;
    let classic = [Vertex, Fragment, Compute, Geometry, TessControl, TessEvaluation];
    let rays = [RayGeneration, AnyHit, ClosestHit, Miss, Intersection, Callable];
    match number {
        ..6 => row(&classic, number).map(ShaderKind::Forced),
        6 => Some(ShaderKind::Inferred),
        7..13 => row(&classic, number - 7).map(ShaderKind::Default),
        13 => Some(ShaderKind::Assembly),
        14..20 => row(&rays, number - 14).map(ShaderKind::Forced),
        20..26 => row(&rays, number - 20).map(ShaderKind::Default),
        26..28 => row(&[Task, Mesh], number - 26).map(ShaderKind::Forced),
        28.. => row(&[Task, Mesh], number - 28).map(ShaderKind::Default),
    }
}

/// A Vulkan version is a `VK_MAKE_API_VERSION`, whose patch does not matter, or 0.
pub fn target(environment: c_int, version: u32) -> Option<Target> {
    match (environment, version) {
        (0, 0) => Some(Target::Vulkan1_0),
        (0, _) => Target::from_name(&format!("vulkan{}.{}", version >> 22, version >> 12 & 0x3FF)),
        (1, _) => Some(Target::OpenGl),
        _ => None,
    }
}

pub fn spirv_version(number: c_int) -> Option<SpirvVersion> {
    SpirvVersion::from_name(&format!("{}.{}", number >> 16, number >> 8 & 0xFF))
}

const PROFILES: [&str; 4] = ["", "core", "compatibility", "es"];

pub fn glsl_version(number: c_int, profile: c_int) -> Option<GlslVersion> {
    GlslVersion::from_name(&format!("{number}{}", row(&PROFILES, profile)?))
}

/// The number and profile of any version of GLSL.
pub fn parse_version(text: &str) -> Option<(c_int, c_int)> {
    let (number, profile) = text.split_at_checked(3)?;
    let is_known = GlslVersion::from_name(number).is_some();
    let profile = PROFILES.iter().position(|&name| name == profile).filter(|_| is_known)?;
    Some((number.parse().ok()?, profile as c_int))
}

pub fn optimization(level: c_int) -> Option<Optimization> {
    row(&[Optimization::None, Optimization::Size, Optimization::Speed], level)
}

pub const UNORDERED_ACCESS_VIEW: c_int = 5;

pub fn resource_kind(number: c_int) -> Option<ResourceKind> {
    use ResourceKind::*;
    row(&[Image, Sampler, Texture, UniformBuffer, StorageBuffer], number)
}

pub fn limit(number: c_int) -> Option<Limit> {
    // glslang's interface passes all of them for each shader.
    static ALL: LazyLock<[Option<Limit>; LIMIT_COUNT]> = LazyLock::new(|| {
        let mut names = limit_names();
        std::array::from_fn(|_| names.next().and_then(Limit::from_name))
    });
    row(&*ALL, number)?
}

pub fn limit_names() -> impl Iterator<Item = &'static str> {
    LIMITS.split_whitespace()
}

pub const LIMIT_COUNT: usize = 102;

const LIMITS: &str = "
    MaxLights MaxClipPlanes MaxTextureUnits MaxTextureCoords MaxVertexAttribs MaxVertexUniformComponents
    MaxVaryingFloats MaxVertexTextureImageUnits MaxCombinedTextureImageUnits MaxTextureImageUnits
    MaxFragmentUniformComponents MaxDrawBuffers MaxVertexUniformVectors MaxVaryingVectors MaxFragmentUniformVectors
    MaxVertexOutputVectors MaxFragmentInputVectors MinProgramTexelOffset MaxProgramTexelOffset MaxClipDistances
    MaxComputeWorkGroupCountX MaxComputeWorkGroupCountY MaxComputeWorkGroupCountZ MaxComputeWorkGroupSizeX
    MaxComputeWorkGroupSizeY MaxComputeWorkGroupSizeZ MaxComputeUniformComponents MaxComputeTextureImageUnits
    MaxComputeImageUniforms MaxComputeAtomicCounters MaxComputeAtomicCounterBuffers MaxVaryingComponents
    MaxVertexOutputComponents MaxGeometryInputComponents MaxGeometryOutputComponents MaxFragmentInputComponents
    MaxImageUnits MaxCombinedImageUnitsAndFragmentOutputs MaxCombinedShaderOutputResources MaxImageSamples
    MaxVertexImageUniforms MaxTessControlImageUniforms MaxTessEvaluationImageUniforms MaxGeometryImageUniforms
    MaxFragmentImageUniforms MaxCombinedImageUniforms MaxGeometryTextureImageUnits MaxGeometryOutputVertices
    MaxGeometryTotalOutputComponents MaxGeometryUniformComponents MaxGeometryVaryingComponents
    MaxTessControlInputComponents MaxTessControlOutputComponents MaxTessControlTextureImageUnits
    MaxTessControlUniformComponents MaxTessControlTotalOutputComponents MaxTessEvaluationInputComponents
    MaxTessEvaluationOutputComponents MaxTessEvaluationTextureImageUnits MaxTessEvaluationUniformComponents
    MaxTessPatchComponents MaxPatchVertices MaxTessGenLevel MaxViewports MaxVertexAtomicCounters
    MaxTessControlAtomicCounters MaxTessEvaluationAtomicCounters MaxGeometryAtomicCounters MaxFragmentAtomicCounters
    MaxCombinedAtomicCounters MaxAtomicCounterBindings MaxVertexAtomicCounterBuffers
    MaxTessControlAtomicCounterBuffers MaxTessEvaluationAtomicCounterBuffers MaxGeometryAtomicCounterBuffers
    MaxFragmentAtomicCounterBuffers MaxCombinedAtomicCounterBuffers MaxAtomicCounterBufferSize
    MaxTransformFeedbackBuffers MaxTransformFeedbackInterleavedComponents MaxCullDistances
    MaxCombinedClipAndCullDistances MaxSamples MaxMeshOutputVerticesNV MaxMeshOutputPrimitivesNV
    MaxMeshWorkGroupSizeX_NV MaxMeshWorkGroupSizeY_NV MaxMeshWorkGroupSizeZ_NV MaxTaskWorkGroupSizeX_NV
    MaxTaskWorkGroupSizeY_NV MaxTaskWorkGroupSizeZ_NV MaxMeshViewCountNV MaxMeshOutputVerticesEXT
    MaxMeshOutputPrimitivesEXT MaxMeshWorkGroupSizeX_EXT MaxMeshWorkGroupSizeY_EXT MaxMeshWorkGroupSizeZ_EXT
    MaxTaskWorkGroupSizeX_EXT MaxTaskWorkGroupSizeY_EXT MaxTaskWorkGroupSizeZ_EXT MaxMeshViewCountEXT
    MaxDualSourceDrawBuffersEXT
";
