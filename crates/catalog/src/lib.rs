//! What each version, stage and extension of GLSL provides. Nothing here knows a particular shader.
//!
//! The facts are in `tables/**/*.def`, in the format of `tables/README.md`. The build script expands
//! them into static rows that hold no pointers, so that start-up does no work. A [`Word`] leads from
//! a spelling to everything that it can mean, and each meaning has a [`Gate`].
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

pub mod codes;
mod extension;
mod function;
mod gate;
mod gates;
mod hash;
mod keyword;
mod layout;
mod limits;
mod refusal;
mod rule;
pub mod spv;
mod table;
mod target;
mod types;
mod variable;
mod word;

mod generated {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

pub use extension::{Extension, ExtensionSet};
pub use function::*;
pub use gate::{Gate, Missing};
pub use gates::{Epoch, Gates, Part};
pub use generated::{Feature, limit};
pub use keyword::*;
pub use layout::*;
pub use limits::{ChosenLimit, Limits};
pub use refusal::Refusal;
pub use rule::Construct;
pub use table::{Run, Text};
pub use target::*;
pub use types::*;
pub use variable::*;
pub use word::Word;
