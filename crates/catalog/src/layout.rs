//! What goes inside `layout(...)` and `[[...]]`.

use crate::spv::{Decoration, ExecutionMode, Needs};
use crate::{Gate, Scalar};

#[derive(Clone, Copy, Debug)]
pub struct LayoutRow {
    pub meaning: Layout,
    pub gate: Gate,
    pub needs: Needs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `name = value`, which the compiler interprets.
    Value(Slot),
    /// `name`, which the compiler interprets.
    Flag(LayoutFlag),
    Packing(Packing),
    RowMajor(bool),
    /// An image format, with the scalar that its texels are read as.
    Format(spirv::ImageFormat, Scalar),
    /// A primitive of the geometry, tessellation or mesh stage, with its number of vertices.
    Primitive(ModeSite, ExecutionMode, u8),
    /// An execution mode. Two of one group conflict.
    Mode(ModeSite, ModeGroup, ExecutionMode),
    /// `name = value`, which becomes an operand of an execution mode, at the given index.
    ModeValue(ModeSite, ExecutionMode, u8),
    /// Decorates a variable.
    Decorate(Decoration),
    /// `name = value`, which decorates a variable.
    DecorateValue(Decoration),
    /// Has no effect on the module beyond what it needs.
    Marker(ModeSite),
}

/// The declaration that carries a qualifier for the whole shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeSite {
    /// `layout(...) in;`
    In,
    /// `layout(...) out;`
    Out,
    /// `layout(...);`, or either of the above.
    Any,
    /// The redeclaration of this builtin variable.
    Redeclared(crate::spv::BuiltIn),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeGroup {
    None,
    Spacing,
    Winding,
    Depth,
    StencilFront,
    StencilBack,
    Interlock,
    Derivatives,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    Std140,
    Std430,
    Scalar,
    Shared,
    Packed,
    /// These two let a vector stand wherever it does not straddle 16 bytes.
    RelaxedStd140,
    RelaxedStd430,
    /// Direct3D's constant buffers: relaxed, and nothing is padded at its end.
    Direct3d,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Location,
    Component,
    Index,
    Set,
    Binding,
    Offset,
    Align,
    XfbBuffer,
    XfbOffset,
    XfbStride,
    Stream,
    ConstantId,
    InputAttachmentIndex,
    ReferenceAlign,
    LocalSizeX,
    LocalSizeY,
    LocalSizeZ,
    LocalSizeXId,
    LocalSizeYId,
    LocalSizeZId,
    Vertices,
    MaxVertices,
    MaxPrimitives,
    Invocations,
    NumViews,
    DescriptorStride,
    DescriptorSize,
    HeapOffset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutFlag {
    PushConstant,
    BufferReference,
    ShaderRecord,
    DescriptorHeap,
    HitObjectShaderRecord,
    /// A `buffer` block that only names a type, for the members of a heap.
    BufferType,
    /// An image in tile memory.
    TileAttachment,
    /// Whether the host gives a sampler or an image as a handle, or by a unit.
    HandleKind,
}

#[derive(Clone, Copy, Debug)]
pub struct AttributeRow {
    pub meaning: Attribute,
    pub gate: Gate,
    pub needs: Needs,
}

/// The numbers are bits of SPIR-V's control masks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Selection(u32),
    Loop(u32),
    /// A loop control with one operand, and that operand's least value.
    LoopValue(u32, u32),
    Function(u32),
    /// Marks the entry point, and has no effect beyond what it needs.
    EntryPoint,
}
