//! The typed values of a [`Compiler`](crate::Compiler)'s options.

use std::path::Path;

macro_rules! stages {
    ($($name:ident $extension:literal,)*) => {
        /// A stage of a pipeline.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum Stage {
            $(#[doc = concat!("The stage of `.", $extension, "` files.")] $name,)*
        }

        impl Stage {
            /// The file extension that stands for this stage, such as `frag`.
            pub fn extension(self) -> &'static str {
                match self { $(Self::$name => $extension,)* }
            }

            pub(crate) fn to_catalog(self) -> catalog::Stage {
                match self { $(Self::$name => catalog::Stage::$name,)* }
            }

            pub(crate) fn from_catalog(stage: catalog::Stage) -> Self {
                match stage { $(catalog::Stage::$name => Self::$name,)* }
            }
        }
    };
}

stages! {
    Vertex "vert",
    TessControl "tesc",
    TessEvaluation "tese",
    Geometry "geom",
    Fragment "frag",
    Compute "comp",
    Task "task",
    Mesh "mesh",
    RayGeneration "rgen",
    Intersection "rint",
    AnyHit "rahit",
    ClosestHit "rchit",
    Miss "rmiss",
    Callable "rcall",
}

impl Stage {
    /// Reads a name that `#pragma shader_stage` or `[shader(...)]` takes, such as `fragment`, `frag` or `pixel`.
    pub fn from_name(name: &str) -> Option<Self> {
        catalog::Stage::from_hlsl_name(name).map(Self::from_catalog)
    }

    /// The stage that a path's last extension stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?.to_str()?;
        Self::from_name(extension).filter(|stage| stage.extension() == extension)
    }
}

/// The language that a shader is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// GLSL, as glslang reads it.
    #[default]
    Glsl,
    /// HLSL, as DXC compiles it for Vulkan. This needs the feature `slang`.
    Hlsl,
    /// Slang. This needs the feature `slang`.
    Slang,
}

impl Language {
    /// Reads `glsl`, `hlsl` or `slang`.
    pub fn from_name(name: &str) -> Option<Self> {
        [("glsl", Self::Glsl), ("hlsl", Self::Hlsl), ("slang", Self::Slang)]
            .into_iter()
            .find(|row| row.0 == name)
            .map(|row| row.1)
    }

    /// The language that a path's last extension names.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        Self::from_name(path.as_ref().extension()?.to_str()?)
    }

    pub(crate) fn to_catalog(self) -> catalog::Language {
        match self {
            Self::Glsl => catalog::Language::Glsl,
            Self::Hlsl => catalog::Language::Hlsl,
            Self::Slang => catalog::Language::Slang,
        }
    }
}

/// The API that will load the module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Vulkan 1.0, with SPIR-V 1.0.
    #[default]
    Vulkan1_0,
    /// Vulkan 1.1, with SPIR-V 1.3.
    Vulkan1_1,
    /// Vulkan 1.2, with SPIR-V 1.5.
    Vulkan1_2,
    /// Vulkan 1.3, with SPIR-V 1.6.
    Vulkan1_3,
    /// Vulkan 1.4, with SPIR-V 1.6.
    Vulkan1_4,
    /// OpenGL 4.5 with `GL_ARB_gl_spirv`, with SPIR-V 1.0.
    OpenGl,
    /// OpenGL, OpenGL ES or WebGL, whose driver gets the text. Every version of GLSL has its own rules here. Such
    /// shaders can be checked and linked, but give no modules.
    OpenGlSource,
    /// wgpu, with SPIR-V 1.3. The language is Vulkan's, and the module has only forms that naga reads. A combined sampler
    /// `map` becomes a texture at its own binding and `map_sampler` at 500 more, and reflection has both.
    /// This needs the feature `webgpu`.
    WebGpu,
}

impl Target {
    /// Reads a name that `--target-env` takes, such as `vulkan1.2` or `opengl`.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "vulkan" | "vulkan1.0" => Self::Vulkan1_0,
            "vulkan1.1" => Self::Vulkan1_1,
            "vulkan1.2" => Self::Vulkan1_2,
            "vulkan1.3" => Self::Vulkan1_3,
            "vulkan1.4" => Self::Vulkan1_4,
            "opengl" | "opengl4.5" => Self::OpenGl,
            "opengl-source" => Self::OpenGlSource,
            "webgpu" => Self::WebGpu,
            _ => return None,
        })
    }

    pub(crate) fn to_catalog(self, spirv: Option<SpirvVersion>, is_relaxed: bool) -> catalog::Target {
        let api = match self {
            Self::OpenGl => catalog::Api::OpenGl,
            Self::OpenGlSource => catalog::Api::OpenGlSource,
            _ if is_relaxed => catalog::Api::RelaxedVulkan,
            _ => catalog::Api::Vulkan,
        };
        let spirv = spirv.unwrap_or(match self {
            Self::Vulkan1_0 | Self::OpenGl => SpirvVersion::V1_0,
            Self::Vulkan1_1 | Self::WebGpu => SpirvVersion::V1_3,
            Self::Vulkan1_2 => SpirvVersion::V1_5,
            // Without a module, nothing lacks a version of SPIR-V.
            Self::Vulkan1_3 | Self::Vulkan1_4 | Self::OpenGlSource => SpirvVersion::V1_6,
        });
        catalog::Target { api, spirv: catalog::SpirvVersion(spirv as u8) }
    }
}

/// A version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SpirvVersion {
    /// SPIR-V 1.0.
    V1_0,
    /// SPIR-V 1.1.
    V1_1,
    /// SPIR-V 1.2.
    V1_2,
    /// SPIR-V 1.3.
    V1_3,
    /// SPIR-V 1.4.
    V1_4,
    /// SPIR-V 1.5.
    V1_5,
    /// SPIR-V 1.6.
    V1_6,
}

impl SpirvVersion {
    /// Reads a version number, such as `1.4`.
    pub fn from_name(name: &str) -> Option<Self> {
        let [b'1', b'.', digit @ b'0'..=b'6'] = name.as_bytes() else { return None };
        let all = [Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4, Self::V1_5, Self::V1_6];
        Some(all[usize::from(digit - b'0')])
    }
}

/// Which warnings are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warnings {
    /// None, as with `-w`.
    Off,
    /// Those that glslc gives too.
    #[default]
    Standard,
    /// Also what is legal but probably a mistake, as with `-Wall`.
    All,
}

/// A version of GLSL with its profile, as `#version` gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlslVersion(pub(crate) catalog::Version);

impl GlslVersion {
    /// Reads a name that `-std` takes, such as `450`, `450core`, `310es` or `120`. Not every target has every version.
    pub fn from_name(name: &str) -> Option<Self> {
        let (number, profile) = name.split_at_checked(3)?;
        let (number, profile) = match (number.parse().ok()?, profile) {
            (number @ (300 | 310 | 320), "") => (number, Some("es")),
            (number @ 100, "es") | (number @ 140, "core") | (number, "") => (number, None),
            (number, profile) => (number, Some(profile)),
        };
        catalog::Version::new(number, profile).ok().map(Self)
    }
}

/// The resources that one [binding base](crate::Compiler::binding_base) applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResourceKind {
    /// `sampler`
    Sampler,
    /// `texture2D` and its kin, and `subpassInput`.
    Texture,
    /// `sampler2D` and its kin.
    CombinedSampler,
    /// `image2D` and its kin.
    Image,
    /// A `uniform` block.
    UniformBuffer,
    /// A `buffer` block.
    StorageBuffer,
    /// `accelerationStructureEXT`
    AccelerationStructure,
}

impl ResourceKind {
    pub(crate) fn to_interface(self) -> glsl::ResourceKind {
        match self {
            Self::Sampler => glsl::ResourceKind::Sampler,
            Self::Texture => glsl::ResourceKind::Texture,
            Self::CombinedSampler => glsl::ResourceKind::CombinedSampler,
            Self::Image => glsl::ResourceKind::Image,
            Self::UniformBuffer => glsl::ResourceKind::UniformBuffer,
            Self::StorageBuffer => glsl::ResourceKind::StorageBuffer,
            Self::AccelerationStructure => glsl::ResourceKind::AccelerationStructure,
        }
    }
}
