//! Finds the global that each handle stands for.

use ir::{Builder, ConstantKind, GlobalId, InstId, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op as Spv;

use crate::rewrite::{Rewriter, incoming, take_body};

/// Replaces the handles whose global is certain, and returns whether that is all of them.
pub fn resolve(ir: &mut Builder) -> bool {
    let is_handle = |id: InstId| ir.function[id].op == Op::Deref && ir.function.operands_of(id).len() == 2;
    let handles: Vec<InstId> = (0..ir.function.body.len()).map(InstId::new).filter(|&id| is_handle(id)).collect();
    let stores = stores(&ir.function);
    let found: FxHashMap<InstId, (GlobalId, bool)> =
        handles.iter().filter_map(|&id| Some((id, global(ir, &stores, ir.function.operands_of(id)[0])?))).collect();
    if !found.is_empty() {
        let old = take_body(ir);
        let mut out = Rewriter::new(ir, &old);
        for (id, inst) in old.insts() {
            let Some(&(global, is_merged)) = found.get(&id) else {
                out.copy(id);
                continue;
            };
            let mut index = out.value(old.operands_of(id)[1]);
            out.ir.at = inst.at;
            // The shader chose between descriptors, and so has no index that it could have marked.
            if is_merged && index.as_const().is_none() {
                let copy = out.ir.push(Op::Core(Spv::CopyObject), ir::TypeId::UINT, &[index]);
                out.ir.function[copy].flags |= ir::InstFlags::NON_UNIFORM;
                index = Value::Inst(copy);
            }
            let place = out.ir.descriptor(global, index, inst.ty);
            out.set(id, place);
        }
        ir::carry_formats(&mut ir.module, &mut ir.function);
    }
    found.len() == handles.len()
}

/// The parts to take from a value in turn, last one first. None stands for any element.
type Path = Vec<Option<u32>>;

/// For each variable, the values that are stored in it, with the way to where they go.
type Stores = FxHashMap<Value, Vec<(Path, Value)>>;

/// The variable that a place is part of, and `path` with the way to the place before it.
fn way_to(function: &ir::Function, mut place: Value, mut path: Path) -> (Value, Path) {
    while let Some(id) = place.as_inst().filter(|&id| function[id].op == Op::Access) {
        let &[whole, index] = function.operands_of(id) else { break };
        path.push(if let Value::Literal(member) = index { Some(member) } else { None });
        place = whole;
    }
    (place, path)
}

fn stores(function: &ir::Function) -> Stores {
    let mut stores = Stores::default();
    for (id, _) in function.insts().filter(|(_, inst)| inst.op == Op::Store) {
        let (root, path) = way_to(function, function.operands_of(id)[0], Path::new());
        stores.entry(root).or_default().push((path, function.operands_of(id)[1]));
    }
    stores
}

/// A search of all that a number can come from. Each source has the way into it, and what is added to that.
struct Search<'a> {
    ir: &'a mut Builder,
    stores: &'a Stores,
    waiting: Vec<(Value, Path, i64)>,
}

/// More than any real handle takes, and an end for a loop that counts one up.
const MOST_STEPS: usize = 1 << 16;

/// Also returns whether the handle is one of several.
fn global(ir: &mut Builder, stores: &Stores, number: Value) -> Option<(GlobalId, bool)> {
    let mut search = Search { ir, stores, waiting: vec![(number, Path::new(), 0)] };
    let (mut seen, mut only, mut is_merged) = (FxHashSet::default(), None, false);
    while let Some((value, path, added)) = search.waiting.pop() {
        (seen.len() < MOST_STEPS).then_some(())?;
        if !seen.insert((value, path.clone(), added)) {
            continue;
        }
        is_merged |=
            value.as_inst().is_some_and(|id| matches!(search.ir.function[id].op, Op::Phi | Op::Core(Spv::Select)));
        match search.ir.known_integer(value) {
            // The first global is no descriptor, so that a handle of zeros stands for none.
            Some(0) => {}
            Some(known) if *only.get_or_insert(known + added) == known + added => {}
            Some(_) => return None,
            None => search.step(value, path, added)?,
        }
    }
    let module = &search.ir.module;
    let id = GlobalId::new(usize::try_from(only?).ok().filter(|&number| number < module.globals.len())?);
    Some((id, is_merged && module.types.is_array(module.globals[id].ty)))
}

impl Search<'_> {
    fn step(&mut self, value: Value, mut path: Path, added: i64) -> Option<()> {
        let Value::Inst(id) = value else { return self.step_into_constant(value.as_const()?, path, added) };
        let function = &self.ir.function;
        let mut follow = |value: Value, path: &Path| self.waiting.push((value, path.clone(), added));
        match (function[id].op, function.operands_of(id)) {
            (Op::Phi, _) => incoming(function, id).for_each(|(_, value)| follow(value, &path)),
            (Op::Core(Spv::Select), &[_, yes, no]) => [yes, no].into_iter().for_each(|value| follow(value, &path)),
            (Op::Core(Spv::CopyObject), &[value]) => follow(value, &path),
            (Op::Core(Spv::CompositeExtract), &[whole, Value::Literal(index)]) => {
                path.push(Some(index));
                follow(whole, &path);
            }
            (Op::Core(Spv::CompositeConstruct), parts) => match path.pop()? {
                Some(index) => follow(*parts.get(index as usize)?, &path),
                None => parts.iter().for_each(|&part| follow(part, &path)),
            },
            (Op::Core(Spv::CompositeInsert), &[part, whole, Value::Literal(index)]) => {
                let wanted = *path.last()?;
                (wanted != Some(index)).then(|| follow(whole, &path));
                path.pop();
                wanted.is_none_or(|wanted| wanted == index).then(|| follow(part, &path));
            }
            (Op::Core(Spv::IAdd), &[a, b]) => {
                let (step, other) = self
                    .ir
                    .known_integer(b)
                    .map(|step| (step, a))
                    .or(self.ir.known_integer(a).map(|step| (step, b)))?;
                self.waiting.push((other, path, added + step));
            }
            (Op::Load, &[place]) => return self.step_into_variable(place, path, added),
            _ => return None,
        }
        Some(())
    }

    fn step_into_constant(&mut self, id: ir::ConstId, mut path: Path, added: i64) -> Option<()> {
        let ir::Constant { ty, kind, .. } = self.ir.module.constants[id];
        if !matches!(kind, ConstantKind::Undefined | ConstantKind::Null) {
            let indices = path.pop()?.map_or(0..self.ir.module.types.part_count(ty)?, |index| index..index + 1);
            for index in indices {
                let part = self.ir.module.types.part(ty, index);
                let part = ir::fold(
                    &mut self.ir.module,
                    Op::Core(Spv::CompositeExtract),
                    part,
                    &[id.into(), Value::Literal(index)],
                )?;
                self.waiting.push((part.into(), path.clone(), added));
            }
        }
        Some(())
    }

    /// A variable that stays in memory may hold whatever is stored in it anywhere.
    fn step_into_variable(&mut self, place: Value, path: Path, added: i64) -> Option<()> {
        let (root, path) = way_to(&self.ir.function, place, path);
        let Value::Local(local) = root else { return None };
        self.waiting.extend(self.ir.function.locals[local].initializer.map(|id| (id.into(), path.clone(), added)));
        for (way, value) in self.stores.get(&root).into_iter().flatten() {
            let rest = path.len().checked_sub(way.len())?;
            if way.iter().zip(&path[rest..]).all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b)) {
                self.waiting.push((*value, path[..rest].to_vec(), added));
            }
        }
        Some(())
    }
}
