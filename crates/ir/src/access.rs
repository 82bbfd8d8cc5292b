//! What live code does with each global, also through parameters and loaded descriptors.

use catalog::Effect;
use rustc_hash::FxHashMap;
use spirv::Op as Spv;

use crate::{Contents, Function, FunctionId, GlobalId, Inst, Module, Op, Value};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Access: u8 {
        const READS = 1;
        const WRITES = 1 << 1;
        const ATOMIC = 1 << 2;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Global(GlobalId),
    Param(FunctionId, u32),
}

impl Module {
    /// The instruction of the core set that an operation or an intrinsic stands for.
    pub fn core_opcode(&self, inst: &Inst) -> Option<Spv> {
        match inst.op {
            Op::Core(op) => Some(op),
            Op::Intrinsic(id) => {
                self.intrinsics[id].set.is_none().then(|| Spv::from_u32(self.intrinsics[id].opcode))?
            }
            _ => None,
        }
    }

    /// Whether the result is only another way to the resource in the first operand.
    fn forwards(&self, inst: &Inst) -> bool {
        let is_call = matches!(inst.op, Op::Call(_));
        inst.op == Op::Access
            || self.types.contents(inst.ty).contains(Contents::HANDLE) && !is_call
            || self.core_opcode(inst) == Some(Spv::ImageTexelPointer)
    }

    fn origin(&self, id: FunctionId, function: &Function, mut value: Value) -> Option<Origin> {
        loop {
            match value {
                Value::Global(global) => return Some(Origin::Global(global)),
                Value::Param(index) => return Some(Origin::Param(id, index)),
                Value::Inst(inst) if self.forwards(&function[inst]) => value = *function.operands_of(inst).first()?,
                _ => return None,
            }
        }
    }

    /// An instruction that is not known to do less may both read and write.
    fn access_by(&self, inst: &Inst, operand: usize) -> Access {
        use Spv::*;
        let is_between = |op: Spv, first: Spv, last: Spv| (first as u32..=last as u32).contains(&(op as u32));
        match (inst.op, self.core_opcode(inst)) {
            _ if operand == 0 && self.forwards(inst) => Access::empty(),
            (Op::ArrayLength | Op::Note(_), _) => Access::empty(),
            (_, Some(op)) if is_between(op, ImageQueryFormat, ImageQuerySamples) => Access::empty(),
            (Op::Store, _) | (_, Some(ImageWrite | CooperativeMatrixStoreKHR)) if operand == 0 => Access::WRITES,
            (_, Some(AtomicLoad)) => Access::READS | Access::ATOMIC,
            (_, Some(AtomicStore)) => Access::WRITES | Access::ATOMIC,
            (_, Some(AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT)) => Access::all(),
            (_, Some(op)) if is_between(op, AtomicExchange, AtomicXor) => Access::all(),
            (Op::Intrinsic(id), _) if self.intrinsics[id].effect == Effect::Writes => Access::READS | Access::WRITES,
            _ => Access::READS,
        }
    }

    /// By the index of the global.
    pub fn accesses(&self) -> Vec<Access> {
        let (mut found, mut arguments) = (Vec::new(), FxHashMap::<Origin, Vec<Origin>>::default());
        self.visit_live_functions(|id, function, inst| {
            for (index, &operand) in function.operands[inst.operands].iter().enumerate() {
                match (inst.op, self.origin(id, function, operand)) {
                    (Op::Call(callee), Some(own)) => {
                        arguments.entry(Origin::Param(callee, index as u32)).or_default().push(own)
                    }
                    (_, own) => found.extend(own.map(|own| (own, self.access_by(inst, index)))),
                }
            }
        });
        let mut all = FxHashMap::<Origin, Access>::default();
        while let Some((origin, access)) = found.pop() {
            let known = all.entry(origin).or_default();
            if !known.contains(access) {
                *known |= access;
                found.extend(arguments.get(&origin).into_iter().flatten().map(|&argument| (argument, access)));
            }
        }
        self.globals.ids().map(|id| all.get(&Origin::Global(id)).copied().unwrap_or_default()).collect()
    }
}
