//! The entry point's code, and the questions that several lints ask of it.

use ir::{ConstantKind, Flow, Function, GlobalId, InstId, Module, Op, Value};
use source::{Names, Position, Symbol};
use spirv::{MemorySemantics, Op as Spv, Scope, StorageClass};

/// What to take for a dimension of the workgroup that only the host knows.
const LIKELY_WIDTH: u32 = 64;

pub struct Code<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    names: &'a Names,
    flow: Flow,
    /// For the marker that opens a construct, the one that closes it, and the other way round.
    ends: Vec<InstId>,
}

/// What a barrier or an atomic says of itself.
#[derive(Clone, Copy)]
pub struct Ordering {
    /// Who waits, for a control barrier.
    pub execution: Option<Scope>,
    pub scope: Scope,
    pub semantics: MemorySemantics,
}

pub fn covers_workgroup(scope: Scope) -> bool {
    !matches!(scope, Scope::Subgroup | Scope::Invocation)
}

impl Ordering {
    pub fn names(self, class: StorageClass) -> bool {
        self.semantics.intersects(match class {
            StorageClass::Workgroup => MemorySemantics::WORKGROUP_MEMORY,
            _ => MemorySemantics::UNIFORM_MEMORY,
        })
    }

    pub fn is_relaxed(self) -> bool {
        !self.releases() && !self.semantics.contains(MemorySemantics::ACQUIRE)
    }

    pub fn releases(self) -> bool {
        use MemorySemantics as Bits;
        self.semantics.intersects(Bits::RELEASE | Bits::ACQUIRE_RELEASE | Bits::SEQUENTIALLY_CONSISTENT)
    }
}

impl<'a> Code<'a> {
    pub fn new(module: &'a Module, names: &'a Names) -> Self {
        let function = &module.functions[module.entry.function];
        let (mut ends, mut open) = (vec![InstId::new(0); function.body.len()], Vec::new());
        for (id, inst) in function.insts() {
            if inst.op.opens() {
                open.push(id);
            } else if let Some(start) = open.pop_if(|_| inst.op.closes()) {
                (ends[start.index()], ends[id.index()]) = (id, start);
            }
        }
        Self { module, function, names, flow: Flow::new(module, function), ends }
    }

    pub fn can_run(&self, id: InstId) -> bool {
        self.flow.block(id).is_some()
    }

    /// The instructions that can run, and all markers.
    pub fn insts(&self) -> impl Iterator<Item = (InstId, &'a ir::Inst)> {
        let is_marker = |op: Op| op.opens() || op.divides() || op.closes();
        self.function.insts().filter(move |&(id, inst)| is_marker(inst.op) || inst.op != Op::Nop && self.can_run(id))
    }

    pub fn operands(&self, id: InstId) -> &'a [Value] {
        self.function.operands_of(id)
    }

    pub fn end_of(&self, construct: InstId) -> InstId {
        self.ends[construct.index()]
    }

    pub fn start_of(&self, end: InstId) -> InstId {
        self.ends[end.index()]
    }

    pub fn is_inside(&self, id: InstId, construct: InstId) -> bool {
        (construct.index()..=self.end_of(construct).index()).contains(&id.index())
    }

    pub fn token(&self, id: InstId) -> Position {
        self.module.debug.token(self.function[id].at)
    }

    /// That of an instruction of the core set.
    pub fn opcode(&self, id: InstId) -> Option<Spv> {
        match self.function[id].op {
            Op::Core(op) => Some(op),
            Op::Intrinsic(known) => Spv::from_u32(self.module.intrinsics[known].opcode)
                .filter(|_| self.module.intrinsics[known].set.is_none()),
            _ => None,
        }
    }

    /// The value of an integer, unless the host changes it.
    pub fn integer(&self, value: Value) -> Option<u32> {
        match value {
            Value::Literal(word) => Some(word),
            Value::ByMemoryModel(words) => Some(words.in_module(self.module)),
            _ => self.module.constants.default_integer(value.as_const()?).map(|known| known as u32),
        }
    }

    /// The global that a place is part of, and its class.
    pub fn global(&self, place: Value) -> Option<(GlobalId, StorageClass)> {
        let Value::Global(id) = self.function.root(place) else { return None };
        Some((id, StorageClass::from_u32(self.module.globals[id].class.0)?))
    }

    /// The class of the memory at a place, if other invocations see that.
    pub fn shared_class(&self, place: Value) -> Option<StorageClass> {
        let class = self.global(place).map(|global| global.1);
        let class = class.or(self.function.is_behind_reference(place).then_some(StorageClass::StorageBuffer));
        class.filter(|class| matches!(class, StorageClass::Workgroup | StorageClass::StorageBuffer))
    }

    pub fn global_read_by(&self, id: InstId) -> Option<GlobalId> {
        let load = if self.function[id].op == Op::Load { id } else { self.operands(id).first()?.as_inst()? };
        (self.function[load].op == Op::Load).then(|| self.global(self.operands(load)[0]))?.map(|global| global.0)
    }

    /// In backquotes.
    pub fn name_of(&self, id: GlobalId) -> Option<String> {
        let name = self.module.globals[id].name;
        (name != Symbol::EMPTY).then(|| format!("`{}`", self.names.text(name)))
    }

    pub fn is_atomic(&self, id: InstId) -> bool {
        self.opcode(id).is_some_and(|op| {
            (Spv::AtomicLoad as u32..=Spv::AtomicXor as u32).contains(&(op as u32))
                || matches!(op, Spv::AtomicFAddEXT | Spv::AtomicFMinEXT | Spv::AtomicFMaxEXT)
        })
    }

    pub fn ordering(&self, id: InstId) -> Option<Ordering> {
        let scope = |value: Value| Scope::from_u32(self.integer(value)?);
        let (execution, memory, semantics) = match (self.opcode(id)?, self.operands(id)) {
            (Spv::ControlBarrier, &[execution, memory, semantics]) => (Some(scope(execution)?), memory, semantics),
            (Spv::MemoryBarrier, &[memory, semantics]) => (None, memory, semantics),
            (_, &[_, memory, semantics, ..]) if self.is_atomic(id) => (None, memory, semantics),
            _ => return None,
        };
        let semantics = MemorySemantics::from_bits_retain(self.integer(semantics)?);
        Some(Ordering { execution, scope: scope(memory)?, semantics })
    }

    /// The likely value of a specialization constant. A size of the workgroup often has no telling default of its own.
    pub fn likely_parameter(&self, wanted: u32) -> Option<u32> {
        let constants = &self.module.constants;
        let defaults = constants.iter().filter_map(|(id, constant)| match constant.kind {
            ConstantKind::Parameter { id: own, .. } if own == wanted => constants.default_integer(id),
            _ => None,
        });
        let width = self.module.entry.workgroup_size.map(|size| constants[size.sizes[0]].kind);
        let is_width = matches!(width, Some(ConstantKind::Parameter { id, .. }) if id == wanted);
        defaults.max().map(|default| if is_width && default == 1 { LIKELY_WIDTH } else { default as u32 })
    }

    pub fn workgroup_size(&self) -> Option<[u32; 3]> {
        let likely = |id: ir::ConstId| match self.module.constants[id].kind {
            ConstantKind::Parameter { id, .. } => self.likely_parameter(id),
            _ => self.integer(Value::Const(id)),
        };
        Some(self.module.entry.workgroup_size?.sizes.map(|id| likely(id).unwrap_or(1).max(1)))
    }
}
