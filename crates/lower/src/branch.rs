//! The operators that may skip an operand: `&&`, `||` and `?:`.
//!
//! Each is first built as a branch. If the skipped code turns out to be short and harmless, the
//! markers are removed again and it simply runs.

use catalog::{Scalar, codes};
use ir::effects::{is_removable, is_speculatable};
use ir::{Contents, InstId, Member, Op, Struct, TypeId, Value};
use source::{Position, TokenRange};
use spirv::Op as Spv;

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Traits};

const MOST_SPECULATED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logical {
    And,
    Or,
}

/// `left &&` or `left ||`, whose right operand is still being built.
pub struct ShortCircuit {
    left: Operand,
    operator: Logical,
    at: Position,
    /// The `If`, and the marker that the right operand follows.
    markers: [InstId; 2],
}

/// `condition ?`, whose arms are still being built.
pub struct Choice {
    at: Position,
    condition: Operand,
    yes: Operand,
    /// The `If` and the `Else`.
    markers: [InstId; 2],
}

impl Lowerer<'_> {
    /// Whether the code from the first marker on, apart from the markers, can run where it was not asked for.
    fn can_speculate(&self, markers: [InstId; 2]) -> bool {
        let (module, function) = (&self.ir.module, &self.ir.function);
        let code = (markers[0].index()..function.body.len()).map(InstId::new);
        code.filter(|id| function[*id].op != Op::Nop && !markers.contains(id))
            .enumerate()
            .all(|(count, id)| count < MOST_SPECULATED && is_speculatable(module, function, &function[id]))
    }

    fn unmark(&mut self, markers: [InstId; 2]) {
        markers.into_iter().for_each(|marker| self.ir.function[marker].op = Op::Nop);
    }

    /// Takes back a branch whose operands are all constants, unless it does something on the way to them.
    fn take_back_constant_branch(&mut self, start: InstId, operands: &[Value]) -> bool {
        let is_idle = operands.iter().all(|value| value.as_const().is_some()) && self.ir.all_from(start, is_removable);
        if is_idle {
            self.ir.truncate(start);
        }
        is_idle
    }

    pub fn begin_short_circuit(&mut self, left: Operand, operator: Logical, at: Position) -> ShortCircuit {
        let left = self.read(left);
        self.ir.at = at;
        let start = self.ir.mark(Op::If(0), &[left.value]);
        // The right operand of `||` runs when the condition is false.
        let skip = if operator == Logical::And { start } else { self.ir.mark(Op::Else, &[]) };
        ShortCircuit { left, operator, at, markers: [start, skip] }
    }

    #[inline(never)]
    pub fn end_short_circuit(&mut self, begun: ShortCircuit, right: Operand, range: TokenRange) -> Operand {
        let ShortCircuit { left, operator, at, markers: [start, skip] } = begun;
        let (is_and, right) = (operator == Logical::And, self.read(right));
        if left.ty != TypeId::BOOL || right.ty != TypeId::BOOL {
            return self.refuse_binary(&left, (None, at), &right, range);
        }
        self.ir.at = at;
        let value = match self.ir.known_integer(left.value) {
            Some(known) if (known != 0) == is_and => {
                self.unmark([start, skip]);
                right.value
            }
            Some(_) if self.take_back_constant_branch(start, &[right.value]) => left.value,
            _ if self.speculate([start, skip]) => {
                let op = if is_and { Spv::LogicalAnd } else { Spv::LogicalOr };
                self.ir.core(op, TypeId::BOOL, &[left.value, right.value])
            }
            _ => {
                let end = self.ir.mark(Op::EndIf, &[]);
                self.join(TypeId::BOOL, [Value::Inst(skip), left.value, Value::Inst(end), right.value])
            }
        };
        Operand::value(value, TypeId::BOOL, range)
    }

    /// Lets the right operand run whatever the left one is.
    pub fn abandon_short_circuit(&mut self, begun: ShortCircuit) {
        self.unmark(begun.markers);
    }

    fn join(&mut self, ty: TypeId, edges_and_values: [Value; 4]) -> Value {
        Value::Inst(self.ir.push(Op::Phi, ty, &edges_and_values))
    }

    /// `condition` is a scalar `bool`. The first arm is to be built next.
    pub fn begin_choice(&mut self, condition: Operand, at: Position) -> Choice {
        self.ir.at = at;
        let start = self.ir.mark(Op::If(0), &[condition.value]);
        Choice { at, condition, yes: Operand::error(at.into()), markers: [start; 2] }
    }

    /// Ends the first arm. The second is to be built next.
    pub fn divide_choice(&mut self, choice: &mut Choice, yes: Operand) {
        choice.yes = self.arm_value(yes);
        choice.markers[1] = self.ir.mark(Op::Else, &[]);
    }

    /// Moves the code since `start` to the end of the first arm, whose value it makes `yes`. Returns the new form of
    /// `no`, which is the value of the second.
    pub fn amend_choice(&mut self, choice: &mut Choice, start: crate::Mark, yes: Operand, no: Operand) -> Operand {
        let moved = self.ir.function.move_before(start.0, choice.markers[1]);
        choice.markers[1] = moved(Value::Inst(choice.markers[1])).as_inst().unwrap_or(choice.markers[1]);
        choice.yes = Operand { value: moved(yes.value), ..yes };
        Operand { value: moved(no.value), ..no }
    }

    fn arm_value(&mut self, operand: Operand) -> Operand {
        let is_block = self.types().is_block(operand.ty);
        if is_block && operand.is_place() { self.block_value(operand) } else { self.read(operand) }
    }

    /// A block is no value, so its members are read into a struct that is like it.
    #[inline(never)]
    fn block_value(&mut self, block: Operand) -> Operand {
        let (mut members, mut parts) = (Vec::new(), Vec::new());
        let Some(definition) = self.types().as_struct(block.ty).cloned() else { return block };
        for (index, member) in (0..).zip(&definition.members) {
            let place = self.member(block, index, block.range);
            let place = self.tolerating_write_only(place);
            let part = self.read(place);
            if part.is_error() {
                return part;
            }
            members.push(Member { precision: member.precision, ..Member::new(member.name, part.ty) });
            parts.push(part.value);
        }
        let twin = || self.ir.module.types.add_struct(Struct::new(definition.name, members));
        let ty = *self.helpers.block_values.entry(block.ty).or_insert_with(twin);
        Operand::value(self.ir.construct(ty, &parts), ty, block.range)
    }

    #[inline(never)]
    pub fn end_choice(&mut self, choice: &Choice, no: Operand, range: TokenRange) -> Operand {
        let (&Choice { at, condition, yes, markers }, no) = (choice, self.arm_value(no));
        let Some(ty) = self.common_type(&yes, &no, at).filter(|_| !condition.is_error()) else {
            return Operand::error(range);
        };
        self.ir.at = at;
        if ty == TypeId::VOID {
            self.ir.mark(Op::EndIf, &[]);
            return Operand::void(range);
        }
        let scalar = self.types().component(ty).unwrap_or(Scalar::Bool);
        let is_selectable = ty.numeric().is_some_and(|shape| !shape.is_matrix());
        let chosen = self.ir.known_integer(condition.value).map(|known| if known != 0 { yes } else { no });
        let is_decided = is_selectable || chosen.is_some();
        let is_constant = is_decided && self.take_back_constant_branch(markers[0], &[yes.value, no.value]);
        let is_straight = is_constant || is_decided && self.speculate(markers);
        let value = match chosen {
            _ if !is_straight => self.join_arms(choice, no, ty),
            Some(chosen) if is_constant || !is_selectable => self.cast(chosen, scalar).value,
            _ => {
                let (yes, no) = (self.cast(yes, scalar), self.cast(no, scalar));
                self.ir.select(condition.value, yes.value, no.value)
            }
        };
        let result = self.computed(value, yes.precision.max(no.precision), range);
        Operand { traits: (yes.traits | no.traits) & Traits::NON_UNIFORM, ..result }
    }

    /// Lets both arms run, if they may.
    fn speculate(&mut self, markers: [InstId; 2]) -> bool {
        let can = self.can_speculate(markers);
        if can {
            self.unmark(markers);
        }
        can
    }

    fn join_arms(&mut self, choice: &Choice, no: Operand, ty: TypeId) -> Value {
        let (scalar, middle) = (self.types().component(ty).unwrap_or(Scalar::Bool), choice.markers[1]);
        let no = self.cast(no, scalar).value;
        // The first arm was closed before the type was known, so its conversion is moved into it.
        let (conversion, yes) = (self.ir.next_id(), self.cast(choice.yes, scalar).value);
        let [middle, yes, no] = [Value::Inst(middle), yes, no].map(self.ir.function.move_before(conversion, middle));
        let end = self.ir.mark(Op::EndIf, &[]);
        self.join(ty, [middle, yes, Value::Inst(end), no])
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
        self.require_array_values(a, at);
        let message = match ty.map(|ty| self.contents_at(ty, at)) {
            Some(contents) if contents.intersects(Contents::OPAQUE) || ty == Some(TypeId::STRING) => {
                format!("`?:` cannot choose between values of type `{}`", self.type_name(a))
            }
            Some(_) => return ty,
            None => {
                format!("the arms of `?:` have different types: `{}` and `{}`", self.type_name(a), self.type_name(b))
            }
        };
        self.report.error(codes::OPERANDS, at, message);
        None
    }
}
