//! The options that only HLSL and Slang have.

use crate::{Compiler, ResourceKind, Stage};

/// The letter of an HLSL register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegisterClass {
    /// `b`: constant buffers.
    ConstantBuffer,
    /// `s`: samplers.
    Sampler,
    /// `t`: textures, and buffers that are only read.
    Texture,
    /// `u`: whatever can be written.
    Unordered,
}

impl Bindable {
    /// Reads the name of a register in space 0, such as `t3`, for one stage or for all.
    pub fn from_register(name: &str, stage: Option<Stage>) -> Option<Self> {
        let (class, number) = (RegisterClass::from_letter(name.chars().next()?)?, name.get(1..)?.parse().ok()?);
        Some(stage.map_or(Self::Register(class, number, 0), |stage| Self::StageRegister(stage, class, number, 0)))
    }
}

impl RegisterClass {
    /// Reads `b`, `s`, `t` or `u`, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let all = [Self::ConstantBuffer, Self::Sampler, Self::Texture, Self::Unordered];
        Some(all["bstu".find(letter.to_ascii_lowercase())?])
    }

    fn to_slang(self) -> slang::RegisterClass {
        match self {
            Self::ConstantBuffer => slang::RegisterClass::ConstantBuffer,
            Self::Sampler => slang::RegisterClass::Sampler,
            Self::Texture => slang::RegisterClass::Texture,
            Self::Unordered => slang::RegisterClass::Unordered,
        }
    }
}

/// How the buffers of HLSL and Slang are laid out, unless their types say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BufferLayout {
    /// As DXC does it for HLSL, and slangc for Slang.
    #[default]
    Native,
    /// std140 for constant buffers, and std430 for the others.
    Glsl,
    /// As in Direct3D. The device needs `scalarBlockLayout`.
    Direct3d,
    /// Each scalar is aligned to its own size. The device needs `scalarBlockLayout`.
    Scalar,
}

/// What [`Compiler::bind`] gives a set and a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bindable {
    /// The resource in a register: its class, its number and its space.
    Register(RegisterClass, u32, u32),
    /// The same, only in the shaders of one stage.
    StageRegister(Stage, RegisterClass, u32, u32),
    /// The buffer of the uniforms that are in no other.
    Globals,
    /// `ResourceDescriptorHeap`
    ResourceHeap,
    /// `SamplerDescriptorHeap`
    SamplerHeap,
}

/// These options have no effect on GLSL. They need the feature `slang`.
impl Compiler {
    /// Compiles this function. By default it is the one that [`entry_point`](Self::entry_point) names, or else the only
    /// one with `[shader(...)]`, or else `main`.
    pub fn source_entry_point(mut self, name: impl Into<String>) -> Self {
        self.slang.entry_point = Some(name.into());
        self
    }

    /// Lets Slang's entry point keep its name in the module, as HLSL's does. By default it is `main` there.
    pub fn keep_entry_point_name(mut self, enable: bool) -> Self {
        self.slang.keeps_name = enable;
        self
    }

    /// Takes what a handle or an index names from the heaps of `VK_EXT_descriptor_heap`, and not from arrays in a set.
    pub fn descriptor_heaps(mut self, enable: bool) -> Self {
        self.slang.uses_descriptor_heaps = enable;
        self
    }

    /// Gives `half` and `min16float` 16 bits in HLSL, as they always have in Slang.
    pub fn hlsl_16bit_types(mut self, enable: bool) -> Self {
        self.slang.has_16_bit_types = enable;
        self
    }

    /// Reads the HLSL of this year. The default is 2021. Before that, `&&`, `||` and `?:` evaluate all their operands.
    /// After it, literals have C's types.
    pub fn hlsl_version(mut self, year: u16) -> Self {
        (self.slang.is_before_2021, self.slang.is_after_2021) = (year < 2021, year > 2021);
        self
    }

    /// Lays out row by row the matrices that name no order.
    pub fn row_major_matrices(mut self, enable: bool) -> Self {
        self.slang.is_row_major = enable;
        self
    }

    /// Chooses how buffers are laid out.
    pub fn buffer_layout(mut self, layout: BufferLayout) -> Self {
        self.slang.layout = match layout {
            BufferLayout::Native => slang::Layout::Native,
            BufferLayout::Glsl => slang::Layout::Glsl,
            BufferLayout::Direct3d => slang::Layout::Direct3d,
            BufferLayout::Scalar => slang::Layout::Scalar,
        };
        self
    }

    /// Lets Slang name GLSL's builtin functions, variables and vectors.
    pub fn allow_glsl(mut self, enable: bool) -> Self {
        self.slang.allows_glsl = enable;
        self
    }

    /// Gives a fragment the `w` of its position as Direct3D does, which is the reciprocal of Vulkan's.
    pub fn invert_w(mut self, enable: bool) -> Self {
        self.slang.invert_w = enable;
        self
    }

    /// Makes HLSL's `SV_VertexID` count from the first vertex of a draw, as Slang's does.
    pub fn subtract_base_vertex(mut self, enable: bool) -> Self {
        self.slang.subtracts_base[0] = enable;
        self
    }

    /// Makes HLSL's `SV_InstanceID` count from the first instance of a draw, as Slang's does.
    pub fn subtract_base_instance(mut self, enable: bool) -> Self {
        self.slang.subtracts_base[1] = enable;
        self
    }

    /// Makes all arithmetic on floats `precise`, so that a driver may neither fuse nor reorder it.
    pub fn precise_arithmetic(mut self, enable: bool) -> Self {
        self.slang.is_all_precise = enable;
        self
    }

    /// Uses the Vulkan memory model.
    pub fn vulkan_memory_model(mut self, enable: bool) -> Self {
        self.slang.uses_memory_model = enable;
        self
    }

    /// Adds `amount` to the registers of a class, in one stage or all, and in one space or all. The last shift that
    /// applies counts.
    pub fn register_shift(
        mut self,
        stage: Option<Stage>,
        class: RegisterClass,
        space: Option<u32>,
        amount: u32,
    ) -> Self {
        self.slang.shifts.push(slang::Shift {
            class: class.to_slang(),
            space,
            stage: stage.map(Stage::to_catalog),
            amount,
        });
        self
    }

    /// Also puts the resources that name no register after the shift of their class.
    pub fn shift_automatic_bindings(mut self, enable: bool) -> Self {
        self.slang.shifts_automatic_bindings = enable;
        self
    }

    /// Gives something a set and a binding. Only `[[vk::binding]]` overrides this.
    pub fn bind(mut self, what: Bindable, set: u32, binding: u32) -> Self {
        let at = slang::Binding { set, binding };
        match what {
            Bindable::Register(class, number, space) | Bindable::StageRegister(_, class, number, space) => {
                let stage = if let Bindable::StageRegister(stage, ..) = what { Some(stage.to_catalog()) } else { None };
                self.slang.placements.push((slang::Register { class: class.to_slang(), number, space }, stage, at));
            }
            Bindable::Globals => self.slang.globals_binding = Some(at),
            Bindable::ResourceHeap => self.slang.heap_bindings[0] = Some(at),
            Bindable::SamplerHeap => self.slang.heap_bindings[1] = Some(at),
        }
        self
    }

    /// A binding base is also a shift, where its kind is a class of registers.
    pub(crate) fn shift_for(self, stage: Option<Stage>, kind: ResourceKind, base: u32) -> Self {
        let class = match kind {
            ResourceKind::Sampler => RegisterClass::Sampler,
            ResourceKind::Texture => RegisterClass::Texture,
            ResourceKind::UniformBuffer => RegisterClass::ConstantBuffer,
            _ => return self,
        };
        self.register_shift(stage, class, None, base).shift_automatic_bindings(true)
    }

    /// With those that GLSL has too.
    pub(crate) fn slang_options(&self, name: &str) -> slang::Options {
        let fallback_stage = suggested_stage(name).map(Stage::to_catalog);
        let entry_point = self.slang.entry_point.clone().or_else(|| self.entry_point.clone());
        let glsl::Options { invert_y, nan_clamp, record_scopes, .. } = self.check;
        let stage = self.stage.map(Stage::to_catalog).or(fallback_stage);
        let default_set = self
            .check
            .interface
            .default_sets
            .iter()
            .rfind(|row| row.0.is_none() || row.0 == stage)
            .map_or(0, |row| row.1);
        slang::Options {
            default_set,
            entry_point,
            fallback_stage,
            invert_y,
            nan_clamp,
            record_scopes,
            ..self.slang.clone()
        }
    }
}

/// The stage in a name such as `a.frag.hlsl`.
pub(crate) fn suggested_stage(name: &str) -> Option<Stage> {
    Stage::from_path(std::path::Path::new(name).file_stem()?)
}
