//! Checks the rules in the crate's documentation. A failure is a fault of the compiler.

use crate::{Contents, Flow, Function, Inst, InstId, Module, Op, Type, TypeId, Value};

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
        _ => true,
    };
    open.pop_if(|_| op.divides() || op.closes());
    if op.opens() || op.divides() {
        open.push(op);
    }
    require(fits, "a marker or jump is out of place")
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

    fn types(&self, inst: &Inst, operands: &[Value]) -> Verdict {
        let ty = |value: &Value| self.module.type_of(self.function, *value);
        let types = &self.module.types;
        let same = |a: TypeId, b: TypeId| a == b || types.get(a) == types.get(b);
        let fits = match (inst.op, operands) {
            (Op::Load, [place]) => same(ty(place), inst.ty),
            (Op::Store, [place, value]) => same(ty(place), ty(value)),
            (Op::Access, [place, Value::Literal(index)]) => same(types.part(ty(place), *index), inst.ty),
            (Op::Access, [place, _]) => types.as_struct(ty(place)).is_none() && same(types.part(ty(place), 0), inst.ty),
            (Op::Deref, [reference]) => matches!(types.get(ty(reference)), Type::Reference(_)),
            (Op::Deref, [heap, _, _]) => ty(heap) == TypeId::VOID,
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
}
