//! The options that only HLSL and Slang have, and the few that they share with GLSL.

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whether a file without one clear entry point is checked all the same. It gives no module.
    pub is_partial: bool,
    /// The function that is compiled. Without one it is the only one that has a stage, or else `main`.
    pub entry_point: Option<String>,
    /// Whether `half` and `min16float` have 16 bits in HLSL.
    pub has_16_bit_types: bool,
    /// Before HLSL 2021, `&&`, `||` and `?:` evaluate all their operands.
    pub is_before_2021: bool,
    /// After HLSL 2021 a literal has its type from the start, as in C.
    pub is_after_2021: bool,
    pub is_row_major: bool,
    pub layout: Layout,
    /// Makes GLSL's builtin functions and types visible.
    pub allows_glsl: bool,
    pub invert_y: bool,
    /// Gives a fragment the reciprocal of its position's `w`, as Direct3D does.
    pub invert_w: bool,
    /// Takes the base away from `SV_VertexID`, and from `SV_InstanceID`, in HLSL.
    pub subtracts_base: [bool; 2],
    /// The last that applies counts.
    pub shifts: Vec<Shift>,
    /// Whether a resource without a register is also put after the shift of its class.
    pub shifts_automatic_bindings: bool,
    /// Each for one stage, or for all.
    pub placements: Vec<(Register, Option<catalog::Stage>, Binding)>,
    /// Where the buffer of the loose uniforms goes.
    pub globals_binding: Option<Binding>,
    /// Where the heaps of resources and of samplers go.
    pub heap_bindings: [Option<Binding>; 2],
    /// The set of whatever names none.
    pub default_set: u32,
    pub uses_memory_model: bool,
    pub uses_descriptor_heaps: bool,
    pub nan_clamp: bool,
    /// Whether all arithmetic on floats is `precise`.
    pub is_all_precise: bool,
    /// Whether the resources that no code uses are in the module.
    pub keeps_bindings: bool,
    /// The stage if nothing else gives one.
    pub fallback_stage: Option<catalog::Stage>,
    /// Whether Slang's entry point has its own name in the module, as HLSL's does.
    pub keeps_name: bool,
    /// Fills in the module's scopes, for a debugger.
    pub record_scopes: bool,
}

/// How buffers are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// As the language's own compiler does it.
    #[default]
    Native,
    Glsl,
    Direct3d,
    Scalar,
}

impl Layout {
    /// How a buffer that is for constants, or is not, is laid out unless its type says.
    pub(crate) fn packing(self, is_hlsl: bool, is_constant: bool) -> catalog::Packing {
        use catalog::Packing::*;
        let [constant, storage] = match self {
            Self::Native if is_hlsl => [RelaxedStd140, RelaxedStd430],
            Self::Native | Self::Glsl => [Std140, Std430],
            Self::Direct3d => [Direct3d, Scalar],
            Self::Scalar => [Scalar; 2],
        };
        if is_constant { constant } else { storage }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterClass {
    ConstantBuffer,
    Sampler,
    Texture,
    Unordered,
}

impl RegisterClass {
    pub fn from_letter(letter: u8) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            b'b' => Some(Self::ConstantBuffer),
            b's' => Some(Self::Sampler),
            b't' => Some(Self::Texture),
            b'u' => Some(Self::Unordered),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub class: RegisterClass,
    pub number: u32,
    pub space: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub set: u32,
    pub binding: u32,
}

/// What is added to the registers of a class, in one space or in all, and in one stage or in all.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub class: RegisterClass,
    pub space: Option<u32>,
    pub stage: Option<catalog::Stage>,
    pub amount: u32,
}
