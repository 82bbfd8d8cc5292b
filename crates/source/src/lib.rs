//! Files, spans, interned names and diagnostics as data. Nothing here knows GLSL.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod arena;
mod diagnostic;
mod files;
pub mod index;
mod names;
mod report;
mod spelling;
mod suggest;

pub use arena::{Arena, Id, List, Pool, make_room};
pub use diagnostic::{Code, Diagnostic, Diagnostics, Label, Severity};
pub use files::{Bytes, File, FileId, Files, Location, Span};
pub use names::{Names, Symbol};
pub use report::{Position, Reported, Reporter, TokenRange, TokenSource};
pub use spelling::Spelling;
pub use suggest::closest;
