//! Checks the rules in the crate's documentation. A failure is a fault of the compiler.

use crate::{Function, Inst, InstId, Module, Op, Type, TypeId, Value};

pub fn verify(module: &Module) -> Result<(), String> {
    for (id, function) in module.functions.iter() {
        let mut verifier =
            Verifier { module, function, open: Vec::new(), is_visible: vec![false; function.body.len()] };
        for (inst_id, inst) in function.insts() {
            verifier
                .inst(inst_id, inst)
                .map_err(|rule| format!("{rule}: {:?} {inst_id:?} of function {id:?}", inst.op))?;
        }
        require(verifier.open.is_empty(), "a construct is never closed")?;
    }
    Ok(())
}

fn require(holds: bool, rule: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(rule) }
}

struct Verifier<'a> {
    module: &'a Module,
    function: &'a Function,
    /// The marker that began the current arm of each open construct, and the values of that arm.
    open: Vec<(Op, Vec<InstId>)>,
    is_visible: Vec<bool>,
}

impl Verifier<'_> {
    fn inst(&mut self, id: InstId, inst: &Inst) -> Result<(), &'static str> {
        let operands = &self.function.operands[inst.operands];
        require(!inst.ty.is_error(), "the error type is left")?;
        if !matches!(inst.op, Op::Phi | Op::Nop) {
            for (index, &operand) in operands.iter().enumerate() {
                self.operand(inst.op, index, operand)?;
            }
        }
        self.types(inst, operands)?;
        self.structure(inst.op)?;
        self.is_visible[id.index()] = inst.op != Op::Nop;
        if let Some((_, values)) = self.open.last_mut() {
            values.push(id);
        }
        Ok(())
    }

    fn operand(&self, op: Op, index: usize, operand: Value) -> Result<(), &'static str> {
        if let Value::Inst(id) = operand {
            require(self.is_visible.get(id.index()) == Some(&true), "a value is used outside its arm")?;
        }
        let wants_place = match op {
            Op::Intrinsic(_) => return Ok(()),
            Op::Call(callee) => self.module.functions[callee].params.get(index).is_some_and(|p| p.class.is_some()),
            _ => index == 0 && matches!(op, Op::Access | Op::Load | Op::Store | Op::ArrayLength),
        };
        require(self.function.is_place(operand) == wants_place, "a place and a value are confused")
    }

    fn types(&self, inst: &Inst, operands: &[Value]) -> Result<(), &'static str> {
        let ty = |value: &Value| self.module.type_of(self.function, *value);
        let types = &self.module.types;
        let same = |a: TypeId, b: TypeId| a == b || types.get(a) == types.get(b);
        let fits = match (inst.op, operands) {
            (Op::Load, [place]) => same(ty(place), inst.ty),
            (Op::Store, [place, value]) => same(ty(place), ty(value)),
            (Op::Access, [place, Value::Literal(index)]) => same(types.part(ty(place), *index), inst.ty),
            (Op::Access, [place, _]) => types.as_struct(ty(place)).is_none() && same(types.part(ty(place), 0), inst.ty),
            (Op::Deref, [reference]) => matches!(types.get(ty(reference)), Type::Reference(_)),
            (Op::If(_) | Op::BreakUnless, [condition]) => ty(condition) == TypeId::BOOL,
            (Op::Load | Op::Store | Op::Access | Op::Deref | Op::If(_) | Op::BreakUnless, _) => false,
            (Op::Return, _) => same(operands.first().map_or(TypeId::VOID, ty), self.function.result),
            (Op::Phi, _) => operands.chunks(2).all(|pair| pair.len() == 2 && same(ty(&pair[1]), inst.ty)),
            (Op::Call(callee), _) => {
                let params = &self.module.functions[callee].params;
                params.len() == operands.len() && params.iter().zip(operands).all(|(param, v)| same(param.ty, ty(v)))
            }
            _ => true,
        };
        require(fits, "the operands' types do not fit")
    }

    fn structure(&mut self, op: Op) -> Result<(), &'static str> {
        let current = self.open.last().map(|arm| arm.0);
        let inside = |test: fn(&Op) -> bool| self.open.iter().rev().any(|arm| test(&arm.0));
        let (fits, ends_arm) = match op {
            Op::Else => (matches!(current, Some(Op::If(_))), true),
            Op::EndIf => (matches!(current, Some(Op::If(_) | Op::Else)), true),
            Op::Continuing => (matches!(current, Some(Op::Loop(_))), true),
            Op::EndLoop => (current == Some(Op::Continuing), true),
            Op::Case | Op::EndSwitch => (matches!(current, Some(Op::Switch(_) | Op::Case)), true),
            Op::BreakUnless => (matches!(current, Some(Op::Loop(_) | Op::Continuing)), false),
            Op::Break => (inside(|op| matches!(op, Op::Loop(_) | Op::Case)), false),
            Op::Continue => (inside(|op| matches!(op, Op::Loop(_))), false),
            _ => (true, false),
        };
        require(fits, "a marker or jump is out of place")?;
        if let Some((_, values)) = self.open.pop_if(|_| ends_arm) {
            values.iter().for_each(|id| self.is_visible[id.index()] = false);
        }
        if op.opens() || ends_arm && !op.closes() {
            self.open.push((op, Vec::new()));
        }
        Ok(())
    }
}
