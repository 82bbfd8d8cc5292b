//! [`include_glsl!`] compiles a shader while your crate is built.

#![warn(missing_docs)]

use std::path::{Path, PathBuf};

use glslc_rs::{Colors, Compiler, DebugInfo, Module, Optimization, SpirvVersion, Stage, Target};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Ident, LitStr, Token};

/// Compiles a file of GLSL, HLSL or Slang to SPIR-V, as a `&'static [u32]`.
///
/// ```
/// const FILL: &[u32] = glslc_rs_macros::include_glsl!(
///     "tests/shaders/fill.comp",
///     target = "vulkan1.2",
///     include_dir = "tests/shaders",
///     define = "VALUE=7u",
/// );
/// assert_eq!(FILL[0], 0x0723_0203);
/// ```
///
/// Paths are relative to the folder of the crate's `Cargo.toml`. The crate is rebuilt when the shader or
/// a file that it includes changes. The shader's errors and warnings become the crate's.
///
/// | Option | Value |
/// |---|---|
/// | `stage` | `"vert"`, `"frag"`, `"comp"` and so on. The default comes from the file. |
/// | `language` | `"glsl"`, `"hlsl"` or `"slang"`. The default comes from the file. |
/// | `entry_point` | The entry point's name in the module. In HLSL and Slang, also the function to compile. |
/// | `target` | `"vulkan1.0"` (the default) to `"vulkan1.4"`, or `"opengl"` |
/// | `spirv_version` | `"1.0"` to `"1.6"` |
/// | `define` | `"NAME"` or `"NAME=VALUE"`. May be repeated. |
/// | `include_dir` | A folder. May be repeated. |
/// | `optimization` | `"none"` (the default), `"speed"` or `"size"` |
/// | `debug_info` | `"standard"` (the default), `"none"`, `"lines"` (`-g`), `"non_semantic"` (`-gV`) or `"full"` (`-gVS`) |
#[proc_macro]
pub fn include_glsl(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    expand(input.into(), &root).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(input: TokenStream, root: &Path) -> syn::Result<TokenStream> {
    let (path, compiler) = (|input: ParseStream| parse(input, root)).parse2(input)?;
    match compiler.compile_file(root.join(path.value())) {
        Ok(module) => Ok(to_tokens(&module, path.span())),
        Err(error) => {
            let message = format!("the shader does not compile\n\n{}", error.render(Colors::Plain).trim_end());
            Err(syn::Error::new(path.span(), message))
        }
    }
}

fn parse(input: ParseStream, root: &Path) -> syn::Result<(LitStr, Compiler)> {
    let (path, mut compiler) = (input.parse()?, Compiler::new());
    while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
        let name = input.parse()?;
        input.parse::<Token![=]>()?;
        compiler = with_option(compiler, &name, &input.parse()?, root)?;
    }
    Ok((path, compiler))
}

fn with_option(compiler: Compiler, name: &Ident, literal: &LitStr, root: &Path) -> syn::Result<Compiler> {
    let value = literal.value();
    let (compiler, expected) = match &*name.to_string() {
        "include_dir" => return Ok(compiler.include_dir(root.join(value))),
        "define" => {
            let (name, value) = value.split_once('=').unwrap_or((&value, ""));
            return Ok(compiler.define(name, value));
        }
        "entry_point" => return Ok(compiler.entry_point(value)),
        "language" => {
            (glslc_rs::Language::from_name(&value).map(|language| compiler.language(language)), "glsl, hlsl or slang")
        }
        "stage" => (Stage::from_name(&value).map(|stage| compiler.stage(stage)), "a stage, such as vert or frag"),
        "target" => (Target::from_name(&value).map(|target| compiler.target(target)), "vulkan1.0 to 1.4, or opengl"),
        "spirv_version" => {
            (SpirvVersion::from_name(&value).map(|version| compiler.spirv_version(version)), "1.0 to 1.6")
        }
        "optimization" => (optimization(&value).map(|goal| compiler.optimization(goal)), "none, speed or size"),
        "debug_info" => {
            (debug_info(&value).map(|info| compiler.debug_info(info)), "none, standard, lines, non_semantic or full")
        }
        _ => {
            let options =
                "stage, language, entry_point, target, spirv_version, define, include_dir, optimization or debug_info";
            return Err(syn::Error::new(name.span(), format!("there is no option `{name}`: expected {options}")));
        }
    };
    compiler.ok_or_else(|| syn::Error::new(literal.span(), format!("expected {expected}")))
}

fn optimization(name: &str) -> Option<Optimization> {
    match name {
        "none" => Some(Optimization::None),
        "speed" => Some(Optimization::Speed),
        "size" => Some(Optimization::Size),
        _ => None,
    }
}

fn debug_info(name: &str) -> Option<DebugInfo> {
    match name {
        "none" => Some(DebugInfo::None),
        "standard" => Some(DebugInfo::Standard),
        "lines" => Some(DebugInfo::Lines),
        "non_semantic" => Some(DebugInfo::NonSemantic),
        "full" => Some(DebugInfo::NonSemanticWithSource),
        _ => None,
    }
}

/// Stable Rust lets a macro neither track a file nor warn, but `include_bytes!` and `deprecated` do.
fn to_tokens(module: &Module, span: Span) -> TokenStream {
    let (files, words) = (module.files().iter().map(|path| path.to_string_lossy()), module.words());
    let warnings = module.warnings().iter().map(|warning| {
        let note = warning.to_string();
        quote_spanned!(span=> const _: () = { #[deprecated(note = #note)] const SHADER: () = (); SHADER };)
    });
    quote!({
        #(const _: &[u8] = ::core::include_bytes!(#files);)*
        #(#warnings)*
        const WORDS: &[u32] = &[#(#words),*];
        WORDS
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(input: TokenStream) -> String {
        expand(input, Path::new("tests")).map_or_else(|error| error.to_string(), |tokens| tokens.to_string())
    }

    #[test]
    fn included_files_are_tracked() {
        let code = expanded(quote!("shaders/fill.comp", include_dir = "shaders", define = "VALUE=1"));
        assert!(code.contains("fill.comp\")") && code.contains("size.glsl\")"), "{code}");
    }

    #[test]
    fn errors_name_the_line_of_the_shader_or_the_wrong_option() {
        let message = expanded(quote!("shaders/fill.comp", include_dir = "shaders"));
        assert!(message.contains("fill.comp:6:49") && message.contains("`VALUE`"), "{message}");
        assert!(expanded(quote!("a.comp", stage = "texel")).starts_with("expected a stage"));
        assert!(expanded(quote!("a.comp", kind = "vert")).starts_with("there is no option `kind`"));
    }
}
