//! The conditions under which each instruction runs.

use ir::{InstId, Op, Value};

use crate::code::Code;

/// One arm of a branch or a switch.
#[derive(Clone, Copy)]
pub struct Guard {
    pub branch: InstId,
    /// 0 is the arm in which a condition holds.
    pub arm: u32,
    /// None for a switch.
    pub condition: Option<Value>,
    outer: Option<usize>,
}

pub struct Guards {
    all: Vec<Guard>,
    /// For each instruction.
    innermost: Vec<Option<usize>>,
}

impl Guards {
    pub fn of(code: &Code) -> Self {
        let mut this = Self { all: Vec::new(), innermost: vec![None; code.function.body.len()] };
        // For each open construct: the guard outside it, its current arm, and an arm that has jumped away.
        let (mut current, mut open) = (None, Vec::<(Option<usize>, Option<Guard>, Option<u32>)>::new());
        for (id, inst) in code.insts() {
            this.innermost[id.index()] = current;
            let new = |outer| Guard { branch: id, arm: 0, condition: code.operands(id).first().copied(), outer };
            let guard = match (inst.op, open.last_mut()) {
                (Op::BreakUnless, _) => Some(new(current)),
                (op, _) if op.opens() => {
                    let guard =
                        Guard { condition: new(None).condition.filter(|_| matches!(op, Op::If(_))), ..new(current) };
                    open.push((current, Some(guard).filter(|_| !matches!(op, Op::Loop(_))), None));
                    Some(guard)
                }
                (Op::Else | Op::Case, Some((_, Some(guard), left))) => {
                    *left = left.or((!code.can_run(id)).then_some(guard.arm));
                    guard.arm += 1;
                    Some(*guard)
                }
                (op, Some(&mut (outer, guard, left))) if op.closes() => {
                    open.pop();
                    current = outer;
                    // Behind a branch of which one arm jumps away, only those from the other arm are left.
                    let guard = guard.filter(|_| op == Op::EndIf);
                    guard.and_then(|guard| {
                        Some(Guard { arm: 1 - left.or((!code.can_run(id)).then_some(guard.arm))?, ..guard })
                    })
                }
                _ => None,
            };
            if let Some(guard) = guard {
                current = Some(this.all.len());
                this.all.push(guard);
            }
        }
        this
    }

    /// Innermost first.
    pub fn at(&self, id: InstId) -> impl Iterator<Item = Guard> {
        let get = |index: Option<usize>| index.map(|index| self.all[index]);
        std::iter::successors(get(self.innermost[id.index()]), move |guard| get(guard.outer))
    }
}
