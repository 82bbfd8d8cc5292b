//! Streams an old body into a new one, and keeps track of what became of each value.

use ir::{Builder, Function, Inst, InstId, Op, Value};

/// Takes the body out of the function that is being built. The locals stay.
pub fn take_body(ir: &mut Builder) -> Function {
    let function = &mut ir.function;
    let capacity = function.body.len();
    Function {
        params: function.params.clone(),
        body: std::mem::replace(&mut function.body, Vec::with_capacity(capacity)),
        operands: std::mem::replace(&mut function.operands, source::Pool::with_capacity(2 * capacity)),
        ..Function::new(function.name, function.result)
    }
}

/// The edges of a phi, each with its value.
pub fn incoming(function: &Function, phi: InstId) -> impl Iterator<Item = (InstId, Value)> + Clone {
    function.operands_of(phi).chunks_exact(2).filter_map(|pair| Some((pair[0].as_inst()?, pair[1])))
}

pub struct Rewriter<'a> {
    pub ir: &'a mut Builder,
    pub old: &'a Function,
    /// What stands for each parameter and each local. If a list is empty, they stand for themselves.
    pub params: Vec<Value>,
    pub locals: Vec<Value>,
    values: Vec<Option<Value>>,
    /// Operands of new phis that wait for the end of their loop: the phi, an index, the old edge and value.
    waiting: Vec<(InstId, usize, InstId, Value)>,
}

impl<'a> Rewriter<'a> {
    pub fn new(ir: &'a mut Builder, old: &'a Function) -> Self {
        let values = vec![None; old.body.len()];
        Self { ir, old, params: Vec::new(), locals: Vec::new(), values, waiting: Vec::new() }
    }

    /// What an old instruction has become, unless it was left out.
    pub fn get(&self, old: InstId) -> Option<Value> {
        self.values[old.index()]
    }

    pub fn set(&mut self, old: InstId, new: Value) {
        self.values[old.index()] = Some(new);
    }

    /// The new form of an operand. Only dead code can ask for what was left out.
    #[inline]
    pub fn value(&mut self, old: Value) -> Value {
        match old {
            Value::Inst(id) => self.get(id).unwrap_or_else(|| self.undefined_like(id)),
            Value::Param(index) => self.params.get(index as usize).copied().unwrap_or(old),
            Value::Local(id) => self.locals.get(id.index()).copied().unwrap_or(old),
            _ => old,
        }
    }

    #[cold]
    fn undefined_like(&mut self, old: InstId) -> Value {
        self.ir.module.constants.undefined(self.old[old].ty).into()
    }

    /// Fills `operands` with the new forms of an old instruction's.
    pub fn operands(&mut self, old: InstId, operands: &mut Vec<Value>) {
        operands.clear();
        operands.extend(self.old.operands_of(old).iter().map(|&operand| self.value(operand)));
    }

    /// Appends an instruction that is like `model`, but for its operands.
    #[inline]
    pub fn push(&mut self, model: Inst, operands: &[Value]) -> Value {
        let (id, operands) = (self.ir.next_id(), self.ir.function.operands.add(operands));
        self.ir.function.body.push(Inst { operands, ..model });
        self.ir.at = model.at;
        Value::Inst(id)
    }

    /// Lets a new instruction, with the old one's type and qualifiers, take its place.
    #[inline]
    pub fn replace(&mut self, old: InstId, op: Op, operands: &[Value]) {
        let new = self.push(Inst { op, ..self.old[old] }, operands);
        self.set(old, new);
    }

    #[inline]
    pub fn copy(&mut self, old: InstId) {
        match self.old[old].op {
            Op::Nop => {}
            Op::Phi => self.copy_phi(old, |_| true),
            Op::EndLoop => self.copy_back_edge(old),
            _ => _ = self.copy_plain(old),
        }
    }

    /// For anything but a phi or the end of a loop.
    #[inline]
    pub fn copy_plain(&mut self, old: InstId) -> InstId {
        let (inst, new, start) = (&self.old[old], self.ir.next_id(), self.ir.function.operands.end());
        for &operand in &self.old.operands[inst.operands] {
            let operand = self.value(operand);
            self.ir.function.operands.push(operand);
        }
        self.ir.function.body.push(Inst { operands: self.ir.function.operands.since(start), ..*inst });
        self.ir.at = inst.at;
        self.set(old, Value::Inst(new));
        new
    }

    fn copy_back_edge(&mut self, old: InstId) {
        self.copy_plain(old);
        while let Some((phi, index, edge, value)) = self.waiting.pop_if(|waiting| waiting.2 == old) {
            let (pair, list) = ([self.value(Value::Inst(edge)), self.value(value)], self.ir.function[phi].operands);
            self.ir.function.operands[list][index..index + 2].copy_from_slice(&pair);
        }
    }

    /// Leaves out the forward edges that were not copied, or that fail the test.
    pub fn copy_phi(&mut self, old: InstId, is_wanted: impl Fn(InstId) -> bool) {
        let mut operands = smallvec::SmallVec::<[Value; 8]>::new();
        for (edge, value) in incoming(self.old, old) {
            if self.old[edge].op == Op::EndLoop {
                self.waiting.push((self.ir.next_id(), operands.len(), edge, value));
                operands.extend_from_slice(&[Value::Literal(0); 2]);
            } else if let Some(new_edge) = self.get(edge).filter(|_| is_wanted(edge)) {
                operands.push(new_edge);
                operands.push(self.value(value));
            }
        }
        self.replace(old, Op::Phi, &operands);
    }

    /// The new form of the value that an old phi has when control comes by `edge`.
    pub fn value_by(&mut self, phi: InstId, edge: InstId) -> Value {
        match incoming(self.old, phi).find(|pair| pair.0 == edge) {
            Some((_, value)) => self.value(value),
            None => self.ir.module.constants.undefined(self.old[phi].ty).into(),
        }
    }

    /// Begins a switch with a single arm, which gives `Break` somewhere to go.
    pub fn open_block(&mut self) {
        let selector = self.ir.uint(0);
        self.ir.mark(Op::Switch(0), &[selector, Value::Literal(0)]);
        self.ir.mark(Op::Case, &[]);
    }
}
