//! Calls of builtin functions: the rules that a row states, and the dispatch to its lowering.

use catalog::{
    Constraint, Effect, Feature, Hook, Instruction, Lowering, LoweringFlags, Memory, Output, Overload, Param, Passing,
    Precision, Role, codes,
};
use ir::{Contents, Intrinsic, Op, Requirement, TypeId, Value};

use crate::call::Site;
use crate::call::user::CopyBack;
use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space};

/// A call whose overload has been chosen. An argument for an `in` parameter is now a value of its type.
pub(crate) struct Call<'a> {
    pub params: &'static [Param],
    pub lowering: &'static Lowering,
    pub arguments: &'a [Operand],
    /// What the instruction yields: the result, or a struct of the lowering's outputs.
    pub ty: TypeId,
    pub site: Site,
}

impl Call<'_> {
    pub fn get(&self, role: Role) -> Option<&Operand> {
        self.params.iter().position(|param| param.role == role).and_then(|index| self.arguments.get(index))
    }

    pub fn value(&self, role: Role) -> Option<Value> {
        self.get(role).map(|argument| argument.value)
    }

    pub fn opcode(&self) -> u32 {
        if let Instruction::Core(op) = self.lowering.instruction { op.0 } else { 0 }
    }

    pub fn is(&self, op: spirv::Op) -> bool {
        self.opcode() == op as u32
    }
}

impl Lowerer<'_> {
    pub fn call_builtin(&mut self, row: &'static Overload, arguments: &mut [Operand], site: Site) -> Operand {
        let (params, lowering) = (row.params.rows(), row.lowering());
        let errors = self.report.error_count();
        let result = self.pattern_type(
            row,
            row.result,
            if lowering.flags.contains(LoweringFlags::FIXED_RESULT) { &[] } else { arguments },
        );
        let ty = self.yielded_type(row, result, arguments);
        let mut copies = Vec::new();
        for index in 0..arguments.len() {
            arguments[index] = self.prepare_argument(row, arguments, index, &mut copies);
        }

        if self.report.error_count() > errors {
            return self.placeholder(result, site);
        }
        self.ir.at = site.name;

        let call = Call { params, lowering, arguments, ty, site };
        if lowering.flags.contains(LoweringFlags::SHAPED)
            && let Some(problem) = super::shapes::problem(&self.ir.module, &call)
        {
            self.report.error(codes::ARGUMENT, site.range, problem);
        }
        let is_interpolated = lowering.hook == Hook::Interpolate || lowering.flags.contains(LoweringFlags::DERIVATIVE);
        if is_interpolated && ty.numeric().is_some_and(|shape| shape.scalar.bits() == 64) {
            self.pending.wide_interpolations.push(site.name);
        }
        let Some(value) = self.lower(&call) else { return self.placeholder(result, site) };
        let precision = self.call_precision(row, arguments);
        let value = self.distribute(value, &call, precision);
        self.copy_back(&copies);
        match value {
            _ if result == TypeId::VOID => Operand::void(site.range),
            Some(value) if self.ir.type_of(value) == result || result.is_error() => {
                self.builtin_result(value, precision, site)
            }
            _ => Operand::error(site.range),
        }
    }

    /// Stands for the result of a call that was reported, so that its uses can still be checked.
    fn placeholder(&mut self, ty: TypeId, site: Site) -> Operand {
        Operand::value(Value::Inst(self.ir.push(Op::Nop, ty, &[])), ty, site.range)
    }

    fn lower(&mut self, call: &Call) -> Option<Value> {
        match call.lowering.hook {
            Hook::None | Hook::Forward => self.lower_template(call),
            Hook::Interpolate => self.interpolate(call),
            Hook::Texture => self.texture(call),
            Hook::Texel => self.texel(call),
            Hook::Atomic => self.atomic(call),
            Hook::Barrier => self.barrier(call),
            Hook::PatchBarrier => Some(self.patch_barrier(call)),
            Hook::Product => self.cooperative_product(call),
            Hook::TensorAddressed => self.tensor_addressed(call),
            Hook::CreateTensor => self.create_tensor(call),
            Hook::Transpose => self.transpose_use(call),
            Hook::TensorAccess => self.tensor_access(call),
            Hook::Saturate => self.saturate(call),
            Hook::Footprint => self.footprint(call),
            Hook::Bits => self.bit_operation(call),
            Hook::Abort => self.abort(call),
        }
    }

    fn builtin_result(&mut self, value: Value, precision: Precision, site: Site) -> Operand {
        let result = self.computed(value, precision, site.range);
        if let Some(id) = value.as_inst().filter(|&id| matches!(self.ir.function[id].op, Op::Intrinsic(_))) {
            self.ir.function[id].precision = result.precision;
        }
        result
    }

    fn call_precision(&mut self, row: &Overload, arguments: &[Operand]) -> Precision {
        let deciding = match row.lowering().flags {
            flags if flags.contains(LoweringFlags::UNQUALIFIED) => 0,
            flags if flags.contains(LoweringFlags::FIRST_PRECISION) => 1,
            _ => arguments.len(),
        };
        let each = arguments
            .iter()
            .zip(row.params.rows())
            .take(deciding)
            .map(|(argument, param)| argument.precision.max(param.precision));
        let operation = each.max().unwrap_or_default();
        if row.precision == Precision::None || !self.options.has_precision { operation } else { row.precision }
    }

    /// Sends what the instruction yields to the lowering's outputs, and returns the part that is the result.
    fn distribute(&mut self, value: Value, call: &Call, precision: Precision) -> Option<Value> {
        let outputs = call.lowering.outputs.rows();
        let mut result = outputs.is_empty().then_some(value);
        for (index, output) in (0..).zip(outputs) {
            let part = if outputs.len() == 1 { value } else { self.ir.extract(value, index) };
            match *output {
                Output::Return => result = Some(part),
                Output::Argument(argument) => {
                    self.impose_precision(part, precision);
                    self.write_converted(&call.arguments[usize::from(argument)], part);
                }
            }
        }
        result
    }

    fn prepare_argument(
        &mut self,
        row: &Overload,
        arguments: &[Operand],
        index: usize,
        copies: &mut Vec<CopyBack>,
    ) -> Operand {
        let argument = arguments[index];
        let Some(param) = row.params.rows().get(index) else { return self.read(argument) };
        match param.passing {
            Passing::In => {
                let mut value = self.read_argument(argument);
                if let catalog::Pattern::Exact(ty) = param.ty
                    && let Some(wanted) = ty.as_numeric()
                {
                    self.require_arithmetic(self.types().contents(value.ty), value.range, "an argument with");
                    value = self.cast(value, wanted.scalar);
                }
                self.check_constraint(param.constraint, &value);
                value
            }
            Passing::Out if row.lowering().outputs.rows().contains(&Output::Argument(index as u8)) => {
                self.check_writable(&argument);
                argument
            }
            Passing::Out | Passing::InOut => {
                let ty = self.parameter_type(row, param.ty, arguments, index).unwrap_or(argument.ty);
                let temporary = self.ir.temporary(ty, argument.precision.max(param.precision));
                Operand { value: self.copy_in(argument, temporary, param.passing, copies), ty, ..argument }
            }
            Passing::Ref | Passing::RefMut => self.prepare_reference(argument, param, row.lowering().hook),
        }
    }

    fn prepare_reference(&mut self, argument: Operand, param: &Param, hook: Hook) -> Operand {
        let is_opaque = self.types().contents(argument.ty).intersects(Contents::OPAQUE);
        self.note_written(&argument);
        if param.passing == Passing::RefMut && !is_opaque && !self.check_writable(&argument) {
            return Operand::error(argument.range);
        }
        if param.role == Role::Buffer {
            let is_memory = matches!(argument.space, Space::Buffer | Space::Shared);
            self.report.ensure(
                is_memory,
                codes::ARGUMENT,
                argument.range,
                "this argument must be in a buffer, or `shared`",
            );
            let is_flat = !self.types().is_array(self.types().part(argument.ty, 0));
            self.report.ensure(is_flat, codes::ARGUMENT, argument.range, "this array must have only one dimension");
        }
        match (argument.is_place(), argument.swizzle) {
            _ if hook == Hook::Interpolate => argument,
            (true, None) => argument,
            _ if is_opaque => self.fail(codes::ARGUMENT, argument.range, "this argument must be a variable".to_owned()),
            _ => {
                let value = self.read(argument);
                self.spill(value)
            }
        }
    }

    #[inline]
    fn check_constraint(&mut self, constraint: Constraint, argument: &Operand) {
        if constraint == Constraint::None || argument.is_error() {
            return;
        }
        let known = self.ir.known_integer(argument.value);
        let (code, problem) = match (constraint, known) {
            _ if argument.value.as_const().is_none() => (codes::NOT_CONSTANT, "be a constant expression".to_owned()),
            (Constraint::Known, _) if self.ir.known(argument.value).is_none() => {
                (codes::NOT_CONSTANT, "not be a specialization constant".to_owned())
            }
            (Constraint::Range(least, most), Some(value)) if !(least.into()..=most.into()).contains(&value) => {
                (codes::ARGUMENT, format!("be from {least} to {most}, but is {value}"))
            }
            (Constraint::PowerOfTwo, Some(value)) if value.count_ones() != 1 => {
                (codes::ARGUMENT, format!("be a power of two, but is {value}"))
            }
            _ => return,
        };
        self.report.error(code, argument.range, format!("this argument must {problem}"));
    }

    /// The IR's operation for an instruction of the catalog.
    pub(crate) fn operation(
        &mut self,
        instruction: Instruction,
        lowering: &Lowering,
        requirements: Vec<Requirement>,
    ) -> Op {
        let is_plain = lowering.effect == Effect::Pure && lowering.needs.is_empty() && requirements.is_empty();
        let (set, opcode) = match instruction {
            Instruction::Core(op) => {
                match spirv::Op::from_u32(op.0).filter(|_| is_plain && lowering.hook != Hook::Texture) {
                    Some(op) => return Op::Core(op),
                    None => (None, op.0),
                }
            }
            Instruction::Std450(op) if is_plain => return Op::Math(op),
            Instruction::Std450(op) => (Some("GLSL.std.450".into()), op as u32),
            Instruction::Extended(set, opcode) => (Some(set.as_str().into()), opcode),
        };
        Op::Intrinsic(self.ir.module.intrinsic(Intrinsic {
            set,
            opcode,
            effect: lowering.effect,
            needs: lowering.needs,
            requirements,
        }))
    }

    /// Emits a variant of the call's instruction.
    pub(crate) fn emit_variant(
        &mut self,
        call: &Call,
        opcode: u32,
        ty: TypeId,
        operands: &[Value],
        requirements: Vec<Requirement>,
    ) -> Value {
        let op = self.ir.intrinsic(opcode, call.lowering.effect, call.lowering.needs, requirements);
        let id = self.ir.push(op, ty, operands);
        self.ir.function[id].memory =
            call.arguments.iter().fold(Memory::empty(), |all, argument| all | argument.memory);
        Value::Inst(id)
    }

    /// The instruction takes the input itself, so a swizzle is applied to its result.
    fn interpolate(&mut self, call: &Call) -> Option<Value> {
        let input = call.arguments[0];

        let is_struct_member = !self.gates.has(Feature::InterpolatedMembers)
            && self.is_block_member(input.value)
            && input.range.first != input.range.last;
        if input.space != Space::Input || !input.is_place() || is_struct_member {
            self.report.error(
                codes::ARGUMENT,
                input.range,
                "the first argument must be an input, or an element of one",
            );
            return None;
        }
        let parent = input.value.as_inst().map(|id| self.ir.type_of(self.ir.function.operands_of(id)[0]));
        if input.swizzle.is_some() || parent.and_then(TypeId::numeric).is_some_and(|shape| shape.is_vector()) {
            self.gates.require(catalog::Feature::SwizzledInterpolants, input.range);
        }
        let whole = self.lower_template(&Call { ty: self.ir.type_of(input.value), ..*call })?;
        Some(input.swizzle.map_or(whole, |swizzle| self.ir.swizzle(whole, swizzle.components())))
    }
}
