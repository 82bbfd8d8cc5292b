//! Checks the rules in the crate's documentation. A failure is a fault of the compiler.

mod operations;
#[cfg(test)]
mod tests;

use catalog::Effect;

use self::operations::Operation;
use crate::{Contents, Flow, Function, Inst, InstId, Intrinsic, Module, Op, Type, TypeId, Value};

type Verdict = Result<(), &'static str>;

pub fn verify(module: &Module) -> Result<(), String> {
    let each =
        |(id, function)| verify_function(module, function).map_err(|fault| format!("{fault} of function {id:?}"));
    module.functions.iter().try_for_each(each)
}

/// `function` need not be in the module yet.
pub fn verify_function(module: &Module, function: &Function) -> Result<(), String> {
    let blame = |id: InstId| move |rule| format!("{rule}: {:?} {id:?}", function[id].op);
    let mut open = Vec::new();
    function.insts().try_for_each(|(id, inst)| structure(&mut open, inst.op).map_err(blame(id)))?;
    require(open.is_empty(), "a construct is never closed")?;
    let verifier = Verifier { module, function, flow: Flow::new(module, function) };
    function.insts().try_for_each(|(id, inst)| verifier.inst(id, inst).map_err(blame(id)))
}

fn require(holds: bool, rule: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(rule) }
}

/// `open` has the marker that began the current arm of each open construct.
fn structure(open: &mut Vec<Op>, op: Op) -> Verdict {
    let current = open.last().copied();
    let inside = |test: fn(&Op) -> bool| open.iter().rev().any(test);
    let fits = match op {
        Op::Else => matches!(current, Some(Op::If(_))),
        Op::EndIf => matches!(current, Some(Op::If(_) | Op::Else)),
        Op::Continuing => matches!(current, Some(Op::Loop(_))),
        Op::EndLoop => current == Some(Op::Continuing),
        Op::Case | Op::EndSwitch => matches!(current, Some(Op::Switch(_) | Op::Case)),
        Op::BreakUnless => matches!(current, Some(Op::Loop(_) | Op::Continuing)),
        Op::Break => inside(|op| matches!(op, Op::Loop(_) | Op::Case)),
        Op::Continue => inside(|op| matches!(op, Op::Loop(_))),
        Op::If(_) | Op::Loop(_) | Op::Switch(_) | Op::Return | Op::Unreachable | Op::Phi | Op::Nop | Op::Note(_) => {
            true
        }
        Op::Core(_) | Op::Math(_) | Op::Intrinsic(_) | Op::Call(_) => true,
        Op::Access | Op::Deref | Op::Load | Op::Store | Op::ArrayLength => true,
    };
    open.pop_if(|_| op.divides() || op.closes());
    if op.opens() || op.divides() {
        open.push(op);
    }
    require(fits, "a marker or jump is out of place")
}

fn is_index(ty: TypeId) -> bool {
    ty.as_scalar().is_some_and(|scalar| scalar.is_integer())
}

fn switch(values: &[Value], types: &[TypeId]) -> bool {
    let is_case = |(case, types): (&[Value], &[TypeId])| {
        matches!(case, [Value::Const(_), Value::Literal(_)]) && is_index(types[0])
    };
    matches!(values, [_, Value::Literal(_), ..])
        && is_index(types[0])
        && values[2..].chunks(2).zip(types[2..].chunks(2)).all(is_case)
}

struct Verifier<'a> {
    module: &'a Module,
    function: &'a Function,
    flow: Flow,
}

impl Verifier<'_> {
    fn inst(&self, id: InstId, inst: &Inst) -> Verdict {
        let operands = &self.function.operands[inst.operands];
        require(!inst.ty.is_error(), "the error type is left")?;
        match inst.op {
            Op::Nop => {}
            Op::Phi => self.phi(id, operands)?,
            _ => (0..).zip(operands).try_for_each(|(index, &operand)| self.operand(id, index, operand))?,
        }
        self.types(inst, operands)
    }

    fn available(&self, value: Value, user: InstId) -> Verdict {
        let Some(id) = value.as_inst().filter(|_| self.flow.block(user).is_some()) else { return Ok(()) };
        require(
            self.flow.is_available(id, user) && self.function[id].op != Op::Nop,
            "a value does not dominate its use",
        )
    }

    fn phi(&self, id: InstId, operands: &[Value]) -> Verdict {
        let Some(block) = self.flow.block(id) else { return Ok(()) };
        let previous = self.function.body[..id.index()].iter().rfind(|inst| inst.op != Op::Nop).map(|inst| inst.op);
        let follows_marker = |op: Op| matches!(op, Op::Phi | Op::Loop(_)) || op.divides() || op.closes();
        require(previous.is_some_and(follows_marker), "a phi does not follow a marker")?;
        require(!self.module.types.contents(self.function[id].ty).intersects(Contents::OPAQUE), "a phi is opaque")?;
        let mut live = Vec::new();
        for pair in operands.chunks(2) {
            let &[Value::Inst(edge), value] = pair else { return Err("a phi lacks an edge") };
            self.available(value, edge)?;
            live.extend(self.flow.block(edge).map(|_| edge.index()));
        }
        live.sort_unstable();
        require(
            live.into_iter().eq(self.flow.edges(block).iter().map(|edge| edge.index())),
            "a phi has the wrong edges",
        )
    }

    fn operand(&self, user: InstId, index: usize, operand: Value) -> Verdict {
        self.available(operand, user)?;
        let op = self.function[user].op;
        let wants_place = match op {
            Op::Intrinsic(_) | Op::Deref => return Ok(()),
            Op::Call(callee) => self.module.functions[callee].params.get(index).is_some_and(|p| p.class.is_some()),
            _ => index == 0 && matches!(op, Op::Access | Op::Load | Op::Store | Op::ArrayLength),
        };
        require(self.function.is_place(operand) == wants_place, "a place and a value are confused")
    }

    fn types(&self, inst: &Inst, values: &[Value]) -> Verdict {
        let all = &self.module.types;
        let types: Vec<TypeId> = values.iter().map(|&value| self.module.type_of(self.function, value)).collect();
        let (types, result) = (&types[..], inst.ty);
        let operation = Operation { module: self.module, result, values, types };
        let fits = match inst.op {
            Op::Nop => true,
            Op::Core(op) => operation.core(op).ok_or("the operation has no rule")?,
            Op::Math(op) => operation.math(op).ok_or("the operation has no rule")?,
            Op::Intrinsic(id) => self.intrinsic(&self.module.intrinsics[id], result, types),
            Op::Load => matches!(*types, [place] if all.is_same(place, result)),
            Op::Store => matches!(*types, [place, value] if all.is_same(place, value)),
            Op::Access => matches!(*values, [_, index] if self.access(types[0], index, types[1], result)),
            Op::Deref => match *types {
                [reference] => matches!(all.get(reference), Type::Reference(id) if all.struct_type(id) == result),
                [global, index] => [global, index] == [TypeId::UINT; 2],
                [heap, index, _] => heap == TypeId::VOID && is_index(index),
                _ => false,
            },
            Op::ArrayLength => matches!(*types, [array] if all.is_array(array) && is_index(result)),
            Op::Call(callee) => {
                let callee = &self.module.functions[callee];
                let takes = |(param, &ty): (&crate::Param, &TypeId)| all.is_same(param.ty, ty);
                callee.result == result
                    && callee.params.len() == types.len()
                    && callee.params.iter().zip(types).all(takes)
            }
            Op::Phi => types.chunks(2).all(|pair| matches!(*pair, [_, value] if all.is_same(value, result))),
            Op::Note(id) => matches!(*types, [value] if all.is_same(value, self.module.debug.variables[id].ty)),
            Op::If(_) | Op::BreakUnless => types == [TypeId::BOOL],
            Op::Switch(_) => switch(values, types),
            Op::Return => all.is_same(types.first().copied().unwrap_or(TypeId::VOID), self.function.result),
            Op::Else | Op::EndIf | Op::Loop(_) | Op::Continuing | Op::EndLoop | Op::Case | Op::EndSwitch => {
                types.is_empty()
            }
            Op::Break | Op::Continue | Op::Unreachable => types.is_empty(),
        };
        require(fits, "the operands' types do not fit")
    }

    fn access(&self, whole: TypeId, index: Value, index_type: TypeId, part: TypeId) -> bool {
        let types = &self.module.types;
        match (types.as_struct(whole), index) {
            (Some(_), Value::Literal(index)) => types.is_same(types.part(whole, index), part),
            (Some(_), _) => false,
            (None, _) => {
                whole.as_scalar().is_none() && is_index(index_type) && types.is_same(types.part(whole, 0), part)
            }
        }
    }

    /// The operands of an intrinsic are the business of whoever describes it. What the IR relies on is its effect.
    fn intrinsic(&self, intrinsic: &Intrinsic, result: TypeId, types: &[TypeId]) -> bool {
        let has_result = result != TypeId::VOID;
        !types.contains(&TypeId::ERROR)
            && match intrinsic.effect {
                Effect::Pure | Effect::Reads | Effect::Convergent => has_result,
                Effect::Terminates => !has_result,
                Effect::Writes => true,
            }
    }
}
