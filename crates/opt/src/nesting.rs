//! Which construct each instruction is in, and where each jump goes. A construct goes by its opening marker.

use ir::{Function, InstId, Op};

/// The instructions from `first` up to, but without, `end`.
pub fn between(first: InstId, end: InstId) -> impl DoubleEndedIterator<Item = InstId> + Clone {
    (first.index()..end.index()).map(InstId::new)
}

pub fn next(id: InstId) -> InstId {
    InstId::new(id.index() + 1)
}

/// The phis that follow a marker.
pub fn phis_after(function: &Function, marker: InstId) -> impl Iterator<Item = InstId> + Clone {
    between(next(marker), InstId::new(function.body.len())).take_while(|&id| function[id].op == Op::Phi)
}

pub struct Nesting {
    parents: Vec<Option<InstId>>,
    /// For an opening marker its closing one, and for a jump the construct that it refers to.
    partners: Vec<InstId>,
}

impl Nesting {
    pub fn new(function: &Function) -> Self {
        let mut parents = Vec::with_capacity(function.body.len());
        let mut partners: Vec<InstId> = function.insts().map(|(id, _)| id).collect();
        // Each open construct, with the targets of `Break` and `Continue` in it.
        let mut open: Vec<[InstId; 3]> = Vec::new();
        for (id, inst) in function.insts() {
            parents.push(open.last().map(|inner| inner[0]));
            let [parent, breakable, continuable] = open.last().copied().unwrap_or([id; 3]);
            match inst.op {
                Op::If(_) => open.push([id, breakable, continuable]),
                Op::Switch(_) => open.push([id, id, continuable]),
                Op::Loop(_) => open.push([id; 3]),
                Op::Break | Op::BreakUnless => partners[id.index()] = breakable,
                Op::Continue => partners[id.index()] = continuable,
                op if op.closes() => {
                    partners[parent.index()] = id;
                    open.pop();
                }
                _ => {}
            }
        }
        Self { parents, partners }
    }

    /// The construct around an instruction. A marker that divides or closes a construct is inside it.
    pub fn parent(&self, id: InstId) -> Option<InstId> {
        self.parents[id.index()]
    }

    pub fn end(&self, construct: InstId) -> InstId {
        self.partners[construct.index()]
    }

    pub fn target(&self, jump: InstId) -> InstId {
        self.partners[jump.index()]
    }
}
