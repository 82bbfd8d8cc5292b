//! Functions and their instructions.

use catalog::spv::{Decoration, StorageClass};
use catalog::{Memory, Precision};
use source::{Id, List, Pool, Symbol};

use crate::{ConstId, FunctionId, GlobalId, Intrinsic, LoopHints, TypeId};

pub type InstId = Id<Inst>;
pub type LocalId = Id<Local>;

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Inst(InstId),
    Const(ConstId),
    Global(GlobalId),
    Local(LocalId),
    Param(u32),
    /// A word that is part of the instruction.
    Literal(u32),
    Type(TypeId),
    /// The struct of an abort's text and arguments, in the scalar layout.
    MessageType(TypeId),
    Function(FunctionId),
    /// The memory operands for reading, or writing, through an intrinsic's first pointer.
    ReadAccess,
    WriteAccess,
    /// The mask of an image instruction's optional operands, less the bits that the memory model decides.
    ImageOperands(u32),
    /// A `uint` for a scope or semantics that differ between the memory models.
    ByMemoryModel(ModelWords),
}

/// A number for the legacy memory model, and one for Vulkan's. They share a word so that every [`Value`] is a tag and one
/// word, which is passed in registers and compared at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelWords(u32);

impl ModelWords {
    pub const fn new(legacy: u16, vulkan: u16) -> Self {
        Self((vulkan as u32) << 16 | legacy as u32)
    }

    pub fn in_module(self, module: &crate::Module) -> u32 {
        if module.uses_memory_model() { self.0 >> 16 } else { self.0 & 0xFFFF }
    }
}

impl Value {
    pub fn as_inst(self) -> Option<InstId> {
        if let Self::Inst(id) = self { Some(id) } else { None }
    }

    pub fn as_function(self) -> Option<FunctionId> {
        if let Self::Function(id) = self { Some(id) } else { None }
    }

    pub fn as_const(self) -> Option<ConstId> {
        if let Self::Const(id) = self { Some(id) } else { None }
    }
}

impl From<ConstId> for Value {
    fn from(id: ConstId) -> Self {
        Self::Const(id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Nop,
    /// A pure instruction of SPIR-V's core set that needs no capability of its own.
    Core(spirv::Op),
    /// Likewise, of `GLSL.std.450`.
    Math(spirv::GlslStd450Op),
    Intrinsic(Id<Intrinsic>),
    /// `(place, index)`: the place of a part. A struct's index is a literal.
    Access,
    /// `(reference)`: the block that it points to. Or `(heap, index, stride)`: the descriptor or data at a place
    /// in a descriptor heap, which is a global of type `void`. A literal stride counts the index in bytes. Or
    /// `(global, index)`, two `uint`s: the descriptor of a handle, until the optimizer has resolved that.
    Deref,
    /// `(place)`
    Load,
    /// `(place, value)`
    Store,
    /// `(place)` of an array whose length only the device knows.
    ArrayLength,
    /// `(arguments...)`
    Call(FunctionId),
    /// `(edge, value, ...)`, directly after a marker at which paths join. An edge is the marker or
    /// jump that control comes from.
    Phi,
    /// `(value)`: tells a debugger the new value of a variable in [`DebugTables`](crate::DebugTables).
    Note(Id<Local>),

    /// `(condition)`, with SPIR-V's selection control.
    If(u32),
    Else,
    EndIf,
    Loop(Option<Id<LoopHints>>),
    /// `(condition)`, directly inside a loop. After `Continuing` it must come last.
    BreakUnless,
    /// Where `Continue` goes, and where the body goes on after its end.
    Continuing,
    EndLoop,
    /// `(selector, default, constant, arm, ...)`, with SPIR-V's selection control. Arms are literals that
    /// count the `Case` markers, or [`Op::NO_ARM`].
    Switch(u32),
    /// The arm before it falls through.
    Case,
    EndSwitch,
    Break,
    Continue,
    /// `(value)` or `()`
    Return,
    Unreachable,
}

impl Op {
    /// In a `Switch`, stands for its end.
    pub const NO_ARM: u32 = u32::MAX;

    /// Whether the two operands can be swapped.
    pub fn commutes(self) -> bool {
        use spirv::Op::*;
        matches!(self, Self::Core(IAdd | IMul | FAdd | FMul | BitwiseAnd | BitwiseOr | BitwiseXor))
            || matches!(self, Self::Core(IEqual | INotEqual | LogicalAnd | LogicalOr | LogicalEqual))
    }

    /// Whether an operand can be a place.
    pub fn takes_places(self) -> bool {
        use Op::*;
        matches!(self, Access | Deref | Load | Store | ArrayLength | Call(_) | Intrinsic(_))
    }

    /// Whether this can call a function, or hand one to the device.
    pub fn may_call(self) -> bool {
        matches!(self, Self::Call(_) | Self::Intrinsic(_))
    }

    /// Whether this marker starts a construct.
    pub fn opens(self) -> bool {
        matches!(self, Self::If(_) | Self::Loop(_) | Self::Switch(_))
    }

    /// Whether this marker ends one arm of a construct and starts the next.
    pub fn divides(self) -> bool {
        matches!(self, Self::Else | Self::Continuing | Self::Case)
    }

    /// Whether this can leave a loop or switch, or the rest of a loop's body.
    pub fn jumps(self) -> bool {
        matches!(self, Self::Break | Self::BreakUnless | Self::Continue)
    }

    pub fn closes(self) -> bool {
        matches!(self, Self::EndIf | Self::EndLoop | Self::EndSwitch)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct InstFlags: u8 {
        /// Must not be fused with other arithmetic.
        const PRECISE = 1;
        const NON_UNIFORM = 1 << 1;
        /// A conversion that clamps to the largest finite value.
        const SATURATED = 1 << 2;
        /// A conversion of a cooperative matrix that swaps its rows and columns.
        const TRANSPOSED = 1 << 3;
        /// The load of a texture that holds weights, or blocks to compare, or of the sampler for those.
        const WEIGHTS = 1 << 4;
        const BLOCKS = 1 << 5;
        const BLOCK_SAMPLER = 1 << 6;
        /// The load of a vector for some of its components. As in glslang, it claims only their alignment.
        const SWIZZLED = 1 << 7;
    }
}

impl InstFlags {
    /// The flags whose decoration goes on the variable, or the element, that is loaded.
    pub const OF_SOURCE: Self = Self::WEIGHTS.union(Self::BLOCKS).union(Self::BLOCK_SAMPLER);

    /// The flags that are no more than a decoration of the result.
    pub const DECORATIONS: [(Self, Decoration); 6] = [
        (Self::PRECISE, Decoration(spirv::Decoration::NoContraction as u32)),
        (Self::SATURATED, Decoration(spirv::Decoration::SaturatedToLargestFloat8NormalConversionEXT as u32)),
        (Self::TRANSPOSED, catalog::spv::DecorationCooperativeMatrixTransposeEXT),
        (Self::WEIGHTS, Decoration(spirv::Decoration::WeightTextureQCOM as u32)),
        (Self::BLOCKS, Decoration(spirv::Decoration::BlockMatchTextureQCOM as u32)),
        (Self::BLOCK_SAMPLER, Decoration(spirv::Decoration::BlockMatchSamplerQCOM as u32)),
    ];
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub ty: TypeId,
    pub operands: List<Value>,
    /// The token that the instruction comes from.
    pub at: u32,
    /// For whatever touches memory: the qualifiers gathered along the path to it.
    pub memory: Memory,
    pub precision: Precision,
    pub flags: InstFlags,
}

#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub name: Symbol,
    pub ty: TypeId,
    pub precision: Precision,
    pub memory: Memory,
    /// Set once, when the function is entered.
    pub initializer: Option<ConstId>,
    /// Few locals have any, so they are kept in the module.
    pub annotations: Option<Id<crate::Annotations>>,
    pub at: u32,
}

impl Local {
    pub fn new(name: Symbol, ty: TypeId, precision: Precision, at: u32) -> Self {
        Self { name, ty, precision, memory: Memory::empty(), initializer: None, annotations: None, at }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: Symbol,
    pub ty: TypeId,
    /// If this is set, the parameter is a place in that class, and not a value.
    pub class: Option<StorageClass>,
    pub precision: Precision,
    pub memory: Memory,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    pub result: TypeId,
    pub precision: Precision,
    /// SPIR-V's function control.
    pub control: u32,
    pub at: u32,
    /// The function that this is a copy of.
    pub original: Option<FunctionId>,
    pub params: Vec<Param>,
    pub locals: source::Arena<Local>,
    pub body: Vec<Inst>,
    pub operands: Pool<Value>,
}

impl Function {
    pub fn new(name: Symbol, result: TypeId) -> Self {
        Self {
            name,
            result,
            precision: Precision::None,
            control: 0,
            at: 0,
            original: None,
            params: Vec::new(),
            locals: source::Arena::default(),
            body: Vec::new(),
            operands: Pool::default(),
        }
    }

    pub fn insts(&self) -> impl DoubleEndedIterator<Item = (InstId, &Inst)> {
        self.body.iter().enumerate().map(|(index, inst)| (InstId::new(index), inst))
    }

    pub fn operands_of(&self, id: InstId) -> &[Value] {
        &self.operands[self[id].operands]
    }

    /// Moves the instructions from `first` on to just before `target`, and gives the new form of any value from
    /// before the move.
    pub fn move_before(&mut self, first: InstId, target: InstId) -> impl Fn(Value) -> Value + use<> {
        let (first, target) = (first.index(), target.index());
        let count = self.body.len() - first;
        let moved = move |value: Value| match value.as_inst().map(InstId::index) {
            Some(index) if index >= first => Value::Inst(InstId::new(index - first + target)),
            Some(index) if index >= target => Value::Inst(InstId::new(index + count)),
            _ => value,
        };
        if count > 0 {
            self.body[target..].rotate_right(count);
            for inst in self.body[target..].iter().filter(|inst| inst.op != Op::Nop) {
                self.operands[inst.operands].iter_mut().for_each(|operand| *operand = moved(*operand));
            }
        }
        moved
    }

    /// For each local, whether any instruction names it.
    pub fn used_locals(&self) -> Vec<bool> {
        let mut used = vec![false; self.locals.len()];
        for operand in self.body.iter().filter(|inst| inst.op != Op::Nop).flat_map(|inst| &self.operands[inst.operands])
        {
            if let Value::Local(id) = operand {
                used[id.index()] = true;
            }
        }
        used
    }

    /// The function that an instruction calls, or those that it hands to the device.
    pub fn callees_of(&self, inst: &Inst) -> impl Iterator<Item = FunctionId> {
        let (called, operands) = match inst.op {
            Op::Call(callee) => (Some(callee), &[][..]),
            Op::Intrinsic(_) => (None, &self.operands[inst.operands]),
            _ => (None, &[][..]),
        };
        called.into_iter().chain(operands.iter().filter_map(|operand| operand.as_function()))
    }

    /// [`callees_of`](Self::callees_of) for the whole body.
    pub fn callees(&self) -> impl Iterator<Item = FunctionId> {
        self.body.iter().filter(|inst| inst.op.may_call()).flat_map(|inst| self.callees_of(inst))
    }

    /// The variable, parameter or `Deref` that a place is part of.
    pub fn root(&self, mut place: Value) -> Value {
        while let Value::Inst(id) = place
            && self[id].op == Op::Access
        {
            place = self.operands[self[id].operands][0];
        }
        place
    }

    /// Whether a place is in the memory that a buffer reference points to.
    pub fn is_behind_reference(&self, place: Value) -> bool {
        self.root(place).as_inst().is_some_and(|id| self[id].op == Op::Deref && self.operands_of(id).len() == 1)
    }

    /// The struct that a place is a member of, and its index there.
    pub fn as_member(&self, place: Value) -> Option<(Value, u32)> {
        let &[whole, Value::Literal(index)] = self.operands_of(place.as_inst()?) else { return None };
        Some((whole, index))
    }

    pub fn is_place(&self, value: Value) -> bool {
        match value {
            Value::Global(_) | Value::Local(_) => true,
            Value::Param(index) => self.params[index as usize].class.is_some(),
            Value::Inst(id) => matches!(self[id].op, Op::Access | Op::Deref),
            _ => false,
        }
    }
}

impl std::ops::Index<InstId> for Function {
    type Output = Inst;

    fn index(&self, id: InstId) -> &Inst {
        &self.body[id.index()]
    }
}

impl std::ops::IndexMut<InstId> for Function {
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.body[id.index()]
    }
}

const _: () = assert!(size_of::<Inst>() <= 28 && size_of::<Value>() <= 8);
