//! The call graph.

use crate::{Function, FunctionId, Module};

impl Module {
    /// The functions that `root` can reach, each after all that it can reach itself.
    pub fn callees_first(&self, root: &Function) -> Vec<FunctionId> {
        let (mut order, mut is_seen) = (Vec::new(), vec![false; self.functions.len()]);
        let mut path = vec![(None, Vec::from_iter(root.callees()))];
        while let Some((caller, waiting)) = path.last_mut() {
            match waiting.pop() {
                Some(callee) if std::mem::replace(&mut is_seen[callee.index()], true) => {}
                Some(callee) => path.push((Some(callee), self.functions[callee].callees().collect())),
                None => {
                    order.extend(*caller);
                    path.pop();
                }
            }
        }
        order
    }
}
