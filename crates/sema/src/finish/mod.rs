//! What is done to the whole module, once it is built and has no errors.

pub mod adjust;
pub mod depth;
pub mod memory_model;
pub mod precise;
pub mod specialize;
