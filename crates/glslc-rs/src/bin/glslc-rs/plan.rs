//! What a command line asks for, whichever tool's flags it uses.

use std::path::PathBuf;

use glslc_rs::{Compiler, Stage};

use crate::messages::Style;

#[derive(Default)]
pub struct Plan {
    pub compiler: Compiler,
    pub jobs: Vec<Job>,
    pub product: Product,
    pub style: Option<Style>,
}

/// `-` stands for the standard input or output.
pub struct Job {
    pub input: PathBuf,
    pub stage: Option<Stage>,
    pub output: PathBuf,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Product {
    #[default]
    Binary,
    Preprocessed,
}
