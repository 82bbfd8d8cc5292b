//! Value numbering: an instruction gives way to an equal one that dominates it.
//!
//! What reads memory that can change, or depends on the invocations around it, is only merged within
//! a block, and never across anything that writes.

use std::hash::BuildHasher;

use catalog::Effect;
use ir::effects::{effect, is_ordered};
use ir::{Function, Inst, InstId, Module, Op, TypeId, Value};
use rustc_hash::FxBuildHasher;
use source::Id;
use spirv::StorageClass as Class;

/// The instructions that dominate the end of a body that is being written. It is a hash table and a stack at once,
/// so that an arm's values are forgotten as cheaply as they were learnt.
pub struct Numbering {
    /// The latest entry of each.
    buckets: Vec<Option<Id<Entry>>>,
    entries: Vec<Entry>,
    /// The latest marker or write. No load from before it can be reused.
    last_write: usize,
    /// The same without the stores to locals, which leave all other memory alone.
    last_outside_write: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    /// A store stands for the load that gives its value.
    inst: InstId,
    bucket: u32,
    earlier: Option<Id<Entry>>,
}

impl Numbering {
    pub fn for_instructions(count: usize) -> Self {
        let (buckets, entries) = (vec![None; count.next_power_of_two()], Vec::with_capacity(count));
        Self { buckets, entries, last_write: 0, last_outside_write: 0 }
    }

    pub fn begin_block(&mut self, marker: InstId) {
        (self.last_write, self.last_outside_write) = (marker.index(), marker.index());
    }

    /// At a join, only what came before the first edge to it is sure to have run.
    pub fn forget_from(&mut self, first: InstId) {
        while let Some(entry) = self.entries.pop_if(|entry| entry.inst.index() >= first.index()) {
            self.buckets[entry.bucket as usize] = entry.earlier;
        }
    }

    /// Gives the value that makes the body's latest instruction needless, or else remembers that instruction.
    pub fn visit(&mut self, module: &Module, function: &Function, id: InstId) -> Option<Value> {
        let inst = &function[id];
        let root = || function.root(function.operands_of(id)[0]);
        let oldest = match (effect(module, function, inst), inst.op) {
            (Effect::Writes, _) => {
                self.write(module, function, id);
                return None;
            }
            _ if inst.ty == TypeId::VOID => return None,
            (Effect::Pure, _) => 0,
            (Effect::Reads, Op::Load) => match root() {
                root if never_changes(module, function, root) => 0,
                Value::Local(_) | Value::Param(_) => self.last_write,
                _ => self.last_outside_write,
            },
            (Effect::Convergent, _) => self.last_outside_write,
            _ => return None,
        };
        let bucket = self.bucket(function, inst);
        let found = self.find(module, function, inst, bucket, oldest);
        if found.is_none() {
            self.remember(id, bucket);
        }
        found
    }

    fn write(&mut self, module: &Module, function: &Function, id: InstId) {
        let inst = &function[id];
        let root = matches!(inst.op, Op::Load | Op::Store).then(|| function.root(function.operands_of(id)[0]));
        self.last_write = id.index();
        if !matches!(root, Some(Value::Local(_))) {
            self.last_outside_write = id.index();
        }
        if inst.op == Op::Store && !is_ordered(inst.memory) && root.is_some_and(|root| reads_back(module, root)) {
            self.remember(id, self.bucket(function, inst));
        }
    }

    fn remember(&mut self, inst: InstId, bucket: u32) {
        let earlier = self.buckets[bucket as usize].replace(Id::new(self.entries.len()));
        self.entries.push(Entry { inst, bucket, earlier });
    }

    fn bucket(&self, function: &Function, inst: &Inst) -> u32 {
        hash(inst.op, &function.operands[inst.operands]) as u32 & (self.buckets.len() as u32 - 1)
    }

    fn find(&self, module: &Module, function: &Function, inst: &Inst, bucket: u32, oldest: usize) -> Option<Value> {
        let latest = self.buckets[bucket as usize].map(|id| self.entries[id.index()]);
        std::iter::successors(latest, |entry| entry.earlier.map(|id| self.entries[id.index()]))
            .take_while(|entry| entry.inst.index() >= oldest)
            .find_map(|entry| value_for(module, function, inst, entry.inst))
    }
}

/// A store must not differ from its load, nor a pair of operands from its reverse, since some commute.
#[inline]
fn hash(op: Op, operands: &[Value]) -> u64 {
    match (op, operands) {
        (Op::Load | Op::Store, [place, ..]) => FxBuildHasher.hash_one(place),
        // The hash is nearly linear, so a sum would be the same for all pairs such as `a[i]` and `a[n - i]`.
        (_, [a, b]) => {
            let (a, b) = (FxBuildHasher.hash_one(a), FxBuildHasher.hash_one(b));
            FxBuildHasher.hash_one((op, a.min(b), a.max(b)))
        }
        _ => FxBuildHasher.hash_one((op, operands)),
    }
}

/// What `inst` gives, if an earlier instruction shows that.
fn value_for(module: &Module, function: &Function, inst: &Inst, earlier: InstId) -> Option<Value> {
    let qualifiers = |inst: &Inst| (inst.flags, inst.precision.is_relaxed(), inst.memory);
    let (other, operands) = (&function[earlier], &function.operands[inst.operands]);
    let (value, is_alike) = match (other.op, function.operands_of(earlier)) {
        (Op::Store, &[place, stored]) => {
            (stored, inst.op == Op::Load && operands == [place] && module.type_of(function, place) == inst.ty)
        }
        (op, _) if op != inst.op || other.ty != inst.ty => return None,
        (op, &[a, b]) if op.commutes() => (Value::Inst(earlier), operands == [a, b] || operands == [b, a]),
        (_, others) => (Value::Inst(earlier), operands == others),
    };
    (is_alike && qualifiers(inst) == qualifiers(other)).then_some(value)
}

/// Whether a load gives what was just stored. In a buffer it need not, if it is out of bounds.
fn reads_back(module: &Module, root: Value) -> bool {
    match root {
        Value::Global(id) => [Class::Private, Class::Output].iter().any(|&class| module.globals[id].class == class),
        _ => matches!(root, Value::Local(_) | Value::Param(_)),
    }
}

/// A `readonly` buffer does not count: another binding may write the same memory.
fn never_changes(module: &Module, function: &Function, root: Value) -> bool {
    let global = match root {
        Value::Global(id) => &module.globals[id],
        Value::Param(index) => return function.params[index as usize].class == Some(Class::UniformConstant.into()),
        _ => return false,
    };
    match Class::from_u32(global.class.0) {
        Some(Class::UniformConstant | Class::Uniform | Class::PushConstant) => true,
        Some(Class::Input) => !global.is_changing,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operands_with_one_sum_fill_many_buckets() {
        const COUNT: usize = 4096;
        for length in [2, 3] {
            let bucket = |index| {
                let operands = [index, 2 * COUNT - index, 0].map(|own| Value::Inst(InstId::new(own)));
                hash(Op::Core(spirv::Op::CompositeConstruct), &operands[..length]) as usize % COUNT
            };
            let used: rustc_hash::FxHashSet<usize> = (0..COUNT).map(bucket).collect();
            assert!(used.len() > COUNT / 4, "{} buckets for {length} operands", used.len());
        }
    }
}
