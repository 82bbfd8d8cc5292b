//! `shaderc_compiler_t`, and the functions that compile.

use std::ffi::{c_char, c_int, c_uint};

use glslc_rs::{Compiler, Error, code};

use super::options::Options;
use super::result::{Outcome, Status};
use crate::boundary::{self, INTERNAL_ERROR, Out, store};
use crate::enums::{self, ShaderKind};
use crate::text;

/// A compiler has no state. It has a size so that each handle has its own address.
type Handle = Box<u8>;

#[unsafe(no_mangle)]
extern "C" fn shaderc_compiler_initialize() -> Handle {
    Handle::default()
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compiler_release(_: Option<Handle>) {}

macro_rules! entry_points {
    ($($function:ident => $translate:ident or $from_assembly:ident,)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $function(
            _compiler: Option<&u8>,
            source: *const c_char,
            source_length: usize,
            kind: c_int,
            name: *const c_char,
            entry_point: *const c_char,
            options: Option<&Options>,
        ) -> Box<Outcome> {
            // SAFETY: the header asks for a source of that length, and terminated names.
            let (source, [name, function]) =
                unsafe { (text::bytes(source, source_length), [name, entry_point].map(|own| text::terminated(own))) };
            Box::new(match enums::shader_kind(kind) {
                Some(ShaderKind::Assembly) => $from_assembly(options, &name, source),
                kind => run(kind, options, &function, |compiler| $translate(compiler, &name, source)),
            })
        }
    )*};
}

entry_points! {
    shaderc_compile_into_spv => to_binary or assemble,
    shaderc_compile_into_spv_assembly => to_assembly or refuse_assembly,
    shaderc_compile_into_preprocessed_text => to_text or refuse_assembly,
}

fn to_binary(compiler: &Compiler, name: &str, source: &[u8]) -> Result<Outcome, Error> {
    let module = compiler.compile_str(name, source)?;
    Ok(Outcome::new(Status::Success, module.warnings()).with_words(module.into_words()))
}

fn to_assembly(compiler: &Compiler, name: &str, source: &[u8]) -> Result<Outcome, Error> {
    let module = compiler.compile_str(name, source)?;
    Ok(Outcome::new(Status::Success, module.warnings()).with_text(&module.disassemble()))
}

fn to_text(compiler: &Compiler, name: &str, source: &[u8]) -> Result<Outcome, Error> {
    let expanded = compiler.preprocess_str(name, source)?;
    Ok(Outcome::new(Status::Success, expanded.warnings()).with_text(expanded.text()))
}

fn assemble(options: Option<&Options>, name: &str, source: &[u8]) -> Outcome {
    let compiler = match options.cloned().unwrap_or_default().into_compiler() {
        Ok(compiler) => compiler,
        Err(problem) => return Outcome::failure(Status::ConfigurationError, &problem),
    };
    guarded(|| match compiler.assemble_str(name, source) {
        Ok(module) => Outcome::new(Status::Success, &[]).with_words(module.into_words()),
        Err(error) => Outcome::new(Status::InvalidAssembly, error.diagnostics()),
    })
}

fn refuse_assembly(_: Option<&Options>, _: &str, _: &[u8]) -> Outcome {
    Outcome::failure(Status::InvalidStage, "assembly can only be made into a binary")
}

fn guarded(work: impl FnOnce() -> Outcome) -> Outcome {
    boundary::guarded(work).unwrap_or_else(|| Outcome::failure(Status::InternalError, INTERNAL_ERROR))
}

fn run(
    kind: Option<ShaderKind>,
    options: Option<&Options>,
    function: &str,
    translate: impl FnOnce(&Compiler) -> Result<Outcome, Error>,
) -> Outcome {
    let compiler = match (options.cloned().unwrap_or_default().into_compiler(), kind) {
        (Err(problem), _) => return Outcome::failure(Status::ConfigurationError, &problem),
        (_, None | Some(ShaderKind::Assembly)) => {
            return Outcome::failure(Status::InvalidStage, "there is no such kind of shader");
        }
        (Ok(compiler), Some(ShaderKind::Forced(stage))) => compiler.stage(stage),
        (Ok(compiler), Some(ShaderKind::Default(stage))) => compiler.default_stage(stage),
        (Ok(compiler), Some(ShaderKind::Inferred)) => compiler,
    };
    let compiler = if function.is_empty() { compiler } else { compiler.source_entry_point(function) };
    guarded(|| {
        translate(&compiler).unwrap_or_else(|error| {
            let lacks_stage = error.diagnostics().iter().any(|diagnostic| diagnostic.code == code::UNKNOWN_STAGE);
            let status = if lacks_stage { Status::InvalidStage } else { Status::CompilationError };
            Outcome::new(status, error.diagnostics())
        })
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_assemble_into_spv(
    _compiler: Option<&u8>,
    source: *const c_char,
    source_length: usize,
    options: Option<&Options>,
) -> Box<Outcome> {
    // SAFETY: the header asks for a source of that length.
    Box::new(assemble(options, "assembly", unsafe { text::bytes(source, source_length) }))
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_get_spv_version(version: Out<c_uint>, revision: Out<c_uint>) {
    store(version, 0x0001_0600);
    store(revision, 1);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_parse_version_profile(
    text: *const c_char,
    version: Out<c_int>,
    profile: Out<c_int>,
) -> bool {
    // SAFETY: the header asks for a terminated string.
    let Some((number, kind)) = enums::parse_version(&unsafe { text::terminated(text) }) else { return false };
    store(version, number);
    store(profile, kind);
    true
}
