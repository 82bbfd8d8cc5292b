//! Runs the operand program of a catalog row.

use catalog::{Hook, LoweringFlags, Memory, Step, codes};
use ir::{Op, TypeId, Value};
use spirv::Scope;

use crate::call::row::Call;
use crate::lowerer::Lowerer;
use crate::operand::Operand;

/// The scope of the atomics and barriers that name none.
pub(super) const DEFAULT_SCOPE: Value =
    Value::ByMemoryModel(ir::ModelWords::new(Scope::Device as u16, Scope::QueueFamily as u16));

impl Lowerer<'_> {
    pub(crate) fn lower_template(&mut self, call: &Call) -> Option<Value> {
        if call.lowering.flags.contains(LoweringFlags::DERIVATIVE) {
            // The NV extension defines a derivative without groups as zero; the KHR one forbids it.
            let is_zero =
                !self.has_derivatives() && !self.gates.allows(catalog::Feature::DerivativeGroups, call.site.name);
            if is_zero || self.ir.known(call.arguments[0].value).is_some() {
                return Some(self.ir.module.constants.null(call.ty).into());
            }
            let rule = "a derivative outside a fragment shader needs `layout(derivative_group_...) in;`";
            self.report.ensure(self.has_derivatives(), codes::MISSING_LAYOUT, call.site.name, rule);
        }
        let shape = call.ty.numeric().filter(|shape| !shape.is_scalar());
        if shape.is_none() || !call.lowering.flags.contains(LoweringFlags::SPLIT) {
            return self.run_template(call);
        }
        let (ty, mut results) = (self.types().part(call.ty, 0), Vec::new());
        for index in 0..self.types().part_count(call.ty)? {
            let part = |argument: &Operand| match argument.ty == call.ty {
                true => Operand { value: self.ir.extract(argument.value, index), ty, ..*argument },
                false => *argument,
            };
            let arguments: Vec<Operand> = call.arguments.iter().map(part).collect();
            results.push(self.run_template(&Call { arguments: &arguments, ty, ..*call })?);
        }
        Some(self.ir.construct(call.ty, &results))
    }

    fn run_template(&mut self, call: &Call) -> Option<Value> {
        let mut stack = self.operands(call)?;
        if call.lowering.flags.contains(LoweringFlags::WITH_PAYLOAD) {
            stack.extend(self.task_payload());
        }
        self.decorate_processed_images(call);
        self.check_element_function(call);
        let value = match (call.lowering.hook, self.operation(call.lowering.instruction, call.lowering, Vec::new())) {
            (Hook::Forward, _) => stack.last().copied(),
            (_, op @ Op::Intrinsic(_)) => {
                let id = self.ir.push(op, call.ty, &stack);
                let places = call.arguments.iter().filter(|argument| argument.is_place());
                self.ir.function[id].memory = places.fold(Memory::empty(), |all, place| all | place.memory);
                Some(Value::Inst(id))
            }
            (_, op) => Some(self.ir.op(op, call.ty, &stack)),
        };
        stack.clear();
        self.operand_stack = stack;
        value
    }

    /// The operands that the row lists.
    pub(crate) fn operands(&mut self, call: &Call) -> Option<Vec<Value>> {
        let mut stack = std::mem::take(&mut self.operand_stack);
        for &step in call.lowering.operands.rows() {
            let value = match step {
                Step::Argument(index) => call.arguments[usize::from(index)].value,
                Step::Rest(first) => {
                    stack.extend(call.arguments.iter().skip(first.into()).map(|argument| argument.value));
                    continue;
                }
                Step::Literal(word) => Value::Literal(word),
                Step::Uint(value) => self.ir.uint(value),
                Step::Int(value) => self.ir.int(value),
                Step::Bool(value) => self.ir.module.constants.small(catalog::Scalar::Bool, value.into()).into(),
                Step::ReadAccess => Value::ReadAccess,
                Step::WriteAccess => Value::WriteAccess,
                Step::DeviceScope => DEFAULT_SCOPE,
                _ => self.transform(step, &mut stack, call)?,
            };
            stack.push(value);
        }
        Some(stack)
    }

    /// The steps that take their inputs from the stack.
    fn transform(&mut self, step: Step, stack: &mut Vec<Value>, call: &Call) -> Option<Value> {
        if let Step::Apply(instruction, ty, count) = step {
            let operands = stack.split_off(stack.len().checked_sub(count.into())?);
            let op = self.operation(instruction, call.lowering, Vec::new());
            return Some(self.ir.op(op, TypeId::builtin(ty), &operands));
        }
        let top = stack.pop()?;
        match step {
            Step::Splat => Some(self.ir.splat(top, call.ty)),
            Step::Convert(scalar) => Some(self.ir.convert(top, scalar)),
            Step::ToLiteral => self.known_argument(top, call).map(Value::Literal),
            Step::ImageOf => Some(self.image_of(top, call.arguments[0].is_non_uniform())),
            Step::Located(class) => {
                let location = self.known_argument(top, call)?;
                self.located_variable(class, location, call.site.range)
            }
            _ => Some(self.element_of(stack.pop()?, top)),
        }
    }

    fn known_argument(&self, value: Value, call: &Call) -> Option<u32> {
        let known = self.ir.known_integer(value);
        let range = call
            .arguments
            .iter()
            .find(|argument| argument.value == value)
            .map_or(call.site.range, |argument| argument.range);
        self.report.ensure(
            known.is_some(),
            codes::NOT_CONSTANT,
            range,
            "this argument must be a constant whose value is known",
        );
        known.map(|value| value as u32)
    }
}
