//! From bytes to tokens: the lexer, directives, macros, includes and the state of `#extension`.
//! Nothing here knows the grammar.
//!
//! A token's index in [`Tokens`] is its [`source::Position`] for all later stages. Includes and macros move
//! bytes around, so everything positional, above all `#extension`, goes by that index.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod cache;
mod continuation;
mod directive;
mod extensions;
mod lexed;
mod lexer;
mod literal;
mod loader;
mod macros;
mod preprocessor;
mod print;
mod reader;
mod record;
mod tokens;

pub use cache::TokenCache;
pub use directive::directive_names;
pub use extensions::Extensions;
pub use lexer::{Kind, scan};
pub use literal::{Literal, LiteralError, unescape};
pub use loader::{Imported, Loader};
pub use print::print;
pub use record::Recorder;
pub use tokens::{Token, Tokens, Vocabulary};

use std::cell::RefCell;

use catalog::{Dialect, Language, Part, Stage, Target, Version};
use smallvec::SmallVec;
use source::index::{Cursor, Index};
use source::{Diagnostics, Files};

pub mod limits {
    pub const INPUT_BYTES: usize = 64 << 20;
    pub const INCLUDE_DEPTH: usize = 200;
    pub const INCLUDES: usize = 100_000;
    /// For parentheses, blocks, macro calls and everything else that nests.
    pub const NESTING: usize = 256;
    pub const TOKENS: usize = 12_000_000;
    /// Tokens that all macro calls together may read and produce.
    pub const EXPANSION: usize = 12_000_000;
    /// What each byte of input adds to that, so that a long shader is not taken for a runaway one.
    pub const EXPANSION_PER_BYTE: usize = 8;
    pub const NAME_LENGTH: usize = 1024;
}

pub struct Input<'a> {
    pub name: &'a str,
    pub text: &'a [u8],
    pub language: Language,
    /// Overrides `#pragma shader_stage`.
    pub stage: Option<Stage>,
    /// Applies if there is no such pragma.
    pub default_stage: Option<Stage>,
    pub target: Target,
    /// Overrides `#version`.
    pub forced_version: Option<Version>,
    /// Applies if there is no `#version`, which is otherwise an error.
    pub default_version: Option<Version>,
    /// Read as if it stood after `#version`.
    pub preamble: &'a str,
    pub include_needs_extension: bool,
    /// Whether `__FILE__` is a name in place of a number, as it is in the text that glslc prints.
    pub file_is_named: bool,
    /// Macros as `(name, replacement)`; no replacement removes the macro.
    pub macros: &'a [(String, Option<String>)],
    /// Serves what is included or imported, and the shader itself if that is a file.
    pub cache: Option<&'a TokenCache>,
    pub is_file: bool,
    pub reader: Readership<'a>,
}

/// Whom a shader is read for.
#[derive(Clone, Copy, Debug, Default)]
pub enum Readership<'a> {
    #[default]
    Compiler,
    /// The unit gets an index, and reading goes on after a missing file.
    Editor(Option<&'a Cursor>),
}

impl<'a> Input<'a> {
    /// A shader with no options.
    pub fn new(name: &'a str, text: &'a [u8], stage: Stage, target: Target) -> Self {
        Self {
            name,
            text,
            language: Language::Glsl,
            stage: Some(stage),
            default_stage: None,
            target,
            forced_version: None,
            default_version: None,
            preamble: "",
            include_needs_extension: false,
            file_is_named: false,
            macros: &[],
            cache: None,
            is_file: false,
            reader: Readership::Compiler,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncludeStyle {
    Quoted,
    Angled,
    /// A module, which is looked for like a quoted file, once the file that names it has been read.
    Import,
}

pub struct IncludeRequest<'a> {
    pub path: &'a str,
    pub style: IncludeStyle,
    /// The name of the file that holds the directive.
    pub from: &'a str,
    pub depth: usize,
}

#[derive(Clone)]
pub struct Included {
    pub name: String,
    /// Equal for two includes of one file, however they spell it.
    pub identity: String,
    pub text: source::Bytes,
}

/// Finds an included file, or says why it cannot.
pub type Includer<'a> = &'a mut dyn FnMut(&IncludeRequest) -> Result<Included, String>;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Pragmas: u8 {
        const VULKAN_MEMORY_MODEL = 1;
        const STORAGE_BUFFER = 1 << 1;
        const VARIABLE_POINTERS = 1 << 2;
        const REPLICATED_COMPOSITES = 1 << 3;
        const INVARIANT_ALL = 1 << 4;
        const INDEXING_64 = 1 << 5;
    }
}

/// A shader after preprocessing.
pub struct Unit {
    pub files: Files,
    pub tokens: Tokens,
    pub vocabulary: Vocabulary,
    pub language: Language,
    /// It has the latest version of the parts, and all the extensions that they ever enable.
    pub dialect: Dialect,
    /// At least one. Imports and libraries are not among them.
    pub parts: SmallVec<[Part; 1]>,
    pub has_stage: bool,
    pub extensions: Extensions,
    pub pragmas: Pragmas,
    /// Each `#pragma pack_matrix`, and whether it says `row_major`.
    pub matrix_orders: Vec<(source::Position, bool)>,
    /// Each lint that a pragma allows, with the token after that pragma.
    pub allowed_lints: Vec<(source::Position, source::Code)>,
    /// Each `#version` in another language than GLSL.
    pub glsl_versions: Vec<source::Position>,
    /// Whether an error made the rest of the input unreadable, so that checking it would only add noise.
    pub is_truncated: bool,
    /// Only for an editor. Later stages add to it through a [`Recorder`].
    pub index: Option<Box<RefCell<Index>>>,
    /// The directives that a compiler still needs after preprocessing.
    kept: SmallVec<[print::KeptDirective; 4]>,
}

impl Unit {
    /// Enables an extension from the first token on, whatever the directives say.
    pub fn assume_extension(&mut self, extension: catalog::Extension) {
        if self.extensions.assume(extension) {
            let parts = self.parts.iter_mut().map(|part| &mut part.dialect);
            parts.chain([&mut self.dialect]).for_each(|dialect| dialect.extensions.set(extension, true));
            extension.implies().iter().for_each(|&implied| self.assume_extension(implied));
        }
    }
}

pub fn preprocess(input: &Input, includer: Includer, diagnostics: &mut Diagnostics) -> Unit {
    Loader::new(input, includer, diagnostics).finish()
}

#[cfg(test)]
mod tests;
