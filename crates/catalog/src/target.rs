//! What a shader is compiled as and for: its stage, its language version and its environment.

use crate::spv::Needs;
use crate::table::Row;
use crate::{ExtensionSet, Gate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
}

impl Stage {
    /// Each stage with its file extension, which is also its name in the tables, and its name in prose.
    pub const ALL: [(Stage, &str, &str); 14] = [
        (Stage::Vertex, "vert", "vertex"),
        (Stage::TessControl, "tesc", "tessellation control"),
        (Stage::TessEvaluation, "tese", "tessellation evaluation"),
        (Stage::Geometry, "geom", "geometry"),
        (Stage::Fragment, "frag", "fragment"),
        (Stage::Compute, "comp", "compute"),
        (Stage::Task, "task", "task"),
        (Stage::Mesh, "mesh", "mesh"),
        (Stage::RayGeneration, "rgen", "ray generation"),
        (Stage::Intersection, "rint", "intersection"),
        (Stage::AnyHit, "rahit", "any-hit"),
        (Stage::ClosestHit, "rchit", "closest-hit"),
        (Stage::Miss, "rmiss", "miss"),
        (Stage::Callable, "rcall", "callable"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    /// "a vertex shader", "an any-hit shader".
    pub fn with_article(self) -> String {
        let article = if self.name().starts_with(['a', 'i']) { "an" } else { "a" };
        format!("{article} {} shader", self.name())
    }

    /// Reads a file extension, or a name that `-fshader-stage` and `#pragma shader_stage` take.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "tesscontrol" => Some(Self::TessControl),
            "tesseval" => Some(Self::TessEvaluation),
            "raygen" => Some(Self::RayGeneration),
            "intersect" => Some(Self::Intersection),
            "anyhit" => Some(Self::AnyHit),
            "closest" | "closesthit" => Some(Self::ClosestHit),
            _ => Self::ALL.iter().find(|(_, short, long)| name == *short || name == *long).map(|row| row.0),
        }
    }

    /// Also reads the names that HLSL and Slang have for the stages.
    pub fn from_hlsl_name(name: &str) -> Option<Self> {
        Self::from_name(match name {
            "pixel" => "frag",
            "hull" => "tesc",
            "domain" => "tese",
            "amplification" => "task",
            "raygeneration" => "rgen",
            "intersection" => "rint",
            "miss" => "rmiss",
            "callable" => "rcall",
            name => name,
        })
    }

    pub fn has_workgroups(self) -> bool {
        matches!(self, Self::Compute | Self::Task | Self::Mesh)
    }

    pub fn traces_rays(self) -> bool {
        self as u8 >= Self::RayGeneration as u8
    }

    /// The ways to compile this stage, of which the first that is available applies.
    pub fn models(self) -> impl Iterator<Item = &'static StageModel> + Clone {
        StageModel::table().iter().filter(move |model| model.stage == self)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StageModel {
    pub stage: Stage,
    pub model: spirv::ExecutionModel,
    pub gate: Gate,
    pub needs: Needs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    Core,
    Es,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    Glsl,
    Hlsl,
    Slang,
}

/// What `#version` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    pub number: u16,
    pub profile: Profile,
}

impl Version {
    pub fn is_es(self) -> bool {
        self.profile == Profile::Es
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Vulkan,
    OpenGl,
}

impl Api {
    pub fn name(self) -> &'static str {
        if self == Self::Vulkan { "Vulkan" } else { "OpenGL" }
    }
}

/// SPIR-V 1.x, by its minor number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpirvVersion(pub u8);

impl SpirvVersion {
    pub const V1_0: Self = Self(0);
    pub const V1_1: Self = Self(1);
    pub const V1_2: Self = Self(2);
    pub const V1_3: Self = Self(3);
    pub const V1_4: Self = Self(4);
    pub const V1_5: Self = Self(5);
    pub const V1_6: Self = Self(6);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub api: Api,
    pub spirv: SpirvVersion,
}

/// Everything that decides whether a [`Gate`] is open.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub version: Version,
    pub stage: Stage,
    pub target: Target,
    pub extensions: ExtensionSet,
}
