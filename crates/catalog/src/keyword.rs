//! Words with a fixed meaning in the grammar.

use crate::spv::{Decoration, Needs, Op, StorageClass};
use crate::table::Row;
use crate::{BuiltinType, Gate, Opaque, Shape, Text};

#[derive(Clone, Copy, Debug)]
pub struct Keyword {
    pub meaning: Meaning,
    /// Where it may be used.
    pub gate: Gate,
    /// Where it cannot be an identifier: at least wherever `gate` is open.
    pub reserved: Gate,
    pub needs: Needs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Syntax(Syntax),
    Type(BuiltinType),
    /// A type that takes arguments in angle brackets.
    Generic(Generic),
    /// The struct for the footprint of a texture with this many dimensions.
    Footprint(u8),
    Qualifier(Qualifier),
    /// A statement that ends the invocation, or demotes it.
    Jump(Op),
    /// A jump whose instruction depends on the target. Its `needs` are those of demoting.
    Discard,
    Reserved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    If,
    Else,
    Switch,
    Case,
    Default,
    For,
    While,
    Do,
    Break,
    Continue,
    Return,
    Struct,
    Layout,
    Precision,
    True,
    False,
    Subroutine,
    SpirvType,
    Spirv(SpirvQualifier),
}

/// The qualifiers of `GL_EXT_spirv_intrinsics` that take arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpirvQualifier {
    Instruction,
    ExecutionMode,
    ExecutionModeId,
    Decorate,
    DecorateId,
    DecorateString,
    StorageClass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Generic {
    CoopMat,
    FloatCoopMatNv,
    IntCoopMatNv,
    UintCoopMatNv,
    CoopVec,
    LongVector,
    TensorLayout,
    TensorView,
    Tensor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Storage(Storage),
    Precision(Precision),
    /// At most one for each declaration. `smooth` has no decoration.
    Interpolation(Option<Decoration>),
    Auxiliary(Auxiliary),
    Memory(Memory),
    Invariant,
    Precise,
    NonUniform,
    ByReference,
    Literal,
    Subroutine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Const,
    In,
    Out,
    InOut,
    Attribute,
    Varying,
    Uniform,
    Buffer,
    Shared,
    /// Memory that the stages of a pipeline hand to each other, such as a ray's payload.
    Pipeline(StorageClass),
    ResourceHeap,
    SamplerHeap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Precision {
    #[default]
    None,
    Low,
    Medium,
    High,
}

impl Precision {
    pub fn is_relaxed(self) -> bool {
        matches!(self, Self::Low | Self::Medium)
    }
}

bitflags::bitflags! {
    /// How often, or where, an input or output has a value.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Auxiliary: u8 {
        const CENTROID = 1;
        const SAMPLE = 1 << 1;
        const PATCH = 1 << 2;
        const PER_PRIMITIVE = 1 << 3;
        const PER_VIEW = 1 << 4;
        const PER_TASK = 1 << 5;
        const PER_VERTEX = 1 << 6;
    }

    /// The memory qualifiers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Memory: u16 {
        const COHERENT = 1;
        const DEVICE_COHERENT = 1 << 1;
        const QUEUE_FAMILY_COHERENT = 1 << 2;
        const WORKGROUP_COHERENT = 1 << 3;
        const SUBGROUP_COHERENT = 1 << 4;
        const SHADER_CALL_COHERENT = 1 << 5;
        const NON_PRIVATE = 1 << 6;
        const VOLATILE = 1 << 7;
        const RESTRICT = 1 << 8;
        const READ_ONLY = 1 << 9;
        const WRITE_ONLY = 1 << 10;
        const NON_TEMPORAL = 1 << 11;
        const ANY_COHERENT = (1 << 6) - 1;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpaqueKind {
    Sampler,
    ShadowSampler,
    AtomicCounter,
    /// Any other resource that a `uniform` declares.
    Descriptor,
    /// State that an invocation owns and cannot copy, such as a ray query.
    Object,
}

#[derive(Clone, Copy, Debug)]
pub struct OpaqueRow {
    pub name: Text,
    pub kind: OpaqueKind,
    /// The instruction that declares the type.
    pub op: Op,
    pub needs: Needs,
}

impl Opaque {
    pub fn row(self) -> &'static OpaqueRow {
        &OpaqueRow::table()[usize::from(self.0)]
    }
}

impl std::fmt::Display for BuiltinType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.shape() {
            Shape::Void => f.write_str("void"),
            Shape::String => f.write_str("string"),
            Shape::Numeric(numeric) => numeric.fmt(f),
            Shape::Image(image) => image.fmt(f),
            Shape::Opaque(opaque) => opaque.row().name.fmt(f),
        }
    }
}
