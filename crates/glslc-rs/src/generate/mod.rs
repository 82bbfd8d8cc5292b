//! Writes a Rust module for a program, so that no offset, binding or location is copied by hand. This needs the feature `link`.
//!
//! ```
//! use glslc_rs::{Compiler, Linker, generate::Generator};
//!
//! let shader = "#version 450
//!     layout(binding = 3) buffer Light { float power; vec3 place; };
//!     void main() { power = place.x; }";
//! let program = Linker::new().text(&Compiler::new(), "a.comp", shader).link()?;
//! let source = Generator::new().derive("bytemuck::Pod").derive("bytemuck::Zeroable").source(&program);
//! assert!(source.contains("pub place: [f32; 3],"));
//! # Ok::<(), glslc_rs::Error>(())
//! ```
//!
//! A `build.rs` writes that into `OUT_DIR`, for `include!`. `include_program!` of `glslc-rs-macros` does both.
//!
//! | Item | What it is |
//! |---|---|
//! | `Light` | A `#[repr(C)]` struct for each block, push constant and buffer reference, and each struct in those |
//! | `fields::Light` | The same without padding. `into()` adds it |
//! | `bindings::LIGHT`, `bindings::ALL` | Set, binding, count, `VkDescriptorType` and `VkShaderStageFlags`. A name that stages give to different bindings is `LIGHT_VERT` and `LIGHT_FRAG` |
//! | `push_constants::RANGES` | Offset, size and `VkShaderStageFlags` |
//! | `comp::WORDS`, `ENTRY_POINT`, `STAGE`, `WORKGROUP_SIZE` | In a module for each stage. An only stage's items are also at the top |
//! | `vert::inputs::NAME`, `frag::outputs::NAME` | Location and `VkFormat` |
//! | `comp::Specialization` | The constants, with their defaults and the `ENTRIES` for `VkSpecializationInfo` |
//!
//! | In the shader | In Rust |
//! |---|---|
//! | `bool`, a buffer reference | `u32`, `u64` |
//! | A float of 16 or 8 bits | Its bits, as `u16` or `u8` |
//! | A matrix | An array of its columns, or of its rows if it is stored by those. Each is as long as the stride |
//! | An array whose stride is longer than its element | An array of a struct from `padded`, which converts `From` the element |
//! | An array without a size | An array of length 0. The struct ends where that starts |
//! | The block of a buffer reference | A struct whose size is a multiple of `buffer_reference_align`, as the step of the reference is |
//! | A struct with several layouts | One for each, such as `Light_in_Scene` |
//! | An array or matrix whose last padding holds the next member | Its scalars or bytes, in one flat array |

mod names;
mod pipeline;
mod structs;

use crate::Program;

/// Generated names follow the shader's, and a host uses only some.
const ALLOWED: &str = "#[allow(missing_docs, non_camel_case_types, non_snake_case, unreachable_pub, unused, \
    unused_qualifications, clippy::all, clippy::nursery, clippy::pedantic)]";

/// The options for a generated module.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Generator {
    derives: Vec<String>,
}

impl Generator {
    /// A generator whose structs are `Clone`, `Copy`, `Debug` and `PartialEq`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Derives a further trait for each struct that lies in a buffer. None has implicit padding, so `bytemuck::Pod` works.
    /// The path starts at a crate, since it is also used in inner modules.
    pub fn derive(mut self, path: impl Into<String>) -> Self {
        self.derives.push(path.into());
        self
    }

    /// The items of the module. They need Rust 1.77 and the edition 2021, and no other crate than those of the derives.
    pub fn source(&self, program: &Program) -> String {
        let derives = ["Clone, Copy, Debug, PartialEq"].into_iter().chain(self.derives.iter().map(String::as_str));
        let (derives, whole) = (derives.collect::<Vec<_>>().join(", "), program.reflection());
        let mut items = structs::items(whole, &derives);
        items.extend([pipeline::bindings(whole), pipeline::push_constants(whole)]);
        items.extend(
            program
                .modules()
                .iter()
                .zip(&whole.stages)
                .map(|(module, own)| pipeline::stage(module.words(), own, &derives)),
        );
        if let [only] = &whole.stages[..] {
            items.push(format!("pub use self::{}::*;\n", only.stage.extension()));
        }
        items.iter().map(|item| format!("{ALLOWED}\n{item}")).collect::<Vec<_>>().join("\n")
    }
}

/// Wraps items in `head { ... }`.
fn braced(head: &str, body: impl IntoIterator<Item = String>) -> String {
    let lines = |item: String| item.lines().map(|line| format!("    {line}\n")).collect::<String>();
    format!("{head} {{\n{}}}\n", body.into_iter().map(lines).collect::<String>())
}
