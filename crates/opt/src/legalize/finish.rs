//! What can only be settled, or checked, once each place shows its variable.

use catalog::Memory;
use ir::{Builder, Contents, Function, InstFlags, InstId, Module, Op, Type, Value};
use rustc_hash::FxHashSet;
use spirv::{Capability, ImageFormat, ImageOperands, Op as Spv, StorageClass};

use super::Illegal;

/// The opcode of an intrinsic of the core set.
fn opcode(module: &Module, op: Op) -> Option<Spv> {
    let Op::Intrinsic(id) = op else { return None };
    Spv::from_u32(module.intrinsics[id].opcode).filter(|_| module.intrinsics[id].set.is_none())
}

/// The positions of the mask and the offset among the operands of a sample whose offset is not said to be constant.
fn variable_offset(module: &Module, function: &Function, id: InstId) -> Option<(usize, usize)> {
    let gathers = [Spv::ImageGather, Spv::ImageDrefGather, Spv::ImageSparseGather, Spv::ImageSparseDrefGather];
    opcode(module, function[id].op).filter(|op| !gathers.contains(op))?;
    function.operands_of(id).iter().enumerate().find_map(|(position, &operand)| {
        let Value::ImageOperands(bits) = operand else { return None };
        let mask = Some(ImageOperands::from_bits_retain(bits)).filter(|mask| mask.contains(ImageOperands::OFFSET))?;
        let before = usize::from(mask.intersects(ImageOperands::BIAS | ImageOperands::LOD))
            + 2 * usize::from(mask.contains(ImageOperands::GRAD));
        Some((position, position + 1 + before))
    })
}

/// Marks the offsets that have become constants, and returns whether that is all of them.
pub fn settle_offsets(Builder { module, function, .. }: &mut Builder) -> bool {
    let mut is_settled = true;
    for id in (0..function.body.len()).map(InstId::new) {
        let (Some((mask, offset)), Op::Intrinsic(known)) = (variable_offset(module, function, id), function[id].op)
        else {
            continue;
        };
        let list = function[id].operands;
        let (Value::ImageOperands(bits), Value::Const(_)) =
            (function.operands[list][mask], function.operands[list][offset])
        else {
            is_settled = false;
            continue;
        };
        function.operands[list][mask] =
            Value::ImageOperands(bits ^ (ImageOperands::OFFSET | ImageOperands::CONST_OFFSET).bits());
        let mut intrinsic = module.intrinsics[known].clone();
        intrinsic.requirements.retain(|requirement| *requirement != Capability::ImageGatherExtended.into());
        function[id].op = Op::Intrinsic(module.intrinsic(intrinsic));
    }
    is_settled
}

/// Gives each access the coherence of the variable that it has turned out to be to.
pub fn carry_qualifiers(Builder { module, function, .. }: &mut Builder) {
    for id in (0..function.body.len()).map(InstId::new) {
        let Some(&first) = function.operands_of(id).first() else { continue };
        let loaded =
            first.as_inst().filter(|&load| function[load].op == Op::Load).map(|load| function.operands_of(load)[0]);
        let is_handle = |place| module.types.contents(module.type_of(function, place)).contains(Contents::HANDLE);
        let place = match function[id].op {
            Op::Intrinsic(_) => loaded.filter(|&place| is_handle(place)).unwrap_or(first),
            Op::Load | Op::Store => first,
            _ => continue,
        };
        if let Value::Global(global) = function.root(place) {
            function[id].memory |= module.globals[global].memory & (Memory::ANY_COHERENT | Memory::VOLATILE);
        }
    }
}

/// All that is computed from a value that is said to differ between invocations, and the variables that hold some.
fn divergent(function: &Function) -> FxHashSet<Value> {
    let marked = function.insts().filter(|(_, inst)| inst.flags.contains(InstFlags::NON_UNIFORM));
    let (mut found, mut count): (FxHashSet<Value>, _) = (marked.map(|(id, _)| Value::Inst(id)).collect(), 0);
    while found.len() > std::mem::replace(&mut count, found.len()) {
        for (id, inst) in function.insts().filter(|(_, inst)| !inst.op.opens()) {
            let operands = function.operands_of(id);
            if operands.iter().any(|operand| found.contains(operand)) {
                let variable =
                    operands.first().map(|&place| function.root(place)).filter(|root| matches!(root, Value::Local(_)));
                found.extend(if inst.op == Op::Store { variable } else { Some(Value::Inst(id)) });
            }
        }
    }
    found
}

/// Marks each descriptor that is picked by such a value, and what leads from there to its uses.
pub fn spread_non_uniformity(Builder { module, function, .. }: &mut Builder) {
    let divergent = divergent(function);
    for id in (0..function.body.len()).map(InstId::new).filter(|&id| divergent.contains(&Value::Inst(id))) {
        let is_marked =
            |value: &Value| value.as_inst().is_some_and(|id| function[id].flags.contains(InstFlags::NON_UNIFORM));
        let (operands, contents) = (function.operands_of(id), module.types.contents(function[id].ty));
        let is_descriptor = contents.intersects(Contents::HANDLE | Contents::BLOCK);
        let is_wanted = match function[id].op {
            Op::Access | Op::Load => is_descriptor || is_marked(&operands[0]),
            Op::Core(_) => is_descriptor,
            op => opcode(module, op) == Some(Spv::ImageTexelPointer) && is_marked(&operands[0]),
        };
        if is_wanted {
            function[id].flags |= InstFlags::NON_UNIFORM;
        }
    }
}

pub fn check(module: &Module) -> Result<(), (Illegal, u32)> {
    let entry = module.entry.function;
    for id in module.callees_first(&module.functions[entry]).into_iter().chain([entry]) {
        let function = &module.functions[id];
        if let Some(found) = function.insts().find_map(|(id, inst)| Some((problem(module, function, id)?, inst.at))) {
            return Err(found);
        }
    }
    Ok(())
}

fn problem(module: &Module, function: &Function, id: InstId) -> Option<Illegal> {
    let operands = function.operands_of(id);
    let class = |place| {
        if let Value::Global(id) = function.root(place) {
            StorageClass::from_u32(module.globals[id].class.0)
        } else {
            None
        }
    };
    match (function[id].op, opcode(module, function[id].op)) {
        (op, _) if ir::InputRead::of(module, op).is_some() => Some(Illegal::Input),
        (Op::Deref, _) => (operands.len() == 2).then_some(Illegal::Handle),
        (Op::Call(_), _) => {
            let is_foreign =
                |&place: &Value| function.is_place(place) && !matches!(place, Value::Local(_) | Value::Param(_));
            operands.iter().any(is_foreign).then_some(Illegal::Argument)
        }
        (_, Some(Spv::ImageTexelPointer)) => {
            use ImageFormat::*;
            let image = module.types.get(module.type_of(function, operands[0]));
            (!matches!(image, Type::Image(_, R32f | R32i | R32ui | R64i | R64ui))).then_some(Illegal::AtomicFormat)
        }
        (_, Some(op)) if is_atomic(op) => {
            let is_shared = matches!(
                class(operands[0]),
                Some(StorageClass::StorageBuffer | StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT)
            );
            (!is_shared && function.root(operands[0]).as_inst().is_none()).then_some(Illegal::AtomicMemory)
        }
        _ => variable_offset(module, function, id).map(|_| Illegal::Offset),
    }
}

fn is_atomic(op: Spv) -> bool {
    (Spv::AtomicLoad as u32..=Spv::AtomicXor as u32).contains(&(op as u32))
        || matches!(op, Spv::AtomicFAddEXT | Spv::AtomicFMinEXT | Spv::AtomicFMaxEXT)
}
