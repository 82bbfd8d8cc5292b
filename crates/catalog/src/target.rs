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
    /// Also that of the desktop versions from before there were profiles.
    Core,
    Es,
    Compatibility,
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
    pub const ES_100: Self = Self { number: 100, profile: Profile::Es };

    /// Reads the number and the profile of a `#version`, or says what is wrong with them and gives the nearest version.
    pub fn new(number: u16, profile: Option<&str>) -> Result<Self, (Self, String)> {
        let version = |profile| Self { number, profile };
        let (es, core) = (version(Profile::Es), version(Profile::Core));
        Err(match (number, profile) {
            (100, None) | (300 | 310 | 320, Some("es")) => return Ok(es),
            (110 | 120 | 130 | 140, None) => return Ok(core),
            (100, _) => (es, "version 100 takes no profile".to_owned()),
            (110 | 120 | 130 | 140, _) => (core, format!("version {number} takes no profile")),
            (300 | 310 | 320, _) => (es, format!("version {number} needs the profile `es`")),
            (150 | 330 | 400 | 410 | 420 | 430 | 440 | 450 | 460, _) => match profile {
                None | Some("core") => return Ok(core),
                Some("compatibility") => return Ok(version(Profile::Compatibility)),
                Some("es") => (core, "only versions 300, 310 and 320 have the profile `es`".to_owned()),
                Some(other) => (core, format!("there is no profile `{other}`; use `core`, `compatibility` or `es`")),
            },
            _ => (Self { number: 450, ..core }, format!("there is no GLSL version {number}")),
        })
    }

    /// The nearest version that can be compiled for `api`.
    pub fn supported_by(self, api: Api) -> Self {
        match api {
            Api::RelaxedVulkan | Api::OpenGlSource => self,
            _ if self.is_es() => Self { number: self.number.max(310), ..self },
            Api::Vulkan => Self { number: self.number.max(140), profile: Profile::Core },
            Api::OpenGl => Self { number: self.number.max(330), profile: Profile::Core },
        }
    }

    pub fn is_es(self) -> bool {
        self.profile == Profile::Es
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Vulkan,
    /// Vulkan, for shaders that were written for OpenGL.
    RelaxedVulkan,
    /// OpenGL, through SPIR-V.
    OpenGl,
    /// OpenGL, whose driver gets the text. No module is written.
    OpenGlSource,
}

impl Api {
    pub const ALL: [Self; 4] = [Self::Vulkan, Self::OpenGl, Self::RelaxedVulkan, Self::OpenGlSource];

    pub fn name(self) -> &'static str {
        if self.is_vulkan() { "Vulkan" } else { "OpenGL" }
    }

    pub fn is_vulkan(self) -> bool {
        matches!(self, Self::Vulkan | Self::RelaxedVulkan)
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let profile = match self.profile {
            Profile::Es if self.number > 100 => " es",
            Profile::Compatibility => " compatibility",
            _ => "",
        };
        write!(f, "{}{profile}", self.number)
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
