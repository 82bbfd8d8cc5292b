//! Variables, and the results of expressions.

use catalog::{Direction, Memory, Precision};
use ir::{InstId, TypeId, Value};
use source::{Id, Position, TokenRange};

pub type VariableId = Id<Variable>;

/// Where a value lives, as far as the language's rules care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The result of a computation.
    Temporary,
    /// `const`, whether or not its value is known.
    Const,
    Local,
    Global,
    Input,
    Output,
    Uniform,
    Buffer,
    Shared,
    Pipeline(catalog::spv::StorageClass),
    /// In a descriptor heap, and not yet a single descriptor or plain data. The value is an offset in bytes.
    Heap(Heap),
}

impl From<Direction> for Space {
    fn from(direction: Direction) -> Self {
        if direction == Direction::Out { Self::Output } else { Self::Input }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heap {
    /// A `descriptor_heap` array, whose value is its stride.
    Array,
    /// Part of a block, with what the enclosing member says about its descriptors and matrices.
    Block { holds_samplers: bool, descriptor_size: Option<u32>, row_major: bool },
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// Where it is declared; for a builtin, where it is first named.
    pub at: Position,
    pub ty: TypeId,
    /// A place if the traits say so.
    pub value: Value,
    pub space: Space,
    pub precision: Precision,
    pub memory: Memory,
    pub traits: Traits,
    pub is_used: bool,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u16 {
        const PLACE = 1;
        const NON_UNIFORM = 1 << 1;
        /// Reached through a `precise` member.
        const PRECISE = 1 << 2;
        /// A tessellation control shader's array of outputs, of which an invocation writes its own.
        const PER_INVOCATION = 1 << 3;
        /// An element of such an array that may be another invocation's.
        const FOREIGN = 1 << 4;
        /// `gl_InvocationID` itself.
        const INVOCATION_ID = 1 << 5;
        /// Made by a constructor such as `sampler2D(t, s)`.
        const CONSTRUCTED = 1 << 6;
        /// An input that only `interpolateAtVertexAMD` can read.
        const EXPLICIT_INTERPOLATION = 1 << 7;
        const BUILTIN = 1 << 8;
        /// A local variable in which nothing can have been stored yet.
        const UNINITIALIZED = 1 << 9;
        const PARAMETER = 1 << 10;
        /// An array that takes a variable index although it has no size.
        const ANY_INDEX = 1 << 11;
        /// Reached through a swizzle that names a component twice.
        const REPEATING = 1 << 12;
        /// The index of a loop whose body must leave it alone.
        const LOOP_INDEX = 1 << 13;
    }
}

/// Two or more components of a place that is a vector.
#[derive(Clone, Copy, Debug)]
pub struct Swizzle {
    pub components: [u8; 4],
    pub count: std::num::NonZeroU8,
}

impl Swizzle {
    pub fn components(&self) -> &[u8] {
        &self.components[..self.count.get().into()]
    }

    pub(crate) fn repeats(&self) -> bool {
        (1..self.components().len()).any(|index| self.components[..index].contains(&self.components[index]))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub ty: TypeId,
    pub value: Value,
    pub swizzle: Option<Swizzle>,
    pub traits: Traits,
    pub precision: Precision,
    /// The qualifiers of everything along the path to it.
    pub memory: Memory,
    pub space: Space,
    /// The variable that it is a part of.
    pub variable: Option<VariableId>,
    /// For an argument: the instruction that is set aside for reading it in its turn.
    pub slot: Option<InstId>,
    pub range: TokenRange,
}

impl Operand {
    pub fn value(value: Value, ty: TypeId, range: TokenRange) -> Self {
        Self {
            ty,
            value,
            swizzle: None,
            traits: Traits::empty(),
            precision: Precision::None,
            memory: Memory::empty(),
            space: Space::Temporary,
            variable: None,
            slot: None,
            range,
        }
    }

    pub fn error(range: TokenRange) -> Self {
        Self::value(Value::Literal(0), TypeId::ERROR, range)
    }

    pub(crate) fn void(range: TokenRange) -> Self {
        Self::value(Value::Literal(0), TypeId::VOID, range)
    }

    pub fn is_error(&self) -> bool {
        self.ty.is_error()
    }

    pub fn is_place(&self) -> bool {
        self.traits.contains(Traits::PLACE)
    }

    pub fn is_non_uniform(&self) -> bool {
        self.traits.contains(Traits::NON_UNIFORM)
    }
}
