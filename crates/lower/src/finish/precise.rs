//! `precise`, which reaches backwards from a variable to all the arithmetic that feeds it.
//!
//! A variable counts as a whole: marking more arithmetic than needed is always correct.

use ir::{Function, FunctionId, InstFlags, InstId, Module, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op as Spv;

use crate::state::{PreciseRoots, Root};

fn root(id: FunctionId, function: &Function, place: Value) -> Root {
    let root = match function.root(place) {
        Value::Inst(reached) => Value::Type(function[reached].ty),
        variable => variable,
    };
    (Some(id).filter(|_| !matches!(root, Value::Global(_))), root)
}

fn is_arithmetic(op: Op) -> bool {
    use Spv::*;
    #[rustfmt::skip]
    let is_listed = matches!(op, Op::Core(
        FAdd | FSub | FMul | FDiv | FMod | FRem | FNegate | IAdd | ISub | IMul | SDiv | UDiv | SMod | UMod | SNegate | Dot
            | VectorTimesScalar | MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix
    ));
    is_listed || op == Op::Math(spirv::GlslStd450Op::Fma)
}

pub fn flag_all_floats(module: &mut Module) {
    let is_float = |ty: ir::TypeId| ty.numeric().is_some_and(|shape| shape.scalar.is_float());
    for id in module.functions.ids() {
        for inst in module.functions[id].body.iter_mut().filter(|inst| is_arithmetic(inst.op) && is_float(inst.ty)) {
            inst.flags |= InstFlags::PRECISE;
        }
    }
}

impl PreciseRoots {
    pub fn add(&mut self, function: Option<FunctionId>, variable: Value) {
        self.variables.push((function.filter(|_| !matches!(variable, Value::Global(_))), variable));
    }

    pub fn propagate(&self, module: &mut Module, crosses_calls: bool) {
        if self.variables.is_empty() && !self.has_flagged_uses {
            return;
        }
        let mut stores: FxHashMap<Root, Vec<(FunctionId, InstId)>> = FxHashMap::default();
        let mut waiting = Vec::new();
        for (function_id, function) in module.functions.iter() {
            for (id, inst) in function.insts() {
                if inst.flags.contains(InstFlags::PRECISE) {
                    waiting.push((function_id, id));
                } else if inst.op == Op::Store {
                    let target = root(function_id, function, function.operands[inst.operands][0]);
                    stores.entry(target).or_default().push((function_id, id));
                } else if crosses_calls && matches!(inst.op, Op::Call(_)) {
                    for &place in function.operands_of(id).iter().filter(|&&operand| function.is_place(operand)) {
                        stores.entry(root(function_id, function, place)).or_default().push((function_id, id));
                    }
                }
            }
        }
        waiting.extend(self.variables.iter().filter_map(|variable| stores.remove(variable)).flatten());
        let (mut seen, mut entered) = (FxHashSet::default(), FxHashSet::default());
        while let Some((function_id, id)) = waiting.pop() {
            if !seen.insert((function_id, id)) {
                continue;
            }
            if let (Op::Call(callee), true) = (module.functions[function_id][id].op, crosses_calls)
                && entered.insert(callee)
            {
                waiting.extend(
                    module.functions[callee].insts().filter(|(_, inst)| inst.op != Op::Nop).map(|(id, _)| (callee, id)),
                );
            }
            let function = &mut module.functions[function_id];
            let op = function[id].op;
            function[id].flags.set(InstFlags::PRECISE, is_arithmetic(op));
            let operands = &function.operands[function[id].operands];
            if op == Op::Load {
                waiting.extend(stores.remove(&root(function_id, function, operands[0])).unwrap_or_default());
            }
            let inputs = operands.iter().filter(|&&operand| !function.is_place(operand));
            waiting.extend(inputs.filter_map(|&operand| Some((function_id, operand.as_inst()?))));
        }
    }
}
