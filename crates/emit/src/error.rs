//! What keeps a module from being written.

use std::fmt;

/// SPIR-V cannot express the module.
#[derive(Clone, Copy, Debug)]
pub struct Error {
    pub problem: Problem,
    /// The token that was being emitted, if one is to blame.
    pub at: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Problem {
    TooMany { what: &'static str, limit: usize },
    Misaligned { needed: u32, promised: u32 },
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooMany { what, limit } => write!(f, "the shader is past SPIR-V's limit of {limit} {what}"),
            Self::Misaligned { needed, promised } => {
                write!(f, "this access needs an alignment of {needed}, but its reference only promises {promised}")
            }
        }
    }
}
