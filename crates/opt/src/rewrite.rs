//! Streams an old body into a new one, and keeps track of what became of each value.

use ir::{Builder, Function, Inst, InstId, Module, Op, TypeId, Value};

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

/// What has become of each value of an old body.
pub struct Renaming {
    /// What stands for each parameter and each local. If a list is empty, they stand for themselves.
    pub params: Vec<Value>,
    pub locals: Vec<Value>,
    values: Vec<Option<Value>>,
}

impl Renaming {
    fn new(old: &[Inst]) -> Self {
        Self { params: Vec::new(), locals: Vec::new(), values: vec![None; old.len()] }
    }

    /// Only dead code can ask for what was left out.
    #[inline(always)]
    fn value(&self, value: Value, old: &[Inst], module: &mut Module) -> Value {
        match value {
            Value::Inst(id) => self.values[id.index()].unwrap_or_else(|| undefined(module, old[id.index()].ty)),
            Value::Param(index) => self.params.get(index as usize).copied().unwrap_or(value),
            Value::Local(id) => self.locals.get(id.index()).copied().unwrap_or(value),
            _ => value,
        }
    }
}

#[cold]
fn undefined(module: &mut Module, ty: TypeId) -> Value {
    module.constants.undefined(ty).into()
}

/// For a pass that only drops and moves instructions. That costs less than a [`Rewriter`], as the operands stay where
/// they are. They are old values until [`finish`](Self::finish).
pub struct Mover<'a> {
    pub ir: &'a mut Builder,
    pub old: &'a [Inst],
    pub renamed: Renaming,
}

impl<'a> Mover<'a> {
    /// `old` has been taken out of the function that is being built.
    pub fn new(ir: &'a mut Builder, old: &'a [Inst]) -> Self {
        ir.function.body.reserve(old.len());
        Self { ir, old, renamed: Renaming::new(old) }
    }

    /// The new form of a value that has been kept or dropped.
    #[inline]
    pub fn value(&mut self, old: Value) -> Value {
        self.renamed.value(old, self.old, &mut self.ir.module)
    }

    #[inline]
    pub fn keep(&mut self, old: InstId) {
        self.keep_as(old, self.old[old.index()]);
    }

    #[inline]
    fn keep_as(&mut self, old: InstId, inst: Inst) {
        self.drop_for(old, Value::Inst(self.ir.next_id()));
        self.ir.function.body.push(inst);
    }

    pub fn replace(&mut self, old: InstId, op: Op, operands: &[Value]) {
        let operands = self.ir.function.operands.add(operands);
        self.keep_as(old, Inst { op, operands, ..self.old[old.index()] });
    }

    #[inline]
    pub fn drop_for(&mut self, old: InstId, new: Value) {
        self.renamed.values[old.index()] = Some(new);
    }

    pub fn finish(self) {
        let Builder { module, function, .. } = self.ir;
        for inst in &function.body {
            for operand in &mut function.operands[inst.operands] {
                *operand = self.renamed.value(*operand, self.old, module);
            }
        }
    }
}

pub struct Rewriter<'a> {
    pub ir: &'a mut Builder,
    pub old: &'a Function,
    pub renamed: Renaming,
    /// Operands of new phis that wait for the end of their loop: the phi, an index, the old edge and value.
    waiting: Vec<(InstId, usize, InstId, Value)>,
}

impl<'a> Rewriter<'a> {
    pub fn new(ir: &'a mut Builder, old: &'a Function) -> Self {
        Self { ir, old, renamed: Renaming::new(&old.body), waiting: Vec::new() }
    }

    /// What an old instruction has become, unless it was left out.
    pub fn get(&self, old: InstId) -> Option<Value> {
        self.renamed.values[old.index()]
    }

    pub fn set(&mut self, old: InstId, new: Value) {
        self.renamed.values[old.index()] = Some(new);
    }

    /// The new form of an operand.
    #[inline]
    pub fn value(&mut self, old: Value) -> Value {
        self.renamed.value(old, &self.old.body, &mut self.ir.module)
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
    #[inline(always)]
    pub fn copy_plain(&mut self, old: InstId) -> InstId {
        let (inst, new) = (&self.old[old], self.ir.next_id());
        let Builder { module, function, at } = &mut *self.ir;
        let operands = self.old.operands[inst.operands].iter();
        let operands = function.operands.add_all(operands.map(|&own| self.renamed.value(own, &self.old.body, module)));
        function.body.push(Inst { operands, ..*inst });
        *at = inst.at;
        self.set(old, Value::Inst(new));
        new
    }

    #[inline(never)]
    fn copy_back_edge(&mut self, old: InstId) {
        self.copy_plain(old);
        while let Some((phi, index, edge, value)) = self.waiting.pop_if(|waiting| waiting.2 == old) {
            let (pair, list) = ([self.value(Value::Inst(edge)), self.value(value)], self.ir.function[phi].operands);
            self.ir.function.operands[list][index..index + 2].copy_from_slice(&pair);
        }
    }

    /// Leaves out the forward edges that were not copied, or that fail the test.
    #[inline(never)]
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
