//! Value numbering: an instruction gives way to an equal one that dominates it.
//!
//! What reads memory that can change, or depends on the invocations around it, is only merged within
//! a block, and never across anything that writes.

use catalog::Effect;
use ir::{BlockId, Builder, Flow, Function, Inst, InstFlags, InstId, Module, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use spirv::StorageClass as Class;

use ir::effects::{effect, is_ordered};

#[derive(PartialEq, Eq, Hash)]
struct Key {
    op: Op,
    ty: TypeId,
    qualifiers: (InstFlags, bool, u16),
    operands: Operands,
    /// For what is only equal for a while: its block, and how many writes came before it.
    moment: Option<(BlockId, u32)>,
}

#[derive(PartialEq, Eq, Hash)]
enum Operands {
    Few([Option<Value>; 3]),
    Many(Vec<Value>),
}

impl Key {
    fn new(inst: &Inst, operands: &[Value], moment: Option<(BlockId, u32)>) -> Self {
        let operands = match *operands {
            [a, b] if inst.op.commutes() && rank(a) > rank(b) => Operands::Few([Some(b), Some(a), None]),
            _ if operands.len() <= 3 => Operands::Few([0, 1, 2].map(|index| operands.get(index).copied())),
            _ => Operands::Many(operands.to_vec()),
        };
        let qualifiers = (inst.flags, inst.precision.is_relaxed(), inst.memory.bits());
        Self { op: inst.op, ty: inst.ty, qualifiers, operands, moment }
    }
}

fn rank(value: Value) -> usize {
    value.as_inst().map_or(usize::MAX, InstId::index)
}

pub fn run(ir: &mut Builder) {
    let Builder { module, function, .. } = ir;
    let flow = Flow::new(module, function);
    let mut known = FxHashMap::<Key, (InstId, Value)>::default();
    known.reserve(function.body.len());
    let mut replacements = vec![None; function.body.len()];
    // Only a store to a local leaves all other memory alone.
    let (mut writes, mut outside_writes) = (0, 0);
    for id in (0..function.body.len()).map(InstId::new) {
        substitute(function, id, &replacements);
        let (inst, operands) = (function[id], function.operands_of(id));
        let Some(block) = flow.block(id) else { continue };
        let root = operands.first().map(|&first| function.root(first));
        let is_local = matches!(inst.op, Op::Load | Op::Store) && matches!(root, Some(Value::Local(_)));
        let effect = effect(module, function, &inst);
        if effect == Effect::Writes {
            writes += 1;
            outside_writes += u32::from(!is_local);
        }
        let is_outside = !is_local && !matches!(root, Some(Value::Param(_)));
        let now = Some((block, if is_outside { outside_writes } else { writes }));
        let moment = match (effect, inst.op) {
            (_, Op::Store) if !is_ordered(inst.memory) && root.is_some_and(|root| reads_back(module, root)) => {
                let load = Inst { op: Op::Load, ty: module.type_of(function, operands[0]), ..inst };
                known.insert(Key::new(&load, &operands[..1], now), (id, operands[1]));
                continue;
            }
            _ if inst.ty == TypeId::VOID || inst.op == Op::Nop => continue,
            (Effect::Pure, _) => None,
            (Effect::Reads, Op::Load) if root.is_some_and(|root| never_changes(module, function, root)) => None,
            (Effect::Reads, Op::Load) | (Effect::Convergent, _) => now,
            _ => continue,
        };
        let first = known.entry(Key::new(&inst, operands, moment)).or_insert((id, Value::Inst(id)));
        if flow.is_available(first.0, id) {
            replacements[id.index()] = Some(first.1);
            function[id].op = Op::Nop;
        } else {
            *first = (id, Value::Inst(id));
        }
    }
    for id in (0..function.body.len()).map(InstId::new) {
        if function[id].op == Op::Phi {
            substitute(function, id, &replacements);
        }
    }
}

fn substitute(function: &mut Function, id: InstId, replacements: &[Option<Value>]) {
    let operands = function[id].operands;
    for operand in &mut function.operands[operands] {
        *operand = operand.as_inst().and_then(|id| replacements[id.index()]).unwrap_or(*operand);
    }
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
