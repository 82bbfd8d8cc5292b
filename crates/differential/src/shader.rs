//! A shader, with what it is compiled for.

use catalog::{Api, SpirvVersion, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    OpenGl,
    Vulkan1_0,
    Vulkan1_1,
    Vulkan1_2,
    Vulkan1_3,
    Vulkan1_4,
}

impl Target {
    pub const ALL: [Self; 6] =
        [Self::OpenGl, Self::Vulkan1_0, Self::Vulkan1_1, Self::Vulkan1_2, Self::Vulkan1_3, Self::Vulkan1_4];

    /// The name that both the compilers and the validator take.
    pub fn name(self) -> &'static str {
        ["opengl4.5", "vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4"][self as usize]
    }

    pub fn flag(self) -> String {
        format!("--target-env={}", self.name())
    }

    pub fn in_catalog(self) -> catalog::Target {
        let api = if self == Self::OpenGl { Api::OpenGl } else { Api::Vulkan };
        catalog::Target { api, spirv: SpirvVersion([0, 0, 3, 5, 6, 6][self as usize]) }
    }
}

#[derive(Clone, Debug)]
pub struct Shader {
    pub stage: Stage,
    pub target: Target,
    pub text: String,
}

impl Shader {
    pub fn file_extension(&self) -> &'static str {
        Stage::ALL[self.stage as usize].1
    }
}
