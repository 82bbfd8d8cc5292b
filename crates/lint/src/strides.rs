//! Numbers that the invocations of a workgroup have side by side, as in `for (i = id; i < 1024; i += 256)`.
//!
//! Such a number is an invocation's position in a row of some width, plus a multiple of that width that all agree on.
//! It is below another such multiple for everyone or for no one, and so is its quotient the same for all.

use ir::{InstId, Op, Value};
use spirv::{BuiltIn, Op as Spv};

use crate::code::Code;
use crate::sources::builtin;
use crate::uniformity::Spread;

/// How many instructions are followed back from an operand.
const DEEPEST: u32 = 6;

struct Strides<'a, F> {
    code: &'a Code<'a>,
    user: InstId,
    spread: F,
}

/// Whether `id` compares or divides so that the position drops out. `spread` answers for the operands.
pub fn cancel(code: &Code, id: InstId, spread: impl Fn(Value) -> Spread) -> bool {
    use Spv::*;
    let (number, bound) = match (code.opcode(id), code.operands(id)) {
        (Some(ULessThan | SLessThan | UGreaterThanEqual | SGreaterThanEqual | UDiv), &[a, b]) => (a, b),
        (Some(UGreaterThan | SGreaterThan | ULessThanEqual | SLessThanEqual), &[a, b]) => (b, a),
        _ => return false,
    };
    let strides = Strides { code, user: id, spread };
    strides.width(number, DEEPEST).is_some_and(|width| strides.is_common_multiple(bound, width))
}

impl<F: Fn(Value) -> Spread> Strides<'_, F> {
    /// That of the row, if `value` is such a number.
    fn width(&self, value: Value, depth: u32) -> Option<u32> {
        let (id, depth) = (value.as_inst()?, depth.checked_sub(1)?);
        let plus = |number, term| self.width(number, depth).filter(|&width| self.is_common_multiple(term, width));
        match (self.code.opcode(id), self.code.operands(id)) {
            (Some(Spv::Bitcast), &[inner]) => self.width(inner, depth),
            (Some(Spv::IAdd), &[a, b]) => plus(a, b).or_else(|| plus(b, a)),
            (_, &[Value::Inst(head), first, _, Value::Inst(next)]) if self.code.function[id].op == Op::Phi => {
                let is_running =
                    matches!(self.code.function[head].op, Op::Loop(_)) && self.code.is_inside(self.user, head);
                let (Some(Spv::IAdd), &[a, b]) = (self.code.opcode(next), self.code.operands(next)) else {
                    return None;
                };
                let step = [(a, b), (b, a)].into_iter().find(|terms| is_running && terms.0 == value)?.1;
                plus(first, step)
            }
            _ => self.position(id),
        }
    }

    /// The width, if `id` reads a position.
    fn position(&self, id: InstId) -> Option<u32> {
        let (code, operands) = (self.code, self.code.operands(id));
        let axis = match code.opcode(id) {
            Some(Spv::CompositeExtract) => operands.get(1),
            _ if code.function[id].op == Op::Load => {
                operands[0].as_inst().and_then(|place| code.operands(place).get(1))
            }
            _ => return None,
        };
        let (read, size) = (builtin(code, code.global_read_by(id)?)?, code.workgroup_size()?);
        match read {
            BuiltIn::LocalInvocationIndex => size.into_iter().try_fold(1, u32::checked_mul),
            BuiltIn::LocalInvocationId | BuiltIn::GlobalInvocationId => {
                size.get(code.integer(*axis?)? as usize).copied()
            }
            _ => None,
        }
    }

    fn is_common_multiple(&self, value: Value, width: u32) -> bool {
        (self.spread)(value) <= Spread::Workgroups && self.is_multiple(value, width, DEEPEST)
    }

    fn is_multiple(&self, value: Value, width: u32, depth: u32) -> bool {
        let (Some(id), Some(depth)) = (value.as_inst(), depth.checked_sub(1)) else {
            return self.code.integer(value).is_some_and(|known| known % width == 0);
        };
        let holds = |operand| self.is_multiple(operand, width, depth);
        match (self.code.opcode(id), self.code.operands(id)) {
            (Some(Spv::Bitcast), &[inner]) => holds(inner),
            (Some(Spv::IAdd | Spv::ISub), &[a, b]) => holds(a) && holds(b),
            (Some(Spv::IMul), &[a, b]) => holds(a) || holds(b),
            (Some(Spv::BitwiseAnd), &[a, b]) => width.is_power_of_two() && (holds(a) || holds(b)),
            (Some(Spv::ShiftLeftLogical), &[a, by]) => {
                holds(a) || self.code.integer(by).is_some_and(|by| (1 << by.min(31)) % width == 0)
            }
            _ => false,
        }
    }
}
