//! Function bodies, streamed as words in one pass.

mod control;
mod memory;
mod place;
mod sync;

use ir::{Contents, Function, Inst, InstFlags, InstId, Op, TypeId, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv::{Capability, Decoration, Op as Spv, StorageClass};

use crate::debug::Debugger;
use crate::declare::{Declarations, Replication};
use crate::section::Section;

const MOST_PARAMETERS: usize = 255;
const MOST_LOCALS: usize = 524_287;

pub fn emit_functions<'m>(
    declared: &mut Declarations<'m>,
    debugger: Option<&mut Debugger<'m>>,
    is_compact: bool,
) -> Section {
    let module = declared.module;

    let mut body = Body {
        declared,
        debugger,
        is_compact,
        function: &module.functions[module.entry.function],
        code: Section::with_capacity(5 * module.instruction_count() + 16),
        results: Vec::new(),
        variables: Vec::with_capacity(32),
        places: Vec::with_capacity(32),
        handles: Vec::new(),
        decorated_sources: FxHashSet::default(),
        flow: control::Flow::default(),
        operands: Vec::with_capacity(16),
    };
    while let Some(id) = body.declared.unwritten.pop() {
        let function_id = body.declared.function(id);
        if let Some(debugger) = &mut body.debugger {
            debugger.begin_function(body.declared, &mut body.code, id);
        }
        body.function(&module.functions[id], function_id);
    }
    body.code
}

struct Body<'d, 'm> {
    declared: &'d mut Declarations<'m>,
    debugger: Option<&'d mut Debugger<'m>>,
    is_compact: bool,
    function: &'m Function,
    code: Section,
    /// For each instruction: the id of a value, the index of a place, or the block that an edge leaves.
    results: Vec<u32>,
    /// The ids of the parameters, and then of the locals.
    variables: Vec<u32>,
    places: Vec<place::Place>,
    /// The instructions that have given an image or a sampler in the current block.
    handles: Vec<InstId>,
    decorated_sources: FxHashSet<(u32, InstFlags)>,
    flow: control::Flow,
    /// A buffer for the operands of one instruction.
    operands: Vec<u32>,
}

impl<'m> Body<'_, 'm> {
    fn function(&mut self, function: &'m Function, id: u32) {
        self.function = function;
        self.declared.requirements.at = Some(function.at);
        self.handles.clear();
        self.results.clear();
        self.results.resize(function.body.len(), 0);
        self.variables.clear();
        self.places.clear();
        self.header(id);
        let entry = self.declared.new_id();
        self.start_block(entry);
        self.locals();
        if let Some(debugger) = &mut self.debugger {
            debugger.describe_function(self.declared, &mut self.code, entry, &self.variables);
        }
        for (id, inst) in function.insts() {
            self.declared.requirements.at = Some(inst.at);
            if let Some(debugger) = self.debugger.as_mut().filter(|_| self.flow.is_reachable()) {
                debugger.locate(self.declared, &mut self.code, inst, self.flow.block());
            }
            if !self.control(id, inst) && self.flow.is_reachable() && !self.gives_handle(inst) {
                self.results[id.index()] = self.instruction(inst);
            }
        }
        self.finish_flow();
        self.code.add(Spv::FunctionEnd, &[]);
    }

    fn header(&mut self, id: u32) {
        let (function, declared) = (self.function, &mut *self.declared);
        declared.limit("parameters", function.params.len(), MOST_PARAMETERS);
        let mut signature = SmallVec::<[u32; 8]>::from_elem(declared.ty(function.result), 1);
        for param in &function.params {
            let ty = declared.ty(param.ty);
            signature.push(param.class.map_or(ty, |class| declared.pointer(class, ty)));
            declared.requirements.arithmetic(declared.module.types.contents(param.ty));
        }
        declared.requirements.arithmetic(declared.module.types.contents(function.result));
        let function_type = declared.shared_type(Spv::TypeFunction, &signature, 0);
        self.code.add(Spv::Function, &[signature[0], id, function.control, function_type]);
        declared.name(id, function.name);
        declared.relax(id, function.precision);
        for (param, &ty) in function.params.iter().zip(&signature[1..]) {
            let id = declared.new_id();
            self.code.add(Spv::FunctionParameter, &[ty, id]);
            self.variables.push(id);
            declared.name(id, param.name);
            declared.relax(id, param.precision);
            declared.decorate_aliasing(id, param.ty, param.memory, param.class.is_some());
            if param.class.is_some_and(|class| class == StorageClass::UniformConstant) {
                declared.decorate_memory(id, param.memory);
            }
        }
    }

    fn locals(&mut self) {
        let declared = &mut *self.declared;
        declared.limit("local variables", self.function.locals.len(), MOST_LOCALS);
        // A variable that nothing uses must not bring in a capability for its type.
        let needs_capability =
            |local: &ir::Local| !(Contents::ORDINARY).contains(declared.module.types.contents(local.ty));
        let used = self.function.locals.values().iter().any(needs_capability).then(|| self.function.used_locals());
        for (index, local) in self.function.locals.values().iter().enumerate() {
            if used.as_ref().is_some_and(|used| !used[index]) {
                self.variables.push(0);
                continue;
            }
            let ty = declared.ty(local.ty);
            let pointer = declared.pointer(StorageClass::Function.into(), ty);
            let (initializer, id) = (local.initializer.map(|id| declared.constant(id)), declared.new_id());
            self.code.add_with_tail(
                Spv::Variable,
                &[pointer, id, StorageClass::Function as u32],
                initializer.as_slice(),
            );
            self.variables.push(id);
            if local.name != source::Symbol::EMPTY {
                declared.name(id, local.name);
            }
            declared.relax(id, local.precision);
            if !local.memory.is_empty() {
                let decorated = declared.decorated_qualifiers(StorageClass::Function.into(), local.ty);
                declared.decorate_memory(id, local.memory & decorated);
            }
            if let Some(annotations) = local.annotations {
                declared.annotate(id, &declared.module.local_annotations[annotations]);
            }
            let contents = declared.module.types.contents(local.ty);
            if contents.intersects(Contents::NARROW | Contents::REFERENCE) {
                declared.requirements.arithmetic(contents);
                declared.decorate_aliasing(id, local.ty, local.memory, true);
            }
        }
    }

    fn operands_of(&self, inst: &Inst) -> &'m [Value] {
        &self.function.operands[inst.operands]
    }

    fn type_of(&self, value: Value) -> TypeId {
        self.declared.module.type_of(self.function, value)
    }

    /// The id of a value, or of a whole variable.
    #[inline]
    fn value(&mut self, value: Value) -> u32 {
        match value {
            Value::Inst(id) if self.results[id.index()] == 0 => self.handle(id),
            Value::Inst(id) => self.results[id.index()],
            Value::Global(id) => self.declared.used_global(id),
            Value::ByMemoryModel(words) => self.declared.uint(words.in_module(self.declared.module)),
            Value::Param(index) => self.variables[index as usize],
            Value::Local(id) => self.variables[self.function.params.len() + id.index()],
            Value::Const(id) => self.declared.constant(id),
            _ => self.declared.outer_value(value),
        }
    }

    #[inline]
    fn gives_handle(&self, inst: &Inst) -> bool {
        matches!(inst.op, Op::Load | Op::Core(_))
            && inst.ty.numeric().is_none()
            && self.declared.module.types.contents(inst.ty).contains(Contents::HANDLE)
    }

    /// SPIR-V wants an image or a sampler loaded, combined and used in one block. So that is done where it is used,
    /// once in each block.
    #[inline(never)]
    fn handle(&mut self, id: InstId) -> u32 {
        let inst = &self.function.body[id.index()];
        if self.gives_handle(inst) {
            self.results[id.index()] = self.instruction(inst);
            self.handles.push(id);
        }
        self.results[id.index()]
    }

    /// Adds an instruction that has a result.
    #[inline]
    fn compute(&mut self, op: impl Into<catalog::spv::Op>, ty: u32, operands: &[u32]) -> u32 {
        let id = self.declared.new_id();
        self.code.add_with_tail(op, &[ty, id], operands);
        id
    }

    fn instruction(&mut self, inst: &Inst) -> u32 {
        let operands = self.operands_of(inst);
        let id = match inst.op {
            Op::Access => return self.access(inst, operands[0], operands[1]),
            Op::Deref => return self.deref(inst),
            Op::Store => return self.store(inst, operands[0], operands[1]),
            Op::Note(variable) => return self.note(variable, operands[0], inst.at),
            Op::Load => self.load(inst, operands[0]),
            Op::ArrayLength => self.array_length(inst, operands[0]),
            Op::Core(op @ (Spv::CompositeConstruct | Spv::CompositeConstructReplicateEXT)) => self.construct(inst, op),
            Op::Core(op) => self.general(inst, op as u32, &[]),
            Op::Math(op) => {
                let set = self.declared.import("GLSL.std.450");
                self.general(inst, Spv::ExtInst as u32, &[set, op as u32])
            }
            Op::Intrinsic(id) => self.intrinsic(inst, &self.declared.module.intrinsics[id]),
            Op::Call(callee) => {
                let callee = self.declared.function(callee);
                self.general(inst, Spv::FunctionCall as u32, &[callee])
            }
            _ => return 0,
        };
        self.decorate_result(inst, id);
        id
    }

    fn note(&mut self, variable: ir::LocalId, value: Value, at: u32) -> u32 {
        let (variable, value) = (&self.declared.module.debug.variables[variable], self.value(value));
        if let Some(debugger) = &mut self.debugger {
            self.declared.requirements.arithmetic(self.declared.module.types.contents(variable.ty));
            debugger.note_value(self.declared, &mut self.code, variable, value, at);
        }
        0
    }

    #[inline]
    fn decorate_result(&mut self, inst: &Inst, id: u32) {
        if id != 0 && (!inst.flags.is_empty() || inst.precision.is_relaxed()) {
            self.add_decorations(inst, id);
        }
    }

    #[inline(never)]
    fn add_decorations(&mut self, inst: &Inst, id: u32) {
        let has_precision =
            inst.ty != TypeId::VOID && self.declared.module.types.component(inst.ty) != Some(catalog::Scalar::Bool);
        if has_precision {
            self.declared.relax(id, inst.precision);
        }
        for (flag, decoration) in InstFlags::DECORATIONS.into_iter().filter(|row| inst.flags.contains(row.0)) {
            let mut target = id;
            if InstFlags::OF_SOURCE.contains(flag) {
                target = self.pointer(self.operands_of(inst)[0]);
                if !self.decorated_sources.insert((target, flag)) {
                    continue;
                }
            }
            self.declared.annotate(target, &[ir::Annotation::flag(decoration)]);
        }
        if inst.flags.contains(InstFlags::NON_UNIFORM) {
            self.mark_non_uniform(id);
        }
    }

    fn mark_non_uniform(&mut self, id: u32) {
        self.declared.requirements.capability(Capability::ShaderNonUniform);
        self.declared.decorate(id, Decoration::NonUniform, &[]);
    }

    fn intrinsic(&mut self, inst: &Inst, intrinsic: &'m ir::Intrinsic) -> u32 {
        self.declared.requirements.needs(intrinsic.needs);
        self.declared.requirements.all(&intrinsic.requirements);
        let id = match &intrinsic.set {
            Some(set) => {
                let set = self.declared.import(set);
                self.general(inst, Spv::ExtInst as u32, &[set, intrinsic.opcode])
            }
            None if intrinsic.opcode == Spv::ImageTexelPointer as u32 => {
                self.declared.requirements.note(catalog::Construct::Op(Spv::ImageTexelPointer.into()));
                self.texel_pointer(inst)
            }
            None => {
                let op = catalog::spv::Op(intrinsic.opcode);
                self.declared.requirements.note(catalog::Construct::Op(op));
                self.note_scopes(op, self.operands_of(inst));
                self.general(inst, intrinsic.opcode, &[])
            }
        };
        if intrinsic.effect == catalog::Effect::Terminates {
            self.flow.end_block();
        }
        id
    }

    /// Any instruction whose operands are listed in the IR, after `prefix`.
    #[inline]
    fn general(&mut self, inst: &Inst, opcode: u32, prefix: &[u32]) -> u32 {
        let mut words = self.operand_words(inst, prefix);
        let has_result = inst.ty != TypeId::VOID || !prefix.is_empty();
        let id = if has_result {
            let ty = self.declared.ty(inst.ty);
            self.compute(catalog::spv::Op(opcode), ty, &words)
        } else {
            self.code.add_with_tail(catalog::spv::Op(opcode), &[], &words);
            0
        };
        if self.declared.requirements.has_stored_types() {
            self.require_arithmetic(inst);
        }
        words.clear();
        self.operands = words;
        id
    }

    #[inline]
    fn operand_words(&mut self, inst: &Inst, prefix: &[u32]) -> Vec<u32> {
        let mut words = std::mem::take(&mut self.operands);
        prefix.iter().for_each(|&word| words.push(word));
        let takes_places = matches!(inst.op, Op::Call(_) | Op::Intrinsic(_));
        let mut last = None;
        for &operand in self.operands_of(inst) {
            match operand {
                _ if !takes_places => words.push(self.value(operand)),
                Value::ReadAccess | Value::WriteAccess => self.intrinsic_access(inst, operand, &mut words),
                Value::ImageOperands(mask) => last = self.image_operands(inst, mask, &mut words),
                _ if self.function.is_place(operand) => words.push(self.pointer(operand)),
                _ => words.push(self.value(operand)),
            }
        }
        words.extend(last);
        words
    }

    #[inline(never)]
    fn require_arithmetic(&mut self, inst: &Inst) {
        if matches!(inst.op, Op::Core(Spv::FConvert | Spv::SConvert | Spv::UConvert | Spv::CopyObject)) {
            return;
        }
        let types = &self.declared.module.types;
        let values = self.operands_of(inst).iter().filter(|&&operand| !self.function.is_place(operand));
        let contents =
            values.fold(types.contents(inst.ty), |all, &operand| all | types.contents(self.type_of(operand)));
        self.declared.requirements.arithmetic(contents);
    }

    fn construct(&mut self, inst: &Inst, op: Spv) -> u32 {
        let is_replicating = self.declared.module.features.contains(ir::ModuleFeatures::REPLICATED_COMPOSITES);
        if op == Spv::CompositeConstruct && !is_replicating {
            return self.general(inst, op as u32, &[]);
        }
        let (parts, ty) = (self.operand_words(inst, &[]), self.declared.ty(inst.ty));
        self.require_arithmetic(inst);
        let has_vector_parts =
            inst.ty.numeric().is_some_and(|shape| shape.is_vector() && usize::from(shape.rows) != parts.len());
        match if has_vector_parts { Replication::Listed(1) } else { self.declared.replication(inst.ty, &parts) } {
            Replication::Listed(count) => self.compute(Spv::CompositeConstruct, ty, &parts.repeat(count)),
            Replication::Instruction => self.compute(Spv::CompositeConstructReplicateEXT, ty, &parts[..1]),
        }
    }

    /// The one intrinsic whose result is a pointer. The IR gives it the texel's type.
    fn texel_pointer(&mut self, inst: &Inst) -> u32 {
        let (words, texel) = (self.operand_words(inst, &[]), self.declared.ty(inst.ty));
        let image = self.operands_of(inst)[0];
        if matches!(self.function.root(image), Value::Inst(_)) {
            let (ty, image) =
                (self.declared.untyped_pointer(StorageClass::Image), self.declared.ty(self.type_of(image)));
            return self.compute(Spv::UntypedImageTexelPointerEXT, ty, &[&[image], &words[..]].concat());
        }
        let ty = self.declared.pointer(StorageClass::Image.into(), texel);
        self.compute(Spv::ImageTexelPointer, ty, &words)
    }

    fn edge(&mut self, id: InstId) {
        self.results[id.index()] = self.flow.block();
    }
}
