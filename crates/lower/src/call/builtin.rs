//! Calls of builtin functions: the rules that a row states, and the dispatch to its lowering.

use catalog::{Constraint, Hook, LoweringFlags, Output, Overload, Param, Passing, Precision, Role, codes};
use ir::{Contents, Op, TypeId, Value};

use crate::call::row::{Call, Site};
use crate::call::user::CopyBack;
use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space};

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

    fn call_precision(&self, row: &Overload, arguments: &[Operand]) -> Precision {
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
        let is_opaque = self.contents_at(argument.ty, argument.range.first).intersects(Contents::OPAQUE);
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
    fn check_constraint(&self, constraint: Constraint, argument: &Operand) {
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
}
