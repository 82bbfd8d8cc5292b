//! From the IR's markers to SPIR-V's blocks. Dead code is left out.

use ir::{Inst, InstId, Op, TypeId, Value};
use smallvec::SmallVec;
use spirv::Op as Spv;

use super::Body;
use crate::declare::encode;

const DEEPEST_NESTING: usize = 1023;
const MOST_CASES: usize = 16_383;

#[derive(Default)]
pub struct Flow {
    /// The label of the block that is being written; 0 in dead code.
    block: u32,
    open: Vec<Construct>,
    /// How many constructs have opened in dead code.
    dead_depth: u32,
    /// Where the next `OpPhi` of the latest loop's header goes.
    phi_position: Option<usize>,
    /// The operands of an `OpLoopMerge` that waits for the loop's test.
    loop_merge: Option<SmallVec<[u32; 4]>>,
    /// Whether the loop that is about to close has ended with a conditional branch to its header.
    has_back_edge: bool,
    /// Words of `OpPhi`s that wait for a later instruction: where, for which edge, and with what value.
    unresolved: Vec<(usize, InstId, Value)>,
}

struct Construct {
    merge: Join,
    kind: Kind,
}

enum Kind {
    /// Where in the code the label for a false condition stands, until there is an `Else`.
    If(Option<usize>),
    Loop {
        header: u32,
        continuing: Join,
    },
    /// The labels of the arms, and how many have begun.
    Switch(Vec<u32>, usize),
}

#[derive(Clone, Copy)]
struct Join {
    label: u32,
    is_reached: bool,
}

impl Flow {
    pub fn is_reachable(&self) -> bool {
        self.block != 0
    }

    pub fn block(&self) -> u32 {
        self.block
    }

    pub fn end_block(&mut self) {
        self.block = 0;
    }
}

impl Body<'_, '_> {
    /// Returns false if the instruction is not about control flow.
    #[inline]
    pub(super) fn control(&mut self, id: InstId, inst: &Inst) -> bool {
        if self.flow.dead_depth > 0 || inst.op.opens() && !self.flow.is_reachable() {
            self.flow.dead_depth = self.flow.dead_depth + u32::from(inst.op.opens()) - u32::from(inst.op.closes());
            return true;
        }
        match inst.op {
            Op::Phi => self.phi(id, inst),
            Op::If(_)
            | Op::Else
            | Op::EndIf
            | Op::Loop(_)
            | Op::BreakUnless
            | Op::Continuing
            | Op::EndLoop
            | Op::Switch(_)
            | Op::Case
            | Op::EndSwitch
            | Op::Break
            | Op::Continue
            | Op::Return
            | Op::Unreachable => {
                self.edge(id);
                self.transfer(id, inst);
            }
            _ => return false,
        }
        true
    }

    fn transfer(&mut self, id: InstId, inst: &Inst) {
        let operands = self.operands_of(inst);
        match inst.op {
            Op::If(control) => self.open_if(operands[0], control),
            Op::Else => self.open_else(),
            Op::Loop(hints) => self.open_loop(id, hints.map(|id| &self.declared.module.loop_hints[id])),
            Op::Continuing => self.open_continuing(),
            Op::Switch(control) => self.open_switch(operands, control),
            Op::Case => self.open_case(),
            Op::EndIf | Op::EndLoop | Op::EndSwitch => self.close(),
            _ if !self.flow.is_reachable() => {}
            Op::BreakUnless => self.break_unless(id, operands[0]),
            Op::Break => {
                self.jump(|construct| (!matches!(construct.kind, Kind::If(_))).then_some(&mut construct.merge))
            }
            Op::Continue => self.jump(continue_target),
            Op::Return => match operands.first().map(|&value| self.value(value)) {
                Some(value) => self.terminate(Spv::ReturnValue, &[value]),
                None => self.terminate(Spv::Return, &[]),
            },
            _ => self.terminate(Spv::Unreachable, &[]),
        }
    }

    pub(super) fn start_block(&mut self, label: u32) {
        self.code.add(Spv::Label, &[label]);
        self.flow.block = label;
        self.handles.drain(..).for_each(|id| self.results[id.index()] = 0);
    }

    fn terminate(&mut self, op: Spv, operands: &[u32]) {
        if self.flow.is_reachable() {
            self.code.add_with_tail(op, &[], operands);
            self.flow.end_block();
        }
    }

    fn new_join(&mut self) -> Join {
        Join { label: self.declared.new_id(), is_reached: false }
    }

    fn push(&mut self, merge: Join, kind: Kind) {
        self.flow.open.push(Construct { merge, kind });
        self.declared.limit("levels of control flow", self.flow.open.len(), DEEPEST_NESTING);
    }

    /// Branches to the join that `pick` finds in the innermost construct that has one.
    fn jump(&mut self, pick: fn(&mut Construct) -> Option<&mut Join>) {
        if self.flow.is_reachable()
            && let Some(join) = self.flow.open.iter_mut().rev().find_map(pick)
        {
            join.is_reached = true;
            let label = join.label;
            self.terminate(Spv::Branch, &[label]);
        }
    }

    fn open_if(&mut self, condition: Value, control: u32) {
        let (condition, then, merge) = (self.value(condition), self.declared.new_id(), self.new_join());
        self.code.add(Spv::SelectionMerge, &[merge.label, control]);
        self.terminate(Spv::BranchConditional, &[condition, then, merge.label]);
        self.push(merge, Kind::If(Some(self.code.words.len() - 1)));
        self.start_block(then);
    }

    fn open_else(&mut self) {
        self.jump(|construct| Some(&mut construct.merge));
        let label = self.declared.new_id();
        if let Some(Construct { kind: Kind::If(otherwise), .. }) = self.flow.open.last_mut()
            && let Some(at) = otherwise.take()
        {
            self.code.words[at] = label;
        }
        self.start_block(label);
    }

    /// The header's `OpLoopMerge` must wait for its `OpPhi`s, which `phi` slips in before it.
    fn open_loop(&mut self, id: InstId, hints: Option<&ir::LoopHints>) {
        let (header, body) = (self.declared.new_id(), self.declared.new_id());
        let (continuing, merge) = (self.new_join(), self.new_join());
        self.terminate(Spv::Branch, &[header]);
        self.start_block(header);
        self.flow.phi_position = Some(self.code.words.len());
        let (mask, operands) = hints.map_or((0, &[][..]), |hints| (hints.mask, &hints.operands));
        self.push(merge, Kind::Loop { header, continuing });
        if self.is_compact && self.starts_with_test(id) {
            self.flow.loop_merge =
                Some([merge.label, continuing.label, mask].iter().chain(operands).copied().collect());
            return;
        }
        self.code.add_with_tail(Spv::LoopMerge, &[merge.label, continuing.label, mask], operands);
        self.terminate(Spv::Branch, &[body]);
        self.start_block(body);
    }

    /// Whether the header can hold a loop's test, which saves a block.
    fn starts_with_test(&self, start: InstId) -> bool {
        let is_simple = |op: &Op| matches!(op, Op::Phi | Op::Core(_) | Op::Math(_) | Op::Access | Op::Load);
        self.function.body[start.index() + 1..].iter().map(|inst| inst.op).find(|op| !is_simple(op))
            == Some(Op::BreakUnless)
    }

    fn break_unless(&mut self, id: InstId, condition: Value) {
        let is_back_edge = self.function.body[id.index() + 1..]
            .iter()
            .find(|next| next.op != Op::Nop)
            .is_some_and(|next| next.op == Op::EndLoop);
        let (condition, onward) = (self.value(condition), self.declared.new_id());
        let Some(Construct { merge, kind: Kind::Loop { header, .. } }) = self.flow.open.last_mut() else { return };
        merge.is_reached = true;
        let targets = [condition, if is_back_edge { *header } else { onward }, merge.label];
        if let Some(operands) = self.flow.loop_merge.take() {
            self.code.add_with_tail(Spv::LoopMerge, &[], &operands);
        }
        self.code.add(Spv::BranchConditional, &targets);
        if is_back_edge {
            self.flow.has_back_edge = true;
        } else {
            self.start_block(onward);
        }
    }

    /// A continue target exists even if nothing reaches it, and then only branches back.
    fn open_continuing(&mut self) {
        self.jump(continue_target);
        let Some(&Construct { kind: Kind::Loop { header, continuing }, .. }) = self.flow.open.last() else { return };
        self.start_block(continuing.label);
        if !continuing.is_reached {
            self.terminate(Spv::Branch, &[header]);
        }
    }

    fn open_switch(&mut self, operands: &[Value], control: u32) {
        let (selector, merge) = (self.value(operands[0]), self.new_join());
        self.declared.requirements.arithmetic(self.declared.module.types.contents(self.type_of(operands[0])));
        self.declared.limit("cases in a switch", operands.len() / 2 - 1, MOST_CASES);
        let (mut words, mut labels) = (vec![selector], Vec::new());
        for &operand in &operands[1..] {
            let constants = &self.declared.module.constants;
            match operand {
                Value::Literal(Op::NO_ARM) => words.push(merge.label),
                Value::Literal(arm) => {
                    labels.resize_with(labels.len().max(arm as usize + 1), || self.declared.new_id());
                    words.push(labels[arm as usize]);
                }
                Value::Const(id) => {
                    let scalar = constants[id].ty.as_scalar().unwrap_or(catalog::Scalar::U32);
                    let bits = encode(scalar, constants.components(id).map_or(0, |components| components[0]));
                    words.extend(&[bits as u32, (bits >> 32) as u32][..scalar.bits().div_ceil(32) as usize]);
                }
                _ => {}
            }
        }
        let is_reached = operands.contains(&Value::Literal(Op::NO_ARM));
        self.code.add(Spv::SelectionMerge, &[merge.label, control]);
        self.terminate(Spv::Switch, &words);
        self.push(Join { is_reached, ..merge }, Kind::Switch(labels, 0));
    }

    fn open_case(&mut self) {
        let Some(Construct { kind: Kind::Switch(labels, begun), .. }) = self.flow.open.last_mut() else { return };
        let Some(&label) = labels.get(*begun) else { return };
        *begun += 1;
        self.terminate(Spv::Branch, &[label]);
        self.start_block(label);
    }

    fn close(&mut self) {
        match self.flow.open.last() {
            Some(_) if std::mem::take(&mut self.flow.has_back_edge) => self.flow.end_block(),
            Some(&Construct { kind: Kind::Loop { header, .. }, .. }) => self.terminate(Spv::Branch, &[header]),
            _ => self.jump(|construct| Some(&mut construct.merge)),
        }
        let Some(Construct { merge, kind }) = self.flow.open.pop() else { return };
        self.start_block(merge.label);
        if !merge.is_reached && !matches!(kind, Kind::If(Some(_))) {
            self.terminate(Spv::Unreachable, &[]);
        }
    }

    fn phi(&mut self, id: InstId, inst: &Inst) {
        if !self.flow.is_reachable() {
            return;
        }
        let (ty, result) = (self.declared.ty(inst.ty), self.declared.new_id());
        let (mut words, mut later) = (SmallVec::<[u32; 8]>::from_slice(&[0, ty, result]), SmallVec::<[_; 1]>::new());
        for pair in self.operands_of(inst).chunks(2) {
            let &[Value::Inst(edge), value] = pair else { continue };
            if edge.index() > id.index() {
                later.push((words.len(), edge, value));
                words.extend([0, 0]);
            } else if self.results[edge.index()] != 0 {
                words.extend([self.value(value), self.results[edge.index()]]);
            }
        }
        words[0] = (words.len() as u32) << 16 | Spv::Phi as u32;
        // Only a loop's header has an edge from further on.
        let header = self.flow.phi_position.as_mut().filter(|_| !later.is_empty());
        let start = header.map_or(self.code.words.len(), |at| std::mem::replace(at, *at + words.len()));
        if let Some(Construct { kind: Kind::Loop { continuing, .. }, .. }) = self.flow.open.last() {
            later.iter().for_each(|&(at, ..)| words[at + 1] = continuing.label);
        }
        self.code.words.splice(start..start, words);
        self.flow.unresolved.extend(later.into_iter().map(|(at, edge, value)| (start + at, edge, value)));
        self.declared.requirements.arithmetic(self.declared.module.types.contents(inst.ty));
        self.results[id.index()] = result;
        self.decorate_result(inst, result);
    }

    pub(super) fn finish_flow(&mut self) {
        match self.function.result {
            _ if !self.flow.is_reachable() => {}
            TypeId::VOID => self.terminate(Spv::Return, &[]),
            result => {
                let undefined = self.declared.undefined(result);
                self.terminate(Spv::ReturnValue, &[undefined]);
            }
        }
        while let Some((at, edge, value)) = self.flow.unresolved.pop() {
            self.code.words[at] = match self.results[edge.index()] {
                // The edge is dead, but the empty continue target stands in for it.
                0 => self.declared.undefined(self.type_of(value)),
                block => {
                    self.code.words[at + 1] = block;
                    self.value(value)
                }
            };
        }
    }
}

fn continue_target(construct: &mut Construct) -> Option<&mut Join> {
    if let Kind::Loop { continuing, .. } = &mut construct.kind { Some(continuing) } else { None }
}
