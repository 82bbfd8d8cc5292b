//! The call graph.

use ir::{Function, FunctionId, Module, Op, Value};

/// Each call in a function, and each mention of another function as an operand.
fn callees(function: &Function) -> Vec<FunctionId> {
    let mut found = Vec::new();
    for inst in &function.body {
        match inst.op {
            Op::Call(callee) => found.push(callee),
            Op::Intrinsic(_) => found.extend(function.operands[inst.operands].iter().filter_map(mentioned)),
            _ => {}
        }
    }
    found
}

pub fn mentioned(operand: &Value) -> Option<FunctionId> {
    if let Value::Function(id) = *operand { Some(id) } else { None }
}

/// The functions that `root` can reach, each after all that it can reach itself.
pub fn callees_first(module: &Module, root: &Function) -> Vec<FunctionId> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; module.functions.len()]);
    let mut path = vec![(None, callees(root))];
    while let Some((caller, waiting)) = path.last_mut() {
        match waiting.pop() {
            Some(callee) if std::mem::replace(&mut is_seen[callee.index()], true) => {}
            Some(callee) => path.push((Some(callee), callees(&module.functions[callee]))),
            None => {
                order.extend(*caller);
                path.pop();
            }
        }
    }
    order
}
