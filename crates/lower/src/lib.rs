//! Builds IR from typed operands: places, operators, conversions, constructors, calls and the catalog's rows.
//! A front end walks its own tree and calls a [`Lowerer`] for each node. Nothing here knows any syntax.
//!
//! The invariants:
//!
//! - **Code is appended in the order of the calls.** An [`Operand`] that is a place has not been read yet.
//! - **A mistake is reported once.** Its result has the error type, which every operation lets through in silence.
//!   The IR is then of no use, and [`Lowerer::finish`] leaves it alone.
//! - **What a language allows comes in as data:** [`Rules`] for its operators and conversions, and the catalog's
//!   gates for what is available. Messages spell types and qualifiers as GLSL does.
//! - **Constants fold as they are built**, but code is only dropped or speculated where [`ir::effects`] allows it.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod access;
mod assign;
mod branch;
mod builtins;
mod call;
mod constants;
mod construct;
mod control;
mod convert;
mod debug;
mod finish;
mod function;
mod handles;
mod heap;
mod lowerer;
mod messages;
mod operand;
mod operators;
mod permission;
mod place;
mod position;
mod precision;
mod reference;
mod rules;
mod state;
mod tensor;
mod uniformity;
mod values;
mod variables;

pub use assign::Purpose;
pub use branch::{Choice, Logical, ShortCircuit};
pub use call::{ImageAccess, Site};
pub use control::{Jump, Switch};
pub use convert::Conversion;
pub use function::OpenFunction;
pub use lowerer::{Lowerer, Mark};
pub use operand::{Heap, Operand, Space, Swizzle, Traits, Variable, VariableId};
pub use rules::{Operator, Rules, Unary};
pub use state::{Options, Parameter, Signature, StageFacts};
pub use variables::Plain;

#[cfg(test)]
mod tests;
