//! Statements. A front end brackets each construct with these calls, and builds its parts between them:
//!
//! - `begin_if`, the first arm, perhaps `begin_else` and the second arm, `end_if`.
//! - `begin_loop`, the body, `begin_step`, what `continue` leads to, `end_loop`. A `break_unless` can be in either part.
//! - `begin_switch`, then `begin_arm` with its labels and its code for each arm, `end_switch`.

use std::collections::BTreeMap;

use catalog::spv::Needs;
use catalog::{Effect, Memory, Scalar, SpirvVersion, codes};
use ir::{ConstId, InstId, LoopHints, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use source::Position;
use spirv::{LoopControl, Op as Spv};

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space};

#[derive(Clone, Copy)]
pub enum Jump {
    Break,
    Continue,
    /// Ends a fragment. From SPIR-V 1.6 on it leaves a helper invocation, if the needs of that are given.
    Discard {
        demotion: Option<Needs>,
    },
    Instruction(catalog::spv::Op, Needs),
}

/// A `switch` whose arms are still being built.
#[must_use]
pub struct Switch {
    marker: InstId,
    /// None if the selector has been reported.
    scalar: Option<Scalar>,
    operands: Vec<Value>,
    /// Where each value, or the default, is labelled.
    labels: FxHashMap<Option<ConstId>, Position>,
    arms: u32,
}

impl Switch {
    pub fn has_arms(&self) -> bool {
        self.arms > 0
    }

    pub fn has_default(&self) -> bool {
        self.labels.contains_key(&None)
    }
}

impl Lowerer<'_> {
    /// `control` is SPIR-V's selection control.
    pub fn begin_if(&mut self, condition: Operand, control: u32, at: Position) {
        self.ir.at = at;
        self.ir.mark(Op::If(control), &[condition.value]);
    }

    pub fn begin_else(&mut self) {
        self.ir.mark(Op::Else, &[]);
    }

    pub fn end_if(&mut self) {
        self.ir.mark(Op::EndIf, &[]);
    }

    /// Each hint is a bit of SPIR-V's loop control, with its operand. Those that the target lacks are left out.
    pub fn begin_loop(&mut self, hints: impl Iterator<Item = (u32, Option<u32>)>) {
        let since_1_4 = LoopControl::MIN_ITERATIONS.bits()..=LoopControl::PARTIAL_COUNT.bits();
        let mut kept = BTreeMap::new();
        kept.extend(hints.filter(|(bit, _)| self.targets(SpirvVersion::V1_4) || !since_1_4.contains(bit)));
        let hints = LoopHints { mask: kept.keys().sum(), operands: kept.values().flatten().copied().collect() };
        let hints = (hints.mask != 0).then(|| self.ir.module.loop_hints.add(hints));
        self.ir.mark(Op::Loop(hints), &[]);
    }

    pub fn break_unless(&mut self, condition: Operand) {
        self.ir.mark(Op::BreakUnless, &[condition.value]);
    }

    pub fn begin_step(&mut self) {
        self.ir.mark(Op::Continuing, &[]);
    }

    pub fn end_loop(&mut self) {
        self.ir.mark(Op::EndLoop, &[]);
    }

    pub fn begin_switch(&mut self, selector: Operand, control: u32) -> Switch {
        let scalar = selector.ty.as_scalar().filter(|scalar| scalar.is_integer());
        if scalar.is_none() && !selector.is_error() {
            let message = format!("a `switch` needs an integer, not `{}`", self.type_name(selector.ty));
            self.report.error(codes::TYPE_MISMATCH, selector.range, message);
        }
        self.require_arithmetic(self.types().contents(selector.ty), selector.range, "a `switch` on");
        let (marker, operands) =
            (self.ir.mark(Op::Switch(control), &[]), vec![selector.value, Value::Literal(Op::NO_ARM)]);
        Switch { marker, scalar, operands, labels: FxHashMap::default(), arms: 0 }
    }

    pub fn begin_arm(&mut self, switch: &mut Switch) {
        self.ir.mark(Op::Case, &[]);
        switch.arms += 1;
    }

    /// Lets a value, or else the default, lead to the latest arm.
    pub fn add_label(&mut self, switch: &mut Switch, value: Option<i64>, at: Position) {
        let constant = match (value, switch.scalar) {
            (None, _) => None,
            (Some(_), None) => return,
            (Some(value), Some(scalar)) => {
                let wide = self.ir.module.constants.scalar(Scalar::I64, value as u64);
                self.ir.convert(wide.into(), scalar).as_const()
            }
        };
        let arm = Value::Literal(switch.arms - 1);
        match (switch.labels.insert(constant, at), constant) {
            (Some(earlier), _) => self.report.conflict(
                codes::CONTROL_FLOW,
                at,
                "this label is repeated".to_owned(),
                earlier,
                "first used here",
            ),
            (None, Some(constant)) => switch.operands.extend([constant.into(), arm]),
            (None, None) => switch.operands[1] = arm,
        }
    }

    pub fn end_switch(&mut self, switch: Switch) {
        self.ir.function[switch.marker].operands = self.ir.function.operands.add(&switch.operands);
        self.ir.mark(Op::EndSwitch, &[]);
    }

    /// Returns whether the code after it can still run.
    pub fn jump(&mut self, jump: Jump) -> bool {
        let (op, needs) = match jump {
            Jump::Break | Jump::Continue => {
                self.ir.mark(if matches!(jump, Jump::Break) { Op::Break } else { Op::Continue }, &[]);
                return false;
            }
            Jump::Discard { .. } if !self.targets(SpirvVersion::V1_6) => (Spv::Kill.into(), Needs::EMPTY),
            Jump::Discard { demotion: None } => (Spv::TerminateInvocation.into(), Needs::EMPTY),
            Jump::Discard { demotion: Some(needs) } => (Spv::DemoteToHelperInvocation.into(), needs),
            Jump::Instruction(op, needs) => (op, needs),
        };
        let goes_on = op == Spv::DemoteToHelperInvocation;
        let op = self.ir.intrinsic(op.0, if goes_on { Effect::Writes } else { Effect::Terminates }, needs, Vec::new());
        self.ir.mark(op, &[]);
        goes_on
    }

    pub fn return_value(&mut self, value: Option<Operand>, at: Position) {
        let (ty, precision) = (self.ir.function.result, self.ir.function.precision);
        let value = match value.map(|value| self.read_argument(value)) {
            Some(value) if ty == TypeId::VOID && !value.is_error() => {
                Some(self.fail(codes::RETURN, value.range, "a `void` function cannot return a value".to_owned()))
            }
            None if ty != TypeId::VOID && !ty.is_error() => Some(self.fail(
                codes::RETURN,
                at,
                format!("this function must return a value of type `{}`", self.type_name(ty)),
            )),
            value => value.map(|value| self.coerce(value, ty)),
        };
        value.iter().for_each(|value| self.impose_precision(value.value, precision));
        self.ir.at = at;
        let id = self.ir.mark(Op::Return, value.map(|value| value.value).as_slice());
        if self.body.returns_precise {
            self.flag_precise(id);
        }
    }

    /// An input or a volatile place is read even if its value is dropped.
    pub fn drop_value(&mut self, operand: Operand) {
        let is_observed = operand.memory.contains(Memory::VOLATILE) || operand.space == Space::Input;
        if is_observed && operand.ty.numeric().is_some() {
            self.read(operand);
        }
    }
}
