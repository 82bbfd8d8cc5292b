//! Builtin constants, variables and blocks.

use crate::spv::{BuiltIn, Needs};
use crate::table::Row;
use crate::{BuiltinType, Gate, Precision, Word};

#[derive(Clone, Copy, Debug)]
pub struct BuiltinConstant {
    /// A scalar or vector of integers.
    pub ty: BuiltinType,
    pub precision: Precision,
    pub values: [i64; 3],
    pub gate: Gate,
    pub needs: Needs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    In,
    Out,
}

/// One array dimension of a builtin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Fixed(u16),
    /// Set by a redeclaration, or else by the largest index.
    Implicit,
    /// One for each vertex of the stage's primitive, patch or mesh.
    Vertices,
    Primitives,
    /// As many as an input patch can have.
    PatchVertices,
    /// One for each vertex of each primitive of a mesh.
    Indices,
    Views,
    /// The value of a `gl_Max...` constant.
    Limit(Word),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct VariableFlags: u32 {
        const FLAT = 1;
        const PATCH = 1 << 1;
        const PER_PRIMITIVE = 1 << 2;
        const PER_VIEW = 1 << 3;
        const PER_TASK = 1 << 4;
        /// Changes during an invocation.
        const VOLATILE = 1 << 5;
        const REDECLARABLE = 1 << 6;
        /// SPIR-V has the transpose of this matrix.
        const TRANSPOSED = 1 << 7;
        /// SPIR-V has this 64-bit mask as the first half of a `uvec4`.
        const MASK64 = 1 << 8;
        /// A member that only the output block has.
        const OUT_ONLY = 1 << 9;
        const IN_ONLY = 1 << 10;
        const NO_PERSPECTIVE = 1 << 11;
        const COHERENT = 1 << 12;
        /// A member that a redeclared block may name without its extension, and then lacks.
        const OMITTED_WHEN_CLOSED = 1 << 13;
        /// A member whose needs apply even if it is never accessed.
        const NEEDED_WHEN_PRESENT = 1 << 14;
        /// An array that takes a variable index although it has no size.
        const ANY_INDEX = 1 << 15;
        /// Each element has a component for each vertex of the output primitive.
        const VERTEX_INDICES = 1 << 16;
        /// As `VOLATILE`, where the module must not say so.
        const CHANGING = 1 << 17;
        /// A constant that the layout of the workgroup gives.
        const WORKGROUP_SIZE = 1 << 18;
        /// An ordinary input or output to SPIR-V, which takes any location that is free.
        const LOCATED = 1 << 19;
        /// A shader that uses it can use no other fragment colour.
        const SOLE_OUTPUT = 1 << 20;
        /// A colour for the second input of blending.
        const SECOND_SOURCE = 1 << 21;
    }
}

/// Where a builtin variable is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Alone(Direction),
    /// In the blocks of this name.
    Block(Word),
    /// Among the uniforms outside blocks.
    Uniform,
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltinVariable {
    pub name: Word,
    /// The name in the module, which for an input is that of the output that feeds it.
    pub stored_as: Word,
    pub home: Home,
    /// `void` if the variable has a `structure`.
    pub element: BuiltinType,
    pub structure: Option<Word>,
    /// Outermost first.
    pub extents: [Option<Extent>; 2],
    pub precision: Precision,
    /// None for the legacy variables that SPIR-V has no builtin for.
    pub builtin: Option<BuiltIn>,
    /// The `gl_Max...` constant that the array's length must not pass.
    pub length_limit: Option<Word>,
    pub flags: VariableFlags,
    pub gate: Gate,
    /// Where a member takes up room in its block, even if it cannot be used.
    pub present: Gate,
    /// Execution modes here apply to an output only once code names it.
    pub needs: Needs,
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltinBlock {
    pub name: Word,
    pub instance: Option<Word>,
    pub direction: Direction,
    pub extent: Option<Extent>,
    pub gate: Gate,
    pub members: crate::Run<BuiltinVariable>,
}

/// The type of some builtin uniforms.
#[derive(Clone, Copy, Debug)]
pub struct BuiltinStruct {
    pub name: Word,
    pub gate: Gate,
    pub fields: crate::Run<BuiltinField>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuiltinField {
    pub name: crate::Text,
    pub ty: BuiltinType,
    pub precision: Precision,
}

impl BuiltinStruct {
    /// The row whose gate is open, or else any.
    pub fn named(name: Word, dialect: &crate::Dialect) -> Option<&'static Self> {
        Self::table().iter().filter(|row| row.name == name).min_by_key(|row| !row.gate.is_open(dialect))
    }
}

impl BuiltinBlock {
    pub fn all() -> &'static [Self] {
        Self::table()
    }
}
