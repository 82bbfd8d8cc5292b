//! The call graph.

use ir::{Function, FunctionId, Module};

fn callees(function: &Function) -> Vec<FunctionId> {
    function.body.iter().flat_map(|inst| function.callees_of(inst)).collect()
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
