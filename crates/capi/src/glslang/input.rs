//! `glslang_input_t`: the language, the target and the limits of a shader.

use std::ffi::{c_char, c_int, c_void};

use glslc_rs::{Compiler, GlslVersion, Language, Stage, Target, Warnings};

use super::Failure;
use super::includes::Callbacks;
use super::resources::{DEFAULTS, Resources};
use crate::enums;

const SOURCE_HLSL: c_int = 2;
const CLIENT_VULKAN: c_int = 1;
const CLIENT_OPENGL: c_int = 2;
const TARGET_SPIRV: c_int = 1;
const PROFILE_COMPATIBILITY: c_int = 4;
const PROFILE_ES: c_int = 8;
const SPIRV_1_0: c_int = 0x0001_0000;

/// In the order of `glslang_stage_t`.
pub const STAGES: [Stage; 14] = {
    use Stage::*;
    [
        Vertex,
        TessControl,
        TessEvaluation,
        Geometry,
        Fragment,
        Compute,
        RayGeneration,
        Intersection,
        AnyHit,
        ClosestHit,
        Miss,
        Callable,
        Task,
        Mesh,
    ]
};

/// The bits of `glslang_messages_t` that have an effect.
#[derive(Clone, Copy)]
pub enum Message {
    RelaxedErrors = 0,
    SuppressWarnings = 1,
    SpirvRules = 3,
    VulkanRules = 4,
    ReadHlsl = 6,
    KeepUncalled = 8,
    HlslOffsets = 9,
    Hlsl16BitTypes = 11,
    LinkTimeOptimization = 18,
    ValidateCrossStageIo = 19,
}

#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Messages(c_int);

impl Messages {
    pub fn has(self, message: Message) -> bool {
        self.0 >> message as u32 & 1 != 0
    }
}

#[repr(C)]
pub struct Input<'a> {
    language: c_int,
    pub stage: c_int,
    client: c_int,
    client_version: u32,
    target_language: c_int,
    target_language_version: c_int,
    pub code: *const c_char,
    default_version: c_int,
    default_profile: c_int,
    forces_version: c_int,
    _is_forward_compatible: c_int,
    messages: Messages,
    resources: Option<&'a Resources>,
    pub callbacks: Callbacks,
    pub context: *mut c_void,
}

/// What an input says, kept for the steps after parsing.
#[derive(Clone)]
pub struct Environment {
    pub compiler: Compiler,
    pub language: Language,
    pub target: Target,
}

impl Input<'_> {
    pub fn environment(&self) -> Result<Environment, Failure> {
        let has = |message| self.messages.has(message);
        let language =
            if self.language == SOURCE_HLSL || has(Message::ReadHlsl) { Language::Hlsl } else { Language::Glsl };
        let target = self.target(language)?;
        let spirv = if self.target_language == TARGET_SPIRV { self.target_language_version } else { 0 };
        let spirv = enums::spirv_version(if spirv == 0 { SPIRV_1_0 } else { spirv })
            .ok_or_else(|| Failure::because(format_args!("there is no SPIR-V version {spirv:#x}")))?;
        let compiler = Compiler::new()
            .language(language)
            .target(target)
            .include_needs_extension(true)
            .relaxed_errors(has(Message::RelaxedErrors))
            .keep_uncalled(has(Message::KeepUncalled))
            .hlsl_offsets(has(Message::HlslOffsets))
            .hlsl_16bit_types(has(Message::Hlsl16BitTypes))
            .warnings(if has(Message::SuppressWarnings) { Warnings::Off } else { Warnings::Standard });
        let compiler = if target == Target::OpenGlSource { compiler } else { compiler.spirv_version(spirv) };
        let compiler = if language == Language::Glsl { self.with_version(compiler)? } else { compiler };
        Ok(Environment { compiler: self.resources.unwrap_or(&DEFAULTS).apply(compiler), language, target })
    }

    fn target(&self, language: Language) -> Result<Target, Failure> {
        let has = |message| self.messages.has(message);
        let wants_spirv = self.target_language == TARGET_SPIRV || has(Message::SpirvRules);
        match self.client {
            CLIENT_VULKAN => enums::target(0, self.client_version)
                .ok_or_else(|| Failure::because(format_args!("there is no Vulkan version {:#x}", self.client_version))),
            CLIENT_OPENGL if wants_spirv => Ok(Target::OpenGl),
            _ if has(Message::VulkanRules) || language == Language::Hlsl => Ok(Target::Vulkan1_0),
            _ => Ok(if wants_spirv { Target::OpenGl } else { Target::OpenGlSource }),
        }
    }

    /// Programs whose shaders all have a `#version` pass anything as the default.
    fn with_version(&self, compiler: Compiler) -> Result<Compiler, Failure> {
        let profile = match self.default_profile {
            PROFILE_COMPATIBILITY => "compatibility",
            PROFILE_ES => "es",
            _ => "",
        };
        let named = |profile| GlslVersion::from_name(&format!("{}{profile}", self.default_version));
        match (named(profile).or_else(|| named("")), self.forces_version != 0) {
            (Some(version), true) => Ok(compiler.glsl_version(version)),
            (Some(version), false) => Ok(compiler.default_glsl_version(version)),
            (None, true) => Err(Failure::because(format_args!("there is no GLSL version {}", self.default_version))),
            (None, false) => Ok(compiler),
        }
    }
}
