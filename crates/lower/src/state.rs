//! The plain data that a [`crate::Lowerer`] is given, and that it remembers besides its module.

use catalog::{Memory, OpaqueKind, Passing, Precision};
use ir::{ConstId, FunctionId, GlobalId, Intrinsic, TypeId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use source::{Id, Position};

use crate::operand::VariableId;

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Without the formats of images, which play no part in choosing an overload.
    pub ty: TypeId,
    pub passing: Passing,
    pub is_const: bool,
    pub is_literal: bool,
    pub precision: Precision,
    pub memory: Memory,
}

/// What a call needs to know of a function, beyond what the IR has.
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// Whether the result is not uniform.
    pub is_non_uniform: bool,
    /// The qualifiers of a result that is a reference.
    pub memory: Memory,
    /// The instruction that stands in for a body.
    pub instruction: Option<Id<Intrinsic>>,
}

/// What belongs to the function that is being built.
#[derive(Default)]
pub(crate) struct Body {
    pub function: Option<FunctionId>,
    pub returns_precise: bool,
    pub spilled_constants: FxHashMap<ConstId, Value>,
}

/// The options that change the code for a given shader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Makes each texture a combined sampler, and drops the samplers.
    pub combine_samplers: bool,
    pub invert_y: bool,
    pub nan_clamp: bool,
    /// Whether `precise` also covers the functions that a value comes from.
    pub precise_crosses_calls: bool,
    /// Whether all arithmetic on floats is `precise`.
    pub is_all_precise: bool,
    /// Whether the precisions in the catalog's rows take effect.
    pub has_precision: bool,
}

/// What the shader says of its stage, wherever it does.
#[derive(Clone, Copy, Debug, Default)]
pub struct StageFacts {
    pub has_derivative_groups: bool,
    pub tests_early: bool,
}

/// The types and variables that lowering makes up, each once.
#[derive(Default)]
pub(crate) struct Helpers {
    /// For each block that has been read as a whole, the struct that holds its members.
    pub block_values: FxHashMap<TypeId, TypeId>,
    pub pair_types: Vec<([TypeId; 2], TypeId)>,
    pub footprint_types: Vec<([TypeId; 2], TypeId)>,
    /// The resource heap and the sampler heap, once they are used.
    pub heaps: [Option<GlobalId>; 2],
    pub builtins: SmallVec<[(GlobalId, VariableId); 6]>,
}

/// What the code has left for the end.
#[derive(Default)]
pub(crate) struct Pending {
    pub precise: PreciseRoots,
    /// Whether some argument cannot be passed to its function as that is.
    pub needs_specialization: bool,
    /// Whether the initializer of a global has called a function.
    pub has_global_calls: bool,
    /// The texture of each constructor such as `sampler2D(t, s)`, with the kind of its sampler.
    pub combined_textures: Vec<(GlobalId, OpaqueKind)>,
    /// The derivatives and interpolations of doubles.
    pub wide_interpolations: Vec<Position>,
}

/// A variable. Only a global is the same one in every function. All references to one type of block may meet.
pub(crate) type Root = (Option<FunctionId>, Value);

#[derive(Default)]
pub(crate) struct PreciseRoots {
    pub variables: Vec<Root>,
    /// Whether any instruction has been flagged as one to start from.
    pub has_flagged_uses: bool,
}
