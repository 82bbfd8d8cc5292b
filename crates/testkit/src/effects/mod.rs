//! What a module does, found by running its entry point on symbolic values.
//!
//! An effect is a store of one scalar to the interface, or a device instruction. Each comes with the expressions for
//! its operands and the condition under which it runs. Local variables, calls and the form of branches leave no trace.

mod blocks;
mod compute;
mod execute;
mod flow;
mod shape;
mod term;

use std::collections::HashMap;

use spirv::Op;

use self::execute::Machine;
use self::term::Term;
use crate::module::Module;

/// Each effect and its guard, as often as they occur, by their digests.
#[derive(Default)]
pub(crate) struct Effects(HashMap<[u64; 2], Vec<(Term, Term)>>);

impl Effects {
    pub fn of(module: &Module) -> Self {
        let (mut machine, declarations) = (Machine::new(module), module.sections().0);
        declarations.iter().filter(|each| each.result_type.is_some()).for_each(|each| machine.execute(each));
        for entry_point in declarations.iter().filter(|each| each.op() == Op::EntryPoint) {
            machine.call(entry_point.operands[1], &[]);
        }
        let mut effects = Self::default();
        for (effect, guard) in machine.effects {
            effects.0.entry([effect.digest(), guard.digest()]).or_default().push((effect, guard));
        }
        effects
    }

    /// A line for each time that `self` has an effect and `other` does not.
    pub fn beyond(&self, other: &Self) -> Vec<String> {
        let surplus = self.0.iter().flat_map(|(key, all)| all.iter().skip(other.0.get(key).map_or(0, Vec::len)));
        let describe = |(effect, guard): &(Term, Term)| match guard.bits() {
            Some(_) => effect.text(),
            None => format!("{} if {}", effect.text(), guard.text()),
        };
        let mut lines: Vec<String> = surplus.map(describe).collect();
        lines.sort();
        lines
    }
}
