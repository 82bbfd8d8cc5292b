//! What keeps a module from being written.

/// SPIR-V cannot express the module.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{problem}")]
pub struct Error {
    pub problem: Problem,
    /// The token that was being emitted, if one is to blame.
    pub at: Option<u32>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Problem {
    #[error("the shader is past SPIR-V's limit of {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("this access needs an alignment of {needed}, but its reference only promises {promised}")]
    Misaligned { needed: u32, promised: u32 },
}
