//! A whole shader: its interface, its functions and what it asks of the device.

use catalog::spv::{Capability, Decoration, ExecutionMode, Needs, StorageClass};
use catalog::{Dim, Effect, Image, ImageKind, Memory, Precision, SpirvVersion, Target};
use smallvec::SmallVec;
use source::{Arena, Id, Symbol};

use crate::{ConstId, Constants, DebugTables, Function, Length, TypeId, Types, Value};

pub type FunctionId = Id<Function>;
pub type GlobalId = Id<Global>;

#[derive(Clone, Debug)]
pub struct Module {
    pub target: Target,
    pub features: ModuleFeatures,
    pub types: Types,
    pub constants: Constants,
    pub globals: Arena<Global>,
    pub functions: Arena<Function>,
    pub intrinsics: Arena<Intrinsic>,
    pub loop_hints: Arena<LoopHints>,
    pub local_annotations: Arena<Annotations>,
    pub entry: EntryPoint,
    /// What is declared whether or not any instruction calls for it, with the token that first asked.
    pub requirements: SmallVec<[(Requirement, Option<u32>); 2]>,
    /// The declared constants that can be specialized, which are kept even if they are unused. Each has a name,
    /// unless it is a parameter that keeps its own.
    pub specializations: Vec<(Option<Symbol>, ConstId, Precision)>,
    /// The shared variables that are declared first. Drivers lay them out in that order.
    pub shared_order: Vec<GlobalId>,
    /// Each global that has been used with another type of descriptor, that type, and the global that has it.
    pub(crate) views: Vec<(GlobalId, TypeId, GlobalId)>,
    /// Empty unless a debugger is to see variables and scopes.
    pub debug: DebugTables,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ModuleFeatures: u8 {
        const VULKAN_MEMORY_MODEL = 1;
        const REPLICATED_COMPOSITES = 1 << 1;
        /// Without this, `StorageBuffer` is emitted as `Uniform`, and its blocks as `BufferBlock`.
        const STORAGE_BUFFER_CLASS = 1 << 2;
        /// Each member of a struct says how its matrices are ordered, and not only those of blocks.
        const MEMBER_MATRIX_ORDER = 1 << 3;
        /// Members are packed as in HLSL, which is more tightly than std140 and std430 allow.
        const HLSL_OFFSETS = 1 << 7;
    }
}

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub model: spirv::ExecutionModel,
    pub function: FunctionId,
    pub modes: Vec<(ExecutionMode, Arguments)>,
    /// Three `uint`s.
    pub workgroup_size: Option<WorkgroupSize>,
}

#[derive(Clone, Copy, Debug)]
pub struct WorkgroupSize {
    pub sizes: [ConstId; 3],
    pub vector: ConstId,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Symbol,
    pub ty: TypeId,
    pub class: StorageClass,
    pub precision: Precision,
    pub memory: Memory,
    pub annotations: Annotations,
    pub initializer: Option<ConstId>,
    /// Whether it is part of the module even if no code uses it.
    pub is_kept: bool,
    /// Whether an input can change while an invocation runs, although it is not volatile.
    pub is_changing: bool,
    pub needs: Needs,
    pub at: u32,
}

impl Global {
    pub fn new(name: Symbol, ty: TypeId, class: impl Into<StorageClass>) -> Self {
        Self {
            name,
            ty,
            class: class.into(),
            precision: Precision::None,
            memory: Memory::empty(),
            annotations: Annotations::new(),
            initializer: None,
            is_kept: true,
            is_changing: false,
            needs: Needs::EMPTY,
            at: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    pub decoration: Decoration,
    pub arguments: Arguments,
}

impl Annotation {
    pub fn flag(decoration: impl Into<Decoration>) -> Self {
        Self { decoration: decoration.into(), arguments: Arguments::None }
    }

    pub fn word(decoration: impl Into<Decoration>, word: u32) -> Self {
        Self { decoration: decoration.into(), arguments: Arguments::Word(word) }
    }

    /// Adds this to a list, unless it is there already.
    pub fn add_to(self, list: &mut Annotations) {
        if !list.contains(&self) {
            list.push(self);
        }
    }

    /// The single literal of a decoration in a list.
    pub fn find(list: &[Self], decoration: spirv::Decoration) -> Option<u32> {
        list.iter().find_map(|annotation| match annotation.arguments {
            Arguments::Word(word) if annotation.decoration == decoration => Some(word),
            _ => None,
        })
    }
}

/// Most variables have a location, or a set and a binding.
pub type Annotations = SmallVec<[Annotation; 2]>;

/// The operands of a decoration or an execution mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arguments {
    None,
    Word(u32),
    Words(Vec<u32>),
    Ids(Vec<Value>),
    Strings(Vec<ConstId>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Requirement {
    Catalog(Needs),
    Capability(Capability),
    /// Named by the shader, which also names any extension that comes with it.
    ListedCapability(Capability),
    Extension(String),
}

impl From<spirv::Capability> for Requirement {
    fn from(capability: spirv::Capability) -> Self {
        Self::Capability(capability.into())
    }
}

/// An instruction that the IR knows only by its effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intrinsic {
    /// The extended instruction set, if it is not the core set.
    pub set: Option<std::borrow::Cow<'static, str>>,
    pub opcode: u32,
    pub effect: Effect,
    pub needs: Needs,
    pub requirements: Vec<Requirement>,
}

/// SPIR-V's loop control, and the operands of its bits.
#[derive(Clone, Debug, Default)]
pub struct LoopHints {
    pub mask: u32,
    pub operands: Vec<u32>,
}

impl Module {
    pub fn new(target: Target, model: spirv::ExecutionModel) -> Self {
        Self {
            target,
            features: ModuleFeatures::empty(),
            types: Types::default(),
            constants: Constants::default(),
            globals: Arena::default(),
            functions: Arena::default(),
            intrinsics: Arena::default(),
            loop_hints: Arena::default(),
            local_annotations: Arena::default(),
            entry: EntryPoint { model, function: Id::new(0), modes: Vec::new(), workgroup_size: None },
            requirements: SmallVec::new(),
            specializations: Vec::new(),
            shared_order: Vec::new(),
            views: Vec::new(),
            debug: DebugTables::default(),
        }
    }

    #[inline]
    pub fn need(&mut self, needs: Needs, at: Option<u32>) {
        if !needs.is_empty() {
            self.require(Requirement::Catalog(needs), at);
        }
    }

    pub fn require(&mut self, requirement: impl Into<Requirement>, at: Option<u32>) {
        let requirement = requirement.into();
        if self.requirements.iter().all(|known| known.0 != requirement) {
            self.requirements.push((requirement, at));
        }
    }

    pub fn use_memory_model(&mut self, at: Option<u32>) {
        self.features |= ModuleFeatures::VULKAN_MEMORY_MODEL;
        self.require(spirv::Capability::VulkanMemoryModel, at);
    }

    /// Whether an execution mode makes float arithmetic differ from the compiler's own.
    pub fn has_float_controls(&self) -> bool {
        use spirv::ExecutionMode::{DenormFlushToZero, RoundingModeRTZ};
        self.entry.modes.iter().any(|(mode, _)| *mode == DenormFlushToZero || *mode == RoundingModeRTZ)
    }

    pub fn instruction_count(&self) -> usize {
        self.functions.values().iter().map(|function| function.body.len()).sum()
    }

    pub fn intrinsic(&mut self, intrinsic: Intrinsic) -> Id<Intrinsic> {
        let known = self.intrinsics.iter().rfind(|(_, known)| **known == intrinsic).map(|(id, _)| id);
        known.unwrap_or_else(|| self.intrinsics.add(intrinsic))
    }

    pub fn uses_memory_model(&self) -> bool {
        self.features.contains(ModuleFeatures::VULKAN_MEMORY_MODEL)
    }

    /// Whether values of this type hold a sampler. SPIR-V 1.6 has no buffer with one.
    pub fn has_sampler(&self, image: Image) -> bool {
        image.kind == ImageKind::Combined && (image.dim != Dim::Buffer || self.target.spirv < SpirvVersion::V1_6)
    }

    /// A descriptor heap is a global without a type.
    pub fn has_heap(&self) -> bool {
        self.globals.values().iter().any(|global| global.ty == TypeId::VOID)
    }

    /// Takes an input or output out of the interface. The optimizer can then remove it, and the code that feeds it.
    pub fn make_private(&mut self, id: GlobalId) {
        let global = &mut self.globals[id];
        (global.class, global.is_kept) = (spirv::StorageClass::Private.into(), false);
        global.annotations.clear();
        if let crate::Type::Struct(block) = self.types.get(self.types.innermost(global.ty))
            && self.types.structs[block].block.take().is_some()
        {
            self.types.structs[block].members.iter_mut().for_each(|member| member.annotations.clear());
        }
    }

    /// How many elements an array has unless it is specialized. None if only the device knows.
    pub fn default_length(&self, length: Length) -> Option<u32> {
        match length {
            Length::Fixed(count) => Some(count),
            Length::Specialized(id) => Some(self.constants.default_integer(id).unwrap_or(1) as u32),
            Length::Open(id) => Some(self.types.open_lengths[id].at_least.max(1)),
            Length::Runtime => None,
        }
    }

    /// The length of a long or cooperative vector, unless it can be specialized.
    pub fn long_vector_length(&self, ty: TypeId) -> Option<u32> {
        let generic = self.types.as_generic(ty).filter(|generic| generic.is_vector())?;
        Some(self.constants.integer(generic.arguments[0])? as u32)
    }

    /// The type of a value, or of what is at a place.
    #[inline(always)]
    pub fn type_of(&self, function: &Function, value: Value) -> TypeId {
        match value {
            Value::Inst(id) => function[id].ty,
            Value::Const(id) => self.constants[id].ty,
            Value::Global(id) => self.globals[id].ty,
            Value::Local(id) => function.locals[id].ty,
            Value::Param(index) => function.params[index as usize].ty,
            _ => TypeId::VOID,
        }
    }
}

/// Under the Vulkan memory model, how far an access with these qualifiers is made available and visible.
pub fn coherence_scope(memory: Memory) -> Option<spirv::Scope> {
    let scopes = [
        (Memory::COHERENT | Memory::VOLATILE, spirv::Scope::QueueFamily),
        (Memory::DEVICE_COHERENT, spirv::Scope::Device),
        (Memory::QUEUE_FAMILY_COHERENT, spirv::Scope::QueueFamily),
        (Memory::WORKGROUP_COHERENT, spirv::Scope::Workgroup),
        (Memory::SUBGROUP_COHERENT, spirv::Scope::Subgroup),
        (Memory::SHADER_CALL_COHERENT, spirv::Scope::ShaderCallKHR),
    ];
    scopes.iter().find(|row| memory.intersects(row.0)).map(|row| row.1)
}
