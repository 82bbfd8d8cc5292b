//! The operators that may skip an operand: `&&`, `||` and `?:`.
//!
//! Each is first built as a branch. If the skipped code turns out to be short and harmless, the
//! markers are removed again and it simply runs.

use catalog::{Scalar, codes};
use grammar::ast::ExprId;
use ir::{Contents, InstId, Op, TypeId, Value};
use preprocess::{Kind, Position, TokenRange};
use spirv::{Op as Spv, StorageClass};

use super::Operand;
use crate::checker::Checker;

const MOST_SPECULATED: usize = 8;

impl Checker<'_> {
    /// Whether the code from `start` on, apart from `markers`, can run where it was not asked for.
    fn can_speculate(&self, start: InstId, markers: &[InstId]) -> bool {
        let function = &self.ir.function;
        let code = &function.body[start.index()..];
        let is_private = |place: Value| match function.root(place) {
            Value::Global(id) => {
                let class = self.ir.module.globals[id].class;
                class == StorageClass::Private || class == StorageClass::Input || class == StorageClass::PushConstant
            }
            root => matches!(root, Value::Local(_) | Value::Param(_)),
        };
        let is_harmless = |inst: &ir::Inst| match (inst.op, &function.operands[inst.operands]) {
            (Op::Core(op), _) => {
                !matches!(op, Spv::SDiv | Spv::UDiv | Spv::SMod | Spv::UMod | Spv::VectorExtractDynamic)
            }
            (Op::Access, &[_, index]) => matches!(index, Value::Literal(_)) || self.ir.known(index).is_some(),
            (Op::Load, &[place]) => inst.memory.is_empty() && is_private(place),
            (op, _) => op == Op::Nop,
        };
        let is_marker = |offset: usize| markers.iter().any(|marker| marker.index() == start.index() + offset);
        code.len() <= MOST_SPECULATED + markers.len()
            && code.iter().enumerate().all(|(offset, inst)| is_marker(offset) || is_harmless(inst))
    }

    fn unmark(&mut self, markers: &[InstId]) {
        markers.iter().for_each(|&marker| self.ir.function[marker].op = Op::Nop);
    }

    #[inline(never)]
    pub(super) fn short_circuit(&mut self, left: Operand, at: Position, right: ExprId, range: TokenRange) -> Operand {
        let is_and = self.unit.tokens[at as usize].kind == Kind::And;
        let left = self.read(left);
        self.ir.at = at;
        let start = self.ir.mark(Op::If(0), &[left.value]);
        // The right operand of `||` runs when the condition is false.
        let skip = if is_and { start } else { self.ir.mark(Op::Else, &[]) };
        let right = self.rvalue(right);
        if left.ty != TypeId::BOOL || right.ty != TypeId::BOOL {
            return self.refuse_binary(&left, at, &right, range);
        }
        self.ir.at = at;
        let value = match self.ir.known_integer(left.value) {
            Some(known) if (known != 0) == is_and => {
                self.unmark(&[start, skip]);
                right.value
            }
            Some(_) if right.value.as_const().is_some() => {
                self.discard_from(start);
                left.value
            }
            _ if self.can_speculate(start, &[start, skip]) => {
                self.unmark(&[start, skip]);
                self.ir.core(
                    if is_and { Spv::LogicalAnd } else { Spv::LogicalOr },
                    TypeId::BOOL,
                    &[left.value, right.value],
                )
            }
            _ => {
                let end = self.ir.mark(Op::EndIf, &[]);
                self.join(TypeId::BOOL, [(skip, left.value), (end, right.value)])
            }
        };
        Operand::value(value, TypeId::BOOL, range)
    }

    fn join(&mut self, ty: TypeId, [(first, a), (second, b)]: [(InstId, Value); 2]) -> Value {
        Value::Inst(self.ir.push(Op::Phi, ty, &[Value::Inst(first), a, Value::Inst(second), b]))
    }

    #[inline(never)]
    pub(super) fn conditional(&mut self, condition: ExprId, yes: ExprId, no: ExprId, range: TokenRange) -> Operand {
        let (at, condition) = (self.range(condition).last + 1, self.expression(condition));
        let condition = self.condition(condition);
        self.ir.at = at;
        self.body.control_depth += 1;
        let (start, yes) = (self.ir.mark(Op::If(0), &[condition.value]), self.rvalue(yes));
        let (middle, no) = (self.ir.mark(Op::Else, &[]), self.rvalue(no));
        self.body.control_depth -= 1;
        let Some(ty) = self.common_type(&yes, &no, at).filter(|_| !condition.is_error()) else {
            return Operand::error(range);
        };
        self.ir.at = at;
        let scalar = self.types().component(ty).unwrap_or(Scalar::Bool);
        let is_selectable = ty.numeric().is_some_and(|shape| !shape.is_matrix());
        let are_constant = yes.value.as_const().is_some() && no.value.as_const().is_some();
        let value = match self.ir.known_integer(condition.value) {
            Some(known) if are_constant => {
                self.discard_from(start);
                self.cast(if known != 0 { yes } else { no }, scalar).value
            }
            Some(known) if self.can_speculate(start, &[start, middle]) && !is_selectable => {
                self.unmark(&[start, middle]);
                self.cast(if known != 0 { yes } else { no }, scalar).value
            }
            _ if is_selectable && self.can_speculate(start, &[start, middle]) => {
                self.unmark(&[start, middle]);
                let (yes, no) = (self.cast(yes, scalar), self.cast(no, scalar));
                self.ir.select(condition.value, yes.value, no.value)
            }
            _ if ty == TypeId::VOID => {
                self.ir.mark(Op::EndIf, &[]);
                return Operand::void(range);
            }
            _ => self.join_arms(condition.value, (middle, yes), no, ty),
        };
        let result = self.computed(value, yes.precision.max(no.precision), range);
        Operand { traits: (yes.traits | no.traits) & super::Traits::NON_UNIFORM, ..result }
    }

    fn join_arms(&mut self, condition: Value, (middle, yes): (InstId, Operand), no: Operand, ty: TypeId) -> Value {
        let scalar = self.types().component(ty).unwrap_or(Scalar::Bool);
        let no = self.cast(no, scalar);
        let yes = if yes.value.as_const().is_some() { self.cast(yes, scalar) } else { yes };
        let end = self.ir.mark(Op::EndIf, &[]);
        if yes.ty == ty {
            return self.join(ty, [(middle, yes.value), (end, no.value)]);
        }
        // The first arm was closed before the type was known, so its value is converted in a second branch.
        let [no_yes, no_no] = [yes.ty, ty].map(|ty| self.ir.module.constants.null(ty).into());
        let first = self.join(yes.ty, [(middle, yes.value), (end, no_yes)]);
        let second = self.join(ty, [(middle, no_no), (end, no.value)]);
        let start = self.ir.mark(Op::If(0), &[condition]);
        let converted = self.cast(Operand { value: first, ..yes }, scalar);
        let end = self.ir.mark(Op::EndIf, &[]);
        self.join(ty, [(start, second), (end, converted.value)])
    }

    fn common_type(&mut self, yes: &Operand, no: &Operand, at: Position) -> Option<TypeId> {
        if yes.is_error() || no.is_error() {
            return None;
        }
        let ty = self
            .conversion(yes.ty, no.ty, at)
            .map(|_| no.ty)
            .or_else(|| self.conversion(no.ty, yes.ty, at).map(|_| yes.ty));
        let (a, b) = (yes.ty, no.ty);
        let message = match ty.map(|ty| self.types().contents(ty)) {
            Some(contents)
                if contents.intersects(Contents::OPAQUE | Contents::SPECIALIZED) || ty == Some(TypeId::STRING) =>
            {
                format!("`?:` cannot choose between values of type `{}`", self.type_name(a))
            }
            Some(_) => return ty,
            None => {
                format!("the arms of `?:` have different types: `{}` and `{}`", self.type_name(a), self.type_name(b))
            }
        };
        self.error(codes::OPERANDS, at, message);
        None
    }
}
