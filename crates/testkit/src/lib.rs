//! What the tests and xtask share: finding shaders, running tools, and comparing SPIR-V modules.
//!
//! Nothing here depends on the compiler, so that a fault in it cannot hide itself.

mod describe;
mod effects;
mod facts;
mod module;
mod operands;
mod shader;
mod tools;

pub use facts::Facts;
pub use module::{Instruction, Module, literal_string};
pub use shader::{Shader, check_each, repository};
pub use tools::{Outcome, compile, validate};
