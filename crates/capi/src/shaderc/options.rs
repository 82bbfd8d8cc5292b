//! `shaderc_compile_options_t`

use std::ffi::{c_char, c_int, c_void};

use glslc_rs::{Bindable, Compiler, DebugInfo, Language, RegisterClass, Stage, Warnings};

use super::include::{Callbacks, Release, Resolve};
use crate::enums::{self, ShaderKind};
use crate::text;

#[derive(Clone)]
pub struct Options {
    compiler: Compiler,
    /// The options that have a bad value. Setters cannot fail, so compiling reports them.
    invalid: Vec<&'static str>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            compiler: Compiler::new().language(Language::Glsl).includer(Callbacks::NONE).file_macro_as_name(true),
            invalid: Vec::new(),
        }
    }
}

impl Options {
    pub fn into_compiler(self) -> Result<Compiler, String> {
        match self.invalid.first() {
            Some(what) => Err(format!("the options have an unsupported {what}")),
            None => Ok(self.compiler),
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
    if kind == enums::UNORDERED_ACCESS_VIEW {
        set(options, |compiler| {
            compiler.register_shift(stage, RegisterClass::Unordered, None, base).shift_automatic_bindings(true)
        });
    } else {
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
    shaderc_compile_options_set_hlsl_16bit_types => hlsl_16bit_types,
    shaderc_compile_options_set_invert_y => invert_y,
    shaderc_compile_options_set_vulkan_rules_relaxed => relaxed_rules,
    shaderc_compile_options_set_nan_clamp => nan_clamp,
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_source_language(options: Handle, language: c_int) {
    set(options, |compiler| compiler.language(if language == 0 { Language::Glsl } else { Language::Hlsl }));
}

/// Registers always give bindings.
#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_hlsl_io_mapping(_: Handle, _: bool) {}

/// No module has the decorations of `SPV_GOOGLE_hlsl_functionality1`, which no driver needs.
#[unsafe(no_mangle)]
extern "C" fn shaderc_compile_options_set_hlsl_functionality1(_: Handle, _: bool) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_compile_options_set_hlsl_register_set_and_binding(
    options: Handle,
    register: *const c_char,
    set: *const c_char,
    binding: *const c_char,
) {
    // SAFETY: the header asks for terminated strings.
    let words = [register, set, binding].map(|word| unsafe { text::terminated(word) });
    bind_register(options, None, &words[0], &words[1], &words[2]);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
    options: Handle,
    stage: c_int,
    register: *const c_char,
    set: *const c_char,
    binding: *const c_char,
) {
    // SAFETY: the header asks for terminated strings.
    let words = [register, set, binding].map(|word| unsafe { text::terminated(word) });
    if let Some(ShaderKind::Forced(stage) | ShaderKind::Default(stage)) = enums::shader_kind(stage) {
        bind_register(options, Some(stage), &words[0], &words[1], &words[2]);
    }
}

/// As in shaderc, words that name no register bind nothing.
fn bind_register(options: Handle, stage: Option<Stage>, register: &str, own_set: &str, binding: &str) {
    if let (Some(what), Ok(own_set), Ok(binding)) =
        (Bindable::from_register(register, stage), own_set.parse(), binding.parse())
    {
        set(options, |compiler| compiler.bind(what, own_set, binding));
    }
}
