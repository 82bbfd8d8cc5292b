//! Compiles shaders while your crate is built: [`include_glsl!`] to words, and [`include_program!`] to a whole module.

#![warn(missing_docs)]

mod options;
#[cfg(feature = "link")]
mod program;

use std::path::{Path, PathBuf};

use glslc_rs::{Colors, Diagnostic};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::LitStr;
use syn::parse::{ParseStream, Parser};

use crate::options::Options;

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
/// | `target` | `"vulkan1.0"` (the default) to `"vulkan1.4"`, `"webgpu"` or `"opengl"` |
/// | `spirv_version` | `"1.0"` to `"1.6"` |
/// | `define` | `"NAME"` or `"NAME=VALUE"`. May be repeated. |
/// | `include_dir` | A folder. May be repeated. |
/// | `optimization` | `"none"` (the default), `"speed"` or `"size"` |
/// | `debug_info` | `"standard"` (the default), `"none"`, `"lines"` (`-g`), `"non_semantic"` (`-gV`) or `"full"` (`-gVS`) |
#[proc_macro]
pub fn include_glsl(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), &root()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Links one or more stages, and gives the items that `glslc_rs::generate` describes: the words, a struct for each block,
/// and constants for the bindings and locations. This needs the feature `link`, which is on by default.
///
/// ```
/// mod fill {
///     glslc_rs_macros::include_program!(
///         "tests/shaders/fill.comp",
///         include_dir = "tests/shaders",
///         define = "VALUE=7u",
///         derive = "bytemuck::Pod, bytemuck::Zeroable",
///     );
/// }
/// assert_eq!((fill::WORDS[0], fill::bindings::ALL.len()), (0x0723_0203, 1));
/// ```
///
/// The files come first, and then the options of [`include_glsl!`]. `derive` adds traits to the structs. A file in parentheses
/// has options of its own, as in `("scene.slang", entry_point = "vertexMain")`.
#[cfg(feature = "link")]
#[proc_macro]
pub fn include_program(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    program::expand(input.into(), &root()).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn root() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

fn refusal(error: &glslc_rs::Error, span: Span) -> syn::Error {
    syn::Error::new(span, format!("the shader does not compile\n\n{}", error.render(Colors::Plain).trim_end()))
}

fn file_with_options(input: ParseStream) -> syn::Result<(LitStr, Options)> {
    Ok((input.parse()?, options::parse(input)?))
}

fn expand(input: TokenStream, root: &Path) -> syn::Result<TokenStream> {
    let (path, options) = file_with_options.parse2(input)?;
    let module = options::compiler(options.iter(), root)?.compile_file(root.join(path.value()));
    let module = module.map_err(|error| refusal(&error, path.span()))?;
    let (notes, words) = (notes(module.files(), module.warnings(), path.span()), module.words());
    Ok(quote!({
        #notes
        const WORDS: &[u32] = &[#(#words),*];
        WORDS
    }))
}

/// Stable Rust lets a macro neither track a file nor warn, but `include_bytes!` and `deprecated` do.
fn notes(files: &[PathBuf], warnings: &[Diagnostic], span: Span) -> TokenStream {
    let files = files.iter().map(|path| path.to_string_lossy());
    let warnings = warnings.iter().map(|warning| {
        let note = warning.to_string();
        quote_spanned!(span=> const _: () = { #[deprecated(note = #note)] const SHADER: () = (); SHADER };)
    });
    quote!(#(const _: &[u8] = ::core::include_bytes!(#files);)* #(#warnings)*)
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
