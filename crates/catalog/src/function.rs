//! Builtin functions: one row for each overload, with the way to lower it.

use crate::spv::{Needs, Op, StorageClass};
use crate::{BuiltinType, Gate, Precision, Run, Scalar, Text};

#[derive(Clone, Copy, Debug)]
pub struct Overload {
    pub params: Run<Param>,
    pub result: Pattern,
    /// The result's precision, if it does not follow the arguments.
    pub precision: Precision,
    pub gate: Gate,
    pub(crate) lowering: Run<Lowering>,
}

impl Overload {
    pub fn lowering(&self) -> &'static Lowering {
        &self.lowering.rows()[0]
    }
}

/// The type of a parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Exact(BuiltinType),
    /// An array of this length, or of any length if that is 0.
    Array(BuiltinType, u8),
    Family(Family),
    /// A long vector of this scalar and length.
    Long(Scalar, u8),
    /// The type of an earlier argument.
    Like(u8),
}

/// Types that the tables cannot list, because shaders give them parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    Any,
    AnyArray,
    CoopMat,
    CoopMatNv,
    CoopVec,
    LongVector,
    TensorLayout,
    TensorView,
    Tensor,
    Function,
    /// Any number of further arguments.
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Param {
    pub ty: Pattern,
    pub passing: Passing,
    pub constraint: Constraint,
    pub role: Role,
    pub precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passing {
    In,
    Out,
    InOut,
    /// The instruction gets the argument's own address, and only reads it.
    Ref,
    /// The instruction gets the argument's own address, and may write it.
    RefMut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    None,
    /// A constant, perhaps a specialization constant.
    Constant,
    /// A constant whose value the compiler knows.
    Known,
    /// A constant that, if known, lies in this range, ends included.
    Range(i16, i16),
    /// A constant that, if known, is a power of two.
    PowerOfTwo,
}

/// What a [`Hook`] takes a parameter for. The tables give it as the parameter's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Other,
    Image,
    Coord,
    /// A depth to compare with, or the value that an atomic exchange expects.
    Compare,
    Lod,
    Bias,
    Dx,
    Dy,
    Offset,
    Offsets,
    Sample,
    Component,
    Clamp,
    /// The texel that a sparse function writes to its caller.
    Texel,
    Memory,
    Data,
    ExecutionScope,
    Scope,
    Storage,
    Semantics,
    StorageUnequal,
    SemanticsUnequal,
    /// A mask of invocations.
    Ballot,
    /// An array that must be in a buffer, or shared.
    Buffer,
    /// Textures whose variables are decorated as weights for filtering, or as blocks to compare.
    Weights,
    Target,
    Reference,
}

/// An instruction of the core set or of an extended one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instruction {
    Core(Op),
    Std450(spirv::GlslStd450Op),
    Extended(Text, u32),
}

/// What an optimizer must assume of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// The result depends only on the operands.
    Pure,
    /// It also depends on memory or other state, but changes nothing.
    Reads,
    /// It depends on which invocations run it together, but changes nothing.
    Convergent,
    /// It must run exactly as written.
    Writes,
    /// It ends the invocation.
    Terminates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lowering {
    pub hook: Hook,
    pub instruction: Instruction,
    /// A postfix program that leaves the operands of `instruction`.
    pub operands: Run<Step>,
    /// Where the result goes, or each member of it. Empty if it is simply returned.
    pub outputs: Run<Output>,
    pub effect: Effect,
    pub flags: LoweringFlags,
    pub needs: Needs,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct LoweringFlags: u16 {
        /// Applied to each component of a vector, or column of a matrix, in turn.
        const SPLIT = 1;
        /// The overload for 4 components also serves long vectors.
        const LONG_VECTOR = 1 << 1;
        /// The overload for 4 components also serves cooperative vectors.
        const COOP_VECTOR = 1 << 2;
        /// The coordinate is divided by its last component.
        const PROJECTIVE = 1 << 3;
        /// Allowed only in `main`, outside control flow and before any `return`.
        const TOP_LEVEL = 1 << 4;
        /// Allowed once in a shader.
        const ONCE = 1 << 5;
        /// Only the first argument decides the precision.
        const FIRST_PRECISION = 1 << 6;
        /// A derivative: zero for a constant.
        const DERIVATIVE = 1 << 7;
        /// The instruction also takes the task payload, if the shader has one.
        const WITH_PAYLOAD = 1 << 8;
        /// The result stays a vector of 4, however long the arguments are.
        const FIXED_RESULT = 1 << 9;
        /// The result has no precision of its own.
        const UNQUALIFIED = 1 << 10;
        /// Allowed only after another call that is allowed once.
        const CLOSING = 1 << 11;
        /// The sizes of the arguments must fit each other, by a rule of the instruction.
        const SHAPED = 1 << 12;
        /// Repeating it, or merging two, leaves memory the same.
        const IDEMPOTENT = 1 << 13;
    }
}

/// Lowerings that need Rust. Each still gets the row's instruction, and finds arguments by [`Role`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hook {
    /// No hook: the instruction with its listed operands.
    None,
    /// Returns the only listed operand, and has no instruction of its own.
    Forward,
    /// Sampling, fetching and gathering. Picks the variant of the instruction, and its image operands.
    Texture,
    /// Reads and writes of storage images and attachments.
    Texel,
    /// Atomics on memory and on images, with or without a scope and semantics.
    Atomic,
    /// Barriers whose scopes and semantics are arguments.
    Barrier,
    /// `interpolateAt*`, whose first argument is part of an input.
    Interpolate,
    /// `barrier()` in a tessellation control shader.
    PatchBarrier,
    /// Products of cooperative matrices and vectors, which say in an operand what is signed.
    Product,
    /// Cooperative loads and stores through a tensor layout, with a view and decoders or without.
    TensorAddressed,
    /// Functions whose arguments are those of their result's type.
    CreateTensor,
    /// Cooperative matrices that change their use, and are transposed on the way.
    Transpose,
    /// Reads and writes of tensors, with their optional operands.
    TensorAccess,
    /// A conversion that clamps.
    Saturate,
    /// The texels that sampling would read, as a struct.
    Footprint,
    /// Operations on bits, which Vulkan has only for 32-bit integers.
    Bits,
    /// Ends the device's work with a formatted message.
    Abort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The argument's value or, if it is passed by reference, its address.
    Argument(u8),
    /// This argument and all after it.
    Rest(u8),
    Literal(u32),
    Uint(u32),
    Int(i32),
    Bool(bool),
    /// The memory operands for reading or writing through the instruction's pointer.
    ReadAccess,
    WriteAccess,
    /// The scope that unscoped barriers use, which depends on the memory model.
    DeviceScope,
    /// The rest replace what is on top. This repeats a scalar to the size of the result.
    Splat,
    ToLiteral,
    Convert(Scalar),
    /// The image of a combined sampler; any other image stays as it is.
    ImageOf,
    /// The variable of this storage class, or the incoming one, whose location is on top.
    Located(StorageClass),
    /// The address of an array's element, from the array's address and an index.
    Element,
    /// The result of another instruction, on this many operands.
    Apply(Instruction, BuiltinType, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    Return,
    Argument(u8),
}
