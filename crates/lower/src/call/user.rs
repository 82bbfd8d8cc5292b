//! Calls of the shader's own functions: copy in, call, convert and copy back.

use catalog::{Feature, Memory, Passing, codes};
use ir::{Contents, FunctionId, Op, Type, TypeId, Value};
use smallvec::SmallVec;

use crate::call::row::Site;
use crate::finish::specialize::is_passable;
use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space, Traits};
use crate::state::Parameter;

/// An argument, and the temporary that stands in for it during the call.
pub(super) type CopyBack = (Operand, Value);

/// The coherence qualifiers whose scope is no wider than that of `memory`.
fn covered_coherence(memory: Memory) -> Memory {
    let widest_first = [
        Memory::COHERENT | Memory::DEVICE_COHERENT,
        Memory::QUEUE_FAMILY_COHERENT,
        Memory::WORKGROUP_COHERENT | Memory::SHADER_CALL_COHERENT,
        Memory::SUBGROUP_COHERENT,
    ];
    widest_first.into_iter().skip_while(|scope| !memory.intersects(*scope)).collect()
}

impl Lowerer<'_> {
    pub fn call_own(&mut self, id: FunctionId, arguments: &[Operand], site: Site) -> Operand {
        let (mut values, mut copies) = (SmallVec::<[Value; 8]>::new(), Vec::new());
        let errors = self.report.error_count();
        for (index, &argument) in arguments.iter().enumerate() {
            match self.signature(id).parameters.get(index).copied() {
                Some(parameter) if parameter.is_literal => values.extend(self.literal_argument(argument, parameter.ty)),
                Some(parameter) => values.push(self.pass_argument(argument, &parameter, (id, index), &mut copies)),
                None => values.push(self.read(argument).value),
            }
        }
        let (result, precision) = (self.ir.module.functions[id].result, self.ir.module.functions[id].precision);
        let op = self.signature(id).instruction.map_or(Op::Call(id), Op::Intrinsic);

        self.pending.has_global_calls |= self.body.function.is_none() && op == Op::Call(id);
        self.ir.at = site.name;
        let call = self.ir.push(op, result, &values);
        self.ir.function[call].precision = precision;
        if self.report.error_count() == errors {
            self.copy_back(&copies);
        }
        let memory = self.signature(id).memory;
        let mut result = Operand { precision, memory, ..Operand::value(Value::Inst(call), result, site.range) };
        result.traits.set(Traits::NON_UNIFORM, self.signature(id).is_non_uniform);
        result
    }

    /// A call whose arguments are the values and places that the function takes.
    pub fn call_as_given(&mut self, id: FunctionId, arguments: &[Value]) -> Value {
        let op = self.signature(id).instruction.map_or(Op::Call(id), Op::Intrinsic);
        Value::Inst(self.ir.push(op, self.ir.module.functions[id].result, arguments))
    }

    fn literal_argument(&mut self, argument: Operand, ty: TypeId) -> Vec<Value> {
        let argument = self.coerce(argument, ty);
        let words = self.literal_words(argument.value);
        self.report.ensure(
            words.is_some() || argument.is_error(),
            codes::NOT_CONSTANT,
            argument.range,
            "a `spirv_literal` must be a known constant",
        );
        words.unwrap_or_default().into_iter().map(Value::Literal).collect()
    }

    fn pass_argument(
        &mut self,
        argument: Operand,
        parameter: &Parameter,
        position: (FunctionId, usize),
        copies: &mut Vec<CopyBack>,
    ) -> Value {
        self.require_arithmetic(self.types().contents(argument.ty), argument.range, "an argument with");
        match parameter.passing {
            _ if matches!(argument.value, Value::Function(_)) => {
                self.fail(codes::WRONG_KIND, argument.range, "a function is not a value".to_owned()).value
            }
            Passing::In if self.types().contents(argument.ty).contains(Contents::HANDLE) => {
                self.read_argument(argument).value
            }
            Passing::In => {
                self.check_dropped_qualifiers(&argument, parameter);
                let value = self.read_argument(argument);
                self.coerce(value, parameter.ty).value
            }
            Passing::Out | Passing::InOut => {
                let temporary = self.ir.temporary(parameter.ty, parameter.precision);
                self.copy_in(argument, temporary, parameter.passing, copies)
            }
            Passing::Ref | Passing::RefMut => self.pass_by_reference(argument, parameter, position, copies),
        }
    }

    /// Lets a temporary stand in for an `out` or `inout` argument, and gives it back.
    pub(crate) fn copy_in(
        &mut self,
        argument: Operand,
        temporary: Value,
        passing: Passing,
        copies: &mut Vec<CopyBack>,
    ) -> Value {
        if self.check_writable(&argument) {
            if passing == Passing::InOut {
                // The callee may well set it before it reads it.
                let value = self.read(Operand { traits: argument.traits - Traits::UNINITIALIZED, ..argument }).value;
                self.ir.store(temporary, value, Memory::empty());
            }
            copies.push((argument, temporary));
        }
        temporary
    }

    pub(crate) fn copy_back(&mut self, copies: &[CopyBack]) {
        for (argument, temporary) in copies {
            let ty = self.ir.type_of(*temporary);
            let value = Value::Inst(self.ir.load(*temporary, ty, Memory::empty()));
            self.write_converted(argument, value);
        }
    }

    pub(crate) fn write_converted(&mut self, target: &Operand, value: Value) {
        let value = self.coerce(Operand::value(value, self.ir.type_of(value), target.range), target.ty);
        if !value.is_error() {
            self.write(target, value.value);
        }
    }

    fn pass_by_reference(
        &mut self,
        argument: Operand,
        parameter: &Parameter,
        (id, index): (FunctionId, usize),
        copies: &mut Vec<CopyBack>,
    ) -> Value {
        self.note_written(&argument);
        if !argument.is_place() || argument.swizzle.is_some() {
            let problem = match argument.traits.contains(Traits::CONSTRUCTED) {
                true => "a sampler can only be constructed where a builtin function uses it",
                false => "this argument must be a variable",
            };
            return self.fail(codes::ARGUMENT, argument.range, problem.to_owned()).value;
        }
        self.check_dropped_qualifiers(&argument, parameter);
        if self.signature(id).instruction.is_some() {
            return argument.value;
        }
        self.pending.needs_specialization |= !is_passable(&self.ir.module, &self.ir.function, argument.value);
        let declared = self.ir.module.functions[id].params[index];
        if declared.ty != argument.ty {
            self.adopt_format(id, index, &argument);
        }
        let is_function_memory = declared.class.is_some_and(|class| class == spirv::StorageClass::Function);
        if is_function_memory && !matches!(argument.value, Value::Local(_) | Value::Param(_)) {
            let temporary = self.ir.temporary(parameter.ty, parameter.precision);
            return self.copy_in(argument, temporary, Passing::InOut, copies);
        }
        argument.value
    }

    /// An image's format is part of its SPIR-V type, so a parameter without one takes that of its callers.
    fn adopt_format(&mut self, id: FunctionId, index: usize, argument: &Operand) {
        let ir::Param { ty, memory, .. } = self.ir.module.functions[id].params[index];
        match self.types().get(self.types().innermost(ty)) {
            Type::Image(_, spirv::ImageFormat::Unknown) if !memory.contains(Memory::WRITE_ONLY) => {
                self.gates.require(Feature::FormatlessImageParameters, argument.range);
            }
            Type::Image(_, format) if format != spirv::ImageFormat::Unknown => {
                self.report.error(codes::ARGUMENT, argument.range, "the image's format is not that of the parameter");
            }
            _ => {}
        }
        self.pending.needs_specialization = true;
    }

    fn check_dropped_qualifiers(&self, argument: &Operand, parameter: &Parameter) {
        let own = match () {
            _ if argument.memory.is_empty() => return,
            _ if self.types().contents(argument.ty).contains(Contents::HANDLE) => argument.memory,
            _ if !self.types().is_reference(argument.ty) || !argument.is_place() || argument.space == Space::Shared => {
                return;
            }
            // What a block says about reading and writing its member is not about the memory behind that.
            _ if matches!(argument.space, Space::Local | Space::Global) => argument.memory,
            _ => argument.memory - Memory::READ_ONLY - Memory::WRITE_ONLY,
        };
        let droppable = Memory::RESTRICT | Memory::NON_PRIVATE | Memory::NON_TEMPORAL;
        let dropped = own - parameter.memory - covered_coherence(parameter.memory) - droppable;
        if let Some((name, _)) = dropped.iter_names().next() {
            let name = name.to_lowercase().replace('_', "");
            self.report.error(
                codes::QUALIFIER,
                argument.range,
                format!("the argument is `{name}`, but the parameter is not"),
            );
        }
    }
}
