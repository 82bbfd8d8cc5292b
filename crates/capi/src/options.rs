//! `shaderc_compile_options_t`

use std::ffi::{c_char, c_int, c_void};

use glslc_rs::{Compiler, DebugInfo, Stage, Warnings};

use crate::enums::{self, ShaderKind};
use crate::include::{Callbacks, Release, Resolve};
use crate::text;

#[derive(Clone)]
pub struct Options {
    compiler: Compiler,
    is_hlsl: bool,
    is_relaxed: bool,
    /// The options that have a bad value. Setters cannot fail, so compiling reports them.
    invalid: Vec<&'static str>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            compiler: Compiler::new().includer(Callbacks::NONE).file_macro_as_name(true),
            is_hlsl: false,
            is_relaxed: false,
            invalid: Vec::new(),
        }
    }
}

impl Options {
    pub fn into_compiler(self) -> Result<Compiler, String> {
        match self {
            Self { is_hlsl: true, .. } => Err("this library compiles only GLSL: compile HLSL with DXC".to_owned()),
            Self { is_relaxed: true, .. } => Err("the relaxed Vulkan rules are not supported".to_owned()),
            Self { invalid, .. } if !invalid.is_empty() => {
                Err(format!("the options have an unsupported {}", invalid[0]))
            }
            Self { compiler, .. } => Ok(compiler),
        }
    }
}

type Handle<'a> = Option<&'a mut Options>;

fn set(options: Handle, change: impl FnOnce(Compiler) -> Compiler) {
    if let Some(options) = options {
        options.compiler = change(std::mem::take(&mut options.compiler));
    }
}

fn set_valid<T>(options: Handle, what: &'static str, value: Option<T>, change: impl FnOnce(Compiler, T) -> Compiler) {
    let Some(options) = options else { return };
    options.invalid.retain(|&other| other != what);
    add_valid(Some(options), what, value, change);
}

/// For a setter whose calls add up, so that a later one does not mend an earlier one.
fn add_valid<T>(options: Handle, what: &'static str, value: Option<T>, change: impl FnOnce(Compiler, T) -> Compiler) {
    match (options, value) {
        (options, Some(value)) => set(options, |compiler| change(compiler, value)),
        (Some(options), None) => options.invalid.push(what),
        (None, None) => {}
    }
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_initialize() -> Box<Options> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_clone(options: Option<&Options>) -> Box<Options> {
    Box::new(options.cloned().unwrap_or_default())
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_release(_: Option<Box<Options>>) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_compile_options_add_macro_definition(
    options: Handle,
    name: *const c_char,
    name_length: usize,
    value: *const c_char,
    value_length: usize,
) {
    // SAFETY: the header asks for strings of these lengths.
    let (name, value) = unsafe { (text::counted(name, name_length), text::counted(value, value_length)) };
    set(options, |compiler| compiler.define(name, value));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_compile_options_set_include_callbacks(
    options: Handle,
    resolve: Option<Resolve>,
    release: Option<Release>,
    user_data: *mut c_void,
) {
    set(options, |compiler| compiler.includer(Callbacks { resolve, release, user_data }));
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_forced_version_profile(options: Handle, version: c_int, profile: c_int) {
    set_valid(options, "GLSL version", enums::glsl_version(version, profile), Compiler::glsl_version);
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_target_env(options: Handle, environment: c_int, version: u32) {
    set_valid(options, "target environment", enums::target(environment, version), Compiler::target);
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_target_spirv(options: Handle, version: c_int) {
    set_valid(options, "SPIR-V version", enums::spirv_version(version), Compiler::spirv_version);
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_optimization_level(options: Handle, level: c_int) {
    set_valid(options, "optimization level", enums::optimization(level), Compiler::optimization);
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_generate_debug_info(options: Handle) {
    set(options, |compiler| compiler.debug_info(DebugInfo::Lines));
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_suppress_warnings(options: Handle) {
    set(options, |compiler| compiler.warnings(Warnings::Off));
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_warnings_as_errors(options: Handle) {
    set(options, |compiler| compiler.warnings_as_errors(true));
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_limit(options: Handle, limit: c_int, value: c_int) {
    add_valid(options, "limit", enums::limit(limit), |compiler, limit| compiler.limit(limit, value));
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_max_id_bound(options: Handle, bound: u32) {
    set(options, |compiler| compiler.max_id_bound(bound));
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_binding_base(options: Handle, kind: c_int, base: u32) {
    set_binding_base(options, None, kind, base);
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_binding_base_for_stage(
    options: Handle,
    stage: c_int,
    kind: c_int,
    base: u32,
) {
    match enums::shader_kind(stage) {
        Some(ShaderKind::Forced(stage) | ShaderKind::Default(stage)) => {
            set_binding_base(options, Some(stage), kind, base)
        }
        _ => add_valid(options, "stage for a binding base", None, |compiler, ()| compiler),
    }
}

fn set_binding_base(options: Handle, stage: Option<Stage>, kind: c_int, base: u32) {
    // Only HLSL has those.
    if kind != enums::UNORDERED_ACCESS_VIEW {
        let change = |compiler: Compiler, kind| compiler.binding_base(stage, kind, base);
        add_valid(options, "kind of uniform", enums::resource_kind(kind), change);
    }
}

macro_rules! switches {
    ($($function:ident => $option:ident,)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $function(options: Handle, enable: bool) {
            set(options, |compiler| compiler.$option(enable));
        }
    )*};
}

switches! {
    shaderc_compile_options_set_auto_bind_uniforms => auto_bind_uniforms,
    shaderc_compile_options_set_auto_map_locations => auto_map_locations,
    shaderc_compile_options_set_auto_combined_image_sampler => auto_combine_samplers,
    shaderc_compile_options_set_preserve_bindings => preserve_bindings,
    shaderc_compile_options_set_hlsl_offsets => hlsl_offsets,
    shaderc_compile_options_set_invert_y => invert_y,
    shaderc_compile_options_set_nan_clamp => nan_clamp,
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_source_language(options: Handle, language: c_int) {
    if let Some(options) = options {
        options.is_hlsl = language != 0;
    }
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_vulkan_rules_relaxed(options: Handle, enable: bool) {
    if let Some(options) = options {
        options.is_relaxed = enable;
    }
}

/// Options that do not touch GLSL. Programs that set them for every language must still link and work.
macro_rules! only_for_hlsl {
    ($($function:ident($($parameter:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $function(_: Handle, $(_: $parameter),*) {}
    )*};
}

only_for_hlsl! {
    shaderc_compile_options_set_hlsl_io_mapping(bool);
    shaderc_compile_options_set_hlsl_functionality1(bool);
    shaderc_compile_options_set_hlsl_16bit_types(bool);
    shaderc_compile_options_set_hlsl_register_set_and_binding(*const c_char, *const c_char, *const c_char);
    shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(c_int, *const c_char, *const c_char, *const c_char);
}
