//! The intermediate representation: typed values and structured control flow. Nothing here knows
//! GLSL's syntax, or SPIR-V's ids.
//!
//! The rules, which [`verify`] checks:
//!
//! - **Types are logical.** A struct is one type whatever block holds it, and `bool` is `bool`
//!   everywhere. [`layout`] gives offsets and strides; the emitter derives the physical types.
//! - **A body is a flat list.** Markers such as [`Op::If`] and [`Op::EndIf`] bracket its constructs,
//!   so that no pass has to recurse. A value may be used wherever it dominates, as [`Flow`] tells.
//!   Code after a jump is dead, and allowed.
//! - **Pointers are not values.** Variables, [`Op::Access`] and [`Op::Deref`] denote places, and have
//!   the type of what is there. Only loads, stores, accesses, calls and intrinsics take them.
//! - **Arithmetic is SPIR-V's**, with its opcodes and its rules for operand types.
//! - **Float constants are doubles** until they are emitted.
//! - **Code does not depend on the memory model.** Accesses carry their qualifiers, and the emitter spells them
//!   for whichever model the module ends up with.
//! - **Only [`effects`] decides** what may be dropped, moved or speculated.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod access;
mod bits;
mod builder;
mod calls;
mod constants;
mod contents;
mod convert;
mod copy;
mod debug;
mod declared;
mod describe;
mod descriptors;
pub mod effects;
pub mod float;
mod flow;
mod fold;
mod function;
mod input_read;
pub mod layout;
mod live;
mod module;
mod retype;
mod text;
mod types;
mod verify;

pub use access::Access;
pub use builder::Builder;
pub use constants::{ConstId, Constant, ConstantKind, Constants, string_words};
pub use contents::Contents;
pub use debug::{DebugTables, Inlined, Scope};
pub use describe::{describe_layouts, laid_out_structs};
pub use descriptors::carry_formats;
pub use flow::{BasicBlock, BlockId, Flow};
pub use fold::fold;
pub use function::*;
pub use input_read::InputRead;
pub use module::*;
pub use text::Text;
pub use types::*;
pub use verify::{verify, verify_function};
