//! Computes integers for the invocations of one workgroup, as they could be in a real run.
//!
//! That run is of the first workgroup, in the first or second turn of each loop, with subgroups of 32. A number that only
//! the host knows is large, so that it cuts no invocation off and makes no two indices meet. Loaded data is zero.

use std::rc::Rc;

use ir::{ConstId, ConstantKind, InstId, Op, Value};
use rustc_hash::FxHashMap;
use spirv::{BuiltIn, GlslStd450Op as Std, Op as Spv};

use crate::code::Code;
use crate::sources::builtin;
use crate::uniformity::{Spread, Uniformity};

const MOST_LANES: u32 = 1024;
pub const SUBGROUP: u32 = 32;
const HOSTS_NUMBER: u32 = 1024;
const DEEPEST: usize = 48;

#[derive(Clone)]
pub struct Numbers {
    pub each: Rc<[u32]>,
    /// Whether they rest on something that only the host knows.
    pub is_invented: bool,
    /// Whether they rest on loaded data.
    pub is_data: bool,
}

/// The instruction that a value is computed for, and the loop that is then in its second turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moment {
    pub user: InstId,
    pub second_turn: Option<InstId>,
}

pub struct Lanes<'a> {
    code: &'a Code<'a>,
    uniformity: &'a Uniformity<'a>,
    size: [u32; 3],
    pub count: u32,
    known: FxHashMap<(Value, u32, Option<InstId>), Option<Numbers>>,
    depth: usize,
}

impl<'a> Lanes<'a> {
    pub fn new(code: &'a Code<'a>, uniformity: &'a Uniformity<'a>, size: [u32; 3]) -> Self {
        let count = size.into_iter().fold(1, u32::saturating_mul).min(MOST_LANES);
        Self { code, uniformity, size, count, known: FxHashMap::default(), depth: 0 }
    }

    fn numbers(&self, number: impl Fn(u32) -> u32) -> Numbers {
        Numbers { each: (0..self.count).map(number).collect(), is_invented: false, is_data: false }
    }

    /// One component of a value. None for a float, and for what a loop has left behind.
    pub fn get(&mut self, value: Value, component: u32, moment: Moment) -> Option<Numbers> {
        let own_loop = value.as_inst().and_then(|id| self.uniformity.changes_in(value, id));
        if own_loop.is_some_and(|own| !self.code.is_inside(moment.user, own)) || self.depth > DEEPEST {
            return None;
        }
        let key = (value, component, moment.second_turn.filter(|_| own_loop.is_some()));
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        self.depth += 1;
        let numbers = match value {
            Value::Literal(word) => Some(self.numbers(|_| word)),
            Value::Const(id) => self.constant(id, component, moment),
            Value::Inst(id) => self.instruction(id, component, Moment { user: id, ..moment }),
            _ => None,
        };
        self.depth -= 1;
        self.known.insert(key, numbers.clone());
        numbers
    }

    fn constant(&mut self, id: ConstId, component: u32, moment: Moment) -> Option<Numbers> {
        let constants = &self.code.module.constants;
        constants[id].ty.numeric().filter(|shape| !shape.scalar.is_float())?;
        let number = match constants[id].kind {
            ConstantKind::Parameter { id, .. } => self.code.likely_parameter(id)?,
            ConstantKind::Composite(parts) => {
                return self.operation(Spv::CompositeConstruct, &constants[parts], component, moment);
            }
            ConstantKind::Operation(op, operands) => {
                return self.operation(op, &constants[operands], component, moment);
            }
            _ => constants.components(id).and_then(|all| all.get(component as usize).or(all.first())).copied()? as u32,
        };
        Some(self.numbers(|_| number))
    }

    fn instruction(&mut self, id: InstId, component: u32, moment: Moment) -> Option<Numbers> {
        let (inst, operands) = (&self.code.function[id], self.code.operands(id));
        inst.ty.numeric().filter(|shape| !shape.scalar.is_float())?;
        match (inst.op, self.code.opcode(id)) {
            (Op::Load, _) => self.load(id, component),
            (Op::Phi, _) => self.phi(id, component, moment),
            (Op::Math(Std::UMin), _) => self.combine(operands, component, moment, |[a, b, _]| a.min(b)),
            (Op::Math(Std::UMax), _) => self.combine(operands, component, moment, |[a, b, _]| a.max(b)),
            (Op::Math(Std::SMin), _) => {
                self.combine(operands, component, moment, |[a, b, _]| (a as i32).min(b as i32) as u32)
            }
            (Op::Math(Std::SMax), _) => {
                self.combine(operands, component, moment, |[a, b, _]| (a as i32).max(b as i32) as u32)
            }
            (Op::Math(Std::UClamp), _) => {
                self.combine(operands, component, moment, |[a, low, high]| a.max(low).min(high))
            }
            (Op::Math(Std::SClamp), _) => self.combine(operands, component, moment, |[a, low, high]| {
                (a as i32).max(low as i32).min(high as i32) as u32
            }),
            (_, Some(Spv::Any)) => self.reduce(operands[0], moment, |a, b| a | b),
            (_, Some(Spv::All)) => self.reduce(operands[0], moment, |a, b| a & b),
            (_, Some(Spv::GroupNonUniformElect)) => Some(self.numbers(|lane| (lane % SUBGROUP == 0).into())),
            (_, op) => self.operation(op?, operands, component, moment),
        }
    }

    fn load(&self, id: InstId, component: u32) -> Option<Numbers> {
        let (place, [width, height, _]) = (self.code.operands(id)[0], self.size);
        let (global, class) = self.code.global(place)?;
        let picked = place.as_inst().and_then(|access| self.code.integer(*self.code.operands(access).get(1)?));
        let position = |lane: u32| {
            [lane % width, lane / width % height, lane / width / height][picked.unwrap_or(component) as usize % 3]
        };
        Some(match builtin(self.code, global) {
            Some(BuiltIn::LocalInvocationId | BuiltIn::GlobalInvocationId) => self.numbers(position),
            Some(BuiltIn::LocalInvocationIndex) => self.numbers(|lane| lane),
            Some(BuiltIn::SubgroupLocalInvocationId) => self.numbers(|lane| lane % SUBGROUP),
            Some(BuiltIn::SubgroupId) => self.numbers(|lane| lane / SUBGROUP),
            Some(BuiltIn::SubgroupSize) => self.numbers(|_| SUBGROUP),
            Some(BuiltIn::NumSubgroups) => {
                self.numbers(|_| self.size.into_iter().fold(1, u32::saturating_mul).div_ceil(SUBGROUP))
            }
            Some(BuiltIn::WorkgroupId) => Numbers { is_invented: true, ..self.numbers(|_| 0) },
            _ if class == spirv::StorageClass::Private => return None,
            _ if self.uniformity.value(Value::Inst(id), id).spread == Spread::Nowhere
                && self.code.shared_class(place).is_none() =>
            {
                Numbers { is_invented: true, ..self.numbers(|_| HOSTS_NUMBER) }
            }
            _ => Numbers { is_invented: true, is_data: true, ..self.numbers(|_| 0) },
        })
    }

    fn phi(&mut self, id: InstId, component: u32, moment: Moment) -> Option<Numbers> {
        let &[Value::Inst(first_edge), first, Value::Inst(second_edge), second] = self.code.operands(id) else {
            return None;
        };
        let ((early, before), (late, after)) = match first_edge.index() < second_edge.index() {
            true => ((first_edge, first), (second_edge, second)),
            false => ((second_edge, second), (first_edge, first)),
        };
        let function = self.code.function;
        match (function[early].op, function[late].op) {
            (Op::Loop(_), Op::EndLoop) if moment.second_turn == Some(early) => {
                self.get(after, component, Moment { second_turn: None, ..moment })
            }
            (Op::Loop(_), Op::EndLoop) => self.get(before, component, moment),
            (Op::If(_), Op::EndIf) => {
                self.operation(Spv::Select, &[self.code.operands(early)[0], after, before], component, moment)
            }
            (Op::Else, Op::EndIf) => {
                let condition = self.code.operands(self.code.start_of(late))[0];
                self.operation(Spv::Select, &[condition, before, after], component, moment)
            }
            _ => None,
        }
    }

    fn combine(
        &mut self,
        operands: &[Value],
        component: u32,
        moment: Moment,
        apply: impl Fn([u32; 3]) -> u32,
    ) -> Option<Numbers> {
        let all = operands.iter().map(|&operand| self.get(operand, component, moment)).collect::<Option<Vec<_>>>()?;
        let numbers =
            self.numbers(|lane| apply([0, 1, 2].map(|index| all.get(index).map_or(0, |own| own.each[lane as usize]))));
        Some(Numbers {
            is_invented: all.iter().any(|own| own.is_invented),
            is_data: all.iter().any(|own| own.is_data),
            ..numbers
        })
    }

    /// Joins the components of a vector.
    fn reduce(&mut self, vector: Value, moment: Moment, apply: fn(u32, u32) -> u32) -> Option<Numbers> {
        let count = self.code.module.type_of(self.code.function, vector).numeric()?.rows;
        (1..count.into()).try_fold(self.get(vector, 0, moment)?, |all, component| {
            let own = self.get(vector, component, moment)?;
            let numbers = self.numbers(|lane| apply(all.each[lane as usize], own.each[lane as usize]));
            Some(Numbers {
                is_invented: all.is_invented || own.is_invented,
                is_data: all.is_data || own.is_data,
                ..numbers
            })
        })
    }

    fn operation(&mut self, op: Spv, operands: &[Value], component: u32, moment: Moment) -> Option<Numbers> {
        let width = |value: Value| {
            self.code.module.type_of(self.code.function, value).numeric().map(|shape| u32::from(shape.rows))
        };
        match (op, operands) {
            (Spv::CompositeExtract, &[whole, Value::Literal(index)]) => self.get(whole, index, moment),
            (Spv::VectorShuffle, [a, b, picks @ ..]) => {
                self.pick(&[*a, *b], self.code.integer(*picks.get(component as usize)?)?, moment)
            }
            (Spv::CompositeConstruct, _) => self.pick(operands, component, moment),
            (Spv::Bitcast | Spv::UConvert | Spv::SConvert | Spv::CopyObject, &[value]) => {
                width(value).and_then(|_| self.get(value, component, moment))
            }
            _ => self.combine(operands, component, moment, arithmetic(op)?),
        }
    }

    /// A component of several vectors in a row.
    fn pick(&mut self, parts: &[Value], mut component: u32, moment: Moment) -> Option<Numbers> {
        for &part in parts {
            match component.checked_sub(self.code.module.type_of(self.code.function, part).numeric()?.rows.into()) {
                Some(rest) => component = rest,
                None => return self.get(part, component, moment),
            }
        }
        None
    }
}

fn arithmetic(op: Spv) -> Option<fn([u32; 3]) -> u32> {
    Some(match op {
        Spv::IAdd => |[a, b, _]| a.wrapping_add(b),
        Spv::ISub => |[a, b, _]| a.wrapping_sub(b),
        Spv::IMul => |[a, b, _]| a.wrapping_mul(b),
        Spv::SNegate => |[a, ..]| a.wrapping_neg(),
        Spv::UDiv => |[a, b, _]| a.checked_div(b).unwrap_or(0),
        Spv::SDiv => |[a, b, _]| (a as i32).checked_div(b as i32).unwrap_or(0) as u32,
        Spv::UMod => |[a, b, _]| a.checked_rem(b).unwrap_or(0),
        Spv::SMod | Spv::SRem => |[a, b, _]| (a as i32).checked_rem(b as i32).unwrap_or(0) as u32,
        Spv::ShiftLeftLogical => |[a, b, _]| a.wrapping_shl(b),
        Spv::ShiftRightLogical => |[a, b, _]| a.wrapping_shr(b),
        Spv::ShiftRightArithmetic => |[a, b, _]| (a as i32).wrapping_shr(b) as u32,
        Spv::BitwiseAnd | Spv::LogicalAnd => |[a, b, _]| a & b,
        Spv::BitwiseOr | Spv::LogicalOr => |[a, b, _]| a | b,
        Spv::BitwiseXor => |[a, b, _]| a ^ b,
        Spv::Not => |[a, ..]| !a,
        Spv::LogicalNot => |[a, ..]| (a == 0).into(),
        Spv::IEqual | Spv::LogicalEqual => |[a, b, _]| (a == b).into(),
        Spv::INotEqual | Spv::LogicalNotEqual => |[a, b, _]| (a != b).into(),
        Spv::ULessThan => |[a, b, _]| (a < b).into(),
        Spv::ULessThanEqual => |[a, b, _]| (a <= b).into(),
        Spv::UGreaterThan => |[a, b, _]| (a > b).into(),
        Spv::UGreaterThanEqual => |[a, b, _]| (a >= b).into(),
        Spv::SLessThan => |[a, b, _]| ((a as i32) < b as i32).into(),
        Spv::SLessThanEqual => |[a, b, _]| (a as i32 <= b as i32).into(),
        Spv::SGreaterThan => |[a, b, _]| (a as i32 > b as i32).into(),
        Spv::SGreaterThanEqual => |[a, b, _]| (a as i32 >= b as i32).into(),
        Spv::Select => |[condition, a, b]| if condition != 0 { a } else { b },
        _ => return None,
    })
}
