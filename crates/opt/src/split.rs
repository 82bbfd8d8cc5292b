//! Removes one level of constant indexing from local variables, so that they can be promoted.
//!
//! A struct, array or matrix is split into a variable for each part. A vector stays whole, and is read
//! and written whole.

use catalog::Precision;
use ir::{Builder, Contents, Function, Inst, InstId, Local, LocalId, Module, Op, Value};
use rustc_hash::FxHashMap;
use spirv::Op as Spv;

use crate::rewrite::{Rewriter, take_body};
use ir::effects::is_ordered;

/// A variable that is also copied as a whole is split only if it has no more parts than this.
const MOST_PARTS_COPIED: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    Keep,
    Split,
    Widen,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    is_indexed: bool,
    is_indexed_twice: bool,
    is_copied: bool,
    needs_memory: bool,
}

pub fn run(ir: &mut Builder) -> bool {
    if ir.function.locals.values().iter().all(|local| local.ty.as_scalar().is_some()) {
        return false;
    }
    let plans = plan(&ir.module, &ir.function);
    if plans.iter().all(|&plan| plan == Plan::Keep) {
        return false;
    }
    let old = take_body(ir);
    let mut splitter = Splitter { out: Rewriter::new(ir, &old), plans, parts: FxHashMap::default() };
    old.insts().for_each(|(id, _)| splitter.inst(id));
    true
}

/// The index of a part of a `whole`, if it is known and in range.
pub fn known_index(module: &Module, whole: ir::TypeId, index: Value) -> Option<u32> {
    let index = match index {
        Value::Literal(member) => member,
        _ => module.constants.integer(index.as_const()?)?.try_into().ok()?,
    };
    (index < module.types.part_count(whole)?).then_some(index)
}

fn plan(module: &Module, function: &Function) -> Vec<Plan> {
    let mut all = vec![Uses::default(); function.locals.len()];
    for inst in function.body.iter().filter(|inst| inst.op.takes_places()) {
        let operands = &function.operands[inst.operands];
        for &operand in operands {
            let Value::Local(id) = function.root(operand) else { continue };
            let (uses, is_whole) = (&mut all[id.index()], operand == Value::Local(id));
            match inst.op {
                Op::Access if is_whole => {
                    uses.is_indexed = true;
                    uses.needs_memory |= known_index(module, function.locals[id].ty, operands[1]).is_none();
                }
                Op::Access => uses.is_indexed_twice = true,
                Op::Load | Op::Store if !is_ordered(inst.memory) => uses.is_copied |= is_whole,
                _ => uses.needs_memory = true,
            }
        }
    }
    let choose = |(local, uses): (&Local, Uses)| {
        let is_vector = local.ty.numeric().is_some_and(|shape| shape.is_vector());
        let has_specialized_start = local.initializer.is_some_and(|id| module.constants.is_specializable(id));
        let is_small = !uses.is_copied || module.types.leaves(local.ty) <= MOST_PARTS_COPIED;
        match () {
            _ if !uses.is_indexed || uses.needs_memory => Plan::Keep,
            _ if module.types.contents(local.ty).intersects(Contents::IMMOVABLE) => Plan::Keep,
            _ if !is_vector && is_small && !has_specialized_start => Plan::Split,
            _ if uses.is_indexed_twice => Plan::Keep,
            _ => Plan::Widen,
        }
    };
    function.locals.values().iter().zip(all).map(choose).collect()
}

struct Splitter<'a> {
    out: Rewriter<'a>,
    plans: Vec<Plan>,
    parts: FxHashMap<(LocalId, u32), Value>,
}

impl Splitter<'_> {
    fn inst(&mut self, id: InstId) {
        let (op, operands) = (self.out.old[id].op, self.out.old.operands_of(id));
        match (op, operands) {
            (Op::Access, _) => match self.planned_part(Value::Inst(id)) {
                Some((local, index, Plan::Split)) => {
                    let part = self.part(local, index);
                    self.out.set(id, part);
                }
                Some(_) => {}
                None => self.out.copy(id),
            },
            (Op::Load | Op::Store, &[Value::Local(local), ..]) if self.plans[local.index()] == Plan::Split => {
                self.copy_by_parts(id, local)
            }
            (Op::Load | Op::Store, &[place, ..]) => match self.planned_part(place) {
                Some((local, index, Plan::Widen)) => self.widen(id, local, index),
                _ => self.out.copy(id),
            },
            _ => self.out.copy(id),
        }
    }

    fn planned_part(&self, place: Value) -> Option<(LocalId, u32, Plan)> {
        let (old, ir) = (self.out.old, &*self.out.ir);
        let id = place.as_inst().filter(|&id| old[id].op == Op::Access)?;
        let &[Value::Local(local), index] = old.operands_of(id) else { return None };
        let plan = Some(self.plans[local.index()]).filter(|&plan| plan != Plan::Keep)?;
        Some((local, known_index(&ir.module, ir.function.locals[local].ty, index)?, plan))
    }

    fn part(&mut self, local: LocalId, index: u32) -> Value {
        let Builder { module, function, .. } = self.out.ir;
        *self.parts.entry((local, index)).or_insert_with(|| {
            let whole = function.locals[local];
            let ty = module.types.part(whole.ty, index);
            let member = module.types.as_struct(whole.ty).map(|definition| &definition.members[index as usize]);
            let precision = member.map_or(whole.precision, |member| member.precision);
            let extract = |id: ir::ConstId| ir::fold(module, EXTRACT, ty, &[id.into(), Value::Literal(index)]);
            let initializer = whole.initializer.and_then(extract);
            Value::Local(function.locals.add(Local {
                name: source::Symbol::EMPTY,
                ty,
                precision,
                initializer,
                ..whole
            }))
        })
    }

    fn copy_by_parts(&mut self, id: InstId, local: LocalId) {
        let (inst, stored) =
            (self.out.old[id], self.out.old.operands_of(id).get(1).map(|&value| self.out.value(value)));
        let count = self.out.ir.module.types.part_count(self.out.ir.function.locals[local].ty);
        let mut loaded = Vec::new();
        for index in 0..count.unwrap_or(0) {
            let place = self.part(local, index);
            let ty = self.out.ir.type_of(place);
            match stored {
                Some(whole) => {
                    let part = self.out.push(plain(inst, EXTRACT, ty), &[whole, Value::Literal(index)]);
                    self.out.push(inst, &[place, part]);
                }
                None => loaded.push(self.out.push(plain(inst, Op::Load, ty), &[place])),
            }
        }
        if stored.is_none() {
            self.out.replace(id, Op::Core(Spv::CompositeConstruct), &loaded);
        }
    }

    fn widen(&mut self, id: InstId, local: LocalId, index: u32) {
        let (inst, place, index) = (self.out.old[id], Value::Local(local), Value::Literal(index));
        let Local { ty, precision, .. } = self.out.ir.function.locals[local];
        let whole = self.out.push(Inst { precision, ..plain(inst, Op::Load, ty) }, &[place]);
        let Some(&stored) = self.out.old.operands_of(id).get(1) else {
            return self.out.replace(id, EXTRACT, &[whole, index]);
        };
        let (insert, stored) = (plain(inst, Op::Core(Spv::CompositeInsert), ty), self.out.value(stored));
        let changed = self.out.push(Inst { precision, ..insert }, &[stored, whole, index]);
        self.out.replace(id, Op::Store, &[place, changed]);
    }
}

const EXTRACT: Op = Op::Core(Spv::CompositeExtract);

/// An instruction without qualifiers, from the same token as `origin`.
fn plain(origin: Inst, op: Op, ty: ir::TypeId) -> Inst {
    Inst { op, ty, memory: Default::default(), precision: Precision::None, flags: Default::default(), ..origin }
}
