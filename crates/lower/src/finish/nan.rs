//! Makes `min`, `max` and `clamp` prefer an operand that is not NaN.

use ir::{Module, Op};
use spirv::GlslStd450Op as Math;

fn nan_aware(op: Math) -> Math {
    match op {
        Math::FMin => Math::NMin,
        Math::FMax => Math::NMax,
        Math::FClamp => Math::NClamp,
        other => other,
    }
}

pub(super) fn prefer_numbers(module: &mut Module) {
    for id in module.functions.ids() {
        for inst in &mut module.functions[id].body {
            if let Op::Math(op) = &mut inst.op {
                *op = nan_aware(*op);
            }
        }
    }
    for id in module.intrinsics.ids() {
        let intrinsic = &mut module.intrinsics[id];
        if let (Some("GLSL.std.450"), Some(op)) = (intrinsic.set.as_deref(), Math::from_u32(intrinsic.opcode)) {
            intrinsic.opcode = nan_aware(op) as u32;
        }
    }
}
