//! What the entry point can reach.

use crate::{Flow, FunctionId, Inst, Module, Op, Value};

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
        let qualifies = |function: &crate::Function, is_whole: &[bool]| {
            let mut callees = function.body.iter().flat_map(|inst| function.callees_of(inst));
            !function.body.is_empty() && callees.all(|callee| is_whole[callee.index()])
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

    /// For each global, whether a function that can run uses it, outside branches on constants that are never taken.
    pub fn live_globals(&self) -> Vec<bool> {
        let (mut live, mut seen) = (vec![false; self.globals.len()], vec![false; self.functions.len()]);
        let mut waiting = vec![self.entry.function];
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut seen[id.index()], true) {
                self.visit_live_code(id, &mut live, &mut waiting);
            }
        }
        live
    }

    fn visit_live_code(&self, id: FunctionId, live: &mut [bool], callees: &mut Vec<FunctionId>) {
        let function = &self.functions[id];
        // For each open `If`: whether its current arm, and its other one, are dead.
        let mut branches: Vec<(bool, bool)> = Vec::new();
        for inst in function.body.iter().filter(|inst| inst.op != Op::Nop) {
            let (operands, is_dead) = (&function.operands[inst.operands], branches.last().is_some_and(|arms| arms.0));
            match (inst.op, branches.last_mut()) {
                (Op::If(_), _) => {
                    let known = operands[0].as_const().and_then(|id| self.constants.integer(id));
                    branches.push((is_dead || known == Some(0), is_dead || known == Some(1)));
                }
                (Op::Else, Some(arms)) => arms.0 = arms.1,
                (Op::EndIf, _) => _ = branches.pop(),
                (Op::Call(callee), _) if !is_dead => callees.push(callee),
                _ => {}
            }
            for &operand in operands.iter().filter(|_| !is_dead) {
                match operand {
                    Value::Global(global) => live[global.index()] = true,
                    Value::Function(callee) => callees.push(callee),
                    _ => {}
                }
            }
        }
    }
}
