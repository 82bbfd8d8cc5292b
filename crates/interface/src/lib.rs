//! What a pipeline sees of a shader: its inputs, outputs and resources, and its stage's settings. A front end gives
//! [`Declarations`] each global as plain data, and gets an [`Interface`] in the end. Nothing here knows any syntax,
//! or builds any code.
//!
//! The invariants:
//!
//! - **What is explicit is checked and decorated at once**, so that a conflict is reported at the later declaration.
//! - **What is automatic is given out last**, by [`Interface::assign`], or by `link` for several stages. Until then no such global has a location or
//!   a binding, and the value borrows nothing.
//! - **A global is added even if its declaration is wrong**, so that its uses can still be checked.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod assign;
mod builtins;
mod declarations;
mod declared;
mod extents;
mod feedback;
mod layout;
#[cfg(feature = "link")]
pub mod link;
mod locations;
mod model;
mod modes;
mod offsets;
mod options;
mod payloads;
mod qualifiers;
mod resources;
mod settings;
mod shared;
mod varyings;

pub use assign::Interface;
pub use builtins::Builtins;
pub use declarations::Declarations;
pub use declared::{Declared, DeclaredMember, settle_length};
pub use layout::{LayoutEntry, LayoutList};
pub use model::choose_execution_model;
pub use modes::Ending;
pub use offsets::check_offsets;
pub use options::{BindingBase, Options, ResourceKind};
pub use qualifiers::{Flags, Qualifiers, Spelled};
pub use settings::{Settings, final_entries};
pub use varyings::{arrayed_extent, check_auxiliary, check_invariant, make_invariant};

#[cfg(test)]
mod tests;
