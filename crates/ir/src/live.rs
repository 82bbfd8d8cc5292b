//! What the entry point can reach.

use spirv::StorageClass;

use crate::{Flow, Function, FunctionId, GlobalId, Inst, Module, Op, Value};

impl Module {
    /// The first instruction that passes a test, among those that would be emitted: all that neither come after a
    /// jump, nor are in a function that only such code calls.
    pub fn find_reachable(&self, is_wanted: impl Fn(&Inst, &[Value]) -> bool) -> Option<&Inst> {
        let (mut seen, mut waiting) = (vec![false; self.functions.len()], vec![self.entry.function]);
        while let Some(id) = waiting.pop() {
            if std::mem::replace(&mut seen[id.index()], true) {
                continue;
            }
            let (function, flow) = (&self.functions[id], Flow::new(self, &self.functions[id]));
            for (_, inst) in function.insts().filter(|&(id, inst)| inst.op != Op::Nop && flow.block(id).is_some()) {
                if is_wanted(inst, &function.operands[inst.operands]) {
                    return Some(inst);
                }
                waiting.extend(function.callees_of(inst));
            }
        }
        None
    }

    /// The functions that could be written without a caller: they, and all that they call, have a body, and no cycle. One
    /// that takes a descriptor is left out, since that may need a copy for each caller.
    pub fn self_contained_functions(&self) -> impl Iterator<Item = FunctionId> {
        let mut is_whole = vec![false; self.functions.len()];
        let qualifies = |function: &Function, is_whole: &[bool]| {
            !function.body.is_empty() && function.callees().all(|callee| is_whole[callee.index()])
        };
        // A function mostly comes after those that it calls, so this takes few rounds.
        while self.functions.iter().fold(false, |has_grown, (id, function)| {
            let is_new = !is_whole[id.index()] && qualifies(function, &is_whole);
            is_whole[id.index()] |= is_new;
            has_grown || is_new
        }) {}
        let is_plain = |param: &crate::Param| !self.types.contents(param.ty).intersects(crate::Contents::OPAQUE);
        self.functions.ids().filter(move |&id| is_whole[id.index()] && self.functions[id].params.iter().all(is_plain))
    }

    /// For each global, whether live code uses it.
    pub fn live_globals(&self) -> Vec<bool> {
        let mut live = vec![false; self.globals.len()];
        self.visit_live_code(|function, inst| {
            for operand in &function.operands[inst.operands] {
                if let Value::Global(global) = operand {
                    live[global.index()] = true;
                }
            }
        });
        live
    }

    /// Fills [`Module::shared_order`] with the variables that called functions name, as the source first does. A branch
    /// that is never taken counts too.
    pub fn order_shared_by_first_use(&mut self) {
        let is_shared = |id: &GlobalId| self.globals[*id].class == StorageClass::Workgroup;
        if self.globals.ids().filter(is_shared).nth(1).is_none() {
            return;
        }
        let mut first_uses = vec![u32::MAX; self.globals.len()];
        let entry = &self.functions[self.entry.function];
        for function in self.callees_first(entry).into_iter().map(|id| &self.functions[id]).chain([entry]) {
            for inst in function.body.iter().filter(|inst| inst.op.takes_places()) {
                for operand in &function.operands[inst.operands] {
                    if let Value::Global(id) = operand {
                        first_uses[id.index()] = first_uses[id.index()].min(inst.at);
                    }
                }
            }
        }
        let mut used: Vec<_> =
            self.globals.ids().filter(|id| is_shared(id) && first_uses[id.index()] != u32::MAX).collect();
        used.sort_by_key(|id| first_uses[id.index()]);
        self.shared_order = used;
    }

    /// Visits the instructions of the functions that can run, outside branches on constants that are never taken.
    pub fn visit_live_code(&self, mut visit: impl FnMut(&Function, &Inst)) {
        self.visit_live_functions(|_, function, inst| visit(function, inst));
    }

    pub(crate) fn visit_live_functions(&self, mut visit: impl FnMut(FunctionId, &Function, &Inst)) {
        let (mut seen, mut waiting) = (vec![false; self.functions.len()], vec![self.entry.function]);
        while let Some(id) = waiting.pop() {
            let function = &self.functions[id];
            if !std::mem::replace(&mut seen[id.index()], true) {
                for inst in self.live_code(function) {
                    if inst.op.may_call() {
                        waiting.extend(function.callees_of(inst));
                    }
                    visit(id, function, inst);
                }
            }
        }
    }

    fn live_code<'f>(&self, function: &'f Function) -> impl Iterator<Item = &'f Inst> {
        // For each open `If`: whether its current arm, and its other one, are dead.
        let mut branches: Vec<(bool, bool)> = Vec::new();
        function.body.iter().filter(move |inst| {
            let is_dead = branches.last().is_some_and(|arms| arms.0);
            match (inst.op, branches.last_mut()) {
                (Op::If(_), _) => {
                    let known =
                        function.operands[inst.operands][0].as_const().and_then(|id| self.constants.integer(id));
                    branches.push((is_dead || known == Some(0), is_dead || known == Some(1)));
                }
                (Op::Else, Some(arms)) => arms.0 = arms.1,
                (Op::EndIf, _) => _ = branches.pop(),
                _ => {}
            }
            !is_dead && inst.op != Op::Nop
        })
    }
}
