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
        let mut partners = vec![InstId::new(0); function.body.len()];
        // The targets of `Break` and `Continue` in each open construct.
        let (mut parent, mut targets) = (None, Vec::<[InstId; 2]>::new());
        for (id, inst) in function.insts() {
            parents.push(parent);
            let outer = |index: usize| targets.last().map_or(id, |own| own[index]);
            match inst.op {
                Op::If(_) => targets.push([outer(0), outer(1)]),
                Op::Switch(_) => targets.push([id, outer(1)]),
                Op::Loop(_) => targets.push([id; 2]),
                Op::Break | Op::BreakUnless => partners[id.index()] = outer(0),
                Op::Continue => partners[id.index()] = outer(1),
                Op::EndIf | Op::EndLoop | Op::EndSwitch => {
                    let construct = parent.unwrap_or(id);
                    (partners[construct.index()], parent) = (id, parents[construct.index()]);
                    targets.pop();
                }
                _ => continue,
            }
            if inst.op.opens() {
                parent = Some(id);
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
