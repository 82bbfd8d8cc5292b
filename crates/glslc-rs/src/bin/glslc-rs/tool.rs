//! Whose flags a command line has.

use std::path::Path;

use glslc_rs::Compiler;

use crate::arguments::Arguments;
use crate::messages::Failure;
use crate::plan::{Plan, Request};
use crate::{dxc, glslang, glslc, slangc};

#[derive(Clone, Copy, Default)]
pub enum Tool {
    #[default]
    Glslc,
    Glslang,
    Dxc,
    Slangc,
}

impl Tool {
    /// Windows and macOS find a program's name in any case.
    pub fn named(program: &Path) -> Option<Self> {
        match program.file_stem()?.to_ascii_lowercase().to_str()? {
            "glslc" | "glslc-rs" => Some(Self::Glslc),
            "glslang" | "glslangvalidator" => Some(Self::Glslang),
            "dxc" => Some(Self::Dxc),
            "slangc" => Some(Self::Slangc),
            _ => None,
        }
    }

    /// For a word that may as well be a flag or an input, such as `dxc.hlsl`.
    pub fn named_exactly(word: &Path) -> Option<Self> {
        let is_program = word.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("exe"));
        Self::named(word).filter(|_| is_program && !word.as_os_str().as_encoded_bytes().starts_with(b"-"))
    }

    /// The flags change the options of `compiler`.
    pub fn parse(self, arguments: Arguments, compiler: Compiler) -> Result<Request, Failure> {
        let plan = Plan { compiler, ..Plan::default() };
        match self {
            Self::Glslc => glslc::parse(arguments, plan),
            Self::Glslang => glslang::parse(arguments, plan),
            Self::Dxc => dxc::parse(arguments, plan),
            Self::Slangc => slangc::parse(arguments, plan),
        }
    }
}
