//! The operations that work on each component by itself.

use catalog::Scalar;
use spirv::{GlslStd450Op as Std, Op as Spv};

use super::Known;
use crate::Op;
use crate::constants::sign_extend;

/// One component of each operand, read in every way that an opcode may want it.
struct Lane {
    bits: [u64; 4],
    signed: [i64; 4],
    floats: [f64; 4],
    /// Of the first operand.
    width: u32,
}

pub fn fold(op: Op, result_type: Scalar, inputs: &[Known], result: &mut [u64]) -> Option<()> {
    let count = result.len();
    if inputs.iter().any(|input| input.components.len() != 1 && input.components.len() != count) {
        return None;
    }
    for (index, slot) in result.iter_mut().enumerate() {
        let mut lane = Lane { bits: [0; 4], signed: [0; 4], floats: [0.0; 4], width: inputs[0].shape.scalar.bits() };
        for (at, input) in inputs.iter().enumerate() {
            let (bits, scalar) = (input.components[index.min(input.components.len() - 1)], input.shape.scalar);
            let signed = sign_extend(bits, scalar.bits());
            (lane.bits[at], lane.signed[at], lane.floats[at]) = (bits, signed, f64::from_bits(bits));
        }
        *slot = match op {
            Op::Core(Spv::Select) => lane.bits[if lane.bits[0] != 0 { 1 } else { 2 }],
            Op::Core(op) if result_type.is_float() => core_float(op, &lane)?.to_bits(),
            Op::Math(op) if result_type.is_float() => math_float(op, &lane)?.to_bits(),
            Op::Core(op) if result_type == Scalar::Bool => comparison(op, &lane)?.into(),
            Op::Core(op) => core_integer(op, &lane)? & mask(result_type.bits()),
            Op::Math(op) => math_integer(op, &lane)? & mask(result_type.bits()),
            _ => return None,
        };
    }
    Some(())
}

pub fn mask(bits: u32) -> u64 {
    u64::MAX.checked_shr(64_u32.saturating_sub(bits)).unwrap_or(0)
}

fn core_float(op: Spv, lane: &Lane) -> Option<f64> {
    let [a, b, ..] = lane.floats;
    Some(match op {
        Spv::FAdd => a + b,
        Spv::FSub => a - b,
        Spv::FMul | Spv::VectorTimesScalar | Spv::MatrixTimesScalar => a * b,
        Spv::FDiv => a / b,
        Spv::FMod => a - b * (a / b).floor(),
        Spv::FRem => a % b,
        Spv::FNegate => -a,
        Spv::FConvert => a,
        Spv::ConvertSToF => lane.signed[0] as f64,
        Spv::ConvertUToF => lane.bits[0] as f64,
        _ => return None,
    })
}

/// The functions are `libm`'s and not the system's, so that every host folds to the same bits.
fn math_float(op: Std, lane: &Lane) -> Option<f64> {
    let [a, b, c, _] = lane.floats;
    let clamp = |x: f64, low: f64, high: f64| x.max(low).min(high);
    Some(match op {
        Std::Round => a.round(),
        Std::RoundEven => a.round_ties_even(),
        Std::Trunc => a.trunc(),
        Std::FAbs => a.abs(),
        Std::FSign => f64::from(i8::from(a > 0.0) - i8::from(a < 0.0)),
        Std::Floor => a.floor(),
        Std::Ceil => a.ceil(),
        Std::Fract => a - a.floor(),
        Std::Radians => a * std::f64::consts::PI / 180.0,
        Std::Degrees => a * 180.0 / std::f64::consts::PI,
        Std::Sin => libm::sin(a),
        Std::Cos => libm::cos(a),
        Std::Tan => libm::tan(a),
        Std::Asin => libm::asin(a),
        Std::Acos => libm::acos(a),
        Std::Atan => libm::atan(a),
        Std::Sinh => libm::sinh(a),
        Std::Cosh => libm::cosh(a),
        Std::Tanh => libm::tanh(a),
        Std::Asinh => libm::asinh(a),
        Std::Acosh => libm::acosh(a),
        Std::Atanh => libm::atanh(a),
        Std::Atan2 => libm::atan2(a, b),
        Std::Pow => libm::pow(a, b),
        Std::Exp => libm::exp(a),
        Std::Log => libm::log(a),
        Std::Exp2 => libm::exp2(a),
        Std::Log2 => libm::log2(a),
        Std::Sqrt => a.sqrt(),
        Std::InverseSqrt => 1.0 / a.sqrt(),
        Std::FMin | Std::NMin => a.min(b),
        Std::FMax | Std::NMax => a.max(b),
        Std::FClamp | Std::NClamp => clamp(a, b, c),
        Std::FMix => a * (1.0 - c) + b * c,
        Std::Step => f64::from(u8::from(b >= a)),
        Std::SmoothStep => {
            let t = clamp((c - a) / (b - a), 0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        Std::Fma => a * b + c,
        Std::Ldexp => libm::ldexp(a, lane.signed[1].clamp(-4096, 4096) as i32),
        _ => return None,
    })
}

fn comparison(op: Spv, lane: &Lane) -> Option<bool> {
    let ([a, b, ..], [s, t, ..], [x, y, ..]) = (lane.bits, lane.signed, lane.floats);
    Some(match op {
        Spv::IEqual | Spv::LogicalEqual => a == b,
        Spv::INotEqual | Spv::LogicalNotEqual => a != b,
        Spv::LogicalAnd => a & b != 0,
        Spv::LogicalOr => a | b != 0,
        Spv::LogicalNot => a == 0,
        Spv::ULessThan => a < b,
        Spv::ULessThanEqual => a <= b,
        Spv::UGreaterThan => a > b,
        Spv::UGreaterThanEqual => a >= b,
        Spv::SLessThan => s < t,
        Spv::SLessThanEqual => s <= t,
        Spv::SGreaterThan => s > t,
        Spv::SGreaterThanEqual => s >= t,
        Spv::FOrdEqual => x == y,
        Spv::FUnordNotEqual => x != y,
        Spv::FOrdLessThan => x < y,
        Spv::FOrdLessThanEqual => x <= y,
        Spv::FOrdGreaterThan => x > y,
        Spv::FOrdGreaterThanEqual => x >= y,
        Spv::IsNan => x.is_nan(),
        Spv::IsInf => x.is_infinite(),
        _ => return None,
    })
}

fn core_integer(op: Spv, lane: &Lane) -> Option<u64> {
    let ([a, b, c, d], [s, t, ..], width) = (lane.bits, lane.signed, lane.width);
    Some(match op {
        Spv::IAdd => a.wrapping_add(b),
        Spv::ISub => a.wrapping_sub(b),
        Spv::IMul => a.wrapping_mul(b),
        Spv::SNegate => a.wrapping_neg(),
        Spv::UDiv => a.checked_div(b).unwrap_or(u64::MAX),
        Spv::UMod => a.checked_rem(b).unwrap_or(a),
        Spv::SDiv if t == 0 => mask(width - 1),
        Spv::SDiv => s.wrapping_div(t) as u64,
        Spv::SRem | Spv::SMod if t == 0 => a,
        Spv::SRem => s.wrapping_rem(t) as u64,
        Spv::SMod => match s.wrapping_rem(t) {
            remainder if remainder != 0 && (remainder < 0) != (t < 0) => (remainder + t) as u64,
            remainder => remainder as u64,
        },
        Spv::Not => !a,
        Spv::BitwiseAnd => a & b,
        Spv::BitwiseOr => a | b,
        Spv::BitwiseXor => a ^ b,
        Spv::ShiftLeftLogical => a << (b % u64::from(width.max(32))),
        Spv::ShiftRightLogical => a >> (b % u64::from(width.max(32))),
        Spv::ShiftRightArithmetic => (s >> (b % u64::from(width.max(32)))) as u64,
        Spv::UConvert => a,
        Spv::SConvert => s as u64,
        Spv::ConvertFToU if lane.floats[0] >= 0.0 => lane.floats[0] as u64,
        Spv::ConvertFToU | Spv::ConvertFToS => lane.floats[0] as i64 as u64,
        Spv::BitCount => a.count_ones().into(),
        Spv::BitReverse => a.reverse_bits() >> (64 - width),
        Spv::BitFieldUExtract => a.checked_shr(b.try_into().ok()?)? & mask(c.try_into().ok()?),
        Spv::BitFieldSExtract if c == 0 => 0,
        Spv::BitFieldSExtract => ((a << 64_u64.checked_sub(b.checked_add(c)?)?) as i64 >> (64 - c)) as u64,
        Spv::BitFieldInsert => {
            let field = mask(d.try_into().ok()?).checked_shl(c.try_into().ok()?)?;
            a & !field | b << c & field
        }
        _ => return None,
    })
}

fn math_integer(op: Std, lane: &Lane) -> Option<u64> {
    let ([a, b, c, _], [s, t, u, _]) = (lane.bits, lane.signed);
    let highest = |bits: u64| bits.checked_ilog2().map_or(u64::MAX, u64::from);
    Some(match op {
        Std::SAbs => s.unsigned_abs(),
        Std::SSign => s.signum() as u64,
        Std::UMin => a.min(b),
        Std::UMax => a.max(b),
        Std::UClamp => a.max(b).min(c),
        Std::SMin => s.min(t) as u64,
        Std::SMax => s.max(t) as u64,
        Std::SClamp => s.max(t).min(u) as u64,
        Std::FindILsb => highest(a & a.wrapping_neg()),
        Std::FindUMsb => highest(a),
        Std::FindSMsb => highest(if s < 0 { !s } else { s } as u64),
        _ => return None,
    })
}
