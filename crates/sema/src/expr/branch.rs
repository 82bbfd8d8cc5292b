//! The operators that may skip an operand: `&&`, `||` and `?:`.
//!
//! Each is first built as a branch. If the skipped code turns out to be short and harmless, the
//! markers are removed again and it simply runs.

use catalog::{Scalar, codes};
use grammar::ast::{ExprId, ExprKind};
use ir::effects::{is_removable, is_speculatable};
use ir::{Contents, InstId, Member, Op, Struct, TypeId, Value};
use preprocess::{Kind, Position, TokenRange};
use smallvec::SmallVec;
use spirv::Op as Spv;

use super::{Operand, Traits};
use crate::checker::Checker;

const MOST_SPECULATED: usize = 8;

/// `condition ? yes :`, whose other arm is still being built.
struct Link {
    at: Position,
    range: TokenRange,
    condition: Operand,
    yes: Operand,
    /// The `If` and the `Else`.
    markers: [InstId; 2],
}

impl Checker<'_> {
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

    fn join(&mut self, ty: TypeId, edges_and_values: [Value; 4]) -> Value {
        Value::Inst(self.ir.push(Op::Phi, ty, &edges_and_values))
    }

    /// `a ? b : c ? d : e` leans to the right, and a long chain must not recurse.
    #[inline(never)]
    pub(super) fn conditional(&mut self, mut rest: ExprId) -> Operand {
        let mut links = SmallVec::<[Link; 1]>::new();
        while let ExprKind::Conditional { condition, yes, no } = self.ast.exprs[rest].kind {
            links.push(self.open_link(condition, yes, self.range(rest)));
            rest = no;
        }
        let last = self.arm_value(rest);
        self.body.control_depth -= links.len() as u32;
        links.iter().rev().fold(last, |no, link| self.close_link(link, no))
    }

    fn open_link(&mut self, condition: ExprId, yes: ExprId, range: TokenRange) -> Link {
        let (at, condition) = (self.range(condition).last + 1, self.expression(condition));
        let condition = self.condition(condition);
        self.ir.at = at;
        self.body.control_depth += 1;
        let (start, yes) = (self.ir.mark(Op::If(0), &[condition.value]), self.arm_value(yes));
        Link { at, range, condition, yes, markers: [start, self.ir.mark(Op::Else, &[])] }
    }

    fn arm_value(&mut self, expr: ExprId) -> Operand {
        let operand = self.expression(expr);
        let is_block = self.types().as_struct(operand.ty).is_some_and(|definition| definition.block.is_some());
        if is_block && operand.is_place() { self.block_value(operand) } else { self.read(operand) }
    }

    /// A block is no value, so its members are read into a struct that is like it.
    #[inline(never)]
    fn block_value(&mut self, block: Operand) -> Operand {
        let (mut members, mut parts) = (Vec::new(), Vec::new());
        let Some(definition) = self.types().as_struct(block.ty).cloned() else { return block };
        for (index, member) in (0..).zip(&definition.members) {
            let place = self.member(block, index, block.range);
            let part = self.read(place);
            if part.is_error() {
                return part;
            }
            members.push(Member { precision: member.precision, ..Member::new(member.name, part.ty) });
            parts.push(part.value);
        }
        let twin = || self.ir.module.types.add_struct(Struct::new(definition.name, members));
        let ty = *self.body.block_values.entry(block.ty).or_insert_with(twin);
        Operand::value(self.ir.construct(ty, &parts), ty, block.range)
    }

    #[inline(never)]
    fn close_link(&mut self, link: &Link, no: Operand) -> Operand {
        let &Link { at, range, condition, yes, markers } = link;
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
            _ if !is_straight => self.join_arms(link, no, ty),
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

    fn join_arms(&mut self, link: &Link, no: Operand, ty: TypeId) -> Value {
        let (scalar, middle) = (self.types().component(ty).unwrap_or(Scalar::Bool), link.markers[1]);
        let no = self.cast(no, scalar).value;
        // The first arm was closed before the type was known, so its conversion is moved into it.
        let (conversion, yes) = (self.ir.next_id(), self.cast(link.yes, scalar).value);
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
